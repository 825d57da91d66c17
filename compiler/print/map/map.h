/* A scenario's table as a scale drawing. Within the picture the table's north-west corner is (0, 0). */
#ifndef RAMROD_PRINT_MAP_MAP_H
#define RAMROD_PRINT_MAP_MAP_H

#include "print/drawing/lettering.h"
#include "print/english/printout.h"
#include "print/map/forces.h"
#include "print/markup/markup.h"

typedef LIST(RrPoint) PointList;

/* Those of common/symbols. */
typedef enum {
    MARKING_NONE,
    MARKING_DIAGONAL,
    MARKING_SALTIRE,
    MARKING_WHEELS,
    MARKING_DOTS,
    MARKINGS
} Marking;

typedef struct {
    double x, y;
} Dot;

/* An entry of the legend, whose sample is drawn about the origin. */
typedef struct {
    const char *name;
    Html sample;
} MapKey;

typedef struct {
    Printout *printout;
    Arena *arena;
    const Ruleset *rules;
    const char *id; /* Each map on a page needs its own. */
    UnitLineList lines;
    double west, north; /* The edges of the table, in micrometres. */
    double scale;       /* The picture's units to a micrometre. */
    double width, height;
    bool shows_facing;            /* The rules or the scenario speak of it. */
    MemberList bearers[MARKINGS]; /* For the legend: the troops, or single units, that have each. */
    LIST(MapKey) keys;            /* For a map with no counters, in place of theirs. */
    Room room;
    size_t counter_count; /* The first things to take room are the units. */
} Map;

/* ---- map.c ---- */

/* With no board, it covers the units, the areas and the further points; NULL if there are none. */
Map *map_new(Printout *printout, PointList further);
Dot map_dot(const Map *map, RrPoint point);
/* The units where they start, and their names, as an overlay. */
Html deployed_units(Map *map);
/* An svg element, with the units where they start and their names. */
Html deployment_map(Map *map);
/* An svg element, with `overlay` in place of the units. */
Html bare_map(Map *map, Html overlay);
/* A scenario's map alone, as an SVG file; NULL if there is nothing to draw. */
const char *map_picture(Arena *arena, const Ruleset *rules, RrMeasure measure);

/* ---- arrows.c ---- */

/* An svg element, with one of the rules' plans drawn on the deployment; NULL if there is nothing to draw. */
Html plan_map(Printout *printout, size_t index);
/* "B3" for the third step of the second line. */
const char *step_tag(Arena *arena, size_t line, size_t step);

/* ---- fights.c ---- */

/* An svg element, with discs where units fought and crosses where they fell; NULL if there are no places. */
Html fight_map(Arena *arena, const Ruleset *rules, PointList fights, PointList falls);

/* ---- ground.c ---- */

void add_ground(Text *out, const Map *map);
void add_hex_numbers(Text *out, const Map *map);
/* A terrain of RR_NONE asks for a bare zone. */
bool has_area_of(const Map *map, RrMember terrain);
/* The column and row, from 1, of the cell whose centre is at the point or next to its south-west. */
RrPoint cell_holding(const RrGrid *grid, RrPoint point);
/* The class that gives a terrain its look. */
const char *terrain_look(const Map *map, const Member *terrain);
Box area_box(const Map *map, const Member *area);
bool is_in_area(const Map *map, const Member *area, Dot dot);
/* The first of the units that come on there, or NULL. */
const UnitLine *first_arrival(const Map *map, const Member *area);

/* ---- counters.c ---- */

/* That of a unit or troop, by its field `symbol`. It is noted for the legend. */
Marking marking_of(Map *map, const Member *bearer);
/* Its width and depth in the picture; no depth for a circle. */
Dot counter_size(const Map *map, RrSize base);
bool has_round_counter(const Map *map, const Member *unit);
/* The scale on which units in one place are spread out. */
double stack_pitch(const Map *map);
/* Where a unit that has a position is drawn at the start. */
Dot starting_dot(const Map *map, const Member *unit);
/* Draws it about the origin, facing north. With no side, it is grey. */
void add_counter(Text *out, const Map *map, RrSide side, Dot size, Marking marking);

/* ---- labels.c ---- */

void add_unit_labels(Text *out, Map *map);
void add_area_labels(Text *out, Map *map);
/* "elevation 2, height 1", or as much of that as is not nothing. */
const char *heights_words(const Map *map, RrAreaHeights heights);

#endif
