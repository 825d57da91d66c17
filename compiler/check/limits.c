/* The limits of army lists. Each figure that one looks at becomes a query, for the module to work out. */
#include "check/armies.h"

#include <string.h>

typedef struct {
    Checker *k;
    Table armies;     /* The NODE_ARMY of each name. */
    Table checked[2]; /* By Node: its Limit on a side, and on a group. */
} ListChecker;

/* ---- Queries ---- */

static Expr *add_parameter(Checker *k, Family *family, const Node *node)
{
    Variable *const parameter = declare_variable(k, family->name, member_type(family), node);
    PUSH(k->arena, k->frame.draft->procedure.parameters, parameter);
    return variable_expr(k, parameter, node);
}

/* Gives its first parameter. */
static Expr *begin_query(Checker *k, Family *owners, const Node *node)
{
    Draft *const draft = NEW(k->arena, Draft);
    draft->procedure = (Procedure){.name = plain_name(k, "army list"), .node = node, .kind = PROCEDURE_QUERY};
    k->frame = (Frame){.draft = draft};
    open_scope(k);
    return add_parameter(k, owners, node);
}

static Procedure *end_query(Checker *k, Expr *value)
{
    Procedure *const query = &k->frame.draft->procedure;
    query->result = value->type;
    query->is_sound = !failed(value);
    add_statement(k, &query->body, STMT_RESULT, query->node)->value = value;
    k->frame = (Frame){0};
    if (k->options->with_armies && query->is_sound) {
        query->index = (int32_t)k->rules->procedures.count;
        PUSH(k->arena, k->rules->procedures, query);
    }
    return query;
}

static Expr *read_of(Checker *k, Expr *unit, Field *field)
{
    return field->reader != NULL ? call_of(k, field->reader, unit, NULL, unit->node)
                                 : field_expr(k, unit, field, unit->node);
}

static Expr *one_if(Checker *k, Expr *condition)
{
    return either_value(k, condition, new_constant(k, NUMBER_TYPE, 1, condition->node),
                        new_constant(k, NUMBER_TYPE, 0, condition->node));
}

/* How many times the unit's fields hold the member. */
static Expr *count_held(Checker *k, Expr *unit, Expr *member)
{
    Expr *count = new_constant(k, NUMBER_TYPE, 0, unit->node);
    EACH (Field, field, unit->type.family->fields) {
        if (field->type.family != member->type.family)
            continue;
        Expr *const held = read_of(k, unit, field);
        count = binary(k, OP_ADD, NUMBER_TYPE, count,
                       field->type.kind == RR_TYPE_SET ? ask_about_member(k, QUERY_COUNT, held, member)
                                                       : one_if(k, same_member(k, held, member, unit->node)),
                       unit->node);
    }
    return count;
}

static Expr *is_held(Checker *k, Expr *unit, Expr *member)
{
    const Node *const node = unit->node;
    if (is_a(k, member->type, RR_FAMILY_TROOP))
        return same_member(k, read_of(k, unit, unit->type.family->fields.items[RR_FIELD_TROOP]), member,
                           node);
    return binary(k, OP_GREATER, FLAG_TYPE, count_held(k, unit, member),
                  new_constant(k, NUMBER_TYPE, 0, node), node);
}

static Expr *test_of(Checker *k, Expr *unit, Listed listed)
{
    if (listed.member != NULL)
        return is_held(k, unit, member_constant(k, listed.member, unit->node));
    if (listed.field != NULL)
        return read_of(k, unit, listed.field);
    if (listed.special == NULL)
        return error_expr(k, unit->node);
    Expr *const has = unary(k, EXPR_HAS, FLAG_TYPE, unit, unit->node);
    has->rule = listed.special;
    listed.special->is_tested = true;
    return has;
}

/* What to add up, as the words of a limit say it. */
typedef struct {
    Field *field;
    NodeList names;
    Family *each;
    bool counts_pieces; /* Two of one weapon on a unit are two, though they are not two units. */
} Counted;

