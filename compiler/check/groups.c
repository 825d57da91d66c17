/* A group where a unit would do: measured from, moved as one body, and holding specials of its own. */
#include "check/checker.h"

#include <string.h>

Expr *property_of(Checker *k, Expr *owner, const char *name)
{
    Expr *const expr = builtin_expr(k, find_property(k, owner->type.family, name), owner->node);
    PUSH(k->arena, expr->items, owner);
    return expr;
}

Expr *belongs_to(Checker *k, Expr *unit, Expr *force, const Node *node)
{
    Expr *const test = unary(k, EXPR_CONTAINS, FLAG_TYPE, unit, node);
    test->contains.set = property_of(k, force, "roster");
    return test;
}

/* ---- Measuring and moving ---- */

static bool is_several_units(const Checker *k, const Expr *expr)
{
    return is_a(k, expr->type, RR_FAMILY_GROUP) ||
           same_type(expr->type, set_type(family_of(k->rules, RR_FAMILY_UNIT)));
}

static const char *name_for_several(const Checker *k, const char *name, const ExprList *arguments)
{
    static const char *const names[][2] = {{"advance", "advance_together"},
                                           {"retreat", "retreat_together"},
                                           {"can_move", "can_move_together"},
                                           {"place", "place_together"},
                                           {"centre", "centre_of_units"}};
    if (strcmp(name, "distance") == 0) {
        const Expr *const other = arguments->items[1];
        return is_several_units(k, other)             ? "distance_between_units"
               : is_a(k, other->type, RR_FAMILY_AREA) ? "distance_from_units_to_area"
                                                      : "distance_from_units";
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i][0], name) == 0)
            return names[i][1];
    }
    return NULL;
}

const Builtin *builtin_for_several(Checker *k, const Builtin *builtin, ExprList *arguments)
{
    Expr **const given = arguments->items;
    if (strcmp(builtin->name, "distance") == 0 && !is_several_units(k, given[0]) &&
        is_several_units(k, given[1])) {
        Expr *const several = given[1];
        given[1] = given[0];
        given[0] = several;
    }
    const char *const name = arguments->count > 0 && is_several_units(k, given[0])
                                 ? name_for_several(k, builtin->name, arguments)
                                 : NULL;
    return name == NULL ? NULL : next_builtin(BUILTIN_INTERNAL, name, NULL);
}

/* ---- Specials ---- */

static bool is_granted(const Member *place, const Rule *special)
{
    for (; place != NULL; place = place->parent) {
        for (size_t i = place->grants.count; i-- > 0;) {
            if (place->grants.items[i]->special == special)
                return place->grants.items[i]->has;
        }
    }
    return false;
}

/* Whether a group has a special is a flag among its fields, which is added when the rules first ask. */
static Field *flag_for(Checker *k, Rule *special)
{
    Family *const groups = family_of(k->rules, RR_FAMILY_GROUP);
    EACH (Field, field, groups->fields) {
        if (field->special == special)
            return field;
    }
    Field *const flag =
        add_late_field(k, groups, plain_name(k, arena_format(k->arena, "has %s", special->name.text)),
                       new_constant(k, FLAG_TYPE, false, special->node));
    flag->special = special;
    EACH (Member, group, groups->members)
        group->values[flag->index] = new_constant(k, FLAG_TYPE, is_granted(group, special), special->node);
    return flag;
}

Expr *has_special(Checker *k, Expr *holder, Rule *special, const Node *node)
{
    if (is_a(k, holder->type, RR_FAMILY_GROUP))
        return field_expr(k, holder, flag_for(k, special), node);
    Expr *const has = unary(k, EXPR_HAS, FLAG_TYPE, holder, node);
    has->rule = special;
    return has;
}

Expr *check_holder(Checker *k, const Node *node)
{
    const Type unit = built_in_type(k, RR_FAMILY_UNIT);
    Expr *const holder = check_expr(k, node, unit);
    return is_a(k, holder->type, RR_FAMILY_GROUP) ? holder : convert(k, holder, unit);
}

/* Whether `group` is one of those that `inner` lies within; NULL if it lies in none. */
static Expr *surrounds(Checker *k, Expr *group, const Member *inner, const Node *node)
{
    Expr *test = NULL;
    for (const Member *outer = inner->parent; outer->family == inner->family; outer = outer->parent)
        test = either(k, test, same_member(k, group, member_constant(k, outer, node), node));
    return test;
}

void add_group_gain(Checker *k, Expr *group, const Node *node, StmtList *out)
{
    Rule *const special = require_special(k, node->name);
    if (special == NULL)
        return;
    group = set_aside(k, group, "group", out);
    Expr *const has = new_constant(k, FLAG_TYPE, !has_flag(node, FLAG_NEGATED), node);
    add_assignment(k, has_special(k, group, special, node), has, node, out);
    EACH (Member, inner, group->type.family->members) {
        Expr *const is_within = surrounds(k, group, inner, node);
        if (is_within == NULL || (is_known(is_within) && !is_within->constant.whole))
            continue;
        Stmt *const branch = add_statement(k, out, STMT_IF, node);
        branch->value = is_within;
        add_assignment(k, has_special(k, member_constant(k, inner, node), special, node), has, node,
                       &branch->body);
    }
    Stmt *const loop = add_statement(k, out, STMT_FOR, node);
    loop->value = property_of(k, group, "roster");
    loop->variable = new_variable(k, plain_name(k, "unit"), built_in_type(k, RR_FAMILY_UNIT), NULL);
    add_gain(k, variable_expr(k, loop->variable, node), node, &loop->body);
}
