/* The syntax tree. Every node has one shape, so that variants, the diff and the printer can walk it
 * without knowing each construct; the comment on a kind says which slots it fills. [x] is optional. */
#ifndef RAMROD_SYNTAX_TREE_H
#define RAMROD_SYNTAX_TREE_H

#include "support/compilation.h"

typedef enum {
    /* The first statement of a file. */
    NODE_RULES,    /* rules name */
    NODE_VARIANT,  /* variant name of value:NAME */
    NODE_SCENARIO, /* scenario name [using value:NAME] */
    NODE_USE,      /* use name */
    NODE_PART,     /* part subject:RULES, VARIANT or SCENARIO, which marks where a flat file's pieces begin */

    /* Declarations whose items are entries. */
    NODE_FIELDS,  /* name { items }, where name is unit, side, group, area, terrain, weapon or game */
    NODE_KIND,    /* kind name { items }, or kind name: items */
    NODE_DECK,    /* deck name { items }, or deck name: items */
    NODE_WEAPON,  /* weapon name { items } */
    NODE_TROOP,   /* troop name [: subject:NAME] [{ items }] */
    NODE_TERRAIN, /* terrain name [{ items }] */
    NODE_AREA,    /* area name [: subject:NAME] { items } */
    NODE_GRID,    /* grid { items } */
    NODE_SIDE,    /* side name [{ items }] */
    NODE_GROUP,   /* group name [{ items }] */
    NODE_UNIT,    /* unit name [: subject:NAME] [x value] [{ items }] */
    NODE_ARMY,    /* army name [{ items }]; in a side or group, it names the list that they follow */
    /* Entries, beside NODE_GROUP, NODE_UNIT, NODE_ARMY and NODE_NEED. */
    NODE_FIELD,      /* name: value [= extra] [each turn]; with an extra, the value names a type */
    NODE_MEMBER,     /* name [x value] [{ items }] */
    NODE_HAS_ENTRY,  /* has [no] name */
    NODE_TOTAL,      /* total name: value */
    NODE_UNITS_FROM, /* units from name [{ items:COLUMNs }]; loading replaces it with its units and groups */
    /* The name of these two has the whole line for its text, and what the line is about for its key. */
    NODE_LIMIT, /* [at least subject] [at most value] [over number, for a share] [of each body:NAME]
                   extra:LIST [per condition otherwise:LIST]. A NAME in a LIST has OP_OR if `or` comes before
                   it */
    NODE_OFFER, /* may (FLAG_MAY) or must take [in place of subject:NAME] [value of] extra:LIST of PICKs */

    /* Other declarations, beside a NODE_LET. */
    NODE_DIE,       /* die name: items */
    NODE_SETTING,   /* setting name: value */
    NODE_BOARD,     /* board: value */
    NODE_TURNS,     /* turns: value */
    NODE_PROCEDURE, /* procedure name(items) body, or procedure name(items) = value */
    NODE_TABLE,     /* table name(items) on value:ROLL called "roll" { body:BLOCK of NEEDs, then ROWs };
                       modifiers among the rows become the items of the roll */
    NODE_CHART,     /* chart name(items) { body:BLOCK of CHART_ROWs } */
    NODE_EACH_TURN, /* each turn body; its name is "turn" */
    NODE_RULE,      /* rule name { items } */
    NODE_SPECIAL,   /* special name [as extra:NAME] { items } */
    NODE_TACTICS,   /* tactics name [: subject:NAME] { items } */
    NODE_PLAN,      /* plan name [for subject:NAME] { items:PLAN_LINEs } */
    NODE_VICTORY,   /* victory { items } */
    NODE_EXAMPLE,   /* example name body */
    /* Their parts. */
    NODE_PARAMETER, /* name: subject:NAME [= value]; `set of T` is a NAME T with FLAG_SET_OF */
    NODE_ROW,       /* items (patterns joined by `or`): body:BLOCK */
    NODE_CHART_ROW, /* | items |, where an empty cell is a BLANK and a dash is NONE */
    NODE_MODIFIER,  /* [name:] op [value] [rounding] [overrides extra:NAME] [if condition] */
    NODE_MODIFY,    /* [name:] modify subject:ADDRESS [as extra:NAME] value:MODIFIER (with no name) */
    NODE_BEFORE,    /* [name:] before subject:ADDRESS [as extra:NAME] [if condition] body */
    NODE_AFTER,     /* [name:] after subject:ADDRESS [as extra:NAME] [if condition] body */
    NODE_ALLOW,     /* [name:] allow subject:ADDRESS [as extra:NAME] [if condition] */
    NODE_FORBID,    /* [name:] forbid subject:ADDRESS [as extra:NAME] [if condition] */
    NODE_IGNORE,    /* [name:] ignore subject:ADDRESS [as extra:NAME] [if condition] */
    NODE_SCORE,     /* subject:ADDRESS: value [if condition] [{ items:MODIFIERs }] */
    NODE_TRY,       /* try subject:ADDRESS: value */
    NODE_PLAN_LINE, /* subject:ADDRESS: items:STEPs joined by `then` [if condition] */
    NODE_STEP,      /* number (an RrPlanStepKind) [by items] [[to] value] [until condition] */
    NODE_WINS,      /* name: subject wins if condition; no subject means `each side` */
    NODE_SCORES,    /* name: subject scores value [if condition]; no subject means `each side` */
    NODE_COLUMN,    /* column name is [value:NAME] [in extra:NAME] */
    NODE_PICK,      /* [up to condition] name [for value [subject:NAME] [per extra:NAME]] */
    NODE_SORT_KEY,  /* value, with FLAG_NEGATED for `highest first` */
    NODE_ADDRESS,   /* items:NAMEs joined by dots */

    /* What variants do. The subject is a declaration holding just the entries concerned (a unit or group
     * may have its path as extra:ADDRESS), or an ADDRESS; then the node itself has items, a value (after
     * `=`), a condition (after `:`) or a body. */
    NODE_CHANGE,      /* change subject */
    NODE_ADD,         /* add to subject */
    NODE_REPLACE,     /* replace subject */
    NODE_RESTATE,     /* restate subject:EXAMPLE */
    NODE_DELETE,      /* remove subject */
    NODE_DELETE_FROM, /* remove from subject { items: names, patterns or addresses } */

    /* Statements. An expression may stand as one, and so may UNIT, GROUP, AREA and BOARD in an example. */
    NODE_BLOCK,        /* { items } */
    NODE_LET,          /* let name [: subject:NAME] = value [{ items:MODIFIERs }] */
    NODE_ROLL,         /* roll name = value [{ items:MODIFIERs }] */
    NODE_ASSIGN,       /* subject op value, with OP_SET, OP_ADD or OP_SUBTRACT */
    NODE_IF,           /* if condition body [else otherwise:BLOCK or IF] */
    NODE_WHILE,        /* while condition body */
    NODE_FOR,          /* for name in value [where condition] [sorted by extra:LIST of SORT_KEYs] body */
    NODE_REPEAT,       /* repeat value body */
    NODE_ON,           /* on value { items:ROWs } [else otherwise] */
    NODE_BREAK,        /* break */
    NODE_STOP,         /* stop */
    NODE_RESULT,       /* result value */
    NODE_NEED,         /* need [name:] condition */
    NODE_REMOVE,       /* remove value */
    NODE_GAINS,        /* subject gains name, or with FLAG_NEGATED subject loses name */
    NODE_CHOOSE,       /* [may] choose name for subject from value [where condition] [body] [else otherwise],
                          or [may] choose name for subject { items:OPTIONs } [else otherwise]; FLAG_ASK for ask */
    NODE_OPTION,       /* name [if condition]: body:BLOCK */
    NODE_PHASE,        /* phase name body */
    NODE_TOGETHER,     /* together body */
    NODE_SAY,          /* say name */
    NODE_EXPECT,       /* expect condition */
    NODE_GIVE_DICE,    /* dice items */
    NODE_GIVE_CHOICES, /* choices items */
    NODE_ODDS,         /* odds value [of extra] { items:CHANCEs } */
    NODE_CHANCE,       /* value: name, whose text is digits or digits/digits, of any size */

    /* Expressions. */
    NODE_NUMBER,  /* number */
    NODE_HALVES,  /* number: twice the value, for 1½ or 1.5 */
    NODE_DECIMAL, /* number: ten-thousandths, for any other fraction */
    NODE_LENGTH,  /* number: micrometres; FLAG_METRIC for cm, mm and m */
    NODE_CELLS,   /* number squares, hexes or cells */
    NODE_ANGLE,   /* number: degrees */
    NODE_FLAG,    /* number: 1 for yes */
    NODE_NONE,
    NODE_BLANK,
    NODE_NAME,        /* name; `roll` and `result` are names here */
    NODE_DOT,         /* subject.name */
    NODE_CALL,        /* name(items) */
    NODE_ARGUMENT,    /* name: value, among the items of a call */
    NODE_CAN,         /* can value:CALL */
    NODE_POINT,       /* (subject, value) */
    NODE_LIST,        /* [items] */
    NODE_DICE,        /* [subject] d value: a NUMBER, or anything in d(...), or the NAME in `2 average`.
                         For 2d6" number is the micrometres a pip, otherwise 0 */
    NODE_EACH,        /* subject each value */
    NODE_UNARY,       /* op value, with OP_ADD, OP_SUBTRACT or OP_NOT */
    NODE_BINARY,      /* subject op value [rounding], the rounding after a division, product or percentage.
                         For 60 x 35mm, which may be a size, number is the micrometres in the unit */
    NODE_ROUNDED,     /* value rounding, for any other value */
    NODE_RANGE,       /* [subject] to [value]: 5+ has no value, `up to 4` no subject, and `over 4` is 4+ with
                         FLAG_EXCLUSIVE. The ends of 11-9 are swapped; a bare low end takes the unit of the
                         high one, as in 0-4". Where a value or a pattern may stand (a field, an argument),
                         two literals joined by a dash with no spaces are a RANGE */
    NODE_IS,          /* subject is [not] value; the checker finds alternatives in the `or`s that follow */
    NODE_IS_IN,       /* subject is [not] in value */
    NODE_HAS,         /* subject has [no] name */
    NODE_CONDITIONAL, /* if condition then value else otherwise */
    NODE_QUERY        /* [extra for] name in value [where condition], in parentheses or as an argument */
} NodeKind;

