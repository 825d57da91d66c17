/* What must hold on any table, tried on random ones and judged by plain trigonometry. */
#include "battlefield/known_moves.h"
#include "battlefield/move.h"
#include "ramrod_inline.h"
#include "tabletop.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { TABLES = 24, TRIES = 60, PROBES = 40, TOLERANCE = 12 };

typedef struct {
    double x, y;
} Place;

/* Criterion's assertions are slow, so they are made only when they will fail. */
#define check(condition) \
    do { \
        if (!(condition)) \
            cr_assert_fail("%s, on table %d", #condition, table_number); \
    } while (0)

static Tabletop table;
static RrRandom source;
static int table_number;

static int32_t below(int32_t limit)
{
    return (int32_t)rr_random_below(&source, (uint32_t)limit);
}

/* Half of them are on whole inches, where edges meet exactly. */
static RrPoint any_point(void)
{
    return below(2) ? point_at(below(37), below(37)) : (RrPoint){below(inches(36)), below(inches(36))};
}

static RrUnit any_unit(void)
{
    return below(table.unit_count);
}

static void lay_any_area(void)
{
    RrPoint corners[4] = {any_point()};
    for (int i = 1; i < 4; i++)
        corners[i] = rr_offset(corners[0], 60 * i + below(50), inches(2 + below(6)));
    RrShape shape = (RrShape)below(3);
    tabletop_area(&table, below(TERRAIN_COUNT), shape, inches(1 + below(2)), shape == RR_SHAPE_CIRCLE ? 1 : 4,
                  corners);
}

static RrSize any_base(int32_t kinds)
{
    const RrSize bases[] = {
        {RR_NONE, 0}, {inches(1), 0}, {inches(4), inches(2)}, {inches(1), inches(3)}, {inches(3), 0}};
    return bases[below(kinds)];
}

/* Tables differ in their grids, in the kinds of base, and in whether their sets run past one word. */
static RrGame *lay_table(int number)
{
    const RrGrid grids[] = {{RR_GRID_SQUARES, inches(3), 2, 0},
                            {RR_GRID_SQUARES, inches(3), 3, 0},
                            {RR_GRID_SQUARES, inches(3), 4, 0},
                            {RR_GRID_HEXES, inches(3), 2, 0}};
    table_number = number;
    source.state = (uint64_t)number;
    tabletop_clear(&table, number % 3 == 2 ? grids[number / 3 % 4] : (RrGrid){0});
    for (int32_t areas = number % 7 == 6 ? 70 : below(12); areas > 0; areas--)
        lay_any_area();
    RrGame *game = tabletop_game(&table);
    int32_t wanted = number % 4 == 0 ? 80 : 2 + below(20);
    if (wanted <= 64 && table.families[RR_FAMILY_AREA].count <= 64)
        table.module.set_words = 1;
    for (int try = 0; try < 20 * wanted && table.unit_count < wanted; try++) {
        RrPoint at = rr_snap(&table.module.grid, any_point());
        RrAngle facing = below(2) ? 90 * below(4) : below(360);
        RrSize base = any_base(number % 5 + 1);
        table.module.has_bases |= base.width > 0;
        if (rr_place_refusal(game, table.unit_count, at, facing, base) == NULL)
            tabletop_unit(&table, at, facing, base);
    }
    return game;
}

static bool is_gridded(void)
{
    return table.module.grid.kind != RR_GRID_NONE;
}

static Place on_base(RrUnit unit, double right, double ahead)
{
    double angle = table.state.facing[unit] * M_PI / 180;
    RrPoint at = table.state.at[unit];
    return (Place){at.x + right * cos(angle) + ahead * sin(angle),
                   at.y - right * sin(angle) + ahead * cos(angle)};
}

/* From a place to the edge of a base: below zero inside it. */
static double gap_to(RrUnit unit, Place place)
{
    RrSize base = table.state.base[unit];
    double angle = table.state.facing[unit] * M_PI / 180;
    Place offset = {place.x - table.state.at[unit].x, place.y - table.state.at[unit].y};
    if (base.depth <= 0)
        return hypot(offset.x, offset.y) - fmax(base.width, 0) / 2;
    double right = fabs(offset.x * cos(angle) - offset.y * sin(angle)) - base.width / 2.0;
    double ahead = fabs(offset.x * sin(angle) + offset.y * cos(angle)) - base.depth / 2.0;
    return right < 0 && ahead < 0 ? fmax(right, ahead) : hypot(fmax(right, 0), fmax(ahead, 0));
}

/* The least gap between one base's corners, or its rim, and another base. */
static double gap_from_corners(RrUnit from, RrUnit to)
{
    RrSize base = table.state.base[from];
    if (base.depth <= 0)
        return gap_to(to, on_base(from, 0, 0)) - fmax(base.width, 0) / 2;
    double least = HUGE_VAL;
    for (int i = 0; i < 4; i++)
        least =
            fmin(least, gap_to(to, on_base(from, base.width * (i % 2 - 0.5), base.depth * ((i >> 1) - 0.5))));
    return least;
}

static double gap_between(RrUnit a, RrUnit b)
{
    return fmin(gap_from_corners(a, b), gap_from_corners(b, a));
}

static void check_it_has_room(const RrGame *game, RrUnit unit)
{
    check(rr_on_board(game, game->at[unit]));
    for (RrUnit other = 0; other < table.unit_count; other++) {
        if (other != unit && is_gridded())
            check(!is_same_point(game->at[unit], game->at[other]));
        else if (other != unit && game->base[unit].width > 0 && game->base[other].width > 0)
            check(gap_between(unit, other) > -TOLERANCE);
    }
}

Test(battlefield_properties, distances_agree_with_trigonometry_and_with_each_other)
{
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        for (int try = 0; try < TRIES / 4; try++) {
            RrSpot from = unit_spot(&table, any_unit());
            RrLength reach = below(2) ? rr_distance(game, from, unit_spot(&table, any_unit())) - below(2)
                                      : below(inches(20));
            RrWord within[TABLETOP_WORDS];
            rr_within(game, from, reach, game->in_play, within);
            RrLength least = RR_LARGEST;
            for (RrUnit unit = 0; unit < table.unit_count; unit++) {
                RrSpot to = unit_spot(&table, unit);
                RrLength distance = rr_distance(game, from, to);
                check(distance == rr_distance(game, to, from));
                check(is_gridded() || fabs(distance - fmax(gap_between(from.unit, unit), 0)) < TOLERANCE);
                check(rr_is_within(game, from, to, reach) == (distance <= reach));
                check((within[unit / 64] >> unit % 64 & 1) == (distance <= reach));
                least = unit != from.unit && distance < least ? distance : least;
            }
            check(rr_distance(game, from, unit_spot(&table, rr_nearest(game, from, game->in_play))) == least);
        }
    }
}

