/* The table of built-ins. builtins.h explains its letters. */
#include "model/builtins.h"

#include "model/table.h"

#include <string.h>

#define FUNCTION BUILTIN_FUNCTION
#define PROPERTY BUILTIN_PROPERTY
#define VALUE BUILTIN_VALUE
#define INTERNAL BUILTIN_INTERNAL
#define TEST_VICTORY "if (S->core.playing) rr_end_if_won(g, winners(g, true))"

/* Of two with one name, the first whose parameters fit is taken. */
static const Builtin builtins[] = {
    {VALUE, "turn", "", 'n', 0, "S->core.turn"},
    {VALUE, "board", "", 'z', TRAIT_OPTIONAL, "S->core.board"},
    {VALUE, "units", "", '1', 0, "S->in_play"},
    {VALUE, "reserves", "", '1', 0, "S->reserve"},
    {VALUE, "sides", "", '2', 0, "S->sides"},
    {VALUE, "groups", "", '3', 0, "S->groups"},
    {VALUE, "areas", "", '4', 0, "S->areas"},
    {VALUE, "winner", "", 's', TRAIT_OPTIONAL | TRAIT_VICTORY, "rr_only(winners(g, false))"},

    {PROPERTY, "friends", "u", '1', 0, "rr_friends_of(g, $1, $@)"},
    {PROPERTY, "enemies", "u", '1', 0, "rr_enemies_of(g, rr_side_of(g, $1, $@))"},
    {PROPERTY, "in_play", "u", 'f', 0, "rr_contains(S->in_play, $1)"},
    {PROPERTY, "in_reserve", "u", 'f', 0, "rr_contains(S->reserve, $1)"},
    {PROPERTY, "removed", "u", 'f', 0, "rr_contains(S->removed, $1)"},
    {PROPERTY, "departed", "u", 'f', 0, "rr_contains(S->departed, $1)"},
    {PROPERTY, "hidden", "u", 'f', TRAIT_SECRETS, "(rr_unaware_of_unit(g, $1) != 0)"},
    {PROPERTY, "step", "u", '*', TRAIT_OPTIONAL, "rr_plan_step(g, $1)"},
    {PROPERTY, "goal", "u", 'p', TRAIT_OPTIONAL, "rr_plan_goal(g, $1)"},
    {PROPERTY, "passengers", "u", '1', 0, "rr_passengers(g, $1, $>)"},
    {PROPERTY, "units", "s", '1', 0, "rr_both(S->of_side[$1], S->in_play)"},
    {PROPERTY, "reserves", "s", '1', 0, "rr_both(S->of_side[$1], S->reserve)"},
    {PROPERTY, "lost", "s", '1', 0, "rr_both(S->of_side[$1], S->removed)"},
    {PROPERTY, "departed", "s", '1', 0, "rr_both(S->of_side[$1], S->departed)"},
    {PROPERTY, "roster", "s", '1', 0, "S->of_side[$1]"},
    {PROPERTY, "enemies", "s", '1', 0, "rr_enemies_of(g, $1)"},
    {PROPERTY, "opponent", "s", 's', TRAIT_OPTIONAL, "rr_first(rr_without(S->sides, $1))"},
    {PROPERTY, "groups", "s", '3', 0, "rr_groups_of(g, $1)"},
    {PROPERTY, "units", "g", '1', 0, "rr_both(S->of_group[$1], S->in_play)"},
    {PROPERTY, "reserves", "g", '1', 0, "rr_both(S->of_group[$1], S->reserve)"},
    {PROPERTY, "lost", "g", '1', 0, "rr_both(S->of_group[$1], S->removed)"},
    {PROPERTY, "departed", "g", '1', 0, "rr_both(S->of_group[$1], S->departed)"},
    {PROPERTY, "roster", "g", '1', 0, "S->of_group[$1]"},
    {PROPERTY, "at", "g", 'p', TRAIT_OPTIONAL, "rr_centre_of_units(g, S->of_group[$1].words)"},
    {PROPERTY, "terrain", "A", 'T', TRAIT_OPTIONAL, "areas[$1].terrain"},

    {FUNCTION, "band", "wl?u", 'b', TRAIT_OPTIONAL | TRAIT_BANDS, "band_of(g, $1, $2, $3)"},
    {FUNCTION, "reach", "w?u", 'l', TRAIT_BANDS, "reach_of(g, $1, $2)"},
    {FUNCTION, "percent", "nn", 'n', 0, "rr_scale(g, $1, 100, $2, RR_DOWN, $@)"},
    {FUNCTION, "points", "s", 'n', TRAIT_VICTORY, "points_of(g, $1, false)"},
    {FUNCTION, "leave", "u", '-', TRAIT_CHANGES, "rr_depart(g, $1, $@); " TEST_VICTORY},
    {FUNCTION, "hide", "u", '-', TRAIT_CHANGES | TRAIT_SECRETS, "rr_hide_unit(g, $1, $@)"},
    {FUNCTION, "end_game", "", '-', TRAIT_CHANGES,
     TEST_VICTORY "; if (S->core.playing) rr_end_game(g, rr_add_up_points(g, points_of, true))"},

    {FUNCTION, "distance", "SA", 'l', 0, "rr_distance_to_area(g, $1, $2)"},
    {FUNCTION, "distance", "AS", 'l', 0, "rr_distance_to_area(g, $2, $1)"},
    {FUNCTION, "distance", "SS", 'l', 0, "rr_distance(g, $1, $2)"},
    {FUNCTION, "nearest", "S1", 'u', TRAIT_OPTIONAL, "rr_nearest_of(g, $1, $2)"},
    {FUNCTION, "bearing", "SS", 'a', 0, "rr_bearing(g, $1, $2)"},
    {FUNCTION, "angle_between", "aa", 'a', 0, "rr_angle_between($1, $2)"},
    {FUNCTION, "in_arc", "USa", 'f', 0, "rr_in_arc(g, $1, $2, $3)"},
    {FUNCTION, "aspect", "US", 'x', 0, "(RrMember)rr_aspect(g, $1, $2)"},
    {FUNCTION, "touching", "UU", 'f', 0, "rr_touching(g, $1, $2)"},
    {FUNCTION, "toward", "SSl", 'p', 0, "rr_step_toward(g, $1, $2, $3)"},
    {FUNCTION, "away", "SSl", 'p', 0, "rr_away(g, $1, $2, $3)"},
    {FUNCTION, "along", "Sal", 'p', 0, "rr_along(g, $1, $2, $3)"},
    {FUNCTION, "cell", "nn", 'p', 0, "rr_cell(&g->module->grid, $1, $2)"},
    {FUNCTION, "on_board", "p", 'f', 0, "rr_on_board(g, $1)"},
    {FUNCTION, "unit_at", "p", 'u', TRAIT_OPTIONAL, "rr_unit_at(g, $1)"},
    {FUNCTION, "units_at", "p", '1', 0, "rr_units_at(g, $1, $>)"},
    {FUNCTION, "straight_on", "Sal", 'p', 0, "rr_straight_on(g, $1, $2, $3)"},
    {FUNCTION, "neighbours", "p", 'C', TRAIT_CELLS, "rr_neighbours(g, $1, $>, $@)"},
    {FUNCTION, "cells_between", "pp", 'C', TRAIT_CELLS, "rr_cells_between(g, $1, $2, $>, $@)"},

    {FUNCTION, "centre", "A", 'p', 0, "rr_area_centre(g, $1)"},
    {FUNCTION, "areas_at", "S", '4', 0, "rr_areas_at(g, $1, $>)"},
    {FUNCTION, "areas_between", "SS", '4', 0, "rr_areas_between(g, $1, $2, $>)"},
    {FUNCTION, "units_between", "SS", '1', 0, "rr_units_between(g, $1, $2, $>)"},
    {FUNCTION, "crosses", "SST", 'f', 0, "rr_crosses(g, $1, $2, $3)"},
    {FUNCTION, "stays_in", "SST", 'f', 0, "rr_stays_in(g, $1, $2, $3)"},
    {FUNCTION, "sees", "SS", 'f', 0, "rr_sees(g, $1, $2)"},
    {FUNCTION, "elevation", "S", 'h', 0, "rr_elevation(g, $1)"},

    {FUNCTION, "can_move", "Upl?a", 'f', TRAIT_MOVEMENT,
     "(rr_turned_move_refusal(g, $1, $2, $3, $4) == NULL)"},
    {FUNCTION, "fits", "up?az", 'f', TRAIT_MOVEMENT, "(rr_place_refusal(g, $1, $2, $3, $4) == NULL)"},
    {FUNCTION, "path_cost", "Up", 'l', TRAIT_MOVEMENT | TRAIT_OPTIONAL, "rr_path_cost(g, $1, $2)"},
    {FUNCTION, "advance", "USl", 'p', TRAIT_MOVEMENT, "rr_advance(g, $1, $2, $3)"},
    {FUNCTION, "retreat", "USl", 'p', TRAIT_MOVEMENT, "rr_retreat(g, $1, $2, $3)"},
    {FUNCTION, "straight_back", "USl", 'p', TRAIT_MOVEMENT, "rr_straight_back(g, $1, $2, $3)"},
    {FUNCTION, "route", "USl", 'p', TRAIT_MOVEMENT, "rr_route(g, $1, $2, $3)"},
    {FUNCTION, "contact_point", "UU", 'p', TRAIT_ROOM, "rr_contact_point(g, $1, $2)"},
    {FUNCTION, "free_place", "up", 'p', TRAIT_MOVEMENT | TRAIT_OPTIONAL, "rr_free_place(g, $1, $2)"},
    {FUNCTION, "place", "up?az", '-', TRAIT_CHANGES, "rr_place(g, $1, $2, $3, $4, $@)"},
    {FUNCTION, "face", "Ua", '-', TRAIT_CHANGES, "rr_face(g, $1, $2, $@)"},
    {FUNCTION, "face", "US", '-', TRAIT_CHANGES, "rr_face_spot(g, $1, $2, $@)"},
    {FUNCTION, "pivot", "Ua", 'f', TRAIT_CHANGES | TRAIT_MOVEMENT, "rr_pivot(g, $1, $2, $@)"},
    {FUNCTION, "pivot", "US", 'f', TRAIT_CHANGES | TRAIT_MOVEMENT, "rr_pivot_to_spot(g, $1, $2, $@)"},
    {FUNCTION, "wheel", "Ba?lp", 'a', TRAIT_CHANGES | TRAIT_MOVEMENT, "rr_wheel(g, $1, $2, $3, $4, $@)"},

    {INTERNAL, "centre_of_units", "B", 'p', TRAIT_OPTIONAL, "rr_centre_of_units(g, $1)"},
    {INTERNAL, "distance_from_units", "BS", 'l', TRAIT_OPTIONAL, "rr_distance_from_units(g, $1, $2)"},
    {INTERNAL, "distance_from_units_to_area", "BA", 'l', TRAIT_OPTIONAL,
     "rr_distance_from_units_to_area(g, $1, $2)"},
    {INTERNAL, "distance_between_units", "BB", 'l', TRAIT_OPTIONAL, "rr_distance_between_units(g, $1, $2)"},
    {INTERNAL, "can_move_together", "Bpl", 'f', TRAIT_MOVEMENT, "rr_can_move_together(g, $1, $2, $3)"},
    {INTERNAL, "advance_together", "BSl", 'p', TRAIT_MOVEMENT, "rr_advance_together(g, $1, $2, $3)"},
    {INTERNAL, "retreat_together", "BSl", 'p', TRAIT_MOVEMENT, "rr_retreat_together(g, $1, $2, $3)"},
    {INTERNAL, "place_together", "Bp", '-', TRAIT_CHANGES, "rr_place_together(g, $1, $2, $@)"},

    {INTERNAL, "in_area", "SA", 'f', 0, "rr_in_area(g, $1, $2)"},
    {INTERNAL, "in_terrain", "ST", 'f', 0, "rr_in_terrain(g, $1, $2)"},
    {INTERNAL, "cell_holding", "p", 'c', TRAIT_CELLS | TRAIT_OPTIONAL, "rr_cell_holding(g, $1, $@)"},
    {INTERNAL, "centre_of_cell", "c", 'p', 0, "rr_centre_of_cell(g, $1)"},
    {INTERNAL, "every_cell", "", 'C', TRAIT_CELLS, "rr_every_cell(g, $>)"},
    {INTERNAL, "column", "p", 'n', 0, "rr_column_at(g, $1)"},
    {INTERNAL, "row", "p", 'n', 0, "rr_row_at(g, $1)"},
    {INTERNAL, "point_plus", "pp", 'p', 0, "rr_shift(g, $1, $2, 1, $@)"},
    {INTERNAL, "point_minus", "pp", 'p', 0, "rr_shift(g, $1, $2, -1, $@)"},
    {INTERNAL, "abs", "n", '*', 0, "rr_abs($1)"},
    {INTERNAL, "min", "nn", '*', 0, "rr_min($1, $2)"},
    {INTERNAL, "max", "nn", '*', 0, "rr_max($1, $2)"},
    {INTERNAL, "either_pattern", "**", '*', TRAIT_OPTIONAL, "rr_either_pattern(g, $1, $2, $@)"},
    {INTERNAL, "stepped", "nn", '*', 0, "rr_stepped($1, $2)"},
    {INTERNAL, "die_size", "n", 'n', 0, "rr_die_size(g, $1, $@)"},
    {INTERNAL, "joint", "****", '*', 0, "(RrDice){$1, $2, $3, $4}"},
    {INTERNAL, "random", "*", '*', TRAIT_ROLLS | TRAIT_OPTIONAL, NULL},
    {INTERNAL, "draw", "*?s", '*', TRAIT_ROLLS | TRAIT_CHANGES, NULL},
    {INTERNAL, "shuffle", "*?s", '-', TRAIT_CHANGES, NULL},
    {INTERNAL, "cards_left", "*?s", 'n', 0, NULL},
    {INTERNAL, "deal", "*s", '*', TRAIT_ROLLS | TRAIT_CHANGES | TRAIT_OPTIONAL, NULL},
    {INTERNAL, "hand", "*s", '*', 0, NULL},
    {INTERNAL, "held", "*s", 'n', 0, NULL},
    {INTERNAL, "held_in_all", "*s", 'n', 0, NULL},
    {INTERNAL, "discard", "*s", '-', TRAIT_CHANGES, NULL},
    {INTERNAL, "reveal_field", "nnn", '-', TRAIT_CHANGES | TRAIT_SECRETS,
     "rr_reveal_field(g, $1, $2, $3, $@)"},
    {INTERNAL, "reveal_hand", "ns", '-', TRAIT_CHANGES | TRAIT_SECRETS, "rr_reveal_hand(g, $1, $2, $@)"},
    {INTERNAL, "reveal_unit", "u", '-', TRAIT_CHANGES | TRAIT_SECRETS, "rr_reveal_unit(g, $1, $@)"},
    {INTERNAL, "field_revealed", "nnn", 'f', TRAIT_SECRETS, "(rr_unaware_of_field(g, $1, $2, $3) == 0)"},
    {INTERNAL, "hand_revealed", "ns", 'f', TRAIT_SECRETS, "(rr_unaware_of_hand(g, $1, $2) == 0)"},
    {INTERNAL, "unit_revealed", "u", 'f', TRAIT_SECRETS, "(rr_unaware_of_unit(g, $1) == 0)"},
    {INTERNAL, "begin_together", "", '-', TRAIT_CHANGES | TRAIT_SECRETS, "rr_begin_together(g)"},
    {INTERNAL, "end_together", "", '-', TRAIT_CHANGES | TRAIT_SECRETS, "rr_end_together(g)"},
    {INTERNAL, "destroy", "u", '-', TRAIT_CHANGES, "rr_destroy(g, $1, $@)"},
    {INTERNAL, "test_victory", "", '-', TRAIT_CHANGES, TEST_VICTORY},
    {INTERNAL, "set_turn", "n", '-', TRAIT_CHANGES, "rr_begin_turn(g, $1)"},
    {INTERNAL, "review_plans", "", '-', TRAIT_CHANGES, "rr_review_plans(g)"},
    {INTERNAL, "lapse", "", '-', TRAIT_CHANGES, "lapse(g)"},
    {INTERNAL, "clear_table", "", '-', TRAIT_CHANGES, "clear_table(g)"},
    {INTERNAL, "recruit", "*", 'u', TRAIT_CHANGES, "rr_found_room(g, rr_recruit(g, $1), $@)"},
    {INTERNAL, "form_group", "", 'g', TRAIT_CHANGES, "rr_found_room(g, form_group(g), $@)"},
    {INTERNAL, "lay_area", "A", '-', TRAIT_CHANGES, "S->areas = rr_with(S->areas, $1)"},
    {INTERNAL, "mark_start", "u", '-', TRAIT_CHANGES, "rr_mark_start(g, $1)"},
    {INTERNAL, "hold_back", "u", '-', TRAIT_CHANGES, "rr_hold_back(g, $1)"},
};

