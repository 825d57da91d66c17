/* Describes the structs of ramrod_ops.h, so that one reader can fill any of them from JSON. */
#ifndef RAMROD_WEB_ENGINE_BRIDGE_SHAPES_H
#define RAMROD_WEB_ENGINE_BRIDGE_SHAPES_H

#include "base/json.h"
#include "ops/ramrod_ops.h"

typedef enum {
    FIELD_FLAG,
    FIELD_WHOLE,
    FIELD_WIDE,
    FIELD_REAL,
    FIELD_TEXT,
    FIELD_WORDS,
    FIELD_FILES,
    FIELD_POINTS,
    FIELD_FORMATS,
    FIELD_CHOICE,
    FIELD_PART,
    FIELD_LEFT_OUT
} FieldKind;

typedef struct Field Field;

/* A list of these ends with one that has no name. */
struct Field {
    const char *name; /* As in C. JSON has it in camel case. */
    size_t offset;
    FieldKind kind;
    const char *const *choices; /* In the order of the enum, and then NULL. */
    const Field *fields;        /* Of a part. */
};

/* clang-format off */
#define KIND_OF(field) \
    _Generic(field, bool: FIELD_FLAG, int32_t: FIELD_WHOLE, uint64_t: FIELD_WIDE, double: FIELD_REAL, \
             const char *: FIELD_TEXT, RamrodWords: FIELD_WORDS, RamrodFiles: FIELD_FILES, bool *: FIELD_FORMATS, \
             RamrodPoints: FIELD_POINTS)
#define FIELD(Type, field) {#field, offsetof(Type, field), .kind = KIND_OF(((Type *)0)->field)}
#define CHOICE(Type, field, ...) \
    {#field, offsetof(Type, field), FIELD_CHOICE, .choices = (const char *const[]){__VA_ARGS__, NULL}}
#define PART(Type, field, its_fields) {#field, offsetof(Type, field), FIELD_PART, .fields = its_fields}
/* For what means nothing in a page. */
#define LEFT_OUT(Type, field) {#field, offsetof(Type, field), .kind = FIELD_LEFT_OUT}
/* clang-format on */

typedef struct {
    const char *name;
    const Field *fields;
    size_t size; /* Of its request. */
    const RamrodResult *(*run)(const RamrodHost *host, const void *request);
} BridgedOperation;

/* Those that playing needs, and all the rest. Each list ends with one that has no name. */
extern const BridgedOperation table_operations[], workshop_operations[];
extern const char *const format_names[];

/* Fills a zeroed struct, and gives the key of whatever does not fit, or NULL. */
const char *fill_fields(Arena *arena, const Field *fields, const Json *object, void *into);
/* Of the game that "play" last started; "failed" if there is none. */
RamrodPlayState state_of_game(void);

#endif
