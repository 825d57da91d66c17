/* The limits and options of an army list. Books word them in many ways, with words that add nothing, so the
 * grammar takes each line as one token and it is read here. The line is written back as it stands. */
#include "parser.h"

#include <string.h>

#define LIMIT_USAGE "write: at most 1 Guns; at least half must be Line; or at most 1 Guns per 500 points"
#define OFFER_USAGE "write: may take Grenades for 5; or may take one of { Flamer for 10, Mortar for 15 }"

enum { MOST_PARTS = 1000000 };

#define TAKING "take have add buy carry include field"

/* The words are parted by spaces. */
static bool is_among(const Token *token, const char *words)
{
    const size_t length = token->kind == T_WORD ? strlen(token->key) : 0;
    for (const char *at = words; length > 0 && (at = strstr(at, token->key)) != NULL; at++) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

static bool is_name(const Token *token)
{
    return token->kind == T_WORD || (token->kind == T_QUOTED && token->problem == NULL);
}

/* ---- Where a line starts and ends ---- */

bool is_multiplier(const Token *token)
{
    return token->kind == T_WORD && token->key[0] == 'x' &&
           token->key[1 + strspn(token->key + 1, "0123456789")] == '\0';
}

static bool opens_with_figure(const Token *token)
{
    bool is_bound = strchr("-+%/", token->next->kind) != NULL && token->next->kind < T_WORD;
    bool has_name = false;
    for (; !ends_statement(token) && token->kind != ','; token = token->next) {
        if (token->kind == ':' || token->kind == '{' || token->kind == T_UNIT_OF_MEASURE)
            return false;
        is_bound = is_bound || is_among(token, "to or per every must may");
        has_name = has_name || is_name(token);
    }
    return is_bound && has_name;
}

/* Nothing that starts so has any other meaning. What a variant removes may be any value, so fewer do there.
 */
static bool opens_line(const Token *token, bool is_entry)
{
    const Token *const next = token->next;
    if (token->kind == T_NUMBER)
        return is_entry && opens_with_figure(token);
    if (is_word(token, "at"))
        return is_among(next, "least most");
    if (is_word(token, "can") && !is_entry)
        return false;
    if (is_word(token, "up"))
        return is_entry && is_word(next, "to");
    if (!(is_name(next) || next->kind == T_NUMBER) || is_multiplier(next) ||
        (next->kind == T_WORD && is_reserved(next->key)))
        return false;
    if (is_among(token, "a one two three"))
        return is_among(next, "half third thirds quarter quarters") || (is_entry && opens_with_figure(token));
    if (is_among(token, "more less fewer"))
        return is_word(next, "than");
    return is_among(token, "may can must no only all half exactly between max maximum min minimum");
}

static bool opens_entry(const Token *token)
{
    return !is_name(token) || token->next->kind == ':' || opens_line(token, true) ||
           is_among(token, "has need unit units group total army");
}

/* As the Anti of Anti-tank does. */
static bool starts_compound(const Token *token)
{
    const Token *const hyphen = token->next;
    return hyphen->kind == '-' && hyphen->next->kind == T_WORD && touches(token, hyphen) &&
           touches(hyphen, hyphen->next);
}

Token *take_list_line(Parser *p, Token *first)
{
    if (!opens_line(first, true) || !parser_accepts(p, T_LIST_LINE))
        return NULL;
    const bool is_entry = parser_accepts(p, T_TOTAL);
    if (!opens_line(first, is_entry))
        return NULL;
    Token *last = first;
    while (!ends_statement(last->next) &&
           (last->next->kind != ',' || (is_entry && !opens_entry(last->next->next))))
        last = last->next->kind == '{' ? last->next->partner : last->next;
    /* These roles are only for the formatter, which puts a space before a '[' and none after. */
    for (Token *token = first->next; token != last->next; token = token->next) {
        const bool follows_number = token->previous->kind == T_NUMBER;
        token->role = is_name(token)                             ? T_NAME
                      : starts_compound(token->previous)         ? T_DASH
                      : follows_number && token->kind == '-'     ? T_DASH
                      : follows_number && token->kind == '+'     ? T_OR_MORE
                      : token->kind == '(' || token->kind == '+' ? '['
                                                                 : token->kind;
    }
    first->role = T_LIST_LINE;
    return last;
}

/* ---- Reading words ---- */

typedef struct {
    Parser *p;
    Extent line;
    const Token *at, *end;
    const char *usage;
    bool has_failed;
} LineReader;

static bool has_more(const LineReader *r)
{
    return r->at != r->end && !r->has_failed;
}

static const Token *take(LineReader *r)
{
    const Token *const token = r->at;
    r->at = token->next;
    return token;
}

static bool accept(LineReader *r, const char *words)
{
    return has_more(r) && is_among(r->at, words) && take(r) != NULL;
}

static bool accept_sign(LineReader *r, int sign)
{
    return has_more(r) && r->at->kind == sign && take(r) != NULL;
}

static bool accept_pair(LineReader *r, const char *firsts, const char *seconds)
{
    return has_more(r) && r->at->next != r->end && is_among(r->at->next, seconds) && accept(r, firsts) &&
           accept(r, seconds);
}

static void skip(LineReader *r, const char *words)
{
    while (accept(r, words))
        continue;
}

static Node *refuse(LineReader *r, const char *message)
{
    const Token *const token = r->at != r->end ? r->at : r->line.last;
    if (!r->has_failed && token->problem != NULL)
        report_problem(r->p->c, token);
    else if (!r->has_failed)
        add_hint(r->p->c, report_error(r->p->c, token->span, "%s", message), "%s", r->usage);
    r->has_failed = true;
    return NULL;
}

static Node *number_node(LineReader *r, int64_t number)
{
    return make_node(r->p, r->line, (Node){.kind = NODE_NUMBER, .number = number});
}

static bool is_at_hyphen(const LineReader *r)
{
    return has_more(r) && starts_compound(r->at->previous);
}

static void lengthen_name(LineReader *r, Node *name)
{
    name->span.end = name->name.span.end = take(r)->span.end;
    name->name.text = span_text(r->p->c->arena, name->span);
    name->name.key = name_key(r->p->c->arena, name->name.text);
}

static Node *read_name(LineReader *r)
{
    if (!has_more(r) || !is_name(r->at) || (r->at->kind == T_WORD && is_reserved(r->at->key)))
        return refuse(r, "expected a name here");
    const Token *const token = take(r);
    Node *const name =
        make_node(r->p, (Extent){token, token}, (Node){.kind = NODE_NAME, .name = name_of(r->p, token)});
    while (!name->name.quoted && is_at_hyphen(r)) {
        take(r);
        lengthen_name(r, name);
    }
    return name;
}

/* NULL if no number comes next. */
static Node *accept_number(LineReader *r)
{
    static const char *const words[] = {"one", "two",   "three", "four", "five",
                                        "six", "seven", "eight", "nine", "ten"};
    if (has_more(r) && r->at->kind == T_NUMBER)
        return make_literal(r->p, take(r), NULL);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (accept(r, words[i]))
            return number_node(r, (int64_t)i + 1);
    }
    return NULL;
}

