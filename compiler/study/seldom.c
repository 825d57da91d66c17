/* Lists the units that seldom fight, and the victory lines that seldom score. */
#include "study/seldom.h"

static const double SELDOM_FIGHTS = 0.25, SELDOM_SCORES = 0.05;

static const char *games_of(Arena *arena, int64_t some, int64_t all)
{
    return arena_format(arena, "%s of %s game%s", count_text(arena, (uint64_t)some),
                        count_text(arena, (uint64_t)all), all == 1 ? "" : "s");
}

static bool saw_a_fight(const StudyRun *run)
{
    for (size_t i = 0; run->sample.games > 0 && i < run->units.count; i++) {
        if (run->sample.fought[i] > 0)
            return true;
    }
    return false;
}

static const char *unit_label(Arena *arena, const StudyRun *run, size_t index)
{
    const StudyUnit *const unit = &run->units.items[index];
    return arena_format(arena, "%s (%s%s%s)", unit->name,
                        unit->side != RR_NONE ? run->sides.items[unit->side] : "no side",
                        *unit->group != '\0' ? ", " : "", unit->group);
}

StringList always_in_reserve(Arena *arena, const StudyRun *run)
{
    StringList names = {0};
    for (size_t i = 0; run->tally.games > 0 && i < run->units.count; i++) {
        if (run->tally.in_reserve[i] == run->tally.games)
            PUSH(arena, names, unit_label(arena, run, i));
    }
    return names;
}

StringList seldom_fighting(Arena *arena, const StudyRun *run)
{
    StringList lines = {0};
    const size_t count = saw_a_fight(run) ? run->units.count : 0;
    for (size_t i = 0; i < count; i++) {
        if ((double)run->sample.fought[i] < SELDOM_FIGHTS * (double)run->sample.games)
            PUSH(arena, lines,
                 arena_format(arena, "%s: %s", unit_label(arena, run, i),
                              games_of(arena, run->sample.fought[i], run->sample.games)));
    }
    return lines;
}

StringList seldom_scoring(Arena *arena, const StudyRun *run)
{
    StringList lines = {0};
    for (size_t i = 0; i < run->effects.count; i++) {
        const int64_t games = run->tally.effect_games[i];
        if (run->effects.items[i].kind == RR_EFFECT_VICTORY && games > 0 &&
            (double)games < SELDOM_SCORES * (double)run->tally.games)
            PUSH(arena, lines,
                 arena_format(arena, "%s: %s", run->effects.items[i].name,
                              games_of(arena, games, run->tally.games)));
    }
    return lines;
}

const char *fights_summary(Arena *arena, const StudyRun *run)
{
    const char *const finding = !saw_a_fight(run) ? "no procedure set a unit against an enemy."
                                : seldom_fighting(arena, run).count == 0
                                    ? "every unit fought in at least a quarter."
                                    : "these units seldom fought:";
    if (run->sample.games == run->tally.games)
        return arena_format(arena, "In %s game%s, %s", count_text(arena, (uint64_t)run->sample.games),
                            run->sample.games == 1 ? "" : "s", finding);
    return arena_format(arena, "In a sample, the first %s, %s",
                        games_of(arena, run->sample.games, run->tally.games), finding);
}
