/* Lengths as a sheet shows them, in the units that its reader measures with. */
#ifndef RAMROD_PRINT_ENGLISH_MEASURES_H
#define RAMROD_PRINT_ENGLISH_MEASURES_H

#include "base/text.h"
#include "core/values.h"

/* 4½" or 7.5cm. One that has been converted is rounded to a tenth. */
const char *measured_length(Arena *arena, RrMeasure measure, int64_t length, bool was_metric);
/* Any text, with each length in it converted. */
const char *measured_text(Arena *arena, RrMeasure measure, const char *text);

#endif
