/* How long work says where it has got to, and learns that it is no longer wanted. */
#ifndef RAMROD_BASE_PROGRESS_H
#define RAMROD_BASE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    RR_READING,     /* Rules, through to their C. */
    RR_COMPILING,   /* The C, quickly. */
    RR_OPTIMISING,  /* The C, for a long run. */
    RR_CALCULATING, /* Odds, or examples. */
    RR_COMPARING,   /* The odds of two versions. */
    RR_PLAYING,     /* Many games. */
    RR_THINKING     /* The search player, in one game. */
} RrActivity;

typedef struct RrProgress RrProgress;

/* It may be called every millisecond or so, always on the thread that started the work. False cancels. */
typedef bool RrProgressWatcher(void *context, const RrProgress *progress);

struct RrProgress {
    RrActivity activity;
    const char *label;    /* What is being worked on, or "". */
    uint64_t done, total; /* The total is 0 if it is not known. */
    bool is_cancelled;
    RrProgressWatcher *watch;
    void *context;
};

/* Says that the work goes on, and gives false once it has been cancelled. `progress` may be NULL. */
static inline bool rr_may_go_on(RrProgress *progress)
{
    if (progress != NULL && progress->watch != NULL && !progress->is_cancelled)
        progress->is_cancelled = !progress->watch(progress->context, progress);
    return progress == NULL || !progress->is_cancelled;
}

#endif
