/* Holds a report's lines back, and edits out what a reader would skip. */
#include "play/draft.h"

#include "play/buffer.h"

#include <string.h>

static int32_t depth_of_next_line(const RrDraft *draft)
{
    return (int32_t)draft->depth + 1;
}

RrDraftLine *rr_draft_add(RrDraft *draft, RrReportKind kind, RrUnit unit)
{
    draft->lines = rr_reserve(draft->lines, draft->count + 1, &draft->capacity, sizeof *draft->lines);
    RrDraftLine *added = &draft->lines[draft->count++];
    const bool is_outermost = kind == RR_REPORT_TURN || kind == RR_REPORT_VICTORY || kind == RR_REPORT_END;
    added->line = (RrReportLine){.kind = kind,
                                 .turn = draft->turn,
                                 .depth = is_outermost ? 0 : depth_of_next_line(draft),
                                 .unit = unit,
                                 .target = RR_NONE,
                                 .events = draft->events};
    added->text[0] = '\0';
    added->type = (RrType){.kind = RR_TYPE_NOTHING};
    added->value = (RrValue){.whole = RR_NONE};
    return added;
}

RrDraftLine *rr_draft_last(RrDraft *draft)
{
    if (draft->count == draft->sent || draft->lines[draft->count - 1].line.depth != depth_of_next_line(draft))
        return NULL;
    return &draft->lines[draft->count - 1];
}

RrLine rr_draft_continue(RrDraft *draft, RrDraftLine *line)
{
    line->line.events = draft->events;
    return (RrLine){.text = line->text, .size = sizeof line->text, .length = strlen(line->text)};
}

void rr_draft_remove(RrDraft *draft, size_t place)
{
    draft->count--;
    memmove(&draft->lines[place], &draft->lines[place + 1], (draft->count - place) * sizeof *draft->lines);
    for (size_t i = 0; i < draft->depth; i++)
        draft->frames[i].heading -= draft->frames[i].heading > place;
}

bool rr_draft_repeats(const RrDraft *draft)
{
    const size_t first = draft->depth > 0 ? draft->frames[draft->depth - 1].heading : 0;
    for (size_t i = first; i + 1 < draft->count; i++) {
        if (strcmp(draft->lines[i].text, draft->lines[draft->count - 1].text) == 0)
            return true;
    }
    return false;
}

RrFrame *rr_draft_open(RrDraft *draft, RrFrameKind kind, int32_t index)
{
    draft->frames =
        rr_reserve(draft->frames, draft->depth + 1, &draft->frame_capacity, sizeof *draft->frames);
    RrFrame *frame = &draft->frames[draft->depth++];
    *frame = (RrFrame){.kind = kind, .index = index, .heading = draft->count - 1};
    return frame;
}

static bool has_news(const RrDraft *draft, const RrFrame *frame)
{
    for (size_t i = frame->heading + 1; i < draft->count; i++) {
        const RrReportKind kind = draft->lines[i].line.kind;
        if (kind != RR_REPORT_VALUE && kind != RR_REPORT_RESULT)
            return true;
    }
    return false;
}

static void drop_heading(RrDraft *draft, const RrFrame *frame)
{
    rr_draft_remove(draft, frame->heading);
    for (size_t i = frame->heading; i < draft->count; i++)
        draft->lines[i].line.depth--;
}

/* Whether all that it did was to call one other procedure, for the same unit. */
static bool only_delegates(const RrDraft *draft, const RrFrame *frame)
{
    const RrDraftLine *heading = &draft->lines[frame->heading];
    const RrDraftLine *first = heading + 1;
    if (frame->kind != RR_FRAME_CALL || frame->is_order || !frame->is_plain ||
        first->line.kind != RR_REPORT_ACTION ||
        (heading->line.unit != RR_NONE && first->line.unit != heading->line.unit))
        return false;
    for (size_t i = frame->heading + 2; i < draft->count; i++) {
        if (draft->lines[i].line.depth <= first->line.depth)
            return false;
    }
    return true;
}

static void fold_into_one_line(RrDraft *draft, const RrFrame *frame)
{
    RrDraftLine *heading = &draft->lines[frame->heading];
    RrDraftLine *only = heading + 1;
    const RrReportKind kind = only->line.kind;
    const bool is_effect = kind == RR_REPORT_MOVE || kind == RR_REPORT_EFFECT || kind == RR_REPORT_LOSS;
    const bool stands_alone = heading->line.unit == RR_NONE || heading->line.unit == only->line.unit;
    if (kind == RR_REPORT_ROLL && strlen(heading->text) + strlen(only->text) < RR_LINE_SIZE / 4) {
        RrLine text = rr_draft_continue(draft, heading);
        rr_put(&text, " · %s", only->text);
        heading->type = only->type;
        heading->value = only->value;
        draft->count--;
    } else if (is_effect && frame->is_plain && stands_alone && only->text[strlen(only->text) - 1] != ']') {
        RrLine text = rr_draft_continue(draft, only);
        rr_put(&text, " [%s]", frame->name);
        only->type = (RrType){.kind = RR_TYPE_NOTHING};
        drop_heading(draft, frame);
    } else if (only_delegates(draft, frame) ||
               (frame->is_plain && (kind == RR_REPORT_SAY || (is_effect && stands_alone)))) {
        drop_heading(draft, frame);
    }
}

void rr_draft_close(RrDraft *draft)
{
    const RrFrame frame = draft->frames[--draft->depth];
    if (frame.heading < draft->sent)
        return;
    if (!has_news(draft, &frame))
        draft->count = frame.heading + frame.is_order;
    else if (frame.kind != RR_FRAME_PHASE && draft->count == frame.heading + 2)
        fold_into_one_line(draft, &frame);
    else if (only_delegates(draft, &frame))
        drop_heading(draft, &frame);
}

static size_t lines_to_send(const RrDraft *draft)
{
    size_t count = draft->count;
    size_t depth = draft->depth;
    for (; count > draft->sent; count--) {
        const bool is_heading = depth > 0 && draft->frames[depth - 1].heading == count - 1;
        if (is_heading ? draft->frames[--depth].is_order
                       : draft->lines[count - 1].line.kind != RR_REPORT_VALUE)
            break;
    }
    return count;
}

/* Keeps the headings of open frames, and what has not been sent. */
static void forget_sent_lines(RrDraft *draft)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->depth && draft->frames[i].heading < draft->sent; i++) {
        draft->lines[kept] = draft->lines[draft->frames[i].heading];
        draft->frames[i].heading = kept++;
    }
    for (size_t i = kept; i < draft->depth; i++)
        draft->frames[i].heading -= draft->sent - kept;
    if (draft->count > draft->sent)
        memmove(&draft->lines[kept], &draft->lines[draft->sent],
                (draft->count - draft->sent) * sizeof *draft->lines);
    draft->count -= draft->sent - kept;
    draft->sent = kept;
}

void rr_draft_send(RrDraft *draft)
{
    for (const size_t count = lines_to_send(draft); draft->sent < count; draft->sent++) {
        RrDraftLine *next = &draft->lines[draft->sent];
        next->line.text = next->text;
        draft->sink(draft->context, &next->line);
        draft->lines_this_turn++;
    }
    forget_sent_lines(draft);
}
