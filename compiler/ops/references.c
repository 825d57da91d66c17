/* Follows a name through every set of rules that can see it. */
#include "ops/references.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Compilation *files;
    Project *project;
    References found;
    Table chosen; /* The keys of places, and of what is built in. */
    Table searched_files, analysed_roots;
} Search;

static const char *place_key(Arena *arena, const Analysis *analysis, Span span)
{
    return arena_format(arena, "%s:%" PRIu32, analysed_identity(analysis, span.source), span.start);
}

static const char *meaning_key(Arena *arena, const Analysis *analysis, const Meaning *meaning)
{
    const Name name = meaning->name;
    return name.span.source != NULL
               ? arena_format(arena, "%s %s", place_key(arena, analysis, name.span), name.key)
               : arena_format(arena, "%s %s", meaning->noun, name.key);
}

/* Says whether it was not there before. */
static bool add_key(Search *search, Table *table, const char *key)
{
    const bool is_new = table_get(table, key) == NULL;
    table_put(search->files->arena, table, key, search);
    return is_new;
}

static void analyse_dependants(Search *search, const char *identity)
{
    if (search->project == NULL || !add_key(search, &search->searched_files, identity))
        return;
    const StringList roots = roots_leaning_on(search->project, identity);
    EACH (const char, root, roots) {
        Analysis *const analysis =
            add_key(search, &search->analysed_roots, root) ? analyse_file(search->files, root) : NULL;
        if (analysis != NULL && index_of(analysis) != NULL)
            PUSH(search->files->arena, search->found.analyses, analysis);
    }
}

/* Says whether it found anything new. */
static bool search_analysis(Search *search, const Analysis *analysis)
{
    Arena *const arena = search->files->arena;
    bool has_grown = false;
    EACH (const Mention, mention, analysis->index->mentions) {
        const Meaning *const meaning = mention->meaning;
        if (!same_text(meaning->name.key, search->found.meaning->name.key))
            continue;
        const char *const place = place_key(arena, analysis, mention->span), *const meant = meaning_key(
                                                                                 arena, analysis, meaning);
        if (table_get(&search->chosen, place) == NULL && table_get(&search->chosen, meant) == NULL)
            continue;
        const Span declared = meaning->name.span;
        has_grown |= add_key(search, &search->chosen, meant);
        search->found.is_built_in |= declared.source == NULL;
        if (declared.source != NULL)
            analyse_dependants(search, analysed_identity(analysis, declared.source));
        if (!add_key(search, &search->chosen, place))
            continue;
        Reference *const reference = NEW(arena, Reference);
        *reference =
            (Reference){analysed_identity(analysis, mention->span.source), mention,
                        declared.source == mention->span.source && declared.start <= mention->span.start &&
                            mention->span.end <= declared.end};
        PUSH(arena, search->found.places, reference);
        has_grown = true;
    }
    return has_grown;
}

static int by_place(const void *first, const void *second)
{
    const Reference *const a = *(Reference *const *)first, *const b = *(Reference *const *)second;
    const int order = strcmp(a->identity, b->identity);
    return order != 0 ? order : a->mention->span.start < b->mention->span.start ? -1 : 1;
}

References find_references(const Compilation *files, Project *project, Analysis *analysis,
                           const Mention *mention)
{
    Search search = {files, project, .found.meaning = mention->meaning};
    PUSH(files->arena, search.found.analyses, analysis);
    add_key(&search, &search.analysed_roots, analysis->path);
    add_key(&search, &search.chosen, meaning_key(files->arena, analysis, mention->meaning));
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < search.found.analyses.count; i++)
            has_grown |= search_analysis(&search, search.found.analyses.items[i]);
    }
    if (search.found.places.count > 1)
        qsort((void *)search.found.places.items, search.found.places.count, sizeof *search.found.places.items,
              by_place);
    return search.found;
}
