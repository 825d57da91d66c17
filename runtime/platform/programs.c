/* Runs programs and loads libraries by POSIX. */
#include "platform/programs.h"

#include "platform/files.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMAND_NOT_FOUND = 127, MILLISECONDS_BETWEEN_LOOKS = 50, BYTES_A_READ = 65536 };

/* The input is written before the program starts, so it must fit in a pipe. Gives -1 otherwise. */
static int pipe_holding(const char *input)
{
    const size_t length = input != NULL ? strlen(input) : 0;
    int ends[2];
    if (length > PIPE_BUF || pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    platform_append(ends[1], input, length);
    close(ends[1]);
    return ends[0];
}

static bool spawn(const ProgramCall *call, int input, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (call->hears_errors)
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int failure = posix_spawnp(child, call->words[0], &actions, NULL, (char **)call->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure == 0;
}

/* False if it stopped listening before the program had finished. */
static bool listen_to(const ProgramCall *call, int output, ProgramResult *result)
{
    while (result->length < call->most_output &&
           (call->is_wanted == NULL || call->is_wanted(call->context))) {
        if (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, MILLISECONDS_BETWEEN_LOOKS) <= 0)
            continue;
        char *const longer = realloc(result->output, result->length + BYTES_A_READ + 1);
        if (longer == NULL) {
            result->ending = PROGRAM_NO_MEMORY;
            return false;
        }
        const ssize_t count = read(output, longer + result->length, BYTES_A_READ);
        result->output = longer;
        result->length += count > 0 ? (size_t)count : 0;
        longer[result->length] = '\0';
        if (count == 0 || (count < 0 && errno != EINTR))
            return true;
    }
    return false;
}

static ProgramEnding await(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR)
            return PROGRAM_FAILED;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == COMMAND_NOT_FOUND)
        return PROGRAM_NOT_FOUND;
    return status == 0 ? PROGRAM_SUCCEEDED : PROGRAM_FAILED;
}

ProgramResult platform_run(const ProgramCall *call)
{
    ProgramResult result = {.ending = PROGRAM_FAILED, .output = calloc(1, 1)};
    if (result.output == NULL)
        return (ProgramResult){.ending = PROGRAM_NO_MEMORY};
    const int input = pipe_holding(call->input);
    int output[2];
    if (input >= 0 && pipe2(output, O_CLOEXEC) == 0) {
        pid_t child = 0;
        const bool has_started = spawn(call, input, output[1], &child);
        close(output[1]);
        if (has_started && !listen_to(call, output[0], &result))
            kill(child, SIGTERM);
        close(output[0]);
        const ProgramEnding ending = has_started ? await(child) : PROGRAM_NOT_FOUND;
        result.ending = result.ending == PROGRAM_NO_MEMORY ? PROGRAM_NO_MEMORY : ending;
    }
    if (input >= 0)
        close(input);
    return result;
}

char *platform_program_path(void)
{
    char path[PATH_MAX] = "";
    return readlink("/proc/self/exe", path, sizeof path - 1) >= 0 ? strdup(path) : NULL;
}

bool platform_may_run_from(const char *folder)
{
    struct statvfs disk;
    return statvfs(folder, &disk) != 0 || (disk.f_flag & ST_NOEXEC) == 0;
}

void *platform_open_library(const char *path, const char **reason)
{
    void *const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    *reason = library == NULL ? dlerror() : NULL;
    return library;
}

const void *platform_find_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

void platform_close_library(void *library)
{
    dlclose(library);
}