static Counted check_counted(Checker *k, const Node *words)
{
    Counted counted = {0};
    const NodeList names = whole_names(k, words->items);
    EACH (Node, word, names) {
        Field *const field = check_listed(k, word->name).field;
        if (field == NULL || !is_count(field->type))
            PUSH(k->arena, counted.names, word);
        else if (counted.field != NULL)
            reject(k, word, "give each a line of its own", "a limit adds up only one field");
        else
            counted.field = field;
    }
    return counted;
}

static Expr *share_of_unit(Checker *k, Expr *unit, const Counted *counted, Expr **condition, Text *names)
{
    Expr *run = NULL, *pieces = NULL;
    bool only_equipment = counted->counts_pieces && counted->names.count > 0;
    EACH (const Node, name, counted->names) {
        const Listed listed = check_listed(k, name->name);
        const bool is_first = names->length == 0, is_alternative = name->op == OP_OR;
        text_format(names, "%s%s", is_first ? "" : is_alternative ? " or " : " ", name->name.text);
        if (!is_alternative) {
            *condition = both(k, *condition, run);
            run = NULL;
        }
        run = either(k, run, test_of(k, unit, listed));
        only_equipment &= (is_first || is_alternative) && listed.member != NULL &&
                          listed.member->family->index != RR_FAMILY_TROOP;
        if (only_equipment) {
            Expr *const more = count_held(k, unit, member_constant(k, listed.member, name));
            pieces = pieces == NULL ? more : binary(k, OP_ADD, NUMBER_TYPE, pieces, more, name);
        }
    }
    *condition = both(k, *condition, run);
    if (counted->field == NULL)
        return only_equipment ? pieces : new_constant(k, NUMBER_TYPE, 1, unit->node);
    Expr *const value = read_of(k, unit, counted->field);
    return either_value(k, unary(k, EXPR_IS_NONE, FLAG_TYPE, value, unit->node),
                        new_constant(k, value->type, 0, unit->node), value);
}

static Expr *roster_of(Checker *k, Expr *owner)
{
    const Builtin *property = NULL;
    do
        property = next_builtin(BUILTIN_PROPERTY, "roster", property);
    while (type_of_letter(k->rules, property->parameters[0]).family != owner->type.family);
    Expr *const roster = builtin_expr(k, property, owner->node);
    PUSH(k->arena, roster->items, owner);
    return roster;
}

static Tally make_tally(Checker *k, Family *owners, const Node *node, Counted counted)
{
    Expr *const sum = new_query(k, QUERY_SUM, roster_of(k, begin_query(k, owners, node)));
    Expr *const unit = variable_expr(k, sum->variable, node);
    if (counted.each != NULL) {
        Expr *const each = add_parameter(k, counted.each, node);
        Field *const troop = unit->type.family->fields.items[RR_FIELD_TROOP];
        sum->search.condition = counted.each == troop->type.family
                                    ? binary(k, OP_EQUAL, FLAG_TYPE, read_of(k, unit, troop), each, node)
                                    : is_held(k, unit, each);
    }
    if (counted.field != NULL)
        PUSH(k->arena, k->rules->lists->added_up, counted.field);
    Text names = {.arena = k->arena};
    Expr *const value = sum->search.value = share_of_unit(k, unit, &counted, &sum->search.condition, &names);
    sum->type = value->type;
    const bool is_sound = !failed(value) && !failed(sum->search.condition);
    return (Tally){end_query(k, is_sound ? sum : error_expr(k, node)), counted.field, text_string(&names)};
}

/* ---- Limits ---- */

static Expr *check_end(Checker *k, const Node *node, Type type)
{
    if (node == NULL || type.kind == RR_TYPE_NOTHING)
        return NULL;
    Expr *const end = check_constant(k, node, type, true);
    return is_none(end) ? NULL : end;
}

static Family *check_each_of(Checker *k, const Node *name)
{
    const bool is_troop = strcmp(name->name.key, "type") == 0 || strcmp(name->name.key, "unit") == 0;
    const Type type = is_troop ? built_in_type(k, RR_FAMILY_TROOP) : check_type(k, name);
    if (type.kind == RR_TYPE_MEMBER && !changes_in_play(type.family))
        return type.family;
    if (type.kind != RR_TYPE_NOTHING)
        reject(k, name, "as in: at most 3 of each troop", "expected \"troop\", \"weapon\" or a kind");
    return NULL;
}

