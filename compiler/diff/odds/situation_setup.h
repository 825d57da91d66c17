/* Sets up one situation in a game of each version, just as `ramrod odds` would from the same words. */
#ifndef RAMROD_DIFF_ODDS_SITUATION_SETUP_H
#define RAMROD_DIFF_ODDS_SITUATION_SETUP_H

#include "diff/odds/levels.h"

/* A situation is an array of these: for each dimension, which of its levels. */
typedef uint8_t Pick;

typedef struct {
    const Versions *versions;
    const InputUsage *usage;
    const Dimension *dimensions;
    size_t size; /* The number of dimensions. */
    RrGame *blank[VERSIONS], *games[VERSIONS];
    RrValue *arguments[VERSIONS];
    bool is_placed;
    StringList *words; /* If not NULL, a list for each version that takes the NAME=VALUE words. */
} SituationSetup;

/* Its games are freed with `owner`. */
SituationSetup new_setup(Arena *owner, const Versions *versions, const InputUsage *usage,
                         const Dimension *dimensions);
/* A pick that would change nothing, or cannot be made, is put back to 0. Gives the first such, or else
 * `size`. */
size_t set_up_situation(SituationSetup *setup, Pick *picks);
/* RR_NONE if the version lacks it or it has no owner; RR_DEFAULT for a parameter that is left out. */
RrValue input_value(const SituationSetup *setup, const RrGame *game, VersionIndex which, const Input *input);
/* Recruits a unit of the other side, in contact with the front of `unit` if that has a place. May give
 * RR_NONE. */
RrUnit add_opponent(const SituationSetup *setup, VersionIndex which, RrUnit unit, RrMember troop);
bool holds_special(const RrGame *game, RrUnit unit, const Rule *special);

#endif
