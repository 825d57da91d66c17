/* Games that send events are slow, so only a few are watched. */
#include "ops/fights.h"

#include "ops/compile.h"
#include "print/map/map.h"
#include "sim/fights.h"

enum { MOST_WATCHED = 50 };

typedef struct {
    Arena *arena;
    RrFightFinder finder;
    int64_t game;
    int64_t *last_fought; /* The number of the latest game, for each declared unit. */
    int64_t *fought;
    PointList fights, falls;
} Watch;

static void note_place(Arena *arena, PointList *places, RrPoint place)
{
    if (place.x != RR_NONE)
        PUSH(arena, *places, place);
}

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    Watch *const watch = context;
    if (event->kind == RR_EVENT_REMOVAL)
        note_place(watch->arena, &watch->falls,
                   rr_get(game, RR_FAMILY_UNIT, event->member, RR_FIELD_AT).point);
    const RrFight *const fight = rr_find_fight(&watch->finder, game, event);
    for (size_t i = 0; fight != NULL && i < COUNT_OF(fight->units); i++) {
        const RrUnit unit = fight->units[i];
        note_place(watch->arena, &watch->fights, fight->places[i]);
        if (unit < game->module->declared_units && watch->last_fought[unit] != watch->game) {
            watch->last_fought[unit] = watch->game;
            watch->fought[unit]++;
        }
    }
}

static void release_game(void *game)
{
    rr_game_free(game);
}

bool sample_fights(Compilation *c, const Ruleset *rules, const RrSeat seats[RR_MAX_SIDES], uint64_t seed,
                   Arena *arena, StudyRun *run)
{
    const RrModule *const module = load_rules(c, rules, SHORT_JOB);
    if (module == NULL)
        return false;
    RrGame *const game = rr_game_new(module);
    if (game == NULL)
        arena_abandon(c->arena, WORK_OUT_OF_MEMORY);
    arena_own(c->arena, game, release_game);
    Watch watch = {.arena = c->arena,
                   .last_fought = NEW_ARRAY(c->arena, int64_t, run->units.count),
                   .fought = NEW_ARRAY(arena, int64_t, run->units.count)};
    rr_take_seats(game, seats);
    rr_listen(game, hear, &watch);
    const int64_t games = run->tally.games < MOST_WATCHED ? run->tally.games : MOST_WATCHED;
    for (watch.game = 1; watch.game <= games; watch.game++) {
        stop_if_cancelled(c);
        watch.finder = (RrFightFinder){0};
        rr_game_reset(game, seed, (uint64_t)watch.game);
        if (rr_play(game) != RR_DONE) {
            report_game_error(c, rules, module, rr_error(game));
            return false;
        }
    }
    const Html map = fight_map(c->arena, rules, watch.fights, watch.falls);
    run->sample = (FightSample){games, watch.fought, map != NULL ? arena_text(arena, map) : NULL};
    return true;
}
