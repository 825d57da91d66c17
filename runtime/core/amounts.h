/* The one reader of amounts and their units: for rules, sweeps, prose and the prompt. */
#ifndef RAMROD_CORE_AMOUNTS_H
#define RAMROD_CORE_AMOUNTS_H

#include "ramrod.h"

/* A whole part of this size stands for any larger. */
#define RR_HUGE_AMOUNT INT64_C(1000000000000)

/* whole + above / below */
typedef struct {
    int64_t whole, above, below;
} RrAmount;

/* These move the text past what they read. The first takes 4, 4.5 or .5, and the second also 4½ or ½. */
bool rr_read_decimal(const char **text, RrAmount *amount);
bool rr_read_amount(const char **text, RrAmount *amount);
/* To the nearest whole number. The caller keeps the product within 63 bits. */
int64_t rr_amount_times(RrAmount amount, int64_t scale);

typedef enum { RR_OF_LENGTH, RR_OF_CELLS, RR_OF_ANGLE } RrDimension;

typedef struct {
    RrDimension dimension;
    int32_t scale; /* Micrometres, for a length. */
    bool is_metric;
    const char *spellings[16];
} RrUnitOfMeasure;

/* By its spelling in small letters, or NULL. */
const RrUnitOfMeasure *rr_find_unit_of_measure(const char *spelling);

#endif
