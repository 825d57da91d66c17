/* Standing and turning units. */
#include "battlefield/grid.h"
#include "battlefield/move.h"
#include "battlefield/stacks.h"
#include "core/state.h"

#include <stdio.h>

/* The search for a free place widens by this share of its radius at each ring, or by half a base. */
#define RING_GROWTH 0.125

enum { MOST_RINGS = 96, FINEST_TURN = 7 };

static inline Placing placing_of(const RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, RrSize base)
{
    Placing placing = {at.x == RR_DEFAULT ? game->at[unit] : at,
                       facing == RR_DEFAULT ? game->facing[unit] : facing,
                       base.width == RR_DEFAULT ? game->base[unit] : base};
    if (placing.facing != RR_NONE)
        placing.facing = compass_angle(placing.facing);
    if (has_grid(game) && placing.at.x != RR_NONE)
        placing.at = rr_snap(&game->module->grid, placing.at);
    return placing;
}

static inline bool same_placing(Placing a, Placing b)
{
    return same_point(a.at, b.at) && a.facing == b.facing && same_size(a.base, b.base);
}

static Room look_for_room(const RrGame *game, RrUnit unit, const Placing *placing)
{
    Body body = base_body(placing->at, placing->facing, placing->base);
    bool is_on_board = rr_body_on_board(game->core->board, &body);
    return (Room){is_on_board, is_on_board ? rr_overlapped_unit(game, &body, unit) : RR_NONE};
}

/* Rules ask whether a unit fits to offer an option, again to score it, and again to carry it out. */
RR_INLINE Room room_for(const RrGame *game, RrUnit unit, Placing placing)
{
    UnitIndex *index = &game->battlefield->units;
    if (!index->is_current || game->module->sharing != NULL || game->carrier != NULL ||
        game->moving_together != NULL)
        return look_for_room(game, unit, &placing);
    const RrSize board = game->core->board;
    KnownRoom *known = &index->rooms[slot_for(bits_of_point(placing.at) + (uint32_t)placing.facing +
                                                  (uint32_t)placing.base.width,
                                              KNOWN_ROOM_BITS)];
    if (known->changes != index->changes || known->unit != unit || !same_placing(known->placing, placing) ||
        !same_size(known->board, board) ||
        (known->room.in_the_way != RR_NONE && !rr_words_have(game->in_play, known->room.in_the_way))) {
        *known = (KnownRoom){.changes = index->changes, .placing = placing, .board = board, .unit = unit};
        known->room = look_for_room(game, unit, &known->placing);
    }
    return known->room;
}

/* Why there is no room, or NULL. `other` is the unit that is in the way, or RR_NONE. */
RR_INLINE const char *room_refusal(const RrGame *game, RrUnit unit, Placing placing, RrUnit *other)
{
    *other = RR_NONE;
    if (has_grid(game)) {
        Cell cell = rr_cell_at(&game->module->grid, vector_of(placing.at));
        if (!rr_cell_on_board(game, cell))
            return REFUSED_OFF_BOARD;
        *other = rr_cell_obstacle(game, cell, unit);
    } else {
        Room room = room_for(game, unit, placing);
        if (!room.is_on_board)
            return REFUSED_OFF_BOARD;
        *other = room.in_the_way;
    }
    return *other == RR_NONE ? NULL : REFUSED_OCCUPIED;
}

static bool has_room(const RrGame *game, RrUnit unit, Placing placing)
{
    RrUnit other;
    return room_refusal(game, unit, placing, &other) == NULL;
}

const char *rr_place_refusal(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, RrSize base)
{
    Placing placing = placing_of(game, unit, at, facing, base);
    if (placing.at.x == RR_NONE)
        return REFUSED_OFF_BOARD;
    RrUnit other;
    const char *refusal = room_refusal(game, unit, placing, &other);
    /* Whatever the terrain, a unit may turn or change formation where it is. */
    if (refusal != NULL || same_point(placing.at, game->at[unit]))
        return refusal;
    Going going;
    start_going(&going, game, unit);
    RrWord terrains = rr_terrains_at(game, vector_of(placing.at));
    if (rr_closed_terrains(&going, terrains) != 0)
        return REFUSED_CLOSED;
    return rr_may_halt(&going, terrains) ? NULL : REFUSED_NO_HALTING;
}

