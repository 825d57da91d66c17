/* ramrod merge: adds up the shards of a run, and refuses any set that is not exactly all of them. */
#include "cli/output.h"
#include "cli/study_report.h"
#include "study/shard.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_FILE = 256 << 20, MISSING_LISTED = 10 };

typedef struct {
    Arena *arena;
    Shard total;
    const char **origins; /* The file that each shard came from; NULL until the first is read. */
} Merge;

static bool add_shard(Merge *merge, const char *path, const Shard *shard)
{
    const char *mismatch = shard_mismatch(&merge->total, shard);
    if (mismatch != NULL) {
        print_error("%s comes from a run with %s", path, mismatch);
        print_hint("it does not go with %s", merge->origins[merge->total.index]);
        return false;
    }
    if (merge->origins[shard->index] != NULL) {
        print_error("shard %d of %d is repeated, in %s and %s", shard->index, shard->count,
                    merge->origins[shard->index], path);
        return false;
    }
    merge->origins[shard->index] = path;
    for (size_t i = 0; i < shard->study.runs.count; i++)
        rr_tally_add(&merge->total.study.runs.items[i]->tally, &shard->study.runs.items[i]->tally);
    return true;
}

static bool merge_line(Merge *merge, Arena *scratch, const char *path, const char *line, size_t length)
{
    bool is_first = merge->origins == NULL;
    Shard shard;
    const char *fault = read_shard(is_first ? merge->arena : scratch, line, length, &shard);
    if (fault == NULL && is_first) {
        merge->total = shard;
        merge->origins = NEW_ARRAY(merge->arena, const char *, (size_t)shard.count + 1);
        merge->origins[shard.index] = path;
        return true;
    }
    if (fault != NULL) {
        print_error("%s %s", path, fault);
        print_hint("ramrod sim SCENARIO --shard I/N > FILE makes a shard");
    }
    bool is_added = fault == NULL && add_shard(merge, path, &shard);
    study_free(&shard.study);
    return is_added;
}

/* A file may hold several shards, as when they were all printed down one pipe. */
static bool merge_file(Merge *merge, Arena *scratch, const char *path)
{
    size_t length = 0;
    const char *text = read_file_or_input(scratch, path, LARGEST_FILE, &length);
    if (text == NULL) {
        print_error("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    const char *end = text + length;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    do {
        size_t line_length = strcspn(text, "\r\n");
        if (!merge_line(merge, scratch, path, text, line_length))
            return false;
        text += line_length;
        text += strspn(text, "\r\n \t");
    } while (text < end);
    return true;
}

static bool is_complete(const Merge *merge)
{
    Text list = {.arena = merge->arena};
    int32_t missing = 0;
    for (int32_t index = 1; index <= merge->total.count; index++) {
        if (merge->origins[index] == NULL && ++missing <= MISSING_LISTED)
            text_format(&list, "%s%d", missing > 1 ? ", " : "", index);
    }
    if (missing > MISSING_LISTED)
        text_format(&list, " and %d more", missing - MISSING_LISTED);
    if (missing > 0)
        print_error("shard%s %s of %d %s missing", missing > 1 ? "s" : "", text_string(&list),
                    merge->total.count, missing > 1 ? "are" : "is");
    return missing == 0;
}

static ExitStatus run_merge(Invocation *call)
{
    Merge merge = {.arena = call->arena};
    ReportFormat format = REPORT_TABLE;
    bool is_sound = read_report_format(call, &format);
    for (size_t i = 0; is_sound && i < call->operands.count; i++) {
        Arena *scratch = arena_new(NULL);
        is_sound = merge_file(&merge, scratch, call->operands.items[i]);
        arena_free(scratch);
    }
    ExitStatus status =
        is_sound && is_complete(&merge) ? report_study(call, format, &merge.total.study) : EXIT_ERROR;
    study_free(&merge.total.study);
    return status;
}

const Command merge_command = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "put together the shards of a sim that was split among machines",
    .details = "The result is exactly what one run would have given. A FILE of - is standard input.",
    .example = "ramrod merge part-1 part-2 part-3",
    .options = (const CommandOption[]){REPORT_OPTIONS, {0}},
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run_merge,
};
