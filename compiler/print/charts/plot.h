/* Bars, histograms and lines of chances, which run from 0 to 1. */
#ifndef RAMROD_PRINT_CHARTS_PLOT_H
#define RAMROD_PRINT_CHARTS_PLOT_H

#include "base/text.h"
#include "sim/statistics.h"

/* "12.5%"; a chance that is neither nil nor certain never looks so. */
const char *percentage(Arena *arena, double p);
/* A table's cell with a bar that fills it at `full`, and with whiskers unless the interval is empty. */
void add_bar_cell(Text *out, RrEstimate share, double full);

typedef struct {
    const char *title;
    const char **labels;
    size_t count;
} Axis;

typedef struct {
    const char *name, *colour;
    RrEstimate *shares; /* One for each label of the axis. */
} Series;

void add_histogram(Text *out, const Axis *axis, const double *shares);
void add_line_chart(Text *out, const Axis *axis, const Series *series, size_t series_count);

#endif
