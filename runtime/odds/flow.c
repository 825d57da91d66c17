/* Takes components in topological order. Within a cycle, the visits x to each state satisfy x = b + xP,
 * which sparse Gaussian elimination solves. A pivot is the sum of the ways out of a state and not one less
 * the way back, so nothing is ever subtracted and doubles keep their precision. */
#include "odds/flow.h"

#include <stdlib.h>
#include <string.h>

/* A row's entries lie in the ratios: those before its diagonal from `first`, then the pivot's inverse, and
 * then those after the diagonal as far as the next row's first. */
typedef struct {
    size_t first, pivot;
} Row;

/* The first ratios are the row being worked on: one for each state, and one for leaving the cycle. */
typedef struct {
    Work *work;
    const Graph *graph;
    const uint32_t *component;
    Masses masses;
    uint32_t *place; /* By state: its row and column. */
    uint32_t *states;
    size_t size;
    Ratios ratios;
    uint32_t *columns; /* By ratio. */
    size_t used;
    Row *rows;
    uint64_t *present; /* Which columns the working row has. */
    size_t state_capacity, column_capacity, row_capacity;
} Solver;

static void mark_column(Solver *solver, uint32_t column)
{
    uint64_t bit = UINT64_C(1) << column % 64;
    if ((solver->present[column / 64] & bit) == 0)
        ratio_zero(&solver->ratios, column);
    solver->present[column / 64] |= bit;
}

/* Unmarks the working row's first column, looking from `column` on. It must have one. */
static uint32_t take_column(Solver *solver, uint32_t column)
{
    size_t word = column / 64;
    while (solver->present[word] == 0)
        word++;
    work_spend(solver->work, word - column / 64);
    uint32_t bit = (uint32_t)__builtin_ctzll(solver->present[word]);
    solver->present[word] &= solver->present[word] - 1;
    return (uint32_t)word * 64 + bit;
}

static size_t store_entry(Solver *solver, uint32_t column)
{
    size_t entry = solver->used++;
    ratios_reserve(&solver->ratios, solver->used);
    WORK_RESERVE(solver->work, solver->columns, solver->column_capacity, solver->used);
    solver->columns[entry] = column;
    ratio_move(&solver->ratios, entry, column);
    return entry;
}

/* Gives the first column that the row has. The diagonal and the way out are always among them. */
static uint32_t load_row(Solver *solver, uint32_t row)
{
    uint32_t state = solver->states[row];
    const Distribution *distribution = solver->graph->states[state].distribution;
    const uint32_t *edges = edges_of(solver->graph, state);
    uint32_t outside = (uint32_t)solver->size;
    uint32_t first = row;
    mark_column(solver, row);
    mark_column(solver, outside);
    for (size_t i = 0; i < distribution->count; i++) {
        bool stays = solver->component[edges[i]] == solver->component[state];
        uint32_t column = stays ? solver->place[edges[i]] : outside;
        mark_column(solver, column);
        ratio_add_answer(&solver->ratios, column, distribution, i);
        first = column < first ? column : first;
    }
    return first;
}

/* Replaces the working row's step to an earlier state by the steps that lead on from there. */
static void substitute(Solver *solver, uint32_t earlier)
{
    size_t factor = store_entry(solver, earlier);
    size_t first = solver->rows[earlier].pivot + 1;
    size_t count = solver->rows[earlier + 1].first - first;
    for (size_t i = 0; i < count; i++)
        mark_column(solver, solver->columns[first + i]);
    ratios_add_multiples(&solver->ratios, solver->columns + first, first, count, factor);
}

static void eliminate(Solver *solver, uint32_t row)
{
    solver->rows[row].first = solver->used;
    uint32_t column = take_column(solver, load_row(solver, row));
    for (; column < row; column = take_column(solver, column))
        substitute(solver, column);

    size_t pivot = solver->rows[row].pivot = store_entry(solver, row);
    ratio_zero(&solver->ratios, pivot);
    while (column < solver->size) {
        column = take_column(solver, column);
        ratio_add(&solver->ratios, pivot, store_entry(solver, column));
    }
    ratio_invert(&solver->ratios, pivot);
    for (size_t entry = pivot + 1; entry < solver->used; entry++) {
        ratio_multiply(&solver->ratios, entry, pivot);
        if (solver->columns[entry] < solver->size)
            mass_add_multiple(&solver->masses, solver->states[solver->columns[entry]], solver->states[row],
                              &solver->ratios, entry);
    }
}