/* A number, or the name of a setting. */
static Node *read_amount(LineReader *r)
{
    Node *const number = accept_number(r);
    return number != NULL || (has_more(r) && is_name(r->at)) ? (number != NULL ? number : read_name(r))
                                                             : refuse(r, "expected a number here");
}

/* ---- Limits ---- */

static int64_t accept_parts(LineReader *r)
{
    if (accept_sign(r, '%') || accept(r, "percent") || accept_pair(r, "per", "cent"))
        return 100;
    if (has_more(r) && r->at->next->kind == T_NUMBER && (accept_sign(r, '/') || accept(r, "in"))) {
        const Node *const below = accept_number(r);
        if (below == NULL || below->kind != NODE_NUMBER || below->number == 0)
            refuse(r, "a share is a fraction of two whole numbers");
        return r->has_failed || below == NULL ? 0 : below->number;
    }
    /* A Half-track is no share, but `a third-two thirds` is a range of them. */
    if (starts_compound(r->at) && !is_among(r->at->next->next, "a one two three half third quarter"))
        return 0;
    return accept(r, "half") ? 2 : accept(r, "third thirds") ? 3 : accept(r, "quarter quarters") ? 4 : 0;
}

static Node *read_bound(LineReader *r, Node *limit)
{
    skip(r, "of");
    const bool is_one = accept(r, "a an") || is_among(r->at, "half third quarter");
    Node *const amount = is_one ? number_node(r, 1) : read_amount(r);
    int64_t parts = accept_parts(r);
    /* ½ is 1 in 2, and 12.5% is 25 in 200. */
    if (amount != NULL && literal_parts(amount) > 1 &&
        (parts != 0 || amount->number < literal_parts(amount))) {
        parts = (parts != 0 ? parts : 1) * literal_parts(amount);
        amount->kind = NODE_NUMBER;
    }
    if (parts > MOST_PARTS)
        refuse(r, "this share is too fine");
    if (parts != 0 && limit->number != 0 && parts != limit->number)
        refuse(r, "write both ends in the same way, as in 25% to 50%");
    limit->number = parts != 0 ? parts : limit->number;
    return amount;
}

