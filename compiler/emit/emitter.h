/* What the emitter's files share. An expression becomes the text of a C expression with no side effects;
 * whatever it must do first (a loop, a throw, a call that may pause) is added to the function as lines. */
#ifndef RAMROD_EMIT_EMITTER_H
#define RAMROD_EMIT_EMITTER_H

#include "emit/emit.h"
#include "model/builtins.h"
#include "model/modifiers.h"

#define PLAIN_NUMBER ((Type){.kind = RR_TYPE_NUMBER})
/* An entry of a table from constants to their names. */
#define SPELT(constant) [constant] = #constant
#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))

typedef enum { BLOCK_FUNCTION, BLOCK_LOOP, BLOCK_BRANCH } BlockKind;

typedef struct Block {
    BlockKind kind;
    struct Block *outer;
    const struct Block *chain; /* The first branch of its if and elses. */
    size_t first, last;        /* Its lines. */
    int32_t depth, indent;
    int64_t cost_before;
} Block;

typedef struct {
    const char *name;
    int32_t slots; /* The int32_t that it takes on the stack. */
    size_t declared;
    LIST(size_t) uses;
    bool is_read;
} Local;

typedef enum { PAUSE_FOR_ANSWER, PAUSE_FOR_CHOICE, PAUSE_IN_CALL } PauseKind;

typedef struct {
    PauseKind kind;
    int32_t point;
    size_t line;
    const char *result; /* The local that resuming sets, or NULL. */
    const char *then;
    int32_t callee_stack;
    LIST(Local *) kept;
} Pause;

typedef struct {
    const char *text; /* NULL leaves the line out. */
    Span origin;
    Block *block;
    int32_t indent;
    Pause *pause;
} Line;

typedef struct SecretLocal SecretLocal;
typedef struct SecretFlow SecretFlow;

/* The C function being written. */
typedef struct {
    const Procedure *procedure; /* NULL for the module's own helpers. */
    bool is_question;           /* It only finds out whether the procedure's needs hold. */
    const char *nothing;        /* What it returns when it pauses. */
    LIST(Line *) lines;
    LIST(Local *) locals;
    LIST(Pause *) pauses;
    Table names, locals_by_name;
    Table variables, facts; /* C names, by Variable: of its value, and of what is known about its faces. */
    Block *block;
    Span origin;         /* Of the next line. */
    const Stmt *roll;    /* The let being worked out. */
    const Stmt *catcher; /* The STMT_BODY that results go to. */
    bool has_early_end;
    LIST(SecretLocal *) secret_locals;
    bool is_veiled; /* The lines being written see only what a chooser knows. */
    int32_t loop_site, points;
    int64_t cost; /* The most lines that can run without being counted as steps. */
} Function;

/* What is known of a procedure once it is written. */
typedef struct {
    const char *name, *question, *entry, *exported;
    int32_t stack;
    int64_t cost;
    bool is_asked;
} Routine;

typedef struct {
    const char *name; /* Of its struct of fields. */
    const char **members, **fields;
} FamilyNames;

typedef struct {
    RrSiteKind kind;
    const Node *node;
    const char *label, *target;
    const Rule *rule;
    Type type;
    RrOperation operation;
} Site;

typedef struct {
    Compilation *c;
    Arena *arena;
    const Ruleset *rules;
    const char *name;
    Function f;
    Table globals;
    Routine *routines;
    FamilyNames *families;
    SecretFlow *secrets; /* NULL if the rules have none. */
    const char **specials;
    Table site_numbers, effect_numbers, file_numbers, used_builtins;
    Text sites, effects, files, constants, prototypes, functions, plan_tables;
    int32_t site_count, effect_count, file_count, constant_count;
    int32_t set_words, max_options, stack;
    size_t kept_count;
    bool has_long_function;
} Emitter;

/* spelling.c */
const char *code(Emitter *e, const char *format, ...) PRINTF_LIKE(2);
const char *c_word(Emitter *e, const char *text);
const char *c_capitals(Emitter *e, const char *word);
const char *claim_name(Emitter *e, Table *taken, const char *word);
const char *c_string(Emitter *e, const char *text);
const char *c_comment(Emitter *e, const char *text);
const char *bracketed(Emitter *e, const char *text);
const char *negated(Emitter *e, const char *text);
bool is_simple(const char *text);
void add_item(Text *list, size_t *column, const char *item);

