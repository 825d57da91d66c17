/* Warnings about moving, turning and sight that are played as written, but may not do what was meant. Each
 * shows the line that would. They are made here, and not by the proofreader, so that examples get them too.
 */
#include "check/checker.h"
#include "model/looks.h"
#include "resolve/parts.h"

#include <string.h>

typedef struct {
    Checker *k;
    const Procedure *procedure;
    bool has_corners;  /* Some base is a rectangle, on an open table. */
    const Node *sight; /* The first use of `sees`. */
} Survey;

static const char *written(const Survey *survey, const Node *node)
{
    return span_text(survey->k->arena, node->span);
}

static bool is_position(const Expr *expr)
{
    return expr->kind == EXPR_FIELD && expr->field->family->index == RR_FAMILY_UNIT &&
           expr->field->index == RR_FIELD_AT;
}

static bool asks_for_room(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_CALL &&
           (strcmp(node->name.key, "fits") == 0 || strcmp(node->name.key, "can_move") == 0);
}

static bool makes_room(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_REMOVE || (node->kind == NODE_CALL && strcmp(node->name.key, "leave") == 0);
}

static bool is_chosen(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->variable->node != NULL &&
           expr->variable->node->kind == NODE_CHOOSE;
}

static void warn_of_blocked_turn(const Survey *survey, const Expr *call)
{
    const Expr *const facing = call->items.items[1];
    /* A choice of facings offers only those that there is room for. */
    if (!survey->has_corners || (facing->type.kind == RR_TYPE_ANGLE && is_chosen(facing)) ||
        find_node(survey->procedure->node, asks_for_room, NULL) != NULL)
        return;
    Compilation *const c = survey->k->c;
    add_hint(c,
             report_warning(c, "blocked-turn", call->node->span,
                            "this stops short, and says nothing, if a corner of the base meets another unit"),
             "to nudge friends aside, write: pivot(%s, %s), which gives no if there is still no room",
             written(survey, call->node->items.items[0]), written(survey, call->node->items.items[1]));
}

static void warn_of_same_place(const Survey *survey, const Stmt *stmt)
{
    const Ruleset *const rules = survey->k->rules;
    if (!is_position(stmt->value) || !rules->has_bases || rules->grid.kind != RR_GRID_NONE ||
        (rules->sharing != NULL && rules->sharing->rules.count > 0) || survey->procedure == rules->removal ||
        find_node(survey->procedure->node, makes_room, NULL) != NULL)
        return;
    Compilation *const c = survey->k->c;
    add_hint(c, report_warning(c, "same-place", stmt->node->span, "two bases cannot stand in one place"),
             "for one unit to ride in the other, write: %s.carrier = %s",
             written(survey, stmt->target->owner->node), written(survey, stmt->value->owner->node));
}

static void warn_of_one_at_a_time(const Survey *survey, const Stmt *loop)
{
    const Checker *const k = survey->k;
    const Stmt *const move = loop->body.count == 1 ? loop->body.items[0] : NULL;
    if (move == NULL || move->kind != STMT_ASSIGN || !is_position(move->target) || loop->condition != NULL ||
        !is_builtin(loop->value, "units") || loop->value->items.count == 0 ||
        !is_a(k, loop->value->items.items[0]->type, RR_FAMILY_GROUP) ||
        (!is_builtin(move->value, "advance") && !is_builtin(move->value, "retreat")) ||
        (!k->rules->has_bases && k->rules->grid.kind == RR_GRID_NONE))
        return;
    const Node *const call = move->value->node;
    const char *const key = loop->variable->name.key;
    if (move->target->owner->variable != loop->variable || mentions(call->items.items[1], key) ||
        mentions(call->items.items[2], key))
        return;
    const char *const group = written(survey, loop->value->items.items[0]->node);
    add_hint(
        k->c,
        report_warning(k->c, "one-at-a-time", loop->node->span,
                       "these units move one at a time, so each may be stopped by one that has yet to move"),
        "to move them as one body, write: %s.at = %s(%s, %s, %s)", group, call->name.key, group,
        written(survey, call->items.items[1]), written(survey, call->items.items[2]));
}

static void survey_statement(void *context, Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN && stmt->node->kind == NODE_ASSIGN && is_position(stmt->target))
        warn_of_same_place(context, stmt);
    if (stmt->kind == STMT_FOR)
        warn_of_one_at_a_time(context, stmt);
}

