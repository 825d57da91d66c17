/* Declares every name, before anything is checked, so that a name may be used above its declaration. */
#include "check/dice.h"

#include <string.h>

enum { MAX_COPIES = 10000 };

static void report_twice(Checker *k, Name name, Span first)
{
    Diagnostic *const error = report_fault(k, name.span, "\"%s\" is declared twice", name.text);
    if (first.source != NULL)
        add_note(k->c, error, first, "the first is here");
    add_hint(k->c, error,
             first.source != NULL ? "give one of them another name"
                                  : "that name is built in; choose another");
}

Family *new_family(Checker *k, FamilyKind kind, Name name, const Node *node)
{
    Family *const family = NEW(k->arena, Family);
    *family = (Family){.name = name, .node = node, .kind = kind, .index = (int32_t)k->rules->families.count};
    PUSH(k->arena, k->rules->families, family);
    if (kind == FAMILY_OPTIONS || family->index == RR_FAMILY_GAME)
        return family;
    /* A kind may hide a built-in type, but not another kind. */
    const Family *const earlier = table_get(&k->types, name.key);
    if (earlier != NULL && earlier->node != NULL)
        report_twice(k, name, earlier->name.span);
    table_put(k->arena, &k->types, name.key, family);
    return family;
}

Member *add_member(Checker *k, Family *family, Name name, const Node *node)
{
    const bool may_repeat = family->index == RR_FAMILY_UNIT || family->index == RR_FAMILY_GROUP;
    const Member *const earlier = may_repeat ? NULL : find_member(k, family, name.key);
    if (earlier != NULL)
        report_twice(k, name, earlier->name.span);
    Member *const member = NEW(k->arena, Member);
    *member = (Member){.name = name, .node = node, .family = family, .index = (int32_t)family->members.count};
    PUSH(k->arena, family->members, member);
    if (earlier != NULL)
        return member;
    MemberList *namesakes = table_get(&k->members, name.key);
    if (namesakes == NULL) {
        namesakes = NEW(k->arena, MemberList);
        table_put(k->arena, &k->members, name.key, namesakes);
    }
    PUSH(k->arena, *namesakes, member);
    return member;
}

void reserve_spares(Family *family, int32_t count)
{
    if (count > family->spares)
        family->spares = count < MAX_MEMBERS ? count : MAX_MEMBERS;
}

/* ---- Outcomes ---- */

Member *outcome_called(Checker *k, const Node *name)
{
    Family *const outcomes = family_of(k->rules, RR_FAMILY_OUTCOME);
    Member *outcome = find_member(k, outcomes, name->name.key);
    if (outcome == NULL)
        outcome = add_member(k, outcomes, name->name, name);
    if (k->frame.draft == NULL)
        return outcome;
    MemberList *const own = &k->frame.draft->procedure.outcomes;
    EACH (Member, known, *own) {
        if (known == outcome)
            return outcome;
    }
    PUSH(k->arena, *own, outcome);
    return outcome;
}

static void find_words(Checker *k, const Node *node, Table *locals, NodeList *results)
{
    if (is_expression(node))
        return;
    if (node->kind == NODE_RESULT && node->value->kind == NODE_NAME &&
        !has_flag(node->value, FLAG_PARENTHESISED))
        PUSH(k->arena, *results, node->value);
    if (node->kind == NODE_PARAMETER || node->kind == NODE_LET || node->kind == NODE_ROLL ||
        node->kind == NODE_FOR || node->kind == NODE_CHOOSE)
        table_put(k->arena, locals, node->name.key, k);
    for (Child child = {.parent = node}; next_child(&child);)
        find_words(k, child.node, locals, results);
}

static void declare_outcomes(Checker *k, const Node *procedure)
{
    Table locals = {0};
    NodeList results = {0};
    find_words(k, procedure, &locals, &results);
    EACH (Node, word, results) {
        if (table_get(&locals, word->name.key) == NULL)
            outcome_called(k, word);
    }
}

