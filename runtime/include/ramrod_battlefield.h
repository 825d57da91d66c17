/* The geometry that generated modules call. docs/battlefield.md says what each means to an author.
 * Callers pass only units that have a position, unless a comment says otherwise. Sets are the module's
 * set_words long, and a function that gives one overwrites its last argument. */
#ifndef RAMROD_BATTLEFIELD_H
#define RAMROD_BATTLEFIELD_H

#include "ramrod_module.h"

/* A unit with its base, or a bare point if `unit` is RR_NONE. The alignment makes it 16 bytes: tcc overruns
 * a returned struct of 12. */
typedef struct {
    _Alignas(8) RrPoint at;
    RrUnit unit;
} RrSpot;

typedef enum { RR_FRONT, RR_FLANK, RR_REAR } RrAspect;

/* What the runtime works out from the module's areas, with room to work in: each game needs its own.
 * NULL if memory is short. */
RrBattlefield *rr_battlefield_new(const RrModule *module);
void rr_battlefield_free(RrBattlefield *battlefield);

/* Between a call with true and one with false, the battlefield may keep an index of the units in a whole
 * game, and must be told of each change to a unit's position, facing or base that it does not make itself. It
 * never does for points if there are no more than RR_MOST_UNINDEXED, which are quicker to scan. */
enum { RR_MOST_UNINDEXED = 48 };
void rr_index_units(RrGame *game, bool may);
void rr_unit_moved(const RrGame *game, RrUnit unit);

/* A module that measures for itself may have this in place of that index: which of 256 bands of the table
 * each unit is in, either way. Off the table they count round again. It is the first thing in a battlefield.
 */
typedef struct {
    uint8_t *columns, *rows; /* By unit, as many as a set has bits; the rows follow the columns. */
    RrUnit *last_nearest;    /* By unit. Any unit will do, but a near one shortens the next search. */
    int32_t shift;           /* From a coordinate to its band. */
    bool are_current;
} RrBands;

enum { RR_LAST_BAND = 255 };

/* False if no index may be kept just now. */
bool rr_make_bands(RrGame *game);

static inline RrBands *rr_bands(const RrGame *game)
{
    return (RrBands *)game->battlefield;
}

static inline uint8_t rr_band_of(const RrBands *bands, RrLength coordinate)
{
    return (uint8_t)((uint32_t)coordinate >> bands->shift);
}

static inline void rr_put_in_bands(const RrBands *bands, RrUnit unit, RrPoint at)
{
    const RrBands own = *bands;
    own.columns[unit] = rr_band_of(&own, at.x);
    own.rows[unit] = rr_band_of(&own, at.y);
}

/* ---- Geometry that needs no game, which the compiler uses too ---- */

/* Bases that merely touch don't overlap, and a point overlaps nothing. */
bool rr_bases_overlap(RrPoint at, RrAngle facing, RrSize base, RrPoint other_at, RrAngle other_facing,
                      RrSize other_base);
bool rr_base_on_board(RrSize board, RrPoint at, RrAngle facing, RrSize base);
RrPoint rr_offset(RrPoint from, RrAngle bearing, RrLength length);
/* The centre of the cell that holds the point; without a grid, the point itself. */
RrPoint rr_snap(const RrGrid *grid, RrPoint point);
/* The centre of a cell; columns and rows count from 1. */
RrPoint rr_cell(const RrGrid *grid, RrNumber column, RrNumber row);

/* ---- Measuring ---- */

/* Between the nearest edges, rounded up to a micrometre; on a grid, counted in cells. */
RrLength rr_distance(const RrGame *game, RrSpot from, RrSpot to);
/* The same as rr_distance(...) <= reach, and quicker. */
bool rr_is_within(const RrGame *game, RrSpot from, RrSpot to, RrLength reach);
/* Those of `units` that are within reach, leaving out any with no position. `found` may be `units`. */
void rr_within(const RrGame *game, RrSpot from, RrLength reach, const RrWord *units, RrWord *found);
/* The first of equals, never `from` itself nor a unit with no position; RR_NONE if there is none. */
RrUnit rr_nearest(const RrGame *game, RrSpot from, const RrWord *units);
RrAngle rr_bearing(const RrGame *game, RrSpot from, RrSpot to);
/* Whether any of the target lies within `half_angle` either side of the unit's facing. */
bool rr_in_arc(const RrGame *game, RrUnit unit, RrSpot target, RrAngle half_angle);
RrAspect rr_aspect(const RrGame *game, RrUnit target, RrSpot from);
bool rr_touching(const RrGame *game, RrUnit unit, RrUnit other);

