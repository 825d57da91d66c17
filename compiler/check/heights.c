/* High ground, and the heights of things that block sight. A table is flat until a terrain or an area states
 * an `elevation` or a `height` that the rules have not declared. From then on, fields of those names count
 * for sight whoever declared them. */
#include "check/checker.h"

#include <string.h>

bool is_height_entry(const Family *family, const Node *entry)
{
    return entry->kind == NODE_FIELD &&
           (strcmp(entry->name.key, "elevation") == 0 || strcmp(entry->name.key, "height") == 0) &&
           find_field(family, entry->name.key) == NULL;
}

/* Heights are all numbers, all halves or all lengths: whichever holds the others. */
static Type wider(Type type, Type other)
{
    const bool is_wider =
        other.kind == RR_TYPE_LENGTH || (parts_of(other) > parts_of(type) && type.kind != RR_TYPE_LENGTH);
    return is_wider ? other : type;
}

static bool survey_declaration(void *context, const Node *node)
{
    Checker *const k = context;
    if (node->kind != NODE_TERRAIN && node->kind != NODE_AREA)
        return false;
    const Family *const family =
        family_of(k->rules, node->kind == NODE_AREA ? RR_FAMILY_AREA : RR_FAMILY_TERRAIN);
    Type *const type = &k->rules->heights.type;
    EACH (Node, entry, node->items) {
        if (is_height_entry(family, entry))
            *type = wider(type->kind == RR_TYPE_NOTHING ? NUMBER_TYPE : *type,
                          check_constant(k, entry->value, NO_TYPE, false)->type);
    }
    return false;
}

static Field *own_height(const Checker *k, RrBuiltInFamily which, const char *key)
{
    Field *const field = find_field(family_of(k->rules, which), key);
    return field != NULL && (is_count(field->type) || field->type.kind == RR_TYPE_LENGTH) ? field : NULL;
}

static Field *terrain_height(Checker *k, const char *key)
{
    Family *const terrains = family_of(k->rules, RR_FAMILY_TERRAIN);
    if (find_field(terrains, key) != NULL)
        return own_height(k, RR_FAMILY_TERRAIN, key);
    return add_late_field(k, terrains, plain_name(k, key),
                          new_constant(k, k->rules->heights.type, 0, k->rules->resolved->header));
}

void declare_heights(Checker *k)
{
    Heights *const heights = &k->rules->heights;
    EACH (Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_EXAMPLE)
            find_node(node, survey_declaration, k);
        else
            survey_declaration(k, node);
    }
    if (!has_heights(k->rules))
        return;
    heights->of_unit = own_height(k, RR_FAMILY_UNIT, "height");
    Field *const own[] = {heights->of_unit, own_height(k, RR_FAMILY_TERRAIN, "elevation"),
                          own_height(k, RR_FAMILY_TERRAIN, "height")};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i] != NULL) {
            heights->type = wider(heights->type, own[i]->type);
            own[i]->is_read = true;
        }
    }
    heights->elevation = terrain_height(k, "elevation");
    heights->of_terrain = terrain_height(k, "height");
    if (heights->of_unit != NULL && is_count(heights->of_unit->type) != is_count(heights->type))
        reject(k, heights->of_unit->node,
               "give it its unit, as in height: 1\", or count all heights in levels",
               "the table's heights are lengths, but this is a number");
}

static int32_t checked_height(Checker *k, Expr *written)
{
    const Expr *const value = convert(k, written, k->rules->heights.type);
    if (failed(value) || is_none(value))
        return 0;
    if (value->constant.whole >= 0)
        return value->constant.whole;
    reject(k, written->node, "count from the lowest ground on the table, and raise the rest",
           "a height cannot be less than nothing");
    return 0;
}

static const Node *entry_for(const Member *member, const char *key)
{
    EACH (Node, entry, member->node->items) {
        if (entry->kind == NODE_FIELD && strcmp(entry->name.key, key) == 0)
            return entry;
    }
    return NULL;
}

static void require_obstacle(Checker *k, const Member *terrain, const Node *height)
{
    if (terrain != NULL && blocks_sight(terrain))
        return;
    reject(k, height,
           arena_format(k->arena,
                        "for ground that units stand on, write \"elevation: %s\"; for something that they "
                        "look over, give its terrain \"blocks_sight: yes\"",
                        span_text(k->arena, height->value->span)),
           "this has a height, but does not block sight");
}

void check_terrain_heights(Checker *k)
{
    const Heights *const heights = &k->rules->heights;
    EACH (Member, terrain, family_of(k->rules, RR_FAMILY_TERRAIN)->members) {
        if (heights->elevation != NULL)
            terrain->heights.elevation = checked_height(k, terrain->values[heights->elevation->index]);
        if (heights->of_terrain == NULL)
            continue;
        const int32_t height = checked_height(k, terrain->values[heights->of_terrain->index]);
        terrain->heights.height = blocks_sight(terrain) ? height : 0;
        if (height > 0 && heights->of_terrain->node == NULL)
            require_obstacle(k, terrain, entry_for(terrain, "height"));
    }
}

void check_area_heights(Checker *k, Member *area)
{
    const MemberList *const terrains = &family_of(k->rules, RR_FAMILY_TERRAIN)->members;
    const Member *const terrain =
        area->shape.terrain == RR_NONE ? NULL : terrains->items[area->shape.terrain];
    if (terrain != NULL)
        area->heights = terrain->heights;
    EACH (Node, entry, area->node->items) {
        if (!is_height_entry(area->family, entry))
            continue;
        const bool is_ground = strcmp(entry->name.key, "elevation") == 0;
        *(is_ground ? &area->heights.elevation : &area->heights.height) =
            checked_height(k, check_constant(k, entry->value, k->rules->heights.type, false));
        if (entry != entry_for(area, entry->name.key))
            reject(k, entry, "leave one out", "\"%s\" is given twice", entry->name.text);
        else if (!is_ground)
            require_obstacle(k, terrain, entry);
    }
}
