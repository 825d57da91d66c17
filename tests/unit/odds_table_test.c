/* Tables of odds, and joint chances. Every figure expected here is counted by hand. */
#include "operations.h"

TestSuite(odds_table, OPERATION_FIXTURE);

static const RamrodHost *host(void)
{
    return WITH_FILES(
        "test.rules",
        "rules Test\n"
        "setting needs: 4\n"
        "setting wet: no\n"
        "unit { shots: 1, hidden: no }\n"
        "troop Foot {}\n"
        "troop \"=Old, Guard\" { shots: 2 }\n"
        "procedure fire(firer: unit, range: length) {\n"
        "  need \"In range\": range <= 4\"\n"
        "  roll hits = firer.shots d6 each needs+ { -1 if range > 2\"; -1 if wet }\n"
        "  result hits\n"
        "}\n"
        "procedure twice(part: halves) = part * 2\n"
        "table nerve(bonus: number) on d4 { +bonus; up to 2: result routs; 3+: result stands }\n",
        "keen.rules", "variant Keen of \"test.rules\"\nrule Keen { modify fire.hits +1 }\n");
}

static const RamrodResult *ask_of(const RamrodHost *files, RamrodOddsRequest request)
{
    request.rules.path = "test.rules";
    request.formats[RAMROD_TEXT] = request.formats[RAMROD_JSON] = true;
    request.formats[RAMROD_CSV] = request.formats[RAMROD_HTML] = true;
    return ramrod_odds(files, &request);
}

#define ASK(...) kept(ask_of(host(), (RamrodOddsRequest){__VA_ARGS__}))

Test(odds_table, two_sweeps_make_a_grid_of_means)
{
    const RamrodResult *const result =
        ASK(.procedure = "fire", .sweeps = WORDS("firer=all", "range=2in..6in:2in"));
    expect_within(result->answers[RAMROD_TEXT], "  firer          2in    4in  6in\n"
                                                "  Foot         0.500  0.333    –\n"
                                                "  =Old, Guard  1.000  0.667    –\n");
    expect_within(result->answers[RAMROD_CSV], "firer,range,mean,chance of 0,chance of 1,chance of 2,unmet\n"
                                               "Foot,2in,0.5,0.5,0.5,0,\n");
    expect_within(result->answers[RAMROD_CSV], "\"'=Old, Guard\",2in,1,0.25,0.5,0.25,\n");
    expect_within(result->answers[RAMROD_HTML], "62%)\">1.000</td>");
    expect_within(answer_at(result, "cells.2.unmet")->text, "In range");
    cr_expect_float_eq(answer_at(result, "cells.4.odds.mean")->real, 2.0 / 3, 1e-12);
    cr_expect_float_eq(answer_at(result, "grids.0.rows.0.values.1")->real, 1.0 / 3, 1e-12);
}

Test(odds_table, settings_and_halves_can_be_swept)
{
    expect_within(ASK(.procedure = "fire", .arguments = WORDS("firer=Foot", "range=1in"), .of = "result > 0",
                      .sweeps = WORDS("needs=2,6", "wet=all"))
                      ->answers[RAMROD_TEXT],
                  "  2      83.33%  66.67%\n  6      16.67%   0.00%\n");
    expect_within(ASK(.procedure = "twice", .sweeps = WORDS("part=½..1½:½"))->answers[RAMROD_TEXT],
                  "  0.5   1.000\n  1     2.000\n  1.5   3.000\n");
}

Test(odds_table, named_results_go_across)
{
    expect_within(ASK(.procedure = "nerve", .sweeps = WORDS("bonus=2,1"))->answers[RAMROD_TEXT],
                  "  bonus   routs   stands\n  2       0.00%  100.00%\n  1      25.00%   75.00%\n");
}

Test(odds_table, a_variant_stands_beside_the_rules)
{
    expect_within(
        ASK(.procedure = "fire", .arguments = WORDS("firer=Foot", "range=1in"), .against = "keen.rules")
            ->answers[RAMROD_TEXT],
        "as written  with Keen   change\n"
        "  0           50.00%     33.33%  -16.67%\n");
    expect_within(ASK(.procedure = "fire", .arguments = WORDS("firer=Foot"), .sweeps = WORDS("range=3in"),
                      .against = "keen.rules")
                      ->answers[RAMROD_TEXT],
                  "  3in         0.333      0.500  +0.167\n");
}

