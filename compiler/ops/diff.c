/* Compares two versions: what changed, and what that does to the odds and to whole games. */
#include "ops/diff.h"

#include "diff/changes/affected.h"
#include "diff/changes/order.h"
#include "diff/changes/restated.h"

static const int64_t USUAL_EFFORT = 500000000;

static void find_all_changes(Diff *diff)
{
    Versions *const versions = &diff->versions;
    const ResolvedRules *resolved[VERSIONS] = {versions->of[OLD].rules->resolved,
                                               versions->of[NEWER].rules->resolved};
    versions->changes = find_changes(versions->c, resolved);
    match_versions(versions);
    drop_restatements(versions);
    find_new_orders(versions);
    find_affected(versions);
    diff->effects.groups = group_changes(versions);
}

/* ---- The odds ---- */

static const RrModule *load_quickly(Compilation *c, const Ruleset *rules)
{
    return load_rules(c, rules, SHORT_JOB);
}

static bool load_versions(Diff *diff)
{
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        if (!load_edition(&diff->editions, diff->editions.ends[which]))
            return fail_in_version(diff, which);
        diff->versions.of[which].module = diff->editions.ends[which]->module;
    }
    return true;
}

static bool weigh_changes(Diff *diff)
{
    const Reach reach = find_reach(&diff->versions);
    const ActionList actions = find_actions(&diff->versions, &reach);
    if (actions.count == 0)
        return true;
    if (!load_versions(diff))
        return false;
    find_largest_effects(&diff->editions, &reach, &actions, diff->request->effort, &diff->effects);
    return true;
}

static bool compare_odds(Diff *diff)
{
    const RamrodDiffRequest *const request = diff->request;
    plan_surveys(&diff->versions, &diff->findings);
    if (diff->findings.runnable > 0 && !load_versions(diff))
        return false;
    const SurveyPlan plan = {USUAL_EFFORT * request->effort,
                             request->tells_all || request->formats[RAMROD_JSON], &diff->editions};
    run_surveys(&diff->versions, plan, &diff->findings);
    return true;
}

/* ---- The operation ---- */

static bool is_in_full(const RamrodDiffRequest *request)
{
    return request->in_full || request->tells_all;
}

static void give_answers(Operation *op, const Report *report, const RamrodDiffRequest *request)
{
    const bool *const formats = request->formats;
    const Errata for_players = write_players_errata(report);
    const Errata errata = is_in_full(request) ? write_full_errata(report) : for_players;
    if (formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, errata_text(op->arena, &errata, op->host->colours_text));
    if (formats[RAMROD_MARKDOWN])
        give_answer(op, RAMROD_MARKDOWN, errata_markdown(op->arena, &errata));
    if (formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, errata_page(op->arena, &errata));
    if (formats[RAMROD_JSON])
        give_json(op, report_json(report, &for_players));
}

static RamrodStatus compare_versions(Operation *op, const void *context)
{
    const RamrodDiffRequest *const request = context;
    const RamrodGames games = request->games;
    if (request->old.rules.path == NULL || request->newer.rules.path == NULL)
        return refuse(op, NULL, "it takes two versions to compare");
    if (request->effort < 0 || request->effort > RAMROD_MOST_EFFORT)
        return refuse(op, NULL, "the effort must be from 0 to %d", RAMROD_MOST_EFFORT);
    if (games.count > RAMROD_MOST_COMPARED_GAMES || games.seed > INT64_MAX || games.jobs < 0 ||
        games.jobs > RR_MOST_JOBS)
        return refuse(op, NULL, "the number of games, their seed or the number of threads is out of range");

    Diff diff = {.op = op, .request = request, .versions = {.c = op->c, .arena = op->c->arena}};
    diff.report = (Report){.versions = &diff.versions,
                           .findings = &diff.findings,
                           .effects = &diff.effects,
                           .tells_all = request->tells_all};
    if (!compile_versions(&diff))
        return RAMROD_FAILED;
    begin_activity(op->c, RR_COMPARING, "", 0);
    find_all_changes(&diff);
    diff.editions =
        start_editions(&diff.versions, diff.compilations, (EditionBuilder){check_mixture, load_quickly});
    const bool has_json = request->formats[RAMROD_JSON];
    if (request->effort > 0 && (has_json || !is_in_full(request)) && !weigh_changes(&diff))
        return RAMROD_FAILED;
    if (request->effort > 0 && (has_json || is_in_full(request)) && !compare_odds(&diff))
        return RAMROD_FAILED;
    if (games.count > 0 && !compare_games(&diff))
        return RAMROD_FAILED;
    give_answers(op, &diff.report, request);
    const Changes *const changes = &diff.versions.changes;
    return changes->rules.count + changes->examples.count > 0 ? RAMROD_NEGATIVE : RAMROD_DONE;
}

const RamrodResult *ramrod_diff(const RamrodHost *host, const RamrodDiffRequest *request)
{
    return run_operation(host, compare_versions, request);
}
