/* two-readings: a field or parameter of dice is thrown wherever it is read, but a rule book that gives a
 * figure "a d8 in Fighting" often speaks of the die itself. */
#include "proofread/proofreader.h"

/* Parentheses say that the throw is meant. */
static bool throws_kept_dice(const Expr *expr)
{
    return expr != NULL && expr->kind == EXPR_DICE && expr->dice.count->type.kind == RR_TYPE_DICE &&
           (expr->node->kind == NODE_NAME || expr->node->kind == NODE_DOT) &&
           !has_flag(expr->node, FLAG_PARENTHESISED);
}

/* d8, and not 1d8. */
static bool names_a_die(const Expr *expr)
{
    const Node *const node = expr->node;
    return expr->kind == EXPR_DICE && node->kind == NODE_DICE && node->subject == NULL &&
           node->value->kind == NODE_NUMBER && !has_flag(node, FLAG_PARENTHESISED);
}

static void check_compared(Proofreader *p, const Expr *test)
{
    const Expr *const kept = test->binary.left, *const die = test->binary.right;
    if (!throws_kept_dice(kept) || !names_a_die(die))
        return;
    const char *const name = node_text(p->arena, kept->node);
    const int sides = (int)die->node->value->number;
    add_hint(p->c,
             report_warning(p->c, "two-readings", die->node->span,
                            "this throws both dice, and compares their scores"),
             "to ask which die it is, compare die_size(%s) with %d; to throw both, write 1d%d", name, sides,
             sides);
}

static void check_sides(Proofreader *p, const Expr *dice)
{
    if (!throws_kept_dice(dice->dice.sides))
        return;
    const Node *const kept = dice->dice.sides->node;
    const char *const name = node_text(p->arena, kept);
    add_hint(p->c,
             report_warning(p->c, "two-readings", kept->span,
                            "this is thrown first, and its score is taken for the number of sides"),
             "for dice of its size, write: d(die_size(%s))", name);
}

static void check_multiplied(Proofreader *p, const Expr *product)
{
    const Expr *const count = product->scale.value, *const kept = product->scale.factor;
    if (!throws_kept_dice(kept) || count->kind == EXPR_CONSTANT || count->type.kind != RR_TYPE_NUMBER ||
        kept->type.kind != RR_TYPE_NUMBER)
        return;
    const char *const times = node_text(p->arena, count->node), *const name = node_text(p->arena, kept->node);
    add_hint(p->c,
             report_warning(p->c, "two-readings", product->node->span,
                            "this throws the dice once, and multiplies their score"),
             "for so many dice, write: (%s) d(die_size(%s)); to multiply, write: %s x (%s)", times, name,
             times, name);
}

static void check_expression(void *p, Expr *expr)
{
    if (expr->kind == EXPR_BINARY && expr->type.kind == RR_TYPE_FLAG)
        check_compared(p, expr);
    if (expr->kind == EXPR_DICE)
        check_sides(p, expr);
    if (expr->kind == EXPR_SCALE)
        check_multiplied(p, expr);
}

void check_kept_dice_wording(Proofreader *p)
{
    EACH (Procedure, procedure, p->rules->procedures)
        visit_procedure(&(Visitor){NULL, check_expression, p, false}, procedure);
}
