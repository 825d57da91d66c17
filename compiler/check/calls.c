/* Calls: of the author's procedures, of built-in functions, and of the few that have a grammar of their own.
 */
#include "check/dice.h"
#include "ramrod_battlefield.h"

#include <string.h>

bool has_arguments(Checker *k, const Node *call, size_t least, size_t most, const char *example)
{
    if (call->items.count >= least && call->items.count <= most)
        return true;
    reject(k, call, example, "\"%s\" is given too %s values", call->name.text,
           call->items.count < least ? "few" : "many");
    return false;
}

/* ---- Procedures ---- */

static void note_callee(Checker *k, Procedure *callee)
{
    if (k->frame.draft == NULL)
        return;
    ProcedureList *const callees = &k->frame.draft->procedure.callees;
    EACH (Procedure, known, *callees) {
        if (known == callee)
            return;
    }
    PUSH(k->arena, *callees, callee);
}

Expr *call_of(Checker *k, Procedure *procedure, Expr *a, Expr *b, const Node *node)
{
    if (k->frame.is_constant)
        return reject(k, node, "use a plain value or a setting", "\"%s\" is not worked out until play",
                      procedure->name.text);
    if (!require_procedure(k, procedure, node) || failed(a) || failed(b))
        return error_expr(k, node);
    note_callee(k, procedure);
    Expr *const call = new_expr(k, EXPR_CALL, procedure->result, node);
    call->procedure = procedure;
    if (a != NULL)
        PUSH(k->arena, call->items, a);
    if (b != NULL)
        PUSH(k->arena, call->items, b);
    return call;
}

static const char *signature(Checker *k, const Procedure *procedure)
{
    Text text = {.arena = k->arena};
    EACH (Variable, parameter, procedure->parameters)
        text_format(&text, "%s%s", text.length == 0 ? "" : ", ", parameter->name.text);
    return arena_format(k->arena, "it is called as %s(%s)", procedure->name.text, text_string(&text));
}

/* The place of the parameter that an argument is for, or the count of parameters after an error. */
static size_t place_of_argument(Checker *k, const Procedure *procedure, const Node *argument, size_t position)
{
    const size_t count = procedure->parameters.count;
    if (argument->kind != NODE_ARGUMENT)
        return position;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(procedure->parameters.items[i]->name.key, argument->name.key) == 0)
            return i;
    }
    reject(k, argument, signature(k, procedure), "\"%s\" has no parameter called \"%s\"",
           procedure->name.text, argument->name.text);
    return count;
}

static Expr *check_procedure_call(Checker *k, const Node *node, Procedure *procedure)
{
    Expr *const call = call_of(k, procedure, NULL, NULL, node);
    const size_t count = procedure->parameters.count;
    if (failed(call) || !has_arguments(k, node, 0, count, signature(k, procedure)))
        return error_expr(k, node);
    Expr **const given = NEW_ARRAY(k->arena, Expr *, count + 1);
    bool is_sound = true;
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *const argument = node->items.items[i];
        const size_t place = place_of_argument(k, procedure, argument, i);
        if (place == count)
            return error_expr(k, node);
        const Variable *const parameter = procedure->parameters.items[place];
        if (given[place] != NULL)
            return reject(k, argument, signature(k, procedure), "\"%s\" is given twice",
                          parameter->name.text);
        given[place] =
            check_as(k, argument->kind == NODE_ARGUMENT ? argument->value : argument, parameter->type);
        is_sound = is_sound && !failed(given[place]);
    }
    for (size_t i = 0; i < count; i++) {
        const Variable *const parameter = procedure->parameters.items[i];
        if (given[i] == NULL && parameter->initial == NULL)
            return reject(k, node, signature(k, procedure), "\"%s\" needs a value for \"%s\"",
                          procedure->name.text, parameter->name.text);
        PUSH(k->arena, call->items,
             given[i] != NULL ? given[i] : new_expr(k, EXPR_DEFAULT, parameter->type, node));
    }
    return is_sound ? call : error_expr(k, node);
}

