/* Counted equipment, as in [2 x MG]. A set holds a member once, so the second MG is a spare member with the
 * values of the first. All that goes through sets then counts it, and `is` takes it for its original. */
#include "check/checker.h"

enum { MOST_OF_ONE = 50 };

static bool can_be_counted(const Family *family)
{
    return family->index == RR_FAMILY_WEAPON || family->kind == FAMILY_KIND;
}

/* 2 x MG, MG x 2 or 2 MG. Gives what is counted, or NULL. */
static const Node *counted_thing(const Node *item, int64_t *count)
{
    if (item->kind != NODE_DICE && (item->kind != NODE_BINARY || item->op != OP_MULTIPLY))
        return NULL;
    const bool number_leads = item->subject != NULL && item->subject->kind == NODE_NUMBER;
    const Node *const number = number_leads ? item->subject : item->value;
    const Node *const thing = number_leads ? item->value : item->subject;
    if (thing == NULL || number->kind != NODE_NUMBER || (thing->kind != NODE_NAME && thing->kind != NODE_DOT))
        return NULL;
    *count = number->number;
    return thing;
}

static void add_extras(Checker *k, Member *original, int64_t count)
{
    Family *const family = original->family;
    while ((int64_t)original->extras.count + 1 < count) {
        Member *const extra = NEW(k->arena, Member);
        const char *const name =
            arena_format(k->arena, "%s (%zu)", original->name.text, original->extras.count + 2);
        *extra = (Member){.name = plain_name(k, name),
                          .node = original->node,
                          .family = family,
                          .index = (int32_t)family->members.count,
                          .copies = original->copies,
                          .original = original,
                          .is_spare = true};
        PUSH(k->arena, family->members, extra);
        PUSH(k->arena, original->extras, extra);
        family->has_extras = true;
    }
}

static bool declare_in_list(void *checker, const Node *node)
{
    Checker *const k = checker;
    for (size_t i = 0; node->kind == NODE_LIST && i < node->items.count; i++) {
        int64_t count = 0;
        const Node *const thing = counted_thing(node->items.items[i], &count);
        const MemberList *const named = thing == NULL ? NULL : table_get(&k->members, thing->name.key);
        for (size_t m = 0; named != NULL && count <= MOST_OF_ONE && m < named->count; m++) {
            if (can_be_counted(named->items[m]->family))
                add_extras(k, named->items[m], count);
        }
    }
    return false;
}

void declare_extras(Checker *k)
{
    EACH (const Node, node, k->rules->resolved->declarations)
        find_node(node, declare_in_list, k);
}

const Node *listed_thing(const Node *item)
{
    int64_t count = 0;
    const Node *const thing = counted_thing(item, &count);
    return thing != NULL ? thing : item;
}

static void warn_of_repeat(Checker *k, const Node *item, const Member *member, int32_t times)
{
    const char *const name = node_text(k->arena, listed_thing(item));
    Diagnostic *const warning =
        report_warning(k->c, "listed-twice", item->span, "\"%s\" is listed twice, and a set holds it once",
                       member->name.text);
    if (can_be_counted(member->family))
        add_hint(k->c, warning, "to have them all, list it once with its number: %d x %s", times, name);
    else
        add_hint(k->c, warning, "take one of them out");
}

bool add_to_list(Checker *k, Expr *set, Expr *value, const Node *item)
{
    int64_t count = 1;
    const bool is_counted = counted_thing(item, &count) != NULL;
    const Family *const family = value->type.family;
    const Member *const member = is_known(value) && (size_t)value->constant.whole < family->members.count
                                     ? family->members.items[value->constant.whole]
                                     : NULL;
    if (is_counted &&
        (member == NULL || !can_be_counted(family) || count > (int64_t)member->extras.count + 1)) {
        reject(k, item, "as in: [2 x MG, Cannon]",
               "a list can have up to 50 of a weapon or of a member of a kind, by its name");
        return false;
    }
    const int32_t earlier = member == NULL ? 0 : times_in_set(set, member);
    if (earlier > 0) {
        int32_t times = (int32_t)count;
        EACH (const Expr, other, set->items)
            times += is_known(other) && original_of(family->members.items[other->constant.whole]) == member;
        warn_of_repeat(k, item, member, times);
    }
    for (int64_t i = 0; i < count; i++)
        PUSH(k->arena, set->items, i == 0 ? value : member_constant(k, member->extras.items[i - 1], item));
    return true;
}

Expr *as_original(Checker *k, Expr *value)
{
    if (value->type.kind != RR_TYPE_MEMBER || !value->type.family->has_extras || value->kind == EXPR_CONSTANT)
        return value;
    Expr *const once = stand_in_for(k, value, "piece"), *original = once;
    EACH (const Member, member, value->type.family->members) {
        Expr *is_extra = NULL;
        EACH (const Member, extra, member->extras)
            is_extra = either(
                k, is_extra,
                binary(k, OP_EQUAL, FLAG_TYPE, once, member_constant(k, extra, value->node), value->node));
        if (is_extra != NULL)
            original = either_value(k, is_extra, member_constant(k, member, value->node), original);
    }
    return with_stand_in(k, value, once, original);
}

Expr *ask_about_member(Checker *k, Query query, Expr *set, Expr *member)
{
    if (failed(set) || failed(member))
        return error_expr(k, set->node);
    Expr *const once = stand_in_for(k, member, "wanted"), *const answer = new_query(k, query, set);
    answer->search.condition = same_member(k, variable_expr(k, answer->variable, set->node), once, set->node);
    return with_stand_in(k, member, once, answer);
}

Expr *pieces_to_take(Checker *k, Expr *set, Expr *taken)
{
    if (set->type.kind != RR_TYPE_SET || !set->type.family->has_extras || taken->kind != EXPR_SET ||
        taken->items.count != 1 || expr_effects(set) != 0)
        return taken;
    Expr *const found = ask_about_member(k, QUERY_FIRST, set, taken->items.items[0]);
    Expr *const once = stand_in_for(k, found, "found"), *const piece = new_query(k, QUERY_FILTER, set);
    piece->search.condition =
        binary(k, OP_EQUAL, FLAG_TYPE, variable_expr(k, piece->variable, set->node), once, set->node);
    return with_stand_in(k, found, once, piece);
}
