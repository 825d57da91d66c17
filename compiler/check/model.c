/* Ways to read the checked rules. */
#include "check/model.h"

#include "check/builtins.h"

#include <inttypes.h>
#include <string.h>

Family *family_of(const Ruleset *rules, RrBuiltInFamily which)
{
    return rules->families.items[which];
}

Field *find_field(const Family *family, const char *key)
{
    return table_get(&family->field_names, key);
}

Procedure *find_procedure(const Ruleset *rules, const char *key)
{
    Procedure *built_in = NULL;
    EACH (Procedure, procedure, rules->procedures) {
        if (procedure->kind >= PROCEDURE_READER || strcmp(procedure->name.key, key) != 0)
            continue;
        if (procedure->kind != PROCEDURE_BUILT_IN)
            return procedure;
        built_in = procedure;
    }
    return built_in;
}

bool same_type(Type a, Type b)
{
    return a.kind == b.kind && a.of == b.of && a.family == b.family;
}

const char *describe_type(Arena *arena, Type type)
{
    static const char *const plain[] = {
        [RR_TYPE_NOTHING] = "nothing", [RR_TYPE_NUMBER] = "a number", [RR_TYPE_HALVES] = "a number in halves",
        [RR_TYPE_LENGTH] = "a length", [RR_TYPE_ANGLE] = "an angle",  [RR_TYPE_FLAG] = "yes or no",
        [RR_TYPE_POINT] = "a point",   [RR_TYPE_SIZE] = "a size",
    };
    switch (type.kind) {
    case RR_TYPE_MEMBER: {
        if (type.family->kind == FAMILY_OPTIONS)
            return arena_format(arena, "an option of %s", type.family->name.text);
        const bool has_vowel = strchr("aeio", type.family->name.key[0]) != NULL;
        return arena_format(arena, "%s %s", has_vowel ? "an" : "a", type.family->name.text);
    }
    case RR_TYPE_SET:
        return type.family == NULL ? "a set" : arena_format(arena, "a set of %ss", type.family->name.text);
    case RR_TYPE_PATTERN:
        return type.of == RR_TYPE_LENGTH ? "a range of lengths" : "a pattern such as 4+";
    case RR_TYPE_DICE:
        return type.of == RR_TYPE_LENGTH ? "dice for a length" : "dice";
    default:
        return plain[type.kind];
    }
}

static const char *length_text(Arena *arena, const Ruleset *rules, int32_t length)
{
    /* The rules' own unit, unless only the other shows it exactly. */
    const bool fits_inches = length % (RR_INCH / 200) == 0;
    const bool fits_centimetres = length % (RR_CENTIMETRE / 10) == 0;
    if (rules->is_metric ? fits_centimetres || !fits_inches : fits_centimetres && !fits_inches)
        return arena_format(arena, "%.7gcm", (double)length / RR_CENTIMETRE);
    return arena_format(arena, "%.7g\"", (double)length / RR_INCH);
}

static const char *amount_text(Arena *arena, const Ruleset *rules, RrTypeKind kind, int32_t amount)
{
    if (kind == RR_TYPE_LENGTH)
        return length_text(arena, rules, amount);
    if (kind == RR_TYPE_HALVES && amount % 2 != 0) {
        const int32_t whole = (amount < 0 ? -amount : amount) / 2;
        return arena_format(arena, "%s%.0" PRId32 "½", amount < 0 ? "-" : "", whole);
    }
    return arena_format(arena, "%" PRId32 "%s", kind == RR_TYPE_HALVES ? amount / 2 : amount,
                        kind == RR_TYPE_ANGLE ? "°" : "");
}

static const char *pattern_text(Arena *arena, const Ruleset *rules, RrTypeKind of, RrPattern pattern)
{
    const bool is_over = of == RR_TYPE_LENGTH && (pattern.low - 1) % 100 == 0;
    const char *const low = amount_text(arena, rules, of, pattern.low - is_over);
    const char *const high = amount_text(arena, rules, of, pattern.high);
    if (pattern.low == pattern.high)
        return high;
    if (pattern.low == -RR_LARGEST)
        return arena_format(arena, "up to %s", high);
    if (pattern.high == RR_LARGEST)
        return arena_format(arena, is_over ? "over %s" : "%s+", low);
    return arena_format(arena, pattern.low < 0 ? "%s to %s" : "%s-%s", low, high);
}

