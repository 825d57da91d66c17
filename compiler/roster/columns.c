/* What each column of a roster is for, from its heading or from the scenario's `column` lines. */
#include "roster/sheet.h"

#include "libraries/csv_text.h"
#include "syntax/reader.h"

#include <string.h>

typedef struct {
    const char *word;
    ColumnRole role;
} RoleWord;

static const RoleWord HEADINGS[] = {
    {"", COLUMN_IGNORED},
    {"note", COLUMN_IGNORED},
    {"notes", COLUMN_IGNORED},
    {"comment", COLUMN_IGNORED},
    {"comments", COLUMN_IGNORED},
    {"remark", COLUMN_IGNORED},
    {"remarks", COLUMN_IGNORED},
    {"description", COLUMN_IGNORED},
    {"name", COLUMN_NAME},
    {"unit", COLUMN_NAME},
    {"unit_name", COLUMN_NAME},
    {"troop", COLUMN_TROOP},
    {"troop_type", COLUMN_TROOP},
    {"unit_type", COLUMN_TROOP},
    {"side", COLUMN_SIDE},
    {"group", COLUMN_GROUP},
    {"count", COLUMN_COUNT},
    {"has", COLUMN_HAS},
    {"specials", COLUMN_HAS},
    {"has_no", COLUMN_HAS_NO},
    {"starts_hidden", COLUMN_HIDDEN},
    {"x", COLUMN_X},
    {"y", COLUMN_Y},
};

/* What may follow the `is` of a `column` line. Any other word is a field. */
static const char *const USES[COLUMN_ROLES] = {
    [COLUMN_IGNORED] = "ignored",      [COLUMN_TEXT] = "text",    [COLUMN_NAME] = "name",
    [COLUMN_TROOP] = "troop",          [COLUMN_SIDE] = "side",    [COLUMN_GROUP] = "group",
    [COLUMN_COUNT] = "count",          [COLUMN_HAS] = "specials", [COLUMN_HAS_NO] = "lacks",
    [COLUMN_HIDDEN] = "starts_hidden", [COLUMN_X] = "x",          [COLUMN_Y] = "y"};

const char *role_word(ColumnRole role)
{
    return USES[role];
}

static ColumnRole role_called(const char *key)
{
    for (ColumnRole role = 0; role != COLUMN_ROLES; role++)
        if (USES[role] != NULL && strcmp(USES[role], key) == 0)
            return role;
    return COLUMN_FIELD;
}

const char *line_word(Arena *arena, const char *name)
{
    Compilation trial = {.arena = arena};
    const Node *const read = parse_value(&trial, "heading", name);
    const bool is_bare = read != NULL && read->kind == NODE_NAME && strcmp(read->name.text, name) == 0 &&
                         !is_reserved(read->name.key);
    return is_bare ? name : csv_quoted(arena, name);
}

const char *field_word(Arena *arena, Name field)
{
    return role_called(field.key) == COLUMN_FIELD ? line_word(arena, field.text)
                                                  : csv_quoted(arena, field.text);
}

bool is_word_for_points(const char *key)
{
    static const char *const WORDS[] = {"pt", "pt.", "pts", "pts.", "point", "points"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(key, WORDS[i]) == 0)
            return true;
    return false;
}

bool abbreviates(const char *brief, const char *word)
{
    enum { SHORTEST = 3 };
    if (strcspn(brief, ".") < SHORTEST || *brief != *word)
        return false;
    for (; *word != '\0'; word++)
        brief += *brief == *word;
    return *brief == '\0' || strcmp(brief, ".") == 0;
}

/* Takes the unit off the end of a heading such as "pace (cm)" or "cost (pts)", and gives it if it measures.
 */
static const char *take_measure(Arena *arena, char *key)
{
    char *open = strpbrk(key, "([");
    size_t length = open != NULL ? strcspn(open + 1, ")]") : 0;
    if (open == NULL || open[1 + length] == '\0' || open[2 + length] != '\0')
        return NULL;
    const char *measure = arena_copy(arena, open + 1, length);
    if (!is_unit_of_measure(measure) && !is_word_for_points(measure))
        return NULL;
    while (open > key && open[-1] == ' ')
        open--;
    *open = '\0';
    return is_unit_of_measure(measure) ? measure : NULL;
}

Column column_headed(Arena *arena, Cell heading)
{
    if (heading.text[0] == '"') {
        const Name field = cell_names(arena, heading, "").items[0];
        return (Column){.role = COLUMN_FIELD, .name = field, .heading = field};
    }
    Column column = {.heading = cell_name(arena, heading)};
    char *key = arena_format(arena, "%s", column.heading.key);
    const size_t length = strlen(key);
    if (length > 1 && strchr("?:", key[length - 1]) != NULL)
        key[length - 1] = '\0';
    column.role = key[0] == '#' ? COLUMN_IGNORED : COLUMN_FIELD;
    column.name = (Name){key, key, heading.span, false};
    column.measure = take_measure(arena, key);
    for (char *at = key; (at = strpbrk(at, " -")) != NULL;)
        *at = '_';
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++)
        if (strcmp(key, HEADINGS[i].word) == 0)
            column.role = HEADINGS[i].role;
    return column;
}

Table index_lines(Compilation *c, NodeList lines)
{
    Table index = {0};
    EACH (Node, line, lines) {
        const Node *const earlier = table_get(&index, line->name.key);
        if (earlier != NULL)
            add_note(
                c, report_error(c, line->name.span, "the column \"%s\" is described twice", line->name.text),
                earlier->span, "the first is here");
        if (line->extra != NULL && !is_unit_of_measure(line->extra->name.key))
            add_hint(
                c, report_error(c, line->extra->span, "\"%s\" is no unit of measure", line->extra->name.text),
                "write inches, feet, mm, cm, squares, hexes or degrees");
        table_put(c->arena, &index, line->name.key, line);
    }
    return index;
}

Column column_described(Arena *arena, Cell heading, const Table *lines)
{
    Column column = column_headed(arena, heading);
    const Node *line = table_get(lines, column.heading.key);
    line = line != NULL ? line : table_get(lines, column.name.key);
    column.line = line;
    if (line != NULL && line->extra != NULL)
        column.measure = line->extra->name.key;
    if (line != NULL && line->value != NULL) {
        column.name = line->value->name;
        column.role = column.name.quoted ? COLUMN_FIELD : role_called(column.name.key);
    }
    return column;
}

void check_lines_are_used(Compilation *c, const Sheet *sheet, const Source *source, NodeList lines)
{
    Table used = {0};
    for (size_t i = 0; i < sheet->columns.count; i++)
        if (sheet->columns.items[i].line != NULL)
            table_put(c->arena, &used, sheet->columns.items[i].line->name.key, c);
    EACH (Node, line, lines) {
        if (table_get(&used, line->name.key) != NULL)
            continue;
        Suggestion suggestion = {.wanted = line->name.text};
        for (size_t i = 0; i < sheet->columns.count; i++)
            suggestion_consider(&suggestion, sheet->columns.items[i].heading.text,
                                sheet->columns.items[i].heading.span);
        add_suggestion(
            c,
            report_error(c, line->name.span, "%s has no column headed \"%s\"", source->path, line->name.text),
            &suggestion);
        return;
    }
}
