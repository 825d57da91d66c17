/* The tables of troops, weapons, terrain, kinds, cards and dice. */
#include "print/map/forces.h"
#include "print/sheet/parts.h"

#include <string.h>

enum { LONGEST_UNBROKEN = 14, CELL_PADDING = 2 };

Html specials_html(Printout *printout, const Member *member, const Member *given)
{
    Text out = {.arena = printout->arena};
    EACH (const Rule, special, printout->rules->specials) {
        const bool has = member->specials[special->special_index];
        if (has == (given != NULL && given->specials[special->special_index]))
            continue;
        Html name = name_html(printout->arena, special->name);
        EACH (const Grant, grant, member->grants) {
            if (grant->special == special)
                name = marked(printout, changer_within(grant->node, member->node), name);
        }
        text_format(&out, "%s%s%s", out.length == 0 ? "" : ", ", has ? "" : "no ", name);
    }
    return text_string(&out);
}

static MemberList members_in_use(const Printout *printout, const Family *family)
{
    MemberList members = {0};
    EACH (Member, member, family->members) {
        if (!is_unused(printout, member) && member->original == NULL)
            PUSH(printout->arena, members, member);
    }
    return members;
}

static bool is_used(const Printout *printout, const MemberList *members, const Field *field)
{
    EACH (const Member, member, *members) {
        if (!is_blank(member->values[field->index]) || !is_blank(value_of(printout, member, field)))
            return true;
    }
    return false;
}

static bool varies(const Printout *printout, const MemberList *members, const Field *field)
{
    EACH (const Member, member, *members) {
        if (!reads_alike(printout, members->items[0], member, field))
            return true;
    }
    return false;
}

static Html member_title(Printout *printout, const Member *member)
{
    const Node *const node = member->node, *const family = member->family->node;
    const bool is_new = node != NULL && (family == NULL || family->changed_by != node->changed_by);
    const Html name =
        marked(printout, is_new ? node->changed_by : NULL, heading_html(printout->arena, member->name));
    return member->family->kind == FAMILY_DECK
               ? arena_format(printout->arena, "%s&nbsp;×&nbsp;%d", name, member->copies)
               : name;
}

/* The troops that it counts as, its specials and its prose. */
static Html remarks_html(Printout *printout, const Member *member)
{
    Text out = {.arena = printout->arena};
    for (const Member *base = member->parent; base != NULL; base = base->parent)
        text_format(&out, "%s%s", out.length == 0 ? "Counts as " : " and ", name_html(out.arena, base->name));
    const Html specials = member->specials == NULL ? "" : specials_html(printout, member, NULL);
    if (*specials != '\0')
        add_joined(&out, ". ", arena_format(out.arena, "<i>%s</i>", specials));
    if (member->node != NULL && member->node->prose != NULL)
        add_joined(&out, ". ", prose_html(printout, member->node->prose));
    return text_string(&out);
}

void add_value_cell(Text *out, const Field *field, Html value)
{
    text_format(out, "<td class=\"value%s\" data-heading=\"%s\">%s</td>",
                shown_length(value) > LONGEST_UNBROKEN ? " long" : "", heading_html(out->arena, field->name),
                value);
}

/* With no field, of the names. */
static size_t column_width(Printout *printout, const MemberList *members, const Field *field)
{
    size_t width = field == NULL ? 0 : strcspn(field->name.text, "_ ");
    EACH (const Member, member, *members) {
        const size_t length = shown_length(field == NULL ? member_title(printout, member)
                                                         : marked_figure_html(printout, member, field));
        width = length > width ? length : width;
    }
    return (width < LONGEST_UNBROKEN ? width : LONGEST_UNBROKEN) + CELL_PADDING;
}

typedef enum { REMARKS_NONE, REMARKS_BESIDE, REMARKS_BENEATH } Remarks;

static void add_columns(Text *out, Printout *printout, const MemberList *members, FieldList columns,
                        bool spans_page, Remarks remarks)
{
    text_format(out, "<div class=\"scroll%s\"><table class=\"catalogue\">", spans_page ? " wide" : "");
    if (columns.count > 0) {
        text_add(out, "<thead><tr><th></th>");
        EACH (const Field, field, columns)
            text_format(out, "<th class=\"value\">%s</th>", heading_html(printout->arena, field->name));
        text_format(out, "%s</tr></thead>\n", remarks == REMARKS_BESIDE ? "<th></th>" : "");
    }
    EACH (const Member, member, *members) {
        const Html words = remarks_html(printout, member);
        text_format(out, "<tr><th>%s</th>", member_title(printout, member));
        EACH (const Field, field, columns)
            add_value_cell(out, field, marked_figure_html(printout, member, field));
        if (remarks == REMARKS_BESIDE)
            text_format(out, "<td>%s</td>", words);
        else if (remarks == REMARKS_BENEATH && *words != '\0')
            text_format(out, "</tr><tr class=\"remarks\"><td colspan=\"%zu\">%s</td>", columns.count + 1,
                        words);
        text_add(out, "</tr>\n");
    }
    text_add(out, "</table></div>\n");
}

