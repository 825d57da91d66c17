/* The columns of a spreadsheet with the best guess at each, and the edit that makes a scenario read it. */
#include "layout/columns.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "support/files.h"
#include "support/paths.h"
#include "syntax/reader.h"

#include <string.h>

enum { SAMPLES = 3, MOST_COLUMNS = 200 };

typedef struct {
    Operation *op;
    const Ruleset *rules;
    const Source *scenario;
    const char *file; /* As the scenario would name it. */
    NodeList sides;   /* As its own text has them. */
    Sheet sheet;
} Matching;

static StringList samples_of(Arena *arena, const Sheet *sheet, size_t column)
{
    StringList samples = {0};
    for (size_t row = 0; row < sheet->rows.count && samples.count < SAMPLES; row++)
        if (sheet->rows.items[row].items[column].text[0] != '\0')
            PUSH(arena, samples, sheet->rows.items[row].items[column].text);
    return samples;
}

static RamrodStatus describe(const Matching *m)
{
    Arena *const arena = m->op->arena;
    const Match *const matches = guess_matches(arena, m->rules, &m->sheet);
    Json *const json = json_new(arena, JSON_KIND_OBJECT);
    Json *const columns = json_add_list(json, "columns"), *const fields = json_add_list(json, "fields");
    for (size_t i = 0; i < m->sheet.columns.count; i++) {
        Json *const column = json_add_object(columns, NULL);
        json_add_text(column, "heading", m->sheet.columns.items[i].heading.text);
        json_add_texts(column, "samples", samples_of(arena, &m->sheet, i));
        json_add_text(column, "use", matches[i].use);
        json_add_text(column, "measure", matches[i].measure);
    }
    EACH (const Field, field, family_of(m->rules, RR_FAMILY_UNIT)->fields) {
        if (!suits_a_column(field))
            continue;
        Json *const entry = json_add_object(fields, NULL);
        json_add_text(entry, "name", field->name.text);
        json_add_text(entry, "use", field_word(arena, field->name));
        json_add_flag(entry, "is_measured", is_measured(field));
    }
    StringList sides = {0};
    EACH (const Node, side, m->sides)
        PUSH(arena, sides, side->name.text);
    json_add_texts(json, "sides", sides);
    json_add_whole(json, "rows", (int64_t)m->sheet.rows.count);
    give_json(m->op, json);
    return RAMROD_DONE;
}

static bool is_a_use(const Matching *m, const char *use)
{
    bool found = false;
    for (ColumnRole role = 0; role != COLUMN_ROLES; role++)
        found = found || (role != COLUMN_FIELD && strcmp(role_word(role), use) == 0);
    EACH (const Field, field, family_of(m->rules, RR_FAMILY_UNIT)->fields)
        found = found || strcmp(field_word(m->op->arena, field->name), use) == 0;
    return found;
}

static RamrodStatus write_lines(const Matching *m, const RamrodColumnsRequest *request)
{
    Operation *const op = m->op;
    const size_t count = m->sheet.columns.count;
    if (request->uses.count != count || request->measures.count != count)
        return refuse(op, NULL, "%s has %zu columns, and each needs a use and a measure", m->file, count);
    Match *const matches = NEW_ARRAY(op->arena, Match, count);
    for (size_t i = 0; i < count; i++) {
        matches[i] = (Match){request->uses.items[i], request->measures.items[i]};
        if (!is_a_use(m, matches[i].use) ||
            (*matches[i].measure != '\0' && !is_unit_of_measure(matches[i].measure)))
            return refuse(op, NULL, "the column \"%s\" cannot be read like that",
                          m->sheet.columns.items[i].heading.text);
    }
    TextEdits edits = {.arena = op->arena, .source = m->scenario};
    EACH (const Node, side, m->sides) {
        bool is_wanted = false;
        EACH (const char, name, request->sides)
            is_wanted = is_wanted || strcmp(name_key(op->arena, name), side->name.key) == 0;
        if (is_wanted)
            write_units_from(&edits, side, m->file, &m->sheet, matches);
    }
    if (edits.edits.count == 0)
        return refuse(op, NULL, "this scenario has no such side");
    const TextEdit change = joined_edits(&edits);
    Json *const json = json_new(op->arena, JSON_KIND_OBJECT);
    json_add_whole(json, "first_line", span_position((Span){m->scenario, change.start, change.start}).line);
    json_add_whole(json, "last_line", span_position((Span){m->scenario, change.end, change.end}).line);
    json_add_text(json, "text", change.text);
    give_json(op, json);
    return RAMROD_DONE;
}

static NodeList own_sides(Arena *arena, const ResolvedRules *resolved)
{
    NodeList sides = {0};
    EACH (const SyntaxFile, file, resolved->files) {
        EACH (Node, node, file->declarations)
            if (file->source == resolved->header->span.source && node->kind == NODE_SIDE &&
                !has_flag(node, FLAG_DAMAGED))
                PUSH(arena, sides, node);
    }
    return sides;
}

static RamrodStatus match(Operation *op, const void *context)
{
    const RamrodColumnsRequest *const request = context;
    const RulesRequest wanted = rules_request(request->rules);
    /* The scenario's mistakes may be the very ones that matching the columns will mend. */
    Compilation *const trial = compilation_within(op->c);
    const Ruleset *const rules = analyse_rules(trial, &wanted, NULL);
    if (rules == NULL)
        return fail(op, trial);
    Matching m = {.op = op,
                  .rules = rules,
                  .scenario = rules->resolved->header->span.source,
                  .file = request->roster,
                  .sides = own_sides(op->arena, rules->resolved)};
    const Node *entry = NULL;
    EACH (const Node, side, m.sides)
        entry = entry != NULL ? entry : find_units_from(side, m.file);
    if (m.sides.count == 0 || (entry != NULL && rules->is_sound && request->sides.count == 0))
        return RAMROD_NEGATIVE;

    const char *const scenario = m.scenario->path;
    const char *const path =
        arena_format(op->arena, "%.*s%s", (int)(file_name(scenario) - scenario), scenario, m.file);
    size_t length = 0;
    const char *const bytes = read_source_file(op->c, path, (Span){0}, &length);
    const Source *const source = bytes != NULL ? source_from_bytes(op->c, path, bytes, length) : NULL;
    if (source != NULL)
        m.sheet = preview_sheet(op->c, source, entry != NULL ? entry->items : (NodeList){0});
    if (m.sheet.rows.count == 0)
        return fail(op, op->c);
    if (m.sheet.columns.count > MOST_COLUMNS)
        return refuse(op, NULL, "%s has too many columns to match: the limit is %d", path, MOST_COLUMNS);
    return request->sides.count == 0 ? describe(&m) : write_lines(&m, request);
}

const RamrodResult *ramrod_columns(const RamrodHost *host, const RamrodColumnsRequest *request)
{
    return run_operation(host, match, request);
}
