/* Fields: their types and defaults, and the value that each member ends up with. */
#include "check/dice.h"

#include <string.h>

enum { MAX_VALUES = 20000000 /* Members times fields, over all families. */ };

static Field *add_field(Checker *k, Family *family, Name name, const Node *node, Expr *initial)
{
    Field *const field = NEW(k->arena, Field);
    *field = (Field){.name = name, .node = node, .family = family, .type = initial->type, .initial = initial};
    field->index = (int32_t)family->fields.count;
    PUSH(k->arena, family->fields, field);
    table_put(k->arena, &family->field_names, name.key, field);
    field->is_band = family->index == RR_FAMILY_WEAPON && field->type.kind == RR_TYPE_PATTERN &&
                     field->type.of == RR_TYPE_LENGTH;
    if (field->is_band)
        add_member(k, family_of(k->rules, RR_FAMILY_BAND), name, node);
    return field;
}

static void add_late_value(Checker *k, Member *member, const Field *field)
{
    if (member == NULL || member->values == NULL)
        return;
    Expr **const values = NEW_ARRAY(k->arena, Expr *, (size_t)field->index + 1);
    memcpy(values, member->values, (size_t)field->index * sizeof *values);
    values[field->index] = field->initial;
    member->values = values;
}

Field *add_late_field(Checker *k, Family *family, Name name, Expr *initial)
{
    Field *const field = add_field(k, family, name, NULL, initial);
    EACH (Member, member, family->members)
        add_late_value(k, member, field);
    if (family->index == RR_FAMILY_UNIT) {
        add_late_value(k, k->rules->plain_troop, field);
        EACH (Member, troop, family_of(k->rules, RR_FAMILY_TROOP)->members)
            add_late_value(k, troop, field);
    }
    return field;
}

/* What a field holds when nothing is said. */
static Expr *absent(Checker *k, Type type, const Node *node)
{
    if (type.kind == RR_TYPE_NOTHING)
        return error_expr(k, node);
    if (type.kind == RR_TYPE_SET)
        return new_expr(k, EXPR_SET, type, node);
    return new_constant(k, type, type.kind == RR_TYPE_FLAG ? 0 : RR_NONE, node);
}

static void add_built_in(Checker *k, RrBuiltInFamily which, const char *name, Type type, int32_t initial)
{
    const Node *const nowhere = k->rules->resolved->header;
    Expr *const value =
        type.kind == RR_TYPE_SET ? absent(k, type, nowhere) : new_constant(k, type, initial, nowhere);
    add_field(k, family_of(k->rules, which), plain_name(k, name), NULL, value);
}

void declare_built_in_fields(Checker *k)
{
    add_built_in(k, RR_FAMILY_UNIT, "at", POINT_TYPE, RR_NONE);
    add_built_in(k, RR_FAMILY_UNIT, "facing", ANGLE_TYPE, 0);
    add_built_in(k, RR_FAMILY_UNIT, "base", SIZE_TYPE, 0);
    add_built_in(k, RR_FAMILY_UNIT, "side", built_in_type(k, RR_FAMILY_SIDE), RR_NONE);
    add_built_in(k, RR_FAMILY_UNIT, "group", built_in_type(k, RR_FAMILY_GROUP), RR_NONE);
    add_built_in(k, RR_FAMILY_UNIT, "troop", built_in_type(k, RR_FAMILY_TROOP), RR_NONE);
    add_built_in(k, RR_FAMILY_GROUP, "side", built_in_type(k, RR_FAMILY_SIDE), RR_NONE);
    add_built_in(k, RR_FAMILY_TERRAIN, "impassable", FLAG_TYPE, false);
    add_built_in(k, RR_FAMILY_TERRAIN, "blocks_sight", FLAG_TYPE, false);
    add_built_in(k, RR_FAMILY_TERRAIN, "cost", HALVES_TYPE, 2);
    add_built_in(k, RR_FAMILY_TERRAIN, "cancels", set_type(family_of(k->rules, RR_FAMILY_TERRAIN)), 0);
}

static Expr *check_default(Checker *k, const Node *entry)
{
    const Node *const value = entry->value;
    Type type = NO_TYPE;
    if (entry->extra != NULL) {
        type = check_type(k, value);
        return type.kind == RR_TYPE_NOTHING ? error_expr(k, entry)
                                            : check_constant(k, entry->extra, type, true);
    }
    if (value->kind == NODE_NAME && !names_a_value(k, value) && find_type(k, value, &type))
        return absent(k, check_type(k, value), entry);
    /* `formation: line` says by its name which line it means. */
    if (find_type(k, entry, &type) && type.family == k->rules->cells)
        type = NO_TYPE;
    Expr *const initial = check_constant(k, value, type.kind == RR_TYPE_MEMBER ? type : NO_TYPE, false);
    if (is_none(initial) && type.kind != RR_TYPE_NOTHING)
        return absent(k, type, entry);
    if (is_none(initial) || (initial->type.kind == RR_TYPE_SET && initial->type.family == NULL))
        return reject(k, value,
                      arena_format(k->arena,
                                   "write %s: number, %s: pattern for a score such as 4+, or another type "
                                   "such as length or unit; each starts as none",
                                   entry->name.text, entry->name.text),
                      "say what type of value this field holds");
    return initial;
}

