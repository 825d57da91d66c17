/* Describes the units and areas of a map as data. */
#include "layout/scene.h"

#include <string.h>

const Node *stated_field(const Node *declaration, const char *key)
{
    EACH (const Node, entry, declaration->items) {
        if (entry->kind == NODE_FIELD && strcmp(entry->name.key, key) == 0)
            return entry;
    }
    return NULL;
}

Outline outline_of(Arena *arena, const Member *area)
{
    static const AreaForm forms[] = {[RR_SHAPE_CIRCLE] = FORM_CIRCLE,
                                     [RR_SHAPE_POLYGON] = FORM_POLYGON,
                                     [RR_SHAPE_PATH] = FORM_PATH,
                                     [RR_SHAPE_CELLS] = FORM_CELLS,
                                     [RR_SHAPE_SIDES] = FORM_CELLS};
    const RrAreaInfo *const shape = &area->shape;
    Outline outline = {.form =
                           stated_field(area->node, "from") != NULL ? FORM_RECTANGLE : forms[shape->shape],
                       .size = shape->shape == RR_SHAPE_CIRCLE ? shape->radius : 2 * shape->radius};
    for (int32_t i = 0; i < shape->point_count; i += outline.form == FORM_RECTANGLE ? 2 : 1)
        PUSH(arena, outline.points, shape->points[i]);
    return outline;
}

RrLength snapping_step(const Ruleset *rules)
{
    enum { SMALL_TABLE = 100 * RR_CENTIMETRE };
    if (!rules->is_metric)
        return RR_INCH / 2;
    return rules->board.width > SMALL_TABLE ? RR_CENTIMETRE : RR_CENTIMETRE / 2;
}

static void add_point(Json *to, const char *key, RrPoint point)
{
    Json *const json = json_add_object(to, key);
    json_add_whole(json, "x", point.x);
    json_add_whole(json, "y", point.y);
}

/* Its line is given only if it is in the scenario's own file. */
static Json *add_declared(Json *list, const Map *map, const Node *node)
{
    Json *const json = json_add_object(list, NULL);
    json_add_text(json, "name", node->name.text);
    if (node->span.source == map->rules->resolved->header->span.source)
        json_add_whole(json, "line", span_position(node->span).line);
    return json;
}

/* The middle of a line's front rank is what is written, and no figure need stand there. */
static RrPoint written_position(const Member *unit)
{
    for (const Member *holder = unit; holder != NULL; holder = holder->parent) {
        EACH (const Entry, entry, holder->entries) {
            if (entry->field == unit->family->fields.items[RR_FIELD_AT])
                return entry->value->constant.point;
        }
    }
    return unit->values[RR_FIELD_AT]->constant.point;
}

static void add_line(Json *list, const Map *map, const UnitLine *line)
{
    Json *const json = add_declared(list, map, line->first->node);
    const RrSize base = line->first->values[RR_FIELD_BASE]->constant.size;
    json_add_text(json, "side", line->side->name.text);
    json_add_text(json, "troop", line->troop != NULL ? line->troop->name.text : NULL);
    json_add_whole(json, "facing", line->first->values[RR_FIELD_FACING]->constant.whole);
    json_add_real(json, "width", counter_size(map, base).x / map->scale);
    json_add_real(json, "depth", counter_size(map, base).y / map->scale);
    if (stands_on_table(map->rules, line->first))
        add_point(json, "at", written_position(line->first));
    Json *const figures = json_add_list(json, "figures");
    for (size_t i = 0; stands_on_table(map->rules, line->first) && i < line->count; i++)
        add_point(figures, NULL, line->units[i]->values[RR_FIELD_AT]->constant.point);
}

static void add_area(Json *list, const Map *map, const Member *area)
{
    static const char *const forms[AREA_FORMS] = {"circle", "rectangle", "polygon", "path", "cells"};
    const Outline outline = outline_of(map->arena, area);
    Json *const json = add_declared(list, map, area->node);
    json_add_text(json, "terrain", area->node->subject != NULL ? area->node->subject->name.text : NULL);
    json_add_text(json, "form", forms[outline.form]);
    json_add_whole(json, "size", outline.size);
    Json *const points = json_add_list(json, "points");
    for (size_t i = 0; i < outline.points.count; i++)
        add_point(points, NULL, outline.points.items[i]);
}

static void add_names(Json *scene, const char *key, const Family *family)
{
    Json *const names = json_add_list(scene, key);
    EACH (const Member, member, family->members) {
        if (member->node != NULL)
            json_add_text(names, NULL, member->name.text);
    }
}

void add_frame(Json *scene, const Map *map)
{
    const Ruleset *const rules = map->rules;
    json_add_real(scene, "west", map->west);
    json_add_real(scene, "north", map->north);
    json_add_real(scene, "scale", map->scale);
    json_add_flag(scene, "is_metric", rules->is_metric);
    json_add_whole(scene, "step", snapping_step(rules));
    json_add_whole(scene, "cell", rules->grid.kind != RR_GRID_NONE ? rules->grid.cell : 0);
    json_add_flag(scene, "has_hexes", rules->grid.kind == RR_GRID_HEXES);
}

Json *scene_json(const Map *map)
{
    const Ruleset *const rules = map->rules;
    Json *const scene = json_new(map->arena, JSON_KIND_OBJECT);
    add_frame(scene, map);
    add_names(scene, "sides", family_of(rules, RR_FAMILY_SIDE));
    add_names(scene, "troops", family_of(rules, RR_FAMILY_TROOP));
    add_names(scene, "terrains", family_of(rules, RR_FAMILY_TERRAIN));
    Json *const units = json_add_list(scene, "units"), *const areas = json_add_list(scene, "areas");
    EACH (const UnitLine, line, map->lines)
        add_line(units, map, line);
    EACH (const Member, area, family_of(rules, RR_FAMILY_AREA)->members)
        add_area(areas, map, area);
    return scene;
}
