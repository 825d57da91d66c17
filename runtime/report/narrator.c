/* Decides what each event adds to the report. */
#include "report/narrator.h"

#include "report/editing.h"
#include "report/rolls.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* Rules that loop for ever must still reach their error soon. */
enum { MOST_HELD = 400, MOST_LINES_A_TURN = 20000, MOST_EVENTS_A_TURN = 500000 };

struct RrNarrator {
    RrDraft draft;
    RrRolls rolls;
    int64_t turn_start; /* In events. */
    bool is_cut;
    RrEvent new_troop; /* The last change of troop, until something else happens. */
};

RrNarrator *rr_narrator_new(Arena *arena, RrReportSink *sink, void *context)
{
    RrNarrator *narrator = NEW(arena, RrNarrator);
    narrator->draft = (RrDraft){.arena = arena, .sink = sink, .context = context};
    return narrator;
}

static RrLine begin_line(RrDraft *draft, RrReportKind kind)
{
    return rr_draft_continue(draft, rr_draft_add(draft, kind));
}

static bool is_same_value(RrType type, RrValue value, const RrDraftLine *line)
{
    if (type.kind != line->type.kind || (type.kind == RR_TYPE_MEMBER && type.family != line->type.family))
        return false;
    return value.whole == line->value.whole &&
           (type.kind != RR_TYPE_POINT || value.point.y == line->value.point.y);
}

/* A choice needs no line of its own when the next thing to happen shows what was chosen. */
static void absorb_choice(RrDraft *draft, RrType type, RrValue value)
{
    for (size_t i = draft->count; i-- > draft->sent;) {
        const RrDraftLine *line = &draft->lines[i];
        if (line->line.kind == RR_REPORT_CHOICE && is_same_value(type, value, line)) {
            rr_draft_remove(draft, i);
            return;
        }
        if (line->line.kind != RR_REPORT_CHOICE && line->line.kind != RR_REPORT_VALUE &&
            line->line.kind != RR_REPORT_MOVE)
            return;
    }
}

static void hear_call(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrProcedureInfo *procedure = &game->module->procedures[event->index];
    for (int32_t i = 0; i < procedure->parameter_count; i++)
        absorb_choice(draft, procedure->parameters[i].type, event->values[i]);
    const int32_t actor = rr_actor_parameter(procedure, event->values);
    const int32_t target = rr_target_parameter(procedure, event->values);
    RrDraftLine *heading = rr_draft_add(draft, RR_REPORT_ACTION);
    heading->line.target = target == RR_NONE ? RR_NONE : event->values[target].whole;
    heading->is_bare = procedure->parameter_count == 0;
    RrLine text = actor == RR_NONE
                      ? rr_draft_continue(draft, heading)
                      : rr_draft_name(draft, heading, game, procedure->parameters[actor].type.family,
                                      event->values[actor].whole);
    rr_put_call(&text, game, event);
    RrFrame *frame = rr_draft_open(draft, RR_FRAME_CALL, event->index);
    frame->is_plain = target == RR_NONE;
    RrLine name = rr_line(frame->name, sizeof frame->name);
    rr_put_words(&name, procedure->name);
}

/* Closes the innermost such frame, and any that a `result` or `break` left open inside it. */
static const RrFrame *unwind_to(RrDraft *draft, RrFrameKind kind, int32_t index)
{
    size_t depth = draft->depth;
    while (depth > 0 && (draft->frames[depth - 1].kind != kind || draft->frames[depth - 1].index != index))
        depth--;
    while (depth > 0 && draft->depth > depth)
        rr_draft_close(draft);
    return depth > 0 ? &draft->frames[depth - 1] : NULL;
}

/* A number that the lines above have already shown, or a unit or point for the caller's use, is no news. */
static bool is_worth_telling(const RrDraft *draft, const RrFrame *frame, RrType type, RrValue value)
{
    if (type.kind == RR_TYPE_NOTHING || type.kind == RR_TYPE_SET || type.kind == RR_TYPE_POINT ||
        rr_is_of_family(type, RR_FAMILY_UNIT) || value.whole == RR_NONE)
        return false;
    for (size_t i = frame->heading + 1; i < draft->count; i++) {
        const RrDraftLine *line = &draft->lines[i];
        const bool has_effect = line->line.kind == RR_REPORT_EFFECT || line->line.kind == RR_REPORT_LOSS;
        if (is_same_value(type, value, line) || (rr_is_amount(type.kind) && (has_effect || value.whole == 0)))
            return false;
    }
    return true;
}