static void declare_field(Checker *k, Family *family, const Node *entry)
{
    Field *const earlier = find_field(family, entry->name.key);
    if (earlier != NULL && earlier->node != NULL) {
        Diagnostic *const error =
            report_fault(k, entry->name.span, "the field \"%s\" is declared twice", entry->name.text);
        add_note(k->c, error, earlier->name.span, "the first is here");
        return;
    }
    const Node *const clash =
        family->index == RR_FAMILY_GAME ? table_get(&k->bare_names, entry->name.key) : NULL;
    if (clash != NULL)
        add_note(k->c, report_fault(k, entry->name.span, "\"%s\" is declared twice", entry->name.text),
                 clash->name.span, "the other is here");
    Expr *const initial = check_default(k, entry);
    /* A built-in field of the same type takes this as its default, and one of another type is hidden. */
    if (earlier != NULL &&
        (family->index == RR_FAMILY_TERRAIN || try_convert(k, initial, earlier->type) != NULL) &&
        (family->index == RR_FAMILY_TERRAIN || initial->type.kind != RR_TYPE_NUMBER)) {
        earlier->initial = convert(k, initial, earlier->type);
        return;
    }
    Field *const field = add_field(k, family, entry->name, entry, initial);
    if (lone_length(entry->value) != NULL && entry->value->number != 0 &&
        !has_flag(entry->value, FLAG_PARENTHESISED))
        add_hint(k->c,
                 report_warning(k->c, "two-readings", entry->value->span,
                                "this is multiplied out, to make one length"),
                 "for a size give both units, as in 60mm x 35mm; to multiply, put it in parentheses");
    field->lapses = has_flag(entry, FLAG_EACH_TURN);
    if (field->lapses && !changes_in_play(family))
        reject(k, entry, NULL, "this field never changes in play, so it has nothing to go back to each turn");
}

/* Army lists have a pass of their own. */
static void require_holder(Checker *k, const Node *entry, Family *family)
{
    const bool holds_units = family->index == RR_FAMILY_SIDE || family->index == RR_FAMILY_GROUP;
    if (entry->kind == NODE_OFFER ? family->index != RR_FAMILY_UNIT : !holds_units)
        reject_entry(k, entry, describe_type(k->arena, member_type(family)));
}

static void declare_block(Checker *k, const Node *block)
{
    EACH (Family, family, k->rules->families) {
        if (family->node != NULL || strcmp(family->name.key, block->name.key) != 0)
            continue;
        EACH (Node, entry, block->items) {
            if (entry->kind == NODE_FIELD)
                declare_field(k, family, entry);
            else if (entry->kind == NODE_HAS_ENTRY && family->index == RR_FAMILY_UNIT)
                PUSH(k->arena, k->common_grants, (Node *)entry);
            else if (is_limit(entry) || entry->kind == NODE_OFFER)
                require_holder(k, entry, family);
            else
                reject(k, entry, "write a name and a default, as in \"hits: 0\"", "expected a field");
        }
    }
}

/* The entry that gives a field its type. If any weapon has it as a band, it is one, and the others are at
 * fault. */
static const Node *best_model(Checker *k, const Family *family, const Node *first)
{
    for (size_t i = 0; family->index == RR_FAMILY_WEAPON && i < family->members.count; i++) {
        EACH (Node, entry, family->members.items[i]->node->items) {
            if (entry->kind == NODE_FIELD && entry->value->kind == NODE_RANGE &&
                strcmp(entry->name.key, first->name.key) == 0 &&
                check_default(k, entry)->type.of == RR_TYPE_LENGTH)
                return entry;
        }
    }
    return first;
}

/* A weapon or the member of a kind may bring in a field that the others lack. */
static void declare_own_fields(Checker *k, Family *family)
{
    EACH (Member, member, family->members) {
        EACH (Node, entry, member->node->items) {
            if (entry->kind != NODE_FIELD || find_field(family, entry->name.key) != NULL ||
                entry->value->kind == NODE_NONE)
                continue;
            const Node *const model = best_model(k, family, entry);
            add_field(k, family, model->name, model, absent(k, check_default(k, model)->type, model));
        }
    }
}

