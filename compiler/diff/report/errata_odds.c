/* Words what the changes do to the odds. */
#include "diff/report/writer.h"

#include "diff/odds/shifts.h"
#include "resolve/parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OUTCOMES = 4, MOST_FIGURES = 3, MOST_SURVEYS = 5, MOST_DECIMALS = 12 };

const char *odds_command_line(const Report *report, VersionIndex which, const Survey *survey,
                              const Shift *shift, const Figure *figure)
{
    Arena *arena = report->versions->arena;
    const RulesRequest *request = &report->versions->of[which].request;
    Text line = {.arena = arena};
    text_format(&line, "ramrod odds %s", shell_word(arena, request->path));
    EACH (const char, variant, request->variants)
        text_format(&line, " --with %s", shell_word(arena, variant));
    EACH (const char, setting, request->settings)
        text_format(&line, " --set %s", shell_word(arena, setting));
    text_format(&line, " %s", shell_word(arena, survey->procedures[which]->name.text));
    EACH (const char, word, shift->words[which])
        text_format(&line, " %s", shell_word(arena, word));
    if (figure != NULL && figure->expressions[which] != NULL)
        text_format(&line, " --of %s", shell_word(arena, figure->expressions[which]));
    else if (survey->procedures[which]->result.kind == RR_TYPE_NOTHING)
        text_add(&line, " --of yes");
    return text_string(&line);
}

/* What is too small for that many decimals gets as many significant digits, so as not to pass for nought. */
static const char *decimal_text(Arena *arena, double value, int decimals)
{
    if (fabs(value) >= pow(10, -decimals) / 2)
        return arena_format(arena, "%.*f", decimals, value);
    int zeros = (int)-floor(log10(fabs(value))) - 1;
    return zeros < MOST_DECIMALS ? arena_format(arena, "%.*f", zeros + decimals, value)
                                 : arena_format(arena, "%.*e", decimals, value);
}

/* With as many decimals as it takes to tell the two apart, and none for a whole number. */
static const char *pair_text(Arena *arena, const double values[VERSIONS], int decimals, const char *unit)
{
    const char *texts[VERSIONS];
    do {
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            texts[which] = fabs(values[which] - round(values[which])) <= 1e-12 * fabs(values[which])
                               ? arena_format(arena, "%.0f", round(values[which]) + 0.0)
                               : decimal_text(arena, values[which], decimals);
    } while (strtod(texts[OLD], NULL) == strtod(texts[NEWER], NULL) && ++decimals <= MOST_DECIMALS);
    return arena_format(arena, "%s%s -> %s%s", texts[OLD], unit, texts[NEWER], unit);
}

static const char *chances_text(Arena *arena, const double p[VERSIONS])
{
    return pair_text(arena, (double[]){100 * p[OLD], 100 * p[NEWER]}, 1, "%");
}

