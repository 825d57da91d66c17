/* Asks the odds engine for all the gauges at once, and compares them one at a time. */
#include "diff/gauge.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

/* ---- Choosing the gauges ---- */

static bool can_gauge(Type type)
{
    return (type.kind > RR_TYPE_NOTHING && type.kind <= RR_TYPE_MEMBER) ||
           (type.kind == RR_TYPE_PATTERN && type.of == RR_TYPE_NUMBER);
}

static bool can_gauge_field(const Input *input)
{
    return input->paths[OLD] != NULL && input->paths[NEWER] != NULL &&
           (can_gauge(input->types[OLD]) || input->types[OLD].kind == RR_TYPE_POINT);
}

static void match_members(const Versions *versions, Gauge *gauge)
{
    const Family *old = gauge->types[OLD].family;
    const Family *newer = gauge->types[NEWER].family;
    size_t count = old->members.count + (size_t)old->spares;
    gauge->member_keys = NEW_ARRAY(versions->arena, double, count + 1);
    for (size_t i = 0; i < count; i++) {
        const Member *other =
            i < old->members.count ? other_member(versions, OLD, old->members.items[i]) : NULL;
        if (other != NULL && other->family == newer)
            gauge->member_keys[i] = NAMED_KEYS + other->index;
        else if (i >= old->members.count && newer != NULL)
            gauge->member_keys[i] = NAMED_KEYS + (double)(newer->members.count + i - old->members.count);
        else
            gauge->member_keys[i] = UNMATCHED_KEYS + (double)i;
    }
}

static void add_gauge(Instruments *instruments, Gauge gauge, const char *const endings[VERSIONS])
{
    const Versions *versions = instruments->stage.versions;
    for (Age age = OLD; age < VERSIONS; age++) {
        const char *start = gauge.input != NULL ? gauge.input->paths[age] : "result";
        if (start == NULL)
            return;
        bool is_point = gauge.types[age].kind == RR_TYPE_POINT;
        if (gauge.input != NULL)
            gauge.expressions[age] =
                arena_format(versions->arena, "%s%s", start, is_point ? ".y" : endings[age]);
    }
    if (gauge.types[OLD].kind == RR_TYPE_MEMBER)
        match_members(versions, &gauge);
    PUSH(versions->arena, instruments->gauges, gauge);
}

static void add_special_gauges(Instruments *instruments, const Input *input, Gauge flag)
{
    const Versions *versions = instruments->stage.versions;
    size_t first = instruments->gauges.count;
    for (Age age = OLD; age < VERSIONS; age++) {
        EACH (const Rule, special, input->gained[age]) {
            flag.specials[age] = special;
            flag.specials[other_age(age)] = other_special(versions, age, special);
            bool is_new = flag.specials[other_age(age)] != NULL;
            if (!is_new)
                instruments->blind_spot = "it gives a special that only one version has";
            for (size_t i = first; i < instruments->gauges.count; i++)
                is_new = is_new && instruments->gauges.items[i].specials[age] != special;
            const char *endings[VERSIONS];
            for (Age each = OLD; each < VERSIONS && is_new; each++)
                endings[each] = arena_format(versions->arena, " has \"%s\"", flag.specials[each]->name.text);
            if (is_new)
                add_gauge(instruments, flag, endings);
        }
    }
}

