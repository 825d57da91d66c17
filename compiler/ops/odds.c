/* The odds operation: the chance of each result of a procedure. */
#include "ops/compile.h"
#include "ops/odds_report.h"
#include "ops/operation.h"

#include <stdio.h>
#include <string.h>

enum { SAMPLES_WORTH_OPTIMISING = 2000000, STEPS_WORTH_OPTIMISING = 500000, BYTES_WORTH_OPTIMISING = 100000 };

typedef struct {
    Operation *op;
    const RamrodOddsRequest *request;
    const Ruleset *rules;
    ArgumentChecker *checker;
    int32_t procedure;
    StringList words;
    RrOddsOptions options;
    Situation situation;
    RrOdds odds;
} Question;

static void report_unknown_procedure(Compilation *c, const Ruleset *rules, const char *name)
{
    Suggestion suggestion = {.wanted = name};
    Text names = {.arena = c->arena};
    EACH (const Procedure, procedure, rules->procedures) {
        if (!is_callable(procedure))
            continue;
        suggestion_consider(&suggestion, procedure->name.text, procedure->name.span);
        text_format(&names, "%s%s", names.length > 0 ? ", " : "", procedure->name.text);
    }
    Diagnostic *error =
        report_error(c, (Span){0}, "\"%s\" has no procedure called \"%s\"", rules->title, name);
    if (!add_suggestion(c, error, &suggestion) && names.length > 0)
        add_hint(c, error, "it has %s", text_string(&names));
}

static bool is_part_of_play(const Ruleset *rules, const Procedure *procedure)
{
    return procedure == rules->game || procedure == rules->removal;
}

static const Procedure *procedure_asked(Compilation *c, const Ruleset *rules, const char *name)
{
    const Procedure *procedure =
        rules->queries.count > 0 ? rules->queries.items[0] : find_procedure(rules, name_key(c->arena, name));
    if (procedure == NULL)
        report_unknown_procedure(c, rules, name);
    else if (is_part_of_play(rules, procedure->original != NULL ? procedure->original : procedure))
        add_hint(c, report_error(c, (Span){0}, "\"%s\" is built in, and has no odds of its own", name),
                 "name one of the rules' procedures; ramrod sim gives the chances in a whole game");
    else if (procedure->result.kind == RR_TYPE_NOTHING)
        add_hint(c, report_error(c, procedure->name.span, "\"%s\" has no result to give the odds of", name),
                 "say what to look at afterwards with --of, as in --of target.figures");
    return has_errors(c) ? NULL : procedure;
}

static RamrodStatus report_failure(const Question *question)
{
    Compilation *c = question->op->c;
    const RrOdds *odds = &question->odds;
    RrError error = odds->error;
    const char *hint = situation_hint(c->arena, &question->situation, &odds->error);
    if (odds->status == RR_ODDS_TOO_LARGE && question->options.samples == 0)
        hint = question->options.exact
                   ? "leave out --exact, or ask for an estimate with --sample 100000 in its place"
                   : "ask for an estimate with --sample 100000";
    snprintf(error.hint, sizeof error.hint, "%s", hint);
    report_game_error(c, question->rules, question->situation.game->module, &error);
    give_messages(question->op, c, GIVE_ERRORS);
    return odds->status == RR_ODDS_REFUSED ? RAMROD_NEGATIVE : RAMROD_FAILED;
}

static const char *question_text(const Question *question)
{
    Text text = {.arena = question->op->arena};
    text_add(&text, question->request->procedure);
    EACH (const char, word, question->words)
        text_format(&text, " %s", word);
    if (question->request->of != NULL)
        text_format(&text, ", then %s", question->request->of);
    return text_string(&text);
}

