/* Matching the columns of a spreadsheet to a scenario, as an edit of its text. */
#ifndef RAMROD_LAYOUT_COLUMNS_H
#define RAMROD_LAYOUT_COLUMNS_H

#include "layout/text_edits.h"
#include "model/model.h"
#include "roster/sheet.h"

/* What follows the `is` of a `column` line, and the unit of measure or "". */
typedef struct {
    const char *use, *measure;
} Match;

/* Whether a roster may give the field in a column of its own. */
bool suits_a_column(const Field *field);
bool is_measured(const Field *field);
/* One for each column, going by its heading and then by its cells. */
Match *guess_matches(Arena *arena, const Ruleset *rules, const Sheet *sheet);
/* The `units from` within the node that names the file, or NULL. */
const Node *find_units_from(const Node *node, const char *file);
/* Makes the side read the file, with a line for each column whose heading does not say it all. */
void write_units_from(TextEdits *edits, const Node *side, const char *file, const Sheet *sheet,
                      const Match *matches);

#endif
