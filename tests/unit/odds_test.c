/* The odds operation and its engine. Every chance expected here is counted by hand. */
#include "allocations.h"
#include "game/owned_game.h"
#include "odds/fractions.h"
#include "operations.h"
#include "ops/compile.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(odds, OPERATION_FIXTURE);

#define NO_WORDS ((RamrodWords){0})

static const char RULES[] =
    "rules \"Test\"\n"
    "setting company: 24\n"
    "setting reach: 6\"\n"
    "setting usual: \"Old Guard\"\n"
    "kind grade: Raw, \"Old Guard\"\n"
    "unit { grade: Raw, save: 4+, melee: d6, hits: 0, friend: unit }\n"
    "side { resolve: 1 }\n"
    "game { rain: no }\n"
    "deck pack { hit x 2, miss x 3 }\n"
    "troop \"Light Foot\" {}\n"
    "let bonus = if rain then 0 else turn\n"
    "let fortune = d6\n"
    "procedure look(troops: unit) { troops.hits += 1 }\n"
    "procedure pick(player: side) { choose pips for player from 1 to 4; result pips }\n"
    "tactics Bold { pick.pips: pips is 3+ }\n"
    "procedure scatter() { result d2 * 3\" }\n"
    "procedure counted(n: number) = n\n"
    "procedure measured(far: length) = far\n"
    "procedure turned(by: angle) = by\n"
    "procedure covered(base: size) = base.width + base.depth\n"
    "procedure graded(rank: grade) = rank\n"
    "procedure many(n: number) { result n d6 }\n"
    "procedure cards_hit() {\n"
    "  let found = 0\n"
    "  repeat 2 { if draw(pack) is hit { found += 1 } }\n"
    "  result found\n"
    "}\n"
    "procedure ruin(stake: number = 7) {\n"
    "  while stake is 1-29 { stake += if d6 is 5+ then 1 else -1 }\n"
    "  result stake\n"
    "}\n"
    "procedure streak() {\n"
    "  let sixes = 0\n"
    "  while sixes < 100 and d6 is 6 { sixes += 1 }\n"
    "  result sixes\n"
    "}\n"
    "procedure luck() { roll a = d4; roll b = d6 { \"Lucky\": +1 if a is 4 }; result b }\n"
    "procedure everything() { roll a = d2; roll best = highest(2, 4d3) { \"Lucky\": +1 if a is 2 }; result "
    "ruin(best) "
    "}\n";

static const RamrodHost *host(void)
{
    return WITH_FILES("test.rules", RULES);
}

static const RamrodResult *ask_of(const RamrodHost *files, RamrodOddsRequest request)
{
    request.rules.path = request.rules.path != NULL ? request.rules.path : "test.rules";
    request.formats[RAMROD_JSON] = request.formats[RAMROD_TEXT] = true;
    return ramrod_odds(files, &request);
}

static const RamrodResult *ask(RamrodOddsRequest request)
{
    return kept(ask_of(host(), request));
}

/* "1: 1/2, 2: 1/2". The doubles are worked out separately, and must agree. */
static const char *chances_in(const RamrodHost *files, RamrodOddsRequest request)
{
    const Json *const rough = answer_at(kept(ask_of(files, request)), "outcomes");
    request.is_exact = true;
    const Json *const outcomes = answer_at(kept(ask_of(files, request)), "outcomes");
    cr_assert_eq(rough->members.count, outcomes->members.count);
    Text text = {.arena = test_arena()};
    for (size_t i = 0; i < outcomes->members.count; i++) {
        const Json *const outcome = outcomes->members.items[i], *const result = outcome->members.items[0];
        const double p = json_member(outcome, "p", JSON_KIND_REAL)->real;
        cr_expect_float_eq(json_member(rough->members.items[i], "p", JSON_KIND_REAL)->real / p, 1, 1e-11);
        text_format(&text, "%s%s: %s", i > 0 ? ", " : "",
                    result->kind == JSON_KIND_TEXT ? result->text
                                                   : arena_format(text.arena, "%jd", (intmax_t)result->whole),
                    json_member(outcome, "exact", JSON_KIND_TEXT)->text);
    }
    return text_string(&text);
}

