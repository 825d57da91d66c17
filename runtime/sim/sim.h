/* Plays many games on many threads. Game k of a seed is always the same game, and every tally is a whole
 * number, so the results don't depend on how the games were shared out. */
#ifndef RAMROD_SIM_SIM_H
#define RAMROD_SIM_SIM_H

#include "base/progress.h"
#include "ramrod_module.h"
#include "search/seat.h"

/* Gives each side its player and its plan. */
void rr_take_seats(RrGame *game, const RrSeat seats[RR_MAX_SIDES]);

/* What rr_set_player takes for it. */
int32_t rr_seat_player(RrSeat seat);

/* A pause restarts the count that catches endless loops. So in a turn that is going round in circles, this
 * gives the sides of search to the default player for the rest of the game, and says that it has. */
bool rr_has_searched_enough(RrGame *game, const RrSeat seats[RR_MAX_SIDES], int64_t choices_this_turn);

/* A module with its players, of whom none is human. */
typedef struct {
    const RrModule *module;
    RrSeat seats[RR_MAX_SIDES];
} RrMatch;

/* A game's outcome is the winning side, or one of these. */
enum { RR_OUTCOME_DRAW = RR_MAX_SIDES, RR_OUTCOME_UNFINISHED, RR_OUTCOMES };

typedef struct {
    int64_t games;
    int64_t outcomes[RR_OUTCOMES];
    int64_t points[RR_MAX_SIDES]; /* Added up over the games. */
    int32_t turn_count, unit_count, effect_count;
    int64_t *lengths;      /* The games that ended in each turn, from turn 0. */
    int64_t *removed;      /* The games in which each declared unit was destroyed. */
    int64_t *departed;     /* Those in which it left the table. */
    int64_t *in_reserve;   /* Those that ended with it in reserve. */
    int64_t *effect_times; /* How often each of the module's effects came about, */
    int64_t *effect_games; /* and in how many games. */
} RrTally;

/* Longer games are counted as being this long. */
enum { RR_LONGEST_COUNTED = 1000000 };

/* These give false if memory is short. */
bool rr_tally_init(RrTally *tally, int32_t turns, int32_t units, int32_t effects);
bool rr_tally_init_for(RrTally *tally, const RrModule *module);
void rr_tally_free(RrTally *tally);
int32_t rr_outcome(const RrGame *game);
void rr_tally_game(RrTally *tally, const RrGame *game);
/* The two must be of one shape. */
void rr_tally_add(RrTally *total, const RrTally *part);

typedef struct {
    uint64_t seed;
    uint64_t first, count; /* Games are numbered from 1. */
    int32_t jobs;          /* 0 for one a core. */
    /* May be NULL. The games played are added to its `done`; the rest of it is the caller's to set. */
    RrProgress *progress;
} RrSimPlan;

typedef enum { RR_SIM_DONE, RR_SIM_STOPPED, RR_SIM_FAILED, RR_SIM_NO_MEMORY } RrSimStatus;

/* The first game that ended in an error. */
typedef struct {
    uint64_t game;
    int32_t match; /* Of a pair: 0 or 1. */
    RrError error;
} RrSimFailure;

enum { RR_MOST_JOBS = 1024 };

/* Adds the plan's games to `tally`. If it is stopped, those are the first ones, with none left out. */
RrSimStatus rr_simulate(const RrMatch *match, const RrSimPlan *plan, RrTally *tally, RrSimFailure *failure);

/* The games that had each outcome in the first match (the row) and in the second (the column). */
typedef struct {
    int64_t games;
    int64_t outcomes[RR_OUTCOMES][RR_OUTCOMES];
} RrPairedTally;

/* Plays each of the plan's games in both matches, and adds them to `tally`. */
RrSimStatus rr_simulate_pair(const RrMatch matches[2], const RrSimPlan *plan, RrPairedTally *tally,
                             RrSimFailure *failure);

#endif
