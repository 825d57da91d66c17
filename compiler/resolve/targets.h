/* Finds what a variant's statement is aimed at. Each of these reports its failure and gives NULL. */
#ifndef RAMROD_RESOLVE_TARGETS_H
#define RAMROD_RESOLVE_TARGETS_H

#include "resolve/history.h"

/* The subject of a statement: a declaration, a unit or group wherever it stands, or an address. */
const Place *find_target(Resolver *resolver, const Node *subject);
/* What all but the last step of an address lead to. */
const Place *find_holder(Resolver *resolver, const Node *address);
/* The part of `holder` that `key` stands for. */
const Place *find_entry(Resolver *resolver, const Place *holder, const Node *key);
/* The same place whether or not anything is there; this one never fails. */
const Place *entry_place(Resolver *resolver, const Place *holder, const Node *key);

#endif
