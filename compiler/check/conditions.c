/* Comparisons, patterns, and `and` and `or`, among which alternatives such as `is British or German` hide. */
#include "check/dice.h"

static Type pattern_type(Type of)
{
    return (Type){.kind = RR_TYPE_PATTERN, .of = of.kind == RR_TYPE_MEMBER ? RR_TYPE_NUMBER : of.kind};
}

static bool is_settled(const Expr *end)
{
    return end == NULL || is_known(end);
}

Expr *new_range(Checker *k, Type of, Expr *low, Expr *high, bool exclusive, const Node *node)
{
    if (failed(low) || failed(high))
        return error_expr(k, node);
    const bool is_fixed = is_settled(low) && is_settled(high);
    Expr *const range = new_expr(k, is_fixed ? EXPR_CONSTANT : EXPR_RANGE, pattern_type(of), node);
    if (is_fixed) {
        range->constant.pattern = (RrPattern){low == NULL ? -RR_LARGEST : low->constant.whole + exclusive,
                                              high == NULL ? RR_LARGEST : high->constant.whole};
    } else {
        range->range.low = low;
        range->range.high = high;
        range->exclusive = exclusive;
    }
    return range;
}

/* With no type to match, the ends decide. */
Expr *check_range(Checker *k, const Node *node, Type of)
{
    Expr *low = node->subject == NULL ? NULL : check_value(k, node->subject, of);
    Expr *high = node->value == NULL ? NULL : check_value(k, node->value, of);
    if (failed(low) || failed(high))
        return error_expr(k, node);
    if (of.kind == RR_TYPE_NOTHING) {
        if (low != NULL && high != NULL && !unify(k, &low, &high))
            return error_expr(k, node);
        of = high != NULL ? high->type : low != NULL ? low->type : NO_TYPE;
    }
    if (!is_amount(of))
        return reject(k, node, "name each one, as in \"line or column\"",
                      "%s has no order, so it has no ranges", describe_type(k->arena, of));
    low = low == NULL ? NULL : convert(k, low, of);
    high = high == NULL || failed(low) ? NULL : convert(k, high, of);
    return new_range(k, of, low, high, has_flag(node, FLAG_EXCLUSIVE), node);
}

static Expr *check_value_or_pattern(Checker *k, const Node *node, Type of)
{
    if (node->kind == NODE_RANGE)
        return check_range(k, node, of);
    Expr *const value = check_value(k, node, of);
    Expr *const symbols = symbol_pattern(k, value, of);
    if (symbols != NULL)
        return symbols;
    return convert(k, value, value->type.kind == RR_TYPE_PATTERN && is_amount(of) ? pattern_type(of) : of);
}

Expr *check_pattern(Checker *k, const Node *node, Type of)
{
    if (node->kind == NODE_BINARY && node->op == OP_OR)
        return check_alternatives(k, operands_of(k, node, OP_OR), of, node);
    if (node->kind == NODE_LIST)
        return reject(k, node, "write: 1, 3 or 5", "alternatives are joined by \"or\", with no brackets");
    Expr *const value = check_value_or_pattern(k, node, of);
    if (failed(value) || value->type.kind == RR_TYPE_PATTERN)
        return value;
    Expr *const once = stand_in_for(k, value, "face");
    return with_stand_in(k, value, once, new_range(k, of, once, once, false, node));
}

/* The one field of a unit or area that a value of this type could be meant for, or NULL. */
static Field *field_for(const Family *family, Type type)
{
    Field *found = NULL;
    EACH (Field, field, family->fields) {
        if (!same_type(field->type, type))
            continue;
        if (field->node == NULL)
            return field;
        if (found != NULL)
            return NULL;
        found = field;
    }
    return found;
}

Expr *held_by_unit(Checker *k, Expr *unit, Type type, const Node *node)
{
    Field *const field =
        is_a(k, unit->type, RR_FAMILY_UNIT) && type.kind == RR_TYPE_MEMBER && !same_type(type, unit->type)
            ? field_for(unit->type.family, type)
            : NULL;
    if (field == NULL)
        return NULL;
    return field->reader != NULL && (k->frame.draft == NULL || k->frame.draft->field != field)
               ? call_of(k, field->reader, unit, NULL, node)
               : field_expr(k, unit, field, node);
}

