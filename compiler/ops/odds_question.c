/* Finds the procedure that is asked about, sets up its situation, and has its odds worked out. */
#include "ops/odds_question.h"

#include "base/extremes.h"
#include "ops/compile.h"
#include "specialise/specialise.h"
#include "study/sweep.h"

#include <stdio.h>

enum { SAMPLES_WORTH_OPTIMISING = 2000000, WORK_OF_A_SMALL_QUESTION = 40000 };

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

static void report_no_result(Compilation *c, const Procedure *procedure, const char *name)
{
    Diagnostic *const error =
        report_error(c, procedure->name.span, "\"%s\" has no result to give the odds of", name);
    error->name = "no-result";
    add_hint(c, error, "say what to look at afterwards with --of, as in --of target.figures");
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
        report_no_result(c, procedure, name);
    return has_errors(c) ? NULL : procedure;
}

bool prepare_question(Question *question, Operation *op, Compilation *outer, const RamrodOddsRequest *request,
                      RulesRequest rules)
{
    Compilation *const c = compilation_within(outer);
    *question = (Question){.op = op,
                           .request = request,
                           .c = c,
                           .of = request->of != NULL ? split_entries(c->arena, request->of) : (StringList){0},
                           .options = {.exact = request->is_exact,
                                       .samples = request->samples,
                                       .seed = request->seed,
                                       .effort = request->effort,
                                       .progress = &op->progress}};
    if (question->of.count > MOST_JOINT_VALUES) {
        add_hint(c, report_error(c, (Span){0}, "--of takes at most %d values", MOST_JOINT_VALUES),
                 "join some into one, as in --of \"firer.hits + target.hits\"");
        return false;
    }
    OddsQuery query = {request->procedure, .words = word_list(request->arguments),
                       .checker = &question->checker};
    if (question->of.count > 0) {
        query.expression = question->of.items[0];
        query.jointly = (StringList){question->of.items + 1, question->of.count - 1, 0};
    }
    question->rules = compile_rules(c, &rules, &(CheckOptions){.queries = &query, .query_count = 1});
    question->procedure =
        question->rules != NULL ? procedure_asked(c, question->rules, request->procedure) : NULL;
    if (question->procedure != NULL)
        question->module = load_rules(c, question->rules,
                                      request->samples < SAMPLES_WORTH_OPTIMISING ? SHORT_JOB : LONG_JOB);
    return question->module != NULL;
}

static RamrodStatus report_failure(const Question *question)
{
    Compilation *c = question->c;
    const RrOdds *odds = &question->odds;
    RrError error = odds->error;
    const char *hint = situation_hint(c->arena, &question->situation, &odds->error);
    if (odds->status == RR_ODDS_TOO_LARGE && question->options.samples == 0)
        hint =
            arena_format(c->arena, "%s, or allow more work with --effort %d",
                         question->options.exact
                             ? "leave out --exact, or ask for an estimate with --sample 100000 in its place"
                             : "ask for an estimate with --sample 100000",
                         (int)smaller(10 * larger(question->options.effort, 1), RAMROD_MOST_EFFORT));
    snprintf(error.hint, sizeof error.hint, "%s", hint);
    report_game_error(c, question->rules, question->module, &error)->name =
        odds->status == RR_ODDS_TOO_LARGE    ? "too-large"
        : error.kind == RR_ERROR_NO_POSITION ? "no-position"
        : error.kind == RR_ERROR_NO_SIDE     ? "no-side"
                                             : NULL;
    return odds->status == RR_ODDS_REFUSED ? RAMROD_NEGATIVE : RAMROD_FAILED;
}

const char *question_text(Arena *arena, const RamrodOddsRequest *request, StringList words)
{
    Text text = {.arena = arena};
    text_add(&text, request->procedure);
    EACH (const char, word, words)
        text_format(&text, " %s", word);
    if (request->of != NULL)
        text_format(&text, ", then %s", request->of);
    return text_string(&text);
}

/* attackers=Guard,Line stands for attackers1=Guard attackers2=Line. */
static StringList words_one_by_one(const Question *question, StringList given)
{
    Arena *arena = question->op->arena;
    const ProcedureList *queries = &question->rules->queries;
    const VariableList parameters =
        queries->count > 0 ? queries->items[0]->original->parameters : (VariableList){0};
    StringList words = {0};
    EACH (const char, word, given) {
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

static bool is_settled(const RrOdds *odds)
{
    return odds->status == RR_ODDS_DONE || odds->status == RR_ODDS_CANCELLED;
}

/* A program would follow such a loop until it ran out of room, where the module soon names it. */
static bool seems_endless(const Question *question, const ResultShape *shape)
{
    const RrOddsOptions once = {.samples = 1, .progress = question->options.progress};
    const RrOdds odds = odds_of_result(question->op->arena, &question->situation, shape, NULL, once);
    return odds.status == RR_ODDS_FAILED && odds.error.kind == RR_ERROR_ENDLESS;
}

/* The module answers a small question soonest. It also has the last word on whatever a program cannot do. */
static RrOdds calculate(const Question *question, const ResultShape *shape)
{
    Arena *const arena = question->op->arena;
    const Situation *const situation = &question->situation;
    if (question->options.samples > 0)
        return odds_of_result(arena, situation, shape, NULL, question->options);
    RrOddsOptions brief = question->options;
    brief.max_work = WORK_OF_A_SMALL_QUESTION;
    brief.tells_work = false;
    RrOdds odds = odds_of_result(arena, situation, shape, NULL, brief);
    if (odds.status != RR_ODDS_TOO_LARGE)
        return odds;
    if (seems_endless(question, shape))
        return odds_of_result(arena, situation, shape, NULL, question->options);
    for (RemovedUnits removed = FORGET_THE_REMOVED;; removed = REMEMBER_THE_REMOVED) {
        Arena *const scratch = arena_new(arena);
        const Program *const program = specialise_call(scratch, question->rules, question->procedure,
                                                       situation->game, situation->arguments, removed);
        if (program != NULL)
            odds = odds_of_result(arena, situation, shape, program, question->options);
        const bool tries_again = program != NULL && program->forgets && odds.status == RR_ODDS_FAILED;
        arena_free(scratch);
        if (!tries_again)
            break;
    }
    return is_settled(&odds) ? odds : odds_of_result(arena, situation, shape, NULL, question->options);
}

RamrodStatus ask_question(Question *question, StringList words, OddsReport *report)
{
    Arena *const arena = question->op->arena;
    Situation *const situation = &question->situation;
    question->odds = (RrOdds){0};
    if (!prepare_situation(question->c, question->rules, question->checker, question->module,
                           question->procedure->index, words_one_by_one(question, words), situation))
        return RAMROD_FAILED;
    const ResultShape shape = result_shape(question->module, question->procedure, question->of);
    question->odds = calculate(question, &shape);
    stop_if_cancelled(question->c);
    if (question->odds.status != RR_ODDS_DONE)
        return report_failure(question);
    *report = make_odds_report(arena, situation, &shape, &question->options, &question->odds);
    report->question = question_text(arena, question->request, words);
    return RAMROD_DONE;
}
