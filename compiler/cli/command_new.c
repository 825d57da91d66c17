/* ramrod new: writes a commented start for a scenario, a variant or a set of rules. */
#include "cli/output.h"
#include "cli/results.h"

#include <string.h>

static ExitStatus run_new(Invocation *call)
{
    static const char *const kinds[] = {
        [RAMROD_NEW_SCENARIO] = "scenario", [RAMROD_NEW_VARIANT] = "variant", [RAMROD_NEW_RULES] = "rules"};
    const char *const using = option_text(call, "using"), *const of = option_text(call, "of");
    size_t kind = 0;
    while (kind < COUNT_OF(kinds) && strcmp(kinds[kind], call->operands.items[0]) != 0)
        kind++;
    if (kind == COUNT_OF(kinds))
        return print_error("ramrod new starts a scenario, a variant or rules, and not \"%s\"",
                           call->operands.items[0]);
    if ((using != NULL && kind != RAMROD_NEW_SCENARIO) || (of != NULL && kind != RAMROD_NEW_VARIANT))
        return print_error("--using is for a scenario, and --of for a variant");

    const RamrodNewRequest request = {(RamrodNewKind)kind, call->operands.items[1], of != NULL ? of : using};
    const RamrodResult *const result = take_result(call, ramrod_new(&call->host, &request));
    if (result->status != RAMROD_DONE)
        return exit_status(result);
    for (size_t i = 0; i < result->files.count; i++) {
        if (!save_file(call, result->files.items[i], RAMROD_SAVE_NEW_FILE))
            return EXIT_ERROR;
        printf("Wrote %s\n", result->files.items[i].path);
    }
    fputs(result->answers[RAMROD_TEXT], stdout);
    return EXIT_OK;
}

const Command new_command = {
    .name = "new",
    .operands = "scenario|variant|rules NAME",
    .summary = "write a commented start that plays at once",
    .details = "It writes NAME.rules, and never overwrites a file. New rules come with a scenario,\n"
               "NAME-trial.rules, to play them in.",
    .example = "ramrod new scenario ambush\nramrod new variant club --of duel",
    .options =
        (const CommandOption[]){
            {"using", "FILE", "the rules that a scenario is played under (one-hour)", 0, false},
            {"of", "FILE", "the rules or scenario that a variant changes (one-hour)", 0, false},
            {0},
        },
    .least_operands = 2,
    .most_operands = 2,
    .run = run_new,
};