/* Whether the needs of a call hold, or NULL if it has none. */
Expr *can_of(Checker *k, const Expr *call)
{
    if (call->kind != EXPR_CALL || call->procedure->needs_end == 0)
        return NULL;
    Expr *const can = new_expr(k, EXPR_CAN, FLAG_TYPE, call->node);
    can->procedure = call->procedure;
    can->items = call->items;
    return can;
}

Expr *check_can(Checker *k, const Node *node)
{
    Expr *const call = check_call(k, node->value);
    if (failed(call))
        return call;
    if (call->kind != EXPR_CALL)
        return reject(k, node, "\"can\" asks whether a procedure's needs hold", "this is not a procedure");
    Expr *const can = can_of(k, call);
    if (can == NULL)
        return new_constant(k, FLAG_TYPE, true, node);
    can->node = node;
    return can;
}

/* ---- Built-in functions ---- */

/* Some built-ins call back into the rules, which must not lead round to here again. */
void require_traits(Checker *k, uint32_t traits, const Node *node)
{
    if ((traits & TRAIT_CELLS) != 0)
        require_cells(k, node);
    if (k->frame.is_constant)
        return;
    EACH (Procedure, asked, k->rules->movement) {
        const bool is_of_room = asked == k->rules->sharing || asked == k->rules->stacking;
        if ((traits & TRAIT_MOVEMENT) != 0 || (is_of_room && (traits & TRAIT_ROOM) != 0))
            call_of(k, asked, NULL, NULL, node);
    }
    if ((traits & TRAIT_BANDS) != 0) {
        EACH (Field, field, family_of(k->rules, RR_FAMILY_WEAPON)->fields) {
            if (field->is_band && field->reader != NULL)
                call_of(k, field->reader, NULL, NULL, node);
        }
    }
    if ((traits & TRAIT_VICTORY) != 0)
        require_victory(k, node);
}

Expr *builtin_expr(Checker *k, const Builtin *builtin, const Node *node)
{
    Expr *const expr = new_expr(k, EXPR_BUILTIN, type_of_letter(k->rules, builtin->result), node);
    expr->builtin = builtin;
    require_traits(k, builtin->traits, node);
    if (is_builtin(expr, "points"))
        expr->type = score_type(k->rules);
    return expr;
}

/* A spot stays a unit if it is one, so that its base counts. */
Type argument_type(Checker *k, char letter, const Expr *argument)
{
    if (letter == 'S' && !is_a(k, argument->type, RR_FAMILY_UNIT))
        return POINT_TYPE;
    return type_of_letter(k->rules, letter);
}

static bool accepts(Checker *k, const Builtin *builtin, const ExprList *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        Expr *const argument = arguments->items[i];
        if (try_convert(k, argument, argument_type(k, parameter_letter(builtin, i), argument)) == NULL)
            return false;
    }
    return true;
}

static const char *builtin_usage(Checker *k, const Builtin *builtin)
{
    Text text = {.arena = k->arena};
    for (const char *letter = builtin->parameters; *letter != '\0' && *letter != '?'; letter++)
        text_format(&text, "%s%s", text.length == 0 ? "" : ", then ",
                    *letter == 'S' ? "a unit or point"
                                   : describe_type(k->arena, type_of_letter(k->rules, *letter)));
    return arena_format(k->arena, "it takes %s", text_string(&text));
}

static Expr *fold_cell(Checker *k, Expr *call)
{
    const Expr *const column = call->items.items[0];
    const Expr *const row = call->items.items[1];
    if (k->rules->grid.kind == RR_GRID_NONE)
        return reject_without_grid(k, call->node, "declare one, as in: grid { squares: 6\", diagonals: 1 }",
                                   "there is no grid");
    if (!is_known(column) || !is_known(row))
        return call;
    Expr *const centre = new_expr(k, EXPR_CONSTANT, POINT_TYPE, call->node);
    centre->constant.point = rr_cell(&k->rules->grid, column->constant.whole, row->constant.whole);
    return centre;
}

