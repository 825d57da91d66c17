/* An engine that only plays. What it is linked without is left out of a playable page. */
#include "web/engine/bridge/bridge.h"

const BridgedOperation *operation_named(const char *name)
{
    return operation_among(table_operations, name);
}
