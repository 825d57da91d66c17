/* ramrod sim: plays a scenario many times, for each combination of swept settings. */
#include "cli/old_progress.h"
#include "cli/output.h"
#include "cli/study_report.h"
#include "cli/sweep.h"
#include "ops/games.h"
#include "ops/players.h"
#include "study/shard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 1000, FIRST_LOOK = 100 };
static const uint64_t MOST_GAMES = 1000000000000U;

typedef struct {
    const Invocation *call;
    ReportFormat format;
    uint64_t jobs;
    double margin; /* Of --until, or 0. */
    Sweep sweep;
    Shard shard; /* Without --shard, the only one. */
    uint64_t played;
    double seconds;
} Sim;

/* One combination of settings, compiled. */
typedef struct {
    Compilation *c;
    RulesRequest request;
    const Ruleset *rules;
} Version;

static bool read_margin(const char *text, double *margin)
{
    char *end = NULL;
    *margin = strtod(text, &end) / 100;
    if (strcmp(end, "%") == 0 && *margin >= 0.00001 && *margin <= 0.5)
        return true;
    print_error("--until takes a percentage from 0.001%% to 50%%, not \"%s\"", text);
    print_hint("--until 1%% plays until every share is known to within 1%% either way");
    return false;
}

static bool read_shard_number(Arena *arena, const char *text, Shard *shard)
{
    size_t slash = strcspn(text, "/");
    uint64_t index = 0;
    uint64_t count = 0;
    if (text[slash] != '/' || !parse_whole_number(arena_copy(arena, text, slash), &index) ||
        !parse_whole_number(text + slash + 1, &count) || index < 1 || index > count || count > MOST_SHARDS) {
        print_error("--shard takes I/N, where I is from 1 to N, not \"%s\"", text);
        print_hint("--shard 2/8 plays the second of eight parts");
        return false;
    }
    shard->index = (int32_t)index;
    shard->count = (int32_t)count;
    return true;
}

static bool read_options(Sim *sim)
{
    const Invocation *call = sim->call;
    const char *until = option_text(call, "until");
    const char *shard = option_text(call, "shard");
    sim->shard = (Shard){1, 1, until != NULL ? MOST_GAMES : DEFAULT_GAMES, "", {.seed = 1}};
    if (!option_number(call, "games", 1, MOST_GAMES, &sim->shard.games) ||
        !option_number(call, "seed", 0, INT64_MAX, &sim->shard.study.seed) ||
        !option_number(call, "jobs", 1, RR_MOST_JOBS, &sim->jobs) ||
        (until != NULL && !read_margin(until, &sim->margin)) ||
        (shard != NULL && !read_shard_number(call->arena, shard, &sim->shard)))
        return false;
    if (shard != NULL && until != NULL) {
        print_error("a shard cannot tell when the whole run is precise enough, so it cannot take --until");
        print_hint("give --games instead; 10,000 games fix every share to within 1%%");
        return false;
    }
    return read_report_format(call, &sim->format);
}

static Version compile_version(const Sim *sim, const StringList *values)
{
    const Invocation *call = sim->call;
    Version version = {.c = compilation_new(NULL),
                       .request = old_rules_request(call, call->operands.items[0])};
    for (size_t i = 0; i < values->count; i++)
        PUSH(call->arena, version.request.settings,
             arena_format(call->arena, "%s=%s", sim->sweep.names.items[i], values->items[i]));
    version.rules = compile_scenario(version.c, &version.request);
    if (version.rules == NULL)
        print_errors(version.c);
    return version;
}

/* A bad value is refused before any games are played, rather than hours into a sweep. */
static bool prepare_sweep(Sim *sim)
{
    sim->sweep.combinations = 1;
    if (!has_option(sim->call, "sweep"))
        return true;
    Version version = compile_version(sim, &(StringList){0});
    bool is_sound = version.rules != NULL && read_sweep(sim->call, version.rules->resolved, &sim->sweep);
    compilation_free(version.c);
    for (size_t i = 0; is_sound && i < sim->sweep.combinations; i++) {
        StringList values = sweep_combination(sim->call->arena, &sim->sweep, i);
        version = compile_version(sim, &values);
        is_sound = version.rules != NULL;
        compilation_free(version.c);
    }
    sim->shard.study.swept = sim->sweep.names;
    return is_sound;
}

static StudyUnit describe_unit(Arena *arena, const Ruleset *rules, const Member *member)
{
    StudyUnit unit = {
        arena_format(arena, "%s", member->name.text), "",
        arena_format(arena, "%s", (member->node != NULL ? member->node->name : member->name).text), RR_NONE};
    for (const Member *above = member->parent; above != NULL; above = above->parent) {
        if (above->family == family_of(rules, RR_FAMILY_SIDE))
            unit.side = above->index;
        else if (above == member->parent)
            unit.group = arena_format(arena, "%s", above->name.text);
    }
    return unit;
}

static void name_run(Arena *arena, const Ruleset *rules, const RrMatch *match, StudyRun *run)
{
    const RrModule *module = match->module;
    for (RrSide side = 0; side < module->declared_sides; side++) {
        PUSH(arena, run->sides, arena_text(arena, module->families[RR_FAMILY_SIDE].members[side]));
        PUSH(arena, run->players, arena_format(arena, "%s", seat_name(arena, rules, match->seats[side])));
    }
    for (RrUnit unit = 0; unit < module->declared_units; unit++)
        PUSH(arena, run->units,
             describe_unit(arena, rules, family_of(rules, RR_FAMILY_UNIT)->members.items[unit]));
    for (int32_t effect = 0; effect < module->effect_count; effect++)
        PUSH(arena, run->effects,
             ((RrEffectInfo){module->effects[effect].kind, arena_text(arena, module->effects[effect].name)}));
}

