/* Makes typed expressions and statements, folding constants as it goes. A NULL condition means "always", and
 * an expression that has had its error reported silences those built on it. */
#include "check/checker.h"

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

/* A constant that can be calculated with. */
bool is_known(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && !is_none(expr);
}

/* If this gives true, the caller goes one level down, and afterwards lowers k->depth. */
bool enter_depth(Checker *k, const Node *node)
{
    k->gave_up |= k->c->error_count + k->held_back >= MAX_ERRORS;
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
    if (variable->has_no_total)
        return reject(
            k, node,
            arena_format(k->arena, "count one of their symbols, as in: count(%s, hit)", variable->name.text),
            "these dice have words for faces, so they have no total");
    Expr *const expr = new_expr(k, EXPR_VARIABLE, variable->type, node);
    expr->variable = variable;
    return expr;
}

Expr *field_expr(Checker *k, Expr *owner, Field *field, const Node *node)
{
    if (failed(owner) || field->type.kind == RR_TYPE_NOTHING)
        return error_expr(k, node);
    Expr *const expr = new_expr(k, EXPR_FIELD, field->type, node);
    expr->owner = owner;
    expr->field = field;
    return expr;
}

/* For a kind with several operands, this is the first, and the caller adds the others. */
Expr *unary(Checker *k, ExprKind kind, Type type, Expr *operand, const Node *node)
{
    if (failed(operand))
        return operand;
    if (is_known(operand) && (kind == EXPR_NEGATE || kind == EXPR_NOT))
        return new_constant(k, type, kind == EXPR_NOT ? !operand->constant.whole : -operand->constant.whole,
                            node);
    Expr *const expr = new_expr(k, kind, type, node);
    expr->operand = operand;
    return expr;
}

static int64_t fold_binary(Operator op, int64_t a, int64_t b)
{
    if (op == OP_ADD || op == OP_SUBTRACT)
        return op == OP_ADD ? a + b : a - b;
    if (op == OP_AND || op == OP_OR)
        return op == OP_AND ? a && b : a || b;
    if (a == b)
        return op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL;
    return a < b ? op == OP_LESS || op == OP_LESS_EQUAL : op == OP_GREATER || op == OP_GREATER_EQUAL;
}

Expr *binary(Checker *k, Operator op, Type type, Expr *a, Expr *b, const Node *node)
{
    if (failed(a) || failed(b))
        return error_expr(k, node);
    if (is_known(a) && is_known(b) && is_scalar(a->type))
        return folded(k, type, fold_binary(op, a->constant.whole, b->constant.whole), node);
    Expr *const expr = new_expr(k, EXPR_BINARY, type, node);
    expr->op = op;
    expr->binary.left = a;
    expr->binary.right = b;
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
    expr->scale.value = a;
    expr->scale.factor = times;
    expr->scale.divisor = over;
    expr->rounding = rounding;
    return expr;
}

Expr *either_value(Checker *k, Expr *condition, Expr *then, Expr *otherwise)
{
    if (failed(condition) || failed(then) || failed(otherwise))
        return error_expr(k, condition->node);
    Expr *const expr = unary(k, EXPR_CONDITIONAL, then->type, condition, condition->node);
    expr->conditional.then = then;
    expr->conditional.otherwise = otherwise;
    return expr;
}

Expr *new_query(Checker *k, Query query, Expr *set)
{
    const Type member = member_type(set->type.family);
    const Type type = query == QUERY_FILTER  ? set->type
                      : query == QUERY_FIRST ? member
                      : query == QUERY_ANY   ? FLAG_TYPE
                                             : NUMBER_TYPE;
    Expr *const expr = unary(k, EXPR_QUERY, type, set, set->node);
    expr->query = query;
    expr->variable = new_variable(k, plain_name(k, "member"), member, NULL);
    return expr;
}

Expr *stand_in_for(Checker *k, Expr *value, const char *name)
{
    if (value->kind == EXPR_VARIABLE || value->kind == EXPR_CONSTANT || failed(value) ||
        (value->kind == EXPR_FIELD && (value->owner == NULL || value->owner->kind == EXPR_VARIABLE)))
        return value;
    return variable_expr(k, new_variable(k, plain_name(k, name), value->type, value->node), value->node);
}

Expr *with_stand_in(Checker *k, Expr *value, const Expr *stand_in, Expr *body)
{
    if (stand_in == value || failed(body))
        return body;
    Expr *const with = unary(k, EXPR_WITH, body->type, value, body->node);
    with->variable = stand_in->variable;
    with->with.body = body;
    return with;
}

/* Each hook on a place adds a level to its condition, and every later pass recurses through them all. */
static Expr *chain(Checker *k, Operator op, Expr *a, Expr *b, const Node *node)
{
    int32_t links = 1;
    for (const Expr *link = a; link->kind == EXPR_BINARY; link = link->binary.left)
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
