/* Finds what a name stands for: a local first, then a member of the type expected, then the author's other
 * names, and last the built-in ones. */
#include "check/checker.h"

#include <ctype.h>
#include <string.h>

Name plain_name(Checker *k, const char *text)
{
    return (Name){.text = text, .key = name_key(k->arena, text)};
}

static MemberList members_called(const Checker *k, const char *key)
{
    const MemberList *const found = table_get(&k->members, key);
    return found == NULL ? (MemberList){0} : *found;
}

Member *find_member(const Checker *k, const Family *family, const char *key)
{
    const MemberList candidates = members_called(k, key);
    EACH (Member, member, candidates) {
        if (member->family == family)
            return member;
    }
    return NULL;
}

Member *require_member(Checker *k, const Family *family, const Node *name)
{
    Member *const found = find_member(k, family, name->name.key);
    if (found != NULL)
        return found;
    Diagnostic *const error =
        report_missing(k, name->span, "there is no %s called \"%s\"", family->name.text, name->name.text);
    Suggestion suggestion = {.wanted = name->name.text};
    EACH (Member, member, family->members)
        suggestion_consider(&suggestion, member->name.text, member->name.span);
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "declare it, as in: %s \"%s\" { }", family->name.text, name->name.text);
    return NULL;
}

Rule *require_special(Checker *k, Name name)
{
    Rule *const rule = table_get(&k->rule_names, name.key);
    if (rule != NULL && rule->is_special)
        return rule;
    Diagnostic *const error = report_missing(k, name.span, "there is no special called \"%s\"", name.text);
    Suggestion suggestion = {.wanted = name.text};
    EACH (Rule, special, k->rules->specials)
        suggestion_consider(&suggestion, special->name.text, special->name.span);
    if (rule != NULL)
        add_note(k->c, error, rule->name.span, "this is a rule, which applies to everyone already");
    else if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "declare it, as in: special \"%s\" { }", name.text);
    return NULL;
}

bool names_a_non_member(Checker *k, const char *key)
{
    return find_variable(k, key) != NULL || table_get(&k->bare_names, key) != NULL ||
           find_field(family_of(k->rules, RR_FAMILY_GAME), key) != NULL;
}

/* Whether it takes an expected type to say which member this is. */
bool is_shared_name(const Checker *k, const Node *node)
{
    return node->kind == NODE_NAME && find_variable(k, node->name.key) == NULL &&
           members_called(k, node->name.key).count > 1;
}

bool names_a_value(Checker *k, const Node *use)
{
    const char *const key = use->name.key;
    const MemberList candidates = members_called(k, key);
    EACH (Member, member, candidates) {
        if (member->family->index != RR_FAMILY_OUTCOME && member->family->index != RR_FAMILY_ASPECT &&
            !value_gives_way(k, use, member->node))
            return true;
    }
    const Node *const bare = table_get(&k->bare_names, key);
    return (bare != NULL && !value_gives_way(k, use, bare)) ||
           find_field(family_of(k->rules, RR_FAMILY_GAME), key) != NULL;
}

/* The members of that name, of one family or any, that lie within a side or group, or anywhere. */
static MemberList matching(Checker *k, const Node *use, const Family *family, const Member *place)
{
    const MemberList candidates = members_called(k, use->name.key);
    MemberList found = {0};
    MemberList weak = {0};
    EACH (Member, member, candidates) {
        const Family *const own = member->family;
        if ((family != NULL && own != family) || (place != NULL && !member_within(member->parent, place)))
            continue;
        /* Where the type is known, only a unit has a rival: the troop of that name, in an example. */
        const bool has_rival =
            family == NULL ? place == NULL : own->index == RR_FAMILY_UNIT && k->frame.is_bare_example;
        if (has_rival && value_gives_way(k, use, member->node))
            continue;
        /* An outcome or option is named in passing, so it gives way to anything that was declared. */
        if (own->kind == FAMILY_OPTIONS || own->index == RR_FAMILY_OUTCOME || own->index == RR_FAMILY_ASPECT)
            PUSH(k->arena, weak, member);
        else
            PUSH(k->arena, found, member);
    }
    return found.count > 0 ? found : weak;
}

