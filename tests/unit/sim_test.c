/* Balance studies, sweeps and shards. */
#include "libraries/hash.h"
#include "sim/sim.h"
#include "studies.h"

#include <inttypes.h>

TestSuite(sim, OPERATION_FIXTURE);
TestSuite(merge, OPERATION_FIXTURE);

/* Each turn Blue hits on `needs` or more, and Red wins if it lasts three turns. */
static const char RACE[] = "scenario \"Race\"\n"
                           "setting needs: 5\n"
                           "setting reach: 4\"\n"
                           "turns: 3\n"
                           "unit { hits: 0 }\n"
                           "side Blue { unit Gun { has \"Steady\" } }\n"
                           "side Red { unit Wall }\n"
                           "table shot(firer: unit) on d6 {\n"
                           "  up to (needs - 1): result misses\n"
                           "  needs to 6: { remove Wall; result hits }\n"
                           "  7+: result bursts\n"
                           "}\n"
                           "special \"Steady\" { modify shot.roll +0 }\n"
                           "special \"Lucky\" { modify shot.roll +1 }\n"
                           "each turn { shot(Gun) }\n"
                           "victory {\n"
                           "  \"Breach\": Blue wins if count(Red.units) is 0\n"
                           "  \"Held\": Red scores 2\n"
                           "}\n";

