/* The figures that are worked out from a study's tallies. */
#include "study/study.h"

#include <math.h>

enum { FIRST_LOOK = 100, MOST_GROWTH_BETWEEN_LOOKS = 4 };

static void release_tally(void *tally)
{
    rr_tally_free(tally);
}

StudyRun *new_study_run(Arena *arena)
{
    StudyRun *const run = NEW(arena, StudyRun);
    run->point_parts = 1;
    arena_own(arena, &run->tally, release_tally);
    return run;
}

size_t outcome_count(const StudyRun *run)
{
    return run->sides.count + 2;
}

StudyOutcome run_outcome(const StudyRun *run, size_t index)
{
    StudyOutcome outcome = {.name = "unfinished", .games = run->tally.outcomes[RR_OUTCOME_UNFINISHED]};
    if (index < run->sides.count)
        outcome = (StudyOutcome){.name = run->sides.items[index], .games = run->tally.outcomes[index]};
    else if (index == run->sides.count)
        outcome = (StudyOutcome){.name = "draw", .games = run->tally.outcomes[RR_OUTCOME_DRAW]};
    outcome.share = rr_estimate_share((uint64_t)outcome.games, (uint64_t)run->tally.games);
    return outcome;
}

double widest_margin(const StudyRun *run)
{
    double widest = 0;
    for (size_t i = 0; run->tally.games > 0 && i < outcome_count(run); i++) {
        const RrEstimate share = run_outcome(run, i).share;
        widest = fmax(widest, fmax(share.high - share.value, share.value - share.low));
    }
    return widest;
}

GamesWanted games_wanted(const StudyRun *run, double margin, uint64_t most)
{
    if (margin == 0)
        return (GamesWanted){most, most};
    const double games = (double)run->tally.games, widest = widest_margin(run);
    if (games > 0 && widest <= margin)
        return (GamesWanted){(uint64_t)games, (uint64_t)games};
    const double needed = games * (widest / margin) * (widest / margin);
    const double in_all =
        fmin(ceil(fmax(needed / FIRST_LOOK, games / FIRST_LOOK + 1)) * FIRST_LOOK, (double)most);
    /* An estimate from few games is rough, so we look again before going far past it. */
    return (GamesWanted){(uint64_t)in_all,
                         (uint64_t)(games > 0 ? fmin(in_all, MOST_GROWTH_BETWEEN_LOOKS * games) : in_all)};
}

GameLength game_length(const StudyRun *run)
{
    const RrTally *tally = &run->tally;
    GameLength length = {0};
    int64_t shorter = 0;
    for (int32_t turn = 0; turn < tally->turn_count; turn++) {
        if (tally->lengths[turn] == 0)
            continue;
        length.shortest = shorter == 0 ? turn : length.shortest;
        length.median = shorter < tally->games - shorter ? turn : length.median;
        length.longest = turn;
        length.mean += (double)turn * (double)tally->lengths[turn];
        shorter += tally->lengths[turn];
    }
    length.mean /= (double)tally->games;
    return length;
}

double mean_points(const StudyRun *run, size_t side)
{
    return (double)run->tally.points[side] / (double)run->tally.games / run->point_parts;
}

RrEstimate unit_survival(const StudyRun *run, size_t unit)
{
    return rr_estimate_share((uint64_t)(run->tally.games - run->tally.removed[unit]),
                             (uint64_t)run->tally.games);
}

const char *effect_kind_name(RrEffectKind kind)
{
    static const char *const names[] = {[RR_EFFECT_RULE] = "rule",
                                        [RR_EFFECT_SPECIAL] = "special",
                                        [RR_EFFECT_ROW] = "row",
                                        [RR_EFFECT_VICTORY] = "victory"};
    return names[kind];
}

const char *study_kind_name(StudyKind kind)
{
    static const char *const names[] = {
        [STUDY_OF_SETTINGS] = "settings", [STUDY_OF_PLANS] = "plans", [STUDY_OF_SKILL] = "skill"};
    return names[kind];
}

/* A run that nobody ever wins is no fair fight. With one side, an even game is one that it wins half the
 * time. */
static double unevenness(const StudyRun *run)
{
    double most = 0;
    double least = HUGE_VAL;
    double decided = 0;
    for (size_t side = 0; side < run->sides.count; side++) {
        double wins = (double)run->tally.outcomes[side];
        most = fmax(most, wins);
        least = fmin(least, wins);
        decided += wins;
    }
    if (run->sides.count == 1)
        return fabs(decided / (double)run->tally.games - 0.5);
    return decided > 0 ? (most - least) / decided : HUGE_VAL;
}

const StudyRun *most_even_run(const Study *study)
{
    const StudyRun *best = study->runs.items[0];
    EACH (StudyRun, run, study->runs) {
        if (unevenness(run) < unevenness(best))
            best = run;
    }
    return best;
}

const char *swept_heading(Arena *arena, const Study *study, size_t index)
{
    static const char *const openings[] = {
        [STUDY_OF_SETTINGS] = "", [STUDY_OF_PLANS] = "Plan for ", [STUDY_OF_SKILL] = "Player for "};
    return arena_format(arena, "%s%s", openings[study->kind], study->swept.items[index]);
}

const char *run_label(Arena *arena, const Study *study, const StudyRun *run)
{
    Text label = {.arena = arena};
    for (size_t i = 0; i < study->swept.count; i++)
        text_format(&label, "%s%s=%s", i > 0 ? ", " : "", study->swept.items[i], run->values.items[i]);
    return text_string(&label);
}
