/* Finds how much a unit can take, by trying each count against the conditions on which the rules remove it.
 */
#include "print/sheet/roster_boxes.h"

#include "model/builtins.h"

#include <math.h>

enum { LONGEST_TRACK = 120, MOST_REMOVALS = 40, MOST_WORK = 500 };

typedef struct {
    const Procedure *procedure;
    const Expr *condition;
} Removal;

typedef struct {
    const Field *field;
    const Procedure *procedure;
    bool rises;
} Tally;

struct Tracks {
    Arena *arena;
    const Procedure *procedure; /* The one being searched. */
    LIST(Removal) removals;
    LIST(Tally) tallies;
};

static bool removes(const StmtList *body)
{
    EACH (const Stmt, stmt, *body) {
        if (stmt->node->kind == NODE_REMOVE || (stmt->kind == STMT_DO && is_builtin(stmt->value, "leave")))
            return true;
    }
    return false;
}

static void note_statement(void *context, Stmt *stmt)
{
    Tracks *const tracks = context;
    const Expr *const condition = stmt->kind == STMT_IF ? stmt->value : stmt->condition;
    if (condition != NULL && stmt->kind != STMT_CHOOSE && stmt->node->kind != NODE_REMOVE &&
        removes(&stmt->body) && tracks->removals.count < MOST_REMOVALS)
        PUSH(tracks->arena, tracks->removals, ((Removal){tracks->procedure, condition}));
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_FIELD && stmt->node->kind == NODE_ASSIGN &&
        stmt->node->op != OP_SET)
        PUSH(tracks->arena, tracks->tallies,
             ((Tally){stmt->target->field, tracks->procedure, stmt->node->op == OP_ADD}));
}

Tracks *find_tracks(Arena *arena, const Ruleset *rules)
{
    Tracks *const tracks = NEW(arena, Tracks);
    tracks->arena = arena;
    EACH (const Procedure, procedure, rules->procedures) {
        tracks->procedure = procedure;
        visit_procedure(&(Visitor){.statement = note_statement, .context = tracks}, procedure);
    }
    return tracks;
}

/* A unit as it starts, but for one field. Whatever depends on anything else is NAN. */
typedef struct {
    const Member *unit;
    const Field *field;
    double value;
    int32_t work;
} Trial;

typedef struct Binding {
    const Variable *variable;
    double value;
    const struct Binding *outer;
} Binding;

static double evaluate(Trial *trial, const Expr *expr, const Binding *bindings);

static double constant_value(const Expr *constant)
{
    return constant->kind != EXPR_CONSTANT || is_none(constant) ? NAN : (double)constant->constant.whole;
}

static double field_value(Trial *trial, const Expr *expr, const Binding *bindings)
{
    const Family *const family = expr->field->family;
    if (family == trial->unit->family)
        return expr->field == trial->field && expr->kind == EXPR_FIELD
                   ? trial->value
                   : constant_value(trial->unit->values[expr->field->index]);
    const double owner = expr->a == NULL ? NAN : evaluate(trial, expr->a, bindings);
    if (!(owner >= 0 && owner < (double)family->members.count) ||
        family->members.items[(size_t)owner]->values == NULL)
        return NAN;
    return constant_value(family->members.items[(size_t)owner]->values[expr->field->index]);
}

static double combine(Operator op, double a, double b)
{
    if ((op == OP_OR && (a == 1 || b == 1)) || (op == OP_AND && (a == 0 || b == 0)))
        return op == OP_OR;
    if (isnan(a) || isnan(b))
        return NAN;
    const double results[] = {[OP_ADD] = a + b,
                              [OP_SUBTRACT] = a - b,
                              [OP_EQUAL] = a == b,
                              [OP_NOT_EQUAL] = a != b,
                              [OP_LESS] = a<b, [OP_LESS_EQUAL] = a <= b, [OP_GREATER] = a> b,
                              [OP_GREATER_EQUAL] = a >= b,
                              [OP_AND] = 1,
                              [OP_OR] = 0};
    return results[op];
}

static double matches(Trial *trial, double value, const Expr *pattern, const Binding *bindings)
{
    double low = pattern->constant.pattern.low, high = pattern->constant.pattern.high;
    if (pattern->kind == EXPR_RANGE) {
        low = pattern->a == NULL ? -INFINITY : evaluate(trial, pattern->a, bindings) + pattern->exclusive;
        high = pattern->b == NULL ? INFINITY : evaluate(trial, pattern->b, bindings);
    } else if (pattern->kind != EXPR_CONSTANT) {
        return NAN;
    }
    return combine(OP_AND, combine(OP_GREATER_EQUAL, value, low), combine(OP_LESS_EQUAL, value, high));
}

/* Follows a procedure that only names values and gives a result. Modifiers are for circumstances, so are left
 * out. */
static double run(Trial *trial, const StmtList *body, size_t next, const Binding *bindings)
{
    const Stmt *const stmt = next < body->count ? body->items[next] : NULL;
    if (stmt == NULL || stmt->value == NULL || (stmt->kind != STMT_RESULT && stmt->kind != STMT_LET))
        return NAN;
    const double value = evaluate(trial, stmt->value, bindings);
    return stmt->kind == STMT_RESULT
               ? value
               : run(trial, body, next + 1, &(Binding){stmt->variable, value, bindings});
}

