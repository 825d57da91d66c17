/* Reads lines, through libedit if a person is typing them. */
#include "cli/keyboard.h"

#include <ctype.h>
#include <histedit.h>
#include <locale.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REMEMBERED_LINES = 200, LONGEST_ENTRY = 1 << 16 };
static const char PROMPT[] = "> ";

struct Keyboard {
    EditLine *editor; /* Made when it is first needed, and only for a terminal. */
    History *history;
    Text line;
};

static void release_keyboard(void *context)
{
    const Keyboard *const keyboard = context;
    if (keyboard->editor != NULL)
        el_end(keyboard->editor);
    if (keyboard->history != NULL)
        history_end(keyboard->history);
}

Keyboard *keyboard_new(Arena *arena)
{
    Keyboard *const keyboard = NEW(arena, Keyboard);
    keyboard->line.arena = arena;
    return arena_own(arena, keyboard, release_keyboard);
}

int32_t terminal_width(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static bool is_at_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static const char *prompt_of(EditLine *editor)
{
    (void)editor;
    return PROMPT;
}

static void start_editor(Keyboard *keyboard)
{
    setlocale(LC_CTYPE, "");
    keyboard->editor = el_init("ramrod", stdin, stdout, stderr);
    if (keyboard->editor == NULL)
        return;
    el_set(keyboard->editor, EL_PROMPT, prompt_of);
    el_set(keyboard->editor, EL_EDITOR, "emacs");
    el_set(keyboard->editor, EL_SIGNAL, 1); /* So that Ctrl-C leaves the terminal as it was. */
    keyboard->history = history_init();
    if (keyboard->history == NULL)
        return;
    history(keyboard->history, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    el_set(keyboard->editor, EL_HIST, history, keyboard->history);
}

static const char *read_edited(const Keyboard *keyboard)
{
    int length = 0;
    const char *const line = el_gets(keyboard->editor, &length);
    if (line != NULL && length > 1 && keyboard->history != NULL)
        history(keyboard->history, &(HistEvent){0}, H_ENTER, line);
    return length > 0 ? line : NULL;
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
        start_editor(keyboard);
    fflush(stdout);
    const char *const line = keyboard->editor != NULL ? read_edited(keyboard) : read_plain(&keyboard->line);
    if (line == NULL)
        putchar('\n');
    return line;
}
