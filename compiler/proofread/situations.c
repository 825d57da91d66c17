/* Finds a case in which a roll comes out low, or high: modifiers that can apply together, strongest first,
 * and the least helpful value that any declaration gives a field. */
#include "proofread/proofreader.h"

#include "core/english.h"

#include <stdlib.h>

enum { MOST_MODIFIERS = 64, MOST_IN_A_SITUATION = 10, DEFINITIONS_FOLLOWED = 3, STEPS_IN_A_SEARCH = 2000 };

static bool is_known(Values values)
{
    return values.low <= values.high && is_bounded(values);
}

static Lean opposite(Lean lean)
{
    return lean == LEAN_LOW ? LEAN_HIGH : LEAN_LOW;
}

static int64_t end_toward(Values values, Lean lean)
{
    return lean == LEAN_LOW ? values.low : values.high;
}

static void add_reason(Proofreader *p, Situation *situation, const char *reason)
{
    PUSH(p->arena, situation->reasons, reason);
}

/* The ends of a pattern, or the least and most that dice give. */
static int64_t end_of_constant(const Expr *value, End end)
{
    const RrDice dice = value->constant.dice;
    if (value->type.kind == RR_TYPE_PATTERN)
        return end == END_LOW ? rr_pattern_span(value->constant.pattern).low
                              : rr_pattern_span(value->constant.pattern).high;
    if (value->type.kind != RR_TYPE_DICE)
        return value->constant.whole;
    const Values total = values_multiplied(values_between(dice.count, (int64_t)dice.count * dice.die),
                                           values_between(dice.scale, dice.scale));
    return (end == END_LOW ? total.low : total.high) + dice.bonus;
}

static void add_stated(Notes *notes, const Expr *value)
{
    const bool has_own_faces = value->type.kind == RR_TYPE_DICE && value->constant.dice.die < 0;
    for (End end = END_LOW; end <= END_HIGH && !is_none(value) && !has_own_faces; end++) {
        const int64_t at = end_of_constant(value, end);
        notes->stated[end] = values_in_either(notes->stated[end], values_between(at, at));
    }
}

/* A default counts only if there is nothing else, since it may be a blank that every troop fills in. */
static Values stated_values(Proofreader *p, const Field *field, End end)
{
    Notes *const notes = notes_on(p, field);
    if (notes->has_stated)
        return notes->stated[end];
    notes->has_stated = true;
    notes->stated[END_LOW] = notes->stated[END_HIGH] = NO_VALUES;
    const MemberList *owners = &field->family->members;
    if (field->family->index == RR_FAMILY_UNIT && owners->count == 0)
        owners = &family_of(p->rules, RR_FAMILY_TROOP)->members;
    EACH (Member, owner, *owners)
        add_stated(notes, owner->values[field->index]);
    if (owners->count == 0)
        add_stated(notes, field->initial);
    return notes->stated[end];
}

/* The fields of weapons and kinds go with their owner, which the situation may have narrowed. */
static Values field_values(Proofreader *p, const Situation *situation, const Expr *read, End end)
{
    const Family *const family = read->field->family;
    const MemberList *const owners = &family->members;
    const bool goes_with_owner = family->index == RR_FAMILY_WEAPON || has_fixed_members(family);
    if (!goes_with_owner || owners->count > HOLES_KEPT)
        return stated_values(p, read->field, end);
    const Values possible = values_of(p, situation->facts, read->owner);
    Notes notes = {.stated = {NO_VALUES, NO_VALUES}};
    EACH (Member, owner, *owners) {
        if (includes(possible, owner->index))
            add_stated(&notes, owner->values[read->field->index]);
    }
    return notes.stated[end];
}

/* As in "firer.skill at 6+". */
static void add_value_as_reason(Proofreader *p, Situation *situation, const char *name, Type type, End end,
                                int64_t value)
{
    const bool is_pattern = type.kind == RR_TYPE_PATTERN;
    const char *const text = range_text(p, (Type){.kind = is_pattern ? type.of : type.kind},
                                        is_pattern && end == END_HIGH ? -RR_LARGEST : value,
                                        is_pattern && end == END_LOW ? RR_LARGEST : value);
    if (value != 0 && is_bounded(values_between(value, value)))
        add_reason(p, situation, arena_format(p->arena, "%s at %s", name, text));
}

