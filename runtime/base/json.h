/* A JSON value as a tree in an arena. libraries/json_text.h writes and reads it. */
#ifndef RAMROD_BASE_JSON_H
#define RAMROD_BASE_JSON_H

#include "base/text.h"

typedef enum {
    JSON_KIND_NULL,
    JSON_KIND_FLAG,
    JSON_KIND_WHOLE,
    JSON_KIND_REAL,
    JSON_KIND_TEXT,
    JSON_KIND_LIST,
    JSON_KIND_OBJECT
} JsonKind;

typedef struct Json Json;

struct Json {
    JsonKind kind;
    const char *key; /* Of an object's member. */
    union {
        bool flag;
        int64_t whole;
        double real;
        const char *text;
        Arena *arena; /* Of a list or an object. */
    };
    LIST(Json *) members;
};

Json *json_new(Arena *arena, JsonKind list_or_object);

/* Each adds to an object under a key that it lacks, or to a list with no key. Keys and text are copied. */
Json *json_add_object(Json *to, const char *key);
Json *json_add_list(Json *to, const char *key);
void json_add_null(Json *to, const char *key);
void json_add_flag(Json *to, const char *key, bool flag);
void json_add_whole(Json *to, const char *key, int64_t whole);
void json_add_real(Json *to, const char *key, double real);
/* With no text, it adds null. */
void json_add_text(Json *to, const char *key, const char *text);
void json_add_texts(Json *to, const char *key, StringList texts);

/* NULL unless `object` is one, and has a member of that key and kind. */
const Json *json_member(const Json *object, const char *key, JsonKind kind);

#endif
