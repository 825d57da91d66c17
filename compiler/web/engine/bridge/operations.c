/* The operations that a page may call, and the fields of their requests. src/engine/requests.ts has the same
 * for TypeScript, and tests/web checks both against ramrod_ops.h. */
#include "web/engine/bridge/shapes.h"

/* clang-format off */
const char *const format_names[] = {"text", "json", "html", "markdown", "csv", "svg", NULL};
_Static_assert(COUNT_OF(format_names) == RAMROD_FORMAT_COUNT + 1, "every format has a name");

#define FIELDS(name, ...) static const Field name##_fields[] = {__VA_ARGS__, {0}}
/* For ramrod_NAME, which takes a host and a request. */
#define REQUEST(name, ...) \
    FIELDS(name, __VA_ARGS__); \
    static const RamrodResult *run_##name(const RamrodHost *host, const void *request) \
    { \
        return ramrod_##name(host, request); \
    }

FIELDS(rules,
    FIELD(RamrodRules, path),
    FIELD(RamrodRules, variants),
    FIELD(RamrodRules, settings));

FIELDS(games,
    FIELD(RamrodGames, count),
    FIELD(RamrodGames, seed),
    FIELD(RamrodGames, players),
    FIELD(RamrodGames, jobs));

FIELDS(piece,
    FIELD(RamrodPiece, combination),
    FIELD(RamrodPiece, first),
    FIELD(RamrodPiece, count));

FIELDS(version,
    PART(RamrodVersion, rules, rules_fields),
    FIELD(RamrodVersion, copy),
    FIELD(RamrodVersion, overlay),
    FIELD(RamrodVersion, name),
    LEFT_OUT(RamrodVersion, blob));

REQUEST(new,
    CHOICE(RamrodNewRequest, kind, "scenario", "variant", "rules"),
    FIELD(RamrodNewRequest, name),
    FIELD(RamrodNewRequest, base))

REQUEST(check,
    FIELD(RamrodCheckRequest, paths),
    FIELD(RamrodCheckRequest, variants),
    FIELD(RamrodCheckRequest, settings),
    FIELD(RamrodCheckRequest, formats))

REQUEST(read,
    FIELD(RamrodReadRequest, path))

REQUEST(columns,
    PART(RamrodColumnsRequest, rules, rules_fields),
    FIELD(RamrodColumnsRequest, roster),
    FIELD(RamrodColumnsRequest, sides),
    FIELD(RamrodColumnsRequest, uses),
    FIELD(RamrodColumnsRequest, measures))

REQUEST(format,
    FIELD(RamrodFormatRequest, path))

REQUEST(test,
    PART(RamrodTestRequest, rules, rules_fields))

REQUEST(show,
    PART(RamrodShowRequest, rules, rules_fields),
    FIELD(RamrodShowRequest, name),
    FIELD(RamrodShowRequest, formats))

REQUEST(scene,
    PART(RamrodSceneRequest, rules, rules_fields))

REQUEST(gesture,
    PART(RamrodGestureRequest, rules, rules_fields),
    CHOICE(RamrodGestureRequest, gesture, "move unit", "turn unit", "add unit", "remove unit", "draw area",
           "reshape area", "remove area"),
    FIELD(RamrodGestureRequest, index),
    FIELD(RamrodGestureRequest, kind),
    FIELD(RamrodGestureRequest, points),
    FIELD(RamrodGestureRequest, facing),
    CHOICE(RamrodGestureRequest, form, "circle", "rectangle", "polygon", "path", "cells"),
    FIELD(RamrodGestureRequest, size))

REQUEST(odds,
    PART(RamrodOddsRequest, rules, rules_fields),
    FIELD(RamrodOddsRequest, procedure),
    FIELD(RamrodOddsRequest, arguments),
    FIELD(RamrodOddsRequest, of),
    FIELD(RamrodOddsRequest, is_exact),
    FIELD(RamrodOddsRequest, explains),
    FIELD(RamrodOddsRequest, samples),
    FIELD(RamrodOddsRequest, seed),
    FIELD(RamrodOddsRequest, sweeps),
    FIELD(RamrodOddsRequest, against),
    PART(RamrodOddsRequest, beside, version_fields),
    FIELD(RamrodOddsRequest, effort),
    FIELD(RamrodOddsRequest, formats))

REQUEST(sim,
    PART(RamrodSimRequest, rules, rules_fields),
    PART(RamrodSimRequest, games, games_fields),
    FIELD(RamrodSimRequest, margin),
    FIELD(RamrodSimRequest, sweeps),
    FIELD(RamrodSimRequest, shard),
    FIELD(RamrodSimRequest, shard_count),
    PART(RamrodSimRequest, piece, piece_fields),
    FIELD(RamrodSimRequest, formats),
    LEFT_OUT(RamrodSimRequest, games_played),
    FIELD(RamrodSimRequest, compares_plans),
    FIELD(RamrodSimRequest, compares_skill),
    FIELD(RamrodSimRequest, samples_fights))

REQUEST(merge,
    FIELD(RamrodMergeRequest, paths),
    CHOICE(RamrodMergeRequest, merging, "shards", "pieces", "list unplayed"),
    FIELD(RamrodMergeRequest, margin),
    FIELD(RamrodMergeRequest, formats))