static RamrodStatus report_odds(const Question *question)
{
    Operation *const op = question->op;
    const RamrodOddsRequest *const request = question->request;
    OddsReport report =
        make_odds_report(op->arena, &question->situation, &question->options, &question->odds);
    report.question = question_text(question);
    if (request->explains)
        explain_odds(op->arena, &question->situation, &question->options, &report);
    stop_if_cancelled(op->c);
    if (request->explains && !report.is_explained)
        give_warning(op, "there are too many ways for this to go to list its modifiers");
    if (request->formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, odds_text(op->arena, &report));
    if (request->formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, odds_html(op->arena, &report));
    if (request->formats[RAMROD_JSON])
        give_json(op, odds_json(op->arena, &report));
    return RAMROD_DONE;
}

/* attackers=Guard,Line stands for attackers1=Guard attackers2=Line. */
static StringList words_one_by_one(const Question *question)
{
    Arena *arena = question->op->arena;
    const ProcedureList *queries = &question->rules->queries;
    const VariableList parameters =
        queries->count > 0 ? queries->items[0]->original->parameters : (VariableList){0};
    StringList words = {0};
    EACH (const char, word, question->words) {
        bool is_a_list = false;
        EACH (const Variable, parameter, parameters) {
            StringList members = {0};
            is_a_list |= read_listed_members(arena, parameter, word, &members);
            for (size_t i = 0; i < members.count; i++)
                PUSH(arena, words,
                     arena_format(arena, "%s%zu=%s", parameter->name.text, i + 1, members.items[i]));
        }
        if (!is_a_list)
            PUSH(arena, words, word);
    }
    return words;
}

/* These two give false after an error, which is left in the compilation. */
static bool calculate_with(Question *question, const RrModule *module, int64_t max_steps)
{
    Compilation *const c = question->op->c;
    if (module == NULL ||
        !prepare_situation(c, question->rules, question->checker, module, question->procedure,
                           words_one_by_one(question), &question->situation))
        return false;
    RrOddsOptions options = question->options;
    options.max_steps = max_steps;
    begin_activity(c, RR_CALCULATING, "", 0);
    question->odds = odds_of_result(question->op->arena, &question->situation, options);
    stop_if_cancelled(c);
    return true;
}

/* Optimised rules halve the time of a long calculation. That repays compiling them if they are small, and
 * have been asked about before without a change. */
static bool calculate(Question *question)
{
    Compilation *const c = question->op->c;
    const char *const source = generate_c(c, question->rules).source;
    if (has_errors(c))
        return false;
    const RrModule *module = load_cached_module(c, source, LONG_JOB);
    if (module != NULL)
        return calculate_with(question, module, 0);
    if (question->options.samples < SAMPLES_WORTH_OPTIMISING) {
        module = load_cached_module(c, source, SHORT_JOB);
        if (module == NULL || question->options.exact || strlen(source) > BYTES_WORTH_OPTIMISING)
            return calculate_with(question, module != NULL ? module : load_module(c, source, SHORT_JOB), 0);
        if (!calculate_with(question, module, STEPS_WORTH_OPTIMISING))
            return false;
        if (!question->odds.reached_limit)
            return true;
    }
    return calculate_with(question, load_module(c, source, LONG_JOB), 0);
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
    Question question = {.op = op,
                         .request = request,
                         .words = word_list(request->arguments),
                         .options = {.exact = request->is_exact,
                                     .samples = request->samples,
                                     .seed = request->seed,
                                     .progress = &op->progress}};
    const RulesRequest rules = rules_request(request->rules);
    const OddsQuery query = {request->procedure, request->of, question.words, &question.checker};
    question.rules = compile_rules(op->c, &rules, &(CheckOptions){.queries = &query, .query_count = 1});
    const Procedure *const procedure =
        question.rules != NULL ? procedure_asked(op->c, question.rules, request->procedure) : NULL;
    if (procedure == NULL)
        return fail(op, op->c);
    question.procedure = procedure->index;
    if (!calculate(&question))
        return fail(op, op->c);
    return question.odds.status == RR_ODDS_DONE ? report_odds(&question) : report_failure(&question);
}

const RamrodResult *ramrod_odds(const RamrodHost *host, const RamrodOddsRequest *request)
{
    return run_operation(host, find_odds, request);
}
