/* Modules reach a guide through these, and so need not know its shape. */
#include "core/guide.h"

void rr_guide_turn(RrGame *game)
{
    game->guide->begin_turn(game->guide, game);
}

void rr_guide_choice(RrGame *game, RrChoice *choice, int32_t site, RrUnit unit, bool has_limit)
{
    game->guide->begin_choice(game->guide, game, choice, site, unit, has_limit);
}

void rr_guide_candidates(RrGame *game, RrCandidates *candidates, int32_t limit)
{
    game->guide->suggest(game->guide, game, candidates, limit);
}

RrPoint rr_guide_decision(RrGame *game, const RrChoice *choice)
{
    return game->guide->decide(game->guide, game, choice);
}
