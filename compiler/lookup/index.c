/* Takes the meanings of names from the model, and from what the checker made of each expression. */
#include "lookup/indexer.h"

#include "resolve/parts.h"
#include "syntax/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[64];
} SpanKey;

static SpanKey key_of(Span span)
{
    SpanKey key;
    snprintf(key.text, sizeof key.text, "%p %" PRIu32 " %" PRIu32, (const void *)span.source, span.start,
             span.end);
    return key;
}

static void *get_at(const Table *table, Span span)
{
    const SpanKey key = key_of(span);
    return table_get(table, key.text);
}

static void put_at(Index *index, Table *table, Span span, const void *value)
{
    const SpanKey key = key_of(span);
    table_put(index->arena, table, arena_text(index->arena, key.text), (void *)value);
}

bool same_text(const char *a, const char *b)
{
    return a != NULL && b != NULL && strcmp(a, b) == 0;
}

bool same_source(const Source *a, const Source *b)
{
    return a != NULL && b != NULL && a->text == b->text;
}

static bool is_roster(const Index *index, const Source *source)
{
    bool found = false;
    EACH (const Source, roster, index->rules->resolved->rosters)
        found |= same_source(roster, source);
    return found;
}

/* Some names are the parser's or the checker's own, such as a table's `roll`, and only borrow a place. */
static bool is_written(const Index *index, Name name)
{
    const Span span = name.span;
    bool is_in_file = is_roster(index, span.source);
    if (is_in_file)
        return true;
    EACH (const SyntaxFile, file, index->rules->resolved->files)
        is_in_file |= file->source == span.source;
    return is_in_file && (name.quoted || (span.end - span.start == strlen(name.text) &&
                                          starts_with(span.source->text + span.start, name.text)));
}

/* ---- Mentions ---- */

static void put_mention(Index *index, Span named, Mention mention)
{
    MentionList *here = get_at(&index->by_place, named);
    if (here == NULL)
        put_at(index, &index->by_place, named, here = NEW(index->arena, MentionList));
    EACH (const Mention, earlier, *here) {
        if (earlier->meaning == mention.meaning && earlier->span.start == mention.span.start)
            return;
    }
    Mention *const kept = NEW(index->arena, Mention);
    *kept = mention;
    PUSH(index->arena, *here, kept);
    PUSH(index->arena, index->mentions, kept);
}

/* A cell or a `say` holds several names, each between some of these signs. Says whether it found one. */
static bool mention_within(Index *index, Name name, Mention mention, const char *before, const char *after)
{
    const char *const text = name.span.source->text;
    const uint32_t length = (uint32_t)strlen(name.text);
    bool found = false;
    for (uint32_t at = name.span.start; length > 0 && at + length <= name.span.end; at++) {
        if (!starts_with(text + at, name.text))
            continue;
        uint32_t left = at;
        while (left > name.span.start && text[left - 1] == ' ')
            left--;
        const size_t right = at + length + strspn(text + at + length, " ");
        if ((left == name.span.start || strchr(before, text[left - 1]) != NULL) &&
            (right >= name.span.end || strchr(after, text[right]) != NULL)) {
            mention.span = (Span){name.span.source, at, at + length};
            put_mention(index, name.span, mention);
            found = true;
        }
    }
    return found;
}

void add_mention(Index *index, Name name, const Meaning *meaning)
{
    if (meaning == NULL || name.key == NULL || name.span.source == NULL)
        return;
    const bool is_numbered = meaning->member != NULL && strcmp(name.key, meaning->name.key) != 0;
    Mention mention = {name.span, meaning, is_numbered ? name.key + strlen(meaning->name.key) : "", true};
    if (is_roster(index, name.span.source)) {
        if (!mention_within(index, name, mention, "\",;>\n", "\",;>(\n"))
            put_mention(index, name.span, mention);
    } else if (is_written(index, name)) {
        mention.is_bare = false;
        put_mention(index, name.span, mention);
    } else if (quote_size(name.span.source->text + name.span.start) > 0) {
        mention_within(index, name, mention, "{.", "}.");
    }
}

const MentionList *mentions_of_name(const Index *index, Name name)
{
    return get_at(&index->by_place, name.span);
}

/* ---- Meanings ---- */

