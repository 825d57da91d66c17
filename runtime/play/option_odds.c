/* Tries an answer once to see which procedure's dice follow from it, and asks the odds engine how that ends.
 */
#include "play/option_odds.h"

#include "core/run.h"
#include "odds/odds.h"

enum { MOST_UNITS = 3, MOST_FIELDS = 24, MOST_RESULTS = 6, MOST_NOTES = 3, MOST_STEPS = 30000 };
enum { MOST_STEPS_OF_CALL = 200000, SAMPLES = 4000 };

/* The columns of an outcome. Each unit has one for its removal and then one for each field. */
enum { COLUMN_WINNER, COLUMN_RESULT, COLUMN_UNITS, UNIT_COLUMNS = 1 + MOST_FIELDS };

static const double NEGLIGIBLE = 1e-9;

typedef struct {
    int32_t depth;     /* Of the calls made since the choice. */
    int32_t procedure; /* Whose end is waited for, or RR_NONE. */
    bool has_dice, is_settled;
    bool is_call; /* The odds are of the procedure itself, and not of an answer. */
    RrUnit units[MOST_UNITS];
    int32_t unit_count;
} Probe;

static void watch_unit(Probe *probe, RrUnit unit)
{
    for (int32_t i = 0; i < probe->unit_count; i++) {
        if (probe->units[i] == unit)
            return;
    }
    if (unit >= 0 && probe->unit_count < MOST_UNITS)
        probe->units[probe->unit_count++] = unit;
}

static void hear_call(Probe *probe, const RrGame *game, const RrEvent *event)
{
    const RrProcedureInfo *procedure = &game->module->procedures[event->index];
    if (probe->depth++ == 0 && !probe->has_dice)
        probe->procedure = event->index;
    for (int32_t i = rr_unit_parameter(procedure, event->values, -1); i != RR_NONE;
         i = rr_unit_parameter(procedure, event->values, i))
        watch_unit(probe, event->values[i].whole);
}

/* Dice that come only after the choice's own procedure has ended are somebody else's. */
static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    Probe *probe = context;
    if (probe->is_settled)
        return;
    if (event->kind == RR_EVENT_CALL) {
        hear_call(probe, game, event);
    } else if ((event->kind == RR_EVENT_DICE && event->count > 0) || event->kind == RR_EVENT_CARD) {
        probe->has_dice = true;
    } else if (event->kind == RR_EVENT_RESULT && probe->depth-- == 0) {
        probe->procedure = event->index;
        probe->is_settled = true;
    } else if (event->kind == RR_EVENT_RESULT && probe->depth == 0) {
        probe->is_settled = probe->has_dice && probe->procedure != RR_NONE;
        probe->procedure = probe->is_settled ? probe->procedure : RR_NONE;
    } else if (event->kind == RR_EVENT_TURN) {
        probe->is_settled = true;
    }
}

/* The trial has dice of its own, so that it gives nothing away. */
static Probe try_once(const RrGame *game, RrGame *scratch, RrValue answer)
{
    Probe probe = {.procedure = RR_NONE};
    if (rr_is_of_family(game->module->sites[game->request.site].type, RR_FAMILY_UNIT))
        watch_unit(&probe, answer.whole);
    watch_unit(&probe, game->request.unit);
    rr_game_copy(scratch, game);
    rr_seed_streams(scratch, 0, 0);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(scratch, side, RR_PLAYER_CALLER);
    rr_listen(scratch, hear, &probe);
    rr_answer(scratch, answer);
    rr_resume(scratch);
    rr_listen(scratch, NULL, NULL);
    return probe;
}

static bool is_the_end(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    const Probe *probe = context;
    return event->kind == RR_EVENT_TURN ||
           (event->kind == RR_EVENT_RESULT && event->index == probe->procedure);
}

static RrType result_type(const RrModule *module, const Probe *probe)
{
    const RrType nothing = {.kind = RR_TYPE_NOTHING};
    const RrType type = probe->procedure != RR_NONE ? module->procedures[probe->procedure].result : nothing;
    return rr_is_amount(type.kind) || type.kind == RR_TYPE_FLAG || type.kind == RR_TYPE_MEMBER ? type
                                                                                               : nothing;
}