static void check_worded_limit(Checker *k, Limit *limit, Family *owners)
{
    const Node *const node = limit->node;
    Counted counted = check_counted(k, node->extra);
    limit->parts = (int32_t)node->number;
    counted.counts_pieces = limit->parts == 0;
    limit->each = counted.each = node->body != NULL ? check_each_of(k, node->body) : NULL;
    limit->counted = make_tally(k, owners, node, counted);
    const Type type = limit->parts != 0 ? NUMBER_TYPE : limit->counted.query->result;
    limit->low = check_end(k, node->subject, type);
    limit->high = check_end(k, node->value, type);
    if (limit->parts != 0) {
        limit->base = make_tally(k, owners, node, (Counted){.field = counted.field});
        if (counted.names.count == 0 && limit->each == NULL)
            reject(k, node, "as in: at least half must be Line", "say which units this share is of");
    } else if (node->condition != NULL) {
        limit->base = make_tally(k, owners, node, check_counted(k, node->otherwise));
        limit->per = check_end(k, node->condition, limit->base.query->result);
        if (limit->per != NULL && is_known(limit->per) && limit->per->constant.whole <= 0)
            reject(k, node->condition, NULL, "this must be more than nothing");
    }
}

static void check_total(Checker *k, Limit *limit, Family *owners)
{
    const Node *const node = limit->node, *const value = node->value;
    Counted counted = {0};
    if (strcmp(node->name.key, "units") != 0) {
        counted.field = find_field(family_of(k->rules, RR_FAMILY_UNIT), node->name.key);
        counted.field = counted.field != NULL ? counted.field : check_listed(k, node->name).field;
        if (counted.field == NULL || !is_amount(counted.field->type)) {
            reject(k, node, "a total is of units, or of a field that holds a number",
                   "\"%s\" cannot be added up", node->name.text);
            return;
        }
    }
    limit->counted = make_tally(k, owners, node, counted);
    const Type type = limit->counted.query->result;
    const bool is_range = value->kind == NODE_RANGE;
    limit->low = check_end(k, is_range ? value->subject : value, type);
    limit->high = is_range ? check_end(k, value->value, type) : limit->low;
    if (has_flag(value, FLAG_EXCLUSIVE))
        reject(k, value, "give the least that will do, as in 500+", "a total cannot be \"over\" a figure");
}

static Limit *check_limit(ListChecker *lists, const Node *node, Family *owners)
{
    Checker *const k = lists->k;
    Table *const checked = &lists->checked[owners->index == RR_FAMILY_GROUP];
    Limit *limit = table_get_for(checked, node);
    if (limit != NULL)
        return limit;
    table_put_for(k->arena, checked, node, limit = NEW(k->arena, Limit));
    limit->node = node;
    if (node->kind == NODE_LIMIT) {
        check_worded_limit(k, limit, owners);
    } else if (node->kind == NODE_TOTAL) {
        check_total(k, limit, owners);
    } else {
        begin_query(k, owners, node);
        limit->counted.query = end_query(k, check_pure(k, node->condition, FLAG_TYPE, "a need"));
    }
    return limit;
}

/* ---- Armies ---- */

/* Of two lines about one thing, the one that is nearer to the army counts. */
static void add_limits(ListChecker *lists, Army *army, const Node *holder)
{
    const size_t nearer = army->limits.count;
    EACH (const Node, node, holder->items) {
        bool applies = is_limit(node) && !(holder == army->owner->node && is_exact_total(node));
        for (size_t i = 0; applies && i < nearer; i++) {
            const Node *const other = army->limits.items[i]->node;
            applies = other->kind != node->kind || !same_key(other->name.key, node->name.key) ||
                      node->name.key == NULL;
        }
        if (applies)
            PUSH(lists->k->arena, army->limits, check_limit(lists, node, army->owner->family));
    }
}

static void add_named_list(ListChecker *lists, Army *army, const Node *use)
{
    Checker *const k = lists->k;
    const Node *const list = table_get(&lists->armies, use->name.key);
    if (use->items.count > 0)
        reject(k, use, "declare it outside the side, and give just its name here",
               "an army list cannot be declared here");
    if (list != NULL) {
        add_limits(lists, army, list);
        return;
    }
    Diagnostic *const error =
        report_missing(k, use->name.span, "there is no army list called \"%s\"", use->name.text);
    Suggestion suggestion = {.wanted = use->name.text};
    EACH (const Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_ARMY)
            suggestion_consider(&suggestion, node->name.text, node->name.span);
    }
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "declare it, as in: army \"%s\" { at most 1 Guns }", use->name.text);
}

