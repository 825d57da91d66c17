/* C as the parser leaves it: names resolved, every conversion spelt out, and constants folded. */
#ifndef RAMROD_WASM_TREE_H
#define RAMROD_WASM_TREE_H

#include "wasm/opcodes.h"
#include "wasm/unit.h"

typedef struct Type Type;
typedef struct Symbol Symbol;
typedef struct Expr Expr;
typedef struct Stmt Stmt;

typedef LIST(Symbol *) Symbols;

/* ---- Types ---- */

typedef enum {
    C_VOID,
    C_BOOL,
    C_INTEGER,
    C_DOUBLE,
    C_POINTER,
    C_ARRAY,
    C_STRUCT,
    C_UNION,
    C_FUNCTION
} TypeKind;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union. */
    const Type *type;
    uint32_t offset, place;
} Member;

typedef struct {
    LIST(Member *) members;
    Table by_name; /* A name within an anonymous member gives that member. */
    bool is_begun;
} Record;

struct Type {
    TypeKind kind;
    uint32_t size; /* 0 while it is incomplete. */
    uint32_t alignment;
    uint32_t length; /* An array's elements, or a function's parameters. */
    uint32_t depth;  /* Of arrays and records within it. */
    uint32_t pieces; /* The loads that it takes to copy it. */
    bool is_unsigned, has_padding;
    const Type *target; /* What is pointed to, an element, or a result. */
    union {
        Symbol *const *parameters;
        Record *record;
    };
};

extern const Type c_void, c_bool, c_char, c_int, c_unsigned, c_int64, c_uint64, c_double;

const Type *c_integer_type(uint32_t size, bool is_unsigned);
const Type *c_pointer_to(Unit *unit, const Type *target);
/* A length of 0 is not yet known. */
const Type *c_array_of(Unit *unit, Position at, const Type *element, uint64_t length);
void c_add_member(Unit *unit, Position at, Type *type, const char *name, const Type *of, uint32_t alignment);
void c_complete_record(Unit *unit, Position at, Type *type);

bool c_is_integer(const Type *type);
bool c_is_arithmetic(const Type *type);
bool c_is_scalar(const Type *type);
bool c_is_record(const Type *type);
/* VALUE_NONE unless it is a scalar. */
ValueType c_value_type(const Type *type);
/* The scalar that carries it into or out of a function, or NULL if it goes through memory. */
const Type *c_passed_as(const Type *type);
uint32_t c_align(uint32_t offset, uint32_t alignment);

/* ---- Symbols ---- */

/* One part of an initialiser. Later parts overwrite earlier ones. */
typedef struct {
    uint32_t offset;
    const Type *type;
    const Expr *value; /* NULL for zeros. */
} Part;

typedef struct {
    LIST(Part) parts;
    bool leaves_gaps; /* Which are zero. */
} Initialiser;

typedef enum { SYMBOL_TYPE, SYMBOL_ENUMERATOR, SYMBOL_LOCAL, SYMBOL_DATA, SYMBOL_FUNCTION } SymbolKind;

typedef enum { INLINE_IF_SMALL, INLINE_ALWAYS, INLINE_NEVER } Inlining;

struct Symbol {
    SymbolKind kind;
    const char *name;
    Position at;
    const Type *type;
    uint32_t scope, alignment;
    bool is_defined, is_static;
    int32_t value; /* Of an enumerator. */
    const Initialiser *initialiser;
    const char *bytes; /* Of a string. */

    /* Of a local. */
    uint32_t number, assignments;
    bool is_address_taken;

    /* Of a function. */
    const Stmt *body;
    uint32_t local_count, label_count;
    Inlining inlining;
    bool never_returns;

    struct Placement *placement; /* In the module, once something there needs it. */
};

/* ---- Expressions ---- */

typedef enum {
    C_CONSTANT,    /* bits */
    C_VARIABLE,    /* symbol */
    C_LITERAL,     /* symbol: a local, which is initialised each time that this is reached */
    C_DEREFERENCE, /* left */
    C_MEMBER,      /* left, and the offset in bits */
    C_ADDRESS,     /* left */
    C_OFFSET,      /* left, a pointer, moved by right bytes */
    C_CAST,        /* left, with the same bits or as void */
    C_OPERATION,   /* op, left and perhaps right */
    C_AND,         /* left, right */
    C_OR,          /* left, right */
    C_CONDITIONAL, /* test, left, right */
    C_COMMA,       /* left, right */
    C_ASSIGN,      /* left, right */
    C_UPDATE,      /* left becomes `updated`, in which C_OLD stands for left and C_GIVEN for right */
    C_OLD,
    C_GIVEN,
    C_CALL /* left, a pointer to a function, and arguments */
} ExprKind;

struct Expr {
    ExprKind kind;
    Opcode op;
    uint32_t depth;
    bool gives_old; /* As x++ does. */
    const Type *type;
    const Expr *left, *right;
    union {
        int64_t bits;
        Symbol *symbol;
        const Expr *test, *updated;
        const Expr **arguments;
    };
};

/* A number, or so many bytes from a symbol's address. */
typedef struct {
    Symbol *symbol;
    int64_t bits;
} StaticValue;

/* False if it is not known until the program runs. */
bool c_static_value(const Expr *expr, StaticValue *value);
const Expr *c_without_casts(const Expr *expr);

/* ---- Statements ---- */

typedef enum {
    C_BLOCK,      /* body: the first of a list */
    C_EXPRESSION, /* value */
    C_DECLARE,    /* symbol */
    C_IF,         /* value, body, otherwise */
    C_WHILE,      /* value, body, step, and for a `for` the symbol that it declares */
    C_DO,         /* value, body */
    C_SWITCH,     /* value, body, cases */
    C_LABEL,      /* label */
    C_GOTO,       /* label */
    C_BREAK,
    C_CONTINUE,
    C_RETURN /* value */
} StmtKind;

typedef struct {
    int64_t bits;
    uint32_t label;
} Case;

typedef struct {
    LIST(Case) list; /* In rising order. */
    uint32_t default_label;
    bool has_default;
} Cases;

struct Stmt {
    StmtKind kind;
    uint32_t label;
    uint32_t size;  /* In nodes of the tree. */
    bool has_label; /* So it may be entered other than at its start. */
    const Expr *value, *step;
    const Stmt *body, *otherwise, *next;
    Symbol *symbol;
    Cases *cases;
};

#endif
