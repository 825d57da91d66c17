/* Decides which procedures to survey, and shares the effort among them. */
#include "diff/odds/findings.h"

#include "diff/changes/reach.h"

#include <math.h>
#include <stdlib.h>

/* Null unless `ramrod odds` could be asked about it in both versions. */
static const Procedure *askable_counterpart(const Versions *versions, VersionIndex which,
                                            const Procedure *procedure)
{
    const Ruleset *rules = versions->of[which].rules;
    bool is_askable = is_named_by_author(procedure);
    EACH (const Procedure, asked, rules->movement)
        is_askable |= procedure == asked && asked != rules->halting;
    return is_askable && !versions->of[which].is_tactics_only[procedure->index]
               ? other_procedure(versions, which, procedure)
               : NULL;
}

static bool reaches_callee(const Versions *versions, const Reach *reach, const Survey *survey, size_t change)
{
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        EACH (const Procedure, callee, survey->procedures[which]->callees) {
            const Procedure *pair[VERSIONS];
            pair[which] = callee;
            pair[other_version(which)] = askable_counterpart(versions, which, callee);
            if (pair[other_version(which)] != NULL && change_reaches(reach, pair, change))
                return true;
        }
    }
    return false;
}

static bool is_changed_directly(const Versions *versions, const Reach *reach, const Survey *survey)
{
    for (size_t i = 0; i < versions->changes.rules.count; i++)
        if (survey->reaching[i] && !reaches_callee(versions, reach, survey, i))
            return true;
    return false;
}

/* NULL if no change reaches the procedure. */
static Survey *plan_survey(const Versions *versions, const Reach *reach, const Procedure *newer)
{
    const Procedure *pair[VERSIONS] = {askable_counterpart(versions, NEWER, newer), newer};
    bool *reaching = NEW_ARRAY(versions->arena, bool, versions->changes.rules.count + 1);
    bool is_reached = false;
    for (size_t i = 0; pair[OLD] != NULL && i < versions->changes.rules.count; i++)
        is_reached |= reaching[i] = change_reaches(reach, pair, i);
    if (!is_reached)
        return NULL;
    Survey *survey = NEW(versions->arena, Survey);
    *survey = (Survey){.procedures = {pair[OLD], newer}, .reaching = reaching, .coverage = COVERAGE_NONE};
    survey->is_direct = is_changed_directly(versions, reach, survey);
    return survey;
}

static bool has_effect(const Survey *survey, Effect effect)
{
    return ((survey->procedures[OLD]->effects | survey->procedures[NEWER]->effects) & effect) != 0;
}

static void note_dice(void *found, Expr *expr)
{
    *(bool *)found |= expr->kind == EXPR_DICE;
}

/* What follows from a player's choice is better judged by whole games, unless there are dice of its own to
 * see. */
static bool is_left_to_games(const Survey *survey)
{
    bool throws_dice = false;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        visit_procedure(&(Visitor){.expression = note_dice, .context = &throws_dice},
                        survey->procedures[which]);
    return has_effect(survey, EFFECT_CHOOSES) && !survey->is_direct && !throws_dice;
}

/* Any change to a plain calculation alters it wholly, which would always outrank a roll. */
static int by_weight(const void *first, const void *second)
{
    const Survey *a = *(Survey *const *)first;
    const Survey *b = *(Survey *const *)second;
    if ((a->distance > 0) != (b->distance > 0))
        return a->distance > 0 ? -1 : 1;
    if (has_effect(a, EFFECT_ROLLS) != has_effect(b, EFFECT_ROLLS))
        return has_effect(a, EFFECT_ROLLS) ? -1 : 1;
    if (a->is_direct != b->is_direct)
        return a->is_direct ? -1 : 1;
    if (llround(a->distance * 1e9) != llround(b->distance * 1e9))
        return a->distance > b->distance ? -1 : 1;
    return a->procedures[NEWER]->index - b->procedures[NEWER]->index;
}

void plan_surveys(const Versions *versions, Findings *findings)
{
    Arena *arena = versions->arena;
    const ChangeList *changes = &versions->changes.rules;
    Reach reach = find_reach(versions);
    bool *is_reached = NEW_ARRAY(arena, bool, changes->count + 1);
    EACH (const Procedure, procedure, versions->of[NEWER].rules->procedures) {
        Survey *survey = plan_survey(versions, &reach, procedure);
        if (survey == NULL)
            continue;
        PUSH(arena, findings->surveys, survey);
        if (is_left_to_games(survey))
            survey->reason = "the players have choices to make";
        else
            findings->runnable++;
        for (size_t i = 0; i < changes->count; i++)
            is_reached[i] |= survey->reaching[i];
    }
    for (size_t i = 0; i < changes->count; i++)
        if (!is_reached[i] && is_substantial(changes->items[i]))
            PUSH(arena, findings->unreached, i);
}

void run_surveys(const Versions *versions, SurveyPlan plan, Findings *findings)
{
    RrProgress *const progress = versions->c->progress;
    plan.effort /= findings->runnable > 0 ? (int64_t)findings->runnable : 1;
    begin_activity(versions->c, RR_COMPARING, "", (uint64_t)plan.effort * findings->runnable);
    uint64_t done = 0;
    EACH (Survey, survey, findings->surveys) {
        if (survey->reason != NULL)
            continue;
        progress->label = survey->procedures[NEWER]->name.text;
        survey_procedure(versions, plan, survey);
        progress->done = done += (uint64_t)plan.effort;
        stop_if_cancelled(versions->c);
    }
    if (findings->surveys.count > 1)
        qsort(findings->surveys.items, findings->surveys.count, sizeof *findings->surveys.items, by_weight);
}
