/* Holds a report's lines back until they can no longer be edited. */
#include "report/draft.h"

#include <string.h>

static const char JOINT[] = ": ";

static int32_t depth_of_next_line(const RrDraft *draft)
{
    return (int32_t)draft->depth + 1;
}

RrDraftLine *rr_draft_add(RrDraft *draft, RrReportKind kind)
{
    draft->lines =
        arena_grow(draft->arena, draft->lines, draft->count, 1, &draft->capacity, sizeof *draft->lines);
    RrDraftLine *added = &draft->lines[draft->count++];
    const bool is_outermost = kind == RR_REPORT_TURN || kind == RR_REPORT_VICTORY || kind == RR_REPORT_END;
    *added = (RrDraftLine){.side = RR_NONE, .flag = RR_NONE, .value = {.whole = RR_NONE}};
    added->line = (RrReportLine){.kind = kind,
                                 .turn = draft->turn,
                                 .depth = is_outermost ? 0 : depth_of_next_line(draft),
                                 .unit = RR_NONE,
                                 .target = RR_NONE,
                                 .events = draft->events};
    return added;
}

RrLine rr_draft_name(RrDraft *draft, RrDraftLine *line, const RrGame *game, int32_t family, RrMember member)
{
    RrLine text = rr_draft_continue(draft, line);
    if (family == RR_FAMILY_GAME)
        return text;
    rr_put_member(&text, game, family, member);
    rr_put(&text, "%s",
           line->line.kind == RR_REPORT_ACTION || line->line.kind == RR_REPORT_EFFECT ? JOINT : " ");
    line->about = (RrSubject){family, member};
    line->subject = text.length;
    if (family == RR_FAMILY_UNIT) {
        line->line.unit = member;
        line->side = game->side[member];
    }
    return text;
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
    draft->frames = arena_grow(draft->arena, draft->frames, draft->depth, 1, &draft->frame_capacity,
                               sizeof *draft->frames);
    RrFrame *frame = &draft->frames[draft->depth++];
    *frame = (RrFrame){.kind = kind, .index = index, .heading = draft->count - 1};
    return frame;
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

static bool is_same_subject(RrSubject a, RrSubject b)
{
    return a.family == b.family && a.member == b.member;
}

/* Under a heading, its subject is not named again until someone else has been, or it is lost. */
static const char *wording(RrDraft *draft, const RrDraftLine *line)
{
    const size_t depth = (size_t)line->line.depth;
    const size_t known = draft->level_capacity;
    if (depth + 2 > known)
        draft->levels = arena_grow(draft->arena, draft->levels, known, depth + 2 - known,
                                   &draft->level_capacity, sizeof *draft->levels);
    RrLevel *level = &draft->levels[depth];
    const bool is_understood =
        is_same_subject(level->heading, line->about) && is_same_subject(level->last_named, line->about);
    if (line->subject > 0)
        level->last_named = line->about;
    level[1] = (RrLevel){line->about, line->about};
    return is_understood && line->line.kind != RR_REPORT_LOSS ? line->text + line->subject : line->text;
}

static bool says_the_same(const RrDraftLine *line, const RrDraftLine *next)
{
    return next->line.kind == line->line.kind && next->line.depth == line->line.depth &&
           strcmp(next->text, line->text) != 0 && next->side == line->side && next->subject > 0 &&
           strcmp(next->text + next->subject, line->text + line->subject) == 0;
}

/* How many lines in a row, up to `end`, say one thing of different units and have nothing under them. */
static size_t count_alike(const RrDraft *draft, size_t end)
{
    const RrDraftLine *first = &draft->lines[draft->sent];
    if (draft->depth > 0 || first->subject < strlen(JOINT) ||
        first->text[first->subject - strlen(JOINT)] != JOINT[0])
        return 1;
    size_t next = draft->sent + 1;
    while (next < end && says_the_same(first, &draft->lines[next]) &&
           (next + 1 == end || draft->lines[next + 1].line.depth <= first->line.depth))
        next++;
    return next - draft->sent;
}

/* "Foot, Guns and 12 more: hold" */
static void join_alike(RrDraft *draft, size_t count)
{
    const RrDraftLine *alike = &draft->lines[draft->sent];
    RrDraftLine joined = alike[count - 1];
    RrLine text = rr_line(joined.text, sizeof joined.text);
    size_t named = 0;
    for (; named < count && (named == 0 || named + 1 == count ||
                             text.length + strlen(alike[named].text) < RR_COMFORTABLE_WIDTH);
         named++)
        rr_put(&text, "%s%.*s", named == 0 ? "" : ", ", (int)(alike[named].subject - strlen(JOINT)),
               alike[named].text);
    if (named < count)
        rr_put(&text, " and %zu more", count - named);
    rr_put(&text, "%s%s", JOINT, alike->text + alike->subject);
    joined.line.unit = RR_NONE;
    joined.about.member = RR_NONE;
    draft->sent += count - 1;
    draft->lines[draft->sent] = joined;
}

void rr_draft_send(RrDraft *draft)
{
    for (const size_t count = lines_to_send(draft); draft->sent < count; draft->sent++) {
        const size_t alike = count_alike(draft, count);
        if (alike > 1)
            join_alike(draft, alike);
        RrDraftLine *next = &draft->lines[draft->sent];
        next->line.text = wording(draft, next);
        draft->sink(draft->context, &next->line);
        draft->lines_this_turn++;
    }
    forget_sent_lines(draft);
}