const Meaning *declare_meaning(Index *index, Meaning meaning)
{
    if (meaning.name.key == NULL)
        return NULL;
    if (!is_written(index, meaning.name) || (meaning.node != NULL && meaning.node->kind == NODE_EACH_TURN))
        meaning.name.span = (Span){0};
    const bool is_in_roster = is_roster(index, meaning.name.span.source);
    const SpanKey place = key_of(meaning.name.span);
    const char *const key =
        meaning.name.span.source == NULL || is_in_roster
            ? arena_format(index->arena, "%s %p %p %s %s", place.text, (const void *)meaning.node,
                           (const void *)meaning.builtin, meaning.noun, meaning.name.key)
            : arena_text(index->arena, place.text);
    Meaning *kept = table_get(&index->by_declaration, key);
    if (kept == NULL) {
        *(kept = NEW(index->arena, Meaning)) = meaning;
        table_put(index->arena, &index->by_declaration, key, kept);
        add_mention(index, kept->name, kept);
    }
    return kept;
}

const Meaning *meaning_of_variable(Index *index, const Variable *variable)
{
    const Node *const node = variable->node;
    const bool is_own = node != NULL && node->name.key == variable->name.key;
    const bool has_noun =
        is_own && node->kind != NODE_FOR && node->kind != NODE_NAME && node->kind != NODE_QUERY;
    return declare_meaning(index, (Meaning){SORT_LOCAL, has_noun ? part_noun(node) : "value", variable->name,
                                            is_own ? node : NULL, .type = variable->type});
}

const Meaning *meaning_of_field(Index *index, const Field *field)
{
    const char *const noun =
        arena_format(index->arena, "%s of %s", field->is_band ? "band" : "field", field->family->name.text);
    return declare_meaning(
        index, (Meaning){SORT_FIELD, noun, field->name, field->node, field->type, .field = field});
}

const Meaning *meaning_of_node(Index *index, const Node *node)
{
    return declare_meaning(index, (Meaning){SORT_LABEL, part_noun(node), node->name, .node = node});
}

/* The figures of one line share its name. */
static const Meaning *meaning_of_member(Index *index, const Member *member)
{
    const Family *const family = member->family;
    return declare_meaning(index, (Meaning){SORT_MEMBER,
                                            family->kind == FAMILY_OPTIONS ? "option" : family->name.text,
                                            member->node != NULL ? member->node->name : member->name,
                                            member->node,
                                            {.kind = RR_TYPE_MEMBER, .family = member->family},
                                            .member = member});
}

static const Meaning *meaning_of_procedure(Index *index, const Procedure *procedure)
{
    return declare_meaning(index, (Meaning){procedure->kind == PROCEDURE_VALUE ? SORT_VALUE : SORT_PROCEDURE,
                                            part_noun(procedure->node), procedure->name, procedure->node,
                                            procedure->result, .procedure = procedure});
}

static void add_global(Index *index, const char *key, const Meaning *meaning)
{
    if (meaning == NULL)
        return;
    MeaningList *namesakes = table_get(&index->by_key, key);
    if (namesakes == NULL)
        table_put(index->arena, &index->by_key, key, namesakes = NEW(index->arena, MeaningList));
    PUSH(index->arena, *namesakes, meaning);
    PUSH(index->arena, index->globals, meaning);
}

static void declare_family(Index *index, Family *family)
{
    if (family->kind != FAMILY_OPTIONS && family->kind != FAMILY_FACES && family->index != RR_FAMILY_GAME)
        add_global(index, family->name.key,
                   declare_meaning(index, (Meaning){SORT_TYPE,
                                                    family->node != NULL ? part_noun(family->node) : "type",
                                                    family->name, family->node,
                                                    .type = {.kind = RR_TYPE_MEMBER, .family = family}}));
    EACH (const Field, field, family->fields)
        add_global(index, field->name.key, meaning_of_field(index, field));
    if (family->kind == FAMILY_CELLS)
        return;
    EACH (const Member, member, family->members) {
        if (family->index != RR_FAMILY_GAME)
            add_global(index, member->name.key, meaning_of_member(index, member));
        EACH (const Entry, entry, member->entries)
            add_mention(index, entry->node->name, meaning_of_field(index, entry->field));
    }
}