/* The roll that the innermost frame's result comes from, if only plain effects have followed it. */
static RrDraftLine *deciding_roll(RrDraft *draft)
{
    for (size_t i = draft->count;
         i-- > draft->sent && draft->lines[i].line.depth == (int32_t)draft->depth + 1;) {
        const RrReportKind kind = draft->lines[i].line.kind;
        if (kind != RR_REPORT_EFFECT && kind != RR_REPORT_MOVE && kind != RR_REPORT_LOSS)
            return kind == RR_REPORT_ROLL || kind == RR_REPORT_VALUE ? &draft->lines[i] : NULL;
    }
    return NULL;
}

static void hear_result(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrFrame *frame = unwind_to(draft, RR_FRAME_CALL, event->index);
    if (frame == NULL)
        return;
    const RrType type = game->module->procedures[event->index].result;
    if (is_worth_telling(draft, frame, type, event->value)) {
        RrDraftLine *line = deciding_roll(draft);
        const bool follows_roll = line != NULL;
        if (!follows_roll)
            line = rr_draft_add(draft, RR_REPORT_RESULT);
        const int64_t events = line->line.events;
        RrLine text = rr_draft_continue(draft, line);
        line->line.events = events;
        rr_put(&text, follows_roll ? " → " : "→ ");
        rr_put_spoken(&text, game, type, event->value);
        line->type = type;
        line->value = event->value;
    }
    rr_draft_close(draft);
}

/* "Movement (Blue)", when a phase is played by one side and then by the other. */
static void name_side_of_phase(RrDraft *draft, const RrGame *game, size_t heading)
{
    RrSide side = RR_NONE;
    for (size_t i = heading + 1; i < draft->count; i++) {
        const RrDraftLine *line = &draft->lines[i];
        if (line->line.depth != draft->lines[heading].line.depth + 1)
            continue;
        /* A line that is about a whole side names it already, and may be about the other one. */
        if (line->line.kind == RR_REPORT_ACTION && line->subject > 0 && line->about.family == RR_FAMILY_SIDE)
            return;
        if (line->side == RR_NONE)
            continue;
        if (side != RR_NONE && line->side != side)
            return;
        side = line->side;
    }
    if (side == RR_NONE || heading < draft->sent)
        return;
    const int64_t events = draft->lines[heading].line.events;
    RrLine text = rr_draft_continue(draft, &draft->lines[heading]);
    draft->lines[heading].line.events = events;
    rr_put(&text, " (");
    rr_put_member(&text, game, RR_FAMILY_SIDE, side);
    rr_put(&text, ")");
}

static void hear_site(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrSite *site = &game->module->sites[event->site];
    if (site->kind != RR_SITE_PHASE && site->kind != RR_SITE_TRIGGER)
        return;
    const RrFrameKind kind = site->kind == RR_SITE_PHASE ? RR_FRAME_PHASE : RR_FRAME_TRIGGER;
    const RrFrame *ended = unwind_to(draft, kind, event->site);
    if (ended != NULL && kind == RR_FRAME_PHASE)
        name_side_of_phase(draft, game, ended->heading);
    if (ended != NULL)
        rr_draft_close(draft);
    if (event->value.whole != 0)
        return;
    RrLine text = begin_line(draft, kind == RR_FRAME_PHASE ? RR_REPORT_PHASE : RR_REPORT_ACTION);
    if (kind == RR_FRAME_PHASE)
        rr_put_words(&text, site->label);
    else
        rr_put(&text, "%s", site->rule != NULL ? site->rule : site->label);
    text.text[0] = (char)toupper((unsigned char)text.text[0]);
    RrFrame *frame = rr_draft_open(draft, kind, event->site);
    frame->is_plain = true;
    RrLine name = rr_line(frame->name, sizeof frame->name);
    rr_put(&name, "%s", text.text);
}

/* When a unit's procedure starts by choosing an option, "Burr: reload" says more than "Burr: act". */
static bool becomes_heading(RrDraft *draft, const RrGame *game, RrType type, RrValue value)
{
    if (draft->depth == 0 || type.kind != RR_TYPE_MEMBER || type.family < RR_BUILT_IN_FAMILIES)
        return false;
    RrFrame *frame = &draft->frames[draft->depth - 1];
    RrDraftLine *heading = &draft->lines[frame->heading];
    if (!frame->is_plain || frame->is_order || frame->heading < draft->sent || heading->subject == 0)
        return false;
    for (const RrDraftLine *line = heading + 1; line < draft->lines + draft->count; line++) {
        if (line->line.kind != RR_REPORT_EFFECT && line->line.kind != RR_REPORT_VALUE)
            return false;
    }
    frame->is_order = true;
    RrLine name = rr_line(frame->name, sizeof frame->name);
    rr_put_spoken(&name, game, type, value);
    heading->text[heading->subject] = '\0';
    RrLine text = rr_draft_continue(draft, heading);
    rr_put(&text, "%s", frame->name);
    return true;
}

