/* Offers what suits the surroundings: files, addresses, fields, entries, values or keywords. */
#include "lookup/completion.h"

#include "lookup/description.h"
#include "lookup/spelling.h"
#include "lookup/surroundings.h"
#include "parser.h"
#include "resolve/search.h"
#include "support/files.h"

#include <string.h>

enum { MOST_OFFERED = 2000 };

typedef struct {
    Compilation *c;
    Surroundings around;
    const Ruleset *rules; /* May be NULL. */
    Completions found;
    Table offered;
} Completer;

static bool is_one_of(const char *key, const char *words)
{
    const size_t length = strlen(key);
    for (const char *at = words; length > 0 && (at = strstr(at, key)) != NULL; at++) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

static void offer(Completer *k, Completion completion)
{
    Arena *const arena = k->c->arena;
    const char *const key = name_key(arena, completion.name);
    const bool is_keyword = completion.sort == SORT_KEYWORD;
    if (table_get(&k->offered, key) != NULL || k->found.choices.count == MOST_OFFERED ||
        (is_keyword && k->around.is_in_quotes))
        return;
    table_put(arena, &k->offered, key, k);
    const bool takes_quotes =
        k->around.is_in_quotes || completion.sort == SORT_FILE || completion.sort == SORT_RULE;
    completion.written = is_keyword     ? completion.name
                         : takes_quotes ? quoted_name(arena, completion.name)
                                        : written_name(arena, completion.name);
    PUSH(arena, k->found.choices, completion);
}

static void offer_words(Completer *k, const char *words)
{
    for (const char *at = words; *at != '\0'; at += strspn(at, " ")) {
        const char *const word = arena_copy(k->c->arena, at, strcspn(at, " "));
        offer(k, (Completion){.name = word, .sort = SORT_KEYWORD});
        at += strlen(word);
    }
}

static void offer_meaning(Completer *k, const Meaning *meaning)
{
    if (k->found.choices.count < MOST_OFFERED)
        offer(k, (Completion){meaning->name.text, NULL, meaning->sort,
                              meaning_heading(k->c->arena, k->around.index, meaning),
                              meaning->node != NULL ? meaning->node->prose : NULL});
}

static MeaningList all_globals(const Completer *k)
{
    return k->around.index != NULL ? k->around.index->globals : (MeaningList){0};
}

static void offer_sort(Completer *k, Sort sort)
{
    const MeaningList globals = all_globals(k);
    EACH (const Meaning, meaning, globals) {
        if (meaning->sort == sort)
            offer_meaning(k, meaning);
    }
}

/* Such as "troop" or "special". */
static void offer_noun(Completer *k, const char *noun)
{
    const MeaningList globals = all_globals(k);
    EACH (const Meaning, meaning, globals) {
        if (same_text(meaning->noun, noun) && meaning->sort != SORT_TYPE)
            offer_meaning(k, meaning);
    }
}

static void offer_members(Completer *k, const Family *family, const Member *within)
{
    const MeaningList globals = all_globals(k);
    EACH (const Meaning, meaning, globals) {
        const Member *const member = meaning->member;
        const bool is_band = meaning->field != NULL && meaning->field->is_band && family != NULL &&
                             family->index == RR_FAMILY_BAND;
        if (is_band || (member != NULL && (member->family == family ||
                                           (within != NULL && member_within(member->parent, within)))))
            offer_meaning(k, meaning);
    }
}

static void offer_fields(Completer *k, const Family *family)
{
    const MeaningList globals = all_globals(k);
    EACH (const Meaning, meaning, globals) {
        if (meaning->field != NULL && meaning->field->family == holder_of_fields(k->rules, family))
            offer_meaning(k, meaning);
    }
}

static void offer_built_ins(Completer *k, BuiltinForm form, const Family *owner)
{
    for (const Builtin *builtin = NULL;
         k->rules != NULL && (builtin = next_builtin(form, NULL, builtin)) != NULL;) {
        if (owner == NULL || type_of_letter(k->rules, builtin->parameters[0]).family == owner)
            offer_meaning(k, &(Meaning){form == BUILTIN_FUNCTION ? SORT_PROCEDURE : SORT_VALUE,
                                        "built in",
                                        {.text = builtin->name},
                                        .type = type_of_letter(k->rules, builtin->result),
                                        .builtin = builtin});
    }
}

typedef enum { KEYWORDS_OF_FILE, KEYWORDS_OF_RULE, KEYWORDS_OF_BLOCK, KEYWORDS_WITHIN_LINE } KeywordPlace;

static bool stands_in(const Keyword *keyword, KeywordPlace place)
{
    const NodeClass class = node_class(&(Node){.kind = keyword->meaning});
    const bool has_meaning = keyword->meaning != NODE_RULES || keyword->role == T_RULES;
    switch (place) {
    case KEYWORDS_OF_FILE:
        return has_meaning ? is_declaration(&(Node){.kind = keyword->meaning}) || class == CLASS_HEADER ||
                                 class == CLASS_AMENDMENT
                           : is_one_of(keyword->word, "use remove secret");
    case KEYWORDS_OF_RULE:
        return class == CLASS_HOOK;
    case KEYWORDS_OF_BLOCK:
        return has_meaning
                   ? class == CLASS_STATEMENT
                   : keyword->cue == BEFORE_END || (keyword->usage != NULL && keyword->second == NULL &&
                                                    !is_one_of(keyword->word, "use has total secret"));
    case KEYWORDS_WITHIN_LINE:
        return !has_meaning && (keyword->usage == NULL || is_one_of(keyword->word, "if has for")) &&
               strlen(keyword->word) > 1 && keyword->cue != BEFORE_END && keyword->role != T_PART;
    }
    return false;
}

static void offer_keywords(Completer *k, KeywordPlace place)
{
    for (const Keyword *keyword = KEYWORDS; keyword->word != NULL; keyword++) {
        if (stands_in(keyword, place))
            offer(k, (Completion){keyword->second != NULL
                                      ? arena_format(k->c->arena, "%s %s", keyword->word, keyword->second)
                                      : keyword->word,
                                  .sort = SORT_KEYWORD, .detail = keyword->usage});
    }
}

static void offer_files_in(Completer *k, const char *folder, const char *within, const char *ending)
{
    Arena *const arena = k->c->arena;
    const StringList names = files_in(k->c, arena_format(arena, "%s%s", folder, within));
    EACH (const char, name, names) {
        const char *const path = arena_format(arena, "%s%s%s", folder, within, name);
        const char *const shown = strcmp(ending, ".rules") == 0 ? file_stem(arena, name) : name;
        if (ends_with(name, ending) && strcmp(path, k->found.replaced.source->path) != 0)
            offer(k, (Completion){arena_format(arena, "%s%s", within, shown), .sort = SORT_FILE});
    }
}

static void offer_files(Completer *k, const char *ending)
{
    const char *const typed = span_text(k->c->arena, k->found.replaced);
    FileSearch search = {.name = typed + quote_size(typed)};
    search_beside(k->c->arena, &search, k->found.replaced.source->path);
    EACH (const char, folder, search.folders) {
        offer_files_in(k, folder, file_folder(k->c->arena, search.name), ending);
        offer_files_in(k, folder, "common/", ending);
    }
}

/* The next step of each address that starts so and takes one of the hooks. */
static void offer_steps(Completer *k, StringList keys, uint32_t hooks, bool only_written)
{
    const AddressList addresses = k->around.index != NULL ? k->around.index->addresses : (AddressList){0};
    EACH (const Address, address, addresses) {
        bool fits = address->count > keys.count && (address->hooks & hooks) != 0;
        for (size_t i = 0; fits && i < keys.count; i++)
            fits = same_text(address->steps[i].key, keys.items[i]);
        if (!fits)
            continue;
        const Name step = address->steps[keys.count];
        const Meaning *const declared = declared_at(k->around.index, step.span);
        if (declared != NULL)
            offer_meaning(k, declared);
        else if (!only_written || keys.count + 1 < MOST_STEPS)
            offer(k, (Completion){step.text, .sort = step.span.source == NULL ? SORT_KEYWORD : SORT_LABEL,
                                  .detail = address->count == keys.count + 1 ? address->noun : NULL});
    }
}

/* False if the phrase has gone past its address. */
static bool offer_address(Completer *k, Phrase phrase, uint32_t hooks, bool is_amendment)
{
    const bool is_open = phrase.count == 0 || sign_in(phrase, -1) == '.';
    const StringList keys = take_steps(k->c->arena, &phrase);
    if (!is_open || phrase.count > 0)
        return false;
    offer_steps(k, keys, hooks, is_amendment);
    const MeaningList heads = keys.count == 1 && k->rules != NULL
                                  ? globals_called(k->around.index, keys.items[0])
                                  : (MeaningList){0};
    EACH (const Meaning, head, heads) {
        if (head->member != NULL && (hooks & HOOK_MODIFY) != 0)
            offer_fields(k, head->member->family);
        if (is_amendment)
            offer_members(k, head->sort == SORT_TYPE ? head->type.family : NULL, head->member);
    }
    if (keys.count == 0 && (hooks & HOOK_MODIFY) != 0) {
        offer_noun(k, "troop");
        offer_noun(k, "weapon");
    }
    if (keys.count == 0 && is_amendment)
        offer_words(k, "troop weapon terrain unit group side area kind deck setting special rule tactics "
                       "procedure table chart example victory board turns");
    return true;
}

static void offer_after_dot(Completer *k, Phrase phrase)
{
    const Meaning *const owner = meaning_of_ending(&k->around, (Phrase){phrase.items, phrase.count - 1});
    const RrTypeKind kind = owner != NULL ? owner->type.kind : RR_TYPE_NOTHING;
    if (kind == RR_TYPE_MEMBER && owner->sort == SORT_TYPE) {
        offer_members(k, owner->type.family, NULL);
        /* `side` and `unit` are also what victory lines and triggers call their own. */
        if (owner->node != NULL)
            return;
    }
    if (kind == RR_TYPE_MEMBER) {
        offer_fields(k, owner->type.family);
        offer_built_ins(k, BUILTIN_PROPERTY, owner->type.family);
        offer_members(k, NULL,
                      owner->member != NULL && owner->member->family->index != RR_FAMILY_TROOP ? owner->member
                                                                                               : NULL);
    }
    offer_words(k, kind == RR_TYPE_POINT     ? "x y"
                   : kind == RR_TYPE_SIZE    ? "width depth"
                   : kind == RR_TYPE_PATTERN ? "low high"
                                             : "");
}

static void offer_values(Completer *k, Type expected)
{
    if (expected.family != NULL) {
        if (expected.family->index == RR_FAMILY_UNIT)
            offer_noun(k, "troop");
        offer_members(k, expected.family, NULL);
    }
    offer_words(k, expected.kind == RR_TYPE_FLAG    ? "yes no"
                   : expected.kind == RR_TYPE_ANGLE ? "north east south west"
                                                    : "");
    for (size_t i = k->around.locals.count; i-- > 0;)
        offer_meaning(k, k->around.locals.items[i]);
    offer_sort(k, SORT_VALUE);
    if (k->rules != NULL)
        offer_fields(k, family_of(k->rules, RR_FAMILY_GAME));
    offer_sort(k, SORT_PROCEDURE);
    offer_keywords(k, k->around.statement.count == 0 ? KEYWORDS_OF_BLOCK : KEYWORDS_WITHIN_LINE);
    offer_built_ins(k, BUILTIN_VALUE, NULL);
    offer_built_ins(k, BUILTIN_FUNCTION, NULL);
    for (size_t i = 0; special_form_name(i) != NULL; i++)
        offer(k, (Completion){special_form_name(i), .sort = SORT_PROCEDURE, .detail = "built in"});
    offer_sort(k, SORT_MEMBER);
}

/* The family whose fields are given between the innermost braces, or NULL. */
static const Family *family_being_given(const Completer *k)
{
    for (size_t i = k->around.heads.count; k->rules != NULL && i-- > 0 && i + 2 >= k->around.heads.count;) {
        const Phrase head = without_opening(k->around.heads.items[i]);
        const bool is_innermost = i + 1 == k->around.heads.count;
        const bool is_kind = is_one_of(key_in(head, 0), "kind deck");
        const bool is_thing = is_one_of(key_in(head, 0), "unit troop weapon terrain area side group game") &&
                              sign_in(head, 1) != '.';
        EACH (const Family, family, k->rules->families) {
            if ((is_innermost ? is_thing : is_kind) && same_text(family->name.key, key_in(head, is_kind)))
                return family;
        }
    }
    return NULL;
}

static void offer_entries(Completer *k, const Family *family)
{
    const bool holds_units = family->index == RR_FAMILY_SIDE || family->index == RR_FAMILY_GROUP;
    offer_words(k, holds_units ? "unit group total" : "");
    offer_fields(k, family);
    if (holds_units)
        offer_fields(k, family_of(k->rules, RR_FAMILY_UNIT));
    if (holds_units || holder_of_fields(k->rules, family)->index == RR_FAMILY_UNIT)
        offer_words(k, "has");
    if (family->index == RR_FAMILY_AREA)
        offer_words(k, "at size radius from to corners along width cells between");
}

/* Where the last words call for one sort of name. False if they don't. */
static bool offer_named(Completer *k)
{
    const Phrase phrase = k->around.statement, bare = without_opening(phrase);
    const char *const first = key_in(bare, 0), *const last =
                                                   sign_in(phrase, -1) == T_WORD ? key_in(phrase, -1) : "";
    const bool is_top = k->around.heads.count == 0, is_after_colon = sign_in(phrase, -1) == ':';
    if (is_top && (is_one_of(last, "use using") || (is_one_of(last, "of") && is_one_of(first, "variant")))) {
        offer_files(k, ".rules");
    } else if (is_one_of(first, "units") && is_one_of(last, "from")) {
        offer_files(k, ".csv");
    } else if (is_one_of(last, "has gains loses") ||
               (is_one_of(last, "no") && is_one_of(key_in(phrase, -2), "has"))) {
        offer_noun(k, "special");
        offer_words(k, is_one_of(last, "has") ? "no" : "");
    } else if (is_after_colon && bare.count == 3 && is_one_of(first, "unit troop area tactics")) {
        offer_noun(k, is_one_of(first, "area")      ? "terrain"
                      : is_one_of(first, "tactics") ? "tactics"
                                                    : "troop");
    } else if (is_after_colon &&
               ((is_top && is_one_of(first, "procedure table chart")) || is_one_of(first, "let"))) {
        offer_sort(k, SORT_TYPE);
        offer_words(k, "number halves length angle flag point size pattern dice units");
    } else if (is_top && bare.count == 1 && is_amendment_phrase(phrase) && find_keyword(first) != NULL) {
        offer_noun(k, first);
    } else {
        /* A new name is the author's to make up. */
        return is_one_of(last, "let choose") ||
               (phrase.count == 1 && (is_top || is_one_of(last, "roll for phase unit group")) &&
                !is_amendment_phrase(phrase));
    }
    return true;
}

static bool offer_hook(Completer *k)
{
    const Phrase phrase = k->around.statement, bare = without_opening(phrase);
    const size_t depth = k->around.heads.count;
    const char *const holder = depth == 1 ? key_in(without_opening(k->around.heads.items[0]), 0) : "";
    const uint32_t verb = is_one_of(holder, "rule special tactics") ? hook_called(key_in(bare, 0)) : 0;
    if (depth == 0 && is_amendment_phrase(phrase))
        return offer_address(k, bare, UINT32_MAX, true);
    if (verb != 0)
        return offer_address(k, (Phrase){bare.items + 1, bare.count - 1}, verb, false);
    if (is_one_of(holder, "tactics") && offer_address(k, phrase, HOOK_SCORE, false)) {
        offer_words(k, phrase.count == 0 ? "try" : "");
        return true;
    }
    if (is_one_of(holder, "rule special"))
        offer_keywords(k, KEYWORDS_OF_RULE);
    return is_one_of(holder, "rule special");
}

static Type expected_type(const Completer *k, const Family *given)
{
    Phrase phrase = k->around.statement;
    if (given != NULL && sign_in(phrase, 1) == ':') {
        const Field *field = find_field(holder_of_fields(k->rules, given), key_in(phrase, 0));
        field = field != NULL ? field : find_field(family_of(k->rules, RR_FAMILY_UNIT), key_in(phrase, 0));
        return field != NULL ? field->type : (Type){0};
    }
    phrase.count -= is_one_of(key_in(phrase, -1), "not");
    if (!is_one_of(key_in(phrase, -1), "is") && sign_in(phrase, -1) != '=')
        return (Type){0};
    const Meaning *const compared = meaning_of_ending(&k->around, (Phrase){phrase.items, phrase.count - 1});
    return compared != NULL ? compared->type : (Type){0};
}

Completions complete_at(Compilation *c, const Index *index, const Source *source, uint32_t offset)
{
    Completer k = {c, find_surroundings(c->arena, index, source, offset),
                   .rules = index != NULL ? index->rules : NULL};
    k.found.replaced = k.around.word;
    const Phrase phrase = k.around.statement;
    if (k.around.takes_no_word || offer_named(&k) || offer_hook(&k))
        return k.found;
    const Family *const given = family_being_given(&k);
    if (sign_in(phrase, -1) == '.')
        offer_after_dot(&k, phrase);
    else if (phrase.count == 0 && k.around.heads.count == 0)
        offer_keywords(&k, KEYWORDS_OF_FILE);
    else if (phrase.count == 0 && given != NULL)
        offer_entries(&k, given);
    else if (!k.around.is_in_quotes || (phrase.count > 0 && !is_one_of(key_in(phrase, -1), "say need")))
        offer_values(&k, expected_type(&k, given));
    return k.found;
}
