/* The print operation: what its sheets, maps and lists of units say. */
#include "sheets.h"

TestSuite(print, OPERATION_FIXTURE);

#define MUSKETRY "tests/samples/musketry.rules"
#define WET_POWDER "tests/samples/wet-powder.rules"
#define MEETING "tests/samples/meeting.rules"
#define AWKWARD "tests/data/awkward-names.rules"

static const RamrodHost DISK = {0};

/* ---- Sheets ---- */

Test(print, weapons_rolls_tables_and_prose)
{
    expect_all(sheet(&DISK, file(MUSKETRY)),
               WORDS("Musket | up to 4\" | up to 12\"\nRifle | up to 6\" | up to 17\"",
                     "Fire: roll 2D6\nLong range | −1\nTarget in cover | −2\n",
                     "Buck and Ball if range is close | +1", "Short of ammunition | halve, round down",
                     "8–10 | 1 | 2 | 3", "2 | Explosion. Remove battery.",
                     "Buck and Ball\nA ball and three buckshot in every cartridge."));
}

Test(print, a_variant_shows_its_own_figures_and_marks_them)
{
    const char *const text = sheet(&DISK, file(WET_POWDER));
    expect_all(text, WORDS("Musket | up to 4\" | up to 9\"†\nRifle | up to 6\" | up to 17\"\n",
                           "Target in cover† | −1", "3† | Miss.", "Rain†",
                           "† New or changed in Wet Powder. It does away with “Buck and Ball”."));
    cr_expect_eq(occurrences(text, "Buck and Ball"), 1);
}

Test(print, each_variant_has_its_own_mark)
{
    const RamrodHost *const host =
        WITH_FILES("tests/samples/long.rules", "variant \"Long Rifles\" of \"musketry\"\n"
                                               "change weapon Rifle { long: up to 20\" }\n");
    const char *const text = sheet(
        host, (RamrodPrintRequest){
                  .rules = {.path = MUSKETRY, .variants = WORDS(WET_POWDER, "tests/samples/long.rules")}});
    const bool is_wet_first = strstr(text, "† New or changed in Wet Powder.") != NULL;
    expect_all(text, is_wet_first ? WORDS("up to 9\"†", "up to 20\"‡", "‡ New or changed in Long Rifles.")
                                  : WORDS("up to 9\"‡", "up to 20\"†", "‡ New or changed in Wet Powder.",
                                          "† New or changed in Long Rifles."));
}

Test(print, rules_that_always_apply_are_worked_into_the_tables)
{
    const char *const text =
        sheet_of("rules \"Small\"\n"
                 "weapon Bow { long: up to 12\" }\n"
                 "troop Foot { pace: 6\" }\n"
                 "troop Horse { pace: 9\" }\n"
                 "unit { pace: 6\" }\n"
                 "rule \"Half\" { modify weapon.bands / 2; modify unit.pace / 2; modify unit.pace +1\" }\n"
                 "rule \"Mud\" { modify unit.pace -2\" if turn is 3 }\n");
    expect_all(text, WORDS("Bow | up to 6\"", "Foot | 3½\"\nHorse | 5\"", "already allow for Half.",
                           "See also Mud."));
}

/* (4 + 1) × 1½ is 7½, which goes up to 8; 2 is raised to 5, and 30 cut to 20. */
Test(print, figures_are_added_to_then_scaled_then_limited)
{
    const char *const text =
        sheet_of("rules \"Order\"\n"
                 "setting bonus: 1\n"
                 "unit { nerve: 0 }\n"
                 "troop Levy { nerve: 0 }\n"
                 "troop Line { nerve: 4 }\n"
                 "troop Guard { nerve: 19 }\n"
                 "rule \"Limits\" { modify unit.nerve at most 20; modify unit.nerve at least 5 }\n"
                 "rule \"Zeal\" { modify unit.nerve * 1.5 rounded up; modify unit.nerve + bonus }\n");
    expect_within(text, "Levy | 5\nLine | 8\nGuard | 20");
}

Test(print, settings_are_printed_as_set)
{
    const RamrodRules rules = {.path = "rules/one-hour.rules", .settings = WORDS("breaking_point=12")};
    expect_all(sheet(&DISK, (RamrodPrintRequest){.rules = rules}),
               WORDS("Breaking point: 12.", "Set for this game: breaking point 12."));
}

