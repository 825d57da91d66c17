/* Asks a watcher whether to go on, about once a millisecond however often it is called. */
#ifndef RAMROD_SEARCH_POLL_H
#define RAMROD_SEARCH_POLL_H

#include "base/progress.h"
#include "platform/machine.h"

typedef struct {
    RrProgress *progress; /* May be NULL. */
    double due;           /* Start it at 0. */
} RrPoll;

static inline bool rr_poll(RrPoll *poll)
{
    if (poll->progress == NULL)
        return true;
    const double now = platform_seconds();
    if (now < poll->due)
        return !poll->progress->is_cancelled;
    poll->due = now + 0.001;
    return rr_may_go_on(poll->progress);
}

#endif
