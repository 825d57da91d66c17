/* Dice: throwing them, and keeping them as values. */
#include "check/dice.h"

#include "base/extremes.h"

#include <string.h>

enum { MAX_SIDES = 1000000 };

Expr *throw_of(Checker *k, Die *die, const Node *node)
{
    Expr *const dice = new_expr(k, EXPR_DICE, die->type, node);
    dice->dice.count = new_constant(k, NUMBER_TYPE, 1, node);
    dice->die = die;
    return dice;
}

Expr *check_handful(Checker *k, const Node *node)
{
    const Node *const sides = node->value;
    Die *const die = sides->kind == NODE_NAME && find_variable(k, sides->name.key) == NULL
                         ? table_get(&k->dice, sides->name.key)
                         : NULL;
    const bool is_bare_word =
        sides->kind == NODE_NAME && node->subject != NULL && sides->span.end == node->span.end;
    if (die == NULL && is_bare_word && strcmp(sides->name.key, "times") == 0)
        return reject(k, sides, "leave \"times\" out, as in: repeat 3 { ... }", "a count is a number alone");
    if (die == NULL && is_bare_word)
        return reject(k, sides,
                      "a length is written in \", ', cm or mm, and a count is a number alone; a die of your "
                      "own is declared with \"die\"",
                      "\"%s\" is neither a unit of length nor a die", sides->name.text);
    Expr *const dice = new_expr(k, EXPR_DICE, die == NULL ? NUMBER_TYPE : die->type, node);
    dice->die = die;
    dice->dice.count = node->subject == NULL ? new_constant(k, NUMBER_TYPE, 1, node)
                                             : check_as(k, node->subject, NUMBER_TYPE);
    dice->dice.sides = die == NULL ? check_as(k, sides, NUMBER_TYPE) : NULL;
    if (failed(dice->dice.count) || failed(dice->dice.sides))
        return error_expr(k, node);
    if (die == NULL && dice->dice.sides->kind == EXPR_CONSTANT &&
        (dice->dice.sides->constant.whole < 1 ||
         (dice->dice.sides->constant.whole > MAX_SIDES && !k->is_argument)))
        return reject(k, node, "a die has from 1 to 1,000,000 sides", "there is no such die");
    if (dice->dice.count->kind == EXPR_CONSTANT && dice->dice.count->constant.whole > RR_MAX_DICE &&
        !k->is_argument)
        return reject(k, node, "at most 10,000 can be thrown at once", "that is too many dice");
    return dice;
}

Expr *check_dice(Checker *k, const Node *node)
{
    Expr *const dice = check_handful(k, node);
    if (dice->type.kind == RR_TYPE_MEMBER && node->subject != NULL)
        return reject(
            k, node,
            "count them with \"each\"; or name them, as in roll throw = 3 combat, and ask count(throw, hit)",
            "these dice have words for faces, so they have no total");
    if (node->number == 0)
        return dice;
    k->metric_lengths += has_flag(node, FLAG_METRIC) ? 1 : -1;
    return scale(k, LENGTH_TYPE, convert(k, dice, NUMBER_TYPE),
                 new_constant(k, LENGTH_TYPE, node->number, node), NULL, ROUND_DOWN, node);
}

Expr *rolled(Checker *k, Expr *expr)
{
    return unary(k, EXPR_DICE, (Type){.kind = expr->type.of}, expr, expr->node);
}

static bool fits_32_bits(int64_t value)
{
    return value <= RR_LARGEST && value >= -RR_LARGEST;
}

static bool known_whole(const Expr *expr, int64_t *whole)
{
    if (expr == NULL || !is_known(expr))
        return false;
    *whole = expr->constant.whole;
    return true;
}

/* Reads an expression as count * die * scale + bonus, if it has that form. */
static bool find_form(const Expr *expr, RrDice *dice)
{
    int64_t whole = 0;
    int64_t sides = 0;
    if (known_whole(expr, &whole)) {
        *dice = (RrDice){0, 1, 1, (int32_t)whole};
        return true;
    }
    if (expr->kind == EXPR_DICE) {
        if (expr->dice.kept != NULL || expr->dice.score != NULL || !known_whole(expr->dice.count, &whole) ||
            (expr->die == NULL && !known_whole(expr->dice.sides, &sides)))
            return false;
        *dice = (RrDice){(int32_t)whole, expr->die == NULL ? (int32_t)sides : -expr->die->index - 1, 1, 0};
        return true;
    }
    const bool is_sum = expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT);
    if (!is_sum && (expr->kind != EXPR_SCALE || expr->scale.factor == NULL || expr->scale.divisor != NULL))
        return false;
    const Expr *const left = is_sum ? expr->binary.left : expr->scale.value;
    const Expr *const right = is_sum ? expr->binary.right : expr->scale.factor;
    const bool dice_first = known_whole(right, &whole);
    if (!dice_first && (expr->op == OP_SUBTRACT || !known_whole(left, &whole)))
        return false;
    if (!find_form(dice_first ? left : right, dice))
        return false;
    const int64_t scaled = is_sum ? dice->scale : dice->scale * whole;
    const int64_t bonus = !is_sum ? dice->bonus * whole : dice->bonus + (expr->op == OP_ADD ? whole : -whole);
    dice->scale = (int32_t)scaled;
    dice->bonus = (int32_t)bonus;
    return fits_32_bits(scaled) && fits_32_bits(bonus);
}

