/* All that a procedure looks at or changes, in either version, and how finely it tells values apart. */
#ifndef RAMROD_DIFF_ODDS_INPUTS_H
#define RAMROD_DIFF_ODDS_INPUTS_H

#include "diff/changes/versions.h"

typedef LIST(int32_t) Numbers;
typedef LIST(const Rule *) RuleList;

typedef enum { INPUT_PARAMETER, INPUT_FIELD, INPUT_TURN, INPUT_GAP } InputKind;

/* Something that `ramrod odds` can be given, or else the gap between the first two units. */
typedef struct Input Input;
typedef LIST(Input *) InputList;

struct Input {
    InputKind kind;
    const Input *owner;          /* Of a field, unless it is the game's. */
    const char *paths[VERSIONS]; /* "firer.formation", or NULL in a version that lacks it. */
    Type types[VERSIONS];
    int32_t indexes[VERSIONS]; /* Of the parameter or field. */
    const Field *fields[VERSIONS];
    size_t number; /* Its place among the inputs. */

    bool is_follower; /* It is the second member of a set, and so stands beside the first and not against it.
                       */
    bool is_read, is_written, is_tested_for_none;
    bool is_identified; /* It is a unit that is told from others. */
    bool is_tested_for_sign;
    bool has_default;   /* It is a parameter that can be left out without a table to measure. */
    bool is_counted_up; /* It is read after something has been added to it. */
    bool is_open;       /* Any two of its values may make a difference. */
    Numbers cuts;       /* Otherwise, only those on either side of one of these: up to it, and over it. */
    Numbers thresholds[VERSIONS]; /* Cuts that are worth trying even if it is open. */
    MemberList named[VERSIONS];   /* The members, or for a unit the troops, that it is compared with. */
    RuleList tested[VERSIONS], gained[VERSIONS];
    bool may_be_removed, may_depart;
};

typedef struct {
    const Procedure *procedures[VERSIONS];
    InputList inputs; /* Each after its owner, in an order that does not depend on which version is which. */
    bool uses_sides, uses_table, uses_terrain;
    const char *caveat; /* Why there is more to it than the inputs, or NULL. */
    bool is_too_long;
} InputUsage;

InputUsage find_input_usage(const Versions *versions, const Procedure *const procedures[VERSIONS]);
/* A version that has it. */
VersionIndex version_of_input(const Input *input);
Type type_of_input(const Input *input);
/* How many steps its path has. */
size_t depth_of(const Input *input);
/* Whether RrValue.whole holds all of such a value. */
bool is_single_number(Type type);
/* Whether a game stores its fields, rather than the module. */
bool has_fields_in_play(const Family *family);
bool is_unit_parameter(const Input *input);
/* Whether it is a field that no rule changes, so that its troop or owner says what it is. */
bool is_fixed_input(const Input *input);
/* Keeps the list in order and without repeats. */
void insert_number(Arena *arena, Numbers *numbers, int64_t number);
bool has_number(const Numbers *numbers, int32_t number);

/* ---- For the tracer ---- */

/* Each finds the input, or adds it to the usage. */
Input *parameter_input(const Versions *versions, InputUsage *usage, VersionIndex which, size_t index);
Input *field_input(const Versions *versions, InputUsage *usage, VersionIndex which, const Input *owner,
                   const Field *field);
Input *built_in_input(Arena *arena, InputUsage *usage, InputKind kind);
/* Follows one version of the procedure, with all that it calls, and notes what it does with its inputs. */
void trace_procedure(const Versions *versions, InputUsage *usage, VersionIndex which);

#endif
