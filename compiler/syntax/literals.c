/* Names, numbers, lengths, dice and ranges, from the text of their tokens. */
#include "core/amounts.h"
#include "core/values.h"
#include "parser.h"

#include <string.h>

enum { LARGEST_NUMBER = 2000000000 };

bool is_unit_of_measure(const char *word)
{
    return rr_find_unit_of_measure(word) != NULL;
}

/* One of the unit; cells are counted in halves. Any other two single marks that the lexer lets through are
 * inches as well. */
static Node one_of(Parser *p, const Token *unit)
{
    static const NodeKind KINDS[] = {
        [RR_OF_LENGTH] = NODE_LENGTH, [RR_OF_CELLS] = NODE_CELLS, [RR_OF_ANGLE] = NODE_ANGLE};
    const RrUnitOfMeasure *found =
        rr_find_unit_of_measure(unit->key != NULL ? unit->key : span_text(p->c->arena, unit->span));
    if (found == NULL)
        return (Node){.kind = NODE_LENGTH, .number = RR_INCH};
    return (Node){.kind = KINDS[found->dimension],
                  .number = found->dimension == RR_OF_CELLS ? 2 : found->scale,
                  .flags = found->is_metric ? FLAG_METRIC : 0};
}

int64_t size_of_unit(Parser *p, const Token *unit)
{
    return one_of(p, unit).number;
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
    /* A token straight from the scanner has no neighbours yet. */
    if (token->next != NULL && is_idle_in_heading(token->next))
        return (Name){"any other", "any other", token->span, false};
    if (token->kind != T_QUOTED)
        return (Name){span_text(arena, token->span), token->key, token->span, false};
    const char *text = unquoted(arena, token->span);
    return (Name){text, name_key(arena, text), token->span, true};
}

/* The lexer also lets through a blank before a fraction, and one typed out with a digit on each side. */
static RrAmount read_amount(const char *text)
{
    const char *slash = strchr(text, '/'), *rest = text;
    RrAmount amount, fraction;
    rr_read_amount(&rest, &amount);
    if (slash != NULL)
        return (RrAmount){rest == slash ? 0 : amount.whole, slash[-1] - '0', slash[1] - '0'};
    for (; *rest != '\0'; rest++)
        if (rr_read_amount(&rest, &fraction))
            return (RrAmount){amount.whole, fraction.above, fraction.below};
    return amount;
}

int64_t literal_parts(const Node *node)
{
    return node->kind == NODE_DECIMAL  ? RR_DECIMAL_PARTS
           : node->kind == NODE_HALVES ? 2
                                       : node->kind == NODE_NUMBER;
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
        report_error(p->c, literal->span, "this number is too large: the limit is %s",
                     literal->kind == NODE_DECIMAL  ? "200,000"
                     : literal->kind == NODE_HALVES ? "1,000,000,000"
                                                    : "2,000,000,000");
    literal->number = 1;
    return literal;
}

Node *make_literal(Parser *p, const Token *number, const Token *unit)
{
    RrAmount amount = read_amount(span_text(p->c->arena, number->span));
    Node *literal =
        node_new(p->c->arena, NODE_NUMBER, span_of((Extent){number, unit != NULL ? unit : number}));
    int64_t scale = 1;
    if (unit != NULL) {
        const Node one = one_of(p, unit);
        literal->kind = one.kind;
        literal->flags = one.flags;
        scale = one.number;
    } else if (2 * amount.above == amount.below) {
        literal->kind = NODE_HALVES;
        scale = 2;
    } else if (amount.above != 0 && amount.above * RR_DECIMAL_PARTS % amount.below == 0) {
        literal->kind = NODE_DECIMAL;
        scale = RR_DECIMAL_PARTS;
    }
    literal->number = rr_amount_times(amount, scale);
    if (amount.above != 0 && literal->kind == NODE_NUMBER)
        add_hint(p->c, report_error(p->c, literal->span, "a number has at most four decimal places"),
                 "for thirds, divide: figures / 3 rounded up; if this is a length, give its unit");
    else if (amount.above != 0 && literal->kind == NODE_ANGLE)
        report_error(p->c, literal->span, "degrees are counted in whole numbers");
    else if (amount.above != 0 && literal->kind == NODE_CELLS && 2 * amount.above != amount.below)
        report_error(p->c, literal->span, "squares and hexes are counted in whole numbers or halves");
    return within_limit(p, literal);
}

Node *make_sides(Parser *p, const Token *die)
{
    Node *sides = node_new(p->c->arena, NODE_NUMBER, die->span);
    sides->number = die->key[1] == '%' ? 100 : read_amount(die->key + 1).whole;
    return within_limit(p, sides);
}

Node *make_measured(Parser *p, Extent where, Node *amount, const Token *unit)
{
    Node *one = make_node(p, (Extent){unit, unit}, one_of(p, unit));
    return make_node(p, where,
                     (Node){.kind = NODE_BINARY, .op = OP_MULTIPLY, .subject = amount, .value = one});
}

Node *make_dice(Parser *p, Extent where, Node *count, Node *die, const Token *unit)
{
    const bool by_digits = (unit != NULL ? unit->previous : where.last)->role == T_DIE &&
                           is_read_by_digits(die->number) && !p->c->reads_to_the_letter;
    Node *dice = by_digits ? make_digit_dice(p, where, count, die->number)
                           : make_node(p, where, (Node){.kind = NODE_DICE, .subject = count, .value = die});
    if (unit == NULL)
        return dice;
    const Node pip = one_of(p, unit);
    if (pip.kind != NODE_LENGTH || by_digits)
        return make_measured(p, where, dice, unit);
    dice->number = pip.number;
    dice->flags = pip.flags;
    return dice;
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
    if (literal_parts(a) != 0 && literal_parts(b) != 0)
        return a->number * literal_parts(b) > b->number * literal_parts(a);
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

static const char *digits_of(Parser *p, const Token *number, bool may_be_decimal)
{
    const char *text = span_text(p->c->arena, number->span);
    if (text[strspn(text, may_be_decimal ? "0123456789." : "0123456789")] != '\0')
        add_hint(p->c, report_error(p->c, number->span, "a chance is a fraction of two whole numbers"),
                 "write 1/2 or 5/12; a certainty is 1");
    return text;
}

Node *make_chance(Parser *p, Node *outcome, Extent where, const Token *above, const Token *below)
{
    const char *text = arena_format(p->c->arena, "%s%s", above->previous->kind == '-' ? "-" : "",
                                    digits_of(p, above, below == NULL));
    if (below != NULL)
        text = arena_format(p->c->arena, "%s/%s", text, digits_of(p, below, false));
    Name name = {text, text, span_of((Extent){above, where.last}), false};
    return make_node(p, where, (Node){.kind = NODE_CHANCE, .value = outcome, .name = name});
}
