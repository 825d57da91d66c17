/* Plays both versions on the same seeds, so that the luck that they share cancels out. */
#include "cli/diff_battle.h"

#include "cli/old_progress.h"
#include "cli/output.h"
#include "ops/games.h"
#include "ops/players.h"

enum { NO_OUTCOME = -1 };

static const char *const VERSION_NAMES[VERSIONS] = {"old", "new"};

ExitStatus print_version_errors(const Version *version, VersionIndex which)
{
    print_errors(version->c);
    return print_error("the %s version, %s, cannot be compared", VERSION_NAMES[which], version->request.path);
}

static void add_win_rate(Arena *arena, Findings *findings, const RrPairedTally *tally, const char *result,
                         const int32_t outcomes[VERSIONS])
{
    WinRateShift rate = {.result = result, .is_side = outcomes[OLD] < RR_OUTCOME_DRAW};
    int64_t kept = 0;
    for (int32_t old = 0; old < RR_OUTCOMES; old++) {
        for (int32_t newer = 0; newer < RR_OUTCOMES; newer++) {
            int64_t games = tally->outcomes[old][newer];
            rate.games[OLD] += old == outcomes[OLD] ? games : 0;
            rate.games[NEWER] += newer == outcomes[NEWER] ? games : 0;
            kept += old == outcomes[OLD] && newer == outcomes[NEWER] ? games : 0;
        }
    }
    rate.shift = rr_estimate_shift((uint64_t)(rate.games[NEWER] - kept), (uint64_t)(rate.games[OLD] - kept),
                                   (uint64_t)tally->games);
    if (rate.is_side || rate.games[OLD] + rate.games[NEWER] > 0)
        PUSH(arena, findings->win_rates, rate);
}

static void add_win_rates(const Versions *versions, Findings *findings, const RrPairedTally *tally)
{
    for (VersionIndex which = VERSIONS; which-- > OLD;) {
        EACH (const Member, side, family_of(versions->of[which].rules, RR_FAMILY_SIDE)->members) {
            const Member *other = other_member(versions, which, side);
            int32_t outcomes[VERSIONS];
            outcomes[which] = side->index;
            outcomes[other_version(which)] = other != NULL ? other->index : NO_OUTCOME;
            if (!side->is_spare && (which == NEWER || other == NULL))
                add_win_rate(versions->arena, findings, tally, side->name.text, outcomes);
        }
    }
    add_win_rate(versions->arena, findings, tally, "draw", (int32_t[]){RR_OUTCOME_DRAW, RR_OUTCOME_DRAW});
    add_win_rate(versions->arena, findings, tally, "unfinished",
                 (int32_t[]){RR_OUTCOME_UNFINISHED, RR_OUTCOME_UNFINISHED});
}

static bool prepare_match(const Invocation *call, const Version *version, VersionIndex which,
                          const RrSimPlan *plan, RrMatch *match)
{
    if (!read_players(version->c, version->rules, option_text(call, "players"), false, match->seats)) {
        print_errors(version->c);
        print_hint("that is in the %s version", VERSION_NAMES[which]);
        return false;
    }
    if (!load_match(version->c, version->rules, plan, match))
        print_version_errors(version, which);
    return !has_errors(version->c);
}

bool compare_battles(const Invocation *call, const Versions *versions, Findings *findings)
{
    uint64_t jobs = 0;
    if (!option_number(call, "jobs", 1, RR_MOST_JOBS, &jobs))
        return false;
    Progress progress = start_progress("both versions", findings->games);
    RrSimPlan plan = {findings->seed, 1, findings->games, (int32_t)jobs,
                      &(RrProgress){.watch = watch_progress, .context = &progress}};
    RrMatch matches[VERSIONS] = {{0}, {0}};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (!prepare_match(call, &versions->of[which], which, &plan, &matches[which]))
            return false;
    catch_interrupt();
    RrPairedTally tally = {0};
    RrSimFailure failure;
    RrSimStatus status = rr_simulate_pair(matches, &plan, &tally, &failure);
    end_progress(&progress);
    if (status == RR_SIM_FAILED) {
        const Version *version = &versions->of[failure.match];
        report_failed_game(version->c, version->rules, &matches[failure.match], &version->request,
                           option_text(call, "players"), plan.seed, &failure);
        print_errors(version->c);
        print_error("a game of the %s version, %s, went wrong", VERSION_NAMES[failure.match],
                    version->request.path);
    } else if (status == RR_SIM_NO_MEMORY) {
        print_error("there is not enough memory");
    }
    findings->games = (uint64_t)tally.games;
    if (tally.games > 0)
        add_win_rates(versions, findings, &tally);
    return status == RR_SIM_DONE || status == RR_SIM_STOPPED;
}
