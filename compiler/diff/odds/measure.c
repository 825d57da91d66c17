/* Asks the odds engine for all the measures at once, and compares them one at a time. */
#include "diff/odds/measure.h"

#include "libraries/hash.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Keys for what is not an amount lie beyond every amount. */
static const double NONE_KEY = -1e15;
static const double NAMED_KEYS = 1e12;
static const double UNMATCHED_KEYS = 2e12;
static const double FLAG_KEYS = 3e12;
static const double PATTERN_KEYS = 4e12;
static const double TOLERANCE = 1e-9;

/* Effort is roughly in nanoseconds. */
enum { CALL_EFFORT = 2500, STEP_EFFORT = 200, BYTES_PER_EFFORT = 10, PLACED_EFFORT = 3000 };

/* A pattern is observed as one number, with its ends kept within this limit. */
enum { PATTERN_LIMIT = 16000, PATTERN_BASE = 1 << 15 };

/* ---- Choosing the measures ---- */

static bool can_measure(Type type)
{
    return is_single_number(type) || (type.kind == RR_TYPE_PATTERN && type.of == RR_TYPE_NUMBER);
}

static bool can_measure_field(const Input *input)
{
    return input->paths[OLD] != NULL && input->paths[NEWER] != NULL &&
           (can_measure(input->types[OLD]) || input->types[OLD].kind == RR_TYPE_POINT);
}

static void match_members(const Versions *versions, Measure *measure)
{
    const Family *old = measure->types[OLD].family;
    const Family *newer = measure->types[NEWER].family;
    size_t count = old->members.count + (size_t)old->spares;
    measure->member_keys = NEW_ARRAY(versions->arena, double, count + 1);
    for (size_t i = 0; i < count; i++) {
        const Member *other =
            i < old->members.count ? other_member(versions, OLD, old->members.items[i]) : NULL;
        if (other != NULL && other->family == newer)
            measure->member_keys[i] = NAMED_KEYS + other->index;
        else if (i >= old->members.count && newer != NULL)
            measure->member_keys[i] = NAMED_KEYS + (double)(newer->members.count + i - old->members.count);
        else
            measure->member_keys[i] = UNMATCHED_KEYS + (double)i;
    }
}

static void add_measure(Measurements *measurements, Measure measure, const char *const endings[VERSIONS])
{
    const Versions *versions = measurements->setup.versions;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const char *start = measure.input != NULL ? measure.input->paths[which] : "result";
        if (start == NULL)
            return;
        bool is_point = measure.types[which].kind == RR_TYPE_POINT;
        if (measure.input != NULL)
            measure.expressions[which] =
                arena_format(versions->arena, "%s%s", start, is_point ? ".y" : endings[which]);
    }
    if (measure.types[OLD].kind == RR_TYPE_MEMBER)
        match_members(versions, &measure);
    PUSH(versions->arena, measurements->measures, measure);
}

static void add_special_measures(Measurements *measurements, const Input *input, Measure flag)
{
    const Versions *versions = measurements->setup.versions;
    size_t first = measurements->measures.count;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        EACH (const Rule, special, input->gained[which]) {
            flag.specials[which] = special;
            flag.specials[other_version(which)] = other_special(versions, which, special);
            bool is_new = flag.specials[other_version(which)] != NULL;
            if (!is_new)
                measurements->caveat = "it gives a special that only one version has";
            for (size_t i = first; i < measurements->measures.count; i++)
                is_new = is_new && measurements->measures.items[i].specials[which] != special;
            const char *endings[VERSIONS];
            for (VersionIndex each = OLD; each < VERSIONS && is_new; each++)
                endings[each] = arena_format(versions->arena, " has \"%s\"", flag.specials[each]->name.text);
            if (is_new)
                add_measure(measurements, flag, endings);
        }
    }
}

