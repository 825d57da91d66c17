/* Examples: procedures that set up a position, give dice and choices, and say what should come of them. */
#include "check/dice.h"

#include <string.h>

/* Room for the units that an example makes inside a loop. */
enum { UNITS_IN_A_LOOP = 24 };

Expr *fresh_unit(Checker *k, Expr *troop)
{
    k->fresh_units += k->frame.loops > 0 ? UNITS_IN_A_LOOP : 1;
    return internal(k, "recruit", troop, NULL, troop->node);
}

static Expr *name_it(Checker *k, const Node *node, Expr *value, StmtList *out)
{
    Stmt *const let = add_statement(k, out, STMT_LET, node);
    let->value = value;
    let->variable = declare_variable(k, node->name, value->type, node);
    return variable_expr(k, let->variable, node);
}

static void assign(Checker *k, Expr *owner, Field *field, Expr *value, StmtList *out)
{
    add_assignment(k, field_expr(k, owner, field, value->node), value, value->node, out);
}

static Field *unit_field(const Checker *k, RrBuiltInField which)
{
    return family_of(k->rules, RR_FAMILY_UNIT)->fields.items[which];
}

/* A unit that joins one of the scenario's sides or groups gets what that gives to all its units. */
static void inherit(Checker *k, Expr *unit, const Member *place, StmtList *out)
{
    if (place == NULL)
        return;
    inherit(k, unit, place->parent, out);
    EACH (Entry, entry, place->entries) {
        if (entry->field->family == unit->type.family && entry->field->index != RR_FIELD_AT)
            assign(k, unit, entry->field, entry->value, out);
    }
    EACH (Grant, grant, place->grants)
        add_gain(k, unit, grant->node, out);
}

/* Sides and groups come first, as they bring values of their own, and the position last, to fit the base. */
typedef enum { STAGE_BELONGING, STAGE_VALUES, STAGE_POSITION, STAGES } Stage;

static Stage stage_of(const Checker *k, const Field *field)
{
    if (field == k->rules->carrier)
        return STAGE_POSITION;
    if (field->node != NULL)
        return STAGE_VALUES;
    if (field->family->index != RR_FAMILY_UNIT || field->type.kind == RR_TYPE_MEMBER)
        return STAGE_BELONGING;
    return field->index == RR_FIELD_AT ? STAGE_POSITION : STAGE_VALUES;
}

static void assign_entries(Checker *k, const Node *node, Expr *owner, Stage stage, bool lapsing,
                           StmtList *out)
{
    EACH (Node, entry, node->items) {
        Field *const field =
            entry->kind == NODE_FIELD ? field_or_carrier(k, owner->type.family, entry->name.key) : NULL;
        if (field == NULL || stage_of(k, field) != stage || field->lapses != lapsing)
            continue;
        Expr *const value = check_as(k, entry->value, field->type);
        assign(k, owner, field, value, out);
        const bool joins = stage == STAGE_BELONGING && field->index != RR_FIELD_TROOP &&
                           is_a(k, owner->type, RR_FAMILY_UNIT);
        if (joins && is_known(value) && !k->frame.is_bare_example)
            inherit(k, owner, value->type.family->members.items[value->constant.whole], out);
    }
}

static void check_other_entries(Checker *k, const Node *node, Expr *owner, StmtList *out)
{
    const bool is_unit = node->kind == NODE_UNIT;
    EACH (Node, entry, node->items) {
        if (entry->kind == NODE_HAS_ENTRY && is_unit) {
            add_gain(k, owner, entry, out);
        } else if (entry->kind == NODE_HAS_ENTRY) {
            add_group_gain(k, owner, entry, out);
        } else if (entry->kind == NODE_FIELD && find_field(owner->type.family, entry->name.key) != NULL) {
            continue;
        } else if (entry->kind == NODE_FIELD && is_unit && strcmp(entry->name.key, "in_reserve") == 0) {
            Stmt *const held = add_statement(k, out, STMT_IF, entry);
            held->value = check_as(k, entry->value, FLAG_TYPE);
            add_action(k, &held->body, internal(k, "hold_back", owner, NULL, entry));
        } else if (entry->kind == NODE_FIELD) {
            report_unknown_field(k, owner->type.family, entry->name);
        } else if (is_unit || entry->kind != NODE_UNIT) {
            reject(k, entry, "give fields here, and put the rest on each unit",
                   "this cannot stand here in an example");
        }
    }
}

