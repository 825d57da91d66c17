/* Plays a scenario many times, for each combination of swept settings, plans or players. */
#include "ops/fights.h"
#include "ops/games.h"
#include "ops/pairings.h"
#include "ops/players.h"
#include "ops/study_report.h"
#include "proofread/proofread.h"
#include "study/shard.h"
#include "study/sweep.h"

#include <math.h>

enum { DEFAULT_GAMES = 1000, DEFAULT_SKILL_GAMES = 50 };
_Static_assert((int)RAMROD_MOST_JOBS == RR_MOST_JOBS && (int)RAMROD_MOST_SHARDS == MOST_SHARDS,
               "the front ends know the limits");

typedef struct {
    Operation *op;
    const RamrodSimRequest *request;
    Sweep sweep;
    Shard shard; /* The only one, unless the request names a part. */
    RamrodStatus status;
} Sim;

/* One combination of settings, compiled. */
typedef struct {
    Compilation *c;
    RulesRequest request;
    const Ruleset *rules; /* NULL after an error. */
} Version;

static uint64_t most_games(const RamrodSimRequest *request)
{
    const uint64_t usual = request->margin > 0       ? RAMROD_MOST_GAMES
                           : request->compares_skill ? DEFAULT_SKILL_GAMES
                                                     : DEFAULT_GAMES;
    return request->games.count > 0 ? request->games.count : usual;
}

static StudyKind study_kind(const RamrodSimRequest *request)
{
    return request->compares_plans   ? STUDY_OF_PLANS
           : request->compares_skill ? STUDY_OF_SKILL
                                     : STUDY_OF_SETTINGS;
}

static RamrodStatus check_request(Operation *op, const RamrodSimRequest *request)
{
    const RamrodGames games = request->games;
    const bool is_part = request->shard != 0 || request->shard_count != 0;
    if (request->rules.path == NULL)
        return refuse(op, NULL, "there is no scenario to play");
    if (games.count > RAMROD_MOST_GAMES || games.seed > INT64_MAX || games.jobs < 0 ||
        games.jobs > RR_MOST_JOBS)
        return refuse(op, NULL, "the number of games, the seed or the number of threads is out of range");
    if (request->margin != 0 &&
        !(request->margin >= RAMROD_LEAST_MARGIN && request->margin <= RAMROD_MOST_MARGIN))
        return refuse(op, NULL, "the margin must be from %g%% to %g%%", RAMROD_LEAST_MARGIN * 100,
                      RAMROD_MOST_MARGIN * 100);
    if (request->compares_plans + request->compares_skill + (request->sweeps.count > 0) > 1)
        return refuse(op, "run one after the other; --set fixes a setting for either",
                      "only one of --plans, --skill and --sweep can be given");
    if (is_part &&
        (request->shard < 1 || request->shard > request->shard_count || request->shard_count > MOST_SHARDS))
        return refuse(op, NULL, "there can be no shard %d of %d", request->shard, request->shard_count);
    if (is_part && request->margin != 0)
        return refuse(op, "give --games instead; 10,000 games fix every share to within 1%",
                      "a shard cannot tell when the whole run is precise enough, so it cannot take --until");
    if (request->samples_fights && (is_part || request->piece.count > 0 || request->sweeps.count > 0 ||
                                    study_kind(request) != STUDY_OF_SETTINGS))
        return refuse(op,
                      "leave out --shard, --sweep, --plans and --skill; --set and --players pick out one row",
                      "--fights needs one whole run");
    const RamrodPiece piece = request->piece;
    if (piece.count > 0 && (is_part || piece.first < 1 || piece.first > most_games(request) ||
                            piece.count > most_games(request) - piece.first + 1))
        return refuse(op, NULL, "that piece is no part of this run");
    return RAMROD_DONE;
}

static Version compile_version(const Sim *sim, StringList values)
{
    Version version = {.c = compilation_within(sim->op->c), .request = rules_request(sim->request->rules)};
    Arena *const arena = version.c->arena;
    for (size_t i = 0; sim->shard.study.kind == STUDY_OF_SETTINGS && i < values.count; i++)
        PUSH(arena, version.request.settings,
             arena_format(arena, "%s=%s", sim->sweep.names.items[i], values.items[i]));
    version.rules = compile_scenario(version.c, &version.request);
    return version;
}

static void warn_of_surprises(const Sim *sim, Version version)
{
    proofread_choices(version.c, version.rules);
    give_misreadings(sim->op, version.c);
}

