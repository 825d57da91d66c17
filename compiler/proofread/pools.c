/* two-readings: a roll that is worded as a rule book words it, but that does something else. */
#include "model/dice.h"
#include "proofread/proofreader.h"

/* Of more than this, nobody would take the number for a number of dice. */
enum { FEW_DICE = 3 };

/* Rules that ask about the faces have shown that they think of faces. */
static void check_reroll(Proofreader *p, const Variable *roll, const Node *face)
{
    if (face->kind != NODE_NUMBER || has_flag(face, FLAG_PLURAL) || face->number > FEW_DICE ||
        is_one_die(roll->thrown) || roll->wants_natural || tally_count(roll) > 0)
        return;
    const int number = (int)face->number;
    add_hint(p->c,
             report_warning(p->c, "two-readings", face->span,
                            "this re-rolls every die that shows a %d, however many there are", number),
             "to say so, write: reroll %ds; for %s, write: reroll up to %d failure%s", number,
             number == 1 ? "one die" : "so many dice", number, number == 1 ? "" : "s");
}

static void check_bonus(Proofreader *p, const Facts *facts, const Expr *dice, const Modifier *bonus)
{
    const Expr *const score = dice->dice.score, *const sides = dice->dice.sides;
    if (score->kind != EXPR_CONSTANT || sides == NULL || sides->kind != EXPR_CONSTANT ||
        score->constant.pattern.high != sides->constant.whole || score->constant.pattern.low <= 1 ||
        values_of(p, facts, bonus->amount).high < 1)
        return;
    Diagnostic *const warning = report_warning(
        p->c, "two-readings", score->node->span,
        "a die that a modifier takes above %d does not fit this, and fails", sides->constant.whole);
    add_note(p->c, warning, bonus->node->span, "the modifier is here");
    add_hint(p->c, warning, "write: %d+", score->constant.pattern.low);
}

/* In `-1 for each u.hits, at most 3`, the limit is a modifier of its own. */
static void check_limits(Proofreader *p, const ModifierList *modifiers)
{
    for (size_t i = 1; i < modifiers->count; i++) {
        const Modifier *const amount = modifiers->items[i - 1], *const limit = modifiers->items[i];
        if (amount->syntax->value->op != OP_FOR_EACH || limit->operation != RR_AT_MOST ||
            limit->node->name.key != NULL || limit->rule != NULL ||
            span_position(limit->node->span).line != span_position(amount->node->span).line)
            continue;
        add_hint(p->c,
                 report_warning(p->c, "two-readings", limit->node->span,
                                "this limits the whole value, and not the modifier before it"),
                 "to limit the modifier, write: for each min(..., %s); otherwise give this a line of its own",
                 node_text(p->arena, limit->syntax->value));
    }
}

void check_pool_wording(Proofreader *p, const Facts *facts, const Stmt *let)
{
    check_limits(p, &let->modifiers);
    if (!let->variable->counts_each_die)
        return;
    EACH (Modifier, modifier, let->modifiers) {
        if (modifier->operation == RR_REROLL)
            check_reroll(p, let->variable, modifier->syntax->value);
        if (modifier->operation == RR_ADD && let->value->kind == EXPR_DICE)
            check_bonus(p, facts, let->value, modifier);
    }
}
