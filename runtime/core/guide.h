/* A guide has a say in the computer players' choices from inside a game, which neither pauses nor logs for
 * it. That keeps the search player's trial games almost as quick as plain ones. A module built with
 * RR_STRAIGHT takes no notice of a guide. */
#ifndef RAMROD_CORE_GUIDE_H
#define RAMROD_CORE_GUIDE_H

#include "ramrod_options.h"

/* It goes first in the struct of whoever guides. Any of these may end the game, or fail it. */
struct RrGuide {
    void (*begin_turn)(RrGuide *guide, RrGame *game);
    /* Before any option is offered, even for the caller. To have a say, it sets `is_guided`; and to be shown
     * every option of a choice that has no limit, `for_caller` too. `unit` may be RR_NONE. */
    void (*begin_choice)(RrGuide *guide, RrGame *game, RrChoice *choice, int32_t site, RrUnit unit,
                         bool has_limit);
    /* Moves or facings for a guided choice, best first. The first that is legal becomes option 0. */
    void (*suggest)(RrGuide *guide, RrGame *game, RrCandidates *candidates, int32_t limit);
    /* Picks among the options kept, for every choice that is not the caller's. */
    RrPoint (*decide)(RrGuide *guide, RrGame *game, const RrChoice *choice);
};

#endif
