/* What play and replay share: a record with the rules that it holds, and the forms in which it is shown. */
#ifndef RAMROD_OPS_RECORDED_GAME_H
#define RAMROD_OPS_RECORDED_GAME_H

#include "game/secrets.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "play/screen.h"
#include "record/record.h"

enum { RECORD_LIMIT = RR_RECORD_LIMIT_MEGABYTES << 20 };

typedef struct {
    Compilation *c;
    const char *path; /* Of the record that was read, or NULL. */
    RrRecord *record;
    const Ruleset *rules;
    const RrModule *module;
    RrSides viewers; /* Whose game is told, or 0 for all of it. */
} RecordedGame;

/* It never looks at a pipe, which could not be read again. */
bool holds_record(const Compilation *c, const char *path);
/* Reads a record and compiles its rules, but loads no module. False after a message. */
bool open_record(Operation *op, RecordedGame *game, const char *path);
/* A silent replay, so that a record that goes astray is refused, with a message, before any of it is
 * believed. If the game itself ends in an error, that is only left in `fault`. */
bool follows_its_rules(Operation *op, const RecordedGame *game, RrRecordFault *fault);
RamrodStatus refuse_record(Operation *op, const RecordedGame *game, const RrRecordFault *fault);

/* Sets the viewers to the side of that name, if it is not NULL. False after a message. */
bool choose_viewer(Operation *op, RecordedGame *game, const char *side);
/* Replays the record to a listener, as the viewers would learn of it. */
RrStatus replay_to_viewers(Arena *arena, const RecordedGame *recorded, RrGame *game, RrListener *listener,
                           void *context);

/* A name for each side, as the record last gives them. */
StringList recorded_players(Arena *arena, const RecordedGame *game);
/* `players` has a name for each side. */
void show_heading(RrScreen *screen, const RecordedGame *game, const char *const *players);
/* The flat text, with a comment that names each roster that went into it. */
const char *rules_for_record(Compilation *c, const Ruleset *rules);
/* False, after a message, if an output has the name of one of those. */
bool spares_its_rosters(Operation *op, const RecordedGame *game);
/* Gives the JSON, the page and the survivors' roster, if they are wanted. */
void give_views(Operation *op, const RecordedGame *game, const RamrodFormats formats);

#endif
