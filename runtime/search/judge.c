/* The rules say only who has won at the end, and the end of a battle is far off and mostly luck. So the judge
 * watches some games, and learns for each turn how the state of the armies foretells the result. It works
 * back from the last turn, fitting each to a blend of the next turn's forecast and the result: TD(lambda). */
#include "search/judge.h"

#include "core/state.h"
#include "search/regression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TURNS = 24,
    MOST_GAMES = 1500,
    LEAST_GAMES = 50,
    MOST_EVENTS = 6000000,
    LESSON_SEED = 0x6a756467
};

/* The share of a game's worth that comes from the margin. It tells apart options that win equally often. */
static const double MARGIN_WEIGHT = 0.5;
/* How much of what a turn is fitted to comes from further on than the next turn's forecast. */
static const double LAMBDA = 0.6;

struct RrJudge {
    int32_t last_known_turn;
    RrLinear forecasts[MOST_TURNS + 1][RR_MAX_SIDES];
};

/* One game that was watched. */
typedef struct {
    int32_t turns;
    RrFeatures *positions; /* At the start of each turn, from turn 1. */
    double worth[RR_MAX_SIDES];
} Lesson;

typedef struct {
    RrJudge *judge;
    RrGame *game;
    Lesson *lessons;
    int32_t count;
    RrFeatures positions[MOST_TURNS];
    int32_t turns;
    int64_t events;
    RrRegression regression;
} School;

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
    School *school = context;
    if (++school->events > MOST_EVENTS)
        rr_fail(school->game, RR_ERROR_LIMIT, 0, 0);
    if (event->kind != RR_EVENT_TURN)
        return;
    if (school->turns < MOST_TURNS && event->value.whole == school->turns + 1)
        rr_describe_position(school->game, &school->positions[school->turns++]);
    if (event->value.whole > 4 * MOST_TURNS)
        rr_end_game(school->game, RR_UNFINISHED);
}

/* Stops at the first game that fails, as it may have taken long. False if memory is short. */
static bool watch_games(School *school)
{
    RrGame *game = school->game;
    rr_listen(game, watch, school);
    for (; school->count < MOST_GAMES; school->count++) {
        school->turns = 0;
        rr_game_reset(game, LESSON_SEED, (uint64_t)school->count + 1);
        if (rr_play(game) != RR_DONE)
            break;
        const size_t size = (size_t)school->turns * sizeof *school->positions;
        Lesson *lesson = &school->lessons[school->count];
        *lesson = (Lesson){.turns = school->turns, .positions = malloc(size + 1)};
        if (lesson->positions == NULL)
            return false;
        memcpy(lesson->positions, school->positions, size);
        for (RrSide side = 0; side < game->module->declared_sides; side++)
            lesson->worth[side] = rr_final_worth(game, side);
    }
    return true;
}

static double forecast(const RrLinear *linear, const RrFeatures *features)
{
    return fmin(fmax(rr_predict(linear, features), 0), 1);
}

static void learn_turn(School *school, int32_t turn)
{
    const int32_t sides = school->game->module->declared_sides;
    Lesson *const end = school->lessons + school->count;
    RrRegression *regression = memset(&school->regression, 0, sizeof school->regression);
    for (const Lesson *lesson = school->lessons; lesson < end; lesson++) {
        if (lesson->turns >= turn)
            rr_add_sample(regression, &lesson->positions[turn - 1], lesson->worth, sides);
    }
    if (regression->samples < LEAST_GAMES)
        return;
    RrLinear *forecasts = school->judge->forecasts[turn];
    rr_fit(regression, forecasts, sides);
    if (turn > school->judge->last_known_turn)
        school->judge->last_known_turn = turn;
    for (Lesson *lesson = school->lessons; lesson < end; lesson++) {
        for (RrSide side = 0; lesson->turns >= turn && side < sides; side++)
            lesson->worth[side] = LAMBDA * lesson->worth[side] +
                                  (1 - LAMBDA) * forecast(&forecasts[side], &lesson->positions[turn - 1]);
    }
}

static bool teach(RrJudge *judge, const RrModule *module)
{
    School *school = calloc(1, sizeof *school);
    if (school == NULL)
        return false;
    school->judge = judge;
    school->game = rr_game_new(module);
    school->lessons = calloc(MOST_GAMES, sizeof *school->lessons);
    const bool is_taught = school->game != NULL && school->lessons != NULL && watch_games(school);
    for (int32_t turn = MOST_TURNS; is_taught && turn > 1; turn--)
        learn_turn(school, turn);
    for (int32_t i = 0; i < school->count; i++)
        free(school->lessons[i].positions);
    free(school->lessons);
    rr_game_free(school->game);
    free(school);
    return is_taught;
}

RrJudge *rr_judge_new(const RrModule *module)
{
    RrJudge *judge = calloc(1, sizeof *judge);
    if (judge != NULL && teach(judge, module))
        return judge;
    free(judge);
    return NULL;
}

void rr_judge_free(RrJudge *judge)
{
    free(judge);
}

bool rr_judge_knows(const RrJudge *judge, int32_t turn)
{
    return turn > 1 && turn <= judge->last_known_turn;
}

double rr_expected_worth(const RrJudge *judge, RrGame *game, RrSide side)
{
    RrFeatures features;
    rr_describe_position(game, &features);
    return forecast(&judge->forecasts[rr_turn(game)][side], &features);
}
