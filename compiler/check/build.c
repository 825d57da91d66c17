/* Makes typed expressions, folding constants as it goes, and converts between types. A NULL condition
 * means "always", and an expression that has had its error reported silences those built on it. */
#include "check/checker.h"

Type member_type(Family *family)
{
    return (Type){.kind = RR_TYPE_MEMBER, .family = family};
}

Type set_type(Family *family)
{
    return (Type){.kind = RR_TYPE_SET, .family = family};
}

Type built_in_type(const Checker *k, RrBuiltInFamily which)
{
    return member_type(family_of(k->rules, which));
}

bool is_a(const Checker *k, Type type, RrBuiltInFamily which)
{
    return same_type(type, built_in_type(k, which));
}

bool is_amount(Type type)
{
    return type.kind >= RR_TYPE_NUMBER && type.kind <= RR_TYPE_ANGLE;
}

bool failed(const Expr *expr)
{
    return expr != NULL && expr->kind == EXPR_ERROR;
}

bool is_constant(const Expr *expr)
{
    if (expr->kind != EXPR_SET)
        return expr->kind == EXPR_CONSTANT;
    EACH (Expr, item, expr->items) {
        if (item->kind != EXPR_CONSTANT)
            return false;
    }
    return true;
}

static bool is_known(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && !is_none(expr);
}

/* If this gives true, the caller goes one level down, and afterwards lowers k->depth. */
bool enter_depth(Checker *k, const Node *node)
{
    k->gave_up |= k->c->error_count >= MAX_ERRORS;
    if (!k->gave_up && (k->depth >= MAX_DEPTH || ++k->work > MAX_WORK)) {
        k->gave_up = true;
        reject(k, node,
               "look for settings, triggers or procedures that are built from one another many times",
               k->depth >= MAX_DEPTH ? "the rules are nested too deeply here"
                                     : "the rules grow too large when they are written out in full");
    }
    k->depth += !k->gave_up;
    return !k->gave_up;
}

Expr *new_expr(Checker *k, ExprKind kind, Type type, const Node *node)
{
    Expr *const expr = NEW(k->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->node = node;
    return expr;
}

Expr *error_expr(Checker *k, const Node *node)
{
    return new_expr(k, EXPR_ERROR, NO_TYPE, node);
}

Expr *reject(Checker *k, const Node *node, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = arena_vformat(k->arena, format, arguments);
    va_end(arguments);
    Diagnostic *const error = report_error(k->c, node->span, "%s", message);
    if (hint != NULL)
        add_hint(k->c, error, "%s", hint);
    return error_expr(k, node);
}

Expr *new_constant(Checker *k, Type type, int64_t whole, const Node *node)
{
    Expr *const constant = new_expr(k, EXPR_CONSTANT, type, node);
    constant->constant.whole = (int32_t)whole;
    return constant;
}

static Expr *folded(Checker *k, Type type, int64_t whole, const Node *node)
{
    if (whole > RR_LARGEST || whole < -RR_LARGEST)
        return reject(k, node, "numbers go up to about 2,000 million, and lengths to about 2 kilometres",
                      "this overflows: the answer is too large");
    return new_constant(k, type, whole, node);
}

Expr *member_constant(Checker *k, const Member *member, const Node *node)
{
    return new_constant(k, member_type(member->family), member->index, node);
}

Expr *variable_expr(Checker *k, Variable *variable, const Node *node)
{
    if (variable->type.kind == RR_TYPE_NOTHING)
        return error_expr(k, node);
    Expr *const expr = new_expr(k, EXPR_VARIABLE, variable->type, node);
    expr->variable = variable;
    return expr;
}

Expr *field_expr(Checker *k, Expr *owner, Field *field, const Node *node)
{
    if (failed(owner) || field->type.kind == RR_TYPE_NOTHING)
        return error_expr(k, node);
    Expr *const expr = new_expr(k, EXPR_FIELD, field->type, node);
    expr->a = owner;
    expr->field = field;
    return expr;
}

Expr *unary(Checker *k, ExprKind kind, Type type, Expr *a, const Node *node)
{
    if (failed(a))
        return a;
    if (is_known(a) && (kind == EXPR_NEGATE || kind == EXPR_NOT))
        return new_constant(k, type, kind == EXPR_NOT ? !a->constant.whole : -a->constant.whole, node);
    Expr *const expr = new_expr(k, kind, type, node);
    expr->a = a;
    return expr;
}

static int64_t fold_binary(Operator op, int64_t a, int64_t b)
{
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_EQUAL:
        return a == b;
    case OP_LESS:
        return a < b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_GREATER:
        return a > b;
    case OP_GREATER_EQUAL:
        return a >= b;
    case OP_AND:
        return a && b;
    default:
        return a || b;
    }
}

Expr *binary(Checker *k, Operator op, Type type, Expr *a, Expr *b, const Node *node)
{
    if (failed(a) || failed(b))
        return error_expr(k, node);
    if (is_known(a) && is_known(b) && a->type.kind <= RR_TYPE_MEMBER)
        return folded(k, type, fold_binary(op, a->constant.whole, b->constant.whole), node);
    Expr *const expr = new_expr(k, EXPR_BINARY, type, node);
    expr->op = op;
    expr->a = a;
    expr->b = b;
    return expr;
}

