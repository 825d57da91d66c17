/* A call in which nothing happened goes, one that only passes the work on loses its heading, and a short one
 * is folded into a single line. */
#include "report/editing.h"

#include "base/text.h"

#include <string.h>

static bool is_effect(const RrDraftLine *line)
{
    const RrReportKind kind = line->line.kind;
    return kind == RR_REPORT_MOVE || kind == RR_REPORT_EFFECT || kind == RR_REPORT_LOSS;
}

static const char *predicate(const RrDraftLine *line)
{
    return line->text + line->subject;
}

/* As "moves 3" north" has of move_to. */
static bool has_verb_of(const RrDraftLine *line, const RrFrame *frame)
{
    return strncmp(predicate(line), frame->name, strcspn(frame->name, " ")) == 0;
}

static bool has_news(const RrDraft *draft, size_t heading)
{
    for (size_t i = heading + 1; i < draft->count; i++) {
        const RrReportKind kind = draft->lines[i].line.kind;
        if (kind != RR_REPORT_VALUE && kind != RR_REPORT_RESULT)
            return true;
    }
    return false;
}

static void drop_heading(RrDraft *draft, size_t heading)
{
    rr_draft_remove(draft, heading);
    for (size_t i = heading; i < draft->count; i++)
        draft->lines[i].line.depth--;
}

/* The action at that place, if all the lines after it lie under it; otherwise NULL. */
static const RrDraftLine *sole_action(const RrDraft *draft, size_t place)
{
    if (place >= draft->count || place < draft->sent || draft->lines[place].line.kind != RR_REPORT_ACTION)
        return NULL;
    for (size_t i = place + 1; i < draft->count; i++) {
        if (draft->lines[i].line.depth <= draft->lines[place].line.depth)
            return NULL;
    }
    return &draft->lines[place];
}

/* Whether the heading says nothing that the one action under it does not say better. */
static bool only_delegates(const RrDraft *draft, const RrFrame *frame)
{
    const RrReportLine *heading = &draft->lines[frame->heading].line;
    const RrDraftLine *action = sole_action(draft, frame->heading + 1);
    if (action == NULL || frame->kind != RR_FRAME_CALL)
        return false;
    if (frame->is_order)
        return action->line.unit == heading->unit && starts_with(predicate(action), frame->name);
    if (heading->unit == RR_NONE)
        return draft->lines[frame->heading].is_bare;
    return action->line.unit == heading->unit && (frame->is_plain || action->line.target == heading->target);
}

/* A procedure with no arguments that makes up the whole of a turn or a trigger is only a wrapper. */
static void unwrap(RrDraft *draft, size_t place)
{
    const RrDraftLine *action = sole_action(draft, place);
    if (action != NULL && action->is_bare && action->line.unit == RR_NONE && place + 1 < draft->count)
        drop_heading(draft, place);
}

/* Whether the lines tell only what became of the heading's own unit, and would fit on one. */
static bool is_all_about_itself(const RrDraft *draft, const RrFrame *frame)
{
    const RrDraftLine *heading = &draft->lines[frame->heading];
    size_t width = strlen(heading->text);
    for (const RrDraftLine *line = heading + 1; line < draft->lines + draft->count; line++) {
        const bool is_result = line > heading + 1 && line->line.kind == RR_REPORT_RESULT;
        if (!is_result && (!is_effect(line) || line->line.unit != heading->line.unit))
            return false;
        width += strlen(predicate(line));
    }
    const bool needs_no_heading = frame->is_plain && !frame->is_order && draft->count == frame->heading + 2;
    return heading->line.unit != RR_NONE && (needs_no_heading || width <= RR_COMFORTABLE_WIDTH);
}

static void join_effects(RrDraft *draft, RrDraftLine *first)
{
    RrLine text = rr_draft_continue(draft, first);
    for (const RrDraftLine *line = first + 1; line < draft->lines + draft->count; line++) {
        rr_put(&text, "%s%s", is_effect(line) ? ", " : " ", predicate(line));
        if (is_effect(line) && line->line.kind > first->line.kind)
            first->line.kind = line->line.kind;
        first->type = line->type;
        first->value = line->value;
        first->flag = RR_NONE;
    }
    draft->count = (size_t)(first - draft->lines) + 1;
}

static void append_to_heading(RrDraft *draft, RrDraftLine *heading)
{
    const RrDraftLine *only = heading + 1;
    RrLine text = rr_draft_continue(draft, heading);
    rr_put(&text, " · %s", predicate(only));
    heading->type = only->type;
    heading->value = only->value;
    heading->line.working = only->line.working;
    heading->is_bare = false;
    draft->count--;
}

/* An effect stands in for its heading, and names the cause unless that goes without saying. */
static void replace_heading(RrDraft *draft, const RrFrame *frame)
{
    RrDraftLine *only = &draft->lines[frame->heading + 1];
    const RrFrame *outer = draft->depth > 0 ? &draft->frames[draft->depth - 1] : NULL;
    const bool is_obvious = !is_effect(only) || has_verb_of(only, frame) ||
                            (outer != NULL && outer->is_order && starts_with(outer->name, frame->name));
    if (!is_obvious && only->text[strlen(only->text) - 1] != ']') {
        RrLine text = rr_draft_continue(draft, only);
        rr_put(&text, " [%s]", frame->name);
    }
    only->is_closed = true;
    drop_heading(draft, frame->heading);
}

static void fold(RrDraft *draft, const RrFrame *frame)
{
    RrDraftLine *heading = &draft->lines[frame->heading];
    RrDraftLine *first = heading + 1;
    const bool is_single = draft->count == frame->heading + 2;
    if (is_all_about_itself(draft, frame)) {
        join_effects(draft, first);
        if (frame->is_plain && (!frame->is_order || starts_with(predicate(first), frame->name)))
            replace_heading(draft, frame);
        else
            append_to_heading(draft, heading);
    } else if (is_single && first->line.kind == RR_REPORT_ROLL) {
        if (strlen(heading->text) + strlen(first->text) <= RR_COMFORTABLE_WIDTH)
            append_to_heading(draft, heading);
    } else if (is_single && frame->is_plain && !frame->is_order &&
               (first->line.kind == RR_REPORT_SAY || (is_effect(first) && heading->line.unit == RR_NONE))) {
        replace_heading(draft, frame);
    } else if (only_delegates(draft, frame)) {
        drop_heading(draft, frame->heading);
    } else if (frame->kind == RR_FRAME_TRIGGER) {
        unwrap(draft, frame->heading + 1);
    }
}

void rr_draft_close(RrDraft *draft)
{
    const RrFrame frame = draft->frames[--draft->depth];
    if (frame.heading < draft->sent)
        return;
    if (has_news(draft, frame.heading)) {
        if (frame.kind != RR_FRAME_PHASE)
            fold(draft, &frame);
        return;
    }
    draft->count = frame.heading + frame.is_order;
    if (frame.is_order && frame.has_stayed) {
        RrLine text = rr_draft_continue(draft, &draft->lines[frame.heading]);
        rr_put(&text, " · does not move");
    }
}

void rr_draft_close_all(RrDraft *draft)
{
    while (draft->depth > 0)
        rr_draft_close(draft);
    if (draft->lines_this_turn == 1)
        unwrap(draft, draft->sent);
}
