/* The checked rules: typed, with every name resolved and every hook woven in where it applies. The C
 * emitter, the proofreader, the diff and the printer all read this, and none of them changes it. */
#ifndef RAMROD_MODEL_MODEL_H
#define RAMROD_MODEL_MODEL_H

#include "ramrod_module.h"
#include "resolve/resolve.h"

typedef struct Family Family;
typedef struct Member Member;
typedef struct Field Field;
typedef struct Rule Rule;
typedef struct Variable Variable;
typedef struct Procedure Procedure;
typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct ArmyLists ArmyLists; /* See armies.h. */
typedef struct Modifier Modifier;

typedef LIST(Member *) MemberList;
typedef LIST(Variable *) VariableList;
typedef LIST(Procedure *) ProcedureList;
typedef LIST(Expr *) ExprList;
typedef LIST(Stmt *) StmtList;
typedef LIST(Modifier *) ModifierList;

/* RR_TYPE_NOTHING is also the type of a bare `none`, and of anything that had an error. */
typedef struct {
    RrTypeKind kind;
    RrTypeKind of;  /* What a pattern matches, or dice give. */
    Family *family; /* Of a member or a set. */
} Type;

/* ---- Things: units, sides, weapons, kinds and the rest are all families of members with fields. ---- */

struct Field {
    Name name;
    const Node *node; /* NULL if built in. */
    Family *family;
    int32_t index;
    Type type;
    Expr *initial; /* A constant. */
    bool lapses, is_band;
    bool is_read, is_written, keeps_start, optional;
    /* The procedure that applies modifiers as it is read, or NULL. It takes the owner and then,
     * if a special modifies this field of a weapon, the unit that bears it. */
    Procedure *reader;
    bool asks_bearer;
    Rule *special; /* If this is the flag that says whether a group has that. */
};

/* A value that a declaration states. */
typedef struct {
    Field *field;
    Expr *value; /* A constant. */
    const Node *node;
} Entry;

/* A `has` or `has no` that a declaration states. */
typedef struct {
    Rule *special;
    bool has;
    const Node *node;
} Grant;

struct Member {
    Name name;        /* One of many figures has its number added: "Lancer 3". */
    const Node *node; /* NULL if built in. */
    Family *family;
    int32_t index;
    Member *parent;        /* A troop's base; the group or side round a unit or group. */
    LIST(Entry *) entries; /* A side's or group's may be for its units. */
    LIST(Grant *) grants;
    Expr **values;         /* By field, after all inheritance; a troop's are by unit field. */
    bool *specials;        /* By special, for a unit or troop. */
    int32_t copies;        /* Of a card. */
    MemberList symbols;    /* Of a face that carries several. */
    RrAreaInfo shape;      /* Of an area. */
    RrAreaHeights heights; /* Of an area or a terrain. */
    bool is_spare;         /* A stand-in side, an example's area or an extra: no part of the scenario. */
    MemberList extras; /* Its second and later pieces, for sets such as [2 x MG]; see check/equipment.c. */
    Member *original;  /* Of an extra. */
};

typedef enum {
    FAMILY_BUILT_IN,
    FAMILY_KIND,
    FAMILY_DECK,
    FAMILY_FACES,
    FAMILY_OPTIONS,
    FAMILY_CELLS
} FamilyKind;

struct Family {
    Name name;
    const Node *node;
    FamilyKind kind;
    int32_t index; /* The first are those of RrBuiltInFamily. */
    MemberList members;
    LIST(Field *) fields;
    Table field_names;
    int32_t spares;                /* Unnamed units or groups after the members, for examples and odds. */
    bool drawn_by_side, has_hands; /* Of a deck. */
    bool has_extras;
    bool is_ranked; /* The rules ask which of its members is higher, or step among them. */
};

typedef struct {
    Name name;
    const Node *node;
    int32_t index;
    Type type;
    LIST(int32_t) faces;
} Die;

/* A rule or a special. */
struct Rule {
    Name name;
    const Node *node;
    bool is_special;
    int32_t special_index;
    bool is_gained, is_tested; /* By a `gains` statement; by a `has` condition. */
};

/* ---- Expressions ---- */

/* What running something may do. */
typedef enum { EFFECT_ROLLS = 1 << 0, EFFECT_CHOOSES = 1 << 1, EFFECT_CHANGES = 1 << 2 } Effect;