void declare_fields(Checker *k)
{
    /* Weapons come first because they name the bands, which other fields may hold. */
    for (int32_t weapons = 1; weapons >= 0; weapons--) {
        EACH (Node, node, k->rules->resolved->declarations) {
            if (node->kind == NODE_FIELDS && (strcmp(node->name.key, "weapon") == 0) == weapons)
                declare_block(k, node);
        }
        if (weapons)
            declare_own_fields(k, family_of(k->rules, RR_FAMILY_WEAPON));
    }
    EACH (Family, family, k->rules->families) {
        if (family->kind != FAMILY_KIND && family->kind != FAMILY_DECK)
            continue;
        EACH (Node, entry, family->node->items) {
            if (entry->kind == NODE_FIELD)
                declare_field(k, family, entry);
        }
        if (family->fields.count == 0)
            declare_own_fields(k, family);
    }
}

/* ---- Values ---- */

static bool gives_to_units(const Member *member)
{
    return is_force(member->family) || member->family->index == RR_FAMILY_TROOP;
}

/* `Guns: 0-1`, `points: 500` or `army: British` as it should be written, or NULL. */
static const char *limit_meant(Checker *k, const Member *member, const Node *entry)
{
    const char *const key = entry->name.key, *const value = node_text(k->arena, entry->value);
    if (member->family->index != RR_FAMILY_SIDE && member->family->index != RR_FAMILY_GROUP)
        return NULL;
    if (strcmp(key, "army") == 0 || strcmp(key, "list") == 0)
        return arena_format(k->arena, "army %s", value);
    const bool is_budget = strcmp(key, "points") == 0 || strcmp(key, "budget") == 0;
    if (!is_budget && find_member(k, family_of(k->rules, RR_FAMILY_TROOP), key) == NULL)
        return NULL;
    return arena_format(k->arena, "%s%s %s", entry->value->kind == NODE_RANGE ? "" : "at most ", value,
                        is_budget ? "points" : span_text(k->arena, entry->name.span));
}

static Field *field_meant(Checker *k, const Member *member, const Node *entry)
{
    Field *field = field_or_carrier(k, member->family, entry->name.key);
    const Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    if (field == NULL && gives_to_units(member))
        field = field_or_carrier(k, units, entry->name.key);
    const char *const limit = field == NULL ? limit_meant(k, member, entry) : NULL;
    if (limit != NULL) {
        add_hint(k->c,
                 report_missing(k, entry->name.span, "there is no field called \"%s\"", entry->name.text),
                 "for an army list, write: %s", limit);
        return NULL;
    }
    if (field == NULL) {
        report_unknown_field(
            k, gives_to_units(member) && member->family->fields.count <= 1 ? units : member->family,
            entry->name);
    } else if (field->node == NULL && field->type.kind == RR_TYPE_MEMBER && field != k->rules->carrier) {
        reject(k, entry, "a unit is written inside its side and group, with its troop after its name",
               "\"%s\" is not given like this", entry->name.text);
        return NULL;
    }
    return field;
}

static void read_field_entry(Checker *k, Member *member, const Node *node)
{
    Field *const field = field_meant(k, member, node);
    if (field == NULL || field->type.kind == RR_TYPE_NOTHING)
        return;
    EACH (Entry, earlier, member->entries) {
        if (earlier->field == field)
            add_note(k->c, report_fault(k, node->name.span, "\"%s\" is given twice", node->name.text),
                     earlier->node->span, "the first is here");
    }
    if (has_flag(node, FLAG_EACH_TURN) || (node->extra != NULL && field->node != node))
        reject(k, node, "give just its value here",
               "a field's type and \"each turn\" go where it is declared");
    Entry *const entry = NEW(k->arena, Entry);
    const Node *const value = as_score_in_field(k, node->extra != NULL ? node->extra : node->value, field);
    *entry = (Entry){field, check_constant(k, value, field->type, true), node};
    PUSH(k->arena, member->entries, entry);
}

static void read_grant(Checker *k, Member *member, const Node *node)
{
    Grant *const grant = NEW(k->arena, Grant);
    *grant = (Grant){require_special(k, node->name), !has_flag(node, FLAG_NEGATED), node};
    if (grant->special != NULL)
        PUSH(k->arena, member->grants, grant);
}

static bool is_part_of_army(const Node *entry)
{
    return entry->kind == NODE_UNIT || entry->kind == NODE_GROUP || entry->kind == NODE_ARMY ||
           is_limit(entry);
}

