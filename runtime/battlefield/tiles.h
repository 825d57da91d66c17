/* The strips of the areas' index cut the table into tiles. Most tiles lie wholly in or out of each area, and
 * then a point in one needs no test. */
#ifndef RAMROD_BATTLEFIELD_TILES_H
#define RAMROD_BATTLEFIELD_TILES_H

#include "battlefield/battlefield.h"

void rr_survey_tile(const RrBattlefield *field, int32_t column, int32_t row, Tile *tile);

/* One word of the sets of areas that hold the point's tile, and that miss it. A tile is surveyed when it is
 * first asked about. */
static inline Tile tile_at(const RrBattlefield *field, Vector point, int32_t word)
{
    const Strips *strips = &field->area_strips;
    int32_t column = strip_of(point.x, strips->origin.x, strips->scale);
    int32_t row = strip_of(point.y, strips->origin.y, strips->scale);
    Tile *tile = field->tiles + (size_t)(row * STRIP_COUNT + column) * (size_t)field->area_words;
    if (RR_RARELY((tile->inside | tile->outside) == 0))
        rr_survey_tile(field, column, row, tile);
    return tile[word];
}

/* Those of `areas` that cover the point, whether or not they are in the game. */
static inline RrWord areas_covering(const RrGame *game, Vector point, int32_t word, RrWord areas)
{
    Tile tile = tile_at(game->battlefield, point, word);
    RrWord covering = areas & tile.inside;
    for (RrWord unsure = areas & ~(tile.inside | tile.outside); unsure != 0;) {
        RrMember area = take_first(&unsure, word);
        covering |= bit_if(rr_area_covers(counted_area(game, area), point), area);
    }
    return covering;
}

RrWord rr_areas_covering_spot(const RrGame *game, RrSpot spot, int32_t word, RrWord areas);

/* Those of `areas` that are in the game and cover the spot. A unit's footprint remembers. */
static inline RrWord areas_at_spot(const RrGame *game, RrSpot spot, int32_t word, RrWord areas)
{
    const UnitIndex *index = &game->battlefield->units;
    areas &= game->areas[word];
    if (word == 0 && spot.unit != RR_NONE && index->footprints[spot.unit].knows_areas &&
        same_point(index->footprints[spot.unit].at, spot.at))
        return areas & index->footprints[spot.unit].areas;
    return rr_areas_covering_spot(game, spot, word, areas);
}

#endif
