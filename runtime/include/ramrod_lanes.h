/* Measuring from a point to four units at once, for a straight module of points that is compiled for AVX2;
 * see ramrod_state.h. Every answer is exact. It uses the compilers' own words, since immintrin.h takes longer
 * to read than a small module does to compile. */
#ifndef RAMROD_LANES_H
#define RAMROD_LANES_H

typedef char RrByteLanes __attribute__((vector_size(32), aligned(1), may_alias));
typedef unsigned char RrUnsignedByteLanes __attribute__((vector_size(32)));
typedef int32_t RrWholeLanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t RrWrappingLanes __attribute__((vector_size(32)));
typedef uint64_t RrLanes __attribute__((vector_size(32)));
typedef double RrRealLanes __attribute__((vector_size(32)));

#define RR_UNROLLED _Pragma("GCC unroll 12")
#define RR_FOUR(value) ((RrLanes){0} + (uint64_t)(value))

/* The two compilers have different words for these. */
#if __has_builtin(__builtin_elementwise_min)
#define RR_SIZES(wholes) __builtin_elementwise_abs(wholes)
#define RR_LESSER_SIZES(a, b) __builtin_elementwise_min((RrWrappingLanes)(a), (RrWrappingLanes)(b))
#define RR_GREATER_BYTES(a, b) __builtin_elementwise_max(a, b)
#else
#define RR_SIZES(wholes) __builtin_ia32_pabsd256(wholes)
#define RR_LESSER_SIZES(a, b) __builtin_ia32_pminud256(a, b)
#define RR_GREATER_BYTES(a, b) __builtin_ia32_pmaxub256((RrByteLanes)(a), (RrByteLanes)(b))
#endif

enum {
    RR_UNIT_SLOTS = sizeof start.unit.at / sizeof(RrPoint),
    RR_UNIT_WORDS = (RR_UNIT_SLOTS + 63) / 64,
    RR_USES_BANDS = (int)RR_UNIT_SLOTS > (int)RR_MOST_UNINDEXED,
    RR_LONGEST_IN_LANES = 8000000, /* Eight metres, which is under 23 bits. */
    RR_UNIT_BITS = 14
};

/* A point, and the square of a reach from it, in every lane. */
typedef struct {
    RrLanes centre, square;
} RrCircle;

RR_INLINE RrCircle rr_circle(RrPoint centre, RrLength reach)
{
    return (RrCircle){RR_FOUR((uint64_t)(uint32_t)centre.y << 32 | (uint32_t)centre.x),
                      RR_FOUR((uint64_t)reach * (uint64_t)reach)};
}

/* A difference that wraps round, as from a unit with no position, still comes out too long. */
RR_INLINE RrWholeLanes rr_four_offsets(RrGame *g, size_t first, const RrCircle *circle)
{
    const RrWrappingLanes places = (RrWrappingLanes)(*(const RrWholeLanes *)(S->unit.at + first));
    return (RrWholeLanes)(places - (RrWrappingLanes)circle->centre);
}

RR_INLINE RrLanes rr_four_squares(RrWholeLanes offsets)
{
    const RrWholeLanes along = (RrWholeLanes)((RrLanes)offsets >> 32);
    return (RrLanes)__builtin_ia32_pmuldq256(offsets, offsets) +
           (RrLanes)__builtin_ia32_pmuldq256(along, along);
}

/* Which of four units are outside the circle, as four bits. */
RR_INLINE RrWord rr_four_beyond(RrGame *g, size_t first, const RrCircle *circle)
{
    const RrLanes spare = circle->square - rr_four_squares(rr_four_offsets(g, first, circle));
    return (uint32_t)__builtin_ia32_movmskpd256((RrRealLanes)spare);
}

/* A rank is a unit's squared distance with its number below that, so the least is the first of the nearest.
 * Only doubles have an instruction for the lesser of two, and with this bit set, ranks are ordinary doubles
 * in the same order. */