/* A bad value is refused before any games are played, rather than hours into a sweep. */
static RamrodStatus prepare_sweep(Sim *sim)
{
    Operation *const op = sim->op;
    const Version plain = compile_version(sim, (StringList){0});
    if (plain.rules == NULL)
        return fail(op, plain.c);
    warn_of_surprises(sim, plain);
    if (!read_sweep(op->c, plain.rules->resolved, word_list(sim->request->sweeps), plain.request.settings,
                    &sim->sweep))
        return fail(op, op->c);
    compilation_free(plain.c);
    const RamrodPiece piece = sim->request->piece;
    const bool is_later_piece = piece.count > 0 && (piece.combination > 0 || piece.first > 1);
    for (size_t i = 0; i < sim->sweep.combinations && !is_later_piece; i++) {
        const Version version = compile_version(sim, sweep_combination(op->arena, &sim->sweep, i));
        if (version.rules == NULL)
            return fail(op, version.c);
        compilation_free(version.c);
    }
    sim->shard.study.swept = sim->sweep.names;
    return RAMROD_DONE;
}

static RamrodStatus prepare_pairings(Sim *sim)
{
    Operation *const op = sim->op;
    const Version plain = compile_version(sim, (StringList){0});
    if (plain.rules == NULL)
        return fail(op, plain.c);
    warn_of_surprises(sim, plain);
    if (!list_pairings(op->c, plain.rules, sim->shard.study.kind, sim->request->games.players, &sim->sweep))
        return fail(op, op->c);
    compilation_free(plain.c);
    sim->shard.study.swept = sim->sweep.names;
    return RAMROD_DONE;
}

static StudyUnit describe_unit(Arena *arena, const Ruleset *rules, const Member *member)
{
    StudyUnit unit = {arena_text(arena, member->name.text), "",
                      arena_text(arena, (member->node != NULL ? member->node->name : member->name).text),
                      RR_NONE};
    for (const Member *above = member->parent; above != NULL; above = above->parent) {
        if (above->family == family_of(rules, RR_FAMILY_SIDE))
            unit.side = above->index;
        else if (above == member->parent)
            unit.group = arena_text(arena, above->name.text);
    }
    return unit;
}

static void name_run(Arena *arena, const Ruleset *rules, const RrMatch *match, StudyRun *run)
{
    const RrModule *module = match->module;
    for (RrSide side = 0; side < module->declared_sides; side++) {
        PUSH(arena, run->sides, arena_text(arena, module->families[RR_FAMILY_SIDE].members[side]));
        PUSH(arena, run->players, arena_text(arena, seat_name(arena, rules, match->seats[side])));
    }
    for (RrUnit unit = 0; unit < module->declared_units; unit++)
        PUSH(arena, run->units,
             describe_unit(arena, rules, family_of(rules, RR_FAMILY_UNIT)->members.items[unit]));
    for (int32_t effect = 0; effect < module->effect_count; effect++)
        PUSH(arena, run->effects,
             ((RrEffectInfo){module->effects[effect].kind, arena_text(arena, module->effects[effect].name)}));
}

/* A piece plays just its own games, whatever the margin. */
static GamesWanted games_to_play(const Sim *sim, const StudyRun *run)
{
    const double margin = sim->request->piece.count > 0 ? 0 : sim->request->margin;
    return games_wanted(run, margin, shard_game_count(&sim->shard));
}

static RrSimStatus play_run(Sim *sim, const RrMatch *match, RrSimPlan plan, StudyRun *run,
                            RrSimFailure *failure)
{
    Operation *const op = sim->op;
    RrProgress *const progress = plan.progress = &op->progress;
    begin_activity(op->c, RR_PLAYING, run_label(op->arena, &sim->shard.study, run), 0);
    RrSimStatus status = rr_tally_init_for(&run->tally, match->module) ? RR_SIM_DONE : RR_SIM_NO_MEMORY;
    while (status == RR_SIM_DONE) {
        const GamesWanted wanted = games_to_play(sim, run);
        progress->total = wanted.in_all;
        if (wanted.by_next_look <= progress->done)
            break;
        plan.first = shard_first_game(&sim->shard) + progress->done;
        plan.count = wanted.by_next_look - progress->done;
        status = rr_simulate(match, &plan, &run->tally, failure);
    }
    return status;
}

