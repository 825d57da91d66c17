/* The few things that can be done to a place. Each is logged, and puts a copy of what it is given. */
#ifndef RAMROD_RESOLVE_EDITS_H
#define RAMROD_RESOLVE_EDITS_H

#include "resolve/history.h"

/* Sets a place, whether or not something is there already. */
void put(Resolver *resolver, EditKind kind, const Place *place, const Node *node);
void take_out(Resolver *resolver, const Place *place, Span span);
/* Reports it if a holder has no room for that kind of entry. */
bool check_fit(Resolver *resolver, const Place *holder, const Node *entry);
void add_prose(Resolver *resolver, Node *node, const char *prose);

#endif
