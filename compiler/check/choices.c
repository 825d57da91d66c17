/* Choices, and what each tactics has to say about them. */
#include "check/checker.h"

#include <string.h>

/* ---- Tactics ---- */

Tactics *base_tactics(const Checker *k, const Tactics *tactics)
{
    const Node *const base = tactics->node->subject;
    return base == NULL ? NULL : table_get(&k->tactics, base->name.key);
}

/* The entry that these tactics, or the nearest that they start from, have among some hooks. */
static const Node *entry_of(Checker *k, const Tactics *tactics, const HookList *hooks)
{
    for (size_t steps = 0; tactics != NULL && steps < k->rules->tactics.count; steps++) {
        const Node *found = NULL;
        EACH (Hook, hook, *hooks) {
            if (hook->tactics == tactics && found != NULL)
                reject(k, hook->node, "join the two, using modifiers",
                       "these tactics already have a line for this");
            found = hook->tactics == tactics ? hook->node : found;
        }
        if (found != NULL)
            return found;
        tactics = base_tactics(k, tactics);
    }
    return NULL;
}

static Score check_score(Checker *k, const Tactics *tactics, const char *place, const char *part)
{
    const HookList hooks = hooks_at(k, NODE_SCORE, place, part);
    const Node *const node = entry_of(k, tactics, &hooks);
    Score score = {0};
    if (node == NULL)
        return score;
    Owner *const owner = k->frame.owner;
    k->frame.owner = NULL;
    Stmt *const let = add_statement(k, &score.score, STMT_LET, node);
    let->value = check_value(k, node->value, NO_TYPE);
    if (!is_amount(let->value->type) && let->value->type.kind != RR_TYPE_FLAG)
        let->value = convert(k, let->value, NUMBER_TYPE);
    if (node->condition != NULL && !failed(let->value)) {
        Expr *const guarded =
            unary(k, EXPR_CONDITIONAL, let->value->type, check_as(k, node->condition, FLAG_TYPE), node);
        guarded->conditional.then = let->value;
        guarded->conditional.otherwise = new_constant(k, let->value->type, 0, node);
        let->value = guarded;
    }
    score.variable = let->variable = new_variable(k, plain_name(k, "worth"), let->value->type, NULL);
    check_modifiers(k, let, &node->items, &(HookList){0}, NULL);
    k->frame.owner = owner;
    if (statement_effects(&score.score) != 0)
        reject(k, node, "equal scores are drawn at random anyway",
               "a score cannot roll dice or change anything");
    return score;
}

static void check_tries(Checker *k, const Tactics *tactics, const char *place, Type type, Advice *advice)
{
    const HookList hooks = hooks_at(k, NODE_TRY, place, NULL);
    const Node *const node = entry_of(k, tactics, &hooks);
    if (node != NULL && node->value->kind != NODE_LIST) {
        PUSH(k->arena, advice->tries, check_pure(k, node->value, type, "tactics"));
    } else if (node != NULL) {
        EACH (Node, item, node->value->items)
            PUSH(k->arena, advice->tries, check_pure(k, item, type, "tactics"));
    }
}

/* What is said before there is a candidate: the lists to try, and the worth of declining. */
static void check_opening_advice(Checker *k, Choice *choice, const char *place, Type type)
{
    choice->advice_count = k->rules->tactics.count;
    choice->advice = NEW_ARRAY(k->arena, Advice, choice->advice_count + 1);
    for (size_t i = 0; i < choice->advice_count; i++) {
        if (choice->kind != CHOICE_OPTIONS && choice->kind != CHOICE_SET)
            check_tries(k, k->rules->tactics.items[i], place, type, &choice->advice[i]);
        if (choice->may_decline)
            choice->advice[i].decline = check_score(k, k->rules->tactics.items[i], place, "none");
    }
}

static void check_scores(Checker *k, Choice *choice, const char *place)
{
    for (size_t i = 0; i < choice->advice_count; i++) {
        const Tactics *const tactics = k->rules->tactics.items[i];
        Advice *const advice = &choice->advice[i];
        advice->all = check_score(k, tactics, place, NULL);
        advice->by_option = NEW_ARRAY(k->arena, Score, choice->options.count + 1);
        for (size_t option = 0; option < choice->options.count; option++)
            advice->by_option[option] =
                check_score(k, tactics, place, choice->options.items[option]->node->name.key);
    }
}

/* ---- What is offered ---- */

static const struct {
    const char *name;
    ChoiceKind kind;
    char first, second; /* As in builtins.h. */
    const char *example;
} sources[] = {
    {"moves", CHOICE_MOVES, 'U', 'l', "as in: moves(troops, 6\")"},
    {"places", CHOICE_PLACES, 'u', 'A', "as in: places(troops, \"North edge\")"},
    {"around", CHOICE_AROUND, 'S', 'l', "as in: around(gun, 12\")"},
    {"facings", CHOICE_FACINGS, 'U', 'a', "as in: facings(troops) or facings(troops, 45 degrees)"},
};

static Type check_geometry(Checker *k, const Node *call, size_t source, Choice *choice)
{
    choice->kind = sources[source].kind;
    const bool is_facing = choice->kind == CHOICE_FACINGS;
    if (!has_arguments(k, call, is_facing ? 1 : 2, 2, sources[source].example))
        return NO_TYPE;
    choice->source = check_value(k, call->items.items[0], type_of_letter(k->rules, sources[source].first));
    choice->source = convert(k, choice->source, argument_type(k, sources[source].first, choice->source));
    choice->limit = call->items.count == 1
                        ? new_constant(k, ANGLE_TYPE, 180, call)
                        : check_as(k, call->items.items[1], type_of_letter(k->rules, sources[source].second));
    require_traits(k, TRAIT_MOVEMENT, call);
    return is_facing ? ANGLE_TYPE : POINT_TYPE;
}