Test(print, units_are_converted_in_tables_steps_and_prose)
{
    const RamrodHost *const host = WITH_FILES(
        "game.rules",
        "rules \"Measures\"\n"
        "weapon Bow { long: up to 10\" }\n"
        "unit { pace: 127cm, drift: 2d6\" }\n"
        "## On \"Turn 3\" it goes 2½\" or 4-6\", or 1' in all, or 254 cm.\n"
        "procedure run(troops: unit) { let pace = troops.pace { \"Road\": +5\" } ; result pace }\n");
    RamrodPrintRequest request = {.rules.path = "game.rules", .units = RAMROD_CENTIMETRES};
    expect_all(sheet(host, request),
               WORDS("up to 25.4cm", "Road | +12.7cm", "2D6 × 2.5cm",
                     "On \"Turn 3\" it goes 6.4cm or 10.2cm–15.2cm, or 30.5cm in all, or 254 cm."));
    request.units = RAMROD_INCHES;
    expect_all(sheet(host, request), WORDS("pace 50\"", "or 1' in all, or 100\"."));
}

Test(print, steps_without_prose_are_put_into_words)
{
    expect_all(sheet(&DISK, file("tests/data/hex-rules.rules")),
               WORDS("For each player in turn:", "Hits: roll as many D6 as firer's attack, each needing 4+",
                     "Target is in woods or firer cannot see target | −1",
                     "Firer's grade is Elite or Steady | re-roll 1",
                     "If target's steps are at most 0, remove target.", "Halt × 2",
                     "Its faces are 2, 3, 3, 4, 4, 5.", "Guns | 2 | 4 | 1 hex",
                     "A side wins at once if none of its enemies are left."));
}

