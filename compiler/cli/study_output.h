/* Gives out a study in the form that `sim` or `merge` was asked for. */
#ifndef RAMROD_CLI_STUDY_OUTPUT_H
#define RAMROD_CLI_STUDY_OUTPUT_H

#include "cli/command.h"

/* clang-format off */
#define REPORT_OPTIONS \
    {"json", NULL, "give the results as JSON", 0, false}, \
    {"csv", NULL, "give the results as CSV, for a spreadsheet", 0, false}, \
    {"output", "FILE", "write them to a file: .html for charts, .json, .csv or .txt", 'o', false}
/* clang-format on */

/* Checks the options before any game is played, and marks the formats to ask for. False after a message. */
bool read_study_format(Invocation *call, RamrodFormat *format, RamrodFormats wanted);
ExitStatus write_study(Invocation *call, RamrodFormat format, const RamrodResult *result);

#endif
