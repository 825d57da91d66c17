/* Which sides of cells a line between two centres crosses. */
#include "battlefield/cell_sides.h"

#include "battlefield/sift.h"
#include "battlefield/terrain.h"

/* Centres are rounded to micrometres, so a corner this near to a line is on it. */
#define CORNER_SLACK 8.0

Body rr_side_between(const RrGrid *grid, RrPoint one, RrPoint other)
{
    const Ray across = ray_between(vector_of(one), vector_of(other));
    const double length = grid->kind == RR_GRID_HEXES ? grid->cell / (2 * direction_of(60).x) : grid->cell;
    return (Body){.centre = ray_point(&across, across.length / 2),
                  .forward = right_of(across.direction),
                  .half_depth = length / 2,
                  .radius = 1};
}

/* Whether a line that lies `shift` to the left of the ray crosses the side. */
static bool is_crossed(const Body *side, const Ray *ray, double shift)
{
    const Vector middle = minus(side->centre, ray->origin);
    const Vector half = times(side->forward, side->half_depth);
    const double one = cross(ray->direction, minus(middle, half)) - shift;
    const double other = cross(ray->direction, plus(middle, half)) - shift;
    if ((one > 0) == (other > 0))
        return false;
    const double along = dot(ray->direction, plus(middle, times(half, (one + other) / (one - other))));
    return along > 0 && along < ray->length;
}

static void add_crossings(const RrGame *game, const Area *area, const Ray *ray, Crossings *crossings)
{
    for (const Body *side = area->parts; side < area->parts + area->part_count; side++) {
        const bool left = is_crossed(side, ray, CORNER_SLACK), right = is_crossed(side, ray, -CORNER_SLACK);
        /* A bridge may cancel one side of a long river. */
        const RrWord terrain = left || right ? rr_terrains_at(game, side->centre) & area->terrain : 0;
        crossings->left |= left ? terrain : 0;
        crossings->right |= right ? terrain : 0;
    }
}

Crossings rr_sides_crossed(const RrGame *game, Vector from, Vector to)
{
    const RrBattlefield *const field = game->battlefield;
    const Ray ray = ray_between(from, to);
    const Window window = sift_areas(game, box_between(from, to));
    Crossings crossings = {0, 0};
    for (int32_t word = 0; word < field->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, field->with_terrain[word]); near != 0;) {
            const RrMember index = take_first(&near, word);
            if (field->areas[index].shape == RR_SHAPE_SIDES)
                add_crossings(game, counted_area(game, index), &ray, &crossings);
        }
    }
    return crossings;
}

bool rr_crosses_sides_of(const Area *area, Vector from, Vector to)
{
    const Ray ray = ray_between(from, to);
    bool left = false, right = false;
    for (const Body *side = area->parts; side < area->parts + area->part_count; side++) {
        left = left || is_crossed(side, &ray, CORNER_SLACK);
        right = right || is_crossed(side, &ray, -CORNER_SLACK);
    }
    return left && right;
}

bool rr_sides_block_sight(const RrGame *game, Vector from, Vector to)
{
    RrWord blocking = 0;
    for (RrWord left = game->battlefield->side_terrains; left != 0;) {
        const RrMember terrain = take_first(&left, 0);
        blocking |= bit_if(game->module->terrains[terrain].blocks_sight, terrain);
    }
    if (blocking == 0)
        return false;
    const Crossings crossings = rr_sides_crossed(game, from, to);
    return (crossings.left & blocking) != 0 && (crossings.right & blocking) != 0;
}
