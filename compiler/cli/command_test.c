/* ramrod test: runs the examples in rules files. */
#include "cli/results.h"

static ExitStatus test_file(Invocation *call, const char *path)
{
    const RamrodResult *const result =
        take_result(call, ramrod_test(&call->host, &(RamrodTestRequest){rules_named(call, path)}));
    write_answer(call, NULL, result->answers[RAMROD_TEXT]);
    return exit_status(result);
}

static ExitStatus run_test(Invocation *call)
{
    return for_each_file(call, test_file);
}

const Command test_command = {
    .name = "test",
    .operands = "FILE...",
    .summary = "run the examples that rules declare or inherit",
    .details = "Each failure is shown with its line, what was expected and what was found.\n"
               "The exit status is 1 if any example fails.",
    .example = "ramrod test rules/duel.rules",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .reads_rules = true,
    .run = run_test,
};
