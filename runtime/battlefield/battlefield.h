/* What the battlefield's files share: the areas in a form that is quick to test, and ways to visit units. */
#ifndef RAMROD_BATTLEFIELD_BATTLEFIELD_H
#define RAMROD_BATTLEFIELD_BATTLEFIELD_H

#include "battlefield/body.h"
#include "battlefield/strips.h"
#include "core/state.h"

enum { WORD_BITS = 64 };

typedef struct {
    RrShape shape;
    RrWord terrain; /* Its terrain's bit, or 0 for a bare zone. */
    Box bounds;
    RrPoint centre;
    /* A circle itself, the reaches of a path, the edges of a polygon, rectangles that make up cells, or the
     * sides of cells. */
    int32_t part_count;
    const Body *parts;
    const Box *part_bounds;
    const RrPoint *points;
} Area;

/* One word each of the areas that hold all of a tile, and of those that hold none of it. */
typedef struct {
    RrWord inside, outside;
} Tile;

/* Where a ray runs through some terrain. */
typedef struct {
    Span span;
    RrWord terrain;
} Passage;

/* A unit's base, as it stood when this was made. */
typedef struct {
    Body body;
    double inner, outer; /* Its two radii. */
    Box bounds;
    RrWord areas;    /* Those of the first word's that cover its centre, if `knows_areas`. */
    uint64_t serial; /* No two are made with the same; 0 for one that is not kept. */
    RrPoint at;
    RrSize base;
    RrAngle facing;
    bool is_in_strips, knows_areas;
} Footprint;

/* Between the footprints with these serials. */
typedef struct {
    uint64_t older, newer;
    RrLength gap;
} KnownGap;

/* Where and how a unit stands, or might. */
typedef struct {
    RrPoint at;
    RrAngle facing;
    RrSize base;
} Placing;

typedef struct {
    bool is_on_board;
    RrUnit in_the_way; /* The first, or RR_NONE. */
} Room;

typedef struct {
    uint64_t changes;
    Placing placing;
    RrSize board;
    RrUnit unit;
    Room room;
} KnownRoom;

/* The nearest of a set to a spot. */
typedef struct {
    uint64_t changes;
    RrWord *units;
    RrSpot from;
    RrUnit nearest;
} KnownNearest;

typedef struct {
    uint64_t changes;
    RrPoint from;
    RrSide side;
    RrUnit foe;
} KnownFoe;

/* Whether two points were in sight of each other, with those areas in the game. */
typedef struct {
    uint64_t ends[2]; /* As bits_of_point gives them, in order. */
    RrWord areas;
    bool is_blocked;
} KnownSight;

enum { KNOWN_GAPS = 256, KNOWN_ROOM_BITS = 5, KNOWN_SIGHT_BITS = 10 };

/* Where the units are. A game's state may be replaced at any moment between calls, so this is trusted only
 * from when it is brought up to date, during a call, until that call ends. */
typedef struct {
    Strips strips;
    Footprint *footprints;
    uint64_t footprints_made;
    KnownGap gaps[KNOWN_GAPS];
    /* Counts every move, turn, arrival and change of side, and each time that the index is made. An answer
     * that was found at this count still holds, but for units that have left the table. */
    uint64_t changes;
    KnownRoom rooms[1 << KNOWN_ROOM_BITS];
    KnownNearest nearest_to_unit, nearest_to_point;
    KnownFoe nearest_foe;
    bool is_current, is_spread;
    int32_t scans_to_go; /* Until it is worth bringing up to date; 0 if it is not to be. */
} UnitIndex;

/* Counted from 0. On hexes the row is skewed, falling by one with every second column, so that a step is
 * the same wherever it is taken. */
typedef struct {
    int64_t column, row;
} Cell;

/* The cell of a point that was asked about lately. */
typedef struct {
    RrPoint at;
    Cell cell;
} KnownCell;

enum { KNOWN_CELL_BITS = 9 };

typedef struct CellPaths CellPaths;
typedef struct KnownGround KnownGround;
typedef struct Atlas Atlas;
typedef struct KnownMove KnownMove;

struct RrBattlefield {
    RrBands bands;
    bool uses_avx2;
    int32_t area_count, area_words;
    Area *areas;
    Body *parts;
    Box *part_bounds;
    Strips area_strips;
    Tile *tiles; /* By row, column and word. */
    UnitIndex units;
    RrWord *with_terrain, *blocking_sight; /* Sets of areas. */
    RrWord terrains;                       /* Those that any area has. */
    RrWord side_terrains;                  /* Those that lie along the sides of cells. */
    RrWord cancelling;                     /* The terrains that cancel others. */
    bool cancels_sight_blocks;
    KnownSight *sights; /* Only where sight depends on nothing but one word of areas. */

