/* How a terrain is drawn. It has no effect on play, and its words are no names in the rules. */
#ifndef RAMROD_MODEL_LOOKS_H
#define RAMROD_MODEL_LOOKS_H

#include "model/model.h"

/* In the order in which they are drawn, from the bottom. */
typedef enum {
    LOOK_LAND,
    LOOK_HILL,
    LOOK_FIELD,
    LOOK_SAND,
    LOOK_SCRUB,
    LOOK_MARSH,
    LOOK_ROCKS,
    LOOK_WOODS,
    LOOK_OTHER, /* Nothing says how it looks. */
    LOOK_WATER,
    LOOK_ROAD,
    LOOK_TOWN,
    LOOK_WALL,
    LOOK_FORD,
    LOOK_BRIDGE,
    LOOK_COUNT
} Look;

const char *look_name(Look look);
/* Each look answers to a few words, and to their plurals. */
Look look_called(const char *key);
/* Whether it is a terrain's `look: water`. It is not if the rules have a field of that name. */
bool is_look_entry(const Member *member, const Node *entry);
/* The one that it states, or else the one that its whole name calls. */
Look look_of(const Member *terrain);

#endif
