/* Statements. */
#include "emit/emitter.h"

static void emit_unit_assignment(Emitter *e, const Stmt *stmt, const char *unit)
{
    const Field *const field = stmt->target->field;
    const char *value =
        field->index <= RR_FIELD_BASE ? emit_present(e, stmt->value) : emit_expr(e, stmt->value);
    const int32_t site = site_at(e, stmt->node);
    if (e->secrets != NULL && field->index <= RR_FIELD_FACING)
        value = code(e, "rr_room_%s(g, %s, %s, %d)", field->index == RR_FIELD_AT ? "for" : "to_turn", unit,
                     value, site);
    if (field->index == RR_FIELD_AT)
        line(e, "rr_move_to(g, %s, %s, %d);", unit, value, site);
    else if (field->index == RR_FIELD_FACING)
        line(e, "rr_place(g, %s, RR_SAME_PLACE, %s, RR_SAME_BASE, %d);", unit, value, site);
    else if (field->index == RR_FIELD_BASE)
        line(e, "rr_place(g, %s, RR_SAME_PLACE, RR_DEFAULT, %s, %d);", unit, value, site);
    else if (field == e->rules->carrier && e->secrets != NULL)
        line(e, "rr_change_carrier(g, %s, rr_board_unseen(g, %s, %s, %d), %d);", unit, unit, value, site,
             site);
    else
        line(e, "rr_change_%s(g, %s, %s, %d);", field->name.key, unit, value, site);
}

static void emit_assignment(Emitter *e, const Stmt *stmt)
{
    static const char *const families[] = {SPELT(RR_FAMILY_GAME), SPELT(RR_FAMILY_UNIT),
                                           SPELT(RR_FAMILY_SIDE), SPELT(RR_FAMILY_GROUP),
                                           SPELT(RR_FAMILY_AREA)};
    const Expr *const target = stmt->target;
    if (target->kind == EXPR_VARIABLE) {
        const char *const local = emit_expr(e, target);
        const char *const value = emit_expr(e, stmt->value);
        if (value != local)
            line(e, "%s = %s;", local, value);
        return;
    }
    const Field *const field = target->field;
    const char *const owner =
        target->owner == NULL ? "0" : hold(e, target->owner->type, "owner", emit_present(e, target->owner));
    if ((field->family->index == RR_FAMILY_UNIT && field->index < RR_BUILT_IN_FIELDS) ||
        field == e->rules->carrier) {
        emit_unit_assignment(e, stmt, owner);
        return;
    }
    const char *const place = field_place(e, field, owner);
    const char *value = emit_expr(e, stmt->value);
    if (!is_whole(field->type)) {
        value = hold(e, field->type, "value", value);
        value = code(e, "&%s, sizeof %s", value, value);
    }
    line(e, "%s(g, &%s, %s, %s, %s, %d, %d);", is_whole(field->type) ? "rr_store" : "rr_store_all_of", place,
         value,
         field->family->kind == FAMILY_CELLS ? "g->module->cells.family" : families[field->family->index],
         owner, field->index, site_at(e, stmt->node));
    if (is_secret_field(field))
        line(e, "rr_conceal(g, &%s);", place);
}

/* Opens the next branch, as `else if` unless its test takes lines of its own or it needs no `else`. Gives how
 * many blocks that adds. */
static int32_t open_next_branch(Emitter *e, const Expr *test, bool last_has_jumped)
{
    Line *const opening = open_else(e, NULL);
    const size_t lines = e->f.lines.count;
    const char *const condition = emit_expr(e, test);
    if (e->f.lines.count > lines) {
        open_if(e, condition);
        return 1;
    }
    opening->text = code(e, "} %sif (%s) {", last_has_jumped ? "" : "else ", condition);
    return 0;
}

static void emit_if(Emitter *e, const Stmt *stmt)
{
    int32_t blocks = 1;
    open_if(e, emit_expr(e, stmt->value));
    emit_statements(e, &stmt->body);
    while (stmt->otherwise.count == 1 && stmt->otherwise.items[0]->kind == STMT_IF) {
        stmt = stmt->otherwise.items[0];
        blocks += open_next_branch(e, stmt->value, false);
        emit_statements(e, &stmt->body);
    }
    if (stmt->otherwise.count > 0) {
        open_else(e, NULL);
        emit_statements(e, &stmt->otherwise);
    }
    while (blocks-- > 0)
        close_block(e);
}

/* C nests each `else if` in the last, and gcc's time grows with the square of that depth. So each row of a
 * longer table is an `if` of its own, which ends by jumping past the rest. */
enum { LONGEST_CHAIN = 100 };

