/* The filter between the lexer and the parser. A word is a keyword only where the grammar has room for one,
 * and where a name would do too, the tokens that follow decide. A few signs are settled in the same way. */
#include "parser.h"

#include <string.h>

bool is_any_word(const Token *token, const char *const words[])
{
    for (; token->kind == T_WORD && *words != NULL; words++)
        if (is_word(token, *words))
            return true;
    return false;
}

static bool is_wordlike(const Token *token)
{
    return token->kind == T_WORD || token->kind == T_QUOTED || token->kind == T_DIE;
}

static bool starts_value(const Token *token)
{
    if (token->kind == '-' || token->kind == '+')
        token = token->next;
    if (token->kind == T_WORD && is_reserved(token->key))
        return IS_ONE_OF(token, "yes", "no", "none", "roll", "result", "not", "over");
    return is_wordlike(token) || token->kind == T_NUMBER || token->kind == '(' || token->kind == '[' ||
           token->kind == '-' || token->kind == T_BAD;
}

static bool ends_entry(const Token *token)
{
    return ends_statement(token) || token->kind == ',';
}

static bool gives_special(const Token *token)
{
    return IS_ONE_OF(token, "gains", "loses") && is_wordlike(token->next) && ends_entry(token->next->next);
}

static bool multiplies(const Token *token)
{
    return is_word(token, "x") && starts_value(token->next);
}

static bool is_whole_call(const Token *name)
{
    return name->next->kind == '(' && touches(name, name->next) && ends_entry(name->next->partner->next);
}

static bool starts_faces(const Token *token)
{
    return token->kind == T_NUMBER ||
           (token->kind == T_WORD && !is_reserved(token->key) && !gives_special(token) && !multiplies(token));
}

/* `explode if lit: ...` is an option. */
static bool starts_modifier_condition(const Token *token)
{
    const Token *end = token;
    while (!ends_entry(end) && end->kind != ':')
        end = end->kind == '(' && end->partner != NULL ? end->partner->next : end->next;
    return is_word(token, "if") && end->kind != ':';
}

static bool cue_follows(const Token *token, Cue cue)
{
    const Token *next = token->next;
    switch (cue) {
    case RESERVED:
    case ALWAYS:
        return true;
    case BEFORE_END:
        return ends_entry(next);
    case BEFORE_COLON:
        return next->kind == ':';
    case BEFORE_BRACE:
        return next->kind == '{';
    case BEFORE_BRACKET:
        return next->kind == '(';
    case BEFORE_NAME:
        return is_wordlike(next) && !gives_special(next) && (!multiplies(next) || multiplies(next->next)) &&
               !(next->kind == T_WORD && is_reserved(next->key));
    case AFTER_AMOUNT:
        return token->previous->previous->role == T_NUMBER ||
               token->previous->previous->role == T_UNIT_OF_MEASURE;
    case BEFORE_CALL:
        return is_wordlike(next) && next->next->kind == '(';
    case BEFORE_WORD:
        return is_wordlike(next) && !gives_special(next);
    case BEFORE_VALUE:
        return (starts_value(next) || is_word(next, "if")) && !gives_special(next) && !is_whole_call(token);
    case BEFORE_FACES:
        return starts_faces(next);
    case AS_MODIFIER:
        return ends_entry(next) || starts_faces(next) || starts_modifier_condition(next);
    case UNLESS_CHANGED:
        return next->kind != '.' && next->kind != '=' && next->kind != T_ADD_ASSIGN &&
               next->kind != T_SUBTRACT_ASSIGN && !gives_special(next);
    }
    return false;
}

static bool is_first_on_line(const Token *token)
{
    const char *text = token->span.source->text, *at = text + token->span.start;
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at == text || at[-1] == '\n';
}

bool starts_declaration(const Token *token, size_t margin, bool trust_indentation)
{
    if (token->kind != T_WORD || !is_first_on_line(token))
        return false;
    bool is_outermost = indentation_of(token) <= margin;
    if (is_word(token, "secret") && IS_ONE_OF(token->next, "deck", "unit", "group"))
        token = token->next;
    if (IS_ONE_OF(token, "let", "unit", "group", "area", "army", "board", "remove") &&
        !(is_outermost && trust_indentation))
        return false;
    for (const Keyword *keyword = find_keyword(token->key); keyword != NULL; keyword = next_sense(keyword)) {
        if (keyword->second != NULL && !is_word(token->next, keyword->second))
            continue;
        if (keyword->role == T_AMEND || keyword->role == T_REMOVE || keyword->role == T_USE ||
            keyword->role == T_PART)
            return is_outermost && is_wordlike(token->next);
        if (is_declaration(&(Node){.kind = keyword->meaning}) &&
            (keyword->second != NULL || cue_follows(token, keyword->cue)))
            return is_outermost || keyword->cue == BEFORE_NAME;
    }
    return false;
}

