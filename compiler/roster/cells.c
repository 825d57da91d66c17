/* The names and values in a roster's cells. */
#include "roster/sheet.h"

#include "libraries/csv_text.h"
#include "roster/roster.h"
#include "support/paths.h"
#include "syntax/reader.h"

#include <ctype.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

bool needs_apostrophe(const char *text)
{
    return text[0] != '\0' && strchr("=+-@", text[strspn(text, "'")]) != NULL &&
           text[strspn(text, "'")] != '\0';
}

void add_csv_cell(Text *row, const char *text)
{
    bool is_negative_number =
        text[0] == '-' && text[1] != '\0' && text[1 + strspn(text + 1, "0123456789.")] == '\0';
    if (needs_apostrophe(text) && !is_negative_number)
        text = arena_format(row->arena, "'%s", text);
    text_format(row, "%s,", strpbrk(text, "\",;\t") != NULL ? csv_quoted(row->arena, text) : text);
}

static const char *unguarded(const char *text)
{
    return text[0] == '\'' && needs_apostrophe(text) ? text + 1 : text;
}

static Name name_from(Arena *arena, const char *text, Span span)
{
    char *name = arena_format(arena, "%s", text + strspn(text, " "));
    for (char *at = name; (at = strpbrk(at, "\n\t")) != NULL;)
        *at = ' ';
    for (size_t length = strlen(name); length > 0 && name[length - 1] == ' '; length--)
        name[length - 1] = '\0';
    return (Name){name, name_key(arena, name), span, true};
}

Name cell_name(Arena *arena, Cell cell)
{
    return name_from(arena, unguarded(cell.text), cell.span);
}

/* Gives what follows the closing quote mark. */
static const char *read_quoted(const char *at, Text *name)
{
    for (at++; *at != '\0'; at++) {
        if (*at == '"' && *++at != '"')
            break;
        text_add_bytes(name, at, 1);
    }
    return at;
}

NameList cell_names(Arena *arena, Cell cell, const char *separators)
{
    NameList names = {0};
    for (const char *at = unguarded(cell.text); *at != '\0'; at += *at != '\0') {
        Text text = {.arena = arena};
        at += strspn(at, " ");
        if (*at == '"')
            at = read_quoted(at, &text);
        size_t length = strcspn(at, separators);
        text_add_bytes(&text, at, length);
        at += length;
        Name name = name_from(arena, text_string(&text), cell.span);
        if (name.key[0] != '\0' || separators[0] == '\0')
            PUSH(arena, names, name);
    }
    return names;
}

static void move_to_cell(Node *node, Span span)
{
    node->span = node->name.span = span;
    for (Child child = {.parent = node}; next_child(&child);)
        move_to_cell(child.node, span);
}

/* Names such as Light-Horse, 12 pdr and Rank and File would parse as calculations. */
static bool has_loose_word(const Node *node)
{
    if (node->kind == NODE_DICE && node->value->kind == NODE_NAME)
        return node->value->span.end == node->span.end;
    bool found = node->kind == NODE_NAME || node->kind == NODE_CALL;
    for (Child child = {.parent = node}; !found && node->kind != NODE_LIST && next_child(&child);)
        found = has_loose_word(child.node);
    return found;
}

static bool is_whole_value(const Node *node)
{
    return node->kind == NODE_NAME || node->kind == NODE_DOT || node->kind == NODE_LIST ||
           !has_loose_word(node);
}

static bool is_amount(const char *text)
{
    text += *text == '-' || *text == '+';
    return *text != '\0' && text[strspn(text, "0123456789.,")] == '\0';
}

/* A comma between digits is a decimal comma, unless it parts the two halves of a point. */
static const char *with_decimal_points(Arena *arena, const char *text)
{
    char *copy = arena_format(arena, "%s", text);
    for (char *at = copy; *at != '\0'; at++)
        if (*at == ',' && at > copy && strchr(DIGITS, at[-1]) != NULL && strspn(at + 1, DIGITS) > 0)
            *at = '.';
    return copy;
}

