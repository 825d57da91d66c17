/* Finds the rolls and choices that set secrets, and the values that a secret may take. */
#include "emit/secrets.h"
#include "ramrod_inline.h"

/* Chains of lets are followed this far. */
enum { DEEPEST_FLOW = 8, MOST_DESTINATIONS = 8 };

static const RrPattern UNKNOWN = {RR_NONE, 0};

typedef struct {
    Emitter *e;
    SecretFlow *flow;
    const Procedure *procedure;
    const Stmt *stmt;
    const Variable *variable; /* Whose assignments are being followed. */
    Destination destination;
    int32_t depth, togethers;
    bool is_found;
} Search;

bool is_guarded(const Emitter *e, const Field *field)
{
    return is_secret_field(field) ||
           (e->secrets->has_hidden_units && field->node == NULL && field->family->index == RR_FAMILY_UNIT &&
            field->index <= RR_FIELD_FACING);
}

const Field *field_read_by(const Expr *expr)
{
    if (expr->kind == EXPR_FIELD || expr->kind == EXPR_STARTING)
        return expr->field;
    if (expr->kind != EXPR_CALL || expr->procedure->kind != PROCEDURE_READER || expr->items.count == 0)
        return NULL;
    EACH (Field, field, expr->items.items[0]->type.family->fields) {
        if (field->reader == expr->procedure)
            return field;
    }
    return NULL;
}

void visit_carried(Expr *expr, void (*visit)(void *context, Expr *part), void *context)
{
    if (expr == NULL)
        return;
    visit(context, expr);
    const bool is_state =
        (expr->kind == EXPR_FIELD || expr->kind == EXPR_STARTING) && is_in_state(expr->field->family);
    if (is_state || expr->kind == EXPR_DICE || expr->kind == EXPR_QUERY)
        return;
    for (size_t i = 0; i < EXPR_OPERANDS; i++)
        visit_carried(expr->operands[i], visit, context);
    EACH (Expr, item, expr->items) {
        if (item->kind != EXPR_VARIABLE || item->type.kind != RR_TYPE_MEMBER ||
            !is_in_state(item->type.family) || expr->kind == EXPR_SET || is_builtin(expr, "centre"))
            visit_carried(item, visit, context);
    }
}

DestinationList destinations_of(const Emitter *e, const Variable *variable)
{
    const DestinationList *const list = table_get_for(&e->secrets->destinations, variable);
    return list != NULL ? *list : (DestinationList){0};
}

/* ---- Ranges ---- */

static RrPattern range_of(const Emitter *e, const Expr *expr, int32_t depth);

static RrPattern range_between(int64_t low, int64_t high)
{
    return rr_overflows(low) || rr_overflows(high) ? UNKNOWN : (RrPattern){(int32_t)low, (int32_t)high};
}

static RrPattern range_defined(const Emitter *e, const Variable *variable, int32_t depth)
{
    const Stmt *const definition = table_get_for(&e->secrets->definitions, variable);
    if (definition == NULL || !is_amount(variable->type))
        return UNKNOWN;
    if (definition->kind == STMT_LET)
        return range_of(e, definition->value, depth + 1);
    const Expr *const source = definition->choice->source;
    if (definition->choice->kind != CHOICE_RANGE || source->kind != EXPR_RANGE)
        return definition->choice->kind == CHOICE_RANGE && source->kind == EXPR_CONSTANT
                   ? source->constant.pattern
                   : UNKNOWN;
    const RrPattern low = range_of(e, source->range.low, depth + 1);
    const RrPattern high = range_of(e, source->range.high, depth + 1);
    return low.low == RR_NONE || high.low == RR_NONE ? UNKNOWN : (RrPattern){low.low, high.high};
}

RrPattern range_of_variable(const Emitter *e, const Variable *variable)
{
    return range_defined(e, variable, 0);
}

/* A field is taken to stay within the values that everybody starts with, and nothing. */
static RrPattern range_of_field(const Field *field)
{
    RrPattern range = {0, is_secret_field(field) || is_none(field->initial) ? 0
                                                                            : field->initial->constant.whole};
    EACH (Member, member, field->family->members) {
        if (!is_secret_field(field) && member->values != NULL)
            range.high = rr_max(range.high, member->values[field->index]->constant.whole);
    }
    return range.high > 0 ? range : UNKNOWN;
}

