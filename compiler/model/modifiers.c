#include "model/modifiers.h"

static const RrOperation ORDER[] = {RR_STEP_DIE,
                                    RR_REROLL,
                                    RR_REROLL_FAILURES,
                                    RR_REROLL_SUCCESSES,
                                    RR_REROLL_SOME_FAILURES,
                                    RR_REROLL_SOME_SUCCESSES,
                                    RR_EXPLODE,
                                    RR_NATURAL_SUCCEEDS,
                                    RR_NATURAL_FAILS,
                                    RR_SET_TO,
                                    RR_ADD,
                                    RR_SUBTRACT,
                                    RR_MULTIPLY,
                                    RR_DIVIDE,
                                    RR_AT_LEAST,
                                    RR_AT_MOST};

ModifierStage modifier_stage(RrOperation operation)
{
    switch (operation) {
    case OPERATIONS_ON_DICE:
        break;
    case RR_SET_TO:
        return MODIFIER_SETS;
    case RR_ADD:
    case RR_SUBTRACT:
        return MODIFIER_ADDS;
    case RR_MULTIPLY:
    case RR_DIVIDE:
        return MODIFIER_SCALES;
    case RR_AT_LEAST:
        return MODIFIER_AT_LEAST;
    case RR_AT_MOST:
        return MODIFIER_AT_MOST;
    }
    return MODIFIER_REROLLS;
}

bool is_reroll(const Modifier *modifier)
{
    return modifier_stage(modifier->operation) == MODIFIER_REROLLS;
}

const Modifier *next_modifier(ModifierCursor *cursor)
{
    for (; cursor->operation < COUNT_OF(ORDER); cursor->operation++, cursor->place = 0) {
        while (cursor->place < cursor->list->count) {
            const Modifier *const modifier = cursor->list->items[cursor->place++];
            if (modifier->operation == ORDER[cursor->operation])
                return modifier;
        }
    }
    return NULL;
}
