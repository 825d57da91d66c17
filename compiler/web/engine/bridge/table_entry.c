/* A playable page's engine, which only plays, so that the page is small enough to send. */
#include "web/engine/bridge/bridge.h"

const BridgedOperation *operation_named(const char *name)
{
    return operation_among(table_operations, name);
}