static void supply_bearer(Checker *k, const Expr *call)
{
    Expr **const given = &call->items.items[call->items.count - 1];
    EACH (Field, field, family_of(k->rules, RR_FAMILY_WEAPON)->fields) {
        Expr *const bearer = field->is_band && field->asks_bearer ? bearer_of(k, call->items.items[0]) : NULL;
        if (bearer != NULL && (*given)->kind == EXPR_DEFAULT)
            *given = bearer;
    }
}

static size_t most_arguments(const Builtin *builtin)
{
    return strlen(builtin->parameters) - (strchr(builtin->parameters, '?') != NULL);
}

static bool suits_builtin(Checker *k, const Node *call, const Builtin *builtin)
{
    return has_arguments(k, call, strcspn(builtin->parameters, "?"), most_arguments(builtin),
                         builtin_usage(k, builtin));
}

static Expr *check_builtin_call(Checker *k, const Node *node, const Builtin *builtin)
{
    if (!suits_builtin(k, node, builtin))
        return error_expr(k, node);
    ExprList arguments = {0};
    for (size_t i = 0; i < node->items.count; i++) {
        const Type expected = type_of_letter(k->rules, parameter_letter(builtin, i));
        PUSH(k->arena, arguments, check_value(k, node->items.items[i], expected));
    }
    const Builtin *other = builtin_for_several(k, builtin, &arguments);
    if (other != NULL && !suits_builtin(k, node, other))
        return error_expr(k, node);
    builtin = other != NULL ? other : builtin;
    while ((other = next_builtin(BUILTIN_FUNCTION, builtin->name, builtin)) != NULL &&
           !accepts(k, builtin, &arguments))
        builtin = other;

    Expr *const call = builtin_expr(k, builtin, node);
    for (size_t i = 0; i < most_arguments(builtin); i++) {
        const char letter = parameter_letter(builtin, i);
        Expr *const argument =
            i < arguments.count ? convert(k, arguments.items[i], argument_type(k, letter, arguments.items[i]))
                                : new_expr(k, EXPR_DEFAULT, type_of_letter(k->rules, letter), node);
        if (failed(argument))
            return argument;
        PUSH(k->arena, call->items, argument);
    }
    if ((builtin->traits & TRAIT_BANDS) != 0)
        supply_bearer(k, call);
    warn_of_sidestep(k, call);
    return is_builtin(call, "cell") ? fold_cell(k, call) : call;
}

/* ---- Functions whose types depend on what they are given ---- */

static Expr *check_starting(Checker *k, const Node *call)
{
    const char *const example = "as in: starting(target.figures)";
    if (!has_arguments(k, call, 1, 1, example))
        return error_expr(k, call);
    const Node *const argument = call->items.items[0];
    Expr *const field =
        argument->kind == NODE_DOT ? check_dot(k, argument, true) : check_expr(k, argument, NO_TYPE);
    if (failed(field))
        return field;
    if (field->kind != EXPR_FIELD || field->owner == NULL || !is_a(k, field->owner->type, RR_FAMILY_UNIT))
        return reject(k, argument, example, "expected a field of a unit");
    field->kind = EXPR_STARTING;
    field->node = call;
    return field;
}

static Expr *check_every(Checker *k, const Node *call)
{
    const char *const example = "as in: every(troop), or every(formation) for a kind";
    const Type type = has_arguments(k, call, 1, 1, example) ? check_type(k, call->items.items[0]) : NO_TYPE;
    if (type.kind != RR_TYPE_MEMBER)
        return type.kind == RR_TYPE_NOTHING ? error_expr(k, call)
                                            : reject(k, call, example, "these cannot be listed");
    if (is_cell(type))
        return builtin_expr(k, next_builtin(BUILTIN_INTERNAL, "every_cell", NULL), call);
    Expr *const set = new_expr(k, EXPR_SET, set_type(type.family), call);
    EACH (Member, member, type.family->members) {
        if (!member->is_spare && enter_depth(k, call)) {
            PUSH(k->arena, set->items, member_constant(k, member, call));
            k->depth--;
        }
    }
    return set;
}

