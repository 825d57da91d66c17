/* Orders of battle as CSV files: read for `units from "file.csv"`. */
#ifndef RAMROD_ROSTER_ROSTER_H
#define RAMROD_ROSTER_ROSTER_H

#include "syntax/tree.h"

/* The NODE_UNITs and NODE_GROUPs of one side; rows that name another side are left out. The lines are
 * the NODE_COLUMNs of the `units from`. Fields hold their cells as text, with FLAG_CELL. */
NodeList read_roster(Compilation *c, const Source *source, NodeList lines, Name side);
/* Adds "Colonel: Marchbank" to the unit's prose, which its roster prints. */
void add_unit_text(Arena *arena, Node *unit, Name heading, Name text);
/* Refuses a row whose side is none of those among the declarations, since no side would take it. */
void check_roster_sides(Compilation *c, const Source *source, NodeList lines, NodeList declarations);
/* Adds a cell and the comma after it, in a form that no spreadsheet will run as a formula. */
void add_csv_cell(Text *row, const char *text);

#endif
