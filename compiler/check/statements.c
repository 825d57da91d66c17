/* Statements. */
#include "check/dice.h"
#include "syntax/kinds.h"

#include <string.h>

void check_block(Checker *k, const Node *block, StmtList *out)
{
    if (block == NULL)
        return;
    open_scope(k);
    if (block->kind != NODE_BLOCK) {
        check_statement(k, block, out);
    } else {
        EACH (Node, node, block->items)
            check_statement(k, node, out);
    }
    close_scope(k);
}

void add_assignment(Checker *k, Expr *target, Expr *value, const Node *node, StmtList *out)
{
    Stmt *const stmt = add_statement(k, out, STMT_ASSIGN, node);
    stmt->target = target;
    stmt->value = value;
}

/* Works a value out now, and gives a name that stands for it. */
Expr *set_aside(Checker *k, Expr *value, const char *name, StmtList *out)
{
    if (failed(value) || value->kind == EXPR_CONSTANT || value->kind == EXPR_VARIABLE)
        return value;
    Stmt *const let = add_statement(k, out, STMT_LET, value->node);
    let->value = value;
    let->variable = new_variable(k, plain_name(k, name), value->type, NULL);
    return variable_expr(k, let->variable, value->node);
}

static Expr *check_target(Checker *k, const Node *node)
{
    Field *const of_game = node->kind == NODE_NAME && find_variable(k, node->name.key) == NULL
                               ? find_field(family_of(k->rules, RR_FAMILY_GAME), node->name.key)
                               : NULL;
    Expr *const target = of_game != NULL          ? field_expr(k, NULL, of_game, node)
                         : node->kind == NODE_DOT ? check_dot(k, node, true)
                                                  : check_expr(k, node, NO_TYPE);
    const bool in_example = k->frame.draft->procedure.kind == PROCEDURE_EXAMPLE;
    if (failed(target) || target->kind == EXPR_VARIABLE || (in_example && is_builtin(target, "turn")) ||
        is_builtin(target, "at"))
        return target;
    if (target->kind == EXPR_PART)
        return reject(k, node, "give the whole of it, as in: troops.at = (4\", 6\")",
                      "a part cannot be changed alone");
    if (target->kind != EXPR_FIELD)
        return reject(k, node,
                      "a let, a parameter or a field can be; for the whole game, declare one in game { }",
                      "this cannot be changed");
    if (target->owner != NULL && !changes_in_play(target->owner->type.family))
        return reject(k, node, "use \"modify\" in a rule, or a field of the unit",
                      "the fields of %s never change in play", describe_type(k->arena, target->owner->type));
    return target;
}

static bool has_copies(const Family *family)
{
    EACH (Member, member, family->members) {
        if (member->copies > 1)
            return true;
    }
    return false;
}

static void check_assignment(Checker *k, const Node *node, StmtList *out)
{
    Expr *const target = check_target(k, node->subject);
    if (failed(target))
        return;
    if (target->kind == EXPR_FIELD && target->owner != NULL &&
        (node->op != OP_SET || expr_effects(target->owner) != 0))
        target->owner = set_aside(k, target->owner, "owner", out);
    if (is_builtin(target, "at"))
        target->items.items[0] = set_aside(k, target->items.items[0], "owner", out);
    if (node->op == OP_ADD && target->type.kind == RR_TYPE_SET && has_copies(target->type.family))
        reject(k, node, "for a hand of cards, use deal(deck, side), hand(deck, side) and discard(card, side)",
               "a set holds each card once, and this deck has several of some");
    if (node->op != OP_SET && target->type.kind == RR_TYPE_DICE) {
        const char *const dice = node_text(k->arena, node->subject);
        reject(k, node,
               arena_format(k->arena, "for another size of die, write: %s = stepped(%s, %s1)", dice, dice,
                            node->op == OP_ADD ? "" : "-"),
               "dice that are kept for later cannot be added to");
        return;
    }
    const Node *const given =
        node->op == OP_SET ? as_score_in_field(k, node->value, target->field) : node->value;
    Expr *value =
        check_as(k, given, node->op != OP_SET && has_ranks(target->type) ? NUMBER_TYPE : target->type);
    if (node->op != OP_SET) {
        /* The amount comes first, because working it out may change what it is added to. */
        if (expr_effects(value) != 0)
            value = set_aside(k, value, "amount", out);
        value = add_or_subtract(k, node->op, target, value, node);
    }
    if (is_builtin(target, "at"))
        add_action(
            k, out,
            internal(k, "place_together", property_of(k, target->items.items[0], "units"), value, node));
    else if (target->kind == EXPR_BUILTIN)
        add_action(k, out, internal(k, "set_turn", value, NULL, node));
    else
        add_assignment(k, target, value, node, out);
    if (target->field == family_of(k->rules, RR_FAMILY_UNIT)->fields.items[RR_FIELD_SIDE])
        add_action(k, out, internal(k, "test_victory", NULL, NULL, node));
}

