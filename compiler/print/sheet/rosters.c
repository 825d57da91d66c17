/* A roster for each side, with boxes to tick off. */
#include "print/drawing/colours.h"
#include "print/map/map.h"
#include "print/sheet/parts.h"
#include "print/sheet/roster_boxes.h"

#include <string.h>

enum { MOST_COLUMNS = 4, BOXES_IN_A_BUNCH = 5, MOST_BOXES_OF_A_FIGURE = 3 };

typedef struct {
    Printout *printout;
    const BoxRules *box_rules;
    UnitLineList lines; /* Of one side. */
    FieldList columns, tallies;
    bool has_positions;
} Roster;

static const Member *troop_of(const Roster *roster, const UnitLine *line)
{
    return line->troop != NULL ? line->troop : roster->printout->rules->plain_troop;
}

static bool is_own_value(const Roster *roster, const UnitLine *line, const Field *field)
{
    return strcmp(constant_html(roster->printout, line->first->values[field->index]),
                  constant_html(roster->printout, troop_of(roster, line)->values[field->index])) != 0;
}

static bool has_field(FieldList fields, const Field *field)
{
    EACH (const Field, other, fields) {
        if (other == field)
            return true;
    }
    return false;
}

/* The fields in which units differ from their troops get columns, and then those in which the troops differ.
 */
static void choose_columns(Roster *roster)
{
    Arena *const arena = roster->printout->arena;
    const Family *const family = family_of(roster->printout->rules, RR_FAMILY_UNIT);
    FieldList of_troops = {0};
    EACH (const Field, field, family->fields) {
        bool is_own = false, is_tally = false, varies = false;
        const Html first =
            constant_html(roster->printout, roster->lines.items[0]->first->values[field->index]);
        EACH (const UnitLine, line, roster->lines) {
            is_own |= is_own_value(roster, line, field);
            is_tally = is_tally || box_count(roster->box_rules, line->first, field) > 0;
            varies |= strcmp(first, constant_html(roster->printout, line->first->values[field->index])) != 0;
            roster->has_positions |= has_position(line->first);
        }
        if (is_tally)
            PUSH(arena, roster->tallies, field);
        if (is_profile_field(field) && is_own && roster->columns.count < MOST_COLUMNS)
            PUSH(arena, roster->columns, field);
        else if (is_profile_field(field) && varies && !is_tally && field->type.kind != RR_TYPE_SET)
            PUSH(arena, of_troops, field);
    }
    for (size_t i = 0; i < of_troops.count && roster->columns.count < MOST_COLUMNS; i++)
        PUSH(arena, roster->columns, of_troops.items[i]);
}

static void add_bunch(Text *out, int32_t boxes)
{
    text_add(out, "<span>");
    for (int32_t i = 0; i < boxes; i++)
        text_add(out, "<i></i>");
    text_add(out, "</span>");
}

/* Boxes go in fives, or in a bunch for each figure that has several. */
static void add_boxes(Text *out, const UnitLine *line, Html heading, int32_t each)
{
    text_format(out, "<td class=\"boxes\" data-heading=\"%s\">", heading);
    const int32_t rows = each == 1 ? 1 : (int32_t)line->count,
                  length = each == 1 ? (int32_t)line->count : each;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t left = length; left > 0; left -= BOXES_IN_A_BUNCH)
            add_bunch(out, left < BOXES_IN_A_BUNCH ? left : BOXES_IN_A_BUNCH);
    }
    text_add(out, "</td>");
}

static Html field_html(const Printout *printout, const Field *field, const Expr *value)
{
    const Html name = name_html(printout->arena, field->name);
    if (field->type.kind == RR_TYPE_FLAG)
        return arena_format(printout->arena, "%s%s", is_blank(value) ? "not " : "", name);
    return arena_format(printout->arena, "%s: %s", name, constant_html(printout, value));
}

static bool awaits_troop(const Roster *roster, const UnitLine *line)
{
    return line->troop == NULL && family_of(roster->printout->rules, RR_FAMILY_TROOP)->members.count > 0;
}

static void add_name(Text *out, const Roster *roster, const UnitLine *line)
{
    Printout *const printout = roster->printout;
    Text notes = {.arena = printout->arena};
    if (line->troop != NULL)
        text_add(&notes, name_html(printout->arena, line->troop->name));
    else if (awaits_troop(roster, line))
        text_add(&notes, "<span class=\"blank\">Troop:</span>");
    EACH (const Field, field, line->first->family->fields) {
        if (is_profile_field(field) && !has_field(roster->columns, field) &&
            is_own_value(roster, line, field))
            add_joined(&notes, " · ",
                       field_html(printout, field, effective_value(printout, line->first, field, NULL)));
    }
    const Html specials = specials_html(printout, line->first, NULL);
    if (*specials != '\0')
        text_format(&notes, "%s<i>%s</i>", notes.length == 0 ? "" : " · ", specials);
    if (line->first->node->prose != NULL)
        add_joined(&notes, " · ", prose_html(printout, line->first->node->prose));
    markup(out, "<th>%s", line_name(printout->arena, line));
    text_format(out, "<small>%s</small></th>", text_string(&notes));
}

