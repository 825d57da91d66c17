/* Hooks: the entries of rules, specials and tactics. Each is filed under the first name of its address, and
 * checked afresh wherever that address turns up, so that it sees the names in scope there. */
#include "check/checker.h"

#include <string.h>

enum { MAX_NESTED_TRIGGERS = 8 };

const NodeList *address_of(const Hook *hook)
{
    return &hook->node->subject->items;
}

const char *key_at(const Hook *hook, size_t place)
{
    return place < address_of(hook)->count ? address_of(hook)->items[place]->name.key : NULL;
}

bool same_key(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

Owner *owner_called(Checker *k, Name name)
{
    Owner *owner = table_get(&k->owners, name.key);
    if (owner == NULL) {
        owner = NEW(k->arena, Owner);
        owner->name = name;
        table_put(k->arena, &k->owners, name.key, owner);
        PUSH(k->arena, k->all_owners, owner);
    }
    return owner;
}

/* ---- Filing ---- */

static void hook_field(Checker *k, Field *field, Hook *hook)
{
    const Heights *const heights = &k->rules->heights;
    const bool counts_for_sight =
        field == heights->of_unit || field == heights->of_terrain || field == heights->elevation;
    if (field->node == NULL || field->type.kind == RR_TYPE_SET || counts_for_sight) {
        reject(k, hook->node->subject, "assign it in a trigger instead",
               "\"%s\" cannot be modified as it is read", field->name.text);
        return;
    }
    if (field->reader == NULL) {
        const bool of_game = field->family->index == RR_FAMILY_GAME;
        const char *const address =
            of_game ? field->name.text
                    : arena_format(k->arena, "%s.%s", field->family->name.text, field->name.text);
        Draft *const draft = new_draft(k, PROCEDURE_READER, plain_name(k, address), field->node);
        draft->field = field;
        field->reader = &draft->procedure;
    }
    PUSH(k->arena, ((Draft *)field->reader)->hooks, hook);
    if (!hook->rule->is_special || field->family->index != RR_FAMILY_WEAPON)
        return;
    field->asks_bearer = true;
    const Node *const named = hook->node->extra != NULL ? hook->node->extra : hook->rule->node->extra;
    if (named != NULL)
        reject(k, named, "put this in a special that has no \"as\"",
               "a weapon is changed by the specials of the unit that bears it, and of no other");
}

/* The group or side that an address starts with, unless a procedure or a rule has that name. */
static Member *force_addressed(Checker *k, const Hook *hook)
{
    const Node *const name = address_of(hook)->items[0];
    if (table_get(&k->procedures, name->name.key) != NULL ||
        table_get(&k->rule_names, name->name.key) != NULL)
        return NULL;
    Family *const groups = family_of(k->rules, RR_FAMILY_GROUP);
    Member *const first = find_member(k, groups, name->name.key);
    if (first == NULL)
        return find_member(k, family_of(k->rules, RR_FAMILY_SIDE), name->name.key);
    /* This reports a name that two groups share. */
    const Expr *const group = check_name(k, name, member_type(groups));
    return is_known(group) ? groups->members.items[group->constant.whole] : first;
}

/* Files a `modify` of a field as it is read, and gives false if this is not one. */
static bool file_under_field(Checker *k, Hook *hook)
{
    const char *const first = key_at(hook, 0);
    if (hook->node->kind != NODE_MODIFY || table_get(&k->values, first) != NULL ||
        address_of(hook)->count > 2)
        return false;
    const Family *family =
        key_at(hook, 1) == NULL ? family_of(k->rules, RR_FAMILY_GAME) : table_get(&k->types, first);
    if (family == NULL && (hook->only = find_member(k, family_of(k->rules, RR_FAMILY_WEAPON), first)) != NULL)
        family = hook->only->family;
    else if (family == NULL &&
             (hook->only = find_member(k, family_of(k->rules, RR_FAMILY_TROOP), first)) != NULL)
        family = family_of(k->rules, RR_FAMILY_UNIT);
    else if (family == NULL && (hook->only = force_addressed(k, hook)) != NULL)
        family = find_field(hook->only->family, key_at(hook, 1)) != NULL
                     ? hook->only->family
                     : family_of(k->rules, RR_FAMILY_UNIT);
    if (family == NULL)
        return false;
    const Name name = address_of(hook)->items[address_of(hook)->count - 1]->name;
    Field *const field = find_field(family, name.key);
    if (field != NULL) {
        hook_field(k, field, hook);
    } else if (family->index == RR_FAMILY_WEAPON && strcmp(name.key, "bands") == 0) {
        EACH (Field, band, family->fields) {
            if (band->is_band)
                hook_field(k, band, hook);
        }
    } else if (table_get(&k->procedures, first) != NULL || family->index == RR_FAMILY_GAME) {
        hook->only = NULL;
        return false;
    } else {
        report_unknown_field(k, family, name);
    }
    return true;
}

static void file_hook(Checker *k, const Node *node, Rule *rule, Tactics *tactics)
{
    Hook *const hook = NEW(k->arena, Hook);
    *hook = (Hook){.node = node, .rule = rule, .tactics = tactics};
    if (file_under_field(k, hook))
        return;
    Owner *const owner = owner_called(k, address_of(hook)->items[0]->name);
    if (node->kind == NODE_IGNORE && key_at(hook, 1) == NULL &&
        table_get(&k->rule_names, key_at(hook, 0)) != NULL)
        PUSH(k->arena, owner->ignorers, hook);
    else
        PUSH(k->arena, owner->hooks, hook);
}

void index_hooks(Checker *k)
{
    EACH (Rule, rule, k->rules->rules) {
        EACH (Node, node, rule->node->items)
            file_hook(k, node, rule, NULL);
    }
    EACH (Tactics, tactics, k->rules->tactics) {
        EACH (Node, node, tactics->node->items)
            file_hook(k, node, NULL, tactics);
    }
}

/* ---- Weaving ---- */

void note_place(Checker *k, const char *within, Name name)
{
    if (k->frame.owner == NULL || k->frame.owner->hooks.count == 0)
        return;
    Place *const place = NEW(k->arena, Place);
    *place = (Place){within, name};
    PUSH(k->arena, k->frame.owner->places, place);
}

/* If a procedure is called `turn` too, triggers on that word are the game turn's, and the rest are its own.
 */
static bool belongs_to_namesake(const Checker *k, NodeKind kind)
{
    const Draft *const called = table_get(&k->procedures, "turn");
    if (strcmp(k->frame.owner->name.key, "turn") != 0 || called->procedure.kind == PROCEDURE_TURN)
        return false;
    return (kind == NODE_BEFORE || kind == NODE_AFTER) != (k->frame.draft->procedure.kind == PROCEDURE_TURN);
}

/* The hooks of one kind on OWNER, OWNER.place or OWNER.place.part. */
HookList hooks_at(Checker *k, NodeKind kind, const char *place, const char *part)
{
    HookList found = {0};
    if (k->frame.owner == NULL || (place == NULL && belongs_to_namesake(k, kind)))
        return found;
    k->work += (int64_t)k->frame.owner->hooks.count / 64;
    EACH (Hook, hook, k->frame.owner->hooks) {
        if (hook->node->kind == kind && same_key(key_at(hook, 1), place) && same_key(key_at(hook, 2), part) &&
            key_at(hook, 3) == NULL) {
            hook->used = true;
            PUSH(k->arena, found, hook);
        }
    }
    return found;
}

static Variable *first_unit_parameter(const Checker *k)
{
    if (k->frame.each_unit != NULL)
        return k->frame.each_unit;
    EACH (Variable, parameter, k->frame.draft->procedure.parameters) {
        if (is_a(k, parameter->type, RR_FAMILY_UNIT))
            return parameter;
    }
    return NULL;
}

/* The unit whose field a weapon comes from, or else the procedure's first; NULL if there is neither. */
Expr *bearer_of(Checker *k, const Expr *weapon)
{
    const bool is_read =
        weapon->kind == EXPR_CALL && weapon->procedure->kind == PROCEDURE_READER && weapon->items.count > 0;
    Expr *const owner = is_read ? weapon->items.items[0] : weapon->kind == EXPR_FIELD ? weapon->owner : NULL;
    if (owner != NULL && is_a(k, owner->type, RR_FAMILY_UNIT) && expr_effects(owner) == 0)
        return owner;
    Variable *const first = k->frame.draft == NULL ? NULL : first_unit_parameter(k);
    return first == NULL ? NULL : variable_expr(k, first, weapon->node);
}

/* The name that says whose special it is. The special's own `as` is for procedures that have several. */
static const Node *named_holder(const Checker *k, const Hook *hook)
{
    const ProcedureKind kind = k->frame.draft->procedure.kind;
    if (hook->node->extra != NULL)
        return hook->node->extra;
    const Node *const general = hook->rule->node->extra;
    const bool has_no_names =
        kind == PROCEDURE_READER || kind == PROCEDURE_TURN || kind == PROCEDURE_BUILT_IN;
    return general != NULL && has_no_names && find_variable(k, general->name.key) == NULL ? NULL : general;
}

/* The unit whose special this would be here, or NULL. */
static Variable *holder_of(const Checker *k, const Hook *hook)
{
    const Node *const name = named_holder(k, hook);
    Variable *const holder = name == NULL ? first_unit_parameter(k) : find_variable(k, name->name.key);
    return holder != NULL && is_a(k, holder->type, RR_FAMILY_UNIT) ? holder : NULL;
}

/* The group whose special this would be, where there is no such unit; or NULL. */
static Variable *group_holding(const Checker *k, const Hook *hook)
{
    const Node *const name = named_holder(k, hook);
    if (name != NULL) {
        Variable *const named = find_variable(k, name->name.key);
        return named != NULL && is_a(k, named->type, RR_FAMILY_GROUP) ? named : NULL;
    }
    EACH (Variable, parameter, k->frame.draft->procedure.parameters) {
        if (is_a(k, parameter->type, RR_FAMILY_GROUP))
            return parameter;
    }
    return NULL;
}

static Expr *holds_special(Checker *k, const Hook *hook)
{
    if (!hook->rule->is_special)
        return NULL;
    Variable *holder = holder_of(k, hook);
    holder = holder != NULL ? holder : group_holding(k, hook);
    const Node *const name = named_holder(k, hook);
    const char *const place = k->frame.draft->procedure.name.text;
    if (holder == NULL && name != NULL)
        return reject(
            k, name,
            "\"as\" names the parameter that has the special; one hook may have an \"as\" of its own",
            "\"%s\" has no unit called \"%s\"", place, name->name.text);
    if (holder == NULL)
        return reject(k, hook->node->subject,
                      k->frame.draft->procedure.kind == PROCEDURE_READER
                          ? "make this a rule"
                          : "make this a rule, or name the unit with \"as\"",
                      "a special belongs to a unit or a group, and \"%s\" is not about one", place);
    return has_special(k, variable_expr(k, holder, hook->node), hook->rule, hook->node);
}

static Expr *counting(Checker *k, Expr *flag, Rule *rule)
{
    if (failed(flag))
        return flag;
    Expr *const counted = new_expr(k, EXPR_EFFECT, FLAG_TYPE, flag->node);
    counted->operand = flag;
    counted->rule = rule;
    return counted;
}

static void note_rule(Checker *k, Rule *rule)
{
    Procedure *const procedure = &k->frame.draft->procedure;
    /* The hooks of one rule mostly come together, so this is nearly always the last. */
    for (size_t i = procedure->rules.count; i-- > 0;) {
        if (procedure->rules.items[i] == rule)
            return;
    }
    PUSH(k->arena, procedure->rules, rule);
}

static Expr *permission_given(Checker *k, const Hook *hook, Expr *condition)
{
    note_rule(k, hook->rule);
    return counting(k, condition != NULL ? condition : new_constant(k, FLAG_TYPE, true, hook->node),
                    hook->rule);
}

static Expr *is_ignored(Checker *k, const Rule *rule)
{
    const Owner *const owner = table_get(&k->owners, rule->name.key);
    Expr *ignored = NULL;
    for (size_t i = 0; owner != NULL && i < owner->ignorers.count; i++) {
        const Hook *const hook = owner->ignorers.items[i];
        if (hook->rule->is_special && holder_of(k, hook) == NULL)
            continue;
        Expr *const held = holds_special(k, hook);
        Expr *const condition = check_pure(k, hook->node->condition, FLAG_TYPE, "a condition");
        ignored = either(k, ignored, permission_given(k, hook, both(k, held, condition)));
    }
    return ignored;
}

/* Whether the owner of the field that is being read is, or belongs to, what the address starts with. */
static Expr *is_addressed(Checker *k, const Hook *hook)
{
    Expr *owner = variable_expr(k, k->frame.draft->procedure.parameters.items[0], hook->node);
    Expr *const addressed = member_constant(k, hook->only, hook->node);
    if (hook->only->family == owner->type.family)
        return same_member(k, owner, addressed, hook->node);
    if (hook->only->family->index != RR_FAMILY_TROOP)
        return belongs_to(k, owner, addressed, hook->node);
    owner = field_expr(k, owner, owner->type.family->fields.items[RR_FIELD_TROOP], hook->node);
    return same_member(k, owner, addressed, hook->node);
}

/* All that must hold for a hook to apply here, or NULL if it always does. */
Expr *hook_applies(Checker *k, const Hook *hook, const Node *condition, Expr **own_condition)
{
    note_rule(k, hook->rule);
    Expr *applies = holds_special(k, hook);
    if (hook->only != NULL)
        applies = both(k, applies, is_addressed(k, hook));
    Expr *const own = check_pure(k, condition, FLAG_TYPE, "a condition");
    if (own_condition != NULL)
        *own_condition = own;
    return both(k, both(k, applies, own), negation(k, is_ignored(k, hook->rule)));
}

/* NULL if there are no hooks. */
Expr *any_hook_applies(Checker *k, const HookList *hooks)
{
    Expr *any = NULL;
    EACH (Hook, hook, *hooks)
        any = either(k, any, permission_given(k, hook, hook_applies(k, hook, hook->node->condition, NULL)));
    return any;
}

Expr *allowing(Checker *k, Expr *condition, const char *place, const char *part)
{
    const HookList allows = hooks_at(k, NODE_ALLOW, place, part);
    return condition == NULL ? NULL : either(k, condition, any_hook_applies(k, &allows));
}

Expr *not_forbidden(Checker *k, const char *place, const char *part)
{
    const HookList forbids = hooks_at(k, NODE_FORBID, place, part);
    return negation(k, any_hook_applies(k, &forbids));
}

static void weave_trigger(Checker *k, const Hook *hook, StmtList *out)
{
    const Frame outer = k->frame;
    open_scope(k);
    Expr *has = NULL;
    if (hook->rule->is_special && named_holder(k, hook) == NULL && first_unit_parameter(k) == NULL) {
        Stmt *const loop = add_statement(k, out, STMT_FOR, hook->node);
        loop->variable =
            declare_variable(k, plain_name(k, "unit"), built_in_type(k, RR_FAMILY_UNIT), hook->node);
        loop->value = builtin_expr(k, next_builtin(BUILTIN_VALUE, "units", NULL), hook->node);
        k->frame.each_unit = loop->variable;
        loop->condition = has = holds_special(k, hook);
        out = &loop->body;
    }
    Stmt *const trigger = add_statement(k, out, STMT_TRIGGER, hook->node);
    trigger->rule = hook->rule;
    trigger->label = hook->node->name.text != NULL ? hook->node->name.text : hook->rule->name.text;
    trigger->condition = failed(has) ? has : hook_applies(k, hook, hook->node->condition, NULL);
    k->frame.owner = owner_called(k, hook->rule->name);
    k->frame.loops = 0;
    k->frame.needs_allowed = false;
    if (k->frame.triggers++ < MAX_NESTED_TRIGGERS)
        check_block(k, hook->node->body, &trigger->body);
    else
        reject(k, hook->node->subject, "a trigger cannot be on a place inside itself",
               "these triggers set each other off");
    k->frame = outer;
}

void weave_triggers(Checker *k, NodeKind kind, const char *place, StmtList *out)
{
    const HookList hooks = hooks_at(k, kind, place, NULL);
    EACH (Hook, hook, hooks)
        weave_trigger(k, hook, out);
}
