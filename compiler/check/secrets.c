/* The forms of secrets: `secret` on a declaration, `together`, reveal and revealed. */
#include "check/checker.h"

#include <string.h>

static bool is_secret_or_uses_one(void *unused, const Node *node)
{
    (void)unused;
    return has_flag(node, FLAG_SECRET) || node->kind == NODE_TOGETHER;
}

void find_secrets(Ruleset *rules)
{
    EACH (Node, node, rules->resolved->declarations)
        rules->has_secrets |= find_node(node, is_secret_or_uses_one, NULL) != NULL;
}

static bool is_declared_secret(const Checker *k, const Node *entry)
{
    EACH (Family, family, k->rules->families) {
        const Field *const field = entry->kind == NODE_FIELD ? find_field(family, entry->name.key) : NULL;
        if (field != NULL && field->node == entry)
            return changes_in_play(family);
    }
    return entry->kind == NODE_UNIT || entry->kind == NODE_GROUP;
}

static void check_secret_entries(Checker *k, const Node *holder)
{
    EACH (Node, entry, holder->items) {
        check_secret_entries(k, entry);
        if (!has_flag(entry, FLAG_SECRET) || is_declared_secret(k, entry))
            continue;
        if (holder->kind == NODE_FIELDS && strcmp(holder->name.key, "unit") == 0)
            reject(k, entry, "to hide where a unit is, write: secret unit Ambush { ... }",
                   "the built-in field \"%s\" cannot be secret", entry->name.text);
        else
            reject(k, entry,
                   arena_format(k->arena, "say so where it is declared, as in: unit { secret %s: ... }",
                                entry->name.text),
                   "a field is made secret in unit { }, side { }, group { }, area { } or game { }");
    }
}

void check_secret_declarations(Checker *k)
{
    EACH (Node, node, k->rules->resolved->declarations) {
        if (node_class(node) == CLASS_THING)
            check_secret_entries(k, node);
    }
}

/* ---- Together ---- */

static const Node *way_out(const Node *node, bool is_in_loop)
{
    if (node->kind == NODE_RESULT || node->kind == NODE_STOP || (node->kind == NODE_BREAK && !is_in_loop))
        return node;
    is_in_loop |= node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_REPEAT;
    const Node *found = NULL;
    for (Child child = {.parent = node}; found == NULL && next_child(&child);)
        found = way_out(child.node, is_in_loop);
    return found;
}

void check_together(Checker *k, const Node *node, StmtList *out)
{
    const Node *const exit = way_out(node->body, false);
    if (exit != NULL)
        reject(k, exit, "keep the choices in fields, and act on them after the closing brace",
               "\"together\" cannot be left before its end");
    add_action(k, out, internal(k, "begin_together", NULL, NULL, node));
    check_block(k, node->body, out);
    add_action(k, out, internal(k, "end_together", NULL, NULL, node));
}

/* ---- Reveal and revealed ---- */

static Expr *of_field(Checker *k, const char *name, const Expr *field, const Node *call)
{
    if (!is_secret_field(field->field))
        return reject(k, field->node,
                      field->field->node == NULL
                          ? "to show where a hidden unit is, name just the unit"
                          : arena_format(k->arena, "where it is declared, write: secret %s",
                                         node_text(k->arena, field->field->node)),
                      "\"%s\" is not a secret field", field->field->name.text);
    field->field->is_read = true;
    Expr *const owner = field->owner != NULL ? field->owner : new_constant(k, NUMBER_TYPE, 0, call);
    Expr *const expr =
        internal(k, name, new_constant(k, NUMBER_TYPE, field->field->family->index, call), owner, call);
    if (!failed(expr))
        PUSH(k->arena, expr->items, new_constant(k, NUMBER_TYPE, field->field->index, call));
    return expr;
}

static Expr *of_hand(Checker *k, const char *name, const Expr *hand, const Node *call)
{
    const Family *const deck = hand->type.family;
    if (!has_flag(deck->node, FLAG_SECRET))
        return reject(k, hand->node, arena_format(k->arena, "write: secret deck %s", deck->name.text),
                      "hands of \"%s\" cards are not secret", deck->name.text);
    return internal(k, name, new_constant(k, NUMBER_TYPE, deck->index, call), hand->items.items[1], call);
}

/* A field is taken as it is stored, without its modifiers. */
static Expr *check_secret(Checker *k, const Node *node)
{
    Field *const of_game = node->kind == NODE_NAME && find_variable(k, node->name.key) == NULL
                               ? find_field(family_of(k->rules, RR_FAMILY_GAME), node->name.key)
                               : NULL;
    return of_game != NULL          ? field_expr(k, NULL, of_game, node)
           : node->kind == NODE_DOT ? check_dot(k, node, true)
                                    : check_expr(k, node, built_in_type(k, RR_FAMILY_UNIT));
}

Expr *check_reveal(Checker *k, const Node *call)
{
    const bool asks = strcmp(call->name.key, "revealed") == 0;
    const char *const example =
        arena_format(k->arena, "as in: %s(Blue.order), %s(hand(fortune, Blue)) or %s(Ambush)", call->name.key,
                     call->name.key, call->name.key);
    if (!has_arguments(k, call, 1, 1, example))
        return error_expr(k, call);
    Expr *const secret = check_secret(k, call->items.items[0]);
    if (failed(secret))
        return secret;
    const bool is_unit = is_a(k, secret->type, RR_FAMILY_UNIT);
    if (secret->kind == EXPR_FIELD && (!is_unit || is_secret_field(secret->field)))
        return of_field(k, asks ? "field_revealed" : "reveal_field", secret, call);
    if (is_builtin(secret, "hand"))
        return of_hand(k, asks ? "hand_revealed" : "reveal_hand", secret, call);
    if (is_unit)
        return internal(k, asks ? "unit_revealed" : "reveal_unit", secret, NULL, call);
    return reject(k, call->items.items[0], example, "expected a secret field, a hand or a unit");
}
