/* The slips that people make from the habits of English, rule books and other languages. */
#include "parser.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    /* Tokens at or just before the one that the parser stumbled on, with | between alternatives. NUMBER, DIE,
     * UNIT and NAME stand for any such token, START is the start of a statement and END its end. */
    const char *pattern;
    int wanted; /* If not 0, a role that the parser would have taken there. */
    Problem problem;
} Slip;

#define PATTERNS "write: up to 4, over 4, 5+ or 3-7"
#define FIRST_FOOT "a name that starts with a digit goes in quotes", "write: \"1st Foot\""
#define NAMING "write \"=\" between this name and its value", "as in: let losses = hits - saved"
#define CONTINUING \
    "this calculation is not finished on its line", \
        "to carry one over to the next line, put all of it in parentheses"
#define VICTORY_LABEL \
    "a line of victory starts with a label", "write: \"Field held\": Blue wins if count(Red.units) is 0"
#define REROLLS "write: reroll failures, reroll up to 2 failures, or reroll 1s"
#define EXPLODING \
    "dice explode by a modifier on their roll", \
        "write: roll damage = 2d6 { explode }, or { explode on 5 or 6 once }"
#define SORTING \
    "this is not how a loop is sorted", "write: for u in units sorted by u.initiative highest first { ... }"
#define ROUNDING "say \"rounded up\" or \"rounded down\"", "write: hits / 2 rounded up"

