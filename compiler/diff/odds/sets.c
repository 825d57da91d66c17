/* Words the queries that spread sets out, and puts their words together again. */
#include "diff/odds/sets.h"

#include <string.h>

enum { MOST_PARAMETERS = 8 };

StringList set_query_words(Arena *arena, const Procedure *procedure)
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

const Procedure *surveyed_procedure(const Ruleset *rules, const Procedure *procedure)
{
    EACH (const Procedure, query, rules->queries)
        if (query->original == procedure && query->parameters.count > procedure->parameters.count)
            return query;
    return procedure;
}

static size_t find_word(const StringList *words, const char *start)
{
    size_t place = 0;
    while (place < words->count && !starts_with(words->items[place], start))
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
