/* A CSV file as a spreadsheet shows it, and what its cells mean. */
#ifndef RAMROD_ROSTER_SHEET_H
#define RAMROD_ROSTER_SHEET_H

#include "syntax/tree.h"

typedef struct {
    const char *text; /* Trimmed, and never NULL. */
    Span span;
    bool is_among_commas; /* Then a comma in it is unlikely to be a decimal one. */
} Cell;

typedef LIST(Cell) CellList;
typedef LIST(Name) NameList;

typedef enum {
    COLUMN_FIELD,
    COLUMN_IGNORED,
    COLUMN_TEXT,
    COLUMN_NAME,
    COLUMN_TROOP,
    COLUMN_SIDE,
    COLUMN_GROUP,
    COLUMN_COUNT,
    COLUMN_HAS,
    COLUMN_HAS_NO,
    COLUMN_HIDDEN,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_ROLES
} ColumnRole;

typedef struct {
    ColumnRole role;
    Name name, heading;
    const char *measure; /* The cm of "pace (cm)", or NULL. */
    const Node *line;    /* The NODE_COLUMN that describes it, or NULL. */
} Column;

typedef struct {
    LIST(Column) columns;
    LIST(CellList) rows; /* Those that describe units, each with a cell for every column. */
} Sheet;

/* What a field makes of the short ways in which people fill in a cell. */
typedef enum {
    CELL_ANY,
    CELL_NUMBER,  /* 120 pts */
    CELL_FLAG,    /* Y, F, 1 */
    CELL_SIZE,    /* 60*35 */
    CELL_SET,     /* 2 x MG; Cannon */
    CELL_OR_MORE, /* 5 for 5+ */
    CELL_UP_TO    /* 5 for up to 5 */
} CellForm;

/* sheet.c. The lines are NODE_COLUMNs. With no rows if there were errors. */
Sheet read_sheet(Compilation *c, const Source *source, NodeList lines);
/* The same for a sheet whose columns are still to be matched, so that none need name its units. */
Sheet preview_sheet(Compilation *c, const Source *source, NodeList lines);

/* columns.c */
Column column_headed(Arena *arena, Cell heading);
/* The lines by their headings' keys. */
Table index_lines(Compilation *c, NodeList lines);
Column column_described(Arena *arena, Cell heading, const Table *lines);
void check_lines_are_used(Compilation *c, const Sheet *sheet, const Source *source, NodeList lines);
/* These give the words of a `column` line, in quotes if they must be. COLUMN_FIELD has no word. */
const char *role_word(ColumnRole role);
const char *line_word(Arena *arena, const char *name);
const char *field_word(Arena *arena, Name field);
bool is_word_for_points(const char *key);
/* As "figs" does "figures": it starts alike, and may leave letters out. */
bool abbreviates(const char *brief, const char *word);

/* cells.c */
/* Whether a spreadsheet would take this text for a formula, were there no apostrophe before it. */
bool needs_apostrophe(const char *text);
Name cell_name(Arena *arena, Cell cell);
/* Names parted by any of the separators, where one that holds a separator is in quotes. */
NameList cell_names(Arena *arena, Cell cell, const char *separators);
/* Whatever is no other kind of value is a name. NULL after an error. */
Node *cell_value(Compilation *c, Cell cell, const char *measure);
/* The same for a node with FLAG_CELL. */
Node *value_of_cell(Compilation *c, const Node *cell, Name field, CellForm form);

#endif
