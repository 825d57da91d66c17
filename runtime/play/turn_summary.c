/* Replays a record, and compares the position at the end of each turn with that at its start. */
#include "play/turn_summary.h"

#include "ramrod_module.h"
#include "record/record_cursor.h"
#include "report/phrases.h"

#include <string.h>

typedef struct {
    Json *turns;
    RrGame *start, *end;
    RrSides viewers;
} Summary;

static void add_changes(Json *changes, const RrGame *start, const RrGame *game, RrUnit unit)
{
    const RrFamilyInfo *const units = &game->module->families[RR_FAMILY_UNIT];
    for (int32_t i = RR_FIELD_SIDE; i < units->field_count; i++) {
        const RrFieldInfo *const field = &units->fields[i];
        const RrEvent event = {.family = RR_FAMILY_UNIT,
                               .member = unit,
                               .index = i,
                               .old = rr_get(start, RR_FAMILY_UNIT, unit, i),
                               .value = rr_get(game, RR_FAMILY_UNIT, unit, i)};
        if (rr_is_unknown(start, RR_FAMILY_UNIT, unit, i) || rr_is_unknown(game, RR_FAMILY_UNIT, unit, i) ||
            field->lapses || field->type.kind == RR_TYPE_SET ||
            memcmp(&event.old, &event.value, field->size) == 0)
            continue;
        char text[RR_LINE_SIZE];
        RrLine line = rr_line(text, sizeof text);
        rr_put_change(&line, game, &event);
        Json *const change = json_add_object(changes, NULL);
        json_add_whole(change, "unit", unit);
        json_add_text(change, "text", text);
    }
}

static void add_turn(const Summary *summary, const RrGame *real)
{
    const RrGame *const start = summary->start, *const game = summary->end;
    rr_copy_view(summary->end, real, summary->viewers);
    if (rr_turn(start) < 1)
        return;
    Json *const turn = json_add_object(summary->turns, NULL);
    json_add_whole(turn, "turn", rr_turn(start));
    Json *const moved = json_add_list(turn, "moved"), *const arrived = json_add_list(turn, "arrived");
    Json *const lost = json_add_list(turn, "lost"), *const changes = json_add_list(turn, "changes");
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        if (rr_is_gone(game, unit) && !rr_is_gone(start, unit))
            json_add_whole(lost, NULL, unit);
        else if (rr_is_unseen(start, unit) || rr_is_unseen(game, unit))
            continue;
        else if (rr_presence(game, unit) == RR_IN_PLAY && rr_presence(start, unit) != RR_IN_PLAY)
            json_add_whole(arrived, NULL, unit);
        else if (game->at[unit].x != start->at[unit].x || game->at[unit].y != start->at[unit].y)
            json_add_whole(moved, NULL, unit);
        add_changes(changes, start, game, unit);
    }
}

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    const Summary *const summary = context;
    if (event->kind != RR_EVENT_TURN)
        return;
    add_turn(summary, game);
    rr_game_copy(summary->start, summary->end);
}

void rr_describe_turns(Json *json, const RrModule *module, RrRecord *record, RrSides viewers)
{
    RrGame *const game = rr_game_in(json->arena, module);
    Summary summary = {json_add_list(json, "turns"), rr_game_in(json->arena, module),
                       rr_game_in(json->arena, module), viewers};
    rr_set_turn(summary.start, 0);
    rr_replay(json->arena, game, record, hear, &summary, &(RrRecordFault){0});
    add_turn(&summary, game);
}
