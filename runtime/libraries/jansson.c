/* Writes and reads JSON through Jansson. */
#include "libraries/json_text.h"
#include "libraries/unicode.h"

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
    char *const copy = arena_text(arena, text);
    for (size_t at = 0, length = strlen(copy), size; at<length; at += size> 0 ? size : 1) {
        if ((size = read_character(copy + at, length - at, &(int32_t){0})) == 0)
            copy[at] = '?';
    }
    return copy;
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
        return json_string(mended(arena, json->text));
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
        if ((key != NULL ? json_object_set_new(value, key, part) : json_array_append_new(value, part)) != 0)
            arena_abandon(arena, WORK_OUT_OF_MEMORY);
        fill_value(arena, part, member);
    }
}

const char *json_to_text(Arena *arena, const Json *json, JsonLayout layout)
{
    Arena *const scratch = arena_new(arena);
    json_t *const value = arena_own(scratch, new_value(scratch, json), release_value);
    fill_value(scratch, value, json);
    const size_t flags = JSON_REAL_PRECISION(15) | (layout == JSON_INDENTED ? JSON_INDENT(2) : JSON_COMPACT);
    /* Jansson can drop part of a key in silence when its own buffer will not grow, so it is given ours. */
    const size_t length = json_dumpb(value, NULL, 0, flags | JSON_ENCODE_ANY);
    char *const text = arena_alloc(arena, length + 2);
    if (length == 0 || json_dumpb(value, text, length, flags | JSON_ENCODE_ANY) != length)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    text[length] = layout == JSON_INDENTED ? '\n' : '\0';
    arena_free(scratch);
    return text;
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
