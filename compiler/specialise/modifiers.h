/* What modifiers make of a value, and of a throw. */
#ifndef RAMROD_SPECIALISE_MODIFIERS_H
#define RAMROD_SPECIALISE_MODIFIERS_H

#include "specialise/specialiser.h"

/* A throw's operands, of which a value's modifiers use those that stand for an RrAdjustment. */
typedef struct {
    Register at[THROW_REROLLS];
    Register rounds_down;
    bool adjusts;
} Modifying;

Modifying no_modifiers(Specialiser *s);
Modifying gather_modifiers(Specialiser *s, const ModifierList *modifiers, Term *value);
Register put_adjusted(Specialiser *s, const Modifying *m, Register value);
Term put_modified(Specialiser *s, const ModifierList *modifiers, Type type, Term value, bool is_optional);
void recast_dice_modifiers(Specialiser *s, const Stmt *roll, Modifying *m, Registers *patterns);

#endif
