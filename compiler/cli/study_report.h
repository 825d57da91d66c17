/* Gives out a study in the form that `sim` or `merge` was asked for. */
#ifndef RAMROD_CLI_STUDY_REPORT_H
#define RAMROD_CLI_STUDY_REPORT_H

#include "cli/command.h"
#include "study/study.h"

typedef enum { REPORT_TABLE, REPORT_JSON, REPORT_CSV, REPORT_PAGE } ReportFormat;

/* clang-format off */
#define REPORT_OPTIONS \
    {"json", NULL, "give the results as JSON", 0, false}, \
    {"csv", NULL, "give the results as CSV, for a spreadsheet", 0, false}, \
    {"output", "FILE", "write them to a file: .html for charts, .json, .csv or .txt", 'o', false}
/* clang-format on */

/* Checks the options before any game is played. False after a message. */
bool read_report_format(const Invocation *call, ReportFormat *format);
ExitStatus report_study(const Invocation *call, ReportFormat format, const Study *study);

const char *study_table(Arena *arena, const Study *study);

#endif