/* Three decimals are rare but real in inches and centimetres, where 24.500 can be nothing else. But 1.200 is
 * doubtful, and so is a decimal comma in a file that is parted by commas. */
static bool may_have_thousands(Cell cell, const char *text, const char *measure)
{
    const bool is_bare = text[strspn(text, "+-0123456789,. ")] == '\0';
    for (const char *first = text; *(first += strcspn(first, DIGITS)) != '\0';) {
        const char *const mark = first + strspn(first, DIGITS);
        const bool is_grouped = *first != '0' && mark - first <= 3 && *mark != '\0' &&
                                strchr(is_bare ? ",. " : ",", *mark) != NULL && strspn(mark + 1, DIGITS) == 3;
        if (is_grouped && ((is_bare && (measure == NULL || strcmp(measure, "mm") == 0)) ||
                           (mark[3] == '0' && mark - first == 1) || *mark == ' ' ||
                           (*mark == ',' && (cell.is_among_commas || strstr(mark, "mm") != NULL))))
            return true;
        first = mark + (*mark != '\0' ? 1 + strspn(mark + 1, DIGITS) : 0);
    }
    return false;
}

/* A size, a range or some dice, such as 60 x 35, 0-12 or 2d6, with no unit of its own. */
static bool is_unmeasured(const char *key)
{
    const size_t length = strlen(key);
    const char *rest = key;
    skip_prefix(&rest, "up to ");
    do
        rest += strspn(rest, "0123456789.,xd-/ ");
    while (skip_prefix(&rest, "to ") || skip_prefix(&rest, "×") || skip_prefix(&rest, "½"));
    return *rest == '\0' && strpbrk(key, DIGITS) != NULL && strchr("xd", key[length - 1]) == NULL;
}

static const char *as_rules_text(Arena *arena, const char *text, const char *measure)
{
    const char *key = name_key(arena, text);
    if (strcmp(key, "true") == 0 || strcmp(key, "false") == 0)
        return key[0] == 't' ? "yes" : "no";
    if (text[0] == '"' || text[0] == '[')
        return text;
    if (is_amount(key))
        return arena_format(arena, "%s%s", with_decimal_points(arena, key), measure != NULL ? measure : "");
    if (measure != NULL && is_unmeasured(key))
        return arena_format(arena, "%s%s%s", with_decimal_points(arena, key),
                            isalpha((unsigned char)*measure) ? " " : "", measure);
    text = with_decimal_points(arena, text);
    return text[0] != '(' && strchr(text, ',') != NULL ? arena_format(arena, "(%s)", text) : text;
}

static bool has_letters(const char *text)
{
    for (; *text != '\0'; text++)
        if ((*text | 0x20) >= 'a' && (*text | 0x20) <= 'z')
            return true;
    return false;
}

Node *cell_value(Compilation *c, Cell cell, const char *measure)
{
    const char *text = unguarded(cell.text);
    Compilation trial = {.arena = c->arena};
    Node *value = strchr(text, '#') == NULL || text[0] == '"' || text[0] == '['
                      ? parse_value(&trial, "cell", as_rules_text(c->arena, text, measure))
                      : NULL;
    const bool is_value = value != NULL && is_whole_value(value);
    if (strchr("\"[", text[0]) == NULL && (is_value || !has_letters(text)) &&
        may_have_thousands(cell, text, measure)) {
        add_hint(c, report_error(c, cell.span, "%s could be read in more than one way", text),
                 "format the column so that nothing separates the thousands, and no decimal ends in 0");
        return NULL;
    }
    if (is_value) {
        value->flags &= ~(uint32_t)FLAG_PARENTHESISED;
        move_to_cell(value, cell.span);
        return unless_a_range(&(Parser){.c = c}, value);
    }
    if (has_errors(&trial) && !has_letters(text) && strspn(text, "0123456789([") > 0 &&
        !has_ending(text, "++") && !has_ending(text, "%")) {
        report_error(c, cell.span, "%s", trial.diagnostics.items[0]->message)->remarks =
            trial.diagnostics.items[0]->remarks;
        return NULL;
    }
    value = node_new(c->arena, NODE_NAME, cell.span);
    value->name = cell_name(c->arena, cell);
    return value;
}

