/* Gets ready for a long run of games, and keeps the user company during it. */
#include "cli/old_progress.h"

#include "cli/output.h"
#include "ops/players.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t interrupted;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    static const char notice[] = "\nFinishing the games in hand; Ctrl-C again gives up.\n";
    interrupted = 1;
    if (write(STDERR_FILENO, notice, sizeof notice - 1) < 0)
        return;
}

void catch_interrupt(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
}

bool is_interrupted(void)
{
    return interrupted != 0;
}

Progress start_progress(const char *label, uint64_t total)
{
    return (Progress){.label = label, .total = total, .started = seconds_now()};
}

bool watch_progress(void *context, const RrProgress *games)
{
    const uint64_t games_played = games->done;
    Progress *progress = context;
    if (is_interrupted() || !is_terminal(stderr))
        return !is_interrupted();
    if (games_played == 0)
        return true;
    double share = fmin((double)(progress->before + games_played) / (double)progress->total, 1);
    double left = ceil((seconds_now() - progress->started) * (1 - share) / share);
    fputs("\r\033[K", stderr);
    for (int i = 0; i < BAR_WIDTH; i++)
        fputs(i < share * BAR_WIDTH ? "█" : "░", stderr);
    fprintf(stderr, " %3.0f%%  %.0f:%02.0f left  %.36s", floor(share * 100), floor(left / 60), fmod(left, 60),
            progress->label);
    progress->is_shown = true;
    return true;
}

void end_progress(Progress *progress)
{
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
    progress->is_shown = false;
}
