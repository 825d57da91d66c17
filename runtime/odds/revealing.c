/* Pools whose faces the rules look at. The block is run once, on diagrams in place of numbers, and so learns
 * just what the rules can tell apart. Only then are the dice dealt. */
#include "core/dice.h"
#include "odds/dealing.h"
#include "odds/evaluator.h"
#include "odds/faces.h"

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 100000, MOST_NODES_ON_TRIAL = 100000, INSTRUCTION_EFFORT = 15 };

typedef struct {
    Evaluator *e;
    Diagrams d;
    Diagram *registers;
    Diagram path, faults; /* Whether play is here, and whether it has failed a requirement. */
    Pools pools;
    Distribution *own_dice[MOST_POOLS];
} Revealer;

static Diagram of_two(Revealer *r, Calculation calculation, Diagram a, Diagram b)
{
    return calculate_diagram(&r->d, calculation, a, b, DIAGRAM_NO);
}

/* How many dice of the latest pool give that answer. */
static Diagram new_count(Revealer *r, size_t answer, int32_t height)
{
    Pools *const pools = &r->pools;
    r->d.has_failed = r->d.has_failed || !add_pool_level(pools, answer, height);
    return r->d.has_failed ? DIAGRAM_NO
                           : count_diagram(&r->d, pools->levels[pools->level_count - 1].level,
                                           pools->counts[pools->pool_count - 1]);
}

/* ---- Throws ---- */

static Distribution *die_of_classes(Work *work, const FaceClasses *classes)
{
    Distribution *const die = blank_distribution(work, 0, classes->count);
    for (size_t i = 0; i < classes->count; i++) {
        if (die->ways != NULL)
            mpz_set(&die->ways[i], &classes->ways[i]);
        else
            die->p[i] = fmax(ratio_of(&classes->ways[i], &classes->ways[classes->count]), LEAST_CHANCE);
    }
    if (die->ways != NULL)
        mpz_set(distribution_all_ways(die), &classes->ways[classes->count]);
    return die;
}

static void throw_pool(Revealer *r, const Instruction *throw)
{
    Evaluator *const e = r->e;
    for (size_t i = 0; i < throw->operands.count; i++) {
        const Diagram operand = r->registers[throw->operands.items[i]];
        r->d.has_failed |=
            diagram_level(&r->d, operand) != CONSTANT_LEVEL || r->pools.pool_count == MOST_POOLS;
        if (r->d.has_failed)
            return;
        e->row[i] = diagram_value(&r->d, operand);
    }
    const Pool pool = {e->module, throw_with(e, throw, e->row), NULL, 0};
    /* Those dice depend on one another. */
    r->d.has_failed = rr_rerolls_some(&pool.dice);
    if (r->d.has_failed)
        return;
    FaceClasses classes = classify_faces(e->work, &pool);
    Distribution *const die = r->own_dice[r->pools.pool_count] = die_of_classes(e->work, &classes);
    add_pool(&r->pools, die, pool.dice.count);
    Diagram *const counts = work_alloc(e->work, classes.count, sizeof *counts);
    for (size_t i = 0; i < classes.count; i++)
        counts[i] = new_count(r, i, classes.items[i].face);
    const bool keeps_all = rr_dice_kept(&pool.dice) == pool.dice.count;
    Diagram room = constant_diagram(&r->d, rr_dice_kept(&pool.dice));
    Diagram sums[MAX_WIDTH];
    for (size_t i = 0; i < throw->outputs.count; i++)
        sums[i] = DIAGRAM_NO;
    for (size_t step = 0; step < classes.count; step++) {
        const size_t place = keeps_all || pool.dice.keep == RR_KEEP_LOWEST ? step : classes.count - 1 - step;
        Diagram kept = counts[place];
        if (!keeps_all) {
            kept = of_two(r, CALC_MIN, kept, room);
            room = of_two(r, CALC_SUBTRACT, room, kept);
        }
        for (size_t i = 0; i < throw->outputs.count; i++) {
            const int32_t worth = classes.items[place].row[i];
            if (worth != 0 && throw->outputs.items[i] != REGISTER_UNWANTED)
                sums[i] = of_two(r, CALC_ADD, sums[i],
                                 calculate_diagram(&r->d, CALC_SCALE_DOWN, kept,
                                                   constant_diagram(&r->d, worth), DIAGRAM_YES));
        }
    }
    for (size_t i = 0; i < throw->outputs.count; i++)
        r->registers[throw->outputs.items[i]] = sums[i];
    work_free(e->work, counts);
    free_classes(e->work, &classes);
}

/* ---- Branches and loops ---- */

