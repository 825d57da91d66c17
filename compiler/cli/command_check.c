/* ramrod check: reports the errors in rules, and what the proofreader doubts. */
#include "cli/output.h"
#include "cli/results.h"

static ExitStatus run_check(Invocation *call)
{
    const bool is_flat = has_option(call, "flat"), is_json = has_option(call, "json");
    if (is_flat && is_json)
        return print_error("--flat prints one file of rules, so it takes one file and no --json");
    const RamrodRules shared = rules_named(call, NULL);
    const RamrodCheckRequest request = {.paths = as_words(call->operands),
                                        .variants = shared.variants,
                                        .settings = shared.settings,
                                        .formats = {[RAMROD_TEXT] = is_flat, [RAMROD_JSON] = is_json}};
    const RamrodResult *const result = take_result(call, ramrod_check(&call->host, &request));
    write_answer(call, NULL, result->answers[is_json ? RAMROD_JSON : RAMROD_TEXT]);
    if (result->message_count == 0 && !is_json && is_terminal(stderr))
        fputs("No errors or warnings.\n", stderr);
    const bool is_too_lax = result->message_count > 0 && has_option(call, "strict");
    return result->status == RAMROD_DONE && is_too_lax ? EXIT_NEGATIVE : exit_status(result);
}

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "find the mistakes in rules, and warn of what looks like one",
    .details = "A comment such as `# allow: NAME` silences a warning where you mean what you wrote.",
    .example = "ramrod check club.rules --strict",
    .options =
        (const CommandOption[]){
            {"strict", NULL, "exit with 1 if there are warnings", 0, false},
            {"flat", NULL, "print the rules in force, after variants, as one file", 0, false},
            {"json", NULL, "give the messages as JSON, for an editor", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .reads_rules = true,
    .run = run_check,
};
