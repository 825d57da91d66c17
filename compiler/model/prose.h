/* The figures in an author's prose, for sheets that convert them and warnings that compare them. */
#ifndef RAMROD_MODEL_PROSE_H
#define RAMROD_MODEL_PROSE_H

#include "core/amounts.h"

/* 4, 4 ½", .5cm or 4-6". */
typedef struct {
    const char *start, *end;
    RrAmount low, high; /* The same, unless it is a range. */
    bool is_range;
    const RrUnitOfMeasure *unit; /* NULL for a bare number. */
} ProseFigure;

/* Start with (ProseReader){.text = prose, .next = prose}. */
typedef struct {
    const char *text, *next;
    bool is_quoting; /* Inside a quotation, a quote mark ends it, and is no inch. */
} ProseReader;

/* Digits that follow a letter, as in 2D6", are no figure of their own. */
bool next_figure(ProseReader *reader, ProseFigure *figure);

#endif
