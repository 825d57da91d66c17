/* A table laid out by hand, with just as much of a module and a game as the battlefield looks at. */
#ifndef RAMROD_TESTS_TABLETOP_H
#define RAMROD_TESTS_TABLETOP_H

#include "ramrod_battlefield.h"

enum { TABLETOP_WORDS = 2, TABLETOP_ROOM = 64 * TABLETOP_WORDS, TABLETOP_CORNERS = 8 };

/* Woods block sight and cost double, a river is closed, a ford cancels it, and no move ends in a town. A ride
 * cancels woods. */
typedef enum { WOODS, RIVER, FORD, TOWN, RIDE, TERRAIN_COUNT } TestTerrain;

typedef struct {
    RrCore core;
    RrWord reserve[TABLETOP_WORDS], departed[TABLETOP_WORDS];
    RrWord in_play[TABLETOP_WORDS], areas[TABLETOP_WORDS];
    RrPoint at[TABLETOP_ROOM];
    RrAngle facing[TABLETOP_ROOM];
    RrSize base[TABLETOP_ROOM];
    RrSide side[TABLETOP_ROOM];
} TabletopState;

typedef struct {
    RrGame game;
    _Alignas(64) TabletopState state; /* At RR_STATE_OFFSET, where the runtime looks for it. */
    RrModule module;
    RrFamilyInfo families[RR_BUILT_IN_FAMILIES];
    RrAreaInfo areas[TABLETOP_ROOM];
    RrPoint corners[TABLETOP_ROOM][TABLETOP_CORNERS];
    int32_t unit_count;
} Tabletop;

static inline RrLength inches(double count)
{
    return (RrLength)(count * RR_INCH);
}

static inline RrPoint point_at(double x, double y)
{
    return (RrPoint){inches(x), inches(y)};
}

static inline RrSpot spot_at(double x, double y)
{
    return (RrSpot){point_at(x, y), RR_NONE};
}

static inline RrSpot unit_spot(const Tabletop *table, RrUnit unit)
{
    return (RrSpot){table->state.at[unit], unit};
}

static inline bool is_same_point(RrPoint a, RrPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* Clears the table, which must be zeroed or have been used before, and makes it 36" square. */
void tabletop_clear(Tabletop *table, RrGrid grid);
RrUnit tabletop_unit(Tabletop *table, RrPoint at, RrAngle facing, RrSize base);
RrMember tabletop_area(Tabletop *table, RrMember terrain, RrShape shape, RrLength radius, int32_t count,
                       const RrPoint *points);
RrMember tabletop_circle(Tabletop *table, RrMember terrain, RrPoint centre, RrLength radius);
RrMember tabletop_rectangle(Tabletop *table, RrMember terrain, RrPoint low, RrPoint high);
/* Call it once the areas are laid. */
RrGame *tabletop_game(Tabletop *table);

#endif
