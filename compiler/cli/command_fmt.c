/* ramrod fmt: lays rules files out in the house style. */
#include "cli/output.h"
#include "support/files.h"
#include "syntax/format.h"

#include <errno.h>
#include <string.h>

static ExitStatus format_file(const Invocation *call, Compilation *c, const char *path)
{
    bool check_only = has_option(call, "check");
    bool is_filter = strcmp(path, "-") == 0;
    size_t length = 0;
    const char *bytes = read_file_or_input(c->arena, path, (size_t)SOURCE_LIMIT_MEGABYTES << 20, &length);
    if (bytes == NULL && errno == EFBIG)
        return print_error("\"%s\" is too large: the limit is %d MB", path, SOURCE_LIMIT_MEGABYTES);
    if (bytes == NULL)
        return print_error("cannot read \"%s\": %s", path, strerror(errno));
    const Source *source = source_from_bytes(c, path, bytes, length);
    const char *text = source != NULL ? format_source(c, source) : NULL;
    if (text == NULL)
        return print_errors(c);

    bool is_tidy = strlen(text) == length && memcmp(text, bytes, length) == 0;
    if (check_only && !is_tidy)
        puts(path);
    if (check_only)
        return is_tidy ? EXIT_OK : EXIT_NEGATIVE;
    return (is_tidy && !is_filter) || write_output(c->arena, path, text, strlen(text)) ? EXIT_OK : EXIT_ERROR;
}

static ExitStatus run_fmt(Invocation *call)
{
    return for_each_file(call, format_file);
}

const Command fmt_command = {
    .name = "fmt",
    .operands = "FILE...",
    .summary = "tidy the layout of rules files",
    .details =
        "It sets indentation and spacing, lines up charts, and saves as UTF-8. Comments, line breaks and\n"
        "the meaning stay as they are, and a file with a mistake in its syntax is left alone.\n"
        "A FILE of - is read from standard input and written to standard output.",
    .example = "ramrod fmt club.rules",
    .options =
        (const CommandOption[]){
            {"check", NULL, "change nothing; list the files that would change, and exit with 1 if any would",
             0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run_fmt,
};
