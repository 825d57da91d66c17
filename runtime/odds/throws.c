/* The two kinds of chance in a program: a throw of dice, and a pick among cards or options. */
#include "core/dice.h"
#include "odds/evaluator.h"

#include <stdlib.h>

static bool can_be_thrown(const RrModule *module, const RrThrow *dice)
{
    if (dice->die == 0 || dice->die < -module->die_count || dice->count > RR_MAX_DICE)
        return false;
    int64_t largest = dice->die;
    for (int32_t side = 0; dice->die < 0 && side < rr_die_sides(module, dice->die); side++) {
        const int64_t size = llabs(rr_die_face(module, dice->die, side));
        largest = size > largest ? size : largest;
    }
    return largest * rr_dice_kept(dice) <= RR_LARGEST;
}

RrThrow throw_with(const Evaluator *e, const Instruction *throw, const int32_t *operands)
{
    RrThrow dice = *throw->dice;
    dice.count = operands[THROW_COUNT] < 0 ? 0 : operands[THROW_COUNT];
    dice.die = operands[THROW_DIE];
    dice.kept = operands[THROW_KEPT];
    dice.needs = (RrPattern){operands[THROW_NEEDS_LOW], operands[THROW_NEEDS_HIGH]};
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
            dice.rerolls[dice.reroll_count++] = (RrPattern){operands[i], operands[i + 1]};
    if (!can_be_thrown(e->module, &dice))
        give_up(e);
    /* To count the dice that make no score at all keeps an unwanted total from telling throws apart. */
    if (throw->results.items[THROWN_TOTAL] == REGISTER_UNWANTED && !dice.counts) {
        dice.counts = true;
        dice.needs.low = RR_NONE;
    }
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
    RowCounts counts = {.width = pick->outputs.count};
    for (const int32_t *candidate = all; candidate < end; candidate += size) {
        if (candidate[CANDIDATE_WEIGHT] <= 0 || candidate[CANDIDATE_SCORE] != best)
            continue;
        mpz_ptr ways = counts_entry(e->work, &counts, first_alike(all, candidate, size) + CANDIDATE_VALUE);
        mpz_add_ui(ways, ways, (unsigned long)candidate[CANDIDATE_WEIGHT]);
    }
    if (offered == 0)
        mpz_set_ui(counts_entry(e->work, &counts, &(int32_t){RR_NONE}), 1);
    Distribution *const distribution = work_alloc(e->work, 1, sizeof *distribution);
    *distribution = distribution_from_counts(e->work, &counts);
    return distribution;
}
