/* Gives an argument of `odds` the meaning that it would have in the rules. The module has been made by then,
 * and is the same whatever the arguments are. */
#include "check/checker.h"
#include "core/cell_numbers.h"

struct ArgumentChecker {
    Checker k;
};

ArgumentChecker *new_argument_checker(const Checker *k)
{
    static const CheckOptions no_options = {0};
    ArgumentChecker *const checker = NEW(k->arena, ArgumentChecker);
    checker->k = *k;
    checker->k.options = &no_options;
    checker->k.is_argument = true;
    return checker;
}

static void gather_lets(const Checker *k, const Node *node, ProcedureList *lets)
{
    Draft *const let = node->kind == NODE_NAME ? table_get(&k->values, node->name.key) : NULL;
    if (let != NULL && let->procedure.effects == 0 && let->procedure.result.kind != RR_TYPE_SET)
        PUSH(k->arena, *lets, &let->procedure);
    for (Child child = {.parent = node}; next_child(&child);)
        gather_lets(k, child.node, lets);
}

ProcedureList lets_in_argument(const ArgumentChecker *checker, const Node *node)
{
    ProcedureList lets = {0};
    gather_lets(&checker->k, node, &lets);
    return lets;
}

void supply_let(ArgumentChecker *checker, const Procedure *let, RrValue value)
{
    Checker *const k = &checker->k;
    Setting *const setting = NEW(k->arena, Setting);
    *setting = (Setting){let->node, CHECKED, new_expr(k, EXPR_CONSTANT, let->result, let->node)};
    setting->constant->constant = value;
    table_put(k->arena, &k->settings, let->name.key, setting);
}

static Expr *constant_as(Checker *k, Expr *value, Type type)
{
    Expr *const converted = try_convert(k, value, type);
    return converted != NULL && converted->kind == EXPR_CONSTANT ? converted : NULL;
}

static bool is_nought(const Node *node)
{
    return node->kind == NODE_NUMBER && node->number == 0;
}

/* By now the cells have been listed, so cell(3, 4) can be one of them. */
static Expr *constant_cell(Checker *k, const Node *node)
{
    const Expr *const point = constant_as(k, check_constant(k, node, POINT_TYPE, false), POINT_TYPE);
    const MemberList cells = k->rules->cells->members;
    const int64_t rows = k->rules->cell_rows;
    CellNumbers cell;
    if (point == NULL || !numbers_of_centre(&k->rules->grid, point->constant.point, &cell) || cell.row < 1 ||
        cell.row > rows || cell.column < 1 || cell.column * rows > (int64_t)cells.count)
        return NULL;
    return member_constant(k, cells.items[(cell.column - 1) * rows + cell.row - 1], node);
}

/* NULL if it is no constant of the type. Beyond what the rules allow, one value may stand for a pattern, and
 * a bare 0 for any length in a size or in dice. */
static Expr *check_leniently(Checker *k, const Node *node, Type type)
{
    if (is_cell(type) && node->kind != NODE_NONE)
        return constant_cell(k, node);
    if (type.kind == RR_TYPE_SIZE && node->kind == NODE_BINARY && node->op == OP_MULTIPLY &&
        (is_nought(node->subject) || is_nought(node->value)))
        return constant_as(k,
                           check_pair(k, node, type, check_constant(k, node->subject, LENGTH_TYPE, true),
                                      check_constant(k, node->value, LENGTH_TYPE, true)),
                           type);
    Expr *const value = check_constant(k, node, type, false);
    Expr *const whole = constant_as(k, value, type);
    if (whole != NULL)
        return whole;
    const Type of = {.kind = type.kind == RR_TYPE_SIZE ? RR_TYPE_LENGTH : type.of};
    Expr *const single = constant_as(k, value, of);
    if (single != NULL && type.kind == RR_TYPE_PATTERN)
        return new_range(k, of, single, single, false, node);
    return single != NULL ? constant_as(k, single, type) : NULL;
}

/* An angle may be given without its "degrees". */
static Type without_degrees(Type type)
{
    type.kind = type.kind == RR_TYPE_ANGLE ? RR_TYPE_NUMBER : type.kind;
    type.of = type.of == RR_TYPE_ANGLE ? RR_TYPE_NUMBER : type.of;
    return type;
}

bool check_argument(ArgumentChecker *checker, Compilation *c, const Node *node, RrType wanted, RrValue *value)
{
    Checker *const k = &checker->k;
    const Type type = {wanted.kind, wanted.of,
                       wanted.kind == RR_TYPE_MEMBER ? k->rules->families.items[wanted.family] : NULL};
    k->c = compilation_within(c);
    const Expr *constant = check_leniently(k, node, without_degrees(type));
    compilation_free(k->c);
    /* Of one unknown word, it is more use to say what was wanted. */
    const bool is_unknown_word = node->kind == NODE_NAME && table_get(&k->bare_names, node->name.key) == NULL;
    if (constant == NULL) {
        k->c = is_unknown_word ? compilation_within(c) : c;
        constant = check_leniently(k, node, type);
    }
    if (constant != NULL)
        *value = constant->constant;
    return constant != NULL;
}
