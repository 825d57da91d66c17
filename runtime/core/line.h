/* A line of text in the caller's buffer, which is cut at a whole character when it runs out of room. */
#ifndef RAMROD_CORE_LINE_H
#define RAMROD_CORE_LINE_H

#include "ramrod.h"

typedef struct {
    char *text;
    size_t size, length;
    bool is_cut;
} RrLine;

/* The size must be at least 1. */
RrLine rr_line(char *text, size_t size);
void rr_put(RrLine *line, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rr_put_value(RrLine *line, const RrGame *game, RrType type, RrValue value);
void rr_put_member(RrLine *line, const RrGame *game, int32_t family, RrMember member);

#endif