struct Variable {
    Name name;
    const Node *node;
    Type type;
    Expr *initial; /* A parameter's default. */
    bool optional; /* It may hold none. */
    bool is_read, is_assigned;
    /* For a named roll: what the rules ask about its faces. */
    bool is_roll, wants_natural, wants_every_face, wants_successes;
    bool counts_each_die; /* Its value is a number of successes, and its modifiers are for each die. */
    bool has_no_total;    /* Its dice show symbols, which are only counted afterwards. */
    bool is_mixed;        /* It is one pool of several kinds of dice. */
    bool alters_its_dice; /* A modifier may explode or step them, or settle a natural face. */
    Expr *thrown;         /* The value that holds its dice. */
    int32_t most_sides;   /* 0 if that is not known until play. */
    Type face;
    LIST(RrPattern) tallies;
    MemberList symbols; /* If its faces are words: what each tally counts, by name. See tallied_faces. */
};

/* Each comment names the members of Expr that the kind uses. Those in brackets may be NULL. */
typedef enum {
    EXPR_ERROR,
    EXPR_CONSTANT,      /* constant; a member is its index, and none is RR_NONE */
    EXPR_VARIABLE,      /* variable */
    EXPR_FIELD,         /* field of [owner], or else of the game; as stored */
    EXPR_STARTING,      /* field of owner */
    EXPR_NEGATE,        /* operand */
    EXPR_NOT,           /* operand */
    EXPR_BINARY,        /* binary: left op right; + and - (of sets too), comparisons, `and` and `or` */
    EXPR_SCALE,         /* scale: value * [factor] / [divisor] with rounding; also to and from halves */
    EXPR_COMPARE_SHARE, /* share: part op (percent% of whole), exactly */
    EXPR_CONDITIONAL,   /* conditional: if condition, then, or else otherwise */
    EXPR_WITH,          /* with: body, in which variable stands for value */
    EXPR_PAIR,          /* pair: the point or size (first, [second]); a circle has only the first */
    EXPR_PART,          /* of operand, a point, size or pattern: the first or second, by constant.whole */
    EXPR_RANGE,         /* range: the pattern from [low] to [high], with `exclusive` for over */
    EXPR_MATCHES,       /* matches: value fits pattern */
    EXPR_IS_NONE,       /* operand */
    EXPR_IS_TROOP,      /* is_troop: troop is ancestor, or derived from it */
    EXPR_HAS,           /* the unit operand has rule */
    EXPR_EFFECT,        /* the flag operand; whenever it holds, rule has taken effect */
    EXPR_SET,           /* of items */
    EXPR_CONTAINS,      /* contains: set holds member */
    EXPR_QUERY,         /* search: query of [value] for variable in source (set or pattern) if [condition] */
    EXPR_DICE,          /* dice: count of die, or with [sides]; [kept] of them; each making [score]. With no
                           sides nor die, count is a dice value to throw. Its named roll is [variable] */
    EXPR_NATURAL,       /* of the roll variable */
    EXPR_TALLY,         /* count(variable, operand), perhaps only `of_successes` */
    EXPR_CALL,          /* procedure(items), in the order of its parameters */
    EXPR_DEFAULT,       /* an argument left out */
    EXPR_CAN,           /* procedure(items) */
    EXPR_BUILTIN        /* builtin(items) */
} ExprKind;

typedef enum {
    QUERY_FILTER,
    QUERY_COUNT,
    QUERY_ANY,
    QUERY_ALL,
    QUERY_SUM,
    QUERY_MAX,
    QUERY_MIN,
    QUERY_MOST,
    QUERY_LEAST,
    QUERY_FIRST
} Query;

typedef struct Builtin Builtin; /* See builtins.h. */

enum { EXPR_OPERANDS = 4 };

