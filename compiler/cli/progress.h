/* Keeps the user company during long work, and lets Ctrl-C end a run of games early. */
#ifndef RAMROD_CLI_PROGRESS_H
#define RAMROD_CLI_PROGRESS_H

#include "base/progress.h"

/* Zeroed, it has shown nothing. */
typedef struct {
    RrActivity activity;
    uint64_t done;
    double started, drawn;
    bool is_shown;
    uint64_t games; /* Played in all, */
    double seconds; /* and how long they took. */
} ProgressLine;

/* An RrProgressWatcher, whose context is a ProgressLine. */
bool show_progress(void *context, const RrProgress *progress);
void clear_progress(ProgressLine *line);

#endif
