/* Named values, and the modifiers that their own text and the rules put on them. */
#include "check/dice.h"

#include <string.h>

static RrOperation operation_of(Checker *k, const Node *modifier)
{
    static const RrOperation operations[] = {
        [OP_ADD] = RR_ADD,        [OP_SUBTRACT] = RR_SUBTRACT, [OP_MULTIPLY] = RR_MULTIPLY,
        [OP_DIVIDE] = RR_DIVIDE,  [OP_SET] = RR_SET_TO,        [OP_AT_LEAST] = RR_AT_LEAST,
        [OP_AT_MOST] = RR_AT_MOST};
    return acts_on_dice(modifier->op) ? dice_operation(k, modifier) : operations[modifier->op];
}

/* What a list of modifiers is on. */
typedef struct {
    Type type;
    Variable *roll; /* If they may act on its dice. */
} Target;

static Expr *check_factor(Checker *k, const Node *node, Type type)
{
    Expr *factor = check_value(k, node->value, NO_TYPE);
    if (!is_count(factor->type))
        factor = convert(k, factor, NUMBER_TYPE);
    const bool may_leave_part = node->op == OP_DIVIDE || parts_of(factor->type) > 1;
    if (may_leave_part && node->rounding == ROUND_UNSTATED &&
        (type.kind == RR_TYPE_NUMBER ||
         (type.kind == RR_TYPE_HALVES && factor->type.kind == RR_TYPE_DECIMAL)))
        return reject(k, node, "as in: / 2 rounded up",
                      "this may not come out whole, so say \"rounded up\" or \"rounded down\"");
    if (node->op == OP_DIVIDE && factor->kind == EXPR_CONSTANT && factor->constant.whole == 0)
        return reject(k, node, NULL, "this divides by zero");
    return factor;
}

static Expr *check_amount(Checker *k, const Node *node, RrOperation operation, Target target)
{
    if (target.roll != NULL && target.roll->has_no_total)
        return reject(k, node, "to throw more of them, modify the roll's \"dice\" from a rule",
                      "these dice have words for faces, so they have no total to modify");
    const Type type = target.type;
    const bool is_kept = type.kind == RR_TYPE_PATTERN || type.kind == RR_TYPE_DICE;
    const Type amount = is_kept ? (Type){.kind = type.of} : type;
    if (operation == RR_SET_TO && type.kind == RR_TYPE_PATTERN) {
        Expr *const value = check_value(k, node->value, type);
        return convert(k, value, value->type.kind == RR_TYPE_PATTERN || is_none(value) ? type : amount);
    }
    if (operation == RR_SET_TO && type.kind != RR_TYPE_SET)
        return check_as(k, node->value, type);
    if (has_ranks(type))
        return reject(k, node,
                      arena_format(k->arena, "to step it, say from what, as in: = (unit.%s - 1)",
                                   type.family->name.text),
                      "%s cannot be modified like this", describe_type(k->arena, type));
    if (!is_amount(amount))
        return reject(k, node,
                      type.kind == RR_TYPE_SET ? "change it in a trigger instead"
                                               : "only \"=\" and \"reroll\" can",
                      "%s cannot be modified like this", describe_type(k->arena, type));
    if (type.kind == RR_TYPE_DICE && operation != RR_ADD && operation != RR_SUBTRACT)
        return reject(k, node, "put it on the roll where the dice are thrown",
                      "dice that are not yet thrown take only +, - and =");
    if (operation == RR_MULTIPLY || operation == RR_DIVIDE)
        return check_factor(k, node, amount);
    return check_as(k, node->value, amount);
}

