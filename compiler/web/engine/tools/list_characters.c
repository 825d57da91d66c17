/* Writes what the native program knows of every character, as C for system/characters.h. Browsers cannot
 * fold case or measure width, and each has its own version of Unicode. */
#include "libraries/unicode.h"

#include <stdio.h>
#include <string.h>

enum { LAST_CHARACTER = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

static const char *describe(Arena *arena, int32_t character)
{
    Text text = {.arena = arena}, facts = {.arena = arena};
    text_add_character(&text, character);
    text_format(&facts, "%d, %d, ", character_width(character), character_class(character));
    const char *folded = folded_text(arena, text.bytes);
    if (strcmp(folded, composed_text(arena, text.bytes)) == 0)
        return arena_format(arena, "%sNULL", facts.bytes);
    for (text_add(&facts, "\""); *folded != '\0'; folded++)
        text_format(&facts, "\\%o", (unsigned char)*folded);
    return arena_format(arena, "%s\"", facts.bytes);
}

static void list_runs(void *context)
{
    const char *last = "";
    Arena *scratch = NULL;
    puts("#include \"web/engine/system/characters.h\"\nconst CharacterRun character_runs[] = {");
    for (int32_t character = 0; character <= LAST_CHARACTER; character++) {
        if (character % 256 == 0) {
            arena_free(scratch);
            scratch = arena_new(context);
        }
        if (character >= FIRST_SURROGATE && character <= LAST_SURROGATE)
            continue;
        const char *const facts = describe(scratch, character);
        if (strcmp(facts, last) != 0)
            printf("{%d, %s},\n", character, last = arena_text(context, facts));
    }
    puts("};\nconst size_t character_run_count = COUNT_OF(character_runs);");
}

int main(void)
{
    Arena *const arena = arena_new(NULL);
    const bool is_listed = arena != NULL && arena_run(arena, list_runs, arena) == WORK_FINISHED;
    arena_free(arena);
    return is_listed && fflush(stdout) == 0 ? 0 : 1;
}