/* In what a variant removes, a keyword only says what kind of thing is meant. */
static int role_in_removal(const Token *token, const Keyword *keyword)
{
    const Node meant = {.kind = keyword->meaning};
    /* Rules from before there were plans and army lists may have a "plan" or an "army" of their own. */
    const bool is_name = token->next->kind == '.' ||
                         ((meant.kind == NODE_PLAN || meant.kind == NODE_ARMY) && !is_wordlike(token->next));
    if (is_declaration(&meant) && !is_name &&
        (token->previous->role == T_REMOVE || is_word(token->previous, "from")))
        return T_KIND_WORD;
    bool hooks = node_class(&meant) == CLASS_HOOK || meant.kind == NODE_TRY;
    return hooks && is_wordlike(token->next) ? T_ADDRESSED : T_BAD;
}

static bool try_keyword(Parser *p, Token *token, const Keyword *keyword, bool heed_cue)
{
    if (keyword->second != NULL && !is_word(token->next, keyword->second))
        return false;
    /* A deck from before there were army lists may have `army x3`. */
    if (keyword->role == T_ARMY && is_multiplier(token->next))
        return false;
    int role = role_in_removal(token, keyword);
    if (role == T_BAD || !parser_accepts(p, role)) {
        role = keyword->role;
        if ((heed_cue || keyword->cue == AFTER_AMOUNT) &&
            !cue_follows(keyword->second != NULL ? token->next : token, keyword->cue))
            return false;
        if (!parser_accepts(p, role))
            return false;
    }
    token->role = role;
    token->keyword = keyword;
    return true;
}

static bool try_senses(Parser *p, Token *token, const Keyword *keyword, bool heed_cue)
{
    for (; keyword != NULL; keyword = next_sense(keyword))
        if (try_keyword(p, token, keyword, heed_cue))
            return true;
    return false;
}

/* Where a closing brace would fit, an entry begins. */
static bool names_entry(Parser *p, const Token *token)
{
    if (token->next->kind != ':' || IS_ONE_OF(token, "else", "has") || !parser_accepts(p, '}'))
        return false;
    if (is_word(token, "board") && parser_accepts(p, T_BOARD))
        return false;
    return parser_accepts(p, T_NAME) && !(IS_ONE_OF(token, "yes", "no", "none") && parser_accepts(p, T_YES));
}

/* The x12 of `Infantry x12` was read as one word. */
static bool split_multiplier(Parser *p, Token *token)
{
    const char *text = token->span.source->text + token->span.start;
    size_t digits = strspn(text + 1, "0123456789");
    if (token->key[0] != 'x' || digits == 0 || token->span.start + 1 + digits != token->span.end ||
        !parser_accepts(p, '*'))
        return false;
    bool could_be_name = token->previous->role != T_NUMBER && parser_accepts(p, T_NAME);
    if (could_be_name && !ends_entry(token->next) && !IS_ONE_OF(token->next, "if", "overrides", "rounded"))
        return false;
    Token *number = NEW(p->c->arena, Token);
    *number = (Token){.kind = T_NUMBER,
                      .span = token->span,
                      .following = token->following,
                      .previous = token,
                      .next = token->next};
    token->span.end = ++number->span.start;
    token->next->previous = number;
    token->following = token->next = number;
    token->role = '*';
    return true;
}

static void read_as_name(Token *token)
{
    static const Problem STARTS_WITH_DIGIT = {
        "a word cannot be joined to a number",
        "a name that starts with a digit goes in quotes: \"1st Foot\"; a length ends in \", ', cm or mm"};
    token->role = T_NAME;
    if (token->previous->role == T_NUMBER && touches(token->previous, token)) {
        token->role = T_BAD;
        token->problem = &STARTS_WITH_DIGIT;
    }
}

static void settle_quoted(Parser *p, Token *token)
{
    static const Problem LOOSE_MARK = {"an inch mark goes straight after its number", "write: 4\""};
    static const Problem EMPTY = {"there is nothing between these quotes", "write a name here"};
    const char *text = token->span.source->text + token->span.start;
    /* In `close: 4 ", long: 12 "`, two inch marks look like a pair of quotes. */
    if (token->previous->role == T_NUMBER && strchr(" ,;)-", text[quote_size(text)]) != NULL)
        token->problem = &LOOSE_MARK;
    else if (name_of(p, token).key[0] == '\0')
        token->problem = &EMPTY;
    token->role = token->problem != NULL ? T_BAD : T_NAME;
}

