/* ramrod odds: the chance of each result of a procedure. */
#include "cli/output.h"
#include "cli/results.h"

static ExitStatus run_odds(Invocation *call)
{
    const char *const page = option_text(call, "output");
    const bool is_json = has_option(call, "json");
    RamrodOddsRequest request = {
        .rules = rules_named(call, call->operands.items[0]),
        .procedure = call->operands.items[1],
        .arguments = {call->operands.items + 2, call->operands.count - 2},
        .of = option_text(call, "of"),
        .is_exact = has_option(call, "exact"),
        .explains = has_option(call, "explain"),
        .seed = 1,
        .formats = {
            [RAMROD_TEXT] = !is_json && page == NULL, [RAMROD_JSON] = is_json, [RAMROD_HTML] = page != NULL}};
    if (!option_number(call, "sample", 1, RAMROD_MOST_SAMPLES, &request.samples) ||
        !option_number(call, "seed", 0, INT64_MAX, &request.seed))
        return EXIT_ERROR;
    if (has_option(call, "seed") && request.samples == 0)
        return print_error("--seed means something only with --sample; otherwise no dice are thrown");
    if (!can_write_answer(call, page))
        return EXIT_ERROR;
    const RamrodResult *const result = take_result(call, ramrod_odds(&call->host, &request));
    if (!write_answer(call, page, result->answers[RAMROD_HTML]))
        return EXIT_ERROR;
    write_answer(call, NULL, result->answers[is_json ? RAMROD_JSON : RAMROD_TEXT]);
    return exit_status(result);
}

static const CommandOption OPTIONS[] = {
    {.name = "of", .value = "EXPR", .help = "give the odds of this value afterwards, and not of the result"},
    {.name = "exact", .help = "give fractions too"},
    {.name = "explain", .help = "list each modifier that applies, and where it comes from"},
    {.name = "sample",
     .value = "N",
     .help = "estimate from N trials, when the odds are too large to work out"},
    {.name = "seed", .value = "N", .help = "the seed of the sample; 1 unless given"},
    {.name = "json", .help = "print JSON"},
    {.name = "output", .letter = 'o', .value = "OUT.html", .help = "write a chart as a web page"},
    {0},
};

const Command odds_command = {
    .name = "odds",
    .operands = "FILE PROCEDURE [NAME=VALUE...]",
    .summary = "work out the chance of each result of a procedure",
    .details = "NAME is a parameter, a field of one (target.in_cover=yes), a field of the game, or turn.\n"
               "VALUE is written as in the rules, and may be a sum or use their settings and lets.\n"
               "A troop's name makes a fresh unit, of no side and at no position; a scenario's units\n"
               "go by their names. The exit status is 1 if a need of the procedure is not met.",
    .example =
        "ramrod odds rules/duel.rules shoot firer=Leader target=Aide range=3in obstructed=no --explain",
    .options = OPTIONS,
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .reads_rules = true,
    .run = run_odds,
};