static void check_loop_body(Checker *k, const Node *body, Stmt *loop)
{
    k->frame.loops++;
    check_block(k, body, &loop->body);
    k->frame.loops--;
}

static void check_for(Checker *k, const Node *node, StmtList *out)
{
    Stmt *const loop = add_statement(k, out, STMT_FOR, node);
    const bool counts = node->value->kind == NODE_RANGE;
    loop->value = counts ? check_counting(k, node->value) : check_set(k, node->value);
    const Type type = counts                ? NUMBER_TYPE
                      : failed(loop->value) ? NO_TYPE
                                            : member_type(loop->value->type.family);
    open_scope(k);
    loop->variable = declare_variable(k, node->name, type, node);
    loop->condition = node->condition == NULL ? NULL : check_as(k, node->condition, FLAG_TYPE);
    if (node->extra != NULL)
        check_sorting(k, node->extra, loop);
    check_loop_body(k, node->body, loop);
    close_scope(k);
}

static void check_repeat(Checker *k, const Node *node, StmtList *out)
{
    Stmt *const loop = add_statement(k, out, STMT_FOR, node);
    loop->value = new_range(k, NUMBER_TYPE, new_constant(k, NUMBER_TYPE, 1, node),
                            check_as(k, node->value, NUMBER_TYPE), false, node->value);
    loop->variable = new_variable(k, plain_name(k, "time"), NUMBER_TYPE, NULL);
    check_loop_body(k, node->body, loop);
}

void add_result(Checker *k, Expr *value, const Node *node, StmtList *out)
{
    Stmt *const result = add_statement(k, out, STMT_RESULT, node);
    result->value = value;
    k->frame.draft->may_have_ended = true;
    if (value == NULL)
        return;
    PUSH(k->arena, *k->frame.results, result);
    Type *const type = &k->frame.draft->procedure.result;
    if (type->kind == RR_TYPE_NOTHING)
        *type = value->type;
}

/* nd6, where n is a local. */
static bool is_pool_run_together(Checker *k, const char *word)
{
    const char *const die = strrchr(word, 'd');
    return die != NULL && die[1] != '\0' && die[1 + strspn(die + 1, "0123456789")] == '\0' &&
           find_variable(k, word) == NULL &&
           find_variable(k, arena_copy(k->arena, word, (size_t)(die - word))) != NULL;
}

static void check_result(Checker *k, const Node *node, StmtList *out)
{
    const Node *const given = node->value;
    const bool is_bare_word =
        given != NULL && given->kind == NODE_NAME && !has_flag(given, FLAG_PARENTHESISED);
    const Type so_far = k->frame.result != NULL ? k->frame.result->type : k->frame.draft->procedure.result;
    Expr *value = NULL;
    if (is_bare_word && is_pool_run_together(k, given->name.key))
        value = reject(k, given, "leave a space before the die, as in: n d6",
                       "this is read as one word, and not as dice");
    else if (is_bare_word && find_variable(k, given->name.key) == NULL)
        value = member_constant(k, outcome_called(k, given), given);
    else if (given != NULL)
        value = check_value(k, given, so_far.kind == RR_TYPE_DICE ? NO_TYPE : so_far);

    if (!k->frame.is_after_end)
        add_result(k, value, node, out);
    else if (value != NULL && k->frame.result != NULL)
        add_assignment(k, variable_expr(k, k->frame.result, node), convert(k, value, so_far), node, out);
    else
        reject(k, node, "put the rest inside an \"if\" instead",
               "by now the procedure has ended, so this cannot end it");
}

