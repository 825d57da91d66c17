/* Walks the checked rules for a Visitor. */
#include "model/model.h"

static void visit_with_parts(const Visitor *visitor, Expr *expr)
{
    visitor->expression(visitor->context, expr);
    for (size_t i = 0; i < EXPR_OPERANDS; i++)
        visit_expression(visitor, expr->operands[i]);
    EACH (Expr, item, expr->items)
        visit_expression(visitor, item);
}

/* It is small enough to be inlined, since most places hold nothing. */
void visit_expression(const Visitor *visitor, Expr *expr)
{
    if (expr != NULL && visitor->expression != NULL)
        visit_with_parts(visitor, expr);
}

static void visit_modifiers(const Visitor *visitor, const ModifierList *modifiers)
{
    EACH (Modifier, modifier, *modifiers) {
        visit_expression(visitor, modifier->condition);
        visit_expression(visitor, modifier->amount);
    }
}

static void visit_choice(const Visitor *visitor, const Choice *choice)
{
    visit_expression(visitor, choice->side);
    visit_expression(visitor, choice->source);
    visit_expression(visitor, choice->limit);
    visit_expression(visitor, choice->condition);
    EACH (Option, option, choice->options) {
        visit_expression(visitor, option->condition);
        visit_statements(visitor, &option->body);
    }
    for (size_t i = 0; visitor->with_tactics && i < choice->advice_count; i++) {
        const Advice *const advice = &choice->advice[i];
        visit_statements(visitor, &advice->all.score);
        visit_statements(visitor, &advice->decline.score);
        for (size_t option = 0; option < choice->options.count; option++)
            visit_statements(visitor, &advice->by_option[option].score);
        EACH (Expr, candidate, advice->tries)
            visit_expression(visitor, candidate);
    }
}

void visit_statements(const Visitor *visitor, const StmtList *statements)
{
    EACH (Stmt, stmt, *statements) {
        if (visitor->statement != NULL)
            visitor->statement(visitor->context, stmt);
        visit_expression(visitor, stmt->target);
        visit_expression(visitor, stmt->value);
        visit_expression(visitor, stmt->condition);
        EACH (Expr, value, stmt->values)
            visit_expression(visitor, value);
        visit_modifiers(visitor, &stmt->size_modifiers);
        visit_modifiers(visitor, &stmt->score_modifiers);
        visit_modifiers(visitor, &stmt->modifiers);
        EACH (Row, row, stmt->rows) {
            visit_expression(visitor, row->test);
            visit_statements(visitor, &row->body);
        }
        if (stmt->choice != NULL)
            visit_choice(visitor, stmt->choice);
        visit_statements(visitor, &stmt->body);
        visit_statements(visitor, &stmt->otherwise);
    }
}

void visit_procedure(const Visitor *visitor, const Procedure *procedure)
{
    EACH (Variable, parameter, procedure->parameters)
        visit_expression(visitor, parameter->initial);
    visit_statements(visitor, &procedure->body);
}

void visit_victory(const Visitor *visitor, const Ruleset *rules)
{
    EACH (VictoryLine, line, rules->victory) {
        visit_expression(visitor, line->condition);
        visit_expression(visitor, line->points);
    }
}

void visit_plans(const Visitor *visitor, const Ruleset *rules)
{
    EACH (Plan, plan, rules->plans) {
        EACH (PlanLine, line, plan->lines) {
            visit_expression(visitor, line->condition);
            EACH (PlanStep, step, line->steps)
                visit_expression(visitor, step->until);
        }
    }
}

void visit_rules(const Visitor *visitor, const Ruleset *rules)
{
    EACH (Procedure, procedure, rules->procedures)
        visit_procedure(visitor, procedure);
    visit_victory(visitor, rules);
    if (visitor->with_tactics)
        visit_plans(visitor, rules);
}
