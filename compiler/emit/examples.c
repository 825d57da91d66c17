/* The statements of examples, which pause to tell their driver what to throw, choose and expect. */
#include "emit/emitter.h"

/* A comparison names what it found, so that a failure can say. */
static void emit_expectation(Emitter *e, const Stmt *stmt)
{
    const bool is_negated = stmt->value->kind == EXPR_NOT;
    Expr test = is_negated ? *stmt->value->operand : *stmt->value;
    const bool compares = (test.kind == EXPR_BINARY && !is_logic(&test)) || test.kind == EXPR_MATCHES ||
                          test.kind == EXPR_IS_TROOP || test.kind == EXPR_WITH ||
                          test.kind == EXPR_COMPARE_SHARE ||
                          (test.kind == EXPR_IS_NONE && test.operand->kind != EXPR_FIELD);
    const char *found = "NULL";
    if (compares) {
        test.operands[0] = named_copy(e, test.operands[0], "found");
        found = code(e, "&(RrValue)%s",
                     value_initialiser(e, test.operands[0]->type, emit_expr(e, test.operands[0])));
    }
    const char *const holds = emit_expr(e, &test);
    const Site site = {.kind = RR_SITE_EXPECT,
                       .node = stmt->node,
                       .label = span_text(e->arena, stmt->node->condition->span),
                       .type = compares ? test.operands[0]->type : (Type){0}};
    line(e, "if (%s) rr_disappoint(g, %d, %s);", is_negated ? holds : negated(e, holds), add_site(e, site),
         found);
}

static void tell_driver(Emitter *e, const char *step, int32_t site)
{
    line(e, "rr_tell_driver(g, (RrExampleStep){%s}, %d);", step, site);
    add_pause(e, PAUSE_FOR_ANSWER, next_point(e), NULL, NULL);
}

static void emit_given(Emitter *e, const Stmt *stmt)
{
    const char *const kind = stmt->step == RR_STEP_DICE ? "RR_STEP_DICE" : "RR_STEP_CHOICES";
    const int32_t site = add_site(e, (Site){.node = stmt->node, .label = stmt->label});
    if (stmt->value == NULL) {
        tell_driver(e, code(e, ".kind = %s, .name = RR_LABEL(%d)", kind, site), site);
        return;
    }
    const Type type = stmt->value->type;
    const char *const value = value_initialiser(e, type, emit_expr(e, stmt->value));
    tell_driver(e, code(e, ".kind = %s, .type = %s, .value = %s", kind, type_initialiser(e, type), value),
                site);
}

/* Writes the chances and the types as constants, and gives the step that names them. */
static const char *expected_odds(Emitter *e, const Stmt *stmt)
{
    const int32_t number = ++e->constant_count;
    const char *mean = "NULL";
    size_t count = 0;
    text_format(&e->constants, "RR_CONSTANT RrExpectedOdds Odds%d[] = {\n", number);
    for (size_t i = 0; i < stmt->chances.count; i++) {
        const Chance chance = stmt->chances.items[i];
        if (chance.values.count == 0) {
            mean = c_string(e, chance.chance);
            continue;
        }
        for (size_t j = 0; j < chance.values.count; j++)
            text_format(&e->constants, "%s%s", j == 0 ? "    {{" : ", ",
                        constant_code(e, chance.values.items[j]));
        text_format(&e->constants, "}, %s},\n", c_string(e, chance.chance));
        count++;
    }
    text_add(&e->constants, count == 0 ? "    {{0}, NULL}};\n" : "};\n");
    const ExprList asked = values_asked(stmt);
    text_format(&e->constants, "RR_CONSTANT RrType OddsTypes%d[] = {", number);
    for (size_t i = 0; i < asked.count; i++)
        text_format(&e->constants, "%s%s", i == 0 ? "" : ", ", type_initialiser(e, asked.items[i]->type));
    text_add(&e->constants, "};\n\n");
    return code(e,
                ".kind = RR_STEP_ODDS, .odds_count = %zu, .width = %zu, .types = OddsTypes%d, .mean = %s, "
                ".odds = Odds%d",
                count, asked.count, number, mean, number);
}

static void emit_odds(Emitter *e, const Stmt *stmt)
{
    tell_driver(e, expected_odds(e, stmt), site_at(e, stmt->node));
    open_if(e, "g->answer.whole != 0");
    emit_statements(e, &stmt->body);
    line(e, "g->result = (RrValue)%s;", value_initialiser(e, stmt->value->type, emit_expr(e, stmt->value)));
    line(e, "return;");
    close_block(e);
}

void emit_example_statement(Emitter *e, const Stmt *stmt)
{
    if (stmt->kind == STMT_EXPECT)
        emit_expectation(e, stmt);
    else if (stmt->kind == STMT_GIVE)
        emit_given(e, stmt);
    else if (stmt->kind == STMT_ODDS)
        emit_odds(e, stmt);
    else
        line(e, "S->core.board = %s;", emit_expr(e, stmt->value));
}