static double clamped(double value, double low, double high)
{
    return greater(low, lesser(value, high));
}

RrPoint rr_drawn_onto_board(const RrGame *game, RrUnit unit, Vector point)
{
    RrSize board = game->core->board;
    if (board.width != RR_NONE) {
        Body body = base_body((RrPoint){0, 0}, game->facing[unit], game->base[unit]);
        Vector margin = has_grid(game) ? (Vector){1, 1} : body_bounds(&body).high;
        point = (Vector){clamped(point.x, margin.x, board.width - margin.x),
                         clamped(point.y, margin.y, board.depth - margin.y)};
    }
    return rr_snap(&game->module->grid, nearest_point(point));
}

RrPoint rr_free_place(RrGame *game, RrUnit unit, RrPoint near)
{
    RrPoint centre = rr_drawn_onto_board(game, unit, vector_of(near));
    if (fits_at(game, unit, centre))
        return centre;
    Body body = base_body(centre, 0, game->base[unit]);
    double least_step =
        has_grid(game) ? game->module->grid.cell / 2.0 : greater(inner_radius(&body), RR_INCH / 4.0);
    RrSize board = game->core->board;
    double furthest = board.width == RR_NONE ? RR_LARGEST : (double)board.width + board.depth;
    double radius = 0;
    for (int32_t ring = 0; ring < MOST_RINGS && radius < furthest; ring++) {
        double step = greater(least_step, radius * RING_GROWTH);
        radius += step;
        RrAngle turn = (RrAngle)greater(45 * step / radius, FINEST_TURN);
        for (RrAngle bearing = 0; bearing < 360; bearing += turn) {
            RrPoint point = rr_snap(&game->module->grid, rr_offset(centre, bearing, saturated(radius)));
            if (fits_at(game, unit, point))
                return point;
        }
    }
    return (RrPoint){RR_NONE, 0};
}

RR_NORETURN static void fail_for_room(RrGame *game, RrUnit unit, RrPoint at, RrUnit other, int32_t site)
{
    enum { PART = 64 };
    char name[PART];
    char place[PART];
    char other_name[PART];
    char message[sizeof game->error.message];
    RrType unit_type = {.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_UNIT};
    rr_format(game, unit_type, (RrValue){.whole = unit}, name, sizeof name);
    rr_format(game, (RrType){.kind = RR_TYPE_POINT}, (RrValue){.point = at}, place, sizeof place);
    if (other == RR_NONE)
        snprintf(message, sizeof message, "%s would be off the table at %s", name, place);
    else
        snprintf(message, sizeof message, "%s %s %s at %s", name,
                 game->module->grid.stacking > 0 ? "cannot be stacked with" : "would be on top of",
                 rr_format(game, unit_type, (RrValue){.whole = other}, other_name, sizeof other_name), place);
    rr_fail_with(game, RR_ERROR_NO_ROOM, site, message,
                 "ask \"fits\" or \"can_move\" first, or find room with \"advance\" or \"free_place\"");
}

static void log_change(RrGame *game, RrUnit unit, RrBuiltInField field, RrValue old, RrValue value,
                       int32_t site)
{
    rr_log(game, &(RrEvent){.kind = RR_EVENT_CHANGE,
                            .site = site,
                            .family = RR_FAMILY_UNIT,
                            .member = unit,
                            .index = (int32_t)field,
                            .old = old,
                            .value = value});
}

