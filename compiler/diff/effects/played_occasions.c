/* Listens to games for the calls of actions. The games, and so the sample, are the same on every run. */
#include "diff/effects/occasions.h"

#include "game/owned_game.h"
#include "ramrod_inline.h"

/* For each unit of effort. The events stand for the time that the games take. */
enum { MOST_GAMES = 40, MOST_EVENTS = 80000, MOST_KEPT = 400, LEAST_GAMES = 2, MOST_BYTES_KEPT = 20 << 20 };

typedef struct {
    const Versions *versions;
    VersionIndex which;
    Action **by_procedure[VERSIONS];
    size_t room;
    uint64_t events;
    RrRandom random;
} Listener;

/* Each call is equally likely to be kept, and to stand anywhere among those that are. */
static void keep_call(Listener *listener, Action *action, const RrGame *game, const RrValue *arguments)
{
    Arena *const arena = listener->versions->arena;
    action->calls[listener->which]++;
    const uint64_t place = rr_random_bits(&listener->random) % (action->calls[OLD] + action->calls[NEWER]);
    if (place >= listener->room)
        return;
    Occasion *const occasion =
        new_occasion(arena, listener->versions, action, listener->which, game, arguments);
    const RrUnit actor = occasion->units[ROLE_ACTOR];
    if (actor >= 0 && game->side[actor] != RR_NONE)
        occasion->parties[ROLE_ACTOR] = game->module->families[RR_FAMILY_SIDE].members[game->side[actor]];
    if (action->occasions.count < listener->room) {
        Occasion *const displaced =
            place < action->occasions.count ? action->occasions.items[place] : occasion;
        PUSH(arena, action->occasions, displaced);
    }
    action->occasions.items[place] = occasion;
}

static void listen(void *context, const RrGame *game, const RrEvent *event)
{
    Listener *const listener = context;
    listener->events++;
    if (event->kind == RR_EVENT_TURN)
        stop_if_cancelled(listener->versions->c);
    Action *const action =
        event->kind == RR_EVENT_CALL ? listener->by_procedure[listener->which][event->index] : NULL;
    if (action != NULL)
        keep_call(listener, action, game, event->values);
}

uint64_t gather_played_occasions(const Editions *editions, const ActionList *actions, int32_t effort)
{
    const Versions *const versions = editions->versions;
    const size_t fitting = 1 + MOST_BYTES_KEPT / actions->count / editions->ends[NEWER]->module->layout.stack;
    const size_t wanted = MOST_KEPT * (size_t)effort;
    Listener listener = {.versions = versions, .room = wanted < fitting ? wanted : fitting, .random = {1}};
    RrGame *games[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        listener.by_procedure[which] =
            NEW_ARRAY(versions->arena, Action *, (size_t)editions->ends[which]->module->procedure_count + 1);
        EACH (Action, action, *actions)
            listener.by_procedure[which][action->procedures[which]->index] = action;
        games[which] = rr_game_in(versions->arena, editions->ends[which]->module);
        rr_listen(games[which], listen, &listener);
    }
    uint64_t played = 0;
    while (played < LEAST_GAMES ||
           (played < MOST_GAMES * (uint64_t)effort && listener.events < MOST_EVENTS * (uint64_t)effort)) {
        played++;
        /* What happened before a game went wrong still happened. */
        for (listener.which = OLD; listener.which < VERSIONS; listener.which++) {
            rr_game_reset(games[listener.which], 1, played);
            rr_play(games[listener.which]);
        }
    }
    return played;
}
