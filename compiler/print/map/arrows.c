/* A battle plan as arrows. Steps differ in their stroke and not in colour, so that they survive a
 * photocopier. */
#include "print/drawing/colours.h"
#include "print/map/map.h"

#include <math.h>

enum {
    HEAD_LENGTH = 17,
    HEAD_WIDTH = 8,
    STANDOFF = 12,
    FURTHEST_BACK = 120,
    VEER = 11,
    TAG_HEIGHT = 17,
    TAG_FONT = 12,
    TAG_TRIES = 24
};

typedef LIST(Dot) DotList;

typedef struct {
    const char *tag;
    RrPlanStepKind kind;
    DotList way;
} Arrow;

typedef LIST(const Arrow *) ArrowList;

static Dot between(Dot from, Dot to, double share)
{
    return (Dot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static double gap_between(Dot a, Dot b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

/* The middle of a winding road may be off it, and then one of its own points stands for it. */
static Dot area_middle(const Map *map, const Member *area)
{
    const Box box = area_box(map, area);
    const Dot middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    if (is_in_area(map, area, middle) || area->shape.point_count == 0)
        return middle;
    return map_dot(map, area->shape.points[area->shape.point_count / 2]);
}

static bool find_start(const Map *map, const Member *unit, Dot *start)
{
    if (has_position(unit) && !hides_place(map->printout, unit)) {
        *start = map_dot(map, unit->values[RR_FIELD_AT]->constant.point);
        return true;
    }
    EACH (const UnitLine, line, map->lines) {
        if (line->first->node == unit->node && line->zone != NULL) {
            *start = area_middle(map, line->zone);
            return true;
        }
    }
    return false;
}

/* False if it is not known where any of them starts. */
static bool find_middle(const Map *map, MemberList units, Dot *middle)
{
    double count = 0;
    EACH (const Member, unit, units) {
        Dot start;
        if (find_start(map, unit, &start))
            *middle = between(*middle, start, 1 / ++count);
    }
    return count > 0;
}

static bool find_goal(const Map *map, const PlanGoal *goal, Dot *dot)
{
    if (goal->units.count > 0)
        return find_middle(map, goal->units, dot);
    *dot = goal->area != NULL ? area_middle(map, goal->area) : map_dot(map, goal->at);
    return isfinite(dot->x) && isfinite(dot->y);
}

/* A line with an `if` only borrows its units. */
static MemberList units_led(const Map *map, const Plan *plan, size_t place)
{
    const PlanLine *const line = plan->lines.items[place];
    bool *const is_taken = NEW_ARRAY(map->arena, bool, family_of(map->rules, RR_FAMILY_UNIT)->members.count);
    for (size_t i = 0; i < plan->lines.count; i++) {
        const PlanLine *const other = plan->lines.items[i];
        if (other->condition != NULL || other->precedence < line->precedence ||
            (other->precedence == line->precedence && i >= place))
            continue;
        EACH (const Member, unit, other->units)
            is_taken[unit->index] = true;
    }
    MemberList units = {0};
    EACH (Member, unit, line->units) {
        if (!is_taken[unit->index])
            PUSH(map->arena, units, unit);
    }
    return units;
}

const char *step_tag(Arena *arena, size_t line, size_t step)
{
    enum { LETTERS = 26 };
    const char *tag = arena_format(arena, "%zu", step + 1);
    for (size_t rest = line + 1; rest > 0; rest = (rest - 1) / LETTERS)
        tag = arena_format(arena, "%c%s", 'A' + (int)((rest - 1) % LETTERS), tag);
    return tag;
}

/* An arrow ends a little to its right, so that one which comes back does not cover it. */
static void veer(DotList *way)
{
    Dot *const to = &way->items[way->count - 1];
    const Dot from = to[-1];
    const double share = VEER / gap_between(from, *to);
    *to = (Dot){to->x - (to->y - from.y) * share, to->y + (to->x - from.x) * share};
}

/* Each step starts where the last one ended. */
static void trace_line(const Map *map, const Plan *plan, size_t place, ArrowList *arrows)
{
    const PlanLine *const line = plan->lines.items[place];
    Dot at = {0};
    bool is_known = find_middle(map, units_led(map, plan, place), &at);
    for (size_t i = 0; i < line->steps.count; i++) {
        Arrow *const arrow = NEW(map->arena, Arrow);
        *arrow = (Arrow){.tag = step_tag(map->arena, place, i), .kind = line->steps.items[i]->kind};
        if (is_known)
            PUSH(map->arena, arrow->way, at);
        EACH (const PlanGoal, goal, line->steps.items[i]->goals) {
            Dot next = {0};
            if (!find_goal(map, goal, &next) || (is_known && gap_between(at, next) < HEAD_LENGTH))
                continue;
            PUSH(map->arena, arrow->way, next);
            at = next;
            is_known = true;
        }
        if (arrow->way.count > 1) {
            veer(&arrow->way);
            PUSH(map->arena, *arrows, arrow);
        }
    }
}

/* How far along the last leg the tip can go without being hidden by a unit. */
static double clear_reach(const Map *map, Dot from, Dot to)
{
    const Room counters = {.bounds = {-INFINITY, -INFINITY, INFINITY, INFINITY},
                           .taken = {map->room.taken.items, map->counter_count, 0}};
    const double length = gap_between(from, to);
    for (int back = STANDOFF; back < FURTHEST_BACK && length - back > HEAD_LENGTH; back += 2) {
        const Dot tip = between(from, to, 1 - back / length),
                  neck = between(from, to, 1 - (back + HEAD_LENGTH) / length);
        if (has_room_for(&counters, box_around(tip.x, tip.y, 4, 4)) &&
            has_room_for(&counters, box_around(neck.x, neck.y, 4, 4)))
            return length - back;
    }
    return fmax(HEAD_LENGTH, length - STANDOFF);
}

/* The heads go apart, to be drawn over the units. */
static void add_arrow(Text *out, Text *heads, const Map *map, const Arrow *arrow)
{
    static const char *const kinds[] = {RR_PLAN_STEP_NAMES};
    const Dot *const way = arrow->way.items, from = way[arrow->way.count - 2], to = way[arrow->way.count - 1];
    const double length = gap_between(from, to), reach = clear_reach(map, from, to);
    const Dot tip = between(from, to, reach / length),
              neck = between(from, to, (reach - HEAD_LENGTH) / length);
    const Dot wing = {(to.y - from.y) / length * HEAD_WIDTH, (from.x - to.x) / length * HEAD_WIDTH};
    Text path = {.arena = out->arena};
    for (size_t i = 0; i + 1 < arrow->way.count; i++)
        text_format(&path, "%s%.1f %.1f", i == 0 ? "M" : "L", way[i].x, way[i].y);
    text_format(&path, "L%.1f %.1f", neck.x, neck.y);
    const char *const shaft = text_string(&path);
    markup(out,
           "<g class=\"arrow %s\"><title>%s</title><path class=\"halo\" d=\"%s\"/><path class=\"shaft\" "
           "d=\"%s\"/>",
           kinds[arrow->kind], arrow->tag, shaft, shaft);
    if (arrow->kind == RR_PLAN_ATTACK)
        markup(out, "<path class=\"core\" d=\"%s\"/>", shaft);
    text_add(out, "</g>\n");
    markup(heads, "<path class=\"arrowhead\" d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1fz\"/>\n", tip.x, tip.y,
           neck.x + wing.x, neck.y + wing.y, neck.x - wing.x, neck.y - wing.y);
}

static void write_tag(Text *out, Map *map, const char *tag, Dot on_arrow, Box box)
{
    const Dot at = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    take_room(&map->room, box);
    markup(out,
           "<g class=\"tag\"><path d=\"M%.1f %.1fL%.1f %.1f\"/>"
           "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" rx=\"4\"/>"
           "<text x=\"%.1f\" y=\"%.1f\">%s</text></g>\n",
           on_arrow.x, on_arrow.y, at.x, at.y, box.left, box.top, box.right - box.left, TAG_HEIGHT, at.x,
           at.y + 4.3, tag);
}

/* It goes on the longest leg, as near to the middle as there is room, or else further and further aside with
 * a line back. It would hide a short arrow, so it is always beside one. */
static void add_tag(Text *out, Map *map, const Arrow *arrow)
{
    const Dot *leg = arrow->way.items;
    for (const Dot *next = leg; next + 1 < arrow->way.items + arrow->way.count; next++)
        leg = gap_between(next[0], next[1]) > gap_between(leg[0], leg[1]) ? next : leg;
    const double width = lettering_width(arrow->tag, TAG_FONT) + 9, length = gap_between(leg[0], leg[1]);
    for (int ring = length < 3 * (HEAD_LENGTH + STANDOFF); ring * width < FURTHEST_BACK; ring++) {
        for (int i = 0; i < TAG_TRIES; i++) {
            const Dot on_arrow = between(leg[0], leg[1], 0.5 + (i % 2 == 0 ? -0.3 : 0.3) * i / TAG_TRIES);
            const double aside = (i % 4 < 2 ? -ring : ring) * width / length;
            const Box box = box_around(on_arrow.x + aside * (leg[1].y - leg[0].y),
                                       on_arrow.y - aside * (leg[1].x - leg[0].x), width, TAG_HEIGHT);
            if (has_room_for(&map->room, box)) {
                write_tag(out, map, arrow->tag, on_arrow, box);
                return;
            }
        }
    }
}

static PointList points_named(Arena *arena, const Plan *plan)
{
    PointList points = {0};
    EACH (const PlanLine, line, plan->lines) {
        EACH (const PlanStep, step, line->steps) {
            EACH (const PlanGoal, goal, step->goals) {
                if (goal->area == NULL && goal->units.count == 0)
                    PUSH(arena, points, goal->at);
            }
        }
    }
    return points;
}

Html plan_map(Printout *printout, size_t index)
{
    const Plan *const plan = printout->rules->plans.items[index];
    Map *const map = map_new(printout, points_named(printout->arena, plan));
    if (map == NULL)
        return NULL;
    map->id = arena_format(map->arena, "plan-%zu", index);
    ArrowList arrows = {0};
    for (size_t i = 0; i < plan->lines.count; i++)
        trace_line(map, plan, i, &arrows);
    const Html units = deployed_units(map);
    Text out = {.arena = map->arena}, heads = out;
    markup(&out, "<g style=\"color:%s\">\n", side_colour(map->arena, map->rules, plan->side->index));
    EACH (const Arrow, arrow, arrows)
        add_arrow(&out, &heads, map, arrow);
    text_format(&out, "%s%s</g>\n", units, text_string(&heads));
    EACH (const Arrow, arrow, arrows)
        add_tag(&out, map, arrow);
    /* The areas are named next, and keep clear of the arrows. */
    EACH (const Arrow, arrow, arrows) {
        for (const Dot *dot = arrow->way.items; dot + 1 < arrow->way.items + arrow->way.count; dot++)
            take_line(&map->room, dot[0].x, dot[0].y, dot[1].x, dot[1].y);
    }
    return bare_map(map, text_string(&out));
}
