/* Escapes by longjmp. */
#include "platform/escape.h"

#include <setjmp.h>
#include <stdlib.h>

typedef struct {
    jmp_buf jump;
    volatile int32_t reason;
} Catcher;

int32_t rr_catch(void **catcher, void (*work)(void *context), void *context)
{
    void *const outer = *catcher;
    Catcher inner;
    inner.reason = 0;
    *catcher = &inner;
    if (setjmp(inner.jump) == 0)
        work(context);
    *catcher = outer;
    return inner.reason;
}

void rr_unwind(void *catcher, int32_t reason)
{
    Catcher *const inner = catcher;
    if (inner == NULL)
        abort(); /* Our own fault: every way in is meant to catch. */
    inner->reason = reason;
    longjmp(inner->jump, 1);
}
