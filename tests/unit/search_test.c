/* The search player, on games small enough that the best play is known. */
#include "allocations.h"
#include "ops/compile.h"
#include "search/search.h"
#include "sim/sim.h"
#include "studies.h"
#include "support/files.h"

TestSuite(search, OPERATION_FIXTURE, .timeout = 120);

static const char *wager(const char *body, const char *more)
{
    return arena_format(test_arena(),
                        "scenario \"Wager\"\n"
                        "turns: 1\n"
                        "side { purse: 0 }\n"
                        "side Blue { unit Gambler }\n"
                        "side Red { unit Banker }\n"
                        "procedure bet() {\n%s\n}\n"
                        "each turn { bet() }\n"
                        "victory { \"Purse\": each side scores side.purse }\n%s\n",
                        body, more);
}

static const char GUESS[] = "choose guess for Blue from 1 to 6 { if d6 is guess { Blue.purse = 1 } }";
/* One game in six is far longer than the others, so that threads end their games out of order. */
static const char UNEVEN[] =
    "if d6 is 1 { while d20 < 20 { choose guess for Blue from 1 to 6 { Blue.purse += d6 } } }\n"
    "Red.purse = d20";

static const RrSeat BLUE_SEARCHES[RR_MAX_SIDES] = {{RR_SEAT_SEARCH, .budget = 200}};

static double blue_share(const char *rules, const char *players, uint64_t games)
{
    return real_at(SIM(GAME(rules), .games = {games, 1, players}), "outcomes.0.p");
}

static const RrModule *module_of(const char *body)
{
    Compilation *const c = compilation_new(test_arena());
    const char *const text = wager(body, "");
    overlay_file(c, "game.rules", text, strlen(text));
    const Ruleset *const rules = compile_scenario(c, &(RulesRequest){.path = "game.rules"});
    cr_assert_not_null(rules);
    return load_rules(c, rules, SHORT_JOB);
}

static RrMatch match_of(const char *body, int32_t budget)
{
    return (RrMatch){module_of(body), {{RR_SEAT_SEARCH, .budget = budget}}};
}

Test(search, it_overrules_tactics_that_are_wrong)
{
    const char *const rules = wager("choose stake for Blue {\n"
                                    "  rash: { if d6 is 6 { Blue.purse = 1 } else { Red.purse = 1 } }\n"
                                    "  wise: { if d6 is 2+ { Blue.purse = 1 } else { Red.purse = 1 } }\n}",
                                    "tactics \"Rash\" { bet.stake.rash: 1 }");
    cr_expect_float_eq(blue_share(rules, "tactics", 400), 1.0 / 6, 0.07);
    cr_expect_float_eq(blue_share(rules, "search", 400), 5.0 / 6, 0.07);
}

Test(search, it_finds_the_one_winning_number_with_no_tactics)
{
    const char *const body =
        "choose guess for Blue from 1 to 9 { if guess is 7 { Blue.purse = 1 } else { Red.purse = 1 } }";
    cr_expect_eq(blue_share(wager(body, ""), "search,random", 50), 1);
}

Test(search, it_cannot_see_the_dice_to_come)
{
    cr_expect_float_eq(blue_share(wager(GUESS, ""), "search:60", 1000), 1.0 / 6, 0.05);
}

Test(search, it_cannot_see_the_order_of_a_deck)
{
    const char *const body =
        "choose guess for Blue from every(cards) { if draw(cards) is guess { Blue.purse = 1 } }";
    cr_expect_float_eq(blue_share(wager(body, "deck cards { sun, moon, star }"), "search:60", 1000), 1.0 / 3,
                       0.06);
}

Test(search, it_finds_what_pays_only_if_a_whole_group_does_it)
{
    const char *const rules =
        "scenario \"Rush\"\nturns: 1\nunit { has_charged: no }\n"
        "side Blue { group Horse { unit Rider x 8 }\n group Foot { unit Walker x 8 } }\n"
        "side Red { unit Gun }\n"
        "procedure act(man: unit) { choose order for Blue { wait: {}, charge: man.has_charged = yes } }\n"
        "each turn { for man in Blue.units { act(man) } }\n"
        "tactics \"Wary\" { act.order.wait: 1 }\n"
        "victory { \"Rush\": Blue wins if all(u.has_charged for u in Horse.units) and\n"
        "  not any(u.has_charged for u in Foot.units) }\n";
    cr_expect_eq(blue_share(rules, "tactics", 2), 0);
    cr_expect_eq(blue_share(rules, "search,tactics", 2), 1);
}