static bool line_has(const LineReader *r, const char *words)
{
    for (const Token *token = r->line.first; token != r->end; token = token->next) {
        if (is_among(token, words))
            return true;
    }
    return false;
}

/* 0-2, 1+, 2 or more, half */
static void read_bare_bounds(LineReader *r, Node *limit)
{
    Node *const amount = read_bound(r, limit);
    if (accept_sign(r, '-') || accept(r, "to")) {
        limit->subject = amount;
        limit->value = read_bound(r, limit);
    } else if (accept_sign(r, '+') || accept_pair(r, "or", "more") || line_has(r, "must")) {
        limit->subject = amount;
    } else if (accept_pair(r, "or", "less fewer") || line_has(r, "may can per every")) {
        limit->value = amount;
    } else {
        refuse(r, "start this with \"at least\" or \"at most\"");
    }
}

static void read_bounds(LineReader *r, Node *limit)
{
    const bool only_counts = is_word(r->at, "only") &&
                             (r->at->next->kind == T_NUMBER || is_among(r->at->next, "one two three half"));
    if (accept_pair(r, "at", "most") || accept_pair(r, "up", "to") || accept_pair(r, "no", "more") ||
        accept(r, only_counts ? "only" : "max maximum")) {
        skip(r, "than");
        limit->value = read_bound(r, limit);
    } else if (accept_pair(r, "at", "least") || accept_pair(r, "no", "less fewer") ||
               accept(r, "min minimum")) {
        skip(r, "than");
        limit->subject = read_bound(r, limit);
    } else if (accept(r, "exactly")) {
        limit->subject = read_bound(r, limit);
        limit->value = node_clone(r->p->c->arena, limit->subject);
    } else if (accept(r, "between")) {
        limit->subject = read_bound(r, limit);
        limit->value = accept(r, "and") ? read_bound(r, limit) : refuse(r, "expected \"and\" here");
    } else if (accept(r, "no")) {
        limit->value = number_node(r, 0);
    } else if (accept(r, "only all")) {
        limit->subject = number_node(r, 1);
        limit->number = 1;
    } else {
        read_bare_bounds(r, limit);
    }
}

static bool is_at_ratio(const LineReader *r)
{
    return is_word(r->at, "per") || (is_among(r->at, "for in") && is_among(r->at->next, "every each"));
}

