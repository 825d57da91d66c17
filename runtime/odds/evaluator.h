/* What the files that evaluate a program share. All the ways that play may stand are held at once: a register
 * has either one value or a column in a factor, and the factors are independent of each other. */
#ifndef RAMROD_ODDS_EVALUATOR_H
#define RAMROD_ODDS_EVALUATOR_H

#include "odds/gathering.h"
#include "odds/program.h"
#include "odds/requests.h"

typedef struct {
    Register at;
    int32_t offset; /* Added to each row's value, so that one distribution of sums serves from any start. */
} Column;

typedef struct {
    const Distribution *rows;
    Distribution *own_rows; /* The same, unless they are remembered elsewhere. */
    Column columns[];       /* One counts only while the factor is its register's owner. */
} Factor;

/* What one instruction has done, for each input that it has had. */
typedef struct {
    Tuples inputs;
    const Distribution **effects;
    size_t capacity;
} Memory;

typedef struct {
    Work *work;
    const RrModule *module;
    const Program *program;
    int32_t *values, *row;
    Factor **owners; /* By register; NULL where it has one value. */
    Memory *memories;
    Requests requests;
    Distribution *certainty; /* One empty row. */
    /* Stacks, of which each piece of work has the top. */
    Factor **factors;
    int32_t *words;
    size_t factor_count, factor_capacity, word_count, word_capacity;
    int32_t repeating; /* Above zero while the code is being run for each of many rows or states. */
} Evaluator;

/* evaluate.c */
/* The chances of the program's four result registers. */
Distribution *evaluate_program(Work *work, const RrModule *module, const Program *program);
/* Leaves the question to the module. */
RR_NORETURN void give_up(const Evaluator *e);
/* The chances of the outputs, for the values that the inputs have. Those and the sums keep their values. */
const Distribution *effect_for_inputs(Evaluator *e, const Instruction *it);
void run_code(Evaluator *e, const Code *code);
/* Runs what has no chance in it, on the registers' values. */
void execute_code(Evaluator *e, Instruction *const *items, size_t count);
int32_t safe_sum(const Evaluator *e, int32_t a, int32_t b);

/* factors.c */
void push_word(Evaluator *e, int32_t word);
/* Makes the rows the chances of the registers; from `first_sum` on, of what is added to their values. */
void add_factor(Evaluator *e, const Distribution *rows, Distribution *own, const Register *columns,
                size_t first_sum);
void forget_registers(const Evaluator *e, const Registers *registers);
/* Frees the factors that have been made since there were so many. */
void drop_factors(Evaluator *e, size_t count);

/* The registers' values, in a row that holds until the next is taken. */
static inline const int32_t *row_of(const Evaluator *e, const Register *registers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        e->row[i] = e->values[registers[i]];
    return e->row;
}

/* A factor has at least two rows, and a joint fewer than 2^32. */
enum { MOST_JOINED = 32 };

/* Every combination of the rows of some factors, which it takes over. */
typedef struct {
    Evaluator *e;
    size_t count, rows;
    bool has_begun;
    Factor *factors[MOST_JOINED];
    size_t places[MOST_JOINED];
    double products[MOST_JOINED + 1];
    mpz_ptr ways; /* Products too, and then that of the ways in all. */
    Weight weight;
} Joint;

void joint_start(Joint *joint, Evaluator *e);
/* Takes in the register's factor, if it has one, and gives its registers to `heir`, which may be NULL. */
void joint_include(Joint *joint, Register at, Factor *heir);
/* Puts the next combination in the registers, and its chance in `weight`. False after the last. */
bool joint_next(Joint *joint);
/* Puts the same combination there again. */
void joint_load(const Joint *joint);
/* Once it has begun, and only if exact. */
mpz_srcptr joint_all_ways(const Joint *joint);
void joint_finish(Joint *joint);
/* The chances of those registers, which lose their factors. */
Distribution *take_distribution(Evaluator *e, const Register *registers, size_t count);

/* passages.c */
typedef enum { USES_NO_FACTOR, USES_ONLY_THAT, USES_ANOTHER } Usage;

Usage usage_of(const Evaluator *e, const Instruction *it, const Factor *that);
/* Runs some instructions that have no chance in them on each row, and gives how many. */
size_t map_rows(Evaluator *e, Instruction *const *items, size_t most);
/* The same where the first has chance: each row is followed by each outcome of its effect. */
size_t mix_rows(Evaluator *e, Instruction *const *items, size_t most);
/* Runs a loop to its end from every row. */
void chain_rows(Evaluator *e, const Instruction *loop);

/* throws.c */
RrThrow throw_with(const Evaluator *e, const Instruction *throw, const int32_t *operands);
const Distribution *throw_distribution(Evaluator *e, const Instruction *throw);
const Distribution *pick_distribution(Evaluator *e, const Instruction *pick);

/* chain.c: solves a loop from the joint's rows, giving the chances of the columns when it ends. */
Distribution *solve_loop(Evaluator *e, const Instruction *loop, Joint *start, const Register *columns,
                         size_t width);

/* revealing.c: the chances of a block's outputs, or NULL if it has to be run in the ordinary way. */
Distribution *reveal_pools(Evaluator *e, const Instruction *block);

#endif
