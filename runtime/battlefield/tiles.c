/* Finds which areas hold the whole of a tile, and which miss it. */
#include "battlefield/tiles.h"

#include "battlefield/grid.h"

typedef enum { INSIDE, OUTSIDE, ON_THE_EDGE } Lie;

/* How the circle lies to the area. */
static Lie lie_of(const Area *area, Vector centre, double radius)
{
    bool meets_edge = false;
    for (const Body *part = area->parts; part < area->parts + area->part_count; part++) {
        Vector local = as_seen_by(part, minus(centre, part->centre));
        double into_core = lesser(part->half_width - fabs(local.x), part->half_depth - fabs(local.y));
        double depth = part->radius + (into_core > 0 ? into_core : -sqrt(squared_gap_to_core(part, centre)));
        if (depth > radius)
            return INSIDE;
        meets_edge |= depth >= -radius;
    }
    if (meets_edge)
        return ON_THE_EDGE;
    return rr_area_covers(area, centre) ? INSIDE : OUTSIDE;
}

/* The outermost tiles go on for ever, but no area reaches them. */
void rr_survey_tile(const RrBattlefield *field, int32_t column, int32_t row, Tile *tile)
{
    const Strips *strips = &field->area_strips;
    double side = 1 / strips->scale;
    Vector centre = plus(strips->origin, times((Vector){column + 0.5, row + 0.5}, side));
    Window window = window_on(strips, (Box){centre, centre});
    for (int32_t word = 0; word < field->area_words; word++) {
        RrWord near = in_window(&window, word);
        tile[word] = (Tile){.outside = ~near};
        while (near != 0) {
            RrMember area = take_first(&near, word);
            Lie lie = lie_of(&field->areas[area], centre, side * 0.71);
            tile[word].inside |= bit_if(lie == INSIDE, area);
            tile[word].outside |= bit_if(lie == OUTSIDE, area);
        }
    }
}

RrWord rr_areas_covering_spot(const RrGame *game, RrSpot spot, int32_t word, RrWord areas)
{
    Vector point = standing_point(game, spot);
    UnitIndex *index = &game->battlefield->units;
    if (word > 0 || spot.unit == RR_NONE || !index->is_current ||
        !same_point(index->footprints[spot.unit].at, spot.at))
        return areas_covering(game, point, word, areas);
    Footprint *print = &index->footprints[spot.unit];
    print->areas = areas_covering(game, point, 0, ~(RrWord)0);
    print->knows_areas = true;
    return areas & print->areas;
}
