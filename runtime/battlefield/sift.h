/* First sifts of units and areas by their bounds, a word of a set at a time. Each lets through all that meet
 * a box and a few that don't, so exact tests must follow, and results cannot depend on how a sift was made.
 */
#ifndef RAMROD_BATTLEFIELD_SIFT_H
#define RAMROD_BATTLEFIELD_SIFT_H

#include "battlefield/footprints.h"

typedef struct {
    const RrGame *game;
    bool is_indexed;
    Window window; /* If it is indexed. */
    Box box;       /* If it is not. */
} UnitSift;

/* Counts a search that had no index, and says whether there is one now. */
bool rr_note_scan(const RrGame *game);
/* Looks at each of the units in turn. */
RrWord rr_scan_units(const RrGame *game, int32_t word, RrWord units, const Box *box);

static inline bool units_are_indexed(const RrGame *game)
{
    const UnitIndex *index = &game->battlefield->units;
    return index->is_current || (index->scans_to_go > 0 && rr_note_scan(game));
}

static inline void count_pass_over_units(const RrGame *game)
{
    if (RR_RARELY(game->module->set_words > 1))
        count_steps(game, game->module->set_words / (game->battlefield->units.is_current ? 16 : 1));
}

static inline void sift_units(UnitSift *sift, const RrGame *game, Box box)
{
    sift->game = game;
    sift->is_indexed = units_are_indexed(game);
    sift->window = window_on(&game->battlefield->units.strips, box);
    sift->box = box;
    count_pass_over_units(game);
}

/* Those of `units` that have a position, and whose bases may reach into the box. */
static inline RrWord units_near(const UnitSift *sift, int32_t word, RrWord units)
{
    if (sift->is_indexed)
        return units & in_window(&sift->window, word);
    return units == 0 ? 0 : rr_scan_units(sift->game, word, units, &sift->box);
}

static inline Window sift_areas(const RrGame *game, Box box)
{
    return window_on(&game->battlefield->area_strips, box);
}

/* Those of `areas` that are in the game, and whose bounds may meet the window's box. */
static inline RrWord areas_near(const RrGame *game, const Window *window, int32_t word, RrWord areas)
{
    return areas & game->areas[word] & in_window(window, word);
}

#endif
