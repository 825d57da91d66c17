/* What each tactics makes of an option, as code inside the choice. */
#include "base/extremes.h"
#include "emit/emitter.h"

/* An option's own score, or else that of the whole choice. */
static const Score *score_for(const Advice *advice, const Option *option)
{
    const Score *const own = option == NULL ? NULL : &advice->by_option[option->member->index];
    return own != NULL && own->variable != NULL ? own : &advice->all;
}

static void open_tactics(Emitter *e, const char *ballot, size_t tactics)
{
    line(e, "%s", c_comment(e, e->rules->tactics.items[tactics]->name.text));
    open_if(e, code(e, "%s.tactics == %zu", ballot, tactics));
}

/* A score of none is the worst that there is. */
static void assign_score(Emitter *e, const char *local, const Score *score)
{
    emit_statements(e, &score->score);
    const char *const worth = table_get_for(&e->f.variables, score->variable);
    line(e, score->variable->optional ? "%s = rr_max(%s, -RR_LARGEST);" : "%s = %s;", local, worth);
}

/* `rank` is the worth of a candidate by its place in a `try` list, or NULL if the choice has none. */
const char *emit_score(Emitter *e, const Choice *choice, const char *ballot, const Option *option,
                       const char *rank)
{
    const char *local = NULL;
    for (size_t i = 0; i < choice->advice_count; i++) {
        const Score *const score = score_for(&choice->advice[i], option);
        if (score->variable == NULL && choice->advice[i].tries.count == 0)
            continue;
        local = local != NULL ? local : declare(e, PLAIN_NUMBER, "score", "0");
        open_tactics(e, ballot, i);
        if (score->variable != NULL)
            assign_score(e, local, score);
        else
            line(e, "%s = %s;", local, rank);
        close_block(e);
    }
    return local != NULL ? local : "0";
}

static bool has_a_view(const Choice *choice, const Advice *advice)
{
    EACH (Option, option, choice->options) {
        if (score_for(advice, option)->variable != NULL)
            return true;
    }
    return advice->all.variable != NULL || advice->tries.count > 0;
}

const char *emit_declining_score(Emitter *e, const Choice *choice, const char *ballot)
{
    const char *const local = declare(e, PLAIN_NUMBER, "score", "0");
    for (size_t i = 0; i < choice->advice_count; i++) {
        const Advice *const advice = &choice->advice[i];
        if (advice->decline.variable == NULL && !has_a_view(choice, advice))
            continue;
        open_tactics(e, ballot, i);
        if (advice->decline.variable != NULL)
            assign_score(e, local, &advice->decline);
        else
            line(e, "%s = RR_LAST_RESORT;", local);
        close_block(e);
    }
    return local;
}

static int64_t largest_value(const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT && !is_none(expr))
        return expr->constant.whole;
    if (expr->kind != EXPR_CONDITIONAL)
        return expr->type.kind == RR_TYPE_FLAG ? 1 : RR_LARGEST;
    return larger(largest_value(expr->conditional.then), largest_value(expr->conditional.otherwise));
}

/* The most that the first tactics could score an option, as far as the text shows. */
int32_t best_score_of(const Choice *choice, const Option *option)
{
    if (choice->advice_count == 0)
        return RR_LARGEST;
    const Score *const score = score_for(&choice->advice[0], option);
    if (score->variable == NULL)
        return 0;
    const Stmt *const let = score->score.items[0];
    int64_t start = largest_value(let->value);
    int64_t bonus = 0;
    EACH (Modifier, modifier, let->modifiers) {
        const ModifierStage stage = modifier_stage(modifier->operation);
        if (modifier->amount == NULL || modifier->amount->kind != EXPR_CONSTANT || stage == MODIFIER_SCALES ||
            stage == MODIFIER_AT_LEAST)
            return RR_LARGEST;
        const int64_t amount = modifier->amount->constant.whole;
        const int64_t gain = modifier->operation == RR_ADD        ? amount
                             : modifier->operation == RR_SUBTRACT ? -amount
                                                                  : 0;
        start = stage == MODIFIER_SETS ? larger(start, amount) : start;
        bonus += larger(gain, 0);
    }
    return (int32_t)smaller(start + bonus, RR_LARGEST);
}
