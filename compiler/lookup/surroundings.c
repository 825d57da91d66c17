/* Follows braces and local names down a file, token by token, as far as the cursor. */
#include "lookup/surroundings.h"

#include "parser.h"

#include <string.h>

enum { MOST_IN_CHAIN = 32 };

typedef struct {
    const Meaning *meaning;
    size_t depth;
    bool is_waiting;     /* A let is not known until its statement has ended. */
    bool ends_with_line; /* Unless the line opens a block. */
} Local;

typedef struct {
    Surroundings around;
    LIST(const Token *) tokens;
    LIST(Local) locals;
    size_t start; /* Of the statement. */
    int32_t brackets;
} Scan;

static const Token *token_in(Phrase phrase, int32_t place)
{
    const int64_t at = place < 0 ? (int64_t)phrase.count + place : place;
    return at >= 0 && at < (int64_t)phrase.count ? phrase.items[at] : NULL;
}

const char *key_in(Phrase phrase, int32_t place)
{
    const Token *const token = token_in(phrase, place);
    return token != NULL && token->key != NULL ? token->key : "";
}

int sign_in(Phrase phrase, int32_t place)
{
    const Token *const token = token_in(phrase, place);
    return token != NULL ? token->kind : 0;
}

static bool is_key(Phrase phrase, int32_t place, const char *key)
{
    return sign_in(phrase, place) == T_WORD && same_text(key_in(phrase, place), key);
}

static Phrase after(Phrase phrase, size_t count)
{
    return count < phrase.count ? (Phrase){phrase.items + count, phrase.count - count} : (Phrase){0};
}

static Phrase before(Phrase phrase, size_t count)
{
    return (Phrase){phrase.items, count < phrase.count ? phrase.count - count : 0};
}

bool is_amendment_phrase(Phrase phrase)
{
    return is_key(phrase, 0, "change") || is_key(phrase, 0, "replace") || is_key(phrase, 0, "remove") ||
           (is_key(phrase, 0, "add") && is_key(phrase, 1, "to"));
}

Phrase without_opening(Phrase phrase)
{
    if (sign_in(phrase, 1) == ':' && hook_called(key_in(phrase, 2)) != 0)
        return after(phrase, 2);
    if (is_amendment_phrase(phrase))
        return after(phrase, is_key(phrase, 1, "to") || is_key(phrase, 1, "from") ? 2 : 1);
    return phrase;
}

StringList take_steps(Arena *arena, Phrase *phrase)
{
    StringList keys = {0};
    for (bool goes_on = true; goes_on && *key_in(*phrase, 0) != '\0';) {
        PUSH(arena, keys, key_in(*phrase, 0));
        goes_on = sign_in(*phrase, 1) == '.';
        *phrase = after(*phrase, goes_on ? 2 : 1);
    }
    return keys;
}

/* ---- Types ---- */

static const Meaning *of_type(Arena *arena, const char *name, Type type)
{
    Meaning *const meaning = NEW(arena, Meaning);
    *meaning = (Meaning){SORT_LOCAL, "value", {.text = name, .key = name}, .type = type};
    return meaning;
}

static const Meaning *built_in_called(const Surroundings *around, BuiltinForm form, const char *key,
                                      const Family *owner)
{
    const Ruleset *const rules = around->index->rules;
    for (const Builtin *builtin = NULL; (builtin = next_builtin(form, key, builtin)) != NULL;) {
        if (owner == NULL || type_of_letter(rules, builtin->parameters[0]).family == owner)
            return of_type(around->arena, key, type_of_letter(rules, builtin->result));
    }
    return NULL;
}

static const Meaning *meaning_of_word(const Surroundings *around, const char *key, bool is_called)
{
    for (size_t i = around->locals.count; !is_called && i-- > 0;) {
        if (same_text(around->locals.items[i]->name.key, key))
            return around->locals.items[i];
    }
    const Meaning *found = NULL;
    const MeaningList globals = globals_called(around->index, key);
    EACH (const Meaning, global, globals) {
        const bool needs_owner = global->field != NULL && global->field->family->index != RR_FAMILY_GAME;
        if ((global->sort == SORT_PROCEDURE) == is_called && !needs_owner &&
            global->type.kind != RR_TYPE_NOTHING && (found == NULL || found->sort == SORT_TYPE))
            found = global;
    }
    return found != NULL ? found
                         : built_in_called(around, is_called ? BUILTIN_FUNCTION : BUILTIN_VALUE, key, NULL);
}

