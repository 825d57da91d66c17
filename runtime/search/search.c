/* Search thinks at three scales. Before any game it learns a doctrine for its side. At its first choice in
 * each turn it tries to improve on that, from the position as it stands. At each choice, if the game is small
 * enough, it compares the doctrine's pick with the other options. */
#include "search/search.h"

#include "battlefield/plane.h"
#include "search/comparison.h"
#include "search/preparation.h"

#include <stdlib.h>
#include <string.h>

/* What it carries from one of a side's choices to the next. */
typedef struct {
    bool has_begun;
    uint64_t seed;
    int32_t turn; /* In which it last thought about its doctrine. */
    RrDoctrine doctrines[RR_MAX_SIDES];
    RrOwnPlan own_plan;
    const RrHabit *sequel; /* To its last answer. */
} Mind;

struct RrSearch {
    const RrModule *module;
    RrSeat seats[RR_MAX_SIDES];
    RrPreparation *preparations[RR_MAX_SIDES];
    bool has_borrowed_preparations;
    RrCrew crew;
    RrClassroom *room;
    RrOption *offered, *liked; /* Room for a choice's options, twice. */
    RrOrders *orders;          /* The minds share these, since each has only its own side's units. */
    Mind minds[];
};

/* ---- Making one ---- */

static RrSearch *new_search(const RrModule *module, const RrSeat *seats, int32_t jobs)
{
    RrSearch *search = calloc(1, sizeof *search + (size_t)module->declared_sides * sizeof *search->minds);
    if (search == NULL)
        return NULL;
    search->module = module;
    memcpy(search->seats, seats, sizeof search->seats);
    search->room = rr_classroom_new(module);
    search->offered = calloc((size_t)module->max_options + 1, sizeof *search->offered);
    search->liked = calloc((size_t)module->max_options + 1, sizeof *search->liked);
    search->orders = calloc((size_t)module->declared_units + 1, sizeof *search->orders);
    if (rr_crew_init(&search->crew, module, jobs) && search->room != NULL && search->offered != NULL &&
        search->liked != NULL && search->orders != NULL)
        return search;
    rr_search_free(search);
    return NULL;
}

static void heed(RrSearch *search, RrProgress *progress)
{
    search->crew.progress = progress;
    search->crew.next_poll = 0;
}

RrSearch *rr_search_new(const RrModule *module, const RrSeat seats[RR_MAX_SIDES], int32_t jobs,
                        RrProgress *progress)
{
    RrSearch *search = new_search(module, seats, jobs);
    for (RrSide side = 0; search != NULL && side < module->declared_sides; side++) {
        if (seats[side].kind != RR_SEAT_SEARCH)
            continue;
        heed(search, progress);
        search->preparations[side] = rr_prepare(search->room, &search->crew, seats, side);
        if (search->preparations[side] == NULL) {
            rr_search_free(search);
            return NULL;
        }
    }
    return search;
}

RrSearch *rr_search_like(const RrSearch *other)
{
    RrSearch *search = new_search(other->module, other->seats, 1);
    if (search == NULL)
        return NULL;
    memcpy(search->preparations, other->preparations, sizeof search->preparations);
    search->has_borrowed_preparations = true;
    return search;
}

void rr_search_alone(RrSearch *search)
{
    while (search->crew.size > 1)
        rr_trial_table_free(search->crew.tables[--search->crew.size]);
}

void rr_search_free(RrSearch *search)
{
    if (search == NULL)
        return;
    for (RrSide side = 0; side < RR_MAX_SIDES && !search->has_borrowed_preparations; side++)
        rr_preparation_free(search->preparations[side]);
    rr_crew_free(&search->crew);
    free(search->room);
    free(search->offered);
    free(search->liked);
    free(search->orders);
    free(search);
}

/* ---- Choosing ---- */

uint64_t rr_search_seed(uint64_t run_seed, uint64_t number)
{
    return rr_mix(rr_mix(0, run_seed), number);
}

/* Nothing here comes from the game's own streams, so the search cannot see the dice to come. */
static uint64_t seed_for_request(const RrRequest *request, uint64_t seed)
{
    seed = rr_mix(seed, (uint64_t)request->site << 32 | (uint32_t)request->unit);
    for (int32_t i = 0; i < request->option_count; i++)
        seed = rr_mix(seed, (uint32_t)request->options[i].value.whole);
    return seed;
}

/* It starts afresh in a new game, and when a turn has been undone. */
static void attend_to_game(RrSearch *search, RrSide side, uint64_t seed, int32_t turn)
{
    Mind *mind = &search->minds[side];
    if (mind->has_begun && mind->seed == seed && mind->turn <= turn)
        return;
    mind->has_begun = true;
    mind->seed = seed;
    mind->turn = RR_NONE;
    mind->sequel = NULL;
    mind->own_plan = (RrOwnPlan){{.plan = RR_NONE}, search->orders};
    memcpy(mind->doctrines, search->preparations[side]->doctrines, sizeof mind->doctrines);
}

