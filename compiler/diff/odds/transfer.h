/* Sets a game of one version up again in another edition, whose members and fields may lie elsewhere. */
#ifndef RAMROD_DIFF_ODDS_TRANSFER_H
#define RAMROD_DIFF_ODDS_TRANSFER_H

#include "diff/changes/versions.h"

/* From the version `from` of the link to its other. */
typedef struct {
    const Versions *link;
    VersionIndex from;
} Transfer;

/* False if it is a member that the other lacks. */
bool transfer_value(Transfer transfer, Type type, RrValue *value);
RrUnit transfer_unit(Transfer transfer, RrUnit unit);
/* Does to `to` what has been done to `game` since it stood as `start` does, which it then spoils. So whatever
 * is untouched keeps the value that the other edition gives it. With `keeps_gains`, a count moves as far from
 * its own start; otherwise it takes the same value. Decks stay as they start. */
void transfer_game(Transfer transfer, const RrGame *game, RrGame *start, RrGame *to, bool keeps_gains);

#endif
