/* A sample of the choices that a side has met in trial games, from which habits are thought up. */
#ifndef RAMROD_SEARCH_SURVEY_H
#define RAMROD_SEARCH_SURVEY_H

#include "search/luck.h"

enum { RR_SITES_SURVEYED = 48, RR_OCCASIONS_KEPT = 24 };

/* One time that a choice was made. */
typedef struct {
    int32_t site, turn;
    RrUnit unit; /* Or RR_NONE, and then so are the next two. */
    RrMember group, troop;
    RrLength foe_range;
    bool has_limit;
    RrPoint chosen, other;          /* The other is any of the options. */
    int32_t lead_site, lead_option; /* The unit's last choice among named options, or 0. */
    int32_t facing_site;            /* Its choice just before this one, if that was of a facing, or 0. */
} RrOccasion;

typedef struct {
    int32_t seen;
    RrOccasion kept[RR_OCCASIONS_KEPT];
} RrSiteSample;

/* Start with it zeroed, but for any seed in `random`. */
typedef struct {
    RrRandom random;
    int64_t choices; /* Those with something to choose. */
    int32_t site_count;
    RrSiteSample sites[RR_SITES_SURVEYED];
} RrSurvey;

void rr_note_occasion(RrSurvey *survey, const RrOccasion *occasion);
/* There must have been one. Rare choices come up more than their share. */
const RrOccasion *rr_any_occasion(const RrSurvey *survey, RrRandom *random);

#endif
