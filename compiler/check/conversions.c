/* Lets a value of one type stand for another, or says why it cannot. */
#include "check/checker.h"

static Expr *convert_number(Checker *k, Expr *number, Type type)
{
    if (parts_of(type) > parts_of(number->type))
        return scale(k, type, number,
                     new_constant(k, NUMBER_TYPE, parts_of(type) / parts_of(number->type), number->node),
                     NULL, ROUND_DOWN, number->node);
    /* Nought is the same in every unit. */
    if (number->type.kind == RR_TYPE_NUMBER && is_amount(type) && is_known(number) &&
        number->constant.whole == 0)
        return new_constant(k, type, 0, number->node);
    return NULL;
}

static Expr *convert_member(Checker *k, Expr *member, Type type)
{
    if (type.kind == RR_TYPE_SET && type.family == member->type.family) {
        Expr *const set = new_expr(k, EXPR_SET, type, member->node);
        PUSH(k->arena, set->items, member);
        return set;
    }
    if (type.kind == RR_TYPE_POINT && is_a(k, member->type, RR_FAMILY_UNIT))
        return field_expr(k, member, member->type.family->fields.items[RR_FIELD_AT], member->node);
    if (type.kind == RR_TYPE_POINT && is_a(k, member->type, RR_FAMILY_AREA)) {
        Expr *const centre = builtin_expr(k, next_builtin(BUILTIN_FUNCTION, "centre", NULL), member->node);
        PUSH(k->arena, centre->items, member);
        return centre;
    }
    if (type.kind == RR_TYPE_POINT && is_cell(member->type))
        return internal(k, "centre_of_cell", member, NULL, member->node);
    if (is_a(k, member->type, RR_FAMILY_GROUP) && type.kind == RR_TYPE_POINT)
        return property_of(k, member, "at");
    if (is_a(k, member->type, RR_FAMILY_GROUP) &&
        same_type(type, set_type(family_of(k->rules, RR_FAMILY_UNIT))))
        return property_of(k, member, "units");
    const bool in_example = k->frame.draft != NULL && k->frame.draft->procedure.kind == PROCEDURE_EXAMPLE;
    if (in_example && is_a(k, type, RR_FAMILY_UNIT) && is_a(k, member->type, RR_FAMILY_TROOP))
        return fresh_unit(k, member);
    return NULL;
}

/* A point or a unit stands for the cell that it is in, which is not found until play. */
static Expr *convert_spot(Checker *k, Expr *spot, Type type)
{
    if (k->frame.is_constant)
        return reject(k, spot->node, "declare the field as a point, which serves as its cell",
                      "a field that holds a cell gets it only in play");
    Expr *const cell = internal(k, "cell_holding", convert(k, spot, POINT_TYPE), NULL, spot->node);
    return type.kind == RR_TYPE_SET && !failed(cell) ? convert_member(k, cell, type) : cell;
}

/* Whether it names a `let` of the form 60 x 35mm, which was multiplied out before any size was wanted. */
static bool names_multiplied_size(Checker *k, const Node *name)
{
    if (name->kind != NODE_NAME)
        return false;
    const Variable *const local = find_variable(k, name->name.key);
    const Draft *const global = table_get(&k->values, name->name.key);
    const Node *const let = local != NULL ? local->node : global != NULL ? global->procedure.node : NULL;
    return let != NULL && let->kind == NODE_LET && lone_length(let->value) != NULL &&
           let->value->number != 0 && !has_flag(let->value, FLAG_PARENTHESISED);
}

/* In 60 x 35mm the bare number has the other's unit. Any other length is the width of a round thing. */
static Expr *length_as_size(Checker *k, Expr *length)
{
    if (names_multiplied_size(k, length->node))
        return reject(
            k, length->node,
            "where it is declared, give both units, as in 60mm x 35mm, or put the product in parentheses",
            "this could be a width by a depth, or one length");
    const bool is_global =
        length->node->kind == NODE_NAME && find_variable(k, length->node->name.key) == NULL;
    const Setting *const setting = is_global ? table_get(&k->settings, length->node->name.key) : NULL;
    const Node *const node = setting != NULL ? setting->node->value : length->node;
    const Node *const measured = lone_length(node);
    if (measured == NULL || has_flag(node, FLAG_PARENTHESISED))
        return check_pair(k, length->node, SIZE_TYPE, length, NULL);
    if (node->number == 0) {
        add_hint(k->c,
                 report_warning(k->c, "two-readings", node->span,
                                "this is multiplied out, to make one round size"),
                 "for a width and a depth write x, as in 60 x 35mm; to multiply, put it in parentheses");
        return check_pair(k, length->node, SIZE_TYPE, length, NULL);
    }
    const Node *const bare = measured == node->value ? node->subject : node->value;
    Node *const other = node_clone(k->arena, measured);
    other->span = bare->span;
    other->number = bare->number * node->number / literal_parts(bare);
    if (other->number > RR_LARGEST || (bare->kind != NODE_NUMBER && measured->kind == NODE_CELLS))
        return reject(k, bare, "give it a unit of its own", "this cannot be the side of a size");
    Expr *const stated = check_as(k, measured, LENGTH_TYPE), *const implied = check_as(k, other, LENGTH_TYPE);
    return measured == node->value ? check_pair(k, node, SIZE_TYPE, implied, stated)
                                   : check_pair(k, node, SIZE_TYPE, stated, implied);
}

