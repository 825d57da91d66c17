/* Reads a file and all that it leans on, and applies the variants: what comes out is the rules in force. */
#ifndef RAMROD_RESOLVE_RESOLVE_H
#define RAMROD_RESOLVE_RESOLVE_H

#include "syntax/tree.h"

typedef LIST(const char *) StringList;

typedef struct {
    const char *path;
    StringList variants; /* Each --with. */
    StringList settings; /* Each --set, as NAME=VALUE. */
} RulesRequest;

typedef struct {
    const Node *header; /* Of the file that was asked for. */
    bool is_scenario;   /* It, or a file that it leans on, is a scenario. */
    LIST(const SyntaxFile *) files; /* Each after those that it leans on; the order of --with has no say. */
    /* In the order of the files, with no NODE_USE, NODE_UNITS_FROM or variant statement left. No two of
     * one kind share a name, except NODE_FIELDS; there is at most one victory, board, turns and grid. */
    NodeList declarations;
} ResolvedRules;

/* NULL if there were errors. */
ResolvedRules *resolve_rules(Compilation *c, const RulesRequest *request);
/* The rules in force as one valid file, with a comment on where each change came from. */
const char *flat_text(Compilation *c, const ResolvedRules *rules);

#endif
