/* A doctrine is a way of playing a side: one of its plans, one of the tactics, and habits that overrule both.
 * A habit says, for instance, that in turns 1 to 4 the horse march on the ford. It knows nothing of what the
 * rules mean by an option, and can only prefer one that they allow. */
#ifndef RAMROD_SEARCH_DOCTRINE_H
#define RAMROD_SEARCH_DOCTRINE_H

#include "ramrod_options.h"

enum { RR_MOST_HABITS = 24 };

typedef enum { RR_FOR_ALL, RR_FOR_GROUP, RR_FOR_TROOP, RR_FOR_UNIT } RrHabitScope;

/* What a habit prefers. `detail` is the option, the field, the troop, the unit or the area. */
typedef enum {
    RR_AIM_OPTION,
    RR_AIM_OTHER_OPTION,
    RR_AIM_LEAST, /* Of amounts, or of a field of units. */
    RR_AIM_MOST,
    RR_AIM_TROOP,
    /* The rest are places: to move to, to face, or to pick the unit or point that is nearest to. */
    RR_AIM_HERE,
    RR_AIM_FOE,
    RR_AIM_AWAY,
    RR_AIM_UNIT,
    RR_AIM_AREA,
    RR_AIM_POINT
} RrAim;

typedef struct {
    int32_t site;
    RrHabitScope scope;
    RrMember who;
    int32_t first_turn, last_turn;
    RrPattern foe_range; /* How far off the nearest enemy must be. */
    RrAim aim;
    int32_t detail;
    RrPoint point;
    RrLength gap;            /* It stops this far short of a unit. */
    RrAngle veer;            /* It goes straight, at this angle to its aim. */
    int32_t quarters_unused; /* Of its allowance. */
    /* The choice and option that lead to a move, which it takes too until it has arrived. 0 if it waits for
     * the tactics to do so. */
    int32_t lead_site, lead_option;
    int32_t facing_site; /* The choice of a facing that comes before the move, or 0. */
} RrHabit;

typedef struct {
    int32_t plan, tactics;
    int32_t habit_count, fixed_count; /* So many come first, and are never changed. */
    RrHabit habits[RR_MOST_HABITS];   /* Each gives way to those before it. */
} RrDoctrine;

/* The habits that bear on one choice. */
typedef struct {
    RrGame *game;
    int32_t site;
    RrUnit unit; /* Or RR_NONE. */
    int32_t count;
    const RrHabit *habits[RR_MOST_HABITS];
} RrLeaning;

/* Between centres; RR_LARGEST if it has no enemy on the table, or is not there itself. */
RrLength rr_range_of_foe(const RrGame *game, RrUnit unit);
/* False if no habit does. */
bool rr_find_leaning(RrLeaning *leaning, const RrDoctrine *doctrine, RrGame *game, int32_t site, RrUnit unit);
/* For a move within an allowance, or a facing within a turn. */
void rr_suggest_by_habit(const RrLeaning *leaning, RrCandidates *list, int32_t limit);
/* Keeps the options that the habits like best, and of those the ones with the best score. Gives how many. */
int32_t rr_narrow_by_habit(const RrLeaning *leaning, RrOption *options, int32_t count);

#endif
