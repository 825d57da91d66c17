/* Orders, corrections and the quick resolver. */
#include "played_game.h"

TestSuite(umpire, OPERATION_FIXTURE);

enum { INCH = 25400 };

static const char DRILL[] =
    "scenario \"Drill\"\nboard: 24\" x 24\"\nturns: 3\nunit { hits: 0 }\nspecial Crack { modify shoot.fire "
    "+2 }\n"
    "side Blue {\n  group Line {\n    unit Left { at: (4\", 2\") }\n    unit Right { at: (8\", 2\") }\n  }\n"
    "  unit Scout { at: (12\", 2\") }\n}\nside Red { unit Wall { at: (12\", 20\") } }\n"
    "procedure shoot(firer: unit, target: unit, range: length = distance(firer, target), cover: flag = no) "
    "{\n"
    "  roll fire = 2d6 {\n    \"Long\": -1 if range > 8\"\n    \"Cover\": -2 if cover\n  }\n"
    "  if fire < 7 { result miss }\n  target.hits += 1\n  result hit\n}\n"
    "procedure act(troops: unit) {\n  choose order for troops.side {\n    rest: {}\n"
    "    march: { choose spot for troops.side from moves(troops, 4\") { troops.at = spot } }\n  }\n}\n"
    "each turn {\n  for troops in Blue.units { act(troops) }\n"
    "  choose target for Blue from Blue.enemies { shoot(Scout, target) }\n}\n"
    "plan Forward for Blue { all: advance to (12\", 14\") }\nvictory { \"Held\": Red scores 1 }\n";

static const RamrodPlayRequest UMPIRE = {.mode = RAMROD_MODE_UMPIRE, .has_seed = true, .seed = 2};
static const RamrodPlayRequest RESOLVER = {.mode = RAMROD_MODE_RESOLVER};

static int64_t y_of(const Game *game, int unit)
{
    return step_at(game, "position.units.%d.at.y", unit)->whole;
}

static void expect_to_reopen_the_same(const Game *game)
{
    const Game *const again = go_on(set_up(record_of(game), (RamrodPlayRequest){0}));
    cr_expect_str_eq(strstr(again->last->answers[RAMROD_JSON], "\"position\""),
                     strstr(game->last->answers[RAMROD_JSON], "\"position\""));
    cr_expect_str_eq(record_of(again), record_of(game));
}

Test(umpire, orders_answer_for_a_turn_and_undo_takes_back_each_whole)
{
    Game *const game = go_on(set_up(DRILL, UMPIRE));
    const char *const start = record_of(game);
    expect_within(ENTER(game, "Line: dance")->last->answers[RAMROD_TEXT], "answers no choice");
    ENTER(game, "Right: 1 north", "Line: 8 north");
    cr_expect(y_of(game, 0) == 6 * INCH && y_of(game, 1) == 3 * INCH);
    cr_expect_eq(step_at(game, "question.unit_id")->whole, 2);
    expect_to_reopen_the_same(game);
    ENTER(game, "the rest hold");
    cr_expect_eq(y_of(game, 2), 2 * INCH);
    ENTER(game, "total 8");
    cr_expect_str_eq(field_of(game, 3, "hits"), "1");
    cr_expect_eq(step_at(game, "question.unit_id")->whole, 0);
    cr_expect_gt(y_of(ENTER(game, "follow the plan"), 2), 5 * INCH);
    expect_to_reopen_the_same(game);
    cr_expect_str_eq(record_of(ENTER(game, "undo", "undo", "undo", "undo", "undo")), start);
}

Test(umpire, only_an_umpire_is_spared_a_choice_with_one_answer)
{
    cr_expect_str_eq(step_at(ENTER(set_up(DRILL, UMPIRE), "rest", "rest", "rest"), "question.kind")->text,
                     "dice");
    cr_expect_str_eq(step_at(ENTER(set_up(DRILL, AT_TABLE), "rest", "rest", "rest"), "question.kind")->text,
                     "choice");
}

