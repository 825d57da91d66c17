/* Who plays a side. */
#ifndef RAMROD_SEARCH_SEAT_H
#define RAMROD_SEARCH_SEAT_H

#include "ramrod.h"

typedef enum { RR_SEAT_RANDOM, RR_SEAT_TACTICS, RR_SEAT_SEARCH, RR_SEAT_HUMAN } RrSeatKind;

enum { RR_DEFAULT_BUDGET = 0, RR_LARGEST_BUDGET = 1000000 };

typedef struct {
    RrSeatKind kind;
    int32_t tactics; /* Of RR_SEAT_TACTICS. */
    int32_t budget;  /* Of RR_SEAT_SEARCH. */
    int32_t plan;    /* One of its side's, or RR_NONE. */
    bool shuns_plan; /* It was told to follow none, though it would have. */
    bool keeps_plan; /* It was told which to follow, so search looks for no other. */
    bool is_unaided; /* Search plays as if the rules had no tactics and no plans. */
} RrSeat;

#endif
