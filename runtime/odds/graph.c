/* Finds strongly connected components by Pearce's form of Tarjan's search, with a stack of its own. */
#include "odds/graph.h"

enum { VISIT_EFFORT = 20 };

typedef struct {
    uint32_t state, edges_done, visit;
} Frame;

typedef struct {
    const Graph *graph;
    Components found;
    /* By state: 0 if unvisited, then the earliest visit that it leads back to, and last its component.
     * Components are numbered down from the top, so that a finished state never looks earlier. */
    uint32_t *rank;
    uint32_t visits, next_component;
    Frame *path;
    size_t depth;
    uint32_t *waiting;
    size_t waiting_count;
} Search;

static void enter(Search *search, uint32_t state)
{
    search->rank[state] = ++search->visits;
    search->path[search->depth++] = (Frame){.state = state, .visit = search->visits};
    search->waiting[search->waiting_count++] = state;
}

static void close_component(Search *search, uint32_t root)
{
    uint32_t state = 0;
    do {
        state = search->waiting[--search->waiting_count];
        search->rank[state] = search->next_component;
        search->found.order[search->found.count++] = state;
    } while (state != root);
    search->next_component--;
}

/* Follows the deepest state's edges as far as one that is new, or else leaves it. */
static void advance(Search *search)
{
    Frame *frame = &search->path[search->depth - 1];
    const uint32_t *edges = edges_of(search->graph, frame->state);
    size_t count = edge_count(search->graph, frame->state);
    uint32_t earliest = search->rank[frame->state];
    uint32_t done = frame->edges_done;
    for (; done < count && search->rank[edges[done]] != 0; done++)
        if (search->rank[edges[done]] < earliest)
            earliest = search->rank[edges[done]];
    search->rank[frame->state] = earliest;
    frame->edges_done = done;
    if (done < count) {
        enter(search, edges[done]);
        return;
    }
    if (earliest == frame->visit)
        close_component(search, frame->state);
    search->depth--;
}

Components find_components(Work *work, const Graph *graph)
{
    size_t count = graph->state_count;
    Search search = {.graph = graph, .next_component = UINT32_MAX};
    search.found.order = work_alloc(work, count, sizeof(uint32_t));
    search.found.component = search.rank = work_alloc(work, count, sizeof(uint32_t));
    search.path = work_alloc(work, count, sizeof(Frame));
    search.waiting = work_alloc(work, count, sizeof(uint32_t));
    enter(&search, 0);
    while (search.depth > 0) {
        advance(&search);
        work_spend(work, VISIT_EFFORT);
    }
    work_free(work, search.path);
    work_free(work, search.waiting);
    return search.found;
}

void components_free(Work *work, Components *components)
{
    work_free(work, components->order);
    work_free(work, components->component);
}
