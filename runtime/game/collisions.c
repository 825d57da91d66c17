/* A side may send a unit where there seems to be room, and find a hidden unit there, or one that has moved at
 * the same time. That is no mistake in the rules, so the game goes on. */
#include "battlefield/move.h"
#include "game/world.h"
#include "ramrod_battlefield.h"

static const RrSize OWN_BASE = {RR_DEFAULT, 0};

static bool is_in_the_way(const RrGame *game, RrUnit other, RrUnit unit, RrPoint at, RrAngle facing)
{
    if (other == unit || !rr_words_have(game->in_play, other) || game->at[other].x == RR_NONE)
        return false;
    if (game->module->grid.kind == RR_GRID_NONE)
        return rr_bases_overlap(at, facing, game->base[unit], game->at[other], game->facing[other],
                                game->base[other]);
    const RrPoint cell = rr_snap(&game->module->grid, at);
    return cell.x == game->at[other].x && cell.y == game->at[other].y;
}

/* Reveals whoever is run into. */
static bool collides(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, int32_t site)
{
    if (at.x == RR_NONE || game->side[unit] == RR_NONE ||
        rr_place_refusal(game, unit, at, facing, OWN_BASE) == NULL)
        return false;
    bool is_surprised = false;
    for (RrUnit other = 0; other < game->module->families[RR_FAMILY_UNIT].count; other++) {
        if (game->side[other] == game->side[unit] || !is_in_the_way(game, other, unit, at, facing) ||
            (rr_unaware_of_unit(game, other) == 0 && rr_secrecy(game)->togethers == 0))
            continue;
        rr_reveal_unit(game, other, site);
        is_surprised = true;
    }
    return is_surprised;
}

RrPoint rr_room_for(RrGame *game, RrUnit unit, RrPoint at, int32_t site)
{
    if (!collides(game, unit, at, game->facing[unit], site))
        return at;
    rr_reveal_unit(game, unit, site);
    const RrPoint from = game->at[unit];
    const RrLength step = rr_max(game->module->grid.cell, game->base[unit].depth);
    const RrPoint short_of =
        from.x == RR_NONE ? at : rr_toward(game, (RrSpot){at, RR_NONE}, (RrSpot){from, RR_NONE}, step);
    const RrPoint near = rr_free_place(game, unit, short_of);
    return near.x != RR_NONE ? near : from.x != RR_NONE ? from : at;
}

RrPoint rr_room_for_units(RrGame *game, const RrWord *units, RrPoint to, int32_t site)
{
    const RrPoint from = rr_centre_of_units(game, units);
    bool is_stopped = false;
    for (RrUnit unit = 0; from.x != RR_NONE && unit < game->module->families[RR_FAMILY_UNIT].count; unit++) {
        if (rr_words_have(units, unit) && rr_words_have(game->in_play, unit) && game->at[unit].x != RR_NONE &&
            collides(game, unit, rr_shifted(game, game->at[unit], from, to), game->facing[unit], site)) {
            rr_reveal_unit(game, unit, site);
            is_stopped = true;
        }
    }
    return is_stopped ? rr_advance_together(game, units, (RrSpot){to, RR_NONE}, RR_LARGEST) : to;
}

RrAngle rr_room_to_turn(RrGame *game, RrUnit unit, RrAngle facing, int32_t site)
{
    if (!collides(game, unit, game->at[unit], facing, site))
        return facing;
    rr_reveal_unit(game, unit, site);
    return game->facing[unit];
}