static double call(Trial *trial, const Expr *expr, size_t next, const Binding *caller,
                   const Binding *arguments)
{
    if (next == expr->items.count)
        return run(trial, own_body(expr->procedure), 0, arguments);
    const Binding argument = {expr->procedure->parameters.items[next],
                              evaluate(trial, expr->items.items[next], caller), arguments};
    return call(trial, expr, next + 1, caller, &argument);
}

static double is_of_troop(const Trial *trial, const Expr *troop)
{
    const Expr *const own = trial->unit->values[RR_FIELD_TROOP];
    if (is_none(own) || troop->kind != EXPR_CONSTANT)
        return NAN;
    Member *const *const troops = own->type.family->members.items;
    return !is_none(troop) && member_within(troops[own->constant.whole], troops[troop->constant.whole]);
}

static double evaluate(Trial *trial, const Expr *expr, const Binding *bindings)
{
    if (++trial->work > MOST_WORK)
        return NAN;
    const bool is_plain = expr->kind == EXPR_NOT || expr->kind == EXPR_BINARY || expr->kind == EXPR_SCALE ||
                          expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_WITH ||
                          expr->kind == EXPR_MATCHES || expr->kind == EXPR_EFFECT ||
                          expr->kind == EXPR_COMPARE_SHARE;
    const double a = is_plain ? evaluate(trial, expr->a, bindings) : NAN;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant_value(expr);
    case EXPR_VARIABLE:
        while (bindings != NULL && bindings->variable != expr->variable)
            bindings = bindings->outer;
        return bindings == NULL ? NAN : bindings->value;
    case EXPR_FIELD:
    case EXPR_STARTING:
        return field_value(trial, expr, bindings);
    case EXPR_NOT:
        return 1 - a;
    case EXPR_EFFECT:
        return a;
    case EXPR_BINARY:
        return combine(expr->op, a, evaluate(trial, expr->b, bindings));
    case EXPR_COMPARE_SHARE:
        return combine(expr->op, a,
                       evaluate(trial, expr->b, bindings) * evaluate(trial, expr->c, bindings) / 100);
    case EXPR_SCALE: {
        const double exact = a * (expr->b == NULL ? 1 : evaluate(trial, expr->b, bindings)) /
                             (expr->c == NULL ? 1 : evaluate(trial, expr->c, bindings));
        return expr->rounding == ROUND_UP ? ceil(exact) : floor(exact);
    }
    case EXPR_CONDITIONAL:
        return isnan(a) ? NAN : evaluate(trial, a != 0 ? expr->b : expr->c, bindings);
    case EXPR_WITH:
        return evaluate(trial, expr->b, &(Binding){expr->variable, a, bindings});
    case EXPR_MATCHES:
        return matches(trial, a, expr->b, bindings);
    case EXPR_IS_TROOP:
        return is_of_troop(trial, expr->b);
    case EXPR_HAS:
        return trial->unit->specials[expr->rule->special_index];
    case EXPR_CALL:
        return call(trial, expr, 0, bindings, NULL);
    default:
        break;
    }
    if (!is_builtin(expr, "min") && !is_builtin(expr, "max"))
        return is_builtin(expr, "in_play") ? 1 : NAN;
    const double first = evaluate(trial, expr->items.items[0], bindings),
                 second = evaluate(trial, expr->items.items[1], bindings);
    return isnan(first) || isnan(second) ? NAN
           : is_builtin(expr, "min")     ? fmin(first, second)
                                         : fmax(first, second);
}

static bool holds(const Member *unit, const Field *field, double value, const Removal *removal)
{
    return evaluate(&(Trial){unit, field, value, 0}, removal->condition, NULL) == 1;
}

static bool is_tallied(const Tracks *tracks, const Field *field, bool rises, const Procedure *procedure)
{
    for (size_t i = 0; i < tracks->tallies.count; i++) {
        const Tally tally = tracks->tallies.items[i];
        if (tally.field == field && tally.rises == rises &&
            (procedure == NULL || tally.procedure == procedure))
            return true;
    }
    return false;
}

/* The fewest steps up or down that remove the unit, if that is under `length`. */
static int32_t steps_to_removal(const Tracks *tracks, const Member *unit, const Field *field, double step,
                                int32_t length)
{
    const double start = constant_value(unit->values[field->index]);
    for (size_t i = 0; i < tracks->removals.count; i++) {
        const Removal *const removal = &tracks->removals.items[i];
        /* What holds from the start is about this field only if it is tested where the field changes. */
        if (holds(unit, field, start, removal) && !is_tallied(tracks, field, step > 0, removal->procedure))
            continue;
        for (int32_t count = 1; count < length; count++) {
            if (holds(unit, field, start + count * step, removal))
                length = count;
        }
    }
    return length;
}

int32_t track_length(const Tracks *tracks, const Member *unit, const Field *field)
{
    if (field->lapses || (field->type.kind != RR_TYPE_NUMBER && field->type.kind != RR_TYPE_HALVES))
        return 0;
    const double start = constant_value(unit->values[field->index]),
                 step = field->type.kind == RR_TYPE_HALVES ? 2 : 1;
    int32_t length = LONGEST_TRACK + 1;
    if (is_tallied(tracks, field, false, NULL))
        length = steps_to_removal(tracks, unit, field, -step,
                                  start > 0 && start / step < length ? (int32_t)ceil(start / step) : length);
    if (is_tallied(tracks, field, true, NULL))
        length = steps_to_removal(tracks, unit, field, step, length);
    return length > LONGEST_TRACK ? 0 : length;
}
