/* Lays out a module's source with the runtime's headers, and starts a C compiler on it with no shell. */
#include "toolchain/c_compiler.h"

#include "platform/programs.h"
#include "support/assets.h"
#include "support/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAID = 1 << 20 };

static void add_words(Arena *arena, StringList *words, const char *text)
{
    char *rest = NULL;
    char *copy = arena_text(arena, text);
    for (char *word = strtok_r(copy, " \t", &rest); word != NULL; word = strtok_r(NULL, " \t", &rest))
        PUSH(arena, *words, word);
}

static const char **command_line(Arena *arena, const Recipe *recipe, const char *source, const char *library)
{
    StringList words = {0};
    add_words(arena, &words, recipe->command);
    add_words(arena, &words, "-std=c11 -w -shared -fPIC -fno-plt -fno-semantic-interposition -DRR_LOADABLE");
    if (strstr(recipe->command, " -O") == NULL)
        add_words(arena, &words, recipe->is_optimised ? "-O2" : "-O0");
    /* tcc would spend a third of its time on reading the C library, which whoever loads the module has. */
    if (strcmp(recipe->command, "tcc") == 0)
        add_words(arena, &words, "-nostdlib");
    /* With the last two passes, gcc keeps more of a tight loop's values in memory. */
    if (recipe->uses_avx2)
        add_words(arena, &words,
                  "-mavx2 -mbmi -mbmi2 -mpopcnt -fno-math-errno -fno-tree-slp-vectorize -fno-gcse");
    add_words(arena, &words, recipe->is_straight ? "-DRR_STRAIGHT -o" : "-o");
    PUSH(arena, words, library);
    PUSH(arena, words, source);
    PUSH(arena, words, arena_format(arena, "-I%s", file_folder(arena, source)));
    PUSH(arena, words, NULL);
    return words.items;
}

/* Puts the text of each header that it includes in its place, unless that has been added before. */
static void add_header(Text *out, Table *added, const char *name)
{
    static const char INCLUDE[] = "#include \"";
    if (table_get(added, name) != NULL)
        return;
    table_put(out->arena, added, name, added);
    const char *rest = asset_text(arena_format(out->arena, RUNTIME_HEADERS "%s", name));
    for (const char *line; (line = strstr(rest, INCLUDE)) != NULL; rest = strchr(line, '\n')) {
        const char *const included = line + strlen(INCLUDE);
        text_add_bytes(out, rest, (size_t)(line - rest));
        add_header(out, added, arena_copy(out->arena, included, strcspn(included, "\"")));
    }
    text_add(out, rest);
}

/* Only those that a module names become files, since making a file takes as long as compiling it. */
static bool write_headers(Arena *arena, const char *folder)
{
    static const char *const in_order[] = {"ramrod_generated.h", "ramrod_secrets.h", "ramrod_state.h"};
    Table added = {0};
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        Text header = {.arena = arena};
        add_header(&header, &added, in_order[i]);
        if (!platform_create_file(arena_format(arena, "%s%s", folder, in_order[i]), header.bytes,
                                  header.length))
            return false;
    }
    return true;
}

static bool is_wanted(void *progress)
{
    return rr_may_go_on(progress);
}

BuildOutcome run_c_compiler(const Compilation *c, const Recipe *recipe, const char *source,
                            const char *library, const char **said)
{
    Arena *const arena = c->arena;
    const char *const folder = file_folder(arena, library);
    const char *const path = arena_format(arena, "%smodule.c", folder);
    if (!write_headers(arena, folder) || !platform_create_file(path, source, strlen(source)))
        return BUILD_NO_ROOM;
    const ProgramResult result =
        platform_run(&(ProgramCall){.words = command_line(arena, recipe, path, library),
                                    .most_output = MOST_SAID,
                                    .hears_errors = true,
                                    .is_wanted = is_wanted,
                                    .context = c->progress});
    *said = arena_own(arena, result.output, free);
    if (result.ending == PROGRAM_NO_MEMORY)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    stop_if_cancelled(c);
    if (result.ending == PROGRAM_NOT_FOUND)
        return BUILD_NO_COMPILER;
    /* When the disk fills, tcc does not even fail, so we try it. Others fail, and clear up what they wrote.
     */
    if (!platform_create_file(arena_format(arena, "%sroom", folder), path, strlen(path)))
        return BUILD_NO_ROOM;
    errno = ENOSPC;
    if (result.ending == PROGRAM_FAILED && strstr(result.output, strerror(ENOSPC)) != NULL)
        return BUILD_NO_ROOM;
    return result.ending == PROGRAM_SUCCEEDED ? BUILD_DONE : BUILD_FAILED;
}
