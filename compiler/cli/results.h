/* Puts what an operation gives on the terminal and in files. */
#ifndef RAMROD_CLI_RESULTS_H
#define RAMROD_CLI_RESULTS_H

#include "cli/command.h"

/* The result lasts as long as the command. Its report is printed at once. */
const RamrodResult *take_result(Invocation *call, const RamrodResult *result);
ExitStatus exit_status(const RamrodResult *result);

/* What the file's name suggests; text if it suggests nothing, or is NULL. */
RamrodFormat format_of_file(const char *path);
/* Finds out before a long job that its answer could not be written, and has the job refuse to read that file.
 * False after a message. */
bool can_write_answer(Invocation *call, const char *path);
/* To standard output if the path is NULL or "-". With no answer, it does nothing. False after a message. */
bool write_answer(Invocation *call, const char *path, const char *answer);
bool save_file(Invocation *call, RamrodFile file, RamrodSaving saving);

#endif
