/* Writes lengths, and finds them in prose so that a sheet never mixes its units. */
#include "print/english/measures.h"

#include "model/prose.h"

const char *measured_length(Arena *arena, RrMeasure measure, int64_t length, bool was_metric)
{
    return arena_text(arena, rr_write_measured(RR_VALUE_LINE, measure, length, was_metric));
}

const char *measured_text(Arena *arena, RrMeasure measure, const char *text)
{
    Text out = {.arena = arena};
    ProseReader reader = {.text = text, .next = text};
    for (ProseFigure figure; next_figure(&reader, &figure);) {
        const RrUnitOfMeasure *const unit = figure.unit;
        if (unit == NULL || unit->dimension != RR_OF_LENGTH ||
            rr_shows_metric(measure, unit->is_metric) == unit->is_metric)
            continue;
        text_add_bytes(&out, text, (size_t)(figure.start - text));
        text_add(&out,
                 measured_length(arena, measure, rr_amount_times(figure.low, unit->scale), unit->is_metric));
        if (figure.is_range)
            text_format(
                &out, "–%s",
                measured_length(arena, measure, rr_amount_times(figure.high, unit->scale), unit->is_metric));
        text = figure.end;
    }
    text_add(&out, text);
    return text_string(&out);
}