/* clang-format off */
static const Slip SLIPS[] = {
    {"START return", 0, {"a procedure gives its answer with \"result\"", "write: result hits"}},
    {"START secretly|secret|simultaneously choose|ask|roll", 0, {"a choice or roll is secret if it sets a secret field, or stands inside \"together\"", "write: together { for player in sides { choose call for player from every(coin) { player.pick = call } } }"}},
    {"START hidden|concealed unit|group", 0, {"a unit or group that sets up hidden is \"secret\"", "write: secret unit Ambush: Infantry { ... }"}},
    {"START end game|the|battle", 0, {"the game is ended by a call", "write: end_game()"}},
    {"on the table|board", 0, {"ask whether the unit is in play", "write: troops.in_play, or not troops.in_play"}},
    {"per|each|every enemy|destroyed|eliminated unit|units|destroyed|eliminated|killed|lost", 0, {"say which units are counted", "write: scores 1 for each side.opponent.lost"}},
    {"START at most|least", T_RULES, {"a limit on armies goes in a side", "for every side, write: side { at most 1 Guns }"}},
    {"START army {", T_NAME, {"an army list needs a name", "write: army \"British\" { at most 1 Guns }, or for every side: side { at most 1 Guns }"}},
    {"START limits|restrictions|list {", T_RULES, {"limits go in a side, or in a named army list", "write: side { at most 1 Guns }, or army \"British\" { at most 1 Guns }"}},
    {"START NUMBER points|pts", T_TOTAL, {"say whether this is the most or the least", "write: up to 500 points"}},
    {"START NAME : at most|least", T_EACH_TURN, {"a limit starts with its number", "write: at most 1 Guns; for a range, write up to 4 or 4+"}},
    {"sorted by", T_FOR, {"only a loop is sorted", "for the first in order, write: least(u.initiative for u in units), or most(...)"}},
    {"sorted by", T_WHERE, {"only a loop is sorted", "for the first in order, write: least(u.initiative for u in units), or most(...)"}},
    {"by highest|lowest NAME", T_HIGHEST_FIRST, {SORTING}},
    {"from highest|lowest|high|low", T_HIGHEST_FIRST, {SORTING}},
    {"by", T_SORTED_BY, {SORTING}},
    {"START roll NUMBER|DIE", 0, {"a roll needs a name", "write: roll fire = 2d6"}},
    {"START set NAME to|=|.", 0, {"a value is changed with \"=\" alone", "write: target.hits = 3"}},
    {"START NUMBER x|*|×", T_UNIT, {"the number of units comes last", "write: unit Foot: Infantry x 3"}},
    {"START rules NAME {", 0, {"only the first statement of a file says what it is", "for a house rule, write: rule \"Name\" { ... }"}},
    {"START modify|before|after|allow|forbid|ignore NAME", T_RULES, {"this belongs inside a rule or a special", "write: rule \"Rain\" { modify volley.fire -1 }"}},
    {"START delete|drop|erase NAME", T_RULES, {"a variant takes things out with \"remove\"", "write: remove special \"Buck and Ball\""}},
    {"START add NAME", 0, {"\"add\" needs its \"to\"", "write add to troop Guards { ... } for one that exists; a new one needs no \"add\""}},
    {"use|using|of|from NAME .|/|-", T_NEWLINE, {"the name of a file goes in quotes", "write: \"common/movement\""}},
    {"unit|group|troop|side|weapon|area NUMBER", 0, {FIRST_FOOT}},
    {"has :", 0, {"no colon follows \"has\"", "write: has \"Steady\", has \"Open Order\""}},
    {": =", 0, {"a value is changed with \"=\" alone", "write: target.hits = 3"}},
    {"+ + END", 0, {"write \"+= 1\" to add one", "as in: target.hits += 1"}},
    {"<|>|<=|>=|≤|≥ NUMBER + {|END|and|or|then", 0, {"a pattern follows \"is\", and not a sign", "write: score is 4+, or score >= 4"}},
    {"NAME NUMBER +|-", T_IS, {"\"is\" goes between a value and its pattern", "write: score is 4+"}},
    {"is|each NUMBER - {|END|and|or|then", 0, {"this range has only one end", PATTERNS}},
    {": - END|,", T_NUMBER, {"a dash stands for nothing only in a chart", "write: none"}},
    {"START each side wins|scores", 0, {VICTORY_LABEL}},
    {"START else :", 0, {"no row is headed \"else\"", "give the scores that are left, as in 6+ or up to 5"}},
    {"+|-|*|/|x END", T_NUMBER, {CONTINUING}},
    {"START +|*|/ NAME|NUMBER|(", T_EXPECT, {CONTINUING}},
    {"} elif|elseif|elsif|otherwise", 0, {"write \"else\" or \"else if\" here", "as in: if hits > 2 { ... } else if hits > 0 { ... } else { ... }"}},
    {"for each|every NAME in", 0, {"a query has \"for\" alone", "write: sum(u.figures for u in Blue.units)"}},
    {"NUMBER|UNIT for each|every NAME .|END", 0, {"\"for each\" follows the amount of a modifier, or of a score", "in a calculation, multiply: 2 * troops.hits"}},
    {"when|unless|whenever", 0, {"a condition starts with \"if\"", "write: -1 if firer.moved, or +1 if not firer.moved"}},
    {"isn|hasn|doesn '|’", 0, {"write this out in full", "write: is not, or has no"}},
    {"is greater|more|less|fewer|higher|lower|under|below|above|between|equal|at", 0, {"say this with a sign or a pattern", "write: hits > 3, hits is 3+, or hits is up to 3"}},
    {"is <|>|<=|>=|=|≤|≥", 0, {"\"is\" does not go with a sign", "write: hits > 3, or hits is over 3"}},
    {"<|>|<=|>=|≤|≥ NUMBER", T_UP_TO, {"a range of values is not written with this sign", PATTERNS}},
    {"upto|under NUMBER", 0, {"this is not how a range of values is written", PATTERNS}},
    {"NUMBER|UNIT - :", 0, {"this range has only one end", PATTERNS}},
    {"START NUMBER , NUMBER", ':', {"the scores of one row are joined by \"or\"", "write: 2 or 3: ..., or 2-3: ..."}},
    {"NUMBER : NUMBER", '|', {"a ratio goes in quotes", "write \"2:1\", and bring the ratios in with: use \"common/ratios\""}},
    {"- NUMBER - NUMBER|-|+", T_TO, {"a range that starts below zero is written with \"to\"", "write: -2 to 0"}},
    {"from north|south|east|west ,", 0, {"a direction is chosen from a unit's facings", "write: from facings(troops), or to turn no more than so far: from facings(troops, 90°)"}},
    {"between : rows|columns|row|column NUMBER", 0, {"a line between cells is given by its two banks", "write: between: [cell(1, 4) to cell(12, 4), cell(1, 5) to cell(12, 5)]"}},
    {"within NUMBER UNIT|squares|square|hexes|hex END|and|or|{", T_OF, {"say what it is within that distance of", "write: a is within 6\" of b, or range is up to 6\""}},
    {"is NUMBER , NUMBER", 0, {"alternatives are joined by \"or\"", "write: is 3 or 4 or 5, or is 3-5"}},
    {"NAME '|’ s NAME", '.', {"a dot joins a thing to its field", "write: target.in_cover"}},
    {"*|x NUMBER / NUMBER", T_OVERRIDES, {"a modifier does one thing, so a fraction takes two", "write: * 3; / 2 rounded up"}},
    {"d NUMBER", 0, {"a die has no space in it", "write: d6, or 2d6"}},
    {"NUMBER d END", 0, {"say how many sides the dice have", "write: 2d6"}},
    {"re - roll", 0, {"\"reroll\" has no hyphen", "write: reroll 1s, or reroll failures"}},
    {"reroll|natural|explode NUMBER '|’", 0, {"no apostrophe follows a face", "write: reroll 1s, or reroll 1-2"}},
    {"reroll|each|natural NUMBER ,|and NUMBER", 0, {"\"or\" comes before the last of several faces", "write: 1 or 2, or 1, 3 or 5"}},
    {"reroll failed|missed|all|any|the NAME|NUMBER", 0, {"this is not how a re-roll is written", REROLLS}},
    {"reroll NUMBER|NAME failed|missed|of", 0, {"this is not how a re-roll is written", REROLLS}},
    {"up to NUMBER|NAME failed|missed", 0, {"this is not how a re-roll is written", REROLLS}},
    {"is|each natural|unmodified NUMBER", 0, {"a natural face is asked of a named roll", "write: natural(fire) is 6, or count(hits, 6); as a modifier: natural 6 succeeds"}},
    {"natural NUMBER counts|scores|causes|is|:", 0, {"a natural face can only be made to succeed or fail", "write: natural 6 succeeds; for more, add count(hits, 6) after the roll"}},
    {"DIE !|exploding|explode|explodes|open", 0, {EXPLODING}},
    {"{|,|:|END explodes|exploding END|on|NUMBER", 0, {EXPLODING}},
    {"NUMBER s explode", 0, {EXPLODING}},
    {"START NUMBER always|hits|misses|fails|s", T_NATURAL, {"a rule about one face starts with what it does", "write: natural 6 succeeds, natural 1 fails, or reroll 1s"}},
    {"step|shift +|-|up|down", ':', {"this is not how a die changes its size", "write: step up, or step down 2"}},
    {"each at least|most", 0, {"a score is written as a pattern", "write: each 4+, or each 4 or less"}},
    {"to NUMBER NUMBER s", 0, {"only failures or successes can be re-rolled up to a limit", REROLLS}},
    {"exploding DIE|NUMBER", 0, {EXPLODING}},
    {"NUMBER|s explode|explodes", 0, {EXPLODING}},
    {"DIE keep|drop|keeping|dropping", 0, {"dice are kept with \"highest\" or \"lowest\"", "write: highest(3, 4d6), or lowest(1, d8 + d6)"}},
    {"(|, round|rounded|rounding up|down", 0, {"the rounding follows the division, with nothing between", "write: hits / 2 rounded up"}},
    {"round|rounding up|down", 0, {ROUNDING}},
    {"rounded", 0, {ROUNDING}},
    {"NUMBER|DIE|by", T_REROLL, {"a modifier starts by saying what it does", "write: +1, -1, = 4, * 2, / 2 rounded up, at least 1 or reroll 1"}},
    {"+|-|*|x NUMBER %", T_OVERRIDES, {"a modifier takes no percentage", "write / 2 rounded down for -50%, or * 3; / 2 rounded down for +50%"}},
    {"as NAME", T_NEWLINE, {"\"as\" goes straight after the address, or the name of the special", "write: modify volley.fire as target -1"}},
    {"NUMBER %", ',', {"a chance is a fraction of two whole numbers", "write 1/2 or 5/12; a certainty is 1"}},
    {"NUMBER '|’|′|ft NUMBER", 0, {"give this length in one unit", "write 54\" or 4.5' for four and a half feet"}},
    {"UNIT round|circle|circular|diameter", 0, {"a base of one length is round already", "write: base: 25mm"}},
    {"UNIT square ,|END", 0, {"a square base has two lengths", "write: base: 20mm x 20mm"}},
    {"NUMBER UNIT .", 0, {"no full stop follows a length", "write: 6in, 6\" or 15cm"}},
    {"NUMBER|UNIT by", 0, {"write \"x\" between a width and a depth", "as in: 6' x 4'"}},
    {"UNIT , NUMBER", T_NAME, {"a point goes in parentheses", "write: at: (9\", 2\")"}},
    {"NUMBER , NUMBER UNIT|in|cm|mm", T_NAME, {"a number has no comma in it", "write a decimal point, as in 4.5cm"}},
    {"let|roll NAME NUMBER|DIE", '=', {NAMING}},
    {"let|roll NAME : NUMBER|DIE", 0, {NAMING}},
    {"NAME =", ':', {"write \":\" here, and not \"=\"", "\":\" gives an entry or a setting its value, as in figures: 24"}},
    {"NAME NUMBER|DIE|up|over|yes|no", ':', {"a colon goes between a name and its value", "as in figures: 24"}},
    {"(|, NAME ,|)", ':', {"say what kind of thing this parameter is", "as in: procedure volley(firer: unit, range: length, shots: number)"}},
    {"NAME wins|scores", ':', {VICTORY_LABEL}},
    {"result END", 0, {"say what the result is", "to end a procedure with no result, write: stop"}},
    {"any|all|no NAME|unit|units unit|units|is|are", 0, {"to ask about several units, give them a name", "write: any(u in Blue.units where u is in woods), or all(u is in woods for u in Blue.units)"}},
    {"can NAME", 0, {"\"can\" asks about a call", "write: can volley(firer, target)"}},
};
/* clang-format on */