static void expect_chances(const char *procedure, RamrodWords arguments, const char *of, const char *wanted)
{
    const char *const found =
        chances_in(host(), (RamrodOddsRequest){.procedure = procedure, .arguments = arguments, .of = of});
    cr_expect_str_eq(found, wanted, "%s, not %s", found, wanted);
}

static void expect_refusal(const RamrodResult *result, const char *said)
{
    cr_expect_eq(result->status, RAMROD_FAILED, "%s", said);
    expect_within(result->report, said);
}

static const RamrodResult *volley(RamrodWords more, RamrodOddsRequest request)
{
    StringList words = {0};
    PUSH(test_arena(), words, "firer=Regulars");
    PUSH(test_arena(), words, "target=Redcoats");
    for (size_t i = 0; i < more.count; i++)
        PUSH(test_arena(), words, more.items[i]);
    request.rules.path = "tests/samples/musketry.rules";
    request.procedure = "volley";
    request.arguments = (RamrodWords){words.items, words.count};
    return ask(request);
}

/* ---- Chances ---- */

Test(odds, cards_are_not_put_back)
{
    expect_chances("cards_hit", NO_WORDS, NULL, "0: 3/10, 1: 3/5, 2: 1/10");
}

Test(odds, a_denominator_past_64_bits)
{
    const char *const found =
        chances_in(host(), (RamrodOddsRequest){.procedure = "many", .arguments = WORDS("n=25")});
    cr_expect(starts_with(found, "25: 1/28430288029929701376, 26: 25/28430288029929701376, "));
}

/* With the odds two to one against each step, the chance is (2^7 - 1) / (2^30 - 1). */
Test(odds, gamblers_ruin)
{
    expect_chances("ruin", NO_WORDS, NULL, "0: 1073741696/1073741823, 30: 127/1073741823");
}

Test(odds, a_long_run_of_luck_that_must_end_is_not_cut)
{
    cr_expect(
        ends_with(chances_in(host(), (RamrodOddsRequest){.procedure = "streak"}),
                  "100: 1/653318623500070906096690267158057820537143710472954871543071966369497141477376"));
}

Test(odds, choices_fall_evenly_on_the_best_options)
{
    expect_chances("pick", WORDS("player=Blue"), NULL, "3: 1/2, 4: 1/2");
    const RamrodResult *const result =
        ask((RamrodOddsRequest){.procedure = "pick", .arguments = WORDS("player=Blue")});
    expect_within(result->answers[RAMROD_TEXT], "first tactics score best");
}

Test(odds, lengths_have_a_unit)
{
    const RamrodResult *const result = ask((RamrodOddsRequest){.procedure = "scatter", .is_exact = true});
    cr_expect_str_eq(answer_at(result, "unit")->text, "in");
    cr_expect_eq(answer_at(result, "mean")->real, 4.5);
    cr_expect_str_eq(answer_at(result, "exact_mean")->text, "9/2");
}

Test(odds, an_exact_mean_may_be_below_nought)
{
    const RamrodResult *const result = ask((RamrodOddsRequest){
        .procedure = "many", .arguments = WORDS("n=1"), .of = "result - 4", .is_exact = true});
    cr_expect_str_eq(answer_at(result, "exact_mean")->text, "-1/2");
}

Test(odds, a_chance_is_read_in_lowest_terms)
{
    cr_expect_str_eq(read_chance(test_arena(), "6/8").exact, "3/4");
    cr_expect_str_eq(read_chance(test_arena(), "0/8").exact, "0");
    cr_expect_null(read_chance(test_arena(), "1/0").exact);
    /* Neither of these numbers fits a double. */
    cr_expect_float_eq(read_chance(test_arena(), arena_format(test_arena(), "1%0400d/4%0400d", 1, 0)).p, 0.25,
                       1e-15);
}

