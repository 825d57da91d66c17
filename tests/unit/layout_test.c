/* The scene of a map, and gestures on it. */
#include "operations.h"

TestSuite(layout, OPERATION_FIXTURE);

enum { INCH = 25400 };

#define POINTS(...) \
    { \
        (const RamrodPoint[]){__VA_ARGS__}, sizeof((const RamrodPoint[]){__VA_ARGS__}) / sizeof(RamrodPoint) \
    }
#define AT(x, y) \
    { \
        (int32_t)((x)*INCH), (int32_t)((y)*INCH) \
    }
#define HEAD "scenario S using \"one-hour\"\n"

static const RamrodResult *gesture_on(const RamrodHost *host, RamrodGestureRequest request)
{
    request.rules.path = "s.rules";
    return kept(ramrod_gesture(host, &request));
}

#define EDITED(text, ...) edited(WITH_FILES("s.rules", text), (RamrodGestureRequest){__VA_ARGS__})

static const char *edited(const RamrodHost *host, RamrodGestureRequest request)
{
    const RamrodResult *const result = gesture_on(host, request);
    cr_assert_eq(result->status, RAMROD_DONE, "%s", result->report);
    return result->answers[RAMROD_TEXT];
}

Test(layout, a_move_changes_only_the_position_to_the_half_inch)
{
    const RamrodResult *const result = gesture_on(
        WITH_FILES("s.rules", HEAD "side Blue {\n  unit A: Infantry {  at: (4\", 4\") }  # Painted.\n}\n"),
        (RamrodGestureRequest){.gesture = RAMROD_MOVE_UNIT, .points = POINTS(AT(10.4, 7.1))});
    cr_expect(answer_at(result, "first_line")->whole == 3 && answer_at(result, "last_line")->whole == 3);
    cr_expect_str_eq(answer_at(result, "text")->text,
                     "  unit A: Infantry {  at: (10.5\", 7\") }  # Painted.");
}

Test(layout, an_entry_is_added_in_the_manner_of_the_declaration)
{
    static const char *const cases[][2] = {
        {"unit A: Infantry", "unit A: Infantry { facing: 45° }"},
        {"unit A {}", "unit A { facing: 45° }"},
        {"unit A x 2 { hits: 1 }", "unit A x 2 { hits: 1, facing: 45° }"},
        {"unit A {\n    hits: 1 # Hurt.\n  }", "unit A {\n    hits: 1 # Hurt.\n    facing: 45°\n  }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(EDITED(arena_format(test_arena(), HEAD "side Blue {\n  %s\n}\n", cases[i][0]),
                                .gesture = RAMROD_TURN_UNIT, .facing = 405),
                         arena_format(test_arena(), HEAD "side Blue {\n  %s\n}\n", cases[i][1]));
}

Test(layout, a_unit_from_a_roster_gets_one_line_that_later_moves_reuse)
{
    static const char roster[] = "Name,Troop,Group,X (in),Y (in)\n9th Foot,Infantry,Left,4,4\n";
    const char *text = HEAD "side Blue { units from \"r.csv\" }";
    for (int32_t x = 8; x <= 9; x++)
        text = edited(WITH_FILES("s.rules", text, "r.csv", roster),
                      (RamrodGestureRequest){.gesture = RAMROD_MOVE_UNIT, .points = POINTS(AT(x, 5))});
    cr_expect_str_eq(
        text,
        HEAD "side Blue { units from \"r.csv\" }\nchange unit Blue.\"Left\".\"9th Foot\" { at: (9\", 5\") }");
}

Test(layout, a_variant_of_a_scenario_changes_adds_and_removes)
{
    const char *text = "variant V of \"river-crossing\"\n";
    text = EDITED(text, .gesture = RAMROD_ADD_UNIT, .kind = 0, .points = POINTS(AT(18, 10)));
    text = EDITED(text, .gesture = RAMROD_REMOVE_UNIT);
    expect_within(text, "\nadd to side ");
    expect_within(text, " { unit \"Infantry 1\": Infantry { at: (18\", 10\") } }\nremove unit ");
}