static bool is_spelt(const Token *token, const char *word, size_t length)
{
    const char *text = token->key != NULL ? token->key : token->span.source->text + token->span.start;
    size_t text_length = token->key != NULL ? strlen(text) : token->span.end - token->span.start;
    return text_length == length && memcmp(text, word, length) == 0;
}

static bool is_like(const Token *token, const char *item, size_t length)
{
    static const struct {
        const char *name;
        int kind;
    } CLASSES[] = {{"NUMBER", T_NUMBER}, {"DIE", T_DIE},     {"UNIT", T_UNIT_OF_MEASURE},
                   {"NAME", T_WORD},     {"NAME", T_QUOTED}, {"END", T_NEWLINE},
                   {"END", T_END},       {"END", ';'},       {"END", '}'}};
    for (size_t i = 0; isupper((unsigned char)*item) && i < COUNT_OF(CLASSES); i++)
        if (starts_with(item, CLASSES[i].name) &&
            (token->kind == CLASSES[i].kind || token->role == CLASSES[i].kind))
            return true;
    return is_spelt(token, item, length);
}

/* The last token that the pattern covers, or NULL. */
static const Token *match(const char *pattern, const Token *token)
{
    if (starts_with(pattern, "START ")) {
        if (start_of_statement(token) != token && token->previous->kind != ',')
            return NULL;
        pattern += strlen("START ");
    }
    for (;; token = token->next) {
        bool found = false;
        do {
            size_t length = strcspn(pattern, " |");
            found = found || is_like(token, pattern, length);
            pattern += length;
        } while (*pattern++ == '|');
        if (!found || pattern[-1] == '\0')
            return found ? token : NULL;
    }
}

