/* The format operation. syntax_test.c checks on every shipped file that it keeps the meaning. */
#include "operations.h"

TestSuite(format, OPERATION_FIXTURE);

static const RamrodResult *format(const RamrodHost *host)
{
    return ramrod_format(host, &(RamrodFormatRequest){"a.rules"});
}

static void expect_tidied(const char *text, const char *tidy)
{
    const RamrodResult *const result = kept(format(WITH_FILES("a.rules", text)));
    cr_expect_eq(result->status, RAMROD_NEGATIVE);
    cr_expect_str_eq(result->answers[RAMROD_TEXT], tidy);
    cr_expect_eq(kept(format(WITH_FILES("a.rules", tidy)))->status, RAMROD_DONE);
}

Test(format, columns_are_kept_and_mended_but_stray_gaps_close)
{
    expect_tidied(
        "rules R\ntroop Foot  { pace: 6\" }\ntroop Horse { pace: 12\" }\n\ntroop    Guns { pace:   4\" }\n"
        "weapon Rifle {\n  close: up to 6\"\n  long:  up to 17\"\n  extreme: up to 24\"\n}\n",
        "rules R\ntroop Foot  { pace: 6\" }\ntroop Horse { pace: 12\" }\n\ntroop Guns { pace: 4\" }\n"
        "weapon Rifle {\n  close:   up to 6\"\n  long:    up to 17\"\n  extreme: up to 24\"\n}\n");
}

Test(format, a_chart_is_lined_up_by_what_a_reader_sees)
{
    expect_tidied("rules R\nchart c(k: k) {\n|Jäger|½|\n|足軽|10|\n}",
                  "rules R\nchart c(k: k) {\n  | Jäger | ½  |\n  | 足軽  | 10 |\n}\n");
}

Test(format, a_hyphen_stays_in_a_name_in_an_army_list)
{
    expect_tidied("rules R\ntroop T {  may take one Anti-tank Rifle for 5 }\n",
                  "rules R\ntroop T { may take one Anti-tank Rifle for 5 }\n");
}

Test(format, a_mistake_gives_no_text)
{
    const RamrodResult *const result = kept(format(WITH_FILES("a.rules", "rules  R\ntroop {\n")));
    cr_expect(result->status == RAMROD_FAILED && result->answers[RAMROD_TEXT] == NULL);
}

Test(format, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("a.rules", "rules  R\ntroop J\xE4ger{pace:6in}\n"), format,
                                     40);
}