Expr *need_condition(Checker *k, const Node *need)
{
    Expr *condition = check_pure(k, need->condition, FLAG_TYPE, "a need");
    if (need->name.key != NULL) {
        note_place(k, NULL, need->name);
        condition = allowing(k, condition, need->name.key, NULL);
    }
    return allowing(k, condition, NULL, NULL);
}

static void check_need(Checker *k, const Node *node, StmtList *out)
{
    if (!k->frame.needs_allowed) {
        reject(k, node, "in a rule, write \"forbid\"; elsewhere, \"if\"",
               "a need belongs at the start of a procedure or an option");
        return;
    }
    Stmt *const need = add_statement(k, out, STMT_NEED, node);
    need->label = node->name.text != NULL ? node->name.text : span_text(k->arena, node->condition->span);
    need->value = need_condition(k, node);
}

static void check_removal(Checker *k, const Node *node, StmtList *out)
{
    Expr *const unit =
        set_aside(k, check_as(k, node->value, built_in_type(k, RR_FAMILY_UNIT)), "victim", out);
    /* A removal's own triggers may remove others, but that cannot set them off again. */
    if (&k->frame.draft->procedure == k->rules->removal) {
        add_action(k, out, internal(k, "destroy", unit, NULL, node));
        return;
    }
    Expr *const is_gone = builtin_expr(k, next_builtin(BUILTIN_PROPERTY, "removed", NULL), node);
    PUSH(k->arena, is_gone->items, unit);
    Stmt *const once = add_statement(k, out, STMT_IF, node);
    once->value = negation(k, is_gone);
    add_action(k, &once->body, call_of(k, k->rules->removal, unit, NULL, node));
    add_action(k, &once->body, internal(k, "test_victory", NULL, NULL, node));
}

void add_gain(Checker *k, Expr *unit, const Node *node, StmtList *out)
{
    Stmt *const gain = add_statement(k, out, STMT_GAIN, node);
    gain->value = unit;
    gain->rule = require_special(k, node->name);
    gain->has = !has_flag(node, FLAG_NEGATED);
}

static void check_gain(Checker *k, const Node *node, StmtList *out)
{
    Expr *const holder = check_holder(k, node->subject);
    (is_a(k, holder->type, RR_FAMILY_GROUP) ? add_group_gain : add_gain)(k, holder, node, out);
}

static void check_phase(Checker *k, const Node *node, StmtList *out)
{
    note_place(k, NULL, node->name);
    Stmt *const phase = add_statement(k, out, STMT_PHASE, node);
    phase->label = node->name.text;
    weave_triggers(k, NODE_BEFORE, node->name.key, &phase->body);
    check_block(k, node->body, &phase->body);
    weave_triggers(k, NODE_AFTER, node->name.key, &phase->body);
}

/* `path` is what a pair of braces holds, such as firer.weapon. */
static Expr *check_mention(Checker *k, const Node *say, const char *path, size_t length)
{
    Node *node = NULL;
    for (size_t start = 0; start <= length;) {
        const size_t rest = strcspn(path + start, ".}");
        Node *const part = node_new(k->arena, node == NULL ? NODE_NAME : NODE_DOT, say->name.span);
        part->name = plain_name(k, arena_copy(k->arena, path + start, rest));
        part->name.span = say->name.span;
        part->subject = node;
        node = part;
        start += rest + 1;
    }
    return require_pure(k, check_value(k, node, NO_TYPE), "a report");
}