/* ---- Points, whatever is in the way. Each is cut toward its start, so never overshoots. ---- */

RrPoint rr_toward(const RrGame *game, RrSpot from, RrSpot goal, RrLength length);
RrPoint rr_away(const RrGame *game, RrSpot from, RrSpot threat, RrLength length);
RrPoint rr_along(const RrGame *game, RrSpot from, RrAngle bearing, RrLength length);
bool rr_on_board(const RrGame *game, RrPoint point);
/* The first unit in play whose base or cell covers the point, or RR_NONE. */
RrUnit rr_unit_at(const RrGame *game, RrPoint point);
void rr_units_at(const RrGame *game, RrPoint point, RrWord *found);
/* As rr_along, but a diagonal step counts as one square. */
RrPoint rr_straight_on(const RrGame *game, RrSpot from, RrAngle bearing, RrLength length);

/* ---- Cells. Only those on the board are members of the module's family of them. ---- */

RrNumber rr_column_at(const RrGame *game, RrPoint point);
RrNumber rr_row_at(const RrGame *game, RrPoint point);
RrMember rr_cell_holding(RrGame *game, RrPoint point, int32_t site);
RrPoint rr_centre_of_cell(const RrGame *game, RrMember cell);
void rr_every_cell(const RrGame *game, RrWord *found);
void rr_neighbours(RrGame *game, RrPoint point, RrWord *found, int32_t site);
void rr_cells_between(RrGame *game, RrPoint from, RrPoint to, RrWord *found, int32_t site);

/* ---- Terrain and sight ---- */

RrPoint rr_area_centre(const RrGame *game, RrMember area);
RrLength rr_distance_to_area(const RrGame *game, RrSpot from, RrMember area);
bool rr_in_area(const RrGame *game, RrSpot spot, RrMember area);
bool rr_in_terrain(const RrGame *game, RrSpot spot, RrMember terrain);
void rr_areas_at(const RrGame *game, RrSpot spot, RrWord *found);
void rr_areas_between(const RrGame *game, RrSpot from, RrSpot to, RrWord *found);
void rr_units_between(const RrGame *game, RrSpot from, RrSpot to, RrWord *found);
bool rr_crosses(const RrGame *game, RrSpot from, RrSpot to, RrMember terrain);
bool rr_stays_in(const RrGame *game, RrSpot from, RrSpot to, RrMember terrain);
bool rr_sees(const RrGame *game, RrSpot from, RrSpot to);
/* Of the highest ground there. */
int32_t rr_elevation(const RrGame *game, RrSpot spot);

/* ---- Moving ---- */

/* Why a move or a placing is not allowed, in words for a player, or NULL if it is. */
const char *rr_move_refusal(RrGame *game, RrUnit unit, RrPoint to, RrLength allowance);
/* The same, if the unit first turned to `facing`, which may be RR_DEFAULT. */
const char *rr_turned_move_refusal(RrGame *game, RrUnit unit, RrPoint to, RrLength allowance, RrAngle facing);
/* The unit may have no position yet. `facing` and `base` may be RR_DEFAULT, for its own. */
const char *rr_place_refusal(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, RrSize base);
/* The allowance that the move would use, or RR_NONE if it cannot be made at all. */
RrLength rr_path_cost(RrGame *game, RrUnit unit, RrPoint to);
/* The furthest legal end of a move toward the goal, or away from the threat; at worst, where it stands. */
RrPoint rr_advance(RrGame *game, RrUnit unit, RrSpot goal, RrLength allowance);
RrPoint rr_retreat(RrGame *game, RrUnit unit, RrSpot threat, RrLength allowance);
/* As rr_retreat, but it counts the ground that is covered, whatever that would cost. */
RrPoint rr_straight_back(RrGame *game, RrUnit unit, RrSpot threat, RrLength length);
/* As rr_advance, but heading round what it cannot cross, such as for a ford. */
RrPoint rr_route(RrGame *game, RrUnit unit, RrSpot goal, RrLength allowance);
/* Where the unit would stand if it turned to the target and went straight into contact. */
RrPoint rr_contact_point(const RrGame *game, RrUnit unit, RrUnit target);
/* The nearest place to `near` that the unit fits, or an RR_NONE point. It may have no position yet. */
RrPoint rr_free_place(RrGame *game, RrUnit unit, RrPoint near);

