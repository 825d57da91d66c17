/* The errata for a terminal, and in Markdown. */
#include "diff/report/errata.h"

#include "libraries/unicode.h"

#include <string.h>

enum { WIDTH = 100, ITEM_COLUMN = 5, QUOTATION_COLUMN = 10, PLACE_COLUMN = 68 };

static const char *const TAGS[VERSIONS] = {"was", "now"};

/* ---- The terminal ---- */

typedef struct {
    const char *bold, *faint, *plain;
    const char *versions[VERSIONS];
} Colours;

/* An author's text cannot be let to steer the terminal. */
static void add_plain(Text *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text_add_bytes(out, (unsigned char)text[i] < ' ' ? " " : &text[i], 1);
}

static void add_coloured(Text *out, const char *colour, const Colours *colours, const char *text,
                         size_t length)
{
    text_add(out, colour);
    add_plain(out, text, length);
    text_add(out, *colour != '\0' ? colours->plain : "");
}

/* The line in hand has `column` columns in it already. */
static void add_wrapped(Text *out, size_t column, size_t indent, const char *text)
{
    for (const char *word = text; *word != '\0'; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        size_t width = text_width(word, length);
        if (word > text && column + 1 + width > WIDTH) {
            text_add(out, "\n");
            column = 0;
        }
        size_t gap = column < indent ? indent - column : word > text;
        text_format(out, "%*s", (int)gap, "");
        add_plain(out, word, length);
        column += gap + width;
        word += length;
    }
    text_add(out, "\n");
}

/* The bytes of a line that fit in `room` columns, up to a space if need be. */
static size_t fitting_length(const char *line, size_t room)
{
    size_t length = strcspn(line, "\n");
    if (text_width(line, length) <= room)
        return length;
    size_t indent = strspn(line, " ");
    for (size_t end = room; end > indent + room / 2 && line[indent] != '|'; end--)
        if (line[end] == ' ')
            return end;
    return length;
}

static void add_place(Text *out, const Colours *colours, size_t column, const char *place)
{
    text_format(out, "%*s", column + 2 < PLACE_COLUMN ? PLACE_COLUMN - (int)column : 2, "");
    add_coloured(out, colours->faint, colours, place, strlen(place));
}

/* The place goes beside the first line that leaves room for it, or under them all. */
static void add_quotation(Text *out, const Colours *colours, VersionIndex which, const Quotation *quotation,
                          bool is_prose)
{
    const char *place = quotation->place;
    int indent = 0;
    for (const char *line = quotation->text, *tag = TAGS[which];; tag = "") {
        size_t length = fitting_length(line, (size_t)(WIDTH - QUOTATION_COLUMN - indent));
        size_t column = QUOTATION_COLUMN + (size_t)indent + text_width(line, length);
        text_format(out, "%*s  %*s", QUOTATION_COLUMN - 2, tag, indent, "");
        add_coloured(out, colours->versions[which], colours, line, length);
        if (place != NULL && line[length] != ' ' && column + 2 + strlen(place) <= WIDTH) {
            add_place(out, colours, column, place);
            place = NULL;
        }
        text_add(out, "\n");
        if (line[length] == '\0')
            break;
        indent = line[length] == '\n' || is_prose ? 0
                 : indent > 0                     ? indent
                                                  : (int)(strspn(line, " ") % 20) + 4;
        line += length + 1;
    }
    if (place != NULL) {
        add_place(out, colours, 0, place);
        text_add(out, "\n");
    }
}

static void add_item_text(Text *out, const Colours *colours, const Erratum *item)
{
    if (item->number > 0)
        text_format(out, "%3zu. ", item->number);
    else
        text_add(out, "   - ");
    text_add(out, item->number > 0 ? colours->bold : "");
    add_wrapped(out, ITEM_COLUMN, ITEM_COLUMN, item->headline);
    text_add(out, item->number > 0 ? colours->plain : "");
    if (item->prose != NULL)
        add_wrapped(out, 0, ITEM_COLUMN, item->prose);
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (item->quotations[which].text != NULL)
            add_quotation(out, colours, which, &item->quotations[which], item->quotes_prose);
    EACH (const char, note, item->notes)
        add_wrapped(out, 0, ITEM_COLUMN, note);
    EACH (const char, command, item->commands) {
        text_add(out, "       ");
        add_coloured(out, colours->faint, colours, command, strlen(command));
        text_add(out, "\n");
    }
}

