/* sim --fights, and victory lines that seldom score. */
#include "studies.h"

#include <string.h>

TestSuite(fights, OPERATION_FIXTURE);

/* Only Gun and Wall fight: the cook rolls with a friend, and the spy only walks towards an enemy. */
static const char SIEGE[] =
    "scenario \"Siege\"\n"
    "turns: 1\n"
    "board: 24\" x 24\"\n"
    "side Blue { unit Gun { at: (6\", 6\") }; unit Cook { at: (2\", 2\") }; unit Spy { at: (20\", 2\") } }\n"
    "side Red { unit Wall { at: (18\", 18\") } }\n"
    "procedure feed(a: unit, b: unit) { roll meal = d6 }\n"
    "procedure creep(a: unit, b: unit) { a.at = (20\", 4\") }\n"
    "procedure shoot(a: unit, b: unit) { if d100 <= 2 { remove b } }\n"
    "each turn { creep(Spy, Wall); feed(Cook, Gun); shoot(Gun, Wall) }\n"
    "victory { \"Breach\": Blue wins if count(Red.units) is 0; \"Held\": Red scores 1 }\n";

Test(fights, only_dice_between_enemies_are_a_fight)
{
    const int64_t expected[] = {50, 0, 0, 50};
    const RamrodResult *const result = SIM(GAME(SIEGE), .samples_fights = true, .formats[RAMROD_HTML] = true);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_eq(whole_at(result, "survival.%zu.fought", i), expected[i]);
    expect_within(result->answers[RAMROD_TEXT],
                  "first 50 of 1,000 games, these units seldom fought:\n"
                  "  Cook (Blue): 0 of 50 games\n  Spy (Blue): 0 of 50 games\n");
    expect_within(result->answers[RAMROD_CSV], "fought,Blue,,Gun,50,1.000000");
    expect_within(result->answers[RAMROD_HTML], "<circle class=\"fought\"");
}

Test(fights, a_line_that_scores_one_game_in_fifty_is_listed)
{
    const char *const text = SIM(GAME(SIEGE), .games.count = 1000)->answers[RAMROD_TEXT];
    expect_within(text, "Victory lines that seldom score:\n  Breach: ");
    cr_expect(strstr(text, "Held: ") == NULL && strstr(text, "sample") == NULL);
}

Test(fights, what_cannot_be_sampled_is_refused)
{
    expect_within(SIM(GAME(SIEGE), .samples_fights = true, .shard = 1, .shard_count = 2)->report,
                  "one whole run");
    expect_within(SIM(GAME(SIEGE), .samples_fights = true, .compares_skill = true)->report, "one whole run");
    expect_within(SIM(GAME(SIEGE), .samples_fights = true, .games.players = "search")->report, "search");
}

static const RamrodResult *sample_siege(const RamrodHost *host)
{
    return ramrod_sim(host, SIM_REQUEST(.samples_fights = true, .games = {.count = 2, .jobs = 1},
                                        .formats[RAMROD_HTML] = true));
}

Test(fights, lack_of_memory)
{
    expect_to_survive_lack_of_memory(GAME(SIEGE), sample_siege, 20);
}
