/* Nothing that a side chooses or is shown may depend on what it does not know. */
#include "played_game.h"

#include <stdio.h>

TestSuite(secrets, OPERATION_FIXTURE);

/* Red's secrets are stated, chosen, written together and dealt, and have no effect until the game ends.
 * Blue's tactics and plan try to use every one. */
static const char STALKERS[] =
    "scenario \"Stalkers\"\n"
    "board: 24\" x 24\"\n"
    "turns: 2\n"
    "kind coin: heads, tails\n"
    "secret deck orders { worth: 1; Low x 4; High x 4 { worth: 5 } }\n"
    "side { secret call: heads, secret luck: 0, secret played: orders, pick: heads, guess: heads, wins: 0 }\n"
    "unit { secret strength: 2, hits: 0 }\n"
    "side Blue { unit Scout { at: (12\", 2\") } }\n"
    "side Red {\n"
    "  unit Block { at: (12\", 20\"), strength: %d }\n"
    "  secret unit Ambush { at: (%d\", %d\") }\n"
    "}\n"
    "procedure shoot(firer: unit, target: unit) {\n"
    "  if d6 > target.strength { result hit }\n"
    "  result miss\n"
    "}\n"
    "procedure sneak(troops: unit) { choose spot for troops from moves(troops, 3\") { troops.at = spot } }\n"
    "each turn {\n"
    "  choose call for Red from every(coin) { Red.call = call }\n"
    "  roll luck = d6\n"
    "  Red.luck = luck\n"
    "  say \"Red feels {luck}\"\n"
    "  repeat 2 { deal(orders, Red) }\n"
    "  choose card for Red from hand(orders, Red) { Red.played = card; discard(card, Red) }\n"
    "  sneak(Ambush)\n"
    "  choose guess for Blue from every(coin) { Blue.guess = guess }\n"
    "  choose spot for Scout from moves(Scout, 4\") { Scout.at = spot }\n"
    "  choose bet for Blue from 1 to 6 { if bet is luck { Blue.wins += 0 } }\n"
    "  if turn is 2 {\n"
    "    together {\n"
    "      choose first for Red from every(coin) { Red.pick = first }\n"
    "      choose second for Blue from every(coin) { Blue.pick = second }\n"
    "      choose target for Blue from Blue.enemies { shoot(Scout, target) }\n"
    "    }\n"
    "  }\n"
    "}\n"
    "tactics \"Peek\" {\n"
    "  turn.guess: guess is Red.call or held(High, Red) is 1\n"
    "  turn.bet: bet is luck or bet is Block.strength\n"
    "  turn.second: second is Red.pick\n"
    "  turn.target: 0 - target.strength\n"
    "  try turn.spot: [advance(Scout, nearest(Scout, Scout.enemies), 4\")]\n"
    "}\n"
    "plan \"Hunt\" for Blue { Scout: hold until Red.call is tails or Block.strength > 3 then attack Ambush "
    "}\n"
    "plan \"Lurk\" for Red { Ambush: hold until Red.luck > 3 then advance to (2\", 12\") }\n"
    "victory {\n"
    "  \"Call\": Blue scores 2 if Blue.guess is Red.call\n"
    "  \"Pick\": Blue scores 2 if Blue.pick is Red.pick\n"
    "  \"Near\": Blue scores 2 if distance(Scout, Ambush) < 8\"\n"
    "  \"Cards\": Red scores Red.played.worth\n"
    "}\n";

static uint32_t next_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}

/* There are only two texts, since each has to be compiled. */
static const char *stalkers(uint64_t seed)
{
    return seed % 2 == 0 ? arena_format(test_arena(), STALKERS, 5, 13, 11)
                         : arena_format(test_arena(), STALKERS, 1, 4, 14);
}

static bool asks_red(const Game *game)
{
    return strcmp(step_at(game, "question.kind")->text, "choice") != 0 ||
           strcmp(step_at(game, "question.side")->text, "Red") == 0;
}

/* Red's answers, dice and cards come from `seed`. */
static const char *entry_for_red(const Game *game, uint64_t *seed)
{
    const char *const kind = step_at(game, "question.kind")->text;
    if (strcmp(kind, "dice") == 0)
        return strcmp(step_at(game, "question.address")->text != NULL
                          ? step_at(game, "question.address")->text
                          : "",
                      "turn.luck") == 0
                   ? arena_format(test_arena(), "%u", 1 + next_below(seed, 6))
                   : "6";
    if (strcmp(kind, "card") == 0)
        return next_below(seed, 2) == 0 ? "Low" : "High";
    const size_t count = step_at(game, "question.options")->members.count;
    return step_at(game, "question.options.%u.entry", next_below(seed, (uint32_t)count))->text;
}

static void add_blues_choices(Text *out, const Game *game)
{
    static const char *const addresses[] = {
        "turn.guess:", "turn.spot:", "turn.bet:", "turn.second:", "turn.target:"};
    for (const char *line = strstr(record_of(game), " turn 1\n"); line != NULL;
         line = strchr(line + 1, '\n')) {
        const char *const step = arena_copy(out->arena, line + 1, strcspn(line + 1, "\n"));
        for (size_t i = 0; i < COUNT_OF(addresses); i++) {
            if (strstr(step, addresses[i]) != NULL)
                text_format(out, "%s\n", strstr(step, addresses[i]));
        }
    }
}

static const char *choices_of(const char *players, uint64_t seed)
{
    Game *const game = go_on(set_up(
        stalkers(seed),
        (RamrodPlayRequest){.players = players, .dice = RAMROD_TABLE_DICE, .has_seed = true, .seed = 5}));
    while (ramrod_play_state(game->play) == RAMROD_PLAY_ASKS)
        ENTER(game, entry_for_red(game, &seed));
    cr_assert_eq(ramrod_play_state(game->play), RAMROD_PLAY_ENDED, "%s", game->last->report);
    Text choices = {.arena = test_arena()};
    add_blues_choices(&choices, game);
    expect_within(text_string(&choices), "turn.target:");
    return text_string(&choices);
}

