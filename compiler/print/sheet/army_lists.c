/* Army lists on a sheet: what may be chosen, and how each army adds up. */
#include "print/sheet/parts.h"

#include <string.h>

static Html line_html(const Printout *printout, const Node *node)
{
    Text plain = {.arena = printout->arena};
    for (const char *at = limit_text(printout->arena, node); *at != '\0'; at++) {
        if (*at == '{')
            text_add(&plain, "(");
        else if (*at == ' ' && (at[1] == '}' || at[-1] == '{'))
            continue;
        else if (*at != '"')
            text_add_bytes(&plain, *at == '}' ? ")" : at, 1);
    }
    return prose_html(printout, spoken_name(printout->arena, text_string(&plain)));
}

Html army_price_html(const Printout *printout, StandingList standings, const Member *side)
{
    EACH (const Standing, standing, standings) {
        if (standing->owner == side && standing->limit->node == NULL && *standing->figure != '\0')
            return arena_format(printout->arena, " · %s", escaped(printout->arena, standing->figure));
    }
    return "";
}

void add_standings(Text *out, const Printout *printout, StandingList standings, const Member *side)
{
    Arena *const arena = printout->arena;
    Text lines = {.arena = arena};
    EACH (const Standing, standing, standings) {
        if (!member_within(standing->owner, side) || standing->limit->node == NULL)
            continue;
        const Html whose = standing->owner == side
                               ? ""
                               : arena_format(arena, "%s, ", name_html(arena, standing->owner->name));
        const Html figure = escaped(arena, standing->figure);
        const Html verdict =
            standing->complaint == NULL
                ? arena_format(arena, "%s", *figure != '\0' ? figure : "kept")
                : arena_format(arena, "<b>broken%s%s</b>", *figure != '\0' ? ": " : "", figure);
        add_joined(
            &lines, " · ",
            arena_format(arena, "%s%s (%s)", whose, line_html(printout, standing->limit->node), verdict));
    }
    if (lines.length > 0)
        text_format(out, "<p class=\"note\"><b>Army list:</b> %s</p>\n", text_string(&lines));
}

static Html list_title(Arena *arena, const Node *holder)
{
    if (holder->kind != NODE_FIELDS)
        return heading_html(arena, holder->name);
    return arena_format(arena, "%s %s", strcmp(holder->name.key, "unit") == 0 ? "Any" : "Every",
                        holder->name.key);
}

/* Those of a scenario's own sides are on their rosters. */
Html army_lists_html(Printout *printout)
{
    Arena *const arena = printout->arena;
    Text rows = {.arena = arena};
    EACH (const Node, holder, printout->rules->resolved->declarations) {
        if ((holder->kind != NODE_ARMY && holder->kind != NODE_FIELDS && holder->kind != NODE_TROOP) ||
            is_unused(printout, holder))
            continue;
        Text lines = {.arena = arena};
        EACH (const Node, node, holder->items) {
            if (!is_limit(node) && node->kind != NODE_OFFER)
                continue;
            const Html line = capitalised(arena, line_html(printout, node));
            add_joined(&lines, " ",
                       arena_format(arena, "%s. %s", marked(printout, changer_within(node, holder), line),
                                    prose_html(printout, node->prose)));
        }
        if (lines.length > 0)
            text_format(&rows, "<tr><th>%s</th><td>%s %s</td></tr>\n", list_title(arena, holder),
                        holder->kind == NODE_ARMY ? prose_html(printout, holder->prose) : "",
                        text_string(&lines));
    }
    return rows.length == 0 ? "" : arena_format(arena, "<table class=\"options\">%s</table>\n", rows.bytes);
}
