/* The formatter. It keeps the author's lines, and sets their indentation and spacing. A wide gap stays where
 * it lines something up with a nearby line, and the rows of a chart are always lined up. */
#include "syntax/format.h"

#include "libraries/unicode.h"

#include "parser.h"
#include "syntax/spacing.h"

#include <string.h>

enum { INDENT = 2, NEARBY_LINES = 3, MOST_PASSES = 8, WIDEST_ALIGNMENT = 200, WIDEST_MENDING = 16 };

/* A token, with its column before and after. */
typedef struct {
    const Token *token;
    const char *text;
    size_t width, old_gap, old_column, column;
} Piece;

typedef LIST(Piece) Line;

/* A bracket that is still open, and the first piece of the statement that opened it. */
typedef struct {
    const Piece *bracket, *statement;
    bool hangs; /* Its contents start on its own line. */
} Opening;

typedef struct {
    Arena *arena;
    const SignRole *signs;
    bool keeps_alignment;
    LIST(Line) lines;
    LIST(Opening) open;
    const Piece *statement;
    size_t last_indent;
} Formatter;

static void cut_into_lines(Formatter *f, const Token *start)
{
    Line line = {0};
    size_t column = 0, offset = 0;
    for (const Token *token = start->following; token != NULL; token = token->following) {
        const char *source = token->span.source->text;
        size_t gap = text_width(source + offset, token->span.start - offset);
        offset = token->span.end;
        if (token->kind == T_NEWLINE || token->kind == T_END) {
            PUSH(f->arena, f->lines, line);
            line = (Line){0};
            column = 0;
            continue;
        }
        const char *text = house_spelling(f->arena, token);
        PUSH(f->arena, line, ((Piece){token, text, text_width(text, strlen(text)), gap, column + gap, 0}));
        column += gap + text_width(source + token->span.start, offset - token->span.start);
    }
}

static bool is_comment(const Piece *piece)
{
    return piece->token->kind == T_COMMENT;
}

/* The line's pieces, short of any comment. */
static size_t code_count(const Line *line)
{
    return line->count - (line->count > 0 && is_comment(&line->items[line->count - 1]));
}

static bool lines_up_with(const Piece *piece, const Line *other)
{
    for (size_t i = 1; i < other->count && other->items[i].old_column <= piece->old_column; i++) {
        const Piece *twin = &other->items[i];
        bool alike = twin->token->role == piece->token->role || twin[-1].token->role == piece[-1].token->role;
        if (twin->old_column == piece->old_column && twin->old_gap > 0 && alike)
            return true;
    }
    return false;
}

static bool is_aligned(const Formatter *f, size_t index, const Piece *piece)
{
    if (!f->keeps_alignment || piece->old_column > WIDEST_ALIGNMENT)
        return false;
    for (size_t i = index; i-- > 0 && index - i <= NEARBY_LINES && f->lines.items[i].count > 0;)
        if (lines_up_with(piece, &f->lines.items[i]))
            return true;
    for (size_t i = index + 1; i < f->lines.count && i - index <= NEARBY_LINES && f->lines.items[i].count > 0;
         i++)
        if (lines_up_with(piece, &f->lines.items[i]))
            return true;
    return false;
}

static void space_line(const Formatter *f, size_t index)
{
    const Line *line = &f->lines.items[index];
    const Piece *first = &line->items[0];
    for (Piece *piece = line->items + 1; piece < line->items + line->count; piece++) {
        size_t gap = is_comment(piece) ? 1 : house_gap(f->signs, piece[-1].token, piece->token);
        size_t kept = first->column + piece->old_column - first->old_column;
        piece->column = piece[-1].column + piece[-1].width + gap;
        if (gap > 0 && piece->old_gap > 1 && kept > piece->column && is_aligned(f, index, piece))
            piece->column = kept;
        else if (is_comment(piece) && piece->old_gap > 1)
            piece->column += piece->old_gap - 1;
    }
}

static const Opening *innermost(const Formatter *f)
{
    return f->open.count > 0 ? &f->open.items[f->open.count - 1] : NULL;
}

/* A comment stands where the code after it would. */
static const Token *code_from(const Token *token)
{
    while (token->kind == T_COMMENT || token->kind == T_NEWLINE || token->kind == T_RULING)
        token = token->following;
    return token;
}

static bool starts_statement(const Formatter *f, const Token *token)
{
    int before = token->previous->kind;
    bool in_braces = innermost(f) != NULL && innermost(f)->bracket->token->kind == '{';
    bool starts_entry = before == ',' && in_braces && f->statement->token->role != T_GIVE;
    return before == T_NEWLINE || before == ';' || before == '{' || starts_entry;
}

static size_t indent_for(const Formatter *f, const Piece *piece)
{
    const Token *code = code_from(piece->token);
    const Opening *open = innermost(f);
    if (open != NULL && piece->token == open->bracket->token->partner)
        return open->statement->column;
    if (open != NULL && open->hangs && piece->old_column == open->bracket[1].old_column)
        return open->bracket[1].column;
    if (starts_statement(f, code) || code->kind == '}' || code->kind == T_END)
        return open != NULL ? open->statement->column + INDENT : 0;
    if (code->kind == '{' || (code->role == T_ELSE && code->previous->kind == '}'))
        return f->statement->column;
    size_t kept =
        piece->old_column > f->statement->old_column ? piece->old_column - f->statement->old_column : 0;
    return f->statement->column + (kept > 0 ? kept : INDENT);
}

