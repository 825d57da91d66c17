/* Writes and reads JSON through Jansson. */
#include "libraries/json_text.h"
#include "libraries/unicode.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void release_value(void *value)
{
    json_decref(value);
}

static const char *mended(Arena *arena, const char *text)
{
    char *copy = NULL;
    for (size_t at = 0, length = strlen(text), size; at<length; at += size> 0 ? size : 1) {
        size = isascii(text[at]) ? 1 : read_character(text + at, length - at, &(int32_t){0});
        if (size == 0 && copy == NULL)
            copy = arena_text(arena, text);
        if (size == 0)
            copy[at] = '?';
    }
    return copy != NULL ? copy : text;
}

/* A list or an object is empty as yet. */
static json_t *new_value(Arena *arena, const Json *json)
{
    switch (json->kind) {
    case JSON_KIND_NULL:
        break;
    case JSON_KIND_FLAG:
        return json_boolean(json->flag);
    case JSON_KIND_WHOLE:
        return json_integer(json->whole);
    case JSON_KIND_REAL:
        return isfinite(json->real) ? json_real(json->real) : json_null();
    case JSON_KIND_TEXT:
        return json_string_nocheck(mended(arena, json->text));
    case JSON_KIND_LIST:
        return json_array();
    case JSON_KIND_OBJECT:
        return json_object();
    }
    return json_null();
}

/* Each member joins its parent before it is filled, so that the root owns all that there is. */
static void fill_value(Arena *arena, json_t *value, const Json *json)
{
    EACH (const Json, member, json->members) {
        const char *const key = json->kind == JSON_KIND_OBJECT ? mended(arena, member->key) : NULL;
        json_t *const part = new_value(arena, member);
        if ((key != NULL ? json_object_set_new_nocheck(value, key, part)
                         : json_array_append_new(value, part)) != 0)
            arena_abandon(arena, WORK_OUT_OF_MEMORY);
        fill_value(arena, part, member);
    }
}

typedef struct {
    Text text;
    const char *bytes;
    size_t length;
    bool is_short;
} Dump;

static void add_piece(void *context)
{
    Dump *const dump = context;
    text_add_bytes(&dump->text, dump->bytes, dump->length);
}

/* A jump would leak what Jansson holds, and it overlooks a failure within a key, so that is noted here. */
static int take_piece(const char *bytes, size_t length, void *context)
{
    Dump *const dump = context;
    dump->bytes = bytes;
    dump->length = length;
    if (dump->text.length + length < dump->text.capacity)
        add_piece(dump);
    else
        dump->is_short |= arena_run(dump->text.arena, add_piece, dump) != WORK_FINISHED;
    return 0;
}

const char *json_to_text(Arena *arena, const Json *json, JsonLayout layout)
{
    Arena *const scratch = arena_new(arena);
    json_t *const value = arena_own(scratch, new_value(scratch, json), release_value);
    fill_value(scratch, value, json);
    const size_t flags =
        JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) | (layout == JSON_INDENTED ? JSON_INDENT(2) : JSON_COMPACT);
    Dump dump = {.text.arena = arena};
    if (json_dump_callback(value, take_piece, &dump, flags) != 0 || dump.is_short)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    text_add(&dump.text, layout == JSON_INDENTED ? "\n" : "");
    arena_free(scratch);
    return dump.text.bytes;
}

static void copy_members(Json *to, json_t *value);

static void copy_value(Json *to, const char *key, json_t *value)
{
    if (json_is_object(value) || json_is_array(value))
        copy_members(json_is_array(value) ? json_add_list(to, key) : json_add_object(to, key), value);
    else if (json_is_integer(value))
        json_add_whole(to, key, json_integer_value(value));
    else if (json_is_real(value))
        json_add_real(to, key, json_real_value(value));
    else if (json_is_boolean(value))
        json_add_flag(to, key, json_is_true(value));
    else
        json_add_text(to, key, json_string_value(value));
}

static void copy_members(Json *to, json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        copy_value(to, NULL, json_array_get(value, i));
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at))
        copy_value(to, json_object_iter_key(at), json_object_iter_value(at));
}

Json *json_from_text(Arena *arena, const char *text, size_t length)
{
    Arena *const scratch = arena_new(arena);
    errno = 0;
    json_t *const value = json_loadb(text, length, 0, NULL);
    Json *json = NULL;
    if (value != NULL)
        arena_own(scratch, value, release_value);
    if (errno == ENOMEM)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    if (value != NULL) {
        json = json_new(arena, json_is_array(value) ? JSON_KIND_LIST : JSON_KIND_OBJECT);
        copy_members(json, value);
    }
    arena_free(scratch);
    return json;
}
