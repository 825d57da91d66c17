/* Renames by trial: the edited files are analysed afresh, and must mean what they did. */
#include "ops/references.h"

#include "libraries/unicode.h"
#include "lookup/spelling.h"
#include "support/paths.h"
#include "syntax/reader.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_NEW_NAME = 200 };

typedef struct {
    Arena *arena;
    const References *references;
    const TextEdit *edits;
    const char *name;
} Trial;

static const Diagnostic *first_error(const Analysis *analysis)
{
    EACH (const Diagnostic, diagnostic, analysis->c->diagnostics) {
        if (diagnostic->severity == SEVERITY_ERROR)
            return diagnostic;
    }
    return NULL;
}

const char *reason_to_keep_name(Arena *arena, const References *references)
{
    const char *const name = references->meaning->name.text;
    if (references->is_built_in)
        return arena_format(arena, "\"%s\" is built in, so it keeps its name", name);
    EACH (const Reference, place, references->places) {
        if (is_shipped(arena, place->identity))
            return arena_format(arena, "\"%s\" is in %s, which comes with Ramrod and cannot be changed", name,
                                file_name(place->identity));
    }
    EACH (const Analysis, analysis, references->analyses) {
        const Diagnostic *const error = first_error(analysis);
        if (error != NULL)
            return arena_format(arena, "put this right first, since it may hide a use of the name: %s: %s",
                                span_place(arena, error->span), error->message);
    }
    return NULL;
}

/* A place as it will be after the edits, unless it is in rules that have had them. */
static const char *place_after(const Trial *trial, const Analysis *analysis, Span span, bool is_edited)
{
    const char *const identity = analysed_identity(analysis, span.source);
    if (identity == NULL)
        return "";
    int64_t start = span.start;
    for (size_t i = 0; !is_edited && i < trial->references->places.count; i++) {
        const TextEdit edit = trial->edits[i];
        if (edit.span.start < span.start &&
            strcmp(trial->references->places.items[i]->identity, identity) == 0)
            start += (int64_t)strlen(edit.text) - (edit.span.end - edit.span.start);
    }
    return arena_format(trial->arena, "%" PRId64 " %s", start, identity);
}

static const char *link_key(const Trial *trial, const Analysis *analysis, const Mention *mention,
                            bool is_edited)
{
    return arena_format(trial->arena, "%s %s", place_after(trial, analysis, mention->span, is_edited),
                        place_after(trial, analysis, mention->meaning->name.span, is_edited));
}

/* A mention in the first that has no like in the second, or NULL. Only the two names can be affected. */
static const Mention *unmatched_mention(const Trial *trial, const Analysis *first, const Analysis *second,
                                        bool is_first_edited)
{
    const char *const keys[] = {trial->references->meaning->name.key, name_key(trial->arena, trial->name)};
    Table links = {0};
    EACH (const Mention, mention, second->index->mentions) {
        if (same_text(mention->meaning->name.key, keys[0]) || same_text(mention->meaning->name.key, keys[1]))
            table_put(trial->arena, &links, link_key(trial, second, mention, !is_first_edited),
                      (void *)mention);
    }
    EACH (const Mention, mention, first->index->mentions) {
        if ((same_text(mention->meaning->name.key, keys[0]) ||
             same_text(mention->meaning->name.key, keys[1])) &&
            table_get(&links, link_key(trial, first, mention, is_first_edited)) == NULL)
            return mention;
    }
    return NULL;
}

typedef struct {
    Arena *arena;
    LIST(const Node *) nodes;
} Triggers;

static void note_trigger(void *context, Stmt *stmt)
{
    Triggers *const triggers = context;
    if (stmt->kind == STMT_TRIGGER)
        PUSH(triggers->arena, triggers->nodes, stmt->node);
}

/* Triggers on one place run in the order of their rules' names. */
static bool keeps_trigger_order(const Trial *trial, const Analysis *old, const Analysis *newer)
{
    EACH (const Procedure, procedure, old->rules->procedures) {
        Triggers before = {.arena = trial->arena}, after = before;
        visit_procedure(&(Visitor){note_trigger, NULL, &before, false}, procedure);
        const Procedure *const same =
            before.nodes.count > 1 ? find_procedure(newer->rules, procedure->name.key) : NULL;
        if (same == NULL || same->kind != procedure->kind)
            continue;
        visit_procedure(&(Visitor){note_trigger, NULL, &after, false}, same);
        for (size_t i = 0; i < before.nodes.count && i < after.nodes.count; i++) {
            if (strcmp(place_after(trial, old, before.nodes.items[i]->span, false),
                       place_after(trial, newer, after.nodes.items[i]->span, true)) != 0)
                return false;
        }
    }
    return true;
}