Expr *same_member(Checker *k, Expr *a, Expr *b, const Node *node)
{
    if (!is_a(k, a->type, RR_FAMILY_TROOP) || failed(b))
        return binary(k, OP_EQUAL, FLAG_TYPE, as_original(k, a), as_original(k, b), node);
    Expr *const test = unary(k, EXPR_IS_TROOP, FLAG_TYPE, a, node);
    test->is_troop.ancestor = b;
    return test;
}

/* In `lord is Lord`, both names are the unit's. */
static void warn_of_hidden_troop(Checker *k, const Expr *unit, const Expr *value)
{
    const Node *const name = value->node;
    if (unit->kind == EXPR_VARIABLE && value->kind == EXPR_VARIABLE && value->variable == unit->variable &&
        name->kind == NODE_NAME &&
        find_member(k, family_of(k->rules, RR_FAMILY_TROOP), name->name.key) != NULL)
        add_hint(k->c,
                 report_warning(k->c, "two-readings", name->span,
                                "this is the unit itself and not its troop, so it always holds"),
                 "letter case never matters; give the unit another name, or write troop.%s", name->name.text);
}

/* A unit is also its troop, its side and its grade; an area is also its terrain. */
static Expr *match_member(Checker *k, Expr *subject, const Node *pattern, ExprList *patterns)
{
    const bool is_unit = is_a(k, subject->type, RR_FAMILY_UNIT);
    const bool is_area = is_a(k, subject->type, RR_FAMILY_AREA);
    Expr *const misworded = is_unit ? reject_unit_word(k, subject, pattern) : NULL;
    if (misworded != NULL)
        return misworded;
    Type expected = subject->type;
    if ((is_unit || is_area) && pattern->kind == NODE_NAME && find_variable(k, pattern->name.key) == NULL) {
        const Type general = built_in_type(k, is_unit ? RR_FAMILY_TROOP : RR_FAMILY_TERRAIN);
        if (find_member(k, general.family, pattern->name.key) != NULL)
            expected = general;
    }
    Expr *const value = check_value(k, pattern, expected);
    if (is_unit)
        warn_of_hidden_troop(k, subject, value);
    Expr *const shows = match_symbol(k, subject, value);
    PUSH(k->arena, *patterns, shows != NULL ? shows : value);
    if (shows != NULL)
        return shows;
    if (is_area && is_a(k, value->type, RR_FAMILY_TERRAIN)) {
        Expr *const terrain = builtin_expr(k, next_builtin(BUILTIN_PROPERTY, "terrain", NULL), pattern);
        PUSH(k->arena, terrain->items, subject);
        return same_member(k, terrain, value, pattern);
    }
    Expr *const held = held_by_unit(k, subject, value->type, pattern);
    if (held == NULL)
        return same_member(k, subject, convert(k, value, subject->type), pattern);
    return failed(held) ? held : same_member(k, held, value, pattern);
}

static Expr *match_any(Checker *k, Expr *subject, NodeList written, ExprList *patterns)
{
    for (size_t i = 1; i < written.count; i++)
        table_put_for(k->arena, &k->rules->alternatives, written.items[i], k->rules);
    Expr *test = NULL;
    const NodeList alternatives = with_open_ends(k, written, subject->type);
    EACH (Node, alternative, alternatives)
        test = either(k, test, check_match(k, subject, alternative, patterns));
    return test;
}