static Expr *sole_member(Checker *k, const MemberList *found, const Node *node)
{
    const Member *const first = found->items[0];
    if (found->count == 1)
        return member_constant(k, first, node);
    const Member *const second = found->items[1];
    Diagnostic *const error =
        report_missing(k, node->name.span, "\"%s\" could mean more than one thing here", node->name.text);
    add_note(k->c, error, first->name.span, "this %s", first->family->name.text);
    add_note(k->c, error, second->name.span, "or this %s", second->family->name.text);
    const bool by_place = first->family == second->family && first->parent != NULL;
    add_hint(k->c, error, "say which, as in \"%s\".\"%s\"",
             by_place ? first->parent->name.text : first->family->name.text, first->name.text);
    return error_expr(k, node);
}

static Expr *member_in_view(Checker *k, const Node *node, const Family *family)
{
    const char *const key = node->name.key;
    MemberList locals = k->frame.areas == NULL ? (MemberList){0} : *k->frame.areas;
    EACH (Member, area, locals) {
        if (strcmp(area->name.key, key) == 0 && (family == NULL || family == area->family))
            return member_constant(k, area, node);
    }
    for (size_t i = 0; k->frame.is_bare_example && i < 2; i++) {
        if (strcmp(k->stand_ins[i]->name.key, key) == 0 &&
            (family == NULL || family->index == RR_FAMILY_SIDE))
            return member_constant(k, k->stand_ins[i], node);
    }
    for (const Member *place = k->frame.place;; place = place->parent) {
        const MemberList found = matching(k, node, family, place);
        if (found.count > 0)
            return sole_member(k, &found, node);
        if (place == NULL)
            return NULL;
    }
}

static void gather_traits(void *traits, Expr *expr)
{
    *(uint32_t *)traits |= expr->kind == EXPR_BUILTIN ? expr->builtin->traits : 0;
}

/* A setting is written out where it is used, so that place depends on whatever its built-ins call back. */
static void require_traits_within(Checker *k, Expr *value, const Node *use)
{
    if (k->frame.is_constant)
        return;
    uint32_t traits = 0;
    visit_expression(&(Visitor){NULL, gather_traits, &traits, false}, value);
    require_traits(k, traits, use);
}

Expr *check_setting(Checker *k, Setting *setting, const Node *use, Type expected)
{
    if (setting->progress == BEING_CHECKED)
        return reject(k, use, "give it a plain value", "the setting \"%s\" depends on itself",
                      use->name.text);
    Expr *value = setting->constant;
    if (value == NULL) {
        const Frame outer = k->frame;
        k->frame = (Frame){.is_constant = true};
        setting->progress = BEING_CHECKED;
        value = check_expr(k, setting->node->value, expected);
        setting->progress = CHECKED;
        k->frame = outer;
        require_traits_within(k, value, use);
        if (is_amount(value->type) && value->kind == EXPR_CONSTANT)
            setting->constant = value;
    }
    Expr *const here = NEW(k->arena, Expr);
    *here = *value;
    here->node = use;
    return here;
}

/* A field as the rules see it, which is with its modifiers unless they are what is being checked. */
static Expr *read_field(Checker *k, Expr *owner, Field *field, const Node *node)
{
    if (k->frame.is_constant)
        return reject(k, node, "use a plain value or a setting", "a field is not known until play");
    Expr *const stored = field_expr(k, owner, field, node);
    const bool of_troop = owner != NULL && owner->type.family != field->family;
    if (field->reader == NULL || of_troop || (k->frame.draft != NULL && k->frame.draft->field == field))
        return stored;
    Expr *bearer = field->asks_bearer ? bearer_of(k, owner) : NULL;
    if (field->asks_bearer && bearer == NULL)
        bearer = new_constant(k, built_in_type(k, RR_FAMILY_UNIT), RR_NONE, node);
    return call_of(k, field->reader, owner, bearer, node);
}

