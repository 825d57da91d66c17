/* Says which changes were at work in a situation: by what the modules report as they run, and failing that by
 * whom the situation involves. */
#ifndef RAMROD_DIFF_CAUSES_H
#define RAMROD_DIFF_CAUSES_H

#include "diff/stage.h"

enum { MOST_SUSPECTS = 64 };

/* One bit for each suspect. */
typedef uint64_t Causes;

typedef struct {
    size_t number; /* Among the changes to the rules. */
    const Change *change;
    const Member *members[VERSIONS];
    const Rule *specials[VERSIONS];
    NodeList witnesses[VERSIONS];     /* The text whose sites speak for it. */
    const Procedure *hosts[VERSIONS]; /* For a statement, its procedure, if that reports what it does. */
    bool is_heard;                    /* It sends an event whenever it alters a roll or sets something off. */
    bool permits;                     /* It bears on what is allowed, */
    bool only_permits;                /* and on nothing else. */
    /* Digests of its events in the last situation: of which there were, and of how many of each. */
    uint64_t echoes[VERSIONS], tallies[VERSIONS];
} Suspect;

typedef struct {
    LIST(Suspect) suspects;
    Causes *by_site[VERSIONS];
} Inquiry;

/* `reaching` says, for each change, whether it can reach the procedure. */
Inquiry open_inquiry(const Versions *versions, const bool *reaching);
void forget_events(Inquiry *inquiry);
void hear_event(Inquiry *inquiry, Age age, const RrEvent *event);
/* `refusals` are the sites of the needs that failed, or 0. */
Causes find_causes(const Inquiry *inquiry, const Stage *stage, const int32_t refusals[VERSIONS]);

#endif
