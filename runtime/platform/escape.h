/* Leaves a piece of work from any depth. WebAssembly has no setjmp, so nothing else may use it. */
#ifndef RAMROD_PLATFORM_ESCAPE_H
#define RAMROD_PLATFORM_ESCAPE_H

#include <stdint.h>

/* Gives 0 if `work` returns, and otherwise the reason that was given. While it runs, `*catcher` is what
 * rr_unwind takes; afterwards it is as it was. */
int32_t rr_catch(void **catcher, void (*work)(void *context), void *context);
/* The reason must not be 0. */
_Noreturn void rr_unwind(void *catcher, int32_t reason);

#endif
