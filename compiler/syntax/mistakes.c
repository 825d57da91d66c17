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

static const Token *start_of_statement(const Token *token)
{
    for (;;) {
        const Token *before = token->previous;
        if (before->kind == T_NEWLINE || before->kind == ';' || before->kind == '{')
            return token;
        token = before->kind == '}' ? before->partner : before;
    }
}

/* The first token of the statement whose braces hold this one, or NULL. */
static const Token *enclosing_statement(const Token *token)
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

static bool line_has_role(const Token *token, int role)
{
    for (const Token *at = start_of_statement(token); at != token; at = at->next)
        if (at->role == role)
            return true;
    return false;
}

/* The role of the token before the operand that ends at this one. */
static int role_before_operand(const Token *token)
{
    if (token->role == T_OR_MORE)
        token = token->previous;
    while (token->previous->role == '.' || token->role == T_UNIT_OF_MEASURE || token->role == '.')
        token = token->previous;
    return token->previous->role;
}

static bool is_arithmetic(const Token *token)
{
    return token->kind == '+' || token->kind == '-' || token->kind == '*' || token->kind == '/' ||
           is_word(token, "x");
}

static bool is_comparator(int role)
{
    return role == '<' || role == '>' || role == T_LESS_EQUAL || role == T_GREATER_EQUAL || role == T_EQUAL ||
           role == T_NOT_EQUAL;
}

static const Problem *slip_in_arithmetic(Parser *p, const Token *token)
{
    static const Problem SPACED_RANGE = {
        "this could be a range or a subtraction",
        "write a range with no spaces, as in 3-7, and put a subtraction in parentheses"};
    static const Problem SUM = {
        "a sum needs parentheses here",
        "a pattern or a modifier takes one value, as in: is (limit - 1), or + (bonus * 2)"};
    static const Problem CHAIN = {"comparisons cannot be chained",
                                  "join two with \"and\", or write: is 3 to 7"};
    static const Problem PERCENT = {"say what this is a percentage of", "write: 30% of total"};
    static const Problem ROUNDING = {"say \"rounded up\" or \"rounded down\"", "write: hits / 2 rounded up"};
    static const Problem DECIMAL = {"a number has no comma in it",
                                    "write a decimal point, as in 4.5, and 1500 for a large number"};
    const Token *before = token->previous;
    bool after_operand = parser_accepts(p, '.') || parser_accepts(p, T_OR_MORE);
    if (token->kind == '-' && token->next->kind == T_NUMBER && parser_accepts(p, T_DASH))
        return &SPACED_RANGE;
    if (is_arithmetic(token) && after_operand && parser_accepts(p, T_DIE) && !parser_accepts(p, T_ADD_ASSIGN))
        return &SUM;
    if (before->role == T_OR_MORE &&
        (token->role == T_NUMBER || token->role == T_NAME || token->role == T_DIE))
        return line_has_role(token, T_IS) || touches(before, token) ? &SUM : NULL;
    if (is_comparator(token->role) && parser_accepts(p, '+') && is_comparator(role_before_operand(before)))
        return &CHAIN;
    if (before->role == '%')
        return &PERCENT;
    if (is_word(before, "round") || is_word(before, "rounded") || is_word(token, "round") ||
        is_word(token, "rounded"))
        return line_has_role(token, '/') ? &ROUNDING : NULL;
    if (token->kind == T_NUMBER && before->kind == ',' && before->previous->kind == T_NUMBER &&
        touches(before, token))
        return &DECIMAL;
    return NULL;
}

static const Problem *slip_in_words(Parser *p, const Token *token)
{
    static const Problem ELSE_ROW = {
        "\"else\" does not belong here",
        "it follows the closing brace of an \"if\", \"on\" or \"choose\": } else { ... }"};
    static const Problem THEN = {"an \"if\" statement has braces, and no \"then\"",
                                 "write: if hits > 2 { remove target }"};
    static const Problem INNER_IF = {"an \"if\" inside a calculation needs parentheses",
                                     "write: 1 + (if charging then 2 else 0)"};
    static const Problem IN = {"write \"is in\" to ask whether something is in a set",
                               "as in: target is in Blue.units"};
    static const Problem IS_AT = {"say this with a pattern", "write: is 3+, or is up to 3"};
    static const Problem IS_SIGN = {"\"is\" does not go with a sign", "write: hits > 3, or hits is over 3"};
    static const Problem RESULT = {"say what the result is",
                                   "to end a procedure with no result, write: stop"};
    static const Problem LATE_IF = {"the \"if\" of a statement comes first",
                                    "write: if hits > 2 { remove target }"};
    static const Problem DIGIT = {"a name that starts with a digit goes in quotes", "write: \"1st Foot\""};
    const Token *before = token->previous;
    if (is_word(token, "else") && !parser_accepts(p, T_THEN))
        return &ELSE_ROW;
    if (is_word(token, "then") && start_of_statement(token)->role == T_IF)
        return &THEN;
    if (is_word(token, "if") && parser_accepts(p, T_YES))
        return &INNER_IF;
    if (is_word(token, "if") && parser_accepts(p, T_NEWLINE) && !parser_accepts(p, ',') &&
        enclosing_statement(token) != NULL)
        return &LATE_IF;
    if ((is_word(token, "in") || (is_word(token, "not") && is_word(token->next, "in"))) &&
        parser_accepts(p, T_IS))
        return &IN;
    if (is_word(before, "at") && before->previous->role == T_IS)
        return &IS_AT;
    if (before->role == T_IS && is_comparator(token->role))
        return &IS_SIGN;
    if (before->role == T_RESULT && ends_statement(token))
        return &RESULT;
    if (token->kind == T_NUMBER && token->next->kind == T_WORD && touches(token, token->next) &&
        parser_accepts(p, T_NAME))
        return &DIGIT;
    return NULL;
}

