/* The results of `sim`: the tallies of one or more runs of games, with the names that go with them. A study
 * needs no rules to be reported, so it can be saved in shards and put together elsewhere. */
#ifndef RAMROD_STUDY_STUDY_H
#define RAMROD_STUDY_STUDY_H

#include "base/json.h"
#include "resolve/resolve.h"
#include "sim/sim.h"
#include "sim/statistics.h"

typedef struct {
    const char *name;
    const char *group; /* Empty if it is in none. */
    const char *line;  /* The name that it was declared under, which many figures may share. */
    RrSide side;       /* At the start; RR_NONE if it has none. */
} StudyUnit;

/* What was seen in the first games of a run. It is never in a shard. */
typedef struct {
    int64_t games;         /* 0 if none were watched. */
    const int64_t *fought; /* The games in which each unit did. */
    const char *map;       /* An svg element, or NULL. */
} FightSample;

/* The games of one combination of swept settings. */
typedef struct {
    StringList values; /* One for each of the study's `swept`. */
    StringList sides, players;
    LIST(StudyUnit) units;
    LIST(RrEffectInfo) effects;
    RrTally tally;
    int32_t point_parts; /* See rr_point_parts. */
    FightSample sample;
} StudyRun;

/* What differs between the runs. For plans and skill, the sides stand in the place of swept settings. */
typedef enum { STUDY_OF_SETTINGS, STUDY_OF_PLANS, STUDY_OF_SKILL } StudyKind;

typedef struct {
    StudyKind kind;
    const char *title;
    uint64_t seed;
    StringList swept;      /* The names of the settings; empty without --sweep, and then there is one run. */
    LIST(StudyRun *) runs; /* At least one, each with at least one game. */
    bool is_interrupted;
} Study;

/* A side's win, a draw, or an unfinished game. */
typedef struct {
    const char *name;
    int64_t games;
    RrEstimate share;
} StudyOutcome;

typedef struct {
    double mean;
    int32_t shortest, median, longest;
} GameLength;

typedef struct {
    uint64_t in_all, by_next_look;
} GamesWanted;

/* Its tally, once it has one, is freed with the arena. */
StudyRun *new_study_run(Arena *arena);
/* The outcomes are the sides in order, then "draw" and "unfinished". */
size_t outcome_count(const StudyRun *run);
StudyOutcome run_outcome(const StudyRun *run, size_t index);
double widest_margin(const StudyRun *run);
/* To know every share to within the margin, or to have `most` if that is 0. It depends only on the tally so
 * far, so the same request always plays the same games. */
GamesWanted games_wanted(const StudyRun *run, double margin, uint64_t most);
GameLength game_length(const StudyRun *run);
double mean_points(const StudyRun *run, size_t side);
/* The share of games in which the unit was not destroyed. */
RrEstimate unit_survival(const StudyRun *run, size_t unit);
/* "rule", "special", "row" or "victory" */
const char *effect_kind_name(RrEffectKind kind);
/* "settings", "plans" or "skill" */
const char *study_kind_name(StudyKind kind);
/* The run with the least gap between the sides that win most and least, for the games that are decided. */
const StudyRun *most_even_run(const Study *study);
/* "range", "Plan for Blue" or "Player for Blue" */
const char *swept_heading(Arena *arena, const Study *study, size_t index);
/* "range=6in, turns=12" */
const char *run_label(Arena *arena, const Study *study, const StudyRun *run);

const Json *study_json(Arena *arena, const Study *study);
const char *study_csv(Arena *arena, const Study *study);

#endif
