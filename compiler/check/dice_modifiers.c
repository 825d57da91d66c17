/* The modifiers that act on dice before there is a value: re-rolls, explosions, steps and natural faces. Also
 * the `for each` of an amount. */
#include "check/dice.h"

#include <string.h>

enum { USUAL_EXPLOSIONS = 10, MOST_EXPLOSIONS = 100, LARGEST_STEPPED_DIE = 12 };

static const char NEEDS_A_SCORE[] = "give the roll a score to reach, as in: roll hit = d6 each 4+";

static bool is_word(const Node *node, const char *word)
{
    return node->kind == NODE_NAME && strcmp(node->name.key, word) == 0;
}

static bool is_unclaimed(Checker *k, const Node *node, const char *word)
{
    return is_word(node, word) && find_variable(k, word) == NULL && !names_a_value(k, node);
}

static RrOperation reroll_operation(Checker *k, const Node *modifier)
{
    const Node *const which = modifier->value;
    if (modifier->subject != NULL)
        return starts_with(which->name.key, "success") || starts_with(which->name.key, "hit")
                   ? RR_REROLL_SOME_SUCCESSES
                   : RR_REROLL_SOME_FAILURES;
    if (is_word(which, "failures") || is_unclaimed(k, which, "misses") || is_unclaimed(k, which, "fails"))
        return RR_REROLL_FAILURES;
    return is_word(which, "successes") || is_unclaimed(k, which, "hits") ? RR_REROLL_SUCCESSES : RR_REROLL;
}

RrOperation dice_operation(Checker *k, const Node *modifier)
{
    static const RrOperation operations[] = {[OP_SUCCEED] = RR_NATURAL_SUCCEEDS,
                                             [OP_FAIL] = RR_NATURAL_FAILS,
                                             [OP_EXPLODE] = RR_EXPLODE,
                                             [OP_STEP_UP] = RR_STEP_DIE,
                                             [OP_STEP_DOWN] = RR_STEP_DIE};
    return modifier->op == OP_REROLL ? reroll_operation(k, modifier) : operations[modifier->op];
}

void foresee_modifier(Variable *roll, const Node *modifier)
{
    roll->alters_its_dice |= acts_on_dice(modifier->op) && modifier->op != OP_REROLL;
    if ((modifier->op == OP_STEP_UP || modifier->op == OP_STEP_DOWN) && roll->most_sides > 0)
        roll->most_sides = rr_max(roll->most_sides, LARGEST_STEPPED_DIE);
}

static bool asks_about(void *key, const Node *node)
{
    return node->kind == NODE_CALL && node->items.count > 0 && is_word(node->items.items[0], key);
}

bool refuses_own_faces(Checker *k, const Variable *roll, const Node *modifier)
{
    const Node *const question = roll->counts_each_die && find_variable(k, roll->name.key) == NULL
                                     ? find_node(modifier, asks_about, (void *)roll->name.key)
                                     : NULL;
    if (question == NULL || names_a_value(k, question->items.items[0]))
        return false;
    reject(k, question,
           arena_format(k->arena, "write: natural 6 succeeds, or add count(%s, 6) after the roll",
                        roll->name.text),
           "these modifiers are for each die, and are settled before any is thrown");
    return true;
}

static Expr *check_faces(Checker *k, const Node *node, const Variable *roll)
{
    if (roll->is_mixed && roll->face.kind == RR_TYPE_MEMBER)
        return reject(k, node, "give each kind of die a roll of its own, and add up their counts",
                      "a modifier can name a symbol only in a roll with one kind of die");
    Expr *const faces = require_pure(k, check_pattern(k, node, roll->face), "a modifier's pattern");
    const RrPattern span = rr_pattern_span(faces->constant.pattern);
    if (faces->kind == EXPR_CONSTANT && roll->most_sides > 0 &&
        (span.low > roll->most_sides || span.high < 1))
        add_hint(
            k->c,
            report_warning(k->c, "never-true", node->span, "no die of \"%s\" can show this", roll->name.text),
            "this looks at the natural face of each die, and not at the total");
    return faces;
}

