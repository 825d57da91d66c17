/* Fits text into pictures, where no browser lays it out. */
#ifndef RAMROD_PRINT_DRAWING_LETTERING_H
#define RAMROD_PRINT_DRAWING_LETTERING_H

#include "base/text.h"

/* The width of text in Arial of that size, erring on the wide side. */
double lettering_width(const char *text, double size);
/* The text, cut with an ellipsis if it is wider than `room`. */
const char *shortened(Arena *arena, const char *text, double size, double room);
/* The least of 1, 2 and 5 times a power of ten that is at least `rough`. */
double round_step(double rough);

typedef struct {
    double left, top, right, bottom;
} Box;

/* The room on a picture, and what has taken some of it. */
typedef struct {
    Arena *arena;
    Box bounds;
    LIST(Box) taken;
} Room;

Box box_around(double x, double y, double width, double height);
Box box_union(Box a, Box b);
bool has_room_for(const Room *room, Box box);
/* Whether a straight line stays clear of all that is taken. */
bool is_line_free(const Room *room, double x1, double y1, double x2, double y2);
void take_room(Room *room, Box box);
void take_line(Room *room, double x1, double y1, double x2, double y2);

#endif
