/* A roster for each side, with boxes to tick off. */
#include "print/drawing/colours.h"
#include "print/map/map.h"
#include "print/sheet/parts.h"

#include <string.h>

enum { MOST_COLUMNS = 8 };

/* All sides' rosters have the same columns. */
typedef struct {
    Printout *printout;
    BoxRules *box_rules;
    UnitLineList lines;
    FieldList columns, tallies;
    StandingList standings;
    bool has_positions;
} Roster;

static const Member *troop_of(const Roster *roster, const UnitLine *line)
{
    return line->troop != NULL ? line->troop : roster->printout->rules->plain_troop;
}

static bool is_own_value(const Roster *roster, const UnitLine *line, const Field *field)
{
    return !reads_alike(roster->printout, line->first, troop_of(roster, line), field);
}

static bool has_field(FieldList fields, const Field *field)
{
    EACH (const Field, other, fields) {
        if (other == field)
            return true;
    }
    return false;
}

static bool differs(const Roster *roster, const Field *field, bool among_troops)
{
    const UnitLine *const first = roster->lines.items[0];
    EACH (const UnitLine, line, roster->lines) {
        if (among_troops
                ? !reads_alike(roster->printout, troop_of(roster, first), troop_of(roster, line), field)
                : is_own_value(roster, line, field))
            return true;
    }
    return false;
}

/* The fields in which troops differ get columns, and then those in which units differ from their troops. A
 * unit's own value that finds no column goes under its name. */
static void choose_columns(Roster *roster)
{
    Arena *const arena = roster->printout->arena;
    const Family *const family = family_of(roster->printout->rules, RR_FAMILY_UNIT);
    EACH (const Field, field, family->fields) {
        bool is_tally = false;
        EACH (const UnitLine, line, roster->lines) {
            is_tally |= !is_secret_field(field) && box_count(roster->box_rules, line->first, field) > 0;
            roster->has_positions |= has_position(line->first);
        }
        if (is_tally)
            PUSH(arena, roster->tallies, field);
    }
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Field, field, family->fields) {
            if (is_profile_field(field) && field->type.kind != RR_TYPE_SET &&
                roster->columns.count < MOST_COLUMNS && !has_field(roster->tallies, field) &&
                !has_field(roster->columns, field) && differs(roster, field, pass == 0))
                PUSH(arena, roster->columns, field);
        }
    }
}

static void add_boxes_cell(Text *out, const UnitLine *line, Html heading, int32_t each)
{
    text_format(out, "<td class=\"boxes\" data-heading=\"%s\">", heading);
    add_boxes(out, line->count, each);
    text_add(out, "</td>");
}

static bool awaits_troop(const Printout *printout, const UnitLine *line)
{
    return line->troop == NULL && family_of(printout->rules, RR_FAMILY_TROOP)->members.count > 0;
}

static size_t column_count(const Roster *roster)
{
    return 1 + roster->columns.count + roster->has_positions +
           (roster->tallies.count == 0 ? 1 : roster->tallies.count);
}

static bool has_counted_pieces(const Expr *value)
{
    EACH (const Expr, item, value->items) {
        if (!is_none(item) && member_held(item)->original != NULL)
            return true;
    }
    return false;
}

static void add_name(Text *out, const Roster *roster, const UnitLine *line)
{
    Printout *const printout = roster->printout;
    Text notes = {.arena = printout->arena};
    if (line->troop != NULL)
        text_add(&notes, name_html(printout->arena, line->troop->name));
    else if (awaits_troop(printout, line))
        text_add(&notes, "<span class=\"blank\">Troop:</span>");
    EACH (const Field, field, line->first->family->fields) {
        if (is_profile_field(field) && !has_field(roster->columns, field) &&
            (is_own_value(roster, line, field) || has_counted_pieces(line->first->values[field->index])))
            add_joined(&notes, " · ", named_figure_html(printout, line->first, field));
    }
    markup(out, "<th>%s", line_name(printout->arena, line));
    text_format(out, "<small>%s</small></th>", text_string(&notes));
}

/* Its specials and its prose run across the page, beneath it. */
static void add_remarks(Text *out, const Roster *roster, const Member *unit)
{
    Text remarks = {.arena = out->arena};
    const Html specials = specials_html(roster->printout, unit, NULL);
    if (*specials != '\0')
        text_format(&remarks, "<i>%s</i>", specials);
    if (unit->node->prose != NULL)
        add_joined(&remarks, " · ", prose_html(roster->printout, unit->node->prose));
    if (remarks.length > 0)
        text_format(out, "<tr class=\"remarks\"><td colspan=\"%zu\">%s</td></tr>\n", column_count(roster),
                    text_string(&remarks));
}

Html start_html(const Printout *printout, const Member *unit)
{
    const Ruleset *const rules = printout->rules;
    if (!has_position(unit))
        return "reserve";
    const RrPoint at = unit->values[RR_FIELD_AT]->constant.point;
    if (rules->grid.kind != RR_GRID_NONE) {
        const RrPoint cell = cell_holding(&rules->grid, at);
        return arena_format(printout->arena, rules->grid.kind == RR_GRID_HEXES ? "%02d%02d" : "%d, %d",
                            cell.x, cell.y);
    }
    return arena_format(printout->arena, "%s, %s",
                        measured_length(printout->arena, printout->measure, at.x, rules->is_metric),
                        measured_length(printout->arena, printout->measure, at.y, rules->is_metric));
}