/* Gives the type of what is chosen. */
static Type check_source(Checker *k, const Node *source, Choice *choice)
{
    const bool may_be_geometry =
        source->kind == NODE_CALL && table_get(&k->procedures, source->name.key) == NULL;
    for (size_t i = 0; may_be_geometry && i < COUNT_OF(sources); i++) {
        if (strcmp(sources[i].name, source->name.key) == 0)
            return check_geometry(k, source, i, choice);
    }
    choice->kind = source->kind == NODE_RANGE ? CHOICE_RANGE : CHOICE_SET;
    if (choice->kind == CHOICE_RANGE && (source->subject == NULL || source->value == NULL))
        reject(k, source, "as in: from 1 to 6", "a choice needs both ends of its range");
    choice->source = choice->kind == CHOICE_RANGE ? check_range(k, source, NO_TYPE) : check_set(k, source);
    if (failed(choice->source))
        return NO_TYPE;
    return choice->kind == CHOICE_RANGE ? (Type){.kind = choice->source->type.of}
                                        : member_type(choice->source->type.family);
}

static Type declare_options(Checker *k, const Node *node, const char *address, Choice *choice)
{
    Family *const family = new_family(k, FAMILY_OPTIONS, plain_name(k, address), node);
    EACH (Node, written, node->items) {
        Option *const option = NEW(k->arena, Option);
        option->node = written;
        option->member = add_member(k, family, written->name, written);
        PUSH(k->arena, choice->options, option);
        note_place(k, node->name.key, written->name);
    }
    return member_type(family);
}

/* The needs of the call that a body starts with, or NULL. */
static Expr *opening_needs(Checker *k, const StmtList *body, size_t first)
{
    const Stmt *const stmt = first < body->count ? body->items[first] : NULL;
    if (stmt == NULL || stmt->value == NULL || stmt->kind == STMT_WHILE)
        return NULL;
    const Expr *call = stmt->value;
    /* Whatever is done with its result, the call on the far left comes first. */
    while (call->kind != EXPR_CALL && call->kind != EXPR_QUERY && call->kind != EXPR_WITH &&
           call->operands[0] != NULL)
        call = call->operands[0];
    if (call->kind == EXPR_WITH)
        call = call->with.value;
    Expr *const can = can_of(k, call);
    return can != NULL && expr_effects(can) == 0 ? can : NULL;
}

/* Checks what follows a choice, and gives the conditions that it starts with. */
static Expr *check_choice_body(Checker *k, const Node *block, StmtList *out)
{
    Expr *needs = NULL;
    size_t next = 0;
    for (; next < block->items.count && block->items.items[next]->kind == NODE_NEED; next++)
        needs = both(k, needs, need_condition(k, block->items.items[next]));
    const size_t first = out->count;
    open_scope(k);
    for (; next < block->items.count; next++)
        check_statement(k, block->items.items[next], out);
    close_scope(k);
    return both(k, needs, opening_needs(k, out, first));
}

static void check_options(Checker *k, const Choice *choice, const char *place)
{
    EACH (Option, option, choice->options) {
        const char *const key = option->node->name.key;
        Expr *condition =
            allowing(k, check_pure(k, option->node->condition, FLAG_TYPE, "a condition"), place, key);
        condition = both(k, condition, not_forbidden(k, place, key));
        option->condition = both(k, condition, check_choice_body(k, option->node->body, &option->body));
    }
}

void check_choice(Checker *k, const Node *node, StmtList *out)
{
    const char *const place = node->name.key;
    note_place(k, NULL, node->name);
    weave_triggers(k, NODE_BEFORE, place, out);
    Choice *const choice = NEW(k->arena, Choice);
    choice->may_decline = has_flag(node, FLAG_MAY);
    choice->needs_person = has_flag(node, FLAG_ASK);
    choice->has_else = node->otherwise != NULL;
    if (choice->may_decline)
        note_place(k, place, plain_name(k, "none"));
    Stmt *const stmt = add_statement(k, out, STMT_CHOOSE, node);
    stmt->choice = choice;
    stmt->label = address_here(k, node->name);
    choice->side = check_value(k, node->subject, built_in_type(k, RR_FAMILY_SIDE));
    if (is_a(k, choice->side->type, RR_FAMILY_UNIT))
        choice->side = field_expr(k, choice->side, choice->side->type.family->fields.items[RR_FIELD_SIDE],
                                  node->subject);
    choice->side = convert(k, choice->side, built_in_type(k, RR_FAMILY_SIDE));
    const Type type = node->value == NULL ? declare_options(k, node, stmt->label, choice)
                                          : check_source(k, node->value, choice);
    check_opening_advice(k, choice, place, type);

    const bool needs_were_allowed = k->frame.needs_allowed;
    k->frame.needs_allowed = false;
    open_scope(k);
    stmt->variable = declare_variable(k, node->name, type, node);
    choice->condition = allowing(k, check_pure(k, node->condition, FLAG_TYPE, "a condition"), place, NULL);
    choice->condition = both(k, choice->condition, not_forbidden(k, place, NULL));
    check_scores(k, choice, place);
    weave_triggers(k, NODE_AFTER, place, &stmt->body);
    if (node->body != NULL)
        choice->condition = both(k, choice->condition, check_choice_body(k, node->body, &stmt->body));
    check_options(k, choice, place);
    close_scope(k);
    check_block(k, node->otherwise, &stmt->otherwise);
    k->frame.needs_allowed = needs_were_allowed;
    if (node->body == NULL && (node->value != NULL || find_variable(k, place) == NULL)) {
        stmt->variable->optional = true;
        enter_variable(k, stmt->variable);
    }
}
