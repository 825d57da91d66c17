/* Reads what a person types. Each function takes the whole text, and gives false if that is not what it
 * reads. */
#ifndef RAMROD_PLAY_TYPED_H
#define RAMROD_PLAY_TYPED_H

#include "report/phrases.h"

bool rr_typed_number(const char *text, int32_t *number);
/* A number, a length or an angle. A length with no unit is in the rules' own. */
bool rr_typed_amount(const RrModule *module, RrTypeKind kind, const char *text, int32_t *amount);
/* "12 8", or from where the unit stands: "4 north", "4 toward Sentry", "stay". */
bool rr_typed_point(const RrGame *game, RrUnit unit, const char *text, RrPoint *point);

/* From the way that the unit faces: "left 30", "30 right", "straight". */
bool rr_typed_turn(const RrGame *game, RrUnit unit, const char *text, RrAngle *facing);

/* A value of any type that can be typed, or "none". */
bool rr_typed_value(const RrGame *game, RrType type, const char *text, RrValue *value);

/* Takes what comes before the next comma; false at the end. */
bool rr_next_part(const char **text, char part[RR_LINE_SIZE]);
/* Gives each run of words at the start of the text in turn, from the longest. Begin with `*rest` NULL. */
bool rr_next_split(const char *text, char start[RR_LINE_SIZE], const char **rest);
/* What follows those words at the start of the text, or NULL if they are not there. */
const char *rr_after_words(const char *text, const char *words);

typedef enum { RR_NO_MATCH, RR_MATCHES_START, RR_MATCHES_WHOLE } RrNameMatch;

/* Case, quotes and the difference between spaces, dashes and underscores don't matter. */
RrNameMatch rr_match_name(const char *text, const char *name);
/* A unit also answers to its tag on the map, and to its number, as "#3"; a group to "#g3". */
RrNameMatch rr_match_member(const RrGame *game, int32_t family, RrMember member, const char *text);
/* The one member that the text fits best, or RR_NONE. */
RrMember rr_typed_member(const RrGame *game, int32_t family, const char *text);

/* Finds the one best match among several: start with (RrBestMatch){0}. */
typedef struct {
    RrNameMatch match;
    int32_t count, value;
} RrBestMatch;

void rr_consider_match(RrBestMatch *best, RrNameMatch match, int32_t value);

#endif
