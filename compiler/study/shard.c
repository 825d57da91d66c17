/* Writes and reads shards. A shard is a line of JSON that holds the raw tallies, with a checksum. */
#include "study/shard.h"

#include "libraries/hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SHARD_OPENING "{\"format\":\"ramrod shard\""

enum { SHARD_VERSION = 1 };

static uint64_t games_before(const Shard *shard, int32_t shards)
{
    uint64_t each = shard->games / (uint64_t)shard->count;
    uint64_t left_over = shard->games % (uint64_t)shard->count;
    return each * (uint64_t)shards + ((uint64_t)shards < left_over ? (uint64_t)shards : left_over);
}

uint64_t shard_first_game(const Shard *shard)
{
    return games_before(shard, shard->index - 1) + 1;
}

uint64_t shard_game_count(const Shard *shard)
{
    return games_before(shard, shard->index) - games_before(shard, shard->index - 1);
}

static const char *hash_text(Arena *arena, const char *text)
{
    return arena_format(arena, "%016" PRIx64, hash_bytes(text, strlen(text), 0));
}

const char *add_to_fingerprint(Arena *arena, const char *fingerprint, const ResolvedRules *rules)
{
    Text all = {.arena = arena};
    text_format(&all, "%s\n%s\n", RR_VERSION, fingerprint);
    EACH (Node, declaration, rules->declarations)
        text_format(&all, "%s\n", node_text(arena, declaration));
    return hash_text(arena, text_string(&all));
}

static const char *compact_text(Arena *arena, const json_t *value)
{
    size_t length = json_dumpb(value, NULL, 0, JSON_COMPACT);
    char *text = arena_alloc(arena, length + 1);
    json_dumpb(value, text, length, JSON_COMPACT);
    return text;
}

/* ---- Writing ---- */

static json_t *pack_names(const StringList *names)
{
    json_t *list = json_array();
    EACH (const char, name, *names)
        json_array_append_new(list, json_string(name));
    return list;
}

static json_t *pack_counts(const int64_t *counts, size_t length)
{
    json_t *list = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(list, json_integer(counts[i]));
    return list;
}

static json_t *pack_run(const StudyRun *run)
{
    const RrTally *tally = &run->tally;
    json_t *units = json_array();
    for (size_t i = 0; i < run->units.count; i++) {
        const StudyUnit *unit = &run->units.items[i];
        json_array_append_new(units,
                              json_pack("[sssiII]", unit->name, unit->group, unit->line,
                                        unit->side != RR_NONE ? unit->side : -1,
                                        (json_int_t)tally->removed[i], (json_int_t)tally->departed[i]));
    }
    json_t *effects = json_array();
    for (size_t i = 0; i < run->effects.count; i++)
        json_array_append_new(
            effects, json_pack("[isII]", (int)run->effects.items[i].kind, run->effects.items[i].name,
                               (json_int_t)tally->effect_games[i], (json_int_t)tally->effect_times[i]));
    return json_pack("{sososososososososI}", "values", pack_names(&run->values), "sides",
                     pack_names(&run->sides), "players", pack_names(&run->players), "outcomes",
                     pack_counts(tally->outcomes, RR_OUTCOMES), "points",
                     pack_counts(tally->points, run->sides.count), "lengths",
                     pack_counts(tally->lengths, (size_t)tally->turn_count), "units", units, "effects",
                     effects, "games", (json_int_t)tally->games);
}

const char *shard_text(Arena *arena, const Shard *shard)
{
    const Study *study = &shard->study;
    json_t *runs = json_array();
    EACH (StudyRun, run, study->runs)
        json_array_append_new(runs, pack_run(run));
    json_t *whole = json_pack(
        "{sssisisisIsIsssssoso}", "format", "ramrod shard", "version", SHARD_VERSION, "shard", shard->index,
        "shards", shard->count, "games", (json_int_t)shard->games, "seed", (json_int_t)study->seed, "rules",
        shard->fingerprint, "scenario", study->title, "swept", pack_names(&study->swept), "runs", runs);
    json_object_set_new(whole, "checksum", json_string(hash_text(arena, compact_text(arena, whole))));
    const char *text = arena_format(arena, "%s\n", compact_text(arena, whole));
    json_decref(whole);
    return text;
}

