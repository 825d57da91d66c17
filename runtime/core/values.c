/* Writes amounts, points, sizes, patterns and dice, in each style. */
#include "core/values.h"

#include "core/cell_numbers.h"
#include "core/english.h"
#include "core/patterns.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int32_t unit_size(bool is_metric)
{
    return is_metric ? RR_CENTIMETRE : RR_INCH;
}

static const char *unit_mark(bool is_metric)
{
    return is_metric ? "cm" : "\"";
}

const char *rr_write_decimal(RrLine *line, int64_t dividend, int64_t divisor, int places)
{
    int64_t parts = 1;
    for (int i = 0; i < places; i++)
        parts *= 10;
    const int64_t rounded = (llabs(dividend) * parts + divisor / 2) / divisor;
    rr_put(line, "%s%" PRId64, dividend < 0 && rounded != 0 ? "-" : "", rounded / parts);
    int64_t decimals = rounded % parts;
    for (; places > 0 && decimals % 10 == 0; places--)
        decimals /= 10;
    if (places > 0)
        rr_put(line, ".%0*" PRId64, places, decimals);
    return line->text;
}

bool rr_shows_metric(RrMeasure measure, bool was_metric)
{
    return measure == RR_MEASURE_AS_WRITTEN ? was_metric : measure == RR_MEASURE_CENTIMETRES;
}

const char *rr_write_measured(RrLine *line, RrMeasure measure, int64_t length, bool was_metric)
{
    static const char *const quarters[] = {"", "¼", "½", "¾"};
    const bool is_metric = rr_shows_metric(measure, was_metric);
    const double amount = (double)length / unit_size(is_metric);
    const double parts = is_metric == was_metric || fabs(amount) < 1 ? 100 : 10;
    if (!is_metric && length > 0 && length % (RR_INCH / 4) == 0)
        rr_put(line, "%.0d%s\"", (int)amount, quarters[length / (RR_INCH / 4) % 4]);
    else
        rr_put(line, "%.8g%s", round(amount * parts) / parts, unit_mark(is_metric));
    return line->text;
}

int64_t rr_spoken_length(const RrNotation *notation, RrLength length)
{
    const int64_t tenth = unit_size(notation->is_metric) / 10;
    return notation->grid.kind != RR_GRID_NONE ? length
                                               : rr_divide_rounding(length + tenth / 2, tenth, false) * tenth;
}

/* The rules' own unit, unless only the other shows it exactly. */
static bool suits_metric(const RrNotation *notation, RrLength length)
{
    const bool fits_inches = length % (RR_INCH / 200) == 0, fits_metric = length % RR_MILLIMETRE == 0;
    return fits_inches == fits_metric ? notation->is_metric : fits_metric;
}

/* Seven figures tell every length from the next, up to 100". The very least would get an exponent in
 * inches. */
static void put_exact_length(RrLine *line, const RrNotation *notation, RrLength length)
{
    const bool is_metric = suits_metric(notation, length) || (length != 0 && abs(length) < 3);
    rr_put(line, "%.*g%s", abs(length) < 100 * RR_INCH ? 7 : 10, (double)length / unit_size(is_metric),
           unit_mark(is_metric));
}

/* Never in cells. */
static void put_measure(RrLine *line, const RrNotation *notation, RrLength length)
{
    switch (notation->style) {
    case RR_AS_AUTHOR:
        put_exact_length(line, notation, length);
        break;
    case RR_AS_MESSAGE:
    case RR_AS_SPEECH:
        rr_write_decimal(line, notation->style == RR_AS_SPEECH ? rr_spoken_length(notation, length) : length,
                         unit_size(notation->is_metric), 2);
        rr_put(line, "%s", unit_mark(notation->is_metric));
        break;
    case RR_AS_RECORD:
        rr_put(line, "%s%d.%03dmm", length < 0 ? "-" : "", abs(length) / RR_MILLIMETRE,
               abs(length) % RR_MILLIMETRE);
        break;
    case RR_AS_SHEET:
        rr_write_measured(line, notation->measure, length, suits_metric(notation, length));
        break;
    }
}

/* A diagonal step may leave half a cell. */
static bool is_in_cells(const RrNotation *notation, RrLength length)
{
    if (notation->grid.kind == RR_GRID_NONE || notation->style == RR_AS_AUTHOR ||
        notation->style == RR_AS_RECORD)
        return false;
    return (int64_t)length * 2 % notation->grid.cell == 0 &&
           (notation->style != RR_AS_SHEET || length >= notation->grid.cell);
}

const char *rr_write_amount(RrLine *line, const RrNotation *notation, RrTypeKind kind, int32_t amount)
{
    const char *const sign = amount >= 0 ? "" : notation->style == RR_AS_SHEET ? "−" : "-";
    if (kind == RR_TYPE_LENGTH && is_in_cells(notation, amount)) {
        if (notation->style == RR_AS_SHEET)
            rr_write_amount(line, notation, RR_TYPE_HALVES,
                            (int32_t)((int64_t)amount * 2 / notation->grid.cell));
        else
            rr_write_decimal(line, amount, notation->grid.cell, 1);
        rr_put(line, " %s", rr_cell_noun(notation->grid.kind, amount == notation->grid.cell));
    } else if (kind == RR_TYPE_LENGTH) {
        put_measure(line, notation, amount);
    } else if (notation->style == RR_AS_RECORD) {
        rr_put(line, "%" PRId32, amount);
    } else if (kind == RR_TYPE_FLAG) {
        rr_put(line, amount != 0 ? "yes" : "no");
    } else if (kind == RR_TYPE_DECIMAL) {
        rr_put(line, "%s", sign);
        rr_write_decimal(line, llabs(amount), RR_DECIMAL_PARTS, RR_DECIMAL_PLACES);
    } else if (kind == RR_TYPE_HALVES) {
        rr_put(line, amount % 2 != 0 ? "%s%.0lld½" : "%s%lld", sign, llabs(amount) / 2);
    } else {
        rr_put(line, "%s%lld%s", sign, llabs(amount), kind == RR_TYPE_ANGLE ? "°" : "");
    }
    return line->text;
}

