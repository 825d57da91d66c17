/* Asks the same question in each cell of a table. The rules are compiled again only for another setting. */
#include "ops/odds_table.h"

#include "ops/odds_question.h"
#include "ops/odds_values.h"
#include "support/paths.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Operation *op;
    const RamrodOddsRequest *request;
    OddsTable table;
    LIST(bool) is_setting; /* By swept name. */
    Table questions;       /* By version and settings. */
} Tabulation;

static StringList copy_of(Arena *arena, RamrodWords words)
{
    StringList copy = {0};
    for (size_t i = 0; i < words.count; i++)
        PUSH(arena, copy, words.items[i]);
    return copy;
}

/* It has no module if there was an error. */
static Question *question_for(Tabulation *t, size_t version, StringList settings)
{
    Arena *const arena = t->op->arena;
    Text key = {.arena = arena};
    text_format(&key, "%zu", version);
    EACH (const char, setting, settings)
        text_format(&key, "\n%s", setting);
    Question *question = table_get(&t->questions, text_string(&key));
    if (question != NULL)
        return question;
    RulesRequest rules = {t->request->rules.path, copy_of(arena, t->request->rules.variants), settings};
    if (version > 0)
        PUSH(arena, rules.variants, t->request->against);
    question = NEW(arena, Question);
    prepare_question(question, t->op, t->request, rules);
    table_put(arena, &t->questions, text_string(&key), question);
    return question;
}

/* ---- What is swept ---- */

static const Node *find_setting(const Ruleset *rules, const char *key)
{
    EACH (Node, node, rules->resolved->declarations) {
        if (node->kind == NODE_SETTING && strcmp(node->name.key, key) == 0)
            return node;
    }
    return NULL;
}

/* As far as its value shows: a flag, a member, a pattern, or else something to count through. */
static RrType type_of_setting(const Question *question, const Node *setting)
{
    Compilation *const c = question->c;
    const char *const value = span_text(c->arena, setting->value->span);
    if (is_given_name(c, value, "yes") || is_given_name(c, value, "no"))
        return (RrType){.kind = RR_TYPE_FLAG};
    for (int32_t family = RR_FAMILY_UNIT; family < question->module->family_count; family++)
        if (find_given_member(c, question->module, family, value, &(Suggestion){.wanted = value}) != RR_NONE)
            return (RrType){.kind = RR_TYPE_MEMBER, .family = family};
    return (RrType){.kind = setting->value->kind == NODE_RANGE ? RR_TYPE_PATTERN : RR_TYPE_NUMBER};
}

static size_t count_naming(Arena *arena, RamrodWords assignments, const char *key)
{
    size_t count = 0;
    for (size_t i = 0; i < assignments.count; i++)
        count += strcmp(assigned_key(arena, assignments.items[i]), key) == 0;
    return count;
}

static bool read_values(const Question *question, const char *name, RrType type, const char *text,
                        StringList *values)
{
    Compilation *const c = question->c;
    const RrModule *const module = question->module;
    const bool is_a_member_called_all =
        type.kind == RR_TYPE_MEMBER &&
        find_given_member(c, module, type.family, "all", &(Suggestion){.wanted = text}) != RR_NONE;
    /* An unknown name is left for its situation to report. */
    if (strcasecmp(text, "all") != 0 || is_a_member_called_all || type.kind == RR_TYPE_NOTHING)
        return read_swept_values(c, name, type.kind == RR_TYPE_PATTERN || type.kind == RR_TYPE_MEMBER, text,
                                 values);
    *values = every_value(c->arena, module, type);
    if (values->count == 0)
        add_hint(c, report_error(c, (Span){0}, "there is no list of all that %s can be", name),
                 "give its values or a range, as in --sweep %s=%s", name,
                 type.kind == RR_TYPE_LENGTH   ? "2in..12in:2in"
                 : type.kind == RR_TYPE_NUMBER ? "1..6"
                                               : sample_value(c->arena, module, type));
    return values->count > 0;
}

static bool read_one_sweep(Tabulation *t, const Question *question, const char *text)
{
    Compilation *const c = question->c;
    const RamrodOddsRequest *const request = t->request;
    const char *const equals = strchr(text, '=');
    if (equals == NULL || equals == text) {
        report_error(c, (Span){0}, "--sweep needs a name and its values, as in --sweep range=2in..12in:2in");
        return false;
    }
    const char *const name = arena_copy(c->arena, text, (size_t)(equals - text));
    const char *const key = assigned_key(c->arena, text);
    RrType type = type_of_name(c, question->module, question->procedure->index, name);
    const Node *const setting = type.kind == RR_TYPE_NOTHING ? find_setting(question->rules, key) : NULL;
    const RamrodWords fixed = setting != NULL ? request->rules.settings : request->arguments;
    if (count_naming(c->arena, request->sweeps, key) + count_naming(c->arena, fixed, key) > 1) {
        report_error(c, (Span){0}, "\"%s\" is swept, so it cannot be given again", name);
        return false;
    }
    if (setting != NULL)
        type = type_of_setting(question, setting);
    PUSH(c->arena, t->is_setting, setting != NULL);
    StringList values = {0};
    if (!read_values(question, name, type, equals + 1, &values))
        return false;
    /* A setting is read as the rules are, where a name with spaces needs its quotes. */
    for (size_t i = 0; setting != NULL && type.kind == RR_TYPE_MEMBER && i < values.count; i++)
        if (strchr(values.items[i], ' ') != NULL && values.items[i][0] != '"')
            values.items[i] = arena_format(c->arena, "\"%s\"", values.items[i]);
    return add_to_sweep(c, &t->table.sweep, name, values);
}

