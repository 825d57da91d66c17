/* The quick resolver: one procedure at a time, for people who move their own figures. */
#ifndef RAMROD_PLAY_RESOLVER_H
#define RAMROD_PLAY_RESOLVER_H

#include "play/screen.h"
#include "ramrod_module.h"

typedef struct {
    const char *complaint; /* Why it cannot be run, and then there is nothing else; or NULL. */
    StringList modifiers;
    const char *odds; /* May be NULL. */
    const char *step; /* For the record, which runs it. */
} RrPreview;

/* Reads such as "shoot Foot, Guns, range 8in, cover", and tries it on copies of the game. */
RrPreview rr_preview(Arena *arena, const RrGame *game, const char *text);
void rr_show_preview(RrScreen *screen, const RrPreview *preview);
void rr_describe_preview(Json *json, const RrGame *game, const char *text);

/* Those that take a unit, and roll or change something. */
void rr_show_procedures(RrScreen *screen, const RrModule *module);
void rr_describe_procedures(Json *json, const RrModule *module);

#endif