static const Meaning *follow_chain(const Surroundings *around, Phrase phrase, int32_t links)
{
    if (sign_in(phrase, -1) == ')') {
        int32_t depth = 0;
        do {
            depth += (sign_in(phrase, -1) == ')') - (sign_in(phrase, -1) == '(');
            phrase = before(phrase, 1);
        } while (depth > 0 && phrase.count > 0);
        return meaning_of_word(around, key_in(phrase, -1), true);
    }
    const char *const key = key_in(phrase, -1);
    if (sign_in(phrase, -2) != '.')
        return meaning_of_word(around, key, false);
    const Meaning *const owner =
        links < MOST_IN_CHAIN ? follow_chain(around, before(phrase, 2), links + 1) : NULL;
    if (owner == NULL || owner->type.kind != RR_TYPE_MEMBER)
        return NULL;
    const Field *const field = find_field(holder_of_fields(around->index->rules, owner->type.family), key);
    if (field != NULL)
        return of_type(around->arena, key, field->type);
    const Meaning *const property = built_in_called(around, BUILTIN_PROPERTY, key, owner->type.family);
    return property != NULL || owner->member == NULL ? property : meaning_of_word(around, key, false);
}

const Meaning *meaning_of_ending(const Surroundings *around, Phrase phrase)
{
    return around->index != NULL ? follow_chain(around, phrase, 0) : NULL;
}

/* ---- Locals ---- */

static void gather_locals(Scan *scan)
{
    scan->around.locals.count = 0;
    for (size_t i = 0; i < scan->locals.count; i++) {
        if (!scan->locals.items[i].is_waiting)
            PUSH(scan->around.arena, scan->around.locals, scan->locals.items[i].meaning);
    }
}

/* From what follows its name: a type, a value, or a set that it is one of. */
static Type guess_type(Scan *scan, Phrase rest)
{
    const bool is_choice = is_key(rest, 0, "for");
    while (is_choice && rest.count > 0 && !is_key(rest, 0, "from"))
        rest = after(rest, 1);
    const bool is_one_of = is_choice || is_key(rest, 0, "in");
    const Phrase value = after(rest, 1);
    rest = value;
    take_steps(scan->around.arena, &rest);
    gather_locals(scan);
    const Phrase chain = {value.items, value.count - rest.count};
    const Meaning *const meaning = sign_in(rest, 0) == '(' && scan->around.index != NULL
                                       ? meaning_of_word(&scan->around, key_in(chain, -1), true)
                                       : meaning_of_ending(&scan->around, chain);
    Type type = meaning != NULL ? meaning->type : (Type){0};
    if (is_one_of)
        type.kind = type.family != NULL ? RR_TYPE_MEMBER : RR_TYPE_NOTHING;
    return type;
}

static void add_local(Scan *scan, Phrase phrase, int32_t place, Local local)
{
    Arena *const arena = scan->around.arena;
    const Token *const token = token_in(phrase, place);
    const Index *const index = scan->around.index;
    const Span span = {scan->around.word.source, token->span.start, token->span.end};
    local.meaning = index != NULL ? declared_at(index, span) : NULL;
    if (local.meaning == NULL || local.meaning->type.kind == RR_TYPE_NOTHING) {
        const bool is_unit = index != NULL && is_key(phrase, place - 1, "unit");
        const Type type =
            is_unit ? (Type){.kind = RR_TYPE_MEMBER, .family = family_of(index->rules, RR_FAMILY_UNIT)}
                    : guess_type(scan, after(phrase, (size_t)place + 1));
        local.meaning = of_type(arena, token->key, type);
    }
    local.depth = scan->around.heads.count;
    PUSH(arena, scan->locals, local);
}

static void add_own_locals(Scan *scan, Phrase phrase)
{
    enum { MOST_LOCALS = 1000 };
    const Phrase bare = without_opening(phrase);
    const bool has_parameters =
        scan->around.heads.count == 0 &&
        (is_key(bare, 0, "procedure") || is_key(bare, 0, "table") || is_key(bare, 0, "chart"));
    const bool is_example = scan->around.heads.count > 0 && is_key(scan->around.heads.items[0], 0, "example");
    for (int32_t i = 1; i < (int32_t)phrase.count && scan->locals.count < MOST_LOCALS; i++) {
        const bool is_listed = sign_in(phrase, i - 1) == '(' || sign_in(phrase, i - 1) == ',';
        if (*key_in(phrase, i) == '\0' || (sign_in(phrase, i) == T_WORD && is_reserved(key_in(phrase, i))))
            continue;
        if (is_key(phrase, i - 1, "let") || (i == 1 && is_key(phrase, 0, "roll")))
            add_local(scan, phrase, i, (Local){.is_waiting = true});
        else if (is_key(phrase, i - 1, "choose") || is_key(phrase, i - 1, "ask") ||
                 (is_example && i == 1 && (is_key(phrase, 0, "unit") || is_key(phrase, 0, "group"))))
            add_local(scan, phrase, i, (Local){0});
        else if (is_key(phrase, i + 1, "in") ||
                 (has_parameters && is_listed && sign_in(phrase, i + 1) == ':'))
            add_local(scan, phrase, i, (Local){.ends_with_line = true});
    }
}