static bool chooses_to_stay(const RrDraft *draft, const RrGame *game, RrType type, RrValue value)
{
    const RrUnit unit =
        draft->depth > 0 ? draft->lines[draft->frames[draft->depth - 1].heading].line.unit : RR_NONE;
    if (unit == RR_NONE)
        return false;
    if (type.kind == RR_TYPE_POINT)
        return value.point.x == game->at[unit].x && value.point.y == game->at[unit].y;
    return type.kind == RR_TYPE_ANGLE && value.whole == game->facing[unit];
}

static void hear_choice(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrSite *site = &game->module->sites[event->site];
    const bool stays = chooses_to_stay(draft, game, site->type, event->value);
    for (size_t i = 0; stays && site->type.kind == RR_TYPE_POINT && i < draft->depth; i++)
        draft->frames[i].has_stayed = true;
    if (event->value.whole == RR_NONE || stays || becomes_heading(draft, game, site->type, event->value))
        return;
    RrDraftLine *line = rr_draft_add(draft, RR_REPORT_CHOICE);
    line->type = site->type;
    line->value = event->value;
    RrLine text = rr_draft_continue(draft, line);
    const RrDraftLine *heading =
        draft->depth > 0 ? &draft->lines[draft->frames[draft->depth - 1].heading] : NULL;
    if (heading != NULL && heading->side == event->member) {
        text = rr_draft_name(draft, line, game, RR_FAMILY_UNIT, heading->line.unit);
        rr_put(&text, "chooses ");
    } else {
        rr_put_side_and_verb(&text, game, event->member, "choose");
        rr_put(&text, " ");
    }
    rr_put_words(&text, rr_last_name(site->label));
    rr_put(&text, ": ");
    rr_put_spoken(&text, game, site->type, event->value);
}

/* Carries on the last line if that is about the same thing, and otherwise starts one with its name. */
static RrLine line_about(RrDraft *draft, const RrGame *game, RrReportKind kind, int32_t family,
                         RrMember member)
{
    const RrType type = {.kind = RR_TYPE_MEMBER, .family = family};
    const RrValue value = {.whole = member};
    absorb_choice(draft, type, value);
    RrDraftLine *line = rr_draft_last(draft);
    if (line != NULL && line->line.kind == kind && !line->is_closed && line->flag == RR_NONE &&
        is_same_value(type, value, line) && strlen(line->text) < RR_LINE_SIZE / 6) {
        RrLine text = rr_draft_continue(draft, line);
        rr_put(&text, ", ");
        return text;
    }
    line = rr_draft_add(draft, kind);
    line->type = type;
    line->value = value;
    return rr_draft_name(draft, line, game, family, member);
}

/* A flag that is cleared and set again within one action has not been worth telling twice. */
static void forget_clearing(RrDraft *draft, const RrEvent *event)
{
    const size_t first = draft->depth > 0 ? draft->frames[draft->depth - 1].heading : draft->count;
    for (size_t i = draft->count; i-- > first && i >= draft->sent;) {
        const RrDraftLine *line = &draft->lines[i];
        if (line->flag == event->index && line->line.unit == event->member &&
            line->line.depth == (int32_t)draft->depth + 1)
            rr_draft_remove(draft, i);
    }
}

/* The modifiers of the lengths that come just before a move are told with the move. */
static void take_allowance(RrDraft *draft, RrLine *reasons)
{
    size_t end = draft->count;
    for (size_t depth = draft->depth;
         depth > 0 && draft->frames[depth - 1].heading + 1 == end &&
         draft->lines[end - 1].line.unit != RR_NONE && !draft->frames[depth - 1].is_order;
         depth--)
        end--;
    size_t first = end;
    while (first > draft->sent && draft->lines[first - 1].line.kind == RR_REPORT_VALUE &&
           draft->lines[first - 1].type.kind == RR_TYPE_LENGTH)
        first--;
    for (; end > first; end--) {
        const RrDraftLine *value = &draft->lines[first];
        rr_put(reasons, "%s%.*s", reasons->length == 0 ? " (" : ", ",
               (int)(value->working_end - value->working), value->text + value->working);
        rr_draft_remove(draft, first);
    }
    rr_put(reasons, reasons->length > 0 ? ")" : "");
}

