/* Writes and reads JSON through the host. A value crosses as a run of tokens, each a letter, some text and a
 * zero: [ { and ] for lists and objects, s for a key or a string, and w for a word or a number. Numbers cross
 * as their digits, since JavaScript's cannot hold 64 bits and it writes reals in another way. */
#include "libraries/json_text.h"

#include "libraries/unicode.h"
#include "web/engine/system/host.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

FROM_HOST(writeJson) int32_t host_write_json(const char *tokens, size_t length, bool is_indented);
/* Negative if it is not JSON. */
FROM_HOST(readJson) int32_t host_read_json(const char *text, size_t length);

static void add_token(Text *tokens, const char *start, const char *text)
{
    text_add(tokens, start);
    text_add_bytes(tokens, text, strlen(text) + 1);
}

static void add_string(Text *tokens, const char *text)
{
    const size_t start = tokens->length;
    add_token(tokens, "s", text);
    for (char *at = tokens->bytes + start; *at != '\0';) {
        const size_t size = isascii(*at) ? 1 : character_size(at);
        if (size == 1 && !isascii(*at))
            *at = '?';
        at += size;
    }
}

/* As Jansson has it: never like a whole number, and with no + or 0 before the exponent. */
static const char *real_text(Arena *arena, double real)
{
    const char *const text = arena_format(arena, "%.15g", real), *const exponent = strchr(text, 'e');
    if (exponent != NULL)
        return arena_format(arena, "%.*se%ld", (int)(exponent - text), text, strtol(exponent + 1, NULL, 10));
    return strchr(text, '.') != NULL ? text : arena_format(arena, "%s.0", text);
}

static void add_value(Text *tokens, const Json *json)
{
    switch (json->kind) {
    case JSON_KIND_NULL:
        add_token(tokens, "w", "null");
        break;
    case JSON_KIND_FLAG:
        add_token(tokens, "w", json->flag ? "true" : "false");
        break;
    case JSON_KIND_WHOLE:
        add_token(tokens, "w", arena_format(tokens->arena, "%" PRId64, json->whole));
        break;
    case JSON_KIND_REAL:
        add_token(tokens, "w", isfinite(json->real) ? real_text(tokens->arena, json->real) : "null");
        break;
    case JSON_KIND_TEXT:
        add_string(tokens, json->text);
        break;
    case JSON_KIND_LIST:
    case JSON_KIND_OBJECT:
        add_token(tokens, json->kind == JSON_KIND_LIST ? "[" : "{", "");
        EACH (const Json, member, json->members) {
            if (json->kind == JSON_KIND_OBJECT)
                add_string(tokens, member->key);
            add_value(tokens, member);
        }
        add_token(tokens, "]", "");
        break;
    }
}

const char *json_to_text(Arena *arena, const Json *json, JsonLayout layout)
{
    Text tokens = {.arena = arena_new(arena)};
    add_value(&tokens, json);
    const int32_t length = host_write_json(tokens.bytes, tokens.length, layout == JSON_INDENTED);
    arena_free(tokens.arena);
    return take_text(arena, length);
}

static const char *next_token(const char **tokens)
{
    const char *const token = *tokens;
    *tokens += strlen(token) + 1;
    return token;
}

/* False if a number is too large. */
static bool read_word(Json *to, const char *key, const char *word)
{
    errno = 0;
    double real = 0;
    if (*word == 'n')
        json_add_null(to, key);
    else if (*word == 't' || *word == 'f')
        json_add_flag(to, key, *word == 't');
    else if (strpbrk(word, ".eE") == NULL)
        json_add_whole(to, key, strtoll(word, NULL, 10));
    else
        json_add_real(to, key, real = strtod(word, NULL));
    return errno != ERANGE || (strpbrk(word, ".eE") != NULL && isfinite(real));
}

static bool read_members(Json *to, const char **tokens)
{
    while (**tokens != ']') {
        const char *const key = to->kind == JSON_KIND_OBJECT ? next_token(tokens) + 1 : NULL;
        const char *const token = next_token(tokens);
        if (*token == 's')
            json_add_text(to, key, token + 1);
        else if (*token == 'w'
                     ? !read_word(to, key, token + 1)
                     : !read_members(*token == '[' ? json_add_list(to, key) : json_add_object(to, key),
                                     tokens))
            return false;
    }
    next_token(tokens);
    return true;
}

Json *json_from_text(Arena *arena, const char *text, size_t length)
{
    const int32_t size = host_read_json(text, length);
    if (size < 0)
        return NULL;
    Arena *const scratch = arena_new(arena);
    const char *tokens = take_text(scratch, size);
    const char first = *next_token(&tokens);
    Json *const json = json_new(arena, first == '[' ? JSON_KIND_LIST : JSON_KIND_OBJECT);
    const bool is_sound = (first == '[' || first == '{') && read_members(json, &tokens);
    arena_free(scratch);
    return is_sound ? json : NULL;
}
