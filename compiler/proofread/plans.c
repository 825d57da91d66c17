/* Plans that cannot be followed: impossible-plan and unused-line. */
#include "proofread/proofreader.h"

#include "model/builtins.h"

static void warn(Proofreader *p, const Node *node, const char *message, const char *hint)
{
    add_hint(p->c, report_warning(p->c, "impossible-plan", node->span, "%s", message), "%s", hint);
}

static void note_steering(void *found, Stmt *stmt)
{
    if (stmt->choice != NULL && stmt->choice->steering.moves)
        *(bool *)found = true;
}

static void check_goal(Proofreader *p, const Plan *plan, const PlanLine *line, const PlanStep *step,
                       const PlanGoal *goal)
{
    const RrSize board = p->rules->board;
    if (goal->area == NULL && goal->units.count == 0 && board.width != RR_NONE &&
        (goal->at.x < 0 || goal->at.y < 0 || goal->at.x > board.width || goal->at.y > board.depth))
        warn(p, goal->node, "this point is off the table", "points are measured from the south-west corner");
    if (goal->units.count == 0)
        return;
    const Member *const first = goal->units.items[0];
    if (step->kind == RR_PLAN_ATTACK && member_within(first, plan->side))
        warn(p, goal->node, arena_format(p->arena, "\"%s\" is on the same side", goal->name),
             "name a unit, group or side of the enemy's");
    else if (goal->units.count == line->units.count && first == line->units.items[0])
        warn(p, goal->node, arena_format(p->arena, "\"%s\" is its own goal here", goal->name),
             "name another unit or group");
}

/* `turn is 20` and the like, in a game of 15 turns. */
static bool is_after_the_end(const Proofreader *p, const Expr *test)
{
    if (test == NULL || test->kind != EXPR_BINARY || p->rules->last_turn == RR_NONE ||
        !is_builtin(test->binary.left, "turn") || test->binary.right->kind != EXPR_CONSTANT)
        return false;
    const int64_t first = (int64_t)test->binary.right->constant.whole + (test->op == OP_GREATER);
    return (test->op == OP_EQUAL || test->op == OP_GREATER_EQUAL || test->op == OP_GREATER) &&
           first > p->rules->last_turn;
}

static void check_timing(Proofreader *p, const Expr *test)
{
    if (is_after_the_end(p, test))
        warn(p, test->node, "the game is over before this turn",
             arena_format(p->arena, "it has %d turns", p->rules->last_turn));
}

static void check_steps(Proofreader *p, const Plan *plan, const PlanLine *line)
{
    check_timing(p, line->condition);
    for (size_t i = 0; i < line->steps.count; i++) {
        const PlanStep *const step = line->steps.items[i];
        EACH (PlanGoal, goal, step->goals)
            check_goal(p, plan, line, step, goal);
        check_timing(p, step->until);
        if (step->kind == RR_PLAN_HOLD && step->until == NULL && i + 1 < line->steps.count)
            warn(p, line->steps.items[i + 1]->node,
                 "this step never begins, because the hold before it never ends",
                 "say when it does, as in: hold until turn is 4");
    }
}

/* A line with an `if` may have its turn whatever the others say. */
static void check_lines_are_used(Proofreader *p, const Plan *plan)
{
    const PlanLine **const lines =
        NEW_ARRAY(p->arena, const PlanLine *, family_of(p->rules, RR_FAMILY_UNIT)->members.count + 1);
    EACH (PlanLine, line, plan->lines) {
        EACH (Member, unit, line->units) {
            if (line->condition == NULL &&
                (lines[unit->index] == NULL || line->precedence > lines[unit->index]->precedence))
                lines[unit->index] = line;
        }
    }
    EACH (PlanLine, line, plan->lines) {
        bool is_used = false;
        EACH (Member, unit, line->units)
            is_used = is_used || line->condition != NULL || lines[unit->index] == line;
        if (!is_used)
            add_hint(
                p->c,
                report_warning(p->c, "unused-line", line->node->subject->span, "no unit follows this line"),
                "a unit's own line counts before its group's, and of two alike the first; join steps with "
                "\"then\"");
    }
}

void check_plans_can_be_followed(Proofreader *p)
{
    if (p->rules->plans.count == 0)
        return;
    bool can_steer = false;
    visit_rules(&(Visitor){note_steering, NULL, &can_steer, false}, p->rules);
    EACH (Plan, plan, p->rules->plans) {
        if (!can_steer)
            add_hint(p->c,
                     report_warning(p->c, "impossible-plan", plan->name.span,
                                    "these rules never let a side choose where a unit goes"),
                     "a plan steers choices such as: choose spot for troops.side from moves(troops, 6\")");
        EACH (PlanLine, line, plan->lines)
            check_steps(p, plan, line);
        check_lines_are_used(p, plan);
    }
    check_ways(p);
}
