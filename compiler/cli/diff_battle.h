/* The part of ramrod diff that plays whole games. */
#ifndef RAMROD_CLI_DIFF_BATTLE_H
#define RAMROD_CLI_DIFF_BATTLE_H

#include "cli/command.h"
#include "diff/odds/findings.h"

/* Plays the findings' games of each version, from its seed, and adds their win rates. False after a message.
 */
bool compare_battles(const Invocation *call, const Versions *versions, Findings *findings);
/* Prints a version's errors, and says which version it is. */
ExitStatus print_version_errors(const Version *version, VersionIndex which);

#endif
