/* The page for `odds -o`: a distribution as a picture and as a table. */
#include "print/charts/charts.h"
#include "print/charts/plot.h"
#include "print/markup/markup.h"

#include <inttypes.h>

/* With fewer results than this, the bars in the table say it all. */
enum { LEAST_FOR_HISTOGRAM = 5, MOST_ROWS_IN_FULL = 40 };

static const OddsBar *likeliest(const OddsChart *chart)
{
    const OddsBar *best = chart->bars.items;
    for (size_t i = 1; i < chart->bars.count; i++) {
        if (chart->bars.items[i].p > best->p)
            best = &chart->bars.items[i];
    }
    return best;
}

static void add_headline(Text *out, const OddsChart *chart)
{
    markup(out, "<dl class=\"headline\">");
    if (chart->mean != NULL)
        markup(out, "<div><dt>Average</dt><dd>%s</dd></div>", chart->mean);
    if (chart->bars.count > 0)
        markup(out, "<div><dt>Likeliest</dt><dd>%s <small>%s</small></dd></div>", likeliest(chart)->result,
               percentage(out->arena, likeliest(chart)->p));
    if (chart->unresolved > 0)
        markup(out, "<div><dt>Left unresolved</dt><dd>%s</dd></div>",
               percentage(out->arena, chart->unresolved));
    markup(out, "</dl>\n");
}

/* In a long list, the results that would hardly show. */
static bool is_negligible(const OddsChart *chart, const OddsBar *best, size_t bar)
{
    return chart->bars.count > MOST_ROWS_IN_FULL && chart->bars.items[bar].p < best->p / 1000;
}

static void add_picture(Text *out, const OddsChart *chart)
{
    const OddsBar *const best = likeliest(chart);
    size_t first = 0, end = chart->bars.count;
    while (is_negligible(chart, best, first))
        first++;
    while (is_negligible(chart, best, end - 1))
        end--;
    const Axis axis = {"result", NEW_ARRAY(out->arena, const char *, end - first), end - first};
    double *const shares = NEW_ARRAY(out->arena, double, axis.count);
    for (size_t i = 0; i < axis.count; i++) {
        axis.labels[i] = chart->bars.items[first + i].result;
        shares[i] = chart->bars.items[first + i].p;
    }
    add_histogram(out, &axis, shares);
}

static void add_table(Text *out, const OddsChart *chart)
{
    const OddsBar *const best = likeliest(chart);
    const bool is_exact = chart->bars.items[0].exact != NULL;
    markup(out, "<table><thead><tr><th>Result</th><th></th><th class=\"figure\">Chance</th>");
    if (chart->is_ordered)
        markup(out, "<th class=\"figure\">This or more</th>");
    if (is_exact)
        markup(out, "<th class=\"figure\">Exactly</th>");
    markup(out, "</tr></thead><tbody>\n");
    double rest = 1;
    size_t left_out = 0;
    for (size_t i = 0; i < chart->bars.count; i++) {
        const OddsBar *const bar = &chart->bars.items[i];
        const double or_more = rest > bar->p ? rest : bar->p;
        rest -= bar->p;
        if (is_negligible(chart, best, i)) {
            left_out++;
            continue;
        }
        markup(out, "<tr><th>%s</th>", bar->result);
        add_bar_cell(out, (RrEstimate){.value = bar->p}, best->p);
        markup(out, "<td class=\"figure\">%s</td>", percentage(out->arena, bar->p));
        if (chart->is_ordered)
            markup(out, "<td class=\"figure\">%s</td>", percentage(out->arena, or_more));
        if (is_exact)
            markup(out, "<td class=\"exact\">%s</td>", bar->exact);
        markup(out, "</tr>\n");
    }
    markup(out, "</tbody></table>\n");
    if (left_out > 0)
        markup(out,
               "<p class=\"note\">Left out of the table: %zu more, each under a thousandth as likely as the "
               "likeliest.</p>\n",
               left_out);
}

const char *odds_page(Arena *arena, const OddsChart *chart)
{
    Text body = {.arena = arena};
    markup(&body, "<header><h1>%s</h1><p class=\"subtitle\">%s · %s</p></header>\n", chart->question,
           chart->title,
           chart->samples == 0 ? "calculated odds"
                               : arena_format(arena, "estimated from %" PRIu64 " samples", chart->samples));
    add_headline(&body, chart);
    if (chart->bars.count > 0) {
        markup(&body, "<section><h2>Results</h2>\n");
        if (chart->is_ordered && chart->bars.count >= LEAST_FOR_HISTOGRAM)
            add_picture(&body, chart);
        add_table(&body, chart);
        markup(&body, "</section>\n");
    }
    if (chart->explanation != NULL && *chart->explanation != '\0')
        markup(&body, "<section><h2>What applied</h2><pre>%s</pre></section>\n", chart->explanation);
    return page_text(arena, &(Page){chart->question, "compiler/print/charts/assets/chart.css", NULL, &body});
}
