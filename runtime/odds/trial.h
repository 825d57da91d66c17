/* The engine's own copy of the game, on which lines of play are tried. */
#ifndef RAMROD_ODDS_TRIAL_H
#define RAMROD_ODDS_TRIAL_H

#include "core/run.h"
#include "odds/tuples.h"

typedef struct {
    Work *work;
    const RrGame *start;
    int32_t procedure; /* RR_NONE to answer the start's choice, with the one argument. */
    const RrValue *arguments;
    RrGame *game;
    bool ended_at_event;
    RrValue event_value;
    int32_t *room; /* For the options of a choice. */
} Trial;

/* Fills in all but the first four fields. */
void trial_prepare(Trial *trial);
/* Plays from the start as far as the first pause. A failure ends the work. */
void trial_begin(Trial *trial, bool asks_dice);
void trial_require(Trial *trial, RrStatus status);
/* Writes what the caller sees in a line of play that is over. */
void trial_observe(Trial *trial, int32_t *observed);
/* Plays once from start to end, as game `number` of the seed. */
void trial_sample(Trial *trial, uint64_t number);

/* Notes the work of the step that was just played, and that much more. */
static inline void trial_spend(const Trial *trial, size_t more)
{
    enum { STEP_EFFORT = 150, ROUND_EFFORT = 4 };
    work_spend(trial->work,
               STEP_EFFORT + ROUND_EFFORT * (size_t)(RR_MAX_STEPS - trial->game->steps_left) + more);
}

static inline bool trial_is_over(const Trial *trial)
{
    const RrGame *game = trial->game;
    return !game->waiting ||
           (game->request.kind == RR_REQUEST_CHOICE && trial->work->options->ends_at_choice);
}

/* Keeps a note for the caller of the first real choice that is made on its behalf. */
static inline void trial_note_choice(Trial *trial)
{
    const RrRequest *request = &trial->game->request;
    if (request->kind == RR_REQUEST_CHOICE && request->option_count > 1 &&
        trial->work->odds->choice_site == 0)
        trial->work->odds->choice_site = request->site;
}

#endif
