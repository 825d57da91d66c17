/* The preprocessor's directives: which files are read, and which of their lines. */
#include "wasm/tokens.h"

#include "support/assets.h"

#include <string.h>

enum { MOST_OPEN_FILES = 32 };

void c_include(Preprocessor *pp, const char *file, const char *text, size_t length)
{
    const Lexer lexer = c_lexer(pp->unit, (Position){file, 1}, text, length);
    PUSH(pp->unit->arena, pp->files, lexer);
}

static bool is_word(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME && strcmp(token->name->text, word) == 0;
}

static Name *only_name(Preprocessor *pp, Position at, Tokens line)
{
    if (line.count != 1 || line.items[0].kind != TOKEN_NAME)
        c_fail(pp->unit, at, "expected the name of a macro");
    return line.items[0].name;
}

static const char *spelling_of(Preprocessor *pp, Tokens line)
{
    Text text = {.arena = pp->unit->arena};
    for (size_t i = 0; i < line.count; i++) {
        text_add(&text, i > 0 && line.items[i].follows_space ? " " : "");
        text_add_bytes(&text, line.items[i].text, line.items[i].length);
    }
    return text_string(&text);
}

static void include_header(Preprocessor *pp, Position at, Tokens line)
{
    Arena *const arena = pp->unit->arena;
    const char *const written = spelling_of(pp, line);
    const size_t length = strlen(written);
    if (length < 2 || !(written[0] == '<' ? ends_with(written, ">") : line.items[0].kind == TOKEN_STRING))
        c_fail(pp->unit, at, "expected the name of a header");
    const char *const name = arena_copy(arena, written + 1, length - 2);
    const char *text = asset_text(arena_format(arena, "runtime/include/%s", name));
    if (text == NULL)
        text = asset_text(arena_format(arena, "compiler/wasm/assets/%s.in", name));
    if (text == NULL)
        c_fail(pp->unit, at, "the header %s is not built in", written);
    if (pp->files.count == MOST_OPEN_FILES)
        c_fail(pp->unit, at, "headers are nested too deeply");
    c_spend(pp->unit, at, strlen(text));
    c_include(pp, name, text, strlen(text));
}

/* ---- Conditionals ---- */

static Token truth_token(Position at, bool truth)
{
    return (Token){.kind = TOKEN_NUMBER, .text = truth ? "1" : "0", .length = 1, .at = at};
}

static Tokens with_defined_answered(Preprocessor *pp, Position at, Tokens line)
{
    Tokens answered = {0};
    for (size_t i = 0; i < line.count; i++) {
        Token token = line.items[i];
        if (is_word(&token, "defined")) {
            const bool has_brackets =
                i + 3 < line.count && line.items[i + 1].kind == '(' && line.items[i + 3].kind == ')';
            const size_t name = i + 1 + has_brackets;
            if (name == line.count || line.items[name].kind != TOKEN_NAME)
                c_fail(pp->unit, at, "expected the name of a macro");
            token = truth_token(at, line.items[name].name->macro != NULL);
            i = name + has_brackets;
        }
        PUSH(pp->unit->arena, answered, token);
    }
    return answered;
}

static bool test_holds(Preprocessor *pp, const Token *directive, Tokens line)
{
    const Position at = directive->at;
    if (is_word(directive, "ifdef") || is_word(directive, "ifndef"))
        return (only_name(pp, at, line)->macro != NULL) == is_word(directive, "ifdef");
    if (is_word(directive, "else"))
        return true;
    line = with_defined_answered(pp, at, line);
    line = c_expand(pp, at, line.items, line.count);
    for (size_t i = 0; i < line.count; i++) {
        if (line.items[i].kind == TOKEN_NAME)
            line.items[i] = truth_token(at, false);
    }
    return c_condition_holds(pp->unit, at, line);
}

static bool is_skipping(const Preprocessor *pp)
{
    return pp->conditionals.count > 0 && !pp->conditionals.items[pp->conditionals.count - 1].is_taking;
}

/* False if it is another kind of directive. */
static bool obey_conditional(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (is_word(directive, "if") || is_word(directive, "ifdef") || is_word(directive, "ifndef")) {
        const Conditional opened = {.at = directive->at, .is_decided = is_skipping(pp)};
        PUSH(pp->unit->arena, pp->conditionals, opened);
    } else if (!is_word(directive, "elif") && !is_word(directive, "else") && !is_word(directive, "endif")) {
        return false;
    } else if (pp->conditionals.count == 0) {
        c_fail(pp->unit, directive->at, "this #%s has no #if", directive->name->text);
    }
    if (is_word(directive, "endif")) {
        pp->conditionals.count--;
        return true;
    }
    Conditional *const open = &pp->conditionals.items[pp->conditionals.count - 1];
    if (open->has_had_else)
        c_fail(pp->unit, directive->at, "this #%s follows an #else", directive->name->text);
    open->has_had_else = is_word(directive, "else");
    open->is_taking = !open->is_decided && test_holds(pp, directive, line);
    open->is_decided |= open->is_taking;
    return true;
}

/* ---- Lines ---- */

static void obey_directive(Preprocessor *pp, Lexer *lexer)
{
    if (lexer->ahead.starts_line)
        return;
    const Token directive = c_lex(lexer);
    const bool is_ignored = is_word(&directive, "line");
    Tokens line = {0};
    while (!lexer->ahead.starts_line) {
        const Token token = c_lex(lexer);
        if (!is_ignored)
            PUSH(pp->unit->arena, line, token);
    }
    if (is_ignored || obey_conditional(pp, &directive, line) || is_skipping(pp))
        return;
    if (is_word(&directive, "define"))
        c_define(pp, directive.at, line.items, line.count);
    else if (is_word(&directive, "undef"))
        only_name(pp, directive.at, line)->macro = NULL;
    else if (is_word(&directive, "include"))
        include_header(pp, directive.at, line);
    else if (is_word(&directive, "error"))
        c_fail(pp->unit, directive.at, "#error %s", spelling_of(pp, line));
    else if (!is_word(&directive, "pragma") || !starts_with(spelling_of(pp, line), "GCC diagnostic"))
        c_fail(pp->unit, directive.at, "#%.*s is not supported", (int)directive.length, directive.text);
}

Token c_next_in_file(Preprocessor *pp)
{
    for (;;) {
        Lexer *const lexer = &pp->files.items[pp->files.count - 1];
        const Token token = c_lex(lexer);
        if (token.kind == '#' && token.starts_line)
            obey_directive(pp, lexer);
        else if (token.kind == TOKEN_END && pp->files.count > 1)
            pp->files.count--;
        else if (token.kind == TOKEN_END && pp->conditionals.count > 0)
            c_fail(pp->unit, pp->conditionals.items[pp->conditionals.count - 1].at, "this #if has no #endif");
        else if (!is_skipping(pp))
            return token;
    }
}
