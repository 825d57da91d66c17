/* Reads digits, decimals and fractions exactly, and knows how units are spelt. */
#include "core/amounts.h"

#include <ctype.h>
#include <string.h>

enum { FINEST_PART = 1000000000 };

bool rr_read_decimal(const char **text, RrAmount *amount)
{
    const char *const start = *text;
    *amount = (RrAmount){.below = 1};
    for (; isdigit((unsigned char)**text); ++*text) {
        const int64_t whole = amount->whole * 10 + (**text - '0');
        amount->whole = whole < RR_HUGE_AMOUNT ? whole : RR_HUGE_AMOUNT;
    }
    if (**text != '.' || !isdigit((unsigned char)(*text)[1]))
        return *text > start;
    for (++*text; isdigit((unsigned char)**text); ++*text) {
        if (amount->below < FINEST_PART)
            *amount = (RrAmount){amount->whole, amount->above * 10 + (**text - '0'), amount->below * 10};
        else
            amount->above |= **text != '0'; /* Enough to show that it is neither whole nor a half. */
    }
    return true;
}

bool rr_read_amount(const char **text, RrAmount *amount)
{
    static const struct {
        const char *sign;
        int64_t above, below;
    } fractions[] = {{"½", 1, 2}, {"¼", 1, 4}, {"¾", 3, 4}, {"⅓", 1, 3}, {"⅔", 2, 3},
                     {"⅛", 1, 8}, {"⅜", 3, 8}, {"⅝", 5, 8}, {"⅞", 7, 8}};
    const bool has_digits = rr_read_decimal(text, amount);
    const char *const rest = *text + (has_digits ? strspn(*text, "\t") : 0);
    for (size_t i = 0; amount->below == 1 && i < sizeof fractions / sizeof *fractions; i++) {
        const size_t length = strlen(fractions[i].sign);
        if (strncmp(rest, fractions[i].sign, length) == 0) {
            *amount = (RrAmount){amount->whole, fractions[i].above, fractions[i].below};
            *text = rest + length;
            return true;
        }
    }
    return has_digits;
}

int64_t rr_amount_times(RrAmount amount, int64_t scale)
{
    return amount.whole * scale + (amount.above * scale + amount.below / 2) / amount.below;
}

const RrUnitOfMeasure *rr_find_unit_of_measure(const char *spelling)
{
    /* clang-format off */
    static const RrUnitOfMeasure units[] = {
        {RR_OF_LENGTH, RR_INCH, false,
         {"\"", "in", "ins", "inch", "inches", "“", "”", "„", "″", "''", "’’", "′′", "‘‘", "‘’", "´´"}},
        {RR_OF_LENGTH, RR_FOOT, false, {"'", "ft", "foot", "feet", "’", "‘", "′", "´"}},
        {RR_OF_LENGTH, RR_MILLIMETRE, true, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"}},
        {RR_OF_LENGTH, RR_CENTIMETRE, true,
         {"cm", "cms", "centimetre", "centimetres", "centimeter", "centimeters"}},
        {RR_OF_LENGTH, 100 * RR_CENTIMETRE, true, {"m", "metre", "metres", "meter", "meters"}},
        {RR_OF_CELLS, 1, false, {"square", "squares", "hex", "hexes", "cell", "cells"}},
        {RR_OF_ANGLE, 1, false, {"°", "º", "deg", "degree", "degrees"}},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        for (const char *const *known = units[i].spellings; *known != NULL; known++) {
            if (**known == *spelling && strcmp(*known, spelling) == 0)
                return &units[i];
        }
    }
    return NULL;
}
