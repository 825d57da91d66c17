/* Reads the orders and corrections that a person may type at any prompt, as steps for the record. */
#ifndef RAMROD_PLAY_UMPIRE_H
#define RAMROD_PLAY_UMPIRE_H

#include "core/line.h"
#include "record/steps.h"

/* False if the text is neither. Otherwise it adds steps, or else it complains. */
bool rr_read_umpire_entry(Arena *arena, const RrGame *game, const RrCompany *company, const char *text,
                          StringList *steps, RrLine *complaint);

#endif
