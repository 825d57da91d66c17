/* Turns checked rules into a C module and its header. */
#ifndef RAMROD_EMIT_EMIT_H
#define RAMROD_EMIT_EMIT_H

#include "model/model.h"

/* This is in the first line of the source and of the header. */
#define GENERATED_MARK "Ramrod made this from"

typedef struct {
    const char *name;   /* The prefix of all that it exports: the file's name, made fit for C. */
    const char *source; /* NAME.c, which includes only the runtime's headers. */
    const char *header; /* NAME.h */
} GeneratedModule;

/* Procedures keep their `index` in the module. Compiled with -DRR_STRAIGHT, the source plays the same games
 * faster, but cannot pause or log; with -DRR_LOADABLE, it exports `const RrModule *const ramrod_module`. */
GeneratedModule emit_module(Compilation *c, const Ruleset *rules, const char *path);

#endif
