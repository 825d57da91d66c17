/* One pool of several kinds of dice, such as d8 + 2d6. Each kind is thrown on its own, and arithmetic does
 * the rest, so that play, records and the odds need know nothing of it. */
#include "check/dice.h"

enum { MOST_DICE_SORTED = 10 };

static const char EXAMPLE[] =
    "as in: (2d6 + 2d8) each 5+, or highest(1, d8 + d6), with any bonus as a modifier";

bool is_mixed_pool(const Node *node)
{
    return node->kind == NODE_BINARY && node->op == OP_ADD;
}

/* Empty after an error. */
static ExprList check_kinds_of_dice(Checker *k, const Node *sum)
{
    ExprList kinds = {0};
    const NodeList terms = operands_of(k, sum, OP_ADD);
    EACH (Node, term, terms) {
        Expr *const pool = require_pool(k, term, EXAMPLE);
        if (failed(pool))
            return (ExprList){0};
        PUSH(k->arena, kinds, pool);
    }
    return kinds;
}

/* ---- Counting ---- */

static bool is_only_on_other_dice(const ExprList *kinds, const Expr *pool, const Node *wanted)
{
    if (wanted->kind != NODE_NAME || pool->die == NULL ||
        symbol_called(pool->die->type.family, wanted->name.key) != NULL)
        return false;
    EACH (Expr, other, *kinds) {
        if (other->die != NULL && symbol_called(other->die->type.family, wanted->name.key) != NULL)
            return true;
    }
    return false;
}

static Expr *score_on(Checker *k, const ExprList *kinds, const Expr *pool, const Node *pattern)
{
    NodeList wanted = {0};
    const NodeList alternatives = operands_of(k, pattern, OP_OR);
    EACH (Node, alternative, alternatives) {
        if (!is_only_on_other_dice(kinds, pool, alternative))
            PUSH(k->arena, wanted, alternative);
    }
    if (wanted.count == 0)
        return new_constant(k, (Type){.kind = RR_TYPE_PATTERN, .of = RR_TYPE_NUMBER}, RR_NONE, pattern);
    return require_pure(k, check_alternatives(k, wanted, pool->type, pattern),
                        "the score for several kinds of dice");
}

Expr *check_mixed_each(Checker *k, const Node *each)
{
    const ExprList kinds = check_kinds_of_dice(k, each->subject);
    Expr *sum = NULL;
    EACH (Expr, pool, kinds) {
        pool->dice.score = score_on(k, &kinds, pool, each->value);
        if (failed(pool->dice.score))
            return error_expr(k, each);
        pool->type = NUMBER_TYPE;
        sum = sum == NULL ? pool : binary(k, OP_ADD, NUMBER_TYPE, sum, pool, each);
    }
    return sum != NULL ? sum : error_expr(k, each);
}

/* ---- Keeping ---- */

static bool is_stored(const Expr *pool)
{
    return pool->dice.count->type.kind == RR_TYPE_DICE;
}

static Expr *keep_one(Checker *k, const ExprList *kinds, Expr *one, RrKeep keep, const Node *call)
{
    Expr *best = NULL;
    EACH (Expr, pool, *kinds) {
        pool->keep = keep;
        pool->dice.kept = one;
        best = best == NULL ? pool : internal(k, keep == RR_KEEP_HIGHEST ? "max" : "min", best, pool, call);
    }
    return best;
}

/* Values that are worked out in turn, each under a name. */
typedef struct {
    ExprList values, names;
} Workings;

static Expr *name_value(Checker *k, Workings *workings, Expr *value)
{
    PUSH(k->arena, workings->values, value);
    PUSH(k->arena, workings->names, stand_in_for(k, value, "face"));
    return workings->names.items[workings->names.count - 1];
}

/* Each die in turn sinks through the best so far, and whatever falls off the end is dropped. */
static Expr *keep_several(Checker *k, const ExprList *dice, size_t kept, RrKeep keep, const Node *call)
{
    const char *const better = keep == RR_KEEP_HIGHEST ? "max" : "min", *const worse = keep == RR_KEEP_HIGHEST
                                                                                           ? "min"
                                                                                           : "max";
    Workings workings = {0};
    ExprList best = {0};
    EACH (Expr, die, *dice) {
        Expr *sinking = name_value(k, &workings, die);
        for (size_t i = 0; i < best.count; i++) {
            Expr *const held = best.items[i];
            best.items[i] = name_value(k, &workings, internal(k, better, held, sinking, call));
            if (i + 1 < kept)
                sinking = name_value(k, &workings, internal(k, worse, held, sinking, call));
        }
        if (best.count < kept)
            PUSH(k->arena, best, sinking);
    }
    Expr *total = NULL;
    EACH (Expr, face, best)
        total = total == NULL ? face : binary(k, OP_ADD, NUMBER_TYPE, total, face, call);
    for (size_t i = workings.values.count; i-- > 0;)
        total = with_stand_in(k, workings.values.items[i], workings.names.items[i], total);
    return total;
}

/* Dice that are kept in a field count as one. */
static ExprList one_by_one(Checker *k, const ExprList *kinds)
{
    ExprList dice = {0};
    EACH (Expr, pool, *kinds) {
        for (int32_t i = 0;
             i < (is_stored(pool) ? 1 : pool->dice.count->constant.whole) && dice.count <= MOST_DICE_SORTED;
             i++) {
            Expr *const die = NEW(k->arena, Expr);
            *die = *pool;
            if (!is_stored(pool))
                die->dice.count = new_constant(k, NUMBER_TYPE, 1, pool->node);
            PUSH(k->arena, dice, die);
        }
    }
    return dice;
}

Expr *check_mixed_keep(Checker *k, const Node *call, Expr *kept, RrKeep keep)
{
    const ExprList kinds = check_kinds_of_dice(k, call->items.items[1]);
    if (kinds.count == 0 || failed(kept))
        return error_expr(k, call);
    if (!is_known(kept) || kept->constant.whole < 1)
        return reject(k, kept->node, EXAMPLE, "with several kinds of dice, say in figures how many are kept");
    const bool keeps_one = kept->constant.whole == 1;
    EACH (Expr, pool, kinds) {
        if (pool->dice.kept != NULL || pool->type.kind != RR_TYPE_NUMBER)
            return reject(k, pool->node, EXAMPLE, "expected plain dice with numbers on them");
        /* No dice at all give 0, which does no harm only beside a highest die. */
        const bool is_fixed =
            is_stored(pool) || (is_known(pool->dice.count) && pool->dice.count->constant.whole > 0);
        if (!is_fixed && !(keeps_one && keep == RR_KEEP_HIGHEST))
            return reject(k, pool->dice.count->node, "use \"if\" to choose among pools that are written out",
                          "to keep these, the number of each kind of die must be written in figures");
    }
    if (keeps_one)
        return keep_one(k, &kinds, kept, keep, call);
    const ExprList dice = one_by_one(k, &kinds);
    if (dice.count > MOST_DICE_SORTED)
        return reject(k, call, NULL, "more than one die can be kept only from a mixed pool of at most %d",
                      MOST_DICE_SORTED);
    return keep_several(k, &dice, (size_t)kept->constant.whole, keep, call);
}