/* A comment that goes on from the one at the end of the line above stays under it. */
static const Piece *comment_above(const Formatter *f, size_t index)
{
    const Line *above = index > 0 ? &f->lines.items[index - 1] : NULL;
    const Piece *piece = f->lines.items[index].items;
    if (above == NULL || code_count(above) == above->count || !is_comment(piece))
        return NULL;
    const Piece *comment = &above->items[above->count - 1];
    return comment->old_column == piece->old_column ? comment : NULL;
}

static void track_brackets(Formatter *f, const Line *line)
{
    size_t count = code_count(line);
    for (size_t i = 0; i < count; i++) {
        const Token *token = line->items[i].token;
        if (token->partner != NULL && token->partner->span.start > token->span.start)
            PUSH(f->arena, f->open, ((Opening){&line->items[i], f->statement, i + 1 < count}));
        else if (token->partner != NULL)
            f->statement = f->open.items[--f->open.count].statement;
    }
}

static void place_line(Formatter *f, size_t index)
{
    const Line *line = &f->lines.items[index];
    Piece *first = line->items;
    const Piece *above = comment_above(f, index);
    first->column = above != NULL ? above->column : indent_for(f, first);
    if (code_count(line) > 0 && first->token->kind != T_RULING) {
        /* After these, it is the deeper indentation that makes the line go on. */
        int before = first->token->previous->role;
        bool must_be_deeper =
            before == '=' || before == T_EQUAL || before == T_THEN || before == T_ELSE || before == T_WHERE;
        if (must_be_deeper && first->token->kind != '{' && first->column <= f->last_indent)
            first->column = f->last_indent + INDENT;
        if (starts_statement(f, first->token) && first->token->kind != '}')
            f->statement = first;
        f->last_indent = first->column;
    }
    space_line(f, index);
    track_brackets(f, line);
}

/* What follows the label of a line such as `"Long range": -1`, or NULL. */
static Piece *labelled_value(const Line *line)
{
    for (size_t i = 1; i + 1 < code_count(line) && line->items[i].token->partner == NULL; i++)
        if (line->items[i].token->kind == ':')
            return &line->items[i + 1];
    return NULL;
}

static size_t label_end(const Piece *value)
{
    return value[-1].column + value[-1].width;
}

/* Values that were lined up until a line was added or changed are lined up again. */
static void mend_run(const Line *first, const Line *end)
{
    size_t longest = 0, shortest = SIZE_MAX;
    bool was_meant = false, is_ragged = false;
    for (const Line *line = first; line < end; line++) {
        const Piece *value = labelled_value(line);
        longest = label_end(value) > longest ? label_end(value) : longest;
        shortest = label_end(value) < shortest ? label_end(value) : shortest;
        was_meant = was_meant || value->old_gap > 1;
        is_ragged = is_ragged || value->column != labelled_value(first)->column;
    }
    if (!was_meant || !is_ragged || longest - shortest > WIDEST_MENDING)
        return;
    for (const Line *line = first; line < end; line++) {
        size_t from = labelled_value(line)->column;
        for (Piece *piece = labelled_value(line); piece < line->items + line->count; piece++)
            piece->column = piece->column - from + longest + 1;
    }
}

static void mend_labels(const Formatter *f)
{
    const Line *last = f->lines.items + f->lines.count;
    for (const Line *first = f->lines.items, *end; first < last; first = end) {
        end = first + 1;
        if (labelled_value(first) == NULL)
            continue;
        while (end < last && labelled_value(end) != NULL && end->items->column == first->items->column &&
               end->items->token->keyword == first->items->token->keyword)
            end++;
        mend_run(first, end);
    }
}

static bool is_chart_row(const Line *line)
{
    size_t count = code_count(line);
    for (size_t i = 0; i < count; i++)
        if (line->items[i].token->kind == ';')
            return false;
    return count > 0 && line->items[0].token->kind == '|' && line->items[count - 1].token->kind == '|';
}

static bool is_ruling(const Line *line)
{
    return code_count(line) == 1 && line->items[0].token->kind == T_RULING;
}

typedef LIST(size_t) Widths;

/* Lays the row out with no cell narrower than its width, and widens those that are too narrow. */
static void fit_row(const Formatter *f, const Line *row, Widths *widths)
{
    size_t cell = 0, bar = row->items[0].column;
    for (Piece *piece = row->items + 1; piece < row->items + row->count; piece++) {
        size_t gap = is_comment(piece) ? piece->old_gap : house_gap(f->signs, piece[-1].token, piece->token);
        piece->column = piece[-1].column + piece[-1].width + (is_comment(piece) && gap == 0 ? 1 : gap);
        if (piece->token->kind != '|')
            continue;
        if (cell == widths->count)
            PUSH(f->arena, *widths, 0);
        size_t width = piece->column - bar;
        if (width > widths->items[cell] && width <= WIDEST_ALIGNMENT)
            widths->items[cell] = width;
        bar = piece->column = bar + (width > widths->items[cell] ? width : widths->items[cell]);
        cell++;
    }
}

