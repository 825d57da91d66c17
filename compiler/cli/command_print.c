/* ramrod print: a quick reference sheet, a scenario's briefing and rosters, its map, or its units as CSV. */
#include "cli/output.h"
#include "cli/results.h"
#include "support/paths.h"

#include <string.h>
#include <strings.h>

/* A name with no ending gets the sheets. */
static bool read_format(const char *path, RamrodFormat *format)
{
    const char *const ending = path == NULL ? NULL : strrchr(file_name(path), '.');
    *format = ending == NULL ? RAMROD_HTML : format_of_file(path);
    if (*format == RAMROD_HTML || *format == RAMROD_SVG || *format == RAMROD_CSV)
        return true;
    print_error("print cannot write a %s file", ending);
    print_hint(has_ending(path, ".pdf")
                   ? "write an .html file, open it in a browser, and print it to PDF from there"
                   : "end the name with .html for the sheets, .svg for the map, or .csv for the units");
    return false;
}

static bool read_units(const char *word, RamrodUnits *units)
{
    static const struct {
        const char *word;
        RamrodUnits units;
    } spellings[] = {{"in", RAMROD_INCHES},
                     {"inch", RAMROD_INCHES},
                     {"inches", RAMROD_INCHES},
                     {"cm", RAMROD_CENTIMETRES},
                     {"centimetres", RAMROD_CENTIMETRES},
                     {"centimeters", RAMROD_CENTIMETRES}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(word, spellings[i].word) == 0) {
            *units = spellings[i].units;
            return true;
        }
    }
    print_error("--units takes in or cm, not \"%s\"", word);
    return false;
}

static ExitStatus print_playable(Invocation *call, const RamrodPrintRequest *sheets, const char *path)
{
    if (!sheets->formats[RAMROD_HTML] || sheets->in_full || sheets->as_cards || has_option(call, "units")) {
        print_error("--playable makes an .html page, and takes none of --units, --full and --cards");
        print_hint("ramrod print lundys-lane.rules --playable -o game.html");
        return EXIT_ERROR;
    }
    const RamrodResult *const result =
        take_result(call, ramrod_playable(&call->host, &(RamrodPlayableRequest){.rules = sheets->rules}));
    return write_answer(call, path, result->answers[RAMROD_HTML]) ? exit_status(result) : EXIT_ERROR;
}

static ExitStatus run_print(Invocation *call)
{
    const char *const path = option_text(call, "output"), *const units = option_text(call, "units");
    if (path == NULL && is_terminal(stdout)) {
        print_error("say which file to write");
        print_hint("add -o sheet.html, and then open that in a browser");
        return EXIT_ERROR;
    }
    RamrodPrintRequest request = {.rules = rules_named(call, call->operands.items[0]),
                                  .in_full = has_option(call, "full"),
                                  .as_cards = has_option(call, "cards")};
    RamrodFormat format;
    if (!read_format(path, &format) || (units != NULL && !read_units(units, &request.units)) ||
        !can_write_answer(call, path))
        return EXIT_ERROR;
    request.formats[format] = true;
    if (has_option(call, "playable"))
        return print_playable(call, &request, path);
    const RamrodResult *const result = take_result(call, ramrod_print(&call->host, &request));
    return write_answer(call, path, result->answers[format]) ? exit_status(result) : EXIT_ERROR;
}

const Command print_command = {
    .name = "print",
    .operands = "FILE",
    .summary = "make a quick reference sheet and, for a scenario, its briefing, map and rosters",
    .details =
        "The name after -o says what to make: .html for the sheets, .svg for the map alone, or .csv for\n"
        "the units as a spreadsheet.",
    .example = "ramrod print lundys-lane.rules -o lundys-lane.html",
    .options =
        (const CommandOption[]){
            {"output", "OUT", "the file to write", 'o', false},
            {"units", "in|cm", "convert all lengths to inches or to centimetres", 0, false},
            {"full", NULL, "spell out every step, and keep the rules that a scenario cannot use", 0, false},
            {"cards", NULL, "make a card for each unit or troop, instead of the sheets", 0, false},
            {"playable", NULL, "make one page that plays the scenario in any browser, offline", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .reads_rules = true,
    .run = run_print,
};