Test(battlefield_properties, sight_is_symmetric_and_only_woods_block_it)
{
    int blocked = 0;
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        for (int try = 0; try < 4 * TRIES; try++) {
            RrSpot a = {any_point(), RR_NONE};
            RrSpot b = {any_point(), RR_NONE};
            bool sees = rr_sees(game, a, b);
            check(sees == rr_sees(game, b, a));
            if (!rr_in_terrain(game, a, WOODS) && !rr_in_terrain(game, b, WOODS) &&
                !rr_in_terrain(game, a, RIDE) && !rr_in_terrain(game, b, RIDE))
                check(sees != rr_crosses(game, a, b, WOODS));
            blocked += !sees;
        }
    }
    cr_expect_gt(blocked, TABLES * TRIES / 4);
}

static RrPoint any_move(RrGame *game, RrUnit unit, RrLength allowance)
{
    RrSpot goal = below(2) ? (RrSpot){any_point(), RR_NONE} : unit_spot(&table, any_unit());
    RrPoint points[RR_MAX_SUGGESTIONS];
    switch (below(4)) {
    case 0:
        return rr_advance(game, unit, goal, allowance);
    case 1:
        return rr_retreat(game, unit, goal, allowance);
    case 2:
        return rr_route(game, unit, goal, allowance);
    default:
        return points[below(rr_suggest_moves(game, unit, allowance, points))];
    }
}

