/* How commands speak: messages on standard error, and results on standard output or in a file. */
#ifndef RAMROD_CLI_OUTPUT_H
#define RAMROD_CLI_OUTPUT_H

#include "cli/command.h"

#include <jansson.h>

bool is_terminal(FILE *stream);
/* On a terminal that can show it, unless NO_COLOR is set. */
bool wants_colour(FILE *stream);
/* The columns that UTF-8 text takes up. */
int display_width(const char *text);
/* "10,000" */
const char *count_text(Arena *arena, uint64_t count);

/* "ramrod: error: ...", for a mistake that is in no file. It gives EXIT_ERROR. */
ExitStatus print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_hint(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints a compilation's errors, without its warnings, and gives EXIT_ERROR. */
ExitStatus print_errors(const Compilation *c);

/* Prints the value on standard output, and releases it. */
void print_json(json_t *value);
/* Writes all of a file or none of it; "-" is standard output. False after a message. */
bool write_output(Arena *arena, const char *path, const char *bytes, size_t length);

#endif