static void survey_expression(void *context, Expr *expr)
{
    Survey *const survey = context;
    if (is_builtin(expr, "face"))
        warn_of_blocked_turn(survey, expr);
    if (survey->sight == NULL && is_builtin(expr, "sees"))
        survey->sight = expr->node;
}

static void survey_procedures(Survey *survey, ProcedureList procedures)
{
    EACH (Procedure, procedure, procedures) {
        survey->procedure = procedure;
        visit_procedure(&(Visitor){survey_statement, survey_expression, survey, false}, procedure);
    }
}

/* ---- Heights that are only a field ---- */

static int32_t stated(const Member *terrain, const Field *field)
{
    return terrain->values[field->index]->constant.whole;
}

/* The terrain's declaration, as ground to stand on. */
static const char *as_high_ground(const Survey *survey, const Member *terrain, const Field *height)
{
    Checker *const k = survey->k;
    Text line = {.arena = k->arena};
    text_format(&line, "terrain %s { ", span_text(k->arena, terrain->name.span));
    EACH (Node, entry, terrain->node->items) {
        if (strcmp(entry->name.key, "blocks_sight") != 0)
            text_format(&line, "%s, ", written(survey, entry));
    }
    text_format(&line, "elevation: %s }", constant_text(k->arena, k->rules, terrain->values[height->index]));
    return text_string(&line);
}

/* Of the terrains with a height, the one to show as high ground; NULL if no two differ for sight. */
static const Member *likely_high_ground(const Family *terrains, const Field *height)
{
    const Member *best = NULL;
    bool differ = false;
    EACH (Member, terrain, terrains->members) {
        const bool is_hill = look_of(terrain) == LOOK_HILL;
        if (stated(terrain, height) <= 0 || (!blocks_sight(terrain) && !is_hill))
            continue;
        differ |= best != NULL && stated(terrain, height) != stated(best, height);
        const bool best_is_hill = best != NULL && look_of(best) == LOOK_HILL;
        if (best == NULL || is_hill > best_is_hill ||
            (is_hill == best_is_hill && stated(terrain, height) > stated(best, height)))
            best = terrain;
    }
    return differ ? best : NULL;
}

static void warn_of_flat_sight(const Survey *survey)
{
    Checker *const k = survey->k;
    const Family *const terrains = family_of(k->rules, RR_FAMILY_TERRAIN);
    const Field *const elevation = find_field(terrains, "elevation");
    const Field *const field = elevation != NULL ? elevation : find_field(terrains, "height");
    if (field == NULL || !is_amount(field->type))
        return;
    const Member *const ground = elevation != NULL ? NULL : likely_high_ground(terrains, field);
    if (elevation == NULL && ground == NULL)
        return;
    Diagnostic *const warning = report_warning(
        k->c, "flat-sight", ground != NULL ? ground->name.span : field->name.span,
        "\"%s\" is only a field of your own, so nothing is seen over anything lower", field->name.text);
    add_note(k->c, warning, survey->sight->span, "sight is asked about here");
    if (ground != NULL)
        add_hint(k->c, warning, "for heights to count, say which terrain is high ground: %s",
                 as_high_ground(survey, ground, field));
    else
        add_hint(k->c, warning, "delete \"%s\" from here, to use the built-in one",
                 written(survey, field->node));
}

static bool has_rectangular_base(const Ruleset *rules)
{
    const RrBuiltInFamily families[] = {RR_FAMILY_UNIT, RR_FAMILY_TROOP};
    bool found = rules->plain_troop->values[RR_FIELD_BASE]->constant.size.depth > 0;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        EACH (Member, member, family_of(rules, families[i])->members)
            found |= member->values[RR_FIELD_BASE]->constant.size.depth > 0;
    }
    return found;
}

void warn_about_the_table(Checker *k)
{
    const Ruleset *const rules = k->rules;
    Survey survey = {.k = k, .has_corners = rules->grid.kind == RR_GRID_NONE && has_rectangular_base(rules)};
    survey_procedures(&survey, rules->procedures);
    survey_procedures(&survey, k->unused_examples);
    if (survey.sight != NULL && !has_heights(rules))
        warn_of_flat_sight(&survey);
}
