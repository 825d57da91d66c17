/* Finds what a scenario cannot use: troops, weapons, terrain and specials that are not in it, and the rules
 * and procedures that only they would bring into play. Whatever is in doubt counts as used. */
#include "model/builtins.h"
#include "print/map/forces.h"
#include "print/sheet/parts.h"

typedef struct {
    bool is_possible, was_followed, acts;
} Progress;

typedef struct {
    Arena *arena;
    const Ruleset *rules;
    Table used;         /* Members, specials, and the nodes of procedures, modifiers and triggers. */
    Progress *progress; /* By procedure, in this round. */
    bool has_reserves, has_troopless;
} Survey;

static bool is_used(const Survey *survey, const void *thing)
{
    return table_get_for(&survey->used, thing) != NULL;
}

static void use(Survey *survey, const void *thing)
{
    if (thing != NULL)
        table_put_for(survey->arena, &survey->used, thing, thing);
}

static void use_weapon(void *context, Expr *value)
{
    if (value->kind == EXPR_CONSTANT && value->type.kind == RR_TYPE_MEMBER &&
        value->type.family->index == RR_FAMILY_WEAPON)
        use(context, member_held(value));
}

static void use_belongings(Survey *survey, const Member *member)
{
    const Family *const fields =
        member->specials != NULL ? family_of(survey->rules, RR_FAMILY_UNIT) : member->family;
    for (size_t i = 0; member->values != NULL && i < fields->fields.count; i++)
        visit_expression(&(Visitor){.expression = use_weapon, .context = survey}, member->values[i]);
    EACH (const Rule, special, survey->rules->specials) {
        if (member->specials != NULL && member->specials[special->special_index])
            use(survey, special);
    }
}

static bool is_troop_field(const Expr *expr)
{
    return expr->kind == EXPR_FIELD && expr->field->family->index == RR_FAMILY_UNIT &&
           expr->field->index == RR_FIELD_TROOP;
}

static bool has_troop_within(const Survey *survey, const Member *ancestor)
{
    EACH (const Member, troop, ancestor->family->members) {
        if (is_used(survey, troop) && member_within(troop, ancestor))
            return true;
    }
    return false;
}

static bool can_be(const Survey *survey, const Expr *test, bool truth)
{
    if (test == NULL)
        return truth;
    if (test->kind == EXPR_CONSTANT)
        return (test->constant.whole != 0) == truth;
    if (test->kind == EXPR_NOT || test->kind == EXPR_EFFECT)
        return can_be(survey, test->operand, truth == (test->kind == EXPR_EFFECT));
    if (is_logic(test)) {
        const bool left = can_be(survey, test->binary.left, truth),
                   right = can_be(survey, test->binary.right, truth);
        return (test->op == OP_AND) == truth ? left && right : left || right;
    }
    if (!truth)
        return true;
    if (test->kind == EXPR_HAS)
        return is_used(survey, test->rule);
    if (test->kind == EXPR_CAN)
        return survey->progress[test->procedure->index].is_possible;
    if (test->kind == EXPR_IS_TROOP && is_troop_field(test->is_troop.troop) &&
        test->is_troop.ancestor->kind == EXPR_CONSTANT && !is_none(test->is_troop.ancestor))
        return has_troop_within(survey, member_held(test->is_troop.ancestor));
    if (test->kind == EXPR_IS_NONE && is_troop_field(test->operand))
        return survey->has_troopless;
    if (test->kind == EXPR_QUERY && test->query == QUERY_ANY)
        return can_be(survey, test->search.condition, true) && can_be(survey, test->search.value, true);
    return survey->has_reserves || !is_builtin(test, "in_reserve");
}

static bool follow_statements(Survey *survey, const StmtList *statements);
static void follow_expression(void *context, Expr *expr);

static void follow(Survey *survey, Expr *expr)
{
    visit_expression(&(Visitor){.expression = follow_expression, .context = survey}, expr);
}

