/* The search for the cheapest paths through the cells round a unit (A*, or with no goal Dijkstra's), which
 * asks about a cell only when it gets there. */
#include "battlefield/cell_paths.h"

#include "battlefield/cell_ground.h"
#include "battlefield/move.h"
#include "battlefield/stacks.h"

#include <stdlib.h>

enum {
    SEARCH_RADIUS = 64,
    SEARCH_WIDTH = 2 * SEARCH_RADIUS + 1,
    SEARCH_CELLS = SEARCH_WIDTH * SEARCH_WIDTH,
    /* Costs are in quarters of a micrometre, since both steps and terrain are counted in halves. */
    QUARTERS = 4,
    /* A route reckons a cell that another unit holds at this many more, since that unit may move on. */
    CROWDING_CELLS = 2
};

typedef struct {
    Cell cell;
    RrPoint centre;
    RrWord terrains, closed;
    RrUnit occupant; /* One that leaves no room. */
    bool on_board, is_barred, is_settled;
    int32_t place_in_heap; /* -1 until it is reached. */
    int32_t previous;      /* -1 for the start. */
    int64_t cost;
    int64_t least_whole; /* No way to the goal through here costs less. */
    double crow_flight;  /* To the goal, squared: of equal paths, the straighter is taken. */
} Node;

struct CellPaths {
    Cell start;
    Vector goal;      /* Its centre, if there is one. */
    int64_t cheapest; /* The least that half a cell can cost this unit. */
    int32_t node_count, heap_count, settled_count;
    int64_t cells_settled; /* By all searches so far. */
    /* For each cell near the start, its node. An entry counts only if that node agrees, so the table never
     * needs clearing. */
    int32_t index[SEARCH_CELLS];
    int32_t heap[SEARCH_CELLS];
    int32_t settled[SEARCH_CELLS]; /* Cheapest first. */
    Node nodes[SEARCH_CELLS];
};

typedef struct {
    Going *going;
    RrLength allowance;
    const Cell *goal;   /* The search ends when it gets there. */
    bool through_units; /* Units only add to the cost. */
} Search;

CellPaths *rr_cell_paths_new(void)
{
    return calloc(1, sizeof(CellPaths));
}

int64_t rr_cells_searched(const RrGame *game)
{
    return has_grid(game) ? game->battlefield->cell_paths->cells_settled : 0;
}

static const RrGrid *grid_of(const Going *going)
{
    return &going->game->module->grid;
}

static RrLength length_of_cost(int64_t cost)
{
    return cost / QUARTERS > RR_LARGEST ? RR_LARGEST : (RrLength)(cost / QUARTERS);
}

static Node describe(Going *going, Cell cell)
{
    const CellGround ground = rr_ground_of(going->game, cell);
    Node node = {.cell = cell,
                 .centre = ground.centre,
                 .terrains = ground.terrains,
                 .occupant = RR_NONE,
                 .on_board = ground.is_on_board,
                 .place_in_heap = -1,
                 .previous = -1};
    if (!node.on_board)
        return node;
    node.closed = rr_closed_terrains(going, node.terrains);
    node.occupant = rr_cell_obstacle(going->game, cell, going->unit);
    node.is_barred =
        node.occupant != RR_NONE && !rr_may_pass_through(going->game, cell, going->unit, node.occupant);
    return node;
}

/* NULL for a cell that is too far off. */
static Node *node_of(CellPaths *paths, Going *going, Cell cell)
{
    int64_t column = cell.column - paths->start.column + SEARCH_RADIUS;
    int64_t row = cell.row - paths->start.row + SEARCH_RADIUS;
    if (column < 0 || row < 0 || column >= SEARCH_WIDTH || row >= SEARCH_WIDTH)
        return NULL;
    int32_t *index = &paths->index[row * SEARCH_WIDTH + column];
    if (*index >= paths->node_count || !same_cell(paths->nodes[*index].cell, cell)) {
        paths->nodes[paths->node_count] = describe(going, cell);
        *index = paths->node_count++;
    }
    return &paths->nodes[*index];
}

/* Gives the node of the unit's own cell. */
static const Node *start_paths(Going *going)
{
    CellPaths *paths = going->game->battlefield->cell_paths;
    rr_check_known_ground(going->game);
    paths->start = cell_of(going->game, going->game->at[going->unit]);
    paths->node_count = paths->heap_count = paths->settled_count = 0;
    return node_of(paths, going, paths->start);
}

static bool comes_before(const CellPaths *paths, int32_t a, int32_t b)
{
    const Node *first = &paths->nodes[a];
    const Node *second = &paths->nodes[b];
    if (first->least_whole != second->least_whole)
        return first->least_whole < second->least_whole;
    return first->crow_flight != second->crow_flight ? first->crow_flight < second->crow_flight : a < b;
}

