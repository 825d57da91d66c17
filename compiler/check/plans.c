/* Battle plans: whom each line is for, and what each step aims at. */
#include "check/checker.h"

#include <string.h>

/* A line with an `if` outranks any without, and then the narrower outranks the wider. */
enum { FOR_A_UNIT = MAX_MEMBERS + 1, TAKES_OVER = 2 * FOR_A_UNIT };

static const char *const STEP_NAMES[] = {RR_PLAN_STEP_NAMES};

/* ---- Units, groups and sides by name ---- */

/* The figures of `unit Lancer x 12` answer together to Lancer. */
static bool answers_to(const Member *member, const char *key)
{
    return !member->is_spare &&
           (strcmp(member->name.key, key) == 0 || strcmp(member->node->name.key, key) == 0);
}

static const RrBuiltInFamily FORCES[] = {RR_FAMILY_SIDE, RR_FAMILY_GROUP, RR_FAMILY_UNIT};

static MemberList forces_called(Checker *k, const char *key, const Member *place, bool is_within)
{
    MemberList found = {0};
    for (size_t i = 0; i < COUNT_OF(FORCES); i++) {
        EACH (Member, member, family_of(k->rules, FORCES[i])->members) {
            if (answers_to(member, key) && member_within(member, place) == is_within)
                PUSH(k->arena, found, member);
        }
    }
    return found;
}

static void report_unknown_force(Checker *k, Name name, const Member *place)
{
    Diagnostic *const error =
        place == NULL
            ? report_missing(k, name.span, "there is no unit, group or side called \"%s\"", name.text)
            : report_missing(k, name.span, "\"%s\" has no unit or group called \"%s\"", place->name.text,
                             name.text);
    Suggestion suggestion = {.wanted = name.text};
    for (size_t i = 0; i < COUNT_OF(FORCES); i++) {
        EACH (Member, member, family_of(k->rules, FORCES[i])->members) {
            if (place == NULL || member_within(member, place))
                suggestion_consider(&suggestion, member->name.text, member->name.span);
        }
    }
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "use a name from the order of battle, as in: \"1st Brigade\"");
}

/* A group with a unit of its own name is the group. Empty after an error. */
static MemberList one_force(Checker *k, MemberList found, Name name)
{
    const Member *const first = found.items[0];
    EACH (Member, other, found) {
        if (other->node == first->node || member_within(other, first))
            continue;
        Diagnostic *const error =
            report_fault(k, name.span, "\"%s\" could mean more than one thing here", name.text);
        add_note(k->c, error, first->name.span, "this %s", first->family->name.text);
        add_note(k->c, error, other->name.span, "or this %s", other->family->name.text);
        add_hint(k->c, error, "say which, as in \"%s\".\"%s\"",
                 other->parent != NULL ? other->parent->name.text : "side", name.text);
        return (MemberList){0};
    }
    found.count = first->family->index == RR_FAMILY_UNIT ? found.count : 1;
    return found;
}

static MemberList force_within(Checker *k, const Member *place, Name name)
{
    const MemberList found = forces_called(k, name.key, place, true);
    if (found.count > 0)
        return one_force(k, found, name);
    report_unknown_force(k, name, place);
    return found;
}

static MemberList units_of(Checker *k, MemberList force)
{
    if (force.count == 0 || force.items[0]->family->index == RR_FAMILY_UNIT)
        return force;
    MemberList units = {0};
    EACH (Member, unit, family_of(k->rules, RR_FAMILY_UNIT)->members) {
        if (member_within(unit, force.items[0]))
            PUSH(k->arena, units, unit);
    }
    return units;
}

/* Where both sides have one of that name, an attack means the enemy's and any other step its own. */
static MemberList find_force(Checker *k, const Node *node, const Member *side, bool is_own)
{
    if (node->kind == NODE_DOT) {
        const MemberList outer = find_force(k, node->subject, side, is_own);
        return outer.count == 0 ? outer : force_within(k, outer.items[0], node->name);
    }
    if (node->kind != NODE_NAME) {
        reject(k, node, "as in: attack Guns", "this must be the name of a unit, a group or a side");
        return (MemberList){0};
    }
    MemberList found = forces_called(k, node->name.key, side, is_own);
    if (found.count == 0)
        found = forces_called(k, node->name.key, side, !is_own);
    if (found.count > 0)
        return one_force(k, found, node->name);
    if (find_member(k, family_of(k->rules, RR_FAMILY_AREA), node->name.key) != NULL)
        reject(k, node, "to go there, write: advance to ...", "\"%s\" is an area, not a unit, group or side",
               node->name.text);
    else
        report_unknown_force(k, node->name, NULL);
    return found;
}

/* ---- Steps ---- */

