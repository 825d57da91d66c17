/* The report for programs. docs/diff.md lists the keys. */
#include "diff/report/errata.h"

#include "cli/output.h"

#include <math.h>
#include <string.h>

static json_t *optional_words(const char *text)
{
    return text != NULL ? json_words(text) : json_null();
}

static json_t *list_json(StringList names)
{
    json_t *list = json_array();
    EACH (const char, name, names)
        json_array_append_new(list, json_words(name));
    return list;
}

static json_t *numbers_json(ChangeNumbers numbers)
{
    json_t *list = json_array();
    for (size_t i = 0; i < numbers.count; i++)
        json_array_append_new(list, json_integer((json_int_t)numbers.items[i]));
    return list;
}

static json_t *position_json(Span span)
{
    if (span.source == NULL)
        return json_null();
    Position position = span_position(span);
    return json_pack("{so si si}", "file", json_words(span.source->path), "line", position.line, "column",
                     position.column);
}

static json_t *changes_json(ChangeList changes)
{
    json_t *list = json_array();
    EACH (const Change, change, changes)
        json_array_append_new(
            list, json_pack("{ss so so so so so so so so}", "kind", change_kind_name(change->kind), "path",
                            json_words(change->path), "old", optional_words(change->texts[OLD]), "new",
                            optional_words(change->texts[NEWER]), "what", json_words(change->noun), "old_at",
                            position_json(change->spans[OLD]), "new_at", position_json(change->spans[NEWER]),
                            "troops", list_json(change->troops), "units", list_json(change->units)));
    return list;
}

/* ---- The odds ---- */

static json_t *situation_json(Arena *arena, StringList words)
{
    json_t *situation = json_object();
    EACH (const char, word, words) {
        size_t length = strcspn(word, "=");
        json_object_set_new(situation, arena_copy(arena, word, length), json_words(word + length + 1));
    }
    return situation;
}

static json_t *result_json(const Outcome *outcome)
{
    if (!outcome->is_number)
        return json_words(outcome->name);
    return outcome->number == floor(outcome->number) ? json_integer((json_int_t)outcome->number)
                                                     : json_real(outcome->number);
}

static json_t *outcome_json(const Outcome *outcome)
{
    return json_pack("{so sf sf}", "result", result_json(outcome), "old", outcome->p[OLD], "new",
                     outcome->p[NEWER]);
}

