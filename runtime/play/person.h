/* Talks with a person until a request has its answer. */
#ifndef RAMROD_PLAY_PERSON_H
#define RAMROD_PLAY_PERSON_H

#include "play/terminal.h"
#include "ramrod_module.h"

typedef enum { RR_WISH_NONE, RR_WISH_ANSWER, RR_WISH_UNDO, RR_WISH_SAVE, RR_WISH_QUIT } RrWish;

typedef struct {
    RrTerminal *terminal;
    const char *heading;   /* What is going on, or "". */
    bool has_seen_request; /* It is being put again, so needs no repeating. */
    bool wants_map;
    const char *file; /* What followed `save`, until the next line is read. */
} RrPerson;

/* After RR_WISH_ANSWER the game is ready to resume. It never gives RR_WISH_NONE. */
RrWish rr_ask_person(RrPerson *person, RrGame *game);

#endif