static void put_range(RrLine *line, const RrNotation *notation, RrTypeKind of, RrPattern pattern)
{
    const bool is_typeset = notation->style == RR_AS_SHEET;
    const bool has_low = pattern.low > -RR_LARGEST, has_high = pattern.high < RR_LARGEST;
    /* `over 4"` starts a micrometre past 4". */
    const bool is_over = of == RR_TYPE_LENGTH && ((int64_t)pattern.low - 1) % 100 == 0;
    if (!has_low) {
        rr_put(line, has_high ? "up to " : "anything");
    } else if (!has_high) {
        rr_put(line, "%s", is_over ? "over " : "");
        rr_write_amount(line, notation, of, pattern.low - is_over);
        rr_put(line, "%s", is_over ? "" : is_typeset && of == RR_TYPE_LENGTH ? " or more" : "+");
    } else if (pattern.low != pattern.high) {
        rr_write_amount(line, notation, of, pattern.low - is_over);
        /* 3-2 would be read back as 2-3, and -3-2 as a sum. */
        rr_put(line, pattern.low < 0 || pattern.high < pattern.low ? " to " : is_typeset ? "–" : "-");
    }
    if (has_high)
        rr_write_amount(line, notation, of, pattern.high);
}

static void put_pattern(RrLine *line, const RrNotation *notation, RrTypeKind of, RrPattern pattern)
{
    RrPattern ranges[RR_MOST_RANGES];
    const int32_t count = rr_split_pattern(pattern, ranges);
    for (int32_t i = 0; i < count; i++) {
        /* A comma may part one value from the next wherever these are read again. */
        const bool is_read = notation->style == RR_AS_AUTHOR || notation->style == RR_AS_RECORD;
        rr_put(line, "%s", is_read && i > 0 ? " or " : rr_list_joint((size_t)i, (size_t)count, " or "));
        put_range(line, notation, of, ranges[i]);
    }
}

static void put_dice(RrLine *line, const RrNotation *notation, RrTypeKind of, RrDice dice)
{
    const bool is_typeset = notation->style == RR_AS_SHEET, is_source = notation->style == RR_AS_AUTHOR;
    if (dice.count == 0 || dice.scale == 0) {
        rr_write_amount(line, notation, of, dice.bonus);
        return;
    }
    /* In the rules, a die's name alone is no throw. */
    if (dice.count != 1 || (dice.die < 0 && is_source))
        rr_put(line, "%" PRId32 "%s", dice.count, dice.die < 0 ? " " : "");
    if (dice.die < 0)
        rr_put(line, "%s", notation->die_name);
    else
        rr_put(line, "%c%" PRId32, is_typeset ? 'D' : 'd', dice.die);
    const bool is_metric = rr_shows_metric(notation->measure, dice.scale != RR_INCH);
    if (of == RR_TYPE_LENGTH && dice.scale == unit_size(is_metric)) {
        rr_put(line, "%s", unit_mark(is_metric));
    } else if (dice.scale != rr_parts_of(of)) {
        rr_put(line, is_typeset ? " × " : is_source ? " * " : " x ");
        rr_write_amount(line, notation, of, dice.scale);
    }
    if (dice.bonus != 0) {
        rr_put(line, is_typeset ? (dice.bonus < 0 ? "−" : "+") : (dice.bonus < 0 ? " - " : " + "));
        rr_write_amount(line, notation, of, abs(dice.bonus));
    }
}

static void put_point(RrLine *line, const RrNotation *notation, RrPoint point)
{
    const bool is_bare = notation->style == RR_AS_RECORD;
    CellNumbers cell;
    if (!is_bare && numbers_of_centre(&notation->grid, point, &cell)) {
        rr_put(line, "cell(%" PRId64 ", %" PRId64 ")", cell.column, cell.row);
        return;
    }
    rr_put(line, "%s", is_bare ? "" : "(");
    put_measure(line, notation, point.x);
    rr_put(line, is_bare ? " " : ", ");
    put_measure(line, notation, point.y);
    rr_put(line, "%s", is_bare ? "" : ")");
}

static void put_size(RrLine *line, const RrNotation *notation, RrSize size)
{
    const bool is_typeset = notation->style == RR_AS_SHEET;
    RrNotation sides = *notation;
    if (!is_typeset)
        sides.grid.kind = RR_GRID_NONE;
    rr_write_amount(line, &sides, RR_TYPE_LENGTH, size.width);
    if (size.depth != 0) {
        rr_put(line, is_typeset ? " × " : " x ");
        rr_write_amount(line, &sides, RR_TYPE_LENGTH, size.depth);
    }
}

const char *rr_write_value(RrLine *line, const RrNotation *notation, RrTypeKind kind, RrTypeKind of,
                           RrValue value)
{
    if (kind == RR_TYPE_POINT)
        put_point(line, notation, value.point);
    else if (kind == RR_TYPE_SIZE)
        put_size(line, notation, value.size);
    else if (kind == RR_TYPE_PATTERN)
        put_pattern(line, notation, of, value.pattern);
    else if (kind == RR_TYPE_DICE)
        put_dice(line, notation, of, value.dice);
    else
        rr_write_amount(line, notation, kind, value.whole);
    return line->text;
}
