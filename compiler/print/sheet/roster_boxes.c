/* Finds how much a unit can take, by trying each count against the conditions on which the rules remove it.
 */
#include "print/sheet/roster_boxes.h"

#include "model/builtins.h"
#include "print/english/printout.h"

#include <math.h>

enum { MOST_BOXES = 120, MOST_REMOVALS = 40, MOST_WORK = 500 };

typedef struct {
    const Procedure *procedure;
    const Expr *condition;
} Removal;

typedef struct {
    const Field *field;
    const Procedure *procedure;
    bool rises;
} Tally;

struct BoxRules {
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
    BoxRules *const box_rules = context;
    const Expr *const condition = stmt->kind == STMT_IF ? stmt->value : stmt->condition;
    if (condition != NULL && stmt->kind != STMT_CHOOSE && stmt->node->kind != NODE_REMOVE &&
        removes(&stmt->body) && box_rules->removals.count < MOST_REMOVALS)
        PUSH(box_rules->arena, box_rules->removals, ((Removal){box_rules->procedure, condition}));
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_FIELD && stmt->node->kind == NODE_ASSIGN &&
        stmt->node->op != OP_SET)
        PUSH(box_rules->arena, box_rules->tallies,
             ((Tally){stmt->target->field, box_rules->procedure, stmt->node->op == OP_ADD}));
}

BoxRules *find_box_rules(Arena *arena, const Ruleset *rules)
{
    BoxRules *const box_rules = NEW(arena, BoxRules);
    box_rules->arena = arena;
    EACH (const Procedure, procedure, rules->procedures) {
        box_rules->procedure = procedure;
        visit_procedure(&(Visitor){.statement = note_statement, .context = box_rules}, procedure);
    }
    return box_rules;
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

static double evaluate_or(Trial *trial, const Expr *expr, const Binding *bindings, double if_absent)
{
    return expr == NULL ? if_absent : evaluate(trial, expr, bindings);
}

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
    const double owner = evaluate_or(trial, expr->owner, bindings, NAN);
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
    const double results[] = {[OP_ADD] = a + b,       [OP_SUBTRACT] = a - b,
                              [OP_EQUAL] = a == b,    [OP_NOT_EQUAL] = a != b,
                              [OP_LESS] = (a < b),    [OP_LESS_EQUAL] = a <= b,
                              [OP_GREATER] = (a > b), [OP_GREATER_EQUAL] = a >= b,
                              [OP_AND] = 1,           [OP_OR] = 0};
    return results[op];
}

