/* Writes and reads shards. A shard is a line of JSON that holds the raw tallies, with a checksum. */
#include "study/shard.h"

#include "libraries/hash.h"
#include "libraries/json_text.h"
#include "study/sweep.h"

#include <inttypes.h>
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
    return shard->piece.count > 0 ? shard->piece.first : games_before(shard, shard->index - 1) + 1;
}

uint64_t shard_game_count(const Shard *shard)
{
    if (shard->piece.count > 0)
        return shard->piece.count;
    return games_before(shard, shard->index) - games_before(shard, shard->index - 1);
}

static const char *hash_text(Arena *arena, const char *text)
{
    return arena_format(arena, "%016" PRIx64, hash_bytes(text, strlen(text), 0));
}

const char *add_to_fingerprint(Arena *arena, const char *fingerprint, const ResolvedRules *rules)
{
    Arena *const scratch = arena_new(arena);
    Text all = {.arena = scratch};
    text_format(&all, "%s\n%s\n", RR_VERSION, fingerprint);
    EACH (Node, declaration, rules->declarations)
        text_format(&all, "%s\n", node_text(scratch, declaration));
    const char *const hash = hash_text(arena, text_string(&all));
    arena_free(scratch);
    return hash;
}

static const char *checksum_of(Arena *arena, const Json *json)
{
    return hash_text(arena, json_to_text(arena, json, JSON_ONE_LINE));
}

/* ---- Writing ---- */

static void add_counts(Json *to, const char *key, const int64_t *counts, size_t length)
{
    Json *const list = json_add_list(to, key);
    for (size_t i = 0; i < length; i++)
        json_add_whole(list, NULL, counts[i]);
}

static void add_run(Json *to, const StudyRun *run)
{
    const RrTally *const tally = &run->tally;
    json_add_texts(to, "values", run->values);
    json_add_texts(to, "sides", run->sides);
    json_add_texts(to, "players", run->players);
    add_counts(to, "outcomes", tally->outcomes, RR_OUTCOMES);
    add_counts(to, "points", tally->points, run->sides.count);
    if (run->point_parts > 1)
        json_add_whole(to, "point_parts", run->point_parts);
    add_counts(to, "lengths", tally->lengths, (size_t)tally->turn_count);
    Json *const units = json_add_list(to, "units");
    for (size_t i = 0; i < run->units.count; i++) {
        const StudyUnit *const unit = &run->units.items[i];
        Json *const row = json_add_list(units, NULL);
        json_add_text(row, NULL, unit->name);
        json_add_text(row, NULL, unit->group);
        json_add_text(row, NULL, unit->line);
        json_add_whole(row, NULL, unit->side != RR_NONE ? unit->side : -1);
        json_add_whole(row, NULL, tally->removed[i]);
        json_add_whole(row, NULL, tally->departed[i]);
        if (tally->in_reserve[i] > 0)
            json_add_whole(row, NULL, tally->in_reserve[i]);
    }
    Json *const effects = json_add_list(to, "effects");
    for (size_t i = 0; i < run->effects.count; i++) {
        Json *const row = json_add_list(effects, NULL);
        json_add_whole(row, NULL, run->effects.items[i].kind);
        json_add_text(row, NULL, run->effects.items[i].name);
        json_add_whole(row, NULL, tally->effect_games[i]);
        json_add_whole(row, NULL, tally->effect_times[i]);
    }
    json_add_whole(to, "games", tally->games);
}

const char *shard_text(Arena *arena, const Shard *shard)
{
    const Study *const study = &shard->study;
    Json *const whole = json_new(arena, JSON_KIND_OBJECT);
    json_add_text(whole, "format", "ramrod shard");
    json_add_whole(whole, "version", SHARD_VERSION);
    json_add_whole(whole, "shard", shard->index);
    json_add_whole(whole, "shards", shard->count);
    json_add_whole(whole, "games", (int64_t)shard->games);
    json_add_whole(whole, "seed", (int64_t)study->seed);
    json_add_text(whole, "rules", shard->fingerprint);
    json_add_text(whole, "scenario", study->title);
    json_add_texts(whole, "swept", study->swept);
    if (study->kind != STUDY_OF_SETTINGS)
        json_add_whole(whole, "kind", study->kind);
    const Piece piece = shard->piece;
    const int64_t figures[] = {piece.combination, piece.combinations, (int64_t)piece.first,
                               (int64_t)piece.count};
    if (piece.count > 0)
        add_counts(whole, "piece", figures, COUNT_OF(figures));
    Json *const runs = json_add_list(whole, "runs");
    EACH (const StudyRun, run, study->runs)
        add_run(json_add_object(runs, NULL), run);
    json_add_text(whole, "checksum", checksum_of(arena, whole));
    return arena_format(arena, "%s\n", json_to_text(arena, whole, JSON_ONE_LINE));
}

