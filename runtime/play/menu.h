/* Puts a choice to a person, and reads the answer. */
#ifndef RAMROD_PLAY_MENU_H
#define RAMROD_PLAY_MENU_H

#include "play/terminal.h"
#include "report/phrases.h"

typedef struct {
    const RrGame *game; /* It is waiting on the choice. */
    RrType type;
    RrOption *options; /* In the order of their numbers. */
    int32_t count;
    bool may_decline;
} RrMenu;

RrMenu rr_menu_new(const RrGame *game);
void rr_menu_free(RrMenu *menu);
/* Of a long list of suggestions, only the best are shown unless `in_full`. */
void rr_show_menu(const RrTerminal *terminal, const RrMenu *menu, bool in_full);
/* The first of those that the first tactics like best. */
RrValue rr_menu_advice(const RrMenu *menu);
/* Whether the text is the whole name of an option, which hides a command of that name. */
bool rr_menu_names(const RrMenu *menu, const char *text);
/* False, with what to tell the person, if the text is no answer. Whether it is legal is for the rules. */
bool rr_menu_read(const RrMenu *menu, const char *text, RrValue *answer, RrLine *complaint);

#endif
