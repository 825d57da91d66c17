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

/* A local variable that holds a secret. */
struct SecretLocal {
    const Variable *variable;
    const Block *block;
    /* These are the names of other locals. */
    const char *unaware;  /* Who did not know its value when it was made. */
    const char *waiting;  /* Who learns it only when `together` ends, or NULL. */
    const char *known;    /* What everybody last knew it as, if it is ever assigned; or NULL. */
    const char *guesses;  /* For rr_must_guess, or NULL if it cannot be guessed. */
    const char *real;     /* Itself, while a stand-in has taken its place. */
    DestinationList kept; /* The secret fields that hold the same by now; to reveal those reveals it. */
};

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

/* secrets.c */
const char *either_sides(Emitter *e, const char *a, const char *b);
bool is_block_open(const Emitter *e, const Block *declared);
const char *unaware_of_unit(Emitter *e, const Expr *expr);
const char *unaware_or_waiting(Emitter *e, const SecretLocal *local);
const char *stand_in_value(Emitter *e, const Variable *variable);
void add_secret_local(Emitter *e, const Variable *variable, const char *unaware);
bool is_written_choice(const Emitter *e, const Stmt *stmt);

#endif
