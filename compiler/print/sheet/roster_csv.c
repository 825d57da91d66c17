/* Writes a scenario's units as a CSV file that `units from` reads back the same. */
#include "print/sheet/sheet.h"

#include "libraries/csv_text.h"
#include "model/table.h"
#include "print/english/printout.h"
#include "roster/roster.h"
#include "roster/sheet.h"

#include <string.h>

typedef LIST(Field *) FieldList;

static void end_row(Text *row)
{
    row->length--;
    text_add(row, "\r\n");
}

static void add_to_list(Text *list, const char *separator, const char *name)
{
    bool plain = strpbrk(name, ",;>") == NULL && name[0] != '"';
    add_joined(list, separator, plain ? name : csv_quoted(list->arena, name));
}

static void add_group_path(Text *path, const Member *member)
{
    if (member == NULL || member->family->index != RR_FAMILY_GROUP)
        return;
    add_group_path(path, member->parent);
    add_to_list(path, " > ", member->name.text);
}

static const char *name_or_nothing(const Member *member)
{
    return member != NULL ? member->name.text : "";
}

static const Member *side_of(const Member *unit)
{
    return member_held(unit->values[RR_FIELD_SIDE]);
}

static bool side_says_otherwise(const Member *unit, const Rule *special, bool has)
{
    for (size_t i = 0; side_of(unit) != NULL && i < side_of(unit)->grants.count; i++)
        if (side_of(unit)->grants.items[i]->special == special)
            return side_of(unit)->grants.items[i]->has != has;
    return false;
}

/* Those that the unit has and its troop or side would not give it, or the other way about. */
static const char *specials_text(Arena *arena, const Ruleset *rules, const Member *unit, bool has)
{
    const Member *troop = member_held(unit->values[RR_FIELD_TROOP]);
    Text list = {.arena = arena};
    EACH (Rule, special, rules->specials) {
        int32_t i = special->special_index;
        if (unit->specials[i] == has &&
            ((troop != NULL && troop->specials[i]) != has || side_says_otherwise(unit, special, has)))
            add_to_list(&list, "; ", special->name.text);
    }
    return text_string(&list);
}

static bool shares_name(const Member *member)
{
    EACH (Member, other, member->family->members)
        if (other != member && strcmp(other->name.key, member->name.key) == 0)
            return true;
    return false;
}

/* As the rules would write it, with its side and groups if the name alone would not find it. */
static const char *member_path(Arena *arena, const Member *member, bool whole)
{
    const char *name = csv_quoted(arena, member->name.text);
    bool scoped = member->family->index == RR_FAMILY_UNIT || member->family->index == RR_FAMILY_GROUP;
    if (!scoped || member->parent == NULL || !(whole || shares_name(member)))
        return name;
    return arena_format(arena, "%s.%s", member_path(arena, member->parent, true), name);
}

static const char *member_text(Arena *arena, const Member *member)
{
    Compilation trial = {.arena = arena};
    const char *path = member_path(arena, member, false);
    const Node *read = cell_value(&trial, (Cell){.text = member->name.text}, NULL);
    bool bare = read != NULL && read->kind == NODE_NAME && strcmp(read->name.key, member->name.key) == 0;
    return bare && strcmp(path, csv_quoted(arena, member->name.text)) == 0 ? member->name.text : path;
}

static const char *value_text(Arena *arena, const Ruleset *rules, const Expr *value)
{
    if (value->type.kind == RR_TYPE_MEMBER && !is_none(value))
        return member_text(arena, member_held(value));
    if (value->kind != EXPR_SET)
        return constant_text(arena, rules, value);
    Text set = {.arena = arena};
    EACH (Expr, item, value->items) {
        const char *const count = count_before(arena, value, item, "x");
        if (count != NULL)
            add_joined(&set, ", ",
                       arena_format(arena, "%s%s", count, member_path(arena, member_held(item), false)));
    }
    return arena_format(arena, "[%s]", text_string(&set));
}

/* What the unit would have if its cell were empty. */
static const Expr *inherited_value(const Member *unit, const Field *field)
{
    const Member *troop = member_held(unit->values[RR_FIELD_TROOP]);
    return troop != NULL ? troop->values[field->index] : field->initial;
}

static bool is_stated(Arena *arena, const Ruleset *rules, const Member *unit, const Field *field)
{
    for (size_t i = 0; side_of(unit) != NULL && i < side_of(unit)->entries.count; i++)
        if (side_of(unit)->entries.items[i]->field == field)
            return true;
    const Expr *own = unit->values[field->index], *inherited = inherited_value(unit, field);
    if (own == inherited)
        return false;
    return inherited == NULL
               ? !is_none(own)
               : strcmp(value_text(arena, rules, own), value_text(arena, rules, inherited)) != 0;
}

