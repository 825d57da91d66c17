/* Asks the checker for the queries that spread sets out, and puts their words together again. */
#include "diff/odds/sets.h"

#include "check/check.h"

#include <string.h>

enum { MOST_PARAMETERS = 8 };

static StringList set_words(Arena *arena, const Procedure *procedure)
{
    StringList words = {0};
    EACH (const Variable, parameter, procedure->parameters) {
        if (parameter->type.kind != RR_TYPE_SET)
            continue;
        if (parameter->initial != NULL)
            return (StringList){0};
        PUSH(arena, words, arena_format(arena, "%s=first,second", parameter->name.text));
    }
    return procedure->parameters.count + words.count <= MOST_PARAMETERS ? words : (StringList){0};
}

const Ruleset *with_set_queries(Compilation *c, const Ruleset *rules)
{
    LIST(OddsQuery) queries = {0};
    EACH (const Procedure, procedure, rules->procedures) {
        OddsQuery query = {.procedure = procedure->name.text, .words = set_words(c->arena, procedure)};
        if (procedure->kind <= PROCEDURE_CHART && query.words.count > 0)
            PUSH(c->arena, queries, query);
    }
    if (queries.count == 0)
        return rules;
    const Ruleset *checked = check_rules(
        c, rules->resolved, &(CheckOptions){.queries = queries.items, .query_count = queries.count});
    return checked->is_sound ? checked : NULL;
}

const Procedure *surveyed_procedure(const Ruleset *rules, const Procedure *procedure)
{
    EACH (const Procedure, query, rules->queries)
        if (query->original == procedure)
            return query;
    return procedure;
}

static size_t find_word(const StringList *words, const char *start)
{
    size_t place = 0;
    while (place < words->count && strncmp(words->items[place], start, strlen(start)) != 0)
        place++;
    return place;
}

void join_set_words(Arena *arena, const Procedure *surveyed, StringList *words)
{
    if (surveyed->original == NULL)
        return;
    EACH (const Variable, parameter, surveyed->original->parameters) {
        const char *name = parameter->name.text;
        size_t first = find_word(words, arena_format(arena, "%s1=", name));
        size_t second = find_word(words, arena_format(arena, "%s2=", name));
        if (parameter->type.kind != RR_TYPE_SET || first >= second || second == words->count)
            continue;
        size_t skipped = strlen(name) + strlen("1=");
        words->items[first] = arena_format(arena, "%s=%s,%s", name, words->items[first] + skipped,
                                           words->items[second] + skipped);
        words->count--;
        memmove(words->items + second, words->items + second + 1,
                (words->count - second) * sizeof *words->items);
    }
}
