/* Changes a game's state directly, and tells of it in one event. */
#include "record/corrections.h"

#include "core/line.h"
#include "core/run.h"
#include "game/members.h"
#include "ramrod_battlefield.h"

#include <string.h>

enum { NEWS_SIZE = 400 };

typedef struct {
    RrUnit unit;
    RrPoint at;
    RrAngle facing;
} Placing;

static void place(RrGame *game, void *context)
{
    const Placing *const placing = context;
    rr_place(game, placing->unit, placing->at, placing->facing, (RrSize){RR_DEFAULT, 0}, 0);
}

static const char *stand(RrGame *game, Placing placing)
{
    return rr_guard(game, place, &placing) == RR_RETURNED ? NULL : game->error.message;
}

static void settle(RrGame *game, void *unit)
{
    rr_settle_passengers(game, *(const RrUnit *)unit, 0);
}

static void move_to_set(RrGame *game, RrUnit unit, size_t set)
{
    const RrLayout *const layout = &game->module->layout;
    const size_t sets[] = {layout->in_play, layout->reserve, layout->removed, layout->departed};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        rr_words_remove(rr_state_at(game, sets[i]), unit);
    rr_words_add(rr_state_at(game, set), unit);
}

static const char *set_field(RrGame *game, const RrCorrection *correction, RrLine *news)
{
    const RrFieldInfo *const field = &game->module->families[correction->family].fields[correction->index];
    const RrMember member = correction->member;
    const RrValue value = correction->value,
                  old = rr_get(game, correction->family, member, correction->index);
    const bool is_unit = correction->family == RR_FAMILY_UNIT;
    const bool is_stance =
        is_unit && (correction->index == RR_FIELD_AT || correction->index == RR_FIELD_FACING);
    const char *refusal = "it cannot have that value";
    if (is_stance && value.whole != RR_NONE && rr_is_sound(game->module, field->type, value))
        refusal =
            stand(game, correction->index == RR_FIELD_AT ? (Placing){member, value.point, RR_DEFAULT}
                                                         : (Placing){member, {RR_DEFAULT, 0}, value.whole});
    else if (!is_stance && !(is_unit && correction->index == RR_FIELD_SIDE && value.whole == RR_NONE) &&
             rr_set(game, correction->family, member, correction->index, value))
        refusal = NULL;
    for (const char *letter = field->name; *letter != '\0'; letter++)
        rr_put(news, "%c", *letter == '_' ? ' ' : *letter);
    rr_put(news, " ");
    rr_put_value(news, game, field->type, old);
    rr_put(news, " → ");
    rr_put_value(news, game, field->type, rr_get(game, correction->family, member, correction->index));
    return refusal;
}

static const char *set_special(RrGame *game, const RrCorrection *correction, RrLine *news)
{
    const RrModule *const module = game->module;
    const bool has = correction->value.whole != 0;
    RrWord *const holders = (RrWord *)rr_state_at(game, module->layout.specials) +
                            (size_t)correction->index * (size_t)module->set_words;
    if (rr_words_have(holders, correction->member) == has)
        return has ? "it has that already" : "it does not have that";
    if (has)
        rr_words_add(holders, correction->member);
    else
        rr_words_remove(holders, correction->member);
    rr_put(news, "%s %s", has ? "gains" : "loses", module->specials[correction->index].name);
    return NULL;
}

static const char *restore(RrGame *game, RrUnit unit, RrLine *news)
{
    const RrLayout *const layout = &game->module->layout;
    if (rr_presence(game, unit) != RR_REMOVED && rr_presence(game, unit) != RR_DEPARTED)
        return "it has not been lost";
    rr_put(news, "is restored");
    const RrWord *const first_reserve = (const void *)((const char *)game->module->start + layout->reserve);
    const bool has_place = game->at[unit].x != RR_NONE;
    /* A unit with a place comes back as a reserve would, so that it is refused if there is no room. */
    const bool waits = has_place || (game->core->playing && rr_words_have(first_reserve, unit));
    move_to_set(game, unit, waits ? layout->reserve : layout->in_play);
    return has_place ? stand(game, (Placing){unit, game->at[unit], RR_DEFAULT}) : NULL;
}

static const char *make(RrGame *game, const RrCorrection *correction, RrLine *news)
{
    switch (correction->kind) {
    case RR_CORRECT_FIELD:
        return set_field(game, correction, news);
    case RR_CORRECT_SPECIAL:
        return set_special(game, correction, news);
    case RR_CORRECT_RESTORE:
        return restore(game, correction->member, news);
    case RR_CORRECT_REMOVE:
        break;
    }
    if (rr_presence(game, correction->member) == RR_REMOVED)
        return "it has been removed already";
    move_to_set(game, correction->member, game->module->layout.removed);
    rr_put(news, "is removed");
    RrUnit unit = correction->member;
    return game->carrier == NULL || rr_guard(game, settle, &unit) == RR_RETURNED ? NULL : game->error.message;
}

const char *rr_correct(RrGame *game, const RrCorrection *correction)
{
    char text[NEWS_SIZE];
    RrLine news = rr_line(text, sizeof text);
    rr_put(&news, "Correction: ");
    if (correction->family != RR_FAMILY_GAME) {
        rr_put_member(&news, game, correction->family, correction->member);
        rr_put(&news, " ");
    }
    RrListener *const listener = game->listener;
    game->listener = NULL;
    const char *const refusal = make(game, correction, &news);
    game->listener = listener;
    if (refusal == NULL && listener != NULL)
        rr_log(game, &(RrEvent){.kind = RR_EVENT_SAY,
                                .index = RR_SAID_BY_PLAYERS,
                                .family = correction->family,
                                .member = correction->member,
                                .text = text});
    return refusal;
}

void rr_put_map_away(RrGame *game)
{
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        game->at[unit] = (RrPoint){RR_NONE, 0};
        if (rr_presence(game, unit) == RR_IN_RESERVE)
            move_to_set(game, unit, game->module->layout.in_play);
    }
    rr_set_turn(game, 0);
}

void rr_begin_bare_turn(RrGame *game)
{
    const RrModule *const module = game->module;
    for (int32_t family = 0; family < module->family_count; family++) {
        const RrFamilyInfo *const info = &module->families[family];
        const size_t members = family == RR_FAMILY_GAME ? 1 : (size_t)info->count;
        for (int32_t i = 0; i < info->field_count; i++) {
            const RrFieldInfo *const field = &info->fields[i];
            if (field->lapses)
                memcpy(rr_state_at(game, field->offset),
                       field->starting != 0 ? rr_state_view(game, field->starting)
                                            : (const char *)module->start + field->offset,
                       members * field->size);
        }
    }
    rr_set_turn(game, rr_turn(game) + 1);
    if (game->listener != NULL)
        rr_log(game, &(RrEvent){.kind = RR_EVENT_TURN, .value = {.whole = rr_turn(game)}});
}
