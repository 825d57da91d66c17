/* Switching plans and steps through the runtime, as a player would. */
#include "game/owned_game.h"
#include "operations.h"
#include "ops/compile.h"
#include "ramrod_plans.h"
#include "support/files.h"

TestSuite(plans, OPERATION_FIXTURE, .timeout = 120);

enum { BLUE, RED, WALKER = 0 };

static const char WALK[] =
    "scenario \"Walk\"\nboard: 20\" x 20\"\nturns: 3\n"
    "side Blue { unit Walker { at: (10\", 10\") } }\nside Red { unit Watcher { at: (1\", 1\") } }\n"
    "each turn { for u in Blue.units { choose spot for Blue from moves(u, 2\") { u.at = spot } } }\n"
    "plan North for Blue { Walker: advance to (10\", 20\") then advance to (10\", 0\") }\n"
    "plan East for Blue { Walker: advance to (20\", 10\") }\n";

static RrGame *new_walk(void)
{
    Compilation *const c = compilation_new(test_arena());
    overlay_file(c, "walk.rules", WALK, strlen(WALK));
    const Ruleset *const rules = compile_scenario(c, &(RulesRequest){.path = "walk.rules"});
    cr_assert_not_null(rules);
    return rr_game_in(test_arena(), load_rules(c, rules, SHORT_JOB));
}

static void expect_walker_at(const RrGame *game, int32_t x, int32_t y)
{
    cr_expect_eq(game->at[WALKER].x, x * RR_INCH);
    cr_expect_eq(game->at[WALKER].y, y * RR_INCH);
}

static void stop_at_first_choice(RrGame *game)
{
    rr_set_player(game, BLUE, RR_PLAYER_CALLER);
    cr_assert_eq(rr_play(game), RR_WAITING);
    rr_set_player(game, BLUE, RR_PLAYER_RANDOM);
}

Test(plans, a_switch_lasts_for_one_game_and_a_setting_for_all)
{
    RrGame *const game = new_walk();
    const int32_t east = rr_find_plan(game->module, "east");
    stop_at_first_choice(game);
    cr_expect_not(rr_switch_plan(game, RED, east));
    cr_assert(rr_switch_plan(game, BLUE, east));
    cr_assert_eq(rr_resume(game), RR_DONE);
    expect_walker_at(game, 16, 10);
    rr_game_reset(game, 1, 1);
    cr_assert_eq(rr_play(game), RR_DONE);
    expect_walker_at(game, 10, 16);
    rr_set_plan(game, BLUE, east);
    rr_game_reset(game, 1, 1);
    cr_assert_eq(rr_play(game), RR_DONE);
    expect_walker_at(game, 16, 10);
}

Test(plans, a_line_can_be_put_at_another_step)
{
    RrGame *const game = new_walk();
    stop_at_first_choice(game);
    cr_expect_not(rr_switch_step(game, BLUE, 0, 3));
    cr_assert(rr_switch_step(game, BLUE, 0, 1));
    cr_assert_eq(rr_resume(game), RR_DONE);
    expect_walker_at(game, 10, 4);
}

static const RamrodResult *check_the_ford(const RamrodHost *host)
{
    static const char *const paths[] = {"tests/samples/ford-plans.rules"};
    return ramrod_check(host, &(RamrodCheckRequest){.paths = {paths, 1}});
}

Test(plans, checking_survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("unused.rules", ""), check_the_ford, 40);
}
