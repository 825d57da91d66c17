/* What a game shows a person, gathered as text for the front end to print. */
#ifndef RAMROD_PLAY_SCREEN_H
#define RAMROD_PLAY_SCREEN_H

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

typedef struct {
    Text text;       /* Its arena also serves for scratch. */
    bool has_colour; /* By a terminal's escapes. */
    int32_t width;
    Json *report; /* A list that gets the report's lines too, or NULL. */
    bool has_reported;
} RrScreen;

void rr_show(RrScreen *screen, RrStyle style, const char *format, ...) __attribute__((format(printf, 3, 4)));
RrStyle rr_side_style(RrSide side);
/* An RrReportSink, whose context is the screen. */
void rr_show_report_line(void *context, const RrReportLine *line);

#endif
