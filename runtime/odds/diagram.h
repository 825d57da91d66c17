/* Decision diagrams: a number as it depends on how many dice show each face. Equal diagrams are one node, so
 * all the throws that the rules cannot tell apart from some face onwards share what follows. */
#ifndef RAMROD_ODDS_DIAGRAM_H
#define RAMROD_ODDS_DIAGRAM_H

#include "odds/program.h"
#include "odds/tuples.h"

/* Odd for a small constant, which it holds in its other bits; otherwise twice the number of a node. */
typedef int32_t Diagram;

enum { DIAGRAM_NO = 1, DIAGRAM_YES = 3 };

typedef struct {
    Calculation calculation;
    Diagram a, b, c, result;
} Recollection;

/* Start with `work`. A node is its level and a branch for each count, or CONSTANT_LEVEL and a value. */
typedef struct {
    Work *work;
    Tuples nodes;
    Recollection *recent; /* Forgetful, and indexed by a hash. */
    size_t recent_count;
    Diagram *stack;
    size_t stack_count, stack_capacity;
    size_t most_nodes; /* Past these it fails; 0 for no limit but the work's. */
    bool has_failed;   /* A calculation went wrong, though perhaps for counts that no throw can give. */
} Diagrams;

/* Levels with lower numbers are asked about first. */
#define CONSTANT_LEVEL INT32_MAX

Diagram constant_diagram(Diagrams *d, int32_t value);
/* The count at that level, from 0 to `most`. */
Diagram count_diagram(Diagrams *d, int32_t level, int32_t most);
Diagram calculate_diagram(Diagrams *d, Calculation calculation, Diagram a, Diagram b, Diagram c);
/* Whether `after` is what `before` would be if the count at that level were one more, wherever it can be. */
bool is_one_more(Diagrams *d, Diagram before, Diagram after, int32_t level);
void diagrams_free(Diagrams *d);

static inline int32_t diagram_level(const Diagrams *d, Diagram diagram)
{
    return diagram % 2 != 0 ? CONSTANT_LEVEL : tuple_words(&d->nodes, (uint32_t)diagram / 2)[0];
}

/* Only of a constant. */
static inline int32_t diagram_value(const Diagrams *d, Diagram diagram)
{
    return diagram % 2 != 0 ? (diagram - 1) / 2 : tuple_words(&d->nodes, (uint32_t)diagram / 2)[1];
}

/* What is left of it once the count at that level, which is not below its own, is known. */
static inline Diagram diagram_branch(const Diagrams *d, Diagram diagram, int32_t level, size_t count)
{
    return diagram_level(d, diagram) == level ? tuple_words(&d->nodes, (uint32_t)diagram / 2)[1 + count]
                                              : diagram;
}

#endif
