/* The odds operation: the chance of each result of a procedure. */
#include "ops/odds_question.h"
#include "ops/odds_table.h"

static RamrodStatus give_odds(Operation *op, const RamrodOddsRequest *request)
{
    Question question;
    if (!prepare_question(&question, op, op->c, request, rules_request(request->rules)))
        return fail(op, question.c);
    give_misreadings(op, question.c);
    question.options.tells_work = request->samples == 0;
    begin_activity(op->c, RR_CALCULATING, "", 0);
    OddsReport report;
    const RamrodStatus status = ask_question(&question, word_list(request->arguments), &report);
    if (status != RAMROD_DONE) {
        give_messages(op, question.c, GIVE_ERRORS);
        return status;
    }
    if (request->explains)
        explain_odds(op->arena, &question.situation, &question.options, &report);
    stop_if_cancelled(op->c);
    if (request->explains && !report.is_explained)
        give_warning(op, "there are too many ways for this to go to list its modifiers");
    if (request->formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, odds_text(op->arena, &report));
    if (request->formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, odds_html(op->arena, &report));
    if (request->formats[RAMROD_CSV])
        give_answer(op, RAMROD_CSV, odds_csv(op->arena, &report));
    if (request->formats[RAMROD_JSON]) {
        Json *const json = json_new(op->arena, JSON_KIND_OBJECT);
        fill_odds_json(json, &report);
        give_json(op, json);
    }
    return RAMROD_DONE;
}

static RamrodStatus find_odds(Operation *op, const void *given)
{
    const RamrodOddsRequest *const request = given;
    if (request->rules.path == NULL || request->procedure == NULL)
        return refuse(op, NULL, "odds need a file of rules and the name of a procedure");
    if (request->is_exact && request->samples > 0)
        return refuse(op, NULL, "a sample is an estimate, so --sample and --exact cannot go together");
    if (request->samples > RAMROD_MOST_SAMPLES || request->seed > INT64_MAX)
        return refuse(op, NULL, "the sample or its seed is too large");
    if (request->effort < 0 || request->effort > RAMROD_MOST_EFFORT)
        return refuse(op, NULL, "the effort must be from 1 to %d", RAMROD_MOST_EFFORT);
    if (request->against != NULL && request->beside.rules.path != NULL)
        return refuse(op, NULL, "only one of --against and --beside can be given");
    if (request->sweeps.count == 0 && request->against == NULL && request->beside.rules.path == NULL)
        return give_odds(op, request);
    if (request->explains)
        return refuse(
            op, "leave out --sweep, --against and --beside, and give the values of the one that puzzles you",
            "--explain tells of one situation, and not of a table");
    return give_odds_table(op, request);
}

const RamrodResult *ramrod_odds(const RamrodHost *host, const RamrodOddsRequest *request)
{
    return run_operation(host, find_odds, request);
}