void fit_gauges(Instruments *instruments)
{
    const Footprint *footprint = instruments->stage.footprint;
    const char *const nothing[VERSIONS] = {"", ""};
    Gauge result = {.types = {footprint->procedures[OLD]->result, footprint->procedures[NEWER]->result}};
    if (can_gauge(result.types[OLD]) && can_gauge(result.types[NEWER]))
        add_gauge(instruments, result, nothing);
    else if (result.types[OLD].kind != RR_TYPE_NOTHING || result.types[NEWER].kind != RR_TYPE_NOTHING)
        instruments->blind_spot = "its result is of a type that cannot be compared";
    EACH (const Input, input, footprint->inputs) {
        Gauge flag = {.input = input, .types = {{.kind = RR_TYPE_FLAG}, {.kind = RR_TYPE_FLAG}}};
        flag.kind = GAUGE_REMOVED;
        if (input->may_be_removed)
            add_gauge(instruments, flag, (const char *[]){".removed", ".removed"});
        flag.kind = GAUGE_DEPARTED;
        if (input->may_depart)
            add_gauge(instruments, flag, (const char *[]){".departed", ".departed"});
        flag.kind = GAUGE_SPECIAL;
        add_special_gauges(instruments, input, flag);
        if (input->is_written && !can_gauge_field(input))
            instruments->blind_spot =
                arena_format(instruments->stage.versions->arena, "what it does to %s cannot be compared",
                             input->paths[age_of_input(input)]);
    }
    /* What lasts makes a better headline than what lapses with the turn, or than a position. */
    for (int is_minor = 0; is_minor < 2; is_minor++)
        EACH (const Input, input, footprint->inputs)
            if (input->is_written && can_gauge_field(input) &&
                is_minor == (input->fields[NEWER]->lapses || input->fields[NEWER]->node == NULL))
                add_gauge(instruments,
                          (Gauge){.kind = GAUGE_FIELD,
                                  .input = input,
                                  .types = {input->types[OLD], input->types[NEWER]}},
                          nothing);
}

/* ---- Reading them ---- */

typedef struct {
    Instruments *instruments;
    Age age;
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
    if (kind == RR_TYPE_PATTERN && value.whole != RR_NONE)
        return pack_end(value.pattern.low) * PATTERN_BASE + pack_end(value.pattern.high);
    return kind == RR_TYPE_POINT && value.whole != RR_NONE ? value.point.y : value.whole;
}

RrValue unpack_value(RrTypeKind kind, int32_t value)
{
    if (kind == RR_TYPE_PATTERN && value != RR_NONE)
        return (RrValue){.pattern = {unpack_end(value / PATTERN_BASE), unpack_end(value % PATTERN_BASE)}};
    return (RrValue){.whole = value};
}

static int32_t gauge_value(const Reader *reader, const Gauge *gauge, const RrGame *game, RrValue result)
{
    RrValue value = gauge->input != NULL
                        ? input_value(&reader->instruments->stage, game, reader->age, gauge->input)
                        : result;
    switch (gauge->kind) {
    case GAUGE_REMOVED:
        return rr_presence(game, value.whole) == RR_REMOVED;
    case GAUGE_DEPARTED:
        return rr_presence(game, value.whole) == RR_DEPARTED;
    case GAUGE_SPECIAL:
        return value.whole >= 0 && holds_special(game, value.whole, gauge->specials[reader->age]);
    default:
        return pack(gauge->types[reader->age].kind, value);
    }
}

static void observe(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    (void)ending;
    const Reader *reader = context;
    for (size_t i = 0; i < reader->instruments->gauges.count; i++)
        observed[i] = gauge_value(reader, &reader->instruments->gauges.items[i], game, value);
}

static bool watch(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    const Reader *reader = context;
    hear_event(&reader->instruments->inquiry, reader->age, event);
    return false;
}

static double key_of(const Gauge *gauge, Age age, int32_t value)
{
    RrTypeKind kind = gauge->types[age].kind;
    if (value == RR_NONE)
        return NONE_KEY;
    if (kind == RR_TYPE_MEMBER)
        return age == OLD ? gauge->member_keys[value] : NAMED_KEYS + value;
    if (kind == RR_TYPE_FLAG || kind == RR_TYPE_PATTERN)
        return (kind == RR_TYPE_FLAG ? FLAG_KEYS : PATTERN_KEYS) + value;
    return kind == RR_TYPE_HALVES ? value / 2.0 : value;
}

static int by_key(const void *first, const void *second)
{
    double a = ((const Share *)first)->key;
    double b = ((const Share *)second)->key;
    return (a > b) - (a < b);
}

