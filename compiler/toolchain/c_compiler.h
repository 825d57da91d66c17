/* Runs a C compiler on a generated module, out of the user's sight. */
#ifndef RAMROD_TOOLCHAIN_C_COMPILER_H
#define RAMROD_TOOLCHAIN_C_COMPILER_H

#include "support/arena.h"

#include <stdbool.h>

#define RUNTIME_HEADERS "runtime/include/"

typedef struct {
    const char *command; /* A program, and any options after it, parted by spaces. */
    bool is_optimised, is_straight;
} Recipe;

/* In rising order of how much they explain a failure. */
typedef enum { BUILD_DONE, BUILD_NO_COMPILER, BUILD_FAILED, BUILD_NO_ROOM } BuildOutcome;

/* Compiles `source` into the file `library`, in `workshop`, an empty folder. After BUILD_NO_ROOM, errno says
 * why. */
BuildOutcome run_c_compiler(Arena *arena, const Recipe *recipe, const char *source, const char *workshop,
                            const char *library);

#endif