/* These say whether it can do anything. */
static bool follow_procedure(Survey *survey, const Procedure *procedure)
{
    Progress *const progress = &survey->progress[procedure->index];
    if (progress->is_possible && !progress->was_followed) {
        progress->was_followed = true;
        EACH (const Variable, parameter, procedure->parameters)
            follow(survey, parameter->initial);
        progress->acts = follow_statements(survey, &procedure->body) || procedure->effects == 0;
        use(survey, progress->acts ? procedure->node : NULL);
    }
    return progress->acts;
}

static void follow_expression(void *context, Expr *expr)
{
    use_weapon(context, expr);
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_CAN)
        follow_procedure(context, expr->procedure);
}

static void follow_modifiers(Survey *survey, const ModifierList *modifiers)
{
    EACH (const Modifier, modifier, *modifiers) {
        if (!can_be(survey, modifier->condition, true))
            continue;
        use(survey, modifier->node);
        follow(survey, modifier->condition);
        follow(survey, modifier->amount);
    }
}

static void follow_choice(Survey *survey, const Choice *choice)
{
    Expr *const parts[] = {choice->side, choice->source, choice->limit, choice->condition};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        follow(survey, parts[i]);
    EACH (const Option, option, choice->options) {
        follow(survey, option->condition);
        if (can_be(survey, option->condition, true)) {
            use(survey, option->node);
            follow_statements(survey, &option->body);
        }
    }
}

static void follow_change_of_troop(Survey *survey, const Expr *value)
{
    survey->has_troopless |= may_be_none(value);
    EACH (const Member, troop, family_of(survey->rules, RR_FAMILY_TROOP)->members) {
        if (value->kind != EXPR_CONSTANT || member_held(value) == troop) {
            use(survey, troop);
            use_belongings(survey, troop);
        }
    }
}

static bool follow_statement(Survey *survey, const Stmt *stmt)
{
    const bool is_test = stmt->kind == STMT_IF || stmt->kind == STMT_WHILE;
    const bool enters = can_be(survey, is_test ? stmt->value : stmt->condition, true);
    if (!enters)
        return follow_statements(survey, &stmt->otherwise);
    follow(survey, stmt->target);
    follow(survey, stmt->value);
    follow(survey, stmt->condition);
    EACH (Expr, value, stmt->values)
        follow(survey, value);
    follow_modifiers(survey, &stmt->modifiers);
    follow_modifiers(survey, &stmt->size_modifiers);
    follow_modifiers(survey, &stmt->score_modifiers);
    EACH (const Row, row, stmt->rows) {
        follow(survey, row->test);
        follow_statements(survey, &row->body);
    }
    if (stmt->choice != NULL)
        follow_choice(survey, stmt->choice);
    if (stmt->kind == STMT_GAIN && stmt->has)
        use(survey, stmt->rule);
    if (stmt->kind == STMT_ASSIGN && is_troop_field(stmt->target))
        follow_change_of_troop(survey, stmt->value);
    bool acts = follow_statements(survey, &stmt->body);
    acts |= follow_statements(survey, &stmt->otherwise);
    if (stmt->kind == STMT_TRIGGER)
        use(survey, acts || stmt->body.count == 0 ? stmt->node : NULL);
    if (stmt->kind == STMT_DO && stmt->value->kind == EXPR_CALL)
        return follow_procedure(survey, stmt->value->procedure);
    const bool only_leads_on = is_test || stmt->kind == STMT_FOR || stmt->kind == STMT_TRIGGER;
    return acts || !only_leads_on || expr_effects(stmt->value) != 0;
}

static bool follow_statements(Survey *survey, const StmtList *statements)
{
    bool acts = false;
    EACH (const Stmt, stmt, *statements)
        acts |= follow_statement(survey, stmt);
    return acts;
}

