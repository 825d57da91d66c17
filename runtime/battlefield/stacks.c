/* Cells and places that hold more than one unit. */
#include "battlefield/stacks.h"

#include "battlefield/grid.h"
#include "battlefield/sift.h"
#include "battlefield/terrain.h"

#include <string.h>

static bool is_in_cell(const RrGame *game, RrUnit unit, Cell cell)
{
    return rr_words_have(game->in_play, unit) && has_position(game, unit) &&
           same_cell(cell_of(game, game->at[unit]), cell);
}

/* Of the units in the cell that take up room for `unit`, the first from `from` on, or RR_NONE. */
static RrUnit next_rival(const RrGame *game, Cell cell, RrUnit unit, RrUnit from)
{
    EACH_UNIT_IN_CELL (other, game, cell, from) {
        count_steps(game, 1);
        if (other != unit && takes_up_room(game, other) && !may_share(game, unit, other))
            return other;
    }
    return RR_NONE;
}

/* The most that a stack with these two in it may hold. The lower of the rules' two answers counts, and
 * RR_NONE, for a stack that they forbid, is the lowest of all. */
static RrNumber stacking_limit(const RrGame *game, Cell cell, RrUnit one, RrUnit other)
{
    const RrModule *const module = game->module;
    if (game->side[one] != game->side[other])
        return 1;
    if (module->stacking == NULL)
        return module->grid.stacking;
    const RrPoint there = rr_cell_centre(&module->grid, cell);
    return rr_min(module->stacking((RrGame *)game, one, other, there, module->grid.stacking),
                  module->stacking((RrGame *)game, other, one, there, module->grid.stacking));
}

/* Those of its stack that are moving with it, and so need room wherever it does. */
static RrNumber count_companions(const RrGame *game, RrUnit unit)
{
    RrNumber count = 0;
    for (int32_t word = 0; game->moving_together != NULL && word < game->module->set_words; word++) {
        for (RrWord left = word_without(game->moving_together, word, unit); left != 0;) {
            const RrUnit other = take_first(&left, word);
            count += is_in_cell(game, other, cell_of(game, game->at[unit])) && !is_carried(game, other) &&
                     !may_share(game, unit, other);
        }
    }
    return count;
}

RrUnit rr_cell_obstacle(const RrGame *game, Cell cell, RrUnit unit)
{
    const RrUnit first = rr_cell_occupant(game, cell, unit);
    if (first == RR_NONE || !may_hold_several(game))
        return first;
    /* Those who came after it cannot leave a unit with no room where it is. */
    if (is_in_cell(game, unit, cell) && !is_carried(game, unit))
        return RR_NONE;
    RrNumber count = 1 + count_companions(game, unit), limit = RR_LARGEST;
    for (RrUnit other = next_rival(game, cell, unit, first); other != RR_NONE;
         other = next_rival(game, cell, unit, other + 1)) {
        limit = rr_min(limit, stacking_limit(game, cell, unit, other));
        if (++count > limit)
            return other;
    }
    return RR_NONE;
}

bool rr_may_pass_through(RrGame *game, Cell cell, RrUnit unit, RrUnit obstacle)
{
    if (!may_hold_several(game))
        return may_pass(game, unit, obstacle);
    RrUnit other = next_rival(game, cell, unit, 0);
    while (other != RR_NONE && may_pass(game, unit, other))
        other = next_rival(game, cell, unit, other + 1);
    return other == RR_NONE;
}

bool rr_stand_together(const RrGame *game, RrUnit one, RrUnit other)
{
    if (one == RR_NONE || !rr_words_have(game->in_play, one))
        return false;
    if (has_grid(game))
        return is_in_cell(game, other, cell_of(game, game->at[one]));
    const Body first = unit_body(game, one), second = unit_body(game, other);
    return rr_body_overlaps(&first, &second);
}

static bool stands_at(const RrGame *game, RrUnit unit, RrPoint point)
{
    if (has_grid(game))
        return is_in_cell(game, unit, cell_of(game, point));
    const Body body = unit_body(game, unit);
    return body_covers(&body, vector_of(point));
}

void rr_units_at(const RrGame *game, RrPoint point, RrWord *found)
{
    memset(found, 0, (size_t)game->module->set_words * sizeof *found);
    UnitSift sift;
    sift_units(
        &sift, game,
        box_around(vector_of(point), has_grid(game) ? 2.0 * CORNER_RADIUS * game->module->grid.cell : 1));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        count_steps(game, 2);
        for (RrWord near = units_near(&sift, word, game->in_play[word]); near != 0;) {
            const RrUnit unit = take_first(&near, word);
            found[word] |= bit_if(!is_carried(game, unit) && stands_at(game, unit, point), unit);
        }
    }
}