static PlanGoal *goal_of_force(Checker *k, const Node *node, const Member *side, bool is_own)
{
    PlanGoal *const goal = NEW(k->arena, PlanGoal);
    const MemberList force = find_force(k, node, side, is_own);
    *goal = (PlanGoal){.node = node, .units = units_of(k, force)};
    if (force.count > 0 && goal->units.count == 0)
        reject(k, node, "name one that has some", "\"%s\" has no units", node->name.text);
    goal->name = node->name.text != NULL ? node->name.text : "";
    goal->at = goal->units.count == 0 ? (RrPoint){RR_NONE, 0}
                                      : goal->units.items[0]->values[RR_FIELD_AT]->constant.point;
    return goal;
}

static bool names_force(Checker *k, const Node *node)
{
    if (node->kind == NODE_DOT)
        return names_force(k, node->subject);
    return node->kind == NODE_NAME && forces_called(k, node->name.key, NULL, false).count > 0;
}

static PlanGoal *check_place(Checker *k, const Node *node, const Member *side)
{
    Family *const areas = family_of(k->rules, RR_FAMILY_AREA);
    const bool is_area = node->kind == NODE_NAME && find_member(k, areas, node->name.key) != NULL;
    if (!is_area && names_force(k, node))
        return goal_of_force(k, node, side, true);
    PlanGoal *const goal = NEW(k->arena, PlanGoal);
    *goal = (PlanGoal){.node = node, .name = "", .at = {RR_NONE, 0}};
    const Expr *const place =
        check_constant(k, node, node->kind == NODE_NAME ? member_type(areas) : POINT_TYPE, false);
    if (failed(place))
        return goal;
    if (is_none(place) || (place->type.kind != RR_TYPE_POINT && !is_a(k, place->type, RR_FAMILY_AREA))) {
        reject(k, node, "as in: advance to Knoll, or advance to (8\", 26\")",
               "this must be an area, a point, a unit or a group");
    } else if (place->type.kind == RR_TYPE_POINT) {
        goal->at = place->constant.point;
        goal->name = node_text(k->arena, node);
    } else {
        goal->area = areas->members.items[place->constant.whole];
        goal->name = goal->area->name.text;
    }
    return goal;
}

/* A unit may come late to `until turn is 7`, and must not then wait for ever. */
static void allow_for_lateness(Expr *test)
{
    if (test == NULL || test->kind != EXPR_BINARY)
        return;
    if (test->op == OP_EQUAL && is_builtin(test->binary.left, "turn") &&
        test->binary.right->kind == EXPR_CONSTANT)
        test->op = OP_GREATER_EQUAL;
    if (is_logic(test)) {
        allow_for_lateness(test->binary.left);
        allow_for_lateness(test->binary.right);
    }
}

static const char *step_text(Checker *k, const PlanStep *step)
{
    Text text = {.arena = k->arena};
    text_add(&text, STEP_NAMES[step->kind]);
    const bool goes = step->kind == RR_PLAN_ADVANCE || step->kind == RR_PLAN_WITHDRAW;
    for (size_t i = 0; i < step->goals.count; i++) {
        const char *const link = !goes ? " " : i + 1 == step->goals.count ? " to " : i == 0 ? " by " : ", ";
        text_format(&text, "%s%s", link, step->goals.items[i]->name);
    }
    if (step->node->condition != NULL)
        text_format(&text, " until %s", node_text(k->arena, step->node->condition));
    return text_string(&text);
}

static PlanStep *check_step(Checker *k, const Node *node, const Member *side)
{
    PlanStep *const step = NEW(k->arena, PlanStep);
    *step = (PlanStep){.node = node, .kind = (RrPlanStepKind)node->number};
    EACH (Node, waypoint, node->items)
        PUSH(k->arena, step->goals, check_place(k, waypoint, side));
    if (step->kind == RR_PLAN_ADVANCE || step->kind == RR_PLAN_WITHDRAW)
        PUSH(k->arena, step->goals, check_place(k, node->value, side));
    else if (step->kind != RR_PLAN_HOLD)
        PUSH(k->arena, step->goals, goal_of_force(k, node->value, side, step->kind != RR_PLAN_ATTACK));
    step->until = check_pure(k, node->condition, FLAG_TYPE, "a plan");
    allow_for_lateness(step->until);
    step->text = step_text(k, step);
    return step;
}

/* ---- Lines and plans ---- */

