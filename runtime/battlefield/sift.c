/* First sifts of units and areas, eight at a time where the processor has AVX2. They only spare exact tests
 * from being made, so the vector code may work in floats with a margin, and results cannot depend on it. */
#include "battlefield/battlefield.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_AVX2_CODE 1
#include <immintrin.h>
#else
#define HAS_AVX2_CODE 0
#endif

enum { LANES = 8, LANE_BITS = 0xff };

bool rr_wants_avx2(void)
{
#if HAS_AVX2_CODE
    const char *portable = getenv("RAMROD_PORTABLE");
    return (portable == NULL || strcmp(portable, "1") != 0) && __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

/* However it is turned, a base reaches no further from its centre than half its width and depth together. */
static RrWord portable_units_near(const RrGame *game, int32_t word, RrWord units, const Box *box)
{
    RrWord near = 0;
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        double reach = (greater(game->base[unit].width, 0) + greater(game->base[unit].depth, 0)) / 2;
        Box bounds = box_around(vector_of(game->at[unit]), reach);
        near |= has_position(game, unit) && boxes_meet(&bounds, box) ? bit_of(unit) : 0;
    }
    return near;
}

static RrWord portable_areas_near(const RrBattlefield *field, int32_t word, RrWord areas, const Box *box)
{
    RrWord near = 0;
    while (areas != 0) {
        int32_t area = take_first(&areas, word);
        near |= boxes_meet(&field->areas[area].bounds, box) ? bit_of(area) : 0;
    }
    return near;
}

static double portable_nearest_centre(const RrGame *game, RrSpot from, const RrWord *units)
{
    double least = HUGE_VAL;
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord bits = word_without(units, word, from.unit); bits != 0;) {
            RrUnit unit = take_first(&bits, word);
            if (has_position(game, unit))
                least = lesser(least, squared_distance(vector_of(from.at), vector_of(game->at[unit])));
        }
    }
    return sqrt(least);
}

#if HAS_AVX2_CODE

#define AVX2 __attribute__((target("avx2")))

/* A float's relative error, with room for that of a few operations. */
#define FLOAT_ERROR 1e-6

typedef struct {
    __m256i first, second;
} Pairs;

/* Eight points or sizes, with their first members in one vector and their second in another. */
AVX2 static inline Pairs load_pairs(const void *pairs)
{
    const float *floats = pairs;
    __m256 low = _mm256_loadu2_m128(floats + 8, floats);
    __m256 high = _mm256_loadu2_m128(floats + 12, floats + 4);
    return (Pairs){_mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0))),
                   _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)))};
}

AVX2 static inline __m256 offsets_from(__m256i coordinates, __m256 origin)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), _mm256_sub_ps(_mm256_cvtepi32_ps(coordinates), origin));
}

AVX2 static inline __m256 absent(__m256i xs)
{
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(xs, _mm256_set1_epi32(RR_NONE)));
}

/* The first of the next eight members of a word that has any among them. */
static inline int next_lane(RrWord bits)
{
    return __builtin_ctzll(bits) & -LANES;
}

AVX2 static RrWord avx2_units_near(const RrGame *game, int32_t word, RrWord units, const Box *box)
{
    Vector centre = times(plus(box->low, box->high), 0.5);
    Vector half = minus(box->high, centre);
    double margin = (fabs(centre.x) + fabs(centre.y) + half.x + half.y) * FLOAT_ERROR;
    __m256 x = _mm256_set1_ps((float)centre.x);
    __m256 y = _mm256_set1_ps((float)centre.y);
    __m256 half_x = _mm256_set1_ps((float)(half.x + margin));
    __m256 half_y = _mm256_set1_ps((float)(half.y + margin));
    RrWord near = 0;
    for (RrWord left = units; left != 0;) {
        int lane = next_lane(left);
        left &= ~((RrWord)LANE_BITS << lane);
        Pairs at = load_pairs(&game->at[word * WORD_BITS + lane]);
        Pairs base = load_pairs(&game->base[word * WORD_BITS + lane]);
        __m256 size = _mm256_add_ps(_mm256_max_ps(_mm256_cvtepi32_ps(base.first), _mm256_setzero_ps()),
                                    _mm256_max_ps(_mm256_cvtepi32_ps(base.second), _mm256_setzero_ps()));
        __m256 outside = _mm256_max_ps(_mm256_sub_ps(offsets_from(at.first, x), half_x),
                                       _mm256_sub_ps(offsets_from(at.second, y), half_y));
        __m256 reach = _mm256_mul_ps(size, _mm256_set1_ps((float)(0.5 + FLOAT_ERROR)));
        __m256 meets = _mm256_andnot_ps(absent(at.first), _mm256_cmp_ps(outside, reach, _CMP_LE_OQ));
        near |= (RrWord)_mm256_movemask_ps(meets) << lane;
    }
    return near & units;
}