static void check_say(Checker *k, const Node *node, StmtList *out)
{
    Stmt *const say = add_statement(k, out, STMT_SAY, node);
    say->label = node->name.text;
    for (const char *open = strchr(say->label, '{'); open != NULL; open = strchr(open + 1, '{')) {
        const size_t length = strcspn(open + 1, "{}");
        if (open[1 + length] != '}') {
            reject(k, node, "braces hold a name, as in {firer} or {firer.figures}",
                   "a { here is never closed");
            return;
        }
        PUSH(k->arena, say->values, check_mention(k, node, open + 1, length));
    }
}

static void check_action(Checker *k, const Node *node, StmtList *out)
{
    if (node->kind == NODE_NAME && table_get(&k->procedures, node->name.key) == NULL &&
        table_get(&k->values, node->name.key) == NULL) {
        reject(k, node, arena_format(k->arena, "to make it the answer, write: result %s", node->name.text),
               "a name on its own does nothing");
        return;
    }
    Expr *const action = check_expr(k, node, NO_TYPE);
    if (failed(action) || action->kind == EXPR_CALL || expr_effects(action) != 0)
        add_action(k, out, action);
    else if (move_written_out(k->arena, action) != NULL)
        reject(k, node, arena_format(k->arena, "to go there, write: %s", move_written_out(k->arena, action)),
               "this finds a place, but moves nothing");
    else
        reject(k, node, "give it a name with \"let\", or make it the answer with \"result\"",
               "this works something out, but nothing is done with it");
}

static void check_any_statement(Checker *k, const Node *node, StmtList *out)
{
    Stmt *stmt = NULL;
    switch (node->kind) {
    case NODE_LET:
    case NODE_ROLL:
        check_let(k, node, out);
        break;
    case NODE_ASSIGN:
        check_assignment(k, node, out);
        break;
    case NODE_IF:
        stmt = add_statement(k, out, STMT_IF, node);
        stmt->value = check_as(k, node->condition, FLAG_TYPE);
        check_block(k, node->body, &stmt->body);
        check_block(k, node->otherwise, &stmt->otherwise);
        break;
    case NODE_WHILE:
        stmt = add_statement(k, out, STMT_WHILE, node);
        stmt->value = check_as(k, node->condition, FLAG_TYPE);
        check_loop_body(k, node->body, stmt);
        break;
    case NODE_FOR:
        check_for(k, node, out);
        break;
    case NODE_REPEAT:
        check_repeat(k, node, out);
        break;
    case NODE_ON:
        check_rows(k, set_aside(k, check_value(k, node->value, NO_TYPE), "subject", out), node, &node->items,
                   out);
        break;
    case NODE_BREAK:
        if (k->frame.loops == 0)
            reject(k, node, "\"stop\" ends a procedure", "there is no loop here to break out of");
        add_statement(k, out, STMT_BREAK, node);
        break;
    case NODE_STOP:
    case NODE_RESULT:
        check_result(k, node, out);
        break;
    case NODE_NEED:
        check_need(k, node, out);
        break;
    case NODE_REMOVE:
        check_removal(k, node, out);
        break;
    case NODE_GAINS:
        check_gain(k, node, out);
        break;
    case NODE_CHOOSE:
        check_choice(k, node, out);
        break;
    case NODE_PHASE:
        check_phase(k, node, out);
        break;
    case NODE_TOGETHER:
        check_together(k, node, out);
        break;
    case NODE_SAY:
        check_say(k, node, out);
        break;
    case NODE_BLOCK:
        check_block(k, node, out);
        break;
    case EXPRESSION_KINDS:
        check_action(k, node, out);
        break;
    case NODE_EXPECT:
    case NODE_GIVE_DICE:
    case NODE_GIVE_CHOICES:
    case NODE_ODDS:
    case NODE_OPTION:
    case NODE_CHANCE:
    case OUTER_KINDS:
        check_example_statement(k, node, out);
    }
}

void check_statement(Checker *k, const Node *node, StmtList *out)
{
    if (!enter_depth(k, node))
        return;
    check_any_statement(k, node, out);
    k->depth--;
}
