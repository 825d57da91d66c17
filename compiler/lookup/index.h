/* What each name in the text stands for, as far as the rules could be read. */
#ifndef RAMROD_LOOKUP_INDEX_H
#define RAMROD_LOOKUP_INDEX_H

#include "check/check.h"
#include "lookup/addresses.h"
#include "model/builtins.h"

typedef enum {
    SORT_LOCAL,
    SORT_VALUE, /* A setting, a die, or a let outside any procedure. */
    SORT_FIELD,
    SORT_MEMBER,
    SORT_TYPE,
    SORT_PROCEDURE,
    SORT_RULE,
    SORT_TACTICS,
    SORT_LABEL, /* Of a modifier, a need, a phase, an example and the like. */
    SORT_KEYWORD,
    SORT_FILE
} Sort;

/* Something that has a name. All after its name may be missing. */
typedef struct {
    Sort sort;
    const char *noun;
    Name name; /* Where it is declared; nowhere if it is built in. */
    const Node *node;
    Type type;
    const Member *member;
    const Field *field;
    const Procedure *procedure;
    const Builtin *builtin;
} Meaning;

typedef LIST(const Meaning *) MeaningList;

/* A name in the text, which may be the declaration itself. In a hook, one name may have several meanings. */
typedef struct {
    Span span;
    const Meaning *meaning;
    const char *suffix; /* The " 3" of "Lancer 3", or "". */
    bool is_bare;       /* It is in a roster, or in braces after `say`, and so takes no quotes. */
} Mention;

typedef LIST(const Mention *) MentionList;

typedef struct {
    const Node *rule, *hook;
    const Address *address;
} PlacedHook;

typedef struct {
    Arena *arena;
    const Ruleset *rules;
    AddressList addresses;
    MeaningList globals; /* All that can be named from anywhere, and the fields. */
    MentionList mentions;
    LIST(const PlacedHook *) hooks;
    Table by_key, by_declaration, by_place, by_address, types;
} Index;

const Index *make_index(Arena *arena, const Ruleset *rules, const CheckedNodes *checked);

/* Those of the name that the offset is in, or else just after. */
MentionList mentions_at(const Index *index, Arena *arena, const Source *source, uint32_t offset);
/* Of those, the one that says most; NULL if there are none. */
const Mention *best_mention(MentionList mentions);
/* NULL if nothing is declared by a name that starts there. */
const Meaning *declared_at(const Index *index, Span span);
MeaningList globals_called(const Index *index, const char *key);
/* Those that the keys spell out. A troop or a weapon may stand before one of its fields. */
AddressList addresses_called(const Index *index, Arena *arena, StringList keys);
/* The spans of a roster are in a copy of its source, which has landmarks. Either may be NULL. */
bool same_source(const Source *a, const Source *b);
/* Either may be NULL, and then they are not the same. */
bool same_text(const char *a, const char *b);
/* The family whose fields a member of this one has. */
const Family *holder_of_fields(const Ruleset *rules, const Family *family);

#endif
