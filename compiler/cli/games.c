/* Gets ready for a long run of games, and keeps the user company during it. */
#include "cli/games.h"

#include "cli/output.h"
#include "cli/players.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Roughly what an optimising compiler takes, and the least playing time that is worth any wait. */
static const double SECONDS_TO_START_COMPILER = 0.2;
static const double SECONDS_PER_BYTE = 10e-6;
static const double NOTICEABLE_SECONDS = 0.05;
static const double SAMPLING_SECONDS = 0.005;

enum { BAR_WIDTH = 24 };

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t interrupted;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Plays a few of the games, to tell how long they all would take. */
static double estimate_seconds(const RrMatch *match, const RrSimPlan *plan)
{
    RrGame *game = rr_game_new(match->module);
    if (game == NULL)
        return 0;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(game, side, rr_seat_player(match->seats[side]));
    double started = seconds_now();
    uint64_t played = 0;
    bool is_sound = true;
    while (is_sound && played * 8 < plan->count && seconds_now() - started < SAMPLING_SECONDS) {
        rr_game_reset(game, plan->seed, plan->first + played++);
        is_sound = rr_play(game) == RR_DONE;
    }
    rr_game_free(game);
    double each = is_sound && played > 0 ? (seconds_now() - started) / (double)played : 0;
    return each * (double)plan->count / (plan->jobs > 0 ? plan->jobs : rr_core_count());
}

static bool load_optimised(Compilation *c, const GeneratedModule *generated, JobKind job, RrMatch *match)
{
    if (is_terminal(stderr))
        fputs("\r\033[KOptimising the rules for a long run...", stderr);
    match->module = load_module(c, generated, job);
    if (is_terminal(stderr))
        fputs("\r\033[K", stderr);
    return match->module != NULL;
}

/* Every build plays the same games, so the clock decides only how long they take. */
bool load_match(Compilation *c, const Ruleset *rules, const RrSimPlan *plan, RrMatch *match)
{
    GeneratedModule generated = generate_c(c, rules);
    if (has_errors(c))
        return false;
    JobKind best = has_seat(match->seats, RR_SEAT_SEARCH) ? LONG_JOB : LONG_STRAIGHT_JOB;
    match->module = load_cached_module(c, &generated, best);
    if (match->module != NULL || best == LONG_JOB)
        return match->module != NULL || load_optimised(c, &generated, best, match);

    /* Rules that have been run before, unchanged, will probably be run again. */
    bool is_repeat = load_cached_module(c, &generated, SHORT_STRAIGHT_JOB) != NULL;
    match->module = load_module(c, &generated, SHORT_STRAIGHT_JOB);
    if (match->module == NULL)
        return false;
    double compiling = SECONDS_TO_START_COMPILER + SECONDS_PER_BYTE * (double)strlen(generated.source);
    if (estimate_seconds(match, plan) < (is_repeat ? NOTICEABLE_SECONDS : compiling))
        return true;
    return load_optimised(c, &generated, best, match);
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

bool watch_progress(void *context, uint64_t games_played)
{
    Progress *progress = context;
    if (is_interrupted() || !is_terminal(stderr))
        return !is_interrupted();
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

ExitStatus print_failed_game(Compilation *c, const Ruleset *rules, const RrMatch *match,
                             const RulesRequest *request, const char *players, uint64_t seed,
                             const RrSimFailure *failure)
{
    Text command = {.arena = c->arena};
    text_format(&command, "ramrod play %s", shell_word(c->arena, request->path));
    EACH (const char, variant, request->variants)
        text_format(&command, " --with %s", shell_word(c->arena, variant));
    EACH (const char, setting, request->settings)
        text_format(&command, " --set %s", shell_word(c->arena, setting));
    if (players != NULL)
        text_format(&command, " --players %s", shell_word(c->arena, players));
    add_hint(c, report_game_error(c, rules, match->module, &failure->error),
             "to watch it happen: %s --seed %" PRIu64 " --game %" PRIu64, text_string(&command), seed,
             failure->game);
    return print_errors(c);
}
