/* The two versions, and the mixtures of them in which changes are tried by themselves, each ready to run. */
#ifndef RAMROD_DIFF_ODDS_EDITIONS_H
#define RAMROD_DIFF_ODDS_EDITIONS_H

#include "diff/changes/versions.h"

typedef struct {
    Compilation *c;
    const Ruleset *rules;
    Versions links[VERSIONS]; /* Each has that version in its own place, and this edition in the other. */
    const RrModule *module;   /* NULL until it is loaded. */
    RrGame *start, *game;     /* As it starts, and one to work in. */
} Edition;

/* The stages that lie outside the diff. Each gives NULL after an error. */
typedef struct {
    const Ruleset *(*check)(Compilation *c, const ResolvedRules *resolved);
    const RrModule *(*load)(Compilation *c, const Ruleset *rules);
} EditionBuilder;

typedef struct {
    const Versions *versions;
    EditionBuilder builder;
    Edition *ends[VERSIONS];
    Table mixtures; /* By which changes they undo. */
} Editions;

/* Two editions that differ only by some changes, which the second has. */
typedef struct {
    Edition *of[VERSIONS];
} Contrast;

Editions start_editions(const Versions *versions, Compilation *const compilations[VERSIONS],
                        EditionBuilder builder);
/* The old version, and the old version with just those changes. False if that would not be sound. */
bool make_alone(Editions *editions, const ChangeList *changes, Contrast *contrast);
/* The new version without just those changes, and the new version. */
bool undo_alone(Editions *editions, const ChangeList *changes, Contrast *contrast);
/* False after an error, which is in the edition's compilation. */
bool load_edition(const Editions *editions, Edition *edition);
bool load_contrast(const Editions *editions, Contrast contrast);

#endif
