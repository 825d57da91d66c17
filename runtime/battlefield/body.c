/* Gaps, overlaps and collisions between two bodies. */
#include "battlefield/body.h"

#include "battlefield/twins.h"
#include "ramrod_inline.h"

/* Two rectangles are apart only if their shadows are apart along one of their four sides. Each lane has those
 * of one rectangle. */
typedef struct {
    TwinVector offset; /* From the centre of the second to that of the first, along each side. */
    TwinVector limit;  /* The offset at which the shadows part. */
} Shadows;

/* Half the width and half the depth of each. */
static inline TwinVector twin_halves(const Body *first, const Body *second)
{
    return (TwinVector){{first->half_width, second->half_width}, {first->half_depth, second->half_depth}};
}

RR_INLINE Shadows shadows_of(const Body *a, const Body *b)
{
    Vector delta = minus(a->centre, b->centre);
    double along = fabs(dot(a->forward, b->forward));
    double across = fabs(cross(a->forward, b->forward));
    TwinVector own = twin_halves(a, b);
    TwinVector other = {swapped(own.x), swapped(own.y)};
    return (Shadows){
        twin_as_seen(twin_vector(a->forward, b->forward), twin_vector(delta, delta)),
        {own.x + (other.x * along + other.y * across), own.y + (other.x * across + other.y * along)}};
}

/* Below zero, how far the rectangles are into each other; above zero, no more than their gap. */
static inline double separation(const Body *a, const Body *b)
{
    Shadows s = shadows_of(a, b);
    Twin apart = twin_greater(twin_size(s.offset.x) - s.limit.x, twin_size(s.offset.y) - s.limit.y);
    return greater(apart[0], apart[1]);
}

static inline Twin squared_gaps_to_boxes(Twin x, Twin y, TwinVector half)
{
    Twin across = twin_greater(twin_size(x), half.x) - half.x;
    Twin along = twin_greater(twin_size(y), half.y) - half.y;
    return across * across + along * along;
}

/* From the nearest corner of either to the other. */
static inline double squared_gap_from_corners(const Body *a, const Body *b)
{
    TwinVector viewer = twin_vector(b->forward, a->forward);
    TwinVector centre =
        twin_as_seen(viewer, twin_vector(minus(a->centre, b->centre), minus(b->centre, a->centre)));
    TwinVector forward = twin_as_seen(viewer, twin_vector(a->forward, b->forward));
    TwinVector own = twin_halves(a, b);
    TwinVector other = twin_halves(b, a);
    TwinVector ahead = {forward.x * own.y, forward.y * own.y};
    TwinVector aside = {forward.y * own.x, -forward.x * own.x};
    TwinVector right = {ahead.x + aside.x, ahead.y + aside.y};
    TwinVector left = {ahead.x - aside.x, ahead.y - aside.y};
    Twin front = twin_lesser(squared_gaps_to_boxes(centre.x + right.x, centre.y + right.y, other),
                             squared_gaps_to_boxes(centre.x + left.x, centre.y + left.y, other));
    Twin back = twin_lesser(squared_gaps_to_boxes(centre.x - right.x, centre.y - right.y, other),
                            squared_gaps_to_boxes(centre.x - left.x, centre.y - left.y, other));
    Twin least = twin_lesser(front, back);
    return lesser(least[0], least[1]);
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
    return squared_gap_from_corners(a, b);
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
    double to_edge = lesser(lesser(body->centre.x, board.width - body->centre.x),
                            lesser(body->centre.y, board.depth - body->centre.y));
    if (to_edge >= body->half_width + body->half_depth + body->radius)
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

/* Where two shadows meet, in each lane. */
typedef struct {
    Twin from, to;
    TwinBits stay_apart; /* They keep their distance, and it is not less than their limit. */
} Meetings;

/* Shadows that keep a lesser distance always meet, as the division by zero shows. */
static inline Meetings meetings_of(Twin offset, Twin rate, Twin limit)
{
    Twin reach = twin_with_sign_of(limit, rate);
    return (Meetings){(-reach - offset) / rate, (reach - offset) / rate,
                      (TwinBits)(rate == 0) & (TwinBits)(twin_size(offset) >= limit)};
}

__attribute__((noinline)) static Span sweep_rectangles(const Body *mover, Vector direction,
                                                       const Body *obstacle, double depth)
{
    Shadows shadows = shadows_of(mover, obstacle);
    TwinVector rate =
        twin_as_seen(twin_vector(mover->forward, obstacle->forward), twin_vector(direction, direction));
    TwinVector limit = {shadows.limit.x - depth, shadows.limit.y - depth};
    Meetings across = meetings_of(shadows.offset.x, rate.x, limit.x);
    Meetings along = meetings_of(shadows.offset.y, rate.y, limit.y);
    TwinBits stay_apart = across.stay_apart | along.stay_apart;
    if (RR_RARELY((stay_apart[0] | stay_apart[1]) != 0)) {
        /* Those that are exactly at their limit do meet. */
        Span span = everywhere;
        for (int lane = 0; lane < 2; lane++) {
            span = span_within(span, shadows.offset.x[lane], rate.x[lane], limit.x[lane]);
            span = span_within(span, shadows.offset.y[lane], rate.y[lane], limit.y[lane]);
        }
        return span;
    }
    Twin from = twin_greater(across.from, along.from);
    Twin to = twin_lesser(across.to, along.to);
    return (Span){greater(from[0], from[1]), lesser(to[0], to[1])};
}

Span rr_body_sweep(const Body *mover, Vector direction, const Body *obstacle, double depth)
{
    if (!has_corners(mover))
        return sweep_round_past(mover, direction, obstacle, depth);
    if (!has_corners(obstacle))
        return sweep_round_past(obstacle, times(direction, -1), mover, depth);
    return sweep_rectangles(mover, direction, obstacle, depth);
}

bool rr_bases_overlap(RrPoint at, RrAngle facing, RrSize base, RrPoint other_at, RrAngle other_facing,
                      RrSize other_base)
{
    const double reach = base_reach(base) + base_reach(other_base);
    if (squared_distance(vector_of(at), vector_of(other_at)) > reach * reach)
        return false;
    Body body = base_body(at, facing, base);
    Body other = base_body(other_at, other_facing, other_base);
    return rr_body_overlaps(&body, &other);
}

bool rr_base_on_board(RrSize board, RrPoint at, RrAngle facing, RrSize base)
{
    Body body = base_body(at, facing, base);
    return rr_body_on_board(board, &body);
}
