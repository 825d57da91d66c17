/* The one writer of values. It needs no game, module or arena. */
#ifndef RAMROD_CORE_VALUES_H
#define RAMROD_CORE_VALUES_H

#include "core/line.h"
#include "ramrod_module.h"

typedef enum {
    RR_AS_AUTHOR,  /* 4.125", in whichever unit is exact: it reads back as the same value. */
    RR_AS_MESSAGE, /* 4.13" or 2 hexes, in the rules' own unit. */
    RR_AS_SPEECH,  /* 4.1" */
    RR_AS_RECORD,  /* 104.775mm, and any other amount as it is stored. */
    RR_AS_SHEET    /* 4½", 2D6+1, 4"–8" */
} RrValueStyle;

typedef enum { RR_MEASURE_AS_WRITTEN, RR_MEASURE_INCHES, RR_MEASURE_CENTIMETRES } RrMeasure;

typedef struct {
    RrValueStyle style;
    bool is_metric; /* The rules' own unit. */
    RrGrid grid;
    RrMeasure measure;    /* What a sheet converts to. */
    const char *die_name; /* For dice with faces of their own. */
} RrNotation;

enum { RR_DECIMAL_PLACES = 4, RR_DECIMAL_PARTS = 10000 };

/* An amount with no unit. */
static inline bool rr_is_count(RrTypeKind kind)
{
    return kind == RR_TYPE_NUMBER || kind == RR_TYPE_HALVES || kind == RR_TYPE_DECIMAL;
}

/* What 1 is held as. */
static inline int32_t rr_parts_of(RrTypeKind kind)
{
    return kind == RR_TYPE_DECIMAL ? RR_DECIMAL_PARTS : kind == RR_TYPE_HALVES ? 2 : 1;
}

static inline bool rr_is_amount(RrTypeKind kind)
{
    return rr_is_count(kind) || kind == RR_TYPE_LENGTH || kind == RR_TYPE_ANGLE;
}

/* Room for any value, apart from its die's name. */
enum { RR_VALUE_SIZE = 128 };
/* An empty line with that room, until the end of the block. */
#define RR_VALUE_LINE (&(RrLine){.text = (char[RR_VALUE_SIZE]){0}, .size = RR_VALUE_SIZE})

/* The writers add to the line, and give all of its text. */
/* Any value but none, a member or a set. `of` is what a pattern or dice hold. */
const char *rr_write_value(RrLine *line, const RrNotation *notation, RrTypeKind kind, RrTypeKind of,
                           RrValue value);
const char *rr_write_amount(RrLine *line, const RrNotation *notation, RrTypeKind kind, int32_t amount);
/* To so many places, without the zeros at the end. */
const char *rr_write_decimal(RrLine *line, int64_t dividend, int64_t divisor, int places);
/* 4½" or 7.5cm. One that has been converted is rounded to a tenth. */
const char *rr_write_measured(RrLine *line, RrMeasure measure, int64_t length, bool was_metric);

bool rr_shows_metric(RrMeasure measure, bool was_metric);
/* The length as speech rounds it. */
int64_t rr_spoken_length(const RrNotation *notation, RrLength length);

/* format.c: the same for a value in a game, of any type. */
RrNotation rr_notation(const RrModule *module, RrValueStyle style);
void rr_put_styled(RrLine *line, const RrGame *game, RrValueStyle style, RrType type, RrValue value);

#endif
