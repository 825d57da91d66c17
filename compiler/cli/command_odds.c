/* ramrod odds: the chance of each result of a procedure. */
#include "cli/output.h"
#include "cli/results.h"

/* NULL if there are none. */
static const char *values_asked(Invocation *call)
{
    const StringList values = option_list(call, "of");
    const char *text = NULL;
    EACH (const char, value, values)
        text = text == NULL ? value : arena_format(call->arena, "%s, %s", text, value);
    return text;
}

/* A file is a page unless its name says otherwise, and then --json is still printed. */
static RamrodFormat format_to_save(const char *path)
{
    const RamrodFormat named = format_of_file(path);
    return named == RAMROD_CSV || named == RAMROD_JSON ? named : RAMROD_HTML;
}

static ExitStatus run_odds(Invocation *call)
{
    const char *const path = option_text(call, "output");
    const RamrodFormat printed = has_option(call, "json")  ? RAMROD_JSON
                                 : has_option(call, "csv") ? RAMROD_CSV
                                                           : RAMROD_TEXT;
    const bool prints = path == NULL || printed != RAMROD_TEXT;
    RamrodOddsRequest request = {.rules = rules_named(call, call->operands.items[0]),
                                 .procedure = call->operands.items[1],
                                 .arguments = {call->operands.items + 2, call->operands.count - 2},
                                 .of = values_asked(call),
                                 .sweeps = as_words(option_list(call, "sweep")),
                                 .against = option_text(call, "against"),
                                 .beside.rules.path = option_text(call, "beside"),
                                 .is_exact = has_option(call, "exact"),
                                 .explains = has_option(call, "explain"),
                                 .seed = 1};
    request.formats[printed] = prints;
    request.formats[format_to_save(path)] |= path != NULL;
    uint64_t effort = 1;
    if (!option_number(call, "sample", 1, RAMROD_MOST_SAMPLES, &request.samples) ||
        !option_number(call, "seed", 0, INT64_MAX, &request.seed) ||
        !option_number(call, "effort", 1, RAMROD_MOST_EFFORT, &effort))
        return EXIT_ERROR;
    request.effort = (int32_t)effort;
    if (has_option(call, "seed") && request.samples == 0)
        return print_error("--seed means something only with --sample; otherwise no dice are thrown");
    if (has_option(call, "json") && has_option(call, "csv"))
        return print_error("choose one of --json and --csv");
    if (!can_write_answer(call, path))
        return EXIT_ERROR;
    const RamrodResult *const result = take_result(call, ramrod_odds(&call->host, &request));
    if (path != NULL && !write_answer(call, path, result->answers[format_to_save(path)]))
        return EXIT_ERROR;
    if (prints)
        write_answer(call, NULL, result->answers[printed]);
    return exit_status(result);
}

static const CommandOption OPTIONS[] = {
    {.name = "of",
     .value = "EXPR",
     .help = "give the odds of this value afterwards; repeat it for joint chances",
     .repeats = true},
    {.name = "sweep",
     .value = "NAME=A,B,C",
     .help = "make a table for these values, a range (2in..12in:2in) or all; may be repeated",
     .repeats = true},
    {.name = "against", .value = "VARIANT", .help = "put the odds with this variant beside those without it"},
    {.name = "beside",
     .value = "OLD",
     .help = "put the odds in another version, such as HEAD:club.rules, beside them"},
    {.name = "exact", .help = "give fractions too"},
    {.name = "explain", .help = "list each modifier that applies, and where it comes from"},
    {.name = "sample",
     .value = "N",
     .help = "estimate from N trials, when the odds are too large to work out"},
    {.name = "seed", .value = "N", .help = "the seed of the sample; 1 unless given"},
    {.name = "effort", .value = "N", .help = "allow N times the usual work before giving up"},
    {.name = "csv", .help = "print CSV, for a spreadsheet"},
    {.name = "json", .help = "print JSON"},
    {.name = "output",
     .letter = 'o',
     .value = "OUT.html",
     .help = "write a chart or heat map as a web page; or .csv or .json"},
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
