/* The values that are worth trying for each input: one from each class that the rules can tell apart. */
#ifndef RAMROD_DIFF_ODDS_LEVELS_H
#define RAMROD_DIFF_ODDS_LEVELS_H

#include "diff/odds/inputs.h"

enum { MOST_LEVELS = 200 };

/* As a level of the gap, this gives the units sides but no positions. */
enum { SIDES_ONLY = -1 };

typedef struct {
    bool is_given;               /* If not, the input is left as it comes. */
    const char *words[VERSIONS]; /* As `ramrod odds` takes it. */
    RrValue values[VERSIONS];
    int32_t low, high;            /* The amounts that it stands for, */
    MemberList members[VERSIONS]; /* or the members: for a unit, troops or units of the scenario. */
    bool is_stand_in; /* It is a troop that one version lacks, where its nearest ancestor stands in. */
    const Input *unit_in_area; /* Of the gap: the unit that stands in the area among its members. */
    const Input *alias;        /* The parameter whose unit it is, if any. */
} Level;

/* The plainest level comes first. */
typedef struct {
    const Input *input;
    LIST(Level) levels;
    bool is_contrived; /* It is an amount that play never changes, so its levels make units that nobody
                          fields. */
    bool is_complete;  /* No other value could behave differently. */
} Dimension;

/* One for each input. A parameter that cannot be given has no levels. */
Dimension *find_dimensions(const Versions *versions, const InputUsage *usage);

/* Exactly, and with no mark that a shell would need quoted. */
const char *length_word(Arena *arena, const Ruleset *rules, int32_t length);
bool is_scenario_unit(const Level *level);

#endif
