/* Numbers the different things that a module asks for, and knows the answers to each. */
#ifndef RAMROD_ODDS_REQUESTS_H
#define RAMROD_ODDS_REQUESTS_H

#include "odds/pool.h"

typedef struct {
    RrRequestKind kind;
    Pool *pool; /* For dice. */
    int32_t count;
    const Distribution *distribution; /* NULL until it is needed. */
} Request;

/* Start with `work`. */
typedef struct {
    Work *work;
    Tuples keys, pool_keys;
    Request *items;
    Pool **pools;
    int32_t *key;
    size_t capacity, pool_capacity, key_capacity;
    uint32_t last;
} Requests;

/* The number of what the game is waiting for. */
uint32_t requests_intern(Requests *requests, const RrGame *game);
Request requests_get(Requests *requests, uint32_t number);
/* For a throw that no game is waiting for. It must have at least one die. */
const Distribution *requests_throw(Requests *requests, const RrModule *module, const RrThrow *dice);

/* Keeps only the best-scored options of the game's choice, in `values` of two words each, and counts them. */
int32_t best_options(const RrGame *game, int32_t *values);

static inline void give_answer(RrGame *game, const Request *request, size_t answer)
{
    const int32_t *row = request->distribution->values + answer * request->distribution->width;
    game->answered = request->kind == RR_REQUEST_CHOICE;
    if (request->kind == RR_REQUEST_DICE)
        pool_read_row(request->pool, row, &game->thrown);
    else
        game->answer.point = (RrPoint){row[0], row[1]};
}

#endif
