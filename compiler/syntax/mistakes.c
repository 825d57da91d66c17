/* Explains a syntax error to someone who has never programmed: the likely slip if there is one, and
 * otherwise what was expected, with an example of the statement. */
#include "parser.h"

#include <string.h>

void report_too_deep(Compilation *c, Span span)
{
    Diagnostic *error =
        report_error(c, span, "this is nested too deeply: the limit is %d levels", DEEPEST_NESTING);
    add_hint(c, error,
             "each bracket, block, \"else if\" and step of a sum is a level; name the parts with \"let\"");
}

const Token *start_of_statement(const Token *token)
{
    for (;;) {
        const Token *before = token->previous;
        if (before->kind == T_NEWLINE || before->kind == ';' || before->kind == '{')
            return token;
        token = before->kind == '}' ? before->partner : before;
    }
}

const Token *enclosing_statement(const Token *token)
{
    for (token = token->previous; token->previous != token; token = token->previous) {
        if (token->kind == '{')
            return start_of_statement(token);
        if (token->kind == '}')
            token = token->partner;
    }
    return NULL;
}

static const char *usage_of(const Token *first)
{
    if (first == NULL || first->keyword == NULL)
        return NULL;
    return first->keyword->usage;
}

static const char *found_text(Arena *arena, const Token *token)
{
    if (token->kind == T_NEWLINE || token->kind == T_END)
        return "the end of the line";
    if (token->kind == T_UNIT_OF_MEASURE)
        return "this mark";
    const char *text = span_text(arena, token->span);
    return token->kind == T_QUOTED ? text : arena_format(arena, "\"%s\"", text);
}

/* What would finish or carry on the statement, leaving out the many operators that could lengthen a value. */
static const char *expected_text(Parser *p)
{
    static const struct {
        int role;
        const char *text;
    } CHOICES[] = {{T_YES, "a value"},   {T_REROLL, "a modifier"}, {T_NUMBER, "a number"},
                   {T_NAME, "a name"},   {':', "\":\""},           {'=', "\"=\""},
                   {'{', "\"{\""},       {'|', "\"|\""},           {T_THEN, "\"then\""},
                   {T_ELSE, "\"else\""}, {T_FROM, "\"from\""},     {T_IN, "\"in\""},
                   {T_FOR, "\"for\""},   {T_OF, "\"of\""},         {T_USING, "\"using\""},
                   {T_ON, "\"on\""},     {T_WINS, "\"wins\""},     {T_SCORES, "\"scores\""},
                   {T_IF, "\"if\""},     {'(', "\"(\""},           {',', "\",\""},
                   {')', "\")\""},       {']', "\"]\""},           {T_NEWLINE, "the end of the line"}};
    bool value_may_grow =
        parser_accepts(p, '.') || parser_accepts(p, T_AND) || parser_accepts(p, T_UNIT_OF_MEASURE);
    bool may_end = parser_accepts(p, T_NEWLINE) || parser_accepts(p, ')');
    LIST(const char *) texts = {0};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        int role = CHOICES[i].role;
        bool unlikely = (value_may_grow && (role == T_NAME || role == '(')) ||
                        (may_end && (role == T_IN || role == T_FOR || role == T_IF || role == T_ELSE));
        if (unlikely || !parser_accepts(p, role))
            continue;
        if (role == T_YES || role == T_REROLL || role == T_NUMBER || role == T_NAME)
            return CHOICES[i].text;
        PUSH(p->c->arena, texts, CHOICES[i].text);
    }
    Text text = {.arena = p->c->arena};
    for (size_t i = 0; i < texts.count; i++)
        text_format(&text, "%s%s", i == 0 ? "" : i + 1 == texts.count ? " or " : ", ", texts.items[i]);
    return texts.count > 0 ? text.bytes : "something else";
}

static const char *expected_line(Parser *p)
{
    if (parser_accepts(p, T_RULES))
        return "a declaration, such as troop, procedure or rule";
    if (parser_accepts(p, T_MODIFY))
        return "modify, before, after, allow, forbid or ignore";
    if (parser_accepts(p, T_TOTAL))
        return "an entry, such as figures: 24";
    if (parser_accepts(p, T_EXPECT))
        return "a statement";
    if (parser_accepts(p, '|'))
        return "a row that starts with \"|\"";
    return parser_accepts(p, T_REROLL) && !parser_accepts(p, T_YES)
               ? "a modifier, such as \"Moved\": -1 if firer.moved"
               : expected_text(p);
}

/* A misspelt keyword is taken for a name, and so the parser may stumble only on the token after it. */
static bool suggest_keyword(Parser *p, Diagnostic *error, const Token *word, bool must_fit)
{
    if (word->kind != T_WORD || word->keyword != NULL || find_keyword(word->key) != NULL)
        return false;
    Suggestion suggestion = {.wanted = word->key};
    for (const Keyword *keyword = KEYWORDS; keyword->word != NULL; keyword++)
        if (must_fit ? parser_accepts(p, keyword->role) : keyword->usage != NULL)
            suggestion_consider(&suggestion, keyword->word, (Span){0});
    /* A short word is two letters away from too many others. */
    bool is_close = must_fit || suggestion.best_distance <= 1 || strlen(word->key) > strlen("choose");
    return is_close && add_suggestion(p->c, error, &suggestion);
}

/* An example of such a statement's first line says nothing of the lines within it. */
static bool holds_statements(const Token *outer)
{
    int role = outer != NULL ? outer->role : 0;
    return role == T_PROCEDURE || role == T_EXAMPLE || role == T_EACH_TURN || role == T_PHASE ||
           role == T_TRIGGER || role == T_IF || role == T_FOR || role == T_WHILE || role == T_REPEAT;
}

