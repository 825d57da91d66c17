/* How one die of a pool can end, after its re-roll and its explosions. */
#ifndef RAMROD_ODDS_FACES_H
#define RAMROD_ODDS_FACES_H

#include "odds/pool.h"

/* Neighbouring faces that score alike. */
typedef struct {
    int32_t row[MAX_WIDTH];
    int32_t face; /* The lowest, with all that it has added by exploding. */
} FaceClass;

typedef struct {
    FaceClass *items; /* From the lowest face up. */
    mpz_ptr ways;     /* For each, and then the ways in all. */
    size_t count, capacity, ways_capacity;
} FaceClasses;

/* It takes no account of a re-roll that only some of the dice get. */
FaceClasses classify_faces(Work *work, const Pool *pool);

typedef enum {
    ANY_FACE,
    STANDING_FAILURE, /* No re-roll takes every one of these. */
    STANDING_SUCCESS
} FirstFace;

/* A die that is not re-rolled, in the cases where its first face is of this sort. The ways of all three sorts
 * are out of the same number. */
FaceClasses classify_first_faces(Work *work, const Pool *pool, FirstFace sort);
void free_classes(Work *work, FaceClasses *classes);

#endif
