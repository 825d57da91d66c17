/* A game as it was played: what became of each unit, and the report that goes with it. */
#ifndef RAMROD_PRINT_REPLAY_REPLAY_FRAMES_H
#define RAMROD_PRINT_REPLAY_REPLAY_FRAMES_H

#include "print/replay/replay.h"
#include "report/narrator.h"

/* One unit, once so many events had been heard. */
typedef struct {
    int64_t events;
    RrUnit unit;
    const char *presence;
    RrUnit carrier; /* Or RR_NONE. */
    RrPoint at;
    RrAngle facing;
    RrSize base;
    RrSide side;
    RrMember troop;
    const char *condition; /* The fields that are not as they started: "hits 4, unformed". */
} Pose;

struct ReplayFrames {
    Arena *arena;
    const Ruleset *rules;
    RrNarrator *narrator;
    int64_t events;
    LIST(Pose) poses; /* First each unit as it starts, and then each change. */
    LIST(RrReportLine) lines;
};

#endif
