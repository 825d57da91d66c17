/* Goes through the dice one by one. A hand is the re-rolls that are left, for failures and for successes, and
 * then a row. Each die's ways are out of `sides` times those of a die that is thrown afresh. */
#include "odds/some_rerolls.h"
#include "core/dice.h"
#include "odds/faces.h"

enum { FAILURES, SUCCESSES, SORTS };

typedef struct {
    Work *work;
    size_t width;
    unsigned long sides, always_rerolled;
    unsigned long sides_of_sort[SORTS];
    FaceClasses afresh, standing[SORTS];
    RowCounts hands, next_hands;
    mpz_ptr scratch;
} Rerolling;

/* `spent` is the sort whose re-roll this takes, or SORTS. */
static void add_die(Rerolling *r, uint32_t hand, const FaceClasses *die, unsigned long times, size_t spent,
                    int32_t dice_left)
{
    const int32_t *const before = tuple_words(&r->hands.rows, hand);
    int32_t after[SORTS + MAX_WIDTH];
    /* More re-rolls than there are dice are no better, and would keep like hands apart. */
    for (size_t sort = 0; sort < SORTS; sort++)
        after[sort] = rr_min(before[sort] - (sort == spent), dice_left);
    mpz_mul_ui(r->scratch, &r->hands.ways[hand], times);
    for (size_t face = 0; times > 0 && face < die->count; face++) {
        for (size_t i = 0; i < r->width; i++)
            after[SORTS + i] = before[SORTS + i] + die->items[face].row[i];
        mpz_addmul(counts_entry(r->work, &r->next_hands, after), r->scratch, &die->ways[face]);
    }
}

static void throw_one_more(Rerolling *r, int32_t dice_left)
{
    r->next_hands = (RowCounts){.width = SORTS + r->width};
    for (uint32_t hand = 0; hand < r->hands.rows.count; hand++) {
        add_die(r, hand, &r->afresh, r->always_rerolled, SORTS, dice_left);
        for (size_t sort = 0; sort < SORTS; sort++) {
            if (tuple_words(&r->hands.rows, hand)[sort] > 0)
                add_die(r, hand, &r->afresh, r->sides_of_sort[sort], sort, dice_left);
            else
                add_die(r, hand, &r->standing[sort], r->sides, SORTS, dice_left);
        }
    }
    counts_free(r->work, &r->hands);
    r->hands = r->next_hands;
}

Distribution pool_with_some_rerolls(Work *work, const Pool *pool, int32_t count)
{
    const RrThrow *const dice = &pool->dice;
    Rerolling r = {.work = work,
                   .width = pool_width(pool),
                   .sides = (unsigned long)rr_die_sides(pool->module, dice->die),
                   .afresh = classify_first_faces(work, pool, ANY_FACE),
                   .standing = {classify_first_faces(work, pool, STANDING_FAILURE),
                                classify_first_faces(work, pool, STANDING_SUCCESS)},
                   .hands = {.width = SORTS + pool_width(pool)},
                   .scratch = work_integers(work, 1)};
    for (int32_t side = 0; side < (int32_t)r.sides; side++) {
        const int32_t face = rr_die_face(pool->module, dice->die, side);
        ++*(rr_face_is_rerolled(dice, face) ? &r.always_rerolled
                                            : &r.sides_of_sort[rr_face_succeeds(dice, face)]);
    }
    const int32_t start[SORTS + MAX_WIDTH] = {dice->some_failures, dice->some_successes};
    mpz_set_ui(counts_entry(work, &r.hands, start), 1);
    for (int32_t left = count; left-- > 0;)
        throw_one_more(&r, left);
    RowCounts rows = {.width = r.width};
    for (uint32_t hand = 0; hand < r.hands.rows.count; hand++) {
        mpz_ptr ways = counts_entry(work, &rows, tuple_words(&r.hands.rows, hand) + SORTS);
        mpz_add(ways, ways, &r.hands.ways[hand]);
    }
    counts_free(work, &r.hands);
    free_classes(work, &r.afresh);
    for (size_t sort = 0; sort < SORTS; sort++)
        free_classes(work, &r.standing[sort]);
    work_free(work, r.scratch);
    return distribution_from_counts(work, &rows);
}