static const char *found_text(Arena *arena, const Token *token)
{
    if (token->kind == T_NEWLINE || token->kind == T_END)
        return "the end of the line";
    const char *text = span_text(arena, token->span);
    return token->kind == T_QUOTED ? text : arena_format(arena, "\"%s\"", text);
}

/* What would finish or carry on the statement, leaving out the many operators that could lengthen a value. */
static const char *expected_text(Parser *p)
{
    static const struct {
        int role;
        const char *text;
    } CHOICES[] = {{T_YES, "a value"},     {T_AT_LEAST, "a modifier"},
                   {T_NUMBER, "a number"}, {T_NAME, "a name"},
                   {':', "\":\""},         {'=', "\"=\""},
                   {'{', "\"{\""},         {'|', "\"|\""},
                   {T_THEN, "\"then\""},   {T_ELSE, "\"else\""},
                   {T_FROM, "\"from\""},   {T_IN, "\"in\""},
                   {T_FOR, "\"for\""},     {T_OF, "\"of\""},
                   {T_USING, "\"using\""}, {T_ON, "\"on\""},
                   {T_WINS, "\"wins\""},   {T_SCORES, "\"scores\""},
                   {T_IF, "\"if\""},       {'(', "\"(\""},
                   {',', "\",\""},         {')', "\")\""},
                   {']', "\"]\""},         {T_NEWLINE, "the end of the line"}};
    bool value_may_grow =
        parser_accepts(p, '.') || parser_accepts(p, T_AND) || parser_accepts(p, T_UNIT_OF_MEASURE);
    bool may_end = parser_accepts(p, T_NEWLINE) || parser_accepts(p, ')');
    LIST(const char *) texts = {0};
    for (size_t i = 0; i < sizeof CHOICES / sizeof *CHOICES; i++) {
        int role = CHOICES[i].role;
        bool unlikely = (value_may_grow && (role == T_NAME || role == '(')) ||
                        (may_end && (role == T_IN || role == T_FOR || role == T_IF || role == T_ELSE));
        if (unlikely || !parser_accepts(p, role))
            continue;
        if (role == T_YES || role == T_AT_LEAST || role == T_NUMBER || role == T_NAME)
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
    return parser_accepts(p, T_AT_LEAST) && !parser_accepts(p, T_YES)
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
    return add_suggestion(p->c, error, &suggestion);
}

static void add_advice(Parser *p, Diagnostic *error, const Token *token)
{
    const Token *before = token->previous, *first = start_of_statement(token);
    bool second_word = first == before && token->role == T_NAME;
    if (suggest_keyword(p, error, token, true) || (second_word && suggest_keyword(p, error, first, false)))
        return;
    if (token->kind == T_WORD && before->kind == T_WORD && before->role == T_NAME)
        add_hint(p->c, error, "a name of several words goes in quotes, or has _ between them");
    else if (token->kind == ',' && parser_accepts(p, ';'))
        add_hint(p->c, error, "statements on one line have \";\" between them");
    const Token *misplaced = token == first ? token : second_word ? first : NULL;
    const Token *outer = enclosing_statement(token);
    const Keyword *keyword =
        misplaced != NULL && misplaced->kind == T_WORD ? find_keyword(misplaced->key) : NULL;
    if (keyword != NULL && keyword->usage != NULL && misplaced->keyword == NULL)
        add_hint(p->c, error, "\"%s\" cannot start a line %s", keyword->word,
                 outer != NULL ? "inside these braces" : "outside braces");
    const char *usage = usage_of(first) != NULL ? usage_of(first) : usage_of(outer);
    if (usage != NULL)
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

void explain_syntax_error(Parser *p)
{
    Compilation *c = p->c;
    const Token *token = p->token, *bad = find_bad_token(token);
    p->stumbled = true;
    if (bad != NULL) {
        report_problem(c, bad);
        return;
    }
    if (is_reserved_in_place_of_name(p, token)) {
        Diagnostic *error =
            report_error(c, token->span, "\"%s\" is a reserved word, and cannot be a name", token->key);
        add_hint(c, error, "choose another name, or put it in quotes wherever you use it");
        return;
    }
    const Problem *slip = slip_in_arithmetic(p, token);
    slip = slip != NULL ? slip : slip_in_words(p, token);
    if (slip != NULL) {
        report_problem(c, &(Token){.span = token->span, .problem = slip});
        return;
    }
    /* Point just past what is there, and not at a comment or at the last line of the file. */
    Span span = token->span;
    if (token->kind == T_NEWLINE || token->kind == T_END)
        span.start = span.end = token->previous->span.end;
    const char *expected = start_of_statement(token) == token ? expected_line(p) : expected_text(p);
    add_advice(p, report_error(c, span, "expected %s, but found %s", expected, found_text(c->arena, token)),
               token);
}