static void declare_globals(Index *index)
{
    const Ruleset *const rules = index->rules;
    EACH (Family, family, rules->families)
        declare_family(index, family);
    EACH (const Procedure, procedure, rules->procedures) {
        if (is_named_by_author(procedure))
            add_global(index, procedure->name.key, meaning_of_procedure(index, procedure));
    }
    EACH (const Die, die, rules->dice)
        add_global(
            index, die->name.key,
            declare_meaning(index, (Meaning){SORT_VALUE, "die", die->name, die->node, .type = die->type}));
    EACH (const Node, node, rules->resolved->declarations) {
        Meaning meaning = {SORT_RULE, part_noun(node), node->name, .node = node};
        if (node->kind == NODE_SETTING)
            meaning =
                (Meaning){SORT_VALUE, "setting", node->name, node, .type = checked_type(index, node->value)};
        else if (node->kind == NODE_TACTICS)
            meaning.sort = SORT_TACTICS;
        else if (node->kind != NODE_RULE && node->kind != NODE_SPECIAL)
            continue;
        add_global(index, node->name.key, declare_meaning(index, meaning));
    }
}

/* ---- What the checker found ---- */

static const Meaning *member_named(Index *index, const Expr *constant, const char *key)
{
    const MemberList *const members = &constant->type.family->members;
    const size_t place = (size_t)constant->constant.whole;
    return place < members->count && same_text(members->items[place]->name.key, key)
               ? meaning_of_member(index, members->items[place])
               : NULL;
}

static const Field *field_read_by(const Expr *expr)
{
    if (expr->kind == EXPR_FIELD)
        return expr->field;
    if (expr->kind != EXPR_CALL || expr->procedure->kind != PROCEDURE_READER)
        return NULL;
    const StmtList *const body = &expr->procedure->body;
    return body->count > 0 && body->items[0]->value != NULL ? body->items[0]->value->field : NULL;
}

/* NULL if only its name can say, as with a setting, whose value stands in its place. */
static const Meaning *meaning_of_expression(Index *index, const Node *node, const Expr *expr)
{
    const char *const key = node->name.key;
    const Field *const field = node->kind != NODE_CALL ? field_read_by(expr) : NULL;
    if (expr->kind == EXPR_VARIABLE && same_text(expr->variable->name.key, key))
        return meaning_of_variable(index, expr->variable);
    if (field != NULL && same_text(field->name.key, key))
        return meaning_of_field(index, field);
    if (expr->kind == EXPR_CALL && same_text(expr->procedure->name.key, key))
        return meaning_of_procedure(index, expr->procedure);
    if (expr->kind == EXPR_CONSTANT && expr->type.kind == RR_TYPE_MEMBER && node->kind != NODE_CALL)
        return member_named(index, expr, key);
    if (expr->kind == EXPR_BUILTIN && expr->builtin->form != BUILTIN_INTERNAL &&
        same_text(expr->builtin->name, key))
        return declare_meaning(index, (Meaning){SORT_PROCEDURE,
                                                "built in",
                                                {.text = key, .key = key},
                                                .type = expr->type,
                                                .builtin = expr->builtin});
    return NULL;
}

static void mention_overridden(Index *index, const ModifierList *modifiers)
{
    EACH (const Modifier, winner, *modifiers) {
        const Node *const name = winner->syntax->extra;
        for (size_t i = 0; name != NULL && i < modifiers->count; i++) {
            const Modifier *const loser = modifiers->items[i];
            if (loser != winner && same_text(loser->node->name.key, name->name.key))
                add_mention(index, name->name, meaning_of_node(index, loser->node));
            if (loser != winner && loser->rule != NULL && same_text(loser->rule->name.key, name->name.key))
                add_mention(index, name->name, meaning_of_node(index, loser->rule->node));
        }
    }
}

static void note_statement(void *index, Stmt *stmt)
{
    if (stmt->variable != NULL)
        meaning_of_variable(index, stmt->variable);
    mention_overridden(index, &stmt->size_modifiers);
    mention_overridden(index, &stmt->score_modifiers);
    mention_overridden(index, &stmt->modifiers);
}

