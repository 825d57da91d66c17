/* What a command says of itself, and how it reads the words that it was given. */
#ifndef RAMROD_CLI_COMMAND_H
#define RAMROD_CLI_COMMAND_H

#include "base/text.h"
#include "cli/progress.h"
#include "ops/ramrod_ops.h"

typedef enum {
    EXIT_OK,
    EXIT_NEGATIVE, /* Differences, a failed example, or warnings under --strict. */
    EXIT_ERROR
} ExitStatus;

typedef struct {
    const char *name;  /* Without its dashes. */
    const char *value; /* What the help calls its value, or NULL if it takes none. */
    const char *help;
    char letter; /* For a short form, such as -o. */
    bool repeats;
} CommandOption;

typedef struct Invocation Invocation;

enum { ANY_NUMBER = INT32_MAX };

typedef struct {
    const char *name;
    const char *operands;         /* As the usage line shows them: "FILE PROCEDURE [NAME=VALUE...]". */
    const char *summary;          /* One line, in lower case with no full stop. */
    const char *details;          /* Lines for --help, or NULL. */
    const char *example;          /* A whole command line, or several on lines of their own. */
    const CommandOption *options; /* Ending with {0}; NULL if there are none. */
    int32_t least_operands, most_operands;
    bool reads_rules; /* It takes --with, --set and --encoding. */
    /* How many of the last words are operands, whatever they start with. May be NULL. */
    int (*count_plain_operands)(int count, char *const *words);
    ExitStatus (*run)(Invocation *call);
} Command;

typedef struct {
    const CommandOption *option;
    const char *value;
} GivenOption;

struct Invocation {
    Arena *arena; /* It lasts until the program ends. */
    const Command *command;
    StringList operands;
    LIST(GivenOption) options;
    StringList outputs;
    RamrodHost host; /* The terminal, as the operations see it. */
    ProgressLine progress;
};

extern const Command check_command, build_command, odds_command, test_command, play_command, sim_command,
    merge_command, diff_command, print_command, replay_command, fmt_command, new_command, lsp_command,
    show_command;

/* Reads the words, of which the first is the command's name, and runs it or prints its help. */
ExitStatus run_command(Arena *arena, const Command *command, int count, char *const *words);

bool has_option(const Invocation *call, const char *name);
/* NULL if it was not given. */
const char *option_text(const Invocation *call, const char *name);
StringList option_list(const Invocation *call, const char *name);
/* Leaves `number` alone if the option was not given. False, after a message, if it is no whole number from
 * `least` to `most`. */
bool option_number(const Invocation *call, const char *name, uint64_t least, uint64_t most, uint64_t *number);
/* Runs `act` on each operand, and gives the worst status. */
ExitStatus for_each_file(Invocation *call, ExitStatus (*act)(Invocation *call, const char *path));
/* The file, with each --with and --set. */
RamrodRules rules_named(const Invocation *call, const char *path);
RamrodWords as_words(StringList list);
/* If an operand is "-", lets the operations read standard input by that name. False after a message. */
bool offer_standard_input(Invocation *call, size_t limit);

#endif
