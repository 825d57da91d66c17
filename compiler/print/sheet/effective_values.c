/* Works the rules that always apply into the figures of the tables, so that a variant which says
 * `modify weapon.bands / 2` prints the ranges that a player must use. */
#include "print/sheet/parts.h"

#include "model/modifiers.h"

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

typedef struct {
    const Node *hook;
    const Modifier *found;
} ModifierSearch;

static void find_modifier(void *context, Stmt *stmt)
{
    ModifierSearch *const search = context;
    EACH (const Modifier, modifier, stmt->modifiers) {
        if (modifier->node == search->hook)
            search->found = modifier;
    }
}

static bool has_modified_figure(const Field *field)
{
    return field->reader != NULL && (field->is_band || is_amount(field->type));
}

/* In place, or in a setting. */
static bool is_written_out(const Printout *printout, const Node *amount)
{
    const Topic *const topic =
        amount->kind == NODE_NAME ? table_get(&printout->values, amount->name.key) : NULL;
    return node_class(topic != NULL && topic->node->kind == NODE_SETTING ? topic->node->value : amount) ==
           CLASS_AMOUNT;
}

/* What the hook puts on the field; NULL unless that is the same figure for every unit at every moment. */
static const Modifier *fixed_modifier(const Printout *printout, const Field *field, Hook hook)
{
    const Node *const syntax = hook.node->value;
    if (!has_modified_figure(field) || hook.rule->kind != NODE_RULE || hook.node->condition != NULL ||
        syntax->condition != NULL || syntax->extra != NULL || !is_written_out(printout, syntax->value))
        return NULL;
    ModifierSearch search = {.hook = hook.node};
    visit_procedure(&(Visitor){.statement = find_modifier, .context = &search}, field->reader);
    const Expr *const amount = search.found == NULL ? NULL : search.found->amount;
    const bool is_fixed =
        amount != NULL && amount->kind == EXPR_CONSTANT && is_amount(amount->type) && !is_none(amount);
    return is_fixed ? search.found : NULL;
}

const Expr *effective_value(const Printout *printout, const Member *member, const Field *field,
                            const Node **changer)
{
    const Expr *const stated = member->values[field->index];
    if (is_none(stated) || !has_modified_figure(field) ||
        (field->is_band && stated->constant.pattern.high == RR_LARGEST))
        return stated;
    RrAdjustment adjustment = RR_UNADJUSTED;
    const HookList hooks = hooks_on_field(printout, member, field);
    for (size_t i = 0; i < hooks.count; i++) {
        const Modifier *const modifier = fixed_modifier(printout, field, hooks.items[i]);
        if (modifier != NULL && fold_modifier(&adjustment, modifier, modifier->amount->constant.whole) &&
            changer != NULL && modifier->node->changed_by != NULL)
            *changer = modifier->node->changed_by;
    }
    Expr *const value = NEW(printout->arena, Expr);
    *value = *stated;
    int32_t *const figure = field->is_band ? &value->constant.pattern.high : &value->constant.whole;
    const int64_t result = rr_apply(&adjustment, *figure);
    *figure = (int32_t)(result > RR_LARGEST ? RR_LARGEST : result < -RR_LARGEST ? -RR_LARGEST : result);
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
                const bool is_included = fixed_modifier(printout, field, hooks.items[i]) != NULL;
                Text *const list = is_included ? &included : &others;
                const char *const key =
                    arena_format(printout->arena, "%d %s", is_included, hooks.items[i].rule->name.key);
                if (table_get(&listed, key) == NULL)
                    add_joined(list, ", ", name_html(printout->arena, hooks.items[i].rule->name));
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