static void take_placing(RrGame *game, RrUnit unit, Placing placing, int32_t site)
{
    Placing old = {game->at[unit], game->facing[unit], game->base[unit]};
    if (same_placing(old, placing))
        return;
    game->at[unit] = placing.at;
    game->facing[unit] = placing.facing;
    game->base[unit] = placing.base;
    rr_unit_moved(game, unit);
    if (!rr_is_logging(game))
        return;
    if (!same_point(old.at, placing.at))
        log_change(game, unit, RR_FIELD_AT, (RrValue){.point = old.at}, (RrValue){.point = placing.at}, site);
    if (old.facing != placing.facing)
        log_change(game, unit, RR_FIELD_FACING, (RrValue){.whole = old.facing},
                   (RrValue){.whole = placing.facing}, site);
    if (old.base.width != placing.base.width || old.base.depth != placing.base.depth)
        log_change(game, unit, RR_FIELD_BASE, (RrValue){.size = old.base}, (RrValue){.size = placing.base},
                   site);
}

void rr_require_room(RrGame *game, RrUnit unit, RrPoint at, int32_t site)
{
    RrUnit other;
    if (room_refusal(game, unit, (Placing){at, game->facing[unit], game->base[unit]}, &other) != NULL)
        fail_for_room(game, unit, at, other, site);
}

void rr_stand(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, int32_t site)
{
    take_placing(game, unit, (Placing){at, facing, game->base[unit]}, site);
    if (game->carrier != NULL)
        rr_bring_passengers(game, unit, site);
}

void rr_place(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, RrSize base, int32_t site)
{
    Placing placing = placing_of(game, unit, at, facing, base);
    RrWord *reserve = rr_state_at(game, game->module->layout.reserve);
    RrWord *departed = rr_state_at(game, game->module->layout.departed);
    bool arrives = (rr_words_have(reserve, unit) || rr_words_have(departed, unit)) && at.x != RR_DEFAULT &&
                   at.x != RR_NONE;
    /* A passenger gets out by going anywhere else. */
    bool stays_aboard = is_carried(game, unit) && !arrives && same_point(placing.at, game->at[unit]);
    RrUnit other;
    if (placing.at.x != RR_NONE && !stays_aboard && (arrives || rr_words_have(game->in_play, unit)) &&
        room_refusal(game, unit, placing, &other) != NULL)
        fail_for_room(game, unit, placing.at, other, site);
    if (is_carried(game, unit) && !stays_aboard)
        rr_note_carrier(game, unit, RR_NONE, site);
    take_placing(game, unit, placing, site);
    if (arrives) {
        rr_words_remove(reserve, unit);
        rr_words_remove(departed, unit);
        rr_words_add(game->in_play, unit);
        rr_unit_moved(game, unit);
        if (rr_is_logging(game))
            rr_log(game, &(RrEvent){.kind = RR_EVENT_ARRIVAL, .site = site, .member = unit});
    }
    if (game->carrier != NULL)
        rr_bring_passengers(game, unit, site);
}

/* Halves the turn until it finds the last degree that fits, given that the whole of it does not. */
static RrAngle furthest_facing(const RrGame *game, RrUnit unit, Placing placing)
{
    RrAngle start = compass_angle(game->facing[unit]);
    RrAngle fitting = 0;
    RrAngle blocked = turn_between(start, placing.facing);
    while (blocked - fitting > 1 || fitting - blocked > 1) {
        RrAngle middle = (fitting + blocked) / 2;
        placing.facing = start + middle;
        *(has_room(game, unit, placing) ? &fitting : &blocked) = middle;
    }
    return compass_angle(start + fitting);
}

void rr_face(RrGame *game, RrUnit unit, RrAngle facing, int32_t site)
{
    Placing placing = {game->at[unit], compass_angle(facing), game->base[unit]};
    if (has_grid(game))
        placing.facing = rr_grid_facing(&game->module->grid, facing);
    else if (placing.facing != game->facing[unit] && placing.base.depth > 0 && has_position(game, unit) &&
             rr_words_have(game->in_play, unit) && !is_carried(game, unit) && !has_room(game, unit, placing))
        placing.facing = furthest_facing(game, unit, placing);
    rr_stand(game, unit, placing.at, placing.facing, site);
}
