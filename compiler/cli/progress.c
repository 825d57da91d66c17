/* Draws a bar on standard error, if that is a terminal. */
#include "cli/progress.h"

#include "cli/output.h"
#include "cli/terminal.h"
#include "platform/machine.h"

#include <math.h>

enum { BAR_WIDTH = 24 };
static const double SECONDS_BETWEEN_DRAWINGS = 0.1, SECONDS_WITHOUT_A_BAR = 0.5;

void clear_progress(ProgressLine *line)
{
    if (line->is_shown)
        fputs("\r\033[K", stderr);
    line->is_shown = false;
}

static void draw_bar(const RrProgress *progress, double seconds)
{
    const double share = fmin((double)progress->done / (double)progress->total, 1);
    const double left = ceil(seconds * (1 - share) / share);
    for (int i = 0; i < BAR_WIDTH; i++)
        fputs(i < share * BAR_WIDTH ? "█" : "░", stderr);
    if (progress->activity == RR_CALCULATING && *progress->label == '\0')
        fprintf(stderr, " %3.0f%% of the work allowed; Ctrl-C stops it", floor(share * 100));
    else
        fprintf(stderr, " %3.0f%%  %.0f:%02.0f left  %.36s", floor(share * 100), floor(left / 60),
                fmod(left, 60), progress->label);
}

bool show_progress(void *context, const RrProgress *progress)
{
    ProgressLine *const line = context;
    const double now = platform_seconds();
    if (progress->activity != line->activity) {
        clear_progress(line);
        line->activity = progress->activity;
        line->started = line->told = line->drawn = now;
    }
    if (progress->activity == RR_PLAYING) {
        catch_interrupt();
        line->seconds_playing += now - line->told;
    }
    line->told = now;

    const bool is_long = progress->activity == RR_CALCULATING && now - line->started >= SECONDS_WITHOUT_A_BAR;
    const bool has_bar = (progress->activity == RR_PLAYING || is_long) && progress->done > 0 &&
                         progress->total > 0 && now - line->drawn >= SECONDS_BETWEEN_DRAWINGS;
    const bool has_notice = progress->activity == RR_OPTIMISING && line->expects_games && !line->is_shown;
    line->drawn = has_bar ? now : line->drawn;
    if ((has_bar || has_notice) && !was_interrupted() && is_terminal(stderr)) {
        fputs("\r\033[K", stderr);
        if (has_bar)
            draw_bar(progress, now - line->started);
        else
            fputs("Optimising the rules for a long run...", stderr);
        line->is_shown = true;
    }
    return !was_interrupted();
}