static const char *scouting(const char *more)
{
    return arena_format(
        test_arena(),
        "scenario \"Scouting\"\nboard: 90\" x 90\"\nturns: 8\n"
        "side Blue { unit Scout { at: (5\", 5\") } }\nside Red { unit Post { at: (85\", 5\") } }\n"
        "procedure walk(man: unit) { choose spot for Blue from moves(man, 10\") { man.at = spot } }\n"
        "each turn { walk(Scout) }\n"
        "victory { \"Found\": Blue scores 1 if Scout.at is (31\", 58\") }\n%s\n",
        more);
}

Test(search, it_takes_up_a_better_plan_unless_it_was_given_one)
{
    const char *const rules = scouting("plan Stay for Blue { all: hold }\n"
                                       "plan Go for Blue { all: advance by (5\", 30\") to (31\", 58\") }");
    cr_expect_eq(blue_share(rules, "search:40,tactics", 2), 1);
    cr_expect_eq(blue_share(rules, "search:40+Stay,tactics", 2), 0);
}

Test(search, unaided_it_has_no_help_from_tactics_or_plans)
{
    const char *const rules = scouting("tactics Sure { try walk.spot: [toward(man, (31\", 58\"), 10\")] }\n"
                                       "plan Go for Blue { all: advance to (31\", 58\") }");
    cr_expect_eq(blue_share(rules, "search:40+none,tactics", 2), 1);
    cr_expect_eq(blue_share(rules, "unaided:40,tactics", 2), 0);
}

/* The guesses are all as good, so each answer is a matter of every trial's luck. */
static uint64_t answers_on(const RrModule *module, int32_t jobs)
{
    RrGame *const game = rr_game_new(module);
    RrSearch *const search = rr_search_new(module, BLUE_SEARCHES, jobs, NULL);
    rr_set_player(game, 0, RR_PLAYER_CALLER);
    uint64_t answers = 0;
    for (RrStatus status = rr_play(game); status == RR_WAITING; status = rr_resume(game)) {
        RrValue answer;
        cr_assert(rr_search_choose(search, game, 0, 1, NULL, &answer));
        rr_answer(game, answer);
        answers = 10 * answers + (uint64_t)answer.whole;
    }
    rr_search_free(search);
    rr_game_free(game);
    return answers;
}

Test(search, threads_within_one_game_change_no_answer)
{
    const RrModule *const module =
        module_of("repeat 6 { choose guess for Blue from 1 to 6 {\n"
                  "repeat 60 { if d6 is guess { Blue.purse += 1 } } } }\nRed.purse = 60");
    const uint64_t answers = answers_on(module, 1);
    cr_expect_geq(answers, 111111);
    cr_expect_eq(answers_on(module, 3), answers);
}

static bool count_down(void *left, const RrProgress *progress)
{
    (void)progress;
    return --*(int32_t *)left > 0;
}

#define CANCELLED_AT(polls) (&(RrProgress){.watch = count_down, .context = &(int32_t){polls}})

Test(search, its_first_watching_can_be_cancelled)
{
    const RrModule *const module = module_of(UNEVEN);
    watch_allocations(0, false);
    const Usage before = usage_now();
    RrProgress *const progress = CANCELLED_AT(1);
    cr_expect_null(rr_search_new(module, BLUE_SEARCHES, 1, progress));
    cr_expect(progress->is_cancelled);
    cr_expect_eq(usage_now().blocks, before.blocks);
}

Test(search, a_cancelled_choice_gives_no_answer_and_does_not_change_the_next)
{
    const RrModule *const module =
        module_of("choose guess for Blue from 1 to 9 { if guess is 7 { Blue.purse = 1 } }");
    RrGame *const game = rr_game_new(module);
    rr_set_player(game, 0, RR_PLAYER_CALLER);
    cr_assert_eq(rr_play(game), RR_WAITING);
    RrSearch *const search = rr_search_new(module, BLUE_SEARCHES, 1, NULL);
    RrValue answer = {.whole = -5};
    cr_expect_not(rr_search_choose(search, game, 0, 1, CANCELLED_AT(1), &answer));
    cr_expect_eq(answer.whole, -5);
    watch_allocations(1, true);
    const bool has_chosen = rr_search_choose(search, game, 0, 1, NULL, &answer);
    watch_allocations(0, false);
    cr_expect(has_chosen && answer.whole == 7);
    rr_search_free(search);
    rr_game_free(game);
}

/* Gives Blue's points, which are all but sure to differ if the games do. */
static int64_t points_of(const RrMatch *match, RrSimPlan plan, RrSimStatus *status, int64_t *games)
{
    RrTally tally;
    RrSimFailure failure;
    *status = rr_tally_init_for(&tally, match->module) ? rr_simulate(match, &plan, &tally, &failure)
                                                       : RR_SIM_NO_MEMORY;
    const int64_t points = tally.points[0] * 100000 + tally.points[1];
    *games = tally.games;
    rr_tally_free(&tally);
    return points;
}

