/* Measuring from a point to four units at once, for a straight module of points that is compiled for AVX2;
 * see ramrod_state.h. Every answer is exact. It uses the compilers' own words, since immintrin.h takes longer
 * to read than a small module does to compile. */
#ifndef RAMROD_LANES_H
#define RAMROD_LANES_H

typedef char RrByteLanes __attribute__((vector_size(32), aligned(1), may_alias));
typedef unsigned char RrUnsignedByteLanes __attribute__((vector_size(32)));
typedef int32_t RrWholeLanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint64_t RrLanes __attribute__((vector_size(32)));
typedef double RrRealLanes __attribute__((vector_size(32)));

#define RR_UNROLLED _Pragma("GCC unroll 12")
#define RR_FOUR(value) ((RrLanes){0} + (uint64_t)(value))

enum {
    RR_UNIT_SLOTS = sizeof start.unit.at / sizeof(RrPoint),
    RR_UNIT_WORDS = (RR_UNIT_SLOTS + 63) / 64,
    RR_USES_BANDS = (int)RR_UNIT_SLOTS > (int)RR_MOST_UNINDEXED,
    RR_LONGEST_IN_LANES = 1 << 23, /* Eight metres. */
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
RR_INLINE RrLanes rr_four_squares(RrGame *g, RrUnit first, const RrCircle *circle)
{
    typedef uint32_t Wrapping __attribute__((vector_size(32)));
    const Wrapping places = (Wrapping)(*(const RrWholeLanes *)(S->unit.at + first));
    const RrWholeLanes across = (RrWholeLanes)(places - (Wrapping)circle->centre);
    const RrWholeLanes along = (RrWholeLanes)((RrLanes)across >> 32);
    return (RrLanes)__builtin_ia32_pmuldq256(across, across) +
           (RrLanes)__builtin_ia32_pmuldq256(along, along);
}

/* Which of four units are outside the circle, as the bits that they have in their word of a set. */
RR_INLINE RrWord rr_four_beyond(RrGame *g, RrUnit first, const RrCircle *circle)
{
    const RrLanes spare = circle->square - rr_four_squares(g, first, circle);
    return (RrWord)__builtin_ia32_movmskpd256((RrRealLanes)spare) << (uint32_t)first % 64;
}

/* A rank is a unit's squared distance with its number below that, so the least is the first of the nearest.
 * Only doubles have an instruction for the lesser of two, and with this bit set, ranks are ordinary doubles
 * in the same order. */
#define RR_RANK_BIT ((uint64_t)1 << 61)
#define RR_NO_RANK ((RrRealLanes)RR_FOUR(2 * RR_RANK_BIT))

/* Gives the least so far in each lane. Only those of `units` that are inside the circle are ranked. */
RR_INLINE RrRealLanes rr_rank_four(RrGame *g, RrRealLanes least, RrUnit first, const RrCircle *circle,
                                   RrLanes units)
{
    const RrLanes lanes = {0, 1, 2, 3};
    const RrLanes squares = rr_four_squares(g, first, circle);
    const RrLanes counts = units << (RR_FOUR(63 - (uint32_t)first % 64) - lanes) & (squares - circle->square);
    const RrLanes ranks = squares << RR_UNIT_BITS | (RR_FOUR(RR_RANK_BIT + (uint32_t)first) + lanes);
    return __builtin_ia32_minpd256(
        least, __builtin_ia32_blendvpd256(RR_NO_RANK, (RrRealLanes)ranks, (RrRealLanes)counts));
}

/* RR_NONE if none was ranked. */
RR_INLINE RrUnit rr_first_ranked(RrRealLanes least)
{
    least = __builtin_ia32_minpd256(least, (RrRealLanes){least[2], least[3], least[0], least[1]});
    least = __builtin_ia32_minpd256(least, (RrRealLanes){least[1], least[0], least[3], least[2]});
    const uint64_t rank = ((RrLanes)least)[0];
    return RR_RARELY(rank == 2 * RR_RANK_BIT) ? RR_NONE : (RrUnit)(rank % (1 << RR_UNIT_BITS));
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
            beyond |= rr_four_beyond(g, first, &circle);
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
            least = rr_rank_four(g, least, first, &circle, RR_FOUR(units));
    }
    return rr_first_ranked(least);
}

