/* What `ramrod odds` found, in words and figures that are ready to print. */
#ifndef RAMROD_OPS_ODDS_REPORT_H
#define RAMROD_OPS_ODDS_REPORT_H

#include "base/json.h"
#include "odds/odds.h"
#include "ops/odds_situation.h"

/* What an outcome is made of: one value, or several whole ones whose joint chances are wanted. */
typedef struct {
    RrType types[MOST_JOINT_VALUES];
    StringList names; /* Empty unless there are several. */
} ResultShape;

typedef struct {
    const char *text;
    bool is_number; /* Then `number` is the value, in inches or centimetres if it is a length. */
    double number;
    int32_t order;
} OddsValue;

typedef struct {
    const char *result;
    OddsValue parts[MOST_JOINT_VALUES]; /* Of a joint result. */
    bool is_number;                     /* Then `number` is the result, in the report's unit. */
    double number;
    double p, at_least;
    double low, high;  /* When sampled, the 95% interval of p. */
    const char *exact; /* NULL unless it was asked for. */
    uint64_t times;
} OddsRow;

/* A modifier that applied. */
typedef struct {
    const RrSite *site;
    const char *effect; /* As a battle report words it: "+1 Short range". */
    double p;           /* That it applies at all; below 0 if that is not known. */
} OddsReason;

typedef struct {
    const char *title;    /* Of the rules. */
    const char *question; /* The procedure, its situation and any --of. */
    StringList parts;     /* What a joint result is made of; otherwise empty. */
    bool is_flag;
    OddsRow *rows;
    size_t count;
    bool has_mean;    /* The results are quantities, so `mean` and `at_least` mean something. */
    const char *unit; /* "in" or "cm" for lengths, and otherwise NULL. */
    double mean, mean_margin;
    const char *exact_mean;
    bool is_cut;
    double unresolved;
    const char *exact_unresolved;
    uint64_t samples, seed;
    const RrSite *choice; /* One that was made by the tactics, or NULL. */
    bool has_tactics, is_explained;
    LIST(OddsReason) reasons;
} OddsReport;

ResultShape result_shape(const RrModule *module, const Procedure *procedure, StringList of);
/* Asks the engine for the odds of the situation's result: from the program, or if that is NULL the module. */
RrOdds odds_of_result(Arena *arena, const Situation *situation, const ResultShape *shape,
                      const Program *program, RrOddsOptions options);
/* Fills in all but the question and the reasons. */
OddsReport make_odds_report(Arena *arena, const Situation *situation, const ResultShape *shape,
                            const RrOddsOptions *options, const RrOdds *odds);
/* Works the odds out again, listening for modifiers. It is not explained if there are too many ways to go. */
void explain_odds(Arena *arena, const Situation *situation, const RrOddsOptions *options, OddsReport *report);

const char *odds_text(Arena *arena, const OddsReport *report);
const char *odds_html(Arena *arena, const OddsReport *report);
const char *odds_csv(Arena *arena, const OddsReport *report);
void fill_odds_json(Json *json, const OddsReport *report);
/* A sentence on how the report's choice was made. */
const char *choice_text(Arena *arena, const OddsReport *report);
/* Nothing that can happen reads as 0%, and nothing that can fail as 100%. */
const char *chance_text(Arena *arena, double p, bool is_certain);

#endif
