/* Walks each procedure with what is known at each place, for the checks that need it. It reports what can
 * hold nowhere itself: never-true, unreachable-row and impossible-outcome. */
#include "proofread/proofreader.h"

typedef struct {
    Proofreader *p;
    Values results;
    size_t changes; /* How many it has passed, to the game or to a variable. */
} Walk;

static const Facts *walk_statements(Walk *walk, const Facts *facts, const StmtList *statements);

/* ---- What never holds ---- */

/* A hook is woven into many places, so the verdict waits until all have been seen. */
static void note_can_hold(Proofreader *p, const Facts *facts, Unreachable unreachable, bool can_hold)
{
    Notes *const notes = notes_on(p, unreachable.node);
    if (!can_hold && !notes->was_tried) {
        unreachable.values =
            unreachable.subject == NULL ? NO_VALUES : values_of(p, facts, unreachable.subject);
        PUSH(p->arena, p->unreachables, unreachable);
    }
    notes->was_tried = true;
    notes->can_hold |= can_hold;
}

/* Tries each simple test within a condition, and says whether all of them can hold. */
static bool try_tests(Proofreader *p, const Facts *facts, const Expr *test)
{
    if (is_logic(test)) {
        const bool first_can = try_tests(p, facts, test->binary.left);
        return try_tests(p, facts, test->binary.right) && first_can;
    }
    const bool is_negated = test->kind == EXPR_NOT;
    const Expr *const plain = is_negated ? test->operand : test;
    if (plain->kind == EXPR_WITH && !is_negated && assume(p, facts, test, true) != NULL)
        return try_tests(p, facts, test->with.body);
    const bool compares = plain->kind == EXPR_MATCHES || (plain->kind == EXPR_BINARY && !is_logic(plain));
    if (!compares)
        return true;
    const bool can_hold = assume(p, facts, test, true) != NULL;
    note_can_hold(p, facts,
                  (Unreachable){.node = test->node,
                                .subject = meaning_of(p, plain->operands[0]),
                                .kind = UNREACHABLE_CONDITION},
                  can_hold);
    return can_hold;
}

/* A bare `no` is how an author switches something off. */
static void try_condition(Proofreader *p, const Facts *facts, const Expr *condition)
{
    if (facts == NULL || condition == NULL || condition->node->kind == NODE_FLAG ||
        !is_expression(condition->node))
        return;
    if (try_tests(p, facts, condition) && (expr_effects(condition) & EFFECT_CHANGES) == 0)
        note_can_hold(p, facts, (Unreachable){.node = condition->node, .kind = UNREACHABLE_CONDITION},
                      assume(p, facts, condition, true) != NULL);
}

static void try_result(Proofreader *p, const Facts *facts, const StmtList *statements, size_t place)
{
    const Stmt *const stmt = place < statements->count ? statements->items[place] : NULL;
    if (stmt != NULL && stmt->kind == STMT_RESULT && stmt->value != NULL &&
        stmt->value->kind == EXPR_CONSTANT && is_outcome(stmt->value->type) && !is_none(stmt->value))
        note_can_hold(p, facts, (Unreachable){.node = stmt->value->node, .kind = UNREACHABLE_RESULT},
                      facts != NULL);
}

static void report_unreachable(Proofreader *p, const Unreachable *unreachable)
{
    const Expr *const subject = unreachable->subject;
    const bool tells_why = subject != NULL && subject->kind != EXPR_CONSTANT &&
                           unreachable->values.low <= unreachable->values.high &&
                           (subject->type.kind == RR_TYPE_MEMBER ? !unreachable->values.is_vague
                                                                 : unreachable->values.low > -RR_LARGEST ||
                                                                       unreachable->values.high < RR_LARGEST);
    Diagnostic *const warning =
        unreachable->kind == UNREACHABLE_ROW
            ? report_warning(p->c, "unreachable-row", unreachable->node->span, "this row can never apply")
        : unreachable->kind == UNREACHABLE_RESULT || (tells_why && is_outcome(subject->type))
            ? report_warning(p->c, "impossible-outcome", unreachable->node->span,
                             "this outcome cannot happen here")
            : report_warning(p->c, "never-true", unreachable->node->span, "this is never true");
    if (tells_why)
        add_hint(p->c, warning, "the value here is always %s",
                 values_text(p, subject->type, unreachable->values));
    else if (unreachable->kind == UNREACHABLE_RESULT)
        add_hint(p->c, warning, "the lines before it leave no case for it");
    else if (unreachable->kind == UNREACHABLE_ROW)
        add_hint(p->c, warning, "the rows above it take every value that fits it");
    else
        add_hint(p->c, warning, "it contradicts itself, or a condition that was passed on the way here");
}