/* ---- Re-rolls ---- */

static Expr *check_faces_to_reroll(Checker *k, const Node *node, const Variable *roll)
{
    static const char *const words[] = {"one", "ones", "sixes", "any", "all", "failed", "missed"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (is_unclaimed(k, node, words[i]))
            return reject(k, node, "write: reroll 1s, reroll failures, or reroll up to 1 failure",
                          "say which faces are re-rolled, or how many failures");
    }
    if (is_unclaimed(k, node, "lowest") || is_unclaimed(k, node, "highest") ||
        is_unclaimed(k, node, "doubles"))
        return reject(k, node, "give each die a roll of its own, and throw one again inside an \"if\"",
                      "a re-roll looks at each die on its own");
    if (node->kind == NODE_RANGE && node->subject == NULL && !is_one_die(roll->thrown)) {
        const char *const most = node_text(k->arena, node->value);
        Diagnostic *const warning =
            report_warning(k->c, "two-readings", node->span,
                           "this re-rolls every die that shows %s or less, however many there are", most);
        if (roll->counts_each_die)
            add_hint(k->c, warning, "for so many dice, write: reroll up to %s failures", most);
        add_hint(k->c, warning, "for those faces, write: reroll 1 to %s", most);
    }
    return check_faces(k, node, roll);
}

static Expr *check_reroll_limit(Checker *k, const Node *modifier, const Variable *roll)
{
    const Node *const limit = modifier->subject;
    const char *const spelt = is_unclaimed(k, limit, "one") || is_unclaimed(k, limit, "a") ? "1"
                              : is_unclaimed(k, limit, "two")                              ? "2"
                              : is_unclaimed(k, limit, "three")                            ? "3"
                                                                                           : NULL;
    const char *const most = spelt != NULL ? spelt : node_text(k->arena, limit);
    const char *const line =
        arena_format(k->arena, "write: reroll up to %s failure%s", most, strcmp(most, "1") == 0 ? "" : "s");
    if (is_word(modifier->value, "dice") || is_word(modifier->value, "die"))
        return reject(k, modifier, line, "say which dice are re-rolled: failures or successes");
    if (spelt != NULL)
        return reject(k, limit, line, "give this number in figures");
    if (roll->is_mixed || roll->thrown->dice.kept != NULL)
        return reject(k, modifier,
                      "re-roll all failures, or roll the dice that are thrown again on a line of their own",
                      "a limit on re-rolls needs one kind of die, with none dropped");
    return check_pure(k, limit, NUMBER_TYPE, "the number of re-rolls");
}

/* ---- The others ---- */

static Expr *check_explosion(Checker *k, Modifier *modifier, const Variable *roll)
{
    const Node *const node = modifier->syntax;
    const Expr *const times =
        node->subject != NULL ? check_constant(k, node->subject, NUMBER_TYPE, true) : NULL;
    modifier->times = times != NULL ? times->constant.whole : USUAL_EXPLOSIONS;
    if (!failed(times) && (modifier->times < 1 || modifier->times > MOST_EXPLOSIONS))
        return reject(k, node->subject, NULL, "a die can explode from 1 to %d times", MOST_EXPLOSIONS);
    if (roll->face.kind == RR_TYPE_MEMBER && !roll->counts_each_die && !roll->has_no_total)
        return reject(k, node, "count its symbols, as in: roll throw = 1 combat",
                      "this die gives one word, so nothing can be added to it");
    if (node->value->kind != NODE_BLANK)
        return check_faces(k, node->value, roll);
    const bool is_own_die =
        roll->face.kind == RR_TYPE_MEMBER || (roll->thrown->kind == EXPR_DICE && roll->thrown->die != NULL);
    return is_own_die
               ? reject(k, node, "as in: explode on 5", "a die of your own must be told which faces explode")
               : NULL;
}