/* ---- Arguments ---- */

Test(odds, every_type_can_be_given)
{
    const char *const troops = "troops=Light Foot";
    expect_chances("look", WORDS(troops, "troops.grade=old guard"), "troops.grade", "Old Guard: 1");
    expect_chances("look", WORDS(troops, "troops.save=2-3"), "d3 is troops.save", "no: 1/3, yes: 2/3");
    expect_chances("look", WORDS(troops, "troops.melee=2d2-1"), "troops.melee", "1: 1/4, 2: 1/2, 3: 1/4");
    expect_chances("look", WORDS(troops, "troops.at=(3in,4in)"), "distance(troops, (0\", 0\"))", "5: 1");
    expect_chances("look", WORDS(troops, "troops.side.resolve=-4", "troops.side=Red"), "troops.side.resolve",
                   "-4: 1");
    expect_chances("look", WORDS(troops, "troops.friend=Light Foot", "troops.friend.hits=3"),
                   "troops.friend.hits + troops.hits", "4: 1");
    expect_chances("look", WORDS(troops, "rain=yes", "turn=4"), "if rain then turn else 0", "4: 1");
}

Test(odds, an_argument_may_be_worked_out)
{
    expect_chances("counted", WORDS("n=1+2"), NULL, "3: 1");
    expect_chances("counted", WORDS("n=30% of 24 rounded up"), NULL, "8: 1");
    expect_chances("measured", WORDS("far=2 x 3in"), NULL, "6: 1");
    const RamrodHost *const squared = WITH_FILES(
        "test.rules",
        "rules Squared\ngrid { squares: 6\", diagonals: 1 }\nprocedure across(at: point) = at.x\n");
    cr_expect_str_eq(chances_in(squared, (RamrodOddsRequest){.procedure = "across",
                                                             .arguments = WORDS("at=cell(5,3) - cell(2,3)")}),
                     "18: 1");
}

Test(odds, an_argument_may_use_a_setting)
{
    expect_chances("counted", WORDS("n=company - 4"), NULL, "20: 1");
    expect_chances("measured", WORDS("far=reach / 2"), NULL, "3: 1");
    expect_chances("graded", WORDS("rank=usual"), NULL, "Old Guard: 1");
    const RamrodOddsRequest changed = {
        .rules.settings = WORDS("company=10"), .procedure = "counted", .arguments = WORDS("n=company")};
    cr_expect_str_eq(chances_in(host(), changed), "10: 1");
}

Test(odds, a_let_sees_the_situation_whatever_the_order_of_the_words)
{
    expect_chances("counted", WORDS("n=bonus + 1"), NULL, "2: 1");
    expect_chances("counted", WORDS("n=bonus + 1", "turn=5"), NULL, "6: 1");
    expect_chances("counted", WORDS("turn=5", "n=bonus + 1", "rain=yes"), NULL, "1: 1");
    expect_chances("look", WORDS("troops.hits=bonus", "troops=unit", "turn=3"), "troops.hits", "4: 1");
}

Test(odds, an_argument_throws_no_dice)
{
    expect_refusal(ask((RamrodOddsRequest){.procedure = "counted", .arguments = WORDS("n=fortune")}),
                   "not worked out until play");
    expect_refusal(ask((RamrodOddsRequest){.procedure = "counted", .arguments = WORDS("n=d6")}),
                   "must be a whole number");
}

Test(odds, a_mistake_in_a_sum_is_shown_in_its_place)
{
    const RamrodResult *const result =
        ask((RamrodOddsRequest){.procedure = "counted", .arguments = WORDS("n=1 + compny")});
    expect_refusal(result, "did you mean \"company\"");
    cr_expect_eq(result->messages->place.column, 5);
    expect_refusal(ask((RamrodOddsRequest){.procedure = "counted", .arguments = WORDS("n=7/2")}),
                   "rounded up");
}

