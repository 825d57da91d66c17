/* What the checker's files share. It declares every name first, and then checks each procedure when it is
 * first called, which gives callers its type and finds recursion on the way. */
#ifndef RAMROD_CHECK_CHECKER_H
#define RAMROD_CHECK_CHECKER_H

#include "check/check.h"
#include "model/builtins.h"
#include "model/table.h"
#include "ramrod_inline.h"

enum {
    MAX_MEMBERS = 5000, /* Of units, of groups, and of areas. */
    MAX_TERRAINS = 64,
    MAX_ERRORS = 500, /* Each may look at every name for a suggestion. */
    MAX_PARAMETERS = 32,
    MAX_CHAINED = 1000, /* Conditions that hooks put on one place. */
    MAX_DEPTH = 1500,   /* Of statements, expressions and calls together. */
    MAX_WORK = 1500000  /* Expressions, with hooks and settings written out wherever they apply. */
};

/* The index of a group's one built-in field. */
enum { SIDE_OF_GROUP = 0 };

#define NO_TYPE ((Type){.kind = RR_TYPE_NOTHING})
#define NUMBER_TYPE ((Type){.kind = RR_TYPE_NUMBER})
#define HALVES_TYPE ((Type){.kind = RR_TYPE_HALVES})
#define DECIMAL_TYPE ((Type){.kind = RR_TYPE_DECIMAL})
#define LENGTH_TYPE ((Type){.kind = RR_TYPE_LENGTH})
#define ANGLE_TYPE ((Type){.kind = RR_TYPE_ANGLE})
#define FLAG_TYPE ((Type){.kind = RR_TYPE_FLAG})
#define POINT_TYPE ((Type){.kind = RR_TYPE_POINT})
#define SIZE_TYPE ((Type){.kind = RR_TYPE_SIZE})

typedef enum { UNCHECKED, BEING_CHECKED, CHECKED } Progress;

/* An entry of a rule, special or tactics, which names a place. */
typedef struct {
    const Node *node;
    Rule *rule;       /* NULL in tactics. */
    Tactics *tactics; /* NULL in a rule. */
    Member *only;     /* The troop, weapon, group or side that a field's address starts with. */
    bool used;
} Hook;

typedef LIST(Hook *) HookList;

/* What the first name of an address stands for: the hooks that start with it, and the places found in it. */
typedef struct {
    Name name;
    HookList hooks;
    HookList ignorers; /* Of a rule as a whole. */
    LIST(struct Place *) places;
} Owner;

/* A named place in an owner, kept for suggestions. */
typedef struct Place {
    const char *within; /* The key of the roll or choice that it is part of, or NULL. */
    Name name;
} Place;

typedef struct {
    Procedure procedure;
    Progress progress;
    bool failed, is_built_in;
    bool may_have_ended; /* A `result` or `stop` has been seen. */
    NodeList query;      /* The expressions of a PROCEDURE_QUERY. */
    Field *field;        /* That a PROCEDURE_READER reads. */
    HookList hooks;      /* Of a PROCEDURE_READER. */
} Draft;

typedef struct {
    const Node *node;
    Progress progress;
    Expr *constant;
} Setting;

typedef struct Scope {
    struct Scope *outer;
    VariableList variables;
} Scope;

/* Where the checker stands. */
typedef struct {
    Scope *scope;
    Draft *draft;
    Owner *owner;
    Member *place;       /* The side or group whose names come first. */
    StmtList *results;   /* The `result` statements so far. */
    Variable *result;    /* In an `after` trigger of a procedure. */
    Variable *each_unit; /* In the trigger of a special, where the procedure has no unit. */
    Variable *thrown;    /* The roll whose modifiers are being checked. */
    MemberList *areas;   /* That an example has laid. */
    int32_t loops, triggers;
    bool is_constant, needs_allowed, is_after_end, is_bare_example;
} Frame;

/* What mistakes have kept the parser and the resolver from reading. */
typedef struct {
    NodeList declarations;
    Table is_listed; /* By Node. */
    bool exists;
    bool is_anywhere; /* A variant has lost a whole statement, which might have changed anything. */
    bool to_names;    /* Some declared thing or field may be missing. */
    bool to_data;     /* Some stated value may be. */
} Damage;

/* Who has a name that a scenario shares with its rules, in the order in which they are tried. */
typedef enum { NAMES_AS_WRITTEN, RULES_NAMES_FIRST, BUILT_INS_FIRST } NamePrecedence;

/* A place where a declaration took a name from something else. */
typedef struct {
    const Node *use, *declaration;
} Clash;

