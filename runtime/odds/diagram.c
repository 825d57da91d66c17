/* Calculates with decision diagrams, one level at a time. */
#include "odds/diagram.h"

enum { SMALL = 1 << 29, FIRST_RECOLLECTIONS = 1 << 10, MOST_RECOLLECTIONS = 1 << 22, BRANCH_EFFORT = 20 };

static Diagram intern(Diagrams *d, const int32_t *words, size_t length)
{
    return (Diagram)(2 * tuples_intern(d->work, &d->nodes, words, length));
}

Diagram constant_diagram(Diagrams *d, int32_t value)
{
    return value > -SMALL && value < SMALL ? 2 * value + 1 : intern(d, (int32_t[]){CONSTANT_LEVEL, value}, 2);
}

/* Makes room on the stack for a node, and gives where it starts. */
static size_t begin_node(Diagrams *d, int32_t level, size_t branches)
{
    const size_t start = d->stack_count;
    d->stack_count += 1 + branches;
    WORK_RESERVE(d->work, d->stack, d->stack_capacity, d->stack_count);
    d->stack[start] = level;
    work_spend(d->work, BRANCH_EFFORT * branches);
    return start;
}

static Diagram end_node(Diagrams *d, size_t start)
{
    const Diagram *const words = d->stack + start;
    const size_t length = d->stack_count - start;
    d->stack_count = start;
    return same_words(words + 1, words + 2, length - 2) ? words[1] : intern(d, words, length);
}

Diagram count_diagram(Diagrams *d, int32_t level, int32_t most)
{
    const size_t start = begin_node(d, level, (size_t)most + 1);
    for (int32_t count = 0; count <= most; count++)
        d->stack[start + 1 + (size_t)count] = constant_diagram(d, count);
    return end_node(d, start);
}

/* Whether the answer is plain without looking inside. */
RR_INLINE bool find_plain(Calculation calculation, Diagram a, Diagram b, Diagram c, Diagram *result)
{
    if (calculation == CALC_SELECT) {
        *result = a == DIAGRAM_NO ? c : b;
        return a == DIAGRAM_NO || a == DIAGRAM_YES || b == c;
    }
    if (calculation == CALC_AND || calculation == CALC_OR) {
        const Diagram neutral = calculation == CALC_AND ? DIAGRAM_YES : DIAGRAM_NO;
        *result = a == neutral ? b : b == neutral || a == b ? a : DIAGRAM_NO + DIAGRAM_YES - neutral;
        return a % 2 != 0 || b % 2 != 0 || a == b;
    }
    *result = calculation == CALC_ADD && a == DIAGRAM_NO ? b : a;
    return calculation == CALC_COPY || (calculation == CALC_ADD && a == DIAGRAM_NO) ||
           ((calculation == CALC_ADD || calculation == CALC_SUBTRACT) && b == DIAGRAM_NO);
}

static Recollection *recollection(Diagrams *d, Calculation calculation, Diagram a, Diagram b, Diagram c)
{
    if (d->recent_count <= 2 * d->nodes.count && d->recent_count < MOST_RECOLLECTIONS) {
        work_free(d->work, d->recent);
        d->recent_count = d->recent_count == 0 ? FIRST_RECOLLECTIONS : 4 * d->recent_count;
        d->recent = work_alloc(d->work, d->recent_count, sizeof *d->recent);
    }
    const uint64_t hash = (uint32_t)a * 0x9e3779b97f4a7c15U + (uint32_t)b * 0xbf58476d1ce4e5b9U +
                          ((uint64_t)(uint32_t)c * 16 + calculation) * 0x94d049bb133111ebU;
    return &d->recent[(hash >> 40) & (d->recent_count - 1)];
}

static Diagram calculate_branches(Diagrams *d, Calculation calculation, Diagram a, Diagram b, Diagram c);

RR_INLINE Diagram calculate(Diagrams *d, Calculation calculation, Diagram a, Diagram b, Diagram c)
{
    Diagram plain = 0;
    return find_plain(calculation, a, b, c, &plain) ? plain : calculate_branches(d, calculation, a, b, c);
}

static Diagram calculate_branches(Diagrams *d, Calculation calculation, Diagram a, Diagram b, Diagram c)
{
    const int32_t of_a = diagram_level(d, a), of_b = diagram_level(d, b), of_c = diagram_level(d, c);
    const Diagram top = of_a <= of_b && of_a <= of_c ? a : of_b <= of_c ? b : c;
    const int32_t level = top == a ? of_a : top == b ? of_b : of_c;
    if (level == CONSTANT_LEVEL) {
        int32_t value = 0;
        d->has_failed |= !calculate_value(calculation, diagram_value(d, a), diagram_value(d, b),
                                          diagram_value(d, c), &value);
        return constant_diagram(d, value);
    }
    d->has_failed |= d->most_nodes > 0 && d->nodes.count > d->most_nodes;
    if (d->has_failed)
        return DIAGRAM_NO;
    const Recollection *const known = recollection(d, calculation, a, b, c);
    if (known->calculation == calculation && known->a == a && known->b == b && known->c == c)
        return known->result;
    const size_t branches = tuple_length(&d->nodes, (uint32_t)top / 2) - 1;
    const size_t start = begin_node(d, level, branches);
    Diagram last[3] = {a, b, c}, result = 0;
    for (size_t count = 0; count < branches; count++) {
        const Diagram next[3] = {of_a == level ? diagram_branch(d, a, level, count) : a,
                                 of_b == level ? diagram_branch(d, b, level, count) : b,
                                 of_c == level ? diagram_branch(d, c, level, count) : c};
        if (next[0] != last[0] || next[1] != last[1] || next[2] != last[2])
            result = calculate(d, calculation, last[0] = next[0], last[1] = next[1], last[2] = next[2]);
        d->stack[start + 1 + count] = result;
    }
    result = end_node(d, start);
    *recollection(d, calculation, a, b, c) = (Recollection){calculation, a, b, c, result};
    return result;
}

Diagram calculate_diagram(Diagrams *d, Calculation calculation, Diagram a, Diagram b, Diagram c)
{
    return calculate(d, calculation, a, b, c);
}

static bool compare_shifted(Diagrams *d, Tuples *seen, Diagram before, Diagram after, int32_t level)
{
    const int32_t of_before = diagram_level(d, before), of_after = diagram_level(d, after);
    const int32_t top = of_before < of_after ? of_before : of_after;
    if (top > level)
        return before == after;
    const size_t known = seen->count;
    if (tuples_intern(d->work, seen, (int32_t[]){before, after}, 2) < known)
        return true;
    const size_t branches = tuple_length(&d->nodes, (uint32_t)(top == of_before ? before : after) / 2) - 1;
    const size_t shift = top == level;
    work_spend(d->work, BRANCH_EFFORT * branches);
    for (size_t count = 0; count + shift < branches; count++)
        if (!compare_shifted(d, seen, diagram_branch(d, before, top, count + shift),
                             diagram_branch(d, after, top, count), level))
            return false;
    return true;
}

bool is_one_more(Diagrams *d, Diagram before, Diagram after, int32_t level)
{
    Tuples seen = {0};
    const bool is_so = compare_shifted(d, &seen, before, after, level);
    tuples_free(d->work, &seen);
    return is_so;
}

void diagrams_free(Diagrams *d)
{
    tuples_free(d->work, &d->nodes);
    work_free(d->work, d->recent);
    work_free(d->work, d->stack);
}
