/* A CSV file as a spreadsheet shows it, and what its cells mean. */
#ifndef RAMROD_ROSTER_SHEET_H
#define RAMROD_ROSTER_SHEET_H

#include "syntax/tree.h"

typedef struct {
    const char *text; /* Trimmed, and never NULL. */
    Span span;
} Cell;

typedef LIST(Cell) CellList;
typedef LIST(Name) NameList;

typedef enum {
    COLUMN_FIELD,
    COLUMN_IGNORED,
    COLUMN_NAME,
    COLUMN_TROOP,
    COLUMN_SIDE,
    COLUMN_GROUP,
    COLUMN_COUNT,
    COLUMN_HAS,
    COLUMN_HAS_NO,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_ROLES
} ColumnRole;

typedef struct {
    ColumnRole role;
    Name name;
    const char *measure; /* The cm of "pace (cm)", or NULL. */
} Column;

typedef struct {
    LIST(Column) columns;
    LIST(CellList) rows; /* Those that describe units, each with a cell for every column. */
} Sheet;

/* sheet.c. With no rows if there were errors. */
Sheet read_sheet(Compilation *c, const Source *source);
Column column_headed(Arena *arena, Cell heading);

/* cells.c */
/* Whether a spreadsheet would take this text for a formula, were there no apostrophe before it. */
bool needs_apostrophe(const char *text);
Name cell_name(Arena *arena, Cell cell);
/* Names parted by any of the separators, where one that holds a separator is in quotes. */
NameList cell_names(Arena *arena, Cell cell, const char *separators);
/* Whatever is no other kind of value is a name. NULL after an error. */
Node *cell_value(Compilation *c, Cell cell, const char *measure);

#endif
