/* Works out the odds of a situation in both versions, of the result and of all that the procedure changes. */
#ifndef RAMROD_DIFF_ODDS_MEASURE_H
#define RAMROD_DIFF_ODDS_MEASURE_H

#include "diff/odds/causes.h"
#include "odds/odds.h"

typedef enum {
    MEASURE_RESULT,
    MEASURE_REMOVED,
    MEASURE_DEPARTED,
    MEASURE_FIELD,
    MEASURE_SPECIAL
} MeasureKind;

/* One value, with its chance. Values of the two versions that mean the same have the same key. */
typedef struct {
    double key, p;
    int32_t value;
} ValueChance;

typedef LIST(ValueChance) Distribution;

/* One thing whose odds are compared. Of a point, that is how far north it lies. */
typedef struct {
    MeasureKind kind;
    const Input *input;
    const Rule *specials[VERSIONS];
    const char *expressions[VERSIONS]; /* For `odds --of`; NULL for the result itself. */
    Type types[VERSIONS];
    double *member_keys; /* By member of the old version. */

    /* In the last situation: */
    Distribution distributions[VERSIONS];
    double means[VERSIONS]; /* Of an amount, in its type's own unit. */
    bool starts_apart;      /* The versions give it different values to begin with. */
    double distance;        /* The share of throws that come out differently, or 0. */
} Measure;

typedef enum {
    VERDICT_IMPOSSIBLE, /* The situation lacks a position or side that the rules ask for. */
    VERDICT_TOO_LARGE,
    VERDICT_SAME,
    VERDICT_SHIFTED,
    VERDICT_NOW_REFUSED,
    VERDICT_NOW_ALLOWED,
    VERDICT_NOW_FAILS,
    VERDICT_NOW_WORKS
} VerdictKind;

enum { VERDICT_KINDS = VERDICT_NOW_WORKS + 1 };

static inline bool is_difference(VerdictKind kind)
{
    return kind != VERDICT_IMPOSSIBLE && kind != VERDICT_TOO_LARGE && kind != VERDICT_SAME;
}

static inline bool concerns_a_need(VerdictKind kind)
{
    return kind == VERDICT_NOW_REFUSED || kind == VERDICT_NOW_ALLOWED;
}

typedef struct {
    VerdictKind kind;
    Causes causes;
    size_t measure;   /* The first that differs. */
    double distance;  /* Its distance, or 1. */
    double mean_gain; /* What its mean gains. */
    int direction;    /* The sign of that or, with no mean, of what its first outcome to differ gains. */
    uint64_t figures; /* A digest of its odds. */
} Verdict;

typedef struct {
    SituationSetup setup;
    CauseSearch search;
    LIST(Measure) measures;
    const char *caveat; /* Why there is more to the procedure than the measures, or NULL. */

    RrOddsStatus statuses[VERSIONS];
    RrError errors[VERSIONS];
    int64_t effort; /* The work done so far, counted so that it is the same on every machine. */
    int64_t most_steps;
} Measurements;

/* The setup must be ready. */
void choose_measures(Measurements *measurements);
/* Of the situation that is set up. */
Verdict measure_situation(Measurements *measurements);
/* Whether it read amounts, and only amounts or none. */
bool reads_amounts(const Measure *measure);

/* A ValueChance's value as the module knows it, but of a point only its y. */
RrValue unpack_value(RrTypeKind kind, int32_t value);

#endif