static bool measures(Parser *p, const Token *word)
{
    int before = word->previous->role;
    /* `(target) in units` is a slip for `is in`. */
    bool names_set =
        is_word(word, "in") && word->next->kind == T_WORD && find_keyword(word->next->key) == NULL;
    return (before == T_NUMBER || before == T_DIE || (before == ')' && !names_set)) &&
           is_unit_of_measure(word->key) && parser_accepts(p, T_UNIT_OF_MEASURE);
}

static void settle_word(Parser *p, Token *token)
{
    int before = token->previous->role;
    if (before == '.' || names_entry(p, token)) {
        token->role = T_NAME;
        return;
    }
    if (measures(p, token)) {
        token->role = T_UNIT_OF_MEASURE;
        return;
    }
    const Keyword *senses = find_keyword(token->key);
    if (try_senses(p, token, senses, true) || split_multiplier(p, token))
        return;
    if (senses != NULL && (before == T_NUMBER || is_reserved(token->key) || !parser_accepts(p, T_NAME)) &&
        try_senses(p, token, senses, false))
        return;
    if (senses == NULL || !is_reserved(token->key))
        read_as_name(token);
}

/* Whether a plus means "or more", as in 5+. */
static bool is_or_more(Parser *p, const Token *plus)
{
    const Token *next = plus->next;
    if (!parser_accepts(p, T_OR_MORE))
        return false;
    if (next->kind == '|' || next->kind == ':' || !parser_accepts(p, '+'))
        return true;
    if (!touches(plus->previous, plus))
        return false;
    bool operator_follows = next->kind == '+' || next->kind == '-' || multiplies(next) || is_word(next, "of");
    return !starts_value(next) || (operator_follows && !touches(plus, next));
}

/* Whether a dash joins the ends of a range, as in 9-11. In a heading it does even with spaces round it. */
static bool is_range_dash(Parser *p, const Token *dash)
{
    const Token *high = dash->next, *after = high->next;
    const int before = dash->previous->previous->role;
    if (high->kind != T_NUMBER || !parser_accepts(p, T_DASH))
        return false;
    if (after->kind == T_UNIT_OF_MEASURE || (after->kind == T_WORD && is_unit_of_measure(after->key)))
        after = after->next;
    if (after->kind == ':' || after->kind == '|')
        return true;
    if (!touches(dash->previous, dash) || !touches(dash, high))
        return false;
    return ends_entry(after) || after->kind == ')' || after->kind == ']' || after->kind == '{' ||
           IS_ONE_OF(after, "and", "or", "if", "then", "else", "where", "for", "each", "of", "overrides") ||
           IS_ONE_OF(after, "once", "twice", "at") || before == T_EACH || before == T_NATURAL ||
           before == T_ALTERNATIVE;
}

/* `hits =- 1` would set hits to -1. */
static void settle_equals(Parser *p, Token *equals)
{
    static const Problem BACKWARDS = {
        "these signs may be the wrong way round",
        "write -= to take away and += to add; to set a value, put a space after the ="};
    const Token *sign = equals->next;
    bool joined = (sign->kind == '-' || sign->kind == '+') && touches(equals, sign) &&
                  !(touches(equals->previous, equals) && touches(sign, sign->next));
    if (joined && parser_accepts(p, T_ADD_ASSIGN)) {
        equals->role = T_BAD;
        equals->problem = &BACKWARDS;
    } else if (!parser_accepts(p, '=')) {
        equals->role = T_EQUAL;
    }
}

Token *assign_role(Parser *p)
{
    Token *token = p->token;
    token->role = token->kind;
    token->keyword = NULL;
    Token *const end_of_line = take_list_line(p, token);
    if (end_of_line != NULL)
        return end_of_line;
    if (token->kind == T_WORD)
        settle_word(p, token);
    else if (token->kind == T_QUOTED)
        settle_quoted(p, token);
    else if (token->kind == T_DIE &&
             (names_entry(p, token) || (!parser_accepts(p, T_DIE) && parser_accepts(p, T_NAME))))
        token->role = T_NAME;
    else if (token->kind == '+' && is_or_more(p, token))
        token->role = T_OR_MORE;
    else if (token->kind == '-' && is_range_dash(p, token))
        token->role = T_DASH;
    else if (token->kind == '=')
        settle_equals(p, token);
    int by_context = role_in_heading(p, token);
    by_context = by_context != 0 ? by_context : role_among_dice(p, token);
    by_context = by_context != 0 ? by_context : role_of_small_word(p, token);
    by_context = by_context != 0 ? by_context : role_in_plan(p, token);
    if (by_context != 0) {
        token->role = by_context;
        token->keyword = NULL;
        token->problem = NULL;
    }
    return token->keyword != NULL && token->keyword->second != NULL ? token->next : with_idle_word(token);
}
