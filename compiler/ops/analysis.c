/* Analyses a file for an editor, and tries edits out on it. */
#include "ops/analysis.h"

#include "ops/armies.h"
#include "ops/compile.h"
#include "proofread/proofread.h"
#include "support/files.h"
#include "support/folders.h"

#include <string.h>

static void note_file(Analysis *analysis, const Source *source)
{
    Arena *const arena = analysis->c->arena;
    if (source == NULL || *source->path != '/' || analysed_identity(analysis, source) != NULL)
        return;
    AnalysedFile *const file = NEW(arena, AnalysedFile);
    *file = (AnalysedFile){source, file_identity(arena, source->path)};
    PUSH(arena, analysis->files, file);
}

Analysis *analyse_file(const Compilation *files, const char *path)
{
    Compilation *const c = compilation_within(files);
    Analysis *const analysis = NEW(c->arena, Analysis);
    *analysis = (Analysis){c, .path = absolute_path(c->arena, path)};
    const Ruleset *const rules = analysis->rules =
        analyse_rules(c, &(RulesRequest){.path = analysis->path},
                      &(CheckOptions){.checked = &analysis->checked, .with_armies = true});
    if (rules != NULL) {
        if (rules->is_sound) {
            proofread(c, rules);
            check_armies(c, rules);
        }
        EACH (const SyntaxFile, file, rules->resolved->files)
            note_file(analysis, file->source);
        EACH (const Source, roster, rules->resolved->rosters)
            note_file(analysis, roster);
    }
    /* A file that could not be used is known only by what is wrong with it. */
    EACH (const Diagnostic, diagnostic, c->diagnostics)
        note_file(analysis, diagnostic->span.source);
    c->overlay = NULL;
    return analysis;
}

const Index *index_of(Analysis *analysis)
{
    if (analysis->index == NULL && analysis->rules != NULL)
        analysis->index = make_index(analysis->c->arena, analysis->rules, &analysis->checked);
    return analysis->index;
}

const Source *analysed_source(const Analysis *analysis, const char *identity)
{
    EACH (const AnalysedFile, file, analysis->files) {
        if (strcmp(file->identity, identity) == 0)
            return file->source;
    }
    return NULL;
}

const char *analysed_identity(const Analysis *analysis, const Source *source)
{
    EACH (const AnalysedFile, file, analysis->files) {
        if (same_source(file->source, source))
            return file->identity;
    }
    return NULL;
}

bool is_shipped(Arena *arena, const char *identity)
{
    const char *const rules = installed_rules_folder(arena);
    const char *const folders[] = {rules, arena_format(arena, "%sexamples", file_folder(arena, rules))};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        found |= starts_with(identity, arena_format(arena, "%s/", file_identity(arena, folders[i])));
    return found;
}

void overlay_edited(Compilation *files, const Source *source, const TextEdit *edits, size_t count)
{
    Text text = {.arena = files->arena};
    uint32_t done = 0;
    for (size_t i = 0; i < count; i++) {
        text_add_bytes(&text, source->text + done, edits[i].span.start - done);
        text_add(&text, edits[i].text);
        done = edits[i].span.end;
    }
    text_add_bytes(&text, source->text + done, source->length - done);
    overlay_file(files, source->path, text_string(&text), text.length);
}

static size_t count_alike(const Compilation *c, const Diagnostic *wanted)
{
    size_t count = 0;
    EACH (const Diagnostic, diagnostic, c->diagnostics)
        count += strcmp(diagnostic->message, wanted->message) == 0;
    return count;
}

/* To mend one mistake may bring others to light, but not in the text that mends it. */
static bool cures(const Compilation *files, const Analysis *analysis, const Diagnostic *diagnostic,
                  TextEdit edit)
{
    Compilation *const edited = compilation_within(files);
    overlay_edited(edited, edit.span.source, &edit, 1);
    const Analysis *const trial = analyse_file(edited, analysis->path);
    bool is_cured = count_alike(trial->c, diagnostic) < count_alike(analysis->c, diagnostic);
    EACH (const Diagnostic, other, trial->c->diagnostics) {
        const Span span = other->span;
        is_cured &= other->severity != SEVERITY_ERROR || span.source == NULL ||
                    strcmp(span.source->path, edit.span.source->path) != 0 || span.start < edit.span.start ||
                    span.start > edit.span.start + strlen(edit.text);
    }
    compilation_free(edited);
    return is_cured;
}

FixList quick_fixes(const Compilation *files, const Analysis *analysis, const Diagnostic *diagnostic)
{
    FixList fixes = possible_fixes(files->arena, diagnostic);
    size_t kept = 0;
    for (size_t i = 0; i < fixes.count; i++) {
        if (cures(files, analysis, diagnostic, fixes.items[i].edit))
            fixes.items[kept++] = fixes.items[i];
    }
    fixes.count = kept;
    return fixes;
}