REQUEST(diff,
    PART(RamrodDiffRequest, old, version_fields),
    PART(RamrodDiffRequest, newer, version_fields),
    FIELD(RamrodDiffRequest, effort),
    PART(RamrodDiffRequest, games, games_fields),
    FIELD(RamrodDiffRequest, in_full),
    FIELD(RamrodDiffRequest, tells_all),
    FIELD(RamrodDiffRequest, formats))

REQUEST(print,
    PART(RamrodPrintRequest, rules, rules_fields),
    CHOICE(RamrodPrintRequest, units, "as written", "inches", "centimetres"),
    FIELD(RamrodPrintRequest, in_full),
    FIELD(RamrodPrintRequest, as_cards),
    FIELD(RamrodPrintRequest, formats))

REQUEST(playable,
    PART(RamrodPlayableRequest, rules, rules_fields),
    FIELD(RamrodPlayableRequest, blank))

REQUEST(build,
    PART(RamrodBuildRequest, rules, rules_fields),
    FIELD(RamrodBuildRequest, folder),
    FIELD(RamrodBuildRequest, leaves_out_library))

REQUEST(replay,
    FIELD(RamrodReplayRequest, path),
    FIELD(RamrodReplayRequest, side),
    FIELD(RamrodReplayRequest, formats))

FIELDS(play,
    PART(RamrodPlayRequest, rules, rules_fields),
    FIELD(RamrodPlayRequest, players),
    FIELD(RamrodPlayRequest, side),
    CHOICE(RamrodPlayRequest, dice, "as recorded", "seeded", "table"),
    CHOICE(RamrodPlayRequest, mode, "as recorded", "play", "umpire", "resolver"),
    FIELD(RamrodPlayRequest, has_seed),
    FIELD(RamrodPlayRequest, seed),
    FIELD(RamrodPlayRequest, number),
    FIELD(RamrodPlayRequest, is_unattended),
    LEFT_OUT(RamrodPlayRequest, keeps_files),
    LEFT_OUT(RamrodPlayRequest, record_path));

FIELDS(play_step,
    FIELD(RamrodStepRequest, entry),
    FIELD(RamrodStepRequest, width),
    FIELD(RamrodStepRequest, formats));

FIELDS(play_query,
    CHOICE(RamrodQueryRequest, query, "map", "point", "places", "unit", "fields", "turns", "procedures", "preview"),
    FIELD(RamrodQueryRequest, unit),
    FIELD(RamrodQueryRequest, x),
    FIELD(RamrodQueryRequest, y),
    FIELD(RamrodQueryRequest, text));

typedef struct {
    RamrodFormats formats;
} ViewRequest;

FIELDS(play_view,
    FIELD(ViewRequest, formats));
/* clang-format on */

/* A worker has one game at a time, and is asked to step or show it only once it has started. */
static RamrodPlay *game;

static const RamrodResult *run_play(const RamrodHost *host, const void *request)
{
    if (game != NULL)
        ramrod_result_free(ramrod_play_close(host, game));
    return ramrod_play(host, request, &game);
}

static const RamrodResult *run_play_step(const RamrodHost *host, const void *request)
{
    return ramrod_play_step(host, game, request);
}

static const RamrodResult *run_play_query(const RamrodHost *host, const void *request)
{
    return ramrod_play_query(host, game, request);
}

static const RamrodResult *run_play_view(const RamrodHost *host, const void *request)
{
    return ramrod_play_view(host, game, ((const ViewRequest *)request)->formats);
}

RamrodPlayState state_of_game(void)
{
    return game != NULL ? ramrod_play_state(game) : RAMROD_PLAY_FAILED;
}

/* clang-format off */
#define OPERATION(name, Request) {#name, name##_fields, sizeof(Request), run_##name}

const BridgedOperation workshop_operations[] = {
    OPERATION(new, RamrodNewRequest),
    OPERATION(check, RamrodCheckRequest),
    OPERATION(read, RamrodReadRequest),
    OPERATION(columns, RamrodColumnsRequest),
    OPERATION(format, RamrodFormatRequest),
    OPERATION(test, RamrodTestRequest),
    OPERATION(scene, RamrodSceneRequest),
    OPERATION(gesture, RamrodGestureRequest),
    OPERATION(odds, RamrodOddsRequest),
    OPERATION(sim, RamrodSimRequest),
    OPERATION(merge, RamrodMergeRequest),
    OPERATION(diff, RamrodDiffRequest),
    OPERATION(print, RamrodPrintRequest),
    OPERATION(playable, RamrodPlayableRequest),
    OPERATION(build, RamrodBuildRequest),
    {0},
};

const BridgedOperation table_operations[] = {
    OPERATION(show, RamrodShowRequest),
    OPERATION(replay, RamrodReplayRequest),
    OPERATION(play, RamrodPlayRequest),
    OPERATION(play_step, RamrodStepRequest),
    OPERATION(play_query, RamrodQueryRequest),
    OPERATION(play_view, ViewRequest),
    {0},
};
/* clang-format on */
