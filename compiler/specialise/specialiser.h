/* What the specialiser's files share. The rules are gone through again until a pass learns nothing: each
 * finds more that play can change, and more that tells one unit or card from another. */
#ifndef RAMROD_SPECIALISE_SPECIALISER_H
#define RAMROD_SPECIALISE_SPECIALISER_H

#include "model/builtins.h"
#include "model/modifiers.h"
#include "specialise/specialise.h"

/* A value of the rules. Zeroed, it is 0. */
typedef struct {
    Register parts[4];      /* As in an RrValue. */
    Register *members;      /* Of a set: a flag for each member of the family. */
    const bool *candidates; /* Of a member: those that it may be, or NULL for any. */
    bool is_variable;       /* Its registers may be written later. */
} Term;

/* One number that each member of a family has: part of a field, a place in a set, or copies in a pile. */
typedef struct {
    const void *thing;
    int32_t part;
    const Family *family;
    int32_t *starts;
    bool *can_change, is_read, is_a_field;
    Register *registers; /* In this pass; 0 until they are needed. */
    bool is_dealt;       /* A pile whose like cards have been put together in this pass. */
} Trait;

/* A loop or a procedure, which statements can leave early. */
typedef struct Exit {
    struct Exit *outer; /* NULL for a procedure. */
    Register is_taken;
    int32_t uses;
    /* The rest are for a procedure. */
    const Code *top;
    Type type;
    Term result;
    bool is_question; /* Its result is whether its needs hold. */
    bool is_over;     /* It has certainly ended. */
} Exit;

/* Code that is being written apart, to become a branch or a block. */
typedef struct {
    Code code, *outer;
    size_t held;
} Aside;

typedef struct {
    Arena *arena; /* Of this pass. */
    const Ruleset *rules;
    const RrGame *game;
    RemovedUnits removed_units;
    Program *program;
    Code *code;
    Registers constants;
    Table variables, facts; /* By Variable: its Term, and the results of its throws. */
    Exit *exit;
    const Stmt *roll; /* The let being worked out. */
    LIST(Term) held;  /* The units and sets of units that the code has in hand. */
    int32_t unit_picks;
    int32_t reading; /* Above zero inside the modifiers of a field. */
    size_t size, depth, visits;
    bool is_too_large;

    Arena *lasting; /* For what is learnt. */
    LIST(Trait *) traits;
    bool **stands_apart; /* By family and member: the rules may treat it unlike its fellows. */
    bool has_learnt;
} Specialiser;

/* code.c */
Register fresh_register(Specialiser *s, Holding holds, int32_t start);
Register constant_register(Specialiser *s, int32_t value);
bool is_fixed(const Specialiser *s, Register at);
int32_t fixed_value(const Specialiser *s, Register at);
Instruction *put_instruction(Specialiser *s, Instruction instruction);
Register put_three(Specialiser *s, Calculation calculation, Register a, Register b, Register c);
Register put_two(Specialiser *s, Calculation calculation, Register a, Register b);
Register put_not(Specialiser *s, Register flag);
Register put_is(Specialiser *s, Register at, int32_t value);
Register put_fits(Specialiser *s, Register value, Term pattern);
/* Leaves alternatives with a gap, which have no ends, to the module. */
Term require_range(Specialiser *s, Term pattern);
/* The value that it has now. */
Register put_reading(Specialiser *s, Register at);
void put_copy(Specialiser *s, Register to, Register from);
void put_addition(Specialiser *s, Register to, Register amount);
void put_requirement(Specialiser *s, Register flag);
/* For what only the module can do. */
Term put_unknown(Specialiser *s, Type type);
void begin_aside(Specialiser *s, Aside *aside);
Code end_aside(Specialiser *s, Aside *aside);
void put_code(Specialiser *s, Code code);
/* As a block, if it has chance or a loop in it. */
void put_block(Specialiser *s, Code code);
void put_if(Specialiser *s, Register condition, Code then, Code otherwise);
/* The value of one branch or the other. */
Term put_either(Specialiser *s, Register condition, Type type, Code codes[2], const Term terms[2]);

