/* Orders of battle read from CSV files. */
#include "operations.h"

#include "support/files.h"

TestSuite(roster, OPERATION_FIXTURE);

static const char SCENARIO[] = "scenario S using \"tests/data/rosters/army\"\n"
                               "side Blue { units from \"oob.csv\" }\nside Red { units from \"oob.csv\" }\n";

static const RamrodResult *check(const char *roster)
{
    return kept(ramrod_check(WITH_FILES("s.rules", SCENARIO, "oob.csv", roster),
                             &(RamrodCheckRequest){.paths = WORDS("s.rules"), .formats[RAMROD_TEXT] = true}));
}

static void expect_one_error(const char *roster, const char *message)
{
    const RamrodResult *const result = check(roster);
    cr_expect_eq(result->status, RAMROD_FAILED);
    const char *const first = strstr(result->report, ": error: ");
    cr_expect(first != NULL && strstr(first + 1, ": error: ") == NULL, "%s", result->report);
    expect_within(result->report, message);
}

Test(roster, a_row_becomes_a_unit_of_its_side_and_group)
{
    const RamrodResult *const result =
        check("side,group,name,troop,figures\nBlue,Left,Ninth,Foot,18\nRed,,Guards,Foot,30\n");
    cr_assert_eq(result->status, RAMROD_DONE, "%s", result->report);
    static const char *const IN_ORDER[] = {"side Blue", "Left",   "Ninth",      "figures: 18",
                                           "side Red",  "Guards", "figures: 30"};
    const char *text = result->answers[RAMROD_TEXT];
    for (size_t i = 0; i < COUNT_OF(IN_ORDER); i++)
        cr_assert_not_null(text = strstr(text, IN_ORDER[i]), "%s", IN_ORDER[i]);
}

Test(roster, a_bad_cell_is_named_by_its_row_and_column)
{
    static const char *const CASES[][3] = {
        {"Foot,12,", "Fot,12,", "row 3, column D (troop): there is no troop called \"Fot\""},
        {"Foot,12,", "Foot,twelve,", "row 3, column E (figures): expected a number"},
        {"12in", "12", "row 4, column F (pace): expected a length"},
        {"1200", "\"1,200\"", "row 5, column E (figures): 1,200 could be read in more than one way"},
        {"1200", "1 200", "row 5, column E (figures): 1 200 could be read in more than one way"},
        {"1200", "12 - 18", "row 5, column E (figures): this could be a range or a subtraction"},
        {"Red,", "Rde,", "row 5, column A (side): there is no side called \"Rde\""},
        {"10,30.5", ",30.5", "row 5, column J (y (in)): a position needs both an x and a y"},
        {"Steady;", "Stedy;", "row 4, column K (has): there is no special called \"Stedy\""},
        {"figures", "figurs", "row 1, column E: a unit has no field called \"figurs\""},
        {"grade", "pace", "row 1, column G: an earlier column already gives the pace"},
        {",2.5", ",2,5", "row 5, column M: this cell has no heading"},
        {"Guards", "\"Guards", "row 5, column C: this quote mark is never closed"}};
    size_t length;
    const char *const sound =
        read_file(compilation_new(test_arena()), "tests/data/rosters/brigades.csv", SIZE_MAX / 2, &length);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *const at = strstr(sound, CASES[i][0]);
        expect_one_error(arena_format(test_arena(), "%.*s%s%s", (int)(at - sound), sound, CASES[i][1],
                                      at + strlen(CASES[i][0])),
                         CASES[i][2]);
    }
}

Test(roster, what_is_no_roster_is_refused)
{
    expect_one_error("a,b\n1,2\n", "no row of headings");
    expect_one_error("name,troop\n", "no units under these headings");
    expect_one_error("PK\x03\x04\x14", "Excel");
}

static const RamrodHost *with_own_headings(void)
{
    static const char roster[] =
        "My army\nNo.;Regiment;Arm;Figs;Class;Move;Coat\n1;Ninth;Foot;18;Veteran;6;buff\n"
        "2;Hussars;Light Horse;8;Raw;12;green\n";
    return WITH_FILES("s.rules", "scenario S using \"tests/data/rosters/army\"\nside Blue\nside Red {\n}\n",
                      "my.csv", roster);
}

static const RamrodResult *guess_columns(const RamrodHost *host)
{
    return ramrod_columns(host, &(RamrodColumnsRequest){.rules.path = "s.rules", .roster = "my.csv"});
}

Test(roster, columns_are_guessed_from_their_headings_and_cells)
{
    static const char *const USES[] = {"text", "name", "troop", "figures", "grade", "text", "text"};
    const RamrodResult *const result = kept(guess_columns(with_own_headings()));
    cr_assert_eq(result->status, RAMROD_DONE, "%s", result->report);
    for (size_t i = 0; i < COUNT_OF(USES); i++)
        cr_expect_str_eq(answer_at(result, arena_format(test_arena(), "columns.%zu.use", i))->text, USES[i]);
    expect_to_survive_lack_of_memory(with_own_headings(), guess_columns, 20);
}

Test(roster, matched_columns_are_written_into_the_side)
{
    RamrodColumnsRequest request = {.rules.path = "s.rules",
                                    .roster = "my.csv",
                                    .sides = WORDS("Blue"),
                                    .uses =
                                        WORDS("ignored", "name", "troop", "figures", "grade", "pace", "text"),
                                    .measures = WORDS("", "", "", "", "", "inches", "")};
    const char *const text = answer_at(kept(ramrod_columns(with_own_headings(), &request)), "text")->text;
    expect_within(text, "side Blue {\n  units from \"my.csv\" {\n    column \"No.\" is ignored\n");
    expect_within(text, "column Move is pace in inches\n");
    request.uses = WORDS("ignored", "name", "troop", "figures", "grade", "speed", "text");
    cr_expect_eq(kept(ramrod_columns(with_own_headings(), &request))->status, RAMROD_FAILED);
}