struct Expr {
    ExprKind kind;
    Type type;
    const Node *node;
    union {
        Expr *operand; /* Of EXPR_NEGATE, NOT, PART, IS_NONE, HAS, EFFECT and TALLY. */
        Expr *owner;   /* Of EXPR_FIELD and STARTING. */
        struct {
            Expr *left, *right;
        } binary;
        struct {
            Expr *value, *factor, *divisor;
        } scale;
        struct {
            Expr *part, *percent, *whole;
        } share;
        struct {
            Expr *condition, *then, *otherwise;
        } conditional;
        struct {
            Expr *value, *body;
        } with;
        struct {
            Expr *first, *second;
        } pair;
        struct {
            Expr *low, *high;
        } range;
        struct {
            Expr *value, *pattern;
        } matches;
        struct {
            Expr *troop, *ancestor;
        } is_troop;
        struct {
            Expr *member, *set;
        } contains;
        struct {
            Expr *source, *condition, *value;
        } search; /* Of EXPR_QUERY. */
        struct {
            Expr *count, *sides, *kept, *score;
        } dice;
        Expr *operands[EXPR_OPERANDS];
    };
    ExprList items;
    RrValue constant;
    Operator op;
    Rounding rounding;
    Query query;
    RrKeep keep;
    bool exclusive, of_successes;
    Variable *variable;
    Field *field;
    Die *die;
    Rule *rule;
    Procedure *procedure;
    const Builtin *builtin;
};

/* ---- Statements ---- */

struct Modifier {
    const Node *node;   /* The NODE_MODIFIER, or the NODE_MODIFY round it. */
    const Node *syntax; /* The NODE_MODIFIER. */
    const char *label;  /* Its own, its rule's name, or else its text. */
    Rule *rule;         /* NULL if it is written on the roll itself. */
    RrOperation operation;
    Rounding rounding;
    Expr *amount;
    int32_t times;       /* How often a die may explode. */
    Expr *condition;     /* All of it: the special held, nothing ignoring or overriding it. NULL if always. */
    Expr *own_condition; /* Just what its `if` says, or NULL. */
};

typedef struct {
    const Node *node;
    ExprList patterns; /* Constant or not; members and flags as themselves. */
    Expr *test;
    StmtList body;
} Row;

/* How one tactics values a choice. Each `score` works its value out into `variable`. */
typedef struct {
    StmtList score;
    Variable *variable;
} Score;

typedef struct {
    Score all, decline;
    Score *by_option;
    ExprList tries;
} Advice;

/* What an option does with the unit that a plan steers. */
typedef struct {
    RrDeed kind;
    Expr *destination; /* Of RR_DEED_GO. */
} Deed;

/* A plan's say in a choice. It is all zero in rules with no plans. */
typedef struct {
    bool applies;
    bool moves;     /* The choice says where the unit goes. */
    bool leads;     /* It is a facing, and a move follows. */
    Variable *unit; /* May be NULL. */
    Deed deed;      /* Of choosing from a set. */
} Steering;

typedef struct {
    const Node *node;
    Member *member;
    Deed deed;
    Expr *condition; /* With permissions, and the needs of a call that starts the body. NULL if always. */
    StmtList body;
} Option;

typedef enum {
    CHOICE_OPTIONS,
    CHOICE_SET,    /* from the set source */
    CHOICE_RANGE,  /* from the pattern source */
    CHOICE_MOVES,  /* of the unit source, whose allowance is limit */
    CHOICE_PLACES, /* for the unit source, in the area limit */
    CHOICE_AROUND, /* within limit of the unit or point source */
    CHOICE_FACINGS /* of the unit source, turning at most limit */
} ChoiceKind;

typedef struct {
    ChoiceKind kind;
    Expr *side;
    Expr *source, *limit;
    Expr *condition; /* As an option's. */
    LIST(Option *) options;
    Advice *advice; /* By tactics. */
    size_t advice_count;
    bool may_decline, needs_person, has_else;
    Steering steering;
} Choice;

typedef struct {
    ExprList values; /* Constants: one, or several for a joint outcome, or none for the mean. */
    const char *chance;
} Chance;

typedef enum {
    STMT_DO,     /* value */
    STMT_LET,    /* variable = value with modifiers; a pool has size_modifiers and score_modifiers too */
    STMT_ASSIGN, /* target = value; `+=` is spelt out */
    STMT_IF,     /* value, body, otherwise */
    STMT_WHILE,  /* value, body */
    STMT_FOR,    /* variable in value (a set or a pattern) where condition, sorted by any values, body */
    STMT_ROWS,   /* the first of rows whose test holds, or otherwise if `has_else`; value is what they test */
    STMT_BREAK,
    STMT_RESULT,  /* [value]; inside a STMT_BODY it goes to that statement's end */
    STMT_BODY,    /* body, whose result goes into variable; then the `after` triggers in otherwise */
    STMT_NEED,    /* label: value; a `forbid` is a need that names its rule */
    STMT_GAIN,    /* the unit value gains rule, or loses it if not `has` */
    STMT_CHOOSE,  /* choice into variable; body and then the option's own, or else otherwise */
    STMT_PHASE,   /* label, body */
    STMT_TRIGGER, /* body, from rule, if condition */
    STMT_SAY,     /* label, with values for its braces */
    STMT_EXPECT,  /* value */
    STMT_GIVE,    /* an example's face or choice: value, or the bare name label; `step` says which */
    STMT_ODDS,    /* body, and then the odds of value, with chances */
    STMT_BOARD    /* an example's board, value */
} StmtKind;

