/* Asks the same question in each cell of a table. The rules are compiled again only for another setting. */
#include "ops/odds_table.h"

#include "ops/odds_question.h"
#include "ops/odds_values.h"
#include "support/files.h"
#include "support/paths.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Operation *op;
    const RamrodOddsRequest *request;
    OddsTable table;
    LIST(bool) is_setting;      /* By swept name. */
    Table questions;            /* By version and settings. */
    Compilation *first_failure; /* That of the first cell in which the rules went wrong. */
} Tabulation;

static StringList copy_of(Arena *arena, RamrodWords words)
{
    StringList copy = {0};
    for (size_t i = 0; i < words.count; i++)
        PUSH(arena, copy, words.items[i]);
    return copy;
}

/* Of two versions, the first is the one beside the rules, or else the second has the variant. */
static bool is_the_other(const Tabulation *t, size_t version)
{
    return version == 0 && t->request->beside.rules.path != NULL;
}

static bool is_swept(Arena *arena, StringList swept, const char *setting)
{
    EACH (const char, other, swept) {
        if (strcmp(assigned_key(arena, other), assigned_key(arena, setting)) == 0)
            return true;
    }
    return false;
}

/* It has no module if there was an error. */
static Question *question_for(Tabulation *t, size_t version, StringList swept)
{
    Arena *const arena = t->op->arena;
    Text key = {.arena = arena};
    text_format(&key, "%zu", version);
    EACH (const char, setting, swept)
        text_format(&key, "\n%s", setting);
    Question *question = table_get(&t->questions, text_string(&key));
    if (question != NULL)
        return question;
    const RamrodVersion given =
        is_the_other(t, version) ? t->request->beside : (RamrodVersion){.rules = t->request->rules};
    RulesRequest rules = {given.rules.path, copy_of(arena, given.rules.variants), {0}};
    EACH (const char, setting, word_list(given.rules.settings)) {
        if (!is_swept(arena, swept, setting))
            PUSH(arena, rules.settings, setting);
    }
    EACH (const char, setting, swept)
        PUSH(arena, rules.settings, setting);
    if (version > 0 && t->request->against != NULL)
        PUSH(arena, rules.variants, t->request->against);
    Compilation *const files = compilation_within(t->op->c);
    for (size_t i = 0; i < given.overlay.count; i++) {
        const RamrodFile file = given.overlay.items[i];
        overlay_file(files, file.path, file.bytes, file.length);
    }
    question = NEW(arena, Question);
    prepare_question(question, t->op, files, t->request, rules);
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

static const char *failure_text(Arena *arena, const Diagnostic *error)
{
    const Span span = error->span;
    if (span.source == NULL)
        return arena_format(arena, "the rules go wrong: %s", error->message);
    return arena_format(arena, "the rules go wrong at line %d of %s: %s", span_position(span).line,
                        file_name(span.source->path), error->message);
}

/* False after giving an error, which says in which cell it arose. */
static bool fill_cell(Tabulation *t, size_t place)
{
    Operation *const op = t->op;
    const OddsTable *const table = &t->table;
    const size_t version = place % table->versions.count;
    const StringList values = sweep_combination(op->arena, &table->sweep, place / table->versions.count);
    StringList words = copy_of(op->arena, t->request->arguments);
    StringList settings = {0};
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
    Compilation *const c = question->c;
    question->c = home;
    if (status != RAMROD_FAILED)
        return true;
    Diagnostic *const error = c->diagnostics.items[c->diagnostics.count - 1];
    add_hint(c, error, "this is for %s", text_string(&label));
    if (question->odds.status != RR_ODDS_FAILED) {
        give_messages(op, c, GIVE_ERRORS);
        return false;
    }
    cell->unmet = failure_text(op->arena, error);
    t->first_failure = t->first_failure != NULL ? t->first_failure : c;
    return true;
}

static RamrodStatus give_table(Operation *op, const RamrodOddsRequest *request, OddsTable *table)
{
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

static const char *version_name(const Tabulation *t, size_t version, const Question *question)
{
    const RamrodOddsRequest *const request = t->request;
    if (is_the_other(t, version))
        return request->beside.name != NULL ? request->beside.name : request->beside.rules.path;
    if (version == 0 || request->against == NULL)
        return "as written";
    Arena *const arena = t->op->arena;
    const char *const identity = file_identity(arena, request->against);
    const char *title = file_name(request->against);
    EACH (const SyntaxFile, file, question->rules->resolved->files) {
        if (strcmp(file_identity(arena, file->source->path), identity) == 0)
            title = file->header->name.text;
    }
    return arena_format(arena, "with %s", title);
}

RamrodStatus give_odds_table(Operation *op, const RamrodOddsRequest *request)
{
    Tabulation t = {op, request, .table = {.sweep.combinations = 1, .samples = request->samples}};
    OddsTable *const table = &t.table;
    const size_t versions = request->against != NULL || request->beside.rules.path != NULL ? 2 : 1;
    const Question *first = NULL;
    for (size_t version = 0; version < versions; version++) {
        const Question *const question = question_for(&t, version, (StringList){0});
        if (question->module == NULL)
            return fail(op, question->c);
        first = first != NULL || is_the_other(&t, version) ? first : question;
        PUSH(op->arena, table->versions, version_name(&t, version, question));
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
    list_measures(op->arena, table);
    return table->measures.count == 0 && t.first_failure != NULL ? fail(op, t.first_failure)
                                                                 : give_table(op, request, table);
}
