/* Answers a screen's questions about a game in progress, and changes nothing. */
#include "layout/scene.h"
#include "model/builtins.h"
#include "ops/play.h"
#include "play/legal_places.h"
#include "play/position.h"
#include "play/resolver.h"
#include "play/turn_summary.h"
#include "report/phrases.h"

#include <stdlib.h>

/* A kilometre is the largest table. */
enum { FARTHEST = 1000 * 100 * RR_CENTIMETRE };

typedef struct {
    RamrodPlay *play;
    const RamrodQueryRequest *request;
} Call;

static Map *map_of(Arena *arena, const RamrodPlay *play)
{
    return map_new(printout_new(arena, play->recorded.rules, RR_MEASURE_AS_WRITTEN, false), (PointList){0});
}

/* Each look that a unit has is drawn once. */
static const char *counter_of(Json *counters, Map *map, const RrGame *game, RrUnit index)
{
    const Member *const unit = family_of(map->rules, RR_FAMILY_UNIT)->members.items[index];
    const RrMember troop = rr_get(game, RR_FAMILY_UNIT, index, RR_FIELD_TROOP).whole;
    const bool is_retrained = troop != RR_NONE && troop != unit->values[RR_FIELD_TROOP]->constant.whole;
    const Marking marking =
        marking_of(map, is_retrained ? family_of(map->rules, RR_FAMILY_TROOP)->members.items[troop] : unit);
    const RrSize base = game->base[index];
    const char *const key =
        arena_format(map->arena, "%d-%d-%d-%d", game->side[index], base.width, base.depth, marking);
    if (json_member(counters, key, JSON_KIND_TEXT) == NULL) {
        Text drawing = {.arena = map->arena};
        add_counter(&drawing, map, game->side[index], counter_size(map, base), marking);
        json_add_text(counters, key, text_string(&drawing));
    }
    return key;
}

void add_game_position(Json *step, const RamrodPlay *play)
{
    Json *const position = json_add_object(step, "position");
    rr_session_describe_position(position, play->session);
    Json *const counters = json_add_object(step, "counters");
    Map *const map = map_of(step->arena, play);
    RrUnit index = 0;
    EACH (Json, unit, json_member(position, "units", JSON_KIND_LIST)->members) {
        json_add_text(unit, "counter",
                      map != NULL ? counter_of(counters, map, rr_session_game(play->session), index) : NULL);
        index++;
    }
}

static RamrodStatus describe_map(Operation *op, const RamrodPlay *play, Json *json)
{
    Map *const map = map_of(op->arena, play);
    if (map == NULL)
        return RAMROD_NEGATIVE;
    add_frame(json, map);
    json_add_flag(json, "shows_facing", map->shows_facing);
    give_answer(op, RAMROD_SVG, bare_map(map, ""));
    return RAMROD_DONE;
}

static void add_weapon(Json *weapons, const Member *weapon)
{
    Json *const json = json_add_object(weapons, NULL);
    json_add_text(json, "name", weapon->name.text);
    Json *const bands = json_add_list(json, "bands");
    EACH (const Field, field, weapon->family->fields) {
        const Expr *const range = weapon->values[field->index];
        if (!field->is_band || range == NULL || is_none(range))
            continue;
        const RrPattern reach = range->constant.pattern;
        Json *const band = json_add_object(bands, NULL);
        json_add_text(band, "name", field->name.text);
        json_add_whole(band, "from", reach.low > 0 ? reach.low : 0);
        rr_add_whole_or_null(band, "to", reach.high == RR_LARGEST ? RR_NONE : reach.high);
    }
}

static void note_arc(void *context, Expr *expr)
{
    Json *const arcs = context;
    if (!is_builtin(expr, "in_arc") || expr->items.items[2]->kind != EXPR_CONSTANT)
        return;
    const RrAngle angle = expr->items.items[2]->constant.whole;
    EACH (const Json, known, arcs->members) {
        if (known->whole == angle)
            return;
    }
    json_add_whole(arcs, NULL, angle);
}

static void describe_unit(Json *json, const Ruleset *rules, const RrGame *game, RrUnit unit)
{
    const RrFamilyInfo *const units = &game->module->families[RR_FAMILY_UNIT];
    Json *const weapons = json_add_list(json, "weapons");
    for (int32_t i = RR_BUILT_IN_FIELDS; i < units->field_count; i++) {
        const RrMember held = rr_get(game, RR_FAMILY_UNIT, unit, i).whole;
        if (rr_is_of_family(units->fields[i].type, RR_FAMILY_WEAPON) && held != RR_NONE)
            add_weapon(weapons, family_of(rules, RR_FAMILY_WEAPON)->members.items[held]);
    }
    visit_rules(&(Visitor){.expression = note_arc, .context = json_add_list(json, "arcs")}, rules);
    rr_describe_enemies(json, game, unit);
}

static bool wants_point(const RrGame *game)
{
    return game->waiting && game->request.kind == RR_REQUEST_CHOICE &&
           game->module->sites[game->request.site].type.kind == RR_TYPE_POINT;
}

static RamrodStatus describe(Operation *op, const RamrodPlay *play, const RamrodQueryRequest *request,
                             Json *json)
{
    const RrGame *const game = rr_session_game(play->session);
    const RrModule *const module = play->recorded.module;
    const bool is_choosing = game != NULL && wants_point(game);
    switch (request->query) {
    case RAMROD_QUERY_MAP:
        return describe_map(op, play, json);
    case RAMROD_QUERY_POINT:
        if (!is_choosing)
            return refuse(op, NULL, "this game is not waiting for a point");
        if (llabs(request->x) > FARTHEST || llabs(request->y) > FARTHEST)
            return refuse(op, NULL, "that point is on no table");
        rr_describe_place(json, game, (RrPoint){request->x, request->y});
        return RAMROD_DONE;
    case RAMROD_QUERY_PLACES:
        if (!is_choosing)
            return refuse(op, NULL, "this game is not waiting for a point");
        rr_describe_legal_places(json, game);
        return RAMROD_DONE;
    case RAMROD_QUERY_UNIT:
        if (game == NULL || request->unit < 0 || request->unit >= module->declared_units)
            return refuse(op, NULL, "there is no such unit in the game as it stands");
        describe_unit(json, play->recorded.rules, game, request->unit);
        return RAMROD_DONE;
    case RAMROD_QUERY_FIELDS:
        rr_describe_fields(json, module);
        return RAMROD_DONE;
    case RAMROD_QUERY_TURNS:
        rr_describe_turns(json, module, play->recorded.record, rr_session_viewers(play->session));
        return RAMROD_DONE;
    case RAMROD_QUERY_PROCEDURES:
        rr_describe_procedures(json, module);
        return RAMROD_DONE;
    case RAMROD_QUERY_PREVIEW:
        if (game == NULL || game->waiting || play->plan.mode != RR_MODE_RESOLVER)
            return refuse(op, NULL, "this game is not waiting for a procedure");
        rr_describe_preview(json, game, request->text != NULL ? request->text : "");
        return RAMROD_DONE;
    }
    return refuse(op, NULL, "there is no such query");
}

static RamrodStatus answer(Operation *op, const void *context)
{
    const Call *const call = context;
    Json *const json = json_new(op->arena, JSON_KIND_OBJECT);
    const RamrodStatus status = describe(op, call->play, call->request, json);
    if (status == RAMROD_DONE)
        give_json(op, json);
    return status;
}

const RamrodResult *ramrod_play_query(const RamrodHost *host, RamrodPlay *play,
                                      const RamrodQueryRequest *request)
{
    return run_operation_in(play->home, host, answer, &(Call){play, request});
}
