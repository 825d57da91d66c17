/* The check operation, and the overlay that it reads through. */
#include "operations.h"

#include "platform/files.h"

TestSuite(check, OPERATION_FIXTURE);

static const char BASE[] = "rules \"Base\"\nprocedure shoot() {\n  roll fire = d6\n  result fire\n}\n";
static const char MISSPELT[] = "variant \"Club\" of \"base\"\nrule \"Rain\" {\n  modify shoot.fier -1\n}\n";

static const RamrodResult *check(const RamrodHost *host, RamrodWords paths)
{
    return kept(ramrod_check(host, &(RamrodCheckRequest){.paths = paths}));
}

static const char *saved(const char *folder, const char *name, const char *text)
{
    const char *const path = arena_format(test_arena(), "%s%s", folder, name);
    cr_assert(platform_create_file(path, text, strlen(text)));
    return path;
}

Test(check, sound_rules_get_no_message)
{
    const RamrodResult *const result = check(&(RamrodHost){0}, WORDS("rules/duel.rules"));
    cr_expect_eq(result->status, RAMROD_DONE);
    cr_expect_eq(result->message_count, 0);
    cr_expect_str_empty(result->report);
}

Test(check, a_message_has_both_ends_of_its_place_and_a_hint)
{
    const RamrodResult *const result =
        check(WITH_FILES("base.rules", BASE, "club.rules", MISSPELT), WORDS("club.rules"));
    cr_assert_eq(result->status, RAMROD_FAILED);
    cr_assert_eq(result->message_count, 1);
    const RamrodPlace place = result->messages->place;
    cr_expect_str_eq(place.path, "club.rules");
    cr_expect(place.line == 3 && place.column == 16 && place.end_line == 3 && place.end_column == 20);
    expect_within(result->messages->remarks->text, "did you mean \"fire\"?");
    expect_within(result->report, "club.rules:3:16: error:");
}

Test(check, unsaved_text_hides_the_file_by_any_path_to_it)
{
    const char *const folder = test_folder(), *const path = saved(folder, "base.rules", "not rules at all");
    const RamrodHost *const host = WITH_FILES(arena_format(test_arena(), "%s./base.rules", folder), BASE);
    cr_expect_eq(check(&(RamrodHost){0}, WORDS(path))->status, RAMROD_FAILED);
    cr_expect_eq(check(host, WORDS(path))->status, RAMROD_DONE);
}

Test(check, a_saved_file_finds_an_unsaved_import)
{
    const char *const folder = test_folder(), *const path = saved(folder, "club.rules", MISSPELT);
    const RamrodHost *const host = WITH_FILES(arena_format(test_arena(), "%sbase.rules", folder), BASE);
    expect_within(check(host, WORDS(path))->report, "did you mean \"fire\"?");
}

Test(check, an_unsaved_file_is_suggested)
{
    const RamrodHost *const host =
        WITH_FILES("skirmish.rules", BASE, "club.rules", "variant V of \"skirmsh\"\n");
    expect_within(check(host, WORDS("club.rules"))->report, "did you mean \"skirmish\"?");
}

Test(check, unsaved_text_may_lean_on_the_shipped_rules)
{
    const RamrodHost *const host = WITH_FILES("nowhere/club.rules", "variant \"Club\" of \"duel\"\n");
    cr_expect_eq(check(host, WORDS("nowhere/club.rules"))->status, RAMROD_DONE);
}

Test(check, a_fault_in_a_shared_base_is_told_once)
{
    const RamrodHost *const host =
        WITH_FILES("base.rules", "rules B\nprocedure p() = nothing_known\n", "a.rules",
                   "variant A of \"base\"\n", "b.rules", "variant B2 of \"base\"\n");
    cr_expect_eq(check(host, WORDS("a.rules", "b.rules"))->message_count, 1);
}

Test(check, a_name_that_is_not_utf8_still_gives_json)
{
    const RamrodResult *const result = kept(
        ramrod_check(WITH_FILES("caf\xE9.rules", "rules"),
                     &(RamrodCheckRequest){.paths = WORDS("caf\xE9.rules"), .formats[RAMROD_JSON] = true}));
    cr_expect_str_eq(answer_at(result, "messages.0.file")->text, "caf?.rules");
    cr_expect_str_empty(result->report);
}

static const RamrodResult *check_army(const RamrodHost *host)
{
    static const char *const paths[] = {"tests/data/rosters/army.rules", "examples/weehawken.rules",
                                        "missing"};
    return ramrod_check(
        host, &(RamrodCheckRequest){.paths = {paths, COUNT_OF(paths)}, .formats[RAMROD_JSON] = true});
}

Test(check, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&(RamrodHost){0}, check_army, 60);
}

Test(check, can_be_cancelled)
{
    expect_to_be_cancelled(&(RamrodHost){0}, check_army, RR_READING, 2);
}
