/* The rules say only who has won at the end, and the end of a battle is far off and mostly luck. So the
 * evaluator watches some games, and learns for each turn how the state of the armies foretells the result. It
 * works back from the last turn, fitting each to a blend of the next turn's forecast and the result:
 * TD(lambda). */
#include "search/evaluator.h"

#include "core/state.h"
#include "search/poll.h"
#include "search/regression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TURNS = 24,
    MOST_GAMES = 1500,
    LEAST_GAMES = 50,
    MOST_EVENTS = 6000000,
    TRAINING_SEED = 0x6a756467
};

/* The share of a game's worth that comes from the margin. It tells apart options that win equally often. */
static const double MARGIN_WEIGHT = 0.5;
/* How much of what a turn is fitted to comes from further on than the next turn's forecast. */
static const double LAMBDA = 0.6;

struct RrEvaluator {
    int32_t last_known_turn;
    RrLinear forecasts[MOST_TURNS + 1][RR_MAX_SIDES];
};

typedef struct {
    int32_t turns;
    RrFeatures *positions; /* At the start of each turn, from turn 1. */
    double worth[RR_MAX_SIDES];
} WatchedGame;

typedef struct {
    RrEvaluator *evaluator;
    RrGame *game;
    WatchedGame *games;
    int32_t count;
    RrFeatures positions[MOST_TURNS];
    int32_t turns;
    int64_t events;
    RrPoll poll;
    RrRegression regression;
} Training;

/* How far one amount is ahead of another, from -1 to 1. */
static double lead(double own, double other)
{
    return (own - other) / (fabs(own) + fabs(other) + 1);
}

static double lead_in_points(const RrGame *game, RrSide own)
{
    double best_other = game->module->declared_sides > 1 ? -HUGE_VAL : 0;
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        if (side != own && game->points[side] > best_other)
            best_other = game->points[side];
    }
    return lead(game->points[own], best_other);
}

/* The share of the enemy's units that is lost, less the share of the side's own. */
static double lead_in_losses(const RrGame *game, RrSide own)
{
    const RrWord *removed = rr_state_view(game, game->module->layout.removed);
    int32_t units[2] = {0, 0};
    int32_t lost[2] = {0, 0};
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        units[game->side[unit] == own]++;
        lost[game->side[unit] == own] += rr_words_have(removed, unit);
    }
    return lost[false] / fmax(units[false], 1) - lost[true] / fmax(units[true], 1);
}

double rr_final_worth(const RrGame *game, RrSide side)
{
    const double result = game->winner < 0 ? 0.5 : game->winner == side;
    const double margin = 0.5 + (lead_in_points(game, side) + lead_in_losses(game, side)) / 4;
    return (1 - MARGIN_WEIGHT) * result + MARGIN_WEIGHT * margin;
}

static void watch(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    Training *training = context;
    if (++training->events > MOST_EVENTS)
        rr_fail(training->game, RR_ERROR_LIMIT, 0, 0);
    if (event->kind != RR_EVENT_TURN)
        return;
    if (training->turns < MOST_TURNS && event->value.whole == training->turns + 1)
        rr_describe_position(training->game, &training->positions[training->turns++]);
    if (event->value.whole > 4 * MOST_TURNS || !rr_poll(&training->poll))
        rr_end_game(training->game, RR_UNFINISHED);
}

/* Stops at the first game that fails, as it may have taken long. False if memory is short, or if it is
 * cancelled. */
static bool watch_games(Training *training)
{
    RrGame *game = training->game;
    rr_listen(game, watch, training);
    for (; training->count < MOST_GAMES; training->count++) {
        training->turns = 0;
        rr_game_reset(game, TRAINING_SEED, (uint64_t)training->count + 1);
        const RrStatus status = rr_play(game);
        if (!rr_poll(&training->poll))
            return false;
        if (status != RR_DONE)
            break;
        const size_t size = (size_t)training->turns * sizeof *training->positions;
        WatchedGame *watched = &training->games[training->count];
        *watched = (WatchedGame){.turns = training->turns, .positions = malloc(size + 1)};
        if (watched->positions == NULL)
            return false;
        memcpy(watched->positions, training->positions, size);
        for (RrSide side = 0; side < game->module->declared_sides; side++)
            watched->worth[side] = rr_final_worth(game, side);
    }
    return true;
}

static double forecast(const RrLinear *linear, const RrFeatures *features)
{
    return fmin(fmax(rr_predict(linear, features), 0), 1);
}

static void fit_turn(Training *training, int32_t turn)
{
    const int32_t sides = training->game->module->declared_sides;
    WatchedGame *const end = training->games + training->count;
    RrRegression *regression = memset(&training->regression, 0, sizeof training->regression);
    for (const WatchedGame *watched = training->games; watched < end; watched++) {
        if (watched->turns >= turn)
            rr_add_sample(regression, &watched->positions[turn - 1], watched->worth, sides);
    }
    if (regression->samples < LEAST_GAMES)
        return;
    RrLinear *forecasts = training->evaluator->forecasts[turn];
    rr_fit(regression, forecasts, sides);
    if (turn > training->evaluator->last_known_turn)
        training->evaluator->last_known_turn = turn;
    for (WatchedGame *watched = training->games; watched < end; watched++) {
        for (RrSide side = 0; watched->turns >= turn && side < sides; side++)
            watched->worth[side] = LAMBDA * watched->worth[side] +
                                   (1 - LAMBDA) * forecast(&forecasts[side], &watched->positions[turn - 1]);
    }
}

static bool train(RrEvaluator *evaluator, const RrModule *module, RrProgress *progress)
{
    Training *training = calloc(1, sizeof *training);
    if (training == NULL)
        return false;
    training->evaluator = evaluator;
    training->poll.progress = progress;
    training->game = rr_game_new(module);
    training->games = calloc(MOST_GAMES, sizeof *training->games);
    bool is_trained = training->game != NULL && training->games != NULL && watch_games(training);
    for (int32_t turn = MOST_TURNS; is_trained && turn > 1; turn--) {
        fit_turn(training, turn);
        is_trained = rr_poll(&training->poll);
    }
    for (int32_t i = 0; i < training->count; i++)
        free(training->games[i].positions);
    free(training->games);
    rr_game_free(training->game);
    free(training);
    return is_trained;
}

RrEvaluator *rr_evaluator_new(const RrModule *module, RrProgress *progress)
{
    RrEvaluator *evaluator = calloc(1, sizeof *evaluator);
    if (evaluator != NULL && train(evaluator, module, progress))
        return evaluator;
    free(evaluator);
    return NULL;
}

void rr_evaluator_free(RrEvaluator *evaluator)
{
    free(evaluator);
}

bool rr_evaluator_knows(const RrEvaluator *evaluator, int32_t turn)
{
    return turn > 1 && turn <= evaluator->last_known_turn;
}

double rr_expected_worth(const RrEvaluator *evaluator, RrGame *game, RrSide side)
{
    RrFeatures features;
    rr_describe_position(game, &features);
    return forecast(&evaluator->forecasts[rr_turn(game)][side], &features);
}
