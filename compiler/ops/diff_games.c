/* Plays the two versions on the same seeds, and then each change by itself. */
#include "ops/diff.h"
#include "ops/games.h"
#include "ops/players.h"
#include "platform/machine.h"

/* The search player learns the scenario afresh for each batch. */
enum { FIRST_BATCH = 16, FIRST_SEARCH_BATCH = 100 };
static const double BATCH_SECONDS = 0.25;

static bool prepare_match(Diff *diff, VersionIndex which, const RrSimPlan *plan, RrMatch *match)
{
    Compilation *const c = diff->compilations[which];
    const Ruleset *const rules = diff->versions.of[which].rules;
    if (read_players(c, rules, diff->request->games.players, false, match->seats))
        return load_match(c, rules, plan, match) || fail_in_version(diff, which);
    add_hint(c, c->diagnostics.items[c->diagnostics.count - 1], "that is in the %s version",
             version_word(which));
    fail(diff->op, c);
    return false;
}

static RrSimStatus play_pair(const Diff *diff, const RrMatch matches[VERSIONS], const RrSimPlan *plan,
                             RrPairedTally *tally, RrSimFailure *failure)
{
    const RrSimStatus status = rr_simulate_pair(matches, plan, tally, failure);
    if (status == RR_SIM_NO_MEMORY)
        arena_abandon(diff->op->arena, WORK_OUT_OF_MEMORY);
    return status;
}

/* The games in which one change is tried by itself. */
typedef struct {
    const Versions *link; /* NULL if the mixture is unsound, or one of its games went wrong. */
    RrMatch matches[VERSIONS];
    RrPairedTally tally;
} ShareGames;

static void prepare_share(Diff *diff, const RrMatch ends[VERSIONS], const RrSimPlan *plan, WinShare *share,
                          ShareGames *games)
{
    Contrast contrast;
    if (!isolate_group(&diff->editions, share->group, &contrast, &share->is_undone))
        return;
    const VersionIndex kept = share->is_undone ? NEWER : OLD, mixed = other_version(kept);
    const Edition *const mixture = contrast.of[mixed];
    games->matches[kept] = ends[kept];
    if (read_players(mixture->c, mixture->rules, diff->request->games.players, false,
                     games->matches[mixed].seats) &&
        load_match(mixture->c, mixture->rules, plan, &games->matches[mixed]))
        games->link = &mixture->links[kept];
}

/* Every pair plays a batch before any plays the next, so that a cancelled run gives just what a shorter one
 * would. The clock decides only how large the batches are. */
static RrSimStatus play_with_shares(Diff *diff, const RrMatch ends[VERSIONS], const RrSimPlan *plan,
                                    RrPairedTally *tally, RrSimFailure *failure)
{
    WinShare *const shares = diff->effects.shares.items;
    const size_t count = diff->effects.shares.count;
    ShareGames *const games = NEW_ARRAY(diff->op->arena, ShareGames, count);
    for (size_t i = 0; i < count; i++)
        prepare_share(diff, ends, plan, &shares[i], &games[i]);
    begin_activity(diff->op->c, RR_PLAYING, "both versions, and each change alone", plan->count);
    RrSimStatus status = RR_SIM_DONE;
    uint64_t size = has_seat(ends[NEWER].seats, RR_SEAT_SEARCH) ? FIRST_SEARCH_BATCH : FIRST_BATCH;
    while (status == RR_SIM_DONE && (uint64_t)tally->games < plan->count) {
        const double started = platform_seconds();
        const uint64_t played = (uint64_t)tally->games, left = plan->count - played;
        RrSimPlan batch = {plan->seed, plan->first + played, size < left ? size : left, plan->jobs,
                           plan->progress};
        status = play_pair(diff, ends, &batch, tally, failure);
        batch.count = (uint64_t)tally->games - played;
        batch.progress = NULL;
        for (size_t i = 0; i < count && batch.count > 0 && status != RR_SIM_FAILED; i++)
            if (games[i].link != NULL &&
                play_pair(diff, games[i].matches, &batch, &games[i].tally, &(RrSimFailure){0}) != RR_SIM_DONE)
                games[i].link = NULL;
        size *= platform_seconds() - started < BATCH_SECONDS ? 2 : 1;
    }
    for (size_t i = 0; i < count && tally->games > 0 && status != RR_SIM_FAILED; i++)
        if (games[i].link != NULL)
            shares[i].rates = find_win_rates(games[i].link, &games[i].tally);
    return status;
}

static RrSimStatus play_all(Diff *diff, const RrMatch ends[VERSIONS], const RrSimPlan *plan,
                            RrPairedTally *tally, RrSimFailure *failure)
{
    Effects *const effects = &diff->effects;
    EACH (const ChangeGroup, group, effects->groups)
        if (is_substantial_group(group))
            PUSH(diff->versions.arena, effects->shares, (WinShare){.group = group});
    if (effects->shares.count > 1)
        return play_with_shares(diff, ends, plan, tally, failure);
    begin_activity(diff->op->c, RR_PLAYING, "both versions", plan->count);
    return play_pair(diff, ends, plan, tally, failure);
}

bool compare_games(Diff *diff)
{
    Operation *const op = diff->op;
    const RamrodGames games = diff->request->games;
    const RrSimPlan plan = {games.seed, 1, games.count, games.jobs, &op->progress};
    RrMatch matches[VERSIONS] = {{0}, {0}};
    if (!prepare_match(diff, OLD, &plan, &matches[OLD]) ||
        !prepare_match(diff, NEWER, &plan, &matches[NEWER]))
        return false;
    RrPairedTally tally = {0};
    RrSimFailure failure;
    const RrSimStatus status = play_all(diff, matches, &plan, &tally, &failure);
    if (status == RR_SIM_FAILED) {
        Compilation *const c = diff->compilations[failure.match];
        const Version *const version = &diff->versions.of[failure.match];
        report_failed_game(c, version->rules, &matches[failure.match], &version->request, games.players,
                           games.seed, &failure);
        fail(op, c);
        refuse(op, NULL, "a game of the %s version, %s, went wrong",
               version_word((VersionIndex)failure.match), version->request.path);
        return false;
    }
    diff->findings.games = (uint64_t)tally.games;
    diff->findings.seed = games.seed;
    if (tally.games == 0)
        return true;
    diff->findings.win_rates = find_win_rates(&diff->versions, &tally);
    if (diff->effects.shares.count == 1)
        diff->effects.shares.items[0].rates = diff->findings.win_rates;
    return true;
}