static void expect_the_first_games(int32_t jobs)
{
    const RrMatch match = match_of(UNEVEN, 100);
    for (uint64_t wanted = 5; wanted <= 45; wanted += 10) {
        RrProgress progress = {RR_PLAYING, .watch = stop_after_games, .context = &wanted};
        RrSimStatus status = RR_SIM_DONE;
        int64_t games = 0;
        const int64_t points =
            points_of(&match, (RrSimPlan){1, 11, 1000000, jobs, &progress}, &status, &games);
        cr_expect(status == RR_SIM_STOPPED && progress.done == (uint64_t)games);
        cr_expect_eq(points,
                     points_of(&match, (RrSimPlan){1, 11, (uint64_t)games, 1, NULL}, &status, &games));
    }
}

Test(search, a_cancelled_run_counts_just_the_first_games_on_one_thread)
{
    expect_the_first_games(1);
}

Test(search, a_cancelled_run_counts_just_the_first_games_on_two_threads)
{
    expect_the_first_games(2);
}

Test(search, a_cancelled_pair_counts_just_the_first_games)
{
    const RrMatch matches[] = {{module_of(UNEVEN), {{0}}}, match_of(UNEVEN, 100)};
    RrProgress progress = {RR_PLAYING, .watch = stop_after_games, .context = &(uint64_t){30}};
    RrPairedTally stopped = {0}, shorter = {0};
    RrSimFailure failure;
    cr_expect_eq(rr_simulate_pair(matches, &(RrSimPlan){1, 1, 1000000, 2, &progress}, &stopped, &failure),
                 RR_SIM_STOPPED);
    cr_expect_eq(
        rr_simulate_pair(matches, &(RrSimPlan){1, 1, (uint64_t)stopped.games, 1, NULL}, &shorter, &failure),
        RR_SIM_DONE);
    cr_expect_arr_eq(&stopped, &shorter, sizeof stopped);
}

/* Each game has some 400 choices of a million trials, and would outlast the test. */
Test(search, every_thread_abandons_its_game)
{
    const RrMatch match = match_of("while Red.purse < 400 { Red.purse += 1; choose guess for Blue from 1 to "
                                   "20 { Blue.purse += guess d6 } }",
                                   RR_LARGEST_BUDGET);
    for (int32_t jobs = 1; jobs <= 2; jobs++) {
        RrSimStatus status = RR_SIM_DONE;
        int64_t games = 0;
        points_of(&match, (RrSimPlan){1, 1, 2, jobs, CANCELLED_AT(300)}, &status, &games);
        cr_expect(status == RR_SIM_STOPPED && games == 0);
    }
}

/* The watched games take one allocation each, so most of those in the middle are passed over. */
static void expect_the_same_games_or_none(int32_t jobs)
{
    const RrMatch match =
        match_of("Red.purse = d20; choose guess for Blue from 1 to 6 { Blue.purse = guess d6 }", 24);
    const RrSimPlan plan = {1, 1, 6, jobs, NULL};
    RrSimStatus status = RR_SIM_DONE;
    int64_t games = 0, shortages = 0;
    watch_allocations(0, false);
    const int64_t usual = points_of(&match, plan, &status, &games);
    const Usage before = usage_now();
    for (int64_t point = 1; point <= before.made; point += point < 30 || point > before.made - 70 ? 1 : 200) {
        watch_allocations(point, point % 2 == 0);
        const int64_t points = points_of(&match, plan, &status, &games);
        watch_allocations(0, false);
        cr_assert(status == RR_SIM_NO_MEMORY || (status == RR_SIM_DONE && points == usual), "at %jd",
                  (intmax_t)point);
        cr_assert_eq(usage_now().blocks, before.blocks);
        shortages += status == RR_SIM_NO_MEMORY;
    }
    cr_expect_gt(shortages, 0);
}

Test(search, lack_of_memory_on_one_thread)
{
    expect_the_same_games_or_none(1);
}

Test(search, lack_of_memory_on_two_threads)
{
    expect_the_same_games_or_none(2);
}

static const RamrodResult *play_with_search(const RamrodHost *host)
{
    return ramrod_sim(host, SIM_REQUEST(.games = {4, 1, "search:24", 2}));
}

Test(search, the_operation_tells_of_cancelling_and_lack_of_memory)
{
    const RamrodHost *const host = GAME(wager(GUESS, ""));
    expect_within(expect_to_be_cancelled(host, play_with_search, RR_PLAYING, 2)->report,
                  "before any game had ended");
    expect_to_survive_lack_of_memory(host, play_with_search, 20);
}