static const Problem *slip_of_habit(Parser *p, Span *span)
{
    enum { LONGEST_PATTERN = 4 };
    for (const Slip *slip = SLIPS; slip < SLIPS + COUNT_OF(SLIPS); slip++) {
        const Token *first = p->token;
        for (int back = 0; back <= LONGEST_PATTERN; back++, first = first->previous) {
            const Token *last = match(slip->pattern, first);
            /* A word may have been taken for a name, so that the parser stumbles only after it. */
            const Token *earliest = slip->wanted != 0 ? p->token : p->token->previous;
            if (last == NULL || last->span.start < earliest->span.start ||
                (slip->wanted != 0 && !parser_accepts(p, slip->wanted)))
                continue;
            *span = span_of((Extent){first, ends_statement(last) ? last->previous : last});
            return &slip->problem;
        }
    }
    return NULL;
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

static bool is_arithmetic_sign(const Token *token)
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
    static const Problem DECIMAL = {"a number has no comma in it",
                                    "write a decimal point, as in 4.5, and 1500 for a large number"};
    const Token *before = token->previous;
    bool after_operand = parser_accepts(p, '.') || parser_accepts(p, T_OR_MORE);
    if (token->kind == '-' && token->next->kind == T_NUMBER && parser_accepts(p, T_DASH))
        return &SPACED_RANGE;
    if (is_arithmetic_sign(token) && after_operand && parser_accepts(p, T_DIE) &&
        !parser_accepts(p, T_ADD_ASSIGN))
        return &SUM;
    if (before->role == T_OR_MORE &&
        (token->role == T_NUMBER || token->role == T_NAME || token->role == T_DIE))
        return line_has_role(token, T_IS) || touches(before, token) ? &SUM : NULL;
    if (is_comparator(token->role) && parser_accepts(p, '+') && is_comparator(role_before_operand(before)))
        return &CHAIN;
    if (before->role == '%')
        return &PERCENT;
    if (token->kind == T_NUMBER && before->kind == ',' && before->previous->kind == T_NUMBER &&
        touches(before, token))
        return &DECIMAL;
    return NULL;
}

