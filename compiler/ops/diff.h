/* What the parts of the diff operation share. Each that gives false has given its errors. */
#ifndef RAMROD_OPS_DIFF_H
#define RAMROD_OPS_DIFF_H

#include "diff/report/errata.h"
#include "ops/compile.h"
#include "ops/operation.h"

typedef struct {
    Operation *op;
    const RamrodDiffRequest *request;
    Compilation *compilations[VERSIONS];
    Versions versions;
    Editions editions;
    Findings findings;
    Effects effects;
    Report report;
} Diff;

static inline const char *version_word(VersionIndex which)
{
    return which == OLD ? "old" : "new";
}

/* ---- diff_versions.c ---- */

bool compile_versions(Diff *diff);
/* Gives false. */
bool fail_in_version(Diff *diff, VersionIndex which);
/* As the versions themselves are checked. NULL if it is not sound. */
const Ruleset *check_mixture(Compilation *c, const ResolvedRules *resolved);

/* ---- diff_games.c ---- */

bool compare_games(Diff *diff);

#endif