/* How much had been reported, so that what follows can be taken back. */
typedef struct {
    size_t diagnostics, errors, warnings, faults;
} FaultMark;

typedef struct {
    Compilation *c;
    Arena *arena;
    Ruleset *rules;
    const CheckOptions *options;
    Frame frame;
    Damage damage;
    size_t faults;    /* Grows with each error and failed expression, reported or not. */
    size_t held_back; /* Errors. */
    Table types;      /* Family */
    Table members;    /* MemberList */
    Table settings;   /* Setting */
    Table dice;       /* Die */
    Table procedures; /* Draft */
    Table values;     /* Draft */
    Table rule_names; /* Rule */
    Table tactics;    /* Tactics */
    Table bare_names; /* The Node of each setting, value and die */
    Table owners;     /* Owner */
    LIST(Draft *) drafts;
    LIST(Owner *) all_owners;
    LIST(Setting *) all_settings;
    ProcedureList unused_examples; /* Those that were checked, but are not to be run. */
    NodeList common_grants;        /* Each `has` in unit { }. */
    Member *stand_ins[2];
    Family *steps; /* The type of a unit's `step`, once the rules have asked for one. */
    const Node *first_use_of_cells;
    Progress victory_progress;
    NamePrecedence precedence;
    LIST(Clash) clashes;
    bool fields_hide_built_ins;
    int32_t depth, fresh_units, fresh_groups;
    int64_t work, metric_lengths;
    bool is_argument; /* Of `odds`, whose dice meet their limits only if they are thrown. */
    bool is_deployed; /* Every unit has its starting place. */
    bool gave_up, has_too_many_units;
} Checker;

/* types.c */
Type member_type(Family *family);
Type set_type(Family *family);
Type built_in_type(const Checker *k, RrBuiltInFamily which);
bool is_a(const Checker *k, Type type, RrBuiltInFamily which);
bool is_scalar(Type type);
bool is_force(const Family *family);
bool changes_in_play(const Family *family);
bool find_built_in_type(const Checker *k, const char *key, Type *type);
bool find_type(Checker *k, const Node *name, Type *type);
Type check_type(Checker *k, const Node *name);

