/* Positions whose answers can be worked out with a ruler. */
#include "tabletop.h"

#include <criterion/criterion.h>

#define LINE ((RrSize){inches(4), inches(2)})
#define ROUND ((RrSize){inches(2), 0})
#define POINT ((RrSize){RR_NONE, 0})
#define OWN_BASE ((RrSize){RR_DEFAULT, 0})

#define expect_point(found, wanted) \
    cr_expect(is_same_point(found, wanted), "it is (%g, %g)", (found).x / (double)RR_INCH, \
              (found).y / (double)RR_INCH)

enum { NORTH = 0, EAST = 90, SOUTH = 180, WEST = 270 };

static Tabletop table;

static void clear_table(void)
{
    tabletop_clear(&table, (RrGrid){0});
}

static RrSpot stand(double x, double y, RrAngle facing, RrSize base)
{
    return unit_spot(&table, tabletop_unit(&table, point_at(x, y), facing, base));
}

TestSuite(battlefield, .init = clear_table);

Test(battlefield, distance_is_between_the_nearest_edges)
{
    RrSpot line = stand(10, 10, NORTH, LINE);
    RrSpot corner_to_corner = stand(17, 16, NORTH, LINE);
    RrSpot side_on = stand(20, 10, WEST, LINE);
    RrSpot figure = stand(10, 20, NORTH, ROUND);
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_distance(game, line, corner_to_corner), inches(5));
    cr_expect_eq(rr_distance(game, line, side_on), inches(7));
    cr_expect_eq(rr_distance(game, line, figure), inches(8));
    cr_expect_eq(rr_distance(game, line, spot_at(11, 10)), 0);
    cr_expect(rr_is_within(game, line, corner_to_corner, inches(5)));
    cr_expect_not(rr_is_within(game, line, corner_to_corner, inches(5) - 1));
}

Test(battlefield, a_distance_is_rounded_up_and_a_step_never_overshoots)
{
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_distance(game, spot_at(0, 0), spot_at(1, 1)),
                 35922); /* 25,400 times root 2 is 35,921.02. */
    expect_point(rr_toward(game, spot_at(0, 0), spot_at(3, 4), inches(2.5)), point_at(1.5, 2));
    expect_point(rr_toward(game, spot_at(0, 0), spot_at(3, 4), inches(9)), point_at(3, 4));
    expect_point(rr_away(game, spot_at(3, 4), spot_at(0, 0), inches(5)), point_at(6, 8));
    expect_point(rr_along(game, spot_at(5, 5), WEST, inches(2)), point_at(3, 5));
}

Test(battlefield, the_nearest_is_the_first_of_equals_and_never_the_unit_itself)
{
    RrSpot middle = stand(10, 10, NORTH, POINT);
    stand(30, 10, NORTH, POINT);
    RrSpot first = stand(15, 10, NORTH, POINT);
    stand(5, 10, NORTH, POINT);
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_nearest(game, middle, game->in_play), first.unit);
    cr_expect_eq(rr_nearest(game, middle, (RrWord[TABLETOP_WORDS]){1}), RR_NONE);
}

Test(battlefield, arcs_and_flanks_spread_from_the_corners)
{
    RrUnit line = stand(10, 10, NORTH, LINE).unit;
    RrSpot poking_in = stand(19, 15, NORTH, LINE);
    RrGame *game = tabletop_game(&table);
    cr_expect(rr_in_arc(game, line, spot_at(17, 16), 45));
    cr_expect_not(rr_in_arc(game, line, spot_at(17.1, 16), 45));
    cr_expect(rr_in_arc(game, line, poking_in, 46));
    cr_expect_not(rr_in_arc(game, line, poking_in, 44));
    cr_expect_eq(rr_aspect(game, line, spot_at(17, 16)), RR_FRONT);
    cr_expect_eq(rr_aspect(game, line, spot_at(17, 15)), RR_FLANK);
    cr_expect_eq(rr_aspect(game, line, spot_at(3, 4)), RR_REAR);
}

Test(battlefield, woods_are_seen_into_but_not_through_unless_there_is_a_ride)
{
    tabletop_rectangle(&table, WOODS, point_at(0, 10), point_at(20, 20));
    tabletop_area(&table, RIDE, RR_SHAPE_PATH, inches(1), 2, (RrPoint[]){point_at(15, 5), point_at(15, 25)});
    tabletop_circle(&table, WOODS, point_at(30, 15), inches(2));
    RrGame *game = tabletop_game(&table);
    cr_expect(rr_sees(game, spot_at(5, 5), spot_at(5, 19)));
    cr_expect_not(rr_sees(game, spot_at(5, 5), spot_at(5, 21)));
    cr_expect(rr_sees(game, spot_at(15, 5), spot_at(15, 25)));
    cr_expect_not(rr_sees(game, spot_at(31.9, 5), spot_at(31.9, 25)));
    cr_expect(rr_sees(game, spot_at(32.1, 5), spot_at(32.1, 25)));
    cr_expect(rr_stays_in(game, spot_at(15, 6), spot_at(15.5, 24), RIDE));
    cr_expect_not(rr_crosses(game, spot_at(15, 6), spot_at(15.5, 24), WOODS));
}

