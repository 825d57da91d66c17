/* Sheets, cards and maps say what is played, and all of it. */
#include "sheets.h"

TestSuite(sheet_truth, OPERATION_FIXTURE);

static const RamrodHost DISK = {0};

static RamrodPrintRequest paper(const char *name)
{
    return file(arena_format(test_arena(), "tests/data/paper/%s.rules", name));
}

static const char *html_of(const char *rules, bool as_cards)
{
    return answer(WITH_FILES("game.rules", rules),
                  (RamrodPrintRequest){.rules.path = "game.rules", .as_cards = as_cards}, RAMROD_HTML);
}

/* ---- Figures ---- */

Test(sheet_truth, tables_allow_for_just_the_rules_that_apply)
{
    const char *const ignored = sheet(&DISK, paper("ignored-rule"));
    expect_all(ignored, WORDS("Foot | 6\"\nHorse | 12\"", "Mud does not apply."));
    expect_none(ignored, WORDS("already allow"));
    expect_all(sheet(&DISK, paper("overridden-modifier")),
               WORDS("Foot | 7\"\nHorse | 13\"", "already allow for Paved road."));
    expect_all(sheet(&DISK, paper("troop-modifier")),
               WORDS("Foot | 6\"\nHorse | 20\"", "already allow for Remounts."));
}

Test(sheet_truth, a_figure_that_hangs_on_the_game_says_so)
{
    expect_all(
        sheet_of("rules \"A\"\nterrain woods\nside { zeal: 0 }\nunit { pace: 6\", nerve: 3 }\ntroop Foot {}\n"
                 "rule \"Dawn\" { modify unit.pace +2\" if turn is 1 }\n"
                 "rule \"Trees\" { modify unit.pace / 2 if unit is in woods }\n"
                 "rule \"Zeal\" { modify unit.nerve + unit.side.zeal }\n"),
        WORDS("Foot | 8\" | 3*", "already allow for Dawn.", "Foot pace 6\"", "* Before any rule",
              "See also Trees, Zeal."));
}

Test(sheet_truth, boxes_allow_for_modifiers)
{
    cr_expect_eq(occurrences(answer(&DISK, paper("roster-boxes"), RAMROD_HTML), "<i></i>"), 14);
}

Test(sheet_truth, boxes_follow_any_way_of_saying_when_a_unit_is_lost)
{
    static const char *const endings[] = {
        "if u.hits < 4 { stop }; remove u", "on u.hits { up to 3: {}; 4+: remove u }",
        "let left = 4 - u.hits; if left <= 0 { rout(u) }",
        "if u is Horse { if u.hits >= 2 { remove u } } else if u.hits >= 4 { remove u }",
        "if d6 is 1 { if u.hits >= 2 { remove u } }; if u.hits >= 4 { remove u }"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *const rules = arena_format(
            test_arena(),
            "scenario \"A\"\nunit { hits: 0 }\ntroop Foot {}\ntroop Horse {}\nside Blue { unit Ann: Foot }\n"
            "procedure rout(u: unit) { remove u }\nprocedure hit(u: unit) { u.hits += 1; %s }\n",
            endings[i]);
        cr_expect_eq(occurrences(html_of(rules, false), "<i></i>"), 4, "%s", endings[i]);
    }
}

Test(sheet_truth, nothing_is_guessed_from_words)
{
    expect_within(sheet(&DISK, paper("label-stem")), "Chariots if attacker is charged | +2");
    expect_within(sheet(&DISK, paper("prose-tend")), "If gun's heat is 10+, remove gun.");
}

Test(sheet_truth, fractions_in_prose_are_converted_whole)
{
    const RamrodHost *const host =
        WITH_FILES("a.rules", "## Go 4 ½\" or .5\", and stop.5\" is far.\nrules \"A\"\n");
    expect_within(sheet(host, (RamrodPrintRequest){.rules.path = "a.rules", .units = RAMROD_CENTIMETRES}),
                  "Go 11.4cm or 1.3cm, and stop.12.7cm is far.");
}

/* ---- Completeness ---- */

