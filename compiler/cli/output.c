/* Colour, and the messages about a command's own arguments. */
#include "cli/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

bool wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return (refusal == NULL || *refusal == '\0') && is_terminal(stream);
}

ExitStatus print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs(wants_colour(stderr) ? "ramrod: \033[1;31merror:\033[0m " : "ramrod: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return EXIT_ERROR;
}

void print_hint(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("      = ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
