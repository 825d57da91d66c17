/* What the emitter's files on secrets share. */
#ifndef RAMROD_EMIT_SECRETS_H
#define RAMROD_EMIT_SECRETS_H

#include "emit/emitter.h"

/* A secret field, or the place of a unit that may be hidden, into which a value goes. */
typedef struct {
    const Field *field;
    const Expr *owner; /* NULL if it is the game's, or cannot be named where the value is made. */
    const Stmt *store;
    bool is_added; /* It only changes what was there. */
} Destination;

typedef LIST(Destination) DestinationList;

/* What is found out before any code is written. */
struct SecretFlow {
    bool has_hidden_units, has_together;
    Table destinations;    /* DestinationList, by Variable. */
    Table definitions;     /* The let or choice, by Variable. */
    Table is_written;      /* By the Variable of a choice that may be made inside `together`, and by Field. */
    Table may_hold_secret; /* By Variable. */
    Table ranges;          /* RrPattern, by Field. */
};

/* secret_flow.c */
bool is_guarded(const Emitter *e, const Field *field);
/* The field that an expression reads, with or without its modifiers, or NULL. */
const Field *field_read_by(const Expr *expr);
/* Calls back for the expression, and for each part whose value can be told from its own. */
void visit_carried(Expr *expr, void (*visit)(void *context, Expr *part), void *context);
DestinationList destinations_of(const Emitter *e, const Variable *variable);
/* What a call gives for an expression in its procedure, if that is a parameter or a constant; or NULL. */
const Expr *argument_for(const Expr *call, const Expr *parameter);
/* Its low end is RR_NONE unless the text shows what amounts it may take. */
RrPattern range_of_variable(const Emitter *e, const Variable *variable);

#endif