Test(layout, a_gesture_that_breaks_the_scenario_is_refused_with_the_reason)
{
    const RamrodResult *const result = gesture_on(
        WITH_FILES("s.rules", HEAD "side Blue { unit A { at: (4\", 4\") }, unit B { at: (14\", 4\") } }\n"),
        (RamrodGestureRequest){.gesture = RAMROD_MOVE_UNIT, .index = 1, .points = POINTS(AT(5, 4))});
    cr_expect(result->status == RAMROD_FAILED && result->answers[RAMROD_TEXT] == NULL);
    cr_expect_str_eq(result->messages->text, "\"B\" stands on \"A\"");
}

Test(layout, a_removal_takes_its_prose_and_separator_and_leaves_comments)
{
    static const char *const cases[][2] = {
        {"\n  # Mine.\n  ## Story.\n  unit A\n  unit B\n", "\n  # Mine.\n  unit B\n"},
        {"\n  ## Story.\n  unit A # Note.\n  unit B\n", "\n  # Note.\n  unit B\n"},
        {" unit A, unit B ", " unit B "},
        {" facing: south; unit A ", " facing: south "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(EDITED(arena_format(test_arena(), HEAD "side Blue {%s}\n", cases[i][0]),
                                .gesture = RAMROD_REMOVE_UNIT),
                         arena_format(test_arena(), HEAD "side Blue {%s}\n", cases[i][1]));
}

#define RIVER(points) HEAD "area R: river { along: [" points "], width: 2\" }\n"
#define RESHAPED(text, ...) \
    EDITED(text, .gesture = RAMROD_RESHAPE_AREA, .form = RAMROD_PATH, .size = 2 * INCH, \
           .points = POINTS(__VA_ARGS__))

Test(layout, reshaping_rewrites_only_the_points_that_change)
{
    static const char river[] = RIVER("(0\", 1'), (1', 1'), (3', 1')");
    cr_expect_str_eq(RESHAPED(river, AT(0, 12), AT(13, 15), AT(36, 12)),
                     RIVER("(0\", 1'), (13\", 15\"), (3', 1')"));
    cr_expect_str_eq(RESHAPED(river, AT(0, 12), AT(36, 12)), RIVER("(0\", 1'), (3', 1')"));
    cr_expect_str_eq(RESHAPED(river, AT(12, 12), AT(36, 12)), RIVER("(1', 1'), (3', 1')"));
    cr_expect_str_eq(RESHAPED(river, AT(0, 12), AT(12, 12)), RIVER("(0\", 1'), (1', 1')"));
    cr_expect_str_eq(RESHAPED(river, AT(0, 12), AT(6, 9), AT(12, 12), AT(36, 12)),
                     RIVER("(0\", 1'), (6\", 9\"), (1', 1'), (3', 1')"));
}

Test(layout, a_new_area_joins_the_others_under_a_free_name)
{
    const char *text = HEAD "area \"Zone 1\" { at: (4\", 4\"), radius: 1\" }\nside Blue { unit A }\n";
    text = EDITED(text, .gesture = RAMROD_DRAW_AREA, .kind = -1, .form = RAMROD_RECTANGLE,
                  .points = POINTS(AT(0, 0), AT(6, 3)));
    expect_within(text, "1\" }\narea \"Zone 2\" { from: (0\", 0\"), to: (6\", 3\") }\nside Blue");
}

Test(layout, on_a_grid_it_writes_cells)
{
    static const char hexes[] =
        "scenario S\ngrid { hexes: 2\" }\nboard: 8 hexes x 8 hexes\nside Blue { unit A }\n";
    /* Columns are 1.73" apart, and the even ones half a hex higher. */
    expect_within(EDITED(hexes, .gesture = RAMROD_MOVE_UNIT, .points = POINTS(AT(2.9, 4.1))),
                  "unit A { at: cell(2, 2) }");
}

Test(layout, a_run_of_cells_is_written_out_when_it_changes)
{
    static const char run[] = "scenario S\ngrid { squares: 2\", diagonals: no }\nboard: 8 x 8 squares\n"
                              "area A { cells: [cell(1, 1) to cell(3, 1)] }\nside Blue { unit B }\n";
    expect_within(EDITED(run, .gesture = RAMROD_RESHAPE_AREA, .form = RAMROD_CELLS,
                         .points = POINTS(AT(1, 1), AT(3, 1), AT(3, 3))),
                  "area A { cells: [cell(1, 1), cell(2, 1), cell(2, 2)] }");
}

Test(layout, a_request_about_something_else_is_refused)
{
    const RamrodHost *const host = WITH_FILES("s.rules", RIVER("(0\", 1'), (3', 1')"));
    const RamrodGestureRequest requests[] = {
        {.gesture = RAMROD_MOVE_UNIT, .index = -1, .points = POINTS(AT(1, 1))},
        {.gesture = RAMROD_RESHAPE_AREA, .form = RAMROD_PATH, .points = POINTS(AT(1, 1))},
        {.gesture = RAMROD_RESHAPE_AREA, .form = RAMROD_CIRCLE, .points = POINTS(AT(1, 1))},
        {.gesture = RAMROD_DRAW_AREA, .form = RAMROD_CELLS, .points = POINTS(AT(1, 1))},
        {.gesture = RAMROD_DRAW_AREA, .points = POINTS({INT32_MIN, 0})},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        expect_within(gesture_on(host, requests[i])->report, "cannot be done on this map");
}

Test(layout, the_scene_gives_the_written_middle_of_a_line_and_each_figure)
{
    const RamrodHost *const host =
        WITH_FILES("s.rules", HEAD "side Blue { unit A: Cavalry x 2 { at: (10\", 4\"), spacing: 6\" } }\n");
    const RamrodResult *const scene = kept(ramrod_scene(host, &(RamrodSceneRequest){{.path = "s.rules"}}));
    cr_expect_eq(answer_at(scene, "units.0.at.x")->whole, 10 * INCH);
    cr_expect_eq(answer_at(scene, "units.0.figures.1.x")->whole, 13 * INCH);
    cr_expect_eq(answer_at(scene, "units.0.line")->whole, 2);
    cr_expect_eq(kept(ramrod_scene(host, &(RamrodSceneRequest){{.path = "duel"}}))->status, RAMROD_NEGATIVE);
}

static const RamrodResult *draw_a_wood(const RamrodHost *host)
{
    const RamrodGestureRequest request = {
        .rules.path = "weehawken", .gesture = RAMROD_DRAW_AREA, .points = POINTS(AT(3, 3))};
    return ramrod_gesture(host, &request);
}

Test(layout, survives_lack_of_memory)
{
    expect_to_survive_lack_of_memory(&(RamrodHost){0}, draw_a_wood, 20);
}

Test(layout, a_gesture_that_a_variant_would_overrule_is_refused)
{
    const RamrodHost *const host = WITH_FILES(
        "s.rules",
        HEAD
        "side Blue {\n  unit A: Infantry { at: (4\", 4\") }\n  unit B: Infantry { at: (14\", 4\") }\n}\n",
        "v.rules",
        "variant V of \"s.rules\"\nchange unit Blue.A { at: (4\", 9\") }\n"
        "add to side Blue { unit C: Infantry { at: (24\", 4\") } }\n");
    RamrodGestureRequest request = {.rules = {"s.rules", .variants = WORDS("v.rules")},
                                    .gesture = RAMROD_MOVE_UNIT,
                                    .points = POINTS(AT(20, 20))};
    expect_within(gesture_on(host, request)->report, "in the variant's text");
    request.index = 2;
    expect_within(gesture_on(host, request)->report, "in the variant's text");
    request.index = 1;
    expect_within(edited(host, request), "unit B: Infantry { at: (20\", 20\") }");
}