/* ---- Expressions ---- */

static void note_arguments(Proofreader *p, const Facts *facts, const Expr *call)
{
    for (size_t i = 0; i < call->items.count; i++) {
        Notes *const notes = notes_on(p, call->procedure->parameters.items[i]->node);
        const Values given = values_of(p, facts, call->items.items[i]);
        notes->values = notes->has_values ? values_in_either(notes->values, given) : given;
        notes->has_values = true;
    }
}

static void walk_expression(Proofreader *p, const Facts *facts, const Expr *expr)
{
    if (facts == NULL || expr == NULL)
        return;
    if (expr->kind == EXPR_CONDITIONAL) {
        walk_expression(p, facts, expr->conditional.condition);
        try_condition(p, facts, expr->conditional.condition);
        walk_expression(p, assume(p, facts, expr->conditional.condition, true), expr->conditional.then);
        walk_expression(p, assume(p, facts, expr->conditional.condition, false), expr->conditional.otherwise);
        return;
    }
    if (expr->kind == EXPR_QUERY)
        try_condition(p, facts, expr->search.condition);
    if (expr->kind == EXPR_CALL && expr->procedure->kind == PROCEDURE_CHART) {
        note_arguments(p, facts, expr);
        check_chart_call(p, facts, expr);
    }
    check_roll_test(p, facts, expr);
    if (expr->kind == EXPR_DICE && expr->variable == NULL)
        check_pool(p, facts, &(Stmt){.value = (Expr *)expr});
    for (size_t i = 0; i < EXPR_OPERANDS; i++)
        walk_expression(p, facts, expr->operands[i]);
    EACH (Expr, item, expr->items)
        walk_expression(p, facts, item);
}

static const Facts *pass_change(Walk *walk, const Facts *facts)
{
    walk->changes++;
    return after_change(walk->p, facts);
}

/* Gives what is known once it has been worked out. */
static const Facts *walk_value(Walk *walk, const Facts *facts, const Expr *expr)
{
    if (expr != NULL && (expr_effects(expr) & EFFECT_CHANGES) != 0)
        facts = pass_change(walk, facts);
    walk_expression(walk->p, facts, expr);
    return facts;
}

/* A flag that is named, or is a result, is a condition too. */
static const Facts *walk_given_value(Walk *walk, const Facts *facts, const Expr *expr)
{
    facts = walk_value(walk, facts, expr);
    if (expr != NULL && expr->type.kind == RR_TYPE_FLAG)
        try_condition(walk->p, facts, expr);
    return facts;
}

/* Gives what is known where the condition holds, and if asked where it does not. */
static const Facts *walk_condition(Walk *walk, const Facts *facts, const Expr *condition,
                                   const Facts **otherwise)
{
    facts = walk_value(walk, facts, condition);
    try_condition(walk->p, facts, condition);
    const bool says_nothing = condition != NULL && (expr_effects(condition) & EFFECT_CHANGES) != 0;
    if (otherwise != NULL)
        *otherwise = says_nothing ? facts : assume(walk->p, facts, condition, false);
    return says_nothing ? facts : assume(walk->p, facts, condition, true);
}

/* ---- Statements. Each gives what is known after it, or NULL if it never runs off its end. ---- */

static void walk_modifiers(Walk *walk, const Facts *facts, const ModifierList *modifiers)
{
    EACH (Modifier, modifier, *modifiers)
        walk_value(walk, walk_condition(walk, facts, modifier->own_condition, NULL), modifier->amount);
    check_bonuses(walk->p, modifiers);
}

static const Facts *walk_let(Walk *walk, const Facts *facts, const Stmt *let)
{
    Notes *const notes = notes_on(walk->p, let->variable);
    notes->let = let;
    facts = walk_given_value(walk, facts, let->value);
    const size_t changes = walk->changes;
    walk_modifiers(walk, facts, &let->size_modifiers);
    walk_modifiers(walk, facts, &let->score_modifiers);
    walk_modifiers(walk, facts, &let->modifiers);
    facts = walk->changes > changes ? after_change(walk->p, facts) : facts;
    notes->values = values_of_let(walk->p, facts, let);
    notes->has_values = true;
    check_pool(walk->p, facts, let);
    check_pool_wording(walk->p, facts, let);
    return facts;
}