/* ---- Reading ---- */

/* What is missing or out of range marks the shard as damaged, and gives a harmless value to go on with. */
typedef struct {
    Arena *arena;
    bool is_damaged;
} Reader;

static const Json *item(const Json *list, size_t index)
{
    return list->kind == JSON_KIND_LIST && index < list->members.count ? list->members.items[index] : NULL;
}

static int64_t read_whole(Reader *reader, const Json *json, int64_t least, int64_t most)
{
    if (json != NULL && json->kind == JSON_KIND_WHOLE && json->whole >= least && json->whole <= most)
        return json->whole;
    reader->is_damaged = true;
    return least;
}

static const char *read_text(Reader *reader, const Json *json)
{
    if (json != NULL && json->kind == JSON_KIND_TEXT)
        return json->text;
    reader->is_damaged = true;
    return "";
}

static const Json *read_list(Reader *reader, const Json *object, const char *key)
{
    const Json *const list = json_member(object, key, JSON_KIND_LIST);
    reader->is_damaged |= list == NULL;
    return list != NULL ? list : json_new(reader->arena, JSON_KIND_LIST);
}

static StringList read_names(Reader *reader, const Json *object, const char *key)
{
    const Json *const list = read_list(reader, object, key);
    StringList names = {0};
    EACH (const Json, name, list->members)
        PUSH(reader->arena, names, read_text(reader, name));
    return names;
}

/* Reads counts of games, which must add up to all of them. */
static void read_games(Reader *reader, const Json *list, int64_t *counts, size_t length, int64_t games)
{
    for (size_t i = 0; i < length; i++) {
        counts[i] = read_whole(reader, item(list, i), 0, games);
        games -= counts[i];
    }
    reader->is_damaged |= games != 0;
}

static void read_unit(Reader *reader, const Json *row, StudyRun *run)
{
    const int64_t side = read_whole(reader, item(row, 3), -1, (int64_t)run->sides.count - 1);
    const StudyUnit unit = {read_text(reader, item(row, 0)), read_text(reader, item(row, 1)),
                            read_text(reader, item(row, 2)), side >= 0 ? (RrSide)side : RR_NONE};
    run->tally.removed[run->units.count] = read_whole(reader, item(row, 4), 0, run->tally.games);
    run->tally.departed[run->units.count] = read_whole(reader, item(row, 5), 0, run->tally.games);
    if (item(row, 6) != NULL)
        run->tally.in_reserve[run->units.count] = read_whole(reader, item(row, 6), 0, run->tally.games);
    PUSH(reader->arena, run->units, unit);
}

static void read_effect(Reader *reader, const Json *row, int64_t largest_total, StudyRun *run)
{
    const RrEffectInfo effect = {(RrEffectKind)read_whole(reader, item(row, 0), 0, RR_EFFECT_VICTORY),
                                 read_text(reader, item(row, 1))};
    const int64_t games = read_whole(reader, item(row, 2), 0, run->tally.games);
    run->tally.effect_games[run->effects.count] = games;
    run->tally.effect_times[run->effects.count] = read_whole(reader, item(row, 3), games, largest_total);
    PUSH(reader->arena, run->effects, effect);
}

static void read_run(Reader *reader, const Json *json, Shard *shard)
{
    StudyRun *const run = new_study_run(reader->arena);
    run->values = read_names(reader, json, "values");
    run->sides = read_names(reader, json, "sides");
    run->players = read_names(reader, json, "players");
    const Json *const parts = json_member(json, "point_parts", JSON_KIND_WHOLE);
    if (parts != NULL)
        run->point_parts = (int32_t)read_whole(reader, parts, 1, INT32_MAX);
    const Json *const points = read_list(reader, json, "points"), *const lengths =
                                                                      read_list(reader, json, "lengths");
    const Json *const units = read_list(reader, json, "units"), *const effects =
                                                                    read_list(reader, json, "effects");
    reader->is_damaged |= run->values.count != shard->study.swept.count || run->sides.count > RR_MAX_SIDES ||
                          run->players.count != run->sides.count ||
                          (shard->study.kind != STUDY_OF_SETTINGS && run->values.count != run->sides.count);
    if (reader->is_damaged)
        return;
    RrTally *const tally = &run->tally;
    if (!rr_tally_init(tally, (int32_t)lengths->members.count, (int32_t)units->members.count,
                       (int32_t)effects->members.count))
        arena_abandon(reader->arena, WORK_OUT_OF_MEMORY);

    /* No true total is so large that adding up all the shards would overflow. */
    const int64_t largest_total = INT64_MAX / (shard->piece.count > 0 ? MOST_SHARDS : shard->count);
    tally->games = (int64_t)shard_game_count(shard);
    for (size_t side = 0; side < run->sides.count; side++)
        tally->points[side] = read_whole(reader, item(points, side), -largest_total, largest_total);
    read_games(reader, read_list(reader, json, "outcomes"), tally->outcomes, RR_OUTCOMES, tally->games);
    read_games(reader, lengths, tally->lengths, lengths->members.count, tally->games);
    EACH (const Json, row, units->members)
        read_unit(reader, row, run);
    EACH (const Json, row, effects->members)
        read_effect(reader, row, largest_total, run);
    PUSH(reader->arena, shard->study.runs, run);
}

