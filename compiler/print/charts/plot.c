/* Draws charts as SVG. Series differ in their dashes and markers as well as in colour. */
#include "print/charts/plot.h"

#include "print/drawing/lettering.h"
#include "print/markup/markup.h"

#include <math.h>

enum { WIDTH = 640, HEIGHT = 300, LEFT = 56, RIGHT = 620, TOP = 14, BOTTOM = 248, FONT = 15, LOOKS = 4 };

const char *percentage(Arena *arena, double p)
{
    if (p > 0 && p < 0.0005)
        return "<0.1%";
    if (p < 1 - 1e-12 && p >= 0.9995)
        return ">99.9%";
    return arena_format(arena, "%.1f%%", 100 * p);
}

void add_bar_cell(Text *out, RrEstimate share, double full)
{
    const double scale = full > 0 ? 100 / full : 0;
    markup(out, "<td class=\"track\"><div><span class=\"bar\" style=\"width:%.2f%%\"></span>",
           share.value * scale);
    if (share.high > share.low)
        markup(out, "<span class=\"interval\" style=\"left:%.2f%%;width:%.2f%%\"></span>", share.low * scale,
               (share.high - share.low) * scale);
    markup(out, "</div></td>");
}

static double column_x(const Axis *axis, size_t column)
{
    return LEFT + (RIGHT - LEFT) * ((double)column + 0.5) / (double)axis->count;
}

static double share_y(double share, double top)
{
    return BOTTOM - (BOTTOM - TOP) * share / top;
}

/* Labels that would run into the one before, or off the picture, are left out. */
static void add_axis_labels(Text *out, const Axis *axis)
{
    double widest = 0;
    for (size_t i = 0; i < axis->count; i++)
        widest = fmax(widest, lettering_width(axis->labels[i], FONT));
    const size_t stride = (size_t)round_step(fmax(1, (widest + FONT) * (double)axis->count / (RIGHT - LEFT)));
    for (size_t i = 0; i < axis->count; i += stride) {
        const double x = column_x(axis, i), half = lettering_width(axis->labels[i], FONT) / 2;
        if (x >= half && x + half <= WIDTH)
            markup(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>", x, BOTTOM + 21,
                   axis->labels[i]);
    }
    markup(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-style=\"italic\">%s</text>\n",
           (LEFT + RIGHT) / 2, HEIGHT - 7, shortened(out->arena, axis->title, FONT, RIGHT - LEFT));
}

/* Gives the share at the top of the scale. */
static double open_plot(Text *out, const Axis *axis, double highest)
{
    const double step = round_step(fmax(highest, 1e-3) / 5), levels = fmax(1, ceil(highest / step - 1e-9));
    markup(out, "<svg class=\"plot\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Chances by %s\">\n",
           WIDTH, HEIGHT, axis->title);
    for (int level = 0; level <= (int)levels; level++) {
        const double y = share_y(level, levels);
        markup(out, "<path class=\"level\" d=\"M%d %.1fH%d\"/>", LEFT, y, RIGHT);
        markup(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g%%</text>\n", LEFT - 6, y + 5,
               100 * step * level);
    }
    add_axis_labels(out, axis);
    return step * levels;
}

void add_histogram(Text *out, const Axis *axis, const double *shares)
{
    double highest = 0;
    for (size_t i = 0; i < axis->count; i++)
        highest = fmax(highest, shares[i]);
    const double top = open_plot(out, axis, highest), pitch = (RIGHT - LEFT) / (double)axis->count;
    const double width = pitch < 4 ? pitch : fmin(0.84 * pitch, 70);
    for (size_t i = 0; i < axis->count; i++) {
        const double y = share_y(shares[i], top);
        markup(out, "<rect class=\"column\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\">",
               column_x(axis, i) - width / 2, y, width, BOTTOM - y);
        markup(out, "<title>%s: %s</title></rect>\n", axis->labels[i], percentage(out->arena, shares[i]));
    }
    markup(out, "</svg>\n");
}

static void open_series(Text *out, const Series *series, size_t place)
{
    markup(out, "<g class=\"series look-%zu\" color=\"%s\">", place % LOOKS, series->colour);
}

static void add_marker(Text *out, size_t place, double x, double y)
{
    static const char *const shapes[LOOKS] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z",
                                              "m0-4.5l4.5 8h-9z", "m0-5l5 5l-5 5l-5-5z"};
    markup(out, "<path class=\"marker\" d=\"M%.1f %.1f%s\"/>", x, y, shapes[place % LOOKS]);
}

static void add_series(Text *out, const Axis *axis, const Series *series, size_t place)
{
    open_series(out, series, place);
    markup(out, "<polyline points=\"");
    for (size_t i = 0; i < axis->count; i++)
        markup(out, "%.1f,%.1f ", column_x(axis, i), share_y(series->shares[i].value, 1));
    markup(out, "\"/>");
    for (size_t i = 0; i < axis->count; i++) {
        const RrEstimate share = series->shares[i];
        markup(out, "<path class=\"whisker\" d=\"M%.1f %.1fh8h-4V%.1fh-4h8\"/>", column_x(axis, i) - 4,
               share_y(share.low, 1), share_y(share.high, 1));
        add_marker(out, place, column_x(axis, i), share_y(share.value, 1));
    }
    markup(out, "</g>\n");
}

void add_line_chart(Text *out, const Axis *axis, const Series *series, size_t series_count)
{
    open_plot(out, axis, 1);
    for (size_t i = 0; i < series_count; i++)
        add_series(out, axis, &series[i], i);
    markup(out, "</svg>\n<p class=\"key\">");
    for (size_t i = 0; i < series_count; i++) {
        markup(out, "<span><svg viewBox=\"0 0 44 14\">");
        open_series(out, &series[i], i);
        markup(out, "<path d=\"M0 7H44\"/>");
        add_marker(out, i, 22, 7);
        markup(out, "</g></svg>%s</span>", series[i].name);
    }
    markup(out, "</p>\n");
}
