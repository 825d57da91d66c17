/* A game's state as one flat struct, its value at the start, and the tables of what never changes. */
#include "emit/emitter.h"
#include "ramrod_inline.h"

#include <string.h>

/* The runtime reads the fields of units eight at a time. */
static int32_t slots_in_arrays(const Family *family)
{
    const int32_t count = member_count(family) > 0 ? member_count(family) : 1;
    return family->index == RR_FAMILY_UNIT ? (count + 7) / 8 * 8 : count;
}

static void write_enum(Text *out, const char *const *names, size_t count)
{
    if (count == 0)
        return;
    size_t column = 0;
    text_add(out, "enum { ");
    for (size_t i = 0; i < count; i++)
        add_item(out, &column, names[i]);
    text_add(out, " };\n");
}

void write_members(Emitter *e, Text *out)
{
    EACH (Family, family, e->rules->families) {
        if (family->index != RR_FAMILY_GAME)
            write_enum(out, e->families[family->index].members, family->members.count);
    }
    write_enum(out, e->specials, e->rules->specials.count);
    text_add(out, "\n");
}

/* ---- Arrays of fields ---- */

/* One struct of arrays, with a value for each member. */
typedef struct {
    const char *name;
    const Family *family; /* Whose fields. */
    MemberList members;
    const Member *filler; /* Stands for the members that are to come, or else the defaults do. */
    int32_t count, slots;
    bool only_starting;
} Arrays;

static Arrays arrays_of(const Emitter *e, const Family *family)
{
    const bool of_units = family->index == RR_FAMILY_UNIT;
    return (Arrays){e->families[family->index].name,
                    family,
                    family->members,
                    of_units ? e->rules->plain_troop : NULL,
                    member_count(family),
                    slots_in_arrays(family),
                    false};
}

static Arrays starting_arrays(const Emitter *e)
{
    Arrays arrays = arrays_of(e, family_of(e->rules, RR_FAMILY_UNIT));
    arrays.name = "starting";
    arrays.only_starting = true;
    return arrays;
}

static bool is_among(const Arrays *arrays, const Field *field)
{
    return !arrays->only_starting || field->keeps_start;
}

static bool is_empty(const Arrays *arrays)
{
    EACH (Field, field, arrays->family->fields) {
        if (is_among(arrays, field))
            return false;
    }
    return true;
}

static void write_declarations(Emitter *e, Text *out, const Arrays *arrays, const char *indent)
{
    const char *const size = arrays->family->index == RR_FAMILY_GAME ? "" : code(e, "[%d]", arrays->slots);
    EACH (Field, field, arrays->family->fields) {
        if (is_among(arrays, field))
            text_format(out, "%s%s %s%s;\n", indent, c_type(field->type),
                        e->families[arrays->family->index].fields[field->index], size);
    }
}

static void write_values(Emitter *e, Text *out, const Arrays *arrays, const char *indent)
{
    const bool is_array = arrays->family->index != RR_FAMILY_GAME;
    EACH (Field, field, arrays->family->fields) {
        if (!is_among(arrays, field))
            continue;
        text_format(out, "%s.%s = %s", indent, e->families[arrays->family->index].fields[field->index],
                    is_array ? "{" : "");
        size_t column = 0;
        for (size_t i = 0; i == 0 || i < (size_t)arrays->count; i++) {
            const Member *const member =
                i < arrays->members.count ? arrays->members.items[i] : arrays->filler;
            add_item(out, &column,
                     constant_initialiser(e, member != NULL ? member->values[field->index] : field->initial));
        }
        text_add(out, is_array ? "},\n" : ",\n");
    }
}

static void write_table(Emitter *e, Text *out, const Arrays *arrays)
{
    text_add(out, "RR_CONSTANT struct {\n");
    write_declarations(e, out, arrays, "    ");
    text_format(out, "} %s = {\n", arrays->name);
    write_values(e, out, arrays, "    ");
    text_add(out, "};\n\n");
}

/* ---- Sets at the start ---- */

typedef bool MemberTest(const Member *member);

static bool is_spare(const Member *member)
{
    return member->is_spare;
}

static bool is_placed(const Member *unit)
{
    return !is_none(unit->values[RR_FIELD_AT]);
}

static const char *set_of(Emitter *e, RrBuiltInFamily family, MemberTest *test, bool wanted)
{
    RrWord *const words = NEW_ARRAY(e->arena, RrWord, (size_t)e->set_words);
    EACH (Member, member, family_of(e->rules, family)->members) {
        if (test(member) == wanted)
            rr_words_add(words, member->index);
    }
    return set_initialiser(e, words);
}

