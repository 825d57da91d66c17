/* Keeps every block of a calculation on one list, so that it can be abandoned at any point. */
#include "odds/work.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

struct WorkBlock {
    alignas(max_align_t) WorkBlock *next;
    WorkBlock **link; /* What points to this block. */
    size_t bytes, digit_bytes;
    size_t integers;
};

static const size_t MAX_BYTES = (size_t)RR_ODDS_MAX_MEGABYTES << 20;

/* A busy machine must not change an answer, so only the thread's own time counts. */
static double seconds_used(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void work_start(Work *work, RrOdds *odds, const RrOddsOptions *options)
{
    *work = (Work){.odds = odds, .options = options, .deadline = seconds_used() + RR_ODDS_MAX_SECONDS};
}

void work_finish(Work *work)
{
    while (work->blocks != NULL)
        work_free(work, work->blocks + 1);
}

void work_fail(Work *work, RrOddsStatus status, const RrError *error)
{
    work->odds->status = status;
    work->odds->error = *error;
    longjmp(work->escape, 1);
}

void work_too_large(Work *work, const char *format, ...)
{
    RrError error = {.kind = RR_ERROR_LIMIT, .unit = RR_NONE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    work_fail(work, RR_ODDS_TOO_LARGE, &error);
}

static RR_NORETURN void run_out_of_time(Work *work)
{
    work_too_large(work, "these odds would take more than %d seconds to work out", RR_ODDS_MAX_SECONDS);
}

void work_poll(Work *work)
{
    if (!rr_may_go_on(work->options->progress))
        work_fail(work, RR_ODDS_CANCELLED, &(RrError){.unit = RR_NONE});
}

void work_read_clock(Work *work)
{
    work->effort = 0;
    work_poll(work);
    if (seconds_used() > work->deadline)
        run_out_of_time(work);
}

void work_foresee(Work *work, double steps)
{
    if (steps > RR_ODDS_MAX_SECONDS * 1e9)
        run_out_of_time(work);
}

static RR_NORETURN void run_out_of_memory(Work *work)
{
    work_too_large(work, "these odds would take more than %d MB to work out", RR_ODDS_MAX_MEGABYTES);
}

static void require_room(Work *work, size_t count, size_t size)
{
    if (size > 0 && count > (MAX_BYTES - work->bytes) / size)
        run_out_of_memory(work);
}

static WorkBlock *block_of(void *items)
{
    return (WorkBlock *)items - 1;
}

static void link_block(WorkBlock *block)
{
    *block->link = block;
    if (block->next != NULL)
        block->next->link = &block->next;
}

void *work_alloc(Work *work, size_t count, size_t size)
{
    require_room(work, count, size);
    WorkBlock *block = calloc(1, sizeof *block + count * size);
    if (block == NULL)
        run_out_of_memory(work);
    *block = (WorkBlock){.next = work->blocks, .link = &work->blocks, .bytes = count * size};
    link_block(block);
    work->bytes += block->bytes;
    return block + 1;
}

void *work_grow(Work *work, void *items, size_t *capacity, size_t needed, size_t size)
{
    WorkBlock *block = block_of(items != NULL ? items : work_alloc(work, 0, size));
    size_t wanted = needed + needed / 2 + 16;
    require_room(work, wanted - *capacity, size);
    block = realloc(block, sizeof *block + wanted * size);
    if (block == NULL)
        run_out_of_memory(work);
    link_block(block);
    work->bytes += wanted * size - block->bytes;
    block->bytes = wanted * size;
    *capacity = wanted;
    return block + 1;
}

static mpz_ptr start_integers(mpz_ptr integers, size_t count)
{
    WorkBlock *block = block_of(integers);
    while (block->integers < count)
        mpz_init(&integers[block->integers++]);
    return integers;
}

mpz_ptr work_integers(Work *work, size_t count)
{
    return start_integers(work_alloc(work, count, sizeof(mpz_t)), count);
}

mpz_ptr work_grow_integers(Work *work, mpz_ptr integers, size_t *capacity, size_t needed)
{
    if (needed <= *capacity)
        return integers;
    integers = work_grow(work, integers, capacity, needed, sizeof(mpz_t));
    return start_integers(integers, *capacity);
}

void work_weigh(Work *work, mpz_ptr integers, size_t limbs)
{
    WorkBlock *block = block_of(integers);
    work->bytes -= block->digit_bytes;
    block->digit_bytes = 0;
    require_room(work, limbs, sizeof(mp_limb_t));
    block->digit_bytes = limbs * sizeof(mp_limb_t);
    work->bytes += block->digit_bytes;
}

void work_free(Work *work, void *items)
{
    if (items == NULL)
        return;
    WorkBlock *block = block_of(items);
    for (size_t i = 0; i < block->integers; i++)
        mpz_clear((mpz_ptr)items + i);
    *block->link = block->next;
    if (block->next != NULL)
        block->next->link = block->link;
    work->bytes -= block->bytes + block->digit_bytes;
    free(block);
}