/* values.c */
bool is_in_state(const Family *family);
int32_t member_count(const Family *family);
const char *c_type(Type type);
int32_t slots_of(const Emitter *e, Type type);
const char *type_initialiser(Emitter *e, Type type);
const char *value_member(Type type);
const char *value_initialiser(Emitter *e, Type type, const char *text);
const char *set_initialiser(Emitter *e, const RrWord *words);
const char *constant_initialiser(Emitter *e, const Expr *constant);
const char *constant_code(Emitter *e, const Expr *constant);
const char *marker_of(Emitter *e, Type type, const char *marker);
const char *nothing_of(Emitter *e, Type type);
const char *first_part(Emitter *e, Type type, const char *text);

/* sites.c */
typedef struct {
    int32_t effect, site;
} RowNumbers;

int32_t add_site(Emitter *e, Site site);
int32_t site_at(Emitter *e, const Node *node);
int32_t add_effect(Emitter *e, const void *thing, RrEffectKind kind, const char *name);
RowNumbers number_row(Emitter *e, const Stmt *table, const Row *row);
int32_t effect_of(Emitter *e, const Rule *rule);
void count_effect(Emitter *e, const Rule *rule);

/* function.c */
void begin_function(Emitter *e, const Procedure *procedure, Type result);
Line *line(Emitter *e, const char *format, ...) PRINTF_LIKE(2);
Line *hold_line(Emitter *e);
Line *open_block(Emitter *e, BlockKind kind, const char *heading);
void open_if(Emitter *e, const char *condition);
Line *open_else(Emitter *e, const char *condition);
void close_block(Emitter *e);
void abandon_lines(Emitter *e, size_t first);
void open_region(Emitter *e);
void close_region(Emitter *e);
void open_loop(Emitter *e, const char *heading);
void close_endless_loop(Emitter *e, int32_t site);
void close_loop(Emitter *e, int64_t most_rounds, const char *rounds, const Node *node);
const char *new_local(Emitter *e, const char *name, int32_t slots, size_t declared);
const char *declare_raw(Emitter *e, const char *type, const char *name, int32_t slots, const char *value);
const char *declare(Emitter *e, Type type, const char *name, const char *value);
const char *declare_variable_as(Emitter *e, const Variable *variable, const char *value);
const char *hold(Emitter *e, Type type, const char *name, const char *value);
int32_t next_point(Emitter *e);
Pause *add_pause(Emitter *e, PauseKind kind, int32_t point, const char *result, const char *then);
void charge_function(Emitter *e, Line *charge, const Node *node);
int32_t end_function(Emitter *e, const char *heading);

/* liveness.c */
void find_uses(Emitter *e);
void find_kept(Emitter *e);

/* expressions.c, conditions.c, calls.c, narrowing.c, queries.c */
const char *emit_expr(Emitter *e, const Expr *expr);
const char *emit_present(Emitter *e, const Expr *expr);
const char *before_effects(Emitter *e, const Expr *expr, const char *text, uint32_t later_effects);
const char *field_place(Emitter *e, const Field *field, const char *owner);
bool is_unit_field(const Expr *expr, RrBuiltInField which);
Expr *standing_for(Emitter *e, const Expr *expr, const char *text);
Expr *named_copy(Emitter *e, const Expr *expr, const char *name);
const char *emit_condition(Emitter *e, const Expr *expr);
const char *emit_share(Emitter *e, const Expr *expr);
const char *emit_is_none(Emitter *e, const Expr *subject);
const char *emit_has(Emitter *e, const Expr *expr);
/* The flag, which counts as the rule's taking effect whenever it holds. */
const char *counted(Emitter *e, const char *flag, const Rule *rule);
const char *emit_conditional(Emitter *e, const Expr *expr);
const char *emit_spot(Emitter *e, const Expr *expr);
const char *emit_placed(Emitter *e, const Expr *unit);
const char *emit_call(Emitter *e, const Expr *call);
const char *emit_unmet_need(Emitter *e, const Expr *can);
const char *emit_builtin(Emitter *e, const Expr *call);
bool uses_builtin(const Emitter *e, const char *name);

/* `distance(from, to) <= reach`, however it was written. */
typedef struct {
    const Expr *from, *to, *reach;
    bool is_strict, is_reversed; /* It is <, or the opposite of what the rest says. */
} Nearness;

bool is_distance(const Expr *expr);
bool find_nearness(Emitter *e, const Expr *test, Nearness *nearness);
const char *emit_reach(Emitter *e, const Nearness *nearness);

/* A loop over the members of a set, or the numbers of a range, that meet a condition. */
typedef struct {
    const Expr *set, *condition;
    const Variable *variable;
    const Node *node;
    bool may_change;  /* The game, or a variable, may change between one member and the next. */
    const char *rest; /* The local that holds the members to come, once it is open. */
} Sweep;