static Values field_in(Proofreader *p, Situation *situation, const Expr *read, End end, Lean lean)
{
    const Values stated =
        values_in_both(field_values(p, situation, read, end), values_of(p, situation->facts, read));
    if (stated.low > stated.high)
        return NO_VALUES;
    const int64_t value = end_toward(stated, lean);
    const char *const name =
        read->node->kind == NODE_DOT ? span_text(p->arena, read->node->span) : read->field->name.text;
    add_value_as_reason(p, situation, name, read->type, end, value);
    if (read->type.kind != RR_TYPE_PATTERN)
        situation->facts = assume_values(p, situation->facts, read, values_between(value, value));
    return values_between(value, value);
}

/* Dice that a field holds: the weakest, or the strongest, that anyone has. */
static Values kept_dice_in(Proofreader *p, const Situation *situation, const Expr *read, Lean lean)
{
    const Values least = field_values(p, situation, read, END_LOW),
                 most = field_values(p, situation, read, END_HIGH);
    return is_known(least) ? values_between(end_toward(least, lean), end_toward(most, lean)) : NO_VALUES;
}

/* The search of a chart for the cell that leans furthest. */
typedef struct {
    End end;
    Lean lean;
    const Facts *facts; /* That lead to the best so far, or NULL. */
    int64_t value;
} BestCell;

static void search_cells(Proofreader *p, const Facts *facts, const StmtList *statements, BestCell *best)
{
    EACH (Stmt, stmt, *statements) {
        for (size_t i = 0; i < stmt->rows.count && facts != NULL && p->steps_left-- > 0; i++) {
            search_cells(p, assume(p, facts, stmt->rows.items[i]->test, true), &stmt->rows.items[i]->body,
                         best);
            facts = assume(p, facts, stmt->rows.items[i]->test, false);
        }
        if (facts == NULL || stmt->kind != STMT_RESULT || stmt->value == NULL ||
            stmt->value->kind != EXPR_CONSTANT || is_none(stmt->value))
            continue;
        const int64_t value = end_of_constant(stmt->value, best->end);
        if (best->facts == NULL || (value - best->value) * best->lean > 0)
            *best = (BestCell){best->end, best->lean, facts, value};
    }
}

static bool is_look_up(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr->procedure->kind == PROCEDURE_CHART;
}

/* While its rows are tried, the chart's parameters stand for the arguments. */
static Values cell_in(Proofreader *p, Situation *situation, const Expr *call, End end, Lean lean)
{
    const VariableList *const parameters = &call->procedure->parameters;
    BestCell best = {.end = end, .lean = lean};
    for (size_t i = 0; i < parameters->count; i++)
        notes_on(p, parameters->items[i])->meaning = call->items.items[i];
    search_cells(p, situation->facts, &call->procedure->body, &best);
    EACH (Variable, parameter, *parameters)
        notes_on(p, parameter)->meaning = NULL;
    if (best.facts == NULL)
        return NO_VALUES;
    situation->facts = best.facts;
    add_value_as_reason(p, situation, call->procedure->name.text, call->type, end, best.value);
    return values_between(best.value, best.value);
}

typedef struct {
    Modifier *modifier;
    int64_t push; /* How far it could move the value in the direction wanted. */
} Candidate;

static int by_push(const void *first, const void *second)
{
    const Candidate *const a = first, *const b = second;
    if (a->push != b->push)
        return a->push > b->push ? -1 : 1;
    return (a->modifier->node->span.start > b->modifier->node->span.start) -
           (a->modifier->node->span.start < b->modifier->node->span.start);
}

static Values amount_in(Proofreader *p, Situation *situation, const Modifier *modifier, Lean lean)
{
    return outcome_in(p, situation, modifier->amount,
                      modifier->operation == RR_SUBTRACT ? opposite(lean) : lean);
}

