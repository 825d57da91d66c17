/* Writes lengths, and finds them in prose so that a sheet never mixes its units. */
#include "print/english/measures.h"

#include "core/amounts.h"

#include <ctype.h>
#include <string.h>

const char *measured_length(Arena *arena, RrMeasure measure, int64_t length, bool was_metric)
{
    return arena_text(arena, rr_write_measured(RR_VALUE_LINE, measure, length, was_metric));
}

/* A point before the digits may be the end of a sentence. */
static bool read_amount(const char **text, RrAmount *amount)
{
    return **text != '.' && rr_read_amount(text, amount) && amount->whole <= RR_LARGEST / RR_MILLIMETRE;
}

/* Gives the micrometres in the unit that comes next, or 0. Inside a quotation, a quote mark ends it. */
static int32_t read_unit(const char **text, bool is_quoting)
{
    /* Only those that prose is unlikely to mean otherwise, as it does in "1 in 6". */
    static const char *const units[] = {"\"", "”", "″",     " inches", " inch", "in",
                                        "'",  "′", " feet", "cm",      " cm",   " centimetres"};
    for (size_t i = is_quoting ? 2 : 0; i < COUNT_OF(units); i++) {
        const char *rest = *text;
        if (skip_prefix(&rest, units[i]) && !isalnum((unsigned char)*rest)) {
            *text = rest;
            return rr_find_unit_of_measure(units[i] + strspn(units[i], " "))->scale;
        }
    }
    return 0;
}

/* Reads a length or a range such as 4-6", and adds it converted. False if none is there to convert. */
static bool convert(Text *out, RrMeasure measure, const char **text, bool is_quoting)
{
    const char *rest = *text;
    RrAmount low, high;
    if (!read_amount(&rest, &low))
        return false;
    const bool is_range = skip_prefix(&rest, "-") || skip_prefix(&rest, "–");
    if (is_range && !read_amount(&rest, &high))
        return false;
    const int32_t unit = read_unit(&rest, is_quoting);
    const bool was_metric = unit == RR_CENTIMETRE;
    if (unit == 0 || rr_shows_metric(measure, was_metric) == was_metric)
        return false;
    text_add(out, measured_length(out->arena, measure, rr_amount_times(low, unit), was_metric));
    if (is_range)
        text_format(out, "–%s",
                    measured_length(out->arena, measure, rr_amount_times(high, unit), was_metric));
    *text = rest;
    return true;
}

const char *measured_text(Arena *arena, RrMeasure measure, const char *text)
{
    if (measure == RR_MEASURE_AS_WRITTEN)
        return text;
    Text out = {.arena = arena};
    bool is_quoting = false;
    /* Digits that follow a letter, as in 2D6", are no length of their own. */
    for (unsigned char before = ' '; *text != '\0'; before = (unsigned char)text[-1]) {
        if (!isalnum(before) && convert(&out, measure, &text, is_quoting))
            continue;
        if (*text == '"' || starts_with(text, "“") || starts_with(text, "”"))
            is_quoting = isspace(before) || before == '(';
        text_add_bytes(&out, text++, 1);
    }
    return text_string(&out);
}
