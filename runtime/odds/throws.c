/* The two kinds of chance in a program: a throw of dice, and a pick among cards or options. */
#include "core/dice.h"
#include "odds/evaluator.h"

static RrPattern pattern_at(const int32_t *operands, size_t place)
{
    return (RrPattern){operands[place], operands[place + 1]};
}

static void add_rarer_parts(RrThrow *dice, const int32_t *operands)
{
    dice->some_failures = operands[THROW_SOME_FAILURES];
    dice->some_successes = operands[THROW_SOME_SUCCESSES];
    dice->steps = operands[THROW_STEPS];
    dice->most_explosions = operands[THROW_MOST_EXPLOSIONS];
    dice->explodes_highest = operands[THROW_EXPLODES_HIGHEST];
    dice->exploding = pattern_at(operands, THROW_EXPLODING);
    dice->succeeding = pattern_at(operands, THROW_SUCCEEDING);
    dice->failing = pattern_at(operands, THROW_FAILING);
    dice->has_naturals = dice->succeeding.low != RR_NONE || dice->failing.low != RR_NONE;
}

RrThrow throw_with(const Evaluator *e, const Instruction *throw, const int32_t *operands)
{
    RrThrow dice = *throw->dice;
    dice.count = operands[THROW_COUNT];
    dice.die = operands[THROW_DIE];
    dice.kept = operands[THROW_KEPT];
    dice.needs = pattern_at(operands, THROW_NEEDS_LOW);
    dice.adjustment =
        (RrAdjustment){.sum = operands[THROW_SUM],
                       .numerator = operands[THROW_NUMERATOR],
                       .denominator = operands[THROW_DENOMINATOR],
                       .set = operands[THROW_SET],
                       .set_by = operands[THROW_IS_SET],
                       .least = operands[THROW_LEAST],
                       .most = operands[THROW_MOST] == INT32_MAX ? RR_NONE : operands[THROW_MOST],
                       .rounds_up = operands[THROW_ROUNDS_UP]};
    dice.reroll_failures = dice.counts && operands[THROW_REROLLS_FAILURES];
    dice.reroll_successes = dice.counts && operands[THROW_REROLLS_SUCCESSES];
    for (size_t i = THROW_REROLLS; i < throw->operands.count; i += 2)
        if (operands[i] != RR_NONE)
            dice.rerolls[dice.reroll_count++] = pattern_at(operands, i);
    add_rarer_parts(&dice, operands);
    if (rr_prepare_throw(e->module, &dice) != NULL)
        give_up(e);
    /* An unwanted total must not tell throws apart. */
    dice.has_no_total |= throw->results.items[THROWN_TOTAL] == REGISTER_UNWANTED && !dice.counts;
    return dice;
}

const Distribution *throw_distribution(Evaluator *e, const Instruction *throw)
{
    const RrThrow dice = throw_with(e, throw, row_of(e, throw->operands.items, throw->operands.count));
    if (rr_dice_kept(&dice) > 0)
        return requests_throw(&e->requests, e->module, &dice);
    Distribution *const noughts = blank_distribution(e->work, throw->outputs.count, 1);
    make_certain(noughts);
    return noughts;
}

/* The first candidate that is on offer and has the same marks as this one. */
static const int32_t *first_alike(const int32_t *all, const int32_t *candidate, size_t size)
{
    while (size > CANDIDATE_MARKS && all < candidate &&
           !(all[CANDIDATE_WEIGHT] > 0 &&
             same_words(all + CANDIDATE_SCORE, candidate + CANDIDATE_SCORE, size - CANDIDATE_SCORE)))
        all += size;
    return size > CANDIDATE_MARKS ? all : candidate;
}

static const Distribution *share_among(const Evaluator *e, const Instruction *pick, const int32_t *all,
                                       int32_t best)
{
    const size_t size = pick->candidate_size, count = pick->operands.count / size;
    unsigned long *const ways = work_alloc(e->work, count, sizeof *ways), all_ways = 0;
    size_t answers = 0;
    for (const int32_t *candidate = all; candidate < all + count * size; candidate += size) {
        if (candidate[CANDIDATE_WEIGHT] <= 0 || candidate[CANDIDATE_SCORE] != best)
            continue;
        unsigned long *const own = &ways[(size_t)(first_alike(all, candidate, size) - all) / size];
        answers += *own == 0;
        *own += (unsigned long)candidate[CANDIDATE_WEIGHT];
        all_ways += (unsigned long)candidate[CANDIDATE_WEIGHT];
    }
    Distribution *const picks = blank_distribution(e->work, pick->outputs.count, answers > 0 ? answers : 1);
    make_certain(picks);
    if (picks->width > 0)
        picks->values[0] = RR_NONE;
    for (size_t i = 0, answer = 0; i<count; answer += ways[i++]> 0) {
        if (ways[i] > 0 && picks->width > 0)
            picks->values[answer] = all[i * size + CANDIDATE_VALUE];
        if (ways[i] > 0 && picks->ways != NULL)
            mpz_set_ui(&picks->ways[answer], ways[i]);
        else if (ways[i] > 0)
            picks->p[answer] = (double)ways[i] / (double)all_ways;
    }
    if (answers > 0 && picks->ways != NULL)
        mpz_set_ui(distribution_all_ways(picks), all_ways);
    work_free(e->work, ways);
    return picks;
}

const Distribution *pick_distribution(Evaluator *e, const Instruction *pick)
{
    const size_t size = pick->candidate_size;
    const int32_t *const all = row_of(e, pick->operands.items, pick->operands.count);
    const int32_t *const end = all + pick->operands.count;
    int32_t best = INT32_MIN, offered = 0;
    for (const int32_t *candidate = all; candidate < end; candidate += size) {
        offered += candidate[CANDIDATE_WEIGHT] > 0;
        if (candidate[CANDIDATE_WEIGHT] > 0 && candidate[CANDIDATE_SCORE] > best)
            best = candidate[CANDIDATE_SCORE];
    }
    if (offered > 1 && e->work->odds->choice_site == 0)
        e->work->odds->choice_site = pick->choice_site;
    work_spend(e->work, pick->operands.count * (size_t)offered);
    return share_among(e, pick, all, best);
}