static int64_t push_of(Proofreader *p, const Situation *situation, Values plain, const Modifier *modifier,
                       Lean lean)
{
    Situation trial = {.facts = situation->facts};
    const Values amount = amount_in(p, &trial, modifier, lean);
    const Values after = modified(plain, modifier->operation, amount);
    return is_known(amount) && is_known(after) ? (end_toward(after, lean) - end_toward(plain, lean)) * lean
                                               : 0;
}

/* Whether it applies in the situation, which is narrowed to suit. */
static bool decide(Proofreader *p, Situation *situation, const Candidate *candidate)
{
    const Expr *const condition = candidate->modifier->condition;
    const Facts *const with = assume(p, situation->facts, condition, true);
    const Facts *const without = assume(p, situation->facts, condition, false);
    const bool is_wanted = candidate->push > 0 && with != NULL && without != NULL;
    const bool applies = without == NULL || (is_wanted && situation->modifiers_left > 0);
    situation->wanted_more |= is_wanted && !applies;
    situation->modifiers_left -= is_wanted && applies;
    situation->facts = applies ? with : without;
    if (applies && condition != NULL)
        add_reason(p, situation, arena_format(p->arena, "\"%s\"", candidate->modifier->label));
    return applies;
}

Values modified_in(Proofreader *p, Situation *situation, Values plain, const ModifierList *modifiers,
                   Lean lean)
{
    if (!is_known(plain) || modifiers->count > MOST_MODIFIERS || p->steps_left <= 0)
        return NO_VALUES;
    Candidate candidates[MOST_MODIFIERS];
    size_t count = 0;
    EACH (Modifier, modifier, *modifiers) {
        if (!is_reroll(modifier))
            candidates[count++] = (Candidate){modifier, push_of(p, situation, plain, modifier, lean)};
    }
    qsort(candidates, count, sizeof *candidates, by_push);
    Modifier *chosen[MOST_MODIFIERS];
    ModifierList applied = {.items = chosen};
    for (size_t i = 0; i < count; i++) {
        if (decide(p, situation, &candidates[i]))
            chosen[applied.count++] = candidates[i].modifier;
    }
    EACH_MODIFIER_IN_ORDER (modifier, applied) {
        const Values amount = amount_in(p, situation, modifier, lean);
        plain = is_known(amount) ? modified(plain, modifier->operation, amount) : NO_VALUES;
        if (!is_known(plain))
            return NO_VALUES;
    }
    return situation->facts != NULL && p->steps_left > 0 ? plain : NO_VALUES;
}

/* The statement that gives a variable its value, or the result of a formula or of a field with modifiers. */
static const Stmt *definition_of(Proofreader *p, const Expr *expr)
{
    if (p->depth >= DEFINITIONS_FOLLOWED)
        return NULL;
    if (expr->kind == EXPR_VARIABLE)
        return expr->variable->is_assigned ? NULL : notes_on(p, expr->variable)->let;
    if (expr->kind != EXPR_CALL || expr->procedure->body.count == 0 || expr->procedure->body.count > 2)
        return NULL;
    const Stmt *const first = expr->procedure->body.items[0];
    return first->node == expr->procedure->node && (first->kind == STMT_LET || first->kind == STMT_RESULT)
               ? first
               : NULL;
}

static Values defined_in(Proofreader *p, Situation *situation, const Stmt *definition, End end, Lean lean)
{
    if (definition == NULL || definition->value == NULL)
        return NO_VALUES;
    const Expr *const value = definition->value;
    const bool counts = definition->kind == STMT_LET && definition->variable->counts_each_die;
    if ((definition->size_modifiers.count > 0 && !counts) ||
        (definition->kind == STMT_LET && definition->variable->alters_its_dice))
        return NO_VALUES;
    p->depth++;
    Values values = value->type.kind == RR_TYPE_PATTERN ? pattern_end_in(p, situation, value, end, lean)
                                                        : outcome_in(p, situation, value, lean);
    if (is_known(values) && !counts)
        values = modified_in(p, situation, values, &definition->modifiers, lean);
    p->depth--;
    return values;
}

