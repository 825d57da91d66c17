/* Two doubles that are worked on at once, for sums that are the same for two bodies or two directions. Each
 * lane rounds just as a lone double does. */
#ifndef RAMROD_BATTLEFIELD_TWINS_H
#define RAMROD_BATTLEFIELD_TWINS_H

#include "battlefield/plane.h"

typedef double Twin __attribute__((vector_size(16)));
typedef int64_t TwinBits __attribute__((vector_size(16)));

typedef struct {
    Twin x, y;
} TwinVector;

#ifdef __SSE2__

static inline Twin twin_lesser(Twin a, Twin b)
{
    return __builtin_ia32_minpd(a, b);
}

static inline Twin twin_greater(Twin a, Twin b)
{
    return __builtin_ia32_maxpd(a, b);
}

#else

static inline Twin twin_lesser(Twin a, Twin b)
{
    return (Twin){lesser(a[0], b[0]), lesser(a[1], b[1])};
}

static inline Twin twin_greater(Twin a, Twin b)
{
    return (Twin){greater(a[0], b[0]), greater(a[1], b[1])};
}

#endif

static inline Twin twin_size(Twin value)
{
    return (Twin)((TwinBits)value & INT64_MAX);
}

static inline Twin twin_with_sign_of(Twin value, Twin sign)
{
    return (Twin)((TwinBits)twin_size(value) | ((TwinBits)sign & INT64_MIN));
}

static inline Twin swapped(Twin twin)
{
    return (Twin){twin[1], twin[0]};
}

static inline Twin twin_of(Vector v)
{
    return (Twin){v.x, v.y};
}

static inline TwinVector twin_vector(Vector first, Vector second)
{
    return (TwinVector){{first.x, second.x}, {first.y, second.y}};
}

/* As as_seen_by, for bodies that face `forward`. */
static inline TwinVector twin_as_seen(TwinVector forward, TwinVector v)
{
    return (TwinVector){v.x * forward.y - v.y * forward.x, v.x * forward.x + v.y * forward.y};
}

#endif