/* "Close/long by weapon: Musket: 4/12; Rifle: 6/18", since columns would take a line for each row. */
static const char *grid_text(Arena *arena, const Grid *grid, bool has_headings)
{
    Text out = {.arena = arena};
    text_add(&out, grid->caption);
    for (size_t row = has_headings ? 0 : 1; row < grid->rows.count; row++) {
        const StringList cells = grid->rows.items[row];
        text_add(&out, row == 0 ? " " : row > 1 ? "; " : has_headings ? " on " : " On ");
        for (size_t i = row == 0; i < cells.count; i++)
            text_format(&out, "%s%s", cells.items[i], i + 1 == cells.count ? "" : i == 0 ? ": " : "/");
    }
    text_add(&out, ".");
    return text_string(&out);
}

static bool have_same_columns(const Grid *a, const Grid *b)
{
    bool are_same =
        a->rows.count > 0 && b->rows.count > 0 && a->rows.items[0].count == b->rows.items[0].count;
    for (size_t i = 0; are_same && i < a->rows.items[0].count; i++)
        are_same = strcmp(a->rows.items[0].items[i], b->rows.items[0].items[i]) == 0;
    return are_same;
}

static void add_players_item(Text *out, const Erratum *item)
{
    Text paragraph = {.arena = out->arena};
    text_add(&paragraph, item->headline);
    if (item->prose != NULL)
        text_format(&paragraph, " %s", item->prose);
    EACH (const char, note, item->notes)
        text_format(&paragraph, " %s", note);
    text_add(out, item->number > 0 ? arena_format(out->arena, "%3zu. ", item->number) : "   - ");
    add_wrapped(out, ITEM_COLUMN, ITEM_COLUMN, text_string(&paragraph));
    for (size_t i = 0; i < item->grids.count; i++) {
        text_add(out, "     - ");
        add_wrapped(
            out, ITEM_COLUMN + 2, ITEM_COLUMN + 2,
            grid_text(out->arena, &item->grids.items[i],
                      i == 0 || !have_same_columns(&item->grids.items[i - 1], &item->grids.items[i])));
    }
}

const char *errata_text(Arena *arena, const Errata *errata, bool has_colour)
{
    const Colours colours = has_colour ? (Colours){"\033[1m", "\033[2m", "\033[0m", {"\033[31m", "\033[32m"}}
                                       : (Colours){"", "", "", {"", ""}};
    Text out = {.arena = arena};
    add_coloured(&out, colours.bold, &colours, errata->title, strlen(errata->title));
    text_add(&out, "\n");
    add_coloured(&out, colours.faint, &colours, errata->subtitle, strlen(errata->subtitle));
    text_add(&out, "\n");
    EACH (const Section, section, errata->sections) {
        text_add(&out, section->is_minor ? "\n  " : "\n");
        add_coloured(&out, colours.bold, &colours, section->title, strlen(section->title));
        text_add(&out, "\n");
        EACH (const char, remark, section->remarks)
            add_wrapped(&out, 0, 2, remark);
        EACH (const Erratum, item, section->items) {
            if (errata->is_for_players) {
                add_players_item(&out, item);
                continue;
            }
            text_add(&out, item->number > 0 ? "\n" : "");
            add_item_text(&out, &colours, item);
        }
    }
    return text_string(&out);
}

/* ---- Markdown ---- */

static void add_escaped(Text *out, const char *before, const char *text, const char *after)
{
    text_add(out, before);
    for (const char *at = text; *at != '\0'; at++) {
        bool is_within_word = *at == '_' && at > text && at[-1] != ' ' && at[-1] != '_' && at[1] > ' ';
        if (starts_with(at, " -> ")) {
            text_add(out, " →");
            at += 2;
            continue;
        }
        if (strchr("\\`*_[]<>#|~&", *at) != NULL && !is_within_word)
            text_add(out, "\\");
        add_plain(out, at, 1);
    }
    text_add(out, after);
}