static Node *read_counted(LineReader *r, Node *limit, Text *key)
{
    Node *const names = make_node(r->p, r->line, (Node){.kind = NODE_LIST});
    for (bool is_alternative = false; has_more(r) && !is_at_ratio(r);) {
        if (accept(r, "each any") || accept_pair(r, "the", "same")) {
            skip(r, "one");
            limit->body = read_name(r);
            text_add(key, " each");
        } else if (accept(r, "or") || accept_sign(r, ',')) {
            is_alternative = names->items.count > 0;
        } else if (!accept(r, "of the a an its army side force unit units must may can be are have has with "
                              "take on in spent total allowed")) {
            Node *const name =
                is_among(r->at, "if and not where")
                    ? refuse(r, "a limit only counts; any other condition takes a line such as: "
                                "need \"Led\": count(side.roster) >= 2")
                    : read_name(r);
            if (name == NULL)
                break;
            name->op = is_alternative ? OP_OR : OP_NONE;
            text_format(key, " %s%s", is_alternative ? "or " : "", name->name.key);
            PUSH(r->p->c->arena, names->items, name);
            is_alternative = false;
        }
    }
    return names;
}

static void read_limit(LineReader *r, Node *limit, Text *key)
{
    accept_pair(r, "may can must", TAKING);
    read_bounds(r, limit);
    text_format(key, "%s%s%s", limit->subject != NULL ? "least " : "", limit->value != NULL ? "most " : "",
                limit->number != 0 ? "share" : "count");
    limit->extra = read_counted(r, limit, key);
    if (accept_pair(r, "per", "army side force") || !has_more(r))
        return;
    if (limit->number != 0)
        refuse(r, "a limit is a share, or so many per so many, but not both");
    skip(r, "per for in every each full");
    if (!has_more(r))
        refuse(r, "say for each of what");
    Node *const size = accept_number(r);
    limit->condition = size != NULL ? size : number_node(r, 1);
    text_add(key, " per");
    limit->otherwise = read_counted(r, limit, key);
}

/* ---- Options ---- */

static void read_price(LineReader *r, Node *pick)
{
    const bool is_bracketed = accept_sign(r, '(');
    if (!accept(r, "for at") && !accept_sign(r, ':') && !is_bracketed && r->at->kind != '+' &&
        r->at->kind != T_NUMBER && !is_word(r->at, "free"))
        return;
    skip(r, "a an extra cost of");
    if (!accept(r, "free nothing")) {
        const bool is_refund = !accept_sign(r, '+') && accept_sign(r, '-');
        pick->value = read_amount(r);
        if (is_refund && pick->value != NULL)
            pick->value =
                make_node(r->p, r->line, (Node){.kind = NODE_UNARY, .op = OP_SUBTRACT, .value = pick->value});
    }
    if (has_more(r) && is_name(r->at) && !is_among(r->at, "each per a or and"))
        pick->subject = read_name(r);
    if (!accept(r, "each") && (accept(r, "per a") || accept_sign(r, '/')))
        pick->extra = read_name(r);
    if (is_bracketed && !accept_sign(r, ')'))
        refuse(r, "expected \")\" here");
}

static Node *read_long_name(LineReader *r)
{
    Node *const name = read_name(r);
    while (name != NULL && !name->name.quoted && has_more(r) &&
           (is_at_hyphen(r) ||
            (r->at->kind == T_WORD && !is_reserved(r->at->key) && !is_among(r->at, "at free with by"))))
        lengthen_name(r, name);
    return name;
}

static Node *read_pick(LineReader *r)
{
    const bool is_bare_count = has_more(r) && r->at->kind == T_NUMBER;
    Node *const most =
        accept_pair(r, "up", "to") || accept_pair(r, "at", "most") ? read_amount(r) : accept_number(r);
    skip(r, "a an the its their either x extra more additional");
    Node *const pick = read_long_name(r);
    if (pick == NULL)
        return NULL;
    pick->kind = NODE_PICK;
    pick->condition = most;
    read_price(r, pick);
    if (is_bare_count && most != NULL && most->number > 1 && pick->value != NULL && pick->extra == NULL &&
        !is_word(r->at->previous, "each"))
        refuse(r, "this could be the price of one or of all; give that of one, and add \"each\"");
    return pick;
}

