/* One thread and no other programs, with the host's clock and randomness. */
#include "platform/machine.h"

#include "libraries/dynamic_call.h"
#include "platform/programs.h"
#include "web/engine/system/host.h"

#include <stdlib.h>

FROM_HOST(seconds) double host_seconds(void);
FROM_HOST(randomBits) uint64_t host_random_bits(void);

int32_t platform_core_count(void)
{
    return 1;
}

Thread *platform_start_thread(void (*work)(void *context), void *context)
{
    (void)work;
    (void)context;
    return NULL;
}

void platform_join_thread(Thread *thread)
{
    (void)thread;
}

void platform_pause(void)
{
}

double platform_seconds(void)
{
    return host_seconds();
}

double platform_seconds_used(void)
{
    return host_seconds();
}

void *platform_large_page(void)
{
    return malloc(PLATFORM_LARGE_PAGE);
}

uint64_t platform_random_bits(void)
{
    return host_random_bits();
}

ProgramResult platform_run(const ProgramCall *call)
{
    (void)call;
    char *const output = calloc(1, 1);
    return (ProgramResult){.ending = output != NULL ? PROGRAM_NOT_FOUND : PROGRAM_NO_MEMORY,
                           .output = output};
}

/* WebAssembly fixes the type of every call. NOLINTNEXTLINE(readability-non-const-parameter) */
bool call_dynamically(void (*function)(void), const DynamicArgument *arguments, size_t count, int *result)
{
    (void)function;
    (void)arguments;
    (void)count;
    (void)result;
    return false;
}