static Piece read_piece(Reader *reader, const Json *list, int64_t games)
{
    const int64_t combinations = read_whole(reader, item(list, 1), 1, MOST_COMBINATIONS);
    const int64_t first = read_whole(reader, item(list, 2), 1, games);
    return (Piece){(int32_t)read_whole(reader, item(list, 0), 0, combinations - 1), (int32_t)combinations,
                   (uint64_t)first, (uint64_t)read_whole(reader, item(list, 3), 1, games - first + 1)};
}

static bool read_contents(Arena *arena, const Json *whole, Shard *shard)
{
    Reader *const reader = &(Reader){.arena = arena};
    shard->count = (int32_t)read_whole(reader, json_member(whole, "shards", JSON_KIND_WHOLE), 1, MOST_SHARDS);
    shard->index = (int32_t)read_whole(reader, json_member(whole, "shard", JSON_KIND_WHOLE), 1, shard->count);
    shard->games = (uint64_t)read_whole(reader, json_member(whole, "games", JSON_KIND_WHOLE), 1, INT64_MAX);
    shard->fingerprint = read_text(reader, json_member(whole, "rules", JSON_KIND_TEXT));
    shard->study.seed =
        (uint64_t)read_whole(reader, json_member(whole, "seed", JSON_KIND_WHOLE), 0, INT64_MAX);
    shard->study.title = read_text(reader, json_member(whole, "scenario", JSON_KIND_TEXT));
    shard->study.swept = read_names(reader, whole, "swept");
    const Json *const kind = json_member(whole, "kind", JSON_KIND_WHOLE);
    if (kind != NULL)
        shard->study.kind = (StudyKind)read_whole(reader, kind, STUDY_OF_PLANS, STUDY_OF_SKILL);
    const Json *const piece = json_member(whole, "piece", JSON_KIND_LIST);
    if (piece != NULL)
        shard->piece = read_piece(reader, piece, (int64_t)shard->games);
    const Json *const runs = read_list(reader, whole, "runs");
    for (size_t i = 0; i < runs->members.count && !reader->is_damaged; i++)
        read_run(reader, item(runs, i), shard);
    return !reader->is_damaged && runs->members.count > 0;
}

static bool has_right_checksum(Arena *arena, const Json *whole)
{
    const Json *const stated = json_member(whole, "checksum", JSON_KIND_TEXT);
    Json *const rest = json_new(arena, JSON_KIND_OBJECT);
    EACH (Json, member, whole->members) {
        if (member != stated)
            PUSH(arena, rest->members, member);
    }
    return stated != NULL && strcmp(stated->text, checksum_of(arena, rest)) == 0;
}

const char *read_shard(Arena *arena, const char *text, size_t length, Shard *shard)
{
    *shard = (Shard){0};
    if (*text == '\0')
        return "is empty";
    if (!starts_with(text, SHARD_OPENING) && !starts_with(SHARD_OPENING, text))
        return "is not a shard";
    const Json *const whole = json_from_text(arena, text, length);
    if (whole == NULL) {
        const char *const line = arena_copy(arena, text, length);
        return strstr(line, "\"checksum\"") != NULL && ends_with(line, "}") ? "is damaged" : "is cut short";
    }
    const Json *const version = json_member(whole, "version", JSON_KIND_WHOLE);
    if (version != NULL && version->whole > SHARD_VERSION)
        return "comes from a later version of Ramrod";
    return has_right_checksum(arena, whole) && read_contents(arena, whole, shard) ? NULL : "is damaged";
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
    if (first->study.kind != second->study.kind || first->study.runs.count != second->study.runs.count ||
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
