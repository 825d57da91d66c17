/* Escapes by JavaScript's try and throw. */
#include "platform/escape.h"

#include "web/engine/system/host.h"

#include <stdlib.h>

typedef struct {
    void (*work)(void *context);
    void *context;
    int32_t reason;
} Catcher;

FROM_HOST(tryWork) void host_try_work(Catcher *catcher);
FROM_HOST(throwTo) _Noreturn void host_throw_to(Catcher *catcher);

FOR_HOST(doWork) void do_work(const Catcher *catcher)
{
    catcher->work(catcher->context);
}

/* A throw leaves the stack pointer where it was. This function has a frame, so its return puts that right. */
int32_t rr_catch(void **catcher, void (*work)(void *context), void *context)
{
    void *const outer = *catcher;
    Catcher inner = {work, context, 0};
    *catcher = &inner;
    host_try_work(&inner);
    *catcher = outer;
    return inner.reason;
}

void rr_unwind(void *catcher, int32_t reason)
{
    Catcher *const inner = catcher;
    if (inner == NULL)
        abort();
    inner->reason = reason;
    host_throw_to(inner);
}