static bool rethink_doctrine(RrSearch *search, const RrOutlook *outlook, int32_t turn, uint64_t seed)
{
    Mind *mind = &search->minds[outlook->side];
    RrDoctrine doctrine = mind->doctrines[outlook->side];
    int32_t kept = 0;
    for (int32_t i = 0; i < doctrine.habit_count; i++) {
        if (doctrine.habits[i].last_turn >= turn)
            doctrine.habits[kept++] = doctrine.habits[i];
    }
    doctrine.habit_count = kept;
    if (!rr_improve_doctrine(search->room, &search->crew, outlook, turn,
                             search->preparations[outlook->side]->each_turn, seed, &doctrine))
        return false;
    mind->doctrines[outlook->side] = doctrine;
    mind->turn = turn;
    return true;
}

/* Takes the tactics' scores off the options, and leaves out any that only they suggested. */
static void disregard_tactics(RrSearch *search, const RrOutlook *outlook, RrRequest *request, uint64_t luck)
{
    static const RrDoctrine AT_RANDOM = {.plan = RR_NONE, .tactics = RR_PLAYER_RANDOM};
    const int32_t count =
        request->open && request->refusal == NULL
            ? rr_options_by_doctrine(search->crew.tables[0], outlook,
                                     (RrTrial){.luck = luck, .doctrine = &AT_RANDOM}, search->offered)
            : 0;
    request->option_count = count > 0 ? count : request->option_count;
    for (int32_t i = 0; i < request->option_count; i++)
        search->offered[i].score = 0;
}

/* The doctrine's answer may not be allowed in the real game, of which search has only a picture. The best of
 * the options on offer does instead. */
static RrOption pick_by_doctrine(RrSearch *search, const RrOutlook *outlook, const RrRequest *request,
                                 uint64_t luck)
{
    const int32_t count = rr_options_by_doctrine(
        search->crew.tables[0], outlook,
        (RrTrial){.luck = luck, .sequel = search->minds[outlook->side].sequel}, search->liked);
    const RrPoint liked =
        count > 0 ? search->liked[luck % (uint32_t)count].value.point : rr_as_option(RR_NONE);
    RrOption best = request->options[luck % (uint32_t)request->option_count];
    bool is_allowed = count > 0 && request->open && request->refusal == NULL;
    for (int32_t i = 0; i < request->option_count; i++) {
        best = request->options[i].score > best.score ? request->options[i] : best;
        is_allowed |= count > 0 && same_point(request->options[i].value.point, liked);
    }
    /* Where a habit has decided, no other option is thought as good. */
    const int32_t score = count == 1 ? RR_LARGEST : best.score;
    return is_allowed ? (RrOption){.value.point = liked, .score = score} : best;
}

bool rr_search_choose(RrSearch *search, const RrGame *game, RrSide side, uint64_t seed, RrProgress *progress,
                      RrValue *answer)
{
    const RrPreparation *preparation = search->preparations[side];
    Mind *mind = &search->minds[side];
    RrOutlook outlook = {search->seats, side, game, mind->doctrines, &mind->own_plan, side, NULL, 0};
    RrQuestion question = rr_question_in(search->crew.tables[0], &outlook, search->offered);
    const int32_t turn = question.turn;
    heed(search, progress);
    attend_to_game(search, side, seed, turn);
    seed = rr_mix(rr_mix(seed, (uint64_t)side), (uint64_t)turn);
    if (mind->turn != turn && !rethink_doctrine(search, &outlook, turn, seed))
        return false;

    if (search->seats[side].is_unaided)
        disregard_tactics(search, &outlook, &question.request, seed);
    seed = seed_for_request(&question.request, seed);
    outlook.evaluator = preparation->evaluator;
    outlook.horizon = preparation->horizon;
    const RrOption pick = pick_by_doctrine(search, &outlook, &question.request, seed);
    const RrAnswer best = preparation->budget == 0 ? (RrAnswer){pick, NULL}
                                                   : rr_compare_options(&search->crew, &outlook, &question,
                                                                        pick, preparation->budget, seed);
    if (!rr_crew_may_go_on(&search->crew))
        return false;
    if (mind->doctrines[side].plan == search->seats[side].plan || mind->doctrines[side].plan == RR_NONE)
        mind->own_plan.state.plan = RR_NONE;
    else
        rr_keep_own_plan(search->crew.tables[0], &outlook, best.option.value.point, &mind->own_plan);
    mind->sequel = best.sequel;
    *answer = (RrValue){.point = best.option.value.point};
    return true;
}
