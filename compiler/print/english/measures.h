/* Lengths as a sheet shows them, in the units that its reader measures with. */
#ifndef RAMROD_PRINT_ENGLISH_MEASURES_H
#define RAMROD_PRINT_ENGLISH_MEASURES_H

#include "base/text.h"

typedef enum { MEASURE_AS_WRITTEN, MEASURE_INCHES, MEASURE_CENTIMETRES } Measure;

bool shows_metric(Measure measure, bool was_metric);
/* 4½" or 7.5cm. One that has been converted is rounded to a tenth. */
const char *measured_length(Arena *arena, Measure measure, int64_t length, bool was_metric);
/* Any text, with each length in it converted. */
const char *measured_text(Arena *arena, Measure measure, const char *text);

#endif
