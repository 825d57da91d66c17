/* The errata as a web page. */
#include "diff/report/errata.h"

#include "print/markup/markup.h"

#include <string.h>

static const char *with_arrows(Arena *arena, const char *text)
{
    Text out = {.arena = arena};
    for (const char *arrow; (arrow = strstr(text, " -> ")) != NULL; text = arrow + strlen(" -> "))
        text_format(&out, "%.*s → ", (int)(arrow - text), text);
    text_add(&out, text);
    return text_string(&out);
}

static void add_quotation(Text *out, const Erratum *item, VersionIndex which)
{
    const char *tag = which == OLD ? "was" : "now";
    const char *element = item->quotes_prose ? "q" : "pre";
    bool is_chart = strstr(item->quotations[which].text, "| ") != NULL && !item->quotes_prose;
    markup(out, "<div class=\"quotation %s%s\"><b>%s</b><%s>%s</%s><cite>%s</cite></div>\n", tag,
           is_chart ? " ruled" : "", tag, element, item->quotations[which].text, element,
           item->quotations[which].place);
}

static void add_item(Text *out, const Erratum *item)
{
    if (item->number > 0)
        markup(out, "<li value=\"%zu\"><p><strong>%s.</strong> %s</p>\n", item->number, item->headline,
               item->prose != NULL ? item->prose : "");
    else
        markup(out, "<li><p>%s</p>\n", with_arrows(out->arena, item->headline));
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (item->quotations[which].text != NULL)
            add_quotation(out, item, which);
    EACH (const char, note, item->notes)
        markup(out, "<p class=\"note\">%s</p>\n", with_arrows(out->arena, note));
    EACH (const char, command, item->commands)
        markup(out, "<code>%s</code>\n", command);
    text_add(out, "</li>\n");
}

static void add_grid(Text *out, const Grid *grid)
{
    markup(out, "<figure><figcaption>%s</figcaption><table>\n", grid->caption);
    for (size_t row = 0; row < grid->rows.count; row++) {
        const StringList cells = grid->rows.items[row];
        text_add(out, row == 0 ? "<thead><tr>" : "<tr>");
        for (size_t i = 0; i < cells.count; i++) {
            const char *const element = row == 0 || i == 0 ? "th" : "td";
            markup(out, "<%s>%s</%s>", element, cells.items[i], element);
        }
        text_add(out, row == 0 ? "</tr></thead>\n" : "</tr>\n");
    }
    text_add(out, "</table></figure>\n");
}

static void add_players_item(Text *out, const Erratum *item)
{
    text_add(out, "<li");
    if (item->number > 0)
        markup(out, " value=\"%zu\"", item->number);
    markup(out, "><p>%s", item->headline);
    if (item->prose != NULL)
        markup(out, " <em>%s</em>", item->prose);
    EACH (const char, note, item->notes)
        markup(out, " %s", note);
    text_add(out, item->grids.count > 0 ? "</p>\n<div class=\"grids\">" : "</p>");
    for (size_t i = 0; i < item->grids.count; i++)
        add_grid(out, &item->grids.items[i]);
    text_add(out, item->grids.count > 0 ? "</div></li>\n" : "</li>\n");
}

const char *errata_page(Arena *arena, const Errata *errata)
{
    Text body = {.arena = arena};
    markup(&body, "<header><h1>%s</h1><p class=\"subtitle\">%s</p></header>\n", errata->title,
           with_arrows(arena, errata->subtitle));
    EACH (const Section, section, errata->sections) {
        int level = section->is_minor ? 3 : 2;
        markup(&body, "<section><h%d>%s</h%d>\n", level, section->title, level);
        EACH (const char, remark, section->remarks)
            markup(&body, "<p class=\"note\">%s</p>\n", remark);
        const char *list = section->items.count > 0 && section->items.items[0]->number > 0 ? "ol" : "ul";
        markup(&body, "<%s>\n", list);
        EACH (const Erratum, item, section->items)
            (errata->is_for_players ? add_players_item : add_item)(&body, item);
        markup(&body, "</%s></section>\n", list);
    }
    return page_text(arena, &(Page){.title = errata->title,
                                    .stylesheet = "compiler/diff/report/assets/errata.css",
                                    .body = &body});
}