/* one of, up to 2 of, any of */
static void read_most_picks(LineReader *r, Node *offer)
{
    const Token *const start = r->at;
    (void)(accept_pair(r, "up", "to") || accept_pair(r, "at", "most") || accept(r, "any"));
    offer->value = accept_number(r);
    if (accept(r, "of")) {
        skip(r, "the following these");
        accept_sign(r, ':');
    } else {
        offer->value = NULL;
        r->at = start;
    }
}

static void read_offer(LineReader *r, Node *offer, Text *key)
{
    offer->flags = is_word(take(r), "must") ? 0 : FLAG_MAY;
    if (accept(r, "replace swap exchange")) {
        skip(r, "a an the its their");
        if (has_more(r) && strcmp(span_text(r->p->c->arena, r->at->span), "1") == 0)
            take(r);
        offer->subject = read_long_name(r);
        if (!accept(r, "with for by"))
            refuse(r, "expected \"with\" here");
    } else if (!accept(r, TAKING " be upgrade")) {
        refuse(r, "expected \"take\" here");
    }
    skip(r, "upgraded given equipped armed to with");
    read_most_picks(r, offer);
    offer->extra = make_node(r->p, r->line, (Node){.kind = NODE_LIST});
    const bool has_braces = accept_sign(r, '{');
    for (bool is_apart = true; has_more(r) && !(has_braces && accept_sign(r, '}'));) {
        if (accept(r, "or")) {
            offer->value = offer->value != NULL ? offer->value : number_node(r, 1);
            is_apart = true;
        } else if (accept_sign(r, ',') || accept_sign(r, ';') || accept_sign(r, T_NEWLINE) ||
                   accept(r, "and")) {
            is_apart = true;
        } else {
            Node *const pick = is_apart ? read_pick(r) : refuse(r, "expected a price here");
            offer->extra->items = append(r->p, offer->extra->items, (Extent){0}, pick);
            is_apart = false;
        }
    }
    if (offer->extra->items.count == 0)
        refuse(r, "say what may be taken");
    else
        text_format(key, "take %s", offer->extra->items.items[0]->name.key);
}

/* On one line, and without comments. */
static const char *line_text(const LineReader *r)
{
    Text text = {.arena = r->p->c->arena};
    for (const Token *token = r->line.first; token != r->end; token = token->next) {
        if (token->kind == T_NEWLINE)
            text_add(&text, token->previous->kind == '{' || token->next->kind == '}' ? "" : ",");
        else
            text_format(&text, "%s%s",
                        token == r->line.first ||
                                (touches(token->previous, token) && token->previous->kind != T_NEWLINE)
                            ? ""
                            : " ",
                        span_text(text.arena, token->span));
    }
    return text_string(&text);
}

/* `may take up to 2 Guns` is a limit on a side, and an option for a troop. */
static bool is_about_an_army(const Token *first)
{
    const Token *word = enclosing_statement(first);
    while (word != NULL && is_among(word, "change add to replace remove from"))
        word = word->next;
    return word != NULL && is_among(word, "side group army");
}

Node *read_list_line(Parser *p, Extent where)
{
    const bool is_offer = is_among(where.first, "may can must") && !is_about_an_army(where.first);
    LineReader r = {p, where, where.first, where.last->next, is_offer ? OFFER_USAGE : LIMIT_USAGE, false};
    Node *const node = make_node(p, where, (Node){.kind = is_offer ? NODE_OFFER : NODE_LIMIT});
    Text key = {.arena = p->c->arena};
    (is_offer ? read_offer : read_limit)(&r, node, &key);
    if (has_more(&r))
        refuse(&r, "expected the end of the line");
    node->name = (Name){line_text(&r), text_string(&key), node->span, false};
    return r.has_failed ? NULL : node;
}