static void put_in_heap(CellPaths *paths, int32_t place, int32_t node)
{
    paths->heap[place] = node;
    paths->nodes[node].place_in_heap = place;
}

static void raise_in_heap(CellPaths *paths, int32_t node)
{
    int32_t place =
        paths->nodes[node].place_in_heap < 0 ? paths->heap_count++ : paths->nodes[node].place_in_heap;
    for (; place > 0 && comes_before(paths, node, paths->heap[(place - 1) / 2]); place = (place - 1) / 2)
        put_in_heap(paths, place, paths->heap[(place - 1) / 2]);
    put_in_heap(paths, place, node);
}

static int32_t take_cheapest(CellPaths *paths)
{
    int32_t cheapest = paths->heap[0];
    int32_t last = paths->heap[--paths->heap_count];
    int32_t place = 0;
    for (int32_t child = 1; child < paths->heap_count; child = 2 * place + 1) {
        child +=
            child + 1 < paths->heap_count && comes_before(paths, paths->heap[child + 1], paths->heap[child]);
        if (!comes_before(paths, paths->heap[child], last))
            break;
        put_in_heap(paths, place, paths->heap[child]);
        place = child;
    }
    put_in_heap(paths, place, last);
    return cheapest;
}

/* A unit in closed terrain may carry on through the same kind, to get out. */
static bool is_shut(const Search *search, const Node *from, const Node *to)
{
    if (to == NULL || !to->on_board)
        return true;
    if (search->through_units)
        return (to->closed & ~from->closed) != 0 && !same_cell(to->cell, *search->goal);
    return (to->closed & ~from->closed) != 0 || to->is_barred;
}

static bool slips_between(CellPaths *paths, const Search *search, const Node *from, const Step *step)
{
    if (grid_of(search->going)->kind != RR_GRID_SQUARES || step->offset.column == 0 || step->offset.row == 0)
        return false;
    Cell beside = {from->cell.column + step->offset.column, from->cell.row};
    Cell ahead = {from->cell.column, from->cell.row + step->offset.row};
    return is_shut(search, from, node_of(paths, search->going, beside)) &&
           is_shut(search, from, node_of(paths, search->going, ahead));
}

/* What the ground of a step counts as, or RR_NONE if a side is closed. A side adds what it costs over open
 * ground, and a diagonal step goes by the cheaper side of its corner. */
static RrHalves rate_of_step(Going *going, const Node *from, const Node *to)
{
    const RrHalves rate = rr_terrain_cost(going, to->terrains);
    if (going->game->battlefield->side_terrains == 0)
        return rate;
    const Crossings crossings = rr_sides_between(going->game, from->cell, to->cell);
    if ((crossings.left | crossings.right) == 0)
        return rate;
    const RrHalves left =
        rr_closed_terrains(going, crossings.left) ? RR_NONE : rr_terrain_cost(going, crossings.left);
    const RrHalves right =
        rr_closed_terrains(going, crossings.right) ? RR_NONE : rr_terrain_cost(going, crossings.right);
    const RrHalves side = left == RR_NONE || (right != RR_NONE && right < left) ? right : left;
    return side == RR_NONE ? RR_NONE
                           : rr_max(CHEAPEST_COST, saturated((double)rate + side - OPEN_GROUND_COST));
}

/* Below zero if the rules forbid the step. A route only heads for its goal, so it is not asked about that. */
static int64_t cost_of_step(const Search *search, const Node *from, const Node *to, const Step *step)
{
    Going *going = search->going;
    const RrGrid *grid = grid_of(going);
    int64_t length = (int64_t)step->cells * grid->cell;
    RrHalves rate = rate_of_step(going, from, to);
    if (rate == RR_NONE)
        return -1;
    int64_t usual = length * rate;
    if (going->game->module->stepping == NULL ||
        (search->through_units && same_cell(to->cell, *search->goal)))
        return usual;
    RrLength cost = going->game->module->stepping(going->game, going->unit, from->centre, to->centre,
                                                  length_of_cost(usual));
    if (cost == RR_NONE)
        return -1;
    return (int64_t)cost * QUARTERS > length * CHEAPEST_COST ? (int64_t)cost * QUARTERS
                                                             : length * CHEAPEST_COST;
}

