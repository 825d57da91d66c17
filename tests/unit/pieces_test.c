/* A run of games in pieces, as the workshop shares it among its workers. */
#include "studies.h"

TestSuite(pieces, OPERATION_FIXTURE);

static const char TOSS[] = "scenario \"Toss\"\n"
                           "setting needs: 4\n"
                           "turns: 1\n"
                           "side Blue { unit Gun }\n"
                           "side Red { unit Wall }\n"
                           "each turn { roll shot = d6; if shot >= needs { remove Wall } }\n"
                           "victory { \"Breach\": Blue wins if count(Red.units) is 0 }\n";

#define PIECE(combination, first, count, ...) \
    (SIM(GAME(TOSS), .piece = {combination, first, count}, __VA_ARGS__)->answers[RAMROD_TEXT])

static const RamrodResult *merge_as(const RamrodHost *host, RamrodMerging merging, double margin)
{
    static const char *const paths[] = {"a", "b", "c"};
    return ramrod_merge(
        host, &(RamrodMergeRequest){{paths, host->overlay.count}, {[RAMROD_JSON] = true}, merging, margin});
}

#define MERGE(merging, ...) kept(merge_as(WITH_FILES(__VA_ARGS__), merging, 0))

Test(pieces, in_any_order_they_make_one_run)
{
#define SWEPT .games.count = 30, .sweeps = WORDS("needs=2,5")
    expect_same(MERGE(RAMROD_MERGE_PIECES, "a", PIECE(1, 1, 30, SWEPT), "b", PIECE(0, 8, 23, SWEPT), "c",
                      PIECE(0, 1, 7, SWEPT)),
                SIM(GAME(TOSS), SWEPT), RAMROD_JSON);
}

Test(pieces, only_the_games_before_a_gap_count)
{
    const char *const first = PIECE(0, 1, 7, .games.count = 30), *const last =
                                                                     PIECE(0, 21, 10, .games.count = 30);
    const RamrodResult *const result = MERGE(RAMROD_MERGE_PIECES, "a", first, "b", last);
    cr_expect_eq(result->status, RAMROD_CANCELLED);
    cr_expect_eq(whole_at(result, "games"), 7);
    const RamrodResult *const list = MERGE(RAMROD_LIST_UNPLAYED, "a", first);
    cr_expect(whole_at(list, "0.first") == 8 && whole_at(list, "0.count") == 23);
}

Test(pieces, a_margin_is_first_looked_at_after_a_hundred_games)
{
    const RamrodResult *const list =
        kept(merge_as(WITH_FILES("a", PIECE(0, 1, 1, .margin = 0.01)), RAMROD_LIST_UNPLAYED, 0.01));
    cr_expect(whole_at(list, "0.first") == 2 && whole_at(list, "0.count") == 99);
}

Test(pieces, what_does_not_belong_is_refused)
{
    const char *const first = PIECE(0, 1, 7, .games.seed = 1);
    expect_within(MERGE(RAMROD_MERGE_PIECES, "a", first, "b", PIECE(0, 7, 2, .games.seed = 1))->report,
                  "overlap");
    expect_within(MERGE(RAMROD_MERGE_PIECES, "a", first, "b", PIECE(0, 8, 2, .games.seed = 2))->report,
                  "one run");
    expect_within(MERGE(RAMROD_MERGE_SHARDS, "a", first)->report, "is not a shard");
    expect_within(SIM(GAME(TOSS), .piece = {1, 1, 1})->report, "no part of this run");
    expect_within(SIM(GAME(TOSS), .piece = {0, 1000, 2})->report, "no part of this run");
}

static const RamrodResult *merge_pieces_given(const RamrodHost *host)
{
    return merge_as(host, RAMROD_MERGE_PIECES, 0);
}

Test(pieces, lack_of_memory)
{
    expect_to_survive_lack_of_memory(
        WITH_FILES("a", PIECE(0, 1, 2, .games.count = 5), "b", PIECE(0, 3, 3, .games.count = 5)),
        merge_pieces_given, 40);
}
