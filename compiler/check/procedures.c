/* Procedures of every kind: their parameters, needs, triggers and results. */
#include "check/checker.h"

Draft *new_draft(Checker *k, ProcedureKind kind, Name name, const Node *node)
{
    Draft *const draft = NEW(k->arena, Draft);
    draft->procedure = (Procedure){.name = name, .node = node, .kind = kind};
    PUSH(k->arena, k->drafts, draft);
    return draft;
}

static void check_parameters(Checker *k, Procedure *procedure)
{
    if (procedure->node->items.count > MAX_PARAMETERS)
        reject(k, procedure->node->items.items[MAX_PARAMETERS], "a procedure may have 32",
               "too many parameters");
    EACH (Node, node, procedure->node->items) {
        const Type type = check_type(k, node->subject);
        Expr *initial = node->value == NULL ? NULL : check_as(k, node->value, type);
        if (initial != NULL && type.kind == RR_TYPE_SET)
            initial = reject(k, node->value, "give the set in each call", "a set cannot have a default");
        Variable *const parameter = declare_variable(k, node->name, type, node);
        parameter->initial = initial;
        PUSH(k->arena, procedure->parameters, parameter);
    }
}

/* ---- Needs ---- */

static void find_need(void *found, Stmt *stmt)
{
    if (stmt->kind == STMT_NEED && *(Stmt **)found == NULL)
        *(Stmt **)found = stmt;
}

static bool holds_need(const Node *node)
{
    if (node == NULL || is_expression(node) || node->kind == NODE_CHOOSE)
        return false;
    EACH (Node, item, node->items) {
        if (holds_need(item))
            return true;
    }
    return node->kind == NODE_NEED || holds_need(node->body) || holds_need(node->otherwise);
}

/* Triggers with effects are left out of a mere question, so a variant may put one on an early value. */
static void require_needs_first(Checker *k, const Procedure *procedure, const StmtList *opening)
{
    uint32_t effects = 0;
    EACH (Variable, parameter, procedure->parameters) {
        if (procedure->needs_end > 0)
            require_pure(k, parameter->initial, "a default of a procedure with needs");
    }
    EACH (Stmt, stmt, *opening) {
        const StmtList one = {&stmt, 1, 1};
        effects |= stmt->kind == STMT_TRIGGER ? 0 : statement_effects(&one);
        Stmt *need = NULL;
        visit_statements(&(Visitor){find_need, NULL, &need, false}, &one);
        if (need != NULL && effects != 0) {
            reject(k, need->node, "move it up, or use \"if\" here",
                   "a need must come before any dice, choice or change");
            return;
        }
    }
}

/* What follows the last need: the rules that forbid the procedure, and then those that run before it. */
static void end_opening(Checker *k, StmtList *body)
{
    Procedure *const procedure = &k->frame.draft->procedure;
    hooks_at(k, NODE_ALLOW, NULL, NULL);
    const HookList forbids = hooks_at(k, NODE_FORBID, NULL, NULL);
    EACH (Hook, hook, forbids) {
        Stmt *const need = add_statement(k, body, STMT_NEED, hook->node);
        need->rule = hook->rule;
        need->label = hook->node->name.text != NULL ? hook->node->name.text : hook->rule->name.text;
        need->value = negation(k, any_hook_applies(k, &(HookList){&hook, 1, 1}));
    }
    procedure->needs_end = body->count;
    require_needs_first(k, procedure, body);
    k->frame.needs_allowed = false;
    if (procedure->kind == PROCEDURE_TURN)
        add_action(k, body, internal(k, "lapse", NULL, NULL, procedure->node));
    weave_triggers(k, NODE_BEFORE, NULL, body);
}

/* ---- Bodies. Each gives how many of the procedure's names are sure to have a value at its end. ---- */

static size_t check_statements(Checker *k, const NodeList *statements, StmtList *body)
{
    size_t opening = statements->count;
    while (opening > 0 && !holds_need(statements->items[opening - 1]))
        opening--;
    size_t lasting = k->frame.scope->variables.count;
    for (size_t i = 0; i <= statements->count; i++) {
        if (i == opening)
            end_opening(k, body);
        if (i < statements->count && statements->items[i]->kind != NODE_ROW)
            check_statement(k, statements->items[i], body);
        if (!k->frame.draft->may_have_ended)
            lasting = k->frame.scope->variables.count;
    }
    return lasting;
}

