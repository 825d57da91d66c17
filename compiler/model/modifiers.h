/* The order in which modifiers act, whatever order they were written in. For whatever reasons about them
 * without playing; in play, rr_fold and rr_apply (ramrod_inline.h) keep the same order. */
#ifndef RAMROD_MODEL_MODIFIERS_H
#define RAMROD_MODEL_MODIFIERS_H

#include "model/model.h"
#include "ramrod_inline.h"

/* In the order that they act. Within one stage, order makes no difference. */
typedef enum {
    MODIFIER_REROLLS,  /* These act on the dice, before there is a value. */
    MODIFIER_SETS,     /* = */
    MODIFIER_ADDS,     /* + and - */
    MODIFIER_SCALES,   /* * and /, which make one fraction that is rounded once. */
    MODIFIER_AT_LEAST, /* The highest counts. */
    MODIFIER_AT_MOST   /* The lowest counts, even against an `at least`. */
} ModifierStage;

/* Those of the first stage, as a run of labels: `case OPERATIONS_ON_DICE:`. */
// clang-format off
#define OPERATIONS_ON_DICE RR_REROLL: case RR_REROLL_FAILURES: case RR_REROLL_SUCCESSES: \
    case RR_REROLL_SOME_FAILURES: case RR_REROLL_SOME_SUCCESSES: case RR_NATURAL_SUCCEEDS: \
    case RR_NATURAL_FAILS: case RR_EXPLODE: case RR_STEP_DIE
// clang-format on

ModifierStage modifier_stage(RrOperation operation);
/* Or anything else of that stage: an explosion, a step, or a natural face that is settled. */
bool is_reroll(const Modifier *modifier);

typedef struct {
    const ModifierList *list;
    size_t operation, place;
} ModifierCursor;

/* NULL after the last. */
const Modifier *next_modifier(ModifierCursor *cursor);

/* Runs the next statement for each modifier of a ModifierList, re-rolls included, in the order that they act.
 * Those of one operation come in the list's order. */
#define EACH_MODIFIER_IN_ORDER(modifier, modifiers) \
    for (ModifierCursor modifier##_cursor = {.list = &(modifiers)}; modifier##_cursor.list != NULL; \
         modifier##_cursor.list = NULL) \
        for (const Modifier *modifier; (modifier = next_modifier(&modifier##_cursor)) != NULL;)

#endif