static RamrodStatus study_combination(Sim *sim, StringList values)
{
    Operation *const op = sim->op;
    const RamrodSimRequest *const request = sim->request;
    Study *const study = &sim->shard.study;
    RrSimPlan plan = {.seed = study->seed,
                      .first = shard_first_game(&sim->shard),
                      .count = shard_game_count(&sim->shard),
                      .jobs = request->games.jobs};
    if (request->margin > 0)
        plan.count = (uint64_t)fmin((double)plan.count, 1 / (request->margin * request->margin));
    const Version version = compile_version(sim, values);
    if (version.rules != NULL && values.count == 0)
        warn_of_surprises(sim, version);
    RrMatch match;
    const char *players = request->games.players;
    if (version.rules == NULL ||
        !seat_pairing(version.c, version.rules, study->kind, values, &players, match.seats) ||
        !load_match(version.c, version.rules, &plan, &match))
        return fail(op, version.c);

    if (request->samples_fights && has_seat(match.seats, RR_SEAT_SEARCH))
        return refuse(op, "name tactics, plans or random in --players",
                      "--fights cannot watch the games of search");

    StudyRun *const run = new_study_run(op->arena);
    run->values = values;
    run->point_parts = rr_point_parts(match.module);
    name_run(op->arena, version.rules, &match, run);
    study->title = arena_text(op->arena, match.module->title);
    if (request->shard > 0 || request->piece.count > 0)
        sim->shard.fingerprint =
            add_to_fingerprint(op->arena, sim->shard.fingerprint, version.rules->resolved);

    RrSimFailure failure;
    const RrSimStatus status = play_run(sim, &match, plan, run, &failure);
    if (status == RR_SIM_FAILED) {
        report_failed_game(version.c, version.rules, &match, &version.request, players, study->seed,
                           &failure);
        give_failed_game(op, failure.game);
        return fail(op, version.c);
    }
    if (status == RR_SIM_NO_MEMORY) {
        refuse(op, NULL, "there is not enough memory to play these games");
        return RAMROD_OUT_OF_MEMORY;
    }
    if (status == RR_SIM_DONE || run->tally.games > 0)
        PUSH(op->arena, study->runs, run);
    if (request->games_played != NULL)
        *request->games_played += (uint64_t)run->tally.games;
    if (request->samples_fights && status == RR_SIM_DONE &&
        !sample_fights(version.c, version.rules, match.seats, study->seed, op->arena, run))
        return fail(op, version.c);
    compilation_free(version.c);
    return RAMROD_DONE;
}

static RamrodStatus study_piece(Sim *sim, RamrodPiece piece)
{
    if (piece.combination < 0 || (size_t)piece.combination >= sim->sweep.combinations)
        return refuse(sim->op, NULL, "that piece is no part of this run");
    sim->shard.piece = (Piece){piece.combination, (int32_t)sim->sweep.combinations, piece.first, piece.count};
    return study_combination(sim, sweep_combination(sim->op->arena, &sim->sweep, (size_t)piece.combination));
}

static void study_combinations(void *context)
{
    Sim *const sim = context;
    if (sim->request->sweeps.count > 0)
        sim->status = prepare_sweep(sim);
    else if (sim->shard.study.kind != STUDY_OF_SETTINGS)
        sim->status = prepare_pairings(sim);
    if (sim->request->piece.count > 0 && sim->status == RAMROD_DONE) {
        sim->status = study_piece(sim, sim->request->piece);
        return;
    }
    for (size_t i = 0; i < sim->sweep.combinations && sim->status == RAMROD_DONE; i++)
        sim->status = study_combination(sim, sweep_combination(sim->op->arena, &sim->sweep, i));
}

static RamrodStatus simulate(Operation *op, const void *context)
{
    const RamrodSimRequest *const request = context;
    if (check_request(op, request) != RAMROD_DONE)
        return RAMROD_FAILED;
    const bool is_shard = request->shard > 0, is_part = is_shard || request->piece.count > 0;
    Sim sim = {.op = op,
               .request = request,
               .sweep = {.combinations = 1},
               .shard = {.index = is_shard ? request->shard : 1,
                         .count = is_shard ? request->shard_count : 1,
                         .games = most_games(request),
                         .fingerprint = "",
                         .study = {.kind = study_kind(request), .seed = request->games.seed}}};
    /* Cancelling leaves only this inner run, so that the games so far can still be reported. */
    if (arena_run(op->arena, study_combinations, &sim) == WORK_OUT_OF_MEMORY)
        arena_abandon(op->arena, WORK_OUT_OF_MEMORY);
    if (sim.status != RAMROD_DONE)
        return sim.status;

    Study *const study = &sim.shard.study;
    study->is_interrupted = op->progress.is_cancelled;
    if (!is_part)
        warn_if_rough(op, study, request->margin);
    if (is_part && study->is_interrupted)
        refuse(op, NULL, "this shard was interrupted, so it must be played again");
    else if (is_part)
        give_answer(op, RAMROD_TEXT, shard_text(op->arena, &sim.shard));
    else if (study->runs.count == 0)
        refuse(op, NULL, "interrupted before any game had ended");
    else
        give_study(op, request->formats, study);
    return study->is_interrupted ? RAMROD_CANCELLED : RAMROD_DONE;
}

const RamrodResult *ramrod_sim(const RamrodHost *host, const RamrodSimRequest *request)
{
    return run_operation(host, simulate, request);
}
