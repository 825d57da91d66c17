/* Serves the fuzzers' inputs to the compiler as files. */
#include "files.h"

#include "check/check.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The large rule sets would only slow each try. */
enum { LARGEST_IMPORT = 8000 };

GivenFile text_file(const char *path, const char *text)
{
    return (GivenFile){path, text, strlen(text)};
}

static const char *read_given(void *context, Arena *arena, const char *path, size_t *length)
{
    for (const GivenFile *file = context; file->path != NULL; file++) {
        if (strcmp(file->path, path) == 0) {
            *length = file->length;
            return arena_copy(arena, file->bytes, file->length);
        }
    }
    static const char *const FOLDERS[] = {"tests/samples", "tests/data/rosters", "tests/language/variants",
                                          "rules"};
    const char *bytes = NULL;
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS && bytes == NULL && strstr(path, "..") == NULL;
         i++)
        bytes = own_text(arena, platform_read_file(arena_format(arena, "%s/%s", FOLDERS[i], path),
                                                   LARGEST_IMPORT, length));
    return bytes;
}

static void find_error(void *found, Expr *expr)
{
    *(bool *)found |= expr->kind == EXPR_ERROR;
}

/* Walks a model as an editor would, whether or not it is sound. */
static void read_model(const Compilation *c, const Ruleset *rules)
{
    EACH (Procedure, procedure, rules->procedures) {
        bool has_error = false;
        visit_procedure(&(Visitor){NULL, find_error, &has_error, true}, procedure);
        insist(c, !procedure->is_sound || !has_error, "a sound procedure holds no error");
        insist(c, procedure->is_sound || !rules->is_sound, "sound rules hold only sound procedures");
        describe_type(c->arena, procedure->result);
    }
}

Ruleset *check_given(Compilation *c, const GivenFile *files)
{
    c->reader = (FileReader){read_given, (void *)files};
    const ResolvedRules *resolved = resolve_rules(c, &(RulesRequest){.path = files->path});
    Ruleset *rules =
        resolved != NULL ? check_rules(c, resolved, &(CheckOptions){.with_examples = true}) : NULL;
    const bool is_sound = rules != NULL && rules->is_sound;
    insist(c, is_sound != has_errors(c), "rules are refused if there is an error, and only then");
    if (rules != NULL)
        read_model(c, rules);
    add_diagnostics(&(Text){.arena = c->arena}, c, true, false);
    return is_sound ? rules : NULL;
}

void insist(const Compilation *c, bool kept, const char *promise)
{
    if (kept)
        return;
    Text said = {.arena = arena_new(NULL)};
    if (c != NULL)
        add_diagnostics(&said, c, false, false);
    fprintf(stderr, "%sbroken promise: %s\n", text_string(&said), promise);
    abort();
}
