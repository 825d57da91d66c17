/* Watches a game, and keeps what a replay needs of it. */
#include "print/film.h"

#include "print/forces.h"
#include "report/phrases.h"

#include <string.h>

static void keep_line(void *context, const RrReportLine *line)
{
    Film *const film = context;
    RrReportLine kept = *line;
    kept.text = arena_copy(film->arena, line->text, strlen(line->text));
    PUSH(film->arena, film->lines, kept);
}

/* What a new troop brings with it is no news. */
static const char *condition_of(Film *film, const RrGame *game, const Member *unit, RrMember troop)
{
    const bool is_retrained = troop != RR_NONE && troop != unit->values[RR_FIELD_TROOP]->constant.whole;
    const Member *const retrained =
        is_retrained ? family_of(film->rules, RR_FAMILY_TROOP)->members.items[troop] : NULL;
    const RrFamilyInfo *const family = rr_family(game->module, RR_FAMILY_UNIT);
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    if (retrained != NULL)
        rr_put_words(&line, retrained->name.text);
    EACH (const Field, field, unit->family->fields) {
        const int32_t index = rr_find_field(game->module, RR_FAMILY_UNIT, field->name.text);
        if (!is_profile_field(field) || field->type.kind > RR_TYPE_MEMBER || index == RR_NONE)
            continue;
        const RrValue value = rr_get(game, RR_FAMILY_UNIT, unit->index, index);
        if (value.whole == unit->values[field->index]->constant.whole ||
            (retrained != NULL && value.whole == retrained->values[field->index]->constant.whole))
            continue;
        rr_put(&line, "%s%s", line.length == 0 ? "" : ", ",
               field->type.kind == RR_TYPE_FLAG && !value.whole ? "not " : "");
        rr_put_words(&line, field->name.text);
        if (field->type.kind != RR_TYPE_FLAG) {
            rr_put(&line, " ");
            rr_put_spoken(&line, game, family->fields[index].type, value);
        }
    }
    return arena_copy(film->arena, text, strlen(text));
}

static void keep_pose(Film *film, const RrGame *game, RrUnit unit)
{
    const MemberList units = family_of(film->rules, RR_FAMILY_UNIT)->members;
    if (unit < 0 || (size_t)unit >= units.count)
        return;
    Pose pose = {.events = film->events,
                 .unit = unit,
                 .presence = rr_presence(game, unit),
                 .at = game->at[unit],
                 .facing = game->facing[unit],
                 .base = game->base[unit],
                 .side = game->side[unit],
                 .troop = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole};
    pose.condition = condition_of(film, game, units.items[unit], pose.troop);
    PUSH(film->arena, film->poses, pose);
}

Film *film_new(Arena *arena, const Ruleset *rules, const RrGame *game)
{
    Film *const film = NEW(arena, Film);
    *film = (Film){.arena = arena, .rules = rules, .narrator = rr_narrator_new(keep_line, film)};
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++)
        keep_pose(film, game, unit);
    return film;
}

void film_listen(void *context, const RrGame *game, const RrEvent *event)
{
    Film *const film = context;
    film->events++;
    const bool changes_unit = event->kind == RR_EVENT_CHANGE && event->family == RR_FAMILY_UNIT &&
                              !rr_family(game->module, RR_FAMILY_UNIT)->fields[event->index].lapses;
    if (changes_unit || event->kind == RR_EVENT_ARRIVAL || event->kind == RR_EVENT_REMOVAL ||
        event->kind == RR_EVENT_DEPARTURE)
        keep_pose(film, game, event->member);
    rr_narrate(film->narrator, game, event);
}