/* Between more backticks than the text has together. */
static const char *fence_for(Arena *arena, const char *text, size_t least)
{
    for (const char *at = text; (at = strchr(at, '`')) != NULL; at += strspn(at, "`"))
        least = strspn(at, "`") >= least ? strspn(at, "`") + 1 : least;
    return memset(arena_alloc(arena, least + 1), '`', least);
}

static void add_code(Text *out, const char *text)
{
    const char *fence = fence_for(out->arena, text, 1);
    const char *pad = strlen(fence) > 1 ? " " : "";
    text_format(out, "%s%s", fence, pad);
    add_plain(out, text, strlen(text));
    text_format(out, "%s%s", pad, fence);
}

static void add_quotation_markdown(Text *out, const char *indent, const Erratum *item, VersionIndex which)
{
    const Quotation *quotation = &item->quotations[which];
    bool is_block = strchr(quotation->text, '\n') != NULL;
    text_format(out, "%s- %s: ", indent, which == OLD ? "Was" : "Now");
    if (item->quotes_prose)
        add_escaped(out, "", quotation->text, "");
    else if (!is_block)
        add_code(out, quotation->text);
    add_escaped(out, is_block ? "(" : " (", quotation->place, ")\n");
    if (!is_block)
        return;
    const char *fence = fence_for(out->arena, quotation->text, 3);
    text_format(out, "%s  %s\n%s  ", indent, fence, indent);
    for (const char *at = quotation->text; *at != '\0'; at++) {
        text_add_bytes(out, at, 1);
        if (*at == '\n')
            text_format(out, "%s  ", indent);
    }
    text_format(out, "\n%s  %s\n", indent, fence);
}

static void add_item_markdown(Text *out, const Erratum *item)
{
    const char *marker = item->number > 0 ? arena_format(out->arena, "%zu. ", item->number) : "- ";
    const char *indent = arena_format(out->arena, "%*s", (int)strlen(marker), "");
    const char *bullet = arena_format(out->arena, "%s- ", indent);
    text_add(out, marker);
    add_escaped(out, item->number > 0 ? "**" : "", item->headline, item->number > 0 ? ".**" : "");
    add_escaped(out, item->prose != NULL ? " " : "", item->prose != NULL ? item->prose : "", "\n");
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (item->quotations[which].text != NULL)
            add_quotation_markdown(out, indent, item, which);
    EACH (const char, note, item->notes)
        add_escaped(out, bullet, note, "\n");
    EACH (const char, command, item->commands) {
        text_add(out, bullet);
        add_code(out, command);
        text_add(out, "\n");
    }
}

static void add_players_markdown(Text *out, const Erratum *item)
{
    add_escaped(out, item->number > 0 ? arena_format(out->arena, "%zu. ", item->number) : "- ",
                item->headline, "");
    if (item->prose != NULL)
        add_escaped(out, " *", item->prose, "*");
    EACH (const char, note, item->notes)
        add_escaped(out, " ", note, "");
    text_add(out, "\n");
    for (const Grid *grid = item->grids.items; grid != NULL && grid < item->grids.items + item->grids.count;
         grid++) {
        add_escaped(out, "\n    ", grid->caption, "\n\n");
        for (size_t row = 0; row < grid->rows.count; row++) {
            text_add(out, "    |");
            EACH (const char, cell, grid->rows.items[row])
                add_escaped(out, " ", cell, " |");
            for (size_t i = 0; row == 0 && i < grid->rows.items[0].count; i++)
                text_add(out, i == 0 ? "\n    |---|" : "---|");
            text_add(out, "\n");
        }
    }
    text_add(out, item->grids.count > 0 ? "\n" : "");
}

const char *errata_markdown(Arena *arena, const Errata *errata)
{
    Text out = {.arena = arena};
    add_escaped(&out, "# ", errata->title, "\n\n");
    add_escaped(&out, "", errata->subtitle, "\n");
    EACH (const Section, section, errata->sections) {
        add_escaped(&out, section->is_minor && !errata->is_for_players ? "\n### " : "\n## ", section->title,
                    "\n");
        EACH (const char, remark, section->remarks)
            add_escaped(&out, "\n", remark, "\n");
        text_add(&out, section->items.count > 0 ? "\n" : "");
        EACH (const Erratum, item, section->items)
            (errata->is_for_players ? add_players_markdown : add_item_markdown)(&out, item);
    }
    return text_string(&out);
}
