#include "cli/command.h"
typedef struct {
    const char *label;
    uint64_t before, total; /* The games played under earlier plans, and expected in all. */
    double started;
    bool is_shown;
} Progress;

/* From now on, a first Ctrl-C only makes watch_progress stop the games. */
void catch_interrupt(void);
bool is_interrupted(void);
Progress start_progress(const char *label, uint64_t total);
/* An RrSimWatcher, whose context is a Progress. */
bool watch_progress(void *context, const RrProgress *games);
void end_progress(Progress *progress);
double seconds_now(void);