static size_t check_table(Checker *k, const Node *table, StmtList *body)
{
    const size_t lasting = check_statements(k, &table->body->items, body);
    check_let(k, table->value, body);
    const bool is_roll_lasting = !k->frame.draft->may_have_ended;
    Expr *const roll = variable_expr(k, find_variable(k, table->value->name.key), table->value);
    check_rows(k, roll, table, &table->body->items, body);
    return is_roll_lasting ? k->frame.scope->variables.count : lasting;
}

/* A procedure that is one value, which takes modifiers at the procedure's own address. */
static void give_modified(Checker *k, Expr *value, const NodeList *own, const HookList *hooks, StmtList *body)
{
    const Procedure *const procedure = &k->frame.draft->procedure;
    if (own->count > 0 || hooks->count > 0) {
        Stmt *const let = add_statement(k, body, STMT_LET, procedure->node);
        let->label = procedure->name.text;
        let->value = value;
        let->variable = new_variable(k, plain_name(k, "value"), value->type, NULL);
        claim_pools(let->variable, value);
        check_modifiers(k, let, own, hooks, NULL);
        value = variable_expr(k, let->variable, procedure->node);
    }
    add_result(k, value, procedure->node, body);
}

static void check_formula(Checker *k, const Node *node, StmtList *body)
{
    const bool is_let = node->kind == NODE_LET;
    Expr *const value = is_let && node->subject != NULL
                            ? check_as(k, node->value, check_type(k, node->subject))
                            : check_value(k, node->value, NO_TYPE);
    const HookList hooks = hooks_at(k, NODE_MODIFY, NULL, NULL);
    give_modified(k, value, is_let ? &node->items : &(NodeList){0}, &hooks, body);
}

static void check_reader(Checker *k, Draft *draft, StmtList *body)
{
    Field *const field = draft->field;
    Expr *owner = NULL;
    if (field->family->index != RR_FAMILY_GAME) {
        Variable *const parameter =
            declare_variable(k, field->family->name, member_type(field->family), field->node);
        PUSH(k->arena, draft->procedure.parameters, parameter);
        owner = variable_expr(k, parameter, field->node);
    }
    if (field->asks_bearer)
        PUSH(k->arena, draft->procedure.parameters,
             declare_variable(k, plain_name(k, "unit"), built_in_type(k, RR_FAMILY_UNIT), field->node));
    give_modified(k, field_expr(k, owner, field, field->node), &(NodeList){0}, &draft->hooks, body);
    if (statement_effects(body) != 0)
        reject(k, draft->hooks.items[0]->node, "put dice on the roll that uses the field",
               "the modifiers of a field cannot roll dice or change anything");
}

/* `after game.deployment` finishes the position that a game, and each example of the scenario, starts from.
 */
void finish_deployment(Checker *k, StmtList *out)
{
    Owner *const outer = k->frame.owner;
    const bool is_hidden = table_get(&k->procedures, "game") != (void *)k->rules->game;
    k->frame.owner = is_hidden ? NULL : owner_called(k, k->rules->game->name);
    note_place(k, NULL, plain_name(k, "deployment"));
    weave_triggers(k, NODE_AFTER, "deployment", out);
    k->frame.owner = outer;
}

static void add_turns(Checker *k, const Node *node, StmtList *body)
{
    finish_deployment(k, body);
    const int32_t last = k->rules->last_turn == RR_NONE ? RR_MAX_TURNS : k->rules->last_turn;
    Stmt *const loop = add_statement(k, body, STMT_FOR, node);
    loop->value = new_range(k, NUMBER_TYPE, new_constant(k, NUMBER_TYPE, 1, node),
                            new_constant(k, NUMBER_TYPE, last, node), false, node);
    loop->variable = new_variable(k, plain_name(k, "turn"), NUMBER_TYPE, NULL);
    add_action(k, &loop->body, internal(k, "set_turn", variable_expr(k, loop->variable, node), NULL, node));
    if (declares_plans(k))
        add_action(k, &loop->body, internal(k, "review_plans", NULL, NULL, node));
    add_action(k, &loop->body, call_of(k, k->rules->turn, NULL, NULL, node));
    add_action(k, &loop->body, internal(k, "test_victory", NULL, NULL, node));
}

