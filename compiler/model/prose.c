#include "model/prose.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static bool read_amount(const char **text, RrAmount *amount)
{
    if (!rr_read_amount(text, amount) || amount->whole > RR_LARGEST / RR_MILLIMETRE)
        return false;
    const char *rest = *text;
    RrAmount fraction;
    if (amount->below != 1)
        return true;
    if (*rest++ == ' ' && (unsigned char)*rest > 0x7f && rr_read_amount(&rest, &fraction)) {
        *amount = (RrAmount){amount->whole, fraction.above, fraction.below};
        *text = rest;
    }
    return true;
}

static const RrUnitOfMeasure *read_unit(const char **text, bool is_quoting)
{
    /* Only those that prose is unlikely to mean otherwise, as it does in "1 in 6". */
    static const char *const units[] = {"\"", "”",        "″",        " inches", " inch",  "in",
                                        "'",  "′",        " feet",    "cm",      " cm",    " centimetres",
                                        "°",  " degrees", " squares", " square", " hexes", " hex"};
    for (size_t i = is_quoting ? 2 : 0; i < COUNT_OF(units); i++) {
        const char *rest = *text;
        if (skip_prefix(&rest, units[i]) && !isalnum((unsigned char)*rest)) {
            *text = rest;
            return rr_find_unit_of_measure(units[i] + strspn(units[i], " "));
        }
    }
    return NULL;
}

static bool read_figure(const char *text, bool is_quoting, ProseFigure *figure)
{
    *figure = (ProseFigure){.start = text};
    if (!read_amount(&text, &figure->low))
        return false;
    const char *rest = text;
    figure->is_range =
        (skip_prefix(&rest, "-") || skip_prefix(&rest, "–")) && read_amount(&rest, &figure->high);
    if (figure->is_range)
        text = rest;
    else
        figure->high = figure->low;
    figure->unit = read_unit(&text, is_quoting);
    figure->end = text;
    return true;
}

bool next_figure(ProseReader *reader, ProseFigure *figure)
{
    for (const char *at = reader->next; *at != '\0'; at++) {
        const unsigned char before = at == reader->text ? ' ' : (unsigned char)at[-1];
        /* A point that follows anything but a space or a sign ends a sentence. */
        const bool may_start =
            *at == '.' ? isspace(before) || strchr("(+-", before) != NULL : !isalnum(before);
        if (may_start && read_figure(at, reader->is_quoting, figure)) {
            reader->next = figure->end;
            return true;
        }
        if (*at == '"' || starts_with(at, "“") || starts_with(at, "”"))
            reader->is_quoting = isspace(before) || before == '(';
    }
    return false;
}
