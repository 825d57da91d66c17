/* Reads --players, and names the players again for reports. */
#ifndef RAMROD_OPS_PLAYERS_H
#define RAMROD_OPS_PLAYERS_H

#include "model/model.h"
#include "sim/sim.h"

/* Fills a seat for each side from text such as "search:500,Bold". One name plays every side, and with no text
 * all follow the first tactics, or play at random if there are none, and their first plans. A plan's name is
 * a player, and so are PLAYER+PLAN and PLAYER+none. False after an error. */
bool read_players(Compilation *c, const Ruleset *rules, const char *text, bool allows_human,
                  RrSeat seats[RR_MAX_SIDES]);
/* Splits at commas that are outside quotes, and drops the quotes and the spaces round each name. */
StringList split_players(Arena *arena, const char *text);
/* As --players would take it. */
const char *seat_name(Arena *arena, const Ruleset *rules, RrSeat seat);
bool has_seat(const RrSeat seats[RR_MAX_SIDES], RrSeatKind kind);

#endif