static void add_hooked_local(Scan *scan, const Meaning *meaning)
{
    if (meaning != NULL)
        PUSH(scan->around.arena, scan->locals,
             ((Local){meaning, .depth = scan->around.heads.count, .ends_with_line = true}));
}

/* Adds the names that are known at `place`, and says whether that lies within the node. */
static bool add_names_above(Scan *scan, const Node *node, const Node *place)
{
    const size_t count = scan->locals.count;
    const bool lasts = node->kind == NODE_LET || node->kind == NODE_ROLL ||
                       (node->kind == NODE_CHOOSE && node->body == NULL);
    if (lasts || node->kind == NODE_FOR || node->kind == NODE_CHOOSE)
        add_hooked_local(scan, declared_at(scan->around.index, node->name.span));
    const size_t with_own = scan->locals.count;
    bool found = node == place;
    for (Child child = {.parent = node}; !found && !is_expression(node) && next_child(&child);)
        found = add_names_above(scan, child.node, place);
    if (!found)
        scan->locals.count = lasts ? with_own : count;
    return found;
}

/* A hook, a line of tactics or an amendment sees the names of the place that it is aimed at. */
static void add_hooked_locals(Scan *scan, Phrase phrase)
{
    const Surroundings *const around = &scan->around;
    Phrase rest = without_opening(phrase);
    const bool is_in_tactics =
        around->heads.count == 1 && is_key(without_opening(around->heads.items[0]), 0, "tactics");
    const bool is_after = is_key(rest, 0, "after"),
               is_amendment = around->heads.count == 0 && is_amendment_phrase(phrase);
    if (around->heads.count == 1 && hook_called(key_in(rest, 0)) != 0)
        rest = after(rest, 1);
    else if (!is_in_tactics && !is_amendment)
        return;
    if (is_amendment && *key_in(rest, 1) != '\0')
        rest = after(rest, 1);
    StringList keys = take_steps(around->arena, &rest);
    keys.count = keys.count < 2 ? keys.count : 2;
    const AddressList found = addresses_called(around->index, around->arena, keys);
    if (found.count == 0)
        return;
    const Address *const address = found.items[0];
    const Procedure *const procedure = address->procedure;
    const Meaning *const owner = meaning_of_word(around, address->steps[0].key, false);
    if (procedure == NULL && owner != NULL && owner->sort == SORT_TYPE)
        add_hooked_local(scan, of_type(around->arena, owner->name.text, owner->type));
    if (procedure == NULL)
        return;
    EACH (const Variable, parameter, procedure->parameters) {
        const Meaning *const declared = declared_at(around->index, parameter->name.span);
        add_hooked_local(scan, declared != NULL
                                   ? declared
                                   : of_type(around->arena, parameter->name.text, parameter->type));
    }
    const Node *const body = procedure->node->body;
    if (address->count > 1)
        add_names_above(scan, procedure->node, address->node);
    else if ((is_after || is_amendment) && body != NULL && body->items.count > 0)
        add_names_above(scan, body, body->items.items[body->items.count - 1]);
    if (is_after && address->count == 1 && procedure->result.kind != RR_TYPE_NOTHING)
        add_hooked_local(scan, of_type(around->arena, "result", procedure->result));
}

/* ---- Statements and braces ---- */

static Phrase statement_until(const Scan *scan, size_t end)
{
    return end > scan->start ? (Phrase){scan->tokens.items + scan->start, end - scan->start} : (Phrase){0};
}

static void add_locals(Scan *scan, Phrase phrase)
{
    if (scan->around.index != NULL)
        add_hooked_locals(scan, phrase);
    add_own_locals(scan, phrase);
}

static void forget_locals(Scan *scan)
{
    size_t kept = 0;
    const size_t depth = scan->around.heads.count;
    for (size_t i = 0; i < scan->locals.count; i++) {
        Local local = scan->locals.items[i];
        local.is_waiting &= local.depth < depth;
        if (!local.ends_with_line && local.depth <= depth && local.depth > 0)
            scan->locals.items[kept++] = local;
    }
    scan->locals.count = kept;
}

