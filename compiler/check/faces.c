/* Questions about the faces of a named roll. Each is put as tallies, so that the odds engine tells apart no
 * more throws than the rules can. */
#include "check/dice.h"

#include <string.h>

static Variable *require_roll(Checker *k, const Node *node)
{
    Variable *const thrown = k->frame.thrown;
    if (thrown != NULL && node->kind == NODE_NAME && strcmp(node->name.key, thrown->name.key) == 0)
        return thrown;
    Variable *const named = node->kind == NODE_NAME ? find_variable(k, node->name.key) : NULL;
    if (named != NULL && named->has_no_total)
        return named;
    Expr *const value = check_expr(k, node, NO_TYPE);
    if (value->kind == EXPR_VARIABLE && value->variable->is_roll)
        return value->variable;
    if (!failed(value))
        reject(k, node, "name the dice first, as in: roll fire = 2d6", "this is not the name of a roll");
    return NULL;
}

Expr *check_natural(Checker *k, const Node *call)
{
    Variable *const roll =
        has_arguments(k, call, 1, 1, "as in: natural(fire)") ? require_roll(k, call->items.items[0]) : NULL;
    if (roll == NULL)
        return error_expr(k, call);
    if (roll->face.kind != RR_TYPE_NUMBER)
        return reject(k, call, "count them, as in: count(fire, skull)", "these dice have no total");
    roll->wants_natural = true;
    Expr *const natural = new_expr(k, EXPR_NATURAL, NUMBER_TYPE, call);
    natural->variable = roll;
    return natural;
}

static void add_tally(Checker *k, Variable *roll, RrPattern pattern)
{
    for (size_t i = 0; i < roll->tallies.count; i++) {
        if (memcmp(&roll->tallies.items[i], &pattern, sizeof pattern) == 0)
            return;
    }
    PUSH(k->arena, roll->tallies, pattern);
}

/* Whether each face can be counted. One handful whose size is not known until play is taken to have as many
 * sides as can be, and is held to that when it is thrown. */
static bool make_countable(Variable *roll)
{
    const Expr *const dice = roll->thrown;
    if (roll->most_sides == 0 && dice != NULL && dice->kind == EXPR_DICE && dice->die == NULL)
        roll->most_sides = RR_MAX_TALLIES;
    return roll->most_sides > 0 && roll->most_sides <= RR_MAX_TALLIES;
}

static Expr *tally_of(Checker *k, Variable *roll, Expr *pattern, const Node *call)
{
    if (pattern->kind == EXPR_CONSTANT)
        add_tally(k, roll, pattern->constant.pattern);
    if (pattern->kind != EXPR_CONSTANT || roll->tallies.count > RR_MAX_TALLIES)
        roll->wants_every_face = true;
    if (roll->wants_every_face && !make_countable(roll))
        return reject(k, call, "count a fixed pattern such as 6 or 5+",
                      "a pattern that varies can be counted only on dice numbered from 1 to at most 20");
    Expr *const tally = unary(k, EXPR_TALLY, NUMBER_TYPE, pattern, call);
    tally->variable = roll;
    return tally;
}

Expr *check_tally(Checker *k, const Node *call)
{
    Variable *const roll = require_roll(k, call->items.items[0]);
    if (roll != NULL && roll->face.kind == RR_TYPE_MEMBER)
        return count_symbols(k, roll, call->items.items[1], call);
    Expr *const pattern =
        roll == NULL ? error_expr(k, call) : check_pattern(k, call->items.items[1], roll->face);
    return roll == NULL || failed(pattern) ? pattern : tally_of(k, roll, pattern, call);
}

/* The roll that a call names in this place, if each of its faces can be counted. */
static Variable *countable_roll(Checker *k, const Node *call, size_t place)
{
    Variable *const roll = require_roll(k, call->items.items[place]);
    if (roll == NULL || (roll->face.kind == RR_TYPE_NUMBER && make_countable(roll)))
        return roll;
    reject(
        k, call,
        "for a handful of a unit's own die, write: n d(die_size(u.fight)); or name each die with a roll of "
        "its own, and compare those",
        "this can be asked only of dice that are written out, and numbered from 1 to at most 20");
    return NULL;
}

static Variable *require_countable(Checker *k, const Node *call)
{
    const char *const example = arena_format(k->arena, "name a roll, as in: %s(fire)", call->name.key);
    return has_arguments(k, call, 1, 1, example) ? countable_roll(k, call, 0) : NULL;
}

static Expr *tally_of_face(Checker *k, Variable *roll, int32_t face, const Node *call)
{
    Expr *const value = new_constant(k, NUMBER_TYPE, face, call);
    return tally_of(k, roll, new_range(k, NUMBER_TYPE, value, value, false, call), call);
}