/* A probe is rounded to a micrometre, which may put it just over a bank that the move only grazes. */
static bool is_well_into_river(const RrGame *game, RrPoint at)
{
    for (RrAngle bearing = 0; bearing < 360; bearing += 90) {
        if (!rr_in_terrain(game, (RrSpot){rr_offset(at, bearing, 3), RR_NONE}, RIVER))
            return false;
    }
    return true;
}

/* Carries the unit along the line a little at a time, counting the cost and looking for what it would hit. */
static void check_the_way(RrGame *game, RrUnit unit, RrPoint to, RrLength allowance)
{
    RrPoint from = game->at[unit];
    double step = hypot(to.x - from.x, to.y - from.y) / PROBES;
    double cost = 0;
    for (int probe = 1; probe <= PROBES; probe++) {
        game->at[unit] =
            (RrPoint){from.x + (to.x - from.x) * probe / PROBES, from.y + (to.y - from.y) * probe / PROBES};
        check(!is_well_into_river(game, game->at[unit]));
        cost += rr_in_terrain(game, unit_spot(&table, unit), WOODS) ? 2 * step : step;
        if (probe % 8 == 0)
            check_it_has_room(game, unit);
    }
    check(step * PROBES <= allowance && cost <= allowance + 3 * step);
}

Test(battlefield_properties, no_move_is_too_long_or_crosses_a_river_or_another_base)
{
    int moves = 0;
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        for (int try = 0; try < TRIES; try++) {
            RrUnit unit = any_unit();
            RrSpot from = {game->at[unit], RR_NONE};
            RrLength allowance = inches(below(13));
            RrPoint to = any_move(game, unit, allowance);
            check(rr_move_refusal(game, unit, to, allowance) == NULL);
            check(rr_distance(game, from, (RrSpot){to, RR_NONE}) <= allowance);
            if (!is_gridded())
                check_the_way(game, unit, to, allowance);
            rr_place(game, unit, to, RR_DEFAULT, (RrSize){RR_DEFAULT, 0}, 0);
            rr_face(game, unit, below(360), 0);
            check_it_has_room(game, unit);
            check(!rr_in_terrain(game, unit_spot(&table, unit), RIVER));
            check(!rr_in_terrain(game, unit_spot(&table, unit), TOWN));
            moves += !is_same_point(from.at, to);
        }
    }
    cr_expect_gt(moves, TABLES * TRIES / 2);
}

Test(battlefield_properties, a_charge_that_may_be_made_ends_in_contact)
{
    int charges = 0;
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        for (int try = 0; try < TRIES; try++) {
            RrUnit unit = any_unit();
            RrUnit target = any_unit();
            RrAngle facing = rr_bearing(game, unit_spot(&table, unit), unit_spot(&table, target));
            RrPoint contact = rr_contact_point(game, unit, target);
            if (unit == target || rr_turned_move_refusal(game, unit, contact, inches(24), facing) != NULL)
                continue;
            rr_place(game, unit, contact, facing, (RrSize){RR_DEFAULT, 0}, 0);
            check(rr_touching(game, unit, target));
            check_it_has_room(game, unit);
            charges++;
        }
    }
    cr_expect_gt(charges, TABLES * TRIES / 8);
}

/* The first goes by tiles, and the second by the area's own outline. */
Test(battlefield_properties, a_point_is_in_just_those_areas_that_it_is_no_distance_from)
{
    int inside = 0;
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        for (int try = 0; try < TRIES * PROBES && game->module->grid.kind == RR_GRID_NONE; try++) {
            RrSpot spot = {any_point(), RR_NONE};
            RrMember area = below(game->module->families[RR_FAMILY_AREA].count);
            check(rr_in_area(game, spot, area) == (rr_distance_to_area(game, spot, area) == 0));
            inside += rr_in_area(game, spot, area);
        }
    }
    cr_expect_gt(inside, TABLES * TRIES / 8);
}

