/* Games that are stepped, and their records replayed. */
#include "allocations.h"
#include "operations.h"
#include "platform/files.h"
#include "played_game.h"
#include "support/files.h"

TestSuite(play, OPERATION_FIXTURE);

/* Blue's gun may fire or march. At 10" a shot does d6 - 1 + 2, and the wall falls at 9 hits. */
#define SIEGE_WITH(turn) \
    "scenario \"Siege\"\nboard: 24\" x 12\"\nturns: 3\nunit { hits: 0 }\n" \
    "side Blue { unit Gun { at: (2\", 2\"), has \"Heavy shot\" } }\n" \
    "side Red { unit Wall { at: (12\", 2\") } }\n" \
    "special \"Heavy shot\" { modify bombard.damage +2 }\n" \
    "procedure bombard(firer: unit, target: unit, range: length = distance(firer, target)) {\n" \
    "  roll damage = d6 {\n    \"Long range\": -1 if range > 8\"\n    \"Rain\": -1 if turn > 5\n  }\n" \
    "  target.hits += damage\n  if target.hits is 9+ { remove target }\n  result damage\n}\n" \
    "procedure act(troops: unit) {\n  choose order for troops.side {\n    fire: bombard(troops, Wall)\n" \
    "    march: { choose spot for troops.side from moves(troops, 4\") { troops.at = spot } }\n  }\n}\n" \
    "each turn { " turn " }\n" \
    "tactics \"Pound\" { act.order.fire: 1 }\n" \
    "victory {\n  \"Breach\": Blue wins if Wall.removed\n  \"Held\": Red scores 1\n}\n"
static const char SIEGE[] = SIEGE_WITH("act(Gun)");

static const char FAIR[] = "scenario \"Fair\"\nturns: 1\nside { purse: 0 }\nside Blue { unit Gambler }\n"
                           "deck fortune { sun x 2, moon }\n"
                           "procedure bet() {\n  roll wins = 3d6 each 4+ { reroll 1 }\n"
                           "  ask tossed for Blue from 0 to 50 { Blue.purse = tossed }\n"
                           "  if draw(fortune) is moon { Blue.purse += 100 * wins }\n}\n"
                           "each turn { bet() }\nvictory { \"Purse\": Blue scores Blue.purse }\n";

static const RamrodResult *leave(Game *game)
{
    const RamrodResult *const result = kept(ramrod_play_close(&NO_HOST, game->play));
    game->play = NULL;
    return result;
}

static const RamrodResult *replay(const char *record)
{
    const RamrodReplayRequest request = {.path = "copy",
                                         .formats = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true}};
    return kept(ramrod_replay(WITH_FILES("copy", record), &request));
}

static const char *refusal(const char *text, RamrodPlayRequest request)
{
    RamrodPlay *play = NULL;
    const RamrodResult *const result = try_to_start(text, request, &play);
    cr_assert(result->status == RAMROD_FAILED && play == NULL);
    return result->report;
}

static void expect_in_order(const char *text, RamrodWords parts)
{
    for (size_t i = 0; i < parts.count; i++) {
        const char *const found = strstr(text, parts.items[i]);
        cr_assert_not_null(found, "no \"%s\" in: %s", parts.items[i], text);
        text = found + strlen(parts.items[i]);
    }
}

