/* Characters through the C library and a table, and composing and encodings through the host. */
#include "web/engine/system/characters.h"

#include "libraries/unicode.h"
#include "web/engine/system/host.h"

#include <limits.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

enum { FIRST_FOLLOWER = 0x80, FIRST_LEADER = 0xC0, PAST_LEADERS = 0xF8 };

FROM_HOST(compose) int32_t host_compose(const char *text);
FROM_HOST(decode) int32_t host_decode(const char *encoding, const char *bytes, size_t length, bool *is_whole);
/* Negative if it cannot. */
FROM_HOST(encode) int32_t host_encode(const char *encoding, const char *text);

__attribute__((constructor)) static void choose_utf8(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

size_t read_character(const char *text, size_t length, int32_t *character)
{
    const size_t size = mbrtowc(character, text, length, &(mbstate_t){0});
    if (size <= length)
        return size > 0 ? size : 1;
    *character = -1;
    return 0;
}

void text_add_character(Text *text, int32_t character)
{
    char bytes[MB_LEN_MAX];
    const size_t size = wcrtomb(bytes, character, NULL);
    text_add_bytes(text, bytes, size <= sizeof bytes ? size : 0);
}

bool starts_character(char byte)
{
    const unsigned char value = (unsigned char)byte;
    return value < FIRST_FOLLOWER || (value >= FIRST_LEADER && value < PAST_LEADERS);
}

static const CharacterRun *run_of(int32_t character)
{
    size_t low = 0, high = character_run_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(character_runs[middle].first <= character ? &low : &high) = middle;
    }
    return &character_runs[low];
}

int32_t character_width(int32_t character)
{
    return run_of(character)->width;
}

CharacterClass character_class(int32_t character)
{
    return (CharacterClass)run_of(character)->class;
}

const char *composed_text(Arena *arena, const char *text)
{
    return take_text(arena, host_compose(text));
}

const char *folded_text(Arena *arena, const char *text)
{
    Text folded = {.arena = arena};
    for (size_t size = 0; *text != '\0'; text += size) {
        int32_t character = 0;
        size = character_size(text);
        read_character(text, size, &character);
        const char *const other = run_of(character)->folded;
        text_add_bytes(&folded, other != NULL ? other : text, other != NULL ? strlen(other) : size);
    }
    return composed_text(arena, text_string(&folded));
}

bool text_add_decoded(Text *text, const char *encoding, const char *bytes, size_t length)
{
    bool is_whole = false;
    const int32_t decoded = host_decode(encoding, bytes, length, &is_whole);
    text_add_bytes(text, take_text(text->arena, decoded), (size_t)decoded);
    return is_whole;
}

bool text_add_encoded(Text *bytes, const char *encoding, const char *text)
{
    const int32_t length = host_encode(encoding, text);
    if (length >= 0)
        text_add_bytes(bytes, take_text(bytes->arena, length), (size_t)length);
    return length >= 0;
}
