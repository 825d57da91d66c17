/* The rules say only who has won at the end, and the end of a battle is far off and mostly luck. So the
 * evaluator is shown some games, and learns for each turn how the state of the armies foretells the result.
 * It works back from the last turn, fitting each to a blend of the next turn's forecast and the result:
 * TD(lambda). */
#include "search/evaluator.h"

#include "core/state.h"
#include "search/regression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_GAMES = 50 };

/* The shares of a game's worth that come from the points and the losses, and not from who won. They tell
 * apart ways that win equally often, and are less noisy. */
static const double POINTS_WEIGHT = 0.6;
static const double LOSSES_WEIGHT = 0.1;
/* A lead by this share of both sides' points is half as good as the greatest. */
static const double CLOSE_GAME = 0.4;
/* How much of what a turn is fitted to comes from further on than the next turn's forecast. */
static const double LAMBDA = 0.6;

struct RrEvaluator {
    bool knows[RR_TURNS_JUDGED + 1];
    RrLinear forecasts[RR_TURNS_JUDGED + 1];
};

/* From -1 to 1. It is the result if the points have nothing to say about that. */
static double lead_in_points(const RrGame *game, RrSide own, double result)
{
    double best_other = game->module->declared_sides > 1 ? -HUGE_VAL : 0;
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        if (side != own && game->points[side] > best_other)
            best_other = game->points[side];
    }
    const double lead = game->points[own] - best_other;
    if (lead == 0 || lead * result < 0)
        return result;
    return lead / (fabs(lead) + CLOSE_GAME * (fabs((double)game->points[own]) + fabs(best_other)));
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
    const double result = game->winner < 0 ? 0 : game->winner == side ? 1 : -1;
    const double lead = (1 - POINTS_WEIGHT - LOSSES_WEIGHT) * result +
                        POINTS_WEIGHT * lead_in_points(game, side, result) +
                        LOSSES_WEIGHT * lead_in_losses(game, side);
    return fmax(0.5 + lead / 2, 0);
}

void rr_note_position(RrCourse *course, RrGame *game)
{
    const int32_t turn = rr_turn(game);
    if (course->count == 0)
        course->first_turn = turn;
    if (turn > 0 && turn <= RR_TURNS_JUDGED && turn == course->first_turn + course->count)
        rr_describe_position(game, &course->positions[course->count++]);
}

/* NULL if it was not noted. */
static const RrFeatures *position_in(const RrCourse *course, int32_t turn)
{
    const int64_t index = (int64_t)turn - course->first_turn;
    return index >= 0 && index < course->count ? &course->positions[index] : NULL;
}

static double forecast(const RrLinear *linear, const RrFeatures *features)
{
    return fmin(fmax(rr_predict(linear, features), 0), 1);
}

static void fit_turn(RrEvaluator *evaluator, RrRegression *regression, RrCourse *games, int32_t count,
                     int32_t turn)
{
    RrCourse *const end = games + count;
    int32_t samples = 0;
    for (const RrCourse *game = games; game < end; game++)
        samples += position_in(game, turn) != NULL;
    if (samples < LEAST_GAMES)
        return;
    memset(regression, 0, sizeof *regression);
    for (const RrCourse *game = games; game < end; game++) {
        if (position_in(game, turn) != NULL)
            rr_add_sample(regression, position_in(game, turn), game->worth);
    }
    evaluator->knows[turn] = true;
    evaluator->forecasts[turn] = rr_fit(regression);
    for (RrCourse *game = games; game < end; game++) {
        if (position_in(game, turn) != NULL)
            game->worth = LAMBDA * game->worth +
                          (1 - LAMBDA) * forecast(&evaluator->forecasts[turn], position_in(game, turn));
    }
}

RrEvaluator *rr_evaluator_new(RrCourse *games, int32_t count)
{
    RrRegression *regression = malloc(sizeof *regression);
    RrEvaluator *evaluator = regression == NULL ? NULL : calloc(1, sizeof *evaluator);
    for (int32_t turn = RR_TURNS_JUDGED; evaluator != NULL && turn > 0; turn--)
        fit_turn(evaluator, regression, games, count, turn);
    free(regression);
    return evaluator;
}

bool rr_evaluator_knows(const RrEvaluator *evaluator, int32_t turn)
{
    return turn > 0 && turn <= RR_TURNS_JUDGED && evaluator->knows[turn];
}

double rr_expected_worth(const RrEvaluator *evaluator, RrGame *game)
{
    RrFeatures features;
    rr_describe_position(game, &features);
    return forecast(&evaluator->forecasts[rr_turn(game)], &features);
}
