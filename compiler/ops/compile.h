/* From a file to rules that are checked, and on to a module that runs. Errors are left in the compilation
 * for the operation to give, and a function that had any gives NULL. */
#ifndef RAMROD_OPS_COMPILE_H
#define RAMROD_OPS_COMPILE_H

#include "check/check.h"
#include "emit/emit.h"
#include "toolchain/loader.h"

/* As much of a model as the text allows, errors or no; NULL only if the file gives nothing to go on.
 * `options` may be NULL. */
Ruleset *analyse_rules(Compilation *c, const RulesRequest *request, const CheckOptions *options);
/* The same, but only if it is sound. */
Ruleset *compile_rules(Compilation *c, const RulesRequest *request, const CheckOptions *options);
/* As compile_rules, but it is an error if the file is not a scenario. */
Ruleset *compile_scenario(Compilation *c, const RulesRequest *request);
GeneratedModule generate_c(Compilation *c, const Ruleset *rules);
const RrModule *load_rules(Compilation *c, const Ruleset *rules, JobKind job);

/* The place in the rules' text that a module's site stands for; nowhere for site 0. */
Span site_span(const Ruleset *rules, const RrModule *module, int32_t site);
/* Adds a running module's error to the compilation, so that it is shown with its line. */
Diagnostic *report_game_error(Compilation *c, const Ruleset *rules, const RrModule *module,
                              const RrError *error);

#endif