static PlanLine *check_line(Checker *k, const Node *node, Member *side)
{
    PlanLine *const line = NEW(k->arena, PlanLine);
    const NodeList *const path = &node->subject->items;
    const Name last = path->items[path->count - 1]->name;
    const bool is_for_all = path->count == 1 && !last.quoted && strcmp(last.key, "all") == 0;
    MemberList force = {0};
    PUSH(k->arena, force, side);
    for (size_t i = 0; !is_for_all && i < path->count && force.count > 0; i++)
        force = force_within(k, force.items[0], path->items[i]->name);
    *line = (PlanLine){
        .node = node, .subject = is_for_all ? side->name.text : last.text, .units = units_of(k, force)};
    if (force.count > 0 && force.items[0]->family->index == RR_FAMILY_UNIT)
        line->precedence = FOR_A_UNIT + (force.count == 1);
    else
        for (const Member *place = force.count > 0 ? force.items[0] : NULL; place != NULL;
             place = place->parent)
            line->precedence++;
    line->precedence += node->condition != NULL ? TAKES_OVER : 0;
    line->condition = check_pure(k, node->condition, FLAG_TYPE, "a plan");
    EACH (Node, step, node->items)
        PUSH(k->arena, line->steps, check_step(k, step, side));
    return line;
}

static void require_free_name(Checker *k, const Plan *plan)
{
    static const char *const players[] = {"human", "random", "tactics", "search", "none"};
    bool is_taken = table_get(&k->tactics, plan->name.key) != NULL;
    for (size_t i = 0; i < COUNT_OF(players); i++)
        is_taken = is_taken || strcmp(plan->name.key, players[i]) == 0;
    if (is_taken)
        add_hint(k->c,
                 report_fault(k, plan->name.span, "there is a player called \"%s\" already", plan->name.text),
                 "a plan's name is a player, so give it another");
}

static bool is_under_a_variant(const Checker *k, const Node *plan)
{
    const ResolvedRules *const resolved = k->rules->resolved;
    for (size_t i = 0; i < resolved->tiers.items[resolved->tiers.count - 1].start; i++) {
        if (resolved->declarations.items[i] == plan)
            return has_flag(plan, FLAG_IN_SCENARIO);
    }
    return false;
}

/* A variant owes nothing to the plans of its scenario, so what it has made impossible is left out. */
static bool is_outdated(Checker *k, const Node *plan, const Node *line, FaultMark mark)
{
    if (k->c->error_count == mark.errors || !is_under_a_variant(k, plan) ||
        (line != NULL && line->span.source != plan->span.source))
        return false;
    const Diagnostic *const error = take_back_faults(k, mark);
    Diagnostic *const warning = report_warning(k->c, "outdated-plan", error->span, "this %s is left out: %s",
                                               line != NULL ? "line of the plan" : "plan", error->message);
    if (line == NULL)
        add_hint(k->c, warning, "add to your variant: remove plan \"%s\"", plan->name.text);
    else
        add_hint(k->c, warning, "change it, or add to your variant: remove from plan \"%s\" { %s }",
                 plan->name.text, node_text(k->arena, line->subject));
    return true;
}

static void check_plan(Checker *k, const Node *node)
{
    const FaultMark start = mark_faults(k);
    if (node->subject == NULL) {
        if (!is_damaged(k, node))
            add_hint(k->c, report_fault(k, node->name.span, "say whose plan this is"),
                     "as in: plan \"%s\" for %s { ... }", node->name.text,
                     family_of(k->rules, RR_FAMILY_SIDE)->members.items[0]->name.text);
        return;
    }
    Plan *const plan = NEW(k->arena, Plan);
    *plan = (Plan){.name = node->name,
                   .node = node,
                   .side = require_member(k, family_of(k->rules, RR_FAMILY_SIDE), node->subject)};
    require_free_name(k, plan);
    if (is_outdated(k, node, NULL, start) || plan->side == NULL)
        return;
    k->frame = (Frame){.place = plan->side};
    EACH (Node, text, node->items) {
        const FaultMark mark = mark_faults(k);
        PlanLine *const line = check_line(k, text, plan->side);
        if (!is_outdated(k, node, text, mark))
            PUSH(k->arena, plan->lines, line);
    }
    k->frame = (Frame){0};
    PUSH(k->arena, k->rules->plans, plan);
}

bool declares_plans(const Checker *k)
{
    EACH (Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_PLAN)
            return true;
    }
    return false;
}

void check_plans(Checker *k)
{
    EACH (Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_PLAN)
            check_plan(k, node);
    }
}

/* It is made when first asked for, and its members give way to the author's names as options do. */
Type step_type(Checker *k, const Node *use)
{
    if (k->steps == NULL) {
        k->steps = new_family(k, FAMILY_OPTIONS, plain_name(k, "step"), use);
        for (size_t i = 0; i < COUNT_OF(STEP_NAMES); i++)
            add_member(k, k->steps, plain_name(k, STEP_NAMES[i]), use);
    }
    return member_type(k->steps);
}
