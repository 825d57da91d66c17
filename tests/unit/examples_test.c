/* The test operation: each way in which an example can fail says where, and what was found. */
#include "operations.h"

TestSuite(examples, OPERATION_FIXTURE);

static const char RULES[] =
    "rules \"Test\"\n"
    "deck pack { ace, king x 2 }\n"
    "procedure throw() { result d6 }\n"
    "procedure pick(player: side) {\n"
    "  choose way for player { left: result 1; right: result 2; back if no: result 3 }\n"
    "}\n"
    "procedure forever() { while d6 < 7 { }; result 0 }\n";

static const RamrodResult *run_examples(const RamrodHost *host)
{
    return ramrod_test(host, &(RamrodTestRequest){{.path = "test.rules"}});
}

Test(examples, each_failure_says_what_was_found)
{
    static const char *const cases[][2] = {
        {"dice 3; expect throw() is 4", "expected throw() is 4, but found 3"},
        {"dice 7; throw()", "the example gives 7, but the die has no such face"},
        {"throw()", "this needs another die"},
        {"dice 1, 2, 3; throw()", "dice left over: 2, 3"},
        {"pick(Blue)", "this needs a choice"},
        {"choices back; pick(Blue)", "the example gives back, but that is not one of the options"},
        {"choices left, right; pick(Blue)", "choices left over: right"},
        {"dice ace, ace; draw(pack); draw(pack)", "that card is not in the deck"},
        {"odds pick(Blue) { 1: 1/3, 2: 2/3 }", "expected the chance of 1 to be 1/3, but found 1/2"},
        {"odds forever() { 0: 1 }", "this loop can go on for ever"},
    };
    Text text = {.arena = test_arena()};
    text_add(&text, RULES);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        text_format(&text, "example \"Case %zu\" { %s }\n", i, cases[i][0]);
    text_add(&text, "example \"Sound\" { dice 2; expect throw() is 2 }\n");

    const RamrodResult *const result = kept(run_examples(WITH_FILES("test.rules", text.bytes)));
    const char *const said = result->answers[RAMROD_TEXT];
    cr_expect_eq(result->status, RAMROD_NEGATIVE);
    cr_assert_eq(result->message_count, COUNT_OF(cases));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_within(result->messages[i].text, arena_format(test_arena(), "\"Case %zu\" fails", i));
        expect_within(result->messages[i].text, cases[i][1]);
        expect_within(said, arena_format(test_arena(), "test.rules:%zu:", i + 8));
    }
    cr_expect_null(strstr(said, "remove example"));
    expect_within(said, "the options are left, right");
    expect_within(said, "the odds are { 1: 1/2, 2: 1/2 }");
    expect_within(said, "1 example passed, 10 failed");
}

static const char DRY[] = "variant Dry of \"tests/samples/musketry\"\nremove special \"Buck and Ball\"\n";

Test(examples, a_variant_is_told_how_to_drop_an_example)
{
    expect_within(kept(run_examples(WITH_FILES("test.rules", DRY)))->answers[RAMROD_TEXT],
                  "remove example \"Buck and Ball at close range\"");
}

Test(examples, survive_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("test.rules", DRY), run_examples, 200);
}

Test(examples, can_be_cancelled)
{
    expect_to_be_cancelled(WITH_FILES("test.rules", DRY), run_examples, RR_CALCULATING, 2);
}

static const char *failure_under(const char *changes)
{
    static const char base[] =
        "rules B\nsetting bonus: 0\nprocedure hit { roll fire = d6 + bonus; result fire }\n"
        "procedure save { roll luck = d6; result luck }\n"
        "example Hit { dice 3; expect hit() is 3 }\n";
    const char *const variant = arena_format(test_arena(), "variant V of \"b\"\n%s", changes);
    return kept(run_examples(WITH_FILES("b.rules", base, "test.rules", variant)))->answers[RAMROD_TEXT];
}

Test(examples, the_change_that_fails_an_inherited_example_is_named)
{
    const char *const one = failure_under("rule A { modify save.luck +1 }\nrule B { modify hit.fire +1 }\n");
    expect_within(one, "test.rules:3:1: note: this change makes it fail");
    expect_within(one, "restate example \"Hit\" { expect hit() is 3 }");
    /* To undo either of these would not be enough. */
    expect_within(
        failure_under(
            "rule A { modify save.luck +1 }\nchange setting bonus: 2\nrule B { modify hit.fire +1 }\n"),
        "test.rules:3:1: note: this change makes it fail");
}