static size_t count_duplicates(const Analysis *analysis)
{
    size_t count = 0;
    EACH (const Diagnostic, diagnostic, analysis->c->diagnostics)
        count += same_text(diagnostic->name, "duplicate-name");
    return count;
}

static const char *find_difference(const Trial *trial, const Analysis *old, Analysis *newer)
{
    Arena *const arena = trial->arena;
    const Diagnostic *const error = first_error(newer);
    if (error != NULL)
        return arena_format(arena, "that name would make an error: %s: %s", span_place(arena, error->span),
                            error->message);
    index_of(newer);
    const Mention *changed = unmatched_mention(trial, old, newer, false);
    changed = changed != NULL ? changed : unmatched_mention(trial, newer, old, true);
    if (changed != NULL)
        return arena_format(arena, "\"%s\" is taken, and would change the meaning of %s", trial->name,
                            span_place(arena, changed->span));
    if (count_duplicates(newer) > count_duplicates(old))
        return arena_format(arena, "\"%s\" is taken by another in the same place", trial->name);
    if (family_of(old->rules, RR_FAMILY_GROUP)->members.count !=
        family_of(newer->rules, RR_FAMILY_GROUP)->members.count)
        return "that would split or join the groups of a roster; rename it in the spreadsheet";
    if (trial->references->meaning->sort == SORT_RULE && !keeps_trigger_order(trial, old, newer))
        return "triggers run in the order of their rules' names, and that name would change the order";
    return NULL;
}

/* Without any quotes that were typed round it. NULL if it cannot be a name. */
static const char *read_new_name(const Compilation *files, const char *typed)
{
    Compilation *const c = compilation_within(files);
    const Source *const source =
        strlen(typed) <= LONGEST_NEW_NAME ? source_from_bytes(c, "", typed, strlen(typed)) : NULL;
    if (source == NULL || strpbrk(source->text, "\n\t") != NULL)
        return NULL;
    const char *name = source->text + strspn(source->text, " ");
    const Node *const quoted = quote_size(name) > 0 ? parse_value(c, "", name) : NULL;
    name = quoted != NULL && quoted->kind == NODE_NAME ? quoted->name.text : name;
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    return length > 0 ? arena_copy(c->arena, name, length) : NULL;
}

static TextEdit edit_of(Arena *arena, const Mention *mention, const char *name)
{
    const Span span = mention->span;
    const char *const whole = arena_format(arena, "%s%s", name, mention->suffix);
    const bool was_quoted = quote_size(span.source->text + span.start) > 0;
    return (TextEdit){span, mention->is_bare ? whole
                            : was_quoted     ? quoted_name(arena, whole)
                                             : written_name(arena, whole)};
}

Renaming rename_references(const Compilation *files, const References *references, const char *typed)
{
    Arena *const arena = files->arena;
    const char *const name = read_new_name(files, typed);
    Renaming renaming = {name != NULL ? reason_to_keep_name(arena, references)
                                      : "a name is some text on one line, of up to 200 bytes",
                         NEW_ARRAY(arena, TextEdit, references->places.count + 1)};
    if (renaming.refusal != NULL)
        return renaming;
    Compilation *const edited = compilation_within(files);
    const Reference *const *const places = (const Reference *const *)references->places.items;
    for (size_t i = 0, first = 0; i < references->places.count; i++) {
        renaming.edits[i] = edit_of(arena, places[i]->mention, name);
        if (i > first && renaming.edits[i].span.start < renaming.edits[i - 1].span.end)
            return (Renaming){.refusal = "two uses of the name overlap, so change it by hand"};
        if (i + 1 == references->places.count || strcmp(places[i + 1]->identity, places[i]->identity) != 0) {
            overlay_edited(edited, renaming.edits[i].span.source, renaming.edits + first, i + 1 - first);
            first = i + 1;
        }
    }
    const Trial trial = {arena, references, renaming.edits, name};
    for (size_t i = 0; i < references->analyses.count && renaming.refusal == NULL; i++) {
        Analysis *const newer = analyse_file(edited, references->analyses.items[i]->path);
        renaming.refusal = find_difference(&trial, references->analyses.items[i], newer);
        compilation_free(newer->c);
    }
    compilation_free(edited);
    return renaming;
}