static void try_step(CellPaths *paths, const Search *search, int32_t origin, const Step *step)
{
    const RrGrid *grid = grid_of(search->going);
    const Node *from = &paths->nodes[origin];
    Cell cell = cell_after(from->cell, step);
    int64_t still_to_go = search->goal == NULL ? 0 : cells_apart(grid, cell, *search->goal) * paths->cheapest;
    if (length_of_cost(from->cost + (int64_t)step->cells * paths->cheapest + still_to_go) > search->allowance)
        return;
    Node *to = node_of(paths, search->going, cell);
    if (is_shut(search, from, to) || to->is_settled)
        return;
    int64_t cost = cost_of_step(search, from, to, step);
    if (cost < 0)
        return;
    cost += from->cost + (to->is_barred ? (int64_t)CROWDING_CELLS * QUARTERS * grid->cell : 0);
    if (length_of_cost(cost) > search->allowance || (to->place_in_heap >= 0 && cost >= to->cost) ||
        slips_between(paths, search, from, step))
        return;
    to->cost = cost;
    to->least_whole = cost + still_to_go;
    if (search->goal != NULL)
        to->crow_flight = squared_distance(vector_of(to->centre), paths->goal);
    to->previous = origin;
    raise_in_heap(paths, (int32_t)(to - paths->nodes));
}

/* Gives the goal's node, if there is a goal and a way to it. */
static const Node *explore(const Search *search)
{
    const RrGame *game = search->going->game;
    CellPaths *paths = game->battlefield->cell_paths;
    Step steps[MOST_STEPS];
    int32_t step_count = rr_grid_steps(&game->module->grid, steps);
    paths->cheapest = (int64_t)game->module->grid.cell *
                      (game->module->stepping != NULL ? CHEAPEST_COST : rr_cheapest_cost(search->going));
    if (search->goal != NULL)
        paths->goal = vector_of(rr_cell_centre(&game->module->grid, *search->goal));
    start_paths(search->going);
    raise_in_heap(paths, 0);
    while (paths->heap_count > 0) {
        int32_t node = take_cheapest(paths);
        count_steps(game, 2);
        paths->cells_settled++;
        paths->nodes[node].is_settled = true;
        paths->settled[paths->settled_count++] = node;
        if (search->goal != NULL && same_cell(paths->nodes[node].cell, *search->goal))
            return &paths->nodes[node];
        for (int32_t i = 0; i < step_count; i++)
            try_step(paths, search, node, &steps[i]);
    }
    return NULL;
}

static bool is_an_end(const Going *going, const Node *node)
{
    return node->previous < 0 || (node->occupant == RR_NONE && rr_may_halt(going, node->terrains));
}

const char *rr_cell_move_refusal(Going *going, RrPoint to, RrLength allowance, RrLength *cost)
{
    Cell goal = cell_of(going->game, to);
    if (same_cell(goal, cell_of(going->game, going->game->at[going->unit])))
        return NULL;
    rr_check_known_ground(going->game);
    Node end = describe(going, goal);
    if (!end.on_board)
        return REFUSED_OFF_BOARD;
    if (end.occupant != RR_NONE)
        return REFUSED_OCCUPIED;
    if (!rr_may_halt(going, end.terrains))
        return REFUSED_NO_HALTING;
    const Node *reached = explore(&(Search){going, allowance, &goal, false});
    if (reached == NULL)
        return end.closed != 0 ? REFUSED_CLOSED : REFUSED_NO_PATH;
    *cost = length_of_cost(reached->cost);
    return NULL;
}

/* Of the cells just explored where the unit may stop: the fewest steps from the goal, then the nearest as
 * the crow flies, then the cheapest. */
static RrPoint end_nearest_to(const Going *going, Cell goal)
{
    const CellPaths *paths = going->game->battlefield->cell_paths;
    const RrGrid *grid = grid_of(going);
    Vector target = vector_of(rr_cell_centre(grid, goal));
    RrPoint best = going->game->at[going->unit];
    int64_t least_apart = INT64_MAX;
    double least_square = HUGE_VAL;
    for (int32_t i = 0; i < paths->settled_count; i++) {
        const Node *node = &paths->nodes[paths->settled[i]];
        int64_t apart = cells_apart(grid, node->cell, goal);
        double square = squared_distance(vector_of(node->centre), target);
        if ((apart < least_apart || (apart == least_apart && square < least_square)) &&
            is_an_end(going, node)) {
            best = node->centre;
            least_apart = apart;
            least_square = square;
        }
    }
    return best;
}

RrPoint rr_cell_advance(Going *going, RrPoint goal, RrLength allowance)
{
    explore(&(Search){going, allowance, NULL, false});
    return end_nearest_to(going, rr_cell_at(grid_of(going), vector_of(goal)));
}

