/* The person's keyboard and screen, which may also be a pipe or a file. */
#ifndef RAMROD_PLAY_TERMINAL_H
#define RAMROD_PLAY_TERMINAL_H

#include "report/narrator.h"

typedef enum {
    RR_PLAIN,
    RR_BOLD,
    RR_FAINT,
    RR_ITALIC,
    RR_RED,
    RR_YELLOW,
    RR_GREEN,
    RR_MARKED,
    RR_FIRST_SIDE_STYLE
} RrStyle;

typedef struct RrTerminal RrTerminal;

RrTerminal *rr_terminal_new(bool has_colour);
void rr_terminal_free(RrTerminal *terminal);
int32_t rr_terminal_width(void);

void rr_show(const RrTerminal *terminal, RrStyle style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
RrStyle rr_side_style(RrSide side);
/* An RrReportSink, whose context is the terminal. */
void rr_show_report_line(void *context, const RrReportLine *line);

/* A line without the spaces round it, which lasts until the next call; NULL at the end of the input. */
const char *rr_read_line(RrTerminal *terminal, const char *prompt);

#endif
