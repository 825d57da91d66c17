/* Turns a game's events into the lines of a battle report, for any rules. */
#ifndef RAMROD_REPORT_NARRATOR_H
#define RAMROD_REPORT_NARRATOR_H

#include "base/json.h"
#include "ramrod.h"

typedef enum {
    RR_REPORT_TURN,
    RR_REPORT_PHASE,
    RR_REPORT_ACTION, /* Heads what a procedure or a rule's trigger did. */
    RR_REPORT_CHOICE,
    RR_REPORT_ROLL,   /* Dice or a card, with the modifiers. */
    RR_REPORT_VALUE,  /* A value that modifiers changed. */
    RR_REPORT_RESULT, /* Of the action that it lies under. */
    RR_REPORT_MOVE,
    RR_REPORT_EFFECT,
    RR_REPORT_LOSS, /* A unit is removed. */
    RR_REPORT_SAY,
    RR_REPORT_CORRECTION,
    RR_REPORT_VICTORY,
    RR_REPORT_END
} RrReportKind;

typedef struct RrThrownDice RrThrownDice;

struct RrThrownDice {
    RrThrownDice *next;
    const char *name;
    int32_t die, count, total;
    int32_t *faces, *rerolled; /* As in an event, and then any faces that explosions added. */
};

enum { RR_MOST_MODIFIERS_KEPT = 16 };

/* The dice and modifiers that a line tells of. They last as long as the narrator and the game. */
typedef struct {
    const RrGame *game; /* For the names. */
    RrThrownDice *dice;
    int32_t modifier_count;
    struct {
        int32_t site;
        RrValue amount;
    } modifiers[RR_MOST_MODIFIERS_KEPT];
} RrWorking;

typedef struct {
    RrReportKind kind;
    int32_t turn;
    int32_t depth;       /* 0 for turns and the ending; an action's lines are one deeper than it. */
    RrUnit unit, target; /* Whom it is about, and an action's second unit; either may be RR_NONE. */
    /* A line is held back until it is known to matter, so the game has moved on. This is how many events
     * had been heard when the line was last added to. */
    int64_t events;
    const char *text;
    RrWorking working;
} RrReportLine;

typedef void RrReportSink(void *context, const RrReportLine *line);

typedef struct RrNarrator RrNarrator;

RrNarrator *rr_narrator_new(Arena *arena, RrReportSink *sink, void *context);
/* An RrListener, whose context is the narrator. */
void rr_narrate(void *context, const RrGame *game, const RrEvent *event);
/* Gives the sink all that has happened so far: before a prompt, and when the game stops short. */
void rr_narrator_flush(RrNarrator *narrator, const RrGame *game);
/* The heading of the innermost procedure under way, such as "Scout: shoot → Sentry", or "". */
const char *rr_narrator_heading(const RrNarrator *narrator);
/* The group whose deed that is, or RR_NONE. */
RrMember rr_narrator_group(const RrNarrator *narrator);

/* "turn", "roll", "loss" and so on. */
const char *rr_report_kind_name(RrReportKind kind);
/* An RrReportSink, whose context is a JSON list. */
void rr_add_report_line(void *context, const RrReportLine *line);
/* The same, with its units, dice and modifiers. */
void rr_add_detailed_line(Json *list, const RrReportLine *line);

#endif
