/* The table of characters that tools/list_characters.c writes. */
#ifndef RAMROD_WEB_ENGINE_SYSTEM_CHARACTERS_H
#define RAMROD_WEB_ENGINE_SYSTEM_CHARACTERS_H

#include "base/text.h"

/* Characters that are alike, up to the first of the next run. */
typedef struct {
    int32_t first;
    uint8_t width, class;
    const char *folded; /* NULL if folding leaves them alone. */
} CharacterRun;

extern const CharacterRun character_runs[];
extern const size_t character_run_count;

#endif
