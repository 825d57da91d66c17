/* Lists what rules declare, as JSON. Every entry has a name, a summary, prose and a place. */
#include "lookup/offer.h"

#include "lookup/index.h"
#include "lookup/spelling.h"
#include "resolve/parts.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Ruleset *rules;
    Json *json;
} Offer;

static bool is_built_in(const Offer *offer, const Node *node)
{
    const ResolvedRules *const resolved = offer->rules->resolved;
    bool is_written = false;
    for (size_t i = 0; node != NULL && i < resolved->files.count; i++)
        is_written |= resolved->files.items[i]->source == node->span.source;
    for (size_t i = 0; node != NULL && i < resolved->rosters.count; i++)
        is_written |= same_source(resolved->rosters.items[i], node->span.source);
    return !is_written;
}

static Json *add_entry(const Offer *offer, Json *list, const char *name, const char *summary,
                       const Node *node)
{
    Json *const entry = json_add_object(list, NULL);
    json_add_text(entry, "name", name);
    json_add_text(entry, "summary", summary != NULL ? summary : "");
    json_add_text(entry, "prose", node != NULL ? node->prose : NULL);
    if (is_built_in(offer, node)) {
        json_add_null(entry, "file");
        json_add_null(entry, "line");
    } else {
        json_add_text(entry, "file", node->span.source->path);
        json_add_whole(entry, "line", span_position(node->span).line);
    }
    return entry;
}

static void add_type(const Offer *offer, Json *entry, const char *key, Type type)
{
    if (type.kind == RR_TYPE_NOTHING) {
        json_add_null(entry, key);
        return;
    }
    Json *const json = json_add_object(entry, key);
    json_add_text(json, "kind",
                  type.kind == RR_TYPE_MEMBER ? "member"
                  : type.kind == RR_TYPE_SET  ? "set"
                                              : written_type(offer->arena, type));
    json_add_text(json, "of",
                  type.family != NULL ? type.family->name.text
                                      : written_type(offer->arena, (Type){.kind = type.of}));
}

static const char *value_text(const Offer *offer, const Expr *value)
{
    return constant_text(offer->arena, offer->rules, value);
}

static void add_to_summary(Text *summary, const char *piece)
{
    text_format(summary, "%s%s", summary->length > 0 ? ", " : "", piece);
}

/* What its own declaration says. */
static const char *member_summary(const Offer *offer, const Member *member)
{
    Text summary = {.arena = offer->arena};
    if (member->node->subject != NULL)
        add_to_summary(&summary, member->node->subject->name.text);
    EACH (const Node, entry, member->node->items) {
        if (entry->kind == NODE_FIELD || entry->kind == NODE_HAS_ENTRY)
            add_to_summary(&summary, written_node(offer->arena, entry));
    }
    return text_string(&summary);
}

static void add_member(const Offer *offer, Json *list, const Member *member)
{
    const Ruleset *const rules = offer->rules;
    Json *const entry =
        add_entry(offer, list, member->name.text, member_summary(offer, member), member->node);
    json_add_text(entry, "written", written_name(offer->arena, member->name.text));
    json_add_text(entry, "parent", member->parent != NULL ? member->parent->name.text : NULL);
    const Family *const holder =
        member->family->index == RR_FAMILY_TROOP ? family_of(rules, RR_FAMILY_UNIT) : member->family;
    Json *const values = json_add_object(entry, "values");
    for (size_t i = 0; member->values != NULL && i < holder->fields.count; i++) {
        const Field *const field = holder->fields.items[i];
        if (find_field(holder, field->name.key) == field)
            json_add_text(values, field->name.text, value_text(offer, member->values[i]));
    }
    Json *const specials = member->specials != NULL ? json_add_list(entry, "specials") : NULL;
    for (size_t i = 0; specials != NULL && i < rules->specials.count; i++) {
        if (member->specials[i])
            json_add_text(specials, NULL, rules->specials.items[i]->name.text);
    }
}

static void add_members(const Offer *offer, const char *key, RrBuiltInFamily which)
{
    Json *const list = json_add_list(offer->json, key);
    EACH (const Member, member, family_of(offer->rules, which)->members) {
        if (!member->is_spare)
            add_member(offer, list, member);
    }
}

static void add_fields(const Offer *offer)
{
    Json *const list = json_add_list(offer->json, "fields");
    EACH (const Family, family, offer->rules->families) {
        EACH (const Field, field, family->fields) {
            if (find_field(family, field->name.key) != field)
                continue;
            const char *const initial = value_text(offer, field->initial);
            Json *const entry = add_entry(
                offer, list, arena_format(offer->arena, "%s.%s", family->name.text, field->name.text),
                arena_format(offer->arena, "%s = %s%s%s", written_type(offer->arena, field->type), initial,
                             field->lapses ? " each turn" : "", is_secret_field(field) ? ", secret" : ""),
                field->node);
            json_add_text(entry, "owner", family->name.text);
            json_add_text(entry, "field", field->name.text);
            add_type(offer, entry, "type", field->type);
            json_add_text(entry, "default", initial);
            json_add_flag(entry, "each_turn", field->lapses);
            json_add_flag(entry, "is_secret", is_secret_field(field));
        }
    }
}

