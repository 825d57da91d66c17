/* The odds engine: it gives a module every answer that chance could give, and adds up where they lead. */
#ifndef RAMROD_ODDS_ODDS_H
#define RAMROD_ODDS_ODDS_H

#include "base/arena.h"
#include "base/progress.h"
#include "odds/program.h"

/* Past any of these, times the effort, the engine gives RR_ODDS_TOO_LARGE. Work is counted and never timed;
 * a unit of it takes a nanosecond or two. */
enum {
    RR_ODDS_MAX_STATES = 4000000,
    RR_ODDS_MAX_STEPS = 40000000,
    RR_ODDS_MAX_MEGABYTES = 700,
    RR_ODDS_MAX_MILLIONS_OF_WORK = 7000
};

typedef enum {
    RR_ENDED_CALL,     /* The call returned, or the game ended; the value is rr_result. */
    RR_ENDED_AT_EVENT, /* The value is that event's, and the game stands as it was then. */
    RR_ENDED_AT_CHOICE /* The value is RR_NONE. */
} RrEnding;

/* Writes the `width` numbers by which the caller tells one outcome from another. */
typedef void RrObserver(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed);
/* Hears the events of every step that is tried, in no useful order and without the dice themselves. True ends
 * that line of play. */
typedef bool RrWatcher(void *context, const RrGame *game, const RrEvent *event);

/* Zeroed, these ask for the distribution of the result, in doubles. */
typedef struct {
    bool exact;
    /* Otherwise, each of the options that the first tactics score best is equally likely. */
    bool ends_at_choice;
    uint64_t samples, seed; /* With samples, it plays that many times and counts. */
    int64_t max_steps;      /* A lower limit than RR_ODDS_MAX_STEPS, for a caller in a hurry. */
    int64_t max_work;       /* The same for work. */
    int32_t effort;         /* Multiplies the limits; 0 counts as 1. */
    int32_t mean_unit;      /* With `exact`, what to give the exact mean in multiples of; 0 for no mean. */
    int32_t width;
    RrObserver *observe; /* If NULL, an outcome is the value's first number. */
    RrWatcher *watch;
    void *context;
    RrProgress *progress; /* Asked every millisecond or so, unless it is NULL. */
    bool tells_work;      /* The progress is given the work that is done, out of all that is allowed. */
} RrOddsOptions;

typedef struct {
    double p;
    const char *exact; /* In lowest terms, as "4/9" or "1"; NULL unless it was asked for. */
} RrChance;

typedef struct {
    const int32_t *values; /* `width` of them. */
    double p;
    const char *exact; /* As a chance's. */
    uint64_t times;    /* When sampling. */
} RrOutcome;

typedef enum {
    RR_ODDS_DONE,
    RR_ODDS_REFUSED,   /* A need of the procedure does not hold. */
    RR_ODDS_FAILED,    /* The rules can go wrong, or loop for ever. */
    RR_ODDS_TOO_LARGE, /* The error says which limit was passed. */
    RR_ODDS_CANCELLED
} RrOddsStatus;

typedef struct {
    RrOddsStatus status;
    RrError error;
    int32_t width;
    size_t count;
    RrOutcome *outcomes; /* The possible ones, in order of their values. */
    /* Where results have no end, the unlikeliest lines of play are cut, and this is their chance. */
    bool is_cut;
    RrChance unresolved;
    const char *exact_mean; /* Of the first number observed; NULL if any is cut, or is RR_NONE. */
    int32_t choice_site;    /* A choice that was met and had several options, or 0. */
    int64_t steps;          /* The answers that were followed up. */
} RrOdds;

/* Neither of these changes the game, and what they give lies in the arena. If memory runs out short of the
 * limit above, they abandon the arena's work; so may an observer or a watcher. Nothing else is left behind.
 */
RrOdds rr_odds_of_call(Arena *arena, const RrGame *game, int32_t procedure, const RrValue *arguments,
                       const RrOddsOptions *options);
/* Of what follows when a game that waits for a choice is given that answer. */
RrOdds rr_odds_of_answer(Arena *arena, const RrGame *game, RrValue answer, const RrOddsOptions *options);
/* Of a call that has been made a program for that game. It is far quicker for large questions, but cannot
 * sample, watch or cut, and gives RR_ODDS_FAILED with no reason wherever the module has to be asked. */
RrOdds rr_odds_of_program(Arena *arena, const RrGame *game, const Program *program,
                          const RrOddsOptions *options);

/* The mean of one of the observed numbers, over the outcomes in which it is not RR_NONE. */
double rr_odds_mean(const RrOdds *odds, int32_t column);

#endif