Test(odds, an_argument_may_be_briefer_than_the_rules_allow)
{
    expect_chances("turned", WORDS("by=45"), NULL, "45: 1");
    expect_chances("turned", WORDS("by=west"), NULL, "270: 1");
    expect_chances("covered", WORDS("base=4in x 0"), NULL, "4: 1");
    expect_chances("covered", WORDS("base=0"), NULL, "0: 1");
    expect_chances("look", WORDS("troops=unit", "troops.save=2"), "d3 is troops.save", "no: 2/3, yes: 1/3");
    expect_chances("look", WORDS("troops=unit", "troops.melee=2"), "troops.melee", "2: 1");
    expect_chances("look", WORDS("troops=unit", "troops.melee=d2000000"), "1", "1: 1");
}

static bool refuse_to_compile(void *context, const RrProgress *progress)
{
    (void)context;
    return progress->activity != RR_COMPILING && progress->activity != RR_OPTIMISING;
}

Test(odds, other_arguments_need_no_other_module)
{
    setenv("XDG_CACHE_HOME", test_folder(), true);
    const RamrodHost never_compiling = {.overlay = host()->overlay, .watch = refuse_to_compile};
    RamrodOddsRequest request = {.procedure = "counted", .arguments = WORDS("n=1")};
    cr_assert_eq(kept(ask_of(&never_compiling, request))->status, RAMROD_CANCELLED);
    cr_assert_eq(ask(request)->status, RAMROD_DONE);
    request.arguments = WORDS("n=company + bonus", "turn=2");
    cr_expect_eq(answer_at(kept(ask_of(&never_compiling, request)), "mean")->real, 26);
}

Test(odds, a_scenario_lends_its_units)
{
    const RamrodOddsRequest request = {.rules.path = "examples/weehawken.rules",
                                       .procedure = "shoot",
                                       .arguments =
                                           WORDS("firer=Burr", "target=hamilton", "target.at=(18in,4in)")};
    const char *const found = chances_in(host(), request);
    cr_expect(strstr(found, "miss: 1/3,") != NULL || ends_with(found, "miss: 1/3"), "%s", found);
}

Test(odds, mistakes_say_what_to_do)
{
    const RamrodOddsRequest plain = {0};
    expect_refusal(volley(WORDS("range=3"), plain), "range=3in");
    expect_refusal(volley(WORDS("rang=3in"), plain), "did you mean \"range\"");
    expect_refusal(volley(WORDS("range=3in", "target.in_covr=yes"), plain), "did you mean \"in_cover\"");
    expect_refusal(volley(WORDS("range=3in", "target.in_cover=2"), plain), "yes or no");
    expect_refusal(volley(WORDS("range=3in", "firer.formation=colum"), plain), "did you mean \"column\"");
    expect_refusal(volley(WORDS("range=3in", "firer.figures=none"), plain), "cannot be none");
    expect_refusal(volley(WORDS("range=3in", "range=4in"), plain), "given twice");
    expect_refusal(volley(WORDS("range=3in", "turn=0"), plain), "count from 1");
    expect_refusal(volley(WORDS("3in"), plain), "NAME=VALUE");
    expect_refusal(volley(NO_WORDS, plain), "range=3in");
    expect_refusal(volley(WORDS("range=3in"), (RamrodOddsRequest){.of = "count(firer.side.units)"}),
                   "firer.side=Blue");
}

Test(odds, a_wrong_question_says_what_to_ask)
{
    const RamrodRules musketry = {.path = "tests/samples/musketry.rules"};
    expect_refusal(ask((RamrodOddsRequest){musketry, .procedure = "voley"}), "did you mean \"volley\"");
    expect_refusal(ask((RamrodOddsRequest){musketry, "volley", .arguments = WORDS("firer=Reglars")}),
                   "did you mean \"Regulars\"");
    expect_refusal(ask((RamrodOddsRequest){musketry, "volley", .arguments = WORDS("firer=Regulars")}),
                   "target=Redcoats");
    expect_refusal(ask((RamrodOddsRequest){.procedure = "look", .arguments = WORDS("troops=unit")}), "--of");
    expect_refusal(ask((RamrodOddsRequest){
                       .rules.path = "tests/samples/meeting.rules", .procedure = "game", .of = "winner"}),
                   "ramrod sim");
}

