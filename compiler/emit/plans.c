/* Battle plans as tables for the runtime, with one function that tests all their conditions. */
#include "emit/emitter.h"

static const char *const STEP_KINDS[] = {SPELT(RR_PLAN_HOLD),     SPELT(RR_PLAN_ADVANCE),
                                         SPELT(RR_PLAN_WITHDRAW), SPELT(RR_PLAN_ATTACK),
                                         SPELT(RR_PLAN_SCREEN),   SPELT(RR_PLAN_FOLLOW)};

typedef struct {
    Emitter *e;
    int32_t tables, conditions;
} PlanWriter;

/* Gives its name. */
static const char *add_table(PlanWriter *w, const char *type, const char *word, size_t count,
                             const Text *rows)
{
    if (count == 0)
        return "NULL";
    const char *const name = code(w->e, "Plan%s%d", word, w->tables++);
    text_format(&w->e->plan_tables, "static const %s %s[] = {%s};\n", type, name, text_string(rows));
    return name;
}

static const char *write_units(PlanWriter *w, const MemberList *units)
{
    Text rows = {.arena = w->e->arena};
    size_t column = 0;
    EACH (Member, unit, *units)
        add_item(&rows, &column, w->e->families[RR_FAMILY_UNIT].members[unit->index]);
    return add_table(w, "RrUnit", "Units", units->count, &rows);
}

/* Gives its number. */
static const char *emit_test(PlanWriter *w, const Expr *condition)
{
    Emitter *const e = w->e;
    if (condition == NULL)
        return "RR_NONE";
    e->f.origin = condition->node->span;
    open_if(e, code(e, "condition == %d", w->conditions));
    line(e, "return rr_verdict(g, %s);", emit_expr(e, condition));
    close_block(e);
    return code(e, "%d", w->conditions++);
}

static const char *write_goals(PlanWriter *w, const PlanStep *step)
{
    Emitter *const e = w->e;
    Text rows = {.arena = e->arena};
    EACH (PlanGoal, goal, step->goals) {
        const Expr at = {.kind = EXPR_CONSTANT, .type = {.kind = RR_TYPE_POINT}, .constant.point = goal->at};
        text_format(&rows, "\n    {%s, %s, %zu, %s},",
                    goal->area == NULL ? "RR_NONE" : e->families[RR_FAMILY_AREA].members[goal->area->index],
                    constant_initialiser(e, &at), goal->units.count, write_units(w, &goal->units));
    }
    return add_table(w, "RrPlanGoal", "Goals", step->goals.count, &rows);
}

static const char *write_steps(PlanWriter *w, const PlanLine *plan_line)
{
    Text rows = {.arena = w->e->arena};
    EACH (PlanStep, step, plan_line->steps) {
        const char *const until = emit_test(w, step->until);
        text_format(&rows, "\n    {%s, %s, %s, %zu, %s},", STEP_KINDS[step->kind], c_string(w->e, step->text),
                    until, step->goals.count, write_goals(w, step));
    }
    return add_table(w, "RrPlanStep", "Steps", plan_line->steps.count, &rows);
}

static const char *write_plan_lines(PlanWriter *w, const Plan *plan)
{
    Text rows = {.arena = w->e->arena};
    EACH (PlanLine, plan_line, plan->lines) {
        const char *const condition = emit_test(w, plan_line->condition);
        const char *const units = write_units(w, &plan_line->units);
        text_format(&rows, "\n    {%s, %s, %d, %zu, %zu, %s, %s},", c_string(w->e, plan_line->subject),
                    condition, plan_line->precedence, plan_line->units.count, plan_line->steps.count, units,
                    write_steps(w, plan_line));
    }
    return add_table(w, "RrPlanLine", "Lines", plan->lines.count, &rows);
}

void emit_plans(Emitter *e)
{
    if (e->rules->plans.count == 0)
        return;
    PlanWriter w = {.e = e};
    begin_function(e, NULL, (Type){.kind = RR_TYPE_FLAG});
    line(e, "g->quiet++;");
    const char *const condition = new_local(e, "condition", 1, 0);
    Text rows = {.arena = e->arena};
    EACH (Plan, plan, e->rules->plans)
        text_format(&rows, "    {%s, %s, %zu, %s},\n", c_string(e, plan->name.text),
                    e->families[RR_FAMILY_SIDE].members[plan->side->index], plan->lines.count,
                    write_plan_lines(&w, plan));
    text_format(&e->plan_tables, "static const RrPlanInfo Plans[] = {\n%s};\n\n", text_string(&rows));
    line(e, "return rr_verdict(g, false);");
    end_helper(e, code(e, "bool PlanTest(RR_GAME, int32_t %s)", condition));
}

void write_plans(Emitter *e, Text *out, Text *module)
{
    if (e->rules->plans.count == 0)
        return;
    text_add(out, text_string(&e->plan_tables));
    text_format(
        module,
        "    .plan_count = %zu,\n    .plans = Plans,\n    .side_plans = offsetof(State, side_plans),\n"
        "    .orders = offsetof(State, orders),\n    .plan_test = PlanTest,\n",
        e->rules->plans.count);
}
