/* The terrain at a point and along a line, and what the rules let a unit do there. A set of terrains is one
 * word. */
#ifndef RAMROD_BATTLEFIELD_TERRAIN_H
#define RAMROD_BATTLEFIELD_TERRAIN_H

#include "battlefield/battlefield.h"

/* Where two areas share an edge, rounding may leave a sliver between them. None shorter than this counts. */
#define SLIVER 0.5

enum { OPEN_GROUND_COST = 2, CHEAPEST_COST = 1 };

/* A walk along a ray, one stretch of unchanging terrain at a time. */
typedef struct {
    const Passage *passages;
    int32_t passage_count;
    double length;
    Span stretch;
    RrWord terrains;
} Trace;

/* What the rules may be asked about a move: of a terrain, and the other two of a unit. */
typedef enum { MAY_HALT, MAY_PASS, MAY_SHARE } MoveQuestion;

typedef struct {
    MoveQuestion question;
    RrMember subject;
    bool allows;
} Ruling;

enum { MOST_RULINGS = 8 };

/* In the order that they were asked for. If it is full, there may have been more. */
typedef struct {
    int32_t count;
    Ruling items[MOST_RULINGS];
} Rulings;

/* The rules' answers about one unit and each terrain, asked for only when they are needed. */
typedef struct {
    RrGame *game;
    RrUnit unit;
    Rulings *rulings; /* If not NULL, it keeps their other answers. */
    RrWord asked;
    RrHalves costs[WORD_BITS];
} Going;

/* Those that count there, after any have been cancelled. */
RrWord rr_terrains_at(const RrGame *game, Vector point);
/* False only if the line is well clear of them all. */
bool rr_may_meet_terrains(const RrGame *game, Vector from, Vector to, RrWord terrains);
/* `passages` is one of the battlefield's two buffers, and stays in use until the walk ends. */
Trace rr_trace(const RrGame *game, const Ray *ray, Passage *passages);
/* Moves on to the next stretch, if there is one. */
bool rr_trace_next(const RrGame *game, Trace *trace);

static inline void start_going(Going *going, RrGame *game, RrUnit unit)
{
    going->game = game;
    going->unit = unit;
    going->rulings = NULL;
    going->asked = 0;
}

/* Those of the terrains that the unit may not enter. */
RrWord rr_closed_terrains(Going *going, RrWord terrains);
/* The dearest of them, leaving out any that are closed. */
RrHalves rr_terrain_cost(Going *going, RrWord terrains);
/* No ground on the table costs less. */
RrHalves rr_cheapest_cost(Going *going);
bool rr_ruling_on(const Going *going, MoveQuestion question, RrMember subject);
bool rr_may_halt(const Going *going, RrWord terrains);

static inline bool may_pass(RrGame *game, RrUnit unit, RrUnit other)
{
    return (is_carried(game, unit) && rr_rides_in(game, unit, other)) ||
           (game->module->passing != NULL && game->module->passing(game, unit, other));
}

#endif
