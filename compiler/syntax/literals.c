/* Names, numbers, lengths, dice and ranges, from the text of their tokens. */
#include "parser.h"
#include "ramrod.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_NUMBER = 2000000000, MOST_DECIMALS = 9 };

typedef struct {
    const char *spellings; /* Each has a space on both sides. */
    NodeKind kind;
    int64_t scale;
    uint32_t flags;
} Measure;

static const Measure MEASURES[] = {
    {" \" in ins inch inches “ ” „ ″ '' ’’ ′′ ‘‘ ‘’ ´´ ", NODE_LENGTH, RR_INCH, 0},
    {" ' ft foot feet ’ ‘ ′ ´ ", NODE_LENGTH, RR_FOOT, 0},
    {" mm millimetre millimetres millimeter millimeters ", NODE_LENGTH, RR_MILLIMETRE, FLAG_METRIC},
    {" cm cms centimetre centimetres centimeter centimeters ", NODE_LENGTH, RR_CENTIMETRE, FLAG_METRIC},
    {" m metre metres meter meters ", NODE_LENGTH, 100 * RR_CENTIMETRE, FLAG_METRIC},
    {" square squares hex hexes cell cells ", NODE_CELLS, 1, 0},
    {" ° º deg degree degrees ", NODE_ANGLE, 1, 0},
};

static const Measure *find_measure(const char *spelling)
{
    char wanted[24];
    if ((size_t)snprintf(wanted, sizeof wanted, " %s ", spelling) >= sizeof wanted)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++)
        if (strstr(MEASURES[i].spellings, wanted) != NULL)
            return &MEASURES[i];
    return NULL;
}

bool is_unit_of_measure(const char *word)
{
    return find_measure(word) != NULL;
}

/* Any other two single marks that the lexer lets through are inches as well. */
static const Measure *measure_of(Parser *p, const Token *unit)
{
    const Measure *measure = find_measure(unit->key != NULL ? unit->key : span_text(p->c->arena, unit->span));
    return measure != NULL ? measure : &MEASURES[0];
}

size_t quote_size(const char *text)
{
    if (*text == '"')
        return 1;
    return starts_with(text, "“") || starts_with(text, "”") || starts_with(text, "„") ? 3 : 0;
}

static const char *unquoted(Arena *arena, Span span)
{
    const char *from = span.source->text + span.start, *end = span.source->text + span.end;
    bool guillemets = quote_size(from) == 0;
    from += guillemets ? strlen("«") : quote_size(from);
    end -= guillemets ? strlen("»") : end[-1] == '"' ? 1 : strlen("”");
    char *text = arena_alloc(arena, (size_t)(end - from) + 1), *to = text;
    while (from < end) {
        size_t size = quote_size(from);
        if (size > 0 && from + size < end && quote_size(from + size) > 0)
            from += size;
        *to++ = *from++;
    }
    return text;
}

Name name_of(Parser *p, const Token *token)
{
    Arena *arena = p->c->arena;
    if (token->kind != T_QUOTED)
        return (Name){span_text(arena, token->span), token->key, token->span, false};
    const char *text = unquoted(arena, token->span);
    return (Name){text, name_key(arena, text), token->span, true};
}

/* whole + above / below, where a whole part past the largest number stands for any such. */
typedef struct {
    int64_t whole, above, below;
} Amount;

static Amount read_amount(const char *text)
{
    static const struct {
        const char *sign;
        int64_t above, below;
    } FRACTIONS[] = {{"½", 1, 2}, {"¼", 1, 4}, {"¾", 3, 4}, {"⅓", 1, 3}, {"⅔", 2, 3},
                     {"⅛", 1, 8}, {"⅜", 3, 8}, {"⅝", 5, 8}, {"⅞", 7, 8}};
    Amount amount = {.below = 1};
    const char *slash = strchr(text, '/');
    for (; *text >= '0' && *text <= '9'; text++)
        if (amount.whole <= LARGEST_NUMBER)
            amount.whole = amount.whole * 10 + (*text - '0');
    /* The lexer allows one digit on each side, as in 1/2 and 4 1/2. */
    if (slash != NULL)
        return (Amount){text == slash ? 0 : amount.whole, slash[-1] - '0', slash[1] - '0'};
    for (size_t i = 1; *text == '.' && text[i] != '\0'; i++) {
        if (i > MOST_DECIMALS) {
            amount.above |= text[i] != '0'; /* Enough to show that it is neither whole nor a half. */
            continue;
        }
        amount.above = amount.above * 10 + (text[i] - '0');
        amount.below *= 10;
    }
    for (size_t i = 0; *text != '\0' && i < COUNT_OF(FRACTIONS); i++)
        if (strstr(text, FRACTIONS[i].sign) != NULL)
            return (Amount){amount.whole, FRACTIONS[i].above, FRACTIONS[i].below};
    return amount;
}