/* A table too wide for a column takes the page's width, and one too wide for that is cut into several. */
static void add_table(Text *out, Printout *printout, const MemberList *members, FieldList columns)
{
    enum { ROOM_FOR_REMARKS = 36 };
    bool has_remarks = false;
    EACH (const Member, member, *members)
        has_remarks |= *remarks_html(printout, member) != '\0';
    if (columns.count == 0 && !has_remarks) {
        EACH (const Member, member, *members)
            text_format(out, "%s%s", member == members->items[0] ? "<p>" : " · ",
                        member_title(printout, member));
        text_add(out, "</p>\n");
        return;
    }
    size_t next = 0;
    do {
        FieldList part = {0};
        size_t width = column_width(printout, members, NULL);
        for (; next < columns.count && width + LONGEST_UNBROKEN < PAGE_WIDTH; next++) {
            width += column_width(printout, members, columns.items[next]);
            PUSH(printout->arena, part, columns.items[next]);
        }
        const bool spans_page = width > COLUMN_WIDTH;
        const bool has_room = width + ROOM_FOR_REMARKS < (spans_page ? PAGE_WIDTH : COLUMN_WIDTH);
        add_columns(out, printout, members, part, spans_page,
                    !has_remarks || next < columns.count ? REMARKS_NONE
                    : has_room                           ? REMARKS_BESIDE
                                                         : REMARKS_BENEATH);
    } while (next < columns.count);
    EACH (const Field, field, columns) {
        if (field->node != NULL && field->node->prose != NULL)
            text_format(out, "<p class=\"note\"><b>%s:</b> %s</p>\n",
                        heading_html(printout->arena, field->name), prose_html(printout, field->node->prose));
    }
}

/* The prose on `unit { }`, `weapon { }` and the like. */
static void add_family_prose(Text *out, const Printout *printout, const char *key)
{
    EACH (const Node, node, printout->rules->resolved->declarations) {
        if (node->kind == NODE_FIELDS && strcmp(node->name.key, key) == 0)
            add_paragraph(out, printout, node->prose);
    }
}

Html troops_html(Printout *printout)
{
    const Ruleset *const rules = printout->rules;
    MemberList troops = members_in_use(printout, family_of(rules, RR_FAMILY_TROOP));
    const bool has_troops = troops.count > 0;
    if (!has_troops)
        troops = (MemberList){(Member **)&rules->plain_troop, 1, 1};
    Text contents = {.arena = printout->arena}, shared = contents;
    FieldList columns = {0};
    EACH (const Field, field, family_of(rules, RR_FAMILY_UNIT)->fields) {
        if ((!is_profile_field(field) && field->index != RR_FIELD_BASE) || !is_used(printout, &troops, field))
            continue;
        if (varies(printout, &troops, field) || (has_troops && field->reader != NULL))
            PUSH(printout->arena, columns, field);
        else if (field->type.kind == RR_TYPE_FLAG)
            add_joined(&shared, " · ", named_figure_html(printout, troops.items[0], field));
        else
            text_format(&shared, "%s%s <b>%s</b>", shared.length == 0 ? "" : " · ",
                        name_html(printout->arena, field->name),
                        marked_figure_html(printout, troops.items[0], field));
    }
    add_family_prose(&contents, printout, "unit");
    if (has_troops)
        add_table(&contents, printout, &troops, columns);
    if (shared.length > 0)
        text_format(&contents, "<p>All units: %s</p>\n", text_string(&shared));
    add_modifier_note(&contents, printout, &troops, family_of(rules, RR_FAMILY_UNIT), NULL);
    return text_string(&contents);
}

static RrLength shortest_end(const Family *weapons, const Field *band)
{
    RrLength end = RR_LARGEST;
    EACH (const Member, weapon, weapons->members) {
        const Expr *const value = weapon->values[band->index];
        if (!is_none(value) && value->constant.pattern.high < end)
            end = value->constant.pattern.high;
    }
    return end;
}