static Expr *built_in_value(Checker *k, const Node *node)
{
    const int32_t direction = direction_called(node->name.key);
    if (direction != RR_NONE)
        return new_constant(k, ANGLE_TYPE, direction, node);
    const Builtin *const builtin = next_builtin(BUILTIN_VALUE, node->name.key, NULL);
    return builtin == NULL ? NULL : builtin_expr(k, builtin, node);
}

static const char *what_is_known(Checker *k, Type expected)
{
    enum { MOST_LISTED = 12 };
    const MemberList members = expected.family != NULL ? expected.family->members : (MemberList){0};
    if (members.count == 0 || members.count > MOST_LISTED || is_a(k, expected, RR_FAMILY_UNIT))
        return k->frame.is_constant
                   ? "write a plain value, a setting, or the name of something declared"
                   : "check its spelling; a let or roll is known only below itself, inside its braces";
    Text list = {.arena = k->arena};
    EACH (Member, member, members)
        text_format(&list, "%s%s", list.length == 0 ? "the rules have: " : ", ", member->name.text);
    return text_string(&list);
}

static bool is_naming(void *key, const Node *node)
{
    return (node->kind == NODE_LET || node->kind == NODE_ROLL || node->kind == NODE_CHOOSE) &&
           strcmp(node->name.key, key) == 0;
}

/* The let, roll or choice of that name anywhere in a procedure, or NULL. */
const Node *naming_in(const Procedure *procedure, const char *key)
{
    return find_node(procedure->node->body, is_naming, (void *)key);
}

static void suggest_value(Checker *k, Diagnostic *error, const Node *node, Type expected)
{
    Suggestion suggestion = {.wanted = node->name.text};
    for (const Scope *scope = k->frame.scope; scope != NULL; scope = scope->outer) {
        EACH (Variable, variable, scope->variables)
            suggestion_consider(&suggestion, variable->name.text, variable->name.span);
    }
    EACH (Family, family, k->rules->families) {
        const bool is_troop_for_unit = family->index == RR_FAMILY_TROOP && is_a(k, expected, RR_FAMILY_UNIT);
        if (expected.kind != RR_TYPE_NOTHING && expected.family != family && !is_troop_for_unit)
            continue;
        EACH (Member, member, family->members)
            suggestion_consider(&suggestion, member->name.text, member->name.span);
    }
    EACH (Setting, setting, k->all_settings)
        suggestion_consider(&suggestion, setting->node->name.text, setting->node->name.span);
    EACH (Field, field, family_of(k->rules, RR_FAMILY_GAME)->fields)
        suggestion_consider(&suggestion, field->name.text, field->name.span);
    EACH (Draft, draft, k->drafts) {
        if (draft->procedure.kind == PROCEDURE_VALUE)
            suggestion_consider(&suggestion, draft->procedure.name.text, draft->procedure.name.span);
    }
    for (const Builtin *value = NULL; (value = next_builtin(BUILTIN_VALUE, NULL, value)) != NULL;)
        suggestion_consider(&suggestion, value->name, (Span){0});
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "%s", what_is_known(k, expected));
}

static bool is_within_word(char letter)
{
    return isalnum((unsigned char)letter) || strchr("-_/", letter) != NULL;
}

/* The member whose whole name is written round this one without its quotes, as 12-pounder is round pounder.
 */
static const Member *unquoted_member(Checker *k, Span span)
{
    if (span.source == NULL)
        return NULL;
    while (span.start > 0 && is_within_word(span.source->text[span.start - 1]))
        span.start--;
    while (span.end < span.source->length && is_within_word(span.source->text[span.end]))
        span.end++;
    const MemberList found = members_called(k, name_key(k->arena, span_text(k->arena, span)));
    return found.count > 0 ? found.items[0] : NULL;
}

