/* ramrod fmt: lays rules files out in the house style. */
#include "cli/results.h"
#include "support/compilation.h"

#include <stdio.h>
#include <string.h>

static ExitStatus format_file(Invocation *call, const char *path)
{
    const RamrodResult *const result =
        take_result(call, ramrod_format(&call->host, &(RamrodFormatRequest){path}));
    const RamrodFile *const tidy = result->files.items;
    const bool would_change = result->status == RAMROD_NEGATIVE;
    if (has_option(call, "check") && would_change)
        puts(path);
    if (has_option(call, "check") || tidy == NULL)
        return exit_status(result);
    if (strcmp(path, "-") == 0)
        fwrite(tidy->bytes, 1, tidy->length, stdout);
    else if (would_change && !save_file(call, *tidy, RAMROD_SAVE_RULES))
        return EXIT_ERROR;
    return EXIT_OK;
}

static ExitStatus run_fmt(Invocation *call)
{
    return offer_standard_input(call, (size_t)SOURCE_LIMIT_MEGABYTES << 20) ? for_each_file(call, format_file)
                                                                            : EXIT_ERROR;
}

const Command fmt_command = {
    .name = "fmt",
    .operands = "FILE...",
    .summary = "tidy the layout of rules files",
    .details = "It sets indentation and spacing, and lines up charts. Comments, line breaks, letters and\n"
               "the meaning stay as they are, and a file with a mistake in its syntax is left alone.\n"
               "A FILE of - is read from standard input and written to standard output.",
    .example = "ramrod fmt club.rules",
    .options =
        (const CommandOption[]){
            {"check", NULL, "change nothing; list the files that would change, and exit with 1 if any would",
             0, false},
            {"encoding", "NAME", "that of files which are not Unicode, such as windows-1250", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run_fmt,
};