/* The dice that an expression would roll, as a value to keep; NULL if they are too intricate for that. */
Expr *as_dice(Checker *k, const Expr *expr)
{
    RrDice dice = {0};
    if ((expr->type.kind != RR_TYPE_NUMBER && expr->type.kind != RR_TYPE_LENGTH) || !find_form(expr, &dice))
        return NULL;
    Expr *const constant =
        new_expr(k, EXPR_CONSTANT, (Type){.kind = RR_TYPE_DICE, .of = expr->type.kind}, expr->node);
    constant->constant.dice = dice;
    return constant;
}

Expr *require_pool(Checker *k, const Node *node, const char *example)
{
    Expr *const pool =
        node->kind == NODE_DICE && node->number == 0 ? check_handful(k, node) : check_value(k, node, NO_TYPE);
    if (failed(pool) ||
        (pool->kind == EXPR_DICE && pool->dice.score == NULL && pool->type.kind != RR_TYPE_LENGTH))
        return pool;
    return reject(k, node, example, "expected some dice, with nothing added to them");
}

Expr *check_each(Checker *k, const Node *node)
{
    if (is_mixed_pool(node->subject))
        return check_mixed_each(k, node);
    Expr *const pool = require_pool(k, node->subject, "as in: 5 d6 each 4+, with any bonus as a modifier");
    if (failed(pool))
        return pool;
    pool->dice.score = check_pattern(k, node->value, pool->type);
    pool->type = NUMBER_TYPE;
    pool->node = node;
    return failed(pool->dice.score) ? pool->dice.score : pool;
}

/* The way to write highest(d8, d6), whose values are not a number and a pool. */
static const char *best_of_all(Checker *k, const Node *call)
{
    Text sum = {.arena = k->arena}, list = sum;
    const bool says_how_many = call->items.count > 2 && call->items.items[0]->kind == NODE_NUMBER;
    const int kept = says_how_many ? (int)call->items.items[0]->number : 1;
    bool are_dice = true;
    for (size_t i = 0; i < call->items.count; i++) {
        const Node *const item = call->items.items[i];
        text_format(&list, "%s%s", i == 0 ? "" : ", ", node_text(k->arena, item));
        if (i >= says_how_many)
            text_format(&sum, "%s%s", sum.length == 0 ? "" : " + ", node_text(k->arena, item));
        are_dice = are_dice && (i < says_how_many || item->kind == NODE_DICE);
    }
    const bool is_highest = strcmp(call->name.key, "highest") == 0;
    return are_dice
               ? arena_format(k->arena, "for the %s %s, write: %s(%d, %s)", call->name.key,
                              kept == 1 ? "die" : "dice", call->name.key, kept, text_string(&sum))
               : arena_format(k->arena, "for the %s of these, write: %s(%s); to keep some dice: %s(3, 4d6)",
                              call->name.key, is_highest ? "max" : "min", text_string(&list), call->name.key);
}

/* highest(d3, 5d6) may be meant, but not a throw that would keep every die whatever it showed. */
static bool keeps_by_mistake(const Expr *kept, const Expr *pool)
{
    const Expr *const count = pool->dice.count;
    if (kept->kind != EXPR_DICE || count->type.kind == RR_TYPE_DICE)
        return kept->kind == EXPR_DICE;
    const Expr *const least = kept->dice.count;
    return is_known(count) && count->constant.whole <= (is_known(least) ? least->constant.whole : 1);
}

