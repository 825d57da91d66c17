/* Picks entries out of an offer, and writes it for a terminal. Neither knows one list from another. */
#include "lookup/offer.h"

#include "libraries/unicode.h"

#include <ctype.h>
#include <string.h>

enum { LINE_WIDTH = 110, WIDEST_NAME = 36 };

static const char *text_of(const Json *entry, const char *key)
{
    const Json *const member = json_member(entry, key, JSON_KIND_TEXT);
    return member != NULL ? member->text : "";
}

/* With a dot at each end, and no quotes, which the shell has usually taken away. */
static const char *steps_key(Arena *arena, const char *name)
{
    Text key = {.arena = arena};
    for (const char *at = arena_format(arena, ".%s.", name_key(arena, name)); *at != '\0'; at++)
        text_add_bytes(&key, at, *at != '"');
    return text_string(&key);
}

static bool is_wanted(Arena *arena, const Json *entry, const char *key, Suggestion *suggestion)
{
    const char *const name = text_of(entry, "name"), *const dot = strrchr(name, '.');
    suggestion_consider(suggestion, name, (Span){0});
    suggestion_consider(suggestion, dot != NULL ? dot + 1 : NULL, (Span){0});
    bool is_within = false;
    const Json *const members = json_member(entry, "members", JSON_KIND_LIST);
    for (size_t i = 0; members != NULL && i < members->members.count; i++)
        is_within |= is_wanted(arena, members->members.items[i], key, suggestion);
    return is_within || strstr(steps_key(arena, name), key) != NULL;
}

bool narrow_offer(Arena *arena, Json *offer, Suggestion *wanted)
{
    const char *const key = steps_key(arena, wanted->wanted);
    bool is_found = false;
    EACH (Json, list, offer->members) {
        if (list->kind != JSON_KIND_LIST)
            continue;
        suggestion_consider(wanted, list->key, (Span){0});
        const bool is_all_wanted = strcmp(steps_key(arena, list->key), key) == 0;
        size_t kept = 0;
        EACH (Json, entry, list->members) {
            if (is_all_wanted || is_wanted(arena, entry, key, wanted))
                list->members.items[kept++] = entry;
        }
        list->members.count = kept;
        is_found |= is_all_wanted || kept > 0;
    }
    return is_found;
}

/* Goes on from `margin`, and breaks lines between words. */
static void add_wrapped(Text *out, const char *text, int32_t margin)
{
    int32_t column = margin;
    for (const char *word = text; *word != '\0'; word += strspn(word, " \n")) {
        const size_t length = strcspn(word, " \n");
        const int32_t width = (int32_t)text_width(word, length);
        if (column > margin && column + 1 + width > LINE_WIDTH) {
            text_format(out, "\n%*s", margin, "");
            column = margin;
        }
        text_format(out, "%s%.*s", column > margin ? " " : "", (int)length, word);
        column += width + (column > margin);
        word += length;
    }
    text_add(out, "\n");
}

static const char *first_sentence(Arena *arena, const char *prose)
{
    const char *end = prose;
    while (*end != '\0' &&
           !(*end == '.' && (end[1] == ' ' || end[1] == '\n') && isupper((unsigned char)end[2])))
        end++;
    return arena_copy(arena, prose, (size_t)(end - prose) + (*end == '.'));
}

static void add_entry(Text *out, const Json *entry, int32_t name_width, bool in_full)
{
    Arena *const arena = out->arena;
    const Json *const line = json_member(entry, "line", JSON_KIND_WHOLE);
    const char *const prose = text_of(entry, "prose");
    const char *const paragraphs[] = {
        text_of(entry, "summary"),
        *prose == '\0' ? "" : arena_format(arena, "## %s", in_full ? prose : first_sentence(arena, prose)),
        in_full && line != NULL ? arena_format(arena, "(%s:%d)", text_of(entry, "file"), (int)line->whole)
                                : ""};
    const int32_t margin = name_width + 4;
    text_format(out, "  %s", text_of(entry, "name"));
    int32_t column = 2 + display_width(text_of(entry, "name"));
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
        if (*paragraphs[i] == '\0')
            continue;
        const bool fits = column + 2 <= margin;
        text_format(out, "%s%*s", fits ? "" : "\n", fits ? margin - column : margin, "");
        add_wrapped(out, paragraphs[i], margin);
        column = 0;
    }
    text_add(out, column > 0 ? "\n" : "");
}

const char *offer_text(Arena *arena, const Json *offer, bool in_full)
{
    Text out = {.arena = arena};
    text_format(&out, "%s\n", text_of(offer, "title"));
    EACH (const Json, list, offer->members) {
        if (list->kind != JSON_KIND_LIST || list->members.count == 0)
            continue;
        text_format(&out, "\n%c%s\n", toupper((unsigned char)*list->key), list->key + 1);
        int32_t widest = 0;
        EACH (const Json, entry, list->members) {
            const int32_t width = display_width(text_of(entry, "name"));
            widest = width > widest && width <= WIDEST_NAME ? width : widest;
        }
        EACH (const Json, entry, list->members)
            add_entry(&out, entry, widest, in_full);
    }
    return text_string(&out);
}