static void fill_spread(Arena *arena, Gauge *gauge, Age age, const RrOdds *odds, int32_t column)
{
    Spread *spread = &gauge->spreads[age];
    spread->count = 0;
    for (size_t i = 0; i < odds->count && odds->status == RR_ODDS_DONE; i++) {
        int32_t value = odds->outcomes[i].values[column];
        PUSH(arena, *spread, ((Share){key_of(gauge, age, value), odds->outcomes[i].p, value}));
    }
    if (spread->count > 1)
        qsort(spread->items, spread->count, sizeof *spread->items, by_key);
    size_t kept = 0;
    for (size_t i = 0; i < spread->count; i++) {
        if (kept > 0 && spread->items[kept - 1].value == spread->items[i].value)
            spread->items[kept - 1].p += spread->items[i].p;
        else
            spread->items[kept++] = spread->items[i];
    }
    spread->count = kept;
    gauge->means[age] = rr_odds_mean(odds, column) / (gauge->types[age].kind == RR_TYPE_HALVES ? 2 : 1);
}

/* Gives the chance that was left unresolved. */
static double run_version(Instruments *instruments, Age age)
{
    const Stage *stage = &instruments->stage;
    Reader reader = {instruments, age};
    RrOddsOptions options = {.max_steps = instruments->most_steps,
                             .width = (int32_t)instruments->gauges.count,
                             .observe = observe,
                             .watch = instruments->inquiry.suspects.count > 1 ? watch : NULL,
                             .context = &reader};
    RrOdds odds = rr_odds_of_call(stage->games[age], stage->footprint->procedures[age]->index,
                                  stage->arguments[age], &options);
    /* To a player it is all one whose need it is that fails. */
    bool is_refused = odds.status == RR_ODDS_FAILED && odds.error.kind == RR_ERROR_NEED;
    instruments->statuses[age] = is_refused ? RR_ODDS_REFUSED : odds.status;
    instruments->errors[age] = odds.error;
    for (size_t i = 0; i < instruments->gauges.count; i++)
        fill_spread(stage->versions->arena, &instruments->gauges.items[i], age, &odds, (int32_t)i);
    int64_t steps = odds.status == RR_ODDS_TOO_LARGE ? instruments->most_steps : odds.steps;
    if (odds.status == RR_ODDS_FAILED && odds.error.kind == RR_ERROR_ENDLESS)
        steps = RR_MAX_STEPS / 100;
    int64_t each = STEP_EFFORT + (int64_t)stage->games[age]->module->layout.stack / BYTES_PER_EFFORT;
    instruments->effort += CALL_EFFORT + (steps + 4) * (each + (stage->is_placed ? PLACED_EFFORT : 0));
    double unresolved = odds.is_cut ? odds.unresolved.p : 0;
    rr_odds_free(&odds);
    return unresolved;
}

/* The total variation between two spreads, once `offset` is added to the old one's keys. */
static double distance_between(const Spread spreads[VERSIONS], double offset, double slack)
{
    double distance = 0;
    for (size_t i = 0, j = 0; i < spreads[OLD].count || j < spreads[NEWER].count;) {
        double old_key = i < spreads[OLD].count ? spreads[OLD].items[i].key + offset : INFINITY;
        double new_key = j < spreads[NEWER].count ? spreads[NEWER].items[j].key : INFINITY;
        double old = old_key <= new_key ? spreads[OLD].items[i++].p : 0;
        double newer = new_key <= old_key ? spreads[NEWER].items[j++].p : 0;
        if (fabs(old - newer) > TOLERANCE * fmax(old, newer) + slack)
            distance += fabs(old - newer) / 2;
    }
    return distance;
}

/* A field that starts at another value, and has the same done to it, shows no effect of the procedure. */
static double gauge_distance(Instruments *instruments, Gauge *gauge, double slack)
{
    double distance = distance_between(gauge->spreads, 0, slack);
    if (distance == 0 || gauge->kind == GAUGE_RESULT)
        return distance;
    double starts[VERSIONS];
    bool is_untouched = true;
    for (Age age = OLD; age < VERSIONS; age++) {
        int32_t start =
            gauge_value(&(Reader){instruments, age}, gauge, instruments->stage.games[age], (RrValue){0});
        starts[age] = key_of(gauge, age, start);
        is_untouched =
            is_untouched && gauge->spreads[age].count == 1 && gauge->spreads[age].items[0].value == start;
    }
    gauge->starts_apart = starts[OLD] != starts[NEWER];
    bool is_offset = fabs(starts[OLD]) < NAMED_KEYS && fabs(starts[NEWER]) < NAMED_KEYS &&
                     distance_between(gauge->spreads, starts[NEWER] - starts[OLD], slack) == 0;
    return is_untouched || is_offset ? 0 : distance;
}

