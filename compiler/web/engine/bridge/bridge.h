/* What the entries of the two engines share. Each is linked with only what its entry leads to. */
#ifndef RAMROD_WEB_ENGINE_BRIDGE_BRIDGE_H
#define RAMROD_WEB_ENGINE_BRIDGE_BRIDGE_H

#include "web/engine/bridge/shapes.h"

#define FROM_WORKER(name) __attribute__((import_module("worker"), import_name(#name)))

typedef struct {
    Arena *arena;
    int32_t length; /* Of what the host holds. */
} Call;

/* The work is given a Call. False if memory ran out. */
bool run_on_held_text(void (*work)(void *context), int32_t length);

/* NULL if the list has none of that name. */
const BridgedOperation *operation_among(const BridgedOperation *list, const char *name);
/* The same for all that this engine has. Its entry defines it. */
const BridgedOperation *operation_named(const char *name);

#endif
