/* Adds the rarer modifiers to the throw that a module is describing. */
#include "core/dice.h"
#include "ramrod_dice.h"

static const RrPattern NO_FACES = {RR_NONE, 0};

static void log_modifier(RrGame *game, int32_t site, RrValue amount)
{
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_MODIFIER, .site = site, .value = amount});
}

void rr_reroll_some(RrGame *game, bool successes, int32_t count, int32_t site)
{
    RrThrow *const dice = &game->request.dice;
    int32_t *const some = successes ? &dice->some_successes : &dice->some_failures;
    count = rr_max(count, 0);
    *some = rr_min(*some + rr_min(count, RR_MAX_DICE), RR_MAX_DICE);
    log_modifier(game, site, (RrValue){.whole = count});
}

void rr_settle_naturals(RrGame *game, bool succeeds, RrPattern faces, int32_t site)
{
    RrThrow *const dice = &game->request.dice;
    if (!dice->has_naturals)
        dice->succeeding = dice->failing = NO_FACES;
    dice->has_naturals = true;
    RrPattern *const settled = succeeds ? &dice->succeeding : &dice->failing;
    *settled = rr_either_pattern(game, *settled, faces, site);
    log_modifier(game, site, (RrValue){.pattern = faces});
}

void rr_explode(RrGame *game, RrPattern faces, int32_t times, int32_t site)
{
    RrThrow *const dice = &game->request.dice;
    const bool is_on_highest = faces.low == RR_DEFAULT;
    if (dice->most_explosions == 0)
        dice->exploding = NO_FACES;
    dice->most_explosions = rr_max(dice->most_explosions, times);
    dice->explodes_highest |= is_on_highest;
    if (!is_on_highest)
        dice->exploding = rr_either_pattern(game, dice->exploding, faces, site);
    log_modifier(game, site, (RrValue){.pattern = faces});
}

void rr_step_die(RrGame *game, int32_t steps, int32_t site)
{
    if (rr_overflows((int64_t)game->request.dice.steps + steps))
        rr_fail(game, RR_ERROR_OVERFLOW, site, 0);
    game->request.dice.steps += steps;
    log_modifier(game, site, (RrValue){.whole = steps});
}

int32_t rr_succeeding_faces(const RrGame *game)
{
    RrThrow dice = game->request.dice;
    dice.symbols = NULL;
    int32_t faces = 0;
    for (int32_t face = 1; face <= RR_MAX_TALLIES; face++)
        faces |= (int32_t)(!dice.counts || rr_face_succeeds(&dice, face)) << (face - 1);
    return faces;
}