static size_t check_body(Checker *k, Draft *draft, StmtList *body)
{
    Procedure *const procedure = &draft->procedure;
    const Node *const node = procedure->node;
    if (procedure->kind == PROCEDURE_READER) {
        check_reader(k, draft, body);
        return 0;
    }
    if (node->kind != NODE_LET)
        check_parameters(k, procedure);
    if (node->kind == NODE_TABLE && node->body != NULL && node->value != NULL && node->value->value != NULL)
        return check_table(k, node, body);
    if (node->kind == NODE_TABLE || (node->kind == NODE_CHART && node->body == NULL))
        return procedure->parameters.count; /* It is damaged. */
    const bool has_statements = node->kind != NODE_CHART && node->body != NULL;
    const size_t lasting = check_statements(k, has_statements ? &node->body->items : &(NodeList){0}, body);
    if (node->kind == NODE_CHART)
        check_chart(k, node, body);
    else if (!has_statements)
        check_formula(k, node, body);
    else if (procedure == k->rules->game)
        add_turns(k, node, body);
    else if (procedure == k->rules->removal)
        add_action(
            k, body,
            internal(k, "destroy", variable_expr(k, procedure->parameters.items[0], node), NULL, node));
    return lasting;
}

/* ---- Results ---- */

static void report_mixed_results(Checker *k, const Stmt *first, const Stmt *other, Type type)
{
    Diagnostic *const error =
        report_fault(k, other->value->node->span, "this result is %s, but another is %s",
                     is_none(other->value) ? "none" : describe_type(k->arena, other->value->type),
                     describe_type(k->arena, type));
    add_note(k->c, error, first->value->node->span, "the other is here");
    const bool has_outcome =
        is_a(k, type, RR_FAMILY_OUTCOME) || is_a(k, other->value->type, RR_FAMILY_OUTCOME);
    add_hint(k->c, error,
             has_outcome ? "a bare word that is not a local declares an outcome; check its spelling, or "
                           "put any other name in parentheses"
                         : "all of a procedure's results have one type");
}

static Type settle_results(Checker *k, const StmtList *results, StmtList *body)
{
    const Stmt *widest = NULL;
    EACH (Stmt, result, *results) {
        const Type type = result->value->type;
        if (type.kind != RR_TYPE_NOTHING &&
            (widest == NULL ||
             (is_count(widest->value->type) && is_amount(type) && !same_type(widest->value->type, type) &&
              try_convert(k, widest->value, type) != NULL)))
            widest = result;
    }
    if (widest == NULL) {
        EACH (Stmt, result, *results) {
            k->frame.draft->failed |= failed(result->value);
            result->value = NULL;
        }
        return NO_TYPE;
    }
    const Type type = widest->value->type;
    if (type.kind == RR_TYPE_SET && type.family == NULL)
        reject(k, widest->node, "name it first, as in: let found: units = []", "say what this is a set of");
    EACH (Stmt, result, *results) {
        Expr *const converted = try_convert(k, result->value, type);
        if (converted == NULL)
            report_mixed_results(k, widest, result, type);
        result->value = converted != NULL ? converted : error_expr(k, result->node);
    }
    if (type.kind == RR_TYPE_FLAG && !always_ends(body))
        add_statement(k, body, STMT_RESULT, widest->node)->value = new_constant(k, type, false, widest->node);
    return type;
}

