/* What changed between two versions of the resolved rules. */
#ifndef RAMROD_DIFF_CHANGES_CHANGES_H
#define RAMROD_DIFF_CHANGES_CHANGES_H

#include "resolve/resolve.h"

/* Whatever comes in pairs is an array indexed by this. */
typedef enum { OLD, NEWER, VERSIONS } VersionIndex;

static inline VersionIndex other_version(VersionIndex which)
{
    return which == OLD ? NEWER : OLD;
}

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_RENAMED, CHANGE_REWORDED } ChangeKind;

/* Which of its holder's lists a thing lies in. */
typedef enum { AMONG_ITEMS, IN_BODY, IN_OTHERWISE } HolderPart;

typedef struct Change Change;
typedef LIST(Change *) ChangeList;

struct Change {
    ChangeKind kind;
    const char *path; /* Its address, or that of the nearest thing round it that has one. */
    const char *noun;
    const Node *nodes[VERSIONS]; /* NULL in a version that lacks it, or that only inherits it. */
    const char *texts[VERSIONS];
    Span spans[VERSIONS];             /* Of the first thing in it that differs. */
    const Node *holder, *declaration; /* What it lies directly in, if anything, and at the top. */
    bool is_head;                     /* Only the first line differs; what it holds is compared apart. */
    bool is_order;
    const Node *old_declaration;    /* What the old node lies in at the top, or is. */
    HolderPart part;                /* Where the new version would have what it lacks: in that list, */
    size_t position;                /* before the item in this place. */
    NodeList old_order;             /* Of an order: the new version's nodes, as the old one had them. */
    StringList sequences[VERSIONS]; /* Of an order: the names of what is in it. */
    const char *family;             /* Of the order of members: the key of their family. */
    ChangeList followers;           /* What goes with it untold: who has a special that comes or goes. */
    StringList troops, units;       /* Those that it affects, where that is not simply all. */
};

static inline bool is_added_or_removed(const Change *change)
{
    return change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED;
}

static inline bool is_only_wording(const Change *change)
{
    return change->kind == CHANGE_RENAMED || change->kind == CHANGE_REWORDED;
}

static inline const Node *changed_node(const Change *change, VersionIndex preferred)
{
    return change->nodes[change->nodes[preferred] != NULL ? preferred : other_version(preferred)];
}

static inline bool is_field_or_has(const Node *node)
{
    return node->kind == NODE_FIELD || node->kind == NODE_HAS_ENTRY;
}

typedef struct {
    Name names[VERSIONS];
    const char *scope; /* The key of the declaration to which the name is local, or NULL. */
} Rename;

typedef struct {
    ChangeList rules, examples;
    LIST(Rename *) renames;
    Table hooks; /* For each hook of the old version, the one that it became. */
} Changes;

Changes find_changes(const Compilation *c, const ResolvedRules *const versions[VERSIONS]);
/* "added" */
const char *change_kind_name(ChangeKind kind);
/* Whether a name in the old version and one in the new are the same, or were renamed. */
bool names_correspond(const Changes *changes, const char *old_key, const char *new_key);

#endif
