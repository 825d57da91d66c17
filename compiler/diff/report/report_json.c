/* The report for programs. docs/diff.md lists the keys. */
#include "diff/report/writer.h"

#include <math.h>
#include <string.h>

static const char *const KEYS[VERSIONS] = {"old", "new"};

static void add_change_numbers(Json *to, const char *key, ChangeNumbers numbers)
{
    Json *const list = json_add_list(to, key);
    for (size_t i = 0; i < numbers.count; i++)
        json_add_whole(list, NULL, (int64_t)numbers.items[i]);
}

static void add_position(Json *to, const char *key, Span span)
{
    if (span.source == NULL) {
        json_add_null(to, key);
        return;
    }
    Json *const json = json_add_object(to, key);
    const Position position = span_position(span);
    json_add_text(json, "file", span.source->path);
    json_add_whole(json, "line", position.line);
    json_add_whole(json, "column", position.column);
}

static void add_changes(Json *list, ChangeList changes)
{
    EACH (const Change, change, changes) {
        Json *const json = json_add_object(list, NULL);
        json_add_text(json, "kind", change_kind_name(change->kind));
        json_add_text(json, "path", change->path);
        json_add_text(json, "old", change->texts[OLD]);
        json_add_text(json, "new", change->texts[NEWER]);
        json_add_text(json, "what", change->noun);
        add_position(json, "old_at", change->spans[OLD]);
        add_position(json, "new_at", change->spans[NEWER]);
        json_add_texts(json, "troops", change->troops);
        json_add_texts(json, "units", change->units);
    }
}

/* ---- The odds ---- */

/* Of two words for one name, the later holds. */
static void add_situation(Json *to, const char *key, StringList words)
{
    Json *const situation = json_add_object(to, key);
    EACH (const char, word, words) {
        const size_t length = strcspn(word, "=");
        const char *const name = arena_copy(to->arena, word, length);
        Json *const earlier = (Json *)json_member(situation, name, JSON_KIND_TEXT);
        if (earlier != NULL)
            earlier->text = word + length + 1;
        else
            json_add_text(situation, name, word + length + 1);
    }
}

static bool have_same_words(StringList old, StringList newer)
{
    size_t shared = 0;
    EACH (const char, word, old)
        EACH (const char, other, newer)
            shared += strcmp(word, other) == 0;
    return shared == old.count && shared == newer.count;
}

static void add_outcome(Json *to, const Outcome *outcome)
{
    if (!outcome->is_number)
        json_add_text(to, "result", outcome->name);
    else if (outcome->number == floor(outcome->number))
        json_add_whole(to, "result", (int64_t)outcome->number);
    else
        json_add_real(to, "result", outcome->number);
    json_add_real(to, "old", outcome->p[OLD]);
    json_add_real(to, "new", outcome->p[NEWER]);
}

static void add_commands(Json *to, const Report *report, const Survey *survey, const Shift *shift,
                         const Figure *figure)
{
    Json *const json = json_add_object(to, "commands");
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        json_add_text(json, KEYS[which],
                      report->can_run[which] ? odds_command_line(report, which, survey, shift, figure)
                                             : NULL);
}

static void add_figure(Json *json, const Report *report, const Survey *survey, const Shift *shift,
                       const Figure *figure)
{
    json_add_text(json, "of", figure->expressions[NEWER]);
    Json *const mean = json_add_object(json, "mean");
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        if (figure->has_mean && runs_in(shift, which))
            json_add_real(mean, KEYS[which], figure->means[which]);
        else
            json_add_null(mean, KEYS[which]);
    }
    Json *const outcomes = json_add_list(json, "outcomes");
    for (size_t i = 0; i < figure->outcomes.count; i++)
        add_outcome(json_add_object(outcomes, NULL), &figure->outcomes.items[i]);
    add_commands(json, report, survey, shift, figure);
}