static void add_kinds(const Offer *offer)
{
    Json *const list = json_add_list(offer->json, "kinds");
    EACH (const Family, family, offer->rules->families) {
        if (family->kind != FAMILY_KIND && family->kind != FAMILY_DECK)
            continue;
        Text summary = {.arena = offer->arena};
        EACH (const Member, member, family->members)
            add_to_summary(&summary, written_name(offer->arena, member->name.text));
        Json *const entry = add_entry(offer, list, family->name.text, text_string(&summary), family->node);
        json_add_flag(entry, "is_deck", family->kind == FAMILY_DECK);
        Json *const members = json_add_list(entry, "members");
        EACH (const Member, member, family->members)
            add_member(offer, members, member);
    }
}

static void add_dice(const Offer *offer)
{
    Json *const list = json_add_list(offer->json, "dice");
    EACH (const Die, die, offer->rules->dice) {
        Text faces = {.arena = offer->arena};
        EACH (const Node, face, die->node->items)
            add_to_summary(&faces, written_node(offer->arena, face));
        add_entry(offer, list, die->name.text, text_string(&faces), die->node);
    }
}

static void add_settings(const Offer *offer, const CheckedNodes *checked)
{
    Table values = {0};
    for (size_t i = 0; i < checked->count; i++)
        table_put_for(offer->arena, &values, checked->items[i].node, checked->items[i].expr);
    Json *const list = json_add_list(offer->json, "settings");
    EACH (const Node, node, offer->rules->resolved->declarations) {
        if (node->kind != NODE_SETTING)
            continue;
        const Expr *const value = table_get_for(&values, node->value);
        const char *const text = written_node(offer->arena, node->value);
        Json *const entry = add_entry(offer, list, node->name.text, text, node);
        add_type(offer, entry, "type", value != NULL ? value->type : (Type){0});
        json_add_text(entry, "default", text);
    }
}

static void add_rules(const Offer *offer, const char *key, bool are_special)
{
    Json *const list = json_add_list(offer->json, key);
    EACH (const Rule, rule, offer->rules->rules) {
        if (rule->is_special != are_special)
            continue;
        Text summary = {.arena = offer->arena};
        StringList hooks = {0};
        EACH (const Node, hook, rule->node->items) {
            Node unlabelled = *hook;
            unlabelled.name = (Name){0};
            add_to_summary(&summary, part_name(offer->arena, &unlabelled));
            PUSH(offer->arena, hooks, written_node(offer->arena, hook));
        }
        json_add_texts(add_entry(offer, list, rule->name.text, text_string(&summary), rule->node), "hooks",
                       hooks);
    }
}

static void add_procedure(const Offer *offer, Json *list, const Procedure *procedure)
{
    Arena *const arena = offer->arena;
    const char *const parameters =
        written_signature(arena, procedure) + strlen(written_name(arena, procedure->name.text));
    const char *const result = written_type(arena, procedure->result);
    Json *const entry = add_entry(offer, list, procedure->name.text,
                                  result != NULL ? arena_format(arena, "%s%sgives %s", parameters,
                                                                *parameters != '\0' ? " " : "", result)
                                                 : parameters,
                                  procedure->node);
    json_add_text(entry, "kind", part_noun(procedure->node));
    Json *const taken = json_add_list(entry, "parameters");
    EACH (const Variable, parameter, procedure->parameters) {
        Json *const json = json_add_object(taken, NULL);
        const Node *const initial = parameter->node->value;
        json_add_text(json, "name", parameter->name.text);
        add_type(offer, json, "type", parameter->type);
        json_add_text(json, "default", initial != NULL ? written_node(arena, initial) : NULL);
    }
    add_type(offer, entry, "result", procedure->result);
    Json *const outcomes = json_add_list(entry, "outcomes");
    EACH (const Member, outcome, procedure->outcomes)
        json_add_text(outcomes, NULL, outcome->name.text);
    json_add_flag(entry, "rolls", (procedure->effects & EFFECT_ROLLS) != 0);
    json_add_flag(entry, "chooses", (procedure->effects & EFFECT_CHOOSES) != 0);
}

