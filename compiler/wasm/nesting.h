/* WebAssembly has no goto: a branch goes to the end of a `block` or the top of a `loop` that it is within.
 * This finds the blocks and loops that an ordered flow graph needs.
 *
 * A branch into the middle of a loop, as when a game resumes, goes by way of the loop's top. It first puts
 * its target in a local, which the top of each such loop tests. */
#ifndef RAMROD_WASM_NESTING_H
#define RAMROD_WASM_NESTING_H

#include "wasm/flow.h"

typedef struct Scope {
    bool is_loop;
    uint32_t start, end;         /* It holds these blocks, without the last. */
    struct Scope *next_at_start; /* Going inward. */
    struct Scope *outer_loop;
    uint32_t depth; /* For the writer. */
} Scope;

/* How one block of the graph stands among the scopes. */
typedef struct {
    Scope *opening; /* The outermost that starts here. */
    Scope *ending;  /* The `block` that ends just before it, if it needs one. */
    Scope *loop;    /* The innermost that holds it. */
    Blocks entries; /* If it is the top of a loop, the blocks within that are entered from outside. */
    uint32_t earliest_source;
} Nest;

/* One for each block. */
Nest *ir_nest(Flow *flow);
/* Where a branch forward goes first: its target, or the top of the outermost loop that it enters. */
uint32_t ir_first_stop(Flow *flow, const Nest *nests, uint32_t from, uint32_t to);

#endif
