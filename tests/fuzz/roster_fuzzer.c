/* Takes any bytes as a scenario's CSV roster, and writes back what it could read. */
#include "files.h"

#include "print/sheet/sheet.h"

#include <string.h>

static const char SCENARIO[] = "scenario Muster using \"army\"\n"
                               "side Blue { units from \"roster.csv\" }\n"
                               "side Red { units from \"roster.csv\" }\n";

static const char *rewritten(Compilation *c, GivenFile roster)
{
    const GivenFile files[] = {text_file("muster.rules", SCENARIO), roster, {0}};
    const Ruleset *rules = check_given(c, files);
    /* Counts of 0 can leave no units, and a roster of headings alone is refused. */
    const bool has_units = rules != NULL && family_of(rules, RR_FAMILY_UNIT)->members.count > 0;
    return has_units ? roster_csv(c->arena, rules) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Compilation *c = compilation_new(NULL);
    const char *once = rewritten(c, (GivenFile){"roster.csv", (const char *)data, size});
    if (once != NULL) {
        const char *twice = rewritten(c, text_file("roster.csv", once));
        insist(
            c, twice != NULL && strcmp(once, twice) == 0,
            arena_format(c->arena, "a roster reads back the same:\n%s%s", once, twice != NULL ? twice : ""));
    }
    compilation_free(c);
    return 0;
}
