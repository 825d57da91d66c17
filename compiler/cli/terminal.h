/* All that the command line needs of a terminal and of signals, which another system must replace. */
#ifndef RAMROD_CLI_TERMINAL_H
#define RAMROD_CLI_TERMINAL_H

#include "base/text.h"

#define PROMPT "> "

typedef struct LineEditor LineEditor;

/* NULL if there is none to be had. */
LineEditor *line_editor_new(Arena *arena);
/* Prompts for a line, which lasts until the next call; NULL at the end of the input. */
const char *read_edited_line(LineEditor *editor);
/* In columns; 0 if standard output is no terminal. */
int32_t terminal_width(void);

/* From now on, the first Ctrl-C is only noted. */
void catch_interrupt(void);
bool was_interrupted(void);
/* Passing a limit on file size should be an error to report, as a full disk is. */
void survive_file_size_limit(void);

#endif