Test(odds, a_request_is_checked)
{
    expect_refusal(kept(ramrod_odds(host(), &(RamrodOddsRequest){0})), "name of a procedure");
    expect_refusal(ask((RamrodOddsRequest){.procedure = "luck", .is_exact = true, .samples = 5}),
                   "cannot go together");
    expect_refusal(ask((RamrodOddsRequest){.procedure = "luck", .samples = UINT64_MAX}), "too large");
}

/* ---- Sets ---- */

static const RamrodResult *assault(RamrodWords arguments, const char *of)
{
    const RamrodHost *const files =
        WITH_FILES("test.rules",
                   "rules \"Assault\"\n"
                   "unit { strength: 1 }\n"
                   "troop Foot\n"
                   "troop Guard { strength: 3, has \"Stubborn\" }\n"
                   "special \"Stubborn\" { modify assault.score -10 }\n"
                   "procedure assault(attackers: units, defender: unit, bonus: number = count(attackers)) {\n"
                   "  need \"Someone attacks\": any(attackers)\n"
                   "  roll score = d2 + sum(u.strength for u in attackers) + 100 * bonus\n"
                   "  defender.strength = score\n"
                   "  result score\n"
                   "}\n");
    return kept(ask_of(files, (RamrodOddsRequest){.procedure = "assault", .arguments = arguments, .of = of}));
}

static void expect_one_of_two(const RamrodResult *result, int64_t lower)
{
    cr_assert_eq(answer_at(result, "outcomes")->members.count, 2);
    cr_expect_eq(answer_at(result, "outcomes.0.result")->whole, lower);
    cr_expect_eq(answer_at(result, "outcomes.1.result")->whole, lower + 1);
}

Test(odds, members_are_listed)
{
    expect_one_of_two(assault(WORDS("attackers=Guard,Foot", "defender=Foot"), NULL), 205);
    expect_one_of_two(assault(WORDS("attackers=Foot", "defender=Guard", "bonus=0"), NULL), -8);
}

Test(odds, a_member_has_fields)
{
    expect_one_of_two(
        assault(WORDS("attackers=Foot, Foot", "attackers2.strength=7", "defender=Foot"), "defender.strength"),
        209);
}

Test(odds, a_need_is_a_negative_answer)
{
    const RamrodResult *const result = assault(WORDS("attackers=", "defender=Foot"), NULL);
    cr_expect_eq(result->status, RAMROD_NEGATIVE);
    expect_within(result->report, "Someone attacks");
}

Test(odds, a_set_must_be_given)
{
    expect_refusal(assault(WORDS("defender=Foot"), NULL), "attackers=A,B");
    expect_refusal(assault(NO_WORDS, NULL), "attackers=A,B");
}

Test(odds, a_troop_named_like_a_parameter_is_still_a_fresh_unit)
{
    const RamrodHost *const files =
        WITH_FILES("test.rules",
                   "rules Tanks\nunit { shells: 5 }\ntroop Tank\n"
                   "procedure fire(tank: unit, target: unit) { tank.shells -= 1; result target.shells }\n");
    cr_expect_str_eq(chances_in(files, (RamrodOddsRequest){.procedure = "fire",
                                                           .arguments = WORDS("tank=Tank", "target=Tank")}),
                     "5: 1");
}

/* ---- Output ---- */

Test(odds, the_table)
{
    const char *const text = volley(WORDS("range=3in"), (RamrodOddsRequest){0})->answers[RAMROD_TEXT];
    expect_within(text, "\n       1   33.33%    91.67%  ████████████████████████\n"
                        "       2   41.67%    58.33%  ██████████████████████████████\n");
    expect_within(text, "Mean 1.667");
}