struct Stmt {
    StmtKind kind;
    const Node *node;
    const char *label; /* For a let or a choice, its address. */
    Variable *variable;
    Expr *target, *value, *condition;
    ExprList values;
    StmtList body, otherwise;
    ModifierList modifiers, size_modifiers, score_modifiers;
    LIST(Row *) rows;
    Choice *choice;
    Rule *rule;
    RrExampleStepKind step;
    LIST(Chance) chances;
    bool has, has_else;
};

typedef enum {
    PROCEDURE_PLAIN,
    PROCEDURE_TABLE,
    PROCEDURE_CHART,
    PROCEDURE_VALUE, /* A let outside any procedure. */
    PROCEDURE_TURN,
    PROCEDURE_BUILT_IN, /* Those of check/assets/built-in.rules. */
    PROCEDURE_READER,
    PROCEDURE_QUERY, /* A copy of another that gives something else as its result. */
    PROCEDURE_EXAMPLE
} ProcedureKind;

struct Procedure {
    Name name;
    const Node *node;
    ProcedureKind kind;
    bool is_sound; /* It was read whole, with no fault in it, in its hooks, or in anything that it calls. */
    int32_t index;
    VariableList parameters;
    Type result;
    StmtList body;
    size_t needs_end;          /* Its needs all lie within this many statements at the start of own_body. */
    uint32_t effects;          /* Effect bits, with those of all that it calls. */
    bool optional;             /* Its result may be none. */
    ProcedureList callees;     /* Direct ones. */
    MemberList outcomes;       /* Those that it declares. */
    LIST(Rule *) rules;        /* Those with a hook in it. */
    const Procedure *original; /* Of a query. */
};

typedef struct {
    Name name;
    const Node *node;
} Tactics;

/* An area, or else some units, or else a point. */
typedef struct {
    const Node *node;
    const char *name;
    Member *area;
    MemberList units;
    RrPoint at; /* The point, or where the first of the units starts; none for an area or a reserve. */
} PlanGoal;

typedef struct {
    const Node *node;
    RrPlanStepKind kind;
    const char *text;
    LIST(PlanGoal *) goals; /* The waypoints, and last the destination or target. */
    Expr *until;            /* May be NULL. */
} PlanStep;

typedef struct {
    const Node *node;
    const char *subject;
    MemberList units;
    int32_t precedence; /* Of the lines that apply to a unit, the first with the highest counts. */
    Expr *condition;    /* May be NULL. */
    LIST(PlanStep *) steps;
} PlanLine;

typedef struct {
    Name name;
    const Node *node;
    Member *side;
    LIST(PlanLine *) lines;
} Plan;

typedef struct {
    const Node *node;
    const char *label;
    Variable *each_side; /* Set for `each side`, and then `side` is NULL. */
    Expr *side, *condition;
    Expr *points; /* NULL for a line that wins outright. */
} VictoryLine;

/* A `total figures: 412` that a side or group states. */
typedef struct {
    const Node *node;
    Member *owner;
    Field *field; /* NULL for `total units`. */
    Expr *value;
} Total;

/* The fields that count for sight. Any may be NULL. */
typedef struct {
    Type type; /* RR_TYPE_NOTHING if the table is flat. */
    Field *elevation, *of_terrain, *of_unit;
} Heights;

