/* Every limit here counts work and never time, so that games repeat. Work is in nanoseconds of a typical
 * machine. */
#include "search/preparation.h"

#include "base/extremes.h"
#include "core/state.h"
#include "search/proposals.h"

#include <stdlib.h>
#include <string.h>

static const double WORK_OF_LEARNING = 2e9;
static const double WORK_OF_SELF_PLAY = 4e9;
static const double WORK_OF_WATCHING = 0.5e9;
/* In one game. Only a small one has any for single choices. */
static const int64_t WORK_OF_RETHINKING = 1400000000;
static const int64_t WORK_OF_CHOICES = 4000000000;

enum { MOST_LEARNING_TRIALS = 60000, LEARNING_PER_CHOICE = 200, SELF_PLAY_ROUNDS = 4, SELF_PLAY_TRIALS = 12 };
enum { MOST_WATCHED_GAMES = 1500, SURVEYED_GAMES = 8 };
/* With fewer trials than the least for each choice, they are better spent on the doctrine. */
enum { LEAST_BUDGET = 150, MOST_BUDGET = 8000 };
enum { LEAST_TRIALS_A_TURN = 32, MOST_TRIALS_A_TURN = 5000, TRIALS_A_TURN_PER_CHOICE = 150 };
/* A budget that was asked for also limits the trials for each turn, and for learning to this multiple of it.
 */
enum { LEARNING_PER_BUDGET = 20 };
/* Longer trials are noisier, but lean less on the evaluator, which knows little of where units stand. */
enum { SHORT_HORIZON = 2, HORIZON = 3, LONG_HORIZON = 6, MANY_UNITS = 64, AMPLE_BUDGET = 700 };

static const uint64_t SEED = 0x6a756467;

typedef struct {
    RrClassroom *room;
    RrCrew *crew;
    const RrModule *module;
    const RrSeat *seat;
    RrOutlook outlook;
    RrPreparation *preparation;
} Preparing;

/* Of an average game. */
typedef struct {
    int64_t work, turns, choices;
} Extent;

/* Tells `survey` of the side's choices in a few games. False if it is cancelled. */
static bool survey_side(const Preparing *preparing, RrSide side, RrSurvey *survey, Extent *extent)
{
    RrOutlook outlook = preparing->outlook;
    outlook.judged = side;
    memset(survey, 0, sizeof *survey);
    int64_t games = 0;
    int64_t work = 0;
    int64_t turns = 0;
    do {
        RrTrial trial = {.luck = rr_mix(SEED + 1, (uint64_t)games), .survey = survey};
        if (!rr_play_trials(preparing->crew, &outlook, &trial, 1))
            return false;
        work += trial.work;
        turns += trial.turns;
    } while (++games < SURVEYED_GAMES && (double)work < WORK_OF_WATCHING / 4);
    *extent = (Extent){work / games, larger(turns / games, 1), larger(survey->choices / games, 1)};
    return true;
}

/* A side with a plan has better to go on. The others are made to close, since two sides that stand off would
 * learn nothing of fighting. */
static bool start_with_common_sense(const Preparing *preparing, RrSurvey *survey)
{
    for (RrSide side = 0; side < preparing->module->declared_sides; side++) {
        RrDoctrine *doctrine = &preparing->preparation->doctrines[side];
        if (!survey_side(preparing, side, survey, &(Extent){0}))
            return false;
        if (doctrine->plan == RR_NONE)
            rr_add_common_sense(doctrine, preparing->module, survey, side != preparing->outlook.side);
    }
    return true;
}

/* If it plays itself, the sides learn in turn, for twice as long in each round, and its own comes last. */
static bool learn_doctrines(const Preparing *preparing, RrSurvey *survey)
{
    const RrSeat *seat = preparing->seat;
    const bool plays_itself = rr_plays_itself(preparing->module, seat);
    Extent game;
    if ((plays_itself && !start_with_common_sense(preparing, survey)) ||
        !survey_side(preparing, preparing->outlook.side, survey, &game))
        return false;
    const int32_t sides = preparing->module->declared_sides;
    RrAllowance whole = {smaller(game.choices * LEARNING_PER_CHOICE, MOST_LEARNING_TRIALS),
                         (int64_t)WORK_OF_LEARNING};
    if (plays_itself)
        whole = (RrAllowance){whole.trials * SELF_PLAY_TRIALS, (int64_t)WORK_OF_SELF_PLAY};
    if (seat->budget != RR_DEFAULT_BUDGET)
        whole.trials = smaller(whole.trials, (int64_t)seat->budget * LEARNING_PER_BUDGET);
    RrOutlook outlook = preparing->outlook;
    for (int32_t left = plays_itself ? SELF_PLAY_ROUNDS * sides - 1 : 0; left >= 0; left--) {
        const int64_t parts = plays_itself ? (int64_t)sides << (1 + left / sides) : 1;
        const RrAllowance allowance = {whole.trials / parts, whole.work / parts};
        outlook.judged = (outlook.side + left) % sides;
        if (allowance.trials >= LEAST_TRIALS_A_TURN &&
            !rr_improve_doctrine(preparing->room, preparing->crew, &outlook, 0, allowance,
                                 rr_mix(SEED, (uint64_t)left),
                                 &preparing->preparation->doctrines[outlook.judged]))
            return false;
    }
    return true;
}