static Modifier *check_modifier(Checker *k, const Node *node, const Hook *hook, Target target)
{
    Modifier *const modifier = NEW(k->arena, Modifier);
    const Node *const syntax = hook == NULL ? node : node->value;
    modifier->node = node;
    modifier->syntax = syntax;
    modifier->rule = hook == NULL ? NULL : hook->rule;
    modifier->label = node->name.text != NULL ? node->name.text
                      : hook != NULL          ? hook->rule->name.text
                                              : span_text(k->arena, node->span);
    modifier->operation = operation_of(k, syntax);
    modifier->rounding = syntax->rounding;
    if (acts_on_dice(syntax->op))
        check_dice_modifier(k, modifier, target.roll, target.type);
    else
        modifier->amount = check_amount(k, syntax, modifier->operation, target);
    if (hook != NULL)
        modifier->condition = hook_applies(k, hook, syntax->condition, &modifier->own_condition);
    else
        modifier->condition = modifier->own_condition =
            check_pure(k, syntax->condition, FLAG_TYPE, "a condition");
    return modifier;
}

static bool is_called(const Modifier *modifier, const char *key)
{
    return (modifier->node->name.key != NULL && strcmp(modifier->node->name.key, key) == 0) ||
           (modifier->rule != NULL && strcmp(modifier->rule->name.key, key) == 0);
}

static void report_nothing_overridden(Checker *k, const ModifierList *modifiers, Name name)
{
    Diagnostic *const error =
        report_fault(k, name.span, "no other modifier here is called \"%s\"", name.text);
    Suggestion suggestion = {.wanted = name.text};
    EACH (Modifier, other, *modifiers)
        suggestion_consider(&suggestion, other->label, other->node->span);
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "\"overrides\" names a label or a rule on the same roll");
}

static const Modifier *next_overrider(const ModifierList *modifiers, const Modifier *winner)
{
    EACH (Modifier, loser, *modifiers) {
        if (loser != winner && loser->syntax->extra != NULL &&
            is_called(loser, winner->syntax->extra->name.key))
            return loser;
    }
    return NULL;
}

/* In a circle, all would be set aside together. */
static void report_circle(Checker *k, const ModifierList *modifiers, const Modifier *start)
{
    enum { LONGEST_CIRCLE = 16 };
    const Modifier *last = start;
    for (int32_t steps = 0; last != NULL && steps < LONGEST_CIRCLE; steps++) {
        const Modifier *const next = next_overrider(modifiers, last);
        if (next == start) {
            Diagnostic *const error =
                report_fault(k, last->syntax->extra->span, "these modifiers override each other");
            add_note(k->c, error, start->syntax->extra->span, "the other is here");
            add_hint(k->c, error, "leave \"overrides\" on the one that is to win");
            return;
        }
        last = next;
    }
}

static void apply_overrides(Checker *k, const ModifierList *modifiers)
{
    Expr **const unopposed = NEW_ARRAY(k->arena, Expr *, modifiers->count + 1);
    for (size_t i = 0; i < modifiers->count; i++)
        unopposed[i] = modifiers->items[i]->condition;
    const size_t errors = k->c->error_count;
    for (size_t i = 0; i < modifiers->count; i++) {
        const Modifier *const winner = modifiers->items[i];
        const Node *const name = winner->syntax->extra;
        if (name == NULL)
            continue;
        if (k->c->error_count == errors)
            report_circle(k, modifiers, winner);
        Expr *const applies = unopposed[i] != NULL ? unopposed[i] : new_constant(k, FLAG_TYPE, true, name);
        bool found = false;
        EACH (Modifier, loser, *modifiers) {
            if (loser != winner && is_called(loser, name->name.key) && enter_depth(k, name)) {
                loser->condition = both(k, loser->condition, negation(k, applies));
                found = true;
                k->depth--;
            }
        }
        /* A rule on all bands, or on a name used twice, need not meet its rival in every place. */
        if (!found && !k->damage.exists &&
            (winner->rule == NULL || table_get(&k->rule_names, name->name.key) == NULL))
            report_nothing_overridden(k, modifiers, name->name);
    }
}

static bool surely_disagree(const Modifier *a, const Modifier *b)
{
    const bool same_condition = a->condition == a->own_condition && b->condition == b->own_condition &&
                                node_equal(a->syntax->condition, b->syntax->condition);
    return same_condition && a->amount->kind == EXPR_CONSTANT && b->amount->kind == EXPR_CONSTANT &&
           same_type(a->amount->type, b->amount->type) &&
           memcmp(&a->amount->constant.dice, &b->amount->constant.dice, sizeof(RrDice)) != 0;
}

