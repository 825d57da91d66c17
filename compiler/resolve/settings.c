/* Gives a setting, or the last turn, the value that --set asks for. */
#include "resolve/settings.h"

#include <string.h>

static Node *find_declared(const ResolvedRules *rules, NodeKind kind, const char *key)
{
    EACH (Node, declaration, rules->declarations)
        if (declaration->kind == kind && (key == NULL || strcmp(declaration->name.key, key) == 0))
            return declaration;
    return NULL;
}

static Node *turn_limit(Compilation *c, ResolvedRules *rules, Span span)
{
    Node *turns = find_declared(rules, NODE_TURNS, NULL);
    if (turns == NULL) {
        turns = node_new(c->arena, NODE_TURNS, span);
        turns->value = node_new(c->arena, NODE_NUMBER, span);
        turns->flags = rules->is_scenario ? FLAG_IN_SCENARIO : 0;
        PUSH(c->arena, rules->declarations, turns);
    }
    return turns;
}

static void report_unknown(Compilation *c, const ResolvedRules *rules, const char *name)
{
    Diagnostic *error = report_error(c, (Span){0}, "there is no setting called \"%s\"", name);
    Suggestion suggestion = {.wanted = name};
    Text names = {.arena = c->arena};
    EACH (const Node, declaration, rules->declarations) {
        if (declaration->kind != NODE_SETTING)
            continue;
        suggestion_consider(&suggestion, declaration->name.text, declaration->name.span);
        text_format(&names, "%s, ", declaration->name.text);
    }
    suggestion_consider(&suggestion, "turns", (Span){0});
    if (!add_suggestion(c, error, &suggestion))
        add_hint(c, error, "you can set: %sturns", text_string(&names));
}

/* NULL where only the checker can tell. */
static const char *literal_type(const Node *value)
{
    if (value->kind == NODE_UNARY)
        return literal_type(value->value);
    if (literal_parts(value) != 0)
        return "a number";
    if (value->kind == NODE_LENGTH || value->kind == NODE_CELLS)
        return "a length";
    return value->kind == NODE_FLAG ? "yes or no" : NULL;
}

/* A setting's type follows from its value, so the checker would blame the rules for a value of another. */
static bool check_type(Compilation *c, const char *name, const Node *old, const Node *value)
{
    const char *wanted = literal_type(old);
    const char *given = literal_type(value);
    if (wanted == NULL || given == NULL || strcmp(wanted, given) == 0)
        return true;
    Diagnostic *error = report_error(c, value->span, "\"%s\" must be %s", name, wanted);
    if (old->kind != NODE_NUMBER || old->span.source != value->span.source)
        add_note(c, error, old->span, "its usual value is here");
    return false;
}

void apply_setting(Compilation *c, ResolvedRules *rules, const char *assignment)
{
    const char *equals = strchr(assignment, '=');
    if (equals == NULL || equals == assignment) {
        report_error(c, (Span){0}, "--set takes NAME=VALUE, not \"%s\"", assignment);
        return;
    }
    const char *name = arena_copy(c->arena, assignment, (size_t)(equals - assignment));
    const char *key = name_key(c->arena, name);
    Node *setting = find_declared(rules, NODE_SETTING, key);
    if (setting == NULL && strcmp(key, "turns") != 0) {
        if (!rules->is_incomplete)
            report_unknown(c, rules, name);
        return;
    }
    Node *value = parse_value(c, arena_format(c->arena, "--set %s", name), equals + 1);
    if (value == NULL)
        return;
    if (setting == NULL)
        setting = turn_limit(c, rules, value->span);
    if (has_flag(setting, FLAG_DAMAGED) || !check_type(c, name, setting->value, value))
        return;
    setting->value = value;
    Amendment *amendment = NEW(c->arena, Amendment);
    *amendment = (Amendment){.span = value->span, .verb = "changes", .address = name, .declaration = setting};
    PUSH(c->arena, rules->amendments, amendment);
}