static void end_statement(Scan *scan, size_t end, int sign)
{
    Surroundings *const around = &scan->around;
    const Phrase phrase = statement_until(scan, end);
    add_locals(scan, phrase);
    for (size_t i = 0; sign == '{' && i < scan->locals.count; i++) {
        Local *const local = &scan->locals.items[i];
        local->depth += local->ends_with_line;
        local->ends_with_line = false;
    }
    if (sign == '{')
        PUSH(around->arena, around->heads, phrase);
    else if (sign == '}' && around->heads.count > 0)
        around->heads.count--;
    forget_locals(scan);
    scan->start = end + 1;
    scan->brackets = 0;
}

/* At the margin, it shows that any braces above were left open by mistake. */
static bool opens_declaration(const Token *token, const Token *previous)
{
    const Keyword *const keyword = token->kind == T_WORD ? find_keyword(token->key) : NULL;
    const Node node = {.kind = keyword != NULL ? keyword->meaning : NODE_RULES};
    return previous->kind == T_NEWLINE && touches(previous, token) && node.kind != NODE_LET &&
           (is_declaration(&node) || node_class(&node) == CLASS_AMENDMENT);
}

static void take_token(Scan *scan, size_t at)
{
    const Token *const token = scan->tokens.items[at];
    const Phrase so_far = statement_until(scan, at);
    const int sign = token->kind, last = sign_in(so_far, -1);
    if (at > 0 && opens_declaration(token, scan->tokens.items[at - 1])) {
        scan->around.heads.count = scan->locals.count = 0;
        scan->start = at;
    }
    scan->brackets += (sign == '(' || sign == '[') - (sign == ')' || sign == ']');
    const bool goes_on =
        last == ',' || last == '(' || last == '[' || is_key(so_far, -1, "and") || is_key(so_far, -1, "or");
    const bool parts_entries = sign == ',' && scan->brackets <= 0 && scan->around.heads.count > 0 &&
                               (sign_in(so_far, 1) == ':' || is_key(so_far, 0, "has") || so_far.count == 0);
    if (sign == '{' || sign == '}' || sign == ';' || parts_entries || (sign == T_NEWLINE && !goes_on))
        end_statement(scan, at, sign);
}

static const char *quoted_key(Arena *arena, Span span)
{
    Parser parser = {.c = &(Compilation){.arena = arena}};
    return name_of(&parser, &(Token){.kind = T_QUOTED, .span = span}).key;
}

/* Says whether the token is, or starts, what is being typed. */
static bool find_word(Surroundings *around, const Token *token, uint32_t offset, uint32_t line_start)
{
    const Span span = token->span;
    const bool is_open_quote =
        token->kind == T_BAD && span.start >= line_start && quote_size(span.source->text + span.start) > 0;
    const bool is_word = token->kind == T_WORD || token->kind == T_DIE;
    if (span.start >= offset || (!is_open_quote && span.end < offset))
        return span.start >= offset;
    around->takes_no_word = token->kind == T_COMMENT || token->kind == T_NUMBER;
    around->is_in_quotes = is_open_quote || (token->kind == T_QUOTED && offset < span.end);
    if (is_word || around->is_in_quotes)
        around->word = (Span){around->word.source, span.start, span.end > offset ? span.end : offset};
    return is_word || around->is_in_quotes || around->takes_no_word;
}

Surroundings find_surroundings(Arena *arena, const Index *index, const Source *source, uint32_t offset)
{
    Scan scan = {.around = {arena, index, .word = {source, offset, offset}}};
    const size_t length = offset + strcspn(source->text + offset, "\n");
    const uint32_t line_start = source->line_starts.items[span_position(scan.around.word).line - 1];
    size_t cursor = SIZE_MAX;
    for (Token *token =
             scan_tokens(compilation_new(arena), source_from_text(arena, "", source->text, length));
         token != NULL; token = token->following) {
        if (cursor == SIZE_MAX && scan.tokens.count > 0 &&
            (find_word(&scan.around, token, offset, line_start) || token->kind == T_END))
            cursor = scan.tokens.count;
        if (token->kind == T_QUOTED)
            token->key = quoted_key(arena, token->span);
        if (token->kind != T_COMMENT)
            PUSH(arena, scan.tokens, token);
    }
    if (cursor == SIZE_MAX)
        return (Surroundings){.takes_no_word = true};
    for (size_t at = 0; at < cursor; at++)
        take_token(&scan, at);
    scan.around.statement = statement_until(&scan, cursor);
    /* A query's variable may be named after the place where it is used. */
    size_t end = cursor;
    while (end < scan.tokens.count && scan.tokens.items[end]->kind != '{' &&
           scan.tokens.items[end]->kind != '}')
        end++;
    add_locals(&scan, statement_until(&scan, end));
    gather_locals(&scan);
    return scan.around;
}