/* ---- Many are first sifted by their bands, thirty-two at once. ---- */

typedef struct {
    RrUnsignedByteLanes west, south, width;
} RrBandWindow;

RR_INLINE RrBandWindow rr_band_window(const RrBands *bands, RrPoint from, RrLength reach)
{
    const RrUnsignedByteLanes zero = {0};
    const int32_t half = (reach >> bands->shift) + 1;
    return (RrBandWindow){zero + (uint8_t)rr_max(rr_band_of(bands, from.x) - half, 0),
                          zero + (uint8_t)rr_max(rr_band_of(bands, from.y) - half, 0),
                          zero + (uint8_t)rr_min(2 * half, RR_LAST_BAND)};
}

RR_INLINE RrWord rr_in_band_window(const RrBands *bands, const RrBandWindow *window, int32_t word)
{
    RrWord inside = 0;
    RR_UNROLLED
    for (int32_t bit = 0; bit < 64; bit += 32) {
        const RrUnsignedByteLanes across =
            (RrUnsignedByteLanes)(*(const RrByteLanes *)(bands->columns + word * 64 + bit)) - window->west;
        const RrUnsignedByteLanes along =
            (RrUnsignedByteLanes)(*(const RrByteLanes *)(bands->rows + word * 64 + bit)) - window->south;
        inside |= (RrWord)(uint32_t)__builtin_ia32_pmovmskb256(
                      (RrByteLanes)((across <= window->width) & (along <= window->width)))
                  << bit;
    }
    return inside;
}

/* Takes the first eight that has any members out of one word of a set, and gives where it starts. */
RR_INLINE RrUnit rr_take_eight(RrWord *units, int32_t word)
{
    const int32_t bit = rr_lowest_bit(*units) & ~7;
    *units &= ~((RrWord)UINT8_MAX << bit);
    return word * 64 + bit;
}

static inline RrSet rr_many_in_reach(RrGame *g, RrSet units, RrPoint from, RrLength reach)
{
    const RrBandWindow window = rr_band_window(rr_bands(g), from, reach);
    const RrCircle circle = rr_circle(from, reach);
    RR_UNROLLED
    for (int32_t word = 0; word < RR_UNIT_WORDS; word++) {
        if (units.words[word] == 0)
            continue;
        units.words[word] &= rr_in_band_window(rr_bands(g), &window, word);
        for (RrWord rest = units.words[word]; rest != 0;) {
            const RrUnit first = rr_take_eight(&rest, word);
            units.words[word] &= ~(rr_four_beyond(g, first, &circle) | rr_four_beyond(g, first + 4, &circle));
        }
    }
    return units;
}

/* The search widens until it finds a unit, and the next one starts a little narrower than it ended. */
static inline RrUnit rr_nearest_of_many(RrGame *g, RrSet units, RrSpot from)
{
    RrBands *const bands = rr_bands(g);
    for (RrLength reach = bands->last_search;; reach = rr_min(2 * reach, RR_LONGEST_IN_LANES)) {
        const RrBandWindow window = rr_band_window(bands, from.at, reach);
        const RrCircle circle = rr_circle(from.at, reach);
        RrRealLanes least = RR_NO_RANK;
        RR_UNROLLED
        for (int32_t word = 0; word < RR_UNIT_WORDS; word++) {
            if (units.words[word] == 0)
                continue;
            const RrWord itself = (uint32_t)from.unit / 64 == (uint32_t)word ? RR_BIT_OF(from.unit) : 0;
            const RrWord near = units.words[word] & ~itself & rr_in_band_window(bands, &window, word);
            for (RrWord rest = near; rest != 0;) {
                const RrUnit first = rr_take_eight(&rest, word);
                least = rr_rank_four(g, least, first, &circle, RR_FOUR(near));
                least = rr_rank_four(g, least, first + 4, &circle, RR_FOUR(near));
            }
        }
        const RrUnit nearest = rr_first_ranked(least);
        bands->last_search = reach - reach / 32;
        if (nearest != RR_NONE || reach == RR_LONGEST_IN_LANES)
            return nearest;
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
