/* The linker's --wrap sends every allocation of Ramrod's, and of the archives that it links, through here. */
#include "allocations.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <string.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);

enum { MOST_FILES = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *held; /* A search tree of the blocks that are counted. */
static Usage usage;
static int64_t first_failure;
static bool is_watching, keeps_failing;

static int by_address(const void *first, const void *second)
{
    return ((uintptr_t)first > (uintptr_t)second) - ((uintptr_t)first < (uintptr_t)second);
}

static bool may_allocate(void)
{
    pthread_mutex_lock(&lock);
    const int64_t number = ++usage.made;
    pthread_mutex_unlock(&lock);
    if (first_failure == 0 || number < first_failure || (number > first_failure && !keeps_failing))
        return true;
    errno = ENOMEM;
    return false;
}

static void *counted(void *block, int64_t sign)
{
    if (block == NULL || !is_watching)
        return block;
    pthread_mutex_lock(&lock);
    if ((sign > 0 ? tsearch(block, &held, by_address) : tdelete(block, &held, by_address)) != NULL) {
        usage.blocks += sign;
        usage.bytes += sign * (int64_t)malloc_usable_size(block);
    }
    pthread_mutex_unlock(&lock);
    return block;
}

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? counted(__real_malloc(size), 1) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? counted(__real_calloc(count, size), 1) : NULL;
}

void *__wrap_realloc(void *old, size_t size)
{
    return may_allocate() ? counted(__real_realloc(counted(old, -1), size), 1) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return may_allocate() ? counted(__real_aligned_alloc(alignment, size), 1) : NULL;
}

char *__wrap_strdup(const char *text)
{
    char *const copy = __wrap_malloc(strlen(text) + 1);
    return copy != NULL ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void __wrap_free(void *block)
{
    __real_free(counted(block, -1));
}

void watch_allocations(int64_t failing, bool stays_short)
{
    usage.made = 0;
    first_failure = failing;
    keeps_failing = stays_short;
    is_watching = true;
}

static int count_library(struct dl_phdr_info *library, size_t size, void *count)
{
    (void)size;
    *(int64_t *)count += strstr(library->dlpi_name, "ramrod-") != NULL;
    return 0;
}

Usage usage_now(void)
{
    Usage now = usage;
    for (int file = 0; file < MOST_FILES; file++)
        now.files += fcntl(file, F_GETFD) >= 0;
    dl_iterate_phdr(count_library, &now.libraries);
    return now;
}