bool is_written_list(const Expr *set);
const Expr *narrow_by_reach(Emitter *e, const Sweep *sweep);
const char *open_sweep(Emitter *e, Sweep *sweep);
/* The condition and the keys are worked out for every member before the first round. */
void open_sorted_sweep(Emitter *e, Sweep *sweep, ExprList keys);
void close_sweep(Emitter *e, const Sweep *sweep);
const char *emit_query(Emitter *e, const Expr *query);

/* dice.c, cards.c, modifiers.c */
const char *emit_dice(Emitter *e, const Expr *dice);
const char *emit_fact(Emitter *e, const Expr *fact);
const char *emit_random(Emitter *e, const Expr *call);
const char *emit_cards(Emitter *e, const Expr *call);
void declare_facts(Emitter *e, const Variable *roll);
void open_modifier(Emitter *e, const Modifier *modifier);
void close_modifier(Emitter *e, const Modifier *modifier);
int32_t modifier_site(Emitter *e, const Modifier *modifier, const char *target, Type type);
const char *emit_adjustment(Emitter *e, const ModifierList *modifiers, const char *target, const char *value,
                            Type type);
void apply_modifiers(Emitter *e, const Stmt *let, const ModifierList *modifiers, const char *part,
                     const char *value, Type type);
void emit_let(Emitter *e, const Stmt *let);

/* statements.c, lookups.c, choices.c, scores.c, examples.c, procedures.c */
void emit_statement(Emitter *e, const Stmt *stmt);
void emit_statements(Emitter *e, const StmtList *statements);
/* If the rows can be data, it opens one branch for them all. */
bool open_lookup(Emitter *e, const Stmt *stmt);
void emit_choice(Emitter *e, const Stmt *stmt);
const char *emit_score(Emitter *e, const Choice *choice, const char *ballot, const Option *option,
                       const char *rank);
const char *emit_declining_score(Emitter *e, const Choice *choice, const char *ballot);
int32_t best_score_of(const Choice *choice, const Option *option);
void emit_example_statement(Emitter *e, const Stmt *stmt);
void emit_return(Emitter *e, const char *value);
void emit_procedure(Emitter *e, const Procedure *procedure);
void emit_question(Emitter *e, const Procedure *procedure);

/* secret_flow.c, secret_state.c, secrets.c, secret_choices.c. Without secrets they add nothing. */
void find_secret_flow(Emitter *e);
void write_secret_state(Emitter *e, Text *type, size_t first, Text *start);
void write_secrets(Emitter *e, Text *out, Text *module);
void emit_secret_statements(Emitter *e, const StmtList *statements);
/* Between these, the sides in `unaware`, which may be NULL, are told of no dice, choices or calls. */
const char *begin_unheard(Emitter *e, const char *unaware);
void end_unheard(Emitter *e, const char *outer);
const char *unaware_of_choice(Emitter *e, const Stmt *stmt, const char *side);
/* The condition that no unit that the choice is about is hidden from the side, or NULL. */
const char *sees_all_concerned(Emitter *e, const Stmt *stmt, const char *side);
void emit_veil(Emitter *e, const char *side);
const Expr *as_chooser_sees(Emitter *e, const Expr *written, const Expr *real, const char *side);
void emit_unveil(Emitter *e);
void emit_real_test(Emitter *e, const Stmt *stmt, const Expr *source, const char *side, const char *chosen,
                    const char *unaware);
void note_secret_choice(Emitter *e, const Stmt *stmt, const char *unaware);
void note_secret_parameters(Emitter *e);
void emit_recalls(Emitter *e);

/* helpers.c, victory.c, plans.c, state.c, interface.c, descriptors.c */
void end_helper(Emitter *e, const char *heading);
const char *movement_callback(Emitter *e, const Procedure *procedure);
void emit_helpers(Emitter *e);
bool has_scores(const Ruleset *rules);
void emit_victory(Emitter *e);
void emit_plans(Emitter *e);
void write_plans(Emitter *e, Text *out, Text *module);
void write_members(Emitter *e, Text *out);
int32_t piles_of(const Emitter *e, const Family *deck);
void write_state(Emitter *e, Text *out);
void write_tables(Emitter *e, Text *out);
bool is_exported(const Procedure *procedure);
bool has_entry(const Procedure *procedure);
void write_entries(Emitter *e, Text *out);
const char *write_header(Emitter *e, const char *banner);
void write_descriptors(Emitter *e, Text *out);

#endif