Expr *scale(Checker *k, Type type, Expr *a, Expr *times, Expr *over, Rounding rounding, const Node *node)
{
    if (failed(a) || failed(times) || failed(over))
        return error_expr(k, node);
    if (over != NULL && is_known(over) && over->constant.whole == 0)
        return reject(k, node, NULL, "this divides by zero");
    if (is_known(a) && (times == NULL || is_known(times)) && (over == NULL || is_known(over))) {
        const int64_t product = (int64_t)a->constant.whole * (times == NULL ? 1 : times->constant.whole);
        const int64_t divisor = over == NULL ? 1 : over->constant.whole;
        return folded(k, type, rr_divide_rounding(product, divisor, rounding == ROUND_UP), node);
    }
    Expr *const expr = new_expr(k, EXPR_SCALE, type, node);
    expr->a = a;
    expr->b = times;
    expr->c = over;
    expr->rounding = rounding;
    return expr;
}

/* Each hook on a place adds a level to its condition, and every later pass recurses through them all. */
static Expr *chain(Checker *k, Operator op, Expr *a, Expr *b, const Node *node)
{
    int32_t links = 1;
    for (const Expr *link = a; link->kind == EXPR_BINARY; link = link->a)
        links++;
    k->work += links / 64;
    if (links < MAX_CHAINED)
        return binary(k, op, FLAG_TYPE, a, b, node);
    return reject(k, b->node, "join some of them into one", "more than 1,000 conditions meet in one place");
}

Expr *both(Checker *k, Expr *a, Expr *b)
{
    if (a == NULL || b == NULL)
        return a == NULL ? b : a;
    return chain(k, OP_AND, a, b, b->node);
}

/* Here alone, NULL means "never". */
Expr *either(Checker *k, Expr *a, Expr *b)
{
    if (a == NULL || b == NULL)
        return a == NULL ? b : a;
    return chain(k, OP_OR, a, b, a->node);
}

Expr *negation(Checker *k, Expr *a)
{
    return a == NULL ? NULL : unary(k, EXPR_NOT, FLAG_TYPE, a, a->node);
}

Expr *internal(Checker *k, const char *name, Expr *a, Expr *b, const Node *node)
{
    if (failed(a) || failed(b))
        return error_expr(k, node);
    Expr *const expr = builtin_expr(k, next_builtin(BUILTIN_INTERNAL, name, NULL), node);
    if (a != NULL)
        PUSH(k->arena, expr->items, a);
    if (b != NULL)
        PUSH(k->arena, expr->items, b);
    if (a != NULL && expr->builtin->result == '*')
        expr->type = a->type;
    return expr;
}

static Expr *convert_number(Checker *k, Expr *number, Type type)
{
    if (type.kind == RR_TYPE_HALVES)
        return scale(k, type, number, new_constant(k, NUMBER_TYPE, 2, number->node), NULL, ROUND_DOWN,
                     number->node);
    /* Nought is the same in every unit. */
    if (is_amount(type) && is_known(number) && number->constant.whole == 0)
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
    const bool in_example = k->frame.draft != NULL && k->frame.draft->procedure.kind == PROCEDURE_EXAMPLE;
    if (in_example && is_a(k, type, RR_FAMILY_UNIT) && is_a(k, member->type, RR_FAMILY_TROOP))
        return fresh_unit(k, member);
    return NULL;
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
        return check_pair(k, expr->node, type, expr, NULL);
    switch (expr->type.kind) {
    case RR_TYPE_DICE:
        return try_convert(k, rolled(k, expr), type);
    case RR_TYPE_NUMBER:
        return convert_number(k, expr, type);
    case RR_TYPE_MEMBER:
        return convert_member(k, expr, type);
    case RR_TYPE_SET:
        return expr->type.family == NULL && type.kind == RR_TYPE_SET ? new_expr(k, EXPR_SET, type, expr->node)
                                                                     : NULL;
    default:
        return NULL;
    }
}

static const char *conversion_hint(Checker *k, const Expr *expr, Type type)
{
    const RrTypeKind found = expr->type.kind;
    if (found == RR_TYPE_NUMBER && type.kind == RR_TYPE_LENGTH)
        return "a length needs its unit, as in 4\" or 10cm";
    if (found == RR_TYPE_NUMBER && type.kind == RR_TYPE_ANGLE)
        return "an angle is written 45 degrees";
    if (found == RR_TYPE_HALVES && type.kind == RR_TYPE_NUMBER)
        return "say \"rounded up\" or \"rounded down\"";
    if (found == RR_TYPE_NUMBER && type.kind == RR_TYPE_PATTERN)
        return "write 4+ for four or more, or 4-4 for just four";
    if (type.kind == RR_TYPE_FLAG)
        return "make a question of it, as in \"hits > 0\" or \"target is not none\"";
    if (type.kind == RR_TYPE_DICE)
        return "dice that are kept for later have the form 2d6 + 1";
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

Stmt *add_statement(Checker *k, StmtList *out, StmtKind kind, const Node *node)
{
    Stmt *const stmt = NEW(k->arena, Stmt);
    stmt->kind = kind;
    stmt->node = node;
    PUSH(k->arena, *out, stmt);
    return stmt;
}

void add_action(Checker *k, StmtList *out, Expr *action)
{
    add_statement(k, out, STMT_DO, action->node)->value = action;
}
