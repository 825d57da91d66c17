/* One shape serves for points, circles, rectangles, edges and reaches of road: a rectangle, which may have no
 * size, with a margin all round it. */
#ifndef RAMROD_BATTLEFIELD_BODY_H
#define RAMROD_BATTLEFIELD_BODY_H

#include "battlefield/plane.h"

/* Bases this many micrometres apart, or this far into each other, are touching. A whole-number position is
 * up to one and a half from the true one, and contact has to survive that. */
#define CONTACT 10.0

typedef struct {
    Vector centre, forward;
    double half_width, half_depth, radius;
} Body;

static inline Body point_body(Vector at)
{
    return (Body){.centre = at, .forward = {0, 1}};
}

static inline Body base_body(RrPoint at, RrAngle facing, RrSize base)
{
    Body body = {.centre = vector_of(at), .forward = direction_of(facing)};
    if (base.width > 0 && base.depth > 0) {
        body.half_width = base.width * 0.5;
        body.half_depth = base.depth * 0.5;
    } else if (base.width > 0) {
        body.radius = base.width * 0.5;
    }
    return body;
}

/* However it is turned, a base reaches no further than this from its centre. */
static inline double base_reach(RrSize base)
{
    return (double)((int64_t)(base.width > 0 ? base.width : 0) + (base.depth > 0 ? base.depth : 0)) / 2;
}

static inline bool has_corners(const Body *body)
{
    return body->half_depth > 0;
}

static inline bool is_point(const Body *body)
{
    return body->half_depth + body->radius == 0;
}

/* The body lies within this distance of its centre. It is up to 8% generous, to save a square root. */
static inline double outer_radius(const Body *body)
{
    double longer = greater(body->half_width, body->half_depth);
    return longer + 0.4143 * lesser(body->half_width, body->half_depth) + body->radius;
}

/* It covers everything within this distance of its centre. */
static inline double inner_radius(const Body *body)
{
    return lesser(body->half_width, body->half_depth) + body->radius;
}

/* How far it reaches from its centre in a direction. */
static inline double extent_along(const Body *body, Vector direction)
{
    return body->half_width * fabs(cross(direction, body->forward)) +
           body->half_depth * fabs(dot(direction, body->forward)) + body->radius;
}

static inline Box body_bounds(const Body *body)
{
    Vector slant = {fabs(body->forward.x), fabs(body->forward.y)};
    Vector extent = {body->half_width * slant.y + body->half_depth * slant.x + body->radius,
                     body->half_width * slant.x + body->half_depth * slant.y + body->radius};
    return (Box){minus(body->centre, extent), plus(body->centre, extent)};
}

/* A vector as the body sees it: x to its right, and y ahead. */
static inline Vector as_seen_by(const Body *body, Vector v)
{
    return (Vector){cross(v, body->forward), dot(v, body->forward)};
}

/* From a point to the rectangle, leaving out the margin. */
static inline double squared_gap_to_core(const Body *body, Vector point)
{
    Vector local = as_seen_by(body, minus(point, body->centre));
    Vector outside = {greater(fabs(local.x) - body->half_width, 0),
                      greater(fabs(local.y) - body->half_depth, 0)};
    return dot(outside, outside);
}

static inline bool body_covers(const Body *body, Vector point)
{
    double reach = body->radius + NOISE;
    return squared_gap_to_core(body, point) <= reach * reach;
}

static inline bool is_empty(Span span)
{
    return span.from >= span.to;
}

/* The part of `span` in which start + distance * rate is within `limit` of zero. */
static inline Span span_within(Span span, double start, double rate, double limit)
{
    if (rate == 0)
        return fabs(start) <= limit ? span : (Span){0, 0};
    double reach = copysign(limit, rate);
    return (Span){greater(span.from, (-reach - start) / rate), lesser(span.to, (reach - start) / rate)};
}

/* Between the nearest edges; 0 if they meet. */
double rr_body_gap(const Body *a, const Body *b);
/* Whether they are more than CONTACT into each other. */
bool rr_body_overlaps(const Body *a, const Body *b);
bool rr_body_on_board(RrSize board, const Body *body);
/* Where `mover`, sliding either way along `direction`, is more than `depth` into `obstacle`. */
Span rr_body_sweep(const Body *mover, Vector direction, const Body *obstacle, double depth);

#endif