typedef enum {
    OP_NONE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY, /* Written *, x or ×. */
    OP_DIVIDE,
    OP_PERCENT_OF, /* 30% of total */
    OP_EQUAL,      /* = or == in an expression */
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_AND,
    OP_OR,
    OP_NOT,
    OP_SET,
    OP_AT_LEAST,
    OP_AT_MOST,
    OP_REROLL,  /* Its value is a pattern, or a NAME such as failures, with any limit on those as the subject.
                 */
    OP_SUCCEED, /* natural value succeeds */
    OP_FAIL,
    OP_EXPLODE, /* explode value [at most subject times], where a BLANK is the highest face */
    OP_STEP_UP,
    OP_STEP_DOWN,
    OP_FOR_EACH /* subject for each [extra of] value */
} Operator;

typedef enum { ROUND_UNSTATED, ROUND_DOWN, ROUND_UP } Rounding;

typedef enum {
    FLAG_PARENTHESISED = 1 << 0,
    FLAG_NEGATED = 1 << 1,
    FLAG_EXCLUSIVE = 1 << 2,
    FLAG_METRIC = 1 << 3,
    FLAG_EACH_TURN = 1 << 4,
    FLAG_MAY = 1 << 5,
    FLAG_ASK = 1 << 6,
    FLAG_SET_OF = 1 << 7,
    FLAG_IN_SCENARIO = 1 << 8, /* On all of a declaration from a scenario, or a variant of one. */
    /* On a declaration with a mistake that has been reported. It has its kind and name, but any of its slots
     * may be empty and any of its lines missing. The nodes that it does hold are whole. */
    FLAG_DAMAGED = 1 << 9,
    /* On a NAME that is the text of a roster's cell, until the checker reads it as its field's type. Its
     * subject is the heading, and its extra any unit of measure. */
    FLAG_CELL = 1 << 10,
    FLAG_AMONG_COMMAS = 1 << 11, /* On such a NAME, if commas part the file's cells. */
    FLAG_SECRET = 1 << 12,       /* On a FIELD, UNIT, GROUP or DECK. */
    FLAG_PLURAL = 1 << 13        /* On the NUMBER of `reroll 1s`. */
} NodeFlag;

