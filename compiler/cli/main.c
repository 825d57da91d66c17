/* The ramrod program: finds the command and runs it. */
#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "ramrod.h"
#include "support/compilation.h"

#include <errno.h>
#include <string.h>

static const Command *const commands[] = {
    &new_command,    &check_command, &show_command,  &odds_command, &test_command,
    &play_command,   &sim_command,   &merge_command, &diff_command, &print_command,
    &replay_command, &fmt_command,   &build_command, &lsp_command,
};

static void print_overview(FILE *stream)
{
    fputs("Usage: ramrod COMMAND [ARGUMENT...]\n\n"
          "Ramrod checks, plays and compares tabletop wargame rules that are written as text.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-7s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nramrod COMMAND --help says more about each, with an example.\n", stream);
}

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    }
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        suggestion_consider(&suggestion, commands[i]->name, (Span){0});
    print_error("there is no command \"%s\"", name);
    if (suggestion.best != NULL)
        print_hint("did you mean \"%s\"?", suggestion.best);
    else
        print_hint("ramrod --help lists the commands");
    return NULL;
}

static ExitStatus run(Arena *arena, int count, char **words)
{
    if (count == 0) {
        print_overview(stderr);
        return EXIT_ERROR;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("ramrod " RR_VERSION);
        return EXIT_OK;
    }
    bool wants_help =
        strcmp(words[0], "help") == 0 || strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0;
    if (wants_help && count == 1) {
        print_overview(stdout);
        return EXIT_OK;
    }
    const Command *command = find_command(words[wants_help ? 1 : 0]);
    if (command == NULL)
        return EXIT_ERROR;
    if (wants_help)
        return run_command(arena, command, 2, (char *[]){words[1], "--help"});
    return run_command(arena, command, count, words);
}

typedef struct {
    Arena *arena;
    int count;
    char **words;
    ExitStatus status;
} Program;

static void run_program(void *context)
{
    Program *const program = context;
    program->status = run(program->arena, program->count, program->words);
}

int main(int argc, char **argv)
{
    survive_file_size_limit();
    Program program = {.arena = arena_new(NULL), .count = argc - 1, .words = argv + 1};
    if (program.arena == NULL || arena_run(program.arena, run_program, &program) != WORK_FINISHED)
        program.status = print_error("out of memory");
    if (fflush(stdout) != 0 || ferror(stdout))
        program.status = print_error(errno == ENOSPC ? "cannot write the output: the disk is full (%s)"
                                                     : "cannot write the output: %s",
                                     strerror(errno));
    arena_free(program.arena);
    return (int)program.status;
}
