/* High ground, and sight over lower things. A line of sight runs straight from the top of one spot to the top
 * of the other, so only the proportions of heights matter, and they may be in levels or in lengths. */
#include "battlefield/heights.h"

#include "battlefield/grid.h"
#include "battlefield/sift.h"
#include "battlefield/terrain.h"
#include "core/state.h"

typedef struct {
    Ray ray;
    Vector end;
    double start_height, end_height;
} SightLine;

static const RrAreaHeights *heights_of(const RrGame *game, RrMember area)
{
    return &game->module->heights->areas[area];
}

static int32_t elevation_at(const RrGame *game, Vector point)
{
    const Window window = sift_areas(game, (Box){point, point});
    int32_t highest = 0;
    for (int32_t word = 0; word < game->battlefield->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, ~(RrWord)0); near != 0;) {
            const RrMember area = take_first(&near, word);
            if (heights_of(game, area)->elevation > highest &&
                rr_area_covers(counted_area(game, area), point))
                highest = heights_of(game, area)->elevation;
        }
    }
    return highest;
}

int32_t rr_elevation(const RrGame *game, RrSpot spot)
{
    return game->module->heights == NULL ? 0 : elevation_at(game, standing_point(game, spot));
}

static double top_of(const RrGame *game, RrSpot spot)
{
    const RrHeights *const heights = game->module->heights;
    const double ground = rr_elevation(game, spot);
    if (spot.unit == RR_NONE || heights->unit_factor == 0)
        return ground;
    const int32_t *const of_units = rr_state_view(game, heights->of_units);
    return ground + greater(of_units[spot.unit], 0) * heights->unit_factor;
}

/* Always from west to east, so that rounding cannot tell which end asked. */
static SightLine sight_line(const RrGame *game, RrSpot from, RrSpot to)
{
    const Vector a = standing_point(game, from), b = standing_point(game, to);
    if (a.x < b.x || (a.x == b.x && a.y <= b.y))
        return (SightLine){ray_between(a, b), b, top_of(game, from), top_of(game, to)};
    return (SightLine){ray_between(b, a), a, top_of(game, to), top_of(game, from)};
}

static double height_along(const SightLine *line, double distance)
{
    return line->start_height + (line->end_height - line->start_height) * distance / line->ray.length;
}

/* A line that only grazes the top gets by. The sliver that is left off each end settles that. */
static bool dips_below(const SightLine *line, Span span, double top)
{
    return span.to - span.from > SLIVER &&
           lesser(height_along(line, span.from + SLIVER / 2), height_along(line, span.to - SLIVER / 2)) < top;
}

static Window window_along(const RrGame *game, const SightLine *line)
{
    return sift_areas(game, box_between(line->ray.origin, line->end));
}

/* Whether the line dips below something that stands `height` above an area, anywhere in `within`. */
static bool dips_over_area(const RrGame *game, const SightLine *line, RrMember area, Span within,
                           double height, Passage *passages)
{
    const int32_t count = rr_area_passages(game->battlefield, counted_area(game, area), &line->ray, passages);
    for (int32_t i = 0; i < count; i++) {
        const Span both = {greater(within.from, passages[i].span.from),
                           lesser(within.to, passages[i].span.to)};
        if (dips_below(line, both, heights_of(game, area)->elevation + height))
            return true;
    }
    return false;
}

bool rr_ground_rises_between(const RrGame *game, RrSpot from, RrSpot to)
{
    const RrBattlefield *const field = game->battlefield;
    const SightLine line = sight_line(game, from, to);
    const Window window = window_along(game, &line);
    for (int32_t word = 0; word < field->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, ~(RrWord)0); near != 0;) {
            const RrMember area = take_first(&near, word);
            if (heights_of(game, area)->elevation > lesser(line.start_height, line.end_height) &&
                dips_over_area(game, &line, area, (Span){0, line.ray.length}, 0, field->line_passages) &&
                !rr_area_covers(&field->areas[area], line.ray.origin) &&
                !rr_area_covers(&field->areas[area], line.end))
                return true;
        }
    }
    return false;
}

