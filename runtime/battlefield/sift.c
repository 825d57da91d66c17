/* Finds the units near a box: by looking at them all, eight at a time where the processor has AVX2, or in a
 * long call with many units, from an index. */
#include "battlefield/sift.h"

#include "platform/processor.h"

#if HAS_AVX2_CODE
#include <immintrin.h>
#endif

enum { LANES = 8, LANE_BITS = 0xff, SCANS_BEFORE_INDEXING = 16, MOST_UNINDEXED_BASES_OR_CELLS = 12 };

static RrWord portable_units_near(const RrGame *game, int32_t word, RrWord units, const Box *box)
{
    RrWord near = 0;
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        Box bounds = box_around(vector_of(game->at[unit]), base_reach(game->base[unit]));
        near |= has_position(game, unit) && boxes_meet(&bounds, box) ? bit_of(unit) : 0;
    }
    return near;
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

#endif

static Box extent_of_play(const RrGame *game)
{
    RrSize board = game->core->board;
    if (board.width != RR_NONE)
        return (Box){{0, 0}, {board.width, board.depth}};
    Box extent = NO_BOX;
    for (RrUnit unit = 0; unit < game->module->families[RR_FAMILY_UNIT].count; unit++) {
        if (has_position(game, unit))
            extent = box_joined(extent, box_around(vector_of(game->at[unit]), 0));
    }
    return extent;
}

static bool has_free_bases(const RrGame *game)
{
    return game->module->has_bases && !has_grid(game);
}

void rr_unit_moved(const RrGame *game, RrUnit unit)
{
    UnitIndex *index = &game->battlefield->units;
    if (rr_bands(game)->are_current)
        rr_put_in_bands(rr_bands(game), unit, game->at[unit]);
    if (!index->is_current)
        return;
    index->changes++;
    rr_check_footprint(game, unit);
    Footprint *print = &index->footprints[unit];
    if (print->is_in_strips)
        return;
    print->is_in_strips = true;
    Box bounds = has_grid(game) ? box_around(print->body.centre, 0) : box_widened(print->bounds, 1);
    rr_strips_put(&index->strips, unit, has_position(game, unit) ? &bounds : NULL);
}

static void bring_index_up_to_date(const RrGame *game)
{
    UnitIndex *index = &game->battlefield->units;
    int32_t count = game->module->families[RR_FAMILY_UNIT].count;
    /* Bases repay finer strips than points do. */
    if (!index->is_spread)
        rr_strips_cover(&index->strips, extent_of_play(game),
                        has_free_bases(game) ? greater(10 * sqrt(count), USUAL_STRIPS) : 4 * sqrt(count));
    index->is_spread = index->is_current = true;
    for (RrUnit unit = 0; unit < count; unit++)
        rr_unit_moved(game, unit);
}

void rr_index_units(RrGame *game, bool may)
{
    bool are_many = game->module->families[RR_FAMILY_UNIT].count >
                    (has_only_points(game) ? RR_MOST_UNINDEXED : MOST_UNINDEXED_BASES_OR_CELLS);
    game->battlefield->units.is_current = rr_bands(game)->are_current = false;
    game->battlefield->units.scans_to_go = may && are_many ? SCANS_BEFORE_INDEXING : 0;
}

bool rr_make_bands(RrGame *game)
{
    UnitIndex *index = &game->battlefield->units;
    if ((index->scans_to_go == 0 && !index->is_current) || !game->core->playing)
        return false;
    index->is_current = false;
    index->scans_to_go = 0;
    RrBands *bands = rr_bands(game);
    Box extent = extent_of_play(game);
    int32_t furthest = saturated(greater(greater(extent.high.x, extent.high.y), RR_FOOT));
    for (bands->shift = 0; furthest >> bands->shift > RR_LAST_BAND;)
        bands->shift++;
    /* Copies, since a store of a byte might change anything else. */
    const RrBands own = *bands;
    const RrPoint *at = game->at;
    for (RrUnit unit = 0, count = game->module->families[RR_FAMILY_UNIT].count; unit < count; unit++)
        rr_put_in_bands(&own, unit, at[unit]);
    return bands->are_current = true;
}

bool rr_note_scan(const RrGame *game)
{
    UnitIndex *index = &game->battlefield->units;
    /* An example may clear the table at any moment. */
    if (--index->scans_to_go == 0 && game->core->playing)
        bring_index_up_to_date(game);
    return index->is_current;
}

RrWord rr_scan_units(const RrGame *game, int32_t word, RrWord units, const Box *box)
{
#if HAS_AVX2_CODE
    if (game->battlefield->uses_avx2)
        return avx2_units_near(game, word, units, box);
#endif
    return portable_units_near(game, word, units, box);
}