static bool is_among(const char *key, const char *const *words)
{
    while (*words != NULL && strcmp(key, *words) != 0)
        words++;
    return *words != NULL;
}

/* `2 x MG; Heavy Flamer` is [2 x "MG", "Heavy Flamer"]. */
static const char *as_list(Arena *arena, const char *text)
{
    Text list = {.arena = arena};
    for (const char *item = text; *(item += strspn(item, ",; ")) != '\0'; item += strcspn(item, ",;")) {
        const size_t digits = strspn(item, DIGITS);
        const char *name = item + digits + strspn(item + digits, " ");
        const bool is_counted = digits > 0 && (skip_prefix(&name, "x ") || skip_prefix(&name, "X ") ||
                                               skip_prefix(&name, "×") || skip_prefix(&name, "*"));
        name = is_counted ? name + strspn(name, " ") : item;
        const char *const quote = *name == '"' ? "" : "\"";
        text_format(&list, "%s%.*s%s%s%.*s%s", list.length > 0 ? ", " : "", is_counted ? (int)digits : 0,
                    item, is_counted ? " x " : "", quote, (int)strcspn(name, ",;"), name, quote);
    }
    return arena_format(arena, "[%s]", text_string(&list));
}

/* The cell as the rules would have it. */
static const char *spelt_out(Arena *arena, const Node *cell, Name field, CellForm form)
{
    static const char *const TICKS[] = {"y", "t", "1", "✓", "✔", "☑", NULL};
    static const char *const CROSSES[] = {"n", "f", "0", "✗", "✘", "☐", NULL};
    const char *const key = cell->name.key, *const text = cell->name.text;
    const size_t digits = strspn(key, "+-0123456789., ");
    const char *const word = key + digits;
    char *copy = NULL;
    switch (form) {
    case CELL_FLAG:
        return is_among(key, TICKS) ? "yes" : is_among(key, CROSSES) ? "no" : text;
    case CELL_NUMBER:
        if (digits > 0 && (is_word_for_points(word) || abbreviates(word, field.key) ||
                           strcmp(word, cell->subject->name.key) == 0))
            return arena_copy(arena, key, digits - (key[digits - 1] == ' '));
        break;
    case CELL_SIZE:
        copy = arena_format(arena, "%s", text);
        if (strchr(copy, '*') != NULL && isdigit((unsigned char)*copy))
            *strchr(copy, '*') = 'x';
        return copy;
    case CELL_SET:
        return text[0] == '[' ? text : as_list(arena, text);
    case CELL_OR_MORE:
    case CELL_UP_TO:
    case CELL_ANY:
        break;
    }
    return text;
}

Node *value_of_cell(Compilation *c, const Node *cell, Name field, CellForm form)
{
    const char *const text = spelt_out(c->arena, cell, field, form);
    /* Any apostrophe that guarded it has gone, and cell_value would take off one more. */
    const Cell spelt = {text[0] == '\'' && needs_apostrophe(text) ? arena_format(c->arena, "'%s", text)
                                                                  : text,
                        cell->span, has_flag(cell, FLAG_AMONG_COMMAS)};
    Node *const value = cell_value(c, spelt, cell->extra != NULL ? cell->extra->name.key : NULL);
    if (value == NULL || node_class(value) != CLASS_AMOUNT || (form != CELL_OR_MORE && form != CELL_UP_TO))
        return value;
    Node *const range = node_new(c->arena, NODE_RANGE, cell->span);
    *(form == CELL_OR_MORE ? &range->subject : &range->value) = value;
    return range;
}
