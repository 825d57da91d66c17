/* Works out how a pool can fall: by convolution, or face by face when only some dice are kept. */
#include "odds/pool.h"
#include "core/dice.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SIDES = 2000000,
    /* Pools of some sizes on the way to a larger one are kept, to build others from. */
    REMEMBER_EVERY = 16,
    LARGEST_REMEMBERED = 1024
};

static size_t row_width(const RrThrow *dice)
{
    return 1 + (size_t)dice->wants_natural + (size_t)dice->tally_count;
}

static int compare_faces(const void *a, const void *b)
{
    int32_t first = *(const int32_t *)a;
    int32_t second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static int32_t *sorted_faces(Work *work, const Pool *pool, int32_t sides)
{
    if (sides > MAX_SIDES)
        work_too_large(work, "a die here has more than %d million sides", MAX_SIDES / 1000000);
    int32_t *faces = work_alloc(work, (size_t)sides, sizeof *faces);
    for (int32_t side = 0; side < sides; side++)
        faces[side] = rr_die_face(pool->module, pool->dice.die, side);
    if (rr_die_info(pool->module, pool->dice.die) != NULL)
        qsort(faces, (size_t)sides, sizeof *faces, compare_faces);
    work_spend(work, (size_t)sides * MAX_WIDTH);
    return faces;
}

static FaceClass score_face(const RrThrow *dice, int32_t face)
{
    RrThrown thrown = {0};
    rr_score_face(dice, face, &thrown);
    FaceClass scored = {.row = {thrown.total, thrown.natural}, .face = face};
    memcpy(scored.row + 1 + dice->wants_natural, thrown.tallies, (size_t)dice->tally_count * sizeof(int32_t));
    return scored;
}

/* Out of sides * sides, a face stands `sides` times unless it is re-rolled, and comes up once more for each
 * side that is. */
FaceClasses classify_faces(Work *work, const Pool *pool)
{
    const RrThrow *dice = &pool->dice;
    int32_t sides = rr_die_sides(pool->module, dice->die);
    int32_t *faces = sorted_faces(work, pool, sides);
    unsigned long rerolled = 0;
    for (int32_t side = 0; side < sides; side++)
        rerolled += rr_face_is_rerolled(dice, faces[side]);
    unsigned long standing = rerolled > 0 ? (unsigned long)sides : 1;
    /* Only where a long has 32 bits. */
    if (standing > ULONG_MAX / (unsigned long)sides)
        work_too_large(work, "a die here has too many sides to be re-rolled");

    FaceClasses classes = {.ways = standing * (unsigned long)sides};
    for (int32_t side = 0; side < sides; side++) {
        FaceClass face = score_face(dice, faces[side]);
        if (side == 0 || !same_words(classes.items[classes.count - 1].row, face.row, row_width(dice))) {
            WORK_RESERVE(work, classes.items, classes.capacity, classes.count + 1);
            classes.items[classes.count++] = face;
        }
        classes.items[classes.count - 1].ways +=
            rerolled + (rr_face_is_rerolled(dice, faces[side]) ? 0 : standing);
    }
    work_free(work, faces);
    return classes;
}

static Distribution one_die(Work *work, const Pool *pool)
{
    FaceClasses classes = classify_faces(work, pool);
    RowCounts counts = {.width = row_width(&pool->dice)};
    for (size_t i = 0; i < classes.count; i++) {
        mpz_ptr ways = counts_entry(work, &counts, classes.items[i].row);
        mpz_add_ui(ways, ways, classes.items[i].ways);
    }
    work_free(work, classes.items);
    return distribution_from_counts(work, &counts);
}

/* ---- Keeping the best or the worst ---- */

/* The dice are dealt out to the faces, the most wanted face first, until enough have been kept. A hand is a
 * row, and after it the number of dice in it. */
typedef struct {
    Work *work;
    size_t width;
    unsigned long count, kept;
    RowCounts hands, next_hands, finished;
    mpz_ptr scratch;
} Deal;

enum { EXACTLY, AT_LEAST, OTHERS, SCRATCH_COUNT };

static void add_hand(Deal *deal, uint32_t hand, const FaceClass *face, unsigned long copies, mpz_srcptr ways)
{
    const int32_t *before = tuple_words(&deal->hands.rows, hand);
    int32_t after[MAX_WIDTH + 1];
    for (size_t i = 0; i < deal->width; i++)
        after[i] = before[i] + (int32_t)copies * face->row[i];
    after[deal->width] = before[deal->width] + (int32_t)copies;
    RowCounts *counts = after[deal->width] == (int32_t)deal->kept ? &deal->finished : &deal->next_hands;
    mpz_addmul(counts_entry(deal->work, counts, after), &deal->hands.ways[hand], ways);
}

/* `others` is the ways for a die to show any face that is still to be dealt. */
static void deal_face(Deal *deal, uint32_t hand, const FaceClass *face, unsigned long others)
{
    unsigned long held = (unsigned long)tuple_words(&deal->hands.rows, hand)[deal->width];
    unsigned long left = deal->count - held;
    mpz_ptr exactly = &deal->scratch[EXACTLY];
    mpz_ptr at_least = &deal->scratch[AT_LEAST];
    mpz_ptr rest = &deal->scratch[OTHERS];
    mpz_set_ui(exactly, 1);
    mpz_ui_pow_ui(at_least, face->ways + others, left);
    mpz_ui_pow_ui(rest, others, left);
    for (unsigned long copies = 0; others > 0 && held + copies < deal->kept; copies++) {
        add_hand(deal, hand, face, copies, exactly);
        mpz_submul(at_least, exactly, rest);
        mpz_divexact_ui(rest, rest, others);
        mpz_mul_ui(exactly, exactly, left - copies);
        mpz_mul_ui(exactly, exactly, face->ways);
        mpz_divexact_ui(exactly, exactly, copies + 1);
        work_spend(deal->work, big_size(exactly) * big_size(rest));
    }
    add_hand(deal, hand, face, deal->kept - held, at_least);
}

static Distribution some_dice(Work *work, const Pool *pool, int32_t count, int32_t kept)
{
    size_t width = row_width(&pool->dice);
    Deal deal = {.work = work,
                 .width = width,
                 .count = (unsigned long)count,
                 .kept = (unsigned long)kept,
                 .hands = {.width = width + 1},
                 .finished = {.width = width},
                 .scratch = work_integers(work, SCRATCH_COUNT)};
    mpz_set_ui(counts_entry(work, &deal.hands, (int32_t[MAX_WIDTH + 1]){0}), 1);
    FaceClasses classes = classify_faces(work, pool);
    unsigned long others = classes.ways;
    for (size_t i = 0; i < classes.count; i++) {
        const FaceClass *face = &classes.items[pool->dice.keep == RR_KEEP_LOWEST ? i : classes.count - 1 - i];
        others -= face->ways;
        deal.next_hands = (RowCounts){.width = width + 1};
        for (uint32_t hand = 0; hand < deal.hands.rows.count; hand++)
            deal_face(&deal, hand, face, others);
        counts_free(work, &deal.hands);
        deal.hands = deal.next_hands;
    }
    counts_free(work, &deal.hands);
    work_free(work, classes.items);
    work_free(work, deal.scratch);
    return distribution_from_counts(work, &deal.finished);
}

/* ---- Pools of any size ---- */

static const Distribution *remember(Work *work, Pool *pool, int32_t count, Distribution distribution)
{
    pool->by_count[count] = work_alloc(work, 1, sizeof distribution);
    *pool->by_count[count] = distribution;
    return pool->by_count[count];
}

static const Distribution *all_dice(Work *work, Pool *pool, int32_t count)
{
    const Distribution *one =
        pool->by_count[1] != NULL ? pool->by_count[1] : remember(work, pool, 1, one_die(work, pool));
    int32_t known = count;
    while (pool->by_count[known] == NULL)
        known--;
    Distribution sum = *pool->by_count[known];
    for (int32_t dice = known + 1; dice <= count; dice++) {
        work_foresee(work, (double)sum.count * (double)one->count * (count - dice + 1));
        Distribution smaller = sum;
        sum = distribution_sum(work, &smaller, one);
        if (pool->by_count[dice - 1] == NULL)
            distribution_free(work, &smaller);
        if (dice == count || (dice % REMEMBER_EVERY == 0 && dice <= LARGEST_REMEMBERED))
            remember(work, pool, dice, sum);
    }
    return pool->by_count[count];
}

const Distribution *pool_distribution(Work *work, Pool *pool, int32_t count)
{
    size_t before = pool->capacity;
    if ((size_t)count >= before) {
        pool->by_count =
            work_grow(work, pool->by_count, &pool->capacity, (size_t)count + 1, sizeof(Distribution *));
        for (size_t i = before; i < pool->capacity; i++)
            pool->by_count[i] = NULL;
    }
    if (pool->by_count[count] != NULL)
        return pool->by_count[count];
    pool->dice.count = count;
    int32_t kept = rr_dice_kept(&pool->dice);
    if (kept < count)
        return remember(work, pool, count, some_dice(work, pool, count, kept));
    return all_dice(work, pool, count);
}
