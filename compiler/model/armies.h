/* Army lists: the limits on a side or group, and the options that troops may take. */
#ifndef RAMROD_MODEL_ARMIES_H
#define RAMROD_MODEL_ARMIES_H

#include "model/model.h"

/* What a word of a list names: a special, a member, or else a field that is a flag or an amount. */
typedef struct {
    Rule *special;
    Member *member;
    Field *field;
} Listed;

/* Something that is added up over an army. */
typedef struct {
    Procedure *query;   /* Takes the side or group, and then any member of the limit's `each`. */
    const Field *field; /* NULL if it counts. */
    const char *names;  /* Of what it keeps to, as in "Veteran Foot or Horse"; may be empty. */
} Tally;

typedef struct {
    const Node *node; /* A NODE_LIMIT, NODE_TOTAL or NODE_NEED; NULL for a price that is only shown. */
    Tally counted;    /* A need's gives a flag. */
    Tally base;       /* What the ends are a share of, or so many per so many of; may have no query. */
    Expr *low, *high; /* Either may be NULL. */
    int32_t parts;    /* That the ends are shares of, or 0. */
    Expr *per;        /* May be NULL. */
    Family *each;     /* It holds for each of these members apart; may be NULL. */
} Limit;

typedef struct {
    Member *owner;
    LIST(Limit *) limits;
} Army;

typedef struct {
    const Node *node;
    Listed listed;
    int32_t most; /* That one unit may take. */
    Expr *price;  /* NULL if it is free. */
    Field *paid_in, *per;
} Pick;

typedef struct {
    const Node *node;
    LIST(Pick *) picks;
    int32_t most;    /* Different picks. */
    Listed replaced; /* All NULL unless a pick takes its place. */
} Offer;

typedef LIST(Offer *) OfferList;

struct ArmyLists {
    LIST(Army *) armies; /* Only if CheckOptions.with_armies, and then their queries are procedures. */
    LIST(const Field *) added_up; /* By any limit. */
    OfferList offers;             /* All of them. */
    OfferList *by_troop;          /* With those that it inherits; and last, those of a unit of no troop. */
};

const Member *troop_of_unit(const Ruleset *rules, const Member *unit);
OfferList offers_to(const Ruleset *rules, const Member *unit);
/* How many of it a unit or troop is declared with. */
int32_t times_held(const Ruleset *rules, const Member *holder, Listed listed);
/* How many more than its troop. */
int32_t times_taken(const Ruleset *rules, const Member *unit, const Pick *pick);
/* Whether its amounts are spoken of as points. */
bool is_price(const Field *field);

#endif
