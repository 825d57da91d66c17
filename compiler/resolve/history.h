/* The declarations so far, each with a log of who set which part of it. The log, and not the order in which
 * files happen to be applied, says what each layer can see and whether two of them disagree. */
#ifndef RAMROD_RESOLVE_HISTORY_H
#define RAMROD_RESOLVE_HISTORY_H

#include "resolve/layers.h"

enum { MAX_EDITS = 5000 };

/* A removed node stays where it was, with this flag, for variants that know nothing of its removal. */
enum { FLAG_REMOVED = 1 << 30 };

typedef enum { SLOT_SUBJECT, SLOT_VALUE, SLOT_EXTRA, SLOT_CONDITION } Slot;

typedef struct History History;
typedef struct Place Place;

/* A declaration, a part of one, or one slot of either. */
struct Place {
    History *history;
    const Place *parent;
    size_t depth;
    const Node *key; /* NULL for a slot. */
    Slot slot;
    Node *node; /* NULL if nothing is there now. */
};

/* To open a block that adds up, such as `victory`, sets nothing in it. */
typedef enum { EDIT_DECLARE, EDIT_OPEN, EDIT_ADD, EDIT_CHANGE, EDIT_REPLACE, EDIT_REMOVE } EditKind;

typedef struct {
    EditKind kind;
    const Layer *layer;
    const Place *place;
    const Node *outcome; /* As written; NULL for a removal. */
    Span span;
    size_t number; /* Its place in the history. */
} Edit;

/* Of one declaration. */
struct History {
    Place place;
    const Layer *layer; /* That declared it. */
    size_t order;
    LIST(Edit *) edits;
};

typedef struct {
    Compilation *c;
    const Layer *layer; /* The one being applied. */
    LIST(History *) histories;
    Table by_key;
    AimList aims;
    size_t declared, edit_count;
    bool has_lost_names; /* Something that would have brought new names has failed. */
} Resolver;

/* The place of a declaration of that kind and name, which may be empty. A scenario's board and turns are kept
 * apart from those of its rules. */
const Place *declaration_place(Resolver *resolver, const Node *key, bool in_scenario);
const Place *part_place(Resolver *resolver, const Place *parent, const Node *key, Node *node);
const Place *slot_place(Resolver *resolver, const Place *parent, Slot slot);
/* `volley.fire."Long range"` */
const char *place_address(Arena *arena, const Place *place);

/* Whether it lies in a declaration that has a mistake in its text. */
static inline bool is_damaged(const Place *place)
{
    const Node *declaration = place->history->place.node;
    return declaration != NULL && has_flag(declaration, FLAG_DAMAGED);
}

/* Whether the layer being applied would find something there, had no unrelated layer been applied. */
bool is_visible(const Resolver *resolver, const Place *place);
/* The last edit of that very place, or NULL. */
const Edit *last_edit(const Place *place);
/* Logs an edit by the layer being applied; the caller makes it. */
void log_edit(Resolver *resolver, EditKind kind, const Place *place, const Node *outcome, Span span);
/* "changes" */
const char *edit_verb(EditKind kind);
void report_conflicts(const Resolver *resolver);

#endif
