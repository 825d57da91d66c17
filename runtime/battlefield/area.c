/* Tests a point or a ray against one area. */
#include "battlefield/battlefield.h"

static bool polygon_covers(const Area *area, Vector point)
{
    bool inside = false;
    Vector from = minus(vector_of(area->points[area->part_count - 1]), point);
    for (int32_t i = 0; i < area->part_count; i++) {
        Vector to = minus(vector_of(area->points[i]), point);
        double side = cross(from, to);
        if (side == 0 && dot(from, to) <= 0)
            return true;
        inside ^= ((from.y > 0) != (to.y > 0)) & ((side > 0) == (to.y > 0));
        from = to;
    }
    return inside;
}

bool rr_area_covers(const Area *area, Vector point)
{
    if (!boxes_meet(&area->bounds, &(Box){point, point}))
        return false;
    if (area->shape == RR_SHAPE_POLYGON)
        return polygon_covers(area, point);
    for (int32_t i = 0; i < area->part_count; i++) {
        if (body_covers(&area->parts[i], point))
            return true;
    }
    return false;
}

static int32_t add_passage(Passage *passage, const Area *area, const Ray *ray, Span span)
{
    *passage = (Passage){{greater(span.from, 0), lesser(span.to, ray->length)}, area->terrain};
    return !is_empty(passage->span);
}

static void insert_in_order(double *values, int32_t count, double value)
{
    for (; count > 0 && values[count - 1] > value; count--)
        values[count] = values[count - 1];
    values[count] = value;
}

/* Follows a line that lies `shift` to the left of the ray, and says if any corner was on the ray itself. */
static int32_t shifted_passages(double *crossings, const Area *area, const Ray *ray, double shift,
                                Passage *passages, bool *meets_corner)
{
    const Vector origin = ray->origin, direction = ray->direction;
    int32_t crossed = 0;
    Vector from = minus(vector_of(area->points[area->part_count - 1]), origin);
    double from_side = cross(direction, from);
    double closest = HUGE_VAL;
    for (const RrPoint *corner = area->points, *end = corner + area->part_count; corner < end; corner++) {
        Vector to = minus(vector_of(*corner), origin);
        double to_side = cross(direction, to);
        closest = lesser(closest, fabs(to_side));
        if ((from_side > shift) != (to_side > shift)) {
            double share = greater(0, lesser(from_side / (from_side - to_side), 1));
            insert_in_order(crossings, crossed++, dot(direction, plus(from, times(minus(to, from), share))));
        }
        from = to;
        from_side = to_side;
    }
    *meets_corner = closest <= NOISE;
    int32_t count = 0;
    for (int32_t i = 0; i + 1 < crossed; i += 2)
        count += add_passage(passages + count, area, ray, (Span){crossings[i], crossings[i + 1]});
    return count;
}

int32_t rr_area_passages(const RrBattlefield *field, const Area *area, const Ray *ray, Passage *passages)
{
    int32_t count = 0;
    if (area->shape == RR_SHAPE_SIDES)
        return 0;
    if (area->shape == RR_SHAPE_POLYGON) {
        bool meets_corner = false;
        count = shifted_passages(field->crossings, area, ray, NOISE, passages, &meets_corner);
        if (meets_corner)
            count += shifted_passages(field->crossings, area, ray, -NOISE, passages + count, &meets_corner);
        return count;
    }
    Body origin = point_body(ray->origin);
    Box box = box_between(ray->origin, ray_point(ray, ray->length));
    for (int32_t i = 0; i < area->part_count; i++) {
        if (boxes_meet(&area->part_bounds[i], &box))
            count += add_passage(passages + count, area, ray,
                                 rr_body_sweep(&origin, ray->direction, &area->parts[i], 0));
    }
    return count;
}