/* Where branches meet again: if only one gets there, all that it knows still holds. */
typedef struct {
    const Facts *before, *only;
    size_t changes, branches;
} BranchJoin;

static void add_branch(BranchJoin *join, const Facts *facts)
{
    join->only = facts != NULL ? facts : join->only;
    join->branches += facts != NULL;
}

static const Facts *facts_after_join(const Walk *walk, const BranchJoin *join)
{
    if (join->branches <= 1)
        return join->only;
    return walk->changes > join->changes ? after_change(walk->p, join->before) : join->before;
}

static const Facts *walk_branches(Walk *walk, const Facts *facts, const Expr *condition, const Stmt *stmt)
{
    BranchJoin join = {.before = facts, .changes = walk->changes};
    const Facts *otherwise = NULL;
    add_branch(&join, walk_statements(walk, walk_condition(walk, facts, condition, &otherwise), &stmt->body));
    try_result(walk->p, otherwise, &stmt->otherwise, 0);
    add_branch(&join, walk_statements(walk, otherwise, &stmt->otherwise));
    return facts_after_join(walk, &join);
}

static const Facts *walk_rows(Walk *walk, const Facts *facts, const Stmt *rows)
{
    Proofreader *const p = walk->p;
    BranchJoin join = {.before = facts, .changes = walk->changes};
    const Facts *rest = facts;
    EACH (Row, row, rows->rows) {
        const Facts *const inside = assume(p, rest, row->test, true);
        const bool is_shadowed = inside == NULL && assume(p, facts, row->test, true) != NULL;
        note_can_hold(p, facts,
                      (Unreachable){.node = row->node,
                                    .subject = is_shadowed ? NULL : rows->value,
                                    .kind = UNREACHABLE_ROW},
                      inside != NULL);
        add_branch(&join, walk_statements(walk, inside, &row->body));
        rest = assume(p, rest, row->test, false);
    }
    if (rows->has_else)
        add_branch(&join, walk_statements(walk, rest, &rows->otherwise));
    check_row_overlaps(p, rows);
    return facts_after_join(walk, &join);
}

static const Facts *walk_loop(Walk *walk, const Facts *facts, const Stmt *loop)
{
    facts = pass_change(walk, facts);
    if (loop->kind == STMT_FOR)
        walk_value(walk, facts, loop->value);
    walk_statements(walk,
                    walk_condition(walk, facts, loop->kind == STMT_FOR ? loop->condition : loop->value, NULL),
                    &loop->body);
    return always_ends(&(StmtList){(Stmt **)&loop, 1, 1}) ? NULL : facts;
}

static const Facts *walk_choice(Walk *walk, const Facts *facts, const Stmt *stmt)
{
    const Choice *const choice = stmt->choice;
    facts = walk_value(walk, walk_value(walk, facts, choice->source), choice->limit);
    const size_t changes = walk->changes;
    walk_statements(walk, walk_condition(walk, facts, choice->condition, NULL), &stmt->body);
    EACH (Option, option, choice->options) {
        const Facts *const offered = walk_condition(walk, facts, option->condition, NULL);
        walk_statements(walk, stmt->body.count > 0 ? after_change(walk->p, offered) : offered, &option->body);
    }
    walk_statements(walk, facts, &stmt->otherwise);
    return walk->changes > changes ? after_change(walk->p, facts) : facts;
}

static void add_result(Walk *walk, const Facts *facts, const Expr *value)
{
    walk->results =
        values_in_either(walk->results, value == NULL ? ONLY_NONE : values_of(walk->p, facts, value));
}

static const Facts *walk_caught_body(Walk *walk, const Facts *facts, const Stmt *caught)
{
    if (walk_statements(walk, facts, &caught->body) != NULL)
        add_result(walk, facts, NULL);
    if (caught->variable != NULL) {
        notes_on(walk->p, caught->variable)->values = walk->results;
        notes_on(walk->p, caught->variable)->has_values = true;
    }
    return walk_statements(walk, walk->p->no_facts, &caught->otherwise);
}