static RrPattern range_of(const Emitter *e, const Expr *expr, int32_t depth)
{
    if (expr == NULL || depth > DEEPEST_FLOW || !is_amount(expr->type))
        return UNKNOWN;
    if (expr->kind == EXPR_CONSTANT)
        return (RrPattern){expr->constant.whole, expr->constant.whole};
    if (expr->kind == EXPR_VARIABLE)
        return range_defined(e, expr->variable, depth);
    if (expr->kind == EXPR_FIELD)
        return range_of_field(expr->field);
    const bool is_sum = expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT);
    if (!is_sum && expr->kind != EXPR_DICE)
        return UNKNOWN;
    const RrPattern a = range_of(e, expr->operands[0], depth + 1),
                    b = range_of(e, expr->operands[1], depth + 1);
    if (a.low == RR_NONE || b.low == RR_NONE)
        return UNKNOWN;
    if (!is_sum)
        return expr->dice.score != NULL ? (RrPattern){0, a.high}
                                        : range_between(a.low, (int64_t)a.high * b.high);
    return expr->op == OP_ADD ? range_between((int64_t)a.low + b.low, (int64_t)a.high + b.high)
                              : range_between((int64_t)a.low - b.high, (int64_t)a.high - b.low);
}

static void widen_range(Search *search, const Field *field, const Expr *value)
{
    RrPattern range = range_of(search->e, value, 0);
    RrPattern *known = table_get_for(&search->flow->ranges, field);
    if (range.low == RR_NONE)
        return;
    if (known == NULL) {
        known = NEW(search->e->arena, RrPattern);
        *known = value->kind == EXPR_CONSTANT && !is_none(field->initial)
                     ? range_of(search->e, field->initial, 0)
                     : range;
        table_put_for(search->e->arena, &search->flow->ranges, field, known);
    }
    *known = (RrPattern){rr_min(known->low, range.low), rr_max(known->high, range.high)};
}

/* ---- From a secret field back to what sets it ---- */

static bool add_destination(Search *search, const Variable *variable)
{
    DestinationList *list = table_get_for(&search->flow->destinations, variable);
    if (list == NULL) {
        list = NEW(search->e->arena, DestinationList);
        table_put_for(search->e->arena, &search->flow->destinations, variable, list);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].store == search->destination.store &&
            list->items[i].field == search->destination.field)
            return false;
    }
    if (list->count < MOST_DESTINATIONS)
        PUSH(search->e->arena, *list, search->destination);
    return list->count < MOST_DESTINATIONS;
}

static void feed(void *context, Expr *part);

static void feed_from_assignments(void *context, Stmt *stmt)
{
    Search *const search = context;
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_VARIABLE &&
        stmt->target->variable == search->variable)
        visit_carried(stmt->value, feed, search);
}

static void feed(void *context, Expr *part)
{
    Search *const search = context;
    const bool is_variable =
        part->kind == EXPR_VARIABLE || part->kind == EXPR_NATURAL || part->kind == EXPR_TALLY;
    if (!is_variable || search->depth > DEEPEST_FLOW || !add_destination(search, part->variable))
        return;
    const Stmt *const definition = table_get_for(&search->flow->definitions, part->variable);
    Search deeper = *search;
    deeper.depth++;
    deeper.variable = part->variable;
    if (definition != NULL && definition->kind == STMT_LET)
        visit_carried(definition->value, feed, &deeper);
    if (part->variable->is_assigned)
        visit_procedure(&(Visitor){feed_from_assignments, NULL, &deeper, false}, search->procedure);
}

static void find_own_field(void *context, Expr *part)
{
    Search *const search = context;
    search->is_found |= part->kind == EXPR_FIELD && part->field == search->stmt->target->field;
}

static bool adds_to_field(Search *search, const Stmt *assignment)
{
    search->stmt = assignment;
    search->is_found = false;
    visit_carried(assignment->value, find_own_field, search);
    return search->is_found;
}