static void substitute_back(Solver *solver, size_t row)
{
    uint32_t state = solver->states[row];
    mass_multiply(&solver->masses, state, &solver->ratios, solver->rows[row].pivot);
    for (size_t entry = solver->rows[row].first; entry < solver->rows[row].pivot; entry++)
        mass_add_multiple(&solver->masses, solver->states[solver->columns[entry]], state, &solver->ratios,
                          entry);
}

static int later_first(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first < second) - (first > second);
}

/* States were numbered breadth first. Backwards, that keeps the matrix banded and the head of a loop last. */
static void solve_cycle(Solver *solver, const uint32_t *states, size_t size)
{
    WORK_RESERVE(solver->work, solver->states, solver->state_capacity, size);
    WORK_RESERVE(solver->work, solver->rows, solver->row_capacity, size);
    memcpy(solver->states, states, size * sizeof *states);
    qsort(solver->states, size, sizeof *states, later_first);
    solver->size = size;
    solver->used = size + 1;
    solver->ratios.limbs = 0;
    ratios_reserve(&solver->ratios, solver->used);
    for (uint32_t row = 0; row < size; row++)
        solver->place[solver->states[row]] = row;
    for (uint32_t row = 0; row < size; row++)
        eliminate(solver, row);
    for (size_t row = size; row-- > 0;)
        substitute_back(solver, row);
}

/* The size of the component that ends at that place in the order. */
static size_t component_size(const Components *components, size_t end)
{
    uint32_t own = components->component[components->order[end - 1]];
    size_t size = 1;
    while (size < end && components->component[components->order[end - size - 1]] == own)
        size++;
    return size;
}

static bool leads_to_itself(const Graph *graph, uint32_t state)
{
    const uint32_t *edges = edges_of(graph, state);
    for (size_t i = edge_count(graph, state); i-- > 0;)
        if (edges[i] == state)
            return true;
    return false;
}

static bool has_way_out(const Graph *graph, const uint32_t *component, uint32_t state)
{
    const uint32_t *edges = edges_of(graph, state);
    for (size_t i = edge_count(graph, state); i-- > 0;)
        if (component[edges[i]] != component[state])
            return true;
    return graph->states[state].distribution == NULL;
}

size_t find_closed_cycle(const Graph *graph, const Components *components, const uint32_t **states)
{
    for (size_t end = components->count, size = 0; end > 0; end -= size) {
        size = component_size(components, end);
        *states = components->order + end - size;
        size_t closed = 0;
        while (closed < size && !has_way_out(graph, components->component, (*states)[closed]))
            closed++;
        if (closed == size)
            return size;
    }
    return 0;
}

Masses flow_through(Work *work, const Graph *graph, const Components *components, bool exact)
{
    Solver solver = {.work = work,
                     .graph = graph,
                     .component = components->component,
                     .masses = masses_new(work, graph->state_count, exact),
                     .place = work_alloc(work, graph->state_count, sizeof(uint32_t)),
                     .present = work_alloc(work, graph->state_count / 64 + 1, sizeof(uint64_t)),
                     .ratios = {.work = work, .exact = exact}};
    for (size_t end = components->count, size = 0; end > 0; end -= size) {
        size = component_size(components, end);
        const uint32_t *states = components->order + end - size;
        if (graph->states[states[0]].distribution == NULL)
            continue;
        if (size > 1 || leads_to_itself(graph, states[0]))
            solve_cycle(&solver, states, size);
        for (size_t i = 0; i < size; i++)
            mass_pass_on(&solver.masses, graph, states[i], components->component);
    }
    ratios_free(&solver.ratios);
    void *blocks[] = {solver.place, solver.present, solver.states, solver.rows, solver.columns};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        work_free(work, blocks[i]);
    return solver.masses;
}
