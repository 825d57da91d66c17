/* ramrod print: a quick reference sheet, a scenario's briefing and rosters, its map, or its units as CSV. */
#include "cli/output.h"
#include "ops/compile.h"
#include "print/map/map.h"
#include "print/sheet/sheet.h"
#include "roster/roster.h"
#include "support/files.h"

#include <string.h>
#include <strings.h>

typedef enum { PRINT_PAGE, PRINT_MAP, PRINT_ROSTER } PrintFormat;

static bool read_format(const char *path, PrintFormat *format)
{
    const char *const ending = strrchr(file_name(path), '.');
    if (ending == NULL || strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0) {
        *format = PRINT_PAGE;
    } else if (strcasecmp(ending, ".svg") == 0 || strcasecmp(ending, ".csv") == 0) {
        *format = strcasecmp(ending, ".svg") == 0 ? PRINT_MAP : PRINT_ROSTER;
    } else {
        print_error("print cannot write a %s file", ending);
        print_hint(strcasecmp(ending, ".pdf") == 0
                       ? "write an .html file, open it in a browser, and print it to PDF from there"
                       : "end the name with .html for the sheets, .svg for the map, or .csv for the units");
        return false;
    }
    return true;
}

static bool read_measure(const char *units, Measure *measure)
{
    static const struct {
        const char *word;
        Measure measure;
    } words[] = {{"in", MEASURE_INCHES},
                 {"inch", MEASURE_INCHES},
                 {"inches", MEASURE_INCHES},
                 {"cm", MEASURE_CENTIMETRES},
                 {"centimetres", MEASURE_CENTIMETRES},
                 {"centimeters", MEASURE_CENTIMETRES}};
    *measure = MEASURE_AS_WRITTEN;
    for (size_t i = 0; units != NULL && i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(units, words[i].word) == 0)
            *measure = words[i].measure;
    }
    if (units != NULL && *measure == MEASURE_AS_WRITTEN)
        print_error("--units takes in or cm, not \"%s\"", units);
    return units == NULL || *measure != MEASURE_AS_WRITTEN;
}

/* NULL after a message. */
static const char *printed_text(const Invocation *call, const Ruleset *rules, PrintFormat format,
                                Measure measure)
{
    if (format == PRINT_PAGE)
        return sheet_page(call->arena, rules, measure, has_option(call, "full"));
    if (!rules->is_scenario) {
        print_error("%s holds rules, and only a scenario has %s", call->operands.items[0],
                    format == PRINT_MAP ? "a map" : "units to list");
        print_hint("for the quick reference sheet, end the name after -o with .html");
        return NULL;
    }
    const char *const text =
        format == PRINT_MAP ? map_picture(call->arena, rules, measure) : roster_csv(call->arena, rules);
    if (text == NULL) {
        print_error(
            "this scenario has no board, and nothing in it has a position, so there is no map to draw");
        print_hint("give it a table, as in: board: 48\" x 36\"");
    }
    return text;
}

static ExitStatus run_print(Invocation *call)
{
    const char *path = option_text(call, "output");
    if (path == NULL && is_terminal(stdout)) {
        print_error("say which file to write");
        print_hint("add -o sheet.html, and then open that in a browser");
        return EXIT_ERROR;
    }
    path = path == NULL ? "-" : path;
    PrintFormat format;
    Measure measure;
    if (!read_format(path, &format) || !read_measure(option_text(call, "units"), &measure))
        return EXIT_ERROR;
    if (format == PRINT_ROSTER && measure != MEASURE_AS_WRITTEN)
        return print_error("a .csv file keeps its lengths exactly as they are, so it takes no --units");

    Compilation *const c = compilation_new(NULL);
    const RulesRequest request = old_rules_request(call, call->operands.items[0]);
    const Ruleset *const rules = compile_rules(c, &request, NULL);
    const char *const text = rules == NULL ? NULL : printed_text(call, rules, format, measure);
    if (rules == NULL)
        print_errors(c);
    const bool is_written = text != NULL && write_output(call->arena, path, text, strlen(text));
    compilation_free(c);
    return is_written ? EXIT_OK : EXIT_ERROR;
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
            {"full", NULL, "spell out every step, even where the rules describe it in prose", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .reads_rules = true,
    .run = run_print,
};