static bool is_field_assignment(const Stmt *stmt)
{
    return stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_FIELD;
}

static bool is_chosen(const Search *search, const Expr *expr)
{
    const Stmt *const definition = expr != NULL && expr->kind == EXPR_VARIABLE
                                       ? table_get_for(&search->flow->definitions, expr->variable)
                                       : NULL;
    return definition != NULL && definition->kind == STMT_CHOOSE;
}

static void follow_assignment(Search *search, const Stmt *stmt)
{
    const Expr *const target = stmt->target;
    const bool is_added = adds_to_field(search, stmt);
    if (!is_added && is_amount(target->type))
        widen_range(search, target->field, stmt->value);
    if (!is_guarded(search->e, target->field))
        return;
    search->destination = (Destination){target->field, target->owner, stmt, is_added};
    visit_carried(stmt->value, feed, search);
    /* Picking the unit that gets a secret mark gives the mark away. */
    if (is_secret_field(target->field) && stmt->value->kind == EXPR_CONSTANT &&
        is_chosen(search, target->owner))
        add_destination(search, target->owner->variable);
}

/* An option sets a secret if that is the first thing that it does. */
static void follow_options(Search *search, const Stmt *choice)
{
    EACH (Option, option, choice->choice->options) {
        const Stmt *const first = option->body.count > 0 ? option->body.items[0] : NULL;
        if (first == NULL || !is_field_assignment(first) || !is_secret_field(first->target->field))
            continue;
        search->destination = (Destination){first->target->field, first->target->owner, first, false};
        if (option->body.count == 1 || !adds_to_field(search, first))
            add_destination(search, choice->variable);
    }
}

const Expr *argument_for(const Expr *call, const Expr *parameter)
{
    for (size_t i = 0; parameter != NULL && i < call->items.count; i++) {
        if (parameter->kind == EXPR_VARIABLE && parameter->variable == call->procedure->parameters.items[i])
            return call->items.items[i];
    }
    return parameter != NULL && parameter->kind == EXPR_CONSTANT ? parameter : NULL;
}

static void follow_call(void *context, Expr *call)
{
    Search *const search = context;
    if (is_builtin(call, "place") && search->flow->has_hidden_units) {
        const Field *const at = family_of(search->e->rules, RR_FAMILY_UNIT)->fields.items[RR_FIELD_AT];
        search->destination = (Destination){at, call->items.items[0], search->stmt, false};
        visit_carried(call->items.items[1], feed, search);
    }
    for (size_t i = 0; call->kind == EXPR_CALL && i < call->items.count; i++) {
        const DestinationList list = destinations_of(search->e, call->procedure->parameters.items[i]);
        for (size_t d = 0; d < list.count; d++) {
            const Destination *const inner = &list.items[d];
            search->destination =
                (Destination){inner->field, argument_for(call, inner->owner), search->stmt, inner->is_added};
            if (!inner->is_added && is_amount(inner->field->type))
                widen_range(search, inner->field, call->items.items[i]);
            visit_carried(call->items.items[i], feed, search);
        }
    }
}

static void follow_statement(void *context, Stmt *stmt)
{
    Search *const search = context;
    if (is_field_assignment(stmt))
        follow_assignment(search, stmt);
    else if (stmt->kind == STMT_CHOOSE)
        follow_options(search, stmt);
    search->stmt = stmt;
}

/* ---- Onward: what is written inside together, and the locals that may hold a secret ---- */

static void note_written(Search *search, const void *thing)
{
    table_put_for(search->e->arena, &search->flow->is_written, thing, search->flow);
}

static void note_written_field(Search *search, const Stmt *stmt)
{
    if (is_field_assignment(stmt) && stmt->target->field->node != NULL)
        note_written(search, stmt->target->field);
}

static void note_holder(Search *search, const Variable *variable)
{
    table_put_for(search->e->arena, &search->flow->may_hold_secret, variable, search->flow);
}