/* Each cell stands on the ground at its centre. */
static bool cells_rise(const RrGame *game, const SightLine *line, const Area *area, double height)
{
    const Body origin = point_body(line->ray.origin);
    for (const Body *part = area->parts; part < area->parts + area->part_count; part++) {
        const Span span = rr_body_sweep(&origin, line->ray.direction, part, 0);
        if (!is_empty(span) && span.from > 0 && span.to < line->ray.length &&
            dips_below(line, span, elevation_at(game, part->centre) + height))
            return true;
    }
    return false;
}

/* A wood that climbs a hill is taller there, so each stretch of it is tried on all the ground beneath. */
static bool stretch_rises(const RrGame *game, const SightLine *line, RrMember obstacle, Span stretch,
                          Passage *spare_passages)
{
    const double height = heights_of(game, obstacle)->height;
    if (dips_below(line, stretch, heights_of(game, obstacle)->elevation + height))
        return true;
    const Window window = window_along(game, line);
    for (int32_t word = 0; word < game->battlefield->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, ~(RrWord)0); near != 0;) {
            const RrMember ground = take_first(&near, word);
            if (heights_of(game, ground)->elevation > heights_of(game, obstacle)->elevation &&
                dips_over_area(game, line, ground, stretch, height, spare_passages))
                return true;
        }
    }
    return false;
}

bool rr_area_rises_between(const RrGame *game, RrMember area, RrSpot from, RrSpot to)
{
    const RrBattlefield *const field = game->battlefield;
    if (heights_of(game, area)->height == 0)
        return true;
    const SightLine line = sight_line(game, from, to);
    if (field->areas[area].shape == RR_SHAPE_CELLS)
        return cells_rise(game, &line, &field->areas[area], heights_of(game, area)->height);
    const int32_t count = rr_area_passages(field, &field->areas[area], &line.ray, field->line_passages);
    for (int32_t i = 0; i < count; i++) {
        if (stretch_rises(game, &line, area, field->line_passages[i].span, field->line_passages + count))
            return true;
    }
    return false;
}

/* A side stands on the higher of its two cells. Its margin takes in a line that goes through its very end. */
static bool side_rises(const RrGame *game, const SightLine *line, RrMember index, int32_t part)
{
    const Area *const area = &game->battlefield->areas[index];
    const Body origin = point_body(line->ray.origin);
    Body side = area->parts[part];
    side.radius = CONTACT;
    const Span span = rr_body_sweep(&origin, line->ray.direction, &side, 0);
    if (is_empty(span) || span.from < 0 || span.to > line->ray.length)
        return false;
    const RrPoint *const cells = area->points + 2 * (size_t)part;
    const double ground =
        greater(elevation_at(game, vector_of(cells[0])), elevation_at(game, vector_of(cells[1])));
    const double height = heights_of(game, index)->height;
    return height == 0 || dips_below(line, span, ground + height);
}

bool rr_sides_rise_between(const RrGame *game, RrSpot from, RrSpot to)
{
    const RrBattlefield *const field = game->battlefield;
    const SightLine line = sight_line(game, from, to);
    const Window window = window_along(game, &line);
    for (int32_t word = 0; word < field->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, field->blocking_sight[word]); near != 0;) {
            const RrMember index = take_first(&near, word);
            const Area *const area = counted_area(game, index);
            for (int32_t part = 0; area->shape == RR_SHAPE_SIDES && part < area->part_count; part++) {
                if (side_rises(game, &line, index, part))
                    return true;
            }
        }
    }
    return false;
}

bool rr_unit_rises_between(const RrGame *game, RrUnit unit, RrSpot from, RrSpot to)
{
    const SightLine line = sight_line(game, from, to);
    const double distance =
        dot(line.ray.direction, minus(standing_point(game, spot_of(game, unit)), line.ray.origin));
    return line.ray.length == 0 || top_of(game, spot_of(game, unit)) + NOISE >=
                                       height_along(&line, greater(0, lesser(distance, line.ray.length)));
}
