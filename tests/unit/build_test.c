/* The build and save operations. */
#include "operations.h"

#include "support/files.h"

#include <stdlib.h>

TestSuite(build, OPERATION_FIXTURE);

static const RamrodResult *build_library(const RamrodHost *host)
{
    return ramrod_build(host, &(RamrodBuildRequest){.rules.path = "rules/duel.rules", .folder = "out"});
}

static const RamrodResult *build_source(const RamrodHost *host)
{
    return ramrod_build(
        host, &(RamrodBuildRequest){.rules.path = "tests/samples/meeting.rules", .leaves_out_library = true});
}

static const char *text_of(const char *path)
{
    return own_text(test_arena(), platform_read_file(path, SIZE_MAX, &(size_t){0}));
}

static const RamrodResult *save(const char *path, const char *text, RamrodSaving saving)
{
    return kept(ramrod_save(&(RamrodHost){0}, &(RamrodSaveRequest){{path, text, strlen(text)}, saving}));
}

Test(build, gives_its_files_and_writes_none)
{
    setenv("RAMROD_CC", "tcc", true);
    const RamrodFiles files = kept(build_library(&(RamrodHost){0}))->files;
    cr_assert_eq(files.count, 3);
    cr_expect_str_eq(files.items[0].path, "out/duel.c");
    cr_expect_str_eq(files.items[1].path, "out/duel.h");
    cr_expect(memcmp(files.items[2].bytes, "\177ELF", 4) == 0);
    cr_expect_not(platform_name_is_taken("out"));
}

Test(build, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&(RamrodHost){0}, build_source, 40);
}

Test(build, a_cancelled_compiler_leaves_no_folder)
{
    const char *const cache = test_folder();
    setenv("XDG_CACHE_HOME", cache, true);
    expect_to_be_cancelled(&(RamrodHost){0}, build_library, RR_OPTIMISING, 3);
    const StringList left =
        files_in(compilation_new(test_arena()), arena_format(test_arena(), "%sramrod/", cache));
    cr_expect_eq(left.count, 2, "only . and ..");
}

Test(build, only_rules_are_saved_over_rules)
{
    const char *const path = arena_format(test_arena(), "%sa.rules", test_folder());
    cr_expect_eq(save(path, "first", RAMROD_SAVE_NEW_FILE)->status, RAMROD_DONE);
    cr_expect_eq(save(path, "second", RAMROD_SAVE_NEW_FILE)->status, RAMROD_FAILED);
    expect_within(save(path, "third", RAMROD_SAVE_RESULT)->report, "holds rules");
    cr_expect_str_eq(text_of(path), "first");
    cr_expect_eq(save(path, "tidied", RAMROD_SAVE_RULES)->status, RAMROD_DONE);
    cr_expect_str_eq(text_of(path), "tidied");
}

Test(build, only_what_is_built_gets_a_folder_made_for_it)
{
    const char *const path = arena_format(test_arena(), "%sa/b/c.txt", test_folder());
    expect_within(save(path, "", RAMROD_TRY_ONLY)->report, "its folder does not exist");
    expect_within(save(path, "", RAMROD_SAVE_RESULT)->report, "its folder does not exist");
    cr_expect_eq(save(path, "built", RAMROD_SAVE_BUILT)->status, RAMROD_DONE);
    cr_expect_eq(save(path, "tried", RAMROD_TRY_ONLY)->status, RAMROD_DONE);
    cr_expect_str_eq(text_of(path), "built");
}