/* Whether every weapon that has both bands reaches further with the second. */
static bool is_nearer_band(const Family *weapons, const Field *a, const Field *b)
{
    EACH (const Member, weapon, weapons->members) {
        const Expr *const first = weapon->values[a->index], *const second = weapon->values[b->index];
        if (!is_none(first) && !is_none(second))
            return first->constant.pattern.high < second->constant.pattern.high;
    }
    return shortest_end(weapons, a) < shortest_end(weapons, b);
}

static bool comes_before(const Field *a, const Field *b)
{
    return a->is_band && (!b->is_band || is_nearer_band(a->family, a, b));
}

FieldList columns_of(const Printout *printout, const MemberList *members, const Family *family)
{
    FieldList columns = {0};
    EACH (const Field, field, family->fields) {
        if (!is_used(printout, members, field) ||
            (field->node == NULL && !field->is_band && !varies(printout, members, field)))
            continue;
        PUSH(printout->arena, columns, field);
        for (size_t i = columns.count - 1; i > 0 && comes_before(field, columns.items[i - 1]); i--) {
            columns.items[i] = columns.items[i - 1];
            columns.items[i - 1] = field;
        }
    }
    return columns;
}

static Html terrain_effect(Printout *printout, const Member *terrain, const Field *field)
{
    const Expr *const value = value_of(printout, terrain, field);
    const Html name = name_html(printout->arena, field->name),
               shown = marked_figure_html(printout, terrain, field);
    const bool is_cost = field->node == NULL && strcmp(field->name.key, "cost") == 0;
    if ((is_cost && value->constant.whole == 2) || (is_blank(value) && is_blank(field->initial)))
        return NULL;
    if (is_cost)
        return arena_format(printout->arena, "distance counts ×%s", shown);
    if (field->type.kind == RR_TYPE_FLAG)
        return marked(printout, changer_within(terrain->values[field->index]->node, terrain->node),
                      arena_format(printout->arena, "%s%s", is_blank(value) ? "not " : "", name));
    return arena_format(printout->arena, "%s%s %s", name, field->node == NULL ? "" : ":", shown);
}

static bool has_name(void *key, const Node *node)
{
    return node->kind == NODE_NAME && strcmp(node->name.key, key) == 0;
}

/* For a terrain that does nothing by itself. */
static Html mentions_html(const Printout *printout, const Member *terrain)
{
    Text out = {.arena = printout->arena};
    EACH (const Node, node, printout->rules->resolved->declarations) {
        Topic *const topic =
            node->kind == NODE_PROCEDURE ? table_get(&printout->procedures, node->name.key) : NULL;
        const bool is_printed = node->kind == NODE_RULE || node->kind == NODE_SPECIAL ||
                                node->kind == NODE_TABLE ||
                                (topic != NULL && topic->phase != NULL &&
                                 !is_for_the_computer(topic->phase) && topic->phase->kind != NODE_EXAMPLE);
        if (is_printed && !is_unused(printout, node) &&
            find_node(node, has_name, (void *)terrain->name.key) != NULL) {
            text_format(&out, "%s<i>%s</i>", out.length == 0 ? "See " : ", ",
                        heading_html(printout->arena, node->name));
            if (topic != NULL)
                topic->is_wanted = true;
        }
    }
    text_add(&out, out.length == 0 ? "No effect." : ".");
    return text_string(&out);
}

static Html terrain_effects(Printout *printout, const Member *terrain)
{
    Text effects = {.arena = printout->arena};
    EACH (const Field, field, terrain->family->fields) {
        const Html effect = terrain_effect(printout, terrain, field);
        if (effect != NULL)
            add_joined(&effects, "; ", effect);
    }
    const Html remarks = remarks_html(printout, terrain);
    if (effects.length == 0)
        return *remarks == '\0' ? mentions_html(printout, terrain) : remarks;
    return arena_format(printout->arena, "%s. %s", capitalised(printout->arena, text_string(&effects)),
                        remarks);
}

/* Most terrain has few effects, so a list of them is shorter than a column for each. */
static Html terrain_table(Printout *printout)
{
    const MemberList terrains = members_in_use(printout, family_of(printout->rules, RR_FAMILY_TERRAIN));
    Text out = {.arena = printout->arena};
    for (size_t first = 0, end = 0; first < terrains.count; first = end) {
        const Html effects = terrain_effects(printout, terrains.items[first]);
        for (; end < terrains.count && strcmp(effects, terrain_effects(printout, terrains.items[end])) == 0;
             end++)
            text_format(&out, "%s%s", end == first ? "<tr><th>" : ", ",
                        member_title(printout, terrains.items[end]));
        text_format(&out, "</th><td>%s</td></tr>\n", effects);
    }
    return out.length == 0
               ? ""
               : arena_format(printout->arena, "<table class=\"options\">%s</table>\n", text_string(&out));
}

