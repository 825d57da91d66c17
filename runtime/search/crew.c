/* Threads are started for each batch that is long enough to repay it, and take its trials in turn. */
#include "search/crew.h"

#include "base/extremes.h"
#include "platform/machine.h"

#include <stdatomic.h>

static const double POLL_SECONDS = 0.001;
static const double SECONDS_WORTH_A_THREAD = 0.0003;

typedef struct {
    const RrOutlook *outlook;
    RrTrial *trials;
    int32_t count;
    atomic_int taken;
} Batch;

typedef struct {
    Batch *batch;
    RrTrialTable *table;
    Thread *thread;
} Helper;

bool rr_crew_init(RrCrew *crew, const RrModule *module, int32_t jobs)
{
    *crew = (RrCrew){.module = module};
    const int64_t wanted = smaller(jobs > 0 ? jobs : platform_core_count(), RR_LARGEST_CREW);
    while (crew->size < wanted && (crew->tables[crew->size] = rr_trial_table_new(module)) != NULL)
        crew->size++;
    return crew->size > 0;
}

void rr_crew_free(RrCrew *crew)
{
    while (crew->size > 0)
        rr_trial_table_free(crew->tables[--crew->size]);
}

bool rr_crew_may_go_on(RrCrew *crew)
{
    if (crew->progress == NULL)
        return true;
    const double now = platform_seconds();
    if (now < crew->next_poll)
        return !crew->progress->is_cancelled;
    crew->next_poll = now + POLL_SECONDS;
    return rr_may_go_on(crew->progress);
}

static bool play_next(Batch *batch, RrTrialTable *table)
{
    const int32_t index = atomic_fetch_add(&batch->taken, 1);
    if (index < batch->count)
        rr_play_trial(table, batch->outlook, &batch->trials[index]);
    return index < batch->count;
}

static void help(void *context)
{
    const Helper *helper = context;
    while (play_next(helper->batch, helper->table)) {
    }
}

bool rr_play_trials(RrCrew *crew, const RrOutlook *outlook, RrTrial *trials, int32_t count)
{
    Batch batch = {outlook, trials, count, 0};
    Helper helpers[RR_LARGEST_CREW];
    int32_t threads = 1;
    for (; threads < crew->size && threads < count &&
           (threads + 1) * SECONDS_WORTH_A_THREAD < count * crew->seconds_a_trial;
         threads++) {
        helpers[threads] = (Helper){&batch, crew->tables[threads], NULL};
        helpers[threads].thread = platform_start_thread(help, &helpers[threads]);
        if (helpers[threads].thread == NULL)
            break;
    }

    const double started = platform_seconds();
    bool goes_on = true;
    int32_t played = 0;
    while ((goes_on = rr_crew_may_go_on(crew)) && play_next(&batch, crew->tables[0]))
        played++;
    if (played > 0)
        crew->seconds_a_trial = (platform_seconds() - started) / played;
    atomic_store(&batch.taken, count);
    while (threads > 1)
        platform_join_thread(helpers[--threads].thread);
    return goes_on;
}