Test(odds, explain_lists_only_what_applied)
{
    const char *const text =
        volley(WORDS("range=3in", "target.in_cover=yes"), (RamrodOddsRequest){.explains = true})
            ->answers[RAMROD_TEXT];
    expect_within(text, "volley.fire  -2 Target in cover, at musketry.rules:43\n");
    expect_within(text, "volley.fire  +1 Buck and Ball, at musketry.rules:63\n");
    cr_expect_null(strstr(text, "Long range"));
}

Test(odds, explain_says_how_often)
{
    const RamrodResult *const result = ask((RamrodOddsRequest){.procedure = "luck", .explains = true});
    expect_within(result->answers[RAMROD_TEXT], "+1 Lucky, 25.00% of the time");
    cr_expect_float_eq(answer_at(result, "modifiers.0.p")->real, 0.25, 1e-12);
}

/* ---- Hardships. What WORDS takes would be counted against an attempt. ---- */

static const RamrodResult *long_calculation(const RamrodHost *files)
{
    return ask_of(files, (RamrodOddsRequest){.procedure = "many",
                                             .arguments = {&(const char *){"n=2000"}, 1},
                                             .is_exact = true});
}

static const RamrodResult *long_sample(const RamrodHost *files)
{
    return ask_of(files, (RamrodOddsRequest){.procedure = "ruin", .samples = 1000000});
}

static const RamrodResult *exact_and_explained(const RamrodHost *files)
{
    return ask_of(files, (RamrodOddsRequest){.procedure = "everything",
                                             .arguments = {&(const char *){"turn=bonus + 1"}, 1},
                                             .is_exact = true,
                                             .explains = true,
                                             .formats[RAMROD_HTML] = true});
}

Test(odds, a_calculation_can_be_cancelled_part_way)
{
    cr_expect_null(
        expect_to_be_cancelled(host(), long_calculation, RR_CALCULATING, 10)->answers[RAMROD_JSON]);
}

Test(odds, a_sample_can_be_cancelled_part_way)
{
    cr_expect_null(expect_to_be_cancelled(host(), long_sample, RR_CALCULATING, 10)->answers[RAMROD_JSON]);
}

Test(odds, survives_lack_of_memory)
{
    cr_assert_eq(kept(exact_and_explained(host()))->status, RAMROD_DONE);
    expect_to_survive_lack_of_memory(host(), exact_and_explained, 60);
}

static const RamrodResult *by_program(const RamrodHost *files)
{
    return ask_of(files, (RamrodOddsRequest){.rules.path = "tests/data/odds-cases/roll-and-keep.rules",
                                             .procedure = "strike",
                                             .arguments = {&(const char *){"handful=4"}, 1},
                                             .is_exact = true});
}

static const RamrodResult *long_chain(const RamrodHost *files)
{
    static const char *const armies[] = {"attackers=300", "defenders=300"};
    return ask_of(files, (RamrodOddsRequest){.rules.path = "tests/data/odds-cases/long-invasion.rules",
                                             .procedure = "invade",
                                             .arguments = {armies, 2}});
}

Test(odds, a_program_survives_lack_of_memory_and_can_be_cancelled)
{
    cr_assert_eq(kept(by_program(host()))->status, RAMROD_DONE);
    expect_to_survive_lack_of_memory(host(), by_program, 30);
    cr_expect_null(expect_to_be_cancelled(host(), long_chain, RR_CALCULATING, 10)->answers[RAMROD_JSON]);
}

/* The engine alone, so that every one of its allocations and GMP's can be made to fail. */
typedef struct {
    Arena *arena;
    RrGame *game;
    int32_t procedure;
    RrOddsOptions options;
    RrOdds odds;
} EngineCall;

static EngineCall engine_call(const char *procedure)
{
    Compilation *const c = compilation_new(test_arena());
    const char *const path = arena_format(c->arena, "%stest.rules", test_folder());
    cr_assert(platform_create_file(path, RULES, strlen(RULES)));
    const RrModule *const module =
        load_rules(c, compile_rules(c, &(RulesRequest){.path = path}, NULL), SHORT_JOB);
    return (EngineCall){.game = rr_game_in(c->arena, module),
                        .procedure = rr_find_procedure(module, procedure),
                        .options = {.exact = true, .mean_unit = 1}};
}

