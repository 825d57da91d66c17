/* Reads each side's gain from games that were played on the same seeds, so that shared luck cancels out. */
#include "diff/odds/findings.h"

enum { NO_OUTCOME = -1 };

static void add_win_rate(Arena *arena, WinRateShifts *rates, const RrPairedTally *tally, const char *result,
                         const int32_t outcomes[VERSIONS])
{
    WinRateShift rate = {.result = result, .is_side = outcomes[OLD] < RR_MAX_SIDES};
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
        PUSH(arena, *rates, rate);
}

WinRateShifts find_win_rates(const Versions *versions, const RrPairedTally *tally)
{
    WinRateShifts rates = {0};
    for (VersionIndex which = VERSIONS; which-- > OLD;) {
        EACH (const Member, side, family_of(versions->of[which].rules, RR_FAMILY_SIDE)->members) {
            const Member *other = other_member(versions, which, side);
            int32_t outcomes[VERSIONS];
            outcomes[which] = side->index;
            outcomes[other_version(which)] = other != NULL ? other->index : NO_OUTCOME;
            if (!side->is_spare && (which == NEWER || other == NULL))
                add_win_rate(versions->arena, &rates, tally, side->name.text, outcomes);
        }
    }
    add_win_rate(versions->arena, &rates, tally, "draw", (int32_t[]){RR_OUTCOME_DRAW, RR_OUTCOME_DRAW});
    add_win_rate(versions->arena, &rates, tally, "unfinished",
                 (int32_t[]){RR_OUTCOME_UNFINISHED, RR_OUTCOME_UNFINISHED});
    return rates;
}
