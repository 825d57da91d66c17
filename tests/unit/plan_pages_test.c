/* Battle plans, as `print` gives them. */
#include "sheets.h"

#include <string.h>

TestSuite(plan_pages, OPERATION_FIXTURE);

static const char RAID[] =
    "scenario \"Raid\" using \"one-hour\"\n"
    "area Mill { at: (18\", 28\"), radius: 3\" }\n"
    "side Blue { unit Foot: Infantry { at: (4\", 3\") }; unit Horse: Cavalry { at: (30\", 3\") } }\n"
    "side Red { unit Guard: Infantry { at: (32\", 34\") } }\n"
    "plan \"Hook <left>\" for Blue {\n"
    "  all: advance to Mill\n"
    "  Horse: hold until turn is 3 then attack Guard\n"
    "}\n"
    "plan \"Slip away\" for Red { all: withdraw to Mill if Guard.hits > 5 }\n";

static const char *raid_page(void)
{
    return answer(WITH_FILES("raid.rules", RAID), file("raid.rules"), RAMROD_HTML);
}

Test(plan_pages, each_plan_is_on_its_own_page_and_no_other)
{
    const char *const page = raid_page(), *const opening = "<div class=\"part plan\">";
    cr_assert_eq(occurrences(page, opening), 2);
    const char *const second = strstr(page, opening), *const red = strstr(second + 1, opening);
    const char *const blue = arena_copy(test_arena(), second, (size_t)(red - second));
    expect_none(arena_copy(test_arena(), page, (size_t)(second - page)),
                WORDS("Hook", "Slip away", "class=\"arrow"));
    expect_all(blue, WORDS("Hook &lt;left&gt;", "<b>A1</b> advance to Mill", "then <b>B2</b> attack Guard",
                           "arrow advance\"><title>A1", "arrow attack\"><title>B2"));
    cr_expect_eq(occurrences(blue, "class=\"arrow "), 2);
    expect_none(blue, WORDS("Slip away", "arrow withdraw"));
    expect_all(red, WORDS("Slip away", "While ", "arrow withdraw"));
    expect_none(red, WORDS("Hook", "arrow attack", "arrow advance"));
}

/* Horse has its own line, so the arrow for `all` starts at Foot alone. */
Test(plan_pages, an_arrow_starts_at_the_units_that_obey_it)
{
    const char *const page = raid_page(), *const opening = "<title>A1</title><path class=\"halo\" d=\"M";
    const char *const start = strstr(page, opening) + strlen(opening);
    const char *const place = arena_copy(test_arena(), start, strcspn(start, "L"));
    expect_within(page, arena_format(test_arena(), "translate(%s) rotate(0)\"><title>Foot", place));
}
