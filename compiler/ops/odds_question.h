/* One version of the rules, made ready to be asked about one procedure in any number of situations. */
#ifndef RAMROD_OPS_ODDS_QUESTION_H
#define RAMROD_OPS_ODDS_QUESTION_H

#include "ops/odds_report.h"
#include "ops/operation.h"

typedef struct {
    Operation *op;
    const RamrodOddsRequest *request;
    Compilation *c; /* Its errors are left here. */
    const Ruleset *rules;
    ArgumentChecker *checker;
    const RrModule *module;
    const Procedure *procedure;
    StringList of; /* The values that are looked at afterwards. */
    RrOddsOptions options;
    /* Of the latest asking. */
    Situation situation;
    RrOdds odds;
} Question;

/* Compiles the rules. False after an error. */
bool prepare_question(Question *question, Operation *op, Compilation *outer, const RamrodOddsRequest *request,
                      RulesRequest rules);
/* Each word is NAME=VALUE. It is negative if a need is not met; that and a failure leave an error. */
RamrodStatus ask_question(Question *question, StringList words, OddsReport *report);
/* "volley range=3in, then target.figures" */
const char *question_text(Arena *arena, const RamrodOddsRequest *request, StringList words);

#endif