static uint64_t digest_of(const Gauge *gauge)
{
    uint64_t digest = 0;
    for (Age age = OLD; age < VERSIONS; age++)
        for (size_t i = 0; i < gauge->spreads[age].count; i++) {
            const Share *share = &gauge->spreads[age].items[i];
            /* The logarithm tells tiny chances apart as finely as large ones. */
            digest = (digest * 1000003 + (uint32_t)share->value) * 1000003 +
                     (uint64_t)llround(log(fmax(share->p, DBL_MIN)) / TOLERANCE);
        }
    return digest;
}

static int lean_of(const Gauge *gauge, double drift)
{
    const Spread *spreads = gauge->spreads;
    if (reads_amounts(gauge))
        return (drift > 0) - (drift < 0);
    for (size_t i = 0; i < spreads[OLD].count && i < spreads[NEWER].count; i++) {
        const Share *old = &spreads[OLD].items[i];
        const Share *newer = &spreads[NEWER].items[i];
        if (old->key != newer->key)
            return newer->key < old->key ? 1 : -1;
        if (fabs(old->p - newer->p) > TOLERANCE)
            return newer->p > old->p ? 1 : -1;
    }
    return 0;
}

static Verdict compare_gauges(Instruments *instruments, double slack)
{
    Verdict verdict = {.kind = VERDICT_SAME};
    for (size_t i = 0; i < instruments->gauges.count; i++) {
        Gauge *gauge = &instruments->gauges.items[i];
        gauge->distance = gauge_distance(instruments, gauge, slack);
        if (gauge->distance == 0 || verdict.kind != VERDICT_SAME)
            continue;
        double drift = reads_amounts(gauge) ? gauge->means[NEWER] - gauge->means[OLD] : 0;
        verdict = (Verdict){.kind = VERDICT_SHIFTED,
                            .gauge = i,
                            .distance = gauge->distance,
                            .drift = fabs(drift) > TOLERANCE * (1 + fabs(gauge->means[OLD])) ? drift : 0,
                            .figures = digest_of(gauge)};
        verdict.lean = lean_of(gauge, verdict.drift);
    }
    return verdict;
}

bool reads_amounts(const Gauge *gauge)
{
    bool has_mean = true;
    for (Age age = OLD; age < VERSIONS; age++) {
        const Spread *spread = &gauge->spreads[age];
        has_mean =
            has_mean && (spread->count == 0 || fabs(spread->items[spread->count - 1].key) < NAMED_KEYS);
    }
    return has_mean;
}

static VerdictKind kind_of_failure(const Instruments *instruments)
{
    const RrOddsStatus *statuses = instruments->statuses;
    for (Age age = OLD; age < VERSIONS; age++) {
        RrErrorKind error = statuses[age] == RR_ODDS_FAILED ? instruments->errors[age].kind : RR_ERROR_NONE;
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

Verdict read_gauges(Instruments *instruments)
{
    forget_events(&instruments->inquiry);
    double slack = run_version(instruments, OLD);
    slack += run_version(instruments, NEWER);
    Verdict verdict =
        instruments->statuses[OLD] == RR_ODDS_DONE && instruments->statuses[NEWER] == RR_ODDS_DONE
            ? compare_gauges(instruments, slack)
            : (Verdict){.kind = kind_of_failure(instruments), .distance = 1};
    int32_t refusals[VERSIONS];
    for (Age age = OLD; age < VERSIONS; age++)
        refusals[age] = instruments->statuses[age] == RR_ODDS_REFUSED ? instruments->errors[age].site : 0;
    if (verdict.kind > VERDICT_SAME)
        verdict.causes = find_causes(&instruments->inquiry, &instruments->stage, refusals);
    return verdict;
}
