/* Watches a game, and keeps what a replay needs of it. */
#include "print/replay/replay_frames.h"

#include "core/state.h"
#include "print/english/printout.h"
#include "print/map/forces.h"
#include "report/phrases.h"

static void keep_line(void *context, const RrReportLine *line)
{
    ReplayFrames *const frames = context;
    RrReportLine kept = *line;
    kept.text = arena_text(frames->arena, line->text);
    PUSH(frames->arena, frames->lines, kept);
}

/* What a new troop brings with it is no news. */
static const char *condition_of(ReplayFrames *frames, const RrGame *game, const Member *unit, RrMember troop)
{
    const bool is_retrained = troop != RR_NONE && troop != unit->values[RR_FIELD_TROOP]->constant.whole;
    const Member *const retrained =
        is_retrained ? family_of(frames->rules, RR_FAMILY_TROOP)->members.items[troop] : NULL;
    const RrFamilyInfo *const family = rr_family(game->module, RR_FAMILY_UNIT);
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    rr_put(&line, "%s", rr_is_hidden(game, unit->index) ? "hidden" : "");
    if (retrained != NULL) {
        rr_put(&line, "%s", line.length == 0 ? "" : ", ");
        rr_put_words(&line, retrained->name.text);
    }
    if (is_carried(game, unit->index)) {
        rr_put(&line, "%saboard ", line.length == 0 ? "" : ", ");
        rr_put_member(&line, game, RR_FAMILY_UNIT, game->carrier[unit->index]);
    }
    EACH (const Field, field, unit->family->fields) {
        const int32_t index = rr_find_field(game->module, RR_FAMILY_UNIT, field->name.text);
        const RrTypeKind kind = field->type.kind;
        const bool is_simple = is_amount(field->type) || kind == RR_TYPE_FLAG || kind == RR_TYPE_MEMBER;
        /* No pose is kept when a field lapses, so one that does would be shown long after. */
        if (!is_profile_field(field) || field->lapses || !is_simple || index == RR_NONE ||
            rr_is_unknown(game, RR_FAMILY_UNIT, unit->index, index))
            continue;
        const RrValue value = rr_get(game, RR_FAMILY_UNIT, unit->index, index);
        const bool is_as_it_started =
            value.whole == unit->values[field->index]->constant.whole ||
            (retrained != NULL && value.whole == retrained->values[field->index]->constant.whole);
        if (is_as_it_started && !is_secret_field(field))
            continue;
        rr_put(&line, "%s%s", line.length == 0 ? "" : ", ",
               kind == RR_TYPE_FLAG && !value.whole ? "not " : "");
        rr_put_words(&line, field->name.text);
        if (kind != RR_TYPE_FLAG) {
            rr_put(&line, " ");
            rr_put_spoken(&line, game, family->fields[index].type, value);
        }
    }
    return arena_text(frames->arena, text);
}

static void keep_pose(ReplayFrames *frames, const RrGame *game, RrUnit unit)
{
    const MemberList units = family_of(frames->rules, RR_FAMILY_UNIT)->members;
    if (unit < 0 || (size_t)unit >= units.count)
        return;
    Pose pose = {.events = frames->events,
                 .unit = unit,
                 .presence = rr_known_presence(game, unit),
                 .carrier = is_carried(game, unit) ? game->carrier[unit] : RR_NONE,
                 .at = game->at[unit],
                 .facing = game->facing[unit],
                 .base = game->base[unit],
                 .side = game->side[unit],
                 .troop = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole};
    pose.condition =
        rr_is_unseen(game, unit) ? "" : condition_of(frames, game, units.items[unit], pose.troop);
    PUSH(frames->arena, frames->poses, pose);
}

ReplayFrames *replay_frames_new(Arena *arena, const Ruleset *rules, const RrGame *game)
{
    ReplayFrames *const frames = NEW(arena, ReplayFrames);
    *frames =
        (ReplayFrames){.arena = arena, .rules = rules, .narrator = rr_narrator_new(arena, keep_line, frames)};
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++)
        keep_pose(frames, game, unit);
    return frames;
}

void replay_frames_listen(void *context, const RrGame *game, const RrEvent *event)
{
    ReplayFrames *const frames = context;
    frames->events++;
    const bool changes_unit = event->kind == RR_EVENT_CHANGE && event->family == RR_FAMILY_UNIT &&
                              !rr_family(game->module, RR_FAMILY_UNIT)->fields[event->index].lapses;
    const bool tells_of_unit = event->kind == RR_EVENT_SAY &&
                               (event->index == RR_SAID_BY_PLAYERS || event->index == RR_SAID_OF_SECRET) &&
                               event->family == RR_FAMILY_UNIT;
    if (changes_unit || tells_of_unit || event->kind == RR_EVENT_ARRIVAL || event->kind == RR_EVENT_REMOVAL ||
        event->kind == RR_EVENT_DEPARTURE)
        keep_pose(frames, game, event->member);
    rr_narrate(frames->narrator, game, event);
}