Test(battlefield, terrain_slows_bars_and_moves_units_on)
{
    tabletop_rectangle(&table, WOODS, point_at(0, 12), point_at(8, 20));
    tabletop_rectangle(&table, RIVER, point_at(10, 12), point_at(28, 14));
    tabletop_circle(&table, FORD, point_at(25, 13), inches(2));
    tabletop_rectangle(&table, TOWN, point_at(30, 12), point_at(36, 14));
    RrUnit slow = stand(4, 10, NORTH, ROUND).unit;
    RrUnit stuck = stand(15, 10, NORTH, ROUND).unit;
    RrUnit wading = stand(25, 10, NORTH, ROUND).unit;
    RrUnit passing = stand(33, 10, NORTH, ROUND).unit;
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_path_cost(game, slow, point_at(4, 15)), inches(8));
    expect_point(rr_advance(game, slow, spot_at(4, 30), inches(6)), point_at(4, 14));
    cr_expect_eq(rr_path_cost(game, stuck, point_at(15, 16)), RR_NONE);
    cr_expect_eq(rr_path_cost(game, wading, point_at(25, 16)), inches(6));
    cr_expect_not_null(rr_move_refusal(game, passing, point_at(33, 13), inches(6)));
    cr_expect_null(rr_move_refusal(game, passing, point_at(33, 15), inches(6)));
}

Test(battlefield, a_move_stops_at_another_base_or_the_edge)
{
    RrSpot mover = stand(10, 4, NORTH, LINE);
    RrSpot blocker = stand(13, 10, NORTH, LINE);
    RrGame *game = tabletop_game(&table);
    expect_point(rr_advance(game, mover.unit, spot_at(10, 30), inches(12)), point_at(10, 8));
    expect_point(rr_retreat(game, mover.unit, spot_at(10, 30), inches(12)), point_at(10, 1));
    cr_expect_not_null(rr_move_refusal(game, mover.unit, point_at(10, 14), inches(12)));
    cr_expect_not_null(rr_place_refusal(game, mover.unit, point_at(9.1, 10), RR_DEFAULT, OWN_BASE));
    cr_expect_null(rr_place_refusal(game, mover.unit, point_at(9, 10), RR_DEFAULT, OWN_BASE));
    cr_expect_not_null(rr_place_refusal(game, blocker.unit, point_at(1.9, 10), RR_DEFAULT, OWN_BASE));
}

Test(battlefield, a_unit_turns_only_as_far_as_there_is_room)
{
    RrUnit line = stand(10, 1.5, NORTH, LINE).unit;
    RrGame *game = tabletop_game(&table);
    rr_face(game, line, EAST, 0);
    cr_expect_eq(game->facing[line], 15); /* 2 sin 15° + cos 15° is 1.48, and at 16° it is 1.51. */
}

Test(battlefield, a_route_finds_the_ford)
{
    tabletop_area(&table, RIVER, RR_SHAPE_PATH, inches(1), 2, (RrPoint[]){point_at(0, 18), point_at(36, 18)});
    tabletop_circle(&table, FORD, point_at(30, 18), inches(2));
    RrUnit unit = stand(5, 10, NORTH, ROUND).unit;
    RrGame *game = tabletop_game(&table);
    for (int move = 0; move < 10; move++)
        game->at[unit] = rr_route(game, unit, spot_at(5, 26), inches(6));
    expect_point(game->at[unit], point_at(5, 26));
}

Test(battlefield, a_route_gets_past_a_friend)
{
    RrUnit unit = stand(18, 4, NORTH, LINE).unit;
    stand(18, 6, NORTH, LINE);
    RrGame *game = tabletop_game(&table);
    for (int move = 0; move < 5; move++)
        game->at[unit] = rr_route(game, unit, spot_at(18, 20), inches(6));
    expect_point(game->at[unit], point_at(18, 20));
}

static RrSpot cell(RrNumber column, RrNumber row)
{
    return (RrSpot){rr_cell(&table.module.grid, column, row), RR_NONE};
}

static RrUnit stand_in(RrNumber column, RrNumber row)
{
    return tabletop_unit(&table, cell(column, row).at, NORTH, LINE);
}

Test(battlefield, squares_are_counted_by_the_declared_diagonal)
{
    for (RrHalves diagonal = 2; diagonal <= 4; diagonal++) {
        tabletop_clear(&table, (RrGrid){RR_GRID_SQUARES, inches(6), diagonal, 0});
        RrGame *game = tabletop_game(&table);
        cr_expect_eq(rr_distance(game, cell(1, 1), cell(3, 3)), diagonal * inches(6));
        cr_expect_eq(rr_distance(game, spot_at(0.5, 0.5), spot_at(5.5, 5.5)), 0);
    }
}

