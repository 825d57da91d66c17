/* Writes in colour, and reads lines through libedit. */
#include "play/terminal.h"

#include "record/buffer.h"

#include <ctype.h>
#include <histedit.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { SIDE_STYLES = 6, REMEMBERED_LINES = 200, USUAL_WIDTH = 80, LONGEST_ENTRY = 1 << 16 };

struct RrTerminal {
    bool has_colour;
    bool has_reported;
    EditLine *editor; /* Made when it is first needed, and only for a keyboard. */
    History *history;
    const char *prompt;
    RrBuffer line;
};

RrTerminal *rr_terminal_new(bool has_colour)
{
    RrTerminal *terminal = rr_allocate(1, sizeof *terminal);
    terminal->has_colour = has_colour;
    return terminal;
}

void rr_terminal_free(RrTerminal *terminal)
{
    if (terminal->editor != NULL)
        el_end(terminal->editor);
    if (terminal->history != NULL)
        history_end(terminal->history);
    free(terminal->line.bytes);
    free(terminal);
}

int32_t rr_terminal_width(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

RrStyle rr_side_style(RrSide side)
{
    return side < 0 ? RR_BOLD : (RrStyle)(RR_FIRST_SIDE_STYLE + side % SIDE_STYLES);
}

void rr_show(const RrTerminal *terminal, RrStyle style, const char *format, ...)
{
    static const char *const codes[] = {"0",   "1",    "2",    "3",    "31",   "33",   "32",
                                        "1;7", "1;36", "1;35", "1;33", "1;32", "1;34", "1;31"};
    const bool is_styled = terminal->has_colour && style != RR_PLAIN;
    if (is_styled)
        printf("\033[%sm", codes[style]);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    if (is_styled)
        fputs("\033[0m", stdout);
}

void rr_show_report_line(void *context, const RrReportLine *line)
{
    static const RrStyle styles[RR_REPORT_END + 1] = {
        [RR_REPORT_TURN] = RR_BOLD,   [RR_REPORT_PHASE] = RR_BOLD,    [RR_REPORT_ROLL] = RR_FAINT,
        [RR_REPORT_VALUE] = RR_FAINT, [RR_REPORT_EFFECT] = RR_YELLOW, [RR_REPORT_LOSS] = RR_RED,
        [RR_REPORT_SAY] = RR_ITALIC,  [RR_REPORT_END] = RR_BOLD};
    RrTerminal *terminal = context;
    if (line->turn == 0 && !terminal->has_reported)
        rr_show(terminal, RR_BOLD, "\nBefore the first turn\n");
    terminal->has_reported = true;
    if (line->kind == RR_REPORT_TURN || line->kind == RR_REPORT_END)
        putchar('\n');
    rr_show(terminal, styles[line->kind], "%*s%s", 2 * line->depth, "", line->text);
    putchar('\n');
}

static const char *current_prompt(EditLine *editor)
{
    RrTerminal *terminal = NULL;
    el_get(editor, EL_CLIENTDATA, &terminal);
    return terminal->prompt;
}

static void start_editor(RrTerminal *terminal)
{
    setlocale(LC_CTYPE, "");
    terminal->editor = el_init("ramrod", stdin, stdout, stderr);
    if (terminal->editor == NULL)
        return;
    el_set(terminal->editor, EL_CLIENTDATA, terminal);
    el_set(terminal->editor, EL_PROMPT, current_prompt);
    el_set(terminal->editor, EL_EDITOR, "emacs");
    el_set(terminal->editor, EL_SIGNAL, 1); /* So that Ctrl-C leaves the terminal as it was. */
    terminal->history = history_init();
    if (terminal->history == NULL)
        return;
    history(terminal->history, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    el_set(terminal->editor, EL_HIST, history, terminal->history);
}

static bool read_edited(RrTerminal *terminal)
{
    int length = 0;
    const char *line = el_gets(terminal->editor, &length);
    if (line == NULL || length <= 0)
        return false;
    if (length > 1 && terminal->history != NULL)
        history(terminal->history, &(HistEvent){0}, H_ENTER, line);
    rr_append(&terminal->line, "%s", line);
    return true;
}

/* What comes from a file is shown after its prompt, so that the output reads as the game did. */
static bool read_plain(RrTerminal *terminal)
{
    fputs(terminal->prompt, stdout);
    fflush(stdout);
    int byte = getchar();
    if (byte == EOF)
        return false;
    for (; byte != EOF && byte != '\n' && terminal->line.length < LONGEST_ENTRY; byte = getchar())
        rr_append_bytes(&terminal->line, &(char){(char)(iscntrl(byte) ? ' ' : byte)}, 1);
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        puts(terminal->line.bytes);
    return true;
}

const char *rr_read_line(RrTerminal *terminal, const char *prompt)
{
    if (terminal->editor == NULL && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        start_editor(terminal);
    terminal->prompt = prompt;
    RrBuffer *line = &terminal->line;
    rr_append_bytes(line, "", 0);
    rr_shorten(line, 0);
    fflush(stdout);
    if (!(terminal->editor != NULL ? read_edited(terminal) : read_plain(terminal))) {
        putchar('\n');
        return NULL;
    }
    while (line->length > 0 && isspace((unsigned char)line->bytes[line->length - 1]))
        rr_shorten(line, line->length - 1);
    return line->bytes + strspn(line->bytes, " \t");
}
