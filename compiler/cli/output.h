/* How commands speak: messages on standard error, and results on standard output or in a file. */
#ifndef RAMROD_CLI_OUTPUT_H
#define RAMROD_CLI_OUTPUT_H

#include "cli/command.h"

#include "libraries/unicode.h"

#include <jansson.h>
#include <stdio.h>

bool is_terminal(FILE *stream);
/* On a terminal that can show it, unless NO_COLOR is set. */
bool wants_colour(FILE *stream);

/* "ramrod: error: ...", for a mistake that is in no file. It gives EXIT_ERROR. */
ExitStatus print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_hint(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* ---- All below here goes once the last command has its operation. ---- */

void old_print_diagnostics(const Compilation *c, FILE *stream, bool with_warnings, bool colour);
char *read_file_or_input(Arena *arena, const char *path, size_t limit, size_t *length);
/* Prints a compilation's errors, without its warnings, and gives EXIT_ERROR. */
ExitStatus print_errors(const Compilation *c);

/* A JSON string, with a question mark for each byte that is not UTF-8, as in some file names. */
json_t *json_words(const char *text);
/* These release the value. The second prints on standard output. */
const char *json_text(Arena *arena, json_t *value);
void print_json(json_t *value);
/* Finds out before a long job that its result could not be written. False after a message. */
bool can_write_output(Arena *arena, const char *path);
/* Writes all of a file or none of it; "-" is standard output. False after a message. */
bool write_output(Arena *arena, const char *path, const char *bytes, size_t length);

#endif
