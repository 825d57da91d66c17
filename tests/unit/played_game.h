/* What the tests of games in progress share. A game is closed when its test ends. */
#ifndef RAMROD_TESTS_PLAYED_GAME_H
#define RAMROD_TESTS_PLAYED_GAME_H

#include "operations.h"

static const RamrodHost NO_HOST = {0};
static const RamrodFormats EVERY_VIEW = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true, [RAMROD_HTML] = true};
static const RamrodPlayRequest BY_HAND = {.players = "human", .has_seed = true, .seed = 9};
static const RamrodPlayRequest AT_TABLE = {.players = "human", .dice = RAMROD_TABLE_DICE};

typedef struct {
    RamrodPlay *play;
    Text shown;
    const RamrodResult *last;
    int steps;
} Game;

/* The text is a scenario or a record, unless the request names a file. */
const RamrodResult *try_to_start(const char *text, RamrodPlayRequest request, RamrodPlay **play);
Game *set_up(const char *text, RamrodPlayRequest request);
const RamrodResult *step(Game *game, const RamrodHost *host, const char *entry);
/* Steps it until it asks or stops. */
Game *go_on(Game *game);
Game *enter_all(Game *game, RamrodWords entries);
#define ENTER(game, ...) enter_all(game, WORDS(__VA_ARGS__))

const RamrodResult *view(const Game *game);
const char *record_of(const Game *game);
const RamrodResult *query(const Game *game, RamrodQueryRequest request);
/* The last step's JSON at a path, and from it a unit's field in words. */
const Json *step_at(const Game *game, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *field_of(const Game *game, int unit, const char *name);

#endif
