/* What the terminal can show, and messages on standard error. */
#ifndef RAMROD_CLI_OUTPUT_H
#define RAMROD_CLI_OUTPUT_H

#include "cli/command.h"

#include <stdio.h>

bool is_terminal(FILE *stream);
/* On a terminal that can show it, unless NO_COLOR is set. */
bool wants_colour(FILE *stream);

/* "ramrod: error: ...", for a mistake that is in no file. It gives EXIT_ERROR. */
ExitStatus print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_hint(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