/* ---- Declarations ---- */

static void declare_kind(Checker *k, const Node *node)
{
    Family *const family =
        new_family(k, node->kind == NODE_DECK ? FAMILY_DECK : FAMILY_KIND, node->name, node);
    EACH (Node, entry, node->items) {
        if (entry->kind == NODE_MEMBER)
            add_member(k, family, entry->name, entry)->copies = 1;
        else if (entry->kind != NODE_FIELD)
            reject(k, entry, "list its members, and any fields with their defaults",
                   "this cannot stand in a kind or deck");
    }
    if (family->members.count == 0)
        reject(k, node, "list them, as in: kind formation: line, column", "\"%s\" has no members",
               node->name.text);
}

static void count_copies(Checker *k, const Family *family)
{
    EACH (Member, member, family->members) {
        const Node *const written = member->node->value;
        const Expr *const copies = written == NULL ? NULL : check_constant(k, written, NUMBER_TYPE, true);
        if (copies == NULL || failed(copies))
            continue;
        member->copies = copies->constant.whole;
        if (family->kind != FAMILY_DECK)
            reject(k, written, "declare it as a deck", "only cards have copies");
        else if (member->copies < 1 || member->copies > MAX_COPIES)
            reject(k, written, NULL, "a card has from 1 to 10,000 copies");
    }
}

/* Settings, values and dice are all used by their bare names. */
static void claim_name(Checker *k, Table *table, const Node *node, void *meaning)
{
    const Node *const earlier = table_get(&k->bare_names, node->name.key);
    if (earlier != NULL)
        report_twice(k, node->name, earlier->name.span);
    table_put(k->arena, &k->bare_names, node->name.key, (void *)node);
    table_put(k->arena, table, node->name.key, meaning);
}

static void declare_rule(Checker *k, const Node *node)
{
    Rule *const rule = NEW(k->arena, Rule);
    *rule = (Rule){.name = node->name, .node = node, .is_special = node->kind == NODE_SPECIAL};
    const Rule *const earlier = table_get(&k->rule_names, node->name.key);
    if (earlier != NULL)
        report_twice(k, node->name, earlier->name.span);
    table_put(k->arena, &k->rule_names, node->name.key, rule);
    PUSH(k->arena, k->rules->rules, rule);
    if (rule->is_special) {
        rule->special_index = (int32_t)k->rules->specials.count;
        PUSH(k->arena, k->rules->specials, rule);
    }
}

static void declare_procedure(Checker *k, ProcedureKind kind, const Node *node)
{
    Draft *const draft = new_draft(k, kind, node->name, node);
    if (kind == PROCEDURE_TURN && k->rules->turn == NULL) {
        k->rules->turn = &draft->procedure;
        declare_outcomes(k, node);
        return;
    }
    const Draft *const earlier =
        kind == PROCEDURE_TURN ? (Draft *)k->rules->turn : table_get(&k->procedures, node->name.key);
    if (earlier != NULL)
        report_twice(k, node->name, earlier->procedure.name.span);
    table_put(k->arena, &k->procedures, node->name.key, draft);
    declare_outcomes(k, node);
}

static void declare_member(Checker *k, RrBuiltInFamily which, const Node *node, size_t most)
{
    Family *const family = family_of(k->rules, which);
    if (family->members.count == most)
        reject(k, node, NULL, "there can be at most %zu of these", most);
    add_member(k, family, node->name, node);
}

static void declare_die(Checker *k, const Node *node)
{
    Die *const die = NEW(k->arena, Die);
    *die = (Die){.name = node->name, .node = node, .index = (int32_t)k->rules->dice.count};
    PUSH(k->arena, k->rules->dice, die);
    claim_name(k, &k->dice, node, die);
}

static void declare_setting(Checker *k, const Node *node)
{
    Setting *const setting = NEW(k->arena, Setting);
    setting->node = node;
    PUSH(k->arena, k->all_settings, setting);
    claim_name(k, &k->settings, node, setting);
}

