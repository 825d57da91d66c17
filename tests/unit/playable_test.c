/* The page that plays a scenario, filled into a stand-in for the web build's blank. */
#include "operations.h"

TestSuite(playable, OPERATION_FIXTURE);

static const char blank[] =
    "<p>before</p><script type=\"application/json\" id=\"scenario\"></script><p>after</p>";
static const char scenario[] = "scenario \"</script><b>\"\nturns: 1\nside Blue { unit Scout }\n";

static const RamrodResult *fill(const RamrodHost *host)
{
    return ramrod_playable(host,
                           &(RamrodPlayableRequest){.rules = {.path = "a.rules"}, .blank = "blank.html"});
}

Test(playable, the_scenario_stays_inside_its_element)
{
    const char *const page =
        kept(fill(WITH_FILES("a.rules", scenario, "blank.html", blank)))->answers[RAMROD_HTML];
    const char *const start = "id=\"scenario\">{\"title\":\"<\\/script><b>\",\"rules\":\"scenario ";
    expect_within(page, start);
    cr_assert_not_null(page);
    expect_within(page, "\"sheets\":\"\\u003c!DOCTYPE html>");
    cr_expect_str_eq(strstr(page, "</script"), "</script><p>after</p>");
}

Test(playable, says_what_is_lacking)
{
    expect_within(kept(fill(WITH_FILES("a.rules", scenario)))->report, "engine has not been built");
    expect_within(kept(fill(WITH_FILES("a.rules", scenario, "blank.html", "<p>")))->report,
                  "no place for a scenario");
    cr_expect_eq(kept(fill(WITH_FILES("a.rules", "rules \"A\"\n", "blank.html", blank)))->status,
                 RAMROD_FAILED);
}

Test(playable, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("a.rules", scenario, "blank.html", blank), fill, 10);
}
