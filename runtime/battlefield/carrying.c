/* Units that ride in others. A passenger has its carrier's place and facing, and is in play, in reserve or
 * gone as its carrier is. No unit ever rides in itself, even by way of others. */
#include "battlefield/move.h"
#include "core/state.h"

#include <stdio.h>
#include <string.h>

static int32_t unit_count(const RrGame *game)
{
    return game->module->families[RR_FAMILY_UNIT].count;
}

bool rr_rides_in(const RrGame *game, RrUnit unit, RrUnit carrier)
{
    for (; is_carried(game, unit); unit = game->carrier[unit]) {
        if (game->carrier[unit] == carrier)
            return true;
    }
    return false;
}

void rr_passengers(const RrGame *game, RrUnit carrier, RrWord *found)
{
    memset(found, 0, (size_t)game->module->set_words * sizeof *found);
    for (RrUnit unit = 0; unit < unit_count(game); unit++) {
        if (game->carrier[unit] == carrier)
            rr_words_add(found, unit);
    }
}

void rr_note_carrier(RrGame *game, RrUnit unit, RrUnit carrier, int32_t site)
{
    const RrUnit old = game->carrier[unit];
    game->carrier[unit] = carrier;
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_CHANGE,
                                .site = site,
                                .family = RR_FAMILY_UNIT,
                                .member = unit,
                                .index = game->module->carrier_field,
                                .old = {.whole = old},
                                .value = {.whole = carrier}});
}

static void set_presence(RrGame *game, RrUnit unit, RrPresence presence, int32_t site)
{
    const RrLayout *const layout = &game->module->layout;
    const struct {
        RrPresence presence;
        size_t set;
        RrEventKind news;
    } presences[] = {{RR_IN_PLAY, layout->in_play, RR_EVENT_ARRIVAL},
                     {RR_IN_RESERVE, layout->reserve, RR_EVENT_DEPARTURE},
                     {RR_DEPARTED, layout->departed, RR_EVENT_DEPARTURE},
                     {RR_REMOVED, layout->removed, RR_EVENT_REMOVAL}};
    if (rr_presence(game, unit) == presence)
        return;
    RrEvent event = {.site = site, .member = unit};
    for (size_t i = 0; i < sizeof presences / sizeof *presences; i++) {
        rr_words_remove(rr_state_at(game, presences[i].set), unit);
        if (presences[i].presence == presence) {
            rr_words_add(rr_state_at(game, presences[i].set), unit);
            event.kind = presences[i].news;
        }
    }
    if (rr_is_logging(game))
        rr_log(game, &event);
}

static void join_carrier(RrGame *game, RrUnit unit, int32_t site)
{
    const RrUnit carrier = game->carrier[unit];
    set_presence(game, unit, rr_presence(game, carrier), site);
    rr_stand(game, unit, game->at[carrier], game->facing[carrier], site);
}

void rr_bring_passengers(RrGame *game, RrUnit carrier, int32_t site)
{
    for (RrUnit unit = 0; unit < unit_count(game); unit++) {
        if (game->carrier[unit] == carrier)
            join_carrier(game, unit, site);
    }
}

/* It gets out at the nearest place where it fits. If there is none it stays aboard, and this gives false. */
static bool set_down(RrGame *game, RrUnit unit, int32_t site)
{
    const bool is_on_table = rr_presence(game, unit) == RR_IN_PLAY && has_position(game, unit);
    const RrPoint at = is_on_table ? rr_free_place(game, unit, game->at[unit]) : game->at[unit];
    if (is_on_table && at.x == RR_NONE)
        return false;
    rr_note_carrier(game, unit, RR_NONE, site);
    rr_stand(game, unit, at, game->facing[unit], site);
    return true;
}

void rr_settle_passengers(RrGame *game, RrUnit gone, int32_t site)
{
    game->carrier[gone] = RR_NONE;
    if (rr_presence(game, gone) != RR_REMOVED) {
        rr_bring_passengers(game, gone, site);
        return;
    }
    for (RrUnit unit = 0; unit < unit_count(game); unit++) {
        if (game->carrier[unit] == gone && !set_down(game, unit, site)) {
            set_presence(game, unit, RR_REMOVED, site);
            rr_settle_passengers(game, unit, site);
        }
    }
}

RR_NORETURN static void refuse(RrGame *game, RrUnit unit, const char *fault, const char *hint, int32_t site)
{
    char name[64];
    char message[sizeof game->error.message];
    const RrType type = {.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_UNIT};
    snprintf(message, sizeof message, "%s %s",
             rr_format(game, type, (RrValue){.whole = unit}, name, sizeof name), fault);
    rr_fail_with(game, RR_ERROR_NO_ROOM, site, message, hint);
}

void rr_change_carrier(RrGame *game, RrUnit unit, RrUnit carrier, int32_t site)
{
    if (carrier == game->carrier[unit])
        return;
    if (carrier == RR_NONE) {
        if (!set_down(game, unit, site))
            refuse(game, unit, "has no room to get out", "ask \"free_place\" first", site);
        return;
    }
    if (carrier == unit || rr_rides_in(game, carrier, unit))
        refuse(game, unit, "would be riding in itself", "a carrier cannot board one of its passengers", site);
    if (rr_presence(game, unit) == RR_REMOVED)
        refuse(game, unit, "has been removed, so it cannot ride", "ask \"in_play\" first", site);
    if (rr_presence(game, carrier) == RR_REMOVED)
        refuse(game, carrier, "has been removed, so it carries nothing", "ask \"in_play\" first", site);
    rr_note_carrier(game, unit, carrier, site);
    join_carrier(game, unit, site);
}