static void read_entries(Checker *k, Member *member)
{
    const int32_t family = member->family->index;
    const bool holds_units = family == RR_FAMILY_SIDE || family == RR_FAMILY_GROUP;
    Member *const outer = k->frame.place;
    k->frame.place = holds_units ? member : family == RR_FAMILY_UNIT ? member->parent : NULL;
    EACH (Node, node, member->node->items) {
        if ((family == RR_FAMILY_AREA &&
             (is_shape_entry(k, node) || is_height_entry(member->family, node))) ||
            (family == RR_FAMILY_UNIT && is_layout_entry(k, node)) || check_look(k, member, node))
            continue;
        if (node->kind == NODE_FIELD)
            read_field_entry(k, member, node);
        else if (node->kind == NODE_HAS_ENTRY && gives_to_units(member))
            read_grant(k, member, node);
        else if (holds_units ? !is_part_of_army(node) : node->kind != NODE_OFFER || family != RR_FAMILY_TROOP)
            reject_entry(k, node, describe_type(k->arena, member_type(member->family)));
    }
    k->frame.place = outer;
}

/* Lays what `giver` and those above it state over a member's values, the nearest last. */
static void lay_over(Member *member, const Member *giver, const Family *fields)
{
    if (giver == NULL)
        return;
    if (giver->parent != NULL && (giver->parent->family == giver->family || fields->index == RR_FAMILY_UNIT))
        lay_over(member, giver->parent, fields);
    EACH (Entry, entry, giver->entries) {
        if (entry->field->family == fields)
            member->values[entry->field->index] = entry->value;
    }
    for (size_t i = 0; member->specials != NULL && i < giver->grants.count; i++)
        member->specials[giver->grants.items[i]->special->special_index] = giver->grants.items[i]->has;
}

static const Member *base_troop(Checker *k, const Member *member)
{
    const Node *const name = member->node == NULL ? NULL : member->node->subject;
    return name == NULL ? NULL : require_member(k, family_of(k->rules, RR_FAMILY_TROOP), name);
}

void give_member_values(Checker *k, Member *member)
{
    const bool is_troop = member->family->index == RR_FAMILY_TROOP;
    const Family *const fields = is_troop ? family_of(k->rules, RR_FAMILY_UNIT) : member->family;
    if (member->node != NULL && !is_troop)
        read_entries(k, member);
    member->values = NEW_ARRAY(k->arena, Expr *, fields->fields.count + 1);
    EACH (Field, field, fields->fields)
        member->values[field->index] = field->initial;
    if (fields->index == RR_FAMILY_UNIT) {
        member->specials = NEW_ARRAY(k->arena, bool, k->rules->specials.count + 1);
        lay_over(member, k->rules->plain_troop, fields);
        const Member *const troop = is_troop ? member : base_troop(k, member);
        if (!is_troop)
            lay_over(member, troop, fields);
        if (troop != NULL && troop != k->rules->plain_troop)
            member->values[RR_FIELD_TROOP] = member_constant(k, troop, member->node);
    }
    lay_over(member, member, fields);
}

static void link_troops(Checker *k)
{
    enum { MAX_GENERATIONS = 100 };
    const MemberList *const troops = &family_of(k->rules, RR_FAMILY_TROOP)->members;
    EACH (Member, troop, *troops) {
        troop->parent = (Member *)base_troop(k, troop);
        read_entries(k, troop);
    }
    EACH (Member, troop, *troops) {
        const Member *ancestor = troop->parent;
        for (int32_t steps = 0; ancestor != NULL && steps < MAX_GENERATIONS; steps++)
            ancestor = ancestor->parent;
        if (ancestor != NULL) {
            reject(k, troop->node->subject, "one of them has to stand on its own",
                   "\"%s\" is derived from itself, or through more than 100 others", troop->name.text);
            troop->parent = NULL;
        }
    }
}

/* False if there are too many to hold. */
bool give_values(Checker *k)
{
    read_roster_cells(k);
    if (k->rules->resolved->rosters.count > 0)
        declare_extras(k);
    const Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    size_t total = (units->members.count + family_of(k->rules, RR_FAMILY_TROOP)->members.count) *
                   (units->fields.count + k->rules->specials.count / 8);
    EACH (Family, family, k->rules->families)
        total += family->members.count * family->fields.count;
    if (total > MAX_VALUES) {
        reject(k, k->rules->resolved->header, "use fewer fields",
               "these rules have more than 20 million field values");
        return false;
    }
    Member *const plain = k->rules->plain_troop = NEW(k->arena, Member);
    *plain = (Member){.name = plain_name(k, "unit"), .family = family_of(k->rules, RR_FAMILY_TROOP)};
    EACH (Node, node, k->common_grants)
        read_grant(k, plain, node);
    give_member_values(k, plain);
    link_troops(k);
    /* Units come last, as they take from their troops, sides and groups. */
    for (size_t i = k->rules->families.count; i-- > 0;) {
        const Family *const family = k->rules->families.items[i];
        const bool has_entries = family->kind != FAMILY_FACES && family->index != RR_FAMILY_BAND;
        for (size_t m = 0; has_entries && m < family->members.count; m++)
            give_member_values(k, family->members.items[m]);
    }
    return true;
}
