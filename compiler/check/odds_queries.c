/* The procedures that `odds` needs made for it: one that gives something else afterwards, or that takes the
 * members of a set one by one. */
#include "check/checker.h"
#include "model/builtins.h"

#include <string.h>

bool read_listed_members(Arena *arena, const Variable *parameter, const char *word, StringList *members)
{
    const char *next = strchr(word, '=');
    if (parameter->type.kind != RR_TYPE_SET || next == NULL ||
        strcmp(name_key(arena, arena_copy(arena, word, (size_t)(next - word))), parameter->name.key) != 0)
        return false;
    while (*next != '\0' && next[1] != '\0') {
        next += 1 + strspn(next + 1, " ");
        const size_t length = strcspn(next, ",");
        PUSH(arena, *members, arena_copy(arena, next, length));
        next += length;
    }
    return true;
}

static Expr *pass_on(Checker *k, Procedure *wrapper, Name name, Type type)
{
    Variable *const parameter = new_variable(k, name, type, wrapper->node);
    PUSH(k->arena, wrapper->parameters, parameter);
    return variable_expr(k, parameter, wrapper->node);
}

static Expr *pass_on_set(Checker *k, Procedure *wrapper, const Variable *set, const OddsQuery *query)
{
    StringList members = {0};
    bool is_given = false;
    for (size_t i = 0; i < query->words.count && !is_given; i++)
        is_given = read_listed_members(k->arena, set, query->words.items[i], &members);
    if (!is_given || wrapper->parameters.count + members.count > MAX_PARAMETERS / 2)
        return reject(
            k, set->node,
            arena_format(k->arena, "list up to a dozen, with commas between, as in %s=A,B", set->name.text),
            "the members of \"%s\" have to be given", set->name.text);
    Expr *const list = new_expr(k, EXPR_SET, set->type, set->node);
    for (size_t i = 1; i <= members.count; i++) {
        const Name name = plain_name(k, arena_format(k->arena, "%s%zu", set->name.text, i));
        PUSH(k->arena, list->items, pass_on(k, wrapper, name, member_type(set->type.family)));
    }
    Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    reserve_spares(units, units->spares + (int32_t)members.count);
    return list;
}

static bool takes_a_set(const Procedure *procedure)
{
    EACH (Variable, parameter, procedure->parameters) {
        if (parameter->type.kind == RR_TYPE_SET)
            return true;
    }
    return false;
}

static Procedure *list_members_of_sets(Checker *k, Procedure *inner, const OddsQuery *query)
{
    Procedure *const wrapper = NEW(k->arena, Procedure);
    *wrapper = (Procedure){.name = inner->name,
                           .node = inner->node,
                           .kind = PROCEDURE_QUERY,
                           .result = inner->result,
                           .effects = inner->effects,
                           .original = inner->original != NULL ? inner->original : inner};
    /* A call from nowhere counts as coming from outside, so a need that fails is a refusal and no error. */
    Expr *const call = new_expr(k, EXPR_CALL, inner->result, NULL);
    call->procedure = inner;
    EACH (Variable, parameter, inner->parameters) {
        Expr *const argument = parameter->type.kind == RR_TYPE_SET
                                   ? pass_on_set(k, wrapper, parameter, query)
                                   : pass_on(k, wrapper, parameter->name, parameter->type);
        if (parameter->initial != NULL)
            argument->variable->initial = new_expr(k, EXPR_DEFAULT, parameter->type, parameter->node);
        PUSH(k->arena, call->items, argument);
    }
    add_statement(k, &wrapper->body, inner->result.kind == RR_TYPE_NOTHING ? STMT_DO : STMT_RESULT,
                  inner->node)
        ->value = call;
    PUSH(k->arena, wrapper->callees, inner);
    wrapper->index = (int32_t)k->rules->procedures.count;
    PUSH(k->arena, k->rules->procedures, wrapper);
    return wrapper;
}

static Expr *check_one_asked(Checker *k, const Node *node)
{
    Expr *const value = check_value(k, node, NO_TYPE);
    return !is_scalar(value->type) || is_none(value) ? convert(k, value, NUMBER_TYPE) : value;
}

/* Several values travel together in the four numbers of one RrValue. */
Expr *check_values_asked(Checker *k, NodeList nodes)
{
    if (nodes.count == 1)
        return check_one_asked(k, nodes.items[0]);
    Expr *const joint = builtin_expr(k, next_builtin(BUILTIN_INTERNAL, "joint", NULL), nodes.items[0]);
    joint->type = (Type){.kind = RR_TYPE_DICE, .of = RR_TYPE_NUMBER};
    EACH (Node, node, nodes) {
        Expr *const value = check_one_asked(k, node);
        if (failed(value))
            return value;
        if (!is_whole(value->type))
            return reject(k, node, "ask for a part of it, such as its .x or .width",
                          "%s cannot be one of several values", describe_type(k->arena, value->type));
        PUSH(k->arena, joint->items, value);
    }
    while (joint->items.count < MOST_JOINT_VALUES)
        PUSH(k->arena, joint->items, new_constant(k, NUMBER_TYPE, 0, joint->node));
    return joint;
}

ExprList joint_values(const Procedure *query)
{
    const Expr *const value = query->body.items[query->body.count - 1]->value;
    return value->kind == EXPR_CALL ? joint_values(value->procedure) : value->items;
}

static Procedure *copy_with_ending(Checker *k, const Procedure *original, NodeList expressions)
{
    Draft *const draft = new_draft(k, PROCEDURE_QUERY, original->name, original->node);
    draft->procedure.original = original;
    draft->query = expressions;
    require_procedure(k, &draft->procedure, expressions.items[0]);
    return &draft->procedure;
}

/* A query of a procedure that does not exist is left out, for the operation to report. */
void check_odds_queries(Checker *k)
{
    for (size_t i = 0; i < k->options->query_count; i++) {
        const OddsQuery *const query = &k->options->queries[i];
        if (query->checker != NULL)
            *query->checker = new_argument_checker(k);
        const char *const key = name_key(k->arena, query->procedure);
        Draft *original = table_get(&k->procedures, key);
        original = original != NULL ? original : table_get(&k->values, key);
        NodeList expressions = {0};
        if (query->expression != NULL)
            PUSH(k->arena, expressions, parse_value(k->c, "--of", query->expression));
        EACH (const char, other, query->jointly)
            PUSH(k->arena, expressions, parse_value(k->c, "--of", other));
        if (original == NULL || has_errors(k->c))
            continue;
        Procedure *asked = expressions.count == 0 ? &original->procedure
                                                  : copy_with_ending(k, &original->procedure, expressions);
        if (takes_a_set(asked) && !has_errors(k->c))
            asked = list_members_of_sets(k, asked, query);
        if (asked != &original->procedure)
            PUSH(k->arena, k->rules->queries, asked);
    }
}