/* On a board, a unit with no position waits in reserve. Rules with no sides of their own get the stand-ins.
 */
static void write_presence(Emitter *e, Text *start)
{
    if (e->rules->board.width == RR_NONE)
        text_format(start, "    .in_play = %s,\n", set_of(e, RR_FAMILY_UNIT, is_spare, false));
    else
        text_format(start, "    .in_play = %s,\n    .reserve = %s,\n",
                    set_of(e, RR_FAMILY_UNIT, is_placed, true), set_of(e, RR_FAMILY_UNIT, is_placed, false));
    text_format(
        start, "    .sides = %s,\n    .groups = %s,\n    .areas = %s,\n",
        set_of(e, RR_FAMILY_SIDE, is_spare, family_of(e->rules, RR_FAMILY_SIDE)->members.items[0]->is_spare),
        set_of(e, RR_FAMILY_GROUP, is_spare, false), set_of(e, RR_FAMILY_AREA, is_spare, false));
}

/* The units in each side, or in each group, one set after another. */
static const RrWord *units_by_place(Emitter *e, const Family *places)
{
    const size_t words = (size_t)e->set_words;
    RrWord *const sets = NEW_ARRAY(e->arena, RrWord, places->members.count * words);
    EACH (Member, unit, family_of(e->rules, RR_FAMILY_UNIT)->members) {
        for (const Member *place = unit->parent; place != NULL; place = place->parent) {
            if (place->family == places)
                rr_words_add(sets + (size_t)place->index * words, unit->index);
        }
    }
    return sets;
}

static const RrWord *units_by_special(Emitter *e)
{
    const size_t words = (size_t)e->set_words;
    RrWord *const sets = NEW_ARRAY(e->arena, RrWord, e->rules->specials.count * words);
    EACH (Member, unit, family_of(e->rules, RR_FAMILY_UNIT)->members) {
        for (size_t special = 0; special < e->rules->specials.count; special++) {
            if (unit->specials[special])
                rr_words_add(sets + special * words, unit->index);
        }
    }
    return sets;
}

static void write_sets_of_units(Emitter *e, Text *out, const char *name, const RrWord *sets, size_t count)
{
    if (count == 0)
        return;
    size_t column = 0;
    text_format(out, "    .%s = {", name);
    for (size_t i = 0; i < count; i++)
        add_item(out, &column, set_initialiser(e, sets + i * (size_t)e->set_words));
    text_add(out, "},\n");
}

/* ---- The state ---- */

/* A deck has a shared pile and, if the rules ask, one for each side. */
int32_t piles_of(const Emitter *e, const Family *deck)
{
    return 1 + (deck->drawn_by_side ? member_count(family_of(e->rules, RR_FAMILY_SIDE)) : 0);
}

static void write_decks(Emitter *e, Text *type, Text *start)
{
    bool has_any = false;
    Text hands = {.arena = e->arena};
    EACH (Family, deck, e->rules->families) {
        if (deck->kind != FAMILY_DECK)
            continue;
        const char *const name = e->families[deck->index].name;
        text_format(type, "%s        int32_t %s[%d][%zu];\n", has_any ? "" : "    struct {\n", name,
                    piles_of(e, deck), deck->members.count);
        has_any = true;
        if (deck->has_hands)
            text_format(&hands, "        int32_t %s[%d][%zu];\n", name,
                        member_count(family_of(e->rules, RR_FAMILY_SIDE)), deck->members.count);
        Text copies = {.arena = e->arena};
        size_t column = 0;
        EACH (Member, card, deck->members)
            add_item(&copies, &column, code(e, "%d", card->copies));
        for (int32_t pile = 0; pile < piles_of(e, deck); pile++)
            text_format(start, "    .decks.%s[%d] = {%s},\n", name, pile, text_string(&copies));
    }
    if (has_any)
        text_add(type, "    } decks;\n");
    if (hands.length > 0)
        text_format(type, "    struct {\n%s    } hands;\n", text_string(&hands));
}

static void write_part(Emitter *e, Text *type, Text *start, const Arrays *arrays)
{
    if (is_empty(arrays))
        return;
    text_add(type, "    struct {\n");
    write_declarations(e, type, arrays, "        ");
    text_format(type, "    } %s;\n", arrays->name);
    text_format(start, "    .%s = {\n", arrays->name);
    write_values(e, start, arrays, "        ");
    text_add(start, "    },\n");
}

