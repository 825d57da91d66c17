/* The page for a table of odds: grids whose cells are darker for larger figures. */
#include "print/charts/charts.h"
#include "print/markup/markup.h"

#include <math.h>

static void add_headings(Text *out, const FigureGrid *grid)
{
    markup(out, "<thead>");
    if (grid->column_name != NULL)
        markup(out,
               "<tr><th class=\"spanning\" colspan=\"%zu\"></th><th class=\"spanning\" "
               "colspan=\"%zu\">%s</th></tr>",
               grid->row_names.count, grid->columns.count, grid->column_name);
    markup(out, "<tr>");
    EACH (const char, name, grid->row_names)
        markup(out, "<th scope=\"col\">%s</th>", name);
    EACH (const char, column, grid->columns)
        markup(out, "<th scope=\"col\" class=\"figure\">%s</th>", column);
    markup(out, "</tr></thead>\n");
}

static void add_grid(Text *out, const FigureGrid *grid)
{
    const size_t labels = grid->row_names.count, columns = grid->columns.count;
    double least = (double)INFINITY, most = -(double)INFINITY;
    for (size_t i = 0; i < grid->cells.count; i++) {
        least = fmin(least, grid->cells.items[i].value);
        most = fmax(most, grid->cells.items[i].value);
    }
    markup(out, "<section><h2>%s</h2><div class=\"scroll\"><table class=\"heat\">", grid->title);
    add_headings(out, grid);
    markup(out, "<tbody>\n");
    for (size_t row = 0; row < grid->cells.count / columns; row++) {
        markup(out, "<tr>");
        for (size_t i = 0; i < labels; i++)
            markup(out, "<th scope=\"row\">%s</th>", grid->row_labels.items[row * labels + i]);
        for (size_t i = 0; i < columns; i++) {
            const GridCell *const cell = &grid->cells.items[row * columns + i];
            const double share = most - least > 1e-12 ? (cell->value - least) / (most - least) : 0;
            /* The darkest shade still leaves dark figures easy to read. */
            if (isnan(cell->value))
                markup(out, "<td class=\"figure\">%s</td>", cell->text);
            else
                markup(out, "<td class=\"figure\" style=\"background: hsl(211 55%% %.0f%%)\">%s</td>",
                       96 - 34 * share, cell->text);
        }
        markup(out, "</tr>\n");
    }
    markup(out, "</tbody></table></div></section>\n");
}

const char *heat_map_page(Arena *arena, const GridChart *chart)
{
    Text body = {.arena = arena};
    markup(&body, "<header><h1>%s</h1><p class=\"subtitle\">%s · darker is more</p></header>\n",
           chart->question, chart->title);
    EACH (const FigureGrid, grid, chart->grids)
        add_grid(&body, grid);
    EACH (const char, note, chart->notes)
        markup(&body, "<p class=\"note\">%s</p>\n", note);
    return page_text(arena, &(Page){chart->question, "compiler/print/charts/assets/chart.css", NULL, &body});
}
