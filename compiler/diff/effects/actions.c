/* Tells actions from inner calculations by what they do: they roll dice, and leave their mark on the game. */
#include "diff/effects/actions.h"

#include <string.h>

enum { MOST_VALUES = 12 };

static bool is_unit(Type type)
{
    return is_built_in_family(type, RR_FAMILY_UNIT);
}

static const Variable *unit_parameter(const Procedure *procedure, Role role)
{
    size_t found = 0;
    EACH (const Variable, parameter, procedure->parameters)
        if (is_unit(parameter->type) && found++ == role)
            return parameter;
    return NULL;
}

/* As in `let victor = if lead > 0 then attacker else defender`, straight after the dice. */
static const Variable *find_victor(const Procedure *procedure)
{
    const Variable *const actor = unit_parameter(procedure, ROLE_ACTOR);
    bool has_rolled = false;
    EACH (Stmt, stmt, *own_body(procedure)) {
        const bool picks_a_unit =
            stmt->kind == STMT_LET && is_unit(stmt->variable->type) && stmt->value->kind == EXPR_CONDITIONAL;
        if (has_rolled && picks_a_unit && actor != NULL &&
            (stmt->value->conditional.then->variable == actor ||
             stmt->value->conditional.otherwise->variable == actor))
            return stmt->variable;
        has_rolled |= (statement_effects(&(StmtList){&stmt, 1, 1}) & EFFECT_ROLLS) != 0;
    }
    return NULL;
}

static bool takes_a_set(const Procedure *procedure)
{
    EACH (const Variable, parameter, procedure->parameters)
        if (parameter->type.kind == RR_TYPE_SET)
            return true;
    return false;
}

const char *victor_question(Arena *arena, const Procedure *procedure)
{
    const Variable *const victor =
        is_callable(procedure) && !takes_a_set(procedure) ? find_victor(procedure) : NULL;
    if (victor == NULL)
        return NULL;
    const Node names[] = {{.kind = NODE_NAME, .name = victor->name},
                          {.kind = NODE_NAME, .name = unit_parameter(procedure, ROLE_ACTOR)->name}};
    return arena_format(arena, "%s is %s", node_text(arena, &names[0]), node_text(arena, &names[1]));
}

/* ---- Which procedures ---- */

typedef struct {
    const Procedure *procedure;
    bool chooses;
    const Field *foe;
} Inspection;

static void inspect_statement(void *context, Stmt *stmt)
{
    Inspection *const inspection = context;
    inspection->chooses |= stmt->kind == STMT_CHOOSE;
}

static void inspect_expression(void *context, Expr *expr)
{
    Inspection *const inspection = context;
    if (inspection->foe == NULL && expr->kind == EXPR_FIELD && is_unit(expr->type) && expr->owner != NULL &&
        expr->owner->kind == EXPR_VARIABLE &&
        expr->owner->variable == unit_parameter(inspection->procedure, ROLE_ACTOR))
        inspection->foe = expr->field;
}

static Inspection inspect(const Procedure *procedure)
{
    Inspection inspection = {.procedure = procedure};
    visit_procedure(&(Visitor){inspect_statement, inspect_expression, &inspection, false}, procedure);
    return inspection;
}

/* What picks an order or a target is only the way to an action. */
static bool is_resolved_by_dice(const Procedure *procedure)
{
    return is_callable(procedure) && !takes_a_set(procedure) && (procedure->effects & EFFECT_ROLLS) != 0 &&
           (unit_parameter(procedure, ROLE_OPPONENT) != NULL || !inspect(procedure).chooses);
}

static bool needs_more_than_units(const Procedure *procedure)
{
    EACH (const Variable, parameter, procedure->parameters)
        if (!is_unit(parameter->type) && parameter->initial == NULL)
            return true;
    return false;
}

/* False if it is no action. */
static bool place_among_callers(const Ruleset *rules, Action *action)
{
    const Procedure *const procedure = action->procedures[NEWER];
    bool is_called = false;
    EACH (const Procedure, caller, rules->procedures) {
        EACH (const Procedure, callee, caller->callees) {
            if (callee != procedure || caller->kind == PROCEDURE_QUERY)
                continue;
            is_called = true;
            action->is_inner |= is_resolved_by_dice(caller);
            action->depends_on_caller = needs_more_than_units(procedure);
        }
    }
    if (!is_called)
        return is_callable(procedure) && !takes_a_set(procedure);
    return is_resolved_by_dice(procedure) &&
           (!action->is_inner ||
            ((procedure->effects & EFFECT_CHANGES) != 0 && !needs_more_than_units(procedure)));
}

/* ---- Which figures ---- */

typedef struct {
    Arena *arena;
    const Versions *versions;
    Action *action;
    Table seen; /* Procedures, fields and specials. */
} Gathering;

static bool is_first_sight(Gathering *gathering, const void *thing)
{
    const bool is_first = table_get_for(&gathering->seen, thing) == NULL;
    table_put_for(gathering->arena, &gathering->seen, thing, thing);
    return is_first;
}

static void add_stakes(const Gathering *gathering, StakeKind kind, Reading reading, Type type)
{
    Action *const action = gathering->action;
    const Role role = (Role)reading.owner;
    const size_t values = type.kind == RR_TYPE_MEMBER ? type.family->members.count : 1;
    const bool is_new =
        reading.kind == MEASURE_FIELD && other_field(gathering->versions, NEWER, reading.field) == NULL;
    for (size_t i = 0; i < values && (i < MOST_VALUES || reading.kind == MEASURE_RESULT); i++)
        PUSH(gathering->arena, action->stakes,
             ((Stake){kind, role, action->readings.count, type, type.kind == RR_TYPE_MEMBER ? (int32_t)i : 1,
                      is_new}));
    PUSH(gathering->arena, action->readings, reading);
}

