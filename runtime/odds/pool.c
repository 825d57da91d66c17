/* Works out how a pool can fall: by convolution, or face by face when only some dice are kept. */
#include "odds/pool.h"
#include "core/dice.h"
#include "odds/faces.h"
#include "odds/some_rerolls.h"

enum {
    /* Pools of some sizes on the way to a larger one are kept, to build others from. */
    REMEMBER_EVERY = 16,
    LARGEST_REMEMBERED = 1024
};

static Distribution one_die(Work *work, const Pool *pool)
{
    FaceClasses classes = classify_faces(work, pool);
    RowCounts counts = {.width = pool_width(pool)};
    for (size_t i = 0; i < classes.count; i++) {
        mpz_ptr ways = counts_entry(work, &counts, classes.items[i].row);
        mpz_add(ways, ways, &classes.ways[i]);
    }
    free_classes(work, &classes);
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
static void deal_face(Deal *deal, uint32_t hand, const FaceClass *face, mpz_srcptr ways, mpz_srcptr others)
{
    unsigned long held = (unsigned long)tuple_words(&deal->hands.rows, hand)[deal->width];
    unsigned long left = deal->count - held;
    mpz_ptr exactly = &deal->scratch[EXACTLY];
    mpz_ptr at_least = &deal->scratch[AT_LEAST];
    mpz_ptr rest = &deal->scratch[OTHERS];
    mpz_set_ui(exactly, 1);
    mpz_add(at_least, ways, others);
    mpz_pow_ui(at_least, at_least, left);
    mpz_pow_ui(rest, others, left);
    for (unsigned long copies = 0; mpz_sgn(others) > 0 && held + copies < deal->kept; copies++) {
        add_hand(deal, hand, face, copies, exactly);
        mpz_submul(at_least, exactly, rest);
        mpz_divexact(rest, rest, others);
        mpz_mul_ui(exactly, exactly, left - copies);
        mpz_mul(exactly, exactly, ways);
        mpz_divexact_ui(exactly, exactly, copies + 1);
        work_spend(deal->work, big_size(exactly) * big_size(rest));
    }
    add_hand(deal, hand, face, deal->kept - held, at_least);
}

static Distribution some_dice(Work *work, const Pool *pool, int32_t count, int32_t kept)
{
    size_t width = pool_width(pool);
    Deal deal = {.work = work,
                 .width = width,
                 .count = (unsigned long)count,
                 .kept = (unsigned long)kept,
                 .hands = {.width = width + 1},
                 .finished = {.width = width},
                 .scratch = work_integers(work, SCRATCH_COUNT)};
    mpz_set_ui(counts_entry(work, &deal.hands, (int32_t[MAX_WIDTH + 1]){0}), 1);
    FaceClasses classes = classify_faces(work, pool);
    mpz_ptr others = &classes.ways[classes.count];
    for (size_t i = 0; i < classes.count; i++) {
        const size_t place = pool->dice.keep == RR_KEEP_LOWEST ? i : classes.count - 1 - i;
        mpz_sub(others, others, &classes.ways[place]);
        deal.next_hands = (RowCounts){.width = width + 1};
        for (uint32_t hand = 0; hand < deal.hands.rows.count; hand++)
            deal_face(&deal, hand, &classes.items[place], &classes.ways[place], others);
        counts_free(work, &deal.hands);
        deal.hands = deal.next_hands;
    }
    counts_free(work, &deal.hands);
    free_classes(work, &classes);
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
    if (rr_rerolls_some(&pool->dice))
        return remember(work, pool, count, pool_with_some_rerolls(work, pool, count));
    return all_dice(work, pool, count);
}