const Builtin *next_builtin(BuiltinForm form, const char *name, const Builtin *previous)
{
    const Builtin *const end = builtins + COUNT_OF(builtins);
    for (const Builtin *builtin = previous == NULL ? builtins : previous + 1; builtin < end; builtin++) {
        if (builtin->form == form && (name == NULL || same_string(builtin->name, name)))
            return builtin;
    }
    return NULL;
}

Type type_of_letter(const Ruleset *rules, char letter)
{
    static const struct {
        char letter;
        RrTypeKind kind;
        RrBuiltInFamily family;
    } types[] = {
        {'n', RR_TYPE_NUMBER, 0},
        {'l', RR_TYPE_LENGTH, 0},
        {'a', RR_TYPE_ANGLE, 0},
        {'f', RR_TYPE_FLAG, 0},
        {'p', RR_TYPE_POINT, 0},
        {'z', RR_TYPE_SIZE, 0},
        {'u', RR_TYPE_MEMBER, RR_FAMILY_UNIT},
        {'U', RR_TYPE_MEMBER, RR_FAMILY_UNIT},
        {'S', RR_TYPE_MEMBER, RR_FAMILY_UNIT},
        {'s', RR_TYPE_MEMBER, RR_FAMILY_SIDE},
        {'g', RR_TYPE_MEMBER, RR_FAMILY_GROUP},
        {'A', RR_TYPE_MEMBER, RR_FAMILY_AREA},
        {'T', RR_TYPE_MEMBER, RR_FAMILY_TERRAIN},
        {'t', RR_TYPE_MEMBER, RR_FAMILY_TROOP},
        {'w', RR_TYPE_MEMBER, RR_FAMILY_WEAPON},
        {'b', RR_TYPE_MEMBER, RR_FAMILY_BAND},
        {'x', RR_TYPE_MEMBER, RR_FAMILY_ASPECT},
        {'1', RR_TYPE_SET, RR_FAMILY_UNIT},
        {'B', RR_TYPE_SET, RR_FAMILY_UNIT},
        {'2', RR_TYPE_SET, RR_FAMILY_SIDE},
        {'3', RR_TYPE_SET, RR_FAMILY_GROUP},
        {'4', RR_TYPE_SET, RR_FAMILY_AREA},
    };
    if (letter == 'c' || letter == 'C')
        return (Type){.kind = letter == 'c' ? RR_TYPE_MEMBER : RR_TYPE_SET, .family = rules->cells};
    if (letter == 'h')
        return has_heights(rules) ? rules->heights.type : (Type){.kind = RR_TYPE_NUMBER};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].letter == letter)
            return (Type){.kind = types[i].kind,
                          .family = types[i].family == 0 ? NULL : family_of(rules, types[i].family)};
    }
    return (Type){0};
}

