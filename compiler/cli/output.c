/* Messages, colour and the writing of results. */
#include "cli/output.h"

#include "toolchain/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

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

int display_width(const char *text)
{
    int width = 0;
    while (*text != '\0') {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        width += length > 1 ? utf8proc_charwidth(character) : 1;
        text += length > 1 ? length : 1;
    }
    return width;
}

const char *count_text(Arena *arena, uint64_t count)
{
    if (count < 1000)
        return arena_format(arena, "%" PRIu64, count);
    return arena_format(arena, "%s,%03" PRIu64, count_text(arena, count / 1000), count % 1000);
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

ExitStatus print_errors(const Compilation *c)
{
    fflush(stdout);
    print_diagnostics(c, stderr, false, wants_colour(stderr));
    return EXIT_ERROR;
}

void print_json(json_t *value)
{
    /* Fifteen digits are as many as a double can promise, and they keep 0.754 from being 0.75400000000000011.
     */
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(value);
}

bool write_output(Arena *arena, const char *path, const char *bytes, size_t length)
{
    if (strcmp(path, "-") == 0) {
        fwrite(bytes, 1, length, stdout);
        return true;
    }
    if (replace_file(arena, path, bytes, length))
        return true;
    print_error("cannot write %s: %s", path, errno == ENOENT ? "its folder does not exist" : strerror(errno));
    return false;
}
