/* Adds up the shards of a run, and refuses any set that is not exactly all of them. */
#include "ops/pieces.h"
#include "ops/study_report.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>

enum { MISSING_LISTED = 10 };

typedef struct {
    Operation *op;
    bool takes_pieces;
    Pieces pieces;
    Shard total;
    const char **origins; /* The file that each shard came from; NULL until the first is read. */
} Merge;

static RamrodStatus add_shard(Merge *merge, const char *path, const Shard *shard)
{
    Operation *const op = merge->op;
    const char *const mismatch = shard_mismatch(&merge->total, shard);
    if (mismatch != NULL)
        return refuse(op,
                      arena_format(op->arena, "it does not go with %s", merge->origins[merge->total.index]),
                      "%s comes from a run with %s", path, mismatch);
    if (merge->origins[shard->index] != NULL)
        return refuse(op, NULL, "shard %d of %d is repeated, in %s and %s", shard->index, shard->count,
                      merge->origins[shard->index], path);
    merge->origins[shard->index] = path;
    for (size_t i = 0; i < shard->study.runs.count; i++)
        rr_tally_add(&merge->total.study.runs.items[i]->tally, &shard->study.runs.items[i]->tally);
    return RAMROD_DONE;
}

/* The first shard is kept, and the others are added to it. */
static RamrodStatus merge_line(Merge *merge, const char *path, const char *line, size_t length)
{
    Operation *const op = merge->op;
    stop_if_cancelled(op->c);
    Arena *const arena = arena_new(op->arena);
    Shard shard;
    const char *const fault = read_shard(arena, line, length, &shard);
    if (fault != NULL)
        return refuse(op, "ramrod sim SCENARIO --shard I/N > FILE makes a shard", "%s %s", path, fault);
    if (merge->takes_pieces != (shard.piece.count > 0))
        return refuse(op, NULL, "%s is not a %s", path, merge->takes_pieces ? "piece of a run" : "shard");
    if (merge->takes_pieces) {
        PUSH(op->arena, merge->pieces, shard);
        return RAMROD_DONE;
    }
    if (merge->origins == NULL) {
        merge->total = shard;
        merge->origins = NEW_ARRAY(arena, const char *, (size_t)shard.count + 1);
        merge->origins[shard.index] = path;
        return RAMROD_DONE;
    }
    const RamrodStatus status = add_shard(merge, path, &shard);
    arena_free(arena);
    return status;
}

/* A file may hold several shards, as when they were all printed down one pipe. */
static RamrodStatus merge_file(Merge *merge, Compilation *c, const char *path)
{
    if (!may_read_file(c, path))
        return fail(merge->op, c);
    size_t length = 0;
    const char *text = read_file(c, path, RAMROD_LARGEST_SHARD_FILE, &length);
    if (text == NULL)
        return refuse(merge->op, NULL, "cannot read %s: %s", path, strerror(errno));
    const char *const end = text + length;
    if (starts_with(text, "\xEF\xBB\xBF"))
        text += 3;
    do {
        const size_t line_length = strcspn(text, "\r\n");
        if (merge_line(merge, path, text, line_length) != RAMROD_DONE)
            return RAMROD_FAILED;
        text += line_length;
        text += strspn(text, "\r\n \t");
    } while (text < end);
    return RAMROD_DONE;
}

static RamrodStatus merge_shards(Operation *op, const void *context)
{
    const RamrodMergeRequest *const request = context;
    Merge merge = {.op = op, .takes_pieces = request->merging != RAMROD_MERGE_SHARDS};
    for (size_t i = 0; i < request->paths.count; i++) {
        Compilation *const c = compilation_within(op->c);
        if (merge_file(&merge, c, request->paths.items[i]) != RAMROD_DONE)
            return RAMROD_FAILED;
        compilation_free(c);
    }
    if (merge.pieces.count > 0)
        return merge_pieces(op, request, merge.pieces);
    if (merge.origins == NULL)
        return refuse(op, NULL, "there are no shards to merge");

    Text list = {.arena = op->arena};
    int32_t missing = 0;
    for (int32_t index = 1; index <= merge.total.count; index++) {
        if (merge.origins[index] == NULL && ++missing <= MISSING_LISTED)
            text_format(&list, "%s%d", missing > 1 ? ", " : "", index);
    }
    if (missing > MISSING_LISTED)
        text_format(&list, " and %d more", missing - MISSING_LISTED);
    if (missing > 0)
        return refuse(op, NULL, "shard%s %s of %d %s missing", missing > 1 ? "s" : "", text_string(&list),
                      merge.total.count, missing > 1 ? "are" : "is");
    give_study(op, request->formats, &merge.total.study);
    return RAMROD_DONE;
}

const RamrodResult *ramrod_merge(const RamrodHost *host, const RamrodMergeRequest *request)
{
    return run_operation(host, merge_shards, request);
}