/* ---- Changes. Each logs what it changes. ---- */

/* Stands the unit there (on a grid, in the middle of the cell), bringing it out of reserve, or fails with
 * RR_ERROR_NO_ROOM if it would be off the board or on another base. Terrain is the rules' affair. It may
 * have no position yet, `at` may be RR_DEFAULT, and so may `facing` and `base`. */
void rr_place(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, RrSize base, int32_t site);
/* Turns the unit as near to that facing as there is room for. */
void rr_face(RrGame *game, RrUnit unit, RrAngle facing, int32_t site);
/* Turns it all the way, nudging friends aside. If that cannot be done it does as rr_face, and gives false. */
bool rr_pivot(RrGame *game, RrUnit unit, RrAngle facing, int32_t site);

/* ---- Several units as one body. Only those that stand on the table by themselves count, and with none a
 * centre or a distance is RR_NONE. A point is a place for the centre. ---- */

RrPoint rr_centre_of_units(const RrGame *game, const RrWord *units);
RrLength rr_distance_from_units(const RrGame *game, const RrWord *units, RrSpot to);
RrLength rr_distance_from_units_to_area(const RrGame *game, const RrWord *units, RrMember area);
RrLength rr_distance_between_units(const RrGame *game, const RrWord *units, const RrWord *others);
bool rr_can_move_together(RrGame *game, const RrWord *units, RrPoint to, RrLength allowance);
RrPoint rr_advance_together(RrGame *game, const RrWord *units, RrSpot goal, RrLength allowance);
RrPoint rr_retreat_together(RrGame *game, const RrWord *units, RrSpot threat, RrLength allowance);
void rr_place_together(RrGame *game, const RrWord *units, RrPoint to, int32_t site);
/* Swings them clockwise for as far as all can go, and gives that. The last two may be RR_DEFAULT. */
RrAngle rr_wheel(RrGame *game, const RrWord *units, RrAngle turn, RrLength allowance, RrPoint about,
                 int32_t site);

/* ---- Passengers, in a module that has a carrier_field ---- */

void rr_passengers(const RrGame *game, RrUnit carrier, RrWord *found);
/* With RR_NONE, the unit gets out at the nearest place where it fits. */
void rr_change_carrier(RrGame *game, RrUnit unit, RrUnit carrier, int32_t site);
/* Gives those that ride in a unit its place and its facing. */
void rr_bring_passengers(RrGame *game, RrUnit carrier, int32_t site);
/* Passengers go with a unit that has just left, and get out of one that has just been removed. */
void rr_settle_passengers(RrGame *game, RrUnit gone, int32_t site);

/* ---- Purposeful suggestions for computer players. Each gives how many it wrote, at most
 * RR_MAX_SUGGESTIONS; the caller checks them with the refusals above. ---- */

int32_t rr_suggest_moves(RrGame *game, RrUnit unit, RrLength allowance, RrPoint *points);
int32_t rr_suggest_places(RrGame *game, RrUnit unit, RrMember area, RrPoint *points);
int32_t rr_suggest_around(const RrGame *game, RrSpot centre, RrLength radius, RrPoint *points);
int32_t rr_suggest_facings(const RrGame *game, RrUnit unit, RrAngle most_turn, RrAngle *facings);

#endif