size_t family_size(const Family *family);
size_t width_of(Type type);
Term whole_term(Register at);
Term constant_term(Specialiser *s, Type type, RrValue value);
/* None, no or the empty set. */
Term absent_term(Specialiser *s, Type type);
Term variable_term(Specialiser *s, Type type, Term start);
Term read_term(Specialiser *s, Type type, Term term);
void assign_term(Specialiser *s, Type type, Term variable, Term value);

/* members.c */
bool may_be_member(const Specialiser *s, Term term, size_t member);
Register put_is_member(Specialiser *s, Term term, size_t member);
/* by_member[term], or else `otherwise`. */
Register put_lookup(Specialiser *s, Term term, const Register *by_member, size_t count, Register otherwise);
Term recast_field(Specialiser *s, const Expr *expr);
void recast_field_assignment(Specialiser *s, const Stmt *stmt, const Expr *addition);
Register recast_has(Specialiser *s, const Expr *expr);
void recast_gain(Specialiser *s, const Stmt *stmt);
Register put_has_gone(Specialiser *s, size_t unit);
/* False if it is no built-in about units and their sides. */
bool recast_unit_builtin(Specialiser *s, const Expr *call, Term *term);
Trait *find_trait(Specialiser *s, const void *thing, int32_t part, const Family *family, bool *is_new);
Register trait_register(Specialiser *s, Trait *trait, size_t member);

/* likeness.c */
bool is_of_units(Type type);
void set_apart(Specialiser *s, const Family *family, int32_t member);
void set_all_apart(Specialiser *s, Type type);
void set_members_apart(Specialiser *s, Type type, Term set);
void hold_units(Specialiser *s, Type type, Term term);
/* Whether the rounds of a loop do the same in any order. */
bool rounds_commute(const Specialiser *s, const Code *rounds, size_t count);

typedef struct {
    int32_t value;
    Register weight, score;
} Candidate;

typedef LIST(Candidate) Candidates;

Term put_pick(Specialiser *s, Type type, Candidates candidates, int32_t choice_site);
/* Swaps like units towards one order, so that it does not matter which of them was hurt. */
void put_sorting(Specialiser *s);
Term recast_cards(Specialiser *s, const Expr *call);

/* expressions.c, queries.c, rolls.c */
Term recast_expr(Specialiser *s, const Expr *expr);
/* A value that must not be none. */
Term recast_present(Specialiser *s, const Expr *expr);
/* The value where the condition holds, and elsewhere `otherwise`. */
Term recast_where(Specialiser *s, Register condition, const Expr *expr, bool must_be_present, Term otherwise);
/* Both, where the second may be NULL. */
Register recast_and(Specialiser *s, Register first, const Expr *second);
void bind_variable(Specialiser *s, const Variable *variable, Term value);
Term recast_query(Specialiser *s, const Expr *query);
Term recast_dice(Specialiser *s, const Expr *dice);
Register recast_fact(Specialiser *s, const Expr *fact);
void recast_let(Specialiser *s, const Stmt *let);

/* loops.c */
typedef void RoundWriter(Specialiser *s, const void *context);
/* Goes through the numbers of a range, binding the variable for each round. */
void recast_counting(Specialiser *s, const Expr *range, const Variable *variable, RoundWriter *write,
                     const void *context);
/* The members that a set may have, in the order in which a loop takes them; or false. */
typedef LIST(size_t) Order;
bool order_of_members(Specialiser *s, const Expr *source, Term set, Order *order);
void recast_for(Specialiser *s, const Stmt *stmt);
void recast_while(Specialiser *s, const Stmt *stmt);

/* statements.c, choices.c */
void recast_statements(Specialiser *s, const StmtList *statements);
/* Runs them only where the condition holds. */
void recast_statements_if(Specialiser *s, Register condition, const StmtList *statements);
Term recast_call(Specialiser *s, const Procedure *procedure, const Term *arguments, bool is_question);
void recast_choice(Specialiser *s, const Stmt *stmt);

#endif
