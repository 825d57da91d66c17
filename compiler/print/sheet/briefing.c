/* A scenario's first page: its story, its map, who wins, and who comes on when. */
#include "print/english/words.h"
#include "print/map/map.h"
#include "print/sheet/parts.h"
#include "ramrod_battlefield.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_TURN_TRACK = 40 };

Html victory_html(Printout *printout)
{
    Text out = {.arena = printout->arena};
    EACH (const Node, victory, printout->rules->resolved->declarations) {
        if (victory->kind != NODE_VICTORY)
            continue;
        WordingContext wording = wording_in(printout, victory, NULL);
        bool has_points = false;
        add_paragraph(&out, printout, victory->prose);
        text_add(&out, "<table class=\"options victory\">");
        EACH (const Node, line, victory->items) {
            has_points |= line->kind == NODE_SCORES;
            const bool is_said = line->prose != NULL && !printout->in_full && !must_be_spelt(&wording, line);
            text_format(&out, "<tr><th>%s</th><td>%s %s</td></tr>\n",
                        marked(printout, changer_within(line, victory),
                               prose_html(printout, spoken_name(wording.arena, line->name.text))),
                        prose_html(printout, line->prose),
                        is_said ? ""
                                : phrase(&wording, line->prose != NULL ? "<small>%s.</small>" : "%s.",
                                         capitalised(wording.arena, victory_words(&wording, line))));
        }
        text_add(&out, "</table>\n");
        if (has_points)
            text_add(
                &out,
                "<p class=\"note\">Add up the points after the last turn. Equal totals are a draw.</p>\n");
    }
    return text_string(&out);
}

static void add_turn_track(Text *out, const Printout *printout)
{
    const int32_t last = printout->rules->last_turn;
    if (last == RR_NONE || last > LONGEST_TURN_TRACK)
        return;
    text_add(out, "<p class=\"turns\"><b>Turn</b>");
    for (int32_t turn = 1; turn <= last; turn++)
        markup(out, "<span>%d</span>", turn);
    text_add(out, "</p>\n");
}

void add_briefing(Text *out, Printout *printout)
{
    const Ruleset *const rules = printout->rules;
    markup(out, "<header><h1>%s</h1><p class=\"subtitle\">Scenario", rules->title);
    if (rules->board.width != RR_NONE && rules->grid.kind != RR_GRID_NONE) {
        const RrPoint last = {
            cell_holding(&rules->grid, (RrPoint){rules->board.width, 0}).x,
            cell_holding(&rules->grid, (RrPoint){rr_cell(&rules->grid, 1, 1).x, rules->board.depth}).y};
        markup(out, " · %d × %d %s", last.x, last.y, rules->grid.kind == RR_GRID_HEXES ? "hexes" : "squares");
    }
    if (rules->board.width != RR_NONE && rules->grid.kind != RR_GRID_HEXES)
        markup(out, " · table %s × %s",
               measured_length(out->arena, printout->measure, rules->board.width, rules->is_metric),
               measured_length(out->arena, printout->measure, rules->board.depth, rules->is_metric));
    if (rules->last_turn != RR_NONE)
        markup(out, " · %d turn%s", rules->last_turn, rr_plural(rules->last_turn));
    text_add(out, "</p></header>\n<div class=\"story\">");
    EACH (const SyntaxFile, file, rules->resolved->files) {
        if (file->header->kind == NODE_SCENARIO)
            add_paragraph(out, printout, file->header->prose);
    }
    text_add(out, "</div>\n");
    Map *const map = map_new(printout, (PointList){0});
    if (map != NULL)
        text_format(out, "<figure>%s</figure>\n", deployment_map(map));
    Text notes = {.arena = out->arena};
    EACH (const Member, area, family_of(rules, RR_FAMILY_AREA)->members) {
        const Html values = area->is_spare ? "" : starting_values_html(printout, area);
        if (!area->is_spare && (*values != '\0' || area->node->prose != NULL))
            text_format(&notes, "<b>%s:</b> %s%s%s ", heading_html(out->arena, area->name), values,
                        *values == '\0' ? "" : ". ", prose_html(printout, area->node->prose));
    }
    EACH (const Node, node, rules->resolved->declarations) {
        if ((node->kind == NODE_BOARD || node->kind == NODE_TURNS) && has_flag(node, FLAG_IN_SCENARIO) &&
            node->prose != NULL)
            text_format(&notes, "%s ", prose_html(printout, node->prose));
    }
    if (notes.length > 0)
        text_format(out, "<p class=\"note\">%s</p>\n", text_string(&notes));
    add_turn_track(out, printout);
}

static bool arrive_together(const UnitLine *a, const UnitLine *b)
{
    return a->turn == b->turn && a->side == b->side && a->zone == b->zone;
}

static int by_arrival(const void *first, const void *second)
{
    const UnitLine *const a = *(const UnitLine *const *)first, *const b = *(const UnitLine *const *)second;
    if (a->turn != b->turn)
        return (uint32_t)a->turn < (uint32_t)b->turn ? -1 : 1;
    return a->first->index - b->first->index;
}

static bool group_arrives_whole(UnitLineList lines, const UnitLine *line)
{
    EACH (const UnitLine, other, lines) {
        if (other->first->parent == line->first->parent &&
            (has_position(other->first) || !arrive_together(line, other)))
            return false;
    }
    return line->first->parent != line->side;
}

void add_arrivals(Text *out, Printout *printout)
{
    Arena *const arena = printout->arena;
    const UnitLineList lines = unit_lines(arena, printout->rules);
    UnitLineList due = {0};
    EACH (const UnitLine, line, lines) {
        if (!has_position(line->first) && !hides_place(printout, line->first) &&
            printout->rules->board.width != RR_NONE)
            PUSH(arena, due, line);
    }
    if (due.count == 0)
        return;
    qsort(due.items, due.count, sizeof *due.items, by_arrival);
    Text table = {.arena = arena};
    text_add(&table,
             "<table><thead><tr><th>Turn</th><th>Side</th><th>Troops</th><th>Where</th></tr></thead>\n");
    for (size_t first = 0, end = 0; first < due.count; first = end) {
        const UnitLine *const lead = due.items[first];
        text_format(&table, "<tr><th>%s</th><td>%s</td><td>",
                    lead->turn == RR_NONE ? "By rule" : arena_format(arena, "%d", lead->turn),
                    name_html(arena, lead->side->name));
        for (const Member *named = NULL; end < due.count && arrive_together(lead, due.items[end]); end++) {
            const UnitLine *const line = due.items[end];
            if (line->first->parent == named)
                continue;
            named = group_arrives_whole(lines, line) ? line->first->parent : NULL;
            text_format(&table, "%s%s", end == first ? "" : ", ",
                        named != NULL ? name_html(arena, named->name)
                                      : escaped(arena, line_name(arena, line)));
        }
        text_format(&table, "</td><td>%s</td></tr>\n",
                    lead->zone == NULL ? "–" : name_html(arena, lead->zone->name));
    }
    text_add(&table, "</table>\n");
    add_section(out,
                due.items[0]->turn != 1               ? "Reinforcements"
                : due.items[due.count - 1]->turn == 1 ? "Deployment"
                                                      : "Deployment and reinforcements",
                text_string(&table));
}