/* With no turn to call the procedures, players do. */
static void follow_game(Survey *survey, bool has_turn)
{
    const Ruleset *const rules = survey->rules;
    survey->progress = NEW_ARRAY(survey->arena, Progress, rules->procedures.count);
    EACH (const Procedure, procedure, rules->procedures) {
        bool is_possible = true;
        EACH (const Stmt, stmt, *own_body(procedure))
            is_possible &= stmt->kind != STMT_NEED || can_be(survey, stmt->value, true);
        survey->progress[procedure->index].is_possible = is_possible;
    }
    EACH (const Procedure, procedure, rules->procedures) {
        if (procedure->kind != PROCEDURE_QUERY && (!has_turn || !is_named_by_author(procedure)))
            follow_procedure(survey, procedure);
    }
    visit_victory(&(Visitor){.expression = follow_expression, .context = survey}, rules);
}

static void use_forces(Survey *survey)
{
    EACH (const Family, family, survey->rules->families) {
        EACH (const Member, member, family->members) {
            if (member->is_spare || family->index == RR_FAMILY_TROOP)
                continue;
            use_belongings(survey, member);
            if (family->index == RR_FAMILY_AREA && member->shape.terrain != RR_NONE)
                use(survey,
                    family_of(survey->rules, RR_FAMILY_TERRAIN)->members.items[member->shape.terrain]);
            if (family->index != RR_FAMILY_UNIT)
                continue;
            use(survey, member_held(member->values[RR_FIELD_TROOP]));
            survey->has_troopless |= is_none(member->values[RR_FIELD_TROOP]);
            survey->has_reserves |= !has_position(member);
        }
    }
}

static void leave_off(Printout *printout, const void *thing, bool is_used)
{
    if (!is_used)
        table_put_for(printout->arena, &printout->unused, thing, thing);
}

static bool leave_off_option(void *context, const Node *node)
{
    void *const *const both = context;
    if (node->kind == NODE_OPTION)
        leave_off(both[0], node, is_used(both[1], node));
    return false;
}

static void leave_off_hooks(Printout *printout, const Survey *survey, const Rule *rule)
{
    const bool is_held = !rule->is_special || is_used(survey, rule);
    bool does_anything = rule->is_special || rule->node->items.count == 0;
    EACH (const Node, hook, rule->node->items) {
        const bool is_permission =
            hook->kind == NODE_ALLOW || hook->kind == NODE_FORBID || hook->kind == NODE_IGNORE;
        /* A `forbid` may be the very reason that its procedure is never used. */
        const bool applies = is_held && (is_permission || is_used(survey, hook));
        leave_off(printout, hook, applies);
        does_anything |= applies;
    }
    leave_off(printout, rule->node, is_held && does_anything);
}

void find_unused(Printout *printout)
{
    static const RrBuiltInFamily listed[] = {RR_FAMILY_TROOP, RR_FAMILY_WEAPON, RR_FAMILY_TERRAIN};
    const Ruleset *const rules = printout->rules;
    if (!rules->is_scenario || printout->in_full || family_of(rules, RR_FAMILY_UNIT)->members.count == 0)
        return;
    Survey survey = {.arena = printout->arena, .rules = rules};
    use_forces(&survey);
    for (size_t found = SIZE_MAX; found != survey.used.count + survey.has_troopless;) {
        found = survey.used.count + survey.has_troopless;
        follow_game(&survey, printout->turn != NULL);
    }
    for (size_t i = 0; i < COUNT_OF(listed); i++) {
        EACH (const Member, member, family_of(rules, listed[i])->members)
            leave_off(printout, member, is_used(&survey, member));
    }
    EACH (const Rule, rule, rules->rules)
        leave_off_hooks(printout, &survey, rule);
    EACH (const Procedure, procedure, rules->procedures) {
        if (!is_named_by_author(procedure))
            continue;
        leave_off(printout, procedure->node, is_used(&survey, procedure->node));
        if (is_used(&survey, procedure->node))
            find_node(procedure->node, leave_off_option, (void *[]){printout, &survey});
    }
}
