/* Puts a choice to a person, and reads the answer. */
#ifndef RAMROD_PLAY_MENU_H
#define RAMROD_PLAY_MENU_H

#include "play/screen.h"
#include "report/phrases.h"

typedef struct {
    Arena *arena;
    const RrGame *game; /* It is waiting on the choice, and holds what the chooser knows. */
    const RrGame *real; /* Only for guessing from. */
    RrType type;
    RrOption *options; /* In the order of their numbers. */
    const char **odds; /* Of each, once they have been worked out. */
    RrGame *scratch;
    RrGame *guess; /* NULL if nothing is kept from the chooser. */
    int32_t count;
    bool may_decline;
} RrMenu;

RrMenu rr_menu_new(Arena *arena, const RrGame *game, const RrGame *real);
/* Of a long list of suggestions, only the best are shown unless `in_full`. */
void rr_show_menu(RrScreen *screen, const RrMenu *menu, bool in_full);
/* Adds every option, with its name, its odds and the entry that chooses it. */
void rr_describe_menu(Json *question, const RrMenu *menu);
/* The first of those that the first tactics like best. */
RrValue rr_advice(const RrGame *game);
/* Whether the text is the whole name of an option, which hides a command of that name. */
bool rr_menu_names(const RrMenu *menu, const char *text);
/* Whether it is at least the start of one. */
bool rr_menu_fits(const RrMenu *menu, const char *text);
/* False, with what to tell the person, if the text is no answer. Whether it is legal is for the rules. */
bool rr_menu_read(const RrMenu *menu, const char *text, RrValue *answer, RrLine *complaint);

#endif
