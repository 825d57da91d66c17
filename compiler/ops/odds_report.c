/* Puts the engine's outcomes into an author's terms, and finds the modifiers behind them. */
#include "ops/odds_report.h"

#include "odds/typed_call.h"
#include "report/phrases.h"
#include "sim/statistics.h"

#include <math.h>
#include <string.h>

enum { VALUE_SIZE = 256 };

static const char *value_text(Arena *arena, const RrGame *game, RrType type, RrValue value)
{
    char text[VALUE_SIZE];
    rr_format(game, type, value, text, sizeof text);
    return arena_text(arena, text);
}

/* What one of the report's units is stored as, or 0 if the results are not quantities. */
static int32_t unit_size(const RrModule *module, RrType type)
{
    if (type.kind == RR_TYPE_LENGTH)
        return module->is_metric ? RR_CENTIMETRE : RR_INCH;
    if (rr_is_count(type.kind))
        return rr_parts_of(type.kind);
    return type.kind == RR_TYPE_ANGLE || type.kind == RR_TYPE_SET;
}

ResultShape result_shape(const RrModule *module, const Procedure *procedure, StringList of)
{
    if (of.count < 2)
        return (ResultShape){.types = {rr_procedure(module, procedure->index)->result}};
    ResultShape shape = {.names = of};
    for (size_t i = 0; i < of.count; i++) {
        const Type type = joint_values(procedure).items[i]->type;
        shape.types[i] = (RrType){type.kind, type.of, type.family != NULL ? type.family->index : 0};
    }
    return shape;
}

static int32_t shape_width(const ResultShape *shape)
{
    return shape->names.count > 0 ? (int32_t)shape->names.count : rr_value_width(shape->types[0]);
}

static void observe_result(void *context, const RrGame *game, RrEnding ending, RrValue value,
                           int32_t *observed)
{
    (void)game, (void)ending;
    const ResultShape *const shape = context;
    const bool is_absent = shape->names.count == 0 && value.whole == RR_NONE;
    for (int32_t i = 0; i < shape_width(shape); i++)
        observed[i] = i > 0 && is_absent ? 0 : ((const int32_t *)&value)[i];
}

RrOdds odds_of_result(Arena *arena, const Situation *situation, const ResultShape *shape,
                      const Program *program, RrOddsOptions options)
{
    options.width = shape_width(shape);
    options.mean_unit = shape->names.count > 0 ? 0 : unit_size(situation->game->module, shape->types[0]);
    options.observe = observe_result;
    options.context = (void *)shape;
    if (program != NULL)
        return rr_odds_of_program(arena, situation->game, program, &options);
    return rr_odds_of_call(arena, situation->game, situation->procedure, situation->arguments, &options);
}

static OddsValue make_value(Arena *arena, const RrGame *game, RrType type, const int32_t *words)
{
    RrValue value = {.dice = {0}};
    memcpy(&value, words, (size_t)rr_value_width(type) * sizeof *words);
    const int32_t unit = unit_size(game->module, type);
    const bool is_number = unit != 0 && value.whole != RR_NONE;
    return (OddsValue){value_text(arena, game, type, value), is_number,
                       is_number ? (double)value.whole / unit : 0, value.whole};
}

static OddsRow make_row(Arena *arena, const RrGame *game, const ResultShape *shape,
                        const RrOddsOptions *options, const RrOutcome *outcome)
{
    const OddsValue first = make_value(arena, game, shape->types[0], outcome->values);
    OddsRow row = {.result = first.text,
                   .parts = {first},
                   .is_number = first.is_number && shape->names.count == 0,
                   .number = first.number,
                   .p = outcome->p,
                   .exact = outcome->exact,
                   .times = outcome->times};
    for (size_t i = 1; i < shape->names.count; i++) {
        row.parts[i] = make_value(arena, game, shape->types[i], outcome->values + i);
        row.result = arena_format(arena, "%s, %s", row.result, row.parts[i].text);
    }
    if (options->samples > 0) {
        RrEstimate estimate = rr_estimate_share(outcome->times, options->samples);
        row.low = estimate.low;
        row.high = estimate.high;
    }
    return row;
}

/* Half the width of the 95% interval of a sampled mean. */
static double mean_margin(const OddsReport *report)
{
    double variance = 0;
    double counted = 0;
    for (size_t i = 0; i < report->count; i++) {
        const OddsRow *row = &report->rows[i];
        if (row->is_number) {
            variance += (double)row->times * (row->number - report->mean) * (row->number - report->mean);
            counted += (double)row->times;
        }
    }
    return counted > 1 ? 1.96 * sqrt(variance / (counted - 1) / counted) : 0;
}