static void check_unit(Checker *k, const Node *node, Expr *group, StmtList *out)
{
    const Member *const troop =
        node->subject == NULL ? NULL : require_member(k, family_of(k->rules, RR_FAMILY_TROOP), node->subject);
    if (node->value != NULL)
        reject(k, node->value, "write a line for each, or use \"repeat\"",
               "an example makes one unit at a time");
    Expr *const type =
        new_constant(k, built_in_type(k, RR_FAMILY_TROOP), troop == NULL ? RR_NONE : troop->index, node);
    Expr *const unit = name_it(k, node, fresh_unit(k, type), out);
    if (failed(unit))
        return;
    if (group != NULL) {
        assign(k, unit, unit_field(k, RR_FIELD_SIDE),
               field_expr(k, group, group->type.family->fields.items[SIDE_OF_GROUP], node), out);
        assign(k, unit, unit_field(k, RR_FIELD_GROUP), group, out);
    }
    for (Stage stage = STAGE_BELONGING; stage < STAGES; stage++)
        assign_entries(k, node, unit, stage, false, out);
    add_action(k, out, internal(k, "mark_start", unit, NULL, node));
    assign_entries(k, node, unit, STAGE_VALUES, true, out);
    check_other_entries(k, node, unit, out);
}

static void check_group(Checker *k, const Node *node, StmtList *out)
{
    k->fresh_groups++;
    Expr *const group = name_it(k, node, internal(k, "form_group", NULL, NULL, node), out);
    assign_entries(k, node, group, STAGE_BELONGING, false, out);
    EACH (Node, entry, node->items) {
        if (entry->kind == NODE_UNIT)
            check_unit(k, entry, group, out);
    }
    assign_entries(k, node, group, STAGE_VALUES, false, out);
    assign_entries(k, node, group, STAGE_VALUES, true, out);
    check_other_entries(k, node, group, out);
}

static void check_area(Checker *k, const Node *node, StmtList *out)
{
    Family *const family = family_of(k->rules, RR_FAMILY_AREA);
    Member *const area = NEW(k->arena, Member);
    *area = (Member){.name = node->name, .node = node, .family = family, .is_spare = true};
    area->index = (int32_t)family->members.count;
    if (k->options->with_examples)
        PUSH(k->arena, family->members, area);
    PUSH(k->arena, *k->frame.areas, area);
    give_member_values(k, area);
    check_area_shape(k, area);
    add_action(k, out, internal(k, "lay_area", member_constant(k, area, node), NULL, node));
}

static void check_given(Checker *k, const Node *node, StmtList *out)
{
    EACH (Node, item, node->items) {
        Stmt *const given = add_statement(k, out, STMT_GIVE, item);
        given->step = node->kind == NODE_GIVE_DICE ? RR_STEP_DICE : RR_STEP_CHOICES;
        /* What a bare name means depends on the question, which only the driver will see. */
        const char *const key = item->name.key;
        if (item->kind == NODE_NAME && find_variable(k, key) == NULL &&
            (table_get(&k->members, key) != NULL || k->damage.exists) &&
            table_get(&k->settings, key) == NULL) {
            given->label = item->name.text;
            continue;
        }
        given->label = shared_face_name(k, item);
        if (given->label != NULL)
            continue;
        given->value = require_pure(k, check_value(k, item, NO_TYPE), "a die or choice that is given");
        if (!is_scalar(given->value->type) && given->value->type.kind != RR_TYPE_POINT)
            reject(k, item, "give a number, a name, a length, an angle or a point", "%s cannot be given here",
                   describe_type(k->arena, given->value->type));
    }
}

/* The values in (a, b) or [a, b, c], or else the one value. */
static NodeList listed_values(Checker *k, Node *node)
{
    if (node->kind == NODE_LIST && node->items.count > 1)
        return node->items;
    NodeList values = {0};
    PUSH(k->arena, values, node->kind == NODE_POINT ? node->subject : node);
    if (node->kind == NODE_POINT)
        PUSH(k->arena, values, node->value);
    return values;
}

/* The call that `odds` looks at, with its arguments named after its parameters for what follows `of`. */
static Expr *check_odds_of(Checker *k, const Node *node, StmtList *out)
{
    Expr *const call = check_expr(k, node->value, NO_TYPE);
    open_scope(k);
    for (size_t i = 0; call->kind == EXPR_CALL && i < call->items.count; i++) {
        const Variable *const parameter = call->procedure->parameters.items[i];
        Node *const name = node_new(k->arena, NODE_NAME, node->span);
        name->name = parameter->name;
        /* The example's own names keep their meaning. */
        if (call->items.items[i]->kind != EXPR_DEFAULT && find_variable(k, parameter->name.key) == NULL)
            call->items.items[i] = name_it(k, name, call->items.items[i], out);
        else if (call->items.items[i]->kind != EXPR_DEFAULT)
            call->items.items[i] = set_aside(k, call->items.items[i], "argument", out);
    }
    Node *const result = node_new(k->arena, NODE_NAME, node->span);
    result->name = plain_name(k, "result");
    if (call->type.kind == RR_TYPE_NOTHING)
        add_action(k, out, call);
    else
        name_it(k, result, call, out);
    const NodeList asked = listed_values(k, node->extra);
    Expr *const value =
        failed(call) ? call
        : asked.count > MOST_JOINT_VALUES
            ? reject(k, node->extra, "ask about fewer at a time", "the limit is %d values", MOST_JOINT_VALUES)
            : check_values_asked(k, asked);
    close_scope(k);
    return value;
}