/* Whether the subject fits. What it is compared with is added to `patterns`. */
Expr *check_match(Checker *k, Expr *subject, const Node *pattern, ExprList *patterns)
{
    if (failed(subject))
        return subject;
    if (pattern->kind == NODE_BINARY && pattern->op == OP_OR)
        return match_any(k, subject, operands_of(k, pattern, OP_OR), patterns);
    if (subject->type.kind == RR_TYPE_SET || subject->type.kind == RR_TYPE_NOTHING)
        return reject(k, subject->node, "ask with count(...), any(...) or \"is in\"", "%s cannot be compared",
                      is_none(subject) ? "none" : "a set");
    if (pattern->kind == NODE_NONE) {
        PUSH(k->arena, *patterns, convert(k, check_expr(k, pattern, NO_TYPE), subject->type));
        return unary(k, EXPR_IS_NONE, FLAG_TYPE, subject, pattern);
    }
    if (subject->type.kind == RR_TYPE_MEMBER && pattern->kind == NODE_RANGE)
        return match_ranks(k, subject, pattern, patterns);
    if (subject->type.kind == RR_TYPE_MEMBER)
        return match_member(k, subject, pattern, patterns);
    Expr *const value = subject->type.kind == RR_TYPE_PATTERN
                            ? check_as(k, pattern, subject->type)
                            : check_value_or_pattern(k, pattern, subject->type);
    PUSH(k->arena, *patterns, value);
    if (failed(value) || same_type(value->type, subject->type))
        return binary(k, OP_EQUAL, FLAG_TYPE, subject, value, pattern);
    Expr *const match = unary(k, EXPR_MATCHES, FLAG_TYPE, subject, pattern);
    match->matches.pattern = value;
    return match;
}

static bool is_bare_percentage(const Node *node)
{
    return node->kind == NODE_BINARY && node->op == OP_PERCENT_OF && node->rounding == ROUND_UNSTATED;
}

static Expr *compare_share(Checker *k, const Node *node, Operator op, const Node *part, const Node *share)
{
    Expr *a = check_value(k, part, NO_TYPE);
    Expr *percent = check_value(k, share->subject, NUMBER_TYPE);
    percent = is_count(percent->type) ? percent : convert(k, percent, NUMBER_TYPE);
    Expr *whole = check_value(k, share->value, a->type);
    if (!unify(k, &a, &whole) || failed(percent))
        return error_expr(k, node);
    if (!is_amount(a->type))
        return reject(k, node, NULL, "%s has no percentages", describe_type(k->arena, a->type));
    if (parts_of(percent->type) > 1) {
        /* 12.5% is held as 25 halves, so the part is doubled too. */
        a = scale(k, a->type, a, new_constant(k, NUMBER_TYPE, parts_of(percent->type), node), NULL,
                  ROUND_DOWN, node);
        percent = scale(k, NUMBER_TYPE, percent, NULL, NULL, ROUND_DOWN, node);
        if (failed(a))
            return a;
    }
    Expr *const expr = unary(k, EXPR_COMPARE_SHARE, FLAG_TYPE, a, node);
    expr->op = op;
    expr->share.percent = percent;
    expr->share.whole = whole;
    return expr;
}

Expr *check_comparison(Checker *k, const Node *node)
{
    static const Operator mirrored[] = {
        [OP_EQUAL] = OP_EQUAL,  [OP_NOT_EQUAL] = OP_NOT_EQUAL,      [OP_LESS] = OP_GREATER,
        [OP_GREATER] = OP_LESS, [OP_LESS_EQUAL] = OP_GREATER_EQUAL, [OP_GREATER_EQUAL] = OP_LESS_EQUAL};
    if (is_bare_percentage(node->value))
        return compare_share(k, node, node->op, node->subject, node->value);
    if (is_bare_percentage(node->subject))
        return compare_share(k, node, mirrored[node->op], node->value, node->subject);
    Expr *a = check_value(k, node->subject, NO_TYPE);
    if (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) {
        Expr *const same = check_match(k, a, node->value, &(ExprList){0});
        same->node = node;
        return node->op == OP_EQUAL ? same : negation(k, same);
    }
    if (failed(a))
        return a;
    Expr *b = check_value(k, node->value, a->type);
    if (has_ranks(a->type) || has_ranks(b->type))
        return compare_ranks(k, node, a, b);
    if (!unify(k, &a, &b))
        return error_expr(k, node);
    if (!is_amount(a->type))
        return reject(k, node, "ask with \"is\" or \"is not\"", "%s has no order, so it is not more or less",
                      describe_type(k->arena, a->type));
    return binary(k, node->op, FLAG_TYPE, a, b, node);
}