#define RR_RANK_BIT ((uint64_t)1 << 61)
#define RR_NO_RANK ((RrRealLanes)RR_FOUR(2 * RR_RANK_BIT))

#define RR_IF_ABSENT(bits, lane) ((bits) >> (lane)&1 ? 0 : 2 * RR_RANK_BIT)
#define RR_ABSENT(bits) \
    { \
        RR_IF_ABSENT(bits, 0), RR_IF_ABSENT(bits, 1), RR_IF_ABSENT(bits, 2), RR_IF_ABSENT(bits, 3) \
    }
#define RR_ABSENT_FROM(bits) RR_ABSENT(bits), RR_ABSENT(bits + 1), RR_ABSENT(bits + 2), RR_ABSENT(bits + 3)

/* For four bits of a set: no rank in the lanes of those that are not in it, and zero in the others. */
static const RrLanes rr_absent[16] = {RR_ABSENT_FROM(0), RR_ABSENT_FROM(4), RR_ABSENT_FROM(8),
                                      RR_ABSENT_FROM(12)};

/* Gives the least so far in each lane. The lowest four bits of `units` say which count. */
RR_INLINE RrRealLanes rr_rank_four(RrGame *g, RrRealLanes least, size_t first, const RrCircle *circle,
                                   RrWord units)
{
    const RrLanes numbers = RR_FOUR(first) | ((RrLanes){0, 1, 2, 3} + RR_RANK_BIT);
    /* These keep a rank within its bits. Were they all alike, gcc would build them afresh for each use. */
    const RrWholeLanes limits = (RrWholeLanes){0, 1, 2, 3, 4, 5, 6, 7} + RR_LONGEST_IN_LANES;
    const RrWholeLanes sizes =
        (RrWholeLanes)RR_LESSER_SIZES(RR_SIZES(rr_four_offsets(g, first, circle)), limits);
    const RrLanes ranks = rr_four_squares(sizes) << RR_UNIT_BITS | numbers;
    return __builtin_ia32_minpd256(
        least, __builtin_ia32_maxpd256((RrRealLanes)ranks, (RrRealLanes)rr_absent[units & 15]));
}

/* RR_NONE unless it is nearer than `reach`, which is at most RR_LONGEST_IN_LANES. */
RR_INLINE RrUnit rr_first_ranked(RrRealLanes least, RrLength reach)
{
    least = __builtin_ia32_minpd256(least, (RrRealLanes){least[2], least[3], least[0], least[1]});
    least = __builtin_ia32_minpd256(least, (RrRealLanes){least[1], least[0], least[3], least[2]});
    const uint64_t rank = ((RrLanes)least)[0];
    const uint64_t limit = RR_RANK_BIT + ((uint64_t)reach * (uint64_t)reach << RR_UNIT_BITS);
    return RR_RARELY(rank >= limit) ? RR_NONE : (RrUnit)(rank % (1 << RR_UNIT_BITS));
}

/* ---- A few units are all measured. Skipping the fours that are not wanted also avoids waiting for a friend
 * who has just moved. ---- */

static inline RrWord rr_few_in_reach(RrGame *g, RrWord units, RrPoint from, RrLength reach)
{
    const RrCircle circle = rr_circle(from, reach);
    RrWord beyond = 0;
    RR_UNROLLED
    for (RrUnit first = 0; first < rr_min(RR_UNIT_SLOTS, 64); first += 4) {
        if ((units >> first & 15) != 0)
            beyond |= rr_four_beyond(g, (size_t)first, &circle) << first;
    }
    return units & ~beyond;
}

static inline RrUnit rr_nearest_of_few(RrGame *g, RrWord units, RrPoint from)
{
    const RrCircle circle = rr_circle(from, RR_LONGEST_IN_LANES);
    RrRealLanes least = RR_NO_RANK;
    RR_UNROLLED
    for (RrUnit first = 0; first < rr_min(RR_UNIT_SLOTS, 64); first += 4) {
        if ((units >> first & 15) != 0)
            least = rr_rank_four(g, least, (size_t)first, &circle, units >> first);
    }
    return rr_first_ranked(least, RR_LONGEST_IN_LANES);
}