/* faults.c */
void survey_damage(Checker *k);
bool is_damaged(const Checker *k, const Node *declaration);
Diagnostic *report_fault(Checker *k, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Diagnostic *report_missing(Checker *k, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
FaultMark mark_faults(const Checker *k);
/* Gives the first error among them, or NULL. */
const Diagnostic *take_back_faults(Checker *k, FaultMark mark);
Expr *error_expr(Checker *k, const Node *node);
Expr *reject(Checker *k, const Node *node, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
Expr *reject_without_grid(Checker *k, const Node *node, const char *hint, const char *message);

/* build.c */
bool failed(const Expr *expr);
bool is_constant(const Expr *expr);
bool is_known(const Expr *expr);
bool enter_depth(Checker *k, const Node *node);
Expr *new_expr(Checker *k, ExprKind kind, Type type, const Node *node);
Expr *new_constant(Checker *k, Type type, int64_t whole, const Node *node);
Expr *member_constant(Checker *k, const Member *member, const Node *node);
Expr *variable_expr(Checker *k, Variable *variable, const Node *node);
Expr *field_expr(Checker *k, Expr *owner, Field *field, const Node *node);
Expr *unary(Checker *k, ExprKind kind, Type type, Expr *operand, const Node *node);
Expr *binary(Checker *k, Operator op, Type type, Expr *a, Expr *b, const Node *node);
Expr *scale(Checker *k, Type type, Expr *a, Expr *times, Expr *over, Rounding rounding, const Node *node);
Expr *either_value(Checker *k, Expr *condition, Expr *then, Expr *otherwise);
/* Over a set, with a variable of its own; the caller adds any condition and value. */
Expr *new_query(Checker *k, Query query, Expr *set);
/* Names a value, if it needs one, so that it can be looked at twice and worked out once. */
Expr *stand_in_for(Checker *k, Expr *value, const char *name);
Expr *with_stand_in(Checker *k, Expr *value, const Expr *stand_in, Expr *body);
Expr *both(Checker *k, Expr *a, Expr *b);
Expr *either(Checker *k, Expr *a, Expr *b);
Expr *negation(Checker *k, Expr *a);
Expr *internal(Checker *k, const char *name, Expr *a, Expr *b, const Node *node);
Stmt *add_statement(Checker *k, StmtList *out, StmtKind kind, const Node *node);
void add_action(Checker *k, StmtList *out, Expr *action);

/* conversions.c */
Expr *try_convert(Checker *k, Expr *expr, Type type);
Expr *convert(Checker *k, Expr *expr, Type type);
bool unify(Checker *k, Expr **a, Expr **b);

/* scopes.c */
void open_scope(Checker *k);
void close_scope(Checker *k);
Variable *new_variable(Checker *k, Name name, Type type, const Node *node);
Variable *declare_variable(Checker *k, Name name, Type type, const Node *node);
void enter_variable(Checker *k, Variable *variable);
Variable *find_variable(const Checker *k, const char *key);

/* names.c */
Name plain_name(Checker *k, const char *text);
Member *find_member(const Checker *k, const Family *family, const char *key);
Member *require_member(Checker *k, const Family *family, const Node *name);
Rule *require_special(Checker *k, Name name);
/* A local, a setting, a value, a die or a field of the game. */
bool names_a_non_member(Checker *k, const char *key);
bool is_shared_name(const Checker *k, const Node *node);
const Node *naming_in(const Procedure *procedure, const char *key);
bool names_a_value(Checker *k, const Node *use);
Expr *check_setting(Checker *k, Setting *setting, const Node *use, Type expected);
Expr *check_name(Checker *k, const Node *node, Type expected);
const Builtin *find_property(const Checker *k, const Family *family, const char *key);
Expr *check_dot(Checker *k, const Node *node, bool as_stored);
void report_unknown_field(Checker *k, const Family *family, Name name);

/* unit_words.c. NULL, unless `unit is word` is a mistake that it knows how to put right. */
Expr *reject_unit_word(Checker *k, const Expr *unit, const Node *word);

/* namesakes.c. What gives way is passed over at that use of its name, for the rules' own meaning. */
int32_t direction_called(const char *key); /* In degrees, or RR_NONE. */
bool rules_have_value(const Checker *k, const char *key);
bool gives_way(Checker *k, const Node *use, const Node *declaration);
bool value_gives_way(Checker *k, const Node *use, const Node *declaration);
bool field_gives_way(Checker *k, const Node *use, const Field *field);
bool is_spelt_as_direction(Checker *k, const Node *use);
void warn_of_place_taken_for_direction(Checker *k, const Node *use);
void warn_of_clashes(Checker *k);

/* expressions.c, arithmetic.c, conditions.c, dice.c, faces.c, cards.c, calls.c, queries.c */
Expr *check_expr(Checker *k, const Node *node, Type expected);
Expr *check_value(Checker *k, const Node *node, Type expected);
Expr *check_as(Checker *k, const Node *node, Type type);
Expr *check_pure(Checker *k, const Node *node, Type type, const char *what);
Expr *require_pure(Checker *k, Expr *expr, const char *what);
Expr *check_constant(Checker *k, const Node *node, Type expected, bool must_match);
Expr *check_arithmetic(Checker *k, const Node *node, Type expected, Rounding rounding);
Expr *check_rounded(Checker *k, const Node *node);
Expr *check_sign(Checker *k, const Node *node, Type expected);
Expr *check_pair(Checker *k, const Node *node, Type type, Expr *a, Expr *b);
Expr *add_or_subtract(Checker *k, Operator op, Expr *a, Expr *b, const Node *node);
Expr *check_comparison(Checker *k, const Node *node);
Expr *check_logic(Checker *k, const Node *node);
Expr *check_is_in(Checker *k, const Node *node);
Expr *same_member(Checker *k, Expr *a, Expr *b, const Node *node);
/* The one field of a unit that holds that type, as it is read; NULL if there is none, or this is no unit. */
Expr *held_by_unit(Checker *k, Expr *unit, Type type, const Node *node);
Expr *new_range(Checker *k, Type of, Expr *low, Expr *high, bool exclusive, const Node *node);
Expr *check_range(Checker *k, const Node *node, Type of);
Expr *check_pattern(Checker *k, const Node *node, Type of);
Expr *check_match(Checker *k, Expr *subject, const Node *pattern, ExprList *patterns);
Expr *check_dice(Checker *k, const Node *node);
Expr *throw_of(Checker *k, Die *die, const Node *node);
Expr *rolled(Checker *k, Expr *expr);
Expr *as_dice(Checker *k, const Expr *expr);
Expr *check_each(Checker *k, const Node *node);
Expr *check_kept_dice(Checker *k, const Node *call);
Expr *check_natural(Checker *k, const Node *call);
Expr *check_tally(Checker *k, const Node *call);
Expr *check_alike(Checker *k, const Node *call);
Expr *check_extreme_face(Checker *k, const Node *call);
Expr *check_hand(Checker *k, const Node *call);
Expr *check_cards(Checker *k, const Node *call);
void claim_pools(Variable *roll, Expr *value);
Expr *check_call(Checker *k, const Node *node);
Expr *check_can(Checker *k, const Node *node);
Expr *call_of(Checker *k, Procedure *procedure, Expr *a, Expr *b, const Node *node);
Expr *can_of(Checker *k, const Expr *call);
Expr *builtin_expr(Checker *k, const Builtin *builtin, const Node *node);
Type argument_type(Checker *k, char letter, const Expr *argument);
void require_traits(Checker *k, uint32_t traits, const Node *node);
bool has_arguments(Checker *k, const Node *call, size_t least, size_t most, const char *example);
Expr *check_set(Checker *k, const Node *node);
Expr *check_counting(Checker *k, const Node *range);
Expr *check_query(Checker *k, const Node *node, Query query);
Expr *check_aggregate(Checker *k, const Node *call, Query query);

/* statements.c, modifiers.c, choices.c, tables.c, procedures.c, odds_queries.c, examples.c */
void check_statement(Checker *k, const Node *node, StmtList *out);
void check_block(Checker *k, const Node *block, StmtList *out);
void add_result(Checker *k, Expr *value, const Node *node, StmtList *out);
void add_assignment(Checker *k, Expr *target, Expr *value, const Node *node, StmtList *out);
Expr *need_condition(Checker *k, const Node *need);
Expr *set_aside(Checker *k, Expr *value, const char *name, StmtList *out);
void add_gain(Checker *k, Expr *unit, const Node *node, StmtList *out);
const char *address_here(Checker *k, Name name);
void check_let(Checker *k, const Node *node, StmtList *out);
void check_modifiers(Checker *k, Stmt *let, const NodeList *own, const HookList *hooks, const char *place);
Tactics *base_tactics(const Checker *k, const Tactics *tactics);
void check_choice(Checker *k, const Node *node, StmtList *out);
void check_rows(Checker *k, Expr *subject, const Node *node, const NodeList *rows, StmtList *out);
void check_chart(Checker *k, const Node *chart, StmtList *out);
Draft *new_draft(Checker *k, ProcedureKind kind, Name name, const Node *node);
bool is_sound_since(const Checker *k, const Procedure *procedure, size_t faults);
bool require_procedure(Checker *k, Procedure *procedure, const Node *use);
void finish_deployment(Checker *k, StmtList *out);
void require_victory(Checker *k, const Node *use);
void check_odds_queries(Checker *k);
Expr *check_values_asked(Checker *k, NodeList nodes);
ArgumentChecker *new_argument_checker(const Checker *k);
void check_examples(Checker *k);
void check_example_statement(Checker *k, const Node *node, StmtList *out);
Expr *fresh_unit(Checker *k, Expr *troop);

/* grid_cells.c, cell_lists.c, stacks.c */
void declare_cells(Checker *k);
bool require_cells(Checker *k, const Node *use);
bool is_cell(Type type);
Expr *check_cell_part(Checker *k, const Node *node, Expr *spot, Field **field);
void list_cells(Checker *k);
void check_listed_cells(Checker *k, const Node *entry, RrAreaInfo *shape);
void check_cell_sides(Checker *k, const Node *entry, RrAreaInfo *shape);
void warn_of_sidestep(Checker *k, const Expr *call);
void check_starting_stacks(Checker *k);

/* limits.c, offers.c */
void check_limits(Checker *k);
void check_offers(Checker *k);
/* `holder` is as in "a troop". */
void reject_entry(Checker *k, const Node *entry, const char *holder);

/* ranks.c, sorting.c */
bool has_ranks(Type type);
/* These two leave any other type alone. A rank counts from 0, and one beyond either end stops there. */
Expr *rank_of(Checker *k, Expr *value);
Expr *member_at_rank(Checker *k, Type type, Expr *rank);
Expr *step_rank(Checker *k, Operator op, Expr *value, Expr *steps, const Node *node);
Expr *compare_ranks(Checker *k, const Node *node, Expr *a, Expr *b);
Expr *match_ranks(Checker *k, Expr *subject, const Node *range, ExprList *patterns);
void check_sorting(Checker *k, const Node *keys, Stmt *loop);

/* equipment.c */
void declare_extras(Checker *k);
/* An item of a list, without any count. */
const Node *listed_thing(const Node *item);
/* As many times as the item says. False after an error. */
bool add_to_list(Checker *k, Expr *set, Expr *value, const Node *item);
Expr *as_original(Checker *k, Expr *value);
/* Asks about the pieces of a member that a set holds. */
Expr *ask_about_member(Checker *k, Query query, Expr *set, Expr *member);
/* To take away a member is to take one piece of it, whichever is left. */
Expr *pieces_to_take(Checker *k, Expr *set, Expr *taken);

/* plans.c, steering.c */
bool declares_plans(const Checker *k);
void check_plans(Checker *k);
Type step_type(Checker *k, const Node *use);
void find_steering(Arena *arena, Ruleset *rules);

/* secrets.c */
void check_secret_declarations(Checker *k);
void check_together(Checker *k, const Node *node, StmtList *out);
Expr *check_reveal(Checker *k, const Node *call);
void find_secrets(Ruleset *rules);

/* hooks.c, stray_hooks.c */
const NodeList *address_of(const Hook *hook);
const char *key_at(const Hook *hook, size_t place);
bool same_key(const char *a, const char *b);
Owner *owner_called(Checker *k, Name name);
void index_hooks(Checker *k);
void note_place(Checker *k, const char *within, Name name);
HookList hooks_at(Checker *k, NodeKind kind, const char *place, const char *part);
Expr *hook_applies(Checker *k, const Hook *hook, const Node *condition, Expr **own_condition);
Expr *bearer_of(Checker *k, const Expr *weapon);
Expr *any_hook_applies(Checker *k, const HookList *hooks);
Expr *allowing(Checker *k, Expr *condition, const char *place, const char *part);
Expr *not_forbidden(Checker *k, const char *place, const char *part);
void weave_triggers(Checker *k, NodeKind kind, const char *place, StmtList *out);
void report_unused_hooks(Checker *k);

/* things.c, fields.c, cells.c, forces.c, ground.c, analysis.c */
Family *new_family(Checker *k, FamilyKind kind, Name name, const Node *node);
Member *add_member(Checker *k, Family *family, Name name, const Node *node);
Member *outcome_called(Checker *k, const Node *name);
void declare_things(Checker *k);
void reserve_spares(Family *family, int32_t count);
void declare_built_in_fields(Checker *k);
void declare_fields(Checker *k);
/* A built-in field that is added only when the rules turn out to need it. */
Field *add_late_field(Checker *k, Family *family, Name name, Expr *initial);
void read_roster_cells(Checker *k);
bool give_values(Checker *k);
void give_member_values(Checker *k, Member *member);
void declare_forces(Checker *k);
void deploy_forces(Checker *k);
bool is_layout_entry(const Checker *k, const Node *entry);
Expr *check_board(Checker *k, const Node *node);
void check_table_and_grid(Checker *k);
RrPoint check_point(Checker *k, const Node *node);
void check_area_shape(Checker *k, Member *area);
bool is_shape_entry(const Checker *k, const Node *entry);
/* False if the entry is not a terrain's look. */
bool check_look(Checker *k, const Member *member, const Node *entry);
void analyse_use(Ruleset *rules);

/* heights.c, carrying.c, groups.c, table_warnings.c */
bool is_height_entry(const Family *family, const Node *entry);
void declare_heights(Checker *k);
void check_terrain_heights(Checker *k);
void check_area_heights(Checker *k, Member *area);
/* As find_field, but a unit's `carrier` is added if that is what is wanted. */
Field *field_or_carrier(Checker *k, const Family *family, const char *key);
bool require_carrier(Checker *k, const Node *use);
/* A roster's column called Carrier is only printed, unless the rules ask about passengers. */
void admit_carrier_column(Checker *k);
void seat_passengers(Checker *k);
Expr *property_of(Checker *k, Expr *owner, const char *name);
/* Whether a unit is one of a side or a group, at any depth. */
Expr *belongs_to(Checker *k, Expr *unit, Expr *force, const Node *node);
/* What a function does for a group or a set of units, or NULL. It may put the arguments in another order. */
const Builtin *builtin_for_several(Checker *k, const Builtin *builtin, ExprList *arguments);
/* A unit or a group, which are what can have specials. */
Expr *check_holder(Checker *k, const Node *node);
Expr *has_special(Checker *k, Expr *holder, Rule *special, const Node *node);
void add_group_gain(Checker *k, Expr *group, const Node *node, StmtList *out);
void warn_about_the_table(Checker *k);

#endif