Test(sheet_truth, both_rosters_have_the_same_columns)
{
    const char *const text = sheet(&DISK, paper("roster-columns"));
    const char *const first = strstr(text, "\nUnit | ");
    const char *const heading = arena_copy(test_arena(), first, strcspn(first + 1, "\n") + 2);
    cr_expect_eq(occurrences(text, heading), 2);
    expect_all(heading, WORDS("| Range |", "| Shooting |", "| Melee |"));
    cr_expect_eq(occurrences(heading, "Hits"), 1);
}

Test(sheet_truth, shipped_sheets_are_true_and_whole)
{
    const char *const lundy = sheet(&DISK, file("examples/lundys-lane.rules"));
    expect_all(lundy, WORDS("| halve, keeping halves", "Firer cannot shoot.",
                            "Fire on does not need “Clear line”."));
    expect_none(lundy, WORDS("No shoot", "No need for"));
    cr_expect_eq(occurrences(lundy, "orders: "), 11);
    expect_within(sheet(&DISK, file("examples/rio-grande.rules")), "Lance if attacker charged");
    expect_all(sheet(&DISK, file("examples/awi-grid.rules")), WORDS("Charge. Attacker cannot charge if "));
}

Test(sheet_truth, a_need_is_printed_wherever_it_stands)
{
    expect_all(sheet_of("rules \"A\"\nunit { hits: 0, led: no }\ngame { supplies: 7 }\n## It rallies.\n"
                        "procedure rally(u: unit) { need \"Fit\": u.led; if u.led { need u.hits < 9 } }\n"),
               WORDS("Fit (unit is led)", "allowed only if unit's hits are under 9", "supplies: 7"));
}

Test(sheet_truth, what_a_scenario_cannot_use_is_left_off)
{
    const RamrodHost *const host = WITH_FILES(
        "a.rules",
        "scenario \"A\"\nuse \"common/reinforcements\"\nboard: 9\" x 9\"\nterrain swamp { cost: 2 }\n"
        "weapon Bow { long: up to 9\" }\nweapon Sling { long: up to 5\" }\nunit { weapon: Bow }\n"
        "troop Foot {}\ntroop Camels { weapon: Sling, has \"Smell\" }\n"
        "special \"Smell\" { modify act.luck +1; after act { spit() } }\nspecial \"Blooded\" { modify "
        "act.luck +2 }\n"
        "procedure spit() { roll aim = d8 }\nprocedure act(u: unit) { roll luck = d6; u gains \"Blooded\" }\n"
        "each turn { for u in units { act(u) } }\nside Blue { unit Ann: Foot { at: (1\", 1\") } }\n");
    const RamrodWords unused = WORDS("Swamp", "Sling", "Camels", "Smell", "Spit", "Reinforcements", "Arrive");
    const char *const text = sheet(host, file("a.rules"));
    expect_all(text, WORDS("Bow | up to 9\"", "Blooded | +2"));
    expect_none(text, unused);
    expect_all(sheet(host, (RamrodPrintRequest){.rules.path = "a.rules", .in_full = true}), unused);
}

/* ---- Cards ---- */

static const char ARCHERS[] =
    "scenario \"A\"\nweapon Bow { long: up to 10\" }\nunit { weapon: Bow, hits: 0, pace: 6\" }\n"
    "## Yew bows.\nspecial \"Strong\" { modify weapon.long +3\" }\n"
    "procedure hit(u: unit) { u.hits += 1; if u.hits >= 4 { remove u } }\n"
    "side Blue { unit \"<Ann>\" { has \"Strong\" }; unit Bob { hits: 1 } }\n";

Test(sheet_truth, a_card_has_its_own_units_figures_specials_and_boxes)
{
    const char *const page = html_of(ARCHERS, true), *const bob = strstr(page, "<h2>Bob");
    const char *const ann = arena_copy(test_arena(), page, (size_t)(bob - page));
    expect_all(ann,
               WORDS("<h2>&lt;Ann&gt;", "<dd>6\"", "<dd>up to 13\"", "Strong.</b> Yew bows.", "+3&quot;"));
    expect_within(bob, "<dd>up to 10\"");
    cr_expect_eq(occurrences(ann, "<i></i>"), 4);
    cr_expect_eq(occurrences(bob, "<i></i>"), 3);
}

