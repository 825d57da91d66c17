/* Guesses which changes were at work in a situation, by what the modules report as they run and by whom it
 * involves. The guess only sorts situations into groups; tested_causes.h finds the causes that are named. */
#ifndef RAMROD_DIFF_ODDS_CAUSES_H
#define RAMROD_DIFF_ODDS_CAUSES_H

#include "diff/odds/situation_setup.h"

enum { MOST_CANDIDATE_CAUSES = 64 };

/* One bit for each candidate. */
typedef uint64_t Causes;

typedef struct {
    size_t number; /* Among the changes to the rules. */
    const Change *change;
    const Member *members[VERSIONS];
    const Rule *specials[VERSIONS];
    NodeList texts[VERSIONS];              /* Events from these are put down to it. */
    const Procedure *procedures[VERSIONS]; /* For a statement, its procedure, if that reports what it does. */
    bool sends_events; /* It sends an event whenever it alters a roll or sets something off. */
    bool permits;      /* It bears on what is allowed, */
    bool only_permits; /* and on nothing else. */
    /* Digests of its events in the last situation: of which there were, and of how many of each. */
    uint64_t event_digests[VERSIONS], count_digests[VERSIONS];
} CandidateCause;

typedef struct {
    LIST(CandidateCause) candidates;
    Causes *by_site[VERSIONS];
} CauseSearch;

/* `reaching` says, for each change, whether it can reach the procedure. */
CauseSearch start_cause_search(const Versions *versions, const bool *reaching);
void forget_events(CauseSearch *search);
void note_event(CauseSearch *search, VersionIndex which, const RrEvent *event);
/* `refusals` are the sites of the needs that failed, or 0. */
Causes find_causes(const CauseSearch *search, const SituationSetup *setup, const int32_t refusals[VERSIONS]);

#endif