OddsReport make_odds_report(Arena *arena, const Situation *situation, const ResultShape *shape,
                            const RrOddsOptions *options, const RrOdds *odds)
{
    const RrModule *module = situation->game->module;
    RrType type = shape->types[0];
    OddsReport report = {.title = module->title,
                         .parts = shape->names,
                         .is_flag = type.kind == RR_TYPE_FLAG && shape->names.count == 0,
                         .rows = NEW_ARRAY(arena, OddsRow, odds->count + 1),
                         .count = odds->count,
                         .is_cut = odds->is_cut,
                         .unresolved = odds->unresolved.p,
                         .exact_unresolved = odds->unresolved.exact,
                         .exact_mean = odds->exact_mean,
                         .samples = options->samples,
                         .seed = options->seed,
                         .choice = odds->choice_site != 0 ? rr_site(module, odds->choice_site) : NULL,
                         .has_tactics = module->tactics_count > 0};
    double at_least = 0;
    for (size_t i = odds->count; i-- > 0;) {
        report.rows[i] = make_row(arena, situation->game, shape, options, &odds->outcomes[i]);
        at_least += report.rows[i].p;
        report.rows[i].at_least = fmin(at_least, 1);
        report.has_mean |= report.rows[i].is_number;
    }
    if (!report.has_mean)
        return report;
    if (type.kind == RR_TYPE_LENGTH)
        report.unit = module->is_metric ? "cm" : "in";
    report.mean = rr_odds_mean(odds, 0) / unit_size(module, type);
    report.mean_margin = mean_margin(&report);
    return report;
}

/* ---- Reasons ---- */

/* A modifier whose amount varies is listed once for each amount, up to this many. */
enum { MOST_AMOUNTS = 6 };

typedef struct {
    int32_t site;
    RrValue amount;
} Heard;

typedef struct {
    Arena *arena;
    LIST(Heard) heard;
} Listener;

static bool is_heard(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    const Heard *heard = context;
    return event->kind == RR_EVENT_MODIFIER && event->site == heard->site &&
           event->value.whole == heard->amount.whole;
}

static bool note_modifier(void *context, const RrGame *game, const RrEvent *event)
{
    Listener *listener = context;
    if (event->kind != RR_EVENT_MODIFIER ||
        rr_modifies_nothing(rr_site(game->module, event->site), event->value))
        return false;
    int amounts = 0;
    for (size_t i = 0; i < listener->heard.count; i++) {
        if (is_heard(&listener->heard.items[i], game, event))
            return false;
        amounts += listener->heard.items[i].site == event->site;
    }
    if (amounts < MOST_AMOUNTS)
        PUSH(listener->arena, listener->heard, ((Heard){event->site, event->value}));
    return false;
}

static void observe_ending(void *context, const RrGame *game, RrEnding ending, RrValue value,
                           int32_t *observed)
{
    (void)context, (void)game, (void)value;
    observed[0] = ending == RR_ENDED_AT_EVENT;
}

static RrOdds watch(Arena *arena, const Situation *situation, RrOddsOptions options, RrWatcher *watcher,
                    void *context)
{
    options.exact = false;
    options.width = 1;
    options.observe = observe_ending;
    options.watch = watcher;
    options.context = context;
    return rr_odds_of_call(arena, situation->game, situation->procedure, situation->arguments, &options);
}

static double chance_of_applying(Arena *arena, const Situation *situation, RrOddsOptions options,
                                 Heard *heard)
{
    enum { MOST_STEPS = 1000000 };
    options.max_steps = MOST_STEPS;
    RrOdds odds = watch(arena, situation, options, is_heard, heard);
    return odds.status == RR_ODDS_DONE ? rr_odds_mean(&odds, 0) : -1;
}

void explain_odds(Arena *arena, const Situation *situation, const RrOddsOptions *options, OddsReport *report)
{
    const RrGame *game = situation->game;
    Listener listener = {.arena = arena};
    RrOdds odds = watch(arena, situation, *options, note_modifier, &listener);
    report->is_explained = odds.status == RR_ODDS_DONE;
    for (size_t i = 0; report->is_explained && i < listener.heard.count; i++) {
        Heard *heard = &listener.heard.items[i];
        RrLine effect = rr_line(arena_alloc(arena, VALUE_SIZE), VALUE_SIZE);
        rr_put_modifier(&effect, game, heard->site, heard->amount);
        OddsReason reason = {.site = rr_site(game->module, heard->site),
                             .effect = effect.text,
                             .p = chance_of_applying(arena, situation, *options, heard)};
        PUSH(arena, report->reasons, reason);
    }
}