void choose_measures(Measurements *measurements)
{
    const InputUsage *usage = measurements->setup.usage;
    const char *const nothing[VERSIONS] = {"", ""};
    Measure result = {.types = {usage->procedures[OLD]->result, usage->procedures[NEWER]->result}};
    if (can_measure(result.types[OLD]) && can_measure(result.types[NEWER]))
        add_measure(measurements, result, nothing);
    else if (result.types[OLD].kind != RR_TYPE_NOTHING || result.types[NEWER].kind != RR_TYPE_NOTHING)
        measurements->caveat = "its result is of a type that cannot be compared";
    EACH (const Input, input, usage->inputs) {
        Measure flag = {.input = input, .types = {{.kind = RR_TYPE_FLAG}, {.kind = RR_TYPE_FLAG}}};
        flag.kind = MEASURE_REMOVED;
        if (input->may_be_removed)
            add_measure(measurements, flag, (const char *[]){".removed", ".removed"});
        flag.kind = MEASURE_DEPARTED;
        if (input->may_depart)
            add_measure(measurements, flag, (const char *[]){".departed", ".departed"});
        flag.kind = MEASURE_SPECIAL;
        add_special_measures(measurements, input, flag);
        if (input->is_written && !can_measure_field(input))
            measurements->caveat =
                arena_format(measurements->setup.versions->arena, "what it does to %s cannot be compared",
                             input->paths[version_of_input(input)]);
    }
    /* What lasts makes a better headline than what lapses with the turn, or than a position. */
    for (int is_minor = 0; is_minor < 2; is_minor++)
        EACH (const Input, input, usage->inputs)
            if (input->is_written && can_measure_field(input) &&
                is_minor == (input->fields[NEWER]->lapses || input->fields[NEWER]->node == NULL))
                add_measure(measurements,
                            (Measure){.kind = MEASURE_FIELD,
                                      .input = input,
                                      .types = {input->types[OLD], input->types[NEWER]}},
                            nothing);
}

/* ---- Reading them ---- */

typedef struct {
    Measurements *measurements;
    VersionIndex which;
} Reader;

static int32_t pack_end(int32_t end)
{
    return (end < -PATTERN_LIMIT  ? -PATTERN_LIMIT
            : end > PATTERN_LIMIT ? PATTERN_LIMIT
                                  : end) +
           PATTERN_LIMIT;
}

static int32_t unpack_end(int32_t packed)
{
    return packed == 0 ? -RR_LARGEST : packed == 2 * PATTERN_LIMIT ? RR_LARGEST : packed - PATTERN_LIMIT;
}

static int32_t pack(RrTypeKind kind, RrValue value)
{
    if (kind == RR_TYPE_PATTERN && rr_is_listed(value.pattern))
        return -value.pattern.low;
    if (kind == RR_TYPE_PATTERN && value.whole != RR_NONE)
        return pack_end(value.pattern.low) * PATTERN_BASE + pack_end(value.pattern.high);
    return kind == RR_TYPE_POINT && value.whole != RR_NONE ? value.point.y : value.whole;
}

RrValue unpack_value(RrTypeKind kind, int32_t value)
{
    if (kind == RR_TYPE_PATTERN && value != RR_NONE && value < 0)
        return (RrValue){.pattern = {-value, RR_NONE}};
    if (kind == RR_TYPE_PATTERN && value != RR_NONE)
        return (RrValue){.pattern = {unpack_end(value / PATTERN_BASE), unpack_end(value % PATTERN_BASE)}};
    return (RrValue){.whole = value};
}

static int32_t measure_value(const Reader *reader, const Measure *measure, const RrGame *game, RrValue result)
{
    RrValue value = measure->input != NULL
                        ? input_value(&reader->measurements->setup, game, reader->which, measure->input)
                        : result;
    switch (measure->kind) {
    case MEASURE_REMOVED:
        return rr_presence(game, value.whole) == RR_REMOVED;
    case MEASURE_DEPARTED:
        return rr_presence(game, value.whole) == RR_DEPARTED;
    case MEASURE_SPECIAL:
        return value.whole >= 0 && holds_special(game, value.whole, measure->specials[reader->which]);
    case MEASURE_RESULT:
    case MEASURE_FIELD:
        break;
    }
    return pack(measure->types[reader->which].kind, value);
}

static void observe(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    (void)ending;
    const Reader *reader = context;
    for (size_t i = 0; i < reader->measurements->measures.count; i++)
        observed[i] = measure_value(reader, &reader->measurements->measures.items[i], game, value);
}

static bool watch(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    const Reader *reader = context;
    note_event(&reader->measurements->search, reader->which, event);
    return false;
}

static double key_of(const Measure *measure, VersionIndex which, int32_t value)
{
    RrTypeKind kind = measure->types[which].kind;
    if (value == RR_NONE)
        return NONE_KEY;
    if (kind == RR_TYPE_MEMBER)
        return which == OLD ? measure->member_keys[value] : NAMED_KEYS + value;
    if (kind == RR_TYPE_FLAG || kind == RR_TYPE_PATTERN)
        return (kind == RR_TYPE_FLAG ? FLAG_KEYS : PATTERN_KEYS) + value;
    return (double)value / parts_of((Type){.kind = kind});
}

static int by_key(const void *first, const void *second)
{
    double a = ((const ValueChance *)first)->key;
    double b = ((const ValueChance *)second)->key;
    return (a > b) - (a < b);
}

