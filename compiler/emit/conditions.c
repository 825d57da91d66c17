/* Flags, and the expressions that work out only some of their operands. */
#include "emit/emitter.h"

#include <string.h>

static const char *const signs[] = {
    [OP_EQUAL] = "==",  [OP_NOT_EQUAL] = "!=",     [OP_LESS] = "<", [OP_LESS_EQUAL] = "<=",
    [OP_GREATER] = ">", [OP_GREATER_EQUAL] = ">=", [OP_AND] = "&&", [OP_OR] = "||"};

/* ---- Distances that are only compared, and so need no square root ---- */

bool is_distance(const Expr *expr)
{
    return is_builtin(expr, "distance") && strcmp(expr->builtin->parameters, "SS") == 0;
}

static const Expr *upper_end_alone(Emitter *e, const Expr *pattern)
{
    if (pattern->kind == EXPR_RANGE)
        return pattern->range.low == NULL ? pattern->range.high : NULL;
    if (pattern->kind != EXPR_CONSTANT || is_none(pattern) || pattern->constant.pattern.low > 0)
        return NULL;
    Expr *const end = NEW(e->arena, Expr);
    *end = (Expr){.kind = EXPR_CONSTANT,
                  .type = {.kind = RR_TYPE_LENGTH},
                  .constant.whole = pattern->constant.pattern.high};
    return end;
}

bool find_nearness(Emitter *e, const Expr *test, Nearness *nearness)
{
    const Expr *distance = test->operands[0];
    if (test->kind == EXPR_MATCHES && is_distance(distance)) {
        *nearness = (Nearness){.reach = upper_end_alone(e, test->matches.pattern)};
    } else if (test->kind == EXPR_BINARY && is_ordering(test->op) &&
               (is_distance(test->binary.left) || is_distance(test->binary.right))) {
        const bool comes_first = is_distance(test->binary.left);
        const bool is_under = (test->op == OP_LESS || test->op == OP_LESS_EQUAL) == comes_first;
        const bool excludes_equal = test->op == OP_LESS || test->op == OP_GREATER;
        distance = comes_first ? test->binary.left : test->binary.right;
        *nearness = (Nearness){.reach = comes_first ? test->binary.right : test->binary.left,
                               .is_strict = excludes_equal == is_under,
                               .is_reversed = !is_under};
    } else {
        return false;
    }
    nearness->from = distance->items.items[0];
    nearness->to = distance->items.items[1];
    return nearness->reach != NULL && expr_effects(test) == 0;
}

const char *emit_reach(Emitter *e, const Nearness *nearness)
{
    const char *const reach = emit_present(e, nearness->reach);
    return nearness->is_strict ? code(e, "%s - 1", bracketed(e, reach)) : reach;
}

static const char *emit_nearness(Emitter *e, const Nearness *nearness)
{
    const char *const from = emit_spot(e, nearness->from);
    const char *const to = emit_spot(e, nearness->to);
    return code(e, "%srr_reaches(g, %s, %s, %s)", nearness->is_reversed ? "!" : "", from, to,
                emit_reach(e, nearness));
}

/* ---- Comparisons ---- */

static const char *compared(Emitter *e, const char *text)
{
    return text[0] == '!' ? code(e, "(%s)", text) : bracketed(e, text);
}

static bool is_plain_count(const Expr *expr)
{
    return expr->kind == EXPR_QUERY && expr->query == QUERY_COUNT && expr->search.condition == NULL &&
           expr->search.value == NULL;
}

static const char *emit_comparison(Emitter *e, const Expr *expr)
{
    const Expr *const left = expr->binary.left, *const right = expr->binary.right;
    if (expr->op == OP_EQUAL && is_plain_count(left) && right->kind == EXPR_CONSTANT &&
        right->constant.whole == 0)
        return code(e, "!rr_any(%s)", emit_expr(e, left->search.source));
    const char *(*const emit)(Emitter *, const Expr *) = expr->op == OP_EQUAL ? emit_expr : emit_present;
    const char *const a = before_effects(e, left, emit(e, left), expr_effects(right));
    const char *const b = emit(e, right);
    if (!is_whole(left->type))
        return code(e, "rr_same_%s(%s, %s)", value_member(left->type), a, b);
    if (strcmp(a, b) == 0 || left->type.kind == RR_TYPE_FLAG)
        return code(e, "rr_difference(%s, %s) %s 0", a, b, signs[expr->op]);
    return code(e, "%s %s %s", compared(e, a), signs[expr->op], compared(e, b));
}

const char *emit_share(Emitter *e, const Expr *expr)
{
    const uint32_t last_effects = expr_effects(expr->share.whole);
    const char *const part = before_effects(e, expr->share.part, emit_present(e, expr->share.part),
                                            expr_effects(expr->share.percent) | last_effects);
    const char *const percent =
        before_effects(e, expr->share.percent, emit_present(e, expr->share.percent), last_effects);
    return code(e, "rr_beyond_share(%s, %s, %s) %s 0", part, percent, emit_present(e, expr->share.whole),
                signs[expr->op]);
}

