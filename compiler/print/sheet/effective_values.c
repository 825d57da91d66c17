/* Works the rules that always apply into the figures of the tables, so that a variant which says
 * `modify weapon.bands / 2` prints the ranges that a player must use. */
#include "print/sheet/parts.h"

#include <math.h>
#include <string.h>

/* The hooks that address one field of one unit, troop or weapon. */
static HookList hooks_on_field(const Printout *printout, const Member *member, const Field *field)
{
    const bool is_weapon = member->family->index == RR_FAMILY_WEAPON;
    const HookList lists[] = {hooks_on(printout, field->family->name.key),
                              is_weapon ? hooks_on(printout, member->name.key) : (HookList){0}};
    HookList found = {0};
    for (size_t list = 0; list < 2; list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            const Hook hook = lists[list].items[i];
            const NodeList address = hook.node->subject->items;
            const char *const key = address.items[address.count - 1]->name.key;
            if (hook.node->kind == NODE_MODIFY && address.count == 2 &&
                (strcmp(key, field->name.key) == 0 || (field->is_band && strcmp(key, "bands") == 0)))
                PUSH(printout->arena, found, hook);
        }
    }
    return found;
}

/* NAN unless it is the same for every unit at every moment. */
static double fixed_amount(const Printout *printout, Hook hook, RrTypeKind kind)
{
    const Node *const modifier = hook.node->value, *amount = modifier->value;
    const Topic *const setting =
        amount->kind == NODE_NAME ? table_get(&printout->values, amount->name.key) : NULL;
    amount = setting != NULL && setting->node->kind == NODE_SETTING ? setting->node->value : amount;
    if (hook.rule->kind != NODE_RULE || hook.node->condition != NULL || modifier->condition != NULL ||
        modifier->extra != NULL || node_class(amount) != CLASS_AMOUNT)
        return NAN;
    const double value = amount->kind == NODE_HALVES  ? (double)amount->number / 2
                         : amount->kind == NODE_CELLS ? (double)amount->number * printout->rules->grid.cell
                                                      : (double)amount->number;
    const bool is_factor = modifier->op == OP_MULTIPLY || modifier->op == OP_DIVIDE;
    return kind == RR_TYPE_HALVES && !is_factor ? 2 * value : value;
}

typedef struct {
    double value, sum, numerator, denominator, least, most;
    bool rounds_up, rounds_down;
} Working;

static void apply(Working *working, const Node *modifier, double amount)
{
    const Operator op = modifier->op;
    working->value = op == OP_SET ? amount : working->value;
    working->sum += op == OP_ADD ? amount : op == OP_SUBTRACT ? -amount : 0;
    working->numerator *= op == OP_MULTIPLY ? amount : 1;
    working->denominator *= op == OP_DIVIDE ? amount : 1;
    working->least = op == OP_AT_LEAST ? fmax(working->least, amount) : working->least;
    working->most = op == OP_AT_MOST ? fmin(working->most, amount) : working->most;
    working->rounds_up |= modifier->rounding == ROUND_UP;
    working->rounds_down |= modifier->rounding == ROUND_DOWN;
}

static bool can_be_worked_in(const Field *field)
{
    return field->is_band || is_quantity(field->type.kind);
}

const Expr *effective_value(const Printout *printout, const Member *member, const Field *field,
                            const Node **changer)
{
    const Expr *const stated = member->values[field->index];
    if (is_none(stated) || !can_be_worked_in(field) ||
        (field->is_band && stated->constant.pattern.high == RR_LARGEST))
        return stated;
    Expr *const value = NEW(printout->arena, Expr);
    *value = *stated;
    int32_t *const figure = field->is_band ? &value->constant.pattern.high : &value->constant.whole;
    Working working = {*figure, 0, 1, 1, -RR_LARGEST, RR_LARGEST, false, false};
    const HookList hooks = hooks_on_field(printout, member, field);
    for (size_t i = 0; i < hooks.count; i++) {
        const double amount = fixed_amount(printout, hooks.items[i], field->type.kind);
        if (isnan(amount))
            continue;
        apply(&working, hooks.items[i].node->value, amount);
        if (changer != NULL && hooks.items[i].node->changed_by != NULL)
            *changer = hooks.items[i].node->changed_by;
    }
    const double exact = (working.value + working.sum) * working.numerator / working.denominator;
    *figure = (int32_t)fmin(
        working.most,
        fmax(working.least, working.rounds_up && !working.rounds_down ? ceil(exact) : floor(exact)));
    return value;
}

void add_modifier_note(Text *out, const Printout *printout, const MemberList *members, const Family *fields)
{
    Text included = {.arena = printout->arena}, others = included;
    Table listed = {0};
    EACH (const Member, member, *members) {
        EACH (const Field, field, fields->fields) {
            const HookList hooks = hooks_on_field(printout, member, field);
            for (size_t i = 0; i < hooks.count; i++) {
                const bool is_included = can_be_worked_in(field) &&
                                         !isnan(fixed_amount(printout, hooks.items[i], field->type.kind));
                Text *const list = is_included ? &included : &others;
                const char *const key =
                    arena_format(printout->arena, "%d %s", is_included, hooks.items[i].rule->name.key);
                if (table_get(&listed, key) == NULL)
                    text_format(list, "%s%s", list->length == 0 ? "" : ", ",
                                name_html(printout->arena, hooks.items[i].rule->name));
                table_put(printout->arena, &listed, key, &listed);
            }
        }
    }
    if (included.length > 0)
        text_format(out, "<p class=\"note\">These figures already allow for %s.</p>\n",
                    text_string(&included));
    if (others.length > 0)
        text_format(out, "<p class=\"note\">See also %s.</p>\n", text_string(&others));
}
