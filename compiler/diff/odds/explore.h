/* Searches the situations of one procedure for those whose odds differ, and sorts them into groups. */
#ifndef RAMROD_DIFF_ODDS_EXPLORE_H
#define RAMROD_DIFF_ODDS_EXPLORE_H

#include "diff/odds/measure.h"

typedef struct {
    Verdict verdict; /* Of its plainest situation, */
    Pick *picks;     /* which is this. */
    size_t size;     /* The number of picks. */
    size_t situations;
    double least_gain, most_gain;
} Group;

typedef struct {
    Measurements measurements;
    Table verdicts; /* By picks. */
    LIST(Group *) groups;
    size_t counts[VERDICT_KINDS];
    bool is_searching; /* Only what the search itself tries is counted. */
    /* After the search, whatever is new to it past this much effort counts as too large. */
    int64_t last_effort;
    int64_t told_effort; /* The effort when the watcher was last told. */
    int64_t allowance;   /* Effort past this is not counted as progress. */
} Explorer;

/* Spends about that much effort, and says whether it tried every situation. */
bool explore_situations(Explorer *explorer, int64_t effort);
/* The picks are put into their plainest form. */
Verdict judge_situation(Explorer *explorer, Pick *picks);
bool in_same_group(Verdict a, Verdict b);
/* Makes a group's situation as plain as it can be while it stays in the group. */
void simplify_group(Explorer *explorer, Group *group);
/* How much has to be said to set a situation up. It is at least CONTRIVED if a contrived dimension is given.
 */
enum { CONTRIVED = 1000000 };
size_t intricacy(const Explorer *explorer, const Pick *picks);
Pick *copy_picks(const Explorer *explorer, const Pick *picks);

#endif
