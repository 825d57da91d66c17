/* How a game stands, as data for a screen. compiler/web/src/engine/play.ts gives the keys. */
#ifndef RAMROD_PLAY_POSITION_H
#define RAMROD_PLAY_POSITION_H

#include "base/json.h"
#include "ramrod_module.h"

/* Adds the turn, and the fields of the game, its sides, its groups and its units. */
void rr_describe_standing(Json *position, const RrGame *game);
/* Adds the fields and specials that a correction may set. */
void rr_describe_fields(Json *json, const RrModule *module);
/* Adds the enemies on the table, with how far off each is and whether the unit sees it. */
void rr_describe_enemies(Json *json, const RrGame *game, RrUnit unit);

/* A name, with spaces for its underscores. */
void rr_add_words(Json *to, const char *key, const char *name);
/* Null if there is no such point. */
void rr_add_point(Json *to, const char *key, RrPoint point);
/* "length", "unit" and so on. */
const char *rr_kind_name(RrType type);
/* Adds an object with a name, a kind and, if the values are names, all of those. */
Json *rr_add_typed_name(Json *list, const RrModule *module, const char *name, RrType type);
/* The winner's name, "draw" or "unfinished". */
const char *rr_result_name(const RrGame *game);

#endif
