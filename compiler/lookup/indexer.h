/* What the files that make an index share. */
#ifndef RAMROD_LOOKUP_INDEXER_H
#define RAMROD_LOOKUP_INDEXER_H

#include "lookup/index.h"

/* index.c */
/* Gives the first meaning that was declared in that place, or that is built in with that noun and name. */
const Meaning *declare_meaning(Index *index, Meaning meaning);
const Meaning *meaning_of_variable(Index *index, const Variable *variable);
const Meaning *meaning_of_field(Index *index, const Field *field);
const Meaning *meaning_of_node(Index *index, const Node *node);
/* Does nothing if the meaning is NULL. */
void add_mention(Index *index, Name name, const Meaning *meaning);
/* NULL if there are none. */
const MentionList *mentions_of_name(const Index *index, Name name);
/* What the checker made of it; nothing if it did not get there. */
Type checked_type(const Index *index, const Node *node);

/* mentions.c */
void mention_unchecked_names(Index *index);

#endif
