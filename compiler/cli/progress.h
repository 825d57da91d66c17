/* Keeps the user company during long work, and lets Ctrl-C end a run of games early. */
#ifndef RAMROD_CLI_PROGRESS_H
#define RAMROD_CLI_PROGRESS_H

#include "base/progress.h"

/* Zeroed, it has shown nothing. */
typedef struct {
    bool expects_games; /* The command sets this, to have a wait for the optimiser explained. */
    bool is_shown;
    RrActivity activity;
    double started, told, drawn; /* When the activity began, was last told of, and last had its bar drawn. */
    double seconds_playing;      /* In all. */
} ProgressLine;

/* An RrProgressWatcher, whose context is a ProgressLine. */
bool show_progress(void *context, const RrProgress *progress);
void clear_progress(ProgressLine *line);

#endif
