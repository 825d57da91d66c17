/* Every place in the rules that a rule, a special or tactics can name. */
#ifndef RAMROD_LOOKUP_ADDRESSES_H
#define RAMROD_LOOKUP_ADDRESSES_H

#include "model/model.h"

typedef enum {
    HOOK_MODIFY = 1 << 0,
    HOOK_BEFORE = 1 << 1,
    HOOK_AFTER = 1 << 2,
    HOOK_ALLOW = 1 << 3,
    HOOK_FORBID = 1 << 4,
    HOOK_IGNORE = 1 << 5,
    HOOK_SCORE = 1 << 6, /* These two are for tactics. */
    HOOK_TRY = 1 << 7
} HookBit;

enum { MOST_STEPS = 3 };

typedef struct {
    Name steps[MOST_STEPS]; /* One that nobody wrote, such as `dice`, has no span. */
    size_t count;
    const char *noun; /* "roll", "option" */
    uint32_t hooks;   /* HookBit */
    const Node *node; /* What the last step names, or NULL. */
    Type type;
    const Stmt *stmt;           /* Of a roll, a let or a choice, once it has been checked. */
    const Procedure *procedure; /* That it lies in, or NULL. */
} Address;

typedef LIST(Address *) AddressList;

/* In the order of the rules. Two places may share an address, and then a hook is on both. */
AddressList list_addresses(Arena *arena, const Ruleset *rules);
/* `volley.fire."Long range"` */
const char *address_text(Arena *arena, const Address *address);
/* "modify", "score" */
StringList hook_verbs(Arena *arena, uint32_t hooks);
/* The HookBit of such a word, or 0. */
uint32_t hook_called(const char *key);

#endif
