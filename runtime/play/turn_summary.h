/* What each turn of a recorded game has come to. */
#ifndef RAMROD_PLAY_TURN_SUMMARY_H
#define RAMROD_PLAY_TURN_SUMMARY_H

#include "base/json.h"
#include "game/secrets.h"
#include "ramrod_module.h"
#include "record/record.h"

/* Adds, for each turn, the units that moved, arrived or were lost, and the fields that changed. */
void rr_describe_turns(Json *json, const RrModule *module, RrRecord *record, RrSides viewers);

#endif
