/* Gaps, overlaps and collisions between two bodies. */
#include "battlefield/body.h"

/* Two rectangles are apart only if their shadows are apart along one of their four sides. */
typedef struct {
    double offset[4]; /* From the centre of the second to that of the first, along each side. */
    double limit[4];  /* The offset at which the shadows part. */
} Shadows;

static inline Shadows shadows_of(const Body *a, const Body *b)
{
    Vector delta = minus(a->centre, b->centre);
    Vector for_a = as_seen_by(a, delta);
    Vector for_b = as_seen_by(b, delta);
    double along = fabs(dot(a->forward, b->forward));
    double across = fabs(cross(a->forward, b->forward));
    return (Shadows){
        {for_a.x, for_a.y, for_b.x, for_b.y},
        {a->half_width + (b->half_width * along + b->half_depth * across),
         a->half_depth + (b->half_width * across + b->half_depth * along),
         b->half_width + (a->half_width * along + a->half_depth * across),
         b->half_depth + (a->half_width * across + a->half_depth * along)},
    };
}

/* Below zero, how far the rectangles are into each other; above zero, no more than their gap. */
static inline double separation(const Body *a, const Body *b)
{
    Shadows s = shadows_of(a, b);
    return greater(greater(fabs(s.offset[0]) - s.limit[0], fabs(s.offset[1]) - s.limit[1]),
                   greater(fabs(s.offset[2]) - s.limit[2], fabs(s.offset[3]) - s.limit[3]));
}

static inline double squared_gap_from_corners(const Body *from, const Body *to)
{
    Vector centre = as_seen_by(to, minus(from->centre, to->centre));
    Vector forward = as_seen_by(to, from->forward);
    Vector ahead = times(forward, from->half_depth);
    Vector aside = times(right_of(forward), from->half_width);
    Vector right = plus(ahead, aside);
    Vector left = minus(ahead, aside);
    const Vector corners[4] = {plus(centre, right), plus(centre, left), minus(centre, right),
                               minus(centre, left)};
    double least = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        Vector outside = {greater(fabs(corners[i].x), to->half_width) - to->half_width,
                          greater(fabs(corners[i].y), to->half_depth) - to->half_depth};
        least = lesser(least, dot(outside, outside));
    }
    return least;
}

static double squared_gap_between_cores(const Body *a, const Body *b)
{
    if (!has_corners(a))
        return has_corners(b) ? squared_gap_to_core(b, a->centre) : squared_distance(a->centre, b->centre);
    if (!has_corners(b))
        return squared_gap_to_core(a, b->centre);
    double meeting = outer_radius(a) + outer_radius(b) + 1;
    if (squared_distance(a->centre, b->centre) <= meeting * meeting && separation(a, b) <= 0)
        return 0;
    return lesser(squared_gap_from_corners(a, b), squared_gap_from_corners(b, a));
}

double rr_body_gap(const Body *a, const Body *b)
{
    return greater(sqrt(squared_gap_between_cores(a, b)) - (a->radius + b->radius), 0);
}

bool rr_body_overlaps(const Body *a, const Body *b)
{
    if (is_point(a) || is_point(b))
        return false;
    if (has_corners(a) && has_corners(b))
        return separation(a, b) < -CONTACT;
    double reach = a->radius + b->radius - CONTACT;
    return reach > 0 && squared_gap_between_cores(a, b) < reach * reach;
}

bool rr_body_on_board(RrSize board, const Body *body)
{
    if (board.width == RR_NONE)
        return true;
    double slack = lesser(CONTACT, inner_radius(body));
    Box bounds = body_bounds(body);
    return bounds.low.x >= -slack && bounds.low.y >= -slack && bounds.high.x <= board.width + slack &&
           bounds.high.y <= board.depth + slack;
}

static const Span everywhere = {-HUGE_VAL, HUGE_VAL};

/* For a line through `start`, and a circle about the origin. */
static Span span_in_circle(Vector start, Vector direction, double radius)
{
    double miss = cross(direction, start);
    if (fabs(miss) >= radius)
        return (Span){0, 0};
    double closest = -dot(direction, start);
    double half_chord = sqrt(radius * radius - miss * miss);
    return (Span){closest - half_chord, closest + half_chord};
}

/* The line meets a box with rounded corners where it meets the square-cornered one, unless that is in a
 * corner: then it meets the corner's circle, or misses altogether. */
static Span span_in_rounded_box(Vector start, Vector direction, Vector half, double radius)
{
    Span span = span_within(everywhere, start.x, direction.x, half.x + radius);
    span = span_within(span, start.y, direction.y, half.y + radius);
    if (is_empty(span) || radius <= 0)
        return span;
    double *ends[2] = {&span.from, &span.to};
    for (int i = 0; i < 2; i++) {
        Vector hit = plus(start, times(direction, *ends[i]));
        if (fabs(hit.x) <= half.x || fabs(hit.y) <= half.y)
            continue;
        Vector corner = {copysign(half.x, hit.x), copysign(half.y, hit.y)};
        Span round = span_in_circle(minus(start, corner), direction, radius);
        if (is_empty(round))
            return round;
        *ends[i] = i == 0 ? round.from : round.to;
    }
    return span;
}

static Span sweep_round_past(const Body *round, Vector direction, const Body *other, double depth)
{
    Vector start = minus(round->centre, other->centre);
    double radius = round->radius + other->radius - depth;
    if (!has_corners(other))
        return span_in_circle(start, direction, radius);
    return span_in_rounded_box(as_seen_by(other, start), as_seen_by(other, direction),
                               (Vector){other->half_width, other->half_depth}, radius);
}

Span rr_body_sweep(const Body *mover, Vector direction, const Body *obstacle, double depth)
{
    if (!has_corners(mover))
        return sweep_round_past(mover, direction, obstacle, depth);
    if (!has_corners(obstacle))
        return sweep_round_past(obstacle, times(direction, -1), mover, depth);
    Shadows shadows = shadows_of(mover, obstacle);
    Vector for_mover = as_seen_by(mover, direction);
    Vector for_obstacle = as_seen_by(obstacle, direction);
    const double rates[4] = {for_mover.x, for_mover.y, for_obstacle.x, for_obstacle.y};
    Span span = everywhere;
    for (int i = 0; i < 4; i++)
        span = span_within(span, shadows.offset[i], rates[i], shadows.limit[i] - depth);
    return span;
}

bool rr_bases_overlap(RrPoint at, RrAngle facing, RrSize base, RrPoint other_at, RrAngle other_facing,
                      RrSize other_base)
{
    Body body = base_body(at, facing, base);
    Body other = base_body(other_at, other_facing, other_base);
    return rr_body_overlaps(&body, &other);
}

bool rr_base_on_board(RrSize board, RrPoint at, RrAngle facing, RrSize base)
{
    Body body = base_body(at, facing, base);
    return rr_body_on_board(board, &body);
}