/* Sums up every kind of answer that is reached through a sift. */
static uint64_t digest_of_table(int number, bool may_index)
{
    RrGame *game = lay_table(number);
    game->core->playing = true;
    rr_index_units(game, may_index);
    RrRandom digest = {0};
    for (int try = 0; try < TRIES; try++) {
        RrSpot from = unit_spot(&table, any_unit());
        RrSpot to = {any_point(), RR_NONE};
        RrWord sets[4][TABLETOP_WORDS] = {{0}};
        rr_within(game, from, below(inches(12)), game->in_play, sets[0]);
        rr_units_between(game, from, to, sets[1]);
        rr_areas_between(game, from, to, sets[2]);
        rr_areas_at(game, to, sets[3]);
        rr_place(game, from.unit, any_move(game, from.unit, inches(6)), RR_DEFAULT, (RrSize){RR_DEFAULT, 0},
                 0);
        rr_face(game, from.unit, below(360), 0);
        from = unit_spot(&table, from.unit);
        RrWord few[TABLETOP_WORDS] = {game->in_play[0] & rr_random_bits(&source) & rr_random_bits(&source) &
                                      rr_random_bits(&source)};
        digest.state += (uint32_t)rr_nearest(game, from, few);
        if (try == TRIES / 2) {
            /* Between calls, a game's state may change with no word to the index. */
            RrUnit unit = any_unit();
            game->at[unit] = rr_free_place(game, unit, to.at);
            rr_index_units(game, may_index);
        }
        const int32_t answers[] = {rr_nearest(game, to, game->in_play),
                                   rr_sees(game, from, to),
                                   rr_in_terrain(game, from, below(TERRAIN_COUNT)),
                                   rr_distance(game, from, unit_spot(&table, 0)),
                                   rr_unit_at(game, to.at),
                                   game->at[from.unit].x,
                                   game->at[from.unit].y};
        for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
            digest.state = rr_random_bits(&digest) ^ (uint32_t)answers[i];
        for (int i = 0; i < 4 * TABLETOP_WORDS; i++)
            digest.state = rr_random_bits(&digest) ^ sets[i / TABLETOP_WORDS][i % TABLETOP_WORDS];
    }
    return digest.state;
}

Test(battlefield_properties, portable_code_vector_code_and_the_index_give_the_same_answers)
{
    for (int number = 0; number < TABLES; number++) {
        setenv("RAMROD_PORTABLE", "1", 1);
        uint64_t portable = digest_of_table(number, false);
        unsetenv("RAMROD_PORTABLE");
        cr_expect_eq(digest_of_table(number, false), portable, "on table %d", number);
        cr_expect_eq(digest_of_table(number, true), portable, "indexed, on table %d", number);
    }
}

/* Answers that the battlefield may remember, about two units and a place. */
static uint64_t digest_of_answers(RrGame *game, RrUnit unit, RrUnit other, RrPoint place)
{
    RrSpot from = unit_spot(&table, unit);
    RrSpot to = unit_spot(&table, other);
    uint64_t digest = rr_is_within(game, from, to, inches(6));
    digest = digest * 2 + (rr_place_refusal(game, unit, place, RR_DEFAULT, (RrSize){RR_DEFAULT, 0}) == NULL);
    digest = digest * 65536 + (uint16_t)rr_nearest(game, from, game->in_play);
    RrWord near[TABLETOP_WORDS];
    rr_within(game, from, inches(6), game->in_play, near);
    return digest;
}

static uint64_t digest_of_changes(int number, bool may_index)
{
    RrGame *game = lay_table(number);
    game->core->playing = true;
    rr_index_units(game, may_index);
    RrRandom digest = {0};
    for (int try = 0; try < TRIES; try++) {
        RrUnit unit = any_unit();
        RrUnit other = any_unit();
        RrPoint place = game->at[other];
        for (int change = 0; change < 4; change++) {
            if (change == 1)
                rr_words_remove(game->in_play, other);
            else if (change > 1)
                rr_place(game, other, rr_free_place(game, other, change == 2 ? game->at[unit] : any_point()),
                         RR_DEFAULT, (RrSize){RR_DEFAULT, 0}, 0);
            digest.state = rr_random_bits(&digest) ^ digest_of_answers(game, unit, other, place);
            rr_words_add(game->in_play, other);
        }
    }
    return digest.state;
}

Test(battlefield_properties, no_answer_is_remembered_once_a_unit_has_moved_or_gone)
{
    for (int number = 0; number < TABLES; number++)
        cr_expect_eq(digest_of_changes(number, true), digest_of_changes(number, false), "on table %d",
                     number);
}