void write_state(Emitter *e, Text *out)
{
    const Ruleset *const rules = e->rules;
    const Family *const sides = family_of(rules, RR_FAMILY_SIDE);
    const Family *const groups = family_of(rules, RR_FAMILY_GROUP);
    const size_t first = out->length;
    text_format(out,
                "typedef struct {\n    RrCore core;\n    RrSet in_play, reserve, removed, departed;\n"
                "    RrSet sides, groups, areas;\n    RrSet of_side[%d], of_group[%d], specials[%zu];\n",
                slots_in_arrays(sides), slots_in_arrays(groups),
                rules->specials.count > 0 ? rules->specials.count : 1);
    Text start = {.arena = e->arena};
    const Expr board = {.kind = EXPR_CONSTANT, .type = {.kind = RR_TYPE_SIZE}, .constant.size = rules->board};
    text_format(&start, "    .core = {.turn = 1, .board = %s},\n", constant_initialiser(e, &board));
    write_presence(e, &start);
    write_sets_of_units(e, &start, "of_side", units_by_place(e, sides), sides->members.count);
    write_sets_of_units(e, &start, "of_group", units_by_place(e, groups), groups->members.count);
    write_sets_of_units(e, &start, "specials", units_by_special(e), rules->specials.count);
    EACH (Family, family, rules->families) {
        const Arrays arrays = arrays_of(e, family);
        if (is_in_state(family))
            write_part(e, out, &start, &arrays);
    }
    const Arrays starting = starting_arrays(e);
    write_part(e, out, &start, &starting);
    write_decks(e, out, &start);
    write_secret_state(e, out, first, &start);
    if (rules->plans.count > 0)
        text_format(out, "    RrSidePlan side_plans[%d];\n    RrOrders orders[%d];\n", slots_in_arrays(sides),
                    slots_in_arrays(family_of(rules, RR_FAMILY_UNIT)));
    text_format(out, "    int32_t stack[%d];\n%s} State;\n\nstatic const State start = {\n%s};\n\n",
                e->stack + 1, e->secrets != NULL ? "    World real;\n" : "", text_string(&start));
}

/* ---- What never changes ---- */

static void write_areas(Emitter *e, Text *out)
{
    static const char *const shapes[] = {SPELT(RR_SHAPE_CIRCLE), SPELT(RR_SHAPE_POLYGON),
                                         SPELT(RR_SHAPE_PATH), SPELT(RR_SHAPE_CELLS), SPELT(RR_SHAPE_SIDES)};
    Text areas = {.arena = e->arena};
    EACH (Member, area, family_of(e->rules, RR_FAMILY_AREA)->members) {
        const RrAreaInfo *const shape = &area->shape;
        size_t column = 0;
        text_format(out, "static const RrPoint Outline%d[] = {", area->index);
        for (int32_t i = 0; i < shape->point_count; i++)
            add_item(out, &column,
                     constant_initialiser(e, &(Expr){.kind = EXPR_CONSTANT,
                                                     .type = {.kind = RR_TYPE_POINT},
                                                     .constant.point = shape->points[i]}));
        text_add(out, "};\n");
        text_format(&areas, "    {%s, %s, %d, %d, Outline%d},\n",
                    shape->terrain == RR_NONE ? "RR_NONE"
                                              : e->families[RR_FAMILY_TERRAIN].members[shape->terrain],
                    shapes[shape->shape], shape->radius, shape->point_count, area->index);
    }
    text_format(out, "static const RrAreaInfo areas[] = {\n%s};\n\n",
                areas.length > 0 ? text_string(&areas) : "    {0},\n");
}

void write_tables(Emitter *e, Text *out)
{
    const Family *const troops = family_of(e->rules, RR_FAMILY_TROOP);
    const int32_t rows = member_count(troops) + 1;
    write_table(e, out,
                &(Arrays){"troops_by_field", family_of(e->rules, RR_FAMILY_UNIT), troops->members,
                          e->rules->plain_troop, rows, rows, false});
    size_t column = 0;
    text_add(out, "RR_CONSTANT RrMember troop_parents[] = {");
    EACH (Member, troop, troops->members)
        add_item(out, &column,
                 troop->parent == NULL ? "RR_NONE"
                                       : e->families[RR_FAMILY_TROOP].members[troop->parent->index]);
    add_item(out, &column, "RR_NONE};\n\n");
    EACH (Family, family, e->rules->families) {
        const Arrays arrays = arrays_of(e, family);
        if (!is_in_state(family) && !is_empty(&arrays))
            write_table(e, out, &arrays);
    }
    write_areas(e, out);
}
