/* Lays out a module's source with the runtime's headers, and starts a C compiler on it with no shell. */
#include "toolchain/c_compiler.h"

#include "toolchain/assets.h"
#include "toolchain/files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMAND_NOT_FOUND = 127 };

typedef LIST(char *) Words;

static void add_words(Arena *arena, Words *words, const char *text)
{
    char *rest = NULL;
    char *copy = arena_copy(arena, text, strlen(text));
    for (char *word = strtok_r(copy, " \t", &rest); word != NULL; word = strtok_r(NULL, " \t", &rest))
        PUSH(arena, *words, word);
}

static char **command_line(Arena *arena, const Recipe *recipe, const char *source, const char *library)
{
    Words words = {0};
    add_words(arena, &words, recipe->command);
    add_words(arena, &words, "-std=c11 -w -shared -fPIC -fno-plt -fno-semantic-interposition -DRR_LOADABLE");
    if (strstr(recipe->command, " -O") == NULL)
        add_words(arena, &words, recipe->is_optimised ? "-O2" : "-O0");
    add_words(arena, &words, recipe->is_straight ? "-DRR_STRAIGHT -o" : "-o");
    PUSH(arena, words, arena_format(arena, "%s", library));
    PUSH(arena, words, arena_format(arena, "%s", source));
    PUSH(arena, words, arena_format(arena, "-I%.*s", (int)(file_name(source) - source), source));
    PUSH(arena, words, NULL);
    return words.items;
}

static bool write_headers(Arena *arena, const char *workshop)
{
    for (const Asset *asset = asset_table; asset->path != NULL; asset++) {
        if (strncmp(asset->path, RUNTIME_HEADERS, strlen(RUNTIME_HEADERS)) != 0)
            continue;
        const char *path = arena_format(arena, "%s/%s", workshop, file_name(asset->path));
        if (!create_file(path, asset->text, asset->length))
            return false;
    }
    return true;
}

static BuildOutcome run(char **arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (getenv("RAMROD_SHOW_CC") == NULL)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int failure = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        return BUILD_NO_COMPILER;

    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR)
            return BUILD_FAILED;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == COMMAND_NOT_FOUND)
        return BUILD_NO_COMPILER;
    return status == 0 ? BUILD_DONE : BUILD_FAILED;
}

BuildOutcome run_c_compiler(Arena *arena, const Recipe *recipe, const char *source, const char *workshop,
                            const char *library)
{
    const char *path = arena_format(arena, "%s/module.c", workshop);
    if (!write_headers(arena, workshop) || !create_file(path, source, strlen(source)))
        return BUILD_NO_ROOM;
    BuildOutcome outcome = run(command_line(arena, recipe, path, library));
    if (outcome == BUILD_NO_COMPILER)
        return outcome;
    /* Compilers don't say plainly that the disk filled, and tcc does not even fail, so we try it. */
    if (!create_file(arena_format(arena, "%s/room", workshop), path, strlen(path)))
        return BUILD_NO_ROOM;
    return outcome;
}
