/* The command line's --set. */
#ifndef RAMROD_RESOLVE_SETTINGS_H
#define RAMROD_RESOLVE_SETTINGS_H

#include "resolve/resolve.h"

/* `assignment` is NAME=VALUE, where the name is a setting's or `turns`. */
void apply_setting(Compilation *c, ResolvedRules *rules, const char *assignment);

#endif
