/* Fills a request from JSON. */
#include "web/engine/bridge/shapes.h"

#include "support/files.h"

#include <ctype.h>
#include <string.h>

static bool is_in_camel_case(const char *name, const char *key)
{
    for (; *name != '\0'; name++, key++) {
        const bool starts_word = *name == '_';
        name += starts_word;
        if (*key != (starts_word ? toupper(*name) : *name))
            return false;
    }
    return *key == '\0';
}

/* Negative if it is none of them. */
static int32_t place_among(const char *const *choices, const Json *json)
{
    for (int32_t i = 0; json->kind == JSON_KIND_TEXT && choices[i] != NULL; i++) {
        if (strcmp(choices[i], json->text) == 0)
            return i;
    }
    return -1;
}

static bool read_wide(const Json *json, uint64_t *number)
{
    if (json->kind == JSON_KIND_TEXT)
        return parse_whole_number(json->text, number);
    *number = (uint64_t)json->whole;
    return json->kind == JSON_KIND_WHOLE && json->whole >= 0;
}

static bool read_words(Arena *arena, const Json *list, RamrodWords *words)
{
    StringList texts = {0};
    EACH (const Json, item, list->members) {
        if (item->kind != JSON_KIND_TEXT)
            return false;
        PUSH(arena, texts, item->text);
    }
    *words = (RamrodWords){texts.items, texts.count};
    return list->kind == JSON_KIND_LIST;
}

/* JSON cannot carry bytes, so for each path it names a file on the host's disk that has them. */
static bool read_files(Arena *arena, const Json *object, RamrodFiles *files)
{
    if (object->kind != JSON_KIND_OBJECT)
        return false;
    RamrodFile *const items = NEW_ARRAY(arena, RamrodFile, object->members.count);
    files->items = items;
    EACH (const Json, member, object->members) {
        RamrodFile *const file = &items[files->count++];
        file->path = member->key;
        if (member->kind == JSON_KIND_TEXT)
            file->bytes = own_text(arena, platform_read_file(member->text, SIZE_MAX, &file->length));
        if (file->bytes == NULL)
            return false;
    }
    return true;
}

static bool read_points(Arena *arena, const Json *list, RamrodPoints *points)
{
    static const Field fields[] = {FIELD(RamrodPoint, x), FIELD(RamrodPoint, y), {0}};
    RamrodPoint *const items = NEW_ARRAY(arena, RamrodPoint, list->members.count);
    points->items = items;
    EACH (const Json, item, list->members) {
        if (item->kind != JSON_KIND_OBJECT ||
            fill_fields(arena, fields, item, &items[points->count++]) != NULL)
            return false;
    }
    return list->kind == JSON_KIND_LIST;
}

static bool read_formats(const Json *list, RamrodFormats formats)
{
    EACH (const Json, item, list->members) {
        const int32_t format = place_among(format_names, item);
        if (format < 0)
            return false;
        formats[format] = true;
    }
    return list->kind == JSON_KIND_LIST;
}

static const char *read_field(Arena *arena, const Field *field, const Json *json, void *into)
{
    bool fits = false;
    switch (field->kind) {
    case FIELD_FLAG:
        fits = json->kind == JSON_KIND_FLAG;
        *(bool *)into = fits && json->flag;
        break;
    case FIELD_WHOLE:
        *(int32_t *)into = (int32_t)json->whole;
        fits = json->kind == JSON_KIND_WHOLE && *(int32_t *)into == json->whole;
        break;
    case FIELD_WIDE:
        fits = read_wide(json, into);
        break;
    case FIELD_REAL:
        fits = json->kind == JSON_KIND_REAL || json->kind == JSON_KIND_WHOLE;
        *(double *)into = json->kind == JSON_KIND_REAL ? json->real : (double)json->whole;
        break;
    case FIELD_TEXT:
        fits = json->kind == JSON_KIND_TEXT;
        *(const char **)into = json->text;
        break;
    case FIELD_WORDS:
        fits = read_words(arena, json, into);
        break;
    case FIELD_FILES:
        fits = read_files(arena, json, into);
        break;
    case FIELD_POINTS:
        fits = read_points(arena, json, into);
        break;
    case FIELD_FORMATS:
        fits = read_formats(json, into);
        break;
    case FIELD_CHOICE:
        *(int32_t *)into = place_among(field->choices, json);
        fits = *(int32_t *)into >= 0;
        break;
    case FIELD_PART:
        return json->kind == JSON_KIND_OBJECT ? fill_fields(arena, field->fields, json, into) : json->key;
    case FIELD_LEFT_OUT:
        break;
    }
    return fits ? NULL : json->key;
}

const char *fill_fields(Arena *arena, const Field *fields, const Json *object, void *into)
{
    EACH (const Json, member, object->members) {
        const Field *field = fields;
        while (field->name != NULL && !is_in_camel_case(field->name, member->key))
            field++;
        const char *const misfit = field->name != NULL
                                       ? read_field(arena, field, member, (char *)into + field->offset)
                                       : member->key;
        if (misfit != NULL)
            return misfit;
    }
    return NULL;
}
