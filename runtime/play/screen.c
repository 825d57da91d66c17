/* Writes text in styles. */
#include "play/screen.h"

enum { SIDE_STYLES = 6 };

RrStyle rr_side_style(RrSide side)
{
    return side < 0 ? RR_BOLD : (RrStyle)(RR_FIRST_SIDE_STYLE + side % SIDE_STYLES);
}

void rr_show(RrScreen *screen, RrStyle style, const char *format, ...)
{
    static const char *const codes[] = {"0",   "1",    "2",    "3",    "31",   "33",   "32",
                                        "1;7", "1;36", "1;35", "1;33", "1;32", "1;34", "1;31"};
    const bool is_styled = screen->has_colour && style != RR_PLAIN;
    if (is_styled)
        text_format(&screen->text, "\033[%sm", codes[style]);
    va_list arguments;
    va_start(arguments, format);
    text_add(&screen->text, arena_vformat(screen->text.arena, format, arguments));
    va_end(arguments);
    if (is_styled)
        text_add(&screen->text, "\033[0m");
}

void rr_show_report_line(void *context, const RrReportLine *line)
{
    static const RrStyle styles[RR_REPORT_END + 1] = {
        [RR_REPORT_TURN] = RR_BOLD,   [RR_REPORT_PHASE] = RR_BOLD,       [RR_REPORT_ROLL] = RR_FAINT,
        [RR_REPORT_VALUE] = RR_FAINT, [RR_REPORT_EFFECT] = RR_YELLOW,    [RR_REPORT_LOSS] = RR_RED,
        [RR_REPORT_SAY] = RR_ITALIC,  [RR_REPORT_CORRECTION] = RR_GREEN, [RR_REPORT_END] = RR_BOLD};
    RrScreen *screen = context;
    if (screen->report != NULL)
        rr_add_detailed_line(screen->report, line);
    if (line->turn == 0 && !screen->has_reported)
        rr_show(screen, RR_BOLD, "\nBefore the first turn\n");
    screen->has_reported = true;
    if (line->kind == RR_REPORT_TURN || line->kind == RR_REPORT_END)
        rr_show(screen, RR_PLAIN, "\n");
    rr_show(screen, styles[line->kind], "%*s%s", 2 * line->depth, "", line->text);
    rr_show(screen, RR_PLAIN, "\n");
}