/* A field has a column if any unit has a value for it that its troop would not give it, or if a side gives
 * one. */
static FieldList stated_fields(Arena *arena, const Ruleset *rules, MemberList units,
                               bool (*is_wanted)(const Field *))
{
    FieldList fields = {0};
    EACH (Field, field, family_of(rules, RR_FAMILY_UNIT)->fields) {
        bool has_own_column = field->index == RR_FIELD_AT || field->index == RR_FIELD_SIDE ||
                              field->index == RR_FIELD_GROUP || field->index == RR_FIELD_TROOP;
        size_t i = 0;
        while (!has_own_column && i < units.count && !is_stated(arena, rules, units.items[i], field))
            i++;
        if (!has_own_column && i < units.count && (is_wanted == NULL || is_wanted(field)))
            PUSH(arena, fields, field);
    }
    return fields;
}

static const char *heading_text(Arena *arena, const Field *field)
{
    Column column = column_headed(arena, (Cell){.text = field->name.text});
    bool bare = column.role == COLUMN_FIELD && strcmp(column.name.key, field->name.key) == 0;
    return bare ? field->name.text : csv_quoted(arena, field->name.text);
}

static void add_coordinate(Text *row, const Ruleset *rules, const Expr *at, int32_t micrometres)
{
    Expr length = {.kind = EXPR_CONSTANT, .type.kind = RR_TYPE_LENGTH, .constant.whole = micrometres};
    add_csv_cell(row, is_none(at) ? "" : constant_text(row->arena, rules, &length));
}

static void add_unit(Text *csv, const Ruleset *rules, const Member *unit, FieldList fields, bool has_places,
                     bool has_hidden)
{
    Arena *arena = csv->arena;
    const Expr *at = carrier_of(rules, unit) == NULL ? unit->values[RR_FIELD_AT]
                                                     : unit->family->fields.items[RR_FIELD_AT]->initial;
    Text groups = {.arena = arena};
    add_group_path(&groups, unit->parent);
    add_csv_cell(csv, name_or_nothing(side_of(unit)));
    add_csv_cell(csv, text_string(&groups));
    add_csv_cell(csv, unit->name.text);
    add_csv_cell(csv, name_or_nothing(member_held(unit->values[RR_FIELD_TROOP])));
    if (has_places) {
        add_coordinate(csv, rules, at, at->constant.point.x);
        add_coordinate(csv, rules, at, at->constant.point.y);
    }
    EACH (Field, field, fields) {
        const Expr *value = unit->values[field->index];
        add_csv_cell(csv, is_none(value) && !is_stated(arena, rules, unit, field)
                              ? ""
                              : value_text(arena, rules, value));
    }
    if (has_hidden)
        add_csv_cell(csv, starts_hidden(unit) ? "yes" : "");
    add_csv_cell(csv, specials_text(arena, rules, unit, true));
    add_csv_cell(csv, specials_text(arena, rules, unit, false));
    end_row(csv);
}

const char *roster_csv(Arena *arena, const Ruleset *rules)
{
    MemberList units = {0};
    EACH (Member, unit, family_of(rules, RR_FAMILY_UNIT)->members)
        if (!unit->is_spare)
            PUSH(arena, units, unit);
    return units_csv(arena, rules, units, NULL);
}

const char *units_csv(Arena *arena, const Ruleset *rules, MemberList units, bool (*is_wanted)(const Field *))
{
    FieldList fields = stated_fields(arena, rules, units, is_wanted);
    const bool has_places =
        is_wanted == NULL || is_wanted(family_of(rules, RR_FAMILY_UNIT)->fields.items[RR_FIELD_AT]);
    /* Without the byte-order mark, Excel would not take the file for UTF-8. */
    Text csv = {.arena = arena};
    text_add(&csv, "\uFEFFside,group,name,troop,");
    text_add(&csv, has_places ? "x,y," : "");
    EACH (Field, field, fields)
        add_csv_cell(&csv, heading_text(arena, field));
    bool has_hidden = false;
    EACH (Member, unit, units)
        has_hidden |= has_places && starts_hidden(unit);
    text_add(&csv, has_hidden ? "starts hidden," : "");
    text_add(&csv, "has,has no\r\n");
    EACH (Member, unit, units)
        add_unit(&csv, rules, unit, fields, has_places, has_hidden);
    return text_string(&csv);
}