static void check_chance(Checker *k, Stmt *odds, const Node *line)
{
    Chance chance = {.chance = line->name.text};
    const ExprList asked = values_asked(odds);
    const NodeList given =
        asked.count > 1 ? listed_values(k, line->value) : (NodeList){(Node **)&line->value, 1, 0};
    const Type first = asked.items[0]->type;
    if (line->value->kind == NODE_NAME && strcmp(line->value->name.key, "mean") == 0 &&
        first.kind != RR_TYPE_MEMBER && !names_a_value(k, line->value)) {
        if (asked.count > 1 || first.kind != RR_TYPE_NUMBER)
            reject(k, line,
                   "ask for one number, as in: odds charge(Horse) of result / 1\" rounded down { mean: 7 }",
                   "only a number has a mean here");
    } else if (strpbrk(chance.chance, "-.") != NULL) {
        reject(k, line, "write 1/2 or 5/12; a certainty is 1", "a chance is a fraction of two whole numbers");
    } else if (given.count != asked.count) {
        reject(k, line->value, "write them as they stand after \"of\", as in: (1, 0): 1/4",
               "give %zu values here", asked.count);
    } else {
        for (size_t i = 0; i < asked.count; i++)
            PUSH(k->arena, chance.values, check_constant(k, given.items[i], asked.items[i]->type, true));
    }
    PUSH(k->arena, odds->chances, chance);
}

static void check_odds(Checker *k, const Node *node, StmtList *out)
{
    Stmt *const odds = add_statement(k, out, STMT_ODDS, node);
    odds->value = node->extra == NULL ? check_values_asked(k, (NodeList){(Node **)&node->value, 1, 0})
                                      : check_odds_of(k, node, &odds->body);
    for (size_t i = 0; i < node->items.count && !failed(odds->value); i++)
        check_chance(k, odds, node->items.items[i]);
}

void check_example_statement(Checker *k, const Node *node, StmtList *out)
{
    if (k->frame.draft->procedure.kind != PROCEDURE_EXAMPLE)
        reject(k, node, "move it into an example \"...\" { }", "this can stand only in an example");
    else if (node->kind == NODE_UNIT)
        check_unit(k, node, NULL, out);
    else if (node->kind == NODE_GROUP)
        check_group(k, node, out);
    else if (node->kind == NODE_AREA)
        check_area(k, node, out);
    else if (node->kind == NODE_BOARD)
        add_statement(k, out, STMT_BOARD, node)->value = check_board(k, node);
    else if (node->kind == NODE_GIVE_DICE || node->kind == NODE_GIVE_CHOICES)
        check_given(k, node, out);
    else if (node->kind == NODE_ODDS)
        check_odds(k, node, out);
    else if (node->kind == NODE_EXPECT)
        add_statement(k, out, STMT_EXPECT, node)->value = check_as(k, node->condition, FLAG_TYPE);
    else
        reject(k, node, "declare it outside the example", "this cannot stand in an example");
}

static void check_example(Checker *k, const Node *node, bool is_bare)
{
    Draft *const draft = NEW(k->arena, Draft);
    Procedure *const example = &draft->procedure;
    *example = (Procedure){.name = node->name, .node = node, .kind = PROCEDURE_EXAMPLE};
    StmtList results = {0};
    MemberList areas = {0};
    k->frame = (Frame){.draft = draft, .results = &results, .areas = &areas, .is_bare_example = is_bare};
    k->fresh_units = k->fresh_groups = 0;
    const size_t faults = k->faults;
    if (is_bare)
        add_action(k, &example->body, internal(k, "clear_table", NULL, NULL, node));
    else if (k->rules->is_scenario)
        finish_deployment(k, &example->body);
    check_block(k, node->body, &example->body);
    if (results.count > 0)
        reject(k, results.items[0]->node, "say what should hold with \"expect\"", "an example has no result");
    example->is_sound = is_sound_since(k, example, faults);
    example->effects = statement_effects(&example->body);
    k->frame = (Frame){0};
    if (!k->options->with_examples) {
        PUSH(k->arena, k->unused_examples, example);
        return;
    }
    reserve_spares(family_of(k->rules, RR_FAMILY_UNIT), k->fresh_units);
    reserve_spares(family_of(k->rules, RR_FAMILY_GROUP), k->fresh_groups);
    example->index = (int32_t)k->rules->procedures.count;
    PUSH(k->arena, k->rules->procedures, example);
    PUSH(k->arena, k->rules->examples, example);
}

void check_examples(Checker *k)
{
    EACH (Node, node, k->rules->resolved->declarations) {
        if (node->kind != NODE_EXAMPLE)
            continue;
        const bool is_bare = !has_flag(node, FLAG_IN_SCENARIO) && k->stand_ins[0] != NULL;
        /* Without its stand-in sides, an example of the rules is checked only when it is to be run. */
        if (is_bare || has_flag(node, FLAG_IN_SCENARIO) || !k->rules->is_scenario)
            check_example(k, node, is_bare);
    }
}
