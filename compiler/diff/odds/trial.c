/* Carries the game, the arguments and the readings over to the edition, and asks the odds engine. */
#include "diff/odds/trial.h"

#include "core/state.h"
#include "diff/odds/transfer.h"
#include "game/owned_game.h"

#include <stdlib.h>
#include <string.h>

/* For a member that the new version lacks: this, less its place. */
enum { UNMATCHED = -2 };

const void *save_state(Arena *arena, const RrGame *game)
{
    const size_t size = game->module->layout.stack;
    return memcpy(arena_alloc(arena, size), game->core, size);
}

int32_t count_parts(const Versions *versions)
{
    int32_t parts = 2;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        EACH (const Procedure, procedure, versions->of[which].rules->procedures)
            parts = parts_of(procedure->result) > parts ? parts_of(procedure->result) : parts;
        EACH (const Family, family, versions->of[which].rules->families)
            EACH (const Field, field, family->fields)
                parts = parts_of(field->type) > parts ? parts_of(field->type) : parts;
    }
    return parts;
}

typedef struct {
    const Edition *edition;
    Type result;
    Reading *readings; /* In the edition's own terms. */
    size_t count;
    int32_t parts; /* See count_parts. */
} Observer;

static int32_t comparable(const Observer *observer, Type type, RrValue value)
{
    const int32_t own = value.whole;
    if (own == RR_NONE || type.kind == RR_TYPE_NOTHING)
        return RR_NONE;
    if (!transfer_value((Transfer){&observer->edition->links[NEWER], OLD}, type, &value))
        return UNMATCHED - own;
    if (type.kind == RR_TYPE_POINT || (type.kind == RR_TYPE_PATTERN && value.pattern.high != RR_LARGEST))
        return type.kind == RR_TYPE_POINT ? value.point.y
                                          : (int32_t)((uint32_t)own << 16 ^ (uint32_t)value.pattern.high);
    const int32_t factor = observer->parts / parts_of(type);
    return is_count(type) && abs(own) < RR_LARGEST / factor ? factor * own : value.whole;
}

static int32_t read_one(const Observer *observer, const Reading *reading, const RrGame *game, RrValue result)
{
    switch (reading->kind) {
    case MEASURE_RESULT:
        return comparable(observer, observer->result, result);
    case MEASURE_REMOVED:
        return reading->owner >= 0 && rr_presence(game, reading->owner) == RR_REMOVED;
    case MEASURE_DEPARTED:
        return reading->owner >= 0 && rr_presence(game, reading->owner) == RR_DEPARTED;
    case MEASURE_SPECIAL:
        return reading->owner >= 0 && reading->special != NULL &&
               holds_special(game, reading->owner, reading->special);
    case MEASURE_FIELD:
        break;
    }
    const Field *const field = reading->field;
    return field == NULL || reading->owner < 0
               ? RR_NONE
               : comparable(observer, field->type,
                            rr_get(game, field->family->index, reading->owner, field->index));
}

static void observe(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    (void)ending;
    const Observer *const observer = context;
    for (size_t i = 0; i < observer->count; i++)
        observed[i] = read_one(observer, &observer->readings[i], game, value);
}

static Reading reading_in(const Edition *edition, VersionIndex home, Reading reading)
{
    const Transfer transfer = {&edition->links[home], home};
    const RrBuiltInFamily family =
        reading.field != NULL ? (RrBuiltInFamily)reading.field->family->index : RR_FAMILY_UNIT;
    RrValue owner = {.whole = reading.kind == MEASURE_RESULT ? RR_NONE : reading.owner};
    transfer_value(transfer,
                   (Type){.kind = RR_TYPE_MEMBER, .family = family_of(transfer.link->of[home].rules, family)},
                   &owner);
    reading.owner = owner.whole;
    if (reading.field != NULL)
        reading.field = other_field(&edition->links[NEWER], NEWER, reading.field);
    if (reading.special != NULL)
        reading.special = other_special(&edition->links[NEWER], NEWER, reading.special);
    return reading;
}