static Html position_html(const Printout *printout, const UnitLine *line)
{
    if (hides_place(printout, line->first))
        return "hidden";
    if (carrier_of(printout->rules, line->first) != NULL)
        return arena_format(printout->arena, "aboard %s",
                            name_html(printout->arena, carrier_of(printout->rules, line->first)->name));
    if (!has_position(line->first))
        return line->turn > 1    ? arena_format(printout->arena, "turn %d", line->turn)
               : line->turn == 1 ? "deploys"
                                 : "reserve";
    return line->count > 1 ? "see map" : start_html(printout, line->first);
}

static void add_line(Text *out, const Roster *roster, const UnitLine *line)
{
    text_add(out, "<tr>");
    add_name(out, roster, line);
    EACH (const Field, field, roster->columns)
        add_value_cell(out, field, figure_html(roster->printout, line->first, field, NULL));
    if (roster->has_positions)
        text_format(out, "<td class=\"value\" data-heading=\"Starts\">%s</td>",
                    position_html(roster->printout, line));
    EACH (const Field, field, roster->tallies)
        add_boxes_cell(out, line, heading_html(out->arena, field->name),
                       box_count(roster->box_rules, line->first, field));
    if (roster->tallies.count == 0)
        add_boxes_cell(out, line, "Lost", 1);
    text_add(out, "</tr>\n");
    add_remarks(out, roster, line->first);
}

/* A unit needs a row of its own for a long row of boxes, for figures unlike its fellows', or to write in a
 * troop that is left to the dice. */
static bool needs_own_rows(const Printout *printout, BoxRules *box_rules, const UnitLine *line)
{
    bool is_needed = awaits_troop(printout, line);
    EACH (const Field, field, line->first->family->fields) {
        is_needed |=
            !is_secret_field(field) && box_count(box_rules, line->first, field) > MOST_BOXES_OF_A_FIGURE;
        for (size_t i = 1; field->reader != NULL && i < line->count; i++)
            is_needed |= !reads_alike(printout, line->first, line->units[i], field);
    }
    return is_needed;
}

UnitLineList listed_lines(const Printout *printout, BoxRules *box_rules)
{
    const UnitLineList declared = unit_lines(printout->arena, printout->rules);
    UnitLineList lines = {0};
    EACH (const UnitLine, line, declared) {
        const size_t each = needs_own_rows(printout, box_rules, line) ? 1 : line->count;
        for (size_t i = 0; i < line->count; i += each) {
            UnitLine *const part = NEW(printout->arena, UnitLine);
            *part = *line;
            part->units += i;
            part->first = *part->units;
            part->count = each;
            PUSH(printout->arena, lines, part);
        }
    }
    return lines;
}

/* Heads each group that `place` is in and that the line before was not. */
static void add_group_headings(Text *out, const Roster *roster, const Member *place, const Member *before)
{
    if (place->family->index != RR_FAMILY_GROUP || member_within(before, place))
        return;
    add_group_headings(out, roster, place->parent, before);
    const Printout *const printout = roster->printout;
    text_format(out, "<tr class=\"group\"><th colspan=\"%zu\">%s <span>%s</span> <span>%s</span></th></tr>\n",
                column_count(roster), heading_html(printout->arena, place->name),
                starting_values_html(printout, place), prose_html(printout, place->node->prose));
}

static void add_roster(Text *out, const Roster *roster, const Member *side)
{
    const Printout *const printout = roster->printout;
    Arena *const arena = printout->arena;
    UnitLineList lines = {0};
    MemberList firsts = {0};
    size_t units = 0;
    EACH (const UnitLine, line, roster->lines) {
        if (line->side != side)
            continue;
        units += line->count;
        PUSH(arena, lines, line);
        PUSH(arena, firsts, *line->units);
    }
    if (units == 0)
        return;
    const Html command = starting_values_html(printout, side);
    text_format(out,
                "<section class=\"roster\" style=\"--accent:%s\"><h2>%s <span>%zu unit%s%s%s%s</span></h2>\n",
                side_colour(arena, printout->rules, side->index), heading_html(arena, side->name), units,
                rr_plural((int64_t)units), army_price_html(printout, roster->standings, side),
                *command == '\0' ? "" : " · ", command);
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
    EACH (const UnitLine, line, lines) {
        add_group_headings(out, roster, line->first->parent, before);
        if (before != NULL && before != line->first->parent && member_within(before, line->first->parent))
            add_group_headings(out, roster, line->first->parent, NULL);
        add_line(out, roster, line);
        before = line->first->parent;
    }
    text_add(out, "</table></div>");
    add_standings(out, printout, roster->standings, side);
    add_modifier_note(out, printout, &firsts, family_of(printout->rules, RR_FAMILY_UNIT), NULL);
    text_add(out, "</section>\n");
}

void add_rosters(Text *out, Printout *printout, const RrModule *module)
{
    Roster roster = {.printout = printout,
                     .standings = audit_armies(printout->arena, printout->rules, module),
                     .box_rules = find_box_rules(printout->arena, printout->rules, printout->readings)};
    roster.lines = listed_lines(printout, roster.box_rules);
    if (roster.lines.count == 0)
        return;
    choose_columns(&roster);
    EACH (const Member, side, family_of(printout->rules, RR_FAMILY_SIDE)->members)
        add_roster(out, &roster, side);
}