AVX2 static inline __m256i load_edges(const int32_t *edges)
{
    return _mm256_loadu_si256((const void *)edges);
}

AVX2 static RrWord avx2_areas_near(const RrBattlefield *field, int32_t word, RrWord areas, const Box *box)
{
    __m256i west = _mm256_set1_epi32(saturated(box->low.x));
    __m256i south = _mm256_set1_epi32(saturated(box->low.y));
    __m256i east = _mm256_set1_epi32(saturated(box->high.x));
    __m256i north = _mm256_set1_epi32(saturated(box->high.y));
    const AreaBounds *bounds = &field->bounds;
    RrWord apart = 0;
    for (RrWord left = areas; left != 0;) {
        int lane = next_lane(left);
        left &= ~((RrWord)LANE_BITS << lane);
        int32_t first = word * WORD_BITS + lane;
        __m256i across = _mm256_or_si256(_mm256_cmpgt_epi32(load_edges(bounds->west + first), east),
                                         _mm256_cmpgt_epi32(west, load_edges(bounds->east + first)));
        __m256i along = _mm256_or_si256(_mm256_cmpgt_epi32(load_edges(bounds->south + first), north),
                                        _mm256_cmpgt_epi32(south, load_edges(bounds->north + first)));
        apart |= (RrWord)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_or_si256(across, along))) << lane;
    }
    return areas & ~apart;
}

/* All ones in each lane whose bit is clear. */
AVX2 static inline __m256 lanes_outside(RrWord bits)
{
    __m256i masked = _mm256_and_si256(_mm256_set1_epi32((int)(bits & LANE_BITS)),
                                      _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128));
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(masked, _mm256_setzero_si256()));
}

AVX2 static double avx2_nearest_centre(const RrGame *game, RrSpot from, const RrWord *units)
{
    __m256 x = _mm256_set1_ps((float)from.at.x);
    __m256 y = _mm256_set1_ps((float)from.at.y);
    __m256 least = _mm256_set1_ps(HUGE_VALF);
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord left = word_without(units, word, from.unit); left != 0;) {
            int lane = next_lane(left);
            Pairs at = load_pairs(&game->at[word * WORD_BITS + lane]);
            __m256 dx = offsets_from(at.first, x);
            __m256 dy = offsets_from(at.second, y);
            __m256 squares = _mm256_add_ps(_mm256_mul_ps(dx, dx), _mm256_mul_ps(dy, dy));
            /* All ones is not a number, and the minimum then keeps its second operand. */
            __m256 skipped = _mm256_or_ps(absent(at.first), lanes_outside(left >> lane));
            least = _mm256_min_ps(_mm256_or_ps(squares, skipped), least);
            left &= ~((RrWord)LANE_BITS << lane);
        }
    }
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(least), _mm256_extractf128_ps(least, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    double distance = _mm_cvtss_f32(_mm_sqrt_ss(_mm_min_ss(two, _mm_movehdup_ps(two))));
    return distance + (distance + fabs((double)from.at.x) + fabs((double)from.at.y)) * FLOAT_ERROR;
}

#endif

RrWord rr_units_near(const RrGame *game, int32_t word, RrWord units, const Box *box)
{
#if HAS_AVX2_CODE
    if (game->battlefield->uses_avx2)
        return avx2_units_near(game, word, units, box);
#endif
    return portable_units_near(game, word, units, box);
}

RrWord rr_areas_near(const RrGame *game, int32_t word, RrWord areas, const Box *box)
{
    RrWord in_game = areas & game->areas[word];
#if HAS_AVX2_CODE
    if (game->battlefield->uses_avx2)
        return avx2_areas_near(game->battlefield, word, in_game, box);
#endif
    return portable_areas_near(game->battlefield, word, in_game, box);
}

double rr_nearest_centre_bound(const RrGame *game, RrSpot from, const RrWord *units)
{
#if HAS_AVX2_CODE
    if (game->battlefield->uses_avx2)
        return avx2_nearest_centre(game, from, units);
#endif
    return portable_nearest_centre(game, from, units);
}