static Html position_html(const Printout *printout, const UnitLine *line)
{
    const Ruleset *const rules = printout->rules;
    if (!has_position(line->first))
        return line->turn > 1    ? arena_format(printout->arena, "turn %d", line->turn)
               : line->turn == 1 ? "deploys"
                                 : "reserve";
    if (line->count > 1)
        return "see map";
    const RrPoint at = line->first->values[RR_FIELD_AT]->constant.point;
    if (rules->grid.kind != RR_GRID_NONE) {
        const RrPoint cell = cell_holding(&rules->grid, at);
        return arena_format(printout->arena, rules->grid.kind == RR_GRID_HEXES ? "%02d%02d" : "%d, %d",
                            cell.x, cell.y);
    }
    return arena_format(printout->arena, "%s, %s",
                        measured_length(printout->arena, printout->measure, at.x, rules->is_metric),
                        measured_length(printout->arena, printout->measure, at.y, rules->is_metric));
}

static void add_line(Text *out, const Roster *roster, const UnitLine *line)
{
    text_add(out, "<tr>");
    add_name(out, roster, line);
    EACH (const Field, field, roster->columns) {
        const Expr *const value = effective_value(roster->printout, line->first, field, NULL);
        add_value_cell(out, field, figure_html(roster->printout, field, value));
    }
    if (roster->has_positions)
        text_format(out, "<td class=\"value\" data-heading=\"Starts\">%s</td>",
                    position_html(roster->printout, line));
    EACH (const Field, field, roster->tallies)
        add_boxes(out, line, heading_html(out->arena, field->name),
                  box_count(roster->box_rules, line->first, field));
    if (roster->tallies.count == 0)
        add_boxes(out, line, "Lost", 1);
    text_add(out, "</tr>\n");
}

/* A unit needs a row of its own for a long row of boxes, or to write in a troop that is left to the dice. */
static void add_lines(Text *out, const Roster *roster, const UnitLine *line)
{
    bool has_own_rows = awaits_troop(roster, line);
    EACH (const Field, field, roster->tallies)
        has_own_rows |= box_count(roster->box_rules, line->first, field) > MOST_BOXES_OF_A_FIGURE;
    if (!has_own_rows)
        add_line(out, roster, line);
    for (size_t i = 0; has_own_rows && i < line->count; i++)
        add_line(out, roster,
                 &(UnitLine){.count = 1, .first = line->units[i], .troop = line->troop, .turn = line->turn});
}

/* What a side or group states of itself, such as its commander. */
static Html command_html(const Printout *printout, const Member *command)
{
    Text out = {.arena = printout->arena};
    EACH (const Entry, entry, command->entries) {
        if (entry->field->family == command->family && strcmp(entry->field->name.key, "colour") != 0)
            add_joined(&out, " · ", field_html(printout, entry->field, entry->value));
    }
    return text_string(&out);
}

/* Heads each group that `place` is in and that the line before was not. */
static void add_group_headings(Text *out, const Roster *roster, const Member *place, const Member *before)
{
    if (place->family->index != RR_FAMILY_GROUP || member_within(before, place))
        return;
    add_group_headings(out, roster, place->parent, before);
    const Printout *const printout = roster->printout;
    text_format(out, "<tr class=\"group\"><th colspan=\"%zu\">%s <span>%s</span> <span>%s</span></th></tr>\n",
                1 + roster->columns.count + roster->has_positions +
                    (roster->tallies.count == 0 ? 1 : roster->tallies.count),
                heading_html(printout->arena, place->name), command_html(printout, place),
                prose_html(printout, place->node->prose));
}

static void add_roster(Text *out, Roster *roster, const Member *side)
{
    const Printout *const printout = roster->printout;
    Arena *const arena = printout->arena;
    size_t units = 0;
    EACH (const UnitLine, line, roster->lines)
        units += line->count;
    choose_columns(roster);
    const Html command = command_html(printout, side);
    text_format(out,
                "<section class=\"roster\" style=\"--accent:%s\"><h2>%s <span>%zu unit%s%s%s</span></h2>\n",
                side_colour(arena, printout->rules, side->index), heading_html(arena, side->name), units,
                rr_plural((int64_t)units), *command == '\0' ? "" : " · ", command);
    add_paragraph(out, printout, side->node->prose);
    text_add(out, "<div class=\"scroll\"><table><thead><tr><th>Unit</th>");
    EACH (const Field, field, roster->columns)
        text_format(out, "<th class=\"value\">%s</th>", heading_html(arena, field->name));
    if (roster->has_positions)
        text_add(out, "<th class=\"value\">Starts</th>");
    EACH (const Field, field, roster->tallies)
        text_format(out, "<th>%s</th>", heading_html(arena, field->name));
    text_format(out, "%s</tr></thead>\n", roster->tallies.count == 0 ? "<th>Lost</th>" : "");
    const Member *before = NULL;
    EACH (const UnitLine, line, roster->lines) {
        add_group_headings(out, roster, line->first->parent, before);
        if (before != NULL && before != line->first->parent && member_within(before, line->first->parent))
            add_group_headings(out, roster, line->first->parent, NULL);
        add_lines(out, roster, line);
        before = line->first->parent;
    }
    text_add(out, "</table></div></section>\n");
}

void add_rosters(Text *out, Printout *printout)
{
    const UnitLineList lines = unit_lines(printout->arena, printout->rules);
    const BoxRules *const box_rules = find_box_rules(printout->arena, printout->rules);
    EACH (const Member, side, family_of(printout->rules, RR_FAMILY_SIDE)->members) {
        Roster roster = {.printout = printout, .box_rules = box_rules};
        EACH (const UnitLine, line, lines) {
            if (line->side == side)
                PUSH(printout->arena, roster.lines, line);
        }
        if (roster.lines.count > 0)
            add_roster(out, &roster, side);
    }
}