static void add_shift(Json *json, const Report *report, const Survey *survey, const Shift *shift)
{
    static const char *const kinds[] = {[VERDICT_SHIFTED] = "shifted",
                                        [VERDICT_NOW_REFUSED] = "no longer allowed",
                                        [VERDICT_NOW_ALLOWED] = "now allowed",
                                        [VERDICT_NOW_FAILS] = "now fails",
                                        [VERDICT_NOW_WORKS] = "no longer fails"};
    json_add_text(json, "kind", kinds[shift->kind]);
    json_add_texts(json, "when", shift->conditions);
    add_situation(json, "situation", shift->words[NEWER]);
    add_change_numbers(json, "causes", shift->causes);
    json_add_whole(json, "situations", (int64_t)shift->situations);
    json_add_text(json, "reason", shift->reason);
    Json *const figures = json_add_list(json, "figures");
    for (size_t i = 0; i < shift->figures.count; i++)
        add_figure(json_add_object(figures, NULL), report, survey, shift, &shift->figures.items[i]);
    add_commands(json, report, survey, shift, shift->figures.items);
}

static void add_survey(Json *json, const Report *report, const Survey *survey)
{
    static const char *const coverages[COVERAGES] = {"all", "sampled", "not analysed"};
    json_add_text(json, "procedure", survey->procedures[NEWER]->name.text);
    json_add_text(json, "coverage", coverages[survey->coverage]);
    json_add_text(json, "reason", survey->reason);
    json_add_whole(json, "tried", (int64_t)survey->tried);
    json_add_whole(json, "differing", (int64_t)survey->differing);
    Json *const shifts = json_add_list(json, "shifts");
    EACH (const Shift, shift, survey->shifts)
        add_shift(json_add_object(shifts, NULL), report, survey, shift);
}

static void add_odds_row(Json *rows, const Survey *survey, const Shift *shift, const Outcome *outcome)
{
    Json *const row = json_add_object(rows, NULL);
    json_add_text(row, "procedure", survey->procedures[NEWER]->name.text);
    add_situation(row, "situation", shift->words[NEWER]);
    if (!have_same_words(shift->words[OLD], shift->words[NEWER]))
        add_situation(row, "old_situation", shift->words[OLD]);
    if (shift->figures.count > 0 && shift->figures.items[0].expressions[NEWER] != NULL)
        json_add_text(row, "of", shift->figures.items[0].expressions[NEWER]);
    add_outcome(row, outcome);
}

/* Each chance that differs in a shift's first figure, as a flat row. */
static void add_odds_rows(Json *rows, const Survey *survey, const Shift *shift)
{
    if (shift->kind != VERDICT_SHIFTED) {
        bool is_new = !runs_in(shift, NEWER);
        Outcome outcome = {.name = concerns_a_need(shift->kind) ? "not allowed" : "error",
                           .p = {!is_new, is_new}};
        add_odds_row(rows, survey, shift, &outcome);
        return;
    }
    const Figure *figure = &shift->figures.items[0];
    for (size_t i = 0; i < figure->outcomes.count; i++)
        if (figures_differ(figure->outcomes.items[i].p))
            add_odds_row(rows, survey, shift, &figure->outcomes.items[i]);
}

static void add_win_rates(Json *outcomes, WinRateShifts rates, uint64_t games)
{
    for (size_t i = 0; i < rates.count; i++) {
        const WinRateShift *rate = &rates.items[i];
        Json *const json = json_add_object(outcomes, NULL);
        json_add_text(json, "result", rate->result);
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            json_add_real(json, KEYS[which], (double)rate->games[which] / (double)games);
        json_add_real(json, "shift", rate->shift.value);
        json_add_real(json, "low", rate->shift.low);
        json_add_real(json, "high", rate->shift.high);
        json_add_flag(json, "within_noise", is_within_noise(rate));
    }
}

/* ---- The errata for players ---- */

static void add_places(Json *to, const char *key, const Versions *versions, ChangeList changes)
{
    Json *const list = json_add_list(to, key);
    EACH (const Change, change, changes)
        for (size_t i = 0; i < versions->changes.rules.count; i++)
            if (versions->changes.rules.items[i] == change)
                json_add_whole(list, NULL, (int64_t)i);
}

