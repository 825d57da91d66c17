/* Writes lengths, and finds them in prose so that a sheet never mixes its units. */
#include "print/english/measures.h"

#include "ramrod.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char *const quarters[] = {"", "¼", "½", "¾"};

bool shows_metric(Measure measure, bool was_metric)
{
    return measure == MEASURE_AS_WRITTEN ? was_metric : measure == MEASURE_CENTIMETRES;
}

const char *measured_length(Arena *arena, Measure measure, int64_t length, bool was_metric)
{
    const bool is_metric = shows_metric(measure, was_metric);
    const double amount = (double)length / (is_metric ? RR_CENTIMETRE : RR_INCH);
    if (!is_metric && length > 0 && length % (RR_INCH / 4) == 0)
        return arena_format(arena, "%.0d%s\"", (int)amount, quarters[length / (RR_INCH / 4) % 4]);
    const double parts = is_metric == was_metric || fabs(amount) < 1 ? 100 : 10;
    return arena_format(arena, "%.8g%s", round(amount * parts) / parts, is_metric ? "cm" : "\"");
}

static bool skip(const char **text, const char *prefix)
{
    const bool is_there = starts_with(*text, prefix);
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

/* 4, 4.5, 4½ or ½. */
static bool read_amount(const char **text, double *amount)
{
    const char *const start = *text;
    *amount = 0;
    for (; isdigit((unsigned char)**text); ++*text)
        *amount = *amount * 10 + (**text - '0');
    if (*text > start && **text == '.' && isdigit((unsigned char)(*text)[1])) {
        double place = 1;
        for (++*text; isdigit((unsigned char)**text); ++*text)
            *amount += (**text - '0') * (place /= 10);
    }
    for (int quarter = 1; quarter < 4; quarter++) {
        if (skip(text, quarters[quarter]))
            *amount += quarter / 4.0;
    }
    return *text > start && *amount < (double)RR_LARGEST / RR_MILLIMETRE;
}

/* Gives the micrometres in the unit that comes next, or 0. Inside a quotation, a quote mark ends it. */
static int32_t read_unit(const char **text, bool is_quoting)
{
    static const struct {
        const char *spelling;
        int32_t size;
    } units[] = {{"\"", RR_INCH},       {"”", RR_INCH},         {"″", RR_INCH},
                 {" inches", RR_INCH},  {" inch", RR_INCH},     {"in", RR_INCH},
                 {"'", RR_FOOT},        {"′", RR_FOOT},         {" feet", RR_FOOT},
                 {"cm", RR_CENTIMETRE}, {" cm", RR_CENTIMETRE}, {" centimetres", RR_CENTIMETRE}};
    for (size_t i = is_quoting ? 2 : 0; i < COUNT_OF(units); i++) {
        const char *rest = *text;
        if (skip(&rest, units[i].spelling) && !isalnum((unsigned char)*rest)) {
            *text = rest;
            return units[i].size;
        }
    }
    return 0;
}

/* Reads a length or a range such as 4-6", and adds it converted. False if none is there to convert. */
static bool convert(Text *out, Measure measure, const char **text, bool is_quoting)
{
    const char *rest = *text;
    double low = 0, high = 0;
    if (!read_amount(&rest, &low))
        return false;
    const bool is_range = skip(&rest, "-") || skip(&rest, "–");
    if (is_range && !read_amount(&rest, &high))
        return false;
    const int32_t unit = read_unit(&rest, is_quoting);
    const bool was_metric = unit == RR_CENTIMETRE;
    if (unit == 0 || shows_metric(measure, was_metric) == was_metric)
        return false;
    text_add(out, measured_length(out->arena, measure, llround(low * unit), was_metric));
    if (is_range)
        text_format(out, "–%s", measured_length(out->arena, measure, llround(high * unit), was_metric));
    *text = rest;
    return true;
}

const char *measured_text(Arena *arena, Measure measure, const char *text)
{
    if (measure == MEASURE_AS_WRITTEN)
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
