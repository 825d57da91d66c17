/* The text of a new file: a template from assets/, filled in from the rules that it leans on. */
#ifndef RAMROD_OPS_STARTER_H
#define RAMROD_OPS_STARTER_H

#include "model/model.h"

typedef struct {
    const char *path;
    const Ruleset *base;   /* NULL for new rules. */
    const char *base_name; /* As the new file names it. */
    const char *base_path; /* As the command line does. */
} Starter;

/* `kind` is scenario, variant or rules. NULL if the file's name makes no title. */
const char *starter_text(Compilation *c, const char *kind, const Starter *starter, bool names_commands);

#endif