    /* A move asks the rules about terrain as it goes, and they may look at lines of their own. */
    Passage *move_passages, *line_passages;
    double *crossings;
    /* Only on a grid. */
    CellPaths *cell_paths;
    KnownCell *known_cells;
    KnownGround *known_ground;
    /* Only off one. */
    Atlas *atlas;
    KnownMove *known_moves; /* NULL until a plan asks for a move. */
};

static inline RrWord bit_of(int32_t member)
{
    return (RrWord)1 << ((uint32_t)member % WORD_BITS);
}

static inline RrWord bit_if(bool holds, int32_t member)
{
    return (RrWord)holds << ((uint32_t)member % WORD_BITS);
}

/* Just the first member of one word of a set, or none. */
static inline RrWord first_if(bool holds, RrWord members)
{
    return members & (0 - members) & (0 - (RrWord)holds);
}

/* Takes the first member out of one word of a set. */
static inline int32_t take_first(RrWord *bits, int32_t word)
{
    int32_t member = word * WORD_BITS + __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return member;
}

/* One word of a set, less a unit, which may be RR_NONE. */
static inline RrWord word_but(RrWord units, int32_t word, RrUnit unit)
{
    return units & ~bit_if((uint32_t)unit / WORD_BITS == (uint32_t)word, unit);
}

static inline RrWord word_without(const RrWord *set, int32_t word, RrUnit unit)
{
    return word_but(set[word], word, unit);
}

static inline bool same_size(RrSize a, RrSize b)
{
    return a.width == b.width && a.depth == b.depth;
}

static inline uint64_t bits_of_point(RrPoint point)
{
    return (uint64_t)(uint32_t)point.y << 32 | (uint32_t)point.x;
}

/* A place in a table of remembered answers, whose size has so many bits. */
static inline size_t slot_for(uint64_t key, int bits)
{
    return (size_t)(key * 0x9e3779b97f4a7c15U >> (64 - bits));
}

/* Geometry counts against a turn's steps, at a step for each tenth of a microsecond or so. It is the rules'
 * next step that fails, since that knows which loop to name. */
static inline void count_steps(const RrGame *game, int64_t steps)
{
    ((RrGame *)game)->steps_left -= steps;
}

/* An area that is about to be tested against a point or a line. */
static inline const Area *counted_area(const RrGame *game, RrMember index)
{
    const Area *const area = &game->battlefield->areas[index];
    count_steps(game, 1 + area->part_count / 4);
    return area;
}

static inline bool has_grid(const RrGame *game)
{
    return game->module->grid.kind != RR_GRID_NONE;
}

static inline bool has_only_points(const RrGame *game)
{
    return !game->module->has_bases && !has_grid(game);
}

static inline bool has_position(const RrGame *game, RrUnit unit)
{
    return game->at[unit].x != RR_NONE;
}

/* Whether a unit in play can be in the way of the one that is moving. */
static inline bool takes_up_room(const RrGame *game, RrUnit unit)
{
    return !is_carried(game, unit) &&
           (game->moving_together == NULL || !rr_words_have(game->moving_together, unit));
}

/* Directly, or in something else that does. */
bool rr_rides_in(const RrGame *game, RrUnit unit, RrUnit carrier);

static inline RrSpot spot_of(const RrGame *game, RrUnit unit)
{
    return (RrSpot){game->at[unit], unit};
}

static inline RrSpot bare_spot(RrPoint at)
{
    return (RrSpot){at, RR_NONE};
}

static inline Body unit_body(const RrGame *game, RrUnit unit)
{
    return base_body(game->at[unit], game->facing[unit], game->base[unit]);
}

static inline Body spot_body(const RrGame *game, RrSpot spot)
{
    if (spot.unit == RR_NONE)
        return point_body(vector_of(spot.at));
    return base_body(spot.at, game->facing[spot.unit], game->base[spot.unit]);
}

/* Straight away from a threat; from one in the very same place, backward. */
static inline Vector direction_away(const RrGame *game, RrSpot from, RrSpot threat)
{
    if (!same_point(from.at, threat.at))
        return ray_between(vector_of(threat.at), vector_of(from.at)).direction;
    return times(spot_body(game, from).forward, -1);
}

/* ---- One area ---- */

bool rr_area_covers(const Area *area, Vector point);
/* Writes where the ray runs through the area, in no order and perhaps overlapping, and gives how often. */
int32_t rr_area_passages(const RrBattlefield *field, const Area *area, const Ray *ray, Passage *passages);

#endif
