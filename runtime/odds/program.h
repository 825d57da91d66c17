/* A call of a procedure in one situation, as instructions on numbered whole numbers. It knows nothing of
 * units or names, so what each part reads and writes is plain to see, and the engine can take it apart.
 *
 * A program never explains an error. Wherever the rules would fail, or do what it cannot express, it fails a
 * requirement, and the question goes back to the module. */
#ifndef RAMROD_ODDS_PROGRAM_H
#define RAMROD_ODDS_PROGRAM_H

#include "base/arena.h"
#include "ramrod_inline.h"

typedef uint32_t Register;
typedef LIST(Register) Registers;

/* The first registers hold these two constants, and the third takes what is not wanted. */
enum { REGISTER_NO, REGISTER_YES, REGISTER_UNWANTED };

typedef enum {
    HOLDS_CONSTANT,
    HOLDS_TEMPORARY, /* One instruction writes it. */
    HOLDS_VARIABLE,
    HOLDS_STATE /* A variable that is part of the game. */
} Holding;

typedef struct {
    Holding holds;
    int32_t start;
} RegisterInfo;

/* Of a, b and c. Flags are 0 or 1. */
typedef enum {
    CALC_COPY,
    CALC_MIN,
    CALC_MAX,
    CALC_LESS,
    CALC_EQUAL,
    CALC_AND,
    CALC_OR,
    CALC_NOT,
    CALC_SELECT, /* b if a, or else c */
    CALC_ADD,
    CALC_SUBTRACT,
    CALC_SCALE_DOWN, /* a * b / c */
    CALC_SCALE_UP,
    CALC_FITS, /* a fits the pattern {b, c}, which may be a list */
    CALC_STEP  /* the die a, stepped b sizes */
} Calculation;

typedef enum {
    DO_CALCULATE, /* to = calculation(a, b, c) */
    DO_ADD_TO,    /* to += a */
    DO_REQUIRE,   /* a */
    DO_THROW,     /* dice, completed by the operands, into the results */
    DO_PICK,      /* one of the candidates in the operands into `to`, or RR_NONE */
    DO_IF,        /* a, body, otherwise */
    DO_WHILE,     /* a, body */
    DO_BLOCK      /* body, whose effect is remembered for each input */
} InstructionKind;

/* A throw's operands. The two ends of each pattern to re-roll follow them. */
enum {
    THROW_COUNT,
    THROW_DIE,
    THROW_KEPT,
    THROW_NEEDS_LOW,
    THROW_NEEDS_HIGH,
    THROW_IS_SET,
    THROW_SET,
    THROW_SUM,
    THROW_NUMERATOR,
    THROW_DENOMINATOR,
    THROW_LEAST,
    THROW_MOST, /* INT32_MAX if there is none. */
    THROW_ROUNDS_UP,
    THROW_REROLLS_FAILURES,
    THROW_REROLLS_SUCCESSES,
    THROW_SOME_FAILURES,
    THROW_SOME_SUCCESSES,
    THROW_STEPS,
    THROW_MOST_EXPLOSIONS,
    THROW_EXPLODES_HIGHEST,
    THROW_EXPLODING, /* These three are patterns, and take two places each. */
    THROW_SUCCEEDING = THROW_EXPLODING + 2,
    THROW_FAILING = THROW_SUCCEEDING + 2,
    THROW_REROLLS = THROW_FAILING + 2
};
/* Its results, before any are found to be unused. */
enum { THROWN_TOTAL, THROWN_NATURAL, THROWN_TALLIES };
/* A candidate's operands. Of those with any weight, the best scored are picked by their weights. If they have
 * marks, the first stands for all whose marks are the same. */
enum { CANDIDATE_VALUE, CANDIDATE_WEIGHT, CANDIDATE_SCORE, CANDIDATE_MARKS };

typedef struct Instruction Instruction;
typedef LIST(Instruction *) Code;

struct Instruction {
    InstructionKind kind;
    Calculation calculation;
    Register to, a, b, c;
    Code body, otherwise;
    Registers operands, results;
    RrThrow *dice;
    size_t candidate_size;
    int32_t choice_site; /* Of a pick that a player makes. */
    bool is_counted;     /* A loop that has b rounds left at most. */

    /* prepare_program fills in the rest. */
    bool is_random;
    bool reveals_pools; /* A block of throws, and of what looks at their faces. */
    /* A counted loop whose one block is a block of chance that never changes, and then no more chance. */
    bool draws_alike;
    bool is_memorable; /* A block that is likely to have the same inputs again. */
    uint32_t number;
    Registers inputs;  /* Its effect depends on these alone. */
    Registers outputs; /* From `first_sum` on, they are only added to, and so are not inputs. */
    size_t first_sum;
    Registers dying;   /* It uses these, and nothing later does. */
    Registers carried; /* What one round of a loop changes for the next. */
    uint64_t *live_at_head;
};

typedef struct {
    LIST(RegisterInfo) registers;
    Instruction *main; /* A block. */
    Register result[4];
    bool forgets; /* It may fail for having dropped what it guessed would not be looked at. */
    size_t most_operands;
    uint32_t remembered; /* The instructions that have a number. */
} Program;

/* Drops what is never looked at, finds what each instruction uses, and groups them for the engine. */
void prepare_program(Arena *arena, Program *program);
/* The two halves of that. */
void trace_registers(Arena *arena, Program *program);
void arrange_blocks(Arena *arena, Program *program);

static inline bool can_fail(Calculation calculation)
{
    return calculation == CALC_ADD || calculation == CALC_SUBTRACT || calculation == CALC_SCALE_DOWN ||
           calculation == CALC_SCALE_UP;
}

/* False where a module would stop with an error. */
RR_INLINE bool calculate_value(Calculation calculation, int32_t a, int32_t b, int32_t c, int32_t *result)
{
    int64_t wide = 0;
    switch (calculation) {
    case CALC_COPY:
        return *result = a, true;
    case CALC_MIN:
        return *result = a < b ? a : b, true;
    case CALC_MAX:
        return *result = a > b ? a : b, true;
    case CALC_LESS:
        return *result = a < b, true;
    case CALC_EQUAL:
        return *result = a == b, true;
    case CALC_AND:
        return *result = a & b, true;
    case CALC_OR:
        return *result = a | b, true;
    case CALC_NOT:
        return *result = !a, true;
    case CALC_SELECT:
        return *result = a ? b : c, true;
    case CALC_FITS:
        return *result = rr_fits(a, (RrPattern){b, c}), true;
    case CALC_STEP:
        return *result = rr_stepped_die(a, b), true;
    case CALC_ADD:
        wide = (int64_t)a + b;
        break;
    case CALC_SUBTRACT:
        wide = (int64_t)a - b;
        break;
    case CALC_SCALE_DOWN:
    case CALC_SCALE_UP:
        wide = c == 0 ? INT64_MAX : rr_divide_rounding((int64_t)a * b, c, calculation == CALC_SCALE_UP);
        break;
    }
    *result = rr_overflows(wide) ? 0 : (int32_t)wide;
    return !rr_overflows(wide);
}

/* Sums are added up in another order than the rules give, so they must stay well clear of an overflow. */
static inline bool is_safe_sum(int64_t sum)
{
    return sum > -(1 << 27) && sum < 1 << 27;
}

#endif
