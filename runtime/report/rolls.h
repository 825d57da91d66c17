/* Gathers the dice and modifiers of a roll, which come as separate events, into one line of the report. */
#ifndef RAMROD_REPORT_ROLLS_H
#define RAMROD_REPORT_ROLLS_H

#include "report/draft.h"

enum { RR_MOST_PIECES = 64 };

typedef struct {
    int32_t site;
    RrValue value;           /* The total of dice, or a modifier's amount. */
    int32_t counted;         /* Of dice: how many, if their successes are counted. */
    bool is_one;             /* Of dice: the total is the one face shown. */
    bool has_no_total;       /* Of dice: their symbols are only counted later. */
    char text[RR_LINE_SIZE]; /* Of dice. */
    RrThrownDice *dice;
} RrPiece;

typedef struct {
    int32_t site, value;
} RrTold;

typedef struct {
    RrPiece pieces[RR_MOST_PIECES];
    size_t count;
    /* The values outside any procedure that have been told this turn. */
    RrTold told[RR_MOST_PIECES];
    size_t told_count;
} RrRolls;

/* Takes an event of dice, a modifier or a value. */
void rr_rolls_hear(RrRolls *rolls, RrDraft *draft, const RrGame *game, const RrEvent *event);
/* Writes out the dice that no value has claimed. */
void rr_rolls_settle(RrRolls *rolls, RrDraft *draft, const RrGame *game);

#endif