Expr *check_kept_dice(Checker *k, const Node *call)
{
    const char *const example = "as in: highest(3, 4d6)";
    if (call->items.count == 1 && call->items.items[0]->kind == NODE_NAME)
        return check_extreme_face(k, call);
    if (call->items.count == 1 && call->items.items[0]->kind != NODE_ARGUMENT)
        return reject(k, call,
                      arena_format(k->arena, "write: %s(1, %s)", call->name.key,
                                   node_text(k->arena, call->items.items[0])),
                      "say how many dice are kept");
    if (!has_arguments(k, call, 2, 2, call->items.count > 2 ? best_of_all(k, call) : example))
        return error_expr(k, call);
    const RrKeep keep = strcmp(call->name.key, "highest") == 0 ? RR_KEEP_HIGHEST : RR_KEEP_LOWEST;
    Expr *const kept = check_as(k, call->items.items[0], NUMBER_TYPE);
    if (is_mixed_pool(call->items.items[1]))
        return check_mixed_keep(k, call, kept, keep);
    Expr *const pool = require_pool(k, call->items.items[1], best_of_all(k, call));
    if (failed(kept) || failed(pool))
        return error_expr(k, call);
    if (pool->dice.kept != NULL || pool->type.kind != RR_TYPE_NUMBER)
        return reject(k, call->items.items[1], example, "expected plain dice with numbers on them");
    if (keeps_by_mistake(kept, pool))
        add_hint(k->c,
                 report_warning(k->c, "two-readings", call->span,
                                "the first of these is read as how many dice to keep, and is not compared"),
                 "%s", best_of_all(k, call));
    pool->keep = keep;
    pool->dice.kept = kept;
    pool->node = call;
    return pool;
}

static Expr *check_unthrown(Checker *k, const Node *node)
{
    const Type numbers = {.kind = RR_TYPE_DICE, .of = RR_TYPE_NUMBER};
    Expr *const dice = check_value(k, node, numbers);
    return dice->type.kind == RR_TYPE_DICE ? dice : convert(k, dice, numbers);
}

Expr *check_stepped(Checker *k, const Node *call)
{
    if (!has_arguments(k, call, 2, 2, "as in: stepped(u.quality, -1), or stepped(d6, 2)"))
        return error_expr(k, call);
    Expr *const dice = check_unthrown(k, call->items.items[0]);
    return internal(k, "stepped", dice, check_as(k, call->items.items[1], NUMBER_TYPE), call);
}

Expr *check_die_size(Checker *k, const Node *call)
{
    if (!has_arguments(k, call, 1, 1, "as in: die_size(u.quality)"))
        return error_expr(k, call);
    return internal(k, "die_size", check_unthrown(k, call->items.items[0]), NULL, call);
}

/* The arithmetic that stands for highest(2, d8 + d6 + d4). */
static bool keeps_mixed_dice(const Expr *value)
{
    const Node *const call = value->node;
    return (value->kind == EXPR_WITH || value->kind == EXPR_BUILTIN) && call->kind == NODE_CALL &&
           (strcmp(call->name.key, "highest") == 0 || strcmp(call->name.key, "lowest") == 0) &&
           call->items.count == 2;
}

/* Marks the dice that make up a named roll, as opposed to those that only say how many to throw. */
static void claim_dice(Variable *roll, Expr *value)
{
    if (value == NULL)
        return;
    roll->is_mixed |= keeps_mixed_dice(value);
    if (value->kind == EXPR_DICE) {
        const bool is_plain = value->dice.sides != NULL && value->dice.sides->kind == EXPR_CONSTANT;
        int32_t sides = is_plain ? value->dice.sides->constant.whole : 0;
        for (size_t i = 0; value->die != NULL && i < value->die->faces.count; i++)
            sides = value->die->faces.items[i] < 1 || sides < 0
                        ? -1
                        : (int32_t)larger(sides, value->die->faces.items[i]);
        roll->most_sides = sides <= 0 || (roll->is_roll && roll->most_sides == 0)
                               ? 0
                               : (int32_t)larger(roll->most_sides, sides);
        roll->is_roll = true;
        roll->face = value->die != NULL ? value->die->type : NUMBER_TYPE;
        roll->has_no_total |= has_no_total(value);
        value->variable = roll;
    } else if (keeps_mixed_dice(value) && value->kind == EXPR_WITH) {
        claim_dice(roll, value->with.value);
        claim_dice(roll, value->with.body);
    } else if (value->kind == EXPR_BINARY || value->kind == EXPR_SCALE || value->kind == EXPR_NEGATE ||
               value->kind == EXPR_CONDITIONAL || value->kind == EXPR_MATCHES) {
        for (size_t i = value->kind == EXPR_CONDITIONAL; i < EXPR_OPERANDS; i++)
            claim_dice(roll, value->operands[i]);
    } else if (value->kind == EXPR_BUILTIN && value->builtin->result == '*' &&
               value->type.kind != RR_TYPE_DICE) {
        EACH (Expr, item, value->items)
            claim_dice(roll, item);
    }
}

void claim_pools(Variable *roll, Expr *value)
{
    claim_dice(roll, value);
    const bool is_sum = value->kind == EXPR_BINARY, counts_several = is_sum && value->node->kind == NODE_EACH;
    roll->thrown = value;
    roll->counts_each_die = counts_several || (value->kind == EXPR_DICE && value->dice.score != NULL);
    roll->is_mixed |= counts_several || (is_sum && roll->has_no_total);
}