static Expr *unknown_name(Checker *k, const Node *node, Type expected)
{
    const Name name = node->name;
    /* Any procedure or trigger may declare an outcome. */
    if (k->damage.exists && is_a(k, expected, RR_FAMILY_OUTCOME))
        return error_expr(k, node);
    if (span_landmark(name.span) != NULL && expected.kind != RR_TYPE_NOTHING && expected.family == NULL)
        return reject(k, node, "correct it, or leave the cell empty for the usual value",
                      "expected %s, but this is \"%s\"", describe_type(k->arena, expected), name.text);
    Diagnostic *const error = expected.kind == RR_TYPE_MEMBER && expected.family->kind != FAMILY_OPTIONS &&
                                      !is_a(k, expected, RR_FAMILY_UNIT)
                                  ? report_missing(k, name.span, "there is no %s called \"%s\"",
                                                   expected.family->name.text, name.text)
                                  : report_missing(k, name.span, "nothing here is called \"%s\"", name.text);
    const Node *const elsewhere =
        k->frame.draft == NULL ? NULL : naming_in(&k->frame.draft->procedure, name.key);
    const Member *const unquoted = unquoted_member(k, name.span);
    if (unquoted != NULL && strcmp(unquoted->name.key, name.key) != 0)
        add_hint(k->c, error, "a name with a sign in it goes in quotes; write: \"%s\"", unquoted->name.text);
    else if (elsewhere != NULL)
        add_note(k->c, error, elsewhere->name.span,
                 "it is named here, and is known only below this, inside the same braces");
    else if (is_a(k, expected, RR_FAMILY_BAND) &&
             find_field(family_of(k->rules, RR_FAMILY_WEAPON), name.key) != NULL)
        add_hint(k->c, error,
                 "that entry of the weapon is no band; a band is a range with its unit, as in: up to 12\"");
    else if (find_field(family_of(k->rules, RR_FAMILY_UNIT), name.key) != NULL)
        add_hint(k->c, error, "that is a field of a unit, so say whose, as in firer.%s", name.text);
    else if (table_get(&k->procedures, name.key) != NULL)
        add_hint(k->c, error, "a procedure is called with parentheses, as in %s(...)", name.text);
    else if (table_get(&k->rule_names, name.key) != NULL)
        add_hint(k->c, error, "ask about a special with \"has\", as in firer has \"%s\"", name.text);
    else if (table_get(&k->types, name.key) != NULL &&
             ((const Family *)table_get(&k->types, name.key))->kind == FAMILY_KIND)
        add_hint(k->c, error, "that is a kind; for all its members, write: every(%s)", name.text);
    else if (strcmp(name.key, "true") == 0 || strcmp(name.key, "false") == 0)
        add_hint(k->c, error, "write yes or no");
    else
        suggest_value(k, error, node, expected);
    return error_expr(k, node);
}

Expr *check_name(Checker *k, const Node *node, Type expected)
{
    const char *const key = node->name.key;
    Variable *const variable = find_variable(k, key);
    if (variable != NULL && (expected.family == NULL || expected.family == variable->type.family))
        return variable_expr(k, variable, node);
    Expr *found = expected.family == NULL ? NULL : member_in_view(k, node, expected.family);
    if (found != NULL || variable != NULL)
        return found != NULL ? found : variable_expr(k, variable, node);

    const bool is_passed_over = value_gives_way(k, node, table_get(&k->bare_names, key));
    Setting *const setting = table_get(&k->settings, key);
    if (setting != NULL && !is_passed_over)
        return check_setting(k, setting, node, expected);
    Draft *const value = table_get(&k->values, key);
    if (value != NULL && !is_passed_over)
        return call_of(k, &value->procedure, NULL, NULL, node);
    Field *const field = find_field(family_of(k->rules, RR_FAMILY_GAME), key);
    if (field != NULL && !(rules_have_value(k, key) && field_gives_way(k, node, field)))
        return read_field(k, NULL, field, node);
    Die *const die = table_get(&k->dice, key);
    if (die != NULL && !is_passed_over)
        return throw_of(k, die, node);
    /* An option called `turn` or an edge called `north` must not take over the built-in of that name. */
    Expr *const built_in = built_in_value(k, node);
    if (built_in != NULL &&
        (same_type(built_in->type, expected) || members_called(k, key).count == 0 ||
         !names_a_value(k, node) || members_called(k, key).items[0]->family->kind == FAMILY_OPTIONS ||
         is_spelt_as_direction(k, node))) {
        warn_of_place_taken_for_direction(k, node);
        return built_in;
    }
    /* A namesake must not be taken for a member that has been lost. */
    if (expected.family != NULL && is_damaged(k, expected.family->node))
        return error_expr(k, node);
    found = member_in_view(k, node, NULL);
    return found != NULL ? found : unknown_name(k, node, expected);
}

