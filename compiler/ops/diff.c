/* Compares two versions: what changed, and what that does to the odds and to whole games. */
#include "diff/changes/affected.h"
#include "diff/odds/sets.h"
#include "diff/report/errata.h"
#include "ops/games.h"
#include "ops/operation.h"
#include "ops/players.h"
#include "resolve/revision.h"
#include "support/files.h"

#include <string.h>

static const int64_t USUAL_EFFORT = 500000000;
static const char *const VERSION_NAMES[VERSIONS] = {"old", "new"};

typedef struct {
    Operation *op;
    const RamrodDiffRequest *request;
    Compilation *compilations[VERSIONS];
    Versions versions;
    Findings findings;
    Report report;
} Diff;

/* Gives false. */
static bool fail_in_version(Diff *diff, VersionIndex which)
{
    fail(diff->op, diff->compilations[which]);
    refuse(diff->op, NULL, "the %s version, %s, cannot be compared", VERSION_NAMES[which],
           diff->versions.of[which].request.path);
    return false;
}

/* ---- The versions ---- */

static const char *version_name(Arena *arena, const RamrodVersion *given, const RulesRequest *request)
{
    Text text = {.arena = arena};
    text_add(&text, given->name != NULL ? given->name : request->path);
    EACH (const char, variant, request->variants)
        text_format(&text, " --with %s", variant);
    EACH (const char, setting, request->settings)
        text_format(&text, " --set %s", setting);
    return text_string(&text);
}

/* The rules checked again with a query for each procedure that takes a set, if there are any. */
static const Ruleset *with_set_queries(Compilation *c, const Ruleset *rules)
{
    LIST(OddsQuery) queries = {0};
    EACH (const Procedure, procedure, rules->procedures) {
        const OddsQuery query = {.procedure = procedure->name.text,
                                 .words = set_query_words(c->arena, procedure)};
        if (is_callable(procedure) && query.words.count > 0)
            PUSH(c->arena, queries, query);
    }
    const CheckOptions options = {.queries = queries.items, .query_count = queries.count};
    return queries.count > 0 ? check_rules(c, rules->resolved, &options) : rules;
}

static bool compile_version(Diff *diff, VersionIndex which, const RamrodVersion *given)
{
    Compilation *const c = diff->compilations[which] = compilation_within(diff->op->c);
    Version *const version = &diff->versions.of[which];
    version->request = rules_request(given->rules);
    diff->report.names[which] = version_name(c->arena, given, &version->request);
    diff->report.can_run[which] =
        given->overlay.count == 0 && (given->copy == NULL || strcmp(given->copy, given->rules.path) == 0);
    for (size_t i = 0; i < given->overlay.count; i++) {
        const RamrodFile file = given->overlay.items[i];
        overlay_file(c, file.path, file.bytes, file.length);
    }
    if (given->copy == NULL || read_copy_as(c, given->copy, given->rules.path))
        version->rules = diff->request->games.count > 0 ? compile_scenario(c, &version->request)
                                                        : compile_rules(c, &version->request, NULL);
    if (version->rules != NULL && diff->request->effort > 0)
        version->rules = with_set_queries(c, version->rules);
    return (version->rules != NULL && version->rules->is_sound) || fail_in_version(diff, which);
}

/* ---- The odds and the games ---- */

static bool compare_odds(Diff *diff)
{
    const RamrodDiffRequest *const request = diff->request;
    plan_surveys(&diff->versions, &diff->findings);
    for (VersionIndex which = OLD; which < VERSIONS && diff->findings.runnable > 0; which++) {
        Version *const version = &diff->versions.of[which];
        version->module = load_rules(diff->compilations[which], version->rules, SHORT_JOB);
        if (version->module == NULL)
            return fail_in_version(diff, which);
    }
    const SurveyPlan plan = {USUAL_EFFORT * request->effort,
                             request->tells_all || request->formats[RAMROD_JSON]};
    run_surveys(&diff->versions, plan, &diff->findings);
    return true;
}

static bool prepare_match(Diff *diff, VersionIndex which, const RrSimPlan *plan, RrMatch *match)
{
    Compilation *const c = diff->compilations[which];
    const Ruleset *const rules = diff->versions.of[which].rules;
    if (read_players(c, rules, diff->request->games.players, false, match->seats))
        return load_match(c, rules, plan, match) || fail_in_version(diff, which);
    add_hint(c, c->diagnostics.items[c->diagnostics.count - 1], "that is in the %s version",
             VERSION_NAMES[which]);
    fail(diff->op, c);
    return false;
}

static bool compare_games(Diff *diff)
{
    Operation *const op = diff->op;
    const RamrodGames games = diff->request->games;
    const RrSimPlan plan = {games.seed, 1, games.count, games.jobs, &op->progress};
    RrMatch matches[VERSIONS] = {{0}, {0}};
    if (!prepare_match(diff, OLD, &plan, &matches[OLD]) ||
        !prepare_match(diff, NEWER, &plan, &matches[NEWER]))
        return false;
    begin_activity(op->c, RR_PLAYING, "both versions", games.count);
    RrPairedTally tally = {0};
    RrSimFailure failure;
    const RrSimStatus status = rr_simulate_pair(matches, &plan, &tally, &failure);
    if (status == RR_SIM_NO_MEMORY)
        arena_abandon(op->arena, WORK_OUT_OF_MEMORY);
    if (status == RR_SIM_FAILED) {
        Compilation *const c = diff->compilations[failure.match];
        const Version *const version = &diff->versions.of[failure.match];
        report_failed_game(c, version->rules, &matches[failure.match], &version->request, games.players,
                           games.seed, &failure);
        fail(op, c);
        refuse(op, NULL, "a game of the %s version, %s, went wrong", VERSION_NAMES[failure.match],
               version->request.path);
        return false;
    }
    diff->findings.games = (uint64_t)tally.games;
    diff->findings.seed = games.seed;
    if (tally.games > 0)
        add_win_rates(&diff->versions, &diff->findings, &tally);
    return true;
}

/* ---- The operation ---- */

static void give_answers(Operation *op, const Report *report, const RamrodFormats formats)
{
    const Errata errata = write_errata(report);
    if (formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, errata_text(op->arena, &errata, op->host->colours_text));
    if (formats[RAMROD_MARKDOWN])
        give_answer(op, RAMROD_MARKDOWN, errata_markdown(op->arena, &errata));
    if (formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, errata_page(op->arena, &errata));
    if (formats[RAMROD_JSON])
        give_json(op, report_json(report));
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
    diff.report =
        (Report){.versions = &diff.versions, .findings = &diff.findings, .tells_all = request->tells_all};
    const bool is_old_sound = compile_version(&diff, OLD, &request->old);
    if (!compile_version(&diff, NEWER, &request->newer) || !is_old_sound)
        return RAMROD_FAILED;
    begin_activity(op->c, RR_COMPARING, "", 0);
    match_versions(&diff.versions);
    find_affected(&diff.versions);
    if ((request->effort > 0 && !compare_odds(&diff)) || (games.count > 0 && !compare_games(&diff)))
        return RAMROD_FAILED;
    give_answers(op, &diff.report, request->formats);
    const Changes *const changes = &diff.versions.changes;
    return changes->rules.count + changes->examples.count > 0 ? RAMROD_NEGATIVE : RAMROD_DONE;
}

const RamrodResult *ramrod_diff(const RamrodHost *host, const RamrodDiffRequest *request)
{
    return run_operation(host, compare_versions, request);
}