/* A mean of nought seldom comes out as just that. */
static const char *means_text(Arena *arena, const Figure *figure)
{
    double means[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        means[which] = fabs(figure->means[which]) < 1e-11 * fabs(figure->means[other_version(which)])
                           ? 0
                           : figure->means[which];
    return pair_text(arena, means, 2, figure->unit);
}

bool figures_differ(const double values[VERSIONS])
{
    return fabs(values[OLD] - values[NEWER]) > 1e-9 * fmax(fabs(values[OLD]), fabs(values[NEWER]));
}

/* The only outcome that has any chance at all, or NULL. */
static const Outcome *certainty(const Figure *figure, VersionIndex which)
{
    const Outcome *certain = NULL;
    size_t possible = 0;
    for (size_t i = 0; i < figure->outcomes.count; i++) {
        const Outcome *outcome = &figure->outcomes.items[i];
        possible += outcome->p[which] > 0;
        certain = outcome->p[which] > 1 - 1e-12 ? outcome : certain;
    }
    return possible == 1 ? certain : NULL;
}

static const char *outcome_name(Arena *arena, const Figure *figure, const Outcome *outcome)
{
    bool is_result = figure->expressions[NEWER] == NULL;
    if (figure->is_flag && !is_result)
        return figure->name;
    return is_result && !outcome->is_number ? outcome->name
                                            : arena_format(arena, "%s %s", figure->name, outcome->name);
}

static int by_change(const void *first, const void *second)
{
    const Outcome *a = *(const Outcome *const *)first;
    const Outcome *b = *(const Outcome *const *)second;
    const double changes[] = {fabs(a->p[NEWER] - a->p[OLD]), fabs(b->p[NEWER] - b->p[OLD])};
    return (figures_differ(changes) ? changes[0] > changes[1] : a < b) ? -1 : 1;
}

/* The outcomes whose chances differ, the most changed first. A flag is told by its yes alone. */
static const char *outcomes_text(const Writer *writer, const Shift *shift, const Figure *figure)
{
    Arena *arena = writer->arena;
    LIST(const Outcome *) outcomes = {0};
    for (size_t i = figure->is_flag; i < figure->outcomes.count; i++)
        if (figures_differ(figure->outcomes.items[i].p))
            PUSH(arena, outcomes, &figure->outcomes.items[i]);
    if (outcomes.count > 1)
        qsort(outcomes.items, outcomes.count, sizeof *outcomes.items, by_change);
    StringList parts = {0};
    EACH (const Outcome, outcome, outcomes)
        ADD_LINE(writer, parts, "%s %s", outcome_name(arena, figure, outcome),
                 shift->kind == VERDICT_SHIFTED ? chances_text(arena, outcome->p)
                                                : arena_format(arena, "%.1f%%", 100 * outcome->p[NEWER]));
    return join_names(arena, parts, "and", most_of(writer, MOST_OUTCOMES));
}

static const char *figure_text(const Writer *writer, const Shift *shift, const Figure *figure)
{
    Arena *arena = writer->arena;
    if (certainty(figure, OLD) != NULL && certainty(figure, NEWER) != NULL)
        return arena_format(arena, "%s %s -> %s", figure->name, certainty(figure, OLD)->name,
                            certainty(figure, NEWER)->name);
    if (figure->has_mean && figures_differ(figure->means))
        return arena_format(arena, "mean %s %s", figure->name, means_text(arena, figure));
    return outcomes_text(writer, shift, figure);
}

static const char *newly_allowed_text(const Writer *writer, const Shift *shift)
{
    const Figure *figure = shift->figures.items;
    if (figure == NULL || certainty(figure, NEWER) != NULL)
        return "now allowed";
    if (figure->has_mean)
        return arena_format(writer->arena, "now allowed, with mean %s %.2f%s", figure->name,
                            figure->means[NEWER], figure->unit);
    return arena_format(writer->arena, "now allowed, with %s", outcomes_text(writer, shift, figure));
}

static bool has_chances(const Figure *figure, const Outcome *like)
{
    for (size_t i = 0; i < figure->outcomes.count; i++) {
        const double *p = figure->outcomes.items[i].p;
        if (!figures_differ((double[]){p[OLD], like->p[OLD]}) &&
            !figures_differ((double[]){p[NEWER], like->p[NEWER]}))
            return true;
    }
    return false;
}

/* The figures that a target loses are no news after the losses themselves, nor its removal after "killed". */
static bool repeats(const Figure *figure, const Figure *earlier)
{
    if (figure->has_mean && earlier->has_mean)
        return !figures_differ((double[]){fabs(figure->means[NEWER] - figure->means[OLD]),
                                          fabs(earlier->means[NEWER] - earlier->means[OLD])});
    for (size_t i = 0; i < figure->outcomes.count; i++)
        if (has_chances(earlier, &figure->outcomes.items[i]) && figures_differ(figure->outcomes.items[i].p))
            return true;
    return false;
}

static bool is_news(const Shift *shift, size_t place)
{
    const Figure *figures = shift->figures.items;
    for (size_t i = 0; i < place; i++)
        if (repeats(&figures[place], &figures[i]))
            return false;
    return !figures[place].is_obscure;
}

static const char *verdict_text(const Writer *writer, const Shift *shift)
{
    switch (shift->kind) {
    case VERDICT_NOW_REFUSED:
        return "no longer allowed";
    case VERDICT_NOW_ALLOWED:
        return newly_allowed_text(writer, shift);
    case VERDICT_NOW_FAILS:
        return arena_format(writer->arena, "now goes wrong, with \"%s\"", shift->reason);
    case VERDICT_NOW_WORKS:
        return arena_format(writer->arena, "no longer goes wrong with \"%s\"", shift->reason);
    case VERDICT_IMPOSSIBLE:
    case VERDICT_TOO_LARGE:
    case VERDICT_SAME:
    case VERDICT_SHIFTED:
        break;
    }
    return figure_text(writer, shift, &shift->figures.items[0]);
}

static void note_extent(const Writer *writer, Erratum *item, const Shift *shift)
{
    const Figure *first = shift->figures.items;
    StringList others = {0};
    for (size_t i = 1; i < shift->figures.count && others.count < most_of(writer, MOST_FIGURES); i++)
        if (is_news(shift, i))
            PUSH(writer->arena, others, figure_text(writer, shift, &first[i]));
    Text note = {.arena = writer->arena};
    EACH (const char, other, others)
        text_format(&note, "%s%s", note.length == 0 ? "Also " : "; ", other);
    if (note.length > 0)
        ADD_LINE(writer, item->notes, "%s.", text_string(&note));
    if (first != NULL && shift->situations > 1 && shift->most_gain - shift->least_gain >= 0.01)
        ADD_LINE(writer, item->notes, "Over %s situations like it, the shift runs from %+.2f%s to %+.2f%s.",
                 count_text(writer->arena, shift->situations), shift->least_gain, first->unit,
                 shift->most_gain, first->unit);
}

/* Several changes within one declaration are named as one. */
static StringList name_causes(const Writer *writer, const Shift *shift)
{
    Change *const *changes = writer->report->versions->changes.rules.items;
    StringList causes = {0};
    for (size_t i = 0, end = 0; i < shift->causes.count; i = end) {
        const Node *declaration = changes[shift->causes.items[i]]->declaration;
        while (end < shift->causes.count && changes[shift->causes.items[end]]->declaration == declaration)
            end++;
        if (end - i > 1)
            ADD_LINE(writer, causes, "%s changed", part_name(writer->arena, declaration));
        else
            PUSH(writer->arena, causes, cause_of(writer->arena, changes[shift->causes.items[i]]));
    }
    return causes;
}

static void write_shift(const Writer *writer, const Survey *survey, const Shift *shift)
{
    Arena *arena = writer->arena;
    const Report *report = writer->report;
    Text headline = {.arena = arena};
    text_add(&headline, survey->procedures[NEWER]->name.text);
    EACH (const char, condition, shift->conditions)
        text_format(&headline, ", %s", condition);
    text_format(&headline, ": %s", verdict_text(writer, shift));
    StringList causes = name_causes(writer, shift);
    if (causes.count > 0)
        text_format(&headline, " (%s)", join_names(arena, causes, "and", most_of(writer, MOST_FIGURES)));
    Erratum *item = add_erratum(writer, text_string(&headline));
    note_extent(writer, item, shift);
    for (VersionIndex which = report->tells_all ? OLD : NEWER; which < VERSIONS; which++)
        if (report->can_run[which])
            PUSH(arena, item->commands,
                 odds_command_line(report, which, survey, shift, shift->figures.items));
}

static void write_survey(Writer *writer, const Survey *survey)
{
    Arena *arena = writer->arena;
    start_errata_section(writer, survey->procedures[NEWER]->name.text, true);
    const char *tried = count_text(arena, survey->tried);
    const char *differing = count_text(arena, survey->differing);
    if (survey->coverage == COVERAGE_ALL && survey->tried == 1)
        ADD_LINE(writer, writer->section->remarks, "There is one situation, so all were tried.");
    else if (survey->coverage == COVERAGE_ALL)
        ADD_LINE(writer, writer->section->remarks, "All %s situations were tried; a difference shows in %s.",
                 tried, differing);
    else
        ADD_LINE(writer, writer->section->remarks,
                 "Sampled, because %s. A difference shows in %s of the %s tried.", survey->reason, differing,
                 tried);
    if (survey->untold > 0)
        ADD_LINE(writer, writer->section->remarks, "--all shows %zu more group%s of them.", survey->untold,
                 survey->untold > 1 ? "s" : "");
    EACH (const Shift, shift, survey->shifts)
        write_shift(writer, survey, shift);
}

static const char *differing_callee(const Findings *findings, const Survey *survey)
{
    EACH (const Survey, other, findings->surveys)
        EACH (const Procedure, callee, survey->procedures[NEWER]->callees)
            if (other->differing > 0 && other->procedures[NEWER] == callee)
                return callee->name.text;
    return NULL;
}

static const char *quiet_verdict(const Writer *writer, const Survey *survey)
{
    if (survey->coverage == COVERAGE_ALL)
        return "all situations were tried, and none differs";
    if (survey->coverage == COVERAGE_NONE)
        return arena_format(writer->arena, "not analysed, because %s", survey->reason);
    const char *callee = differing_callee(writer->report->findings, survey);
    return arena_format(writer->arena,
                        "only sampled, because %s. No difference turned up, but there may be one%s%s",
                        survey->reason, callee != NULL ? ", by way of " : "", callee != NULL ? callee : "");
}

/* Procedures with nothing to show are listed together, by what is known of them. */
static void write_quiet_surveys(Writer *writer, StringList untold)
{
    Arena *arena = writer->arena;
    const Findings *findings = writer->report->findings;
    Table by_verdict = {0};
    StringList verdicts = {0};
    for (Coverage coverage = COVERAGE_ALL; coverage < COVERAGES; coverage++) {
        EACH (const Survey, survey, findings->surveys) {
            if (survey->differing > 0 || survey->coverage != coverage)
                continue;
            const char *verdict = quiet_verdict(writer, survey);
            StringList *names = table_get(&by_verdict, verdict);
            if (names == NULL) {
                table_put(arena, &by_verdict, verdict, names = NEW(arena, StringList));
                PUSH(arena, verdicts, verdict);
            }
            PUSH(arena, *names, survey->procedures[NEWER]->name.text);
        }
    }
    StringList paths = {0};
    for (size_t i = 0; i < findings->unreached.count; i++)
        PUSH(arena, paths, writer->report->versions->changes.rules.items[findings->unreached.items[i]]->path);
    if (untold.count + verdicts.count + paths.count > 0 && writer->section->items.count > 0)
        start_errata_section(writer, "The rest", true);
    if (untold.count > 0)
        add_erratum(writer, arena_format(arena, "%s: more differences, which --all shows.",
                                         join_names(arena, untold, "and", SIZE_MAX - 1)));
    EACH (const char, verdict, verdicts)
        add_erratum(writer, arena_format(arena, "%s: %s.",
                                         join_names(arena, *(StringList *)table_get(&by_verdict, verdict),
                                                    "and", SIZE_MAX - 1),
                                         verdict));
    if (paths.count > 0)
        add_erratum(
            writer,
            arena_format(arena, "%s: not analysed, because no procedure in both versions would show it.%s",
                         join_names(arena, paths, "and", most_of(writer, MOST_NAMES)),
                         findings->games == 0 ? " With a scenario, --games compares whole battles." : ""));
}

void write_odds(Writer *writer)
{
    const Findings *findings = writer->report->findings;
    if (findings->surveys.count + findings->unreached.count == 0)
        return;
    start_errata_section(writer, "What that does to the odds", false);
    if (findings->surveys.count > 0 && findings->surveys.items[0]->differing > 0 &&
        !writer->report->tells_all && writer->report->can_run[NEWER])
        ADD_LINE(writer, writer->section->remarks,
                 "Each command gives the new figure. Run it on the old version for the old one.");
    size_t told = 0;
    StringList untold = {0};
    EACH (const Survey, survey, findings->surveys) {
        if (survey->differing > 0 && (told++ < most_of(writer, MOST_SURVEYS) || survey->is_direct))
            write_survey(writer, survey);
        else if (survey->differing > 0)
            PUSH(writer->arena, untold, survey->procedures[NEWER]->name.text);
    }
    write_quiet_surveys(writer, untold);
}
