/* Counts the ways in which one die comes to each row. */
#include "odds/faces.h"
#include "core/dice.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIDES = 2000000 };

/* A die, and the ways for it to be left showing each side before it explodes. */
typedef struct {
    const RrThrow *dice;
    size_t width;
    int32_t sides;
    int32_t *faces; /* From the lowest up. */
    unsigned long *ways;
} Sides;

static int compare_faces(const void *a, const void *b)
{
    const int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static Sides sides_of(Work *work, const Pool *pool)
{
    Sides die = {&pool->dice, pool_width(pool), rr_die_sides(pool->module, pool->dice.die), NULL, NULL};
    if (die.sides > MAX_SIDES)
        work_too_large(work, "a die here has more than %d million sides", MAX_SIDES / 1000000);
    die.faces = work_alloc(work, (size_t)die.sides, sizeof *die.faces);
    die.ways = work_alloc(work, (size_t)die.sides, sizeof *die.ways);
    for (int32_t side = 0; side < die.sides; side++)
        die.faces[side] = rr_die_face(pool->module, pool->dice.die, side);
    if (rr_die_info(pool->module, pool->dice.die) != NULL)
        qsort(die.faces, (size_t)die.sides, sizeof *die.faces, compare_faces);
    work_spend(work, (size_t)die.sides * MAX_WIDTH);
    return die;
}

static FaceClass score_face(const RrThrow *dice, int32_t face)
{
    RrThrown thrown = {0};
    rr_score_face(dice, face, &thrown);
    FaceClass scored = {.row = {thrown.total, thrown.natural}, .face = face};
    memcpy(scored.row + 1 + dice->wants_natural, thrown.tallies, (size_t)dice->tally_count * sizeof(int32_t));
    return scored;
}

/* The ways of its class, to be added to. Faces come from the lowest up. */
static mpz_ptr ways_of_class(Work *work, FaceClasses *classes, const FaceClass *face, size_t width)
{
    if (classes->count == 0 || !same_words(classes->items[classes->count - 1].row, face->row, width)) {
        WORK_RESERVE(work, classes->items, classes->capacity, classes->count + 1);
        classes->items[classes->count++] = *face;
        classes->ways = work_grow_integers(work, classes->ways, &classes->ways_capacity, classes->count + 1);
    }
    return &classes->ways[classes->count - 1];
}

static void classify_sides(Work *work, const Sides *die, FaceClasses *classes)
{
    for (int32_t side = 0; side < die->sides; side++) {
        if (die->ways[side] == 0)
            continue;
        const FaceClass face = score_face(die->dice, die->faces[side]);
        mpz_ptr ways = ways_of_class(work, classes, &face, die->width);
        mpz_add_ui(ways, ways, die->ways[side]);
    }
}

/* ---- Exploding ---- */

/* A run of faces is the sum of those faces, and then the sum of their rows. */
static RowCounts throw_again(Work *work, const Sides *die, const RowCounts *runs, int32_t round,
                             RowCounts *ended)
{
    RowCounts going = {.width = runs->width};
    mpz_ptr ways = work_integers(work, 2), unthrown = ways + 1;
    mpz_ui_pow_ui(unthrown, (unsigned long)die->sides, (unsigned long)(die->dice->most_explosions - round));
    for (int32_t side = 0; side < die->sides; side++) {
        const FaceClass face = score_face(die->dice, die->faces[side]);
        const bool goes_on = round < die->dice->most_explosions && rr_face_explodes(die->dice, face.face);
        for (uint32_t run = 0; run < runs->rows.count && (round > 0 || die->ways[side] > 0); run++) {
            const int32_t *const before = tuple_words(&runs->rows, run);
            int32_t after[1 + MAX_WIDTH] = {before[0] + face.face};
            for (size_t i = 0; i < die->width; i++)
                after[1 + i] = before[1 + i] + face.row[i];
            mpz_mul_ui(ways, &runs->ways[run], round == 0 ? die->ways[side] : 1);
            if (!goes_on)
                mpz_mul(ways, ways, unthrown);
            mpz_ptr entry = counts_entry(work, goes_on ? &going : ended, after);
            mpz_add(entry, entry, ways);
        }
    }
    work_free(work, ways);
    return going;
}

typedef struct {
    int32_t sum;
    uint32_t number;
} Run;

static int compare_runs(const void *left, const void *right)
{
    const Run *const a = left, *const b = right;
    return a->sum != b->sum ? compare_faces(&a->sum, &b->sum)
                            : (a->number > b->number) - (a->number < b->number);
}

static void classify_runs(Work *work, const Sides *die, FaceClasses *classes)
{
    RowCounts going = {.width = 1 + die->width}, ended = going;
    mpz_set_ui(counts_entry(work, &going, (int32_t[1 + MAX_WIDTH]){0}), 1);
    for (int32_t round = 0; going.rows.count > 0; round++) {
        const RowCounts next = throw_again(work, die, &going, round, &ended);
        counts_free(work, &going);
        going = next;
    }
    Run *const order = work_alloc(work, ended.rows.count + 1, sizeof *order);
    for (uint32_t run = 0; run < ended.rows.count; run++)
        order[run] = (Run){tuple_words(&ended.rows, run)[0], run};
    qsort(order, ended.rows.count, sizeof *order, compare_runs);
    for (size_t i = 0; i < ended.rows.count; i++) {
        FaceClass face = {.face = order[i].sum};
        memcpy(face.row, tuple_words(&ended.rows, order[i].number) + 1, die->width * sizeof(int32_t));
        mpz_ptr ways = ways_of_class(work, classes, &face, die->width);
        mpz_add(ways, ways, &ended.ways[order[i].number]);
    }
    work_free(work, order);
    counts_free(work, &going);
    counts_free(work, &ended);
}

/* ---- Classes ---- */

/* Frees the die. */
static FaceClasses classify(Work *work, const Sides *die)
{
    FaceClasses classes = {0};
    classes.ways = work_grow_integers(work, NULL, &classes.ways_capacity, 1);
    (die->dice->most_explosions > 0 ? classify_runs : classify_sides)(work, die, &classes);
    for (size_t i = 0; i < classes.count; i++)
        mpz_add(&classes.ways[classes.count], &classes.ways[classes.count], &classes.ways[i]);
    work_free(work, die->faces);
    work_free(work, die->ways);
    return classes;
}

/* Out of sides * sides, a face stands `sides` times unless it is re-rolled, and comes up once more for each
 * side that is. */
FaceClasses classify_faces(Work *work, const Pool *pool)
{
    const Sides die = sides_of(work, pool);
    unsigned long rerolled = 0;
    for (int32_t side = 0; side < die.sides; side++)
        rerolled += rr_face_is_rerolled(die.dice, die.faces[side]);
    const unsigned long standing = rerolled > 0 ? (unsigned long)die.sides : 1;
    for (int32_t side = 0; side < die.sides; side++)
        die.ways[side] = rerolled + (rr_face_is_rerolled(die.dice, die.faces[side]) ? 0 : standing);
    return classify(work, &die);
}

FaceClasses classify_first_faces(Work *work, const Pool *pool, FirstFace sort)
{
    const Sides die = sides_of(work, pool);
    for (int32_t side = 0; side < die.sides; side++)
        die.ways[side] =
            sort == ANY_FACE || (!rr_face_is_rerolled(die.dice, die.faces[side]) &&
                                 rr_face_succeeds(die.dice, die.faces[side]) == (sort == STANDING_SUCCESS));
    return classify(work, &die);
}

void free_classes(Work *work, FaceClasses *classes)
{
    work_free(work, classes->items);
    work_free(work, classes->ways);
    *classes = (FaceClasses){0};
}