/* NULL for a field whose changes cannot be put as a chance or an average. */
static const RrFieldInfo *countable_field(const RrModule *module, int32_t column)
{
    const RrFamilyInfo *units = &module->families[RR_FAMILY_UNIT];
    const int32_t index = RR_BUILT_IN_FIELDS + column;
    if (index >= units->field_count || units->fields[index].lapses)
        return NULL;
    const RrTypeKind kind = units->fields[index].type.kind;
    return rr_is_count(kind) || kind == RR_TYPE_FLAG ? &units->fields[index] : NULL;
}

static void observe(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    const Probe *probe = context;
    observed[COLUMN_WINNER] = rr_winner(game);
    observed[COLUMN_RESULT] = ending == RR_ENDED_AT_EVENT || probe->is_call ? value.whole : RR_NONE;
    int32_t *next = observed + COLUMN_UNITS;
    for (int32_t i = 0; i < probe->unit_count; i++) {
        *next++ = rr_is_gone(game, probe->units[i]);
        for (int32_t column = 0; column < MOST_FIELDS; column++)
            *next++ = countable_field(game->module, column) == NULL
                          ? 0
                          : rr_get(game, RR_FAMILY_UNIT, probe->units[i], RR_BUILT_IN_FIELDS + column).whole;
    }
}

static double chance_of(const RrOdds *odds, int32_t column, int32_t value)
{
    double p = 0;
    for (size_t i = 0; i < odds->count; i++)
        p += odds->outcomes[i].values[column] == value ? odds->outcomes[i].p : 0;
    return p;
}

/* The least value in a column that is above `last`, or RR_NONE. */
static int32_t next_value(const RrOdds *odds, int32_t column, int32_t last)
{
    int32_t next = RR_NONE;
    for (size_t i = 0; i < odds->count; i++) {
        const int32_t value = odds->outcomes[i].values[column];
        if (value > last && (next == RR_NONE || value < next))
            next = value;
    }
    return next;
}

static int32_t count_values(const RrOdds *odds, int32_t column)
{
    int32_t count = 0;
    for (int32_t value = RR_NONE;
         count <= MOST_RESULTS && (value = next_value(odds, column, value)) != RR_NONE;)
        count++;
    return count;
}

static void put_chance(RrLine *line, double p)
{
    if (p < 0.005)
        rr_put(line, " <1%%");
    else if (p >= 0.995 && p < 1 - NEGLIGIBLE)
        rr_put(line, " >99%%");
    else
        rr_put(line, " %.0f%%", 100 * p);
}

static void begin_note(RrLine *line, const char *joint)
{
    rr_put(line, "%s", line->length > 0 ? joint : "");
}

static void put_results(RrLine *line, const RrGame *game, const RrOdds *odds, RrType type)
{
    const bool is_named = type.kind == RR_TYPE_MEMBER || type.kind == RR_TYPE_FLAG;
    if (type.kind == RR_TYPE_NOTHING || count_values(odds, COLUMN_RESULT) == 0)
        return;
    if (!is_named && count_values(odds, COLUMN_RESULT) > MOST_RESULTS) {
        const double mean = rr_odds_mean(odds, COLUMN_RESULT);
        if (type.kind == RR_TYPE_LENGTH)
            rr_put_length(line, game, (RrLength)mean);
        else
            rr_put(line, "%.1f", mean / rr_parts_of(type.kind));
        rr_put(line, " on average");
        return;
    }
    for (int32_t value = RR_NONE; (value = next_value(odds, COLUMN_RESULT, value)) != RR_NONE;) {
        begin_note(line, ", ");
        rr_put_spoken(line, game, type, (RrValue){.whole = value});
        rr_put(line, "%s", is_named ? "" : ":");
        put_chance(line, chance_of(odds, COLUMN_RESULT, value));
    }
}

static void put_fields(RrLine *line, const RrGame *game, const RrOdds *odds, RrUnit unit,
                       int32_t first_column)
{
    for (int32_t i = 0, notes = 0; i < MOST_FIELDS && notes < MOST_NOTES; i++) {
        const RrFieldInfo *field = countable_field(game->module, i);
        const int32_t now = rr_get(game, RR_FAMILY_UNIT, unit, RR_BUILT_IN_FIELDS + i).whole;
        if (field == NULL || now == RR_NONE || count_values(odds, first_column + i) < 2)
            continue;
        notes++;
        begin_note(line, "; ");
        rr_put_member(line, game, RR_FAMILY_UNIT, unit);
        rr_put(line, " ");
        rr_put_words(line, field->name);
        const double change = rr_odds_mean(odds, first_column + i) - now;
        if (field->type.kind == RR_TYPE_FLAG)
            put_chance(line, chance_of(odds, first_column + i, true));
        else
            rr_put(line, " %+.2f on average", change / rr_parts_of(field->type.kind));
    }
}

