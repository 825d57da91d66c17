/* A pool of proposals is on trial. Each game takes up several of them at once, which tells about as much of
 * each as a game to itself would. Wald's sequential test drops most after a few games, to make room for new
 * ones, and adopts one only when it has done well for long. With few trials to spend, it looks only for large
 * gains. */
#include "search/learning.h"

#include "search/effects.h"
#include "search/proposals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GAMES_IN_A_ROUND = 16,
    SMALLEST_POOL = 8,
    LARGEST_POOL = 24,
    FIRST_SURVEYS = 2,
    TRIALS_TO_A_SURVEY = 100
};

/* The logarithms of the odds at which a proposal is put to the proof, or is once time is up; at which it is
 * dropped; and at which it fails the proof. */
static const double ODDS_TO_ADOPT = 3;
static const double ODDS_TO_ADOPT_AT_LAST = 2;
static const double ODDS_TO_DROP = -0.4;
static const double ODDS_TO_REFUTE = -0.8;
/* It first looks for gains of this many standard deviations a game, and later for ones as small as it has the
 * trials to find. */
static const double FIRST_SIZE = 0.6;
static const double SMALLEST_SIZE = 0.15;
static const double TRIALS_TO_FIND_ONE = 100;
/* The share of the evidence for other proposals that still counts once one has been adopted. */
static const double EVIDENCE_KEPT = 0.7;
static const double SURE_SHARE = 0.88;
/* A proof may take it this far beyond its allowance. */
static const double OVERRUN = 1.15;

struct RrClassroom {
    const RrModule *module;
    RrSurvey survey;
    RrProposer proposer;
    RrDoctrine *doctrine;
    RrAllowance allowance, spent;
    int64_t wins; /* Among the trials spent. */
    uint64_t seed;
    double odds_to_confirm;
    RrProposal pool[LARGEST_POOL];
    RrEffects effects; /* Of those in the pool. */
    double size;       /* Of the effects that it is looking for. */
    RrDoctrine variants[GAMES_IN_A_ROUND];
    RrTrial trials[GAMES_IN_A_ROUND];
};

RrClassroom *rr_classroom_new(const RrModule *module)
{
    RrClassroom *room = malloc(sizeof *room);
    if (room != NULL)
        room->module = module;
    return room;
}

static bool play(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook, int32_t count)
{
    if (!rr_play_trials(crew, outlook, room->trials, count))
        return false;
    room->spent.trials += count;
    for (int32_t i = 0; i < count; i++) {
        room->spent.work += room->trials[i].work;
        room->wins += room->trials[i].worth > 0.5;
    }
    return true;
}

static bool survey_a_game(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook)
{
    room->trials[0] = (RrTrial){
        .luck = rr_random_bits(&room->survey.random), .doctrine = room->doctrine, .survey = &room->survey};
    return play(room, crew, outlook, 1);
}

static double odds_for(const RrClassroom *room, int32_t index)
{
    return rr_odds_of_effect(&room->effects, index, room->size);
}

/* A proposal is in a few games at first, and in up to half once it looks good. */
static void deal_out(RrClassroom *room, int32_t index, uint32_t *changes)
{
    const double odds = odds_for(room, index);
    const int32_t games = (int32_t)fmin(2 + 3 * fmax(odds, 0), GAMES_IN_A_ROUND / 2.0);
    for (int32_t dealt = 0; dealt < games;) {
        const int32_t game = rr_one_of(&room->proposer.random, GAMES_IN_A_ROUND);
        dealt += (changes[game] >> index & 1) == 0;
        changes[game] |= 1U << index;
    }
}

static bool play_round(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook, uint64_t luck)
{
    uint32_t changes[GAMES_IN_A_ROUND] = {0};
    for (int32_t i = 0; i < room->effects.count; i++)
        deal_out(room, i, changes);
    for (int32_t game = 0; game < GAMES_IN_A_ROUND; game++) {
        room->variants[game] = *room->doctrine;
        for (int32_t i = 0; i < room->effects.count; i++) {
            if (changes[game] >> i & 1)
                rr_adopt(&room->variants[game], &room->pool[i]);
        }
        room->trials[game] = (RrTrial){.luck = luck, .doctrine = &room->variants[game]};
    }
    if (!play(room, crew, outlook, GAMES_IN_A_ROUND))
        return false;

    /* A fault in the rules is no reason to prefer a proposal or to shun it: the author should meet it. */
    double worths[GAMES_IN_A_ROUND];
    int32_t ended = 0;
    for (int32_t game = 0; game < GAMES_IN_A_ROUND; game++) {
        changes[ended] = changes[game];
        worths[ended] = room->trials[game].worth;
        ended += room->trials[game].worth >= 0;
    }
    if (ended > 1)
        rr_observe_effects(&room->effects, changes, worths, ended);
    return true;
}

static void replace(RrClassroom *room, int32_t index)
{
    room->pool[index] = rr_next_proposal(&room->proposer);
    rr_forget_effect(&room->effects, index);
}

static bool is_spent(const RrClassroom *room, double share)
{
    return (double)room->spent.trials >= share * (double)room->allowance.trials ||
           (double)room->spent.work >= share * (double)room->allowance.work;
}

/* Among thousands of proposals some look good by luck alone. So one that does meets the doctrine in pairs of
 * fresh games. */
