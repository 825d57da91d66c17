/* Chooses the form of a study's report, and where it goes. */
#include "cli/study_report.h"

#include "cli/output.h"
#include "print/charts/charts.h"
#include "support/files.h"

#include <string.h>

static ReportFormat old_format_of_file(const char *path)
{
    if (is_web_page(path))
        return REPORT_PAGE;
    if (has_ending(path, ".json"))
        return REPORT_JSON;
    return has_ending(path, ".csv") ? REPORT_CSV : REPORT_TABLE;
}

bool read_report_format(const Invocation *call, ReportFormat *format)
{
    const char *path = option_text(call, "output");
    ReportFormat by_name = path != NULL ? old_format_of_file(path) : REPORT_TABLE;
    bool wants_json = has_option(call, "json");
    bool wants_csv = has_option(call, "csv");
    *format = wants_json ? REPORT_JSON : wants_csv ? REPORT_CSV : by_name;
    if (wants_json && wants_csv)
        print_error("choose one of --json and --csv");
    else if (by_name != REPORT_TABLE && by_name != *format)
        print_error("the name %s does not suit --%s", path, wants_json ? "json" : "csv");
    else
        return path == NULL || can_write_output(call->arena, path);
    return false;
}

static const char *report_text(Arena *arena, ReportFormat format, const Study *study)
{
    switch (format) {
    case REPORT_JSON:
        return json_text(arena, study_json(study));
    case REPORT_CSV:
        return study_csv(arena, study);
    case REPORT_PAGE:
        return sim_page(arena, study);
    case REPORT_TABLE:
        break;
    }
    return study_table(arena, study);
}

ExitStatus report_study(const Invocation *call, ReportFormat format, const Study *study)
{
    const char *path = option_text(call, "output");
    const char *text = report_text(call->arena, format, study);
    bool is_written = write_output(call->arena, path != NULL ? path : "-", text, strlen(text));
    /* The games may have taken hours, so their results are shown even if the file could not be written. */
    if (path != NULL && strcmp(path, "-") != 0 && (!is_written || format == REPORT_PAGE))
        fputs(study_table(call->arena, study), stdout);
    return is_written ? EXIT_OK : EXIT_ERROR;
}