Test(print, conditions_keep_their_sense)
{
    static const char *const cases[][2] = {
        {"not (a.hits > 2 or a.moved)", "a's hits are at most 2 and a has not moved"},
        {"not (a.hits is 1 or 2)", "a's hits are not 1 or 2"},
        {"a.moved and (b.moved or b.hits < 3)", "a has moved and (b has moved or b's hits are under 3)"},
        {"not any(u in a.friends where u.moved)", "none of a's friends has moved"},
        {"not all(u.moved for u in a.friends)", "not every one of a's friends has moved"},
        {"not (distance(a, b) <= 3\")", "b is over 3\" from a"},
        {"a.hits - (b.hits - 1) >= 4", "a's hits − (b's hits − 1) is 4+"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const rules = arena_format(test_arena(),
                                               "rules \"R\"\n"
                                               "unit { hits: 0, moved: no }\n"
                                               "procedure p(a: unit, b: unit) { if %s { remove b } }\n",
                                               cases[i][0]);
        expect_all(sheet_of(rules), WORDS(arena_format(test_arena(), "If %s, remove b.", cases[i][1])));
    }
}

Test(print, a_flag_after_or_is_no_alternative)
{
    const char *const text = sheet_of("rules \"Or\"\n"
                                      "kind formation: line, column\n"
                                      "unit { formation: line }\n"
                                      "game { rain: no }\n"
                                      "procedure volley(firer: unit) {\n"
                                      "  roll fire = d6 { +1 if not (firer.formation is line or rain) }\n"
                                      "  result fire\n"
                                      "}\n");
    expect_within(text, "is not line and not rain");
}

Test(print, a_label_hides_no_condition_that_it_does_not_repeat)
{
    const char *const text = sheet_of("rules \"Labels\"\n"
                                      "kind formation: line, column\n"
                                      "unit { moved: no, in_cover: no, formation: line }\n"
                                      "procedure volley(firer: unit, target: unit, shots: number = 2) {\n"
                                      "  roll fire = shots d6 {\n"
                                      "    \"Moved\":           +1 if not firer.moved\n"
                                      "    \"Column\":          +2 if target.formation is not column\n"
                                      "    \"Target in cover\": +3 if firer.in_cover\n"
                                      "    \"Cover\":           +4 if target.in_cover\n"
                                      "    \"Unmoved\":         +5 if firer.moved\n"
                                      "    \"In cover, moved\": +6 if firer.in_cover or firer.moved\n"
                                      "    \"Not moved\":       +7 if not firer.moved\n"
                                      "    \"Target moved\":    +8 if target.moved\n"
                                      "  }\n"
                                      "  result fire\n"
                                      "}\n");
    expect_all(text, WORDS("\nMoved if ", "\nColumn if ", "\nTarget in cover if ", "\nCover if ",
                           "\nUnmoved if ", "\nIn cover, moved if ", "\nNot moved | +7",
                           "\nTarget moved | +8", "Shots are 2, unless stated."));
}

Test(print, prose_stands_for_the_steps_but_hides_no_figure)
{
    const RamrodHost *const host =
        WITH_FILES("game.rules", "rules \"Told\"\n"
                                 "unit { hits: 0, nerve: 0 }\n"
                                 "## The unit recovers three hits.\n"
                                 "procedure rally(troops: unit) { troops.hits -= 3; troops.nerve += 7 }\n"
                                 "## It is lost.\n"
                                 "procedure flee(troops: unit) { remove troops }\n");
    const char *const text = sheet(host, file("game.rules"));
    expect_all(text, WORDS("Take 3 off unit's hits.", "Add 7 to unit's nerve.", "It is lost."));
    expect_none(text, WORDS("Remove unit"));
    expect_within(sheet(host, (RamrodPrintRequest){.rules.path = "game.rules", .in_full = true}),
                  "Remove unit.");
}

Test(print, prose_hides_neither_an_options_condition_nor_a_rule_that_it_only_colours)
{
    const char *const text = sheet_of("rules \"Boats\"\n"
                                      "unit { aground: no }\n"
                                      "procedure act(ship: unit) {\n"
                                      "  choose order for ship.side {\n"
                                      "    ## Row on.\n"
                                      "    cruise if not ship.aground: {}\n"
                                      "  }\n"
                                      "}\n"
                                      "## The sea is cruel.\n"
                                      "rule \"Storm\" { forbid act if turn is 1 }\n");
    expect_all(text,
               WORDS("Cruise | Row on. Only if ship is not aground.", "Ship cannot act if it is turn 1."));
}

Test(print, tactics_and_examples_are_left_out)
{
    const char *const text = sheet_of(
        "rules \"Plain\"\n"
        "procedure act(troops: unit) { choose order for troops.side { wait: {}; flee: leave(troops) } }\n"
        "each turn { for troops in units { act(troops) } }\n"
        "## For the computer alone.\n"
        "procedure cowardice() = 5\n"
        "tactics \"Timid\" { act.order.flee: cowardice() }\n"
        "example \"Sums\" { expect cowardice() is 5 }\n");
    expect_within(text, "Flee | Unit leaves the table.");
    expect_none(text, WORDS("owardice", "Timid", "Sums", "computer"));
}

/* ---- Scenarios ---- */

Test(print, the_briefing)
{
    expect_all(sheet(&DISK, file(AWKWARD)),
               WORDS("Scenario · 17 × 10 hexes · 6 turns", "Names that would be markup",
                     "Steps left | Each side scores the total steps of its units.",
                     "2 | <b>Ours | Late\\ | Way <in>", "| 0802 |", "| 1108 |"));
}

Test(print, a_scenario_that_is_its_own_rules_changes_nothing)
{
    const char *const text =
        sheet_of("scenario \"Alone\"\n"
                 "troop Foot {}\n"
                 "side Blue { unit Ann: Foot }\n"
                 "procedure turn(troops: unit) { roll wheel = d6 }\n"
                 "procedure standing(army: side) = count(u in army.units where u is Foot)\n"
                 "victory { \"Standing\": each side scores 2 * standing(side) }\n");
    expect_all(text, WORDS("Each side scores 2 for each of its units that are Foot.",
                           "Rules of play\nTurn\nWheel: roll D6."));
    expect_none(text, WORDS("†"));
}

/* The number in each of the unit's cells of boxes, as in " 2 4". */
static const char *boxes(const char *path, const char *unit)
{
    Arena *const arena = test_arena();
    const char *const row =
        strstr(answer(&DISK, file(path), RAMROD_HTML), arena_format(arena, "<tr><th>%s<small>", unit));
    cr_assert_not_null(row);
    Text counts = {.arena = arena};
    const char *cell = strstr(arena_copy(arena, row, strcspn(row, "\n")), "class=\"boxes\"");
    for (const char *next; cell != NULL; cell = next) {
        next = strstr(cell + 1, "class=\"boxes\"");
        text_format(&counts, " %zu",
                    occurrences(cell, "<i></i>") - (next == NULL ? 0 : occurrences(next, "<i></i>")));
    }
    return text_string(&counts);
}

Test(print, a_unit_has_a_box_for_all_that_it_can_take)
{
    cr_expect_str_eq(boxes(MEETING, "1st Foot"), " 15");
    cr_expect_str_eq(boxes(AWKWARD, "=1+1"), " 2 4");
    cr_expect_str_eq(boxes("examples/weehawken.rules", "Burr"), " 2");
    cr_expect_str_eq(boxes("examples/lundys-lane.rules", "89th"), " 40");
}

static const char FIELD[] = "scenario \"Field\"\n"
                            "board: 48\" x 24\"\n"
                            "troop Foot {}\n"
                            "side Blue { unit Guards: Foot { at: (12\", 6\") } }\n";

Test(print, only_what_is_wanted_is_given)
{
    const RamrodResult *const result =
        print(WITH_FILES("field.rules", FIELD), file("field.rules"), RAMROD_CSV);
    cr_expect_str_eq(result->answers[RAMROD_CSV], "\uFEFFside,group,name,troop,x,y,has,has no\r\n"
                                                  "Blue,,Guards,Foot,\"12\"\"\",\"6\"\"\",,\r\n");
    cr_expect(result->answers[RAMROD_HTML] == NULL && result->answers[RAMROD_SVG] == NULL);
}

Test(print, one_request_gives_all_three_and_converts_all_but_the_list)
{
    const RamrodHost *const host = WITH_FILES("field.rules", FIELD);
    const RamrodPrintRequest request = {.rules.path = "field.rules",
                                        .units = RAMROD_CENTIMETRES,
                                        .formats = {[RAMROD_HTML] = true, [RAMROD_SVG] = true}};
    const RamrodResult *const result = print(host, request, RAMROD_CSV);
    expect_within(result->answers[RAMROD_HTML], "30.5cm, 15.2cm");
    expect_within(result->answers[RAMROD_SVG], ">100cm<");
    cr_expect_str_eq(result->answers[RAMROD_CSV], answer(host, file("field.rules"), RAMROD_CSV));
}

/* ---- Mistakes and hardships ---- */

static void expect_refusal(const RamrodResult *result, const char *words)
{
    cr_expect_eq(result->status, RAMROD_FAILED);
    expect_within(result->report, words);
    for (size_t format = 0; format < RAMROD_FORMAT_COUNT; format++)
        cr_expect_null(result->answers[format]);
}

Test(print, bare_rules_have_neither_map_nor_units)
{
    expect_refusal(print(&DISK, file(MUSKETRY), RAMROD_SVG), "only a scenario has a map");
    expect_refusal(print(&DISK, file(MUSKETRY), RAMROD_CSV), "only a scenario has units to list");
}

Test(print, a_scenario_with_no_positions_has_no_map)
{
    const RamrodHost *const host = WITH_FILES("bare.rules", "scenario \"Bare\"\nside Blue { unit Ann }\n");
    expect_refusal(print(host, file("bare.rules"), RAMROD_SVG), "there is no map to draw");
}

Test(print, a_mistake_in_the_rules_is_given_with_its_place)
{
    const RamrodHost *const host = WITH_FILES("bad.rules", "rules \"Bad\"\nprocedure p() = nonsense\n");
    expect_refusal(print(host, file("bad.rules"), RAMROD_HTML), "bad.rules:2:17:");
}

Test(print, an_unsound_request_is_refused)
{
    expect_refusal(print(&DISK, file(NULL), RAMROD_HTML), "say which file");
    expect_refusal(print(&DISK, file(MEETING), RAMROD_JSON), "print gives HTML, SVG or CSV");
    RamrodPrintRequest request = {.rules.path = MEETING, .units = RAMROD_INCHES};
    expect_refusal(print(&DISK, request, RAMROD_CSV), "takes no --units");
    request.units = RAMROD_CENTIMETRES + 1;
    expect_refusal(print(&DISK, request, RAMROD_HTML), "in inches or in centimetres");
}

static const RamrodResult *print_sheets(const RamrodHost *host)
{
    return ramrod_print(host, &(RamrodPrintRequest){.rules.path = AWKWARD, .formats[RAMROD_HTML] = true});
}

static const RamrodResult *print_map(const RamrodHost *host)
{
    return ramrod_print(host, &(RamrodPrintRequest){.rules.path = AWKWARD, .formats[RAMROD_SVG] = true});
}

static const RamrodResult *print_units(const RamrodHost *host)
{
    return ramrod_print(host, &(RamrodPrintRequest){.rules.path = AWKWARD, .formats[RAMROD_CSV] = true});
}

Test(print, sheets_survive_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&DISK, print_sheets, 60);
}

Test(print, a_map_survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&DISK, print_map, 60);
}

Test(print, a_list_of_units_survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&DISK, print_units, 60);
}

Test(print, it_can_be_cancelled)
{
    expect_to_be_cancelled(&DISK, print_sheets, RR_READING, 1);
}