static void call_engine(void *context)
{
    EngineCall *const call = context;
    call->odds = rr_odds_of_call(call->arena, call->game, call->procedure, &(RrValue){.whole = RR_DEFAULT},
                                 &call->options);
}

Test(odds, the_engine_leaves_nothing_wherever_memory_runs_out)
{
    EngineCall call = engine_call("ruin");
    WorkEnding ending = WORK_OUT_OF_MEMORY;
    int64_t point = 0;
    while (ending == WORK_OUT_OF_MEMORY) {
        call.arena = arena_new(NULL);
        watch_allocations(++point, true);
        ending = arena_run(call.arena, call_engine, &call);
        watch_allocations(0, false);
        if (ending == WORK_FINISHED)
            cr_expect_str_eq(call.odds.outcomes[1].exact, "127/1073741823");
        arena_free(call.arena);
        cr_assert_eq(usage_now().blocks, 0, "at point %jd", (intmax_t)point);
    }
    cr_expect_eq(ending, WORK_FINISHED);
    cr_expect_gt(point, 100);
}

static bool give_up(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    if (event->kind == RR_EVENT_MODIFIER)
        arena_abandon(((EngineCall *)context)->arena, WORK_CANCELLED);
    return false;
}

Test(odds, a_watcher_may_abandon_the_work)
{
    EngineCall call = engine_call("luck");
    call.options.watch = give_up;
    call.options.context = &call;
    watch_allocations(0, false);
    call.arena = arena_new(NULL);
    cr_expect_eq(arena_run(call.arena, call_engine, &call), WORK_CANCELLED);
    arena_free(call.arena);
    cr_expect_eq(usage_now().blocks, 0);
}

/* There are few different edits, so that few modules are compiled. The mean of d6 + N is (2N + 7) / 2. */
Test(odds, a_thousand_edits_leave_memory_level)
{
    enum { ROUNDS = 1000, EDITS = 8 };
    const char *const path = "edited.rules";
    watch_allocations(0, false);
    const Usage before = usage_now();
    for (int32_t round = 0; round < ROUNDS; round++) {
        const int32_t bonus = round % EDITS;
        char text[128], mean[64];
        snprintf(text, sizeof text,
                 "rules Edited\nprocedure shoot() { roll fire = d6 { +%d }; result fire }\n", bonus);
        snprintf(mean, sizeof mean, "\"exact_mean\": \"%d/2\"", 2 * bonus + 7);
        const RamrodHost editor = {.overlay = {&(RamrodFile){path, text, strlen(text)}, 1}};
        const RamrodResult *const checked = ramrod_check(&editor, &(RamrodCheckRequest){.paths = {&path, 1}});
        const RamrodResult *const odds =
            ask_of(&editor, (RamrodOddsRequest){.rules.path = path, .procedure = "shoot", .is_exact = true});
        cr_assert(checked->status == RAMROD_DONE && odds->status == RAMROD_DONE, "%s", odds->report);
        cr_assert_not_null(strstr(odds->answers[RAMROD_JSON], mean), "in round %d", round);
        ramrod_result_free(checked);
        ramrod_result_free(odds);
        const Usage now = usage_now();
        cr_assert(now.bytes == before.bytes && now.blocks == before.blocks && now.files == before.files &&
                      now.libraries == before.libraries,
                  "in round %d", round);
    }
}

Test(odds, text_that_means_something_else_is_warned_of_with_the_answer)
{
    const RamrodHost *const host = WITH_FILES("a.rules", "rules R\nprocedure best = highest(d8, d6)\n");
    const RamrodResult *const result =
        kept(ramrod_odds(host, &(RamrodOddsRequest){.rules.path = "a.rules", .procedure = "best"}));
    cr_expect_eq(result->status, RAMROD_DONE);
    expect_within(result->report, "highest(1, d8 + d6)");
}