static void run_on_diagrams(Revealer *r, const Code *code);

static void swap_values(Revealer *r, const Registers *registers, Diagram *others)
{
    for (size_t i = 0; i < registers->count; i++) {
        const Diagram own = r->registers[registers->items[i]];
        r->registers[registers->items[i]] = others[i];
        others[i] = own;
    }
}

static void run_where(Revealer *r, Diagram condition, const Code *code)
{
    const Diagram outer = r->path;
    r->path = of_two(r, CALC_AND, outer, condition);
    if (r->path != DIAGRAM_NO)
        run_on_diagrams(r, code);
    r->path = outer;
}

/* Runs both branches from the same start, and merges what they changed. Sums start from nought, which keeps
 * their diagrams small until the last addition. */
static void run_branches(Revealer *r, const Instruction *it, const Registers *changed, size_t first_sum)
{
    const Diagram condition = r->registers[it->a];
    Diagram *const before = work_alloc(r->e->work, 2 * changed->count + it->inputs.count, sizeof *before);
    Diagram *const other = before + changed->count, *const inputs = other + changed->count;
    for (size_t i = 0; i < it->inputs.count; i++)
        inputs[i] = r->registers[it->inputs.items[i]];
    for (size_t i = 0; i < changed->count; i++) {
        Diagram *const value = &r->registers[changed->items[i]];
        before[i] = *value;
        other[i] = *value = i < first_sum ? *value : DIAGRAM_NO;
    }
    run_where(r, condition, &it->body);
    swap_values(r, changed, other);
    swap_values(r, &it->inputs, inputs);
    if (it->otherwise.count > 0)
        run_where(r, of_two(r, CALC_NOT, condition, DIAGRAM_NO), &it->otherwise);
    for (size_t i = 0; i < changed->count; i++) {
        Diagram *const value = &r->registers[changed->items[i]];
        *value = calculate_diagram(&r->d, CALC_SELECT, condition, other[i], *value);
        *value = i < first_sum ? *value : of_two(r, CALC_ADD, before[i], *value);
    }
    work_free(r->e->work, before);
}

static void run_loop(Revealer *r, const Instruction *loop)
{
    for (int32_t rounds = 0;
         !r->d.has_failed && of_two(r, CALC_AND, r->path, r->registers[loop->a]) != DIAGRAM_NO; rounds++) {
        r->d.has_failed = rounds == MOST_ROUNDS;
        if (r->registers[loop->a] == DIAGRAM_YES)
            run_on_diagrams(r, &loop->body);
        else
            run_branches(r, loop, &loop->carried, loop->carried.count);
    }
}

/* ---- Loops that make the same throw each round ---- */

/* The places of the rows, from the least. */
static size_t *rows_in_order(Work *work, const Distribution *rows)
{
    size_t *const order = work_alloc(work, rows->count, sizeof *order);
    for (size_t row = 0; row < rows->count; row++) {
        size_t place = row;
        for (; place > 0 && rows->values[order[place - 1] * rows->width] > rows->values[row * rows->width];
             place--)
            order[place] = order[place - 1];
        order[place] = row;
    }
    return order;
}

/* Runs a round whose throw gives that answer, and leaves in `before` what it changed. */
static void run_round(Revealer *r, const Instruction *round, const int32_t *answer, Diagram condition,
                      Diagram *before)
{
    const Instruction *const draw = round->body.items[0];
    for (size_t i = 0; i < round->outputs.count; i++)
        before[i] = r->registers[round->outputs.items[i]];
    for (size_t i = 0; i < draw->outputs.count; i++)
        r->registers[draw->outputs.items[i]] = constant_diagram(&r->d, answer[i]);
    run_where(r, condition, &(Code){round->body.items + 1, round->body.count - 1, 0});
    for (size_t i = 0; i < round->outputs.count; i++) {
        Diagram *const value = &r->registers[round->outputs.items[i]];
        *value = calculate_diagram(&r->d, CALC_SELECT, condition, *value, before[i]);
    }
}

/* The rounds are run with the answers in order. That stands for every order if, whatever the counts, one more
 * round with any answer comes to the same as having had one more of it: which the diagrams show. */
