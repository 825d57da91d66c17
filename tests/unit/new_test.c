/* The new operation. */
#include "operations.h"

TestSuite(new, OPERATION_FIXTURE);

static const RamrodResult *start(const RamrodHost *host, RamrodNewKind kind, const char *name,
                                 const char *base)
{
    return kept(ramrod_new(host, &(RamrodNewRequest){kind, name, base}));
}

static void expect_sound(const RamrodResult *started)
{
    cr_assert_eq(started->status, RAMROD_DONE, "%s", started->report);
    const RamrodHost host = {.overlay = started->files};
    for (size_t i = 0; i < started->files.count; i++) {
        const char *const path = started->files.items[i].path;
        cr_expect_str_empty(kept(ramrod_check(&host, &(RamrodCheckRequest){.paths = WORDS(path)}))->report);
        cr_expect_eq(kept(ramrod_format(&host, &(RamrodFormatRequest){path}))->status, RAMROD_DONE);
    }
}

Test(new, rules_come_with_a_scenario_and_nothing_is_written)
{
    const RamrodResult *const started = start(&(RamrodHost){0}, RAMROD_NEW_RULES, "nowhere/mill-ford", NULL);
    expect_sound(started);
    cr_assert_eq(started->files.count, 2);
    cr_expect_str_eq(started->files.items[1].path, "nowhere/mill-ford-trial.rules");
    expect_within(started->files.items[0].bytes, "rules \"Mill ford\"");
    expect_within(started->files.items[1].bytes, "using \"mill-ford\"");
}

Test(new, a_start_is_fitted_to_any_rules)
{
    const RamrodHost disk = {0};
    const RamrodWords bases = WORDS("duel", "war-of-1812", "tests/samples/firing-line", "tests/samples/dice");
    for (size_t i = 0; i < bases.count; i++) {
        const RamrodFile files[] = {*start(&disk, RAMROD_NEW_SCENARIO, "a", bases.items[i])->files.items,
                                    *start(&disk, RAMROD_NEW_VARIANT, "b", bases.items[i])->files.items};
        const RamrodCheckRequest both = {.paths = WORDS("a.rules"), .variants = WORDS("b.rules")};
        cr_expect_eq(kept(ramrod_check(&(RamrodHost){.overlay = {files, 2}}, &both))->status, RAMROD_DONE);
        if (i == 0) {
            expect_within(files->bytes, "unit \"Blue left\": Leader");
            expect_within(files->bytes, "using \"duel\"");
        }
    }
}

Test(new, the_base_may_be_unsaved)
{
    const RamrodHost *const host = WITH_FILES("mine.rules", "rules Mine\ntroop Pikes\n");
    expect_within(start(host, RAMROD_NEW_SCENARIO, "a", "mine")->files.items->bytes, ": Pikes");
}

Test(new, an_unsaved_file_keeps_its_name)
{
    const RamrodResult *const result =
        start(WITH_FILES("a.rules", "precious"), RAMROD_NEW_VARIANT, "a", NULL);
    cr_expect(result->status == RAMROD_FAILED && result->files.count == 0);
    expect_within(result->report, "there is already a file called \"a.rules\"");
}

static const RamrodResult *start_rules(const RamrodHost *host)
{
    return ramrod_new(host, &(RamrodNewRequest){RAMROD_NEW_RULES, "mill-ford", NULL});
}

Test(new, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&(RamrodHost){0}, start_rules, 40);
}
