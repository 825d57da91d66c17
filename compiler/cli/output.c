/* Messages, colour and the writing of results. */
#include "cli/output.h"

#include "support/files.h"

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
    old_print_diagnostics(c, stderr, false, wants_colour(stderr));
    return EXIT_ERROR;
}

json_t *json_words(const char *text)
{
    Arena *arena = arena_new(NULL);
    char *copy = arena_copy(arena, text, strlen(text));
    for (char *next = copy; *next != '\0';) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)next, -1, &character);
        if (length < 0)
            *next = '?';
        next += length < 0 ? 1 : length;
    }
    json_t *string = json_string(copy);
    arena_free(arena);
    return string;
}

static int add_to_text(const char *bytes, size_t length, void *text)
{
    text_add_bytes(text, bytes, length);
    return 0;
}

const char *json_text(Arena *arena, json_t *value)
{
    Text text = {.arena = arena};
    /* Fifteen digits are all that a double can promise, and keep 0.754 from being 0.75400000000000011. */
    json_dump_callback(value, add_to_text, &text, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(value);
    text_add(&text, "\n");
    return text_string(&text);
}

void print_json(json_t *value)
{
    Arena *arena = arena_new(NULL);
    fputs(json_text(arena, value), stdout);
    arena_free(arena);
}

static bool refuse_output(const char *path)
{
    print_error("cannot write %s: %s", path, errno == ENOENT ? "its folder does not exist" : strerror(errno));
    return false;
}

/* A slip such as `-o battle.rules` must not cost an author their text. */
static bool would_destroy_rules(const char *path)
{
    if (!has_ending(path, ".rules") || access(path, F_OK) != 0)
        return false;
    print_error("%s holds rules, and will not be written over", path);
    return true;
}

bool can_write_output(Arena *arena, const char *path)
{
    if (would_destroy_rules(path))
        return false;
    if ((platform_file_facts(path).kind == FILE_FOLDER)) {
        errno = EISDIR;
        return refuse_output(path);
    }
    const char *folder = arena_format(arena, "%.*s.", (int)(file_name(path) - path), path);
    return strcmp(path, "-") == 0 || access(access(path, F_OK) == 0 ? path : folder, W_OK) == 0 ||
           refuse_output(path);
}

bool write_output(Arena *arena, const char *path, const char *bytes, size_t length)
{
    (void)arena;
    if (strcmp(path, "-") != 0)
        return platform_replace_file(path, bytes, length) || refuse_output(path);
    fwrite(bytes, 1, length, stdout);
    return true;
}

void old_print_diagnostics(const Compilation *c, FILE *stream, bool with_warnings, bool colour)
{
    Text text = {.arena = c->arena};
    add_diagnostics(&text, c, with_warnings, colour);
    fputs(text_string(&text), stream);
}

char *read_file_or_input(Arena *arena, const char *path, size_t limit, size_t *length)
{
    return own_text(arena, platform_read_file(strcmp(path, "-") == 0 ? NULL : path, limit, length));
}