static const char *replaced(const char *text, const char *old, const char *with)
{
    const char *const at = strstr(text, old);
    cr_assert_not_null(at, "no %s in %s", old, text);
    return arena_format(test_arena(), "%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
}

static void expect_refused(const RamrodResult *result, const char *message)
{
    cr_expect_eq(result->status, RAMROD_FAILED, "%s", message);
    cr_expect_null(result->answers[RAMROD_TEXT]);
    expect_within(result->report, message);
}

Test(sim, length_points_and_survival)
{
    const RamrodResult *const result = SIM(GAME(RACE), .games = {20000, 7});
    cr_expect(whole_at(result, "games") == 20000 && whole_at(result, "seed") == 7);
    const double red = real_at(result, "outcomes.1.p"), low = real_at(result, "outcomes.1.low");
    expect_near(red, 8.0 / 27, 20000);
    cr_expect_lt(low, red);
    cr_expect_float_eq(real_at(result, "outcomes.1.high") - low, 2 * 1.96 * sqrt(8.0 * 19 / 729 / 20000),
                       3e-4);
    const double endings[] = {1.0 / 3, 2.0 / 9, 4.0 / 9};
    cr_assert_eq(answer_at(result, "turns.endings")->members.count, 3);
    for (int i = 0; i < 3; i++)
        expect_near((double)whole_at(result, "turns.endings.%d.games", i) / 20000, endings[i], 20000);
    cr_expect(whole_at(result, "turns.shortest") == 1 && whole_at(result, "turns.median") == 2 &&
              whole_at(result, "turns.longest") == 3);
    cr_assert_eq(answer_at(result, "survival")->members.count, 2);
    for (int i = 0; i < 2; i++) {
        cr_expect_str_eq(text_at(result, "survival.%d.unit", i), i == 0 ? "Gun" : "Wall");
        cr_expect_str_eq(text_at(result, "survival.%d.side", i), i == 0 ? "Blue" : "Red");
    }
    cr_expect_eq(whole_at(result, "survival.0.games"), 20000);
    cr_expect_eq(whole_at(result, "survival.1.games"), whole_at(result, "outcomes.1.games"));
    cr_expect_float_eq(real_at(result, "sides.1.points"), 2 * red, 1e-7);
}

Test(sim, any_number_of_jobs_gives_the_same_bytes)
{
    const RamrodHost *const host = GAME(RACE);
    const RamrodResult *const alone = SIM(host, .games = {5001, 1, .jobs = 1});
    expect_same(alone, SIM(host, .games = {5001, 1, .jobs = 2}), RAMROD_JSON);
    expect_same(alone, SIM(host, .games = {5001, 1, .jobs = 7}), RAMROD_JSON);
    cr_expect_str_neq(alone->answers[RAMROD_CSV], SIM(host, .games = {5001, 2})->answers[RAMROD_CSV]);
}

Test(sim, a_margin_plays_just_long_enough)
{
    const RamrodHost *const host = GAME(RACE);
    const RamrodResult *const result = SIM(host, .games.seed = 1, .margin = 0.01);
    for (int i = 0; i < 4; i++) {
        const double share = real_at(result, "outcomes.%d.p", i);
        cr_expect_leq(real_at(result, "outcomes.%d.high", i) - share, 0.01);
        cr_expect_leq(share - real_at(result, "outcomes.%d.low", i), 0.01);
    }
    const int64_t games = whole_at(result, "games");
    cr_expect_float_eq((double)games, 1.96 * 1.96 * 8 * 19 / 729 / 0.0001, 800);
    expect_same(result, SIM(host, .games = {(uint64_t)games, 1}), RAMROD_JSON);
    cr_expect_str_empty(result->report);
    const RamrodResult *const cut_short = SIM(host, .games = {250, 1}, .margin = 0.01);
    cr_expect_eq(whole_at(cut_short, "games"), 250);
    /* A share of 8 in 27 has a margin of about 1.96 * sqrt(8 * 19 / 250) / 27. */
    expect_within(cut_short->report, "it stopped at 250 games, with the shares known to within 5.");
}

Test(sim, requests_out_of_range_are_refused)
{
    const RamrodHost *const host = GAME(RACE);
    expect_refused(kept(ramrod_sim(host, &(RamrodSimRequest){0})), "no scenario");
    expect_refused(SIM(host, .games.count = UINT64_MAX), "out of range");
    expect_refused(SIM(host, .games.seed = UINT64_MAX), "out of range");
    expect_refused(SIM(host, .games.jobs = -1), "out of range");
    expect_refused(SIM(host, .margin = NAN), "from 0.001% to 50%");
    expect_refused(SIM(host, .shard = 1), "no shard 1 of 0");
    expect_refused(SIM(host, .shard_count = 2), "no shard 0 of 2");
    expect_refused(SIM(host, .shard = 1, .shard_count = 2, .margin = 0.01), "cannot take --until");
}

Test(sim, each_swept_value_is_played_on_the_same_seeds_and_the_most_even_is_marked)
{
    const RamrodHost *const host = GAME(RACE);
    const RamrodResult *const sweep = SIM(host, .games.seed = 1, .sweeps = WORDS("needs=2,4..6"));
    const RamrodResult *const four = SIM(host, .games.seed = 1, .rules.settings = WORDS("needs=4"));
    const char *const values[] = {"2", "4", "5", "6"};
    cr_assert_eq(answer_at(sweep, "sweep")->members.count, 4);
    for (int i = 0; i < 4; i++) {
        cr_expect_str_eq(text_at(sweep, "sweep.%d.settings.needs", i), values[i]);
        cr_expect_eq(answer_at(sweep, arena_format(test_arena(), "sweep.%d.most_even", i))->flag, i == 3);
        cr_expect_eq(whole_at(sweep, "sweep.1.outcomes.%d.games", i), whole_at(four, "outcomes.%d.games", i));
    }
    const char *const last = strstr(SIM(host, .sweeps = WORDS("needs=4-6"))->answers[RAMROD_TEXT], "\n6 ");
    expect_within(last, "most even");
}

Test(sim, the_number_of_turns_can_be_swept)
{
    const RamrodResult *const result = SIM(GAME(RACE), .sweeps = WORDS("turns=1,5"));
    cr_assert_eq(answer_at(result, "sweep")->members.count, 2);
    expect_near(real_at(result, "sweep.0.outcomes.1.p"), 2.0 / 3, 1000);
    expect_near(real_at(result, "sweep.1.outcomes.1.p"), 32.0 / 243, 1000);
}

static void expect_reaches(const char *sweep, RamrodWords values)
{
    const RamrodResult *const result = SIM(GAME(RACE), .games.count = 1, .sweeps = WORDS("NEEDS=3,4", sweep));
    cr_assert_eq(answer_at(result, "sweep")->members.count, 2 * values.count);
    for (size_t i = 0; i < 2 * values.count; i++) {
        cr_expect_str_eq(text_at(result, "sweep.%zu.settings.needs", i), i < values.count ? "3" : "4");
        cr_expect_str_eq(text_at(result, "sweep.%zu.settings.reach", i), values.items[i % values.count]);
    }
}

Test(sim, ranges_and_combinations)
{
    expect_reaches("reach=1in..2in:0.5in", WORDS("1in", "1.5in", "2in"));
    expect_reaches("reach=6 to 2\" by 2", WORDS("6\"", "4\"", "2\""));
    expect_reaches("reach=1in..2½in:¾in", WORDS("1in", "1.75in", "2.5in"));
    expect_reaches("reach=1..3½in", WORDS("1in", "2in", "3in"));
    expect_reaches("reach=5-7cm, 1'", WORDS("5cm", "6cm", "7cm", "1'"));
}

Test(sim, mistaken_sweeps_are_refused_before_any_game)
{
    const char *const cases[][2] = {{"need=1,2", "did you mean \"needs\"?"},
                                    {"speed=1,2", "you can sweep needs, reach, turns"},
                                    {"needs", "its values"},
                                    {"needs=1,,2", "lacks a value"},
                                    {"reach=1in..5cm", "one unit"},
                                    {"needs=1..5:0", "not zero"},
                                    {"needs=1..999999999", "combinations"},
                                    {"needs=3,woods", "error"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refused(SIM(GAME(RACE), .games.count = RAMROD_MOST_GAMES, .sweeps = WORDS(cases[i][0])),
                       cases[i][1]);
    expect_refused(SIM(GAME(RACE), .sweeps = WORDS("needs=1,2"), .rules.settings = WORDS("needs=3")),
                   "is swept");
}

Test(sim, a_cancelled_run_is_a_shorter_one)
{
    RamrodHost *const host = GAME(RACE);
    host->watch = stop_after_games;
    host->context = &(uint64_t){500};
    for (int32_t jobs = 1; jobs <= 2; jobs++) {
        uint64_t played = 0;
        const RamrodResult *const result =
            SIM(host, .games = {RAMROD_MOST_GAMES, .jobs = jobs}, .games_played = &played);
        cr_assert_eq(result->status, RAMROD_CANCELLED);
        cr_expect(answer_at(result, "interrupted")->flag && played >= 500);
        expect_same(result, SIM(GAME(RACE), .games.count = played), RAMROD_CSV);
    }
}

static bool stop_reading_after_games(void *has_played, const RrProgress *progress)
{
    *(bool *)has_played |= progress->activity == RR_PLAYING;
    return progress->activity != RR_READING || !*(bool *)has_played;
}

Test(sim, a_sweep_cancelled_between_runs_keeps_those_that_it_has)
{
    RamrodHost *const host = GAME(RACE);
    host->watch = stop_reading_after_games;
    host->context = &(bool){false};
    const RamrodResult *const result = SIM(host, .sweeps = WORDS("needs=4,5"));
    cr_expect_eq(result->status, RAMROD_CANCELLED);
    expect_same(result, SIM(GAME(RACE), .sweeps = WORDS("needs=4")), RAMROD_CSV);
}

static const RamrodResult *play_long_shard(const RamrodHost *host)
{
    return ramrod_sim(host, SIM_REQUEST(.games = {100000, .jobs = 2}, .shard = 1, .shard_count = 2));
}

Test(sim, a_cancelled_shard_is_not_given)
{
    const RamrodResult *const result = expect_to_be_cancelled(GAME(RACE), play_long_shard, RR_PLAYING, 4);
    cr_expect_null(result->answers[RAMROD_TEXT]);
    expect_within(result->report, "must be played again");
}

static const RamrodResult *play_sweep(const RamrodHost *host)
{
    static const char *const sweep = "needs=4,5";
    return ramrod_sim(
        host,
        &(RamrodSimRequest){
            .rules.path = "game.rules",
            .games = {20, .jobs = 2},
            .sweeps = {&sweep, 1},
            .formats = {
                [RAMROD_TEXT] = true, [RAMROD_JSON] = true, [RAMROD_CSV] = true, [RAMROD_HTML] = true}});
}

Test(sim, lack_of_memory)
{
    expect_to_survive_lack_of_memory(GAME(RACE), play_sweep, 60);
}

#define SHARD(rules, index, count, ...) \
    (SIM(GAME(rules), .shard = (index), .shard_count = (count), __VA_ARGS__)->answers[RAMROD_TEXT])
#define PLAIN_SHARD(rules, index, count) SHARD(rules, index, count, .games.seed = 0)

static const RamrodResult *merge_a_and_b(const RamrodHost *host)
{
    static const char *const paths[] = {"a", "b"};
    return ramrod_merge(host, &(RamrodMergeRequest){.paths = {paths, host->overlay.count},
                                                    .formats = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true}});
}

#define MERGE(...) kept(merge_a_and_b(WITH_FILES(__VA_ARGS__)))

Test(merge, a_unit_that_leaves_the_table_survives)
{
    const char *const rules = replaced(RACE, "remove Wall", "leave(Wall)");
    const RamrodResult *const result = SIM(GAME(rules), .games.seed = 0);
    cr_expect(whole_at(result, "survival.0.games") == 1000 && whole_at(result, "survival.0.left") == 0);
    cr_expect_eq(whole_at(result, "survival.1.games"), 1000);
    cr_expect_eq(whole_at(result, "survival.1.left"), whole_at(result, "outcomes.0.games"));
    expect_same(MERGE("a", PLAIN_SHARD(rules, 1, 1)), result, RAMROD_JSON);
}

Test(merge, the_place_and_layout_of_the_rules_do_not_matter)
{
    const RamrodHost *const elsewhere =
        WITH_FILES("other/copy.rules", replaced(RACE, "turns: 3", "turns:   3  # A comment."));
    const RamrodResult *const second = kept(ramrod_sim(
        elsewhere, &(RamrodSimRequest){.rules.path = "other/copy.rules", .shard = 2, .shard_count = 2}));
    expect_same(MERGE("a", PLAIN_SHARD(RACE, 1, 2), "b", second->answers[RAMROD_TEXT]),
                SIM(GAME(RACE), .games.seed = 0), RAMROD_JSON);
}

Test(merge, missing_and_repeated_shards)
{
    const char *const first = PLAIN_SHARD(RACE, 1, 3);
    expect_refused(MERGE("a", first, "b", PLAIN_SHARD(RACE, 3, 3)), "shard 2 of 3 is missing");
    expect_refused(MERGE("a", first, "b", first), "shard 1 of 3 is repeated");
    expect_refused(
        kept(ramrod_merge(WITH_FILES("a", first), &(RamrodMergeRequest){.paths = WORDS("a", "c")})),
        "cannot read c");
    expect_refused(kept(merge_a_and_b(&(RamrodHost){0})), "no shards");
}

Test(merge, shards_of_other_runs)
{
    const char *const first = PLAIN_SHARD(RACE, 1, 2);
    const char *const cases[][2] = {
        {PLAIN_SHARD(replaced(RACE, "scores 2", "scores 3"), 2, 2), "other rules"},
        {SHARD(RACE, 2, 2, .rules.settings = WORDS("needs=4")), "other rules or settings"},
        {SHARD(RACE, 2, 2, .games.seed = 2), "seed"},
        {SHARD(RACE, 2, 2, .games.count = 999), "number of games"},
        {PLAIN_SHARD(RACE, 2, 3), "number of shards"},
        {SHARD(RACE, 2, 2, .games.players = "search"), "other players"},
        {SHARD(RACE, 2, 2, .sweeps = WORDS("needs=5")), "sweep"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refused(MERGE("a", first, "b", cases[i][0]), cases[i][1]);
}

Test(merge, shards_that_are_cut_short_or_damaged)
{
    const char *const whole = PLAIN_SHARD(RACE, 1, 1);
    const size_t lengths[] = {5, strlen(whole) / 2, strlen(whole) - 2};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        expect_refused(MERGE("a", arena_copy(test_arena(), whole, lengths[i])), "a is cut short");
    expect_refused(MERGE("a", ""), "a is empty");
    expect_refused(MERGE("a", replaced(whole, "\"seed\":0", "\"seed\":2")), "is damaged");
    expect_refused(MERGE("a", replaced(whole, "Blue", "B\xffue")), "is damaged");
    expect_refused(MERGE("a", replaced(whole, "\"version\":1", "\"version\":2")), "later version");
    expect_refused(MERGE("a", SIM(GAME(RACE), .games.seed = 0)->answers[RAMROD_JSON]), "is not a shard");
}

static const char *with_checksum(const char *text)
{
    return arena_format(test_arena(), "%.*s,\"checksum\":\"%016" PRIx64 "\"}", (int)strlen(text) - 1, text,
                        hash_bytes(text, strlen(text), 0));
}

Test(merge, a_right_checksum_does_not_excuse_impossible_figures)
{
    const char *const second = arena_format(
        test_arena(),
        "{\"format\":\"ramrod shard\",\"version\":1,\"shard\":2,\"shards\":2,\"games\":8,\"seed\":1,"
        "\"rules\":\"\",\"scenario\":\"S\",\"swept\":[],\"runs\":[{\"values\":[],\"sides\":[\"A\"],"
        "\"players\":[\"random\"],\"outcomes\":[4%.*s],\"points\":[7],\"lengths\":[1,3],"
        "\"units\":[[\"U\",\"\",\"U\",0,2,1]],\"effects\":[[0,\"E\",3,5]],\"games\":4}]}",
        2 * (RR_OUTCOMES - 1), ",0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0");
    const char *const first = with_checksum(replaced(second, "\"shard\":2", "\"shard\":1"));
    cr_expect_eq(whole_at(MERGE("a", first, "b", with_checksum(second)), "effects.0.times"), 10);
    const char *const changes[][2] = {{"\"shard\":2", "\"shard\":3"},
                                      {"\"shard\":2", "\"shard\":4294967298"},
                                      {"\"shards\":2", "\"shards\":0"},
                                      {"\"games\":8", "\"games\":0"},
                                      {"\"seed\":1", "\"seed\":-1"},
                                      {"\"S\"", "1"},
                                      {"\"values\":[]", "\"values\":[\"1\"]"},
                                      {"[\"random\"]", "[]"},
                                      {"[\"A\"]", "[1]"},
                                      {"[4,", "[5,"},
                                      {"[7]", "[9223372036854775807]"},
                                      {"[1,3]", "[1,2]"},
                                      {"[1,3]", "[-1,5]"},
                                      {"0,2,1]", "1,2,1]"},
                                      {"0,2,1]", "0,5,1]"},
                                      {"0,2,1]", "0,2]"},
                                      {"[0,\"E\"", "[9,\"E\""},
                                      {"3,5]", "3,2]"},
                                      {"3,5]", "5,5]"},
                                      {"3,5]", "3,9223372036854775807]"},
                                      {"\"runs\":[", "\"runs\":[7,"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        expect_refused(MERGE("a", first, "b", with_checksum(replaced(second, changes[i][0], changes[i][1]))),
                       "b is damaged");
}

Test(merge, cancelling_and_lack_of_memory)
{
    const RamrodHost *const host = WITH_FILES("a", PLAIN_SHARD(RACE, 1, 2), "b", PLAIN_SHARD(RACE, 2, 2));
    expect_to_be_cancelled(host, merge_a_and_b, RR_READING, 2);
    expect_to_survive_lack_of_memory(host, merge_a_and_b, 60);
}