static Expr *check_random(Checker *k, const Node *call)
{
    if (!has_arguments(k, call, 1, 1, "as in: random(Blue.units)"))
        return error_expr(k, call);
    Expr *const pick = internal(k, "random", check_set(k, call->items.items[0]), NULL, call);
    if (!failed(pick))
        pick->type = member_type(pick->type.family);
    return pick;
}

static Expr *check_abs(Checker *k, const Node *call)
{
    if (!has_arguments(k, call, 1, 1, "as in: abs(mine - theirs)"))
        return error_expr(k, call);
    Expr *const value = check_value(k, call->items.items[0], NO_TYPE);
    return internal(k, "abs", is_amount(value->type) ? value : convert(k, value, NUMBER_TYPE), NULL, call);
}

static const struct {
    const char *name;
    Expr *(*check)(Checker *k, const Node *call);
    Query query;
} special_forms[] = {
    {"highest", check_kept_dice, 0}, {"lowest", check_kept_dice, 0}, {"natural", check_natural, 0},
    {"draw", check_cards, 0},        {"shuffle", check_cards, 0},    {"cards_left", check_cards, 0},
    {"starting", check_starting, 0}, {"every", check_every, 0},      {"random", check_random, 0},
    {"abs", check_abs, 0},           {"count", NULL, QUERY_COUNT},   {"any", NULL, QUERY_ANY},
    {"all", NULL, QUERY_ALL},        {"sum", NULL, QUERY_SUM},       {"max", NULL, QUERY_MAX},
    {"min", NULL, QUERY_MIN},        {"most", NULL, QUERY_MOST},     {"least", NULL, QUERY_LEAST},
    {"first", NULL, QUERY_FIRST},    {"alike", check_alike, 0},      {"deal", check_hand, 0},
    {"hand", check_hand, 0},         {"held", check_hand, 0},        {"discard", check_hand, 0},
    {"stepped", check_stepped, 0},   {"beating", check_beating, 0},  {"pairs_won", check_pairs, 0},
    {"pairs_tied", check_pairs, 0},  {"reveal", check_reveal, 0},    {"revealed", check_reveal, 0},
    {"die_size", check_die_size, 0},
};

const char *special_form_name(size_t index)
{
    return index < COUNT_OF(special_forms) ? special_forms[index].name : NULL;
}

static Expr *unknown_call(Checker *k, const Node *node)
{
    Diagnostic *const error =
        report_missing(k, node->name.span, "there is no procedure called \"%s\"", node->name.text);
    Suggestion suggestion = {.wanted = node->name.text};
    EACH (Draft, draft, k->drafts) {
        if (is_callable(&draft->procedure))
            suggestion_consider(&suggestion, draft->procedure.name.text, draft->procedure.name.span);
    }
    for (const Builtin *builtin = NULL; (builtin = next_builtin(BUILTIN_FUNCTION, NULL, builtin)) != NULL;)
        suggestion_consider(&suggestion, builtin->name, (Span){0});
    for (size_t i = 0; i < COUNT_OF(special_forms); i++)
        suggestion_consider(&suggestion, special_forms[i].name, (Span){0});
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "declare it, as in: procedure %s(troops: unit) { ... }", node->name.text);
    return error_expr(k, node);
}

Expr *check_call(Checker *k, const Node *node)
{
    Draft *const draft = table_get(&k->procedures, node->name.key);
    const Builtin *const builtin = next_builtin(BUILTIN_FUNCTION, node->name.key, NULL);
    size_t form = 0;
    while (form < COUNT_OF(special_forms) && strcmp(special_forms[form].name, node->name.key) != 0)
        form++;
    const bool is_built_in = builtin != NULL || form < COUNT_OF(special_forms);
    if (draft != NULL && !(is_built_in && gives_way(k, node, draft->procedure.node)))
        return check_procedure_call(k, node, &draft->procedure);
    if (!is_built_in)
        return unknown_call(k, node);
    if (builtin != NULL)
        return check_builtin_call(k, node, builtin);
    return special_forms[form].check != NULL ? special_forms[form].check(k, node)
                                             : check_aggregate(k, node, special_forms[form].query);
}
