/* Chooses the form of a study's report, and where it goes. */
#include "cli/study_output.h"

#include "cli/output.h"
#include "cli/results.h"

bool read_study_format(Invocation *call, RamrodFormat *format, RamrodFormats wanted)
{
    const char *const path = option_text(call, "output");
    const RamrodFormat named = format_of_file(path);
    const RamrodFormat by_name = named == RAMROD_MARKDOWN || named == RAMROD_SVG ? RAMROD_TEXT : named;
    const bool wants_json = has_option(call, "json"), wants_csv = has_option(call, "csv");
    *format = wants_json ? RAMROD_JSON : wants_csv ? RAMROD_CSV : by_name;
    wanted[RAMROD_TEXT] = path != NULL;
    wanted[*format] = true;
    if (wants_json && wants_csv)
        print_error("choose one of --json and --csv");
    else if (by_name != RAMROD_TEXT && by_name != *format)
        print_error("the name %s does not suit --%s", path, wants_json ? "json" : "csv");
    else
        return can_write_answer(call, path);
    return false;
}

ExitStatus write_study(Invocation *call, RamrodFormat format, const RamrodResult *result)
{
    const char *const path = option_text(call, "output");
    if (result->answers[format] == NULL)
        return EXIT_ERROR;
    const bool is_written = write_answer(call, path, result->answers[format]);
    /* The games may have taken hours, so their results are shown even if the file could not be written. */
    if (!is_written || format == RAMROD_HTML)
        write_answer(call, NULL, result->answers[RAMROD_TEXT]);
    return is_written ? EXIT_OK : EXIT_ERROR;
}
