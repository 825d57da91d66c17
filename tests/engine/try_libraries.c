/* Puts seeded, awkward text through runtime/libraries and prints what comes out. It is built natively and for
 * the browser's engine, and the two must print the same. */
#include "libraries/csv_text.h"
#include "libraries/hash.h"
#include "libraries/json_text.h"
#include "libraries/unicode.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3000 };

typedef struct {
    Arena *arena;
    uint64_t draws;
} Trial;

static uint64_t draw(Trial *trial)
{
    trial->draws++;
    return hash_bytes(&trial->draws, sizeof trial->draws, 0);
}

/* Up to `most` of the pieces, which are parted by bars. */
static const char *jumble(Trial *trial, const char *pieces, uint64_t most)
{
    StringList choices = {0};
    for (const char *at = pieces; *at != '\0'; at += strcspn(at, "|") + 1)
        PUSH(trial->arena, choices, arena_copy(trial->arena, at, strcspn(at, "|")));
    Text text = {.arena = trial->arena};
    for (uint64_t count = draw(trial) % (most + 1); count > 0; count--)
        text_add(&text, choices.items[draw(trial) % choices.count]);
    return text_string(&text);
}

static void show(const char *label, const char *text)
{
    printf(" %s=", label);
    for (; *text != '\0'; text++)
        printf(*text >= ' ' && *text <= '~' ? "%c" : "<%02x>", (unsigned char)*text);
}

static bool show_cell(void *arena, const char *bytes, size_t length, size_t end)
{
    show(arena_format(arena, "cell%zu", end), arena_copy(arena, length > 0 ? bytes : "", length));
    return true;
}

static bool show_row(void *arena, size_t end)
{
    show(arena_format(arena, "row%zu", end), "");
    return true;
}

static void try_csv(Trial *trial)
{
    const char *const text = jumble(trial, "a|é|𝄞|,|,|;|\t|\n| |\"|\"b\"|", 9);
    show("csv", text);
    const char separator = ",;\t"[draw(trial) % 3];
    const CsvListener listener = {show_cell, show_row, trial->arena};
    printf(" closed=%d", read_csv(trial->arena, text, strlen(text), separator, &listener));
    show("quoted", csv_quoted(trial->arena, text));
}

static void try_writing_json(Trial *trial)
{
    static const char pieces[] =
        "a|1|s|w|\"|\\|\\u001f|/|\n|\x1f|\x7f|é|𝄞|\u2028|\ufeff|\xff|\xe2\x82|__proto__|";
    Json *const json = json_new(trial->arena, JSON_KIND_OBJECT);
    json_add_whole(json, "9", (int64_t)draw(trial));
    Json *const list = json_add_list(json, jumble(trial, pieces, 3));
    json_add_text(list, NULL, jumble(trial, pieces, 6));
    const double digits = (double)((int64_t)draw(trial) >> 40);
    json_add_real(list, NULL, ldexp(digits, (int)(draw(trial) % 200) - 100));
    json_add_real(list, NULL, digits / (double)(draw(trial) % 4));
    json_add_object(list, NULL);
    json_add_list(list, NULL);
    json_add_flag(json, "2", true);
    const char *const text = json_to_text(trial->arena, json, JSON_INDENTED);
    show("written", text);
    show("again",
         json_to_text(trial->arena, json_from_text(trial->arena, text, strlen(text)), JSON_ONE_LINE));
}

static void try_reading_json(Trial *trial)
{
    static const char pieces[] =
        "0|1|-|.5|e3|e999|e-999|9223372036854775807|true|null|,| |[]|{|}|\"a\"|:|\"|"
        "{\"b\":1,\"b\":2}|\"\\u0000\"|\"\\ud800\"|\"\\ud834\\udd1e\"|\"\xff\"|\"\n\"|";
    const char *const text = arena_format(trial->arena, "[%s]", jumble(trial, pieces, 3));
    const Json *const json = json_from_text(trial->arena, text, strlen(text));
    show("json", text);
    show("read", json != NULL ? json_to_text(trial->arena, json, JSON_ONE_LINE) : "refused");
}

static void try_characters(Trial *trial)
{
    Text text = {.arena = trial->arena};
    text_add(
        &text,
        jumble(trial, "A|e|ß|ẞ|İ|Σ|ς|ᾈ|ǅ|Å|ﬁ|\u0301|\u0323|\u0345|\u00ad|\u200d|\u1100|\u1161|軍|🎲|", 5));
    const int32_t character = (int32_t)(draw(trial) % 0xD7FF) + 1;
    text_add_character(&text, character);
    show("text", text.bytes);
    show("composed", composed_text(trial->arena, text.bytes));
    show("folded", folded_text(trial->arena, text.bytes));
    printf(" width=%d class=%d", display_width(text.bytes), character_class(character));
}

static void try_encodings(Trial *trial)
{
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "KOI8-R"};
    static const unsigned char likely[] = {0,    0,    0,    1,    'a',  0x80, 0xA0,
                                           0xC2, 0xD8, 0xDC, 0xED, 0xF4, 0xFD, 0xFF};
    char bytes[10] = "";
    const size_t length = (size_t)(draw(trial) % (sizeof bytes - 1)) + 1;
    for (size_t i = 0; i < length; i++)
        printf("%02x", (unsigned char)(bytes[i] = (char)likely[draw(trial) % sizeof likely]));
    printf(" size=%zu starts=%d", read_character(bytes, length, &(int32_t){0}), starts_character(bytes[0]));
    Text text = {.arena = trial->arena}, encoded = {.arena = trial->arena};
    printf(" whole=%d", text_add_decoded(&text, encodings[draw(trial) % COUNT_OF(encodings)], bytes, length));
    printf(" hash=%" PRIx64, hash_bytes(text_string(&text), text.length, 0));
    if (trial->draws % 16 == 0 && text_add_encoded(&encoded, "WINDOWS-1252", jumble(trial, "a|é|€|’|軍|", 3)))
        show("encoded", text_string(&encoded));
}

static int by_first_letter(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

static void try_sorting(Trial *trial)
{
    char *const pairs = arena_text(trial->arena, jumble(trial, "a1|a2|a3|b1|b2|c1|c2|", 20));
    qsort(pairs, strlen(pairs) / 2, 2, by_first_letter);
    show("sorted", pairs);
}

static void try_all(void *root)
{
    static void (*const trials[])(Trial *) = {try_csv,        try_writing_json, try_reading_json,
                                              try_characters, try_encodings,    try_sorting};
    for (uint64_t round = 0; round < ROUNDS * COUNT_OF(trials); round++) {
        Trial trial = {arena_new(root), round << 16};
        trials[round % COUNT_OF(trials)](&trial);
        putchar('\n');
        arena_free(trial.arena);
    }
}

int main(void)
{
    Arena *const root = arena_new(NULL);
    const WorkEnding ending = arena_run(root, try_all, root);
    arena_free(root);
    return ending == WORK_FINISHED && fflush(stdout) == 0 ? 0 : 1;
}
