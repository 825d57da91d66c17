/* A scenario's map as data, and gestures on it as edits of its text. */
#include "layout/gestures.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

/* A kilometre is the largest table, and leaves room to round. */
enum { FARTHEST = 1000 * 100 * RR_CENTIMETRE };

static Map *map_of(Arena *arena, const Ruleset *rules)
{
    Printout *const printout = printout_new(arena, rules, RR_MEASURE_AS_WRITTEN, false);
    printout->shows_all_secrets = true;
    return map_new(printout, (PointList){0});
}

static RamrodStatus describe(Operation *op, const void *context)
{
    const RulesRequest wanted = rules_request(((const RamrodSceneRequest *)context)->rules);
    const Ruleset *const rules = compile_rules(op->c, &wanted, NULL);
    if (rules == NULL)
        return fail(op, op->c);
    Map *const map = rules->is_scenario ? map_of(op->arena, rules) : NULL;
    if (map == NULL)
        return RAMROD_NEGATIVE;
    give_json(op, scene_json(map));
    give_answer(op, RAMROD_SVG, deployment_map(map));
    return RAMROD_DONE;
}

const RamrodResult *ramrod_scene(const RamrodHost *host, const RamrodSceneRequest *request)
{
    return run_operation(host, describe, request);
}

static const Member *member_at(const Ruleset *rules, RrBuiltInFamily family, int32_t index)
{
    const MemberList members = family_of(rules, family)->members;
    return index >= 0 && (size_t)index < members.count && members.items[index]->node != NULL
               ? members.items[index]
               : NULL;
}

static bool has_enough_points(Outline outline)
{
    static const size_t least[AREA_FORMS] = {
        [FORM_CIRCLE] = 1, [FORM_RECTANGLE] = 2, [FORM_POLYGON] = 3, [FORM_PATH] = 2, [FORM_CELLS] = 1};
    return outline.points.count >= least[outline.form];
}

static bool read_outline(Arena *arena, const RamrodGestureRequest *request, Outline *outline)
{
    static const AreaForm forms[] = {[RAMROD_CIRCLE] = FORM_CIRCLE,
                                     [RAMROD_RECTANGLE] = FORM_RECTANGLE,
                                     [RAMROD_POLYGON] = FORM_POLYGON,
                                     [RAMROD_PATH] = FORM_PATH,
                                     [RAMROD_CELLS] = FORM_CELLS};
    if ((size_t)request->form >= COUNT_OF(forms) || llabs(request->size) > FARTHEST)
        return false;
    *outline = (Outline){.form = forms[request->form], .size = request->size};
    for (size_t i = 0; i < request->points.count; i++) {
        const RamrodPoint point = request->points.items[i];
        if (llabs(point.x) > FARTHEST || llabs(point.y) > FARTHEST)
            return false;
        PUSH(arena, outline->points, ((RrPoint){point.x, point.y}));
    }
    return true;
}

/* False if the request is not about this scenario as it now stands. */
static bool make_gesture(Editor *editor, const RamrodGestureRequest *request, Outline outline)
{
    Arena *const arena = editor->edits.arena;
    const Ruleset *const rules = editor->rules;
    const UnitLineList lines = unit_lines(arena, rules);
    const Member *const unit =
        (size_t)request->index < lines.count ? lines.items[request->index]->first : NULL;
    const Member *const area = member_at(rules, RR_FAMILY_AREA, request->index);
    const Member *const side = member_at(rules, RR_FAMILY_SIDE, request->index);
    const bool has_point = outline.points.count == 1;
    const bool is_whole =
        has_enough_points(outline) && (outline.form != FORM_CELLS || rules->grid.kind != RR_GRID_NONE);
    const RamrodGesture gesture = request->gesture;
    if (gesture == RAMROD_MOVE_UNIT && unit != NULL && has_point)
        move_unit(editor, unit, outline.points.items[0]);
    else if (gesture == RAMROD_TURN_UNIT && unit != NULL)
        turn_unit(editor, unit, request->facing);
    else if (gesture == RAMROD_ADD_UNIT && side != NULL && has_point)
        add_unit(editor, side, member_at(rules, RR_FAMILY_TROOP, request->kind), outline.points.items[0]);
    else if (gesture == RAMROD_DRAW_AREA && is_whole)
        draw_area(editor, member_at(rules, RR_FAMILY_TERRAIN, request->kind), outline);
    else if (gesture == RAMROD_RESHAPE_AREA && area != NULL && is_whole &&
             outline_of(arena, area).form == outline.form)
        reshape_area(editor, area, outline);
    else if ((gesture == RAMROD_REMOVE_UNIT && unit != NULL) ||
             (gesture == RAMROD_REMOVE_AREA && area != NULL))
        remove_member(editor, gesture == RAMROD_REMOVE_UNIT ? unit : area);
    else
        return false;
    return true;
}

static const char *picture_of(Arena *arena, const Ruleset *rules)
{
    Map *const map = map_of(arena, rules);
    return map != NULL ? deployment_map(map) : "";
}

/* An edit goes into the scenario, which cannot name what only a variant has, and which a variant can
 * overrule. `edited` is NULL if the edit has made a mistake. */
static bool is_up_to_a_variant(const Compilation *after, const char *path, const Ruleset *before,
                               const Ruleset *edited)
{
    Compilation *const alone = compilation_within(after);
    const RulesRequest scenario = {.path = path};
    if (edited == NULL)
        return resolve_rules(alone, &scenario) == NULL || has_errors(alone);
    return compile_scenario(alone, &scenario) == NULL ||
           strcmp(picture_of(alone->arena, before), picture_of(alone->arena, edited)) == 0;
}

static RamrodStatus edit(Operation *op, const void *context)
{
    const RamrodGestureRequest *const request = context;
    const RulesRequest wanted = rules_request(request->rules);
    const Ruleset *const rules = compile_scenario(op->c, &wanted);
    if (rules == NULL)
        return fail(op, op->c);
    Editor editor = editor_for(op->arena, rules);
    Outline outline;
    if (!read_outline(op->arena, request, &outline) || !make_gesture(&editor, request, outline))
        return refuse(op, NULL, "that cannot be done on this map");
    if (editor.edits.edits.count == 0)
        return RAMROD_NEGATIVE;

    const Source *const source = editor.edits.source;
    const TextEdit change = joined_edits(&editor.edits);
    const char *const text = arena_format(op->arena, "%.*s%s%s", (int)change.start, source->text, change.text,
                                          source->text + change.end);
    Compilation *const after = compilation_within(op->c);
    overlay_file(after, source->path, text, strlen(text));
    const Ruleset *const edited = compile_scenario(after, &wanted);
    if (wanted.variants.count > 0 && strcmp(text, source->text) != 0 &&
        is_up_to_a_variant(after, wanted.path, rules, edited))
        return refuse(op, NULL, "a variant decides that, so change it in the variant's text");
    if (edited == NULL)
        return fail(op, after);

    Json *const json = json_new(op->arena, JSON_KIND_OBJECT);
    json_add_whole(json, "first_line", span_position((Span){source, change.start, change.start}).line);
    json_add_whole(json, "last_line", span_position((Span){source, change.end, change.end}).line);
    json_add_text(json, "text", change.text);
    give_json(op, json);
    give_answer(op, RAMROD_TEXT, text);
    return strcmp(text, source->text) != 0 ? RAMROD_DONE : RAMROD_NEGATIVE;
}

const RamrodResult *ramrod_gesture(const RamrodHost *host, const RamrodGestureRequest *request)
{
    return run_operation(host, edit, request);
}
