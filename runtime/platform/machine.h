/* Threads, clocks, large pages and fresh randomness. */
#ifndef RAMROD_PLATFORM_MACHINE_H
#define RAMROD_PLATFORM_MACHINE_H

#include <stdint.h>

/* Those that this process may use. */
int32_t platform_core_count(void);

typedef struct Thread Thread;

/* NULL if there is none to be had, and then the caller does without. */
Thread *platform_start_thread(void (*work)(void *context), void *context);
void platform_join_thread(Thread *thread);
/* For about a millisecond, while other threads work. */
void platform_pause(void);

/* From any starting point. */
double platform_seconds(void);
/* Those for which this thread has had the processor. */
double platform_seconds_used(void);

enum { PLATFORM_LARGE_PAGE = 2 << 20 };

/* So many bytes, which cost the system less to set up than they would in small pages. It is given back with
 * `free`, and is NULL if memory is short. */
void *platform_large_page(void);

uint64_t platform_random_bits(void);

#endif
