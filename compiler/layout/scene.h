/* What stands on a scenario's table, for a screen on which it can be picked up and moved. */
#ifndef RAMROD_LAYOUT_SCENE_H
#define RAMROD_LAYOUT_SCENE_H

#include "base/json.h"
#include "print/map/map.h"

typedef enum { FORM_CIRCLE, FORM_RECTANGLE, FORM_POLYGON, FORM_PATH, FORM_CELLS, AREA_FORMS } AreaForm;

/* An area as it is written: a rectangle has two points. */
typedef struct {
    AreaForm form;
    PointList points;
    RrLength size; /* A circle's radius or a path's width. */
} Outline;

Outline outline_of(Arena *arena, const Member *area);
/* NULL if the declaration does not state it. */
const Node *stated_field(const Node *declaration, const char *key);
/* To what a gesture's lengths are rounded. */
RrLength snapping_step(const Ruleset *rules);

/* ramrod_ops.h lists the keys. */
Json *scene_json(const Map *map);
/* Adds those of them that say how the table lies in the picture. */
void add_frame(Json *scene, const Map *map);

#endif