static void add_unit_stakes(const Gathering *gathering, StakeKind kind, Reading reading, Type type)
{
    for (Role role = ROLES; role-- > ROLE_ACTOR;) {
        reading.owner = (RrMember)role;
        if (gathering->action->parties[role] != NULL ||
            (role == ROLE_OPPONENT && gathering->action->foe != NULL))
            add_stakes(gathering, kind, reading, type);
    }
}

static void gather_statement(void *context, Stmt *stmt)
{
    Gathering *const gathering = context;
    if (stmt->kind == STMT_GAIN && is_first_sight(gathering, stmt->rule))
        add_unit_stakes(gathering, STAKE_STATE, (Reading){MEASURE_SPECIAL, .special = stmt->rule},
                        (Type){.kind = RR_TYPE_FLAG});
    const Field *const field =
        stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_FIELD ? stmt->target->field : NULL;
    if (field == NULL || field->family->index != RR_FAMILY_UNIT || field->node == NULL || field->lapses ||
        !is_first_sight(gathering, field))
        return;
    const bool is_kind = field->type.kind == RR_TYPE_MEMBER && field->type.family->kind == FAMILY_KIND;
    if (is_count(field->type) || is_kind || field->type.kind == RR_TYPE_FLAG)
        add_unit_stakes(gathering, is_count(field->type) ? STAKE_GAIN : STAKE_STATE,
                        (Reading){MEASURE_FIELD, .field = field}, field->type);
}

static void gather_stakes(Gathering *gathering, const Procedure *procedure)
{
    if (!is_first_sight(gathering, procedure))
        return;
    visit_procedure(&(Visitor){.statement = gather_statement, .context = gathering}, procedure);
    EACH (const Procedure, callee, procedure->callees)
        gather_stakes(gathering, callee);
}

static const Procedure *query_of(const Ruleset *rules, const Procedure *procedure)
{
    EACH (const Procedure, query, rules->queries)
        if (query->original == procedure)
            return query;
    return NULL;
}

static void choose_stakes(const Versions *versions, Action *action)
{
    const Procedure *const procedure = action->procedures[NEWER];
    Gathering gathering = {versions->arena, versions, action, {0}};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        action->asked[which] = query_of(versions->of[which].rules, action->procedures[which]);
    if (action->asked[OLD] != NULL && action->asked[NEWER] != NULL)
        action->victor = find_victor(procedure);
    else
        memcpy(action->asked, action->procedures, sizeof action->asked);
    const Type result = action->asked[NEWER]->result;
    if (is_single_number(result) && !is_unit(result))
        add_stakes(&gathering,
                   action->victor != NULL ? STAKE_VICTOR
                   : is_amount(result)    ? STAKE_AMOUNT
                                          : STAKE_OUTCOME,
                   (Reading){.kind = MEASURE_RESULT}, result);
    add_unit_stakes(&gathering, STAKE_REMOVAL, (Reading){.kind = MEASURE_REMOVED},
                    (Type){.kind = RR_TYPE_FLAG});
    gather_stakes(&gathering, procedure);
}

ActionList find_actions(const Versions *versions, const Reach *reach)
{
    const Version *const newer = &versions->of[NEWER];
    ActionList actions = {0};
    EACH (const Procedure, procedure, newer->rules->procedures) {
        Action action = {
            .procedures = {other_procedure(versions, NEWER, procedure), procedure},
            .parties = {unit_parameter(procedure, ROLE_ACTOR), unit_parameter(procedure, ROLE_OPPONENT)}};
        bool is_reached = false;
        for (size_t i = 0; action.procedures[OLD] != NULL && i < versions->changes.rules.count; i++)
            is_reached |= change_reaches(reach, action.procedures, i);
        if (!is_reached || newer->is_tactics_only[procedure->index] || takes_a_set(action.procedures[OLD]) ||
            !place_among_callers(newer->rules, &action))
            continue;
        if (action.parties[ROLE_OPPONENT] == NULL)
            action.foe = inspect(procedure).foe;
        choose_stakes(versions, &action);
        if (action.stakes.count > 0)
            PUSH(versions->arena, actions, memcpy(NEW(versions->arena, Action), &action, sizeof action));
    }
    return actions;
}

Occasion *new_occasion(Arena *arena, const Versions *versions, const Action *action, VersionIndex which,
                       const RrGame *game, const RrValue *arguments)
{
    const VariableList *const parameters = &action->procedures[which]->parameters;
    Occasion *const occasion = NEW(arena, Occasion);
    RrValue *const copies = NEW_ARRAY(arena, RrValue, parameters->count + 1);
    occasion->situation.procedures[which] = action->asked[which];
    occasion->situation.states[which] = save_state(arena, game);
    occasion->situation.arguments[which] = copies;
    occasion->units[ROLE_ACTOR] = occasion->units[ROLE_OPPONENT] = RR_NONE;
    for (size_t i = 0, role = ROLE_ACTOR; i < parameters->count; i++) {
        copies[i] = arguments[i];
        if (is_unit(parameters->items[i]->type) && role < ROLES)
            occasion->units[role++] = arguments[i].whole;
    }
    const Field *const foe =
        action->foe != NULL && which == OLD ? other_field(versions, NEWER, action->foe) : action->foe;
    if (foe != NULL && occasion->units[ROLE_ACTOR] >= 0)
        occasion->units[ROLE_OPPONENT] =
            rr_get(game, RR_FAMILY_UNIT, occasion->units[ROLE_ACTOR], foe->index).whole;
    return occasion;
}
