/* Takes real dice and cards from a person at the table. */
#ifndef RAMROD_PLAY_TABLE_DICE_H
#define RAMROD_PLAY_TABLE_DICE_H

#include "base/json.h"
#include "report/phrases.h"

/* The faces typed so far for one request: start with (RrTypedDice){0}. */
typedef struct {
    int32_t faces[2 * RR_MAX_DICE];
    int32_t count;
} RrTypedDice;

/* "Roll 2d6 for fire", "Re-roll 2 dice" or "Draw a fortune card" */
void rr_put_chance_request(RrLine *line, const RrGame *game, const RrTypedDice *typed);
/* Adds the dice that are wanted, or the cards that are left. */
void rr_describe_chance(Json *question, const RrGame *game, const RrTypedDice *typed);
/* False, with what to tell the person, if the text is not what was asked for. The game has its answer once
 * any re-rolls have been typed too. */
bool rr_take_chance(RrGame *game, RrTypedDice *typed, const char *text, RrLine *complaint);
/* Answers from the game's seed. */
void rr_leave_to_chance(RrGame *game, RrTypedDice *typed);

#endif