void report_unknown_field(Checker *k, const Family *family, Name name)
{
    const bool of_units = family->index == RR_FAMILY_TROOP;
    const Family *const holder = of_units ? family_of(k->rules, RR_FAMILY_UNIT) : family;
    Diagnostic *const error =
        report_missing(k, name.span, "%s has no field called \"%s\"",
                       describe_type(k->arena, member_type((Family *)family)), name.text);
    Suggestion suggestion = {.wanted = name.text};
    EACH (Field, field, holder->fields)
        suggestion_consider(&suggestion, field->name.text, field->name.span);
    for (const Builtin *property = NULL;
         (property = next_builtin(BUILTIN_PROPERTY, NULL, property)) != NULL;) {
        if (type_of_letter(k->rules, property->parameters[0]).family == holder)
            suggestion_consider(&suggestion, property->name, (Span){0});
    }
    /* A field of that name would hide nothing. */
    if (holder->index == RR_FAMILY_UNIT && strcmp(name.key, "hidden") == 0)
        add_hint(k->c, error,
                 "to set a unit up hidden, start its line with \"secret\": secret unit Ambush: Infantry");
    else if (holder->index == RR_FAMILY_UNIT && strcmp(name.key, "ranks") == 0)
        add_hint(k->c, error,
                 "to set up several units in ranks, say how many stand in each, as in per_rank: 4; "
                 "for a field, declare it: unit { ranks: 0 }");
    else if (holder->index == RR_FAMILY_UNIT && strcmp(name.key, "with") == 0)
        add_hint(k->c, error,
                 "to start in another unit's place, give the same \"at\", and allow sharing in a rule; "
                 "to go wherever it goes, write \"carrier\" here");
    else if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "declare it with a default, as in: %s%s { %s: 0 }",
                 holder->kind == FAMILY_BUILT_IN ? "" : "kind ", holder->name.text, name.text);
    if (span_landmark(name.span) != NULL)
        add_hint(k->c, error, "or start the heading with # to leave the column out");
}

static Expr *check_part(Checker *k, const Node *node, Expr *whole)
{
    static const char *const parts[][2] = {[RR_TYPE_POINT] = {"x", "y"},
                                           [RR_TYPE_SIZE] = {"width", "depth"},
                                           [RR_TYPE_PATTERN] = {"low", "high"}};
    const RrTypeKind kind = whole->type.kind;
    if (kind != RR_TYPE_POINT && kind != RR_TYPE_SIZE && kind != RR_TYPE_PATTERN)
        return reject(k, node, kind == RR_TYPE_SET ? "go through its members with for, sum or any" : NULL,
                      "%s has no fields", describe_type(k->arena, whole->type));
    const bool is_second = strcmp(node->name.key, parts[kind][1]) == 0;
    if (!is_second && strcmp(node->name.key, parts[kind][0]) != 0)
        return reject(k, node, arena_format(k->arena, "it has %s and %s", parts[kind][0], parts[kind][1]),
                      "%s has no part called \"%s\"", describe_type(k->arena, whole->type), node->name.text);
    const Type type = kind == RR_TYPE_PATTERN ? (Type){.kind = whole->type.of} : LENGTH_TYPE;
    if (is_known(whole))
        return new_constant(k, type, is_second ? whole->constant.point.y : whole->constant.point.x, node);
    Expr *const part = unary(k, EXPR_PART, type, whole, node);
    part->constant.whole = is_second;
    return part;
}

