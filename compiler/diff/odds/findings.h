/* What the changes do to the odds and to the battle. */
#ifndef RAMROD_DIFF_ODDS_FINDINGS_H
#define RAMROD_DIFF_ODDS_FINDINGS_H

#include "diff/odds/editions.h"
#include "diff/odds/measure.h"
#include "sim/sim.h"
#include "sim/statistics.h"

typedef LIST(size_t) ChangeNumbers; /* Places among the changes to the rules. */

/* One value and its chance in each version. */
typedef struct {
    const char *name;
    bool is_number;
    double number; /* In the unit that `ramrod odds` uses. */
    double p[VERSIONS];
} Outcome;

/* The odds of the result, or of one thing that the procedure changes. */
typedef struct {
    const char *name;                  /* "losses", "target.figures" */
    const char *expressions[VERSIONS]; /* For `odds --of`; NULL for the result. */
    LIST(Outcome) outcomes;
    bool is_flag, has_mean;
    bool is_obscure; /* It is a position, or starts differently, and so says little beside another. */
    double means[VERSIONS];
    const char *unit;
} Figure;

/* Situations that differ in the same way for the same reasons, told by the plainest of them. */
typedef struct {
    VerdictKind kind;
    StringList conditions; /* "firer Regulars", "range up to 4"" */
    StringList words[VERSIONS];
    LIST(Figure) figures; /* Those that differ; or, if one version refuses, the other's first. */
    bool has_stand_in;    /* A troop is compared with its ancestor. */
    const char *reason;   /* The need or error, in the version that has one. */
    ChangeNumbers causes;
    size_t situations;
    double distance;
    double least_gain, most_gain; /* Of the first figure's mean, over all those situations. */
} Shift;

/* Whether that version gives odds there, rather than a refusal or an error. */
static inline bool runs_in(const Shift *shift, VersionIndex which)
{
    bool fails_now = shift->kind == VERDICT_NOW_REFUSED || shift->kind == VERDICT_NOW_FAILS;
    return shift->kind == VERDICT_SHIFTED || fails_now == (which == OLD);
}

typedef enum { COVERAGE_ALL, COVERAGE_SAMPLED, COVERAGE_NONE, COVERAGES } Coverage;

typedef struct {
    const Procedure *procedures[VERSIONS];
    const bool *reaching; /* For each change, whether it can reach the procedure. */
    Coverage coverage;
    const char *reason; /* Why not all. */
    size_t tried, differing;
    LIST(Shift *) shifts; /* The largest first. */
    size_t untold;        /* Further groups, left out for brevity. */
    double distance;      /* The largest. */
    bool is_direct;       /* A change lies in it, and not just in what it calls. */
} Survey;

typedef struct {
    int64_t effort; /* About a nanosecond each. */
    bool tells_all;
    Editions *editions; /* In which to test causes. */
} SurveyPlan;

typedef struct {
    const char *result; /* A side, "draw" or "unfinished". */
    bool is_side;
    int64_t games[VERSIONS];
    RrEstimate shift;
} WinRateShift;

typedef LIST(WinRateShift) WinRateShifts;

typedef struct {
    LIST(Survey *) surveys;  /* The largest shifts first. */
    ChangeNumbers unreached; /* Those that only a whole game could show. */
    size_t runnable;         /* How many of the surveys need the modules. */
    uint64_t games, seed;
    WinRateShifts win_rates;
} Findings;

/* Lists the procedures that the changes reach. It needs no modules. */
void plan_surveys(const Versions *versions, Findings *findings);
void run_surveys(const Versions *versions, SurveyPlan plan, Findings *findings);
void survey_procedure(const Versions *versions, SurveyPlan plan, Survey *survey);
/* The tally must have some games. */
WinRateShifts find_win_rates(const Versions *versions, const RrPairedTally *tally);

#endif
