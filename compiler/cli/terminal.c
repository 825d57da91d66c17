/* A POSIX terminal, with libedit. */
#include "cli/terminal.h"

#include <histedit.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REMEMBERED_LINES = 200 };

struct LineEditor {
    EditLine *lines;
    History *history;
};

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t is_catching, is_interrupted;

static void release_editor(void *context)
{
    const LineEditor *const editor = context;
    if (editor->lines != NULL)
        el_end(editor->lines);
    if (editor->history != NULL)
        history_end(editor->history);
}

static const char *prompt_of(EditLine *lines)
{
    (void)lines;
    return PROMPT;
}

LineEditor *line_editor_new(Arena *arena)
{
    LineEditor *const editor = arena_own(arena, NEW(arena, LineEditor), release_editor);
    setlocale(LC_CTYPE, "");
    editor->lines = el_init("ramrod", stdin, stdout, stderr);
    if (editor->lines == NULL)
        return NULL;
    el_set(editor->lines, EL_PROMPT, prompt_of);
    el_set(editor->lines, EL_EDITOR, "emacs");
    el_set(editor->lines, EL_SIGNAL, 1); /* So that Ctrl-C leaves the terminal as it was. */
    editor->history = history_init();
    if (editor->history != NULL) {
        history(editor->history, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
        el_set(editor->lines, EL_HIST, history, editor->history);
    }
    return editor;
}

const char *read_edited_line(LineEditor *editor)
{
    int length = 0;
    const char *const line = el_gets(editor->lines, &length);
    if (line != NULL && length > 1 && editor->history != NULL)
        history(editor->history, &(HistEvent){0}, H_ENTER, line);
    return length > 0 ? line : NULL;
}

int32_t terminal_width(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    static const char notice[] = "\nStopping, with the games that have ended; Ctrl-C again gives up.\n";
    is_interrupted = true;
    if (write(STDERR_FILENO, notice, sizeof notice - 1) < 0)
        return;
}

void catch_interrupt(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    if (!is_catching)
        sigaction(SIGINT, &action, NULL);
    is_catching = true;
}

bool was_interrupted(void)
{
    return is_interrupted;
}

void survive_file_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}