/* With no name, text and key are NULL. */
typedef struct {
    const char *text; /* As written, without its quotes. */
    const char *key;  /* See name_key. */
    Span span;
    bool quoted;
} Name;

typedef struct Node Node;
typedef LIST(Node *) NodeList;

enum { NODE_SLOTS = 6 };

struct Node {
    NodeKind kind;
    Operator op;
    Rounding rounding;
    uint32_t flags;
    Span span;
    Name name;
    int64_t number;
    union {
        struct {
            Node *subject, *value, *extra, *condition, *body, *otherwise;
        };
        Node *slots[NODE_SLOTS];
    };
    NodeList items;
    const char *prose; /* The ## lines before a declaration, entry or statement, joined by \n. */
    /* The first statement of the variant or scenario that put this here or changed it, or NULL. */
    const Node *changed_by;
};

typedef struct {
    const Source *source;
    Node *header;
    NodeList declarations;
    LIST(Span) comments;
    bool has_lost_names; /* A mistake has left it unknown what some statement declares or uses. */
} SyntaxFile;

static inline bool has_flag(const Node *node, NodeFlag flag)
{
    return (node->flags & flag) != 0;
}

typedef enum {
    CLASS_HEADER,
    CLASS_IMPORT, /* use and part */
    CLASS_THING,  /* A declaration whose items are entries. */
    CLASS_ENTRY,
    CLASS_PARTICULAR, /* die, setting, board and turns */
    CLASS_CALLABLE,   /* procedure, table and chart */
    CLASS_BEHAVIOUR,  /* each turn, rule, special, tactics, plan and victory */
    CLASS_EXAMPLE,
    CLASS_HOOK,      /* modify, before, after, allow, forbid and ignore */
    CLASS_PIECE,     /* Any other part of a declaration, from a parameter to an address. */
    CLASS_AMENDMENT, /* What a variant does. */
    CLASS_STATEMENT, /* With blocks, options and chances. */
    CLASS_AMOUNT,    /* A number, length or angle, written out. */
    CLASS_EXPRESSION /* Any other. */
} NodeClass;

