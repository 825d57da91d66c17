/* Fits blocks and loops round an ordered flow graph. */
#include "wasm/nesting.h"

typedef LIST(Scope *) Scopes;

static Scope *new_scope(Flow *flow, bool is_loop, uint32_t start, uint32_t end)
{
    Scope *const scope = NEW(flow->arena, Scope);
    *scope = (Scope){.is_loop = is_loop, .start = start, .end = end};
    return scope;
}

/* A loop runs to the last branch back to its top, or further if one that starts within it does. */
static void find_loops(Flow *flow, Nest *nests)
{
    const uint32_t count = (uint32_t)flow->blocks.count;
    EACH (const Block, block, flow->blocks) {
        EACH (const Block, next, block->successors) {
            if (next->number <= block->number)
                nests[next->number].loop = new_scope(flow, true, next->number, block->number + 1);
        }
    }
    Scopes later = {0};
    for (uint32_t i = count; i-- > 0;) {
        Scope *const loop = nests[i].loop;
        if (loop == NULL)
            continue;
        while (later.count > 0 && later.items[later.count - 1]->start < loop->end) {
            Scope *const inner = later.items[--later.count];
            inner->outer_loop = loop;
            loop->end = inner->end > loop->end ? inner->end : loop->end;
        }
        PUSH(flow->arena, later, loop);
    }
    Scope *open = NULL;
    for (uint32_t i = 0; i < count; i++) {
        while (open != NULL && open->end == i)
            open = open->outer_loop;
        open = nests[i].loop = nests[i].loop != NULL ? nests[i].loop : open;
    }
}

uint32_t ir_first_stop(Flow *flow, const Nest *nests, uint32_t from, uint32_t to)
{
    uint32_t stop = to;
    for (const Scope *loop = nests[to].loop; loop != NULL && loop->start > from; loop = loop->outer_loop) {
        c_spend(flow->unit, flow->function->at, 1);
        stop = loop->start;
    }
    return stop;
}

static void need_block(Flow *flow, Nest *nests, uint32_t from, uint32_t to)
{
    const uint32_t stop = ir_first_stop(flow, nests, from, to);
    if (nests[stop].ending == NULL)
        nests[stop].ending = new_scope(flow, false, from, stop);
    else if (from < nests[stop].ending->start)
        nests[stop].ending->start = from;
}

static void find_blocks(Flow *flow, Nest *nests)
{
    for (uint32_t from = (uint32_t)flow->blocks.count; from-- > 0;) {
        const Block *const block = flow->blocks.items[from];
        EACH (const Block, next, block->successors) {
            if (next->number <= from)
                continue;
            nests[next->number].earliest_source = from;
            if (next->number > from + 1 || ir_last(block)->op == OP_BR_TABLE)
                need_block(flow, nests, from, next->number);
        }
    }
    EACH (Block, block, flow->blocks) {
        const Nest *const nest = &nests[block->number];
        for (const Scope *loop = nest->loop; loop != NULL && loop->start > nest->earliest_source;
             loop = loop->outer_loop) {
            if (loop->start != block->number) {
                PUSH(flow->arena, nests[loop->start].entries, block);
                need_block(flow, nests, loop->start, block->number);
            }
        }
    }
}

/* Starts the scope early enough to hold whole any that it overlaps. Those end no later than it does. */
static void enclose(Flow *flow, Nest *nests, Scopes *ended, Scope *scope)
{
    while (ended->count > 0 && ended->items[ended->count - 1]->end > scope->start) {
        const Scope *const inner = ended->items[--ended->count];
        scope->start = inner->start < scope->start ? inner->start : scope->start;
    }
    PUSH(flow->arena, *ended, scope);
    scope->next_at_start = nests[scope->start].opening;
    nests[scope->start].opening = scope;
}

Nest *ir_nest(Flow *flow)
{
    Nest *const nests = NEW_ARRAY(flow->arena, Nest, flow->blocks.count + 1);
    find_loops(flow, nests);
    find_blocks(flow, nests);
    Scopes ended = {0};
    for (uint32_t end = 1; end <= flow->blocks.count; end++) {
        for (Scope *loop = nests[end - 1].loop; loop != NULL && loop->end == end; loop = loop->outer_loop)
            enclose(flow, nests, &ended, loop);
        if (nests[end].ending != NULL)
            enclose(flow, nests, &ended, nests[end].ending);
    }
    return nests;
}