/* `change Musket {`, with no word for its kind and no dot. */
static bool is_bare_target(const Token *verb)
{
    const Token *target = verb->keyword->second != NULL ? verb->next->next : verb->next;
    return target->role == T_NAME && target->next->kind == '{';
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
    static const Problem LATE_IF = {"the \"if\" of a statement comes first",
                                    "write: if hits > 2 { remove target }"};
    static const Problem DIGIT = {FIRST_FOOT};
    static const Problem COMMA = {"a comma is missing before this entry", "or start it on a line of its own"};
    static const Problem MODIFIED = {"only a \"roll\" or a \"let\" takes modifiers",
                                     "write: roll fire = 2d6 { \"Long range\": -1 if band is long }"};
    static const Problem COUNTED = {
        "\"for each\" takes one value",
        "write: -1 for each (u.hits - 1), or for each max(u.hits - 2, 0) for those over 2"};
    static const Problem WHICH = {"say what kind of thing is being changed",
                                  "write: change weapon Musket { long: up to 9\" }"};
    const Token *first = start_of_statement(token), *outer = enclosing_statement(token);
    if (token->kind == T_WORD && token->next->kind == ':' && parser_accepts(p, ',') &&
        line_has_role(token, ':') && first->keyword == NULL)
        return &COMMA;
    if (token->kind == '{' && first->role == T_NAME && line_has_role(token, '='))
        return &MODIFIED;
    if (outer != NULL && outer->role == T_AMEND && is_bare_target(outer) && first->next->kind == ':')
        return &WHICH;
    if (line_has_role(token, T_FOR_EACH) && parser_accepts(p, '.') &&
        (is_arithmetic_sign(token) || is_word(token, "over") || is_word(token, "above") ||
         is_word(token, "beyond")))
        return &COUNTED;
    if (is_word(token, "else") && !parser_accepts(p, T_THEN))
        return &ELSE_ROW;
    if (is_word(token, "then") && first->role == T_IF)
        return &THEN;
    if (is_word(token, "if") && parser_accepts(p, T_YES))
        return &INNER_IF;
    if (is_word(token, "if") && parser_accepts(p, T_NEWLINE) && !parser_accepts(p, ',') && outer != NULL)
        return &LATE_IF;
    if ((is_word(token, "in") || (is_word(token, "not") && is_word(token->next, "in"))) &&
        parser_accepts(p, T_IS))
        return &IN;
    if (token->kind == T_NUMBER && token->next->kind == T_WORD && touches(token, token->next) &&
        !is_unit_of_measure(token->next->key) && parser_accepts(p, T_NAME))
        return &DIGIT;
    return NULL;
}

const Problem *find_slip(Parser *p, Span *span)
{
    *span = p->token->span;
    const Problem *slip = find_rewording(p, span);
    slip = slip != NULL ? slip : slip_of_habit(p, span);
    slip = slip != NULL ? slip : slip_in_arithmetic(p, p->token);
    return slip != NULL ? slip : slip_in_words(p, p->token);
}