/* ---- Many are first sifted by their bands, thirty-two at once. ---- */

typedef struct {
    const uint8_t *columns;
    RrUnsignedByteLanes east, north, width;
} RrBandWindow;

RR_INLINE RrBandWindow rr_band_window(const RrBands *bands, RrPoint from, RrLength reach)
{
    const RrUnsignedByteLanes zero = {0};
    return (RrBandWindow){bands->columns, zero + rr_band_of(bands, from.x + reach),
                          zero + rr_band_of(bands, from.y + reach),
                          zero + (uint8_t)rr_min((2 * reach >> bands->shift) + 1, RR_LAST_BAND)};
}

/* Those of one word of a set that are in the window. Skipping a half that has none also avoids waiting for a
 * friend who has just moved. */
RR_INLINE RrWord rr_in_band_window(const RrBandWindow *window, size_t word, RrWord units)
{
    RrWord inside = 0;
    RR_UNROLLED
    for (size_t bit = 0; bit < 64; bit += 32) {
        if ((uint32_t)(units >> bit) == 0)
            continue;
        const uint8_t *const columns = window->columns + word * 64 + bit;
        const RrUnsignedByteLanes across =
            window->east - (RrUnsignedByteLanes)(*(const RrByteLanes *)columns);
        const RrUnsignedByteLanes along =
            window->north - (RrUnsignedByteLanes)(*(const RrByteLanes *)(columns + RR_SET_WORDS * 64));
        const RrUnsignedByteLanes further = (RrUnsignedByteLanes)RR_GREATER_BYTES(across, along);
        inside |= (RrWord)(uint32_t)__builtin_ia32_pmovmskb256((RrByteLanes)(further <= window->width))
                  << bit;
    }
    return units & inside;
}

/* Takes the first eight that has any members out of one word of a set, and gives the bit where it starts. */
RR_INLINE size_t rr_take_eight(RrWord *units)
{
    const size_t bit = (size_t)rr_lowest_bit(*units) & 56;
    *units &= ~(RrWord)UINT8_MAX << bit;
    return bit;
}

static inline RrSet rr_many_in_reach(RrGame *g, RrSet units, RrPoint from, RrLength reach)
{
    const RrBandWindow window = rr_band_window(rr_bands(g), from, reach);
    const RrCircle circle = rr_circle(from, reach);
    RR_UNROLLED
    for (size_t word = 0; word < RR_UNIT_WORDS; word++) {
        if (units.words[word] == 0)
            continue;
        units.words[word] = rr_in_band_window(&window, word, units.words[word]);
        for (RrWord rest = units.words[word]; rest != 0;) {
            const size_t bit = rr_take_eight(&rest), first = word * 64 + bit;
            units.words[word] &=
                ~((rr_four_beyond(g, first, &circle) | rr_four_beyond(g, first + 4, &circle) << 4) << bit);
        }
    }
    return units;
}

/* RR_NONE unless one is nearer than `reach`. */
RR_INLINE RrUnit rr_nearest_in_reach(RrGame *g, const RrSet *units, RrPoint from, RrLength reach)
{
    const RrBandWindow window = rr_band_window(rr_bands(g), from, reach);
    const RrCircle circle = rr_circle(from, reach);
    RrRealLanes least = RR_NO_RANK;
    RR_UNROLLED
    for (size_t word = 0; word < RR_UNIT_WORDS; word++) {
        if (units->words[word] == 0)
            continue;
        const RrWord near = rr_in_band_window(&window, word, units->words[word]);
        for (RrWord rest = near; rest != 0;) {
            const size_t bit = rr_take_eight(&rest), first = word * 64 + bit;
            least = rr_rank_four(g, least, first, &circle, near >> bit);
            least = rr_rank_four(g, least, first + 4, &circle, near >> bit >> 4);
        }
    }
    return rr_first_ranked(least, reach);
}