static const char *dice_text(Arena *arena, const Ruleset *rules, RrTypeKind of, RrDice dice)
{
    if (dice.count == 0)
        return amount_text(arena, rules, of, dice.bonus);
    Text text = {.arena = arena};
    if (dice.die < 0)
        text_format(&text, "%" PRId32 " %s", dice.count, rules->dice.items[-dice.die - 1]->name.text);
    else
        text_format(&text, "%.0" PRId32 "d%" PRId32, dice.count == 1 ? 0 : dice.count, dice.die);
    if (of == RR_TYPE_LENGTH && (dice.scale == RR_INCH || dice.scale == RR_CENTIMETRE))
        text_add(&text, dice.scale == RR_INCH ? "\"" : "cm");
    else if (dice.scale != 1)
        text_format(&text, " * %s", amount_text(arena, rules, of, dice.scale));
    if (dice.bonus != 0)
        text_format(&text, " %c %s", dice.bonus < 0 ? '-' : '+',
                    amount_text(arena, rules, of, dice.bonus < 0 ? -dice.bonus : dice.bonus));
    return text_string(&text);
}

const char *constant_text(Arena *arena, const Ruleset *rules, const Expr *constant)
{
    const RrValue value = constant->constant;
    if (is_none(constant))
        return "none";
    switch (constant->type.kind) {
    case RR_TYPE_FLAG:
        return value.whole ? "yes" : "no";
    case RR_TYPE_MEMBER:
        return constant->type.family->members.items[value.whole]->name.text;
    case RR_TYPE_POINT:
        return arena_format(arena, "(%s, %s)", length_text(arena, rules, value.point.x),
                            length_text(arena, rules, value.point.y));
    case RR_TYPE_SIZE:
        if (value.size.depth == 0)
            return length_text(arena, rules, value.size.width);
        return arena_format(arena, "%s x %s", length_text(arena, rules, value.size.width),
                            length_text(arena, rules, value.size.depth));
    case RR_TYPE_PATTERN:
        return pattern_text(arena, rules, constant->type.of, value.pattern);
    case RR_TYPE_DICE:
        return dice_text(arena, rules, constant->type.of, value.dice);
    case RR_TYPE_SET: {
        Text text = {.arena = arena};
        EACH (Expr, item, constant->items)
            text_format(&text, "%s%s", text.length == 0 ? "" : ", ", constant_text(arena, rules, item));
        return arena_format(arena, "[%s]", text_string(&text));
    }
    default:
        return amount_text(arena, rules, constant->type.kind, value.whole);
    }
}

bool is_none(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && expr->constant.whole == RR_NONE;
}

uint32_t own_effects(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_DICE:
        return EFFECT_ROLLS;
    case EXPR_CALL:
        return expr->procedure->effects;
    case EXPR_BUILTIN:
        return (expr->builtin->traits & TRAIT_ROLLS ? EFFECT_ROLLS : 0U) |
               (expr->builtin->traits & TRAIT_CHANGES ? EFFECT_CHANGES : 0U);
    default:
        return 0;
    }
}

static void gather_from_expression(void *effects, Expr *expr)
{
    *(uint32_t *)effects |= own_effects(expr);
}

static void gather_from_statement(void *effects, Stmt *stmt)
{
    if (stmt->kind == STMT_CHOOSE || stmt->kind == STMT_GIVE || stmt->kind == STMT_ODDS)
        *(uint32_t *)effects |= EFFECT_CHOOSES;
    if (stmt->kind == STMT_GAIN || stmt->kind == STMT_BOARD ||
        (stmt->kind == STMT_ASSIGN && stmt->target->kind != EXPR_VARIABLE))
        *(uint32_t *)effects |= EFFECT_CHANGES;
}

uint32_t expr_effects(const Expr *expr)
{
    uint32_t effects = 0;
    visit_expression(&(Visitor){NULL, gather_from_expression, &effects, false}, (Expr *)expr);
    return effects;
}

uint32_t statement_effects(const StmtList *statements)
{
    uint32_t effects = 0;
    visit_statements(&(Visitor){gather_from_statement, gather_from_expression, &effects, false}, statements);
    return effects;
}

const StmtList *own_body(const Procedure *procedure)
{
    const StmtList *const body = &procedure->body;
    return body->count > 0 && body->items[0]->kind == STMT_BODY ? &body->items[0]->body : body;
}

static void find_break(void *found, Stmt *stmt)
{
    *(bool *)found |= stmt->kind == STMT_BREAK;
}

