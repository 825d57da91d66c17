/* A person's keyboard, which may also be a pipe or a file. */
#ifndef RAMROD_CLI_KEYBOARD_H
#define RAMROD_CLI_KEYBOARD_H

#include "base/text.h"

typedef struct Keyboard Keyboard;

Keyboard *keyboard_new(Arena *arena);
/* Prompts for a line, which lasts until the next call; NULL at the end of the input. */
const char *read_entry(Keyboard *keyboard);

#endif
