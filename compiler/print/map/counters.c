/* Draws units. The sides differ in their shading as well as in colour. */
#include "print/drawing/colours.h"
#include "print/map/map.h"

#include <math.h>
#include <string.h>

enum { POINT_SIZE = 16, SMALLEST = 5, SHADINGS = 4 };

static Marking stated_marking(const Ruleset *rules, const Member *bearer)
{
    static const char *const names[MARKINGS] = {"", "diagonal", "saltire", "wheels", "dots"};
    const Field *const field = find_field(family_of(rules, RR_FAMILY_UNIT), "symbol");
    if (field == NULL || field->type.kind != RR_TYPE_MEMBER || is_none(bearer->values[field->index]))
        return MARKING_NONE;
    const Member *const symbol =
        field->type.family->members.items[bearer->values[field->index]->constant.whole];
    Marking marking = MARKINGS - 1;
    while (marking != MARKING_NONE && strcmp(symbol->name.key, names[marking]) != 0)
        marking--;
    return marking;
}

/* A unit's troop, or a troop's base; NULL if it has none. */
static const Member *origin_of(const Member *bearer)
{
    if (bearer->family->index == RR_FAMILY_TROOP)
        return bearer->parent;
    return member_held(bearer->values[RR_FIELD_TROOP]);
}

Marking marking_of(Map *map, const Member *bearer)
{
    enum { MOST_NAMED = 4 };
    const Marking marking = stated_marking(map->rules, bearer);
    while (origin_of(bearer) != NULL && stated_marking(map->rules, origin_of(bearer)) == marking)
        bearer = origin_of(bearer);
    EACH (const Member, known, map->bearers[marking]) {
        if (known == bearer)
            return marking;
    }
    if (map->bearers[marking].count < MOST_NAMED)
        PUSH(map->arena, map->bearers[marking], (Member *)bearer);
    return marking;
}

Dot counter_size(const Map *map, RrSize base)
{
    const double cell = map->rules->grid.kind == RR_GRID_NONE ? INFINITY : map->rules->grid.cell * map->scale;
    if (base.width == 0)
        return isinf(cell) ? (Dot){POINT_SIZE, 0} : (Dot){0.66 * cell, 0.36 * cell};
    const double scale = fmin(map->scale, 0.8 * cell / fmax(base.width, base.depth));
    return (Dot){fmax(SMALLEST, base.width * scale),
                 base.depth == 0 ? 0 : fmax(SMALLEST, base.depth * scale)};
}

bool has_round_counter(const Map *map, const Member *unit)
{
    return counter_size(map, unit->values[RR_FIELD_BASE]->constant.size).y == 0;
}

double stack_pitch(const Map *map)
{
    return map->rules->grid.kind == RR_GRID_NONE ? 2.5 * POINT_SIZE : map->rules->grid.cell * map->scale;
}

/* A stack is drawn one behind another, the first in front, as replay.js and the Play screen draw it too. */
Dot starting_dot(const Map *map, const Member *unit)
{
    const RrPoint at = unit->values[RR_FIELD_AT]->constant.point;
    const Member *first = NULL;
    int count = 0, place = 0;
    EACH (const Member, other, unit->family->members) {
        const RrPoint there = other->values[RR_FIELD_AT]->constant.point;
        if (there.x != at.x || there.y != at.y || carrier_of(map->rules, other) != NULL)
            continue;
        first = count++ == 0 ? other : first;
        place += other->index < unit->index;
    }
    const Dot dot = map_dot(map, at);
    if (count < 2)
        return dot;
    const double ahead = ((count - 1) / 2.0 - place) * fmin(0.4, 0.56 / (count - 1)) * stack_pitch(map);
    const double angle = first->values[RR_FIELD_FACING]->constant.whole * M_PI / 180;
    return (Dot){dot.x + ahead * sin(angle), dot.y - ahead * cos(angle)};
}

/* A number may go in the middle, so nothing solid is drawn there. */
static void add_marking(Text *out, Dot half, Marking marking)
{
    const Dot wheel = {fmin(half.x * 0.7, half.y), half.y * 0.55};
    if (marking == MARKING_SALTIRE)
        markup(out, "<path class=\"marking\" d=\"M%.1f %.1fL%.1f %.1f\"/>", -half.x, -half.y, half.x, half.y);
    if (marking == MARKING_DIAGONAL || marking == MARKING_SALTIRE)
        markup(out, "<path class=\"marking\" d=\"M%.1f %.1fL%.1f %.1f\"/>", -half.x, half.y, half.x, -half.y);
    else if (marking == MARKING_WHEELS)
        markup(out, "<path class=\"marking\" d=\"M%.1f %.1fV%.1fM%.1f %.1fV%.1fM%.1f 0H%.1fM0 %.1fV%.1f\"/>",
               -wheel.x, -wheel.y, wheel.y, wheel.x, -wheel.y, wheel.y, -wheel.x, wheel.x, -half.y * 0.85,
               half.y * 0.85);
    for (int dot = -3; marking == MARKING_DOTS && dot <= 3; dot += 2)
        markup(out, "<circle class=\"dot\" cx=\"%.1f\" r=\"%.1f\"/>", dot * half.x * 0.24,
               fmin(half.x * 0.12, half.y * 0.3));
}

void add_counter(Text *out, const Map *map, RrSide side, Dot size, Marking marking)
{
    const bool is_round = size.y == 0;
    const Dot half = {size.x / 2, (is_round ? size.x : size.y) / 2};
    markup(out, "<g class=\"counter shading-%d\" color=\"%s\">", side == RR_NONE ? 1 : side % SHADINGS,
           side == RR_NONE ? "#555" : side_colour(map->arena, map->rules, side));
    if (map->shows_facing && (!is_round || size.x > POINT_SIZE))
        markup(out, "<path class=\"front\" d=\"M-4 %.1fl4 -4.5l4 4.5z\"/>", -half.y);
    if (is_round)
        markup(out, "<circle class=\"base\" r=\"%.1f\"/>", half.x - 0.5);
    else
        markup(out, "<rect class=\"base\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>",
               0.5 - half.x, 0.5 - half.y, size.x - 1, size.y - 1);
    add_marking(out, is_round ? (Dot){half.x * 0.65, half.y * 0.65} : (Dot){half.x - 1, half.y - 1}, marking);
    text_add(out, "</g>");
}