static Expr *check_steps(Checker *k, const Node *modifier)
{
    Expr *const steps = check_pure(k, modifier->value, NUMBER_TYPE, "the number of steps");
    return modifier->op == OP_STEP_UP ? steps : unary(k, EXPR_NEGATE, NUMBER_TYPE, steps, modifier->value);
}

static Expr *check_amount(Checker *k, Modifier *modifier, const Variable *roll)
{
    const Node *const node = modifier->syntax;
    const RrOperation operation = modifier->operation;
    if (operation == RR_STEP_DIE)
        return roll->thrown->kind == EXPR_DICE && roll->thrown->die != NULL
                   ? reject(k, node, "the sizes are d4, d6, d8, d10 and d12",
                            "a die of your own has no larger or smaller size")
                   : check_steps(k, node);
    if (operation == RR_EXPLODE)
        return check_explosion(k, modifier, roll);
    if (operation == RR_REROLL)
        return check_faces_to_reroll(k, node->value, roll);
    if (!roll->counts_each_die && node->op == OP_REROLL)
        return reject(k, node, NEEDS_A_SCORE, "this roll does not say what a failure is");
    if (!roll->counts_each_die)
        return reject(
            k, node,
            arena_format(k->arena, "%s; or for a total, test natural(%s)", NEEDS_A_SCORE, roll->name.text),
            "this roll does not say what a success is");
    if (node->op != OP_REROLL)
        return check_faces(k, node->value, roll);
    return node->subject != NULL ? check_reroll_limit(k, node, roll) : NULL;
}

void check_dice_modifier(Checker *k, Modifier *modifier, Variable *roll, Type type)
{
    const Node *const node = modifier->syntax;
    if (roll != NULL && roll->is_roll)
        modifier->amount = check_amount(k, modifier, roll);
    else if (modifier->operation == RR_STEP_DIE && type.kind == RR_TYPE_DICE)
        modifier->amount = check_steps(k, node);
    else if (node->op == OP_REROLL)
        modifier->amount = reject(k, node, "put the reroll on the roll that throws them",
                                  "there are no dice here to re-roll");
    else
        modifier->amount = reject(k, node, "put it on the roll that throws them",
                                  "there are no dice here for this to change");
}

/* ---- for each ---- */

static Expr *check_how_many(Checker *k, const Node *node)
{
    const Node *const counted = node->value;
    Expr *many =
        counted->kind == NODE_QUERY ? check_query(k, counted, QUERY_COUNT) : check_value(k, counted, NO_TYPE);
    if (many->type.kind == RR_TYPE_SET)
        many = check_query(k, counted, QUERY_COUNT);
    if (failed(many))
        return many;
    if (many->type.kind == RR_TYPE_FLAG)
        return reject(k, counted, arena_format(k->arena, "write: if %s", node_text(k->arena, counted)),
                      "this is yes or no, so it cannot be counted");
    if (!is_amount(many->type) || (node->extra == NULL && !is_count(many->type)))
        return reject(k, counted,
                      "as in: for each u.hits, for each 6\" of range, or for each u in u.friends where ...",
                      "%s cannot be counted", describe_type(k->arena, many->type));
    if (node->extra == NULL && many->type.kind == RR_TYPE_NUMBER)
        return many;
    Expr *each =
        node->extra != NULL ? check_value(k, node->extra, many->type) : new_constant(k, NUMBER_TYPE, 1, node);
    return unify(k, &many, &each) ? scale(k, NUMBER_TYPE, many, NULL, each, ROUND_DOWN, node)
                                  : error_expr(k, node);
}

Expr *check_for_each(Checker *k, const Node *node, Type expected)
{
    Expr *const amount = check_value(k, node->subject, is_amount(expected) ? expected : NO_TYPE);
    if (!failed(amount) && !is_amount(amount->type))
        return reject(k, node->subject, NULL, "%s cannot be multiplied",
                      describe_type(k->arena, amount->type));
    return scale(k, amount->type, amount, check_how_many(k, node), NULL, ROUND_DOWN, node);
}