Expr *check_is_in(Checker *k, const Node *node)
{
    const Family *const held =
        is_shared_name(k, node->subject) ? check_value(k, node->value, NO_TYPE)->type.family : NULL;
    Expr *const subject = check_value(k, node->subject, held == NULL ? NO_TYPE : member_type((Family *)held));
    const bool is_spot = subject->type.kind == RR_TYPE_POINT || is_a(k, subject->type, RR_FAMILY_UNIT) ||
                         is_cell(subject->type);
    Type expected = is_spot ? NO_TYPE : set_type(subject->type.family);
    if (is_spot && node->value->kind == NODE_NAME && find_variable(k, node->value->name.key) == NULL &&
        find_member(k, family_of(k->rules, RR_FAMILY_TERRAIN), node->value->name.key) != NULL)
        expected = built_in_type(k, RR_FAMILY_TERRAIN);
    Expr *const place = check_value(k, node->value, expected);
    Expr *test = NULL;
    if (failed(subject) || failed(place))
        return error_expr(k, node);
    if (is_spot && (is_a(k, place->type, RR_FAMILY_AREA) || is_a(k, place->type, RR_FAMILY_TERRAIN))) {
        test = internal(k, is_a(k, place->type, RR_FAMILY_AREA) ? "in_area" : "in_terrain",
                        convert(k, subject, argument_type(k, 'S', subject)), place, node);
    } else if (is_a(k, subject->type, RR_FAMILY_UNIT) &&
               (is_a(k, place->type, RR_FAMILY_GROUP) || is_a(k, place->type, RR_FAMILY_SIDE))) {
        test = belongs_to(k, subject, place, node);
    } else if (place->type.kind == RR_TYPE_SET && place->type.family != NULL &&
               place->type.family->has_extras) {
        test = ask_about_member(k, QUERY_ANY, place, convert(k, subject, member_type(place->type.family)));
    } else if (place->type.kind == RR_TYPE_SET && place->type.family != NULL) {
        test = unary(k, EXPR_CONTAINS, FLAG_TYPE, convert(k, subject, member_type(place->type.family)), node);
        test->contains.set = place;
    } else if (is_a(k, subject->type, RR_FAMILY_GROUP) && is_a(k, place->type, RR_FAMILY_AREA)) {
        const char *const group = node_text(k->arena, node->subject), *const area =
                                                                          node_text(k->arena, node->value);
        return reject(
            k, node,
            arena_format(
                k->arena,
                "write: all(u is in %s for u in %s.units), or any(...); or for its middle: %s.at is in %s",
                area, group, group, area),
            "say whether all of the group must be in the area");
    } else {
        return reject(k, node,
                      "a unit or point is in an area or terrain, a unit is in a group or side, and anything "
                      "is in a set",
                      "%s cannot be in %s", describe_type(k->arena, subject->type),
                      describe_type(k->arena, place->type));
    }
    return has_flag(node, FLAG_NEGATED) ? negation(k, test) : test;
}

/* A run of `and`s and `or`s, laid flat. */
typedef struct {
    const Node *node;
    Operator before;
} Term;

typedef LIST(Term) TermList;

static void flatten(Checker *k, const Node *node, Operator before, bool is_top, TermList *terms)
{
    if (node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR) &&
        (is_top || !has_flag(node, FLAG_PARENTHESISED))) {
        flatten(k, node->subject, before, false, terms);
        flatten(k, node->value, node->op, false, terms);
    } else {
        PUSH(k->arena, *terms, ((Term){node, before}));
    }
}

static bool is_one_word(const Node *node)
{
    return node_class(node) == CLASS_AMOUNT || node->kind == NODE_FLAG || node->kind == NODE_NONE ||
           node->kind == NODE_NAME;
}

