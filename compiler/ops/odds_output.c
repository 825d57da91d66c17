/* Writes odds as a table with bars, as a page, or as CSV or JSON. */
#include "libraries/unicode.h"
#include "ops/odds_report.h"
#include "print/charts/charts.h"
#include "roster/roster.h"
#include "support/paths.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BAR_WIDTH = 30, PERCENT_SIZE = 16, LONGEST_ALIGNED_FRACTION = 24 };

typedef struct {
    char text[PERCENT_SIZE];
} Percent;

static Percent percent(double p, bool is_certain)
{
    long hundredths = lround(p * 10000);
    if (hundredths == 0 && !is_certain)
        return (Percent){"<0.01%"};
    if (hundredths == 10000 && !is_certain)
        return (Percent){">99.99%"};
    Percent result;
    snprintf(result.text, sizeof result.text, "%d.%02d%%", (int)hundredths / 100, (int)hundredths % 100);
    return result;
}

const char *chance_text(Arena *arena, double p, bool is_certain)
{
    return arena_text(arena, percent(p, is_certain).text);
}

static void add_bar(Text *out, double share)
{
    static const char *const tips[] = {"▏", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    long eighths = lround(share * BAR_WIDTH * 8);
    text_add(out, "  ");
    for (long i = 0; i < eighths / 8; i++)
        text_add(out, "█");
    if (eighths % 8 != 0 || eighths == 0)
        text_add(out, tips[eighths % 8]);
}

typedef struct {
    int result, exact; /* Widths. Fractions too long for a column go under their rows. */
    int parts[MOST_JOINT_VALUES];
    double largest;
} Layout;

static Layout lay_out(const OddsReport *report)
{
    Layout layout = {.result = display_width("result"), .largest = 1e-300};
    for (size_t i = 0; i < report->count; i++) {
        const OddsRow *row = &report->rows[i];
        layout.result = (int)fmax(layout.result, display_width(row->result));
        for (size_t part = 0; part < report->parts.count; part++)
            layout.parts[part] =
                (int)fmax(layout.parts[part], fmax(display_width(row->parts[part].text),
                                                   display_width(report->parts.items[part])));
        layout.largest = fmax(layout.largest, row->p);
        if (row->exact != NULL)
            layout.exact =
                (int)fmax(layout.exact, fmax((double)strlen(row->exact), display_width("exactly")));
    }
    if (layout.exact > LONGEST_ALIGNED_FRACTION)
        layout.exact = 0;
    return layout;
}

static void add_result(Text *out, const OddsReport *report, const Layout *layout, const char *result)
{
    int padding = layout->result - display_width(result);
    text_format(out, "  %*s%s%*s", report->has_mean ? padding : 0, "", result, report->has_mean ? 0 : padding,
                "");
}

static void add_part(Text *out, int width, const char *text)
{
    text_format(out, "  %*s%s", width - display_width(text), "", text);
}

static void add_row(Text *out, const OddsReport *report, const Layout *layout, const OddsRow *row)
{
    for (size_t i = 0; i < report->parts.count; i++)
        add_part(out, layout->parts[i], row->parts[i].text);
    if (report->parts.count == 0)
        add_result(out, report, layout, row->result);
    text_format(out, "  %7s", percent(row->p, report->count == 1 && !report->is_cut).text);
    if (layout->exact > 0)
        text_format(out, "  %*s", layout->exact, row->exact);
    if (report->samples > 0)
        text_format(out, "  %7s to %7s", percent(row->low, true).text, percent(row->high, true).text);
    if (report->has_mean)
        text_format(out, "  %8s", row->is_number ? percent(row->at_least, row == report->rows).text : "");
    add_bar(out, row->p / layout->largest);
    text_add(out, "\n");
    if (row->exact != NULL && layout->exact == 0)
        text_format(out, "  %*s  = %s\n", layout->result, "", row->exact);
}

static void add_table(Text *out, const OddsReport *report)
{
    Layout layout = lay_out(report);
    for (size_t i = 0; i < report->parts.count; i++)
        add_part(out, layout.parts[i], report->parts.items[i]);
    if (report->parts.count == 0)
        add_result(out, report, &layout, "result");
    text_format(out, "  %7s", "chance");
    if (layout.exact > 0)
        text_format(out, "  %*s", layout.exact, "exactly");
    if (report->samples > 0)
        text_format(out, "  %18s", "95% interval");
    text_add(out, report->has_mean ? "  at least\n" : "\n");
    for (size_t i = 0; i < report->count; i++)
        add_row(out, report, &layout, &report->rows[i]);
}

static const char *mean_text(Arena *arena, const OddsReport *report)
{
    Text text = {.arena = arena};
    /* Rounding can leave a mean of nought a hair below it. */
    text_format(&text, "%.3f", fabs(report->mean) < 0.0005 ? 0 : report->mean);
    if (report->samples > 0)
        text_format(&text, " ± %.3f", report->mean_margin);
    if (report->unit != NULL)
        text_format(&text, " %s", report->unit);
    if (report->exact_mean != NULL)
        text_format(&text, " (exactly %s)", report->exact_mean);
    if (!report->rows[0].is_number)
        text_add(&text, ", leaving out none");
    return text_string(&text);
}

static void add_reasons(Text *text, const OddsReport *report)
{
    text_add(text, report->reasons.count > 0 ? "Modifiers that apply:\n" : "No modifiers apply.\n");
    int width = 0;
    for (size_t i = 0; i < report->reasons.count; i++)
        width = (int)fmax(width, display_width(report->reasons.items[i].site->target));
    for (size_t i = 0; i < report->reasons.count; i++) {
        const OddsReason *reason = &report->reasons.items[i];
        const RrSite *site = reason->site;
        text_format(text, "  %s%*s  %s", site->target, width - display_width(site->target), "",
                    reason->effect);
        if (reason->p < 0)
            text_add(text, ", at least sometimes");
        else if (reason->p < 1)
            text_format(text, ", %s of the time", percent(reason->p, false).text);
        text_format(text, ", at %s:%d\n", file_name(site->file), site->line);
    }
}

const char *choice_text(Arena *arena, const OddsReport *report)
{
    return arena_format(arena, "Choices such as %s are made at random%s.", report->choice->label,
                        report->has_tactics ? " among the options that the first tactics score best" : "");
}

/* NULL if there is nothing to say. */
static const char *explanation_text(Arena *arena, const OddsReport *report)
{
    Text text = {.arena = arena};
    if (report->choice != NULL)
        text_format(&text, "%s\n", choice_text(arena, report));
    if (report->is_explained)
        add_reasons(&text, report);
    return text.length > 0 ? text_string(&text) : NULL;
}

const char *odds_text(Arena *arena, const OddsReport *report)
{
    Text *const out = &(Text){.arena = arena};
    text_format(out, "%s: %s\n\n", report->title, report->question);
    add_table(out, report);
    if (report->has_mean)
        text_format(out, "\nMean %s\n", mean_text(arena, report));
    if (report->samples > 0)
        text_format(out, "\nSampled, not exact: %s trials, with seed %llu.\n",
                    count_text(arena, report->samples), (unsigned long long)report->seed);
    if (report->is_cut)
        text_format(out, "\nThe results go on further; a chance of %.2g is left unresolved.\n",
                    report->unresolved);
    const char *explanation = explanation_text(arena, report);
    if (explanation != NULL)
        text_format(out, "\n%s", explanation);
    return text_string(out);
}

const char *odds_html(Arena *arena, const OddsReport *report)
{
    OddsChart chart = {.title = report->title,
                       .question = report->question,
                       .is_ordered = report->has_mean,
                       .mean = report->has_mean ? mean_text(arena, report) : NULL,
                       .unresolved = report->unresolved,
                       .samples = report->samples,
                       .explanation = explanation_text(arena, report)};
    for (const OddsRow *row = report->rows; row < report->rows + report->count; row++)
        PUSH(arena, chart.bars, ((OddsBar){.result = row->result, .exact = row->exact, .p = row->p}));
    return odds_page(arena, &chart);
}

const char *odds_csv(Arena *arena, const OddsReport *report)
{
    Text *const out = &(Text){.arena = arena};
    EACH (const char, part, report->parts)
        add_csv_cell(out, part);
    text_format(out, "%schance%s%s\n", report->parts.count > 0 ? "" : "result,",
                report->count > 0 && report->rows[0].exact != NULL ? ",exact" : "",
                report->samples > 0 ? ",low,high" : "");
    for (const OddsRow *row = report->rows; row < report->rows + report->count; row++) {
        for (size_t i = 0; i == 0 || i < report->parts.count; i++) {
            if (row->parts[i].is_number)
                text_format(out, "%.12g,", row->parts[i].number);
            else
                add_csv_cell(out, row->parts[i].text);
        }
        text_format(out, "%.12g", row->p);
        if (row->exact != NULL)
            text_format(out, ",%s", row->exact);
        if (report->samples > 0)
            text_format(out, ",%.6f,%.6f", row->low, row->high);
        text_add(out, "\n");
    }
    return text_string(out);
}

/* ---- JSON ---- */

static void add_quantity(Json *to, const char *key, double number)
{
    if (number == floor(number))
        json_add_whole(to, key, (int64_t)number);
    else
        json_add_real(to, key, number);
}

static void add_real_if(bool is_known, Json *to, const char *key, double number)
{
    if (is_known)
        json_add_real(to, key, number);
    else
        json_add_null(to, key);
}

static void add_any_text(Json *to, const char *key, const char *text)
{
    if (text != NULL)
        json_add_text(to, key, text);
}

static void fill_outcome(Json *json, const OddsReport *report, const OddsRow *row)
{
    if (row->is_number)
        add_quantity(json, "result", row->number);
    else
        json_add_text(json, "result", row->result);
    Json *const values = report->parts.count > 0 ? json_add_list(json, "values") : NULL;
    for (size_t i = 0; i < report->parts.count; i++) {
        if (row->parts[i].is_number)
            add_quantity(values, NULL, row->parts[i].number);
        else
            json_add_text(values, NULL, row->parts[i].text);
    }
    json_add_real(json, "p", row->p);
    if (report->has_mean && row->is_number)
        json_add_real(json, "at_least", row->at_least);
    add_any_text(json, "exact", row->exact);
    if (report->samples > 0) {
        json_add_whole(json, "times", (int64_t)row->times);
        json_add_real(json, "low", row->low);
        json_add_real(json, "high", row->high);
    }
}

static void fill_modifier(Json *json, const OddsReason *reason)
{
    const RrSite *site = reason->site;
    json_add_text(json, "target", site->target);
    json_add_text(json, "effect", reason->effect);
    json_add_text(json, "label", site->label);
    json_add_text(json, "rule", site->rule);
    json_add_text(json, "file", site->file);
    json_add_whole(json, "line", site->line);
    add_real_if(reason->p >= 0, json, "p", reason->p);
}

void fill_odds_json(Json *json, const OddsReport *report)
{
    Json *const outcomes = json_add_list(json, "outcomes");
    for (size_t i = 0; i < report->count; i++)
        fill_outcome(json_add_object(outcomes, NULL), report, &report->rows[i]);
    add_real_if(report->has_mean, json, "mean", report->mean);
    add_quantity(json, "unresolved", report->unresolved);
    if (report->parts.count > 0)
        json_add_texts(json, "of", report->parts);
    add_any_text(json, "unit", report->unit);
    add_any_text(json, "exact_mean", report->exact_mean);
    add_any_text(json, "exact_unresolved", report->exact_unresolved);
    add_any_text(json, "choice", report->choice != NULL ? report->choice->label : NULL);
    if (report->samples > 0) {
        json_add_whole(json, "samples", (int64_t)report->samples);
        json_add_whole(json, "seed", (int64_t)report->seed);
    }
    Json *const modifiers = report->is_explained ? json_add_list(json, "modifiers") : NULL;
    for (size_t i = 0; i < report->reasons.count; i++)
        fill_modifier(json_add_object(modifiers, NULL), &report->reasons.items[i]);
}