/* NULL if it cannot stand as that type. */
Expr *try_convert(Checker *k, Expr *expr, Type type)
{
    if (failed(expr) || type.kind == RR_TYPE_NOTHING)
        return error_expr(k, expr->node);
    if (same_type(expr->type, type))
        return expr;
    if (is_none(expr) && expr->type.kind == RR_TYPE_NOTHING)
        return type.kind == RR_TYPE_FLAG || type.kind == RR_TYPE_SET
                   ? NULL
                   : new_constant(k, type, RR_NONE, expr->node);
    if (type.kind == RR_TYPE_DICE) {
        Expr *const dice = as_dice(k, expr);
        return dice != NULL && same_type(dice->type, type) ? dice : NULL;
    }
    if (type.kind == RR_TYPE_SIZE && expr->type.kind == RR_TYPE_LENGTH)
        return length_as_size(k, expr);
    if (expr->type.kind == RR_TYPE_DICE)
        return try_convert(k, rolled(k, expr), type);
    if (is_count(expr->type))
        return convert_number(k, expr, type);
    if (type.family == k->rules->cells &&
        (expr->type.kind == RR_TYPE_POINT || is_a(k, expr->type, RR_FAMILY_UNIT)))
        return convert_spot(k, expr, type);
    if (expr->type.kind == RR_TYPE_MEMBER)
        return convert_member(k, expr, type);
    const bool is_empty_set = expr->type.kind == RR_TYPE_SET && expr->type.family == NULL;
    return is_empty_set && type.kind == RR_TYPE_SET ? new_expr(k, EXPR_SET, type, expr->node) : NULL;
}

static const char *conversion_hint(Checker *k, const Expr *expr, Type type)
{
    const RrTypeKind found = expr->type.kind;
    if (is_count(expr->type) && type.kind == RR_TYPE_LENGTH)
        return "a length needs its unit, as in 4\" or 10cm";
    if (found == RR_TYPE_LENGTH && type.kind == RR_TYPE_PATTERN)
        return "a band is a range, as in: up to 4\"";
    if (found == RR_TYPE_NUMBER && type.kind == RR_TYPE_ANGLE)
        return "an angle is written 45 degrees";
    if (is_count(expr->type) && is_count(type))
        return "say \"rounded up\" or \"rounded down\"; or declare what holds it as a decimal, as in cost: "
               "decimal = 0";
    if (found == RR_TYPE_NUMBER && type.kind == RR_TYPE_PATTERN)
        return "write 4+ for four or more, or 4-4 for just four";
    if (type.kind == RR_TYPE_FLAG && expr->kind == EXPR_CONSTANT)
        return "write yes or no";
    if (type.kind == RR_TYPE_FLAG)
        return "make a question of it, as in \"hits > 0\" or \"target is not none\"";
    if (type.kind == RR_TYPE_DICE)
        return "dice that are kept for later have the form 2d6 + 1";
    if (found == RR_TYPE_PATTERN && is_count(type))
        return arena_format(
            k->arena,
            "a score is tested with \"is\", as in: score is %s; a field holds a score if it is "
            "declared as one, or as a pattern",
            node_text(k->arena, expr->node));
    if (is_a(k, expr->type, RR_FAMILY_OUTCOME) && type.kind == RR_TYPE_MEMBER &&
        type.family->kind == FAMILY_KIND && type.family->members.count > 0)
        return arena_format(
            k->arena, "a bare word after \"result\" is an outcome; put %s in parentheses, as in: result (%s)",
            describe_type(k->arena, type), span_text(k->arena, type.family->members.items[0]->name.span));
    if ((found == RR_TYPE_POINT || is_cell(expr->type)) && is_a(k, type, RR_FAMILY_UNIT))
        return arena_format(
            k->arena, "for the unit that stands there, write unit_at(%s); to measure to it, distance(u, %s)",
            node_text(k->arena, expr->node), node_text(k->arena, expr->node));
    if (found == RR_TYPE_SET && type.kind == RR_TYPE_NUMBER)
        return "count(...) gives the size of a set";
    if (is_a(k, expr->type, RR_FAMILY_TROOP) && is_a(k, type, RR_FAMILY_UNIT))
        return "a troop is a type of unit; only an example can use its name for a fresh one";
    return arena_format(k->arena, "write %s here", describe_type(k->arena, type));
}

Expr *convert(Checker *k, Expr *expr, Type type)
{
    Expr *const converted = try_convert(k, expr, type);
    if (converted != NULL)
        return converted;
    return reject(k, expr->node, conversion_hint(k, expr, type), "expected %s, but this is %s",
                  describe_type(k->arena, type),
                  is_none(expr) ? "none" : describe_type(k->arena, expr->type));
}

/* Brings two values to one type, or reports that they have none in common. */
bool unify(Checker *k, Expr **a, Expr **b)
{
    if (failed(*a) || failed(*b))
        return false;
    if (same_type((*a)->type, (*b)->type))
        return true;
    Expr *converted = (*a)->type.kind == RR_TYPE_NOTHING ? NULL : try_convert(k, *b, (*a)->type);
    if (converted != NULL) {
        *b = converted;
    } else if ((*b)->type.kind != RR_TYPE_NOTHING && (converted = try_convert(k, *a, (*b)->type)) != NULL) {
        *a = converted;
    } else if ((*a)->type.kind == RR_TYPE_NOTHING ||
               ((*a)->type.kind == RR_TYPE_NUMBER && (*a)->kind == EXPR_CONSTANT && is_amount((*b)->type))) {
        *a = convert(k, *a, (*b)->type);
    } else {
        *b = convert(k, *b, (*a)->type);
    }
    return !failed(*a) && !failed(*b);
}