static void put_odds(RrLine *line, const RrGame *game, const RrOdds *odds, const Probe *probe)
{
    put_results(line, game, odds, result_type(game->module, probe));
    const bool has_results = line->length > 0;
    for (int32_t i = 0; i < probe->unit_count; i++) {
        const int32_t column = COLUMN_UNITS + i * UNIT_COLUMNS;
        if (!has_results)
            put_fields(line, game, odds, probe->units[i], column + 1);
        if (!rr_is_gone(game, probe->units[i]) && chance_of(odds, column, true) > 0) {
            begin_note(line, "; ");
            rr_put_member(line, game, RR_FAMILY_UNIT, probe->units[i]);
            rr_put(line, " lost");
            put_chance(line, chance_of(odds, column, true));
        }
    }
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        if (chance_of(odds, COLUMN_WINNER, side) > 0) {
            begin_note(line, "; ");
            rr_put_side_and_verb(line, game, side, "win");
            put_chance(line, chance_of(odds, COLUMN_WINNER, side));
        }
    }
}

typedef struct {
    Arena *arena;
    RrLine *line;
    const RrGame *game;
    RrValue answer;
    const RrOddsOptions *options;
} OddsJob;

static void find_and_put_odds(void *context)
{
    const OddsJob *const job = context;
    const RrOdds odds = rr_odds_of_answer(job->arena, job->game, job->answer, job->options);
    if (odds.status == RR_ODDS_DONE)
        put_odds(job->line, job->game, &odds, job->options->context);
}

bool rr_put_option_odds(RrLine *line, const RrGame *game, RrGame *scratch, RrValue answer)
{
    Probe probe = try_once(game, scratch, answer);
    if (!probe.has_dice)
        return true;
    const RrOddsOptions options = {.ends_at_choice = true,
                                   .max_steps = MOST_STEPS,
                                   .width = COLUMN_UNITS + probe.unit_count * UNIT_COLUMNS,
                                   .observe = observe,
                                   .watch = is_the_end,
                                   .context = &probe};
    OddsJob job = {arena_new(NULL), line, game, answer, &options};
    const bool had_memory =
        job.arena != NULL && arena_run(job.arena, find_and_put_odds, &job) == WORK_FINISHED;
    arena_free(job.arena);
    return had_memory;
}

RrError rr_put_call_odds(Arena *arena, RrLine *line, const RrGame *game, int32_t procedure,
                         const RrValue *arguments)
{
    const RrProcedureInfo *info = &game->module->procedures[procedure];
    Probe probe = {.procedure = procedure, .is_call = true};
    for (int32_t i = rr_unit_parameter(info, arguments, -1); i != RR_NONE;
         i = rr_unit_parameter(info, arguments, i))
        watch_unit(&probe, arguments[i].whole);
    RrOddsOptions options = {.max_steps = MOST_STEPS_OF_CALL,
                             .width = COLUMN_UNITS + probe.unit_count * UNIT_COLUMNS,
                             .observe = observe,
                             .context = &probe};
    RrOdds odds = rr_odds_of_call(arena, game, procedure, arguments, &options);
    if (odds.status == RR_ODDS_TOO_LARGE) {
        options.samples = SAMPLES;
        options.max_steps = 0;
        odds = rr_odds_of_call(arena, game, procedure, arguments, &options);
    }
    if (odds.status == RR_ODDS_DONE)
        put_odds(line, game, &odds, &probe);
    if (options.samples > 0 && line->length > 0)
        rr_put(line, " (from %d trials)", SAMPLES);
    /* Only the odds engine lacks a person to ask. */
    const bool fails = odds.status == RR_ODDS_REFUSED || odds.status == RR_ODDS_FAILED;
    return fails && odds.error.kind != RR_ERROR_NO_PERSON ? odds.error : (RrError){0};
}