typedef struct {
    const ResolvedRules *resolved;
    /* False after any error, and then the model is only for looking things up in: any expression may be an
     * EXPR_ERROR, any type may be unknown, and what could not be checked is NULL or left out. */
    bool is_sound;
    const char *title;
    bool is_scenario, is_metric, has_bases, has_secrets;
    bool has_listed_patterns; /* Some pattern may be alternatives with a gap. */
    RrSize board;             /* Its width is RR_NONE if there is none. */
    RrSize bare_board;        /* The board that the rules declare, for their examples. */
    RrGrid grid;
    Heights heights;
    Field *carrier; /* NULL if no unit ever rides in another. */
    Family *cells;  /* Its index is RR_NONE, and it is not among the families, unless the rules use it. */
    int32_t cell_rows;
    int32_t last_turn; /* RR_NONE if there is none. */
    LIST(Family *) families;
    LIST(Die *) dice;
    LIST(Rule *) rules, specials; /* The specials are among the rules too. */
    ProcedureList procedures;     /* Each after all that it calls; `index` is its place. */
    ProcedureList examples, queries;
    LIST(Tactics *) tactics;
    LIST(Plan *) plans;
    LIST(VictoryLine *) victory;
    LIST(Total *) totals;
    ArmyLists *lists;
    /* By Node: what follows an `or` as one more value for the `is` before it. Only types can tell. */
    Table alternatives;
    Member *plain_troop; /* The values and specials of a unit of no troop. */
    Procedure *turn, *game, *entering, *halting, *passing, *stepping, *removal;
    Procedure *sharing, *stacking; /* There is no `stacking` unless the grid has it. */
    ProcedureList movement;        /* Those that the runtime asks. */
} Ruleset;

/* ---- Reading the model ---- */

Family *family_of(const Ruleset *rules, RrBuiltInFamily which);
/* These give NULL for an unknown key; see name_key. */
Field *find_field(const Family *family, const char *key);
Procedure *find_procedure(const Ruleset *rules, const char *key);
/* Whether a member is `place` or has it among its parents: a unit in its side, or a troop from its base. */
bool member_within(const Member *member, const Member *place);
/* The member itself, unless it is an extra. */
const Member *original_of(const Member *member);
/* How many pieces of a member are among the constants of an EXPR_SET; none of an extra. */
int32_t times_in_set(const Expr *set, const Member *member);
/* "2 x " or "" to write before an item of a constant set, or NULL for an extra, which its original counts. */
const char *count_before(Arena *arena, const Expr *set, const Expr *item, const char *sign);
bool is_secret_field(const Field *field);
/* Whether a unit, or a group that it is in, is declared secret. */
bool starts_hidden(const Member *unit);
bool same_type(Type a, Type b);
/* Whether its values are held as one whole number. */
bool is_whole(Type type);
/* "a length", "a set of units" */
const char *describe_type(Arena *arena, Type type);
/* A constant as an author would write it. */
const char *constant_text(Arena *arena, const Ruleset *rules, const Expr *constant);
bool is_none(const Expr *expr);
/* An amount is a length, an angle or a count, which is whole, in halves or decimal. */
bool is_amount(Type type);
bool is_count(Type type);
/* What 1 is held as: 2 in halves, 10,000 in a decimal, and otherwise 1. */
int32_t parts_of(Type type);
/* The finest type of any `scores` line, which they all have once they are checked. */
Type score_type(const Ruleset *rules);
/* An `and` or an `or`. */
bool is_logic(const Expr *expr);
/* A procedure, table or chart. */
bool is_callable(const Procedure *procedure);
/* One of those, or a let outside any procedure. */
bool is_named_by_author(const Procedure *procedure);
/* A procedure's statements, without the STMT_BODY that `after` triggers put round them. */
const StmtList *own_body(const Procedure *procedure);
/* Whether the statements never run off their end. */
bool always_ends(const StmtList *statements);
bool may_be_none(const Expr *expr);
/* Effect bits: of an expression with all its operands, and of statements. */
uint32_t expr_effects(const Expr *expr);
uint32_t statement_effects(const StmtList *statements);

/* What an example's `odds` are of: one value, or several. */
ExprList values_asked(const Stmt *odds);

/* Calls back for everything inside, parents first; either callback may be NULL. Calls are not followed. */
typedef struct {
    void (*statement)(void *context, Stmt *stmt);
    void (*expression)(void *context, Expr *expr);
    void *context;
    bool with_tactics;
} Visitor;

void visit_statements(const Visitor *visitor, const StmtList *statements);
void visit_expression(const Visitor *visitor, Expr *expr);
void visit_procedure(const Visitor *visitor, const Procedure *procedure);
void visit_victory(const Visitor *visitor, const Ruleset *rules);
void visit_plans(const Visitor *visitor, const Ruleset *rules);
/* Every procedure, with its defaults, and the victory lines. Plans count as tactics. */
void visit_rules(const Visitor *visitor, const Ruleset *rules);

#endif
