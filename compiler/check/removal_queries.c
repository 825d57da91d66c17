/* Copies the conditions on the way to each removal into a procedure of their own. */
#include "check/removal_queries.h"

#include "check/checker.h"

enum { MOST_QUERIES = 40, MOST_GUARDS = 40 };

/* One condition on the way to a statement, with those before it. */
typedef struct Guard {
    Expr *condition;
    bool encloses; /* Unlike a need, or an `if` that left the procedure early. */
    const struct Guard *outer;
} Guard;

typedef struct {
    Checker *k;
    const Procedure *procedure; /* The one being searched. */
    Table lets;                 /* By Variable. */
    Table removed;              /* By Procedure: the parameter that it always removes. */
} Search;

/* A query in the making. */
typedef struct {
    Search *search;
    Procedure *query;
    Table known; /* The variables that have a value in it. */
    bool is_known, is_sure;
} Copy;

static bool can_work_out(Copy *copy, Expr *expr);

/* A modifier that hangs on anything but the unit is for circumstances, and is left out. */
static bool copy_let(Copy *copy, const Variable *variable)
{
    Arena *const arena = copy->search->k->arena;
    const Stmt *const let = table_get_for(&copy->search->lets, variable);
    if (let == NULL || variable->is_assigned || variable->is_roll || !can_work_out(copy, let->value))
        return false;
    Stmt *const own = NEW(arena, Stmt);
    *own = *let;
    own->modifiers = (ModifierList){0};
    EACH (Modifier, modifier, let->modifiers) {
        if (can_work_out(copy, modifier->condition) && can_work_out(copy, modifier->amount))
            PUSH(arena, own->modifiers, modifier);
    }
    PUSH(arena, copy->query->body, own);
    table_put_for(arena, &copy->known, variable, variable);
    return true;
}

static void require_variable(void *context, Expr *expr)
{
    Copy *const copy = context;
    if (expr->kind == EXPR_QUERY || expr->kind == EXPR_WITH)
        table_put_for(copy->search->k->arena, &copy->known, expr->variable, expr);
    else if (copy->is_known && expr->variable != NULL && table_get_for(&copy->known, expr->variable) == NULL)
        copy->is_known = copy_let(copy, expr->variable);
}

static bool can_work_out(Copy *copy, Expr *expr)
{
    copy->is_known = expr_effects(expr) == 0;
    visit_expression(&(Visitor){.expression = require_variable, .context = copy}, expr);
    return copy->is_known;
}

/* As much of a condition as hangs on the unit alone, or NULL. */
static Expr *known_part(Copy *copy, Expr *condition)
{
    if (!is_logic(condition))
        return can_work_out(copy, condition) ? condition : NULL;
    Expr *const left = known_part(copy, condition->binary.left);
    Expr *const right = known_part(copy, condition->binary.right);
    if (left != NULL && right != NULL)
        return binary(copy->search->k, condition->op, FLAG_TYPE, left, right, condition->node);
    copy->is_sure &= condition->op == OP_OR;
    return left != NULL ? left : right;
}

static void add_answer(Copy *copy, Expr *unless, int64_t answer)
{
    Checker *const k = copy->search->k;
    StmtList *out = &copy->query->body;
    if (unless != NULL) {
        Stmt *const test = add_statement(k, out, STMT_IF, copy->query->node);
        test->value = negation(k, unless);
        out = &test->body;
    }
    add_statement(k, out, STMT_RESULT, copy->query->node)->value =
        new_constant(k, NUMBER_TYPE, answer, copy->query->node);
}

static void add_query(Search *search, Variable *unit, const Guard *guards)
{
    Checker *const k = search->k;
    Procedure *const query = NEW(k->arena, Procedure);
    *query = (Procedure){.name = search->procedure->name,
                         .node = search->procedure->node,
                         .kind = PROCEDURE_QUERY,
                         .result = NUMBER_TYPE,
                         .original = search->procedure};
    Copy copy = {.search = search, .query = query, .is_sure = true};
    PUSH(k->arena, query->parameters, unit);
    table_put_for(k->arena, &copy.known, unit, unit);
    const Guard *nearest = guards;
    while (nearest != NULL && !nearest->encloses)
        nearest = nearest->outer;
    nearest = nearest != NULL ? nearest : guards;
    Expr *const test = known_part(&copy, nearest->condition);
    if (test == NULL)
        return;
    add_answer(&copy, test, 0);
    for (int32_t count = 0; guards != NULL && count < MOST_GUARDS; guards = guards->outer, count++) {
        Expr *const known = guards == nearest ? test : known_part(&copy, guards->condition);
        copy.is_sure &= known != NULL;
        if (known != NULL && guards != nearest)
            add_answer(&copy, known, 1);
    }
    add_answer(&copy, NULL, copy.is_sure ? 3 : 2);
    PUSH(k->arena, k->rules->queries, query);
}

