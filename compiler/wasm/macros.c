/* Defines and expands macros. Expansions wait on a stack to be read, and a macro stays switched off for as
 * long as its own is there. */
#include "wasm/tokens.h"

#include <string.h>

enum { MOST_PARAMETERS = 127 };

typedef LIST(Name *) Names;

typedef struct {
    Tokens written, expanded;
    bool is_expanded;
} Argument;

/* ---- Defining ---- */

/* Gives the place after the closing bracket. */
static size_t read_parameters(Unit *unit, const Token *line, size_t count, Macro *macro, Names *parameters)
{
    if (count > 2 && line[2].kind == ')')
        return 3;
    for (size_t i = 2; i + 1 < count && parameters->count < MOST_PARAMETERS; i += 2) {
        macro->is_variadic = line[i].kind == TOKEN_ELLIPSIS;
        if (!macro->is_variadic && line[i].kind != TOKEN_NAME)
            break;
        Name *const name =
            macro->is_variadic ? c_name(unit, "__VA_ARGS__", strlen("__VA_ARGS__")) : line[i].name;
        PUSH(unit->arena, *parameters, name);
        if (line[i + 1].kind == ')')
            return i + 2;
        if (line[i + 1].kind != ',' || macro->is_variadic)
            break;
    }
    c_fail(unit, line[0].at, "the parameters of this macro are not a list of names");
}

static Token as_parameter(Token token, Names parameters)
{
    for (uint32_t i = 0; token.kind == TOKEN_NAME && i < parameters.count; i++) {
        if (token.name == parameters.items[i]) {
            token.kind = TOKEN_PARAMETER;
            token.parameter = i;
        }
    }
    return token;
}

void c_define(Preprocessor *pp, Position at, const Token *line, size_t count)
{
    Unit *const unit = pp->unit;
    if (count == 0 || line[0].kind != TOKEN_NAME)
        c_fail(unit, at, "expected the name of a macro");
    Macro *const macro = NEW(unit->arena, Macro);
    Names parameters = {0};
    macro->takes_arguments = count > 1 && line[1].kind == '(' && !line[1].follows_space;
    const size_t first = macro->takes_arguments ? read_parameters(unit, line, count, macro, &parameters) : 1;
    macro->parameter_count = parameters.count;
    for (size_t i = first; i < count; i++) {
        if (line[i].kind == TOKEN_PASTE && (i == first || i + 1 == count))
            c_fail(unit, at, "## needs something on each side");
        PUSH(unit->arena, macro->body, as_parameter(line[i], parameters));
    }
    line[0].name->macro = macro;
}

/* ---- Reading ---- */

static Token next_unexpanded(Preprocessor *pp)
{
    for (; pp->expansions.count > 0; pp->expansions.count--) {
        Expansion *const top = &pp->expansions.items[pp->expansions.count - 1];
        if (top->left > 0) {
            Token token = *top->next++;
            top->left--;
            if (token.kind == TOKEN_NAME && token.name->macro != NULL && token.name->macro->is_expanding)
                token.never_expands = true;
            return token;
        }
        if (top->is_isolated)
            return (Token){.kind = TOKEN_END};
        if (top->macro != NULL)
            top->macro->is_expanding = false;
    }
    return c_next_in_file(pp);
}

static bool accept_opening_bracket(Preprocessor *pp)
{
    const Token token = next_unexpanded(pp);
    if (token.kind != '(' && token.kind != TOKEN_END) {
        Token *const kept = NEW(pp->unit->arena, Token);
        *kept = token;
        PUSH(pp->unit->arena, pp->expansions, ((Expansion){.next = kept, .left = 1}));
    }
    return token.kind == '(';
}

static Argument *read_arguments(Preprocessor *pp, const Token *use, const Macro *macro)
{
    Unit *const unit = pp->unit;
    Argument *const arguments = NEW_ARRAY(unit->arena, Argument, macro->parameter_count + 1);
    size_t place = 0, open_brackets = 0;
    for (Token token; (token = next_unexpanded(pp)).kind != ')' || open_brackets > 0;) {
        c_spend(unit, use->at, 1);
        if (token.kind == TOKEN_END)
            c_fail(unit, use->at, "the arguments of %s never end", use->name->text);
        const bool takes_the_rest = macro->is_variadic && place + 1 == macro->parameter_count;
        if (token.kind == ',' && open_brackets == 0 && !takes_the_rest)
            place++;
        else
            PUSH(unit->arena, arguments[place].written, token);
        if (place >= macro->parameter_count)
            c_fail(unit, use->at, "%s has too many arguments", use->name->text);
        open_brackets = open_brackets + (token.kind == '(') - (token.kind == ')');
    }
    if (place + 1 + macro->is_variadic < macro->parameter_count)
        c_fail(unit, use->at, "%s has too few arguments", use->name->text);
    return arguments;
}

