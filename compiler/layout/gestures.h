/* What is done on a map, as edits of the scenario's own text. A thing that another file declares, such as a
 * unit from a roster, is changed by a `change` or `remove` line. Points and lengths are rounded as a player
 * would. */
#ifndef RAMROD_LAYOUT_GESTURES_H
#define RAMROD_LAYOUT_GESTURES_H

#include "layout/scene.h"
#include "layout/text_edits.h"

typedef struct {
    const Ruleset *rules;
    TextEdits edits;
} Editor;

Editor editor_for(Arena *arena, const Ruleset *rules);

void move_unit(Editor *editor, const Member *unit, RrPoint to);
void turn_unit(Editor *editor, const Member *unit, RrAngle facing);
/* The troop may be NULL. */
void add_unit(Editor *editor, const Member *side, const Member *troop, RrPoint at);
/* The form must be the area's own, with enough points. Only what differs is written again. */
void reshape_area(Editor *editor, const Member *area, Outline outline);
/* With no terrain, it is a bare zone. */
void draw_area(Editor *editor, const Member *terrain, Outline outline);
/* A unit, with the other figures of its line, or an area. */
void remove_member(Editor *editor, const Member *member);

#endif
