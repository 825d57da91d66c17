/* ramrod show: lists what rules offer to a scenario or a variant. */
#include "cli/results.h"

static ExitStatus run_show(Invocation *call)
{
    const RamrodFormat format = has_option(call, "json") ? RAMROD_JSON : RAMROD_TEXT;
    RamrodShowRequest request = {.rules = rules_named(call, call->operands.items[0]),
                                 .name = call->operands.count > 1 ? call->operands.items[1] : NULL};
    request.formats[format] = true;
    const RamrodResult *const result = take_result(call, ramrod_show(&call->host, &request));
    write_answer(call, NULL, result->answers[format]);
    return exit_status(result);
}

const Command show_command = {
    .name = "show",
    .operands = "FILE [NAME]",
    .summary = "list the troops, fields, settings and addresses that rules offer",
    .details = "NAME picks out one thing, with all of its prose and its place, or one list, such as troops.",
    .example = "ramrod show one-hour\nramrod show one-hour addresses",
    .options =
        (const CommandOption[]){
            {"json", NULL, "give it as JSON, with every type and value", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 2,
    .reads_rules = true,
    .run = run_show,
};