static bool is_confirmed(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook,
                         const RrProposal *proposal)
{
    room->variants[0] = *room->doctrine;
    rr_adopt(&room->variants[0], proposal);
    double gain = 0;
    double squared_gain = 0;
    double odds = 0;
    for (int32_t pairs = 0; odds < room->odds_to_confirm && odds > ODDS_TO_REFUTE;) {
        if (is_spent(room, OVERRUN))
            return odds > 0;
        for (int32_t game = 0; game < GAMES_IN_A_ROUND; game++)
            room->trials[game] =
                (RrTrial){.luck = rr_mix(room->seed, (uint64_t)(room->spent.trials + game / 2)),
                          .doctrine = game % 2 == 0 ? room->doctrine : &room->variants[0]};
        if (!play(room, crew, outlook, GAMES_IN_A_ROUND))
            return false;
        for (int32_t game = 0; game < GAMES_IN_A_ROUND; game += 2, pairs++) {
            const double difference = rr_gain_over(&room->trials[game + 1], &room->trials[game]);
            gain += difference;
            squared_gain += difference * difference;
        }
        if (squared_gain == 0)
            return false;
        odds = room->size * (gain / sqrt(squared_gain / pairs) - pairs * room->size / 2);
    }
    return odds >= room->odds_to_confirm;
}

/* False if none is good enough to try. Once one is adopted the others must prove themselves further, since
 * they may have been good for the same reason. */
static bool adopt_best(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook, double least_odds)
{
    int32_t best = 0;
    for (int32_t i = 1; i < room->effects.count; i++)
        best = odds_for(room, i) > odds_for(room, best) ? i : best;
    if (odds_for(room, best) < least_odds)
        return false;
    if (is_confirmed(room, crew, outlook, &room->pool[best])) {
        rr_adopt(room->doctrine, &room->pool[best]);
        rr_doubt_effects(&room->effects, EVIDENCE_KEPT);
        room->proposer.switches_made = 0;
    }
    replace(room, best);
    return true;
}

static void replace_losers(RrClassroom *room)
{
    for (int32_t i = 0; i < room->effects.count; i++) {
        if (odds_for(room, i) < ODDS_TO_DROP)
            replace(room, i);
    }
}

/* How many trials the allowance comes to, going by those so far. */
static double trials_allowed(const RrClassroom *room)
{
    return fmin((double)room->allowance.trials,
                (double)room->allowance.work * (double)room->spent.trials / (double)room->spent.work);
}

static void begin_lesson(RrClassroom *room, const RrOutlook *outlook, int32_t turn, uint64_t seed,
                         RrDoctrine *doctrine)
{
    const RrSeat *seat = &outlook->seats[outlook->side];
    const bool is_own = outlook->judged == outlook->side;
    memset(&room->survey, 0, sizeof room->survey);
    room->survey.random.state = rr_mix(seed, 1);
    room->doctrine = doctrine;
    room->seed = seed;
    room->wins = 0;
    room->spent = (RrAllowance){0, 0};
    room->proposer =
        (RrProposer){.module = room->module,
                     .side = outlook->judged,
                     .doctrine = doctrine,
                     .rival = &outlook->doctrines[(outlook->judged + 1) % room->module->declared_sides],
                     .survey = &room->survey,
                     .turn = turn,
                     .may_switch_plan = is_own && !seat->keeps_plan && !seat->is_unaided,
                     .may_switch_tactics = !seat->is_unaided,
                     .is_general = rr_plays_itself(room->module, seat),
                     .may_stray = !is_own || !seat->keeps_plan || seat->plan == RR_NONE,
                     .random = {rr_mix(seed, 2)}};
}

/* The more proposals there are to be, the more of them will be lucky, and the more a proof must show. */
static void fill_pool(RrClassroom *room)
{
    const double trials = trials_allowed(room);
    room->odds_to_confirm = fmin(sqrt(sqrt(trials / 60)) - 0.7, 3.5);
    room->size = FIRST_SIZE;
    rr_effects_init(&room->effects, (int32_t)fmax(SMALLEST_POOL, fmin(trials / 6, LARGEST_POOL)));
    for (int32_t i = 0; i < room->effects.count; i++)
        replace(room, i);
}

static void lower_sights(RrClassroom *room)
{
    const double trials = trials_allowed(room);
    const double last_size = fmax(SMALLEST_SIZE, fmin(sqrt(TRIALS_TO_FIND_ONE / trials), FIRST_SIZE));
    room->size = FIRST_SIZE + (last_size - FIRST_SIZE) * sqrt(fmin((double)room->spent.trials / trials, 1));
}

/* If it wins almost whatever it tries, there is nothing to find. */
static bool is_won(const RrClassroom *room)
{
    return room->spent.trials > 3 * GAMES_IN_A_ROUND &&
           (double)room->wins >= SURE_SHARE * (double)room->spent.trials;
}

bool rr_improve_doctrine(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook, int32_t turn,
                         RrAllowance allowance, uint64_t seed, RrDoctrine *doctrine)
{
    begin_lesson(room, outlook, turn, seed, doctrine);
    room->allowance = allowance;
    for (int32_t i = 0; i < FIRST_SURVEYS && !is_spent(room, 1); i++) {
        if (!survey_a_game(room, crew, outlook))
            return false;
    }
    if (room->spent.trials == 0 || room->survey.choices == 0)
        return true;
    fill_pool(room);
    for (int64_t surveyed = 0; !is_spent(room, 1) && (turn == 0 || !is_won(room));) {
        if (room->spent.trials - surveyed >= TRIALS_TO_A_SURVEY) {
            surveyed = room->spent.trials;
            if (!survey_a_game(room, crew, outlook))
                return false;
        }
        if (!play_round(room, crew, outlook, rr_mix(~seed, (uint64_t)room->spent.trials)))
            return false;
        lower_sights(room);
        adopt_best(room, crew, outlook, ODDS_TO_ADOPT);
        replace_losers(room);
    }
    while (adopt_best(room, crew, outlook, ODDS_TO_ADOPT_AT_LAST)) {
    }
    return rr_crew_may_go_on(crew);
}
