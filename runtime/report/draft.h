/* The lines of a report that are still being held back, and the calls that they lie in. */
#ifndef RAMROD_REPORT_DRAFT_H
#define RAMROD_REPORT_DRAFT_H

#include "report/narrator.h"
#include "report/phrases.h"

enum { RR_COMFORTABLE_WIDTH = 110 };

typedef struct {
    int32_t family;
    RrMember member;
} RrSubject;

typedef struct {
    RrReportLine line;
    char text[RR_LINE_SIZE];
    RrSubject about;
    size_t subject;              /* The bytes at its start that name its unit, group or side. */
    size_t working, working_end; /* Where the dice and modifiers of a value lie in it. */
    RrSide side;                 /* Of its unit. */
    int32_t flag;   /* The field that it tells of, if that is a flag and all that it tells; or RR_NONE. */
    bool is_bare;   /* It heads a call with no arguments. */
    bool is_closed; /* It comes from a call that has ended, so nothing more belongs on it. */
    /* What a change is about, or the value of a choice, a roll or a result. */
    RrType type;
    RrValue value;
} RrDraftLine;

typedef enum { RR_FRAME_CALL, RR_FRAME_TRIGGER, RR_FRAME_PHASE } RrFrameKind;

typedef struct {
    RrFrameKind kind;
    int32_t index;   /* The procedure, or the site. */
    size_t heading;  /* Its place among the lines. */
    bool is_plain;   /* The heading names no second unit, so that a short form loses little. */
    bool is_order;   /* It is headed by the option that was chosen. */
    bool has_stayed; /* Its unit could have moved, and chose its own place. */
    char name[RR_NAME_SIZE];
} RrFrame;

/* Whom a reader takes the lines at one depth to be about. */
typedef struct {
    RrSubject heading, last_named;
} RrLevel;

typedef struct {
    Arena *arena;
    RrReportSink *sink;
    void *context;
    RrDraftLine *lines;
    size_t count, capacity, sent;
    RrFrame *frames;
    size_t depth, frame_capacity;
    RrLevel *levels; /* One for each depth of the lines sent. */
    size_t level_capacity;
    int32_t turn, lines_this_turn;
    int64_t events;
} RrDraft;

/* The pointers that these give last until the next line is added. */
RrDraftLine *rr_draft_add(RrDraft *draft, RrReportKind kind);
/* Starts an empty line with the name of whom it is about. */
RrLine rr_draft_name(RrDraft *draft, RrDraftLine *line, const RrGame *game, int32_t family, RrMember member);
/* The last line, if it can still be changed and lies directly in the innermost frame; otherwise NULL. */
RrDraftLine *rr_draft_last(RrDraft *draft);
/* For adding to the end of a line. */
RrLine rr_draft_continue(RrDraft *draft, RrDraftLine *line);
void rr_draft_remove(RrDraft *draft, size_t place);
/* Whether a line with the last one's text is being held already. */
bool rr_draft_repeats(const RrDraft *draft);

/* Makes the last line the heading of a new frame. */
RrFrame *rr_draft_open(RrDraft *draft, RrFrameKind kind, int32_t index);
/* Sends all but the lines at the end that may yet come to nothing. */
void rr_draft_send(RrDraft *draft);

#endif
