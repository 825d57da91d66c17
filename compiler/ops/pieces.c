/* Adds up each combination's pieces in order, and looks at the tally just where one run would have. */
#include "ops/pieces.h"

#include "ops/study_report.h"

#include <stdlib.h>

typedef struct {
    Operation *op;
    double margin;
    const Shard *first, *next, *end;
    Study study;
    Json *unplayed;
} Assembly;

static int by_place(const void *one, const void *other)
{
    const Piece a = ((const Shard *)one)->piece, b = ((const Shard *)other)->piece;
    return a.combination != b.combination ? a.combination - b.combination
                                          : (a.first > b.first) - (a.first < b.first);
}

/* Only the pieces of one combination have the same rules. */
static bool follows(const Shard *before, const Shard *shard)
{
    const Piece a = before->piece, b = shard->piece;
    if (a.combinations != b.combinations || before->games != shard->games ||
        before->study.seed != shard->study.seed || before->study.kind != shard->study.kind ||
        before->study.swept.count != shard->study.swept.count)
        return false;
    return a.combination != b.combination ||
           (shard_mismatch(before, shard) == NULL && a.first + a.count <= b.first);
}

static void add_unplayed(Json *list, int32_t combination, uint64_t played, uint64_t wanted)
{
    Json *const piece = json_add_object(list, NULL);
    json_add_whole(piece, "combination", combination);
    json_add_whole(piece, "first", (int64_t)played + 1);
    json_add_whole(piece, "count", (int64_t)(wanted - played));
}

static void assemble_run(Assembly *assembly, int32_t combination)
{
    const uint64_t most = assembly->first->games;
    uint64_t played = 0, look = games_wanted(&(StudyRun){0}, assembly->margin, most).by_next_look;
    StudyRun *run = NULL;
    for (; assembly->next < assembly->end && assembly->next->piece.combination == combination;
         assembly->next++) {
        const Shard *const shard = assembly->next;
        if (shard->piece.first != played + 1 || shard->piece.count > look - played)
            continue;
        if (run == NULL)
            PUSH(assembly->op->arena, assembly->study.runs, run = shard->study.runs.items[0]);
        else
            rr_tally_add(&run->tally, &shard->study.runs.items[0]->tally);
        assembly->study.title = shard->study.title;
        played += shard->piece.count;
        if (played == look)
            look = games_wanted(run, assembly->margin, most).by_next_look;
    }
    if (played < look)
        add_unplayed(assembly->unplayed, combination, played, look);
}

RamrodStatus merge_pieces(Operation *op, const RamrodMergeRequest *request, Pieces pieces)
{
    if (request->margin != 0 &&
        !(request->margin >= RAMROD_LEAST_MARGIN && request->margin <= RAMROD_MOST_MARGIN))
        return refuse(op, NULL, "no run can have had that margin");
    qsort(pieces.items, pieces.count, sizeof *pieces.items, by_place);
    for (size_t i = 1; i < pieces.count; i++) {
        if (!follows(&pieces.items[i - 1], &pieces.items[i]))
            return refuse(op, NULL, "these pieces overlap, or are not all of one run");
    }
    const Shard *const first = pieces.items;
    Assembly assembly = {
        op,
        request->margin,
        first,
        first,
        first + pieces.count,
        .study = {.kind = first->study.kind, .seed = first->study.seed, .swept = first->study.swept},
        .unplayed = json_new(op->arena, JSON_KIND_LIST)};
    for (int32_t combination = 0; combination < first->piece.combinations; combination++)
        assemble_run(&assembly, combination);
    if (request->merging == RAMROD_LIST_UNPLAYED) {
        give_json(op, assembly.unplayed);
        return RAMROD_DONE;
    }

    Study *const study = &assembly.study;
    study->is_interrupted = assembly.unplayed->members.count > 0;
    if (study->runs.count == 0)
        refuse(op, NULL, "interrupted before any game had ended");
    else
        give_study(op, request->formats, study);
    warn_if_rough(op, study, request->margin);
    return study->is_interrupted ? RAMROD_CANCELLED : RAMROD_DONE;
}