static const Procedure *procedure_in(const Edition *edition, VersionIndex home, const Procedure *procedure)
{
    const Procedure *const other = other_procedure(
        &edition->links[home], home, procedure->original != NULL ? procedure->original : procedure);
    if (procedure->original == NULL)
        return other;
    EACH (const Procedure, query, edition->rules->queries)
        if (other != NULL && query->original == other)
            return query;
    return NULL;
}

/* False if the situation has nothing to give for the parameter. */
static bool find_argument(const Edition *edition, const Situation *situation, const Variable *parameter,
                          RrValue *value)
{
    for (VersionIndex which = VERSIONS; which-- > OLD;) {
        const Versions *const link = &edition->links[which];
        for (size_t i = 0;
             situation->states[which] != NULL && i < situation->procedures[which]->parameters.count; i++) {
            const Variable *const own = situation->procedures[which]->parameters.items[i];
            *value = situation->arguments[which][i];
            if (is_counterpart(link, which, own->name.key, parameter->name.key) &&
                types_correspond(link, which, own->type, parameter->type) &&
                transfer_value((Transfer){link, which}, own->type, value))
                return value->whole != RR_DEFAULT || parameter->initial != NULL;
        }
    }
    value->whole = RR_DEFAULT;
    return parameter->initial != NULL;
}

static void set_up(Arena *arena, const Editions *editions, const Edition *edition, const Situation *situation)
{
    const bool is_in_both = situation->states[OLD] != NULL && situation->states[NEWER] != NULL;
    rr_game_copy(edition->game, edition->start);
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const RrModule *const module = editions->ends[which]->module;
        if (situation->states[which] == NULL)
            continue;
        RrGame *const game = rr_game_in(arena, module);
        memcpy(game->core, situation->states[which], module->layout.stack);
        transfer_game((Transfer){&edition->links[which], which}, game, rr_game_in(arena, module),
                      edition->game, !is_in_both);
    }
}

Trial try_situation(Arena *arena, const Editions *editions, const Edition *edition,
                    const Situation *situation, const Reading *readings, size_t count, int64_t most_steps)
{
    const VersionIndex home = situation->states[NEWER] != NULL ? NEWER : OLD;
    const Procedure *const procedure = procedure_in(edition, home, situation->procedures[home]);
    Trial trial = {.odds.status = RR_ODDS_FAILED, .starts = NEW_ARRAY(arena, int32_t, count + 1)};
    if (procedure == NULL)
        return trial;
    RrValue *const arguments = NEW_ARRAY(arena, RrValue, procedure->parameters.count + 1);
    for (size_t i = 0; i < procedure->parameters.count; i++)
        if (!find_argument(edition, situation, procedure->parameters.items[i], &arguments[i]))
            return trial;
    set_up(arena, editions, edition, situation);
    Observer observer = {edition, procedure->result, NEW_ARRAY(arena, Reading, count + 1), count,
                         count_parts(editions->versions)};
    for (size_t i = 0; i < count; i++)
        observer.readings[i] = reading_in(edition, home, readings[i]);
    observe(&observer, edition->game, RR_ENDED_CALL, (RrValue){.whole = RR_NONE}, trial.starts);
    const RrOddsOptions options = {.max_steps = most_steps,
                                   .width = (int32_t)count,
                                   .observe = observe,
                                   .context = &observer,
                                   .progress = editions->versions->c->progress};
    trial.odds = rr_odds_of_call(arena, edition->game, procedure->index, arguments, &options);
    if (trial.odds.status == RR_ODDS_CANCELLED)
        arena_abandon(arena, WORK_CANCELLED);
    if (trial.odds.status == RR_ODDS_FAILED && trial.odds.error.kind == RR_ERROR_NEED)
        trial.odds.status = RR_ODDS_REFUSED;
    return trial;
}