static void report_disagreements(Checker *k, const ModifierList *modifiers)
{
    const Modifier *setter = NULL;
    const Modifier *rounder = NULL;
    EACH (Modifier, modifier, *modifiers) {
        if (modifier->operation == RR_SET_TO && setter != NULL && surely_disagree(setter, modifier)) {
            Diagnostic *const error =
                report_fault(k, modifier->node->span, "two modifiers set this value differently");
            add_note(k->c, error, setter->node->span, "the other is here");
            add_hint(k->c, error, "say which wins, with: overrides \"%s\"", setter->label);
        }
        if (modifier->rounding != ROUND_UNSTATED && rounder != NULL &&
            rounder->rounding != modifier->rounding) {
            Diagnostic *const warning =
                report_warning(k->c, "mixed-rounding", modifier->node->span,
                               "this is rounded one way, and another modifier the other way");
            add_note(k->c, warning, rounder->node->span, "the other is here");
            add_hint(k->c, warning, "when both apply they are joined into one fraction and rounded down");
        }
        if (modifier->operation == RR_SET_TO && (setter == NULL || modifier->condition == NULL))
            setter = modifier;
        if (rounder == NULL && modifier->rounding != ROUND_UNSTATED)
            rounder = modifier;
    }
}

static void apply_ignores(Checker *k, const ModifierList *modifiers, const char *place)
{
    EACH (Modifier, modifier, *modifiers) {
        const Name name = modifier->node->name.key != NULL || modifier->rule == NULL ? modifier->node->name
                                                                                     : modifier->rule->name;
        if (name.key == NULL)
            continue;
        note_place(k, place, name);
        const HookList ignores = place == NULL ? hooks_at(k, NODE_IGNORE, name.key, NULL)
                                               : hooks_at(k, NODE_IGNORE, place, name.key);
        modifier->condition = both(k, modifier->condition, negation(k, any_hook_applies(k, &ignores)));
    }
}

static void settle(Checker *k, const ModifierList *modifiers, const char *place)
{
    apply_ignores(k, modifiers, place);
    apply_overrides(k, modifiers);
    report_disagreements(k, modifiers);
}

static void check_part_modifiers(Checker *k, ModifierList *out, const char *place, const char *part,
                                 Type type)
{
    note_place(k, place, plain_name(k, part));
    const HookList hooks = hooks_at(k, NODE_MODIFY, place, part);
    EACH (Hook, hook, hooks)
        PUSH(k->arena, *out, check_modifier(k, hook->node, hook, (Target){.type = type}));
    settle(k, out, place);
}

static void check_pool_modifiers(Checker *k, Stmt *let, const char *place)
{
    check_part_modifiers(k, &let->size_modifiers, place, "dice", NUMBER_TYPE);
    if (let->variable->is_mixed && let->size_modifiers.count > 0)
        reject(k, let->size_modifiers.items[0]->node,
               "name each number with a let, as in let extra = 0, and modify that",
               "\"%s\" has several kinds of dice, so it is not clear which this means",
               let->variable->name.text);
    if (let->variable->counts_each_die)
        check_part_modifiers(k, &let->score_modifiers, place, "needs",
                             (Type){.kind = RR_TYPE_PATTERN, .of = RR_TYPE_NUMBER});
}

/* A total's modifiers are worked out after its dice, and so may ask about its natural faces. */
static Modifier *check_in_view(Checker *k, const Stmt *let, const Node *node, const Hook *hook, Target target)
{
    const Node *const syntax = hook == NULL ? node : node->value;
    if (let->variable->is_roll && !let->variable->counts_each_die && !acts_on_dice(syntax->op))
        k->frame.thrown = let->variable;
    Modifier *const modifier = check_modifier(k, node, hook, target);
    k->frame.thrown = NULL;
    return modifier;
}