/* Whether what follows `x is a or` is another thing for x to be, and not a condition of its own. */
static bool is_alternative(Checker *k, const Node *node, Type subject)
{
    if (is_open_end(k, node, subject))
        return true;
    if (node->kind == NODE_NAME || node->kind == NODE_DOT)
        return check_expr(k, node, subject)->type.kind != RR_TYPE_FLAG;
    return node_class(node) == CLASS_AMOUNT || node->kind == NODE_RANGE || node->kind == NODE_NONE ||
           (node->kind == NODE_UNARY && node->op != OP_NOT);
}

/* In `u.at is left(v) or right(v)`, the call is taken for a condition of its own. */
static Expr *check_condition_after(Checker *k, const Node *node, const Term *earlier)
{
    const Node *const is = earlier->node;
    if (node->kind != NODE_CALL || is->kind != NODE_IS || has_flag(is, FLAG_NEGATED))
        return check_as(k, node, FLAG_TYPE);
    Expr *const value = check_value(k, node, FLAG_TYPE);
    if (failed(value) || value->type.kind == RR_TYPE_FLAG || value->type.kind == RR_TYPE_NOTHING)
        return convert(k, value, FLAG_TYPE);
    return reject(k, node,
                  arena_format(k->arena, "ask again: or %s is %s", node_text(k->arena, is->subject),
                               node_text(k->arena, node)),
                  "expected yes or no, but this is %s", describe_type(k->arena, value->type));
}

/* Checks the term at `*next`, with any alternatives that follow it. */
static Expr *check_term(Checker *k, const TermList *terms, size_t *next)
{
    const Node *const node = terms->items[(*next)++].node;
    const bool is_not_is = node->kind == NODE_UNARY && node->op == OP_NOT && node->value->kind == NODE_IS &&
                           !has_flag(node->value, FLAG_PARENTHESISED);
    const Node *const is = is_not_is ? node->value : node;
    if (is->kind != NODE_IS)
        return *next > 1 && terms->items[*next - 1].before == OP_OR
                   ? check_condition_after(k, node, &terms->items[*next - 2])
                   : check_as(k, node, FLAG_TYPE);
    Expr *value = check_value(k, is->subject, NO_TYPE);
    /* Asking whether there are any dice does not throw them. */
    if (is->value->kind == NODE_NONE && value->kind == EXPR_DICE &&
        value->dice.count->type.kind == RR_TYPE_DICE)
        value = value->dice.count;
    const bool is_open = !has_flag(node, FLAG_PARENTHESISED);
    const size_t first = *next;
    while (is_open && *next < terms->count && terms->items[*next].before == OP_OR &&
           (failed(value) ? is_one_word(terms->items[*next].node)
                          : is_alternative(k, terms->items[*next].node, value->type)))
        (*next)++;
    NodeList written = {0};
    PUSH(k->arena, written, is->value);
    for (size_t i = first; i < *next; i++)
        PUSH(k->arena, written, (Node *)terms->items[i].node);
    const bool is_one_range = written.count == 2 && is_open_end(k, written.items[1], value->type);
    const bool has_several = (written.count > 1 && !is_one_range) || is->value->kind == NODE_BINARY;
    Expr *const subject = has_several ? stand_in_for(k, value, "subject") : value;
    Expr *const test = with_stand_in(k, value, subject, match_any(k, subject, written, &(ExprList){0}));
    test->node = is;
    return has_flag(is, FLAG_NEGATED) != is_not_is ? negation(k, test) : test;
}

Expr *check_logic(Checker *k, const Node *node)
{
    TermList terms = {0};
    flatten(k, node, OP_OR, true, &terms);
    Expr *any = NULL;
    for (size_t next = 0; next < terms.count;) {
        Expr *all = check_term(k, &terms, &next);
        while (next < terms.count && terms.items[next].before == OP_AND)
            all = both(k, all, check_term(k, &terms, &next));
        any = either(k, any, all);
    }
    if (any == NULL)
        return error_expr(k, node);
    any->node = node;
    return any;
}