/* Puts the body inside a statement that catches its result, for the triggers and the query that follow it. */
static void add_ending(Checker *k, Draft *draft)
{
    Procedure *const procedure = &draft->procedure;
    const StmtList inner = procedure->body;
    procedure->body = (StmtList){0};
    Stmt *const caught = add_statement(k, &procedure->body, STMT_BODY, procedure->node);
    caught->body = inner;
    open_scope(k);
    if (procedure->result.kind != RR_TYPE_NOTHING)
        k->frame.result = caught->variable =
            declare_variable(k, plain_name(k, "result"), procedure->result, NULL);
    k->frame.is_after_end = true;
    weave_triggers(k, NODE_AFTER, NULL, &caught->otherwise);
    Expr *value = caught->variable == NULL ? NULL : variable_expr(k, caught->variable, procedure->node);
    if (draft->query.count > 0) {
        value = check_values_asked(k, draft->query);
        procedure->result = value->type;
    }
    add_statement(k, &procedure->body, STMT_RESULT, procedure->node)->value = value;
}

static void check_procedure(Checker *k, Draft *draft)
{
    Procedure *const procedure = &draft->procedure;
    StmtList results = {0};
    k->frame = (Frame){.draft = draft, .results = &results, .needs_allowed = true};
    const Procedure *const named = procedure->original != NULL ? procedure->original : procedure;
    const bool is_hidden =
        procedure->kind == PROCEDURE_BUILT_IN && table_get(&k->procedures, named->name.key) != draft;
    k->frame.owner = procedure->kind == PROCEDURE_READER || is_hidden ? NULL : owner_called(k, named->name);
    if (k->frame.owner != NULL)
        k->frame.owner->name = named->name;
    open_scope(k);
    const size_t lasting = check_body(k, draft, &procedure->body);
    procedure->result = settle_results(k, &results, &procedure->body);
    k->frame.scope->variables.count = lasting;
    if (draft->query.count > 0 || hooks_at(k, NODE_AFTER, NULL, NULL).count > 0)
        add_ending(k, draft);
    procedure->effects = statement_effects(&procedure->body);
    EACH (Variable, parameter, procedure->parameters)
        procedure->effects |= expr_effects(parameter->initial);
}

static void report_recursion(Checker *k, const Procedure *procedure, const Node *use)
{
    const bool is_implied = procedure->kind == PROCEDURE_BUILT_IN || procedure->kind == PROCEDURE_READER;
    const bool is_by_removal =
        procedure == k->rules->removal || &k->frame.draft->procedure == k->rules->removal;
    reject(k, use,
           is_by_removal ? "a trigger on removal cannot call a procedure that removes a unit; write its "
                           "steps out in the trigger, where \"remove\" is allowed"
           : is_implied
               ? "this needs the very thing that it is helping to work out; ask about something simpler"
               : "a procedure cannot call itself, even by way of others; use \"while\" to go round again",
           "this leads back to \"%s\", which has not finished", procedure->name.text);
}

/* Whether a procedure is sound, given the count of faults before it was checked. */
bool is_sound_since(const Checker *k, const Procedure *procedure, size_t faults)
{
    bool is_sound = k->faults == faults && !k->gave_up && !is_damaged(k, procedure->node);
    EACH (Procedure, callee, procedure->callees)
        is_sound = is_sound && callee->is_sound;
    EACH (Rule, rule, procedure->rules)
        is_sound = is_sound && !is_damaged(k, rule->node);
    return is_sound;
}

/* Checks a procedure if that is still to do, and says whether it can be called. */
bool require_procedure(Checker *k, Procedure *procedure, const Node *use)
{
    Draft *const draft = (Draft *)procedure;
    if (draft->progress == BEING_CHECKED) {
        report_recursion(k, procedure, use);
        return false;
    }
    if (draft->progress == UNCHECKED && enter_depth(k, use)) {
        const Frame outer = k->frame;
        const size_t errors = k->c->error_count;
        const size_t faults = k->faults;
        draft->progress = BEING_CHECKED;
        check_procedure(k, draft);
        draft->progress = CHECKED;
        draft->failed |= k->c->error_count > errors;
        procedure->is_sound = is_sound_since(k, procedure, faults);
        k->frame = outer;
        k->depth--;
        procedure->index = (int32_t)k->rules->procedures.count;
        PUSH(k->arena, k->rules->procedures, procedure);
    }
    return draft->progress == CHECKED && !is_damaged(k, procedure->node) &&
           !(draft->failed && procedure->result.kind == RR_TYPE_NOTHING);
}