Test(umpire, corrections_are_kept_and_undone)
{
    Game *const game = go_on(set_up(DRILL, UMPIRE));
    const char *const start = record_of(game);
    ENTER(game, "set Wall hits to 3", "set Wall hits -1", "set Wall at 12 6", "give Scout crack",
          "remove Right");
    cr_expect_str_eq(step_at(game, "position.units.1.presence")->text, "removed");
    expect_within(ENTER(game, "set Wall at 99 6")->last->answers[RAMROD_TEXT], "cannot be done");
    /* At 4" there is no -1, and Crack makes 5 enough. */
    ENTER(game, "the rest hold", "restore Right", "total 5");
    cr_expect_str_eq(field_of(game, 3, "hits"), "3");
    cr_expect_str_eq(step_at(game, "position.units.1.presence")->text, "in play");
    expect_to_reopen_the_same(game);
    for (int i = 0; i < 8; i++)
        ENTER(game, "undo");
    cr_expect_str_eq(record_of(game), start);
}

Test(umpire, faces_outlast_a_save_or_a_correction_in_a_reroll)
{
    Game *const game = set_up("scenario \"Fair\"\nturns: 1\nside { purse: 0 }\nside Blue { unit Gambler }\n"
                              "each turn {\n  roll wins = 2d6 { reroll 1 }\n  Blue.purse += wins\n}\n"
                              "victory { \"Purse\": Blue scores Blue.purse }\n",
                              UMPIRE);
    expect_within(ENTER(game, "total 7")->last->answers[RAMROD_TEXT], "faces matter");
    ENTER(game, "1 4", "save", "set Blue purse 10", "6");
    cr_expect_eq(answer_at(view(game), "sides.0.points")->whole, 20);
    step(game, &NO_HOST, "undo");
    cr_expect_eq(ramrod_play_state(game->play), RAMROD_PLAY_ASKS);
}

Test(umpire, the_rest_hold_in_other_rules)
{
    static const char *const paths[] = {"examples/awi-grid.rules", "examples/weehawken.rules",
                                        "examples/strait-of-teeth.rules", "examples/lundys-lane.rules"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        RamrodPlayRequest request = UMPIRE;
        request.rules.path = paths[i];
        Game *const game = go_on(set_up(NULL, request));
        int orders = 0;
        while (step_at(game, "position.turn")->whole < 2) {
            const bool is_choice = strcmp(step_at(game, "question.kind")->text, "choice") == 0;
            cr_assert_leq(orders += is_choice, 4, "%s", game->shown.bytes);
            ENTER(game, is_choice ? "the rest hold" : "auto");
        }
        cr_expect_eq(
            answer_at(query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_TURNS}), "turns.0.moved")
                ->members.count,
            0, "%s", game->shown.bytes);
    }
}

/* Five units and then each group on the table get an entry to themselves. Gives how many that was. */
static int give_orders(Game *game)
{
    StringList entries = {0};
    const Json *const position = step_at(game, "position");
    const size_t groups = json_member(position, "groups", JSON_KIND_LIST)->members.count;
    bool *const is_present = NEW_ARRAY(test_arena(), bool, groups);
    EACH (const Json, unit, json_member(position, "units", JSON_KIND_LIST)->members) {
        if (strcmp(json_member(unit, "presence", JSON_KIND_TEXT)->text, "in play") != 0)
            continue;
        is_present[json_member(unit, "group", JSON_KIND_WHOLE)->whole] = true;
        if (entries.count < 5)
            PUSH(test_arena(), entries,
                 arena_format(test_arena(), "%s: hold", json_member(unit, "entry", JSON_KIND_TEXT)->text));
    }
    for (size_t group = 0; group < groups; group++) {
        if (is_present[group])
            PUSH(test_arena(), entries,
                 arena_format(test_arena(), "#g%zu: %s", group + 1, group % 2 ? "auto" : "hold"));
    }
    EACH (const char, entry, entries)
        cr_assert_null(strstr(ENTER(game, entry)->last->answers[RAMROD_JSON], "not yours"));
    return (int)entries.count;
}

