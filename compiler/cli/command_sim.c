/* ramrod sim: plays a scenario many times, for each combination of swept settings. */
#include "cli/output.h"
#include "cli/results.h"
#include "cli/study_output.h"

#include <stdlib.h>
#include <string.h>

static bool read_margin(const char *text, double *margin)
{
    char *end = NULL;
    *margin = strtod(text, &end) / 100;
    if (strcmp(end, "%") == 0 && *margin >= RAMROD_LEAST_MARGIN && *margin <= RAMROD_MOST_MARGIN)
        return true;
    print_error("--until takes a percentage from 0.001%% to 50%%, not \"%s\"", text);
    print_hint("--until 1%% plays until every share is known to within 1%% either way");
    return false;
}

static bool read_shard_number(Arena *arena, const char *text, RamrodSimRequest *request)
{
    size_t slash = strcspn(text, "/");
    uint64_t index = 0;
    uint64_t count = 0;
    if (text[slash] != '/' || !parse_whole_number(arena_copy(arena, text, slash), &index) ||
        !parse_whole_number(text + slash + 1, &count) || index < 1 || index > count ||
        count > RAMROD_MOST_SHARDS) {
        print_error("--shard takes I/N, where I is from 1 to N, not \"%s\"", text);
        print_hint("--shard 2/8 plays the second of eight parts");
        return false;
    }
    request->shard = (int32_t)index;
    request->shard_count = (int32_t)count;
    return true;
}

static ExitStatus run_sim(Invocation *call)
{
    const char *const until = option_text(call, "until"), *const shard = option_text(call, "shard");
    uint64_t jobs = 0, played = 0;
    RamrodSimRequest request = {.rules = rules_named(call, call->operands.items[0]),
                                .games = {.seed = 1, .players = option_text(call, "players")},
                                .sweeps = as_words(option_list(call, "sweep")),
                                .games_played = &played,
                                .compares_plans = has_option(call, "plans"),
                                .compares_skill = has_option(call, "skill"),
                                .samples_fights = has_option(call, "fights")};
    RamrodFormat format = RAMROD_TEXT;
    if (!option_number(call, "games", 1, RAMROD_MOST_GAMES, &request.games.count) ||
        !option_number(call, "seed", 0, INT64_MAX, &request.games.seed) ||
        !option_number(call, "jobs", 1, RAMROD_MOST_JOBS, &jobs) ||
        (until != NULL && !read_margin(until, &request.margin)) ||
        (shard != NULL && !read_shard_number(call->arena, shard, &request)) ||
        !read_study_format(call, &format, request.formats))
        return EXIT_ERROR;
    request.games.jobs = (int32_t)jobs;

    call->progress.expects_games = true;
    const RamrodResult *const result = take_result(call, ramrod_sim(&call->host, &request));
    const char *const answer = result->answers[shard != NULL ? RAMROD_TEXT : format];
    if (answer != NULL && is_terminal(stderr) && call->progress.seconds_playing >= 1)
        fprintf(stderr, "%s games in %.1f seconds\n", count_text(call->arena, played),
                call->progress.seconds_playing);
    if (shard == NULL)
        return write_study(call, format, result);
    return answer != NULL && write_answer(call, option_text(call, "output"), answer) ? EXIT_OK : EXIT_ERROR;
}

const Command sim_command = {
    .name = "sim",
    .operands = "SCENARIO",
    .summary = "play a scenario many times, and report its balance",
    .details =
        "It gives each side's wins with a 95% interval, the length of the games, each unit's survival,\n"
        "and how often each rule took effect. Ctrl-C shows the results so far, and\n"
        "`ramrod play SCENARIO --seed S --game K` shows any one game of a run.",
    .example = "ramrod sim examples/weehawken.rules --games 10000\n"
               "ramrod sim battle.rules --sweep reserves_turn=2..6 --until 1%",
    .options =
        (const CommandOption[]){
            {"games", "N", "how many to play (1,000); with --until, the most", 0, false},
            {"until", "P%", "play until every share is known to within P% either way", 0, false},
            {"seed", "N", "the same seed gives the same games (1)", 0, false},
            {"players", "A,B", "for each side: tactics, a tactics' name, random, search or search:N", 0,
             false},
            {"sweep", "NAME=A,B,C", "try a setting's values, or a range such as 4..12:2; may be repeated", 0,
             true},
            {"plans", NULL, "play every plan against every other, and say which is best", 0, false},
            {"skill", NULL, "try random, tactics and search on each side (50 games a row)", 0, false},
            {"fights", NULL, "watch 50 games, to list units that seldom fight and map the fighting", 0,
             false},
            {"jobs", "N", "how many threads to use (one for each core)", 'j', false},
            {"shard", "I/N", "play only part I of N, and print it for ramrod merge", 0, false},
            REPORT_OPTIONS,
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .reads_rules = true,
    .run = run_sim,
};
