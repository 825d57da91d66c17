/* Parameters, lets and rolls, and the blocks that they are known in. */
#include "check/checker.h"

#include <string.h>

void open_scope(Checker *k)
{
    Scope *const scope = NEW(k->arena, Scope);
    scope->outer = k->frame.scope;
    k->frame.scope = scope;
}

void close_scope(Checker *k)
{
    k->frame.scope = k->frame.scope->outer;
}

Variable *new_variable(Checker *k, Name name, Type type, const Node *node)
{
    Variable *const variable = NEW(k->arena, Variable);
    variable->name = name;
    variable->type = type;
    variable->node = node;
    return variable;
}

static Variable *find_in_scope(const Scope *scope, const char *key)
{
    EACH (Variable, variable, scope->variables) {
        if (strcmp(variable->name.key, key) == 0)
            return variable;
    }
    return NULL;
}

void enter_variable(Checker *k, Variable *variable)
{
    const Name name = variable->name;
    const Variable *const earlier = find_in_scope(k->frame.scope, name.key);
    if (earlier != NULL) {
        Diagnostic *const error = report_fault(k, name.span, "\"%s\" already has a meaning here", name.text);
        add_note(k->c, error, earlier->name.span, "it was first named here");
        add_hint(k->c, error, "choose another name, or write \"%s = ...\" to change its value", name.text);
    }
    /* Looking a name up takes as long as its scope, and the limit on work has to know. */
    k->work += (int64_t)k->frame.scope->variables.count / 16;
    PUSH(k->arena, k->frame.scope->variables, variable);
}

Variable *declare_variable(Checker *k, Name name, Type type, const Node *node)
{
    Variable *const variable = new_variable(k, name, type, node);
    enter_variable(k, variable);
    return variable;
}

Variable *find_variable(const Checker *k, const char *key)
{
    for (const Scope *scope = k->frame.scope; scope != NULL; scope = scope->outer) {
        Variable *const variable = find_in_scope(scope, key);
        if (variable != NULL)
            return variable;
    }
    return NULL;
}