static void note_checked(Index *index, CheckedNode checked)
{
    const Node *const node = checked.node;
    if (checked.expr->kind == EXPR_QUERY && checked.expr->variable != NULL)
        meaning_of_variable(index, checked.expr->variable);
    if (node->kind == NODE_NAME || node->kind == NODE_DOT || node->kind == NODE_CALL)
        add_mention(index, node->name, meaning_of_expression(index, node, checked.expr));
}

Type checked_type(const Index *index, const Node *node)
{
    const Expr *const expr = node != NULL ? get_at(&index->types, node->span) : NULL;
    return expr != NULL ? expr->type : (Type){0};
}

static const char *address_key(Arena *arena, const char *const *keys, size_t count)
{
    Text key = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        text_format(&key, "%s\n", keys[i]);
    return text_string(&key);
}

static void file_address(Index *index, Address *address)
{
    const char *const keys[] = {address->steps[0].key, address->steps[1].key, address->steps[2].key};
    const char *const key = address_key(index->arena, keys, address->count);
    AddressList *namesakes = table_get(&index->by_address, key);
    if (namesakes == NULL)
        table_put(index->arena, &index->by_address, key, namesakes = NEW(index->arena, AddressList));
    PUSH(index->arena, *namesakes, address);
}

const Index *make_index(Arena *arena, const Ruleset *rules, const CheckedNodes *checked)
{
    Index *const index = NEW(arena, Index);
    *index = (Index){.arena = arena, .rules = rules, .addresses = list_addresses(arena, rules)};
    EACH (Address, address, index->addresses)
        file_address(index, address);
    for (size_t i = 0; i < checked->count; i++)
        put_at(index, &index->types, checked->items[i].node->span, checked->items[i].expr);
    declare_globals(index);
    EACH (const Procedure, procedure, rules->procedures) {
        EACH (const Variable, parameter, procedure->parameters)
            meaning_of_variable(index, parameter);
        visit_procedure(&(Visitor){note_statement, NULL, index, true}, procedure);
    }
    for (size_t i = 0; i < checked->count; i++)
        note_checked(index, checked->items[i]);
    mention_unchecked_names(index);
    return index;
}

/* ---- Looking in it ---- */

MentionList mentions_at(const Index *index, Arena *arena, const Source *source, uint32_t offset)
{
    MentionList within = {0}, before = {0};
    EACH (const Mention, mention, index->mentions) {
        if (same_source(mention->span.source, source) && mention->span.start <= offset &&
            offset < mention->span.end)
            PUSH(arena, within, mention);
        else if (same_source(mention->span.source, source) && mention->span.end == offset)
            PUSH(arena, before, mention);
    }
    return within.count > 0 ? within : before;
}

const Mention *best_mention(MentionList mentions)
{
    EACH (const Mention, mention, mentions) {
        if (mention->meaning->sort != SORT_LABEL)
            return mention;
    }
    return mentions.count > 0 ? mentions.items[0] : NULL;
}

const Meaning *declared_at(const Index *index, Span span)
{
    return get_at(&index->by_declaration, span);
}

MeaningList globals_called(const Index *index, const char *key)
{
    const MeaningList *const found = key != NULL ? table_get(&index->by_key, key) : NULL;
    return found != NULL ? *found : (MeaningList){0};
}

const Family *holder_of_fields(const Ruleset *rules, const Family *family)
{
    return family->index == RR_FAMILY_TROOP ? family_of(rules, RR_FAMILY_UNIT) : family;
}

AddressList addresses_called(const Index *index, Arena *arena, StringList keys)
{
    const AddressList *found = table_get(&index->by_address, address_key(arena, keys.items, keys.count));
    const MeaningList heads =
        found == NULL && keys.count == 2 ? globals_called(index, keys.items[0]) : (MeaningList){0};
    EACH (const Meaning, head, heads) {
        const Family *const family = head->member != NULL ? head->member->family : NULL;
        if (found != NULL || family == NULL ||
            (family->index != RR_FAMILY_TROOP && family->index != RR_FAMILY_WEAPON))
            continue;
        const char *const general[] = {holder_of_fields(index->rules, family)->name.key, keys.items[1]};
        found = table_get(&index->by_address, address_key(arena, general, 2));
    }
    return found != NULL ? *found : (AddressList){0};
}
