/* Puts one request to a person, and takes what they type. */
#ifndef RAMROD_PLAY_DIALOGUE_H
#define RAMROD_PLAY_DIALOGUE_H

#include "play/screen.h"
#include "record/steps.h"

typedef enum { RR_WISH_NONE, RR_WISH_ANSWER, RR_WISH_STEPS, RR_WISH_UNDO, RR_WISH_SAVE, RR_WISH_QUIT } RrWish;

typedef struct RrDialogue RrDialogue;

/* The game is waiting, or is an idle resolver. `heading` says what is going on, or is "". */
RrDialogue *rr_dialogue_new(Arena *arena, RrScreen *screen, RrGame *game, const RrGame *view,
                            const RrCompany *company, const char *heading);
/* Shows why the last answer was turned down, or else the request unless that `has_been_seen`. */
void rr_open_dialogue(RrDialogue *dialogue, bool with_map, bool has_been_seen);
/* After RR_WISH_ANSWER the game is ready to resume, and with RR_WISH_SAVE `*file` is what followed `save`. */
RrWish rr_take_entry(RrDialogue *dialogue, const char *text, const char **file);
/* After RR_WISH_STEPS, the order, correction or call that was entered, as steps for the record. */
StringList rr_entered_steps(const RrDialogue *dialogue);
/* Fills an object with the request as plain data. */
void rr_describe_request(Json *question, const RrDialogue *dialogue);

#endif