/* Up to an eighth more than the distance between them, and at most RR_LONGEST_IN_LANES. */
RR_INLINE RrLength rr_reach_past(RrPoint from, RrPoint to)
{
    const int64_t across = __builtin_llabs((int64_t)to.x - from.x),
                  along = __builtin_llabs((int64_t)to.y - from.y);
    const int64_t reach = (across + along + (across > along ? across : along)) / 2 + 2;
    return reach < RR_LONGEST_IN_LANES ? (RrLength)reach : RR_LONGEST_IN_LANES;
}

/* The search widens until it finds a unit. It need look no further than the last that it found for this one.
 */
static inline RrUnit rr_nearest_of_many(RrGame *g, RrSet units, RrSpot from)
{
    RrUnit *const last = &rr_bands(g)->last_nearest[rr_max(from.unit, 0)];
    rr_exclude(&units, from.unit);
    RrLength reach =
        rr_words_have(units.words, *last) ? rr_reach_past(from.at, S->unit.at[*last]) : 2 * RR_FOOT;
    for (;; reach = rr_min(2 * reach, RR_LONGEST_IN_LANES)) {
        const RrUnit nearest = rr_nearest_in_reach(g, &units, from.at, reach);
        if (nearest != RR_NONE)
            return *last = nearest;
        if (reach == RR_LONGEST_IN_LANES)
            return RR_NONE;
    }
}

/* ---- What generated code calls ---- */

/* The rare cases take a spot in pieces, or gcc would put it together on the way to every usual one. */
#define RR_RARE static RR_SPARE __attribute__((cold, noinline))

RR_RARE RrSet rr_rarely_within(RrGame *g, RrSet units, RrLength x, RrLength y, RrLength reach)
{
    rr_within(g, rr_point_spot((RrPoint){x, y}), reach, units.words, units.words);
    return units;
}

RR_RARE RrUnit rr_rarely_nearest(RrGame *g, RrSet units, RrLength x, RrLength y, RrUnit from)
{
    return rr_nearest(g, (RrSpot){{x, y}, from}, units.words);
}

RR_RARE RrPoint rr_rarely_toward(const RrGame *g, RrLength x, RrLength y, RrLength goal_x, RrLength goal_y,
                                 RrLength length)
{
    return rr_toward(g, rr_point_spot((RrPoint){x, y}), rr_point_spot((RrPoint){goal_x, goal_y}), length);
}

RR_INLINE bool rr_suits_lanes(RrGame *g, RrPoint from)
{
    return rr_is_plain_to_measure(from) && RR_UNIT_SLOTS <= 1 << RR_UNIT_BITS &&
           (!RR_USES_BANDS || rr_bands(g)->are_current || rr_make_bands(g));
}

RR_INLINE void rr_keep_in_reach(RrGame *g, RrSet *units, RrSpot from, RrLength reach)
{
    if ((uint32_t)reach > RR_LONGEST_IN_LANES || !rr_suits_lanes(g, from.at))
        *units = rr_rarely_within(g, *units, from.at.x, from.at.y, reach);
    else if (RR_USES_BANDS)
        *units = rr_many_in_reach(g, *units, from.at, reach);
    else
        units->words[0] = rr_few_in_reach(g, units->words[0], from.at, reach);
}

RR_INLINE RrUnit rr_nearest_of(RrGame *g, RrSpot from, RrSet units)
{
    const RrUnit nearest = !rr_suits_lanes(g, from.at) ? RR_NONE
                           : RR_USES_BANDS
                               ? rr_nearest_of_many(g, units, from)
                               : rr_nearest_of_few(g, rr_without(units, from.unit).words[0], from.at);
    return nearest != RR_NONE ? nearest : rr_rarely_nearest(g, units, from.at.x, from.at.y, from.unit);
}

RR_INLINE RrPoint rr_far_toward(const RrGame *g, RrSpot from, RrSpot goal, RrLength length)
{
    return rr_rarely_toward(g, from.at.x, from.at.y, goal.at.x, goal.at.y, length);
}

#endif