char parameter_letter(const Builtin *builtin, size_t place)
{
    for (const char *letter = builtin->parameters; *letter != '\0'; letter++) {
        if (*letter != '?' && place-- == 0)
            return *letter;
    }
    return '\0';
}

bool is_builtin(const Expr *expr, const char *name)
{
    return expr->kind == EXPR_BUILTIN && same_string(expr->builtin->name, name);
}

const char *move_written_out(Arena *arena, const Expr *expr)
{
    const Node *const call = expr->node;
    if (expr->kind != EXPR_BUILTIN || expr->type.kind != RR_TYPE_POINT || call->kind != NODE_CALL ||
        expr->items.count < 2 || expr->items.items[0]->type.family == NULL ||
        expr->items.items[0]->type.family->index != RR_FAMILY_UNIT)
        return NULL;
    return arena_format(arena, "%s.at = %s", node_text(arena, call->items.items[0]), node_text(arena, call));
}

ExprList values_asked(const Stmt *odds)
{
    if (!is_builtin(odds->value, "joint"))
        return (ExprList){.items = (Expr **)&odds->value, .count = 1};
    const Node *const written = odds->node->extra;
    return (ExprList){.items = odds->value->items.items,
                      .count = written->kind == NODE_POINT ? 2 : written->items.count};
}
