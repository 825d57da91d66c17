/* ramrod odds: the chance of each result of a procedure. */
#include "cli/odds_report.h"
#include "cli/output.h"
#include "odds/typed_call.h"
#include "ops/compile.h"

#include <string.h>

enum {
    MOST_SAMPLES = 1000000000,
    SAMPLES_WORTH_OPTIMISING = 2000000,
    STEPS_WORTH_OPTIMISING = 500000,
    BYTES_WORTH_OPTIMISING = 100000
};

typedef struct {
    const Invocation *call;
    Compilation *c;
    const Ruleset *rules;
    StringList words;
    RrOddsOptions options;
} Question;

static void observe_result(void *width, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    (void)game, (void)ending;
    for (int32_t i = 0; i < *(int32_t *)width; i++)
        observed[i] = i > 0 && value.whole == RR_NONE ? 0 : ((const int32_t *)&value)[i];
}

static bool is_askable(const Procedure *procedure)
{
    return procedure->kind == PROCEDURE_PLAIN || procedure->kind == PROCEDURE_TABLE ||
           procedure->kind == PROCEDURE_CHART;
}

static void report_unknown_procedure(Compilation *c, const Ruleset *rules, const char *name)
{
    Suggestion suggestion = {.wanted = name};
    Text names = {.arena = c->arena};
    EACH (const Procedure, procedure, rules->procedures) {
        if (!is_askable(procedure))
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

static const Procedure *procedure_asked(const Question *question, const char *name)
{
    Compilation *c = question->c;
    const Ruleset *rules = question->rules;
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

static ExitStatus report_failure(const Question *question, const Situation *situation, const RrOdds *odds)
{
    Compilation *c = question->c;
    RrError error = odds->error;
    const char *hint = situation_hint(c->arena, situation, &odds->error);
    if (odds->status == RR_ODDS_TOO_LARGE && question->options.samples == 0)
        hint = question->options.exact
                   ? "leave out --exact, or ask for an estimate with --sample 100000 in its place"
                   : "ask for an estimate with --sample 100000";
    snprintf(error.hint, sizeof error.hint, "%s", hint);
    report_game_error(c, question->rules, situation->game->module, &error);
    print_errors(c);
    return odds->status == RR_ODDS_REFUSED ? EXIT_NEGATIVE : EXIT_ERROR;
}

static const char *question_text(const Question *question)
{
    const Invocation *call = question->call;
    Text text = {.arena = call->arena};
    text_add(&text, call->operands.items[1]);
    EACH (const char, word, question->words)
        text_format(&text, " %s", word);
    if (has_option(call, "of"))
        text_format(&text, ", then %s", option_text(call, "of"));
    return text_string(&text);
}

static ExitStatus report_odds(const Question *question, const Situation *situation, const RrOdds *odds)
{
    const Invocation *call = question->call;
    OddsReport report = make_odds_report(call->arena, situation, &question->options, odds);
    report.question = question_text(question);
    if (has_option(call, "explain"))
        explain_odds(call->arena, situation, &question->options, &report);
    if (has_option(call, "output")) {
        const char *page = odds_html(call->arena, &report);
        if (!write_output(call->arena, option_text(call, "output"), page, strlen(page)))
            return EXIT_ERROR;
    }
    if (has_option(call, "json"))
        print_odds_json(&report);
    else if (!has_option(call, "output"))
        print_odds_text(call->arena, &report);
    return EXIT_OK;
}

/* attackers=Guard,Line stands for attackers1=Guard attackers2=Line. */
static StringList words_one_by_one(const Question *question)
{
    Arena *arena = question->c->arena;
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

/* False, with nothing said, if the options set a limit of their own on the steps and it was reached. */
static bool try_to_answer(Question *question, const RrModule *module, int32_t procedure, ExitStatus *status)
{
    RrOddsOptions *options = &question->options;
    Situation situation;
    if (module == NULL ||
        !prepare_situation(question->c, module, procedure, words_one_by_one(question), &situation)) {
        *status = print_errors(question->c);
        return true;
    }
    options->width = rr_value_width(rr_procedure(module, procedure)->result);
    options->mean_unit = unit_size(module, rr_procedure(module, procedure)->result);
    options->observe = observe_result;
    options->context = &options->width;
    RrOdds odds =
        rr_odds_of_call(question->c->arena, situation.game, procedure, situation.arguments, options);
    bool is_answered = options->max_steps == 0 || !odds.reached_limit;
    options->max_steps = 0;
    if (is_answered)
        *status = odds.status == RR_ODDS_DONE ? report_odds(question, &situation, &odds)
                                              : report_failure(question, &situation, &odds);
    rr_game_free(situation.game);
    return is_answered;
}

/* Optimised rules halve the time of a long calculation. That repays compiling them if they are small, and
 * have been asked about before without a change. */
static ExitStatus answer(Question *question, int32_t procedure)
{
    Compilation *c = question->c;
    RrOddsOptions *options = &question->options;
    GeneratedModule generated = generate_c(c, question->rules);
    if (has_errors(c))
        return print_errors(c);
    const RrModule *module = load_cached_module(c, generated.source, LONG_JOB);
    if (module == NULL && options->samples < SAMPLES_WORTH_OPTIMISING) {
        module = load_cached_module(c, generated.source, SHORT_JOB);
        if (module != NULL && !options->exact && strlen(generated.source) <= BYTES_WORTH_OPTIMISING)
            options->max_steps = STEPS_WORTH_OPTIMISING;
        if (module == NULL && (module = load_module(c, generated.source, SHORT_JOB)) == NULL)
            return print_errors(c);
    }
    ExitStatus status = EXIT_OK;
    if (module == NULL || !try_to_answer(question, module, procedure, &status))
        try_to_answer(question, load_module(c, generated.source, LONG_JOB), procedure, &status);
    return status;
}

static bool read_options(const Invocation *call, RrOddsOptions *options)
{
    *options = (RrOddsOptions){.exact = has_option(call, "exact"), .seed = 1};
    if (!option_number(call, "sample", 1, MOST_SAMPLES, &options->samples) ||
        !option_number(call, "seed", 0, INT64_MAX, &options->seed))
        return false;
    if (options->exact && options->samples > 0)
        print_error("a sample is an estimate, so --sample and --exact cannot go together");
    else if (has_option(call, "seed") && options->samples == 0)
        print_error("--seed means something only with --sample; otherwise no dice are thrown");
    else
        return true;
    return false;
}

static ExitStatus run_odds(Invocation *call)
{
    Question question = {.call = call,
                         .words = {.items = call->operands.items + 2, .count = call->operands.count - 2}};
    if (!read_options(call, &question.options) ||
        (has_option(call, "output") && !can_write_output(call->arena, option_text(call, "output"))))
        return EXIT_ERROR;
    RulesRequest request = old_rules_request(call, call->operands.items[0]);
    OddsQuery query = {
        .procedure = call->operands.items[1], .expression = option_text(call, "of"), .words = question.words};
    question.c = compilation_new(NULL);
    question.rules =
        compile_rules(question.c, &request, &(CheckOptions){.queries = &query, .query_count = 1});
    const Procedure *procedure = question.rules != NULL ? procedure_asked(&question, query.procedure) : NULL;
    ExitStatus status = procedure != NULL ? answer(&question, procedure->index) : print_errors(question.c);
    compilation_free(question.c);
    return status;
}

static const CommandOption OPTIONS[] = {
    {.name = "of", .value = "EXPR", .help = "give the odds of this value afterwards, and not of the result"},
    {.name = "exact", .help = "give fractions too"},
    {.name = "explain", .help = "list each modifier that applies, and where it comes from"},
    {.name = "sample",
     .value = "N",
     .help = "estimate from N trials, when the odds are too large to work out"},
    {.name = "seed", .value = "N", .help = "the seed of the sample; 1 unless given"},
    {.name = "json", .help = "print JSON"},
    {.name = "output", .letter = 'o', .value = "OUT.html", .help = "write a chart as a web page"},
    {0},
};

const Command odds_command = {
    .name = "odds",
    .operands = "FILE PROCEDURE [NAME=VALUE...]",
    .summary = "work out the chance of each result of a procedure",
    .details = "NAME is a parameter, a field of one (target.in_cover=yes), a field of the game, or turn.\n"
               "A troop's name makes a fresh unit, of no side and at no position; a scenario's units\n"
               "go by their names. The exit status is 1 if a need of the procedure is not met.",
    .example =
        "ramrod odds rules/duel.rules shoot firer=Leader target=Aide range=3in obstructed=no --explain",
    .options = OPTIONS,
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .reads_rules = true,
    .run = run_odds,
};