static const char *replaced(const char *text, const char *old, const char *with)
{
    const char *const at = strstr(text, old);
    cr_assert_not_null(at, "no \"%s\" in: %s", old, text);
    return arena_format(test_arena(), "%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
}

static const char *on_disk(const char *path)
{
    size_t length = 0;
    return own_text(test_arena(), platform_read_file(path, SIZE_MAX, &length));
}

#define expect_text_at(result, path, words) cr_expect_str_eq(answer_at(result, path)->text, words)

Test(play, it_tells_who_did_what_with_the_dice_modifiers_and_effect)
{
    const Game *const game = ENTER(set_up(SIEGE, (RamrodPlayRequest){.dice = RAMROD_TABLE_DICE}), "3", "6");
    const char *const told = game->shown.bytes;
    expect_in_order(told, WORDS("Turn 1", "Gun: fire", "bombard → Wall (range 10\")", "d6 [3]", "= 4",
                                "Wall: hits 0 → 4", "Turn 2", "d6 [6]", "= 7", "Wall is removed", "Breach",
                                "Blue wins in turn 2"));
    expect_within(told, "-1 Long range");
    expect_within(told, "+2 Heavy shot");
    cr_expect_null(strstr(told, "Rain"));
    cr_expect_eq(ramrod_play_state(game->play), RAMROD_PLAY_ENDED);
}

Test(play, a_phase_keeps_its_whole_name_and_says_whose_it_is)
{
    const Game *const game =
        go_on(set_up(SIEGE_WITH("phase \"1. Fire at 50 yds.\" { act(Gun) }"), (RamrodPlayRequest){0}));
    expect_within(game->shown.bytes, "\n  1. Fire at 50 yds. (Blue)\n");
}

Test(play, a_choice_comes_as_text_and_as_data)
{
    Game *const game = go_on(set_up(SIEGE, AT_TABLE));
    expect_within(game->shown.bytes,
                  "1  fire  (2: 17%, 3: 17%, 4: 17%, 5: 17%, 6: 17%, 7: 17%)\n   2  march\n");
    expect_text_at(game->last, "state", "asks");
    expect_text_at(game->last, "report.0.kind", "turn");
    expect_text_at(game->last, "question.kind", "choice");
    expect_text_at(game->last, "question.prompt", "Blue, choose order for Gun [B1]");
    expect_text_at(game->last, "question.side", "Blue");
    expect_text_at(game->last, "question.unit", "Gun");
    expect_text_at(game->last, "question.options.1.name", "march");
    cr_expect_eq(answer_at(game->last, "question.options.1.odds")->kind, JSON_KIND_NULL);
    /* With 4 hits the wall falls to a 4, 5 or 6. */
    ENTER(game, answer_at(game->last, "question.options.0.entry")->text, "3");
    expect_within(answer_at(game->last, "question.options.0.odds")->text, "Wall lost 50%; Blue wins 50%");
}

Test(play, the_entry_of_an_amount_chooses_just_that_amount)
{
    static const char rules[] =
        "scenario \"Pace\"\nturns: 1\nside { far: 0\" }\nside Blue { unit Man }\n"
        "procedure go() {\n  choose pace for Blue from 0.25\" to 6\" { Blue.far = pace }\n}\n"
        "each turn { go() }\nvictory { \"Far\": Blue scores 1 }\n";
    Game *const game = go_on(set_up(rules, BY_HAND));
    ENTER(game, answer_at(game->last, "question.options.0.entry")->text);
    expect_within(record_of(game), "choose go.pace: 6.350mm\n");
}

Test(play, real_dice_cards_and_questions_for_the_table)
{
    Game *const game = go_on(set_up(FAIR, (RamrodPlayRequest){.dice = RAMROD_TABLE_DICE}));
    expect_text_at(game->last, "question.kind", "dice");
    cr_expect(answer_at(game->last, "question.count")->whole == 3 &&
              answer_at(game->last, "question.sides")->whole == 6);
    ENTER(game, "4 5", "1 4 7", "1, 4, 1");
    cr_expect(answer_at(game->last, "question.count")->whole == 2 &&
              answer_at(game->last, "question.is_reroll")->flag);
    ENTER(game, "6 1", "51", "17");
    expect_text_at(game->last, "question.cards.1", "moon");
    ENTER(game, "star", "moon");
    expect_in_order(game->shown.bytes,
                    WORDS("Roll 3d6 for 4+", "each of the 3 dice", "\"7\" is not on this die", "Re-roll",
                          "[1→6 4 1→1]", "Not allowed", "The cards left are sun, moon", "Blue scores 217"));
    cr_expect_eq(answer_at(replay(record_of(game)), "sides.0.points")->whole, 217);
}

Test(play, any_legal_point_may_be_typed_and_others_get_a_reason)
{
    Game *const game = ENTER(set_up(SIEGE, BY_HAND), "march", "9 9");
    expect_within(answer_at(game->last, "question.complaint")->text, "further than the unit can move");
    ENTER(game, "-1 2", "nowhere", " 3.25 4\r\n", "2", "1 east", "m", "stay");
    expect_in_order(game->shown.bytes, WORDS("Not allowed:", "further than the unit can move",
                                             "Not allowed:", "off the", "For more, type help"));
    expect_in_order(record_of(game),
                    WORDS("choose act.spot: 82.550mm 101.600mm\n", "choose act.spot: 107.950mm 101.600mm\n",
                          "choose act.spot: 107.950mm 101.600mm\n"));
}

Test(play, a_facing_may_be_typed_as_a_turn)
{
    const char *const rules =
        replaced(SIEGE, "moves(troops, 4\") { troops.at", "facings(troops, 45°) { troops.facing");
    const Game *const game =
        ENTER(set_up(rules, BY_HAND), "march", "left 50", "left 30", "march", "40 right", "march", "ne");
    expect_in_order(game->shown.bytes,
                    WORDS("north, as it faces now", "Not allowed", "330°, as it faces now"));
    expect_in_order(record_of(game), WORDS("act.spot: 330\n", "act.spot: 10\n", "act.spot: 45\n"));
}

Test(play, a_length_is_typed_as_itself)
{
    const char *const rules = replaced(SIEGE, "moves(troops, 4\") { troops.at = spot }",
                                       "0\" to 6\" { troops.at = toward(troops, Wall, spot) }");
    const Game *const game = ENTER(set_up(rules, BY_HAND), "march", "5", "march", "7", "2.5cm");
    expect_in_order(record_of(game), WORDS("act.spot: 127.000mm\n", "act.spot: 25.000mm\n"));
    cr_expect_null(strstr(record_of(game), "177.800mm"));
}

Test(play, commands_show_things_and_leave_the_question_waiting)
{
    Game *const game = go_on(set_up(SIEGE, BY_HAND));
    const char *const before = record_of(game);
    ENTER(game, "help", "units", "units gun", "areas", "undo", "save elsewhere");
    expect_in_order(game->shown.bytes,
                    WORDS("take back your last entry", "Turn 1 of 3", "has Heavy shot", "The table is bare.",
                          "There is nothing to undo.", "cannot be saved to a file"));
    expect_text_at(step(game, &NO_HOST, NULL), "question.address", "act.order");
    cr_expect_str_empty(game->last->answers[RAMROD_TEXT]);
    cr_expect_str_eq(record_of(game), before);
}

Test(play, the_map_has_the_width_and_colours_that_are_asked_for)
{
    const Game *const game = go_on(set_up(SIEGE, BY_HAND));
    cr_expect_null(strchr(game->shown.bytes, '\033'));
    const RamrodStepRequest narrow = {.entry = "map", .width = 44, .formats = {[RAMROD_TEXT] = true}};
    const char *const map = kept(ramrod_play_step(&NO_HOST, game->play, &narrow))->answers[RAMROD_TEXT];
    expect_in_order(map, WORDS("B1", "R1"));
    for (const char *line = map; *line != '\0'; line += strcspn(line, "\n") + 1)
        cr_expect_leq(strcspn(line, "\n"), 44);
    const RamrodHost colourful = {.colours_text = true};
    expect_within(kept(ramrod_play_step(&colourful, game->play, &narrow))->answers[RAMROD_TEXT],
                  "\033[1;7mB\033[0m");
}

Test(play, undo_cannot_fish_for_better_dice)
{
    const Game *const straight = ENTER(set_up(SIEGE, BY_HAND), "fire", "fire", "fire");
    const Game *const undone =
        ENTER(set_up(SIEGE, BY_HAND), "undo", "fire", "undo", "march", "undo", "fire", "fire", "fire");
    cr_expect_str_eq(record_of(undone), record_of(straight));
}

Test(play, memory_stays_level_over_many_undos)
{
    const Game *const game = ENTER(set_up(SIEGE, BY_HAND), "march", "undo");
    watch_allocations(0, false);
    Usage early = {0};
    for (int i = 0; i < 400; i++) {
        const RamrodStepRequest request = {.entry = i % 2 == 0 ? "march" : "undo"};
        ramrod_result_free(ramrod_play_step(&NO_HOST, game->play, &request));
        early = i == 1 ? usage_now() : early;
    }
    cr_expect(usage_now().blocks == early.blocks && usage_now().bytes <= early.bytes + 1024);
}

Test(play, a_resumed_game_goes_on_as_it_would_have)
{
    const Game *const straight = ENTER(set_up(SIEGE, BY_HAND), "march", "auto", "fire", "fire");
    const char *record = record_of(ENTER(set_up(SIEGE, BY_HAND), "march"));
    for (int i = 0; i < 3; i++)
        record = record_of(ENTER(set_up(record, (RamrodPlayRequest){0}), i == 0 ? "auto" : "fire"));
    cr_expect_str_eq(record, record_of(straight));
    expect_within(refusal(record, BY_HAND), "cannot take --seed");
}

Test(play, the_computer_can_take_over)
{
    const char *const record = record_of(ENTER(set_up(SIEGE, BY_HAND), "march", "stay"));
    const Game *const game = go_on(set_up(record, (RamrodPlayRequest){.players = "search"}));
    expect_within(game->shown.bytes, "wins in turn 3");
    expect_in_order(replay(record_of(game))->answers[RAMROD_TEXT], WORDS("Turn 1", "wins in turn 3"));
}

Test(play, tactics_come_back_each_turn_and_replay_alike)
{
    const char *const rules = replaced(replaced(SIEGE, "turns: 3", "turns: 20"), "9+", "900+");
    const Game *const game = go_on(set_up(rules, (RamrodPlayRequest){0}));
    cr_expect_geq(game->steps, 20);
    cr_expect_str_eq(replay(record_of(game))->answers[RAMROD_TEXT], game->shown.bytes);
}

Test(play, tactics_are_never_asked_what_is_for_a_person)
{
    const char *const rules = replaced(replaced(FAIR, "turns: 1", "turns: 3"),
                                       "  roll wins = 3d6 each 4+ { reroll 1 }\n", "  let wins = 1\n");
    const Game *const game = go_on(
        set_up(replaced(rules, "= tossed }", "= tossed } else { Blue.purse = 7 }"), (RamrodPlayRequest){0}));
    cr_expect_eq(ramrod_play_state(game->play), RAMROD_PLAY_ENDED);
}

Test(play, it_can_be_viewed_at_any_time)
{
    Game *const game = set_up(SIEGE, BY_HAND);
    cr_expect_eq(replay(record_of(game))->status, RAMROD_DONE);
    const RamrodResult *const result = view(ENTER(game, "march", "3 east"));
    cr_expect_eq(answer_at(result, "result")->kind, JSON_KIND_NULL);
    cr_expect_eq(answer_at(result, "turn")->whole, 2);
    cr_expect_eq(answer_at(result, "units.0.x")->whole, 127000);
    expect_within(result->answers[RAMROD_HTML], "Seed 9, game 1");
    expect_within(replay(result->answers[RAMROD_TEXT])->answers[RAMROD_TEXT], "The record stops in turn 2");
}

Test(play, steps_out_of_turn_are_refused)
{
    Game *const game = set_up(SIEGE, BY_HAND);
    step(game, &NO_HOST, "fire");
    expect_within(game->last->report, "not waiting for an entry");
    cr_expect_eq(ramrod_play_state(ENTER(game, "quit")->play), RAMROD_PLAY_LEFT);
    step(game, &NO_HOST, "fire");
    expect_within(game->last->report, "has stopped");
}

Test(play, mistaken_requests)
{
    expect_within(refusal(NULL, (RamrodPlayRequest){0}), "name the scenario");
    expect_within(refusal("rules \"R\"\n", (RamrodPlayRequest){0}), "it takes a scenario");
    expect_within(refusal(SIEGE, (RamrodPlayRequest){.players = "me"}), "human, random");
    expect_within(refusal(SIEGE, (RamrodPlayRequest){.players = "human", .is_unattended = true}),
                  "a person cannot play");
    expect_within(refusal(SIEGE, (RamrodPlayRequest){.has_seed = true, .seed = UINT64_MAX}), "at most");
    expect_within(refusal(SIEGE, (RamrodPlayRequest){.record_path = "no/such/game"}),
                  "folder does not exist");
}

Test(play, rules_that_go_wrong_fail_the_step_at_their_line)
{
    const Game *const game =
        go_on(set_up(SIEGE_WITH("Wall.hits = 6 / Gun.hits rounded up"), (RamrodPlayRequest){0}));
    cr_expect_eq(ramrod_play_state(game->play), RAMROD_PLAY_FAILED);
    cr_assert_eq(game->last->status, RAMROD_FAILED);
    cr_expect_eq(game->last->messages[0].place.line, 23);
    const RamrodResult *const again = replay(record_of(game));
    expect_within(again->report, "copy: error: this game ended in an error");
    expect_within(again->answers[RAMROD_TEXT], "Turn 1");
}

Test(play, its_file_is_kept_up_to_date_and_to_itself)
{
    RamrodPlayRequest request = BY_HAND;
    const char *const path = request.record_path = arena_format(test_arena(), "%sgame", test_folder());
    Game *const game = ENTER(set_up(SIEGE, request), "march", "stay", "march", "undo");
    const char *const record = record_of(game);
    cr_expect_str_eq(on_disk(path), record);
    const RamrodPlayRequest again = {.rules.path = path, .keeps_files = true};
    expect_within(refusal(NULL, again), "being played in another window");
    const RamrodResult *const end = leave(game);
    expect_within(end->answers[RAMROD_TEXT], "The game is saved.");
    expect_within(refusal(SIEGE, request), "holds another game");
    cr_expect_str_eq(on_disk(path), record);
    const Game *const resumed = ENTER(set_up(NULL, again), "fire");
    cr_expect_str_eq(on_disk(path), record_of(resumed));
}

Test(play, damage_is_named_at_its_line)
{
    const char *const record = record_of(go_on(set_up(SIEGE, (RamrodPlayRequest){0})));
    int32_t line = 1;
    for (const char *at = record, *roll = strstr(record, " roll 1d6: "); at < roll; at++)
        line += *at == '\n';
    const char *const damaged = replaced(record, " roll 1d6: ", " roll 1d6: 1");
    const RamrodResult *const result = replay(damaged);
    cr_assert_eq(result->status, RAMROD_FAILED);
    cr_expect_eq(result->messages[0].place.line, line);
    cr_expect_null(result->answers[RAMROD_TEXT]);
    expect_within(refusal(damaged, (RamrodPlayRequest){0}),
                  arena_format(test_arena(), "game.rules:%d: error: this record is damaged", line));
    expect_within(replay(replaced(record, "9+", "8+"))->report, "its rules have been changed");
    expect_within(replay(replaced(record, "record 1", "record 2"))->report, "newer release");
    expect_within(replay(SIEGE)->report, "not a game record");
}

Test(play, a_torn_last_line_costs_only_that_step)
{
    const char *const record = record_of(go_on(set_up(SIEGE, (RamrodPlayRequest){0})));
    Game *const game = set_up(arena_copy(test_arena(), record, (size_t)(strstr(record, "roll 1d6") - record)),
                              (RamrodPlayRequest){0});
    expect_within(game->last->report, "warning: its last line was cut short");
    cr_expect_eq(answer_at(view(go_on(game)), "result")->kind, JSON_KIND_TEXT);
}

static bool has_patience(void *context, const RrProgress *progress)
{
    int64_t *const left = context;
    return progress->activity != RR_THINKING || --*left > 0;
}

Test(play, search_that_is_cancelled_goes_on_to_the_same_game)
{
    const RamrodPlayRequest request = {.players = "search:3000"};
    Game *const game = set_up(SIEGE, request);
    int cancelled = 0;
    for (int64_t patience = 1; ramrod_play_state(game->play) == RAMROD_PLAY_GOES_ON;) {
        int64_t left = patience;
        const char *const before = record_of(game);
        const bool is_cancelled =
            step(game, &(RamrodHost){.watch = has_patience, .context = &left}, NULL)->status ==
            RAMROD_CANCELLED;
        cr_assert(!is_cancelled || strcmp(record_of(game), before) == 0);
        cancelled += is_cancelled;
        patience = is_cancelled ? 4 * patience : 1;
    }
    cr_expect_geq(cancelled, 2);
    const Game *const straight = go_on(set_up(SIEGE, request));
    cr_expect_str_eq(game->shown.bytes, straight->shown.bytes);
    cr_expect_str_eq(record_of(game), record_of(straight));
}

Test(play, a_step_that_runs_out_of_memory_loses_no_earlier_entry)
{
    const char *const before = record_of(ENTER(set_up(SIEGE, BY_HAND), "march", "stay"));
    const char *const whole = record_of(ENTER(set_up(SIEGE, BY_HAND), "march", "stay", "fire", "fire"));
    int shortages = 0;
    for (int64_t point = 1, missed = 0; missed < 3; point += 1 + point / 4) {
        Game *const game = ENTER(set_up(SIEGE, BY_HAND), "march", "stay");
        watch_allocations(point, true);
        const RamrodResult *const result =
            ramrod_play_step(&NO_HOST, game->play, &(RamrodStepRequest){.entry = "fire"});
        watch_allocations(0, false);
        const bool is_short = kept(result)->status == RAMROD_OUT_OF_MEMORY;
        shortages += is_short;
        missed += !is_short;
        const char *const record = record_of(game);
        cr_assert(starts_with(record, before));
        if (strcmp(record, before) == 0)
            ENTER(game, "fire");
        cr_assert_str_eq(record_of(ENTER(game, "fire")), whole, "at point %jd", (intmax_t)point);
    }
    cr_expect_gt(shortages, 0);
}

static const RamrodResult *attempt_game(const RamrodHost *host)
{
    static const char *const entries[] = {NULL, "march", "undo", "map", "fire", "3", "fire", "6"};
    const RamrodPlayRequest request = {
        .rules.path = "game.rules", .players = "human", .dice = RAMROD_TABLE_DICE, .has_seed = true};
    RamrodPlay *play = NULL;
    const RamrodResult *result = ramrod_play(host, &request, &play);
    for (size_t i = 0; i <= COUNT_OF(entries) && result->status == RAMROD_DONE; i++) {
        ramrod_result_free(result);
        result =
            i < COUNT_OF(entries)
                ? ramrod_play_step(host, play, &(RamrodStepRequest){entries[i], 0, {[RAMROD_JSON] = true}})
                : ramrod_play_view(host, play, EVERY_VIEW);
    }
    if (play != NULL)
        ramrod_result_free(ramrod_play_close(host, play));
    return result;
}

Test(play, a_whole_game_survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("game.rules", SIEGE), attempt_game, 60);
}

static const RamrodResult *attempt_replay(const RamrodHost *host)
{
    return ramrod_replay(
        host,
        &(RamrodReplayRequest){
            .path = "copy", .formats = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true, [RAMROD_HTML] = true}});
}

Test(play, a_replay_survives_lack_of_memory_and_can_be_cancelled)
{
    const char *const record = record_of(go_on(set_up(SIEGE, (RamrodPlayRequest){0})));
    const RamrodHost *const host = WITH_FILES("copy", record);
    expect_to_survive_lack_of_memory(host, attempt_replay, 40);
    expect_to_be_cancelled(host, attempt_replay, RR_READING, 1);
}
