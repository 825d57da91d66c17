/* Vectors, rays and boxes, in micrometres. Positions are whole numbers, and doubles hold them exactly. Only
 * + - * / and sqrt are used on them, which every machine rounds alike, and none of which can overflow. */
#ifndef RAMROD_BATTLEFIELD_PLANE_H
#define RAMROD_BATTLEFIELD_PLANE_H

#include "ramrod_battlefield.h"

#include <math.h>

/* Far more than a double loses on any table, and far less than a micrometre. */
#define NOISE 1e-5

typedef struct {
    double x, y;
} Vector;

/* `direction` is one long. */
typedef struct {
    Vector origin, direction;
    double length;
} Ray;

/* Two distances along a ray. It is empty unless from < to. */
typedef struct {
    double from, to;
} Span;

/* Square to the table's edges. */
typedef struct {
    Vector low, high;
} Box;

/* Where one of the two is a constant, gcc makes a branch of these, which the processor cannot foresee. The
 * instructions mean just what the C does. */
#if defined(__x86_64__) && !defined(__AVX__) && !defined(__clang__)

static inline double lesser(double a, double b)
{
    __asm__("minsd %1, %0" : "+x"(a) : "xm"(b));
    return a;
}

static inline double greater(double a, double b)
{
    __asm__("maxsd %1, %0" : "+x"(a) : "xm"(b));
    return a;
}

#else

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

#endif

static inline Vector vector_of(RrPoint point)
{
    return (Vector){point.x, point.y};
}

static inline Vector plus(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y};
}

static inline Vector minus(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y};
}

static inline Vector times(Vector v, double factor)
{
    return (Vector){v.x * factor, v.y * factor};
}

static inline double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y;
}

/* Above zero if `b` points to the left of `a`. */
static inline double cross(Vector a, Vector b)
{
    return a.x * b.y - a.y * b.x;
}

static inline Vector right_of(Vector v)
{
    return (Vector){v.y, -v.x};
}

static inline double squared_distance(Vector a, Vector b)
{
    Vector delta = minus(b, a);
    return dot(delta, delta);
}

static inline double distance_between(Vector a, Vector b)
{
    return sqrt(squared_distance(a, b));
}

/* A ray of no length points north. */
static inline Ray ray_between(Vector from, Vector to)
{
    Vector delta = minus(to, from);
    double length = sqrt(dot(delta, delta));
    if (length == 0)
        return (Ray){from, {0, 1}, 0};
    return (Ray){from, {delta.x / length, delta.y / length}, length};
}

static inline Vector ray_point(const Ray *ray, double distance)
{
    return plus(ray->origin, times(ray->direction, distance));
}

/* Joined to any box, it gives that box. */
#define NO_BOX ((Box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

static inline Box box_joined(Box a, Box b)
{
    return (Box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                 {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Box box_between(Vector a, Vector b)
{
    return (Box){{lesser(a.x, b.x), lesser(a.y, b.y)}, {greater(a.x, b.x), greater(a.y, b.y)}};
}

static inline Box box_widened(Box box, double margin)
{
    return (Box){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static inline Box box_around(Vector centre, double reach)
{
    return box_widened((Box){centre, centre}, reach);
}

static inline bool boxes_meet(const Box *a, const Box *b)
{
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y);
}

/* Whether the endless line through a point passes well clear of the box. */
static inline bool line_misses_box(Vector point, Vector along, const Box *box)
{
    Vector half = times(minus(box->high, box->low), 0.5);
    double miss = cross(along, minus(plus(box->low, half), point));
    return fabs(miss) > fabs(along.x) * (half.y + 4) + fabs(along.y) * (half.x + 4);
}

/* Toward zero, and never so far as to be taken for RR_NONE. */
static inline int32_t saturated(double value)
{
    return (int32_t)greater(-RR_LARGEST, lesser(value, RR_LARGEST));
}

static inline double rounded_down(double value)
{
    double whole = saturated(value);
    return whole > value ? whole - 1 : whole;
}

static inline RrLength length_rounded_up(double length)
{
    return saturated(length + (1 - NOISE));
}

static inline RrPoint nearest_point(Vector v)
{
    return (RrPoint){saturated(rounded_down(v.x + 0.5)), saturated(rounded_down(v.y + 0.5))};
}

/* Each coordinate of the step is cut toward zero, so that it never overshoots. */
static inline RrPoint point_after(RrPoint start, Vector step)
{
    double x = saturated(step.x + copysign(NOISE / 8, step.x));
    double y = saturated(step.y + copysign(NOISE / 8, step.y));
    return (RrPoint){saturated(start.x + x), saturated(start.y + y)};
}

static inline bool same_point(RrPoint a, RrPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* From 0 to 359. */
static inline RrAngle compass_angle(int64_t degrees)
{
    if (degrees >= 0 && degrees < 360)
        return (RrAngle)degrees;
    return (RrAngle)((degrees % 360 + 360) % 360);
}

/* The shorter way round, from -179 to 180; clockwise is above zero. */
static inline RrAngle turn_between(RrAngle from, RrAngle to)
{
    RrAngle turn = compass_angle((int64_t)to - from);
    return turn > 180 ? turn - 360 : turn;
}

/* The sine of each whole degree, going far enough round to hold the cosines too. */
extern const double rr_sines[360 + 91];

static inline Vector direction_of(RrAngle bearing)
{
    RrAngle degrees = compass_angle(bearing);
    return (Vector){rr_sines[degrees], rr_sines[degrees + 90]};
}

/* To the nearest degree; north for a vector of no length. */
RrAngle rr_bearing_of(Vector v);

#endif
