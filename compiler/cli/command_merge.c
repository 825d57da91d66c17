/* ramrod merge: adds up the shards of a run, and refuses any set that is not exactly all of them. */
#include "cli/results.h"
#include "cli/study_output.h"

static ExitStatus run_merge(Invocation *call)
{
    RamrodMergeRequest request = {.paths = as_words(call->operands)};
    RamrodFormat format = RAMROD_TEXT;
    if (!read_study_format(call, &format, request.formats) ||
        !offer_standard_input(call, RAMROD_LARGEST_SHARD_FILE))
        return EXIT_ERROR;
    return write_study(call, format, take_result(call, ramrod_merge(&call->host, &request)));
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
