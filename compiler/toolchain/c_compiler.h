/* Runs a C compiler on a generated module, out of the user's sight. */
#ifndef RAMROD_TOOLCHAIN_C_COMPILER_H
#define RAMROD_TOOLCHAIN_C_COMPILER_H

#include "support/compilation.h"

#define RUNTIME_HEADERS "runtime/include/"

typedef struct {
    const char *command; /* A program, and any options after it, parted by spaces. */
    bool is_optimised, is_straight, uses_avx2;
} Recipe;

typedef enum { BUILD_DONE, BUILD_NO_COMPILER, BUILD_FAILED, BUILD_NO_ROOM, BUILD_MAY_NOT_RUN } BuildOutcome;

/* Compiles `source` into the file `library`, in an empty folder. After BUILD_NO_ROOM errno says why, and
 * after BUILD_FAILED `*said` does. */
BuildOutcome run_c_compiler(const Compilation *c, const Recipe *recipe, const char *source,
                            const char *library, const char **said);

#endif