static void add_advice(Parser *p, Diagnostic *error, const Token *token)
{
    const Token *before = token->previous, *first = start_of_statement(token);
    bool second_word = first == before && token->role == T_NAME;
    if (suggest_keyword(p, error, token, true) || (second_word && suggest_keyword(p, error, first, false)))
        return;
    if (token->kind == ',' && parser_accepts(p, ';'))
        add_hint(p->c, error, "statements on one line have \";\" between them");
    const Token *misplaced = token == first ? token : second_word ? first : NULL;
    const Token *outer = enclosing_statement(token);
    const Keyword *keyword =
        misplaced != NULL && misplaced->kind == T_WORD ? find_keyword(misplaced->key) : NULL;
    if (keyword != NULL && keyword->usage != NULL && misplaced->keyword == NULL)
        add_hint(p->c, error, "\"%s\" cannot start a line %s", keyword->word,
                 outer != NULL ? "inside these braces" : "outside braces");
    else if (token->kind == T_WORD && token->role == T_NAME && parser_accepts(p, T_DIE) &&
             parser_accepts(p, '*'))
        add_hint(p->c, error, "if this is a die of your own, write: d(%s)",
                 span_text(p->c->arena, token->span));
    else if (token == first && outer == NULL)
        add_hint(p->c, error, "if this line is a note, start it with #");
    const char *usage = usage_of(first) != NULL   ? usage_of(first)
                        : holds_statements(outer) ? NULL
                                                  : usage_of(outer);
    if (parser_accepts(p, T_ADD_ASSIGN))
        add_hint(p->c, error, "a statement changes a value, as in target.figures -= 1, or calls a procedure");
    else if (usage != NULL)
        add_hint(p->c, error, "for example: %s", usage);
}

/* A quote mark or bracket that is left open further on is the cause of whatever looks wrong before it. */
static const Token *find_bad_token(const Token *token)
{
    for (const Token *at = token; at->kind != T_NEWLINE && at->kind != T_END; at = at->next)
        if (at->problem != NULL)
            return at;
    return NULL;
}

static bool is_reserved_in_place_of_name(Parser *p, const Token *token)
{
    if (token->role != T_WORD || !parser_accepts(p, T_NAME) || parser_accepts(p, T_DIE))
        return false;
    return !parser_accepts(p, '}') || ends_statement(token->next) || token->next->kind == ',' ||
           token->next->kind == '{';
}

static bool is_plain_word(const Token *token)
{
    return token->kind == T_WORD && !is_word(token, "if") && !is_word(token, "is");
}

/* Light Infantry, Hit and Run, or Long-range: words in a row, where one name should stand. */
static bool report_unquoted_name(Parser *p, const Token *token)
{
    const Token *first = token->previous->role == T_NAME ? token->previous : token, *last = first;
    const Token *before = first->previous;
    bool starts_entry = start_of_statement(first) == first;
    if (!is_plain_word(first) ||
        !(starts_entry || before->keyword != NULL || before->kind == ':' || before->kind == ','))
        return false;
    while (is_plain_word(last->next) ||
           (last->next->kind == '-' && touches(last, last->next) && is_plain_word(last->next->next)))
        last = last->next;
    const Token *after = last->next;
    bool ends_name = after->kind == ':' ||
                     (!starts_entry && (after->kind == '{' || after->kind == ',' || ends_statement(after)));
    if (last == first || !ends_name || (starts_entry && enclosing_statement(first) == NULL))
        return false;
    Span span = span_of((Extent){first, last});
    Diagnostic *error = report_error(p->c, span, "a name of several words goes in quotes");
    if (!starts_entry || !suggest_keyword(p, error, first, false))
        add_hint(p->c, error, "if this is one name, write: \"%s\"", span_text(p->c->arena, span));
    const char *usage = usage_of(start_of_statement(token));
    if (usage != NULL)
        add_hint(p->c, error, "for example: %s", usage);
    return true;
}

void explain_syntax_error(Parser *p)
{
    p->stumbled = true;
    count_mistake(p);
    Compilation *c = p->c;
    if (c == p->silent) {
        c->error_count++; /* It still marks the declaration as damaged. */
        return;
    }
    const Token *token = p->token, *bad = find_bad_token(token);
    Span span;
    const Problem *slip = find_slip(p, &span);
    if (bad != NULL && (slip == NULL || bad->span.start >= span.end || bad->span.start <= span.start)) {
        if (quote_size(bad->span.source->text + bad->span.start) > 0)
            report_stray_quote(c, start_of_statement(token), bad);
        else
            report_problem(c, bad);
        return;
    }
    if (slip != NULL) {
        report_problem(c, &(Token){.span = span, .problem = slip});
        return;
    }
    if (report_unquoted_name(p, token))
        return;
    if (is_reserved_in_place_of_name(p, token)) {
        Diagnostic *error =
            report_error(c, token->span, "\"%s\" is a reserved word, and cannot be a name", token->key);
        add_hint(c, error, "choose another name, or put it in quotes wherever you use it");
        return;
    }
    /* Point just past what is there, and not at a comment or at the last line of the file. */
    if (token->kind == T_NEWLINE || token->kind == T_END)
        span.start = span.end = token->previous->span.end;
    const char *expected = start_of_statement(token) == token ? expected_line(p) : expected_text(p);
    add_advice(p, report_error(c, span, "expected %s, but found %s", expected, found_text(c->arena, token)),
               token);
}