static void hear_move(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    char words[RR_LINE_SIZE];
    RrLine reasons = rr_line(words, sizeof words);
    if (event->index == RR_FIELD_AT)
        take_allowance(draft, &reasons);
    RrLine text = line_about(draft, game, RR_REPORT_MOVE, RR_FAMILY_UNIT, event->member);
    rr_put_move(&text, game, event);
    rr_put(&text, "%s", words);
}

static void hear_change(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrFieldInfo *field = &game->module->families[event->family].fields[event->index];
    const bool is_unit = event->family == RR_FAMILY_UNIT;
    if (field->lapses || (is_unit && event->index == RR_FIELD_BASE) ||
        (field->type.kind != RR_TYPE_SET && memcmp(&event->old, &event->value, field->size) == 0))
        return;
    absorb_choice(draft, field->type, event->value);
    if (is_unit && (event->index == RR_FIELD_AT || event->index == RR_FIELD_FACING)) {
        if (!is_carried(game, event->member))
            hear_move(draft, game, event);
        return;
    }
    const bool is_flag = is_unit && field->type.kind == RR_TYPE_FLAG;
    if (is_flag && draft->depth > 0 && draft->frames[draft->depth - 1].is_order)
        forget_clearing(draft, event);
    const size_t lines = draft->count;
    RrLine text = line_about(draft, game, RR_REPORT_EFFECT, event->family, event->member);
    rr_put_change(&text, game, event);
    if (is_flag && !event->value.whole && draft->count > lines)
        draft->lines[lines].flag = event->index;
}

static void hear_special(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    RrLine text = line_about(draft, game, RR_REPORT_EFFECT, RR_FAMILY_UNIT, event->member);
    rr_put(&text, "%s %s", event->value.whole ? "gains" : "loses", event->text);
}

static void hear_arrival(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrDraftLine *last = rr_draft_last(draft);
    if (last != NULL && last->line.kind == RR_REPORT_MOVE && last->line.unit == event->member)
        return;
    RrLine text = line_about(draft, game, RR_REPORT_MOVE, RR_FAMILY_UNIT, event->member);
    rr_put(&text, "comes into play");
}

static void hear_loss(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const bool is_removal = event->kind == RR_EVENT_REMOVAL;
    RrLine text =
        line_about(draft, game, is_removal ? RR_REPORT_LOSS : RR_REPORT_MOVE, RR_FAMILY_UNIT, event->member);
    rr_put(&text, is_removal ? "is removed" : "leaves the table");
}

static void hear_card(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrType type = game->module->sites[event->site].type;
    RrDraftLine *line = rr_draft_add(draft, RR_REPORT_ROLL);
    line->type = type;
    line->value = event->value;
    RrLine text = rr_draft_continue(draft, line);
    rr_put_words(&text, game->module->families[type.family].name);
    rr_put(&text, " card [");
    rr_put_spoken(&text, game, type, event->value);
    rr_put(&text, "]");
}

static void hear_milestone(RrNarrator *narrator, const RrGame *game, const RrEvent *event)
{
    RrDraft *draft = &narrator->draft;
    rr_draft_close_all(draft);
    rr_draft_send(draft);
    if (event->kind == RR_EVENT_TURN) {
        narrator->turn_start = draft->events;
        narrator->is_cut = false;
        narrator->rolls.count = narrator->rolls.told_count = 0;
        draft->turn = event->value.whole;
        draft->lines_this_turn = 0;
        RrLine text = begin_line(draft, RR_REPORT_TURN);
        rr_put(&text, "Turn %" PRId32, draft->turn);
    } else if (event->kind == RR_EVENT_END) {
        RrLine text = begin_line(draft, RR_REPORT_END);
        rr_put_ending(&text, game);
    } else if (event->value.whole != 0) {
        RrLine text = begin_line(draft, RR_REPORT_VICTORY);
        rr_put_victory(&text, game, event);
    }
    rr_draft_send(draft);
}

static void hear_say(RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    (void)game;
    const bool is_correction = event->index == RR_SAID_BY_PLAYERS;
    RrDraftLine *line = rr_draft_add(draft, is_correction ? RR_REPORT_CORRECTION : RR_REPORT_SAY);
    line->line.unit = is_correction && event->family == RR_FAMILY_UNIT ? event->member : RR_NONE;
    RrLine text = rr_draft_continue(draft, line);
    rr_put(&text, "%s", event->text);
}

typedef void Hearer(RrDraft *draft, const RrGame *game, const RrEvent *event);

