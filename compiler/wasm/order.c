/* Tidies the graph and orders its blocks. They keep the order of the text, except that each waits for all
 * that branch to it other than round a loop. */
#include "wasm/flow.h"

enum { MOST_HOPS = 16 };

typedef struct {
    uint32_t found, finished; /* Moments in the search, from 1. */
    uint32_t visited;         /* Of its successors. */
    uint32_t waits_for;
} Visit;

static Block *past_empty_blocks(Block *block)
{
    for (int hops = 0; hops < MOST_HOPS && block->code.count == 1 && ir_last(block)->op == OP_BR; hops++)
        block = block->successors.items[0];
    return block;
}

static void shorten_branches(Block *block)
{
    Blocks *const successors = &block->successors;
    bool all_alike = successors->count > 0;
    for (size_t i = 0; i < successors->count; i++) {
        successors->items[i] = past_empty_blocks(successors->items[i]);
        all_alike &= successors->items[i] == successors->items[0];
    }
    if (all_alike) {
        ir_last(block)->op = OP_BR;
        ir_last(block)->count = 0;
        successors->count = 1;
    }
}

/* Depth first, and last successor first: so a function's usual path is found before the one that resumes it,
 * and each loop is entered at its top. */
static void search(Flow *flow, Visit *visits)
{
    Blocks path = {0};
    uint32_t moment = 1;
    PUSH(flow->arena, path, flow->blocks.items[0]);
    visits[0].found = moment;
    while (path.count > 0) {
        const Block *const block = path.items[path.count - 1];
        Visit *const visit = &visits[block->number];
        if (visit->visited == block->successors.count) {
            visit->finished = ++moment;
            path.count--;
            continue;
        }
        Block *const next = block->successors.items[block->successors.count - ++visit->visited];
        Visit *const onward = &visits[next->number];
        onward->waits_for += onward->found == 0 || onward->finished != 0;
        if (onward->found == 0) {
            onward->found = ++moment;
            PUSH(flow->arena, path, next);
        }
    }
}

void ir_order(Flow *flow)
{
    Visit *const visits = NEW_ARRAY(flow->arena, Visit, flow->blocks.count);
    EACH (Block, block, flow->blocks)
        shorten_branches(block);
    search(flow, visits);

    Blocks ordered = {0}, ready = {0};
    EACH (Block, reached, flow->blocks) {
        if (visits[reached->number].found != 0 && visits[reached->number].waits_for == 0)
            PUSH(flow->arena, ready, reached);
        while (ready.count > 0) {
            Block *const block = ready.items[--ready.count];
            PUSH(flow->arena, ordered, block);
            for (size_t i = block->successors.count; i-- > 0;) {
                Block *const next = block->successors.items[i];
                const bool is_forward = visits[next->number].finished < visits[block->number].finished;
                if (is_forward && --visits[next->number].waits_for == 0 && next->number < reached->number)
                    PUSH(flow->arena, ready, next);
            }
        }
    }
    flow->blocks = ordered;
    for (uint32_t i = 0; i < ordered.count; i++)
        ordered.items[i]->number = i;
}