/* ---- Substituting ---- */

static Token only_token(Unit *unit, Position at, const Text *text)
{
    c_spend(unit, at, text->length);
    Lexer lexer = c_lexer(unit, at, text_string(text), text->length);
    const Token token = c_lex(&lexer);
    if (token.length != text->length)
        c_fail(unit, at, "%s is not one token", text_string(text));
    return token;
}

static Token quoted(Unit *unit, Position at, Tokens tokens)
{
    Text text = {.arena = unit->arena};
    text_add(&text, "\"");
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *const token = &tokens.items[i];
        const bool has_quotes = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        c_spend(unit, at, token->length);
        text_add(&text, i > 0 && token->follows_space ? " " : "");
        for (const char *c = token->text; c < token->text + token->length; c++) {
            text_add(&text, has_quotes && (*c == '"' || *c == '\\') ? "\\" : "");
            text_add_bytes(&text, c, 1);
        }
    }
    text_add(&text, "\"");
    return only_token(unit, at, &text);
}

static void paste_onto(Unit *unit, Token *left, const Token *right)
{
    Text text = {.arena = unit->arena};
    text_add_bytes(&text, left->text, left->length);
    text_add_bytes(&text, right->text, right->length);
    const bool follows_space = left->follows_space;
    *left = only_token(unit, left->at, &text);
    left->follows_space = follows_space;
}

static Tokens expanded_argument(Preprocessor *pp, Position at, Argument *argument)
{
    if (!argument->is_expanded)
        argument->expanded = c_expand(pp, at, argument->written.items, argument->written.count);
    argument->is_expanded = true;
    return argument->expanded;
}

static Tokens substitute(Preprocessor *pp, const Token *use, const Macro *macro, Argument *arguments)
{
    Unit *const unit = pp->unit;
    const Tokens body = macro->body;
    Tokens result = {0};
    result.items = arena_grow(unit->arena, NULL, 0, body.count, &result.capacity, sizeof(Token));
    size_t run_start = 0; /* Of what a run of ## has given so far, which may be nothing. */
    for (size_t i = 0; i < body.count; i++) {
        const bool follows_paste = body.items[i].kind == TOKEN_PASTE;
        i += follows_paste;
        Token token = body.items[i];
        const bool follows_space = i == 0 ? use->follows_space : token.follows_space;
        const Token *const next = i + 1 < body.count ? &body.items[i + 1] : &(Token){.kind = TOKEN_END};
        Tokens piece = {&token, 1, 1};
        if (token.kind == '#' && next->kind == TOKEN_PARAMETER) {
            token = quoted(unit, use->at, arguments[next->parameter].written);
            i++;
        } else if (token.kind == TOKEN_PARAMETER) {
            Argument *const argument = &arguments[token.parameter];
            const bool is_pasted = follows_paste || next->kind == TOKEN_PASTE;
            piece = is_pasted ? argument->written : expanded_argument(pp, use->at, argument);
        }
        c_spend(unit, use->at, piece.count + 1);
        run_start = follows_paste ? run_start : result.count;
        for (size_t k = 0; k < piece.count; k++) {
            Token added = piece.items[k];
            added.at = use->at;
            added.follows_space = k == 0 ? follows_space : added.follows_space;
            if (k == 0 && result.count > run_start)
                paste_onto(unit, &result.items[result.count - 1], &added);
            else
                PUSH(unit->arena, result, added);
        }
    }
    return result;
}

Token c_next_token(Preprocessor *pp)
{
    for (;;) {
        const Token token = next_unexpanded(pp);
        Macro *const macro = token.kind == TOKEN_NAME && !token.never_expands ? token.name->macro : NULL;
        if (macro == NULL || (macro->takes_arguments && !accept_opening_bracket(pp)))
            return token;
        Argument *const arguments = macro->takes_arguments ? read_arguments(pp, &token, macro) : NULL;
        const Tokens result = substitute(pp, &token, macro, arguments);
        macro->is_expanding = true;
        PUSH(pp->unit->arena, pp->expansions, ((Expansion){result.items, result.count, macro, false}));
    }
}

Tokens c_expand(Preprocessor *pp, Position at, const Token *tokens, size_t count)
{
    Tokens result = {0};
    c_descend(pp->unit, at);
    PUSH(pp->unit->arena, pp->expansions, ((Expansion){tokens, count, NULL, true}));
    for (Token token; (token = c_next_token(pp)).kind != TOKEN_END;)
        PUSH(pp->unit->arena, result, token);
    pp->expansions.count--;
    c_ascend(pp->unit);
    return result;
}