static void redraw_ruling(const Formatter *f, const Line *line, Widths widths)
{
    Text ruling = {.arena = f->arena};
    text_add(&ruling, "|");
    for (size_t cell = 0; cell < widths.count && ruling.length < WIDEST_ALIGNMENT; cell++) {
        for (size_t i = 1; i < widths.items[cell] || i < 3; i++)
            text_add(&ruling, "-");
        text_add(&ruling, "|");
    }
    line->items[0].text = ruling.bytes;
    line->items[0].width = ruling.length;
    if (line->count > 1)
        line->items[1].column = line->items[0].column + ruling.length + 1;
}

/* Gives the line after the chart that starts at this one. */
static size_t align_chart(const Formatter *f, size_t first)
{
    const Line *lines = f->lines.items;
    Widths widths = {0};
    size_t end = first;
    for (; end < f->lines.count &&
           (is_chart_row(&lines[end]) || is_ruling(&lines[end]) || code_count(&lines[end]) == 0);
         end++)
        if (is_chart_row(&lines[end]))
            fit_row(f, &lines[end], &widths);
    for (size_t i = first; i < end; i++) {
        if (is_chart_row(&lines[i]))
            fit_row(f, &lines[i], &widths);
        else if (is_ruling(&lines[i]) && widths.count > 0)
            redraw_ruling(f, &lines[i], widths);
    }
    return end;
}

/* One empty line is enough, and there is none just inside braces. */
static const char *join_lines(const Formatter *f)
{
    Text out = {.arena = f->arena};
    const Line *above = NULL;
    for (const Line *line = f->lines.items; line < f->lines.items + f->lines.count; line++) {
        if (line->count == 0)
            continue;
        if (above != NULL && above + 1 < line && above->items[above->count - 1].token->kind != '{' &&
            line->items[0].token->kind != '}')
            text_add(&out, "\n");
        size_t column = 0;
        for (const Piece *piece = line->items; piece < line->items + line->count; piece++) {
            text_format(&out, "%*s%s", (int)(piece->column - column), "", piece->text);
            column = piece->column + piece->width;
        }
        text_add(&out, "\n");
        above = line;
    }
    return text_string(&out);
}

static const char *format_once(Arena *arena, const SyntaxFile *file, const Token *tokens,
                               bool keeps_alignment)
{
    Formatter f = {.arena = arena, .signs = find_signs(arena, file), .keeps_alignment = keeps_alignment};
    cut_into_lines(&f, tokens);
    for (size_t i = 0; i < f.lines.count; i++)
        if (f.lines.items[i].count > 0)
            place_line(&f, i);
    if (keeps_alignment)
        mend_labels(&f);
    for (size_t i = 0; i < f.lines.count;)
        i = is_chart_row(&f.lines.items[i]) || is_ruling(&f.lines.items[i]) ? align_chart(&f, i) : i + 1;
    return join_lines(&f);
}

static bool same_meaning(const SyntaxFile *a, const SyntaxFile *b)
{
    if (!node_equal(a->header, b->header) || a->declarations.count != b->declarations.count ||
        a->comments.count != b->comments.count)
        return false;
    for (size_t i = 0; i < a->declarations.count; i++)
        if (!node_equal(a->declarations.items[i], b->declarations.items[i]))
            return false;
    return true;
}

/* NULL unless the text means what the original does. Each pass has memory of its own, as a tree is large. */
static const char *format_again(Compilation *c, const SyntaxFile *original, const char *text,
                                bool keeps_alignment)
{
    Compilation *scratch = compilation_within(c);
    Token *tokens;
    const SyntaxFile *file =
        parse_with_tokens(scratch, source_from_text(scratch->arena, "", text, strlen(text)), &tokens);
    const char *again = NULL;
    if (!has_errors(scratch) && same_meaning(original, file))
        again = arena_format(c->arena, "%s", format_once(scratch->arena, file, tokens, keeps_alignment));
    compilation_free(scratch);
    return again;
}

const char *format_source(Compilation *c, const Source *source)
{
    Token *tokens;
    const SyntaxFile *file = parse_with_tokens(c, source, &tokens);
    if (has_errors(c))
        return NULL;
    const char *before = source->text, *after = format_once(c->arena, file, tokens, true);
    /* Closing one gap can leave another with nothing to line up with, so this goes on until it settles. */
    for (int pass = 1; after != NULL && strcmp(before, after) != 0; pass++) {
        before = after;
        after = pass < 2 * MOST_PASSES ? format_again(c, file, before, pass < MOST_PASSES) : NULL;
    }
    if (after == NULL)
        report_error(c, (Span){.source = source},
                     "this file cannot be laid out without changing its meaning, so it is left alone");
    return after;
}
