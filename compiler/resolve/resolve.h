/* Reads a file and all that it leans on, and applies the variants: what comes out is the rules in force. */
#ifndef RAMROD_RESOLVE_RESOLVE_H
#define RAMROD_RESOLVE_RESOLVE_H

#include "syntax/tree.h"

typedef struct {
    const char *path;    /* Or REVISION:PATH. */
    StringList variants; /* Each --with. */
    StringList settings; /* Each --set, as NAME=VALUE. */
} RulesRequest;

/* One thing that a variant or scenario did to what it leans on. */
typedef struct {
    const Node *by; /* The first statement of its file, or NULL for --set. */
    Span span;
    const char *verb, *address;
    const Node *declaration; /* As it now stands, or NULL if it has been removed. */
    const Node *removed;     /* What it took out, if anything. */
} Amendment;

/* A name by which a variant or scenario picked something out. */
typedef struct {
    Name name;
    const Node *target;
} Aim;

typedef LIST(Aim) AimList;

/* A run of declarations from files of one depth: the base, its variants, their variants, the scenario. */
typedef struct {
    const Node *header; /* Of the last of those files. */
    NodeKind kind;      /* NODE_RULES, NODE_VARIANT, or NODE_SCENARIO for a scenario and its variants. */
    size_t start;       /* Its first declaration. */
} Tier;

typedef struct {
    const Node *header;             /* Of the file that was asked for. */
    bool is_scenario;               /* It, or a file that it leans on, is a scenario. */
    bool is_incomplete;             /* A mistake has lost a file, or a declaration with its name. */
    LIST(const SyntaxFile *) files; /* Each after those that it leans on; the order of --with has no say. */
    LIST(const Source *) rosters;
    LIST(const Node *) roster_entries; /* The NODE_UNITS_FROM that read each. */
    /* In the order of the files, with no NODE_USE, NODE_UNITS_FROM or variant statement left. No two of
     * one kind share a name, and there is at most one victory, turns and grid. The rules' board may be
     * followed by the scenario's. Rules and specials stand in the order in which their triggers run. */
    NodeList declarations;
    LIST(Tier) tiers;
    LIST(Amendment *) amendments;
    AimList aims;
} ResolvedRules;

/* Reports its errors and gives all that stands in spite of them; NULL only if there is no file with a header.
 */
ResolvedRules *resolve_rules(Compilation *c, const RulesRequest *request);
/* The same, as if some statements of an earlier resolution had not been written. */
ResolvedRules *resolve_without(Compilation *c, const RulesRequest *request, NodeList left_out);
/* The rules in force as one valid file, with a comment on where each change came from. */
const char *flat_text(Compilation *c, const ResolvedRules *rules);
/* Whether a variant or scenario leans on the file that holds this. */
bool is_inherited(const ResolvedRules *rules, Span span);
/* Tells each error that points at the name of something removed which variant removed it. */
void explain_removals(Compilation *c, const ResolvedRules *rules);

#endif