/* Opens a branch for each row, and gives how many blocks are then open. */
static int32_t open_rows(Emitter *e, const Stmt *stmt, const char *label)
{
    int32_t blocks = 0;
    EACH (Row, row, stmt->rows) {
        if (blocks == 0)
            open_if(e, emit_expr(e, row->test));
        blocks += blocks == 0 ? 1 : open_next_branch(e, row->test, label != NULL);
        if (stmt->node->kind == NODE_TABLE) {
            const RowNumbers numbers = number_row(e, stmt, row);
            line(e, "RR_TOOK_EFFECT(%d);", numbers.effect);
            line(e, "rr_note(g, RR_EVENT_SITE, %d, 0);", numbers.site);
        }
        emit_statements(e, &row->body);
        if (label != NULL)
            line(e, "goto %s;", label);
    }
    return blocks;
}

static void emit_rows(Emitter *e, const Stmt *stmt)
{
    const bool is_data = open_lookup(e, stmt);
    const char *const label =
        !is_data && stmt->rows.count > LONGEST_CHAIN ? code(e, "After_rows%d", ++e->constant_count) : NULL;
    int32_t blocks = is_data ? 1 : open_rows(e, stmt, label);
    if (blocks > 0)
        open_else(e, NULL);
    if (stmt->has_else) {
        emit_statements(e, &stmt->otherwise);
    } else {
        const Type type = stmt->value->type;
        const char *const misfit = is_whole(type) ? emit_expr(e, stmt->value) : "0";
        line(e, "rr_fail(g, RR_ERROR_NO_ROW, %d, %s);",
             add_site(e, (Site){.node = stmt->node, .type = is_whole(type) ? type : (Type){0}}), misfit);
    }
    while (blocks-- > 0)
        close_block(e);
    if (label != NULL)
        line(e, "%s:;", label)->indent = 0;
}

static void emit_while(Emitter *e, const Stmt *stmt)
{
    const int32_t outer = e->f.loop_site;
    const int32_t site = e->f.loop_site = add_site(e, (Site){.kind = RR_SITE_LOOP, .node = stmt->node});
    open_loop(e, "for (;;)");
    if (stmt->value->kind != EXPR_CONSTANT || !stmt->value->constant.whole)
        line(e, "if (%s) break;", negated(e, emit_expr(e, stmt->value)));
    emit_statements(e, &stmt->body);
    close_endless_loop(e, site);
    e->f.loop_site = outer;
}

static void find_assignment(void *found, Stmt *stmt)
{
    *(bool *)found |= stmt->kind == STMT_ASSIGN;
}

static void emit_for(Emitter *e, const Stmt *stmt)
{
    Sweep sweep = {stmt->value,
                   stmt->condition,
                   stmt->variable,
                   stmt->node,
                   ((statement_effects(&stmt->body) | expr_effects(stmt->condition)) & EFFECT_CHANGES) != 0,
                   NULL};
    if (!sweep.may_change)
        visit_statements(&(Visitor){find_assignment, NULL, &sweep.may_change, false}, &stmt->body);
    if (stmt->values.count > 0)
        open_sorted_sweep(e, &sweep, stmt->values);
    else
        open_sweep(e, &sweep);
    emit_statements(e, &stmt->body);
    close_sweep(e, &sweep);
}

static void emit_result(Emitter *e, const Stmt *stmt)
{
    if (e->f.is_question) {
        line(e, "return rr_verdict(g, 0);");
        return;
    }
    const char *const value = stmt->value == NULL ? NULL : emit_expr(e, stmt->value);
    if (e->f.catcher == NULL) {
        emit_return(e, value);
        return;
    }
    const char *const caught =
        e->f.catcher->variable == NULL ? NULL : table_get_for(&e->f.variables, e->f.catcher->variable);
    if (value != NULL && caught != NULL)
        line(e, "%s = %s;", caught, value);
    line(e, "goto Afterwards;");
    e->f.has_early_end = true;
}

static void emit_body(Emitter *e, const Stmt *stmt)
{
    if (stmt->variable != NULL)
        declare_variable_as(e, stmt->variable, nothing_of(e, stmt->variable->type));
    e->f.catcher = stmt;
    emit_statements(e, &stmt->body);
    e->f.catcher = NULL;
    if (e->f.has_early_end)
        line(e, "Afterwards:;")->indent = 0;
    emit_statements(e, &stmt->otherwise);
}

static void emit_need(Emitter *e, const Stmt *stmt)
{
    const char *const fails = negated(e, emit_expr(e, stmt->value));
    const int32_t site = add_site(
        e, (Site){.kind = RR_SITE_NEED, .node = stmt->node, .label = stmt->label, .rule = stmt->rule});
    line(e, e->f.is_question ? "if (%s) return rr_verdict(g, %d);" : "if (%s) rr_unmet(g, %d, caller);",
         fails, site);
}

