/* What the tests of sim, merge and the search player share. */
#ifndef RAMROD_TESTS_STUDIES_H
#define RAMROD_TESTS_STUDIES_H

#include "operations.h"

#include <math.h>

/* SIM(host, .games.count = 50) plays "game.rules", and answers in text, JSON and CSV. */
#define SIM_REQUEST(...) \
    (&(RamrodSimRequest){.rules.path = "game.rules", \
                         .formats = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true, [RAMROD_CSV] = true}, \
                         __VA_ARGS__})
#define SIM(host, ...) kept(ramrod_sim(host, SIM_REQUEST(__VA_ARGS__)))
#define GAME(text) WITH_FILES("game.rules", text)

#define whole_at(result, ...) (answer_at(result, arena_format(test_arena(), __VA_ARGS__))->whole)
#define real_at(result, ...) (answer_at(result, arena_format(test_arena(), __VA_ARGS__))->real)
#define text_at(result, ...) (answer_at(result, arena_format(test_arena(), __VA_ARGS__))->text)

/* Within four standard errors. */
static inline void expect_near(double share, double chance, double games)
{
    cr_expect_float_eq(share, chance, 4 * sqrt(chance * (1 - chance) / games), "%f for %f", share, chance);
}

static inline void expect_same(const RamrodResult *a, const RamrodResult *b, RamrodFormat format)
{
    cr_assert(a->answers[format] != NULL && b->answers[format] != NULL, "%s%s", a->report, b->report);
    cr_expect_str_eq(a->answers[format], b->answers[format]);
}

/* A watcher that cancels once so many games have ended; its context is that number. */
static inline bool stop_after_games(void *games, const RrProgress *progress)
{
    return progress->activity != RR_PLAYING || progress->done < *(const uint64_t *)games;
}

#endif