const char *emit_is_none(Emitter *e, const Expr *subject)
{
    if (subject->type.kind == RR_TYPE_FLAG)
        return code(e, "rr_difference(%s, RR_NONE) == 0", emit_expr(e, subject));
    const bool as_stored = is_unit_field(subject, RR_FIELD_AT) || is_unit_field(subject, RR_FIELD_SIDE);
    const char *const value =
        as_stored ? field_place(e, subject->field, emit_present(e, subject->owner)) : emit_expr(e, subject);
    return code(e, "%s == RR_NONE", first_part(e, subject->type, value));
}

static bool may_have_descendants(const Expr *troop)
{
    EACH (Member, other, troop->type.family->members) {
        if (other->parent != NULL &&
            (troop->kind != EXPR_CONSTANT || other->parent->index == troop->constant.whole))
            return true;
    }
    return false;
}

static const char *emit_relation(Emitter *e, const Expr *expr)
{
    const Expr *const left = expr->operands[0], *const right = expr->operands[1];
    const char *const a = before_effects(e, left, emit_expr(e, left), expr_effects(right));
    const char *const b = emit_expr(e, right);
    if (expr->kind == EXPR_MATCHES)
        return code(e, "rr_fits(%s, %s)", a, b);
    if (expr->kind == EXPR_CONTAINS)
        return code(e, "rr_contains(%s, %s)", b, a);
    if (may_have_descendants(expr->is_troop.ancestor) || strcmp(a, b) == 0)
        return code(e, "rr_is_troop(troop_parents, %s, %s)", a, b);
    return code(e, "%s == %s", bracketed(e, a), bracketed(e, b));
}

const char *counted(Emitter *e, const char *flag, const Rule *rule)
{
    return code(e, "rr_counted(g, %s, %d)", flag, effect_of(e, rule));
}

/* A special with no hooks takes effect by being asked about. */
const char *emit_has(Emitter *e, const Expr *expr)
{
    /* A weapon that nobody bears has no specials. */
    const bool may_be_nobody = e->f.procedure != NULL && e->f.procedure->kind == PROCEDURE_READER &&
                               expr->operand->kind == EXPR_VARIABLE;
    const char *const has =
        code(e, "rr_contains(S->specials[%s], %s)", e->specials[expr->rule->special_index],
             may_be_nobody ? emit_expr(e, expr->operand) : emit_present(e, expr->operand));
    return expr->rule->node->items.count == 0 ? counted(e, has, expr->rule) : has;
}

/* ---- Branches. Each starts as an `if`, and is taken back if C's own operator will do. ---- */

static const char *joined(Emitter *e, const Expr *expr, const Expr *operand, const char *text)
{
    const bool is_other_logic = operand->kind != EXPR_BINARY || operand->op != expr->op;
    return is_other_logic && (strstr(text, " && ") || strstr(text, " || ") || strstr(text, " ? "))
               ? bracketed(e, text)
               : text;
}

static const char *emit_logic(Emitter *e, const Expr *expr)
{
    const char *const a = emit_expr(e, expr->binary.left);
    const size_t first = e->f.lines.count;
    Line *const declaration = line(e, ";");
    Line *const test = open_block(e, BLOCK_BRANCH, "");
    const char *const b = emit_expr(e, expr->binary.right);
    if (e->f.lines.count == first + 2) {
        abandon_lines(e, first);
        return code(e, "%s %s %s", joined(e, expr, expr->binary.left, a), signs[expr->op],
                    joined(e, expr, expr->binary.right, b));
    }
    const char *const holds = new_local(e, "holds", 1, first);
    declaration->text = code(e, "RrFlag %s = %s;", holds, a);
    test->text = code(e, "if (%s%s) {", expr->op == OP_OR ? "!" : "", holds);
    line(e, "%s = %s;", holds, b);
    close_block(e);
    return holds;
}

const char *emit_conditional(Emitter *e, const Expr *expr)
{
    const char *const condition = emit_expr(e, expr->conditional.condition);
    const size_t first = e->f.lines.count;
    Line *const declaration = line(e, ";");
    open_if(e, condition);
    const char *const chosen = emit_expr(e, expr->conditional.then);
    Line *const first_answer = hold_line(e);
    open_else(e, NULL);
    const char *const other = emit_expr(e, expr->conditional.otherwise);
    if (e->f.lines.count == first + 4 && is_whole(expr->type)) {
        abandon_lines(e, first);
        return code(e, "%s ? %s : %s", bracketed(e, condition), bracketed(e, chosen), bracketed(e, other));
    }
    const char *const value = new_local(e, "value", slots_of(e, expr->type), first);
    declaration->text = code(e, "%s %s = %s;", c_type(expr->type), value, nothing_of(e, expr->type));
    first_answer->text = code(e, "%s = %s;", value, chosen);
    line(e, "%s = %s;", value, other);
    close_block(e);
    return value;
}

/* An `and`, an `or`, a comparison, or a test of a value against a pattern, a troop or a set. */
const char *emit_condition(Emitter *e, const Expr *expr)
{
    Nearness nearness;
    if (find_nearness(e, expr, &nearness))
        return emit_nearness(e, &nearness);
    if (expr->kind == EXPR_BINARY)
        return is_logic(expr) ? emit_logic(e, expr) : emit_comparison(e, expr);
    return emit_relation(e, expr);
}
