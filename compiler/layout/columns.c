/* Guesses what the columns of a spreadsheet are, and writes the lines that say so. */
#include "layout/columns.h"

#include "libraries/csv_text.h"

#include <string.h>

enum { ROWS_LOOKED_AT = 50 };

bool suits_a_column(const Field *field)
{
    return field->node != NULL || field->type.kind != RR_TYPE_MEMBER;
}

bool is_measured(const Field *field)
{
    const RrTypeKind kind = field->type.kind;
    return kind == RR_TYPE_LENGTH || kind == RR_TYPE_SIZE || kind == RR_TYPE_ANGLE ||
           ((kind == RR_TYPE_PATTERN || kind == RR_TYPE_DICE) && field->type.of == RR_TYPE_LENGTH);
}

/* Whether most of the column's filled cells name members of the family. */
static bool holds_members(Arena *arena, const Sheet *sheet, size_t column, const Family *family)
{
    size_t filled = 0, named = 0;
    for (size_t row = 0; family != NULL && row < sheet->rows.count && row < ROWS_LOOKED_AT; row++) {
        const char *const key = cell_name(arena, sheet->rows.items[row].items[column]).key;
        filled += *key != '\0';
        EACH (const Member, member, family->members)
            named += strcmp(member->name.key, key) == 0;
    }
    return 2 * named > filled;
}

static const char *use_by_heading(Arena *arena, const Ruleset *rules, Column column)
{
    if (column.role != COLUMN_FIELD)
        return role_word(column.role);
    const Field *const field = find_field(family_of(rules, RR_FAMILY_UNIT), column.name.key);
    return field != NULL && suits_a_column(field) ? field_word(arena, field->name) : NULL;
}

static const char *likely_use(Arena *arena, const Ruleset *rules, const Sheet *sheet, size_t column)
{
    if (holds_members(arena, sheet, column, family_of(rules, RR_FAMILY_TROOP)))
        return role_word(COLUMN_TROOP);
    if (holds_members(arena, sheet, column, family_of(rules, RR_FAMILY_SIDE)))
        return role_word(COLUMN_SIDE);
    EACH (const Field, field, family_of(rules, RR_FAMILY_UNIT)->fields) {
        if (suits_a_column(field) &&
            (abbreviates(sheet->columns.items[column].name.key, field->name.key) ||
             (field->type.kind == RR_TYPE_MEMBER && holds_members(arena, sheet, column, field->type.family))))
            return field_word(arena, field->name);
    }
    return NULL;
}

/* Every row has one, no two in a row are alike, and they are not mere numbers. */
static bool could_be_names(const Sheet *sheet, size_t column)
{
    bool has_words = false;
    for (size_t row = 0; row < sheet->rows.count && row < ROWS_LOOKED_AT; row++) {
        const char *const text = sheet->rows.items[row].items[column].text;
        if (*text == '\0' || (row > 0 && strcmp(text, sheet->rows.items[row - 1].items[column].text) == 0))
            return false;
        has_words = has_words || text[strspn(text, "0123456789.,-/ ")] != '\0';
    }
    return has_words;
}

Match *guess_matches(Arena *arena, const Ruleset *rules, const Sheet *sheet)
{
    const size_t count = sheet->columns.count;
    Match *const matches = NEW_ARRAY(arena, Match, count);
    Table taken = {0};
    for (size_t i = 0; i < count; i++) {
        const Column column = sheet->columns.items[i];
        matches[i] =
            (Match){use_by_heading(arena, rules, column), column.measure != NULL ? column.measure : ""};
        if (matches[i].use != NULL)
            table_put(arena, &taken, matches[i].use, matches);
    }
    for (size_t i = 0; i < count; i++) {
        if (matches[i].use != NULL)
            continue;
        const char *use = likely_use(arena, rules, sheet, i);
        if (use == NULL && could_be_names(sheet, i))
            use = role_word(COLUMN_NAME);
        matches[i].use = use != NULL && table_get(&taken, use) == NULL ? use : role_word(COLUMN_TEXT);
        table_put(arena, &taken, matches[i].use, matches);
    }
    return matches;
}

static bool names_file(void *file, const Node *node)
{
    if (node->kind != NODE_UNITS_FROM || !starts_with(file, node->name.text))
        return false;
    const char *const ending = (const char *)file + strlen(node->name.text);
    return *ending == '\0' || strcmp(ending, ".csv") == 0;
}

const Node *find_units_from(const Node *node, const char *file)
{
    return find_node(node, names_file, (void *)file);
}

static const char *units_from_text(Arena *arena, const char *file, const Sheet *sheet, const Match *matches)
{
    Text lines = {.arena = arena};
    for (size_t i = 0; i < sheet->columns.count; i++) {
        const Name heading = sheet->columns.items[i].heading;
        const Column plain = column_headed(arena, (Cell){.text = heading.text});
        const char *const implied =
            plain.role != COLUMN_FIELD ? role_word(plain.role) : field_word(arena, plain.name);
        const char *const measure = matches[i].measure;
        const bool needs_measure =
            *measure != '\0' && (plain.measure == NULL || strcmp(plain.measure, measure) != 0);
        if (*heading.text != '\0' && (needs_measure || strcmp(name_key(arena, matches[i].use), implied) != 0))
            text_format(&lines, "    column %s is %s%s%s\n", line_word(arena, heading.text), matches[i].use,
                        needs_measure ? " in " : "", needs_measure ? line_word(arena, measure) : "");
    }
    return arena_format(arena, lines.length > 0 ? "units from %s {\n%s  }" : "units from %s%s",
                        csv_quoted(arena, file), text_string(&lines));
}

void write_units_from(TextEdits *edits, const Node *side, const char *file, const Sheet *sheet,
                      const Match *matches)
{
    Arena *const arena = edits->arena;
    const char *const entry = units_from_text(arena, file, sheet, matches);
    const Node *const existing = find_units_from(side, file);
    if (existing != NULL) {
        replace_text(edits, existing->span, entry);
    } else if (strchr(span_text(arena, side->span), '\n') != NULL) {
        add_within(edits, side, entry);
    } else {
        Text body = {.arena = arena};
        EACH (const Node, item, side->items)
            text_format(&body, "  %s\n", span_text(arena, item->span));
        replace_text(edits, (Span){side->span.source, side->name.span.end, side->span.end},
                     arena_format(arena, " {\n%s  %s\n}", text_string(&body), entry));
    }
}