static void draw_alike(Revealer *r, const Instruction *loop)
{
    Evaluator *const e = r->e;
    const Instruction *const round = loop->body.items[0];
    const int32_t rounds = e->values[loop->b];
    const Distribution *const die = e->values[loop->a] ? effect_for_inputs(e, round->body.items[0]) : NULL;
    r->d.most_nodes = MOST_NODES_ON_TRIAL;
    r->d.has_failed = die == NULL || die->width == 0 || die->count > MOST_LEVELS || rounds > RR_MAX_DICE ||
                      !add_pool(&r->pools, die, rounds);
    if (r->d.has_failed)
        return;
    size_t *const order = rows_in_order(e->work, die);
    Diagram *const before = work_alloc(e->work, round->outputs.count, sizeof *before);
    for (size_t i = 0; i < die->count; i++) {
        const Diagram count = new_count(r, order[i], (int32_t)i);
        for (int32_t done = 0; done < rounds && !r->d.has_failed; done++)
            run_round(r, round, die->values + order[i] * die->width,
                      of_two(r, CALC_LESS, constant_diagram(&r->d, done), count), before);
    }
    for (size_t i = 0; i < die->count && !r->d.has_failed; i++) {
        run_round(r, round, die->values + order[i] * die->width, DIAGRAM_YES, before);
        swap_values(r, &round->outputs, before);
        for (size_t j = 0; j < round->outputs.count; j++)
            r->d.has_failed |= !is_one_more(&r->d, r->registers[round->outputs.items[j]], before[j],
                                            r->pools.levels[i].level);
    }
    /* A requirement that can fail might do so in one order only. */
    r->d.has_failed |= r->faults != DIAGRAM_NO;
    work_free(e->work, before);
    work_free(e->work, order);
}

/* ---- The block ---- */

static void run_on_diagrams(Revealer *r, const Code *code)
{
    Diagram *const at = r->registers;
    work_spend(r->e->work, INSTRUCTION_EFFORT * code->count);
    for (size_t i = 0; i < code->count && !r->d.has_failed; i++) {
        const Instruction *const it = code->items[i];
        switch (it->kind) {
        case DO_CALCULATE:
            at[it->to] = calculate_diagram(&r->d, it->calculation, at[it->a], at[it->b], at[it->c]);
            break;
        case DO_ADD_TO:
            at[it->to] = of_two(r, CALC_ADD, at[it->to], at[it->a]);
            break;
        case DO_REQUIRE:
            r->faults = of_two(r, CALC_OR, r->faults,
                               calculate_diagram(&r->d, CALC_SELECT, at[it->a], DIAGRAM_NO, r->path));
            break;
        case DO_THROW:
            throw_pool(r, it);
            break;
        case DO_PICK:
            r->d.has_failed = true;
            break;
        case DO_IF:
            if (at[it->a] == DIAGRAM_YES || at[it->a] == DIAGRAM_NO)
                run_on_diagrams(r, at[it->a] == DIAGRAM_YES ? &it->body : &it->otherwise);
            else
                run_branches(r, it, &it->outputs, it->first_sum);
            break;
        case DO_WHILE:
            (it->draws_alike ? draw_alike : run_loop)(r, it);
            break;
        case DO_BLOCK:
            run_on_diagrams(r, &it->body);
            break;
        }
    }
}

static Distribution *deal_outputs(Revealer *r, const Instruction *block)
{
    Evaluator *const e = r->e;
    if (r->faults != DIAGRAM_NO) {
        Distribution *const faults = deal_pools(&r->d, &r->pools, &r->faults, 1);
        if (faults->count > 1 || faults->values[0] != 0)
            give_up(e);
        discard_distribution(e->work, faults);
    }
    const size_t width = block->outputs.count;
    for (size_t i = 0; i < width; i++)
        e->row[i] = r->registers[block->outputs.items[i]];
    Distribution *const rows = deal_pools(&r->d, &r->pools, e->row, width);
    for (size_t i = 0; i < rows->count * width; i++)
        if (i % width >= block->first_sum)
            safe_sum(e, rows->values[i], 0);
    return rows;
}

Distribution *reveal_pools(Evaluator *e, const Instruction *block)
{
    const size_t count = e->program->registers.count;
    Revealer *const r = work_alloc(e->work, 1, sizeof *r + count * sizeof(Diagram));
    r->e = e;
    r->d.work = e->work;
    r->registers = (Diagram *)(void *)(r + 1);
    r->path = DIAGRAM_YES;
    r->faults = DIAGRAM_NO;
    for (size_t i = 0; i < count; i++)
        r->registers[i] = constant_diagram(&r->d, e->values[i]);
    work_spend(e->work, count);
    run_on_diagrams(r, &block->body);
    Distribution *const rows = r->d.has_failed ? NULL : deal_outputs(r, block);
    for (size_t i = 0; i < r->pools.pool_count; i++)
        discard_distribution(e->work, r->own_dice[i]);
    diagrams_free(&r->d);
    work_free(e->work, r);
    return rows;
}