static void find_secret(void *context, Expr *part)
{
    Search *const search = context;
    const Field *const field = field_read_by(part);
    const bool is_of_hand = is_builtin(part, "deal") || is_builtin(part, "hand") || is_builtin(part, "held");
    search->is_found |=
        (field != NULL && is_guarded(search->e, field)) ||
        (is_of_hand && has_flag(part->items.items[0]->type.family->node, FLAG_SECRET)) ||
        (part->variable != NULL && table_get_for(&search->flow->may_hold_secret, part->variable) != NULL);
}

static bool carries_secret(Search *search, Expr *value)
{
    search->is_found = false;
    visit_carried(value, find_secret, search);
    return search->is_found;
}

static void follow_local(Search *search, const Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_VARIABLE &&
        (search->togethers > 0 || carries_secret(search, stmt->value)))
        note_holder(search, stmt->target->variable);
    if (stmt->kind != STMT_LET && stmt->kind != STMT_CHOOSE)
        return;
    const bool is_new = stmt->kind == STMT_CHOOSE || expr_effects(stmt->value) != 0;
    if ((is_new && (search->togethers > 0 || destinations_of(search->e, stmt->variable).count > 0)) ||
        carries_secret(search, stmt->value))
        note_holder(search, stmt->variable);
}

/* A unit, side or group is never itself the secret, since the call is told as its deed. */
static void follow_arguments(Search *search, const Expr *call)
{
    for (size_t i = 0; i < call->items.count; i++) {
        const Variable *const parameter = call->procedure->parameters.items[i];
        const bool is_party = parameter->type.kind == RR_TYPE_MEMBER && is_in_state(parameter->type.family);
        if (!is_party && carries_secret(search, call->items.items[i]))
            note_holder(search, parameter);
    }
}

static void follow_writing(void *context, Stmt *stmt)
{
    Search *const search = context;
    follow_local(search, stmt);
    if (search->togethers > 0 && stmt->kind == STMT_ASSIGN && is_chosen(search, stmt->value))
        note_written_field(search, stmt);
    if (search->togethers == 0 || stmt->kind != STMT_CHOOSE)
        return;
    note_written(search, stmt->variable);
    EACH (Option, option, stmt->choice->options) {
        if (option->body.count == 1 && option->body.items[0]->kind == STMT_ASSIGN &&
            option->body.items[0]->value->kind == EXPR_CONSTANT)
            note_written_field(search, option->body.items[0]);
    }
}

static void follow_together(void *context, Expr *expr)
{
    Search *const search = context;
    search->togethers += is_builtin(expr, "begin_together") - is_builtin(expr, "end_together");
    if (search->togethers > 0 && expr->kind == EXPR_CALL)
        note_written(search, expr->procedure);
    if (expr->kind == EXPR_CALL && (expr->procedure->effects & EFFECT_CHOOSES) != 0)
        follow_arguments(search, expr);
}

/* ---- The whole rules ---- */

static void note_definition(void *context, Stmt *stmt)
{
    const Search *const search = context;
    if (stmt->kind == STMT_LET || stmt->kind == STMT_CHOOSE)
        table_put_for(search->e->arena, &search->flow->definitions, stmt->variable, stmt);
}

static void note_forms(void *context, Expr *expr)
{
    const Search *const search = context;
    search->flow->has_hidden_units |= is_builtin(expr, "hide");
    search->flow->has_together |= is_builtin(expr, "begin_together");
}

void find_secret_flow(Emitter *e)
{
    if (!e->rules->has_secrets)
        return;
    const ProcedureList *const procedures = &e->rules->procedures;
    Search search = {.e = e, .flow = NEW(e->arena, SecretFlow)};
    e->secrets = search.flow;
    EACH (Member, unit, family_of(e->rules, RR_FAMILY_UNIT)->members)
        search.flow->has_hidden_units |= starts_hidden(unit);
    visit_rules(&(Visitor){note_definition, note_forms, &search, false}, e->rules);
    EACH (Procedure, procedure, *procedures) {
        search.procedure = procedure;
        visit_procedure(&(Visitor){follow_statement, follow_call, &search, false}, procedure);
    }
    for (size_t i = procedures->count; i-- > 0;) {
        search.togethers = table_get_for(&search.flow->is_written, procedures->items[i]) != NULL;
        visit_procedure(&(Visitor){follow_writing, follow_together, &search, false}, procedures->items[i]);
    }
}