/* A phase or a trigger, which a report shows as a heading over what happens in it. */
static void emit_section(Emitter *e, const Stmt *stmt)
{
    if (e->f.is_question && statement_effects(&stmt->body) != 0)
        return;
    const RrSiteKind kind = stmt->kind == STMT_PHASE ? RR_SITE_PHASE : RR_SITE_TRIGGER;
    line(e, "%s", c_comment(e, stmt->label));
    if (stmt->condition != NULL)
        open_if(e, emit_expr(e, stmt->condition));
    const int32_t site =
        add_site(e, (Site){.kind = kind, .node = stmt->node, .label = stmt->label, .rule = stmt->rule});
    line(e, "rr_note(g, RR_EVENT_SITE, %d, 0);", site);
    const int32_t effect = stmt->rule == NULL || e->f.is_question ? RR_NONE : effect_of(e, stmt->rule);
    /* A trigger that is all one `if` has had no effect unless that holds. */
    const Stmt *const only = stmt->body.count > 0 ? stmt->body.items[stmt->body.count - 1] : NULL;
    const bool is_guarded =
        only != NULL && only->kind == STMT_IF && only->otherwise.count == 0 &&
        (statement_effects(&(StmtList){stmt->body.items, stmt->body.count - 1, 0}) & EFFECT_CHANGES) == 0;
    if (effect != RR_NONE && is_guarded) {
        emit_statements(e, &(StmtList){stmt->body.items, stmt->body.count - 1, 0});
        open_if(e, emit_expr(e, only->value));
        count_effect(e, stmt->rule);
        emit_statements(e, &only->body);
        close_block(e);
    } else {
        count_effect(e, stmt->rule);
        emit_statements(e, &stmt->body);
    }
    line(e, "rr_note(g, RR_EVENT_SITE, %d, 1);", site);
    if (stmt->condition != NULL)
        close_block(e);
}

static void emit_say(Emitter *e, const Stmt *stmt)
{
    const int32_t site = add_site(e, (Site){.kind = RR_SITE_SAY, .node = stmt->node, .label = stmt->label});
    Text types = {.arena = e->arena};
    Text values = {.arena = e->arena};
    EACH (Expr, value, stmt->values) {
        /* It is worked out even if nobody listens, so that a game cannot fail only when it is watched. */
        const bool as_stored = is_unit_field(value, RR_FIELD_AT) || is_unit_field(value, RR_FIELD_SIDE);
        const char *const text = hold(e, value->type, "mentioned",
                                      as_stored ? field_place(e, value->field, emit_present(e, value->owner))
                                                : emit_expr(e, value));
        text_format(&types, "%s%s", types.length == 0 ? "" : ", ", type_initialiser(e, value->type));
        text_format(&values, "%s%s", values.length == 0 ? "" : ", ", value_initialiser(e, value->type, text));
    }
    open_if(e, "RR_LOGGING(g)");
    if (stmt->values.count == 0)
        line(e, "rr_say(g, %d, NULL, NULL);", site);
    else
        line(e, "rr_say(g, %d, (RrType[]){%s}, (RrValue[]){%s});", site, text_string(&types),
             text_string(&values));
    close_block(e);
}

static void emit_action(Emitter *e, const Expr *action)
{
    const char *const value = emit_expr(e, action);
    if (value != NULL && !is_simple(value))
        line(e, "(void)%s;", bracketed(e, value));
}

void emit_statement(Emitter *e, const Stmt *stmt)
{
    const char *unit = NULL;
    switch (stmt->kind) {
    case STMT_DO:
        emit_action(e, stmt->value);
        break;
    case STMT_LET:
        emit_let(e, stmt);
        break;
    case STMT_ASSIGN:
        emit_assignment(e, stmt);
        break;
    case STMT_IF:
        emit_if(e, stmt);
        break;
    case STMT_WHILE:
        emit_while(e, stmt);
        break;
    case STMT_FOR:
        emit_for(e, stmt);
        break;
    case STMT_ROWS:
        emit_rows(e, stmt);
        break;
    case STMT_BREAK:
        line(e, "break;");
        break;
    case STMT_RESULT:
        emit_result(e, stmt);
        break;
    case STMT_BODY:
        emit_body(e, stmt);
        break;
    case STMT_NEED:
        emit_need(e, stmt);
        break;
    case STMT_GAIN:
        unit = emit_present(e, stmt->value);
        line(e, "rr_grant(g, %s, %s, %s, %d);", unit, e->specials[stmt->rule->special_index],
             stmt->has ? "true" : "false", site_at(e, stmt->node));
        break;
    case STMT_CHOOSE:
        emit_choice(e, stmt);
        break;
    case STMT_PHASE:
    case STMT_TRIGGER:
        emit_section(e, stmt);
        break;
    case STMT_SAY:
        emit_say(e, stmt);
        break;
    case STMT_EXPECT:
    case STMT_GIVE:
    case STMT_ODDS:
    case STMT_BOARD:
        emit_example_statement(e, stmt);
    }
}

void emit_statements(Emitter *e, const StmtList *statements)
{
    if (e->secrets != NULL) {
        emit_secret_statements(e, statements);
        return;
    }
    EACH (Stmt, stmt, *statements) {
        e->f.origin = stmt->node->span;
        emit_statement(e, stmt);
    }
}