/* grade.line: a type and one of its members. NULL if that is not what this is. */
static Expr *check_qualified(Checker *k, const Node *node)
{
    if (node->subject->kind != NODE_NAME)
        return NULL;
    const char *const key = node->subject->name.key;
    const Family *const family = table_get(&k->types, key);
    if (family == NULL)
        return NULL;
    const Variable *const variable = find_variable(k, key);
    const Family *const held = variable == NULL ? NULL : variable->type.family;
    if (variable != NULL && (held == NULL || changes_in_play(held) || find_field(held, node->name.key)))
        return NULL;
    Expr *const member = member_in_view(k, node, family);
    if (member != NULL || variable != NULL || names_a_value(k, node->subject))
        return member;
    if (changes_in_play(family) && find_field(family, node->name.key) != NULL)
        return NULL;
    require_member(k, family, node);
    return error_expr(k, node);
}

const Builtin *find_property(const Checker *k, const Family *family, const char *key)
{
    const Builtin *property = NULL;
    while ((property = next_builtin(BUILTIN_PROPERTY, key, property)) != NULL &&
           type_of_letter(k->rules, property->parameters[0]).family != family)
        continue;
    return property;
}

/* British.units is the side's, though an army has that name too. */
static Type only_owner(Checker *k, const Node *node)
{
    if (!is_shared_name(k, node->subject))
        return NO_TYPE;
    Family *owner = NULL;
    const MemberList candidates = members_called(k, node->subject->name.key);
    EACH (Member, member, candidates) {
        const Family *const holder =
            member->family->index == RR_FAMILY_TROOP ? family_of(k->rules, RR_FAMILY_UNIT) : member->family;
        if (find_field(holder, node->name.key) == NULL &&
            find_property(k, member->family, node->name.key) == NULL)
            continue;
        if (owner != NULL && owner != member->family)
            return NO_TYPE;
        owner = member->family;
    }
    const bool is_taken = table_get(&k->bare_names, node->subject->name.key) != NULL ||
                          find_field(family_of(k->rules, RR_FAMILY_GAME), node->subject->name.key) != NULL;
    return owner == NULL || is_taken ? NO_TYPE : member_type(owner);
}

Expr *check_dot(Checker *k, const Node *node, bool as_stored)
{
    Expr *const qualified = check_qualified(k, node);
    if (qualified != NULL)
        return qualified;
    Expr *const owner = check_value(k, node->subject, only_owner(k, node));
    if (failed(owner))
        return owner;
    const bool is_coordinate = strcmp(node->name.key, "x") == 0 || strcmp(node->name.key, "y") == 0;
    if (is_cell(owner->type) || (owner->type.kind == RR_TYPE_POINT && !is_coordinate)) {
        Field *of_cell = NULL;
        Expr *const part = check_cell_part(k, node, owner, &of_cell);
        if (of_cell != NULL && !failed(part))
            return as_stored ? field_expr(k, part, of_cell, node) : read_field(k, part, of_cell, node);
        if (part != NULL)
            return part;
    }
    if (owner->type.kind != RR_TYPE_MEMBER)
        return check_part(k, node, owner);

    const char *const key = node->name.key;
    const Family *const family = owner->type.family;
    Field *const field = field_or_carrier(
        k, family->index == RR_FAMILY_TROOP ? family_of(k->rules, RR_FAMILY_UNIT) : family, key);
    const Builtin *const property = find_property(k, family, key);
    if (field != NULL && !(property != NULL && field_gives_way(k, node, field)))
        return as_stored ? field_expr(k, owner, field, node) : read_field(k, owner, field, node);
    if (property != NULL && strcmp(key, "passengers") == 0 && !require_carrier(k, node))
        return error_expr(k, node);
    if (property != NULL) {
        Expr *const expr = builtin_expr(k, property, node);
        expr->type = is_builtin(expr, "step") ? step_type(k, node) : expr->type;
        PUSH(k->arena, expr->items, owner);
        return expr;
    }
    const bool holds_units = family->index == RR_FAMILY_SIDE || family->index == RR_FAMILY_GROUP;
    if (holds_units && owner->kind == EXPR_CONSTANT &&
        (size_t)owner->constant.whole < family->members.count) {
        const MemberList found = matching(k, node, NULL, family->members.items[owner->constant.whole]);
        if (found.count > 0)
            return sole_member(k, &found, node);
    }
    report_unknown_field(k, family, node->name);
    return error_expr(k, node);
}