static bool statement_ends(const Stmt *stmt)
{
    bool ends = !stmt->has_else || always_ends(&stmt->otherwise);
    bool breaks = false;
    switch (stmt->kind) {
    case STMT_RESULT:
        return true;
    case STMT_IF:
        return always_ends(&stmt->body) && always_ends(&stmt->otherwise);
    case STMT_PHASE:
        return always_ends(&stmt->body);
    case STMT_ROWS:
        EACH (Row, row, stmt->rows)
            ends = ends && always_ends(&row->body);
        return ends;
    case STMT_WHILE:
        visit_statements(&(Visitor){find_break, NULL, &breaks, false}, &stmt->body);
        return stmt->value->kind == EXPR_CONSTANT && stmt->value->constant.whole && !breaks;
    default:
        return false;
    }
}

bool always_ends(const StmtList *statements)
{
    EACH (Stmt, stmt, *statements) {
        if (statement_ends(stmt))
            return true;
    }
    return false;
}

bool may_be_none(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return is_none(expr);
    case EXPR_VARIABLE:
        return expr->variable->optional;
    case EXPR_FIELD:
    case EXPR_STARTING:
        return expr->field->optional;
    case EXPR_WITH:
        return may_be_none(expr->b);
    case EXPR_CONDITIONAL:
        return may_be_none(expr->b) || may_be_none(expr->c);
    case EXPR_QUERY:
        return expr->query >= QUERY_MAX;
    case EXPR_CALL:
        return expr->procedure->optional;
    case EXPR_BUILTIN:
        return (expr->builtin->traits & TRAIT_OPTIONAL) != 0;
    default:
        return false;
    }
}

void visit_expression(const Visitor *visitor, Expr *expr)
{
    if (expr == NULL || visitor->expression == NULL)
        return;
    visitor->expression(visitor->context, expr);
    for (size_t i = 0; i < EXPR_OPERANDS; i++)
        visit_expression(visitor, expr->operands[i]);
    EACH (Expr, item, expr->items)
        visit_expression(visitor, item);
}

static void visit_modifiers(const Visitor *visitor, const ModifierList *modifiers)
{
    EACH (Modifier, modifier, *modifiers) {
        visit_expression(visitor, modifier->condition);
        visit_expression(visitor, modifier->amount);
    }
}

static void visit_choice(const Visitor *visitor, const Choice *choice)
{
    visit_expression(visitor, choice->side);
    visit_expression(visitor, choice->a);
    visit_expression(visitor, choice->b);
    visit_expression(visitor, choice->condition);
    EACH (Option, option, choice->options) {
        visit_expression(visitor, option->condition);
        visit_statements(visitor, &option->body);
    }
    for (size_t i = 0; visitor->with_tactics && i < choice->advice_count; i++) {
        const Advice *const advice = &choice->advice[i];
        visit_statements(visitor, &advice->all.score);
        visit_statements(visitor, &advice->decline.score);
        for (size_t option = 0; option < choice->options.count; option++)
            visit_statements(visitor, &advice->by_option[option].score);
        EACH (Expr, candidate, advice->tries)
            visit_expression(visitor, candidate);
    }
}

void visit_statements(const Visitor *visitor, const StmtList *statements)
{
    EACH (Stmt, stmt, *statements) {
        if (visitor->statement != NULL)
            visitor->statement(visitor->context, stmt);
        visit_expression(visitor, stmt->target);
        visit_expression(visitor, stmt->value);
        visit_expression(visitor, stmt->condition);
        EACH (Expr, value, stmt->values)
            visit_expression(visitor, value);
        visit_modifiers(visitor, &stmt->size_modifiers);
        visit_modifiers(visitor, &stmt->score_modifiers);
        visit_modifiers(visitor, &stmt->modifiers);
        EACH (Row, row, stmt->rows) {
            visit_expression(visitor, row->test);
            visit_statements(visitor, &row->body);
        }
        if (stmt->choice != NULL)
            visit_choice(visitor, stmt->choice);
        visit_statements(visitor, &stmt->body);
        visit_statements(visitor, &stmt->otherwise);
    }
}

void visit_procedure(const Visitor *visitor, const Procedure *procedure)
{
    EACH (Variable, parameter, procedure->parameters)
        visit_expression(visitor, parameter->initial);
    visit_statements(visitor, &procedure->body);
}

void visit_victory(const Visitor *visitor, const Ruleset *rules)
{
    EACH (VictoryLine, line, rules->victory) {
        visit_expression(visitor, line->condition);
        visit_expression(visitor, line->points);
    }
}

void visit_rules(const Visitor *visitor, const Ruleset *rules)
{
    EACH (Procedure, procedure, rules->procedures)
        visit_procedure(visitor, procedure);
    visit_victory(visitor, rules);
}