Test(umpire, lundys_lane_takes_at_most_fifteen_entries_a_turn)
{
    RamrodPlayRequest request = UMPIRE;
    request.rules.path = "examples/lundys-lane.rules";
    Game *const game = go_on(set_up(NULL, request));
    int64_t entries = 0, turn = 0;
    while (ramrod_play_state(game->play) == RAMROD_PLAY_ASKS) {
        if (step_at(game, "position.turn")->whole > turn) {
            turn++;
            entries += give_orders(game);
        } else if (strcmp(step_at(game, "question.kind")->text, "choice") == 0) {
            entries++;
            ENTER(game, "the rest auto");
        } else {
            ENTER(game, "auto");
        }
    }
    cr_expect_eq(ramrod_play_state(game->play), RAMROD_PLAY_ENDED);
    cr_expect(turn >= 10 && entries <= 15 * turn, "%d entries in %d turns", (int)entries, (int)turn);
}

static const RamrodResult *preview(const Game *game, const char *text)
{
    return query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_PREVIEW, .text = text});
}

Test(umpire, the_resolver_shows_the_odds_and_keeps_the_losses)
{
    Game *game = go_on(set_up(DRILL, RESOLVER));
    cr_expect_str_eq(
        answer_at(query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_PROCEDURES}), "procedures.0.name")
            ->text,
        "shoot");
    expect_within(answer_at(preview(game, "shoot Left, Wall"), "complaint")->text, "state its range");
    /* At -3 it takes a 10, which is 6 throws in 36. */
    const RamrodResult *const shot = preview(game, "shoot Left, Wall, range 9, cover");
    cr_expect_str_eq(answer_at(shot, "modifiers.1")->text, "-2 Cover");
    expect_within(answer_at(shot, "odds")->text, "hit 17%");
    ENTER(game, answer_at(shot, "entry")->text, "4 6", "next turn", "shoot Right, Wall, 2", "roll",
          "total 7");
    cr_expect_str_eq(field_of(game, 3, "hits"), "2");
    expect_to_reopen_the_same(game);
    cr_expect_str_eq(field_of(ENTER(game, "undo", "undo"), 3, "hits"), "1");

    game = set_up(NULL, (RamrodPlayRequest){.rules.path = "examples/lundys-lane.rules",
                                            .mode = RAMROD_MODE_RESOLVER,
                                            .dice = RAMROD_SEEDED_DICE,
                                            .has_seed = true,
                                            .seed = 2});
    /* A volley is declared first, but is a step of shooting, and takes off no losses. */
    cr_expect_str_eq(
        answer_at(query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_PROCEDURES}), "procedures.0.name")
            ->text,
        "shoot");
    cr_expect_str_eq(field_of(ENTER(game, "roll shoot B1, A1, range 3"), 0, "fired"), "yes");
    cr_expect_str_eq(field_of(ENTER(game, "next turn"), 0, "fired"), "no");
    expect_to_reopen_the_same(game);
}

static const RamrodResult *attempt_entries(const RamrodHost *host, RamrodMode mode,
                                           const char *const *entries)
{
    RamrodPlay *play = NULL;
    const RamrodPlayRequest request = {.rules.path = "game.rules", .mode = mode, .has_seed = true, .seed = 2};
    const RamrodResult *result = ramrod_play(host, &request, &play);
    for (bool is_first = true; result->status == RAMROD_DONE && *entries != NULL; is_first = false) {
        ramrod_result_free(result);
        result = ramrod_play_step(
            host, play,
            &(RamrodStepRequest){.entry = is_first ? NULL : *entries++, .formats = {[RAMROD_JSON] = true}});
    }
    if (result->status == RAMROD_DONE) {
        ramrod_result_free(result);
        result = ramrod_play_query(host, play, &(RamrodQueryRequest){.query = RAMROD_QUERY_TURNS});
    }
    if (play != NULL)
        ramrod_result_free(ramrod_play_close(host, play));
    return result;
}

static const RamrodResult *attempt_umpiring(const RamrodHost *host)
{
    return attempt_entries(
        host, RAMROD_MODE_UMPIRE,
        (const char *const[]){"Line: 3 north", "set Wall hits 2", "undo", "the rest hold", "total 9", NULL});
}

static const RamrodResult *attempt_resolving(const RamrodHost *host)
{
    return attempt_entries(host, RAMROD_MODE_RESOLVER,
                           (const char *const[]){"shoot Left, Wall, 3", "roll", "total 9", NULL});
}

Test(umpire, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("game.rules", DRILL), attempt_umpiring, 12);
    expect_to_survive_lack_of_memory(WITH_FILES("game.rules", DRILL), attempt_resolving, 12);
}