Values pattern_end_in(Proofreader *p, Situation *situation, const Expr *pattern, End end, Lean lean)
{
    if (is_look_up(pattern))
        return cell_in(p, situation, pattern, end, lean);
    if (pattern->kind == EXPR_FIELD)
        return field_in(p, situation, pattern, end, lean);
    if (pattern->kind == EXPR_CONSTANT && !is_none(pattern))
        return values_between(end_of_constant(pattern, end), end_of_constant(pattern, end));
    if (pattern->kind != EXPR_RANGE)
        return defined_in(p, situation, definition_of(p, pattern), end, lean);
    if (pattern->operands[end] == NULL)
        return end_of_pattern(p, situation->facts, pattern, end);
    const Values written = outcome_in(p, situation, pattern->operands[end], lean);
    const bool is_past = end == END_LOW && pattern->exclusive;
    return is_known(written) ? values_added(written, values_between(is_past, is_past)) : NO_VALUES;
}

static Values sum_in(Proofreader *p, Situation *situation, const Expr *sum, Lean lean)
{
    const Values a = outcome_in(p, situation, sum->binary.left, lean);
    const Values b = outcome_in(p, situation, sum->binary.right, sum->op == OP_ADD ? lean : opposite(lean));
    return is_known(a) && is_known(b) ? values_added(a, sum->op == OP_ADD ? b : values_negated(b))
                                      : NO_VALUES;
}

/* The outcome of dice with nothing about them left to the situation. */
static Values plain_outcome(Proofreader *p, const Situation *situation, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT)
        return values_between(expr->constant.whole, expr->constant.whole);
    const bool is_plain_dice = expr->kind == EXPR_DICE && expr->dice.count->kind == EXPR_CONSTANT;
    const bool is_scaled =
        expr->kind == EXPR_SCALE && is_known(plain_outcome(p, situation, expr->scale.value));
    const Values values = is_plain_dice || is_scaled ? values_of(p, situation->facts, expr) : NO_VALUES;
    return is_known(values) && !values.is_vague ? values : NO_VALUES;
}

Values outcome_in(Proofreader *p, Situation *situation, const Expr *expr, Lean lean)
{
    if (situation->facts == NULL || is_none(expr) || p->steps_left-- <= 0)
        return NO_VALUES;
    if (expr->type.kind == RR_TYPE_PATTERN && expr->kind == EXPR_CONSTANT) {
        const RrPattern pattern = rr_pattern_span(expr->constant.pattern);
        const int64_t score = pattern.high == RR_LARGEST ? pattern.low : pattern.high;
        return values_between(score, score);
    }
    if (!is_amount(expr->type))
        return NO_VALUES;
    if (expr->kind == EXPR_DICE && expr->dice.count->kind == EXPR_FIELD &&
        expr->dice.count->type.kind == RR_TYPE_DICE)
        return kept_dice_in(p, situation, expr->dice.count, lean);
    if (is_look_up(expr))
        return cell_in(p, situation, expr, END_LOW, lean);
    if (expr->kind == EXPR_FIELD)
        return field_in(p, situation, expr, END_LOW, lean);
    if (expr->kind == EXPR_BINARY)
        return sum_in(p, situation, expr, lean);
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL)
        return defined_in(p, situation, definition_of(p, expr), END_LOW, lean);
    return plain_outcome(p, situation, expr);
}

Situation first_situation(Proofreader *p, const Facts *facts)
{
    p->steps_left = STEPS_IN_A_SEARCH;
    return (Situation){.facts = facts};
}

bool next_situation(Proofreader *p, Situation *situation, int32_t *tries, const Facts *facts)
{
    if (*tries > MOST_IN_A_SITUATION || (*tries > 0 && !situation->wanted_more))
        return false;
    *situation =
        *tries == 0 ? first_situation(p, facts) : (Situation){.facts = facts, .modifiers_left = *tries};
    ++*tries;
    return true;
}

const char *situation_text(Proofreader *p, const Situation *situation)
{
    Text text = {.arena = p->arena};
    for (size_t i = 0; i < situation->reasons.count; i++)
        text_format(&text, "%s%s", i == 0 ? " with " : rr_list_joint(i, situation->reasons.count, " and "),
                    situation->reasons.items[i]);
    return text_string(&text);
}
