/* Builds JSON values, and looks in them. */
#include "base/json.h"

#include <string.h>

Json *json_new(Arena *arena, JsonKind list_or_object)
{
    Json *const json = NEW(arena, Json);
    *json = (Json){.kind = list_or_object, .arena = arena};
    return json;
}

static Json *add(Json *to, const char *key, JsonKind kind)
{
    Json *const member = json_new(to->arena, kind);
    member->key = arena_text(to->arena, key);
    PUSH(to->arena, to->members, member);
    return member;
}

Json *json_add_object(Json *to, const char *key)
{
    return add(to, key, JSON_KIND_OBJECT);
}

Json *json_add_list(Json *to, const char *key)
{
    return add(to, key, JSON_KIND_LIST);
}

void json_add_null(Json *to, const char *key)
{
    add(to, key, JSON_KIND_NULL);
}

void json_add_flag(Json *to, const char *key, bool flag)
{
    add(to, key, JSON_KIND_FLAG)->flag = flag;
}

void json_add_whole(Json *to, const char *key, int64_t whole)
{
    add(to, key, JSON_KIND_WHOLE)->whole = whole;
}

void json_add_real(Json *to, const char *key, double real)
{
    add(to, key, JSON_KIND_REAL)->real = real;
}

void json_add_text(Json *to, const char *key, const char *text)
{
    add(to, key, text != NULL ? JSON_KIND_TEXT : JSON_KIND_NULL)->text = arena_text(to->arena, text);
}

void json_add_texts(Json *to, const char *key, StringList texts)
{
    Json *const list = json_add_list(to, key);
    EACH (const char, text, texts)
        json_add_text(list, NULL, text);
}

const Json *json_member(const Json *object, const char *key, JsonKind kind)
{
    if (object == NULL || object->kind != JSON_KIND_OBJECT)
        return NULL;
    EACH (const Json, member, object->members) {
        if (strcmp(member->key, key) == 0)
            return member->kind == kind ? member : NULL;
    }
    return NULL;
}
