/* The order of modifiers that the compiler's readers share is the one that play keeps. */
#include "model/modifiers.h"

#include <criterion/criterion.h>
#include <math.h>

enum { MOST = 6 };

static Expr whole = {.type.kind = RR_TYPE_NUMBER}, halves = {.type.kind = RR_TYPE_HALVES};

static int32_t between(RrRandom *random, int32_t low, int32_t high)
{
    return low + (int32_t)rr_random_below(random, (uint32_t)(high - low + 1));
}

/* One step at a time. Every divisor is a power of two, so doubles are exact. */
static double step(double value, const Modifier *modifier, double amount)
{
    const double factor = modifier->amount == &halves ? amount / 2 : amount;
    const double after[RR_AT_MOST + 1] = {[RR_SET_TO] = amount,
                                          [RR_ADD] = value + amount,
                                          [RR_SUBTRACT] = value - amount,
                                          [RR_MULTIPLY] = value * factor,
                                          [RR_DIVIDE] = value / factor,
                                          [RR_AT_LEAST] = fmax(value, amount),
                                          [RR_AT_MOST] = fmin(value, amount)};
    return is_reroll(modifier) ? value : after[modifier->operation];
}

Test(modifiers, taking_them_in_order_gives_what_play_gives)
{
    RrRandom random = {12};
    for (int32_t trial = 0; trial < 20000; trial++) {
        Modifier modifiers[MOST], *pointers[MOST];
        int32_t amounts[MOST];
        const ModifierList list = {.items = pointers, .count = (size_t)between(&random, 0, MOST)};
        const int32_t start = between(&random, -20, 20), set = between(&random, -9, 9);
        const Rounding rounding = between(&random, 0, 1) == 0 ? ROUND_DOWN : ROUND_UP;
        RrAdjustment adjustment = RR_UNADJUSTED;
        adjustment.rounds_up = rounding == ROUND_UP;
        adjustment.rounds_down = rounding == ROUND_DOWN;
        for (size_t i = 0; i < list.count; i++) {
            const RrOperation operation = (RrOperation)between(&random, RR_REROLL, RR_AT_MOST);
            modifiers[i] = (Modifier){.operation = operation,
                                      .rounding = rounding,
                                      .amount = between(&random, 0, 1) == 0 ? &whole : &halves};
            amounts[i] = operation == RR_SET_TO   ? set
                         : operation == RR_DIVIDE ? 1 << between(&random, 0, 3)
                                                  : between(&random, -9, 9);
            pointers[i] = &modifiers[i];
            if (!is_reroll(&modifiers[i]))
                rr_fold(&adjustment, operation, amounts[i], modifiers[i].amount == &halves ? 2 : 1);
        }
        double value = start;
        size_t seen = 0;
        ModifierStage stage = MODIFIER_REROLLS;
        bool is_in_order = true;
        EACH_MODIFIER_IN_ORDER (modifier, list) {
            is_in_order &= modifier_stage(modifier->operation) >= stage;
            stage = modifier_stage(modifier->operation);
            value = step(value, modifier, amounts[modifier - modifiers]);
            seen++;
        }
        /* The limits are whole, so to round after them is the same as to round before. */
        const int64_t expected = (int64_t)(rounding == ROUND_UP ? ceil(value) : floor(value));
        if (!is_in_order || seen != list.count || rr_apply(&adjustment, start) != expected)
            cr_assert_fail("trial %d", trial);
    }
}