static void fill_distribution(Arena *arena, Measure *measure, VersionIndex which, const RrOdds *odds,
                              int32_t column)
{
    Distribution *distribution = &measure->distributions[which];
    distribution->count = 0;
    for (size_t i = 0; i < odds->count && odds->status == RR_ODDS_DONE; i++) {
        int32_t value = odds->outcomes[i].values[column];
        PUSH(arena, *distribution,
             ((ValueChance){key_of(measure, which, value), odds->outcomes[i].p, value}));
    }
    if (distribution->count > 1)
        qsort(distribution->items, distribution->count, sizeof *distribution->items, by_key);
    size_t kept = 0;
    for (size_t i = 0; i < distribution->count; i++) {
        if (kept > 0 && distribution->items[kept - 1].value == distribution->items[i].value)
            distribution->items[kept - 1].p += distribution->items[i].p;
        else
            distribution->items[kept++] = distribution->items[i];
    }
    distribution->count = kept;
    measure->means[which] = rr_odds_mean(odds, column) / parts_of((Type){.kind = measure->types[which].kind});
}

/* Gives the chance that was left unresolved. */
static double run_version(Measurements *measurements, VersionIndex which)
{
    const SituationSetup *setup = &measurements->setup;
    Reader reader = {measurements, which};
    RrOddsOptions options = {.max_steps = measurements->most_steps,
                             .width = (int32_t)measurements->measures.count,
                             .observe = observe,
                             .watch = measurements->search.candidates.count > 1 ? watch : NULL,
                             .context = &reader,
                             .progress = setup->versions->c->progress};
    Arena *const scratch = arena_new(setup->versions->arena);
    RrOdds odds = rr_odds_of_call(scratch, setup->games[which], setup->usage->procedures[which]->index,
                                  setup->arguments[which], &options);
    if (odds.status == RR_ODDS_CANCELLED)
        arena_abandon(scratch, WORK_CANCELLED);
    /* To a player it is all one whose need it is that fails. */
    bool is_refused = odds.status == RR_ODDS_FAILED && odds.error.kind == RR_ERROR_NEED;
    measurements->statuses[which] = is_refused ? RR_ODDS_REFUSED : odds.status;
    measurements->errors[which] = odds.error;
    for (size_t i = 0; i < measurements->measures.count; i++)
        fill_distribution(setup->versions->arena, &measurements->measures.items[i], which, &odds, (int32_t)i);
    int64_t steps = odds.status == RR_ODDS_TOO_LARGE ? measurements->most_steps : odds.steps;
    if (odds.status == RR_ODDS_FAILED && odds.error.kind == RR_ERROR_ENDLESS)
        steps = RR_MAX_STEPS / 100;
    int64_t each = STEP_EFFORT + (int64_t)setup->games[which]->module->layout.stack / BYTES_PER_EFFORT;
    measurements->effort += CALL_EFFORT + (steps + 4) * (each + (setup->is_placed ? PLACED_EFFORT : 0));
    double unresolved = odds.is_cut ? odds.unresolved.p : 0;
    arena_free(scratch);
    return unresolved;
}

/* The total variation between two distributions, once `offset` is added to the old one's keys. */
static double distance_between(const Distribution distributions[VERSIONS], double offset, double slack)
{
    double distance = 0;
    for (size_t i = 0, j = 0; i < distributions[OLD].count || j < distributions[NEWER].count;) {
        double old_key = i < distributions[OLD].count ? distributions[OLD].items[i].key + offset : INFINITY;
        double new_key = j < distributions[NEWER].count ? distributions[NEWER].items[j].key : INFINITY;
        double old = old_key <= new_key ? distributions[OLD].items[i++].p : 0;
        double newer = new_key <= old_key ? distributions[NEWER].items[j++].p : 0;
        if (fabs(old - newer) > TOLERANCE * fmax(old, newer) + slack)
            distance += fabs(old - newer) / 2;
    }
    return distance;
}

/* A field that starts at another value, and has the same done to it, shows no effect of the procedure. */
static double measure_distance(Measurements *measurements, Measure *measure, double slack)
{
    double distance = distance_between(measure->distributions, 0, slack);
    if (distance == 0 || measure->kind == MEASURE_RESULT)
        return distance;
    double starts[VERSIONS];
    bool is_untouched = true;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        int32_t start = measure_value(&(Reader){measurements, which}, measure,
                                      measurements->setup.games[which], (RrValue){0});
        starts[which] = key_of(measure, which, start);
        is_untouched = is_untouched && measure->distributions[which].count == 1 &&
                       measure->distributions[which].items[0].value == start;
    }
    measure->starts_apart = starts[OLD] != starts[NEWER];
    bool is_offset = fabs(starts[OLD]) < NAMED_KEYS && fabs(starts[NEWER]) < NAMED_KEYS &&
                     distance_between(measure->distributions, starts[NEWER] - starts[OLD], slack) == 0;
    return is_untouched || is_offset ? 0 : distance;
}