/* ---- Reading ---- */

static const char *keep(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

static bool unpack_names(Arena *arena, const json_t *list, StringList *names)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (name == NULL)
            return false;
        PUSH(arena, *names, keep(arena, name));
    }
    return json_is_array(list);
}

/* Reads counts of games, which must add up to all of them. */
static bool unpack_games(const json_t *list, int64_t *counts, size_t length, int64_t games)
{
    for (size_t i = 0; i < length; i++) {
        counts[i] = json_integer_value(json_array_get(list, i));
        if (counts[i] < 0 || counts[i] > games)
            return false;
        games -= counts[i];
    }
    return games == 0;
}

/* No honest total is so large that adding up all the shards would overflow. */
static bool is_modest(json_int_t total, int32_t shards)
{
    return total >= -INT64_MAX / shards && total <= INT64_MAX / shards;
}

static bool unpack_units(Arena *arena, const json_t *list, StudyRun *run)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        StudyUnit unit = {0};
        json_int_t removed = 0;
        json_int_t departed = 0;
        if (json_unpack(json_array_get(list, i), "[sssiII]", &unit.name, &unit.group, &unit.line, &unit.side,
                        &removed, &departed) != 0 ||
            unit.side >= (RrSide)run->sides.count || removed < 0 || removed > run->tally.games ||
            departed < 0 || departed > run->tally.games)
            return false;
        PUSH(arena, run->units,
             ((StudyUnit){keep(arena, unit.name), keep(arena, unit.group), keep(arena, unit.line),
                          unit.side >= 0 ? unit.side : RR_NONE}));
        run->tally.removed[i] = removed;
        run->tally.departed[i] = departed;
    }
    return true;
}

static bool unpack_effects(Arena *arena, const json_t *list, int32_t shards, StudyRun *run)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        int kind = 0;
        const char *name = NULL;
        json_int_t games = 0;
        json_int_t times = 0;
        if (json_unpack(json_array_get(list, i), "[isII]", &kind, &name, &games, &times) != 0 || kind < 0 ||
            kind > RR_EFFECT_VICTORY || games < 0 || games > run->tally.games || times < games ||
            !is_modest(times, shards))
            return false;
        PUSH(arena, run->effects, ((RrEffectInfo){(RrEffectKind)kind, keep(arena, name)}));
        run->tally.effect_games[i] = games;
        run->tally.effect_times[i] = times;
    }
    return true;
}

static bool unpack_run(Arena *arena, const json_t *packed, const Shard *shard, StudyRun *run)
{
    const json_t *lengths = json_object_get(packed, "lengths");
    const json_t *units = json_object_get(packed, "units");
    const json_t *effects = json_object_get(packed, "effects");
    RrTally *tally = &run->tally;
    if (!unpack_names(arena, json_object_get(packed, "values"), &run->values) ||
        !unpack_names(arena, json_object_get(packed, "sides"), &run->sides) ||
        !unpack_names(arena, json_object_get(packed, "players"), &run->players) ||
        run->values.count != shard->study.swept.count || run->sides.count > RR_MAX_SIDES ||
        run->players.count != run->sides.count ||
        !rr_tally_init(tally, (int32_t)json_array_size(lengths), (int32_t)json_array_size(units),
                       (int32_t)json_array_size(effects)))
        return false;

    tally->games = (int64_t)shard_game_count(shard);
    for (size_t side = 0; side < run->sides.count; side++) {
        tally->points[side] = json_integer_value(json_array_get(json_object_get(packed, "points"), side));
        if (!is_modest(tally->points[side], shard->count))
            return false;
    }
    return unpack_games(json_object_get(packed, "outcomes"), tally->outcomes, RR_OUTCOMES, tally->games) &&
           unpack_games(lengths, tally->lengths, (size_t)tally->turn_count, tally->games) &&
           unpack_units(arena, units, run) && unpack_effects(arena, effects, shard->count, run);
}

