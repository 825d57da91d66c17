#include "odds/expected_odds.h"

#include "core/line.h"
#include "odds/fractions.h"

#include <math.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const RrGame *game;
    const RrExampleStep *step;
    RrOdds odds;
    RrError error;
} Comparison;

static bool has_failed(const Comparison *c)
{
    return c->error.kind != RR_ERROR_NONE;
}

/* Gives the message, to be written. */
static RrLine fail(Comparison *c)
{
    c->error = (RrError){.kind = RR_ERROR_EXPECTATION, .site = c->game->request.site, .unit = RR_NONE};
    return rr_line(c->error.message, sizeof c->error.message);
}

static void put_fraction(RrLine *line, RrChance chance)
{
    enum { LONGEST = 60 };
    if (strlen(chance.exact) < LONGEST)
        rr_put(line, "%s", chance.exact);
    else
        rr_put(line, "about %.12g", chance.p);
}

static void put_outcome(RrLine *line, const Comparison *c, const int32_t *values)
{
    const int32_t width = c->step->width;
    rr_put(line, "%s", width == 1 ? "" : width == 2 ? "(" : "[");
    for (int32_t i = 0; i < width; i++) {
        rr_put(line, "%s", i > 0 ? ", " : "");
        rr_put_value(line, c->game, c->step->types[i], (RrValue){.whole = values[i]});
    }
    rr_put(line, "%s", width == 1 ? "" : width == 2 ? ")" : "]");
}

static RrChance chance_of(const RrOutcome *outcome)
{
    return (RrChance){outcome->p, outcome->exact};
}

static void compare_chance(Comparison *c, const int32_t *values)
{
    const size_t size = (size_t)c->step->width * sizeof *values;
    RrChance expected = {0, "0"}, found = expected;
    for (int32_t i = 0; i < c->step->odds_count; i++)
        if (memcmp(c->step->odds[i].values, values, size) == 0)
            expected = read_chance(c->arena, c->step->odds[i].chance);
    for (size_t i = 0; i < c->odds.count; i++)
        if (memcmp(c->odds.outcomes[i].values, values, size) == 0)
            found = chance_of(&c->odds.outcomes[i]);
    if (expected.exact != NULL && strcmp(expected.exact, found.exact) == 0)
        return;
    RrLine message = fail(c);
    if (expected.exact == NULL) {
        rr_put(&message, "a chance cannot have 0 after its stroke");
        return;
    }
    rr_put(&message, "expected the chance of ");
    put_outcome(&message, c, values);
    rr_put(&message, " to be ");
    put_fraction(&message, expected);
    rr_put(&message, ", but found ");
    put_fraction(&message, found);
}

static void list_odds(Comparison *c)
{
    RrLine hint = rr_line(c->error.hint, sizeof c->error.hint);
    for (size_t i = 0; i < c->odds.count; i++) {
        rr_put(&hint, i == 0 ? "the odds are { " : ", ");
        put_outcome(&hint, c, c->odds.outcomes[i].values);
        rr_put(&hint, ": ");
        put_fraction(&hint, chance_of(&c->odds.outcomes[i]));
    }
    rr_put(&hint, " }");
}

static void compare_chances(Comparison *c)
{
    if (c->odds.is_cut) {
        RrLine message = fail(c);
        rr_put(&message, "these results have no end, so no list can be all of them");
        return;
    }
    for (int32_t i = 0; i < c->step->odds_count && !has_failed(c); i++)
        compare_chance(c, c->step->odds[i].values);
    for (size_t i = 0; i < c->odds.count && !has_failed(c); i++)
        compare_chance(c, c->odds.outcomes[i].values);
    if (has_failed(c))
        list_odds(c);
}

/* A decimal is right if the true mean rounds to it. */
static bool rounds_to(double mean, const char *decimal)
{
    double digits = 0, scale = 1;
    const char *const point = strchr(decimal, '.');
    for (const char *at = decimal + (*decimal == '-'); *at != '\0'; at++) {
        digits = at == point ? digits : digits * 10 + (*at - '0');
        scale *= at > point ? 10 : 1;
    }
    return fabs(mean * scale - (*decimal == '-' ? -digits : digits)) <= 0.5 + 1e-9;
}

static void compare_mean(Comparison *c)
{
    double mean = 0;
    bool has_none = false;
    for (size_t i = 0; i < c->odds.count; i++) {
        mean += c->odds.outcomes[i].p * c->odds.outcomes[i].values[0];
        has_none |= c->odds.outcomes[i].values[0] == RR_NONE;
    }
    const char *const stated = c->step->mean, *const exact = c->odds.exact_mean;
    const bool is_decimal = strchr(stated, '.') != NULL;
    const char *const fraction = is_decimal ? NULL : read_chance(c->arena, stated).exact;
    if (is_decimal ? !has_none && rounds_to(mean, stated)
                   : exact != NULL && fraction != NULL && strcmp(fraction, exact) == 0)
        return;
    RrLine message = fail(c);
    if (has_none) {
        rr_put(&message, "this can be none, so it has no mean");
        return;
    }
    rr_put(&message, "expected a mean of %s, but found %.6g", stated, mean);
    RrLine hint = rr_line(c->error.hint, sizeof c->error.hint);
    if (exact != NULL) {
        rr_put(&hint, "that is ");
        put_fraction(&hint, (RrChance){mean, exact});
    } else {
        rr_put(&hint, "these results have no end, so give the mean as a decimal");
    }
}

/* Several values travel together in the numbers of one RrValue. */
static void observe(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    (void)game, (void)ending;
    memcpy(observed, &value, (size_t)((const Comparison *)context)->step->width * sizeof *observed);
}

RrError check_expected_odds(Arena *arena, const RrGame *game, RrProgress *progress)
{
    Comparison c = {.arena = arena_new(arena), .game = game, .step = &game->step};
    const RrOddsOptions options = {.exact = true,
                                   .mean_unit = c.step->mean != NULL,
                                   .width = c.step->width,
                                   .observe = c.step->width > 1 ? observe : NULL,
                                   .context = &c,
                                   .progress = progress};
    c.odds = rr_odds_of_answer(c.arena, game, (RrValue){.whole = 1}, &options);
    if (c.odds.status != RR_ODDS_DONE) {
        c.error = c.odds.error;
        c.error.site = c.error.site != 0 ? c.error.site : game->request.site;
    } else if (c.step->mean == NULL || c.step->odds_count > 0) {
        compare_chances(&c);
    }
    if (c.odds.status == RR_ODDS_DONE && !has_failed(&c) && c.step->mean != NULL)
        compare_mean(&c);
    arena_free(c.arena);
    return c.error;
}
