/* Prints odds as a table with bars, as a page or as JSON. */
#include "cli/odds_report.h"
#include "cli/output.h"
#include "print/charts/charts.h"
#include "support/files.h"

#include <math.h>
#include <string.h>

enum { BAR_WIDTH = 30, PERCENT_SIZE = 16, LONGEST_ALIGNED_FRACTION = 24 };

typedef struct {
    char text[PERCENT_SIZE];
} Percent;

/* Nothing that can happen reads as 0%, and nothing that can fail as 100%. */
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

static void print_bar(double share)
{
    static const char *const tips[] = {"▏", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    long eighths = lround(share * BAR_WIDTH * 8);
    fputs("  ", stdout);
    for (long i = 0; i < eighths / 8; i++)
        fputs("█", stdout);
    if (eighths % 8 != 0 || eighths == 0)
        fputs(tips[eighths % 8], stdout);
}

typedef struct {
    int result, exact; /* Widths. Fractions too long for a column go under their rows. */
    double largest;
} Layout;

static Layout lay_out(const OddsReport *report)
{
    Layout layout = {.result = display_width("result"), .largest = 1e-300};
    for (size_t i = 0; i < report->count; i++) {
        const OddsRow *row = &report->rows[i];
        layout.result = (int)fmax(layout.result, display_width(row->result));
        layout.largest = fmax(layout.largest, row->p);
        if (row->exact != NULL)
            layout.exact =
                (int)fmax(layout.exact, fmax((double)strlen(row->exact), display_width("exactly")));
    }
    if (layout.exact > LONGEST_ALIGNED_FRACTION)
        layout.exact = 0;
    return layout;
}

static void print_result(const OddsReport *report, const Layout *layout, const char *result)
{
    int padding = layout->result - display_width(result);
    printf("  %*s%s%*s", report->has_mean ? padding : 0, "", result, report->has_mean ? 0 : padding, "");
}

static void print_row(const OddsReport *report, const Layout *layout, const OddsRow *row)
{
    print_result(report, layout, row->result);
    printf("  %7s", percent(row->p, report->count == 1 && !report->is_cut).text);
    if (layout->exact > 0)
        printf("  %*s", layout->exact, row->exact);
    if (report->samples > 0)
        printf("  %7s to %7s", percent(row->low, true).text, percent(row->high, true).text);
    if (report->has_mean)
        printf("  %8s", row->is_number ? percent(row->at_least, row == report->rows).text : "");
    print_bar(row->p / layout->largest);
    putchar('\n');
    if (row->exact != NULL && layout->exact == 0)
        printf("  %*s  = %s\n", layout->result, "", row->exact);
}

static void print_table(const OddsReport *report)
{
    Layout layout = lay_out(report);
    print_result(report, &layout, "result");
    printf("  %7s", "chance");
    if (layout.exact > 0)
        printf("  %*s", layout.exact, "exactly");
    if (report->samples > 0)
        printf("  %18s", "95% interval");
    puts(report->has_mean ? "  at least" : "");
    for (size_t i = 0; i < report->count; i++)
        print_row(report, &layout, &report->rows[i]);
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

/* NULL if there is nothing to say. */
static const char *explanation_text(Arena *arena, const OddsReport *report)
{
    Text text = {.arena = arena};
    if (report->choice != NULL)
        text_format(&text, "Choices such as %s are made at random%s.\n", report->choice->label,
                    report->has_tactics ? " among the options that the first tactics score best" : "");
    if (report->is_explained)
        add_reasons(&text, report);
    return text.length > 0 ? text_string(&text) : NULL;
}

void print_odds_text(Arena *arena, const OddsReport *report)
{
    printf("%s: %s\n\n", report->title, report->question);
    print_table(report);
    if (report->has_mean)
        printf("\nMean %s\n", mean_text(arena, report));
    if (report->samples > 0)
        printf("\nSampled, not exact: %s trials, with seed %llu.\n", count_text(arena, report->samples),
               (unsigned long long)report->seed);
    if (report->is_cut)
        printf("\nThe results go on further; a chance of %.2g is left unresolved.\n", report->unresolved);
    const char *explanation = explanation_text(arena, report);
    if (explanation != NULL)
        printf("\n%s", explanation);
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

/* ---- JSON ---- */

static json_t *json_quantity(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static void put_text(json_t *object, const char *key, const char *text)
{
    if (text != NULL)
        json_object_set_new(object, key, json_string(text));
}

static json_t *row_json(const OddsReport *report, const OddsRow *row)
{
    json_t *json = json_object();
    json_object_set_new(json, "result",
                        row->is_number ? json_quantity(row->number) : json_string(row->result));
    json_object_set_new(json, "p", json_real(row->p));
    put_text(json, "exact", row->exact);
    if (report->samples > 0) {
        json_object_set_new(json, "times", json_integer((json_int_t)row->times));
        json_object_set_new(json, "low", json_real(row->low));
        json_object_set_new(json, "high", json_real(row->high));
    }
    return json;
}

static json_t *reason_json(const OddsReason *reason)
{
    const RrSite *site = reason->site;
    return json_pack("{ss? ss ss? ss? ss? si so}", "target", site->target, "effect", reason->effect, "label",
                     site->label, "rule", site->rule, "file", site->file, "line", site->line, "p",
                     reason->p < 0 ? json_null() : json_real(reason->p));
}

void print_odds_json(const OddsReport *report)
{
    json_t *outcomes = json_array();
    for (size_t i = 0; i < report->count; i++)
        json_array_append_new(outcomes, row_json(report, &report->rows[i]));
    json_t *json = json_pack("{so so so}", "outcomes", outcomes, "mean",
                             report->has_mean ? json_real(report->mean) : json_null(), "unresolved",
                             json_quantity(report->unresolved));
    put_text(json, "unit", report->unit);
    put_text(json, "exact_mean", report->exact_mean);
    put_text(json, "exact_unresolved", report->exact_unresolved);
    put_text(json, "choice", report->choice != NULL ? report->choice->label : NULL);
    if (report->samples > 0) {
        json_object_set_new(json, "samples", json_integer((json_int_t)report->samples));
        json_object_set_new(json, "seed", json_integer((json_int_t)report->seed));
    }
    if (report->is_explained) {
        json_t *reasons = json_array();
        for (size_t i = 0; i < report->reasons.count; i++)
            json_array_append_new(reasons, reason_json(&report->reasons.items[i]));
        json_object_set_new(json, "modifiers", reasons);
    }
    print_json(json);
}