static Node *within_limit(Parser *p, Node *literal)
{
    if (literal->number <= LARGEST_NUMBER)
        return literal;
    if (literal->kind == NODE_LENGTH)
        add_hint(p->c,
                 report_error(p->c, literal->span, "this length is too large: the limit is 2,000 metres"),
                 "lengths are measured on the table, and not on the ground that it stands for");
    else
        report_error(p->c, literal->span, "this number is too large: the limit is %s,000,000,000",
                     literal->kind == NODE_HALVES ? "1" : "2");
    literal->number = 1;
    return literal;
}

Node *make_literal(Parser *p, const Token *number, const Token *unit)
{
    Amount amount = read_amount(span_text(p->c->arena, number->span));
    Node *literal =
        node_new(p->c->arena, NODE_NUMBER, span_of((Extent){number, unit != NULL ? unit : number}));
    int64_t scale = 1;
    if (unit != NULL) {
        const Measure *measure = measure_of(p, unit);
        literal->kind = measure->kind;
        literal->flags = measure->flags;
        scale = measure->scale;
    } else if (2 * amount.above == amount.below) {
        literal->kind = NODE_HALVES;
        scale = 2;
    }
    literal->number = amount.whole * scale + (amount.above * scale + amount.below / 2) / amount.below;
    if (amount.above != 0 && literal->kind == NODE_NUMBER)
        add_hint(p->c, report_error(p->c, literal->span, "a number is whole, or ends in a half"),
                 "if this is a length, give its unit, as in 7.25\" or 7.25cm");
    else if (amount.above != 0 && scale == 1)
        report_error(p->c, literal->span, "%s are counted in whole numbers",
                     literal->kind == NODE_ANGLE ? "degrees" : "squares and hexes");
    return within_limit(p, literal);
}

Node *make_sides(Parser *p, const Token *die)
{
    Node *sides = node_new(p->c->arena, NODE_NUMBER, die->span);
    sides->number = read_amount(die->key + 1).whole;
    return within_limit(p, sides);
}

Node *make_measured(Parser *p, Extent where, Node *amount, const Token *unit)
{
    const Measure *measure = measure_of(p, unit);
    Node *one = make_node(p, (Extent){unit, unit},
                          (Node){.kind = measure->kind, .number = measure->scale, .flags = measure->flags});
    return make_node(p, where,
                     (Node){.kind = NODE_BINARY, .op = OP_MULTIPLY, .subject = amount, .value = one});
}

Node *make_dice(Parser *p, Extent where, Node *count, Node *die, const Token *unit)
{
    Node *dice = make_node(p, where, (Node){.kind = NODE_DICE, .subject = count, .value = die});
    const Measure *measure = unit != NULL ? measure_of(p, unit) : NULL;
    if (measure == NULL)
        return dice;
    if (measure->kind == NODE_LENGTH) {
        dice->number = measure->scale;
        dice->flags = measure->flags;
        return dice;
    }
    return make_measured(p, where, dice, unit);
}

static bool is_bare_number(Extent where)
{
    return where.first == where.last && where.first->role == T_NUMBER;
}

static bool is_measured_number(Extent where)
{
    return where.first->role == T_NUMBER && where.first->next == where.last &&
           where.last->role == T_UNIT_OF_MEASURE;
}

static bool is_greater(const Node *a, const Node *b)
{
    if (a->kind == NODE_NUMBER && b->kind == NODE_HALVES)
        return 2 * a->number > b->number;
    if (a->kind == NODE_HALVES && b->kind == NODE_NUMBER)
        return a->number > 2 * b->number;
    return a->kind == b->kind && a->number > b->number;
}

Node *make_range(Parser *p, Extent low_place, Node *low, Extent high_place, Node *high)
{
    if (is_bare_number(low_place) && is_measured_number(high_place)) {
        low = make_literal(p, low_place.first, high_place.last);
        low->span = span_of(low_place);
    }
    bool backwards = low_place.last->next->role == T_DASH && is_greater(low, high);
    return make_node(
        p, (Extent){low_place.first, high_place.last},
        (Node){.kind = NODE_RANGE, .subject = backwards ? high : low, .value = backwards ? low : high});
}

static const char *digits_of(Parser *p, const Token *number)
{
    const char *text = span_text(p->c->arena, number->span);
    if (text[strspn(text, "0123456789")] != '\0')
        add_hint(p->c, report_error(p->c, number->span, "a chance is a fraction of two whole numbers"),
                 "write 1/2 or 5/12; a certainty is 1");
    return text;
}

Node *make_chance(Parser *p, Node *outcome, Extent where, const Token *above, const Token *below)
{
    const char *text = digits_of(p, above);
    if (below != NULL)
        text = arena_format(p->c->arena, "%s/%s", text, digits_of(p, below));
    Name name = {text, text, span_of((Extent){above, where.last}), false};
    return make_node(p, where, (Node){.kind = NODE_CHANCE, .value = outcome, .name = name});
}
