/* The counts that a run of games leaves behind. */
#include "sim/sim.h"

#include "core/state.h"

#include <stdlib.h>

/* The arrays lie one after another, starting with the lengths. */
static size_t cell_count(const RrTally *tally)
{
    return (size_t)tally->turn_count + 3 * (size_t)tally->unit_count + 2 * (size_t)tally->effect_count;
}

/* For a set that is mostly empty. */
static void count_members(int64_t *counts, int32_t unit_count, const RrWord *set)
{
    for (RrUnit first = 0; first < unit_count; first += 64) {
        for (RrWord word = set[first / 64]; word != 0; word &= word - 1) {
            const RrUnit unit = first + rr_lowest_bit(word);
            if (unit < unit_count)
                counts[unit]++;
        }
    }
}

bool rr_tally_init(RrTally *tally, int32_t turns, int32_t units, int32_t effects)
{
    *tally = (RrTally){.turn_count = turns, .unit_count = units, .effect_count = effects};
    /* The spare cells keep the tallies of two threads off each other's cache lines. */
    enum { SPARE_CELLS = 16 };
    tally->lengths = calloc(cell_count(tally) + SPARE_CELLS, sizeof *tally->lengths);
    if (tally->lengths == NULL)
        return false;
    tally->removed = tally->lengths + turns;
    tally->departed = tally->removed + units;
    tally->in_reserve = tally->departed + units;
    tally->effect_times = tally->in_reserve + units;
    tally->effect_games = tally->effect_times + effects;
    return true;
}

bool rr_tally_init_for(RrTally *tally, const RrModule *module)
{
    int32_t last_turn = module->last_turn == RR_NONE ? RR_MAX_TURNS : module->last_turn;
    last_turn = last_turn < RR_LONGEST_COUNTED ? last_turn : RR_LONGEST_COUNTED;
    return rr_tally_init(tally, (last_turn > 0 ? last_turn : 0) + 1, module->declared_units,
                         module->effect_count);
}

void rr_tally_free(RrTally *tally)
{
    free(tally->lengths);
    *tally = (RrTally){0};
}

void rr_tally_add(RrTally *total, const RrTally *part)
{
    total->games += part->games;
    for (size_t i = 0; i < RR_OUTCOMES; i++)
        total->outcomes[i] += part->outcomes[i];
    for (size_t side = 0; side < RR_MAX_SIDES; side++)
        total->points[side] += part->points[side];
    for (size_t i = 0; i < cell_count(total); i++)
        total->lengths[i] += part->lengths[i];
}

int32_t rr_outcome(const RrGame *game)
{
    if (game->winner >= 0)
        return game->winner;
    return game->winner == RR_DRAW ? RR_OUTCOME_DRAW : RR_OUTCOME_UNFINISHED;
}

/* The busy loops go round equally often for every game, so the processor foresees their branches. */
void rr_tally_game(RrTally *tally, const RrGame *game)
{
    const RrModule *module = game->module;
    tally->games++;
    tally->outcomes[rr_outcome(game)]++;
    const uint32_t turn = (uint32_t)game->core->turn;
    tally->lengths[turn < (uint32_t)tally->turn_count ? turn : (uint32_t)tally->turn_count - 1]++;
    for (RrSide side = 0; side < module->declared_sides; side++)
        tally->points[side] += game->points[side];

    const RrWord *removed = rr_state_view(game, module->layout.removed);
    for (RrUnit first = 0; first < tally->unit_count; first += 64) {
        int64_t *count = tally->removed + first, *const end =
                                                     tally->removed + rr_min(first + 64, tally->unit_count);
        for (RrWord word = removed[first / 64]; count < end; word >>= 1)
            *count++ += (int64_t)(word & 1);
    }
    count_members(tally->departed, tally->unit_count, rr_state_view(game, module->layout.departed));
    count_members(tally->in_reserve, tally->unit_count, rr_state_view(game, module->layout.reserve));
    for (int32_t effect = 0, effects = tally->effect_count; effect < effects; effect++) {
        tally->effect_times[effect] += (int64_t)game->effects[effect];
        tally->effect_games[effect] += game->effects[effect] != 0;
    }
}