Test(secrets, change_none_of_the_other_sides_choices)
{
    /* A person varies Red's choices; with none, its cards are asked for too. */
    static const char *const players[] = {"Peek,human", "Hunt,human", "search:40,human", "Peek",
                                          "search:40,Peek"};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        const char *const first = choices_of(players[i], 1);
        for (uint64_t seed = 2; seed <= 4; seed++)
            cr_expect_str_eq(choices_of(players[i], seed), first, "%s, with secrets %d", players[i],
                             (int)seed);
    }
}

/* All that Blue is shown, up to its last question. */
static const char *shown_to_blue(uint64_t seed)
{
    Game *const game = go_on(set_up(
        stalkers(seed),
        (RamrodPlayRequest){.players = "human", .dice = RAMROD_TABLE_DICE, .has_seed = true, .seed = 5}));
    Text shown = {.arena = test_arena()};
    for (int questions = 0; questions < 8;) {
        if (asks_red(game)) {
            ENTER(game, entry_for_red(game, &seed));
            continue;
        }
        const RamrodResult *const whole = view(game);
        text_format(&shown, "%s%s%s%s", game->last->answers[RAMROD_TEXT], game->last->answers[RAMROD_JSON],
                    whole->answers[RAMROD_JSON], whole->answers[RAMROD_HTML]);
        text_add(&shown,
                 query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_TURNS})->answers[RAMROD_JSON]);
        text_add(&shown, query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_MAP})->answers[RAMROD_SVG]);
        text_add(&shown, query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_UNIT})->answers[RAMROD_JSON]);
        text_add(&shown, ENTER(game, "units")->last->answers[RAMROD_TEXT]);
        text_add(&shown, ENTER(game, "map")->last->answers[RAMROD_TEXT]);
        if (++questions < 8)
            ENTER(game, "auto");
    }
    return text_string(&shown);
}

Test(secrets, change_nothing_that_the_other_side_is_shown)
{
    const char *const first = shown_to_blue(1);
    expect_within(first, "Ambush: hidden");
    expect_within(first, "strength ?");
    expect_within(first, "orders hand (1 unseen)");
    for (uint64_t seed = 2; seed <= 4; seed++) {
        const char *const other = shown_to_blue(seed);
        size_t same = 0;
        while (first[same] != '\0' && first[same] == other[same])
            same++;
        cr_expect_eq(first[same], other[same], "secrets %d show at: %.200s", (int)seed,
                     other + (same > 100 ? same - 100 : 0));
    }
}

Test(secrets, are_told_to_their_owner_and_kept_in_the_record)
{
    const uint64_t seed = 1;
    const char *const record = record_of(go_on(set_up(stalkers(seed), (RamrodPlayRequest){0})));
    const RamrodHost *const host = WITH_FILES("a.game", record);
    static const char *const sides[] = {NULL, "red", "Blue"};
    static const char *const secrets[] = {"Red feels", "orders card [", "Ambush moves", "luck: d6"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const RamrodReplayRequest request = {"a.game", {[RAMROD_TEXT] = true}, sides[i]};
        const char *const report = kept(ramrod_replay(host, &request))->answers[RAMROD_TEXT];
        for (size_t s = 0; s < COUNT_OF(secrets); s++)
            cr_expect_eq(strstr(report, secrets[s]) != NULL, i < 2, "%s in: %s", secrets[s], report);
        expect_within(report, "Scout: shoot");
    }
    const RamrodResult *const wrong =
        kept(ramrod_replay(host, &(RamrodReplayRequest){.path = "a.game", .side = "Green"}));
    expect_within(wrong->report, "the sides are: Blue, Red");
}

Test(secrets, stay_off_the_pages_that_both_sides_read)
{
    const char *pages[2];
    for (uint64_t i = 0; i < 2; i++) {
        const uint64_t seed = i + 1;
        const RamrodPrintRequest request = {.rules.path = "s.rules",
                                            .formats = {[RAMROD_HTML] = true, [RAMROD_SVG] = true}};
        const RamrodResult *const result =
            kept(ramrod_print(WITH_FILES("s.rules", stalkers(seed)), &request));
        const char *const html = result->answers[RAMROD_HTML], *const own = strstr(html, "<h1>Red: secrets");
        cr_assert_not_null(own);
        expect_within(own, "hidden (");
        const char *const plan = strstr(html, "<h1>Blue: Hunt"), *const end = strstr(html, "<h1>Red: Lurk");
        pages[i] = arena_format(test_arena(), "%.*s%.*s%s", (int)(own - html), html, (int)(end - plan), plan,
                                result->answers[RAMROD_SVG]);
    }
    expect_within(pages[0], "Hands of orders cards");
    cr_expect(strcmp(pages[0], pages[1]) == 0);
}

/* The raiders need both the post and the gambit, which is 1 game in 6: 50 of 300, with a deviation of 6.5. */
Test(secrets, are_guessed_by_search_no_better_than_chance)
{
    const RamrodSimRequest request = {
        .rules.path = "samples/sealed-orders",
        .games = {.count = 300, .seed = 1, .players = "random,search:60", .jobs = 1},
        .formats = {[RAMROD_JSON] = true}};
    const int64_t wins = answer_at(kept(ramrod_sim(&NO_HOST, &request)), "outcomes.1.games")->whole;
    cr_expect(wins >= 30 && wins <= 70, "%d", (int)wins);
}