/* ---- The cells ---- */

/* False after giving an error, which says in which cell it arose. */
static bool fill_cell(Tabulation *t, size_t place)
{
    Operation *const op = t->op;
    const OddsTable *const table = &t->table;
    const size_t version = place % table->versions.count;
    const StringList values = sweep_combination(op->arena, &table->sweep, place / table->versions.count);
    StringList words = copy_of(op->arena, t->request->arguments);
    StringList settings = copy_of(op->arena, t->request->rules.settings);
    Text label = {.arena = op->arena};
    for (size_t i = 0; i < values.count; i++) {
        const char *const word =
            arena_format(op->arena, "%s=%s", table->sweep.names.items[i], values.items[i]);
        StringList *const list = t->is_setting.items[i] ? &settings : &words;
        PUSH(op->arena, *list, word);
        text_format(&label, "%s%s", i > 0 ? " " : "", word);
    }
    if (table->versions.count > 1)
        text_format(&label, "%s%s", values.count > 0 ? ", " : "", table->versions.items[version]);
    Question *const question = question_for(t, version, settings);
    Compilation *const home = question->c;
    RamrodStatus status = RAMROD_FAILED;
    OddsCell *const cell = &table->cells[place];
    if (question->module != NULL) {
        /* A need that is not met is an error of this cell alone. */
        question->c = compilation_within(home);
        op->progress.activity = RR_CALCULATING;
        op->progress.label = text_string(&label);
        op->progress.done = place;
        op->progress.total = table->sweep.combinations * table->versions.count;
        stop_if_cancelled(op->c);
        status = ask_question(question, words, &cell->odds);
    }
    if (status == RAMROD_NEGATIVE)
        cell->unmet = arena_text(op->arena, question->odds.error.message);
    if (status == RAMROD_FAILED) {
        add_hint(question->c, question->c->diagnostics.items[question->c->diagnostics.count - 1],
                 "this is for %s", text_string(&label));
        give_messages(op, question->c, GIVE_ERRORS);
    }
    question->c = home;
    return status != RAMROD_FAILED;
}

static RamrodStatus give_table(Operation *op, const RamrodOddsRequest *request, OddsTable *table)
{
    list_measures(op->arena, table);
    const GridChart chart = odds_grids(op->arena, table);
    if (request->formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, grids_text(op->arena, &chart));
    if (request->formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, heat_map_page(op->arena, &chart));
    if (request->formats[RAMROD_CSV])
        give_answer(op, RAMROD_CSV, odds_table_csv(op->arena, table));
    if (request->formats[RAMROD_JSON])
        give_json(op, odds_table_json(op->arena, table, &chart));
    return table->measures.count > 0 ? RAMROD_DONE : RAMROD_NEGATIVE;
}

RamrodStatus give_odds_table(Operation *op, const RamrodOddsRequest *request)
{
    Tabulation t = {op, request, .table = {.sweep.combinations = 1, .samples = request->samples}};
    OddsTable *const table = &t.table;
    const size_t versions = request->against != NULL ? 2 : 1;
    const Question *first = NULL;
    for (size_t version = 0; version < versions; version++) {
        const Question *const question = question_for(&t, version, word_list(request->rules.settings));
        if (question->module == NULL)
            return fail(op, question->c);
        first = first != NULL ? first : question;
        PUSH(op->arena, table->versions,
             version == 0 ? "as written" : arena_format(op->arena, "with %s", file_name(request->against)));
    }
    for (size_t i = 0; i < request->sweeps.count; i++)
        if (!read_one_sweep(&t, first, request->sweeps.items[i]))
            return fail(op, first->c);
    table->title = first->module->title;
    table->question = question_text(op->arena, request, word_list(request->arguments));
    table->cells = NEW_ARRAY(op->arena, OddsCell, table->sweep.combinations * versions);
    for (size_t place = 0; place < table->sweep.combinations * versions; place++)
        if (!fill_cell(&t, place))
            return RAMROD_FAILED;
    return give_table(op, request, table);
}