/* How many games the run should have in all, going by those so far. With --until it depends only on the
 * tallies, so the same command always plays the same games. */
static uint64_t games_wanted(const Sim *sim, const StudyRun *run)
{
    uint64_t most = shard_game_count(&sim->shard);
    if (sim->margin == 0)
        return most;
    double games = (double)run->tally.games;
    double widest = 0;
    for (size_t i = 0; games > 0 && i < outcome_count(run); i++) {
        RrEstimate share = run_outcome(run, i).share;
        widest = fmax(widest, fmax(share.high - share.value, share.value - share.low));
    }
    if (games > 0 && widest <= sim->margin)
        return (uint64_t)games;
    double needed = games * (widest / sim->margin) * (widest / sim->margin);
    return (uint64_t)fmin(ceil(fmax(needed / FIRST_LOOK, games / FIRST_LOOK + 1)) * FIRST_LOOK, (double)most);
}

static RrSimStatus play_run(Sim *sim, const RrMatch *match, RrSimPlan plan, StudyRun *run,
                            RrSimFailure *failure)
{
    Progress progress = start_progress(run_label(sim->call->arena, &sim->shard.study, run), 0);
    plan.progress = &(RrProgress){.watch = watch_progress, .context = &progress};
    RrSimStatus status = rr_tally_init_for(&run->tally, match->module) ? RR_SIM_DONE : RR_SIM_NO_MEMORY;
    while (status == RR_SIM_DONE && (progress.total = games_wanted(sim, run)) > progress.before) {
        /* An estimate from few games is rough, so --until looks again before it has gone far past it. */
        plan.progress->done = 0;
        plan.first = shard_first_game(&sim->shard) + progress.before;
        plan.count = progress.total - progress.before;
        if (sim->margin > 0 && progress.before > 0 && plan.count > 3 * progress.before)
            plan.count = 3 * progress.before;
        status = is_interrupted() ? RR_SIM_STOPPED : rr_simulate(match, &plan, &run->tally, failure);
        progress.before = (uint64_t)run->tally.games;
    }
    end_progress(&progress);
    sim->played += progress.before;
    sim->seconds += seconds_now() - progress.started;
    return status;
}

static ExitStatus study_version(Sim *sim, const Version *version, StringList values)
{
    Arena *arena = sim->call->arena;
    Study *study = &sim->shard.study;
    const char *players = option_text(sim->call, "players");
    RrSimPlan plan = {study->seed, shard_first_game(&sim->shard), shard_game_count(&sim->shard),
                      (int32_t)sim->jobs, NULL};
    if (sim->margin > 0)
        plan.count = (uint64_t)fmin((double)plan.count, 1 / (sim->margin * sim->margin));
    RrMatch match;
    if (!read_players(version->c, version->rules, players, false, match.seats))
        return print_errors(version->c);
    if (!load_match(version->c, version->rules, &plan, &match))
        return is_interrupted() ? EXIT_OK : print_errors(version->c);

    StudyRun *run = NEW(arena, StudyRun);
    run->values = values;
    name_run(arena, version->rules, &match, run);
    study->title = arena_text(arena, match.module->title);
    PUSH(arena, study->runs, run);
    if (has_option(sim->call, "shard"))
        sim->shard.fingerprint = add_to_fingerprint(arena, sim->shard.fingerprint, version->rules->resolved);

    if (study->runs.count == 1)
        catch_interrupt();
    RrSimFailure failure;
    RrSimStatus status = play_run(sim, &match, plan, run, &failure);
    if (status == RR_SIM_FAILED)
        return report_failed_game(version->c, version->rules, &match, &version->request, players, study->seed,
                                  &failure),
               print_errors(version->c);
    if (status == RR_SIM_STOPPED && run->tally.games == 0)
        rr_tally_free(&study->runs.items[--study->runs.count]->tally);
    return status == RR_SIM_NO_MEMORY ? print_error("there is not enough memory to play these games")
                                      : EXIT_OK;
}

static ExitStatus give_results(Sim *sim)
{
    const Invocation *call = sim->call;
    Study *study = &sim->shard.study;
    study->is_interrupted = is_interrupted();
    if (study->is_interrupted && has_option(call, "shard"))
        return print_error("this shard was interrupted, so it must be played again");
    if (study->runs.count == 0)
        return print_error("interrupted before any game had ended");
    if (is_terminal(stderr) && sim->seconds >= 1)
        fprintf(stderr, "%s games in %.1f seconds\n", count_text(call->arena, sim->played), sim->seconds);
    if (!has_option(call, "shard"))
        return report_study(call, sim->format, study);

    const char *path = option_text(call, "output");
    const char *text = shard_text(call->arena, &sim->shard);
    return write_output(call->arena, path != NULL ? path : "-", text, strlen(text)) ? EXIT_OK : EXIT_ERROR;
}

static ExitStatus run_sim(Invocation *call)
{
    Sim sim = {.call = call};
    if (!read_options(&sim) || !prepare_sweep(&sim))
        return EXIT_ERROR;
    ExitStatus status = EXIT_OK;
    for (size_t i = 0; i < sim.sweep.combinations && status == EXIT_OK && !is_interrupted(); i++) {
        StringList values = sweep_combination(call->arena, &sim.sweep, i);
        Version version = compile_version(&sim, &values);
        status = version.rules != NULL ? study_version(&sim, &version, values) : EXIT_ERROR;
        compilation_free(version.c);
    }
    if (status == EXIT_OK)
        status = give_results(&sim);
    study_free(&sim.shard.study);
    return status;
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