Test(battlefield_properties, sight_is_not_remembered_once_the_areas_have_changed)
{
    int blocked = 0;
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        const RrWord areas = game->areas[0];
        for (int try = 0; try < TRIES && game->module->families[RR_FAMILY_AREA].count <= 64; try++) {
            RrSpot from = {any_point(), RR_NONE};
            RrSpot to = {any_point(), RR_NONE};
            bool sees = rr_sees(game, from, to);
            game->areas[0] = 0;
            check(rr_sees(game, from, to));
            game->areas[0] = areas;
            check(rr_sees(game, to, from) == sees);
            blocked += !sees;
        }
    }
    cr_expect_gt(blocked, TABLES);
}

Test(battlefield_properties, the_ground_of_cells_is_not_remembered_once_the_areas_or_the_board_have_changed)
{
    tabletop_clear(&table, (RrGrid){RR_GRID_SQUARES, inches(1), 2, 0});
    table.state.core.board = (RrSize){inches(80), inches(1)};
    /* Further apart than the cells that share a place in the table of what is known. */
    tabletop_rectangle(&table, WOODS, point_at(40, 0), point_at(45, 1));
    const RrUnit unit = tabletop_unit(&table, point_at(0.5, 0.5), 0, (RrSize){RR_NONE, 0});
    RrGame *game = tabletop_game(&table);
    cr_expect_eq(rr_path_cost(game, unit, point_at(50.5, 0.5)), inches(55));
    game->areas[0] = 0;
    cr_expect_eq(rr_path_cost(game, unit, point_at(50.5, 0.5)), inches(50));
    game->core->board.width = inches(48);
    cr_expect_eq(rr_path_cost(game, unit, point_at(50.5, 0.5)), RR_NONE);
}

/* ---- Moves that are known from before ---- */

static bool lets_units_pass;
static int passings_asked, moves_found;

static bool passing(RrGame *game, RrUnit unit, RrUnit other)
{
    (void)game, (void)unit;
    passings_asked++;
    return lets_units_pass && other % 2 == 0;
}

static RrPoint slide_to_goal(Going *going, MovePurpose purpose)
{
    moves_found++;
    const Ray ray = ray_between(vector_of(going->game->at[going->unit]), vector_of(purpose.goal));
    return rr_slide(going, ray.direction, ray.length, purpose.allowance);
}

/* Gives how many questions it put to the rules. */
static int check_recalled_move(RrGame *game, RrUnit unit, MovePurpose purpose)
{
    const RrPoint expected = rr_advance(game, unit, (RrSpot){purpose.goal, RR_NONE}, purpose.allowance);
    passings_asked = 0;
    check(is_same_point(rr_recall_move(game, unit, purpose, slide_to_goal), expected));
    return passings_asked;
}

Test(battlefield_properties, a_known_move_gives_way_to_any_change_in_the_units_the_ground_or_the_rules)
{
    int moves = 0, found_again = 0;
    for (int number = 0; number < TABLES; number++) {
        RrGame *game = lay_table(number);
        table.module.passing = passing;
        for (int try = 0; try < TRIES && !is_gridded(); try++, moves++) {
            const RrUnit unit = any_unit(), other = any_unit();
            const MovePurpose purpose = {game->at[other], inches(12), 0};
            const int asked = check_recalled_move(game, unit, purpose);
            moves_found = 0;
            check(check_recalled_move(game, unit, purpose) == asked);
            found_again += moves_found;

            lets_units_pass = !lets_units_pass;
            const int asked_afresh = check_recalled_move(game, unit, purpose);
            check(check_recalled_move(game, unit, purpose) == asked_afresh);
            rr_place(game, other, rr_free_place(game, other, any_point()), RR_DEFAULT,
                     (RrSize){RR_DEFAULT, 0}, 0);
            check_recalled_move(game, unit, purpose);
            const RrWord areas = game->areas[0];
            game->areas[0] = 0;
            check_recalled_move(game, unit, purpose);
            game->areas[0] = areas;
        }
    }
    cr_expect_lt(found_again, moves / 20);
}