/* The variable whose unit an action takes off the table, or NULL. */
static Variable *removed_by(const Search *search, const Expr *action)
{
    if (action == NULL || (action->kind != EXPR_CALL && !is_builtin(action, "leave")))
        return NULL;
    for (size_t i = 0; i < action->items.count; i++) {
        const bool is_removed =
            action->kind != EXPR_CALL || action->procedure == search->k->rules->removal ||
            action->procedure->parameters.items[i] == table_get_for(&search->removed, action->procedure);
        if (is_removed && action->items.items[i]->kind == EXPR_VARIABLE)
            return action->items.items[i]->variable;
    }
    return NULL;
}

static const Guard *guarded(const Search *search, const Guard *outer, Expr *condition, bool encloses)
{
    if (condition == NULL)
        return outer;
    Guard *const guard = NEW(search->k->arena, Guard);
    *guard = (Guard){condition, encloses, outer};
    return guard;
}

/* A choice is made by a player, so the unit alone cannot tell it. */
static Expr *unknown_condition(Checker *k, const Node *node)
{
    return variable_expr(k, new_variable(k, node->name, FLAG_TYPE, node), node);
}

static void search_statements(Search *search, const StmtList *statements, const Guard *guards);

static void search_within(Search *search, const Stmt *stmt, const Guard *guards)
{
    Checker *const k = search->k;
    /* A `remove` has a test of its own, that the unit has not gone already. */
    const bool is_test =
        (stmt->kind == STMT_IF && stmt->node->kind != NODE_REMOVE) || stmt->kind == STMT_WHILE;
    if (stmt->kind == STMT_CHOOSE)
        guards = guarded(search, guards, unknown_condition(k, stmt->node), true);
    search_statements(search, &stmt->body,
                      guarded(search, guards, is_test ? stmt->value : stmt->condition, true));
    for (size_t i = 0; stmt->choice != NULL && i < stmt->choice->options.count; i++)
        search_statements(search, &stmt->choice->options.items[i]->body, guards);
    EACH (const Row, row, stmt->rows) {
        search_statements(search, &row->body, guarded(search, guards, row->test, true));
        guards = guarded(search, guards, negation(k, row->test), true);
    }
    search_statements(search, &stmt->otherwise,
                      guarded(search, guards, is_test ? negation(k, stmt->value) : NULL, true));
}

static void search_statements(Search *search, const StmtList *statements, const Guard *guards)
{
    Checker *const k = search->k;
    EACH (const Stmt, stmt, *statements) {
        Variable *const unit = removed_by(search, stmt->value);
        if (unit != NULL && guards == NULL)
            table_put_for(k->arena, &search->removed, search->procedure, unit);
        else if (unit != NULL && k->rules->queries.count < MOST_QUERIES)
            add_query(search, unit, guards);
        if (stmt->kind == STMT_LET)
            table_put_for(k->arena, &search->lets, stmt->variable, stmt);
        search_within(search, stmt, guards);
        if (stmt->kind == STMT_NEED && stmt->rule == NULL)
            guards = guarded(search, guards, stmt->value, false);
        else if (stmt->kind == STMT_IF && always_ends(&stmt->body))
            guards = guarded(search, guards, negation(k, stmt->value), false);
    }
}

void add_removal_queries(Compilation *c, Ruleset *rules)
{
    Checker k = {.c = c, .arena = c->arena, .rules = rules};
    Search search = {.k = &k};
    EACH (const Procedure, procedure, rules->procedures) {
        search.procedure = procedure;
        search_statements(&search, &procedure->body, NULL);
    }
    EACH (Procedure, query, rules->queries) {
        query->index = (int32_t)rules->procedures.count;
        PUSH(c->arena, rules->procedures, query);
    }
}