static Hearer *const hearers[RR_EVENT_END + 1] = {
    [RR_EVENT_SITE] = hear_site,       [RR_EVENT_CALL] = hear_call,       [RR_EVENT_RESULT] = hear_result,
    [RR_EVENT_CARD] = hear_card,       [RR_EVENT_CHOICE] = hear_choice,   [RR_EVENT_CHANGE] = hear_change,
    [RR_EVENT_SPECIAL] = hear_special, [RR_EVENT_ARRIVAL] = hear_arrival, [RR_EVENT_REMOVAL] = hear_loss,
    [RR_EVENT_DEPARTURE] = hear_loss,  [RR_EVENT_SAY] = hear_say};

static void cut_turn_short(RrNarrator *narrator)
{
    RrDraft *draft = &narrator->draft;
    rr_draft_close_all(draft);
    RrLine text = begin_line(draft, RR_REPORT_SAY);
    rr_put(&text, "(The rest of this turn is too long to report.)");
    rr_draft_send(draft);
    narrator->is_cut = true;
    narrator->rolls.count = 0;
}

/* A slow game is told as it goes, but a phase or what may be the whole turn is edited as one. */
static bool is_between_actions(const RrDraft *draft, const RrEvent *event)
{
    const bool may_be_wrapper = draft->count > draft->sent && draft->lines[draft->sent].is_bare;
    return draft->depth == 0 && !may_be_wrapper &&
           (event->kind == RR_EVENT_RESULT || event->kind == RR_EVENT_SITE);
}

/* A unit that becomes Infantry needs no list of what Infantry are like. */
static bool comes_with_troop(RrNarrator *narrator, const RrEvent *event)
{
    const bool is_change = event->kind == RR_EVENT_CHANGE && event->family == RR_FAMILY_UNIT;
    const RrEvent *last = &narrator->new_troop;
    if (last->kind == RR_EVENT_CHANGE && (is_change || event->kind == RR_EVENT_SPECIAL) &&
        event->member == last->member && event->site == last->site)
        return true;
    narrator->new_troop = is_change && event->index == RR_FIELD_TROOP ? *event : (RrEvent){0};
    return false;
}

void rr_narrate(void *context, const RrGame *game, const RrEvent *event)
{
    RrNarrator *narrator = context;
    RrDraft *draft = &narrator->draft;
    const RrEventKind kind = event->kind;
    const bool is_milestone = kind == RR_EVENT_TURN || kind == RR_EVENT_VICTORY || kind == RR_EVENT_END;
    draft->events++;
    if ((narrator->is_cut && !is_milestone) || comes_with_troop(narrator, event))
        return;
    if (kind == RR_EVENT_DICE || kind == RR_EVENT_MODIFIER || kind == RR_EVENT_VALUE) {
        rr_rolls_hear(&narrator->rolls, draft, game, event);
    } else {
        /* A correction may come between two throws of one roll. */
        if (kind != RR_EVENT_SAY || event->index != RR_SAID_BY_PLAYERS)
            rr_rolls_settle(&narrator->rolls, draft, game);
        if (is_milestone)
            hear_milestone(narrator, game, event);
        else
            hearers[kind](draft, game, event);
    }
    if (is_between_actions(draft, event) || draft->count - draft->sent > MOST_HELD)
        rr_draft_send(draft);
    if (!narrator->is_cut && (draft->lines_this_turn > MOST_LINES_A_TURN ||
                              draft->events - narrator->turn_start > MOST_EVENTS_A_TURN))
        cut_turn_short(narrator);
}

void rr_narrator_flush(RrNarrator *narrator, const RrGame *game)
{
    if (!game->waiting || game->request.kind != RR_REQUEST_DICE)
        rr_rolls_settle(&narrator->rolls, &narrator->draft, game);
    rr_draft_send(&narrator->draft);
}

static const RrFrame *innermost_call(const RrDraft *draft)
{
    for (size_t i = draft->depth; i-- > 0;) {
        if (draft->frames[i].kind == RR_FRAME_CALL)
            return &draft->frames[i];
    }
    return NULL;
}

const char *rr_narrator_heading(const RrNarrator *narrator)
{
    const RrFrame *frame = innermost_call(&narrator->draft);
    return frame != NULL ? narrator->draft.lines[frame->heading].text : "";
}

RrMember rr_narrator_group(const RrNarrator *narrator)
{
    const RrFrame *frame = innermost_call(&narrator->draft);
    const RrDraftLine *heading = frame != NULL ? &narrator->draft.lines[frame->heading] : NULL;
    return heading != NULL && heading->about.family == RR_FAMILY_GROUP ? heading->about.member : RR_NONE;
}
