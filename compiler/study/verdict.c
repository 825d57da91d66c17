/* Finds each side's best plan, and how far the balance swings with the plans or the players. */
#include "study/verdict.h"

#include <math.h>
#include <string.h>

bool has_verdict(const Study *study)
{
    return study->kind != STUDY_OF_SETTINGS && !study->is_interrupted;
}

static RrEstimate lesser(RrEstimate a, RrEstimate b)
{
    return (RrEstimate){fmin(a.value, b.value), fmin(a.low, b.low), fmin(a.high, b.high)};
}

static RrEstimate greater(RrEstimate a, RrEstimate b)
{
    return (RrEstimate){fmax(a.value, b.value), fmax(a.low, b.low), fmax(a.high, b.high)};
}

static RrEstimate worst_row(const Study *study, size_t side, const char *plan)
{
    RrEstimate worst = {1, 1, 1};
    EACH (const StudyRun, run, study->runs) {
        if (strcmp(run->values.items[side], plan) == 0)
            worst = lesser(worst, run_outcome(run, side).share);
    }
    return worst;
}

BestPlan best_plan(const Study *study, size_t side)
{
    if (study->kind != STUDY_OF_PLANS)
        return (BestPlan){0};
    BestPlan best = {.name = "", .worst.value = -1, .is_clear = true};
    EACH (const StudyRun, run, study->runs) {
        const RrEstimate worst = worst_row(study, side, run->values.items[side]);
        if (worst.value > best.worst.value) {
            best.name = run->values.items[side];
            best.worst = worst;
        }
    }
    bool has_rival = false;
    EACH (const StudyRun, run, study->runs) {
        if (strcmp(run->values.items[side], best.name) == 0)
            continue;
        has_rival = true;
        best.is_clear =
            best.is_clear && worst_row(study, side, run->values.items[side]).high < best.worst.low;
    }
    return has_rival ? best : (BestPlan){0};
}

Swing side_swing(const Study *study, size_t side)
{
    RrEstimate least = {1, 1, 1}, most = {0, 0, 0};
    EACH (const StudyRun, run, study->runs) {
        least = lesser(least, run_outcome(run, side).share);
        most = greater(most, run_outcome(run, side).share);
    }
    return (Swing){least.value,
                   most.value,
                   {most.value - least.value, fmax(0, most.low - least.high), most.high - least.low}};
}

size_t rows_led(const Study *study, size_t side)
{
    size_t count = 0;
    EACH (const StudyRun, run, study->runs) {
        /* A side on its own has to win more often than not. */
        double to_beat = run->sides.count == 1 ? 0.5 : 0;
        for (size_t other = 0; other < run->sides.count; other++)
            to_beat = other == side ? to_beat : fmax(to_beat, run_outcome(run, other).share.high);
        count += run_outcome(run, side).share.low > to_beat;
    }
    return count;
}

static const char *lead_sentence(Arena *arena, const Study *study)
{
    const char *const cause = study->kind == STUDY_OF_PLANS ? "the choice of plans" : "skill";
    const StringList sides = study->runs.items[0]->sides;
    size_t leaders = 0, leader = 0;
    for (size_t side = 0; side < sides.count; side++) {
        if (rows_led(study, side) > 0) {
            leaders++;
            leader = side;
        }
    }
    if (leaders == 0)
        return "No side is clearly ahead in any row.";
    if (leaders > 1)
        return arena_format(arena, "The lead clearly changes hands, so %s can decide the game.", cause);
    if (rows_led(study, leader) == study->runs.count)
        return arena_format(arena,
                            "%s is clearly ahead in every row, so the scenario counts for more than %s.",
                            sides.items[leader], cause);
    return arena_format(arena, "%s is clearly ahead in %zu of the %zu rows, and nobody is in the rest.",
                        sides.items[leader], rows_led(study, leader), study->runs.count);
}

StringList verdict_sentences(Arena *arena, const Study *study)
{
    StringList sentences = {0};
    if (!has_verdict(study))
        return sentences;
    const StringList sides = study->runs.items[0]->sides;
    for (size_t side = 0; side < sides.count; side++) {
        const BestPlan best = best_plan(study, side);
        if (best.name != NULL)
            PUSH(arena, sentences,
                 arena_format(arena, "Best for %s: \"%s\", which wins %.1f%% (%.1f-%.1f%%) at worst%s.",
                              sides.items[side], best.name, 100 * best.worst.value, 100 * best.worst.low,
                              100 * best.worst.high, best.is_clear ? "" : "; but another may be as good"));
    }
    for (size_t side = 0; side < sides.count; side++) {
        const Swing swing = side_swing(study, side);
        PUSH(arena, sentences,
             arena_format(arena,
                          "Wins for %s run from %.1f%% to %.1f%%: a swing of %.0f points (%.0f-%.0f)%s.",
                          sides.items[side], 100 * swing.least, 100 * swing.most, 100 * swing.size.value,
                          floor(100 * swing.size.low), ceil(100 * swing.size.high),
                          swing.size.low > 0 ? "" : ", which may be only luck"));
    }
    PUSH(arena, sentences, lead_sentence(arena, study));
    return sentences;
}