/* The declarations that are passed over here give no name, or have a pass of their own. */
static void declare(Checker *k, const Node *node)
{
    if (node->kind == NODE_KIND || node->kind == NODE_DECK)
        declare_kind(k, node);
    else if (node->kind == NODE_WEAPON)
        declare_member(k, RR_FAMILY_WEAPON, node, SIZE_MAX);
    else if (node->kind == NODE_TROOP)
        declare_member(k, RR_FAMILY_TROOP, node, SIZE_MAX);
    else if (node->kind == NODE_TERRAIN)
        declare_member(k, RR_FAMILY_TERRAIN, node, MAX_TERRAINS);
    else if (node->kind == NODE_AREA)
        declare_member(k, RR_FAMILY_AREA, node, MAX_MEMBERS);
    else if (node->kind == NODE_SIDE)
        declare_member(k, RR_FAMILY_SIDE, node, RR_MAX_SIDES - 2);
    else if (node->kind == NODE_DIE)
        declare_die(k, node);
    else if (node->kind == NODE_SETTING)
        declare_setting(k, node);
    else if (node->kind == NODE_LET)
        claim_name(k, &k->values, node, new_draft(k, PROCEDURE_VALUE, node->name, node));
    else if (node->kind == NODE_PROCEDURE)
        declare_procedure(k, PROCEDURE_PLAIN, node);
    else if (node->kind == NODE_TABLE)
        declare_procedure(k, PROCEDURE_TABLE, node);
    else if (node->kind == NODE_CHART)
        declare_procedure(k, PROCEDURE_CHART, node);
    else if (node->kind == NODE_EACH_TURN)
        declare_procedure(k, PROCEDURE_TURN, node);
    else if (node->kind == NODE_RULE || node->kind == NODE_SPECIAL)
        declare_rule(k, node);
    else if (node->kind == NODE_UNIT || node->kind == NODE_GROUP)
        reject(k, node, "put it inside one, as in: side Blue { ... }", "this belongs to no side");
}

/* A scenario's tactics come before those of its rules, so that the default player follows them. */
static void declare_tactics(Checker *k, bool of_scenario)
{
    EACH (Node, node, k->rules->resolved->declarations) {
        if (node->kind != NODE_TACTICS || has_flag(node, FLAG_IN_SCENARIO) != of_scenario)
            continue;
        Tactics *const tactics = NEW(k->arena, Tactics);
        *tactics = (Tactics){node->name, node};
        PUSH(k->arena, k->rules->tactics, tactics);
        table_put(k->arena, &k->tactics, node->name.key, tactics);
    }
}

void declare_things(Checker *k)
{
    static const char *const families[RR_BUILT_IN_FAMILIES] = {
        "game", "unit", "side", "group", "area", "terrain", "troop", "weapon", "band", "outcome", "aspect"};
    static const char *const aspects[] = {"front", "flank", "rear"};
    for (size_t i = 0; i < RR_BUILT_IN_FAMILIES; i++)
        new_family(k, FAMILY_BUILT_IN, plain_name(k, families[i]), NULL);
    add_member(k, family_of(k->rules, RR_FAMILY_GAME), plain_name(k, "the game"), NULL);
    for (size_t i = 0; i < COUNT_OF(aspects); i++)
        add_member(k, family_of(k->rules, RR_FAMILY_ASPECT), plain_name(k, aspects[i]), NULL);
    declare_built_in_fields(k);

    EACH (Node, node, k->rules->resolved->declarations)
        declare(k, node);
    declare_tactics(k, true);
    declare_tactics(k, false);
    EACH (Die, die, k->rules->dice)
        declare_faces(k, die);
    EACH (Family, family, k->rules->families) {
        if (family->kind == FAMILY_KIND || family->kind == FAMILY_DECK)
            count_copies(k, family);
    }
}