static double matches(Trial *trial, double value, const Expr *pattern, const Binding *bindings)
{
    double low = pattern->constant.pattern.low, high = pattern->constant.pattern.high;
    if (pattern->kind == EXPR_RANGE) {
        low = evaluate_or(trial, pattern->range.low, bindings, -INFINITY) + pattern->exclusive;
        high = evaluate_or(trial, pattern->range.high, bindings, INFINITY);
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

static double built_in_value(Trial *trial, const Expr *expr, const Binding *bindings)
{
    if (!is_builtin(expr, "min") && !is_builtin(expr, "max"))
        return is_builtin(expr, "in_play") ? 1 : NAN;
    const double first = evaluate(trial, expr->items.items[0], bindings),
                 second = evaluate(trial, expr->items.items[1], bindings);
    return isnan(first) || isnan(second) ? NAN
           : is_builtin(expr, "min")     ? fmin(first, second)
                                         : fmax(first, second);
}

static double evaluate(Trial *trial, const Expr *expr, const Binding *bindings)
{
    if (++trial->work > MOST_WORK)
        return NAN;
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
        return 1 - evaluate(trial, expr->operand, bindings);
    case EXPR_EFFECT:
        return evaluate(trial, expr->operand, bindings);
    case EXPR_BINARY: {
        const double left = evaluate(trial, expr->binary.left, bindings);
        return combine(expr->op, left, evaluate(trial, expr->binary.right, bindings));
    }
    case EXPR_COMPARE_SHARE:
        return combine(expr->op, evaluate(trial, expr->share.part, bindings),
                       evaluate(trial, expr->share.percent, bindings) *
                           evaluate(trial, expr->share.whole, bindings) / 100);
    case EXPR_SCALE: {
        const double exact = evaluate(trial, expr->scale.value, bindings) *
                             evaluate_or(trial, expr->scale.factor, bindings, 1) /
                             evaluate_or(trial, expr->scale.divisor, bindings, 1);
        return expr->rounding == ROUND_UP ? ceil(exact) : floor(exact);
    }
    case EXPR_CONDITIONAL: {
        const double test = evaluate(trial, expr->conditional.condition, bindings);
        return isnan(test) ? NAN
                           : evaluate(trial, test != 0 ? expr->conditional.then : expr->conditional.otherwise,
                                      bindings);
    }
    case EXPR_WITH:
        return evaluate(trial, expr->with.body,
                        &(Binding){expr->variable, evaluate(trial, expr->with.value, bindings), bindings});
    case EXPR_MATCHES:
        return matches(trial, evaluate(trial, expr->matches.value, bindings), expr->matches.pattern,
                       bindings);
    case EXPR_IS_TROOP:
        return is_of_troop(trial, expr->is_troop.ancestor);
    case EXPR_HAS:
        return trial->unit->specials[expr->rule->special_index];
    case EXPR_CALL:
        return call(trial, expr, 0, bindings, NULL);
    case EXPR_BUILTIN:
        return built_in_value(trial, expr, bindings);
    case EXPR_ERROR:
    case EXPR_NEGATE:
    case EXPR_PAIR:
    case EXPR_PART:
    case EXPR_RANGE:
    case EXPR_IS_NONE:
    case EXPR_SET:
    case EXPR_CONTAINS:
    case EXPR_QUERY:
    case EXPR_DICE:
    case EXPR_NATURAL:
    case EXPR_TALLY:
    case EXPR_DEFAULT:
    case EXPR_CAN:
        break;
    }
    return NAN;
}

static bool holds(const Member *unit, const Field *field, double value, const Removal *removal)
{
    return evaluate(&(Trial){unit, field, value, 0}, removal->condition, NULL) == 1;
}

static bool is_tallied(const BoxRules *box_rules, const Field *field, bool rises, const Procedure *procedure)
{
    for (size_t i = 0; i < box_rules->tallies.count; i++) {
        const Tally tally = box_rules->tallies.items[i];
        if (tally.field == field && tally.rises == rises &&
            (procedure == NULL || tally.procedure == procedure))
            return true;
    }
    return false;
}

/* The fewest steps up or down that remove the unit, if that is under `length`. */
static int32_t steps_to_removal(const BoxRules *box_rules, const Member *unit, const Field *field,
                                double step, int32_t length)
{
    const double start = constant_value(unit->values[field->index]);
    for (size_t i = 0; i < box_rules->removals.count; i++) {
        const Removal *const removal = &box_rules->removals.items[i];
        /* What holds from the start is about this field only if it is tested where the field changes. */
        if (holds(unit, field, start, removal) && !is_tallied(box_rules, field, step > 0, removal->procedure))
            continue;
        for (int32_t count = 1; count < length; count++) {
            if (holds(unit, field, start + count * step, removal))
                length = count;
        }
    }
    return length;
}

int32_t box_count(const BoxRules *box_rules, const Member *unit, const Field *field)
{
    if (field->lapses || !is_count(field->type))
        return 0;
    const double start = constant_value(unit->values[field->index]),
                 step = field->type.kind == RR_TYPE_HALVES ? 2 : 1;
    int32_t length = MOST_BOXES + 1;
    if (is_tallied(box_rules, field, false, NULL))
        length = steps_to_removal(box_rules, unit, field, -step,
                                  start > 0 && start / step < length ? (int32_t)ceil(start / step) : length);
    if (is_tallied(box_rules, field, true, NULL))
        length = steps_to_removal(box_rules, unit, field, step, length);
    return length > MOST_BOXES ? 0 : length;
}