static uint64_t digest_of(const Measure *measure)
{
    uint64_t digest = 0;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        for (size_t i = 0; i < measure->distributions[which].count; i++) {
            const ValueChance *chance = &measure->distributions[which].items[i];
            /* The logarithm tells tiny chances apart as finely as large ones. */
            const int64_t parts[] = {chance->value, llround(log(fmax(chance->p, DBL_MIN)) / TOLERANCE)};
            digest = hash_bytes(parts, sizeof parts, digest);
        }
    return digest;
}

static int direction_of(const Measure *measure, double mean_gain)
{
    const Distribution *distributions = measure->distributions;
    if (reads_amounts(measure))
        return (mean_gain > 0) - (mean_gain < 0);
    for (size_t i = 0; i < distributions[OLD].count && i < distributions[NEWER].count; i++) {
        const ValueChance *old = &distributions[OLD].items[i];
        const ValueChance *newer = &distributions[NEWER].items[i];
        if (old->key != newer->key)
            return newer->key < old->key ? 1 : -1;
        if (fabs(old->p - newer->p) > TOLERANCE)
            return newer->p > old->p ? 1 : -1;
    }
    return 0;
}

static Verdict compare_measures(Measurements *measurements, double slack)
{
    Verdict verdict = {.kind = VERDICT_SAME};
    for (size_t i = 0; i < measurements->measures.count; i++) {
        Measure *measure = &measurements->measures.items[i];
        measure->distance = measure_distance(measurements, measure, slack);
        if (measure->distance == 0 || verdict.kind != VERDICT_SAME)
            continue;
        double mean_gain = reads_amounts(measure) ? measure->means[NEWER] - measure->means[OLD] : 0;
        verdict = (Verdict){.kind = VERDICT_SHIFTED,
                            .measure = i,
                            .distance = measure->distance,
                            .mean_gain =
                                fabs(mean_gain) > TOLERANCE * (1 + fabs(measure->means[OLD])) ? mean_gain : 0,
                            .figures = digest_of(measure)};
        verdict.direction = direction_of(measure, verdict.mean_gain);
    }
    return verdict;
}

bool reads_amounts(const Measure *measure)
{
    bool has_mean = true;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const Distribution *distribution = &measure->distributions[which];
        has_mean = has_mean && (distribution->count == 0 ||
                                fabs(distribution->items[distribution->count - 1].key) < NAMED_KEYS);
    }
    return has_mean;
}

static VerdictKind kind_of_failure(const Measurements *measurements)
{
    const RrOddsStatus *statuses = measurements->statuses;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        RrErrorKind error =
            statuses[which] == RR_ODDS_FAILED ? measurements->errors[which].kind : RR_ERROR_NONE;
        if (error == RR_ERROR_NO_POSITION || error == RR_ERROR_NO_SIDE || error == RR_ERROR_NO_ROOM)
            return VERDICT_IMPOSSIBLE;
    }
    if (statuses[OLD] == RR_ODDS_TOO_LARGE || statuses[NEWER] == RR_ODDS_TOO_LARGE)
        return VERDICT_TOO_LARGE;
    if (statuses[OLD] == statuses[NEWER])
        return VERDICT_SAME;
    if (statuses[OLD] == RR_ODDS_FAILED || statuses[NEWER] == RR_ODDS_FAILED)
        return statuses[OLD] == RR_ODDS_FAILED ? VERDICT_NOW_WORKS : VERDICT_NOW_FAILS;
    return statuses[OLD] == RR_ODDS_REFUSED ? VERDICT_NOW_ALLOWED : VERDICT_NOW_REFUSED;
}

Verdict measure_situation(Measurements *measurements)
{
    forget_events(&measurements->search);
    double slack = run_version(measurements, OLD);
    slack += run_version(measurements, NEWER);
    Verdict verdict =
        measurements->statuses[OLD] == RR_ODDS_DONE && measurements->statuses[NEWER] == RR_ODDS_DONE
            ? compare_measures(measurements, slack)
            : (Verdict){.kind = kind_of_failure(measurements), .distance = 1};
    int32_t refusals[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        refusals[which] =
            measurements->statuses[which] == RR_ODDS_REFUSED ? measurements->errors[which].site : 0;
    if (is_difference(verdict.kind))
        verdict.causes = find_causes(&measurements->search, &measurements->setup, refusals);
    return verdict;
}