static const Facts *walk_statement(Walk *walk, const Facts *facts, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_LET:
        return walk_let(walk, facts, stmt);
    case STMT_IF:
        return walk_branches(walk, facts, stmt->value, stmt);
    case STMT_TRIGGER:
        return walk_branches(walk, facts, stmt->condition, stmt);
    case STMT_WHILE:
    case STMT_FOR:
        return walk_loop(walk, facts, stmt);
    case STMT_ROWS:
        if (stmt->node->kind != NODE_CHART)
            check_row_coverage(walk->p, facts, stmt, stmt->value);
        return walk_rows(walk, facts, stmt);
    case STMT_CHOOSE:
        return walk_choice(walk, facts, stmt);
    case STMT_NEED:
        return walk_condition(walk, facts, stmt->value, NULL);
    case STMT_BODY:
        return walk_caught_body(walk, facts, stmt);
    case STMT_PHASE:
        return walk_statements(walk, facts, &stmt->body);
    case STMT_RESULT:
        add_result(walk, walk_given_value(walk, facts, stmt->value), stmt->value);
        return NULL;
    case STMT_BREAK:
        return NULL;
    case STMT_ASSIGN:
    case STMT_GAIN:
        return pass_change(walk, walk_value(walk, facts, stmt->value));
    case STMT_DO:
    case STMT_SAY:
    case STMT_EXPECT:
    case STMT_GIVE:
    case STMT_ODDS:
    case STMT_BOARD:
        break;
    }
    return walk_value(walk, facts, stmt->value);
}

static const Facts *walk_statements(Walk *walk, const Facts *facts, const StmtList *statements)
{
    for (size_t i = 0; i < statements->count && facts != NULL; i++) {
        facts = walk_statement(walk, facts, statements->items[i]);
        try_result(walk->p, facts, statements, i + 1);
    }
    return facts;
}

/* ---- Procedures ---- */

static void count_reading(void *context, Expr *expr)
{
    if ((expr->kind == EXPR_VARIABLE || expr->kind == EXPR_NATURAL || expr->kind == EXPR_TALLY) &&
        expr->variable->is_roll)
        notes_on(context, expr->variable)->readings++;
}

static void walk_procedure(Proofreader *p, const Procedure *procedure)
{
    Walk walk = {.p = p, .results = NO_VALUES};
    visit_procedure(&(Visitor){NULL, count_reading, p, false}, procedure);
    if (walk_statements(&walk, p->no_facts, &procedure->body) != NULL)
        add_result(&walk, p->no_facts, NULL);
    notes_on(p, procedure)->values = walk.results;
    notes_on(p, procedure)->has_values = true;
}

/* Once every call is known, so is what a chart is asked. One that is never called is held against its types.
 */
static void revisit_chart(Proofreader *p, const Stmt *rows)
{
    const Notes *const given = notes_on(p, rows->value->variable->node);
    const bool is_rolled = given->has_values && !given->values.is_vague && !is_single(given->values) &&
                           rows->value->type.kind == RR_TYPE_NUMBER;
    if (!given->has_values)
        check_row_coverage(p, p->no_facts, rows, rows->value);
    const Facts *const facts = is_rolled ? assume_values(p, p->no_facts, rows->value, given->values) : NULL;
    EACH (Row, row, rows->rows) {
        if (facts != NULL && notes_on(p, row->node)->can_hold && assume(p, facts, row->test, true) == NULL) {
            notes_on(p, row->node)->can_hold = false;
            PUSH(p->arena, p->unreachables,
                 ((Unreachable){row->node, rows->value, given->values, UNREACHABLE_ROW}));
        }
    }
    if (rows->rows.count > 0 && rows->rows.items[0]->body.items[0]->kind == STMT_ROWS)
        revisit_chart(p, rows->rows.items[0]->body.items[0]);
}

void follow_rules(Proofreader *p)
{
    EACH (Procedure, procedure, p->rules->procedures)
        walk_procedure(p, procedure);
    EACH (VictoryLine, line, p->rules->victory) {
        Walk walk = {.p = p};
        walk_value(&walk, walk_condition(&walk, p->no_facts, line->condition, NULL), line->points);
    }
    EACH (Procedure, procedure, p->rules->procedures) {
        EACH (Stmt, stmt, *own_body(procedure)) {
            if (stmt->kind == STMT_ROWS && stmt->node->kind == NODE_CHART)
                revisit_chart(p, stmt);
        }
    }
    for (size_t i = 0; i < p->unreachables.count; i++) {
        if (!notes_on(p, p->unreachables.items[i].node)->can_hold)
            report_unreachable(p, &p->unreachables.items[i]);
    }
}