/* A retreat keeps to the line straight away from the threat. */
RrPoint rr_cell_retreat(Going *going, RrSpot threat, RrLength allowance)
{
    CellPaths *paths = going->game->battlefield->cell_paths;
    const RrGrid *grid = grid_of(going);
    RrSpot from = spot_of(going->game, going->unit);
    RrPoint end = from.at;
    explore(&(Search){going, allowance, NULL, false});
    for (int64_t halves = 2; halves <= 2 * (int64_t)SEARCH_RADIUS; halves++) {
        RrPoint next = rr_away(going->game, from, threat, length_of_cells(grid, halves));
        const Node *node = node_of(paths, going, rr_cell_at(grid, vector_of(next)));
        if (node == NULL || !node->is_settled)
            break;
        end = is_an_end(going, node) ? next : end;
    }
    return end;
}

/* Each step must be one that a move could take, though it may be a diagonal where moves have none. */
RrPoint rr_cell_straight_back(Going *going, RrSpot threat, RrLength length)
{
    CellPaths *paths = going->game->battlefield->cell_paths;
    const RrGrid even = with_even_steps(*grid_of(going));
    const RrSpot start = spot_of(going->game, going->unit);
    const Search search = {going, RR_LARGEST, NULL, false};
    threat.at = rr_snap(&even, threat.at);
    const Vector direction = direction_away(going->game, start, threat);
    const Node *here = start_paths(going);
    RrPoint end = start.at;
    for (int64_t halves = 2; halves <= 2 * (int64_t)SEARCH_RADIUS && length_of_cells(&even, halves) <= length;
         halves += 2) {
        const RrPoint centre = rr_grid_walk(&even, start.at, direction, length_of_cells(&even, halves));
        const Cell cell = cell_of(going->game, centre);
        const Step step = {{cell.column - here->cell.column, cell.row - here->cell.row}, 2};
        const Node *next = node_of(paths, going, cell);
        if (is_shut(&search, here, next) || cost_of_step(&search, here, next, &step) < 0 ||
            slips_between(paths, &search, here, &step))
            break;
        end = next->occupant == RR_NONE && rr_may_halt(going, next->terrains) ? centre : end;
        here = next;
    }
    return end;
}

RrPoint rr_cell_route(Going *going, RrPoint goal, RrLength allowance)
{
    const CellPaths *paths = going->game->battlefield->cell_paths;
    const RrGrid *grid = grid_of(going);
    Cell aim = rr_cell_at(grid, vector_of(goal));
    const Node *node = explore(&(Search){going, RR_LARGEST, &aim, true});
    /* It makes for the first cell of the path that is out of this move's reach. */
    for (; node != NULL && node->previous >= 0; node = &paths->nodes[node->previous]) {
        if (length_of_cost(paths->nodes[node->previous].cost) < allowance) {
            aim = node->cell;
            break;
        }
    }
    explore(&(Search){going, allowance, NULL, false});
    return end_nearest_to(going, aim);
}

/* The nearest cell next to the target, and a free one if there is any. */
RrPoint rr_cell_contact(const RrGame *game, RrUnit unit, RrUnit target)
{
    const RrGrid *grid = &game->module->grid;
    RrPoint best = game->at[unit];
    if (rr_touching(game, unit, target))
        return best;
    Step steps[MOST_STEPS];
    int32_t step_count = rr_grid_steps(grid, steps);
    Cell held = rr_cell_at(grid, vector_of(game->at[target]));
    double least = HUGE_VAL;
    bool found_free = false;
    for (int32_t i = 0; i < step_count; i++) {
        Cell cell = cell_after(held, &steps[i]);
        RrPoint centre = rr_cell_centre(grid, cell);
        bool is_free = rr_cell_on_board(game, cell) && rr_cell_obstacle(game, cell, unit) == RR_NONE;
        double square = squared_distance(vector_of(centre), vector_of(game->at[unit]));
        if (is_free == found_free ? square < least : is_free) {
            best = centre;
            least = square;
            found_free = is_free;
        }
    }
    return best;
}

/* If there are too many cells to offer, they are thinned evenly. */
int32_t rr_cell_suggest_moves(Going *going, RrLength allowance, RrPoint *points)
{
    const CellPaths *paths = going->game->battlefield->cell_paths;
    explore(&(Search){going, allowance, NULL, false});
    int32_t stride = (paths->settled_count + RR_MAX_SUGGESTIONS - 1) / RR_MAX_SUGGESTIONS;
    int32_t count = 0;
    for (int32_t i = 0; i < paths->settled_count; i += stride) {
        const Node *node = &paths->nodes[paths->settled[i]];
        if (is_an_end(going, node))
            points[count++] = node->centre;
    }
    return count;
}