static void add_grid(Text *out, const Printout *printout)
{
    const RrGrid grid = printout->rules->grid;
    const Html size =
        measured_length(printout->arena, printout->measure, grid.cell, printout->rules->is_metric);
    if (grid.kind == RR_GRID_HEXES)
        text_format(out, "<p>The table is marked in %s hexes.</p>\n", size);
    else if (grid.kind == RR_GRID_SQUARES)
        text_format(out, "<p>The table is marked in %s squares. A diagonal counts as %d%s.</p>\n", size,
                    grid.diagonal / 2, grid.diagonal % 2 != 0 ? "½" : "");
    if (grid.stacking > 1)
        text_format(out, "<p>Up to %d units of one side may stand in one %s.</p>\n", grid.stacking,
                    grid.kind == RR_GRID_HEXES ? "hex" : "square");
}

Html terrain_html(Printout *printout)
{
    Text out = {.arena = printout->arena};
    add_grid(&out, printout);
    if (has_heights(printout->rules))
        text_add(&out,
                 "<p>Sight runs straight from top to top. It is blocked by whatever rises above the line, "
                 "unless one end stands on it or in it. A height is counted from the ground beneath.</p>\n");
    add_family_prose(&out, printout, "terrain");
    text_add(&out, terrain_table(printout));
    const Family *const family = family_of(printout->rules, RR_FAMILY_TERRAIN);
    const MemberList terrains = members_in_use(printout, family);
    add_modifier_note(&out, printout, &terrains, family, NULL);
    return text_string(&out);
}

Html weapons_html(Printout *printout)
{
    const Family *const family = family_of(printout->rules, RR_FAMILY_WEAPON);
    Text out = {.arena = printout->arena};
    const MemberList weapons = members_in_use(printout, family);
    if (weapons.count == 0)
        return "";
    add_family_prose(&out, printout, "weapon");
    add_table(&out, printout, &weapons, columns_of(printout, &weapons, family));
    add_modifier_note(&out, printout, &weapons, family, NULL);
    return text_string(&out);
}

static void add_kind(Text *out, Printout *printout, const Family *family)
{
    const FieldList columns = columns_of(printout, &family->members, family);
    bool has_details = columns.count > 0;
    EACH (const Member, member, family->members)
        has_details |= member->node != NULL && member->node->prose != NULL;
    const bool is_deck = family->kind == FAMILY_DECK;
    if (!has_details && !is_deck && !family->is_ranked && family->node->prose == NULL)
        return;
    text_format(out, "<article><h3>%s%s</h3>\n",
                marked(printout, family->node->changed_by, heading_html(printout->arena, family->name)),
                is_deck             ? " deck"
                : family->is_ranked ? ", from lowest to highest"
                                    : "");
    add_paragraph(out, printout, family->node->prose);
    MemberList declared = family->members;
    while (declared.items[declared.count - 1]->original != NULL)
        declared.count--;
    add_table(out, printout, &declared, columns);
    add_modifier_note(out, printout, &declared, family, NULL);
    text_add(out, "</article>\n");
}

static void add_die(Text *out, Printout *printout, const Die *die)
{
    text_format(out, "<article><h3>%s die</h3>\n",
                marked(printout, changer_within(die->node, NULL), heading_html(printout->arena, die->name)));
    add_paragraph(out, printout, die->node->prose);
    text_add(out, "<p>Its faces are ");
    for (size_t i = 0; i < die->faces.count; i++) {
        const Expr face = {.kind = EXPR_CONSTANT, .type = die->type, .constant.whole = die->faces.items[i]};
        text_format(out, "%s%s", i == 0 ? "" : ", ", constant_html(printout, &face));
    }
    text_add(out, ".</p></article>\n");
}

void add_kinds(Text *out, Printout *printout)
{
    Text kinds = {.arena = printout->arena}, chance = kinds;
    EACH (const Family, family, printout->rules->families) {
        if (family->node != NULL && family->members.count > 0 &&
            (family->kind == FAMILY_KIND || family->kind == FAMILY_DECK))
            add_kind(family->kind == FAMILY_KIND ? &kinds : &chance, printout, family);
    }
    EACH (const Die, die, printout->rules->dice)
        add_die(&chance, printout, die);
    add_section(out, "Dice and cards", text_string(&chance));
    add_section(out, "Ratings and states", text_string(&kinds));
}