Expr *check_alike(Checker *k, const Node *call)
{
    Variable *const roll = require_countable(k, call);
    if (roll == NULL)
        return error_expr(k, call);
    Expr *most = tally_of_face(k, roll, 1, call);
    for (int32_t face = 2; face <= roll->most_sides; face++)
        most = internal(k, "max", most, tally_of_face(k, roll, face, call), call);
    return most;
}

/* highest(fire) and lowest(fire), which are 0 if no dice were thrown. */
Expr *check_extreme_face(Checker *k, const Node *call)
{
    Variable *const roll = require_countable(k, call);
    if (roll == NULL)
        return error_expr(k, call);
    Expr *const nought = new_constant(k, NUMBER_TYPE, 0, call);
    Expr *found = nought;
    for (int32_t i = 1; i <= roll->most_sides; i++) {
        const int32_t face = strcmp(call->name.key, "highest") == 0 ? i : roll->most_sides + 1 - i;
        Expr *const shows =
            binary(k, OP_GREATER, FLAG_TYPE, tally_of_face(k, roll, face, call), nought, call);
        Expr *const either_face = unary(k, EXPR_CONDITIONAL, NUMBER_TYPE, shows, call);
        either_face->conditional.then = new_constant(k, NUMBER_TYPE, face, call);
        either_face->conditional.otherwise = found;
        found = either_face;
    }
    return found;
}

/* ---- One roll against another. In a roll with `each`, only the successes take part. ---- */

typedef struct {
    Variable *ours, *theirs;
    int32_t sides;
} Contest;

static bool require_contest(Checker *k, const Node *call, Contest *contest)
{
    const char *const example =
        arena_format(k->arena, "name two rolls, as in: %s(attack, defence)", call->name.key);
    if (!has_arguments(k, call, 2, 2, example))
        return false;
    *contest = (Contest){countable_roll(k, call, 0), countable_roll(k, call, 1), 0};
    if (contest->ours == NULL || contest->theirs == NULL)
        return false;
    contest->sides = rr_max(contest->ours->most_sides, contest->theirs->most_sides);
    return true;
}

/* How many of those that take part show from `low` to `high`. */
static Expr *showing(Checker *k, Variable *roll, int32_t low, int32_t high, const Node *call)
{
    Expr *const faces = new_range(k, NUMBER_TYPE, new_constant(k, NUMBER_TYPE, low, call),
                                  new_constant(k, NUMBER_TYPE, high, call), false, call);
    Expr *const tally = unary(k, EXPR_TALLY, NUMBER_TYPE, faces, call);
    tally->variable = roll;
    tally->of_successes = roll->wants_successes = roll->counts_each_die;
    roll->wants_every_face = true;
    return tally;
}

/* beating(ours, theirs): how many of our dice are higher than their best. */
Expr *check_beating(Checker *k, const Node *call)
{
    Contest contest;
    if (!require_contest(k, call, &contest))
        return error_expr(k, call);
    Expr *const nought = new_constant(k, NUMBER_TYPE, 0, call);
    Expr *found = showing(k, contest.ours, 1, contest.sides, call);
    for (int32_t best = 1; best <= contest.sides; best++) {
        Expr *const shows =
            binary(k, OP_GREATER, FLAG_TYPE, showing(k, contest.theirs, best, best, call), nought, call);
        Expr *const either_count = unary(k, EXPR_CONDITIONAL, NUMBER_TYPE, shows, call);
        either_count->conditional.then = showing(k, contest.ours, best + 1, contest.sides, call);
        either_count->conditional.otherwise = found;
        found = either_count;
    }
    return found;
}

/* pairs_won(ours, theirs) and pairs_tied(ours, theirs). With both lined up from the highest, their dice of
 * one face fill a run of places, and so do our dice that are higher, or equal. The runs overlap in the pairs
 * that count. */
Expr *check_pairs(Checker *k, const Node *call)
{
    Contest contest;
    if (!require_contest(k, call, &contest))
        return error_expr(k, call);
    const bool counts_ties = strcmp(call->name.key, "pairs_tied") == 0;
    const int32_t top = contest.sides;
    Expr *const nought = new_constant(k, NUMBER_TYPE, 0, call);
    Expr *pairs = nought;
    for (int32_t face = top; face >= 1; face--) {
        Expr *start = showing(k, contest.theirs, face + 1, top, call);
        if (counts_ties)
            start = internal(k, "max", start, showing(k, contest.ours, face + 1, top, call), call);
        Expr *const end = internal(k, "min", showing(k, contest.theirs, face, top, call),
                                   showing(k, contest.ours, face + !counts_ties, top, call), call);
        Expr *const overlap =
            internal(k, "max", binary(k, OP_SUBTRACT, NUMBER_TYPE, end, start, call), nought, call);
        pairs = binary(k, OP_ADD, NUMBER_TYPE, pairs, overlap, call);
    }
    return pairs;
}
