/* sim --plans and sim --skill. */
#include "studies.h"

#include <string.h>

TestSuite(pairings, OPERATION_FIXTURE);

/* The armies never meet, so Blue wins just when its plan takes it to the mill. */
static const char MILL[] = "scenario \"Mill\" using \"one-hour\"\n"
                           "turns: 3\n"
                           "area Mill { at: (4\", 12\"), radius: 3\" }\n"
                           "side Blue { facing: north; unit Foot: Infantry { at: (4\", 3\") } }\n"
                           "side Red { facing: south; unit Guard: Infantry { at: (32\", 34\") } }\n"
                           "victory { \"Taken\": Blue scores 2 if Foot is in Mill; \"Kept\": Red scores 1 }\n"
                           "plan \"Stay\" for Blue { all: hold }\n"
                           "plan \"Go, now\" for Blue { all: advance to Mill }\n"
                           "plan \"Wait\" for Red { all: hold }\n"
                           "plan \"Linger\" for Red { Guard: hold }\n";

/* Red has no say, and Blue wins by picking one number of four. */
static const char GUESS[] =
    "scenario \"Guess\"\n"
    "turns: 1\n"
    "side Blue { unit Gun }\n"
    "side Red { unit Wall }\n"
    "each turn { choose aim for Blue from 1 to 4 { if aim is 3 { remove Wall } } }\n"
    "victory { \"Breach\": Blue wins if count(Red.units) is 0; \"Held\": Red scores 1 }\n";

#define PLANS .compares_plans = true, .games = {.count = 10, .jobs = 1}
#define SKILL .compares_skill = true, .games = {.count = 40, .jobs = 1, .players = "search:200"}

Test(pairings, the_plan_that_wins_is_best)
{
    const RamrodResult *const result = SIM(GAME(MILL), PLANS);
    for (int row = 0; row < 4; row++) {
        cr_expect_str_eq(text_at(result, "sweep.%d.sides.0.player", row), row < 2 ? "Stay" : "Go, now");
        cr_expect_str_eq(text_at(result, "sweep.%d.sides.1.player", row), row % 2 == 0 ? "Wait" : "Linger");
        cr_expect_eq(whole_at(result, "sweep.%d.outcomes.0.games", row), row < 2 ? 0 : 10);
    }
    /* Wilson's interval for 10 of 10 starts at 10 / (10 + 1.96^2), and so the swing's at twice that, less 1.
     */
    cr_expect_float_eq(real_at(result, "verdict.0.swing.low"), 0.445, 0.001);
    const char *const text = result->answers[RAMROD_TEXT];
    expect_within(text, "Best for Blue: \"Go, now\", which wins 100.0% (72.2-100.0%) at worst.\n");
    expect_within(
        text, "Best for Red: \"Wait\", which wins 0.0% (0.0-27.8%) at worst; but another may be as good.");
    expect_within(text, "the choice of plans can decide");
    expect_within(result->answers[RAMROD_CSV], ",,best plan,Blue,,\"Go, now\",,1.000000,0.722");
}

Test(pairings, one_game_a_row_proves_nothing)
{
    const char *const text = SIM(GAME(MILL), .compares_plans = true, .games.count = 1)->answers[RAMROD_TEXT];
    expect_within(text, "which may be only luck");
    expect_within(text, "No side is clearly ahead");
}

Test(pairings, skill_shows_for_the_side_that_has_a_choice)
{
    const RamrodResult *const result = SIM(GAME(GUESS), SKILL, .formats[RAMROD_HTML] = true);
    cr_expect_str_eq(text_at(result, "sweep.2.sides.1.player"), "search:200");
    expect_near(real_at(result, "sweep.2.outcomes.0.p"), 0.25, 40);
    cr_expect_eq(whole_at(result, "sweep.6.outcomes.0.games"), 40);
    expect_within(result->answers[RAMROD_HTML], "so skill can decide the game");
}

static const RamrodResult *merged(const char *text, RamrodMerging merging)
{
    return kept(ramrod_merge(WITH_FILES("parts", text),
                             &(RamrodMergeRequest){WORDS("parts"), {[RAMROD_JSON] = true}, merging, 0}));
}

Test(pairings, shards_and_pieces_make_one_run)
{
    Text shards = {.arena = test_arena()}, pieces = shards;
    const RamrodResult *const whole = SIM(GAME(GUESS), SKILL);
    for (int32_t i = 1; i <= 2; i++)
        text_add(&shards, SIM(GAME(GUESS), SKILL, .shard = i, .shard_count = 2)->answers[RAMROD_TEXT]);
    expect_same(merged(text_string(&shards), RAMROD_MERGE_SHARDS), whole, RAMROD_JSON);
    for (int32_t i = 0; i < 9; i++) {
        if (i == 8)
            cr_expect_null(
                strstr(merged(text_string(&pieces), RAMROD_MERGE_PIECES)->answers[RAMROD_JSON], "verdict"));
        text_add(&pieces, SIM(GAME(GUESS), SKILL, .piece = {i, 1, 40})->answers[RAMROD_TEXT]);
    }
    expect_same(merged(text_string(&pieces), RAMROD_MERGE_PIECES), whole, RAMROD_JSON);
}

Test(pairings, what_cannot_be_compared_is_refused)
{
    expect_within(SIM(GAME(GUESS), PLANS)->report, "no side has two plans");
    expect_within(SIM(GAME(GUESS), PLANS, .compares_skill = true)->report, "only one of");
    expect_within(SIM(GAME(GUESS), SKILL, .sweeps = WORDS("turns=1,2"))->report, "only one of");
    expect_within(SIM(GAME(GUESS), .compares_skill = true, .games.players = "random")->report,
                  "picks the players");
}
