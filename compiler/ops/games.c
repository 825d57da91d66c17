/* Gets ready for a long run of games, and explains one that goes wrong. */
#include "ops/games.h"

#include "ops/players.h"
#include "platform/machine.h"

#include <inttypes.h>
#include <string.h>

/* Roughly what an optimising compiler takes, and the least playing time that is worth any wait. */
static const double SECONDS_TO_START_COMPILER = 0.2;
static const double SECONDS_PER_BYTE = 10e-6;
static const double NOTICEABLE_SECONDS = 0.05;
static const double SAMPLING_SECONDS = 0.005;
/* A run that is repeated may wait this long to optimise, or for this many times its own length. */
static const double BRIEF_WAIT_SECONDS = 1;
static const double RUNS_TO_COME = 5;

static bool is_worth_optimising(double compiling, double playing, bool is_repeat)
{
    if (!is_repeat)
        return playing >= compiling;
    return playing >= NOTICEABLE_SECONDS &&
           (compiling <= BRIEF_WAIT_SECONDS || compiling <= RUNS_TO_COME * playing);
}

/* Plays a few of the games, to tell how long they all would take. */
static double estimate_seconds(const RrMatch *match, const RrSimPlan *plan)
{
    RrGame *game = rr_game_new(match->module);
    if (game == NULL)
        return 0;
    rr_take_seats(game, match->seats);
    double started = platform_seconds();
    uint64_t played = 0;
    bool is_sound = true;
    while (is_sound && played * 8 < plan->count && platform_seconds() - started < SAMPLING_SECONDS) {
        rr_game_reset(game, plan->seed, plan->first + played++);
        is_sound = rr_play(game) == RR_DONE;
    }
    rr_game_free(game);
    double each = is_sound && played > 0 ? (platform_seconds() - started) / (double)played : 0;
    return each * (double)plan->count / (plan->jobs > 0 ? plan->jobs : platform_core_count());
}

/* Every build plays the same games, so the clock decides only how long they take. */
bool load_match(Compilation *c, const Ruleset *rules, const RrSimPlan *plan, RrMatch *match)
{
    GeneratedModule generated = generate_c(c, rules);
    if (has_errors(c))
        return false;
    JobKind best = has_seat(match->seats, RR_SEAT_SEARCH) ? LONG_JOB : LONG_STRAIGHT_JOB;
    match->module = load_cached_module(c, generated.source, best);
    if (match->module != NULL || best == LONG_JOB)
        return match->module != NULL || (match->module = load_module(c, generated.source, best)) != NULL;

    /* Rules that have been run before, unchanged, will probably be run again. */
    bool is_repeat = load_cached_module(c, generated.source, SHORT_STRAIGHT_JOB) != NULL;
    match->module = load_module(c, generated.source, SHORT_STRAIGHT_JOB);
    if (match->module == NULL)
        return false;
    double compiling = SECONDS_TO_START_COMPILER + SECONDS_PER_BYTE * (double)strlen(generated.source);
    if (!is_worth_optimising(compiling, estimate_seconds(match, plan), is_repeat))
        return true;
    return (match->module = load_module(c, generated.source, best)) != NULL;
}

void report_failed_game(Compilation *c, const Ruleset *rules, const RrMatch *match,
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
}