NodeClass node_class(const Node *node);
/* Of a kind that declares something, at the top of a file. */
bool is_declaration(const Node *node);
/* Tactics or a plan, which are no part of the rules that people play by. */
bool is_for_the_computer(const Node *node);
/* A line that an army must keep to. A side's or group's own exact total is only proofread. */
bool is_limit(const Node *entry);
bool is_exact_total(const Node *entry);
/* A limit or an option, whose name is no name but its text. */
bool is_list_line(const Node *node);

static inline bool is_expression(const Node *node)
{
    return node_class(node) == CLASS_AMOUNT || node_class(node) == CLASS_EXPRESSION;
}

/* What 1 is held as in a NUMBER, HALVES or DECIMAL; 0 for any other node. */
int64_t literal_parts(const Node *node);
/* The length in a product of a plain number and a plain length, such as 60 x 35mm; or NULL. */
const Node *lone_length(const Node *product);

/* + - * / and % of */
bool is_arithmetic(Operator op);
/* Of a modifier: it re-rolls, explodes or steps dice, or settles a natural face. */
bool acts_on_dice(Operator op);
/* < <= > >= */
bool is_ordering(Operator op);
/* Those, = and != */
bool is_comparison(Operator op);

/* Goes through what lies directly in a node, the filled slots and then the items:
 *     for (Child child = {.parent = node}; next_child(&child);) */
typedef struct {
    const Node *parent; /* May be NULL. */
    Node *node;
    size_t next;
} Child;

static inline bool next_child(Child *child)
{
    const Node *const parent = child->parent;
    for (child->node = NULL;
         parent != NULL && child->node == NULL && child->next < NODE_SLOTS + parent->items.count;
         child->next++)
        child->node = child->next < NODE_SLOTS ? parent->slots[child->next]
                                               : parent->items.items[child->next - NODE_SLOTS];
    return child->node != NULL;
}

/* The first node of a tree, parents first, that passes the test; or NULL. */
typedef bool NodeTest(void *context, const Node *node);
const Node *find_node(const Node *root, NodeTest *test, void *context);

Node *node_new(Arena *arena, NodeKind kind, Span span);
Node *node_clone(Arena *arena, const Node *node);
/* Whether two nodes mean the same, apart from their names, slots and items. */
bool node_same_operator(const Node *a, const Node *b);
/* Whether two trees mean the same, whatever their layout, letter case, prose and units of length. */
bool node_equal(const Node *a, const Node *b);

/* Reports its errors, and always gives a file: the sound statements, and what could be kept of the others,
 * with FLAG_DAMAGED. It may have no header. */
SyntaxFile *parse_file(Compilation *c, const Source *source);
/* A value or pattern on its own, such as from the command line; `origin` stands for the file's name.
 * NULL after an error. */
Node *parse_value(Compilation *c, const char *origin, const char *text);

/* Any node as text that parses back to an equal one. */
const char *node_text(Arena *arena, const Node *node);

#endif
