/* Reads and checks the two versions, which git may have handed over as lone copies of one file. */
#include "diff/odds/sets.h"
#include "ops/diff.h"
#include "resolve/revision.h"
#include "support/files.h"

#include <string.h>

bool fail_in_version(Diff *diff, VersionIndex which)
{
    fail(diff->op, diff->compilations[which]);
    refuse(diff->op, NULL, "the %s version, %s, cannot be compared", version_word(which),
           diff->versions.of[which].request.path);
    return false;
}

static const char *version_name(Arena *arena, const RamrodVersion *given)
{
    /* A copy's name is only its file's. Any other was given to the whole version. */
    if (given->name != NULL && given->copy == NULL)
        return given->name;
    const RulesRequest request = rules_request(given->rules);
    Text text = {.arena = arena};
    text_add(&text, given->name != NULL ? given->name : request.path);
    EACH (const char, variant, request.variants)
        text_format(&text, " --with %s", variant);
    EACH (const char, setting, request.settings)
        text_format(&text, " --set %s", setting);
    return text_string(&text);
}

/* The rules checked again with a query for each procedure that takes a set or has a victor, if there are any.
 */
static const Ruleset *with_queries(Compilation *c, const Ruleset *rules)
{
    LIST(OddsQuery) queries = {0};
    EACH (const Procedure, procedure, rules->procedures) {
        const OddsQuery query = {.procedure = procedure->name.text,
                                 .expression = victor_question(c->arena, procedure),
                                 .words = set_query_words(c->arena, procedure)};
        if (is_callable(procedure) && (query.words.count > 0 || query.expression != NULL))
            PUSH(c->arena, queries, query);
    }
    if (queries.count == 0)
        return rules;
    const CheckOptions options = {.queries = queries.items, .query_count = queries.count};
    const Ruleset *const asked = check_rules(compilation_within(c), rules->resolved, &options);
    return asked->is_sound ? asked : rules;
}

const Ruleset *check_mixture(Compilation *c, const ResolvedRules *resolved)
{
    const Ruleset *const rules = check_rules(c, resolved, NULL);
    return rules->is_sound ? with_queries(c, rules) : NULL;
}

/* How one version is to be read. */
typedef struct {
    const RamrodVersion *given;
    const char *path;   /* Of the file that was given. */
    const char *book;   /* The file to compile in its place, of which it is a part; or NULL. */
    BlobOrigin *origin; /* NULL for the work tree. */
} VersionSource;

/* NULL if it is not sound. */
static const Ruleset *compile_version(const Diff *diff, Compilation *c, const VersionSource *source,
                                      RulesRequest *request)
{
    const RamrodVersion *const given = source->given;
    *request = rules_request(given->rules);
    request->path = source->book != NULL ? source->book : source->path;
    for (size_t i = 0; i < given->overlay.count; i++) {
        const RamrodFile file = given->overlay.items[i];
        overlay_file(c, file.path, file.bytes, file.length);
    }
    if (source->origin != NULL)
        read_from_origin(c, source->origin);
    else if (given->copy != NULL && !read_copy_as(c, given->copy, source->path))
        return NULL;
    return diff->request->games.count > 0 ? compile_scenario(c, request) : compile_rules(c, request, NULL);
}

static bool compile_both(Diff *diff, const VersionSource sources[VERSIONS])
{
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        Version *const version = &diff->versions.of[which];
        diff->compilations[which] = compilation_within(diff->op->c);
        version->rules = compile_version(diff, diff->compilations[which], &sources[which], &version->request);
    }
    return diff->versions.of[OLD].rules != NULL && diff->versions.of[NEWER].rules != NULL;
}

/* How many files the book has, if it is sound and the source is among them; otherwise 0. */
static size_t size_of_book(const Diff *diff, VersionSource source, const char *book)
{
    Compilation *const c = compilation_within(diff->op->c);
    RulesRequest request;
    source.book = book;
    source.origin = NULL;
    const Ruleset *const rules = compile_version(diff, c, &source, &request);
    size_t size = 0;
    for (size_t i = 0; rules != NULL && i < rules->resolved->files.count; i++)
        if (strcmp(file_identity(c->arena, rules->resolved->files.items[i]->source->path),
                   file_identity(c->arena, source.path)) == 0)
            size = rules->resolved->files.count;
    compilation_free(c);
    return size;
}

/* A chapter leans on the rest of its book, so it is compared within the smallest tracked file that uses it.
 */
static bool find_book(const Diff *diff, VersionSource sources[VERSIONS])
{
    const char *best = NULL;
    size_t least = SIZE_MAX;
    const StringList books = tracked_rules(diff->op->c);
    EACH (const char, book, books) {
        const size_t size = size_of_book(diff, sources[NEWER], book);
        if (size > 0 && size < least) {
            best = book;
            least = size;
        }
    }
    sources[OLD].book = sources[NEWER].book = best;
    return best != NULL;
}

/* Gives false if git has handed over a version that no revision is known to hold. */
static bool trace_copies(const Diff *diff, VersionSource sources[VERSIONS])
{
    bool is_traced = true;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        VersionSource *const source = &sources[which];
        const RamrodVersion *const given = source->given;
        if (given->copy == NULL || given->blob == NULL) {
            is_traced &= given->copy == NULL || strcmp(given->copy, given->rules.path) == 0;
            continue;
        }
        if (is_work_tree_blob(given->blob)) {
            source->path =
                ends_with(given->copy, given->rules.path) && *given->copy != '/' ? given->copy : source->path;
            continue;
        }
        source->origin = find_blob_origin(diff->op->c, &source->path, given->blob, given->copy);
        is_traced &= source->origin != NULL;
    }
    return is_traced;
}

static bool compile_file_or_book(Diff *diff, VersionSource sources[VERSIONS])
{
    return compile_both(diff, sources) ||
           (sources[NEWER].given->copy != NULL && sources[NEWER].book == NULL && find_book(diff, sources) &&
            compile_both(diff, sources));
}

static bool has_imports(const Ruleset *rules)
{
    return rules->resolved->files.count + rules->resolved->rosters.count > 1;
}

bool compile_versions(Diff *diff)
{
    const RamrodDiffRequest *const request = diff->request;
    VersionSource sources[VERSIONS] = {{.given = &request->old, .path = request->old.rules.path},
                                       {.given = &request->newer, .path = request->newer.rules.path}};
    bool is_traced = trace_copies(diff, sources);
    bool is_sound = is_traced && compile_file_or_book(diff, sources);
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        is_traced &= sources[which].origin == NULL || !is_origin_in_doubt(sources[which].origin);
    /* If only one side took its imports from the work tree, their differences would pass for changes. */
    if (!is_traced) {
        sources[OLD].origin = sources[NEWER].origin = NULL;
        is_sound = compile_file_or_book(diff, sources);
    }
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const RamrodVersion *const given = sources[which].given;
        Version *const version = &diff->versions.of[which];
        diff->report.names[which] = version_name(diff->op->arena, given);
        diff->report.can_run[which] = !diff->op->host->lacks_terminal && given->overlay.count == 0 &&
                                      (given->copy == NULL || strcmp(given->copy, sources[which].path) == 0);
        if (version->rules == NULL)
            fail_in_version(diff, which);
        else if (!is_traced && has_imports(version->rules))
            diff->report.caveat = "both with their imports from the work tree";
        if (is_sound && request->effort > 0)
            version->rules = with_queries(diff->compilations[which], version->rules);
    }
    return is_sound;
}