Test(battlefield, a_path_goes_round_a_closed_square_and_not_between_two)
{
    tabletop_clear(&table, (RrGrid){RR_GRID_SQUARES, inches(6), 2, 0});
    tabletop_circle(&table, RIVER, cell(1, 2).at, inches(1));
    tabletop_circle(&table, RIVER, cell(2, 1).at, inches(1));
    tabletop_circle(&table, RIVER, cell(5, 2).at, inches(1));
    RrUnit shut_in = stand_in(1, 1);
    RrUnit roaming = stand_in(5, 1);
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_path_cost(game, shut_in, cell(2, 2).at), RR_NONE);
    cr_expect_eq(rr_path_cost(game, roaming, cell(5, 3).at), inches(12));
}

Test(battlefield, a_hex_has_six_neighbours_three_of_them_to_the_front)
{
    tabletop_clear(&table, (RrGrid){RR_GRID_HEXES, inches(4), 2, 0});
    RrSpot middle = unit_spot(&table, stand_in(3, 3));
    RrGame *game = tabletop_game(&table);
    const RrSpot neighbours[] = {cell(3, 4), cell(4, 3), cell(4, 2), cell(3, 2), cell(2, 2), cell(2, 3)};
    const RrAspect aspects[] = {RR_FRONT, RR_FRONT, RR_FLANK, RR_REAR, RR_FLANK, RR_FRONT};
    for (int i = 0; i < 6; i++) {
        cr_expect_eq(rr_distance(game, middle, neighbours[i]), inches(4));
        cr_expect_eq(rr_bearing(game, middle, neighbours[i]), 60 * i);
        cr_expect_eq(rr_aspect(game, middle.unit, neighbours[i]), aspects[i]);
    }
    cr_expect_eq(rr_distance(game, middle, cell(4, 4)), inches(8));
    cr_expect_eq(rr_distance(game, cell(1, 1), cell(7, 1)), inches(24));
}

Test(battlefield, each_wooded_hex_blocks_sight_even_along_its_side)
{
    tabletop_clear(&table, (RrGrid){RR_GRID_HEXES, inches(4), 2, 0});
    const RrPoint cells[] = {cell(3, 3).at, cell(3, 4).at, cell(6, 6).at};
    RrMember wood = tabletop_area(&table, WOODS, RR_SHAPE_CELLS, inches(2), 3, cells);
    RrGame *game = tabletop_game(&table);
    cr_expect(rr_in_area(game, cell(6, 6), wood) && !rr_in_area(game, cell(4, 3), wood));
    expect_point(rr_area_centre(game, wood), cell(3, 4).at);
    cr_expect_eq(rr_distance_to_area(game, cell(6, 8), wood), inches(8));
    cr_expect(rr_sees(game, cell(3, 1), cell(3, 3)) && rr_sees(game, cell(3, 3), cell(3, 4)));
    cr_expect_not(rr_sees(game, cell(3, 3), cell(3, 5)));
    cr_expect_not(rr_sees(game, cell(2, 2), cell(4, 2)));
    cr_expect(rr_sees(game, cell(2, 1), cell(4, 1)) && rr_sees(game, cell(4, 1), cell(4, 6)));
}

Test(battlefield, a_diagonal_passes_the_corner_of_a_wooded_square)
{
    tabletop_clear(&table, (RrGrid){RR_GRID_SQUARES, inches(6), 2, 0});
    tabletop_area(&table, WOODS, RR_SHAPE_CELLS, inches(3), 1, (RrPoint[]){cell(2, 1).at});
    RrGame *game = tabletop_game(&table);
    cr_expect(rr_sees(game, cell(1, 1), cell(3, 3)));
    cr_expect_not(rr_sees(game, cell(1, 1), cell(3, 2)));
}

/* A wall runs up the west side of the third column, as far as the third row, and a step north is free. */
static RrLength step_by_wall(RrGame *game, RrUnit unit, RrPoint here, RrPoint there, RrLength usual)
{
    (void)game, (void)unit;
    if ((here.x < inches(12)) != (there.x < inches(12)) && there.y < inches(18))
        return RR_NONE;
    return there.y > here.y ? 0 : usual;
}

Test(battlefield, rules_may_forbid_a_step_or_cheapen_it_to_a_half)
{
    tabletop_clear(&table, (RrGrid){RR_GRID_SQUARES, inches(6), 4, 0});
    table.module.stepping = step_by_wall;
    RrUnit unit = stand_in(2, 1);
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_path_cost(game, unit, cell(3, 1).at), 3 * inches(3) + 4 * inches(6));
    expect_point(rr_route(game, unit, cell(4, 1), inches(6)), cell(2, 3).at);
}