/* A trial of one choice lasts until the horizon, and comparisons use about half their budget. */
static int64_t trials_for_a_choice(Extent game, int64_t work, int32_t horizon)
{
    const int64_t trial = game.work * smaller(horizon, game.turns) / game.turns + 1;
    return smaller(2 * work / game.choices / trial, MOST_BUDGET);
}

/* A trial of a doctrine lasts half a game on average. */
static void share_out_work(const Preparing *preparing, Extent game)
{
    RrPreparation *preparation = preparing->preparation;
    const int32_t asked = preparing->seat->budget;
    preparation->horizon = preparing->module->declared_units > MANY_UNITS ? SHORT_HORIZON
                           : trials_for_a_choice(game, WORK_OF_CHOICES, LONG_HORIZON) >= AMPLE_BUDGET
                               ? LONG_HORIZON
                               : HORIZON;
    const int64_t affordable = trials_for_a_choice(game, WORK_OF_CHOICES, preparation->horizon);
    const int32_t usual = affordable >= LEAST_BUDGET ? (int32_t)affordable : 0;
    preparation->budget = asked == RR_DEFAULT_BUDGET ? usual : asked;
    /* Rethinking would mostly find the faults in its own guess at the enemy. */
    if (usual > 0 && rr_plays_itself(preparing->module, preparing->seat))
        return;
    const int64_t trials = smaller(game.choices * TRIALS_A_TURN_PER_CHOICE, MOST_TRIALS_A_TURN);
    const RrAllowance each_turn = {asked == RR_DEFAULT_BUDGET ? trials : smaller(asked, trials),
                                   WORK_OF_RETHINKING / game.turns};
    if (each_turn.trials >= LEAST_TRIALS_A_TURN && each_turn.work >= LEAST_TRIALS_A_TURN * game.work / 2)
        preparation->each_turn = each_turn;
}

/* Stops at the first game that fails, as it may have taken long. False if memory is short, or if it is
 * cancelled. */
static bool watch_games(const Preparing *preparing, RrCourse *games, int32_t *count)
{
    RrFeatures positions[RR_TURNS_JUDGED];
    for (int64_t work = 0; *count < MOST_WATCHED_GAMES && (double)work < WORK_OF_WATCHING;) {
        RrCourse course = {.positions = positions};
        RrTrial trial = {.luck = rr_mix(SEED + 2, (uint64_t)*count), .course = &course};
        if (!rr_play_trials(preparing->crew, &preparing->outlook, &trial, 1))
            return false;
        if (trial.worth < 0)
            break;
        const size_t size = (size_t)course.count * sizeof *positions;
        course.positions = malloc(size + 1);
        if (course.positions == NULL)
            return false;
        memcpy(course.positions, positions, size);
        course.worth = trial.worth;
        games[(*count)++] = course;
        work += trial.work;
    }
    return true;
}

static bool train_evaluator(const Preparing *preparing)
{
    RrCourse *games = malloc(MOST_WATCHED_GAMES * sizeof *games);
    int32_t count = 0;
    if (games != NULL && watch_games(preparing, games, &count))
        preparing->preparation->evaluator = rr_evaluator_new(games, count);
    while (count > 0)
        free(games[--count].positions);
    free(games);
    return preparing->preparation->evaluator != NULL;
}

RrPreparation *rr_prepare(RrClassroom *room, RrCrew *crew, const RrSeat *seats, RrSide side)
{
    const RrModule *module = crew->module;
    RrPreparation *preparation = calloc(1, sizeof *preparation);
    if (preparation == NULL)
        return NULL;
    const bool is_unaided = seats[side].is_unaided;
    for (RrSide other = 0; other < RR_MAX_SIDES; other++) {
        preparation->doctrines[other].tactics = is_unaided ? RR_PLAYER_RANDOM : rr_default_player(module);
        preparation->doctrines[other].plan = is_unaided ? RR_NONE : seats[other].plan;
    }
    const Preparing preparing = {
        room,
        crew,
        module,
        &seats[side],
        {.seats = seats, .side = side, .doctrines = preparation->doctrines, .judged = side},
        preparation};
    RrSurvey *survey = malloc(sizeof *survey);
    Extent game;
    const bool has_learnt =
        survey != NULL && learn_doctrines(&preparing, survey) && survey_side(&preparing, side, survey, &game);
    free(survey);
    if (has_learnt) {
        share_out_work(&preparing, game);
        if (preparation->budget == 0 || train_evaluator(&preparing))
            return preparation;
    }
    rr_preparation_free(preparation);
    return NULL;
}

void rr_preparation_free(RrPreparation *preparation)
{
    if (preparation != NULL)
        free(preparation->evaluator);
    free(preparation);
}