static json_t *commands_json(const Report *report, const Survey *survey, const Shift *shift,
                             const Figure *figure)
{
    json_t *lines[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        lines[which] = optional_words(
            report->can_run[which] ? odds_command_line(report, which, survey, shift, figure) : NULL);
    return json_pack("{so so}", "old", lines[OLD], "new", lines[NEWER]);
}

static json_t *figure_json(const Report *report, const Survey *survey, const Shift *shift,
                           const Figure *figure)
{
    json_t *outcomes = json_array();
    for (size_t i = 0; i < figure->outcomes.count; i++)
        json_array_append_new(outcomes, outcome_json(&figure->outcomes.items[i]));
    json_t *means[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        means[which] =
            figure->has_mean && runs_in(shift, which) ? json_real(figure->means[which]) : json_null();
    json_t *mean = json_pack("{so so}", "old", means[OLD], "new", means[NEWER]);
    return json_pack("{so so so so}", "of", optional_words(figure->expressions[NEWER]), "mean", mean,
                     "outcomes", outcomes, "commands", commands_json(report, survey, shift, figure));
}

static json_t *shift_json(const Report *report, const Survey *survey, const Shift *shift)
{
    static const char *const kinds[] = {[VERDICT_SHIFTED] = "shifted",
                                        [VERDICT_NOW_REFUSED] = "no longer allowed",
                                        [VERDICT_NOW_ALLOWED] = "now allowed",
                                        [VERDICT_NOW_FAILS] = "now fails",
                                        [VERDICT_NOW_WORKS] = "no longer fails"};
    json_t *figures = json_array();
    for (size_t i = 0; i < shift->figures.count; i++)
        json_array_append_new(figures, figure_json(report, survey, shift, &shift->figures.items[i]));
    return json_pack("{ss so so so sI so so so}", "kind", kinds[shift->kind], "when",
                     list_json(shift->conditions), "situation",
                     situation_json(report->versions->arena, shift->words[NEWER]), "causes",
                     numbers_json(shift->causes), "situations", (json_int_t)shift->situations, "reason",
                     optional_words(shift->reason), "figures", figures, "commands",
                     commands_json(report, survey, shift, shift->figures.items));
}

static json_t *survey_json(const Report *report, const Survey *survey)
{
    static const char *const coverages[] = {"all", "sampled", "not analysed"};
    json_t *shifts = json_array();
    EACH (const Shift, shift, survey->shifts)
        json_array_append_new(shifts, shift_json(report, survey, shift));
    return json_pack("{so ss so sI sI so}", "procedure", json_words(survey->procedures[NEWER]->name.text),
                     "coverage", coverages[survey->coverage], "reason", optional_words(survey->reason),
                     "tried", (json_int_t)survey->tried, "differing", (json_int_t)survey->differing, "shifts",
                     shifts);
}

static void add_odds_row(const Report *report, const Survey *survey, const Shift *shift,
                         const Outcome *outcome, json_t *rows)
{
    json_t *row = json_pack("{so so}", "procedure", json_words(survey->procedures[NEWER]->name.text),
                            "situation", situation_json(report->versions->arena, shift->words[NEWER]));
    json_t *old = situation_json(report->versions->arena, shift->words[OLD]);
    if (!json_equal(old, json_object_get(row, "situation")))
        json_object_set(row, "old_situation", old);
    json_decref(old);
    if (shift->figures.count > 0 && shift->figures.items[0].expressions[NEWER] != NULL)
        json_object_set_new(row, "of", json_words(shift->figures.items[0].expressions[NEWER]));
    json_object_update_new(row, outcome_json(outcome));
    json_array_append_new(rows, row);
}

/* Each chance that differs in a shift's first figure, as a flat row. */
static void add_odds_rows(const Report *report, const Survey *survey, const Shift *shift, json_t *rows)
{
    if (shift->kind != VERDICT_SHIFTED) {
        bool is_new = !runs_in(shift, NEWER);
        Outcome outcome = {.name = shift->kind <= VERDICT_NOW_ALLOWED ? "not allowed" : "error",
                           .p = {!is_new, is_new}};
        add_odds_row(report, survey, shift, &outcome, rows);
        return;
    }
    const Figure *figure = &shift->figures.items[0];
    for (size_t i = 0; i < figure->outcomes.count; i++)
        if (figures_differ(figure->outcomes.items[i].p))
            add_odds_row(report, survey, shift, &figure->outcomes.items[i], rows);
}

static json_t *battle_json(const Findings *findings)
{
    json_t *outcomes = json_array();
    double games = (double)findings->games;
    for (size_t i = 0; i < findings->win_rates.count; i++) {
        const WinRateShift *rate = &findings->win_rates.items[i];
        json_array_append_new(
            outcomes, json_pack("{so sf sf sf sf sf sb}", "result", json_words(rate->result), "old",
                                (double)rate->games[OLD] / games, "new", (double)rate->games[NEWER] / games,
                                "shift", rate->shift.value, "low", rate->shift.low, "high", rate->shift.high,
                                "within_noise", is_within_noise(rate)));
    }
    return json_pack("{sI sI so}", "games", (json_int_t)findings->games, "seed", (json_int_t)findings->seed,
                     "outcomes", outcomes);
}

json_t *report_json(const Report *report)
{
    const Findings *findings = report->findings;
    const Changes *changes = &report->versions->changes;
    json_t *rows = json_array();
    json_t *surveys = json_array();
    EACH (const Survey, survey, findings->surveys) {
        json_array_append_new(surveys, survey_json(report, survey));
        EACH (const Shift, shift, survey->shifts)
            if (!shift->has_stand_in)
                add_odds_rows(report, survey, shift, rows);
    }
    json_t *json = json_pack("{so so so so so so so}", "old", json_words(report->names[OLD]), "new",
                             json_words(report->names[NEWER]), "changes", changes_json(changes->rules),
                             "examples", changes_json(changes->examples), "odds", rows, "procedures", surveys,
                             "not_analysed", numbers_json(findings->unreached));
    if (findings->games > 0)
        json_object_set_new(json, "battle", battle_json(findings));
    return json;
}