static bool unpack_shard(Arena *arena, json_t *whole, Shard *shard)
{
    json_int_t games = 0;
    json_int_t seed = 0;
    json_t *swept = NULL;
    json_t *runs = NULL;
    Study *study = &shard->study;
    if (json_unpack(whole, "{sisisIsIsssssoso}", "shard", &shard->index, "shards", &shard->count, "games",
                    &games, "seed", &seed, "rules", &shard->fingerprint, "scenario", &study->title, "swept",
                    &swept, "runs", &runs) != 0 ||
        shard->index < 1 || shard->index > shard->count || shard->count > MOST_SHARDS || games < 1 ||
        seed < 0 || !unpack_names(arena, swept, &study->swept))
        return false;
    shard->games = (uint64_t)games;
    shard->fingerprint = keep(arena, shard->fingerprint);
    study->seed = (uint64_t)seed;
    study->title = keep(arena, study->title);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        PUSH(arena, study->runs, NEW(arena, StudyRun));
        if (!unpack_run(arena, json_array_get(runs, i), shard, study->runs.items[i]))
            return false;
    }
    return study->runs.count > 0;
}

static bool take_checksum(Arena *arena, json_t *whole)
{
    const char *stated = json_string_value(json_object_get(whole, "checksum"));
    if (stated == NULL)
        return false;
    stated = keep(arena, stated);
    json_object_del(whole, "checksum");
    return strcmp(stated, hash_text(arena, compact_text(arena, whole))) == 0;
}

const char *read_shard(Arena *arena, const char *text, size_t length, Shard *shard)
{
    *shard = (Shard){0};
    if (strncmp(text, SHARD_OPENING, strnlen(text, strlen(SHARD_OPENING))) != 0)
        return "is not a shard";
    json_t *whole = json_loadb(text, length, 0, NULL);
    if (whole == NULL)
        return memmem(text, length, "\"checksum\"", strlen("\"checksum\"")) == NULL || text[length - 1] != '}'
                   ? "is cut short"
                   : "is damaged";

    const char *fault = NULL;
    if (json_integer_value(json_object_get(whole, "version")) > SHARD_VERSION)
        fault = "comes from a later version of Ramrod";
    else if (!take_checksum(arena, whole) || !unpack_shard(arena, whole, shard))
        fault = "is damaged";
    json_decref(whole);
    return fault;
}

static bool same_names(const StringList *a, const StringList *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        if (strcmp(a->items[i], b->items[i]) != 0)
            return false;
    }
    return a->count == b->count;
}

const char *shard_mismatch(const Shard *first, const Shard *second)
{
    if (first->count != second->count)
        return "another number of shards";
    if (first->games != second->games)
        return "another number of games";
    if (first->study.seed != second->study.seed)
        return "another seed";
    if (first->study.runs.count != second->study.runs.count ||
        !same_names(&first->study.swept, &second->study.swept))
        return "another sweep";
    for (size_t i = 0; i < first->study.runs.count; i++) {
        const StudyRun *a = first->study.runs.items[i];
        const StudyRun *b = second->study.runs.items[i];
        if (!same_names(&a->values, &b->values))
            return "another sweep";
        if (strcmp(first->fingerprint, second->fingerprint) != 0 ||
            a->tally.turn_count != b->tally.turn_count || a->units.count != b->units.count ||
            a->effects.count != b->effects.count)
            return "other rules or settings, or another version of Ramrod";
        if (!same_names(&a->players, &b->players))
            return "other players";
    }
    return NULL;
}
