/* Other programs, and compiled modules. Text that is given back is the caller's to free. */
#ifndef RAMROD_PLATFORM_PROGRAMS_H
#define RAMROD_PLATFORM_PROGRAMS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *const *words; /* The program and its arguments, ending with NULL. No shell sees them. */
    const char *input;        /* A line or two, or NULL. */
    size_t most_output;       /* It is cut off once it has said this much. */
    bool hears_errors;        /* What it says on standard error is kept too. */
    bool (*is_wanted)(void *context); /* Asked several times a second, if given; false kills it. */
    void *context;
} ProgramCall;

typedef enum { PROGRAM_SUCCEEDED, PROGRAM_FAILED, PROGRAM_NOT_FOUND, PROGRAM_NO_MEMORY } ProgramEnding;

typedef struct {
    ProgramEnding ending;
    char *output; /* With a zero after it. NULL only with PROGRAM_NO_MEMORY. */
    size_t length;
} ProgramResult;

ProgramResult platform_run(const ProgramCall *call);
/* Of this program, or NULL if that is not known. */
char *platform_program_path(void);

/* False if the folder is on a disk that forbids running what is on it. */
bool platform_may_run_from(const char *folder);
/* NULL if it will not load, and then `*reason` lasts until the next call. */
void *platform_open_library(const char *path, const char **reason);
const void *platform_find_symbol(void *library, const char *name);
void platform_close_library(void *library);

#endif
