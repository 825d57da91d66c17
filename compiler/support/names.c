/* Comparing names: exactly, by their keys, and loosely, to suggest what was meant. */
#include "support/compilation.h"

#include "base/extremes.h"
#include "libraries/unicode.h"

#include <string.h>

/* The full-width forms of ASCII, from East Asian keyboards. */
enum { WIDE_FIRST = 0xFF01, WIDE_LAST = 0xFF5E };

static int32_t plain_character(int32_t character)
{
    switch (character) {
    case U'‘':
    case U'’':
    case U'‚':
    case U'′':
    case U'´':
    case U'ʼ':
        return '\'';
    case U'“':
    case U'”':
    case U'„':
    case U'″':
        return '"';
    case U'−':
        return '-';
    default:
        break;
    }
    if (character >= WIDE_FIRST && character <= WIDE_LAST)
        return character - WIDE_FIRST + '!';
    const CharacterClass class = character_class(character);
    return class == CHARACTER_DASH ? '-' : class == CHARACTER_SPACE ? ' ' : character;
}

static char *folded(Arena *arena, const char *name)
{
    size_t length = 0;
    unsigned char bits = 0;
    for (; name[length] != '\0'; length++)
        bits |= (unsigned char)name[length];
    Text plain = {.arena = arena};
    size_t size = bits >= 0x80;
    for (size_t at = 0; size > 0 && at < length; at += size) {
        int32_t character = 0;
        if ((size = read_character(name + at, length - at, &character)) > 0)
            text_add_character(&plain, plain_character(character));
    }
    return size > 0 ? arena_text(arena, folded_text(arena, plain.bytes)) : arena_copy(arena, name, length);
}

const char *name_key(Arena *arena, const char *name)
{
    char *key = folded(arena, name), *to = key;
    for (const char *from = key; *from != '\0'; from++) {
        if (*from != ' ' && *from != '\t')
            *to++ = (char)(*from >= 'A' && *from <= 'Z' ? *from - 'A' + 'a' : *from);
        else if (to > key && to[-1] != ' ')
            *to++ = ' ';
    }
    if (to > key && to[-1] == ' ')
        to--;
    *to = '\0';
    return key;
}

enum { LONGEST_COMPARED = 64 };

/* A name without the differences that no one would count as a slip. */
static size_t simplify(const char *name, char simple[LONGEST_COMPARED])
{
    size_t length = 0;
    for (; *name != '\0' && length < LONGEST_COMPARED; name++)
        if (strchr(" _-", *name) == NULL)
            simple[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    return length;
}

/* Letters added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    int64_t rows[3][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = (int64_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        int64_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = (int64_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return (size_t)rows[a_length % 3][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name, Span declared)
{
    if (name == NULL || strcmp(name, suggestion->wanted) == 0)
        return;
    char wanted[LONGEST_COMPARED], offered[LONGEST_COMPARED];
    size_t wanted_length = simplify(suggestion->wanted, wanted), offered_length = simplify(name, offered);
    size_t shorter = (size_t)smaller((int64_t)wanted_length, (int64_t)offered_length),
           longer = wanted_length + offered_length - shorter;
    size_t tolerance = (size_t)smaller((int64_t)longer / 3, 3);
    bool is_prefix = shorter >= 4 && memcmp(wanted, offered, shorter) == 0;
    if (longer - shorter > tolerance && !is_prefix)
        return;
    size_t distance = edit_distance(wanted, wanted_length, offered, offered_length);
    if ((distance > tolerance && !is_prefix) ||
        (suggestion->best != NULL && distance >= suggestion->best_distance))
        return;
    suggestion->best = name;
    suggestion->best_span = declared;
    suggestion->best_distance = distance;
}

bool add_suggestion(Compilation *c, Diagnostic *diagnostic, const Suggestion *suggestion)
{
    if (suggestion->best == NULL)
        return false;
    if (suggestion->best_span.source == NULL)
        add_hint(c, diagnostic, "did you mean \"%s\"?", suggestion->best);
    else
        add_hint(c, diagnostic, "did you mean \"%s\"? (%s)", suggestion->best,
                 span_place(c->arena, suggestion->best_span));
    return true;
}