/* A side that is chosen from a list has its price on its roster, whether or not there is a limit on it. */
static void add_price(Checker *k, Army *army)
{
    Field *const price = price_field(k);
    bool is_wanted = army->limits.count > 0 || k->rules->lists->offers.count > 0;
    EACH (const Node, node, army->owner->node->items)
        is_wanted |= price != NULL && is_exact_total(node) && same_key(node->name.key, price->name.key);
    if (price == NULL || !is_wanted || army->owner->family->index != RR_FAMILY_SIDE)
        return;
    Limit *const shown = NEW(k->arena, Limit);
    shown->counted = make_tally(k, army->owner->family, army->owner->node, (Counted){.field = price});
    PUSH(k->arena, army->limits, shown);
}

static void check_armies_of(ListChecker *lists, Family *owners, const Node *common)
{
    Checker *const k = lists->k;
    EACH (Member, owner, owners->members) {
        if (owner->node == NULL)
            continue;
        Army *const army = NEW(k->arena, Army);
        army->owner = owner;
        add_limits(lists, army, owner->node);
        EACH (const Node, node, owner->node->items) {
            if (node->kind == NODE_ARMY)
                add_named_list(lists, army, node);
        }
        if (common != NULL)
            add_limits(lists, army, common);
        add_price(k, army);
        if (army->limits.count > 0 && k->options->with_armies)
            PUSH(k->arena, k->rules->lists->armies, army);
    }
}

/* A list that no army follows is checked all the same. */
static void check_declared_limits(ListChecker *lists, const Node *holder, Family *owners)
{
    EACH (const Node, node, holder->items) {
        if (is_limit(node) && table_get_for(&lists->checked[1], node) == NULL)
            check_limit(lists, node, owners);
        else if (!is_limit(node) && holder->kind == NODE_ARMY)
            reject_entry(lists->k, node, "an army list");
    }
}

void check_limits(Checker *k)
{
    ListChecker lists = {.k = k};
    Family *const owners[] = {family_of(k->rules, RR_FAMILY_SIDE), family_of(k->rules, RR_FAMILY_GROUP)};
    const Node *common[COUNT_OF(owners)] = {0};
    EACH (const Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_ARMY)
            table_put(k->arena, &lists.armies, node->name.key, (void *)node);
        for (size_t i = 0; node->kind == NODE_FIELDS && i < COUNT_OF(owners); i++)
            common[i] = same_key(node->name.key, owners[i]->name.key) ? node : common[i];
    }
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        check_armies_of(&lists, owners[i], common[i]);
        if (common[i] != NULL)
            check_declared_limits(&lists, common[i], owners[i]);
    }
    EACH (const Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_ARMY)
            check_declared_limits(&lists, node, owners[0]);
    }
}

/* `Guns: 0-1`, with its number first. */
static const char *army_line_hint(Checker *k, const Node *entry)
{
    const Node *const amount = entry->kind == NODE_FIELD ? entry->value : NULL;
    if (amount == NULL || (amount->kind != NODE_RANGE && amount->kind != NODE_NUMBER))
        return "it holds limits, such as: at most 1 Guns";
    return arena_format(k->arena, "a limit starts with its number; write: %s%s %s",
                        amount->kind == NODE_RANGE ? "" : "at most ", span_text(k->arena, amount->span),
                        span_text(k->arena, entry->name.span));
}

void reject_entry(Checker *k, const Node *entry, const char *holder)
{
    const char *const hint =
        entry->kind == NODE_OFFER ? "an option goes in a troop, as in: troop Foot { may take Grenades for 5 }"
        : is_limit(entry) ? "a limit goes in a side or a group; for every side: side { at most 1 Guns }"
        : strcmp(holder, "an army list") == 0 ? army_line_hint(k, entry)
                                              : "write a field and its value, as in \"figures: 24\"";
    reject(k, entry, hint, "this cannot stand in %s", holder);
}