Test(odds_table, another_version_stands_beside_the_rules)
{
    static const char old[] =
        "rules Test\nsetting needs: 4\ntroop Foot {}\n"
        "procedure fire(firer: unit, range: length) { roll hits = 3d6 each needs+; result hits }\n";
    const RamrodVersion beside = {.rules = {"test.rules", .settings = WORDS("needs=6")},
                                  .overlay = {&(RamrodFile){"test.rules", old, sizeof old - 1}, 1},
                                  .name = "Monday"};
    expect_within(ASK(.procedure = "fire", .arguments = WORDS("firer=Foot", "range=1in"),
                      .sweeps = WORDS("needs=5"), .beside = beside)
                      ->answers[RAMROD_TEXT],
                  "  needs  Monday  as written  change\n"
                  "  5       1.000       0.333  -0.667\n");
}

Test(odds_table, rules_that_go_wrong_spoil_only_their_cell)
{
    const RamrodResult *result =
        ASK(.procedure = "twice", .of = "6 / result rounded down", .sweeps = WORDS("part=0,1"));
    cr_expect_eq(result->status, RAMROD_DONE);
    expect_within(answer_at(result, "cells.0.unmet")->text, "the rules go wrong");
    cr_expect_float_eq(answer_at(result, "cells.1.odds.mean")->real, 3, 1e-12);
    result = ASK(.procedure = "twice", .of = "6 / result rounded down", .sweeps = WORDS("part=0"));
    cr_expect_eq(result->status, RAMROD_FAILED);
    expect_within(result->report, "this is for part=0");
}

Test(odds_table, several_values_have_joint_chances)
{
    const RamrodResult *const result =
        ASK(.procedure = "fire", .arguments = WORDS("firer=Foot", "firer.shots=2", "range=1in"),
            .of = "if result > 0 then range else none, max(result, 1), result is 1", .is_exact = true);
    expect_within(result->answers[RAMROD_CSV], "\nnone,1,no,0.25,1/4\n1,1,yes,0.5,1/2\n1,2,no,0.25,1/4\n");
    cr_expect_str_eq(answer_at(result, "of.1")->text, "max(result, 1)");
    cr_expect_eq(answer_at(result, "outcomes.2.values.1")->whole, 2);
}

Test(odds_table, mistakes_are_explained)
{
    const char *const cases[][2] = {{"range", "its values"},     {"range=all", "2in..12in:2in"},
                                    {"rnage=1in", "\"range\"?"}, {"range=1in,woods", "for range=woods"},
                                    {"firer=all", "is swept"},   {"range=1in..5000in", "combinations"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const RamrodResult *const result =
            ASK(.procedure = "fire", .arguments = WORDS("firer=Foot"), .sweeps = WORDS(cases[i][0]));
        cr_expect_eq(result->status, RAMROD_FAILED);
        expect_within(result->report, cases[i][1]);
    }
    expect_within(ASK(.procedure = "fire", .of = "1, 2, 3, 4, 5")->report, "at most 4");
    expect_within(ASK(.procedure = "fire", .against = "keen.rules", .explains = true)->report,
                  "one situation");
    cr_expect_eq(
        ASK(.procedure = "fire", .arguments = WORDS("firer=Foot"), .sweeps = WORDS("range=9in"))->status,
        RAMROD_NEGATIVE);
}

static const RamrodResult *whole_table(const RamrodHost *files)
{
    static const char *const sweeps[] = {"firer=all", "range=2in,6in"};
    return ask_of(files,
                  (RamrodOddsRequest){.procedure = "fire", .sweeps = {sweeps, 2}, .against = "keen.rules"});
}

Test(odds_table, survives_lack_of_memory_and_can_be_cancelled)
{
    cr_assert_eq(kept(whole_table(host()))->status, RAMROD_DONE);
    expect_to_survive_lack_of_memory(host(), whole_table, 20);
    cr_expect_null(expect_to_be_cancelled(host(), whole_table, RR_CALCULATING, 3)->answers[RAMROD_JSON]);
}
