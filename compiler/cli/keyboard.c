/* Reads lines, through an editor if a person is typing them. */
#include "cli/keyboard.h"

#include "cli/terminal.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_ENTRY = 1 << 16 };

struct Keyboard {
    LineEditor *editor; /* Made when it is first needed, and only for a terminal. */
    Text line;
};

Keyboard *keyboard_new(Arena *arena)
{
    Keyboard *const keyboard = NEW(arena, Keyboard);
    keyboard->line.arena = arena;
    return keyboard;
}

static bool is_at_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

/* What comes from a file is shown after its prompt, so that the output reads as the game did. */
static const char *read_plain(Text *line)
{
    fputs(PROMPT, stdout);
    fflush(stdout);
    int byte = getchar();
    if (byte == EOF)
        return NULL;
    text_shorten(line, 0);
    for (; byte != EOF && byte != '\n' && line->length < LONGEST_ENTRY; byte = getchar())
        text_add_bytes(line, &(char){(char)(iscntrl(byte) ? ' ' : byte)}, 1);
    if (!is_at_terminal())
        puts(text_string(line));
    return text_string(line);
}

const char *read_entry(Keyboard *keyboard)
{
    if (keyboard->editor == NULL && is_at_terminal())
        keyboard->editor = line_editor_new(keyboard->line.arena);
    fflush(stdout);
    const char *const line =
        keyboard->editor != NULL ? read_edited_line(keyboard->editor) : read_plain(&keyboard->line);
    if (line == NULL)
        putchar('\n');
    return line;
}
