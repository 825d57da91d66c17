/* Draws units. The sides differ in their shading as well as in colour. */
#include "print/colours.h"
#include "print/map.h"

#include <math.h>

enum { POINT_SIZE = 16, SMALLEST = 5, SHADINGS = 4 };

Arm arm_of(const Member *troop)
{
    static const char *const stems[ARMS] = {[ARM_HORSE] =
                                                "caval horse dragoon hussar lancer cuirass knight mounted",
                                            [ARM_GUNS] = "artiller cannon battery guns howitz mortar",
                                            [ARM_LIGHT] = "skirmish"};
    for (; troop != NULL; troop = troop->parent) {
        for (Arm arm = ARM_LIGHT; arm > ARM_FOOT; arm--) {
            if (has_stem(troop->name.key, stems[arm]))
                return arm;
        }
    }
    return ARM_FOOT;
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

/* A number may go in the middle, so nothing solid is drawn there. */
static void add_arm(Text *out, Dot half, Arm arm)
{
    const Dot wheel = {fmin(half.x * 0.7, half.y), half.y * 0.55};
    if (arm == ARM_HORSE)
        markup(out, "<path class=\"arm\" d=\"M%.1f %.1fL%.1f %.1f\"/>", -half.x, half.y, half.x, -half.y);
    else if (arm == ARM_GUNS)
        markup(out, "<path class=\"arm\" d=\"M%.1f %.1fV%.1fM%.1f %.1fV%.1fM%.1f 0H%.1fM0 %.1fV%.1f\"/>",
               -wheel.x, -wheel.y, wheel.y, wheel.x, -wheel.y, wheel.y, -wheel.x, wheel.x, -half.y * 0.85,
               half.y * 0.85);
    for (int dot = -3; arm == ARM_LIGHT && dot <= 3; dot += 2)
        markup(out, "<circle class=\"shot\" cx=\"%.1f\" r=\"%.1f\"/>", dot * half.x * 0.24,
               fmin(half.x * 0.12, half.y * 0.3));
}

void add_counter(Text *out, const Map *map, RrSide side, Dot size, Arm arm)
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
    add_arm(out, is_round ? (Dot){half.x * 0.65, half.y * 0.65} : (Dot){half.x - 1, half.y - 1}, arm);
    text_add(out, "</g>");
}