static Json *add_about(Json *list, const Report *report, const Erratum *item)
{
    Json *const json = json_add_object(list, NULL);
    json_add_whole(json, "number", (int64_t)item->number);
    json_add_text(json, "title", item->title);
    add_places(json, "changes", report->versions, item->group->changes);
    return json;
}

static void add_errata(Json *list, const Report *report, const Errata *for_players)
{
    EACH (const Section, section, for_players->sections) {
        EACH (const Erratum, item, section->items) {
            if (item->group == NULL)
                continue;
            Json *const json = add_about(list, report, item);
            add_places(json, "helpers", report->versions, item->group->helpers);
            json_add_text(json, "topic", section->title);
            json_add_text(json, "text", item->headline);
            json_add_text(json, "reason", item->prose);
            json_add_texts(json, "notes", item->notes);
        }
    }
}

static void add_effects(Json *list, const Report *report, const Errata *for_players)
{
    for (size_t i = 0; i < report->effects->largest.count; i++) {
        const ChangeEffect *const effect = &report->effects->largest.items[i];
        Json *const json = add_about(list, report, erratum_of(for_players, effect->group));
        const double unit = effect->stake->type.kind != RR_TYPE_LENGTH     ? 1
                            : report->versions->of[NEWER].rules->is_metric ? RR_CENTIMETRE
                                                                           : RR_INCH;
        json_add_text(json, "procedure", effect->action->procedures[NEWER]->name.text);
        json_add_text(json, "text", effect_sentence(list->arena, report->versions, effect));
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            json_add_real(json, KEYS[which], effect->values[which] / unit);
        json_add_flag(json, "sampled", effect->occasion == NULL);
        if (effect->occasion == NULL)
            json_add_real(json, "per_battle", effect->frequency);
    }
}

static void add_battle(Json *battle, const Report *report, const Errata *for_players)
{
    const Findings *const findings = report->findings;
    json_add_whole(battle, "games", (int64_t)findings->games);
    json_add_whole(battle, "seed", (int64_t)findings->seed);
    add_win_rates(json_add_list(battle, "outcomes"), findings->win_rates, findings->games);
    Json *const shares = json_add_list(battle, "shares");
    for (size_t i = 0; i < report->effects->shares.count; i++) {
        const WinShare *const share = &report->effects->shares.items[i];
        Json *const json = add_about(shares, report, erratum_of(for_players, share->group));
        json_add_text(json, "tried", share->rates.count == 0 ? NULL : share->is_undone ? "undone" : "made");
        add_win_rates(json_add_list(json, "outcomes"), share->rates, findings->games);
    }
}

Json *report_json(const Report *report, const Errata *for_players)
{
    const Findings *findings = report->findings;
    Json *const json = json_new(report->versions->arena, JSON_KIND_OBJECT);
    json_add_text(json, "old", report->names[OLD]);
    json_add_text(json, "new", report->names[NEWER]);
    add_changes(json_add_list(json, "changes"), report->versions->changes.rules);
    add_changes(json_add_list(json, "examples"), report->versions->changes.examples);
    Json *const rows = json_add_list(json, "odds");
    Json *const surveys = json_add_list(json, "procedures");
    EACH (const Survey, survey, findings->surveys) {
        add_survey(json_add_object(surveys, NULL), report, survey);
        EACH (const Shift, shift, survey->shifts)
            if (!shift->has_stand_in)
                add_odds_rows(rows, survey, shift);
    }
    add_change_numbers(json, "not_analysed", findings->unreached);
    add_errata(json_add_list(json, "errata"), report, for_players);
    add_effects(json_add_list(json, "effects"), report, for_players);
    json_add_text(json, "caveat", report->caveat);
    if (findings->games > 0)
        add_battle(json_add_object(json, "battle"), report, for_players);
    return json;
}
