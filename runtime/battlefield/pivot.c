/* Turns a unit on the spot, nudging its friends aside as a hand would. */
#include "battlefield/move.h"

#include <stdio.h>

enum { MOST_NUDGES = 64 };

typedef struct {
    RrUnit unit;
    RrPoint from;
} Nudge;

/* The first is the unit that turns. A unit may be nudged more than once. */
typedef struct {
    Nudge items[MOST_NUDGES];
    int32_t count;
} Nudges;

static void try_at(RrGame *game, RrUnit unit, RrPoint at)
{
    game->at[unit] = at;
    rr_unit_moved(game, unit);
}

/* Slides a unit straight away from a base until it is clear, if the ground there is open to it. */
static bool nudge(RrGame *game, RrUnit unit, const Body *pusher)
{
    Body body = unit_body(game, unit);
    const Vector way = ray_between(pusher->centre, body.centre).direction;
    const RrPoint to = point_after(game->at[unit], times(way, rr_body_sweep(&body, way, pusher, 0).to));
    Going going;
    start_going(&going, game, unit);
    const RrWord entered = rr_terrains_at(game, vector_of(to)) & ~rr_terrains_at(game, body.centre);
    body.centre = vector_of(to);
    if (!rr_body_on_board(game->core->board, &body) || rr_closed_terrains(&going, entered) != 0)
        return false;
    try_at(game, unit, to);
    return true;
}

/* Leaves the units wherever they have got to, even if it fails. */
static bool clear_room(RrGame *game, Nudges *nudges)
{
    const RrUnit turner = nudges->items[0].unit;
    for (int32_t i = 0; i < nudges->count; i++) {
        const RrUnit pusher = nudges->items[i].unit;
        const Body body = unit_body(game, pusher);
        if (!rr_body_on_board(game->core->board, &body))
            return false;
        for (RrUnit other; (other = rr_overlapped_unit(game, &body, pusher)) != RR_NONE;) {
            if (other == turner || game->side[other] != game->side[turner] || nudges->count == MOST_NUDGES)
                return false;
            nudges->items[nudges->count++] = (Nudge){other, game->at[other]};
            if (!nudge(game, other, &body))
                return false;
        }
    }
    return true;
}

static void report_blocked(RrGame *game, RrUnit unit, int32_t site)
{
    char name[64];
    char text[128];
    const RrType type = {.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_UNIT};
    snprintf(text, sizeof text, "%s has no room to turn further",
             rr_format(game, type, (RrValue){.whole = unit}, name, sizeof name));
    rr_log(game, &(RrEvent){.kind = RR_EVENT_SAY, .site = site, .text = text});
}

bool rr_pivot(RrGame *game, RrUnit unit, RrAngle facing, int32_t site)
{
    if (has_grid(game) || is_carried(game, unit) || !rr_words_have(game->in_play, unit)) {
        rr_face(game, unit, facing, site);
        return true;
    }
    const RrAngle old_facing = game->facing[unit];
    Nudges nudges = {.items = {{unit, game->at[unit]}}, .count = 1};
    game->facing[unit] = compass_angle(facing);
    rr_unit_moved(game, unit);
    const bool has_room = clear_room(game, &nudges);
    game->facing[unit] = old_facing;
    /* All go back, so that each change is made, and told of, once. */
    RrPoint ends[MOST_NUDGES];
    for (int32_t i = 0; i < nudges.count; i++)
        ends[i] = game->at[nudges.items[i].unit];
    for (int32_t i = nudges.count; i-- > 0;)
        try_at(game, nudges.items[i].unit, nudges.items[i].from);
    if (!has_room) {
        rr_face(game, unit, facing, site);
        if (rr_is_logging(game))
            report_blocked(game, unit, site);
        return false;
    }
    for (int32_t i = 0; i < nudges.count; i++) {
        const RrUnit moved = nudges.items[i].unit;
        rr_stand(game, moved, ends[i], i == 0 ? compass_angle(facing) : game->facing[moved], site);
    }
    return true;
}
