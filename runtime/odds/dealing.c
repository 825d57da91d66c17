/* A row holds what is left of each diagram, and then the dice that are left in each pool. */
#include "odds/dealing.h"

#include <stdlib.h>
#include <string.h>

enum { GREATEST_HEIGHT = 1000000, BINOMIAL_EFFORT = 30 };

bool add_pool(Pools *pools, const Distribution *die, int32_t count)
{
    if (pools->pool_count == MOST_POOLS)
        return false;
    pools->counts[pools->pool_count] = count;
    pools->dice[pools->pool_count++] = die;
    return true;
}

bool add_pool_level(Pools *pools, size_t answer, int32_t height)
{
    if (pools->level_count == MOST_LEVELS || abs(height) > GREATEST_HEIGHT)
        return false;
    const size_t pool = pools->pool_count - 1;
    Level *const level = &pools->levels[pools->level_count++];
    const bool is_lowest = level == pools->levels || level[-1].pool != pool;
    *level = (Level){-height * MOST_POOLS + (int32_t)pool,
                     pool,
                     answer,
                     pools->dice[pool]->ways == NULL ? pools->dice[pool]->p[answer] : 0,
                     is_lowest ? 0 : level[-1].lower_p + level[-1].p,
                     is_lowest};
    return true;
}

static size_t triangle(size_t dice)
{
    return dice * (dice + 1) / 2;
}

/* Pascal's triangle, weighted. For so many dice, and each number of them that may show the level's faces, it
 * has in doubles the chance of that, given that none shows a higher face; or else the ways of picking them
 * and their faces. */
static Distribution *ways_to_deal(Work *work, const Pools *pools, const Level *level)
{
    const size_t most = (size_t)pools->counts[level->pool];
    Distribution *const deal = blank_distribution(work, 0, triangle(most + 1));
    const double shows = level->p / (level->p + level->lower_p),
                 passes = level->lower_p / (level->p + level->lower_p);
    make_certain(deal);
    for (size_t dice = 0; dice < most; dice++) {
        for (size_t from = triangle(dice), to = triangle(dice + 1); from < triangle(dice + 1); from++, to++) {
            if (deal->ways == NULL) {
                deal->p[to] += deal->p[from] * passes;
                deal->p[to + 1] = deal->p[from] * shows;
            } else {
                mpz_add(&deal->ways[to], &deal->ways[to], &deal->ways[from]);
                mpz_mul(&deal->ways[to + 1], &deal->ways[from],
                        &pools->dice[level->pool]->ways[level->answer]);
            }
        }
        work_spend(work, (dice + 1) * (BINOMIAL_EFFORT + dice / 8));
    }
    return deal;
}

/* For each number of dice, the weight of their all showing the level's faces or lower ones. The levels are in
 * order. */
static Distribution *ways_to_finish(Work *work, const Pools *pools, const Level *level)
{
    const size_t most = (size_t)pools->counts[level->pool];
    Distribution *const finish = blank_distribution(work, 0, most + 1);
    make_certain(finish);
    mpz_ptr faces = work_integers(work, 1);
    for (const Level *lower = level; finish->ways != NULL && lower < pools->levels + pools->level_count;
         lower++) {
        if (lower->pool == level->pool)
            mpz_add(faces, faces, &pools->dice[level->pool]->ways[lower->answer]);
    }
    for (size_t dice = 1; dice <= most; dice++) {
        if (finish->ways == NULL)
            finish->p[dice] = 1;
        else
            mpz_mul(&finish->ways[dice], &finish->ways[dice - 1], faces);
    }
    work_free(work, faces);
    return finish;
}

static bool are_constant(const Diagrams *d, const Diagram *diagrams, size_t count)
{
    size_t constant = 0;
    while (constant < count && diagram_level(d, diagrams[constant]) == CONSTANT_LEVEL)
        constant++;
    return constant == count;
}

static Weight joint_weight(const Distribution *rows, size_t place, const Distribution *deal, size_t way)
{
    return rows->ways != NULL ? (Weight){0, &rows->ways[place], &deal->ways[way]}
                              : (Weight){.p = rows->p[place] * deal->p[way]};
}

/* Once the rules have seen all that they will, the dice that are left are dealt at one go. */
static Distribution *deal_level(const Diagrams *d, const Pools *pools, const Level *level,
                                const Distribution *rows)
{
    Work *const work = d->work;
    const size_t diagrams = rows->width - pools->pool_count;
    Distribution *const deal = ways_to_deal(work, pools, level);
    Distribution *const finish = ways_to_finish(work, pools, level);
    int32_t *const next = work_alloc(work, rows->width, sizeof *next);
    Gathering gathering = gathering_new(work, rows->width);
    if (gathering.all != NULL)
        mpz_set(gathering.all, distribution_all_ways(rows));
    for (size_t place = 0; place < rows->count; place++) {
        const int32_t *const row = rows->values + place * rows->width;
        const size_t left = (size_t)row[diagrams + level->pool];
        memcpy(next, row, rows->width * sizeof *row);
        if (are_constant(d, row, diagrams)) {
            next[diagrams + level->pool] = 0;
            gather(&gathering, next, joint_weight(rows, place, finish, left));
            continue;
        }
        for (size_t count = level->is_lowest ? left : 0; count <= left; count++) {
            for (size_t i = 0; i < diagrams; i++)
                next[i] = diagram_branch(d, row[i], level->level, count);
            next[diagrams + level->pool] = (int32_t)(left - count);
            gather(&gathering, next, joint_weight(rows, place, deal, triangle(left) + count));
        }
    }
    discard_distribution(work, deal);
    discard_distribution(work, finish);
    work_free(work, next);
    return gathering_finish(&gathering);
}

static int compare_levels(const void *a, const void *b)
{
    return ((const Level *)a)->level - ((const Level *)b)->level;
}

static Distribution *undealt_dice(Work *work, const Pools *pools, const Diagram *diagrams, size_t count)
{
    Distribution *const rows = blank_distribution(work, count + pools->pool_count, 1);
    make_certain(rows);
    memcpy(rows->values, diagrams, count * sizeof *diagrams);
    memcpy(rows->values + count, pools->counts, pools->pool_count * sizeof *pools->counts);
    mpz_ptr ways = work_integers(work, 1);
    for (size_t pool = 0; rows->ways != NULL && pool < pools->pool_count; pool++) {
        mpz_pow_ui(ways, distribution_all_ways(pools->dice[pool]), (unsigned long)pools->counts[pool]);
        mpz_mul(distribution_all_ways(rows), distribution_all_ways(rows), ways);
    }
    work_free(work, ways);
    return rows;
}

Distribution *deal_pools(const Diagrams *d, Pools *pools, const Diagram *diagrams, size_t count)
{
    Distribution *rows = undealt_dice(d->work, pools, diagrams, count);
    qsort(pools->levels, pools->level_count, sizeof *pools->levels, compare_levels);
    for (size_t i = 0; i < pools->level_count; i++) {
        Distribution *const earlier = rows;
        rows = deal_level(d, pools, &pools->levels[i], earlier);
        discard_distribution(d->work, earlier);
    }
    /* Only constants are left, and no dice. */
    for (size_t place = 0; place < rows->count; place++)
        for (size_t i = 0; i < count; i++)
            rows->values[place * count + i] = diagram_value(d, rows->values[place * rows->width + i]);
    rows->width = count;
    return rows;
}
