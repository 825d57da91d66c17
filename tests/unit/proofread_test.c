/* The proofreader's warnings, at the edges that tests/language leaves out. */
#include "operations.h"

TestSuite(proofread, OPERATION_FIXTURE);

static const RamrodResult *check(const char *body)
{
    const char *const text = arena_format(test_arena(), "rules \"Trial\"\n%s\n", body);
    return kept(
        ramrod_check(WITH_FILES("trial.rules", text), &(RamrodCheckRequest){.paths = WORDS("trial.rules")}));
}

static void expect_silence(const char *body)
{
    const RamrodResult *const result = check(body);
    cr_expect_eq(result->message_count, 0, "%s", result->report);
}

/* It must be the only one, and have those words in its text or its hints. */
static void expect_warning(const char *body, const char *name, const char *words)
{
    const RamrodResult *const result = check(body);
    cr_assert_eq(result->message_count, 1, "%s", result->report);
    cr_assert_not(result->messages->is_error, "%s", result->report);
    cr_expect_str_eq(result->messages->name, name);
    expect_within(result->report, words);
}

static const char *roll_with(const char *modifiers, const char *test)
{
    return arena_format(test_arena(),
                        "procedure shoot(far: flag, dark: flag) {\n  roll fire = d6 { %s }\n  result %s\n}",
                        modifiers, test);
}

Test(proofread, a_limit_acts_after_a_bonus_that_is_written_after_it)
{
    expect_warning(roll_with("at most 6, +2", "fire is 7+"), "never-true", "always 3-6");
}

Test(proofread, a_floor_acts_after_a_penalty_that_is_written_after_it)
{
    expect_warning(roll_with("at least 1, -2", "fire is up to 0"), "never-true", "always 1-4");
}

Test(proofread, a_situation_takes_its_modifiers_in_the_order_that_they_act)
{
    expect_warning(roll_with("at least 1, \"Far\": -3 if far", "fire is 4+"), "impossible-roll",
                   "the roll gives 1-3 then");
}

Test(proofread, a_roll_that_can_just_succeed_is_left_alone)
{
    expect_silence(roll_with("-1 if far, -1 if dark", "fire is 4+"));
}

Test(proofread, a_score_that_must_be_beaten_is_one_higher)
{
    expect_warning(roll_with("\"Far\": -2 if far", "fire > 4"), "impossible-roll", "can never be 5+");
    expect_warning(roll_with("\"Far\": -2 if far", "4 < fire"), "impossible-roll", "can never be 5+");
    expect_silence(roll_with("\"Far\": -2 if far", "4 <= fire"));
}

Test(proofread, only_the_modifiers_that_it_takes_are_named)
{
    expect_warning(roll_with("\"Far\": -1 if far, \"Dark\": -3 if dark", "fire is 4+"), "impossible-roll",
                   "can never be 4+ with \"Dark\" [");
}

Test(proofread, a_reroll_does_not_widen_a_roll)
{
    expect_warning(roll_with("reroll 1", "fire is 7+"), "never-true", "always 1-6");
}

Test(proofread, a_factor_written_twice_is_a_double_bonus_but_a_limit_is_not)
{
    expect_warning(roll_with("\"Far\": * 2 if far, \"Distant\": * 2 if far", "fire"), "double-bonus",
                   "this repeats \"Far\"");
    expect_silence(roll_with("\"Far\": at most 4 if far, \"Distant\": at most 4 if far", "fire"));
}

Test(proofread, a_setting_may_have_any_value_however_deep_it_lies)
{
    expect_warning("procedure lucky() = d6 > (3 + 4) * 2", "never-true", "always 1-6");
    expect_silence("setting edge: 4\nprocedure lucky() = d6 > (3 + edge) * 2");
}

Test(proofread, both_branches_of_a_conditional_bound_its_value)
{
    expect_warning("procedure odd(far: flag) {\n  let score = if far then 5 else 3\n  result score > 5\n}",
                   "never-true", "always 3-5");
}

Test(proofread, kept_dice_bound_a_roll)
{
    expect_warning("procedure best() {\n  roll dash = highest(2, 3d6)\n  result dash is 13+\n}", "never-true",
                   "always 2-12");
}

Test(proofread, the_filter_of_a_query_is_a_condition)
{
    expect_warning("unit { hits: 0 }\nprocedure tired() = count(u in units where u.hits > 3 and u.hits < 2)",
                   "never-true", "contradicts itself");
}

Test(proofread, an_overlap_points_at_both_rows_and_does_not_fail_the_check)
{
    const RamrodResult *const result = check("table luck() on d6 {\n  1-4: result 0\n  3-6: result 1\n}");
    cr_expect_eq(result->status, RAMROD_DONE);
    cr_assert_eq(result->message_count, 1, "%s", result->report);
    cr_expect_str_eq(result->messages->text, "3-4 fits two rows");
    cr_expect_eq(result->messages->place.line, 4);
    cr_assert_eq(result->messages->remark_count, 1);
    cr_expect_eq(result->messages->remarks->place.line, 3);
}