Test(sheet_truth, bare_rules_have_a_card_for_each_troop)
{
    cr_expect_eq(occurrences(html_of("rules \"A\"\ntroop Foot {}\ntroop Horse {}\n", true), "class=\"card\""),
                 2);
    const RamrodHost *const host = WITH_FILES("a.rules", "rules \"A\"\n");
    const RamrodPrintRequest request = {.rules.path = "a.rules", .as_cards = true};
    expect_within(print(host, request, RAMROD_HTML)->report, "no cards to print");
    expect_within(print(host, request, RAMROD_SVG)->report, "cards are a page");
}

static const RamrodResult *print_cards(const RamrodHost *host)
{
    return ramrod_print(
        host, &(RamrodPrintRequest){.rules.path = "a.rules", .as_cards = true, .formats[RAMROD_HTML] = true});
}

Test(sheet_truth, cards_survive_lack_of_memory)
{
    expect_to_survive_lack_of_memory(WITH_FILES("a.rules", ARCHERS), print_cards, 20);
}

/* ---- Looks ---- */

static const RamrodResult *map_of(const char *terrain)
{
    const char *const rules = arena_format(
        test_arena(),
        "scenario \"A\"\nboard: 9\" x 9\"\n%s\narea Here: seam { at: (4\", 4\"), radius: 1\" }\n", terrain);
    return print(WITH_FILES("a.rules", rules), file("a.rules"), RAMROD_SVG);
}

Test(sheet_truth, an_author_says_how_terrain_looks)
{
    cr_expect_eq(occurrences(answer(&DISK, paper("stream-colour"), RAMROD_SVG), "class=\"inside water"), 2);
    expect_within(map_of("terrain seam")->answers[RAMROD_SVG], "inside other-0");
    expect_within(map_of("terrain seam { look: rocks }")->answers[RAMROD_SVG], "inside rocks");
    expect_within(map_of("terrain { look: 0 }\nterrain seam { look: 3 }")->answers[RAMROD_SVG],
                  "inside other-0");
    expect_all(map_of("terrain seam { look: shiny }")->report,
               WORDS("a.rules:3:22", "the looks are: land, hill"));
}

/* ---- The warning about prose ---- */

static const char *warnings_for(const char *declarations)
{
    const char *const rules = arena_format(test_arena(), "rules \"A\"\n%s\n", declarations);
    const RamrodResult *const result =
        kept(ramrod_check(WITH_FILES("a.rules", rules), &(RamrodCheckRequest){.paths = WORDS("a.rules")}));
    return result->report;
}

Test(sheet_truth, prose_that_has_fallen_behind_draws_a_warning)
{
    expect_all(warnings_for("## It holds on 4+.\nprocedure holds() = d6 is 5+"),
               WORDS("a.rules:2:16: warning: the prose says 4,", "[prose-figure]"));
    expect_within(warnings_for("## It runs 4\".\nprocedure flight() = 4 d6 * 5\""), "the prose says 4\",");
    expect_within(warnings_for("procedure rally() { roll spirit = 2d6; result spirit }\n## It has +2.\nrule "
                               "\"Zeal\" { modify rally.spirit +1 }"),
                  "the prose says 2,");
}

/* ---- English ---- */

Test(sheet_truth, hooks_read_as_a_rule_book_has_them)
{
    static const char *const cases[][2] = {
        {"modify shoot.fire -1 if turn is 8+", "−1 to the fire roll in Shoot if it is turn 8 or later."},
        {"modify shoot.fire / 2 rounded up", "Halve the fire roll in Shoot, rounding up."},
        {"modify shoot.fire.dice +1", "+1 to the number of dice for the fire roll in Shoot."},
        {"ignore shoot.fire.Hasty", "The “Hasty” modifier does not apply to the fire roll in Shoot."},
        {"after shoot.fire { if count(fire, 6) > 0 { target.moved = yes } }",
         "After the fire roll in Shoot: if any die in the fire roll shows 6, target now counts as having "
         "moved."},
        {"before turn { for u in units { u.leader = none } }",
         "At the start of each turn: for each of the units, clear unit's leader."}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const rules = arena_format(test_arena(),
                                               "rules \"A\"\nunit { moved: no, leader: unit }\n"
                                               "procedure shoot(firer: unit, target: unit) { roll fire = 2d6 "
                                               "{ \"Hasty\": -1 if firer.moved } }\nrule \"R\" { %s }\n",
                                               cases[i][0]);
        expect_all(sheet_of(rules), WORDS(cases[i][1]));
    }
}