/* A label is how a variant or a hook says which modifier it means. */
static void warn_of_shared_labels(Checker *k, const NodeList *own)
{
    Table labels = {0};
    EACH (Node, node, *own) {
        const Node *const earlier = node->name.key == NULL ? NULL : table_get(&labels, node->name.key);
        if (earlier != NULL)
            add_note(
                k->c,
                report_warning(k->c, "duplicate-name", node->name.span,
                               "two modifiers here are called \"%s\", so a variant cannot say which it means",
                               node->name.text),
                earlier->name.span, "the first is here");
        else if (node->name.key != NULL)
            table_put(k->arena, &labels, node->name.key, node);
    }
}

void check_modifiers(Checker *k, Stmt *let, const NodeList *own, const HookList *hooks, const char *place)
{
    if (let->variable->type.kind == RR_TYPE_NOTHING)
        return;
    Variable *const variable = let->variable;
    const Target target = {variable->counts_each_die ? variable->face : variable->type, variable};
    if (variable->is_roll && place != NULL)
        check_pool_modifiers(k, let, place);
    EACH (Node, node, *own)
        foresee_modifier(variable, node);
    EACH (Hook, hook, *hooks)
        foresee_modifier(variable, hook->node->value);
    warn_of_shared_labels(k, own);
    EACH (Node, node, *own) {
        if (!refuses_own_faces(k, variable, node))
            PUSH(k->arena, let->modifiers, check_in_view(k, let, node, NULL, target));
    }
    EACH (Hook, hook, *hooks)
        PUSH(k->arena, let->modifiers, check_in_view(k, let, hook->node, hook, target));
    settle(k, &let->modifiers, place);
}

const char *address_here(Checker *k, Name name)
{
    const Name owner = k->frame.owner != NULL ? k->frame.owner->name : k->frame.draft->procedure.name;
    return arena_format(k->arena, "%s.%s", owner.text, name.text);
}

static Expr *check_initial_value(Checker *k, const Node *node)
{
    if (node->subject != NULL)
        return check_as(k, node->value, check_type(k, node->subject));
    Expr *const symbols = node->value != NULL ? check_symbol_pool(k, node->value) : NULL;
    if (symbols != NULL)
        return symbols;
    /* `let formation = line` says by its name which line it means. */
    Type hinted = NO_TYPE;
    if (node->value->kind == NODE_NAME && find_variable(k, node->value->name.key) == NULL)
        find_type(k, node, &hinted);
    Expr *const value = check_value(k, node->value, hinted.kind == RR_TYPE_MEMBER ? hinted : NO_TYPE);
    if (is_none(value) && value->type.kind == RR_TYPE_NOTHING)
        return reject(k, node->value, arena_format(k->arena, "as in: let %s: unit = none", node->name.text),
                      "say what type of value this will hold");
    if (value->type.kind == RR_TYPE_SET && value->type.family == NULL)
        return reject(k, node->value, arena_format(k->arena, "as in: let %s: units = []", node->name.text),
                      "say what this will be a set of");
    const bool is_troop = is_a(k, value->type, RR_FAMILY_TROOP) && value->kind == EXPR_CONSTANT;
    const bool makes_unit = is_troop && k->frame.draft->procedure.kind == PROCEDURE_EXAMPLE;
    return makes_unit ? fresh_unit(k, value) : value;
}

void check_let(Checker *k, const Node *node, StmtList *out)
{
    const char *const place = node->name.key;
    note_place(k, NULL, node->name);
    weave_triggers(k, NODE_BEFORE, place, out);
    Stmt *const let = add_statement(k, out, STMT_LET, node);
    let->label = address_here(k, node->name);
    let->value = check_initial_value(k, node);
    let->variable = new_variable(k, node->name, let->value->type, node);
    claim_pools(let->variable, let->value);
    const HookList hooks = hooks_at(k, NODE_MODIFY, place, NULL);
    check_modifiers(k, let, &node->items, &hooks, place);
    enter_variable(k, let->variable);
    weave_triggers(k, NODE_AFTER, place, out);
}