static void add_procedures_and_addresses(const Offer *offer)
{
    Arena *const arena = offer->arena;
    Json *const procedures = json_add_list(offer->json, "procedures");
    Json *const list = json_add_list(offer->json, "addresses");
    const AddressList addresses = list_addresses(arena, offer->rules);
    Table listed = {0};
    EACH (const Address, address, addresses) {
        const Procedure *const procedure = address->procedure;
        if (procedure != NULL && procedure->node == address->node && is_named_by_author(procedure))
            add_procedure(offer, procedures, procedure);
        const char *const text = address_text(arena, address);
        const char *const key = arena_format(arena, "%s %s", name_key(arena, text), address->noun);
        if (table_get(&listed, key) != NULL)
            continue;
        table_put(arena, &listed, key, (void *)address);
        const StringList hooks = hook_verbs(arena, address->hooks);
        Text words = {.arena = arena};
        EACH (const char, hook, hooks)
            add_to_summary(&words, hook);
        Json *const entry =
            add_entry(offer, list, text, arena_format(arena, "%s: %s", address->noun, text_string(&words)),
                      address->node);
        json_add_text(entry, "kind", address->noun);
        json_add_texts(entry, "hooks", hooks);
        add_type(offer, entry, "type", address->type);
    }
}

/* A unit or group that shares its name has its side and groups before it, as `odds` takes it. */
static const char *member_word(Arena *arena, const Member *member, bool is_shared)
{
    return is_shared && member->parent != NULL
               ? arena_format(arena, "%s.%s", member_word(arena, member->parent, true), member->name.text)
               : member->name.text;
}

static void add_choices(const Offer *offer)
{
    Arena *const arena = offer->arena;
    Table types = {0};
    EACH (Family, family, offer->rules->families)
        table_put(arena, &types, family->name.key, family);
    Json *const choices = json_add_object(offer->json, "members");
    EACH (const Family, family, offer->rules->families) {
        if (family->index == RR_FAMILY_GAME || table_get(&types, family->name.key) != family)
            continue;
        Json *const list = json_add_list(choices, family->name.text);
        Table named = {0}, shared = {0};
        if (family->index == RR_FAMILY_UNIT) {
            EACH (Member, troop, family_of(offer->rules, RR_FAMILY_TROOP)->members) {
                json_add_text(list, NULL, troop->name.text);
                table_put(arena, &named, troop->name.key, troop);
            }
        }
        EACH (Member, member, family->members)
            table_put(arena, table_get(&named, member->name.key) != NULL ? &shared : &named, member->name.key,
                      member);
        EACH (const Member, member, family->members)
            json_add_text(list, NULL,
                          member_word(arena, member, table_get(&shared, member->name.key) != NULL));
        if (family->index == RR_FAMILY_UNIT && list->members.count == 0)
            json_add_text(list, NULL, "unit");
    }
}

/* The limits and options, under whatever holds them. */
static void add_army_lists(const Offer *offer)
{
    Json *const list = json_add_list(offer->json, "armies");
    EACH (const Node, holder, offer->rules->resolved->declarations) {
        Text lines = {.arena = offer->arena};
        for (size_t i = 0; node_class(holder) == CLASS_THING && i < holder->items.count; i++) {
            Node line = *holder->items.items[i];
            line.prose = NULL;
            if (line.kind == NODE_OFFER || (is_limit(&line) && holder->kind != NODE_SIDE))
                text_format(&lines, "%s%s", lines.length > 0 ? "; " : "", node_text(offer->arena, &line));
        }
        if (lines.length > 0)
            add_entry(offer, list, holder->name.text, lines.bytes, holder);
    }
}

Json *describe_offer(Arena *arena, const Ruleset *rules, const CheckedNodes *checked)
{
    const Offer offer = {arena, rules, json_new(arena, JSON_KIND_OBJECT)};
    json_add_text(offer.json, "title", rules->title);
    json_add_text(offer.json, "prose", rules->resolved->header->prose);
    json_add_flag(offer.json, "is_scenario", rules->is_scenario);
    json_add_flag(offer.json, "is_metric", rules->is_metric);
    if (rules->last_turn == RR_NONE)
        json_add_null(offer.json, "turns");
    else
        json_add_whole(offer.json, "turns", rules->last_turn);
    add_members(&offer, "troops", RR_FAMILY_TROOP);
    add_members(&offer, "weapons", RR_FAMILY_WEAPON);
    add_members(&offer, "terrain", RR_FAMILY_TERRAIN);
    add_fields(&offer);
    add_kinds(&offer);
    add_dice(&offer);
    add_settings(&offer, checked);
    add_rules(&offer, "specials", true);
    add_rules(&offer, "rules", false);
    Json *const all_tactics = json_add_list(offer.json, "tactics");
    EACH (const Tactics, tactics, rules->tactics)
        add_entry(&offer, all_tactics, tactics->name.text, NULL, tactics->node);
    Json *const plans = json_add_list(offer.json, "plans");
    EACH (const Plan, plan, rules->plans) {
        const char *const side = plan->side->name.text;
        json_add_text(add_entry(&offer, plans, plan->name.text, side, plan->node), "side", side);
    }
    add_army_lists(&offer);
    add_members(&offer, "sides", RR_FAMILY_SIDE);
    add_members(&offer, "groups", RR_FAMILY_GROUP);
    add_members(&offer, "units", RR_FAMILY_UNIT);
    add_members(&offer, "areas", RR_FAMILY_AREA);
    add_procedures_and_addresses(&offer);
    add_choices(&offer);
    return offer.json;
}
