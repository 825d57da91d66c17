/* What a game gives a screen: positions, dice and options as data, and the answers to queries. */
#include "played_game.h"

#include <math.h>

TestSuite(play_screen, OPERATION_FIXTURE);

enum { INCH = 25400 };

/* The wood hides the Scout from the Gun. */
static const char FIELD[] =
    "scenario \"Field\"\nboard: 24\" x 12\"\nturns: 2\nterrain wood { blocks_sight: yes }\n"
    "area Copse: wood { at: (6\", 10\"), radius: 1\" }\n"
    "weapon Cannon { close: up to 6\", far: up to 12\" }\nunit { hits: 0, arm: Cannon }\n"
    "special \"Heavy shot\" { modify bombard.damage +2 }\n"
    "side Blue { group Battery { unit Gun { at: (6\", 6\"), has \"Heavy shot\" } } }\n"
    "side Red {\n  unit Wall { at: (16\", 6\") }\n  unit Scout { at: (6\", 11.5\") }\n}\n"
    "procedure bombard(firer: unit, target: unit) {\n  need \"Ahead\": in_arc(firer, target, 100°)\n"
    "  roll damage = 2d6 { \"Long range\": -1 if band(firer.arm, distance(firer, target)) is far }\n"
    "  target.hits += damage\n  if target.hits is 13+ { remove target }\n}\n"
    "each turn {\n  choose target for Blue from Blue.enemies { bombard(Gun, target) }\n  march(Gun)\n}\n"
    "procedure march(troops: unit) { choose spot for troops.side from moves(troops, 4\") { troops.at = spot "
    "} }\n"
    "tactics \"Pound\" { turn.target: target is Scout }\nvictory { \"Held\": Red scores 1 }\n";

Test(play_screen, a_step_has_the_position_the_options_and_the_dice)
{
    Game *const game = go_on(set_up(FIELD, AT_TABLE));
    cr_expect_eq(step_at(game, "position.units.1.at.x")->whole, 16 * INCH);
    cr_expect_eq(step_at(game, "position.units.1.side")->whole, 1);
    cr_expect_eq(step_at(game, "position.groups")->members.count, 1);
    cr_expect_str_eq(step_at(game, "position.units.0.specials.0")->text, "Heavy shot");
    expect_within(step_at(game, "counters.%s", step_at(game, "position.units.0.counter")->text)->text,
                  "<circle");
    cr_expect_eq(step_at(game, "question.options.0.unit")->whole, 1);
    cr_expect(!step_at(game, "question.options.0.is_advised")->flag);
    cr_expect(step_at(game, "question.options.1.is_advised")->flag);

    ENTER(game, step_at(game, "position.units.1.entry")->text);
    cr_expect_eq(step_at(game, "question.total.most")->whole, 12);
    ENTER(game, "2 5");
    cr_expect_str_eq(field_of(game, 1, "hits"), "8");
    cr_expect_eq(step_at(game, "report.0.target")->whole, 1);
    cr_expect_str_eq(step_at(game, "report.1.dice.0.faces.1")->text, "5");
    cr_expect_str_eq(step_at(game, "report.1.modifiers.0")->text, "-1 Long range");
    cr_expect_str_eq(step_at(game, "report.1.modifiers.1")->text, "+2 Heavy shot");
}

Test(play_screen, queries_tell_of_the_map_a_unit_and_its_moves_and_change_nothing)
{
    Game *const game = go_on(set_up(FIELD, AT_TABLE));
    cr_expect_eq(query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_PLACES})->status, RAMROD_FAILED);
    const char *const record = record_of(ENTER(game, "Wall", "total 7"));
    expect_within(query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_MAP})->answers[RAMROD_SVG], "Copse");

    const RamrodResult *const unit = query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_UNIT});
    cr_expect_eq(answer_at(unit, "weapons.0.bands.1.to")->whole, 12 * INCH);
    cr_expect_eq(answer_at(unit, "arcs.0")->whole, 100);
    cr_expect_eq(answer_at(unit, "enemies.0.distance")->whole, 10 * INCH);
    cr_expect(answer_at(unit, "enemies.0.is_seen")->flag && !answer_at(unit, "enemies.1.is_seen")->flag);
    cr_expect_eq(query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_UNIT, .unit = 3})->status,
                 RAMROD_FAILED);

    RamrodQueryRequest point = {.query = RAMROD_QUERY_POINT, .x = 10 * INCH + 1, .y = 6 * INCH};
    expect_within(answer_at(query(game, point), "reason")->text, "further than");
    /* They fill a circle of 4". */
    const RamrodResult *const places = query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_PLACES});
    const double radius = 4.0 * INCH / (double)answer_at(places, "spacing")->whole;
    cr_expect_float_eq((double)answer_at(places, "points")->members.count / (3.14159 * radius * radius), 1,
                       0.1);
    const Json *const points = answer_at(places, "points");
    EACH (const Json, place, points->members)
        cr_expect_leq(hypot((double)place->members.items[0]->whole - 6 * INCH,
                            (double)place->members.items[1]->whole - 6 * INCH),
                      4 * INCH);
    cr_expect_str_eq(record_of(game), record);

    point.x--;
    ENTER(game, answer_at(query(game, point), "entry")->text);
    cr_expect_eq(step_at(game, "position.units.0.at.x")->whole, 10 * INCH);
    const RamrodResult *const turns =
        query(ENTER(game, "Wall", "6 6"), (RamrodQueryRequest){.query = RAMROD_QUERY_TURNS});
    cr_expect_eq(answer_at(turns, "turns.0.moved.0")->whole, 0);
    cr_expect_str_eq(answer_at(turns, "turns.0.changes.0.text")->text, "hits 0 → 8");
    cr_expect_eq(answer_at(turns, "turns.1.lost.0")->whole, 1);
}

Test(play_screen, the_first_legal_place_can_be_entered_in_other_rules)
{
    static const char *const paths[] = {"examples/awi-grid.rules", "examples/weehawken.rules",
                                        "examples/lundys-lane.rules"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        Game *const game =
            go_on(set_up(NULL, (RamrodPlayRequest){
                                   .rules.path = paths[i], .players = "human", .has_seed = true, .seed = 4}));
        while (strcmp(step_at(game, "question.of")->text, "point") != 0)
            ENTER(game, "auto");
        const RamrodResult *const places = query(game, (RamrodQueryRequest){.query = RAMROD_QUERY_PLACES});
        const RamrodQueryRequest point = {.query = RAMROD_QUERY_POINT,
                                          .x = (int32_t)answer_at(places, "points.0.x")->whole,
                                          .y = (int32_t)answer_at(places, "points.0.y")->whole};
        const size_t length = strlen(record_of(game));
        ENTER(game, answer_at(query(game, point), "entry")->text);
        cr_expect_gt(strlen(record_of(game)), length, "%s", game->last->answers[RAMROD_TEXT]);
    }
}
