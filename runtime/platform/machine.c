/* Threads, clocks, large pages and randomness from Linux. */
#include "platform/machine.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>

struct Thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

int32_t platform_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void *run_thread(void *context)
{
    const Thread *const thread = context;
    thread->work(thread->context);
    return NULL;
}

Thread *platform_start_thread(void (*work)(void *context), void *context)
{
    Thread *const thread = malloc(sizeof *thread);
    if (thread == NULL)
        return NULL;
    *thread = (Thread){.work = work, .context = context};
    if (pthread_create(&thread->handle, NULL, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void platform_join_thread(Thread *thread)
{
    pthread_join(thread->handle, NULL);
    free(thread);
}

void platform_pause(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double platform_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double platform_seconds_used(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void *platform_large_page(void)
{
    void *const page = aligned_alloc(PLATFORM_LARGE_PAGE, PLATFORM_LARGE_PAGE);
    if (page != NULL)
        madvise(page, PLATFORM_LARGE_PAGE, MADV_HUGEPAGE);
    return page;
}

uint64_t platform_random_bits(void)
{
    uint64_t bits = 0;
    return getrandom(&bits, sizeof bits, GRND_NONBLOCK) < 0 ? (uint64_t)time(NULL) : bits;
}
