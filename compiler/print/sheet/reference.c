/* The body of the quick reference: the turn, the procedures with their tables and charts, and the special
 * rules. */
#include "print/english/words.h"
#include "print/sheet/parts.h"

#include <string.h>

bool is_wide(Html contents)
{
    return strstr(contents, "class=\"scroll wide\"") != NULL;
}

void add_section(Text *out, Html heading, Html contents)
{
    if (*contents != '\0')
        text_format(out, "<section><h2>%s</h2>\n%s</section>\n", heading, contents);
}

/* In the scenario's own pages, all is the scenario's. */
static Html title_of(Printout *printout, const Node *declaration)
{
    const Node *const changer = declaration->changed_by;
    const bool is_home =
        changer != NULL && changer->kind == NODE_SCENARIO && is_in_scenario(printout, declaration);
    return marked(printout, is_home ? NULL : changer, heading_html(printout->arena, declaration->name));
}

/* A short entry runs on from its heading. */
static Html article(Printout *printout, const Node *declaration, Html contents)
{
    const bool is_brief = strstr(contents, "<table") == NULL;
    return arena_format(printout->arena, "<article%s><h3>%s</h3>\n%s</article>\n",
                        is_brief ? " class=\"brief\"" : "", title_of(printout, declaration), contents);
}

Html special_rules_html(Printout *printout, bool of_scenario)
{
    Text out = {.arena = printout->arena};
    EACH (const Node, node, printout->rules->resolved->declarations) {
        if ((node->kind == NODE_RULE || node->kind == NODE_SPECIAL) && !is_unused(printout, node) &&
            is_in_scenario(printout, node) == of_scenario)
            text_add(&out, article(printout, node, rule_html(printout, node)));
    }
    return text_string(&out);
}

static Html cell_html(WordingContext *wording, const Node *cell)
{
    const Html words =
        cell->kind == NODE_NONE ? "–" : capitalised(wording->arena, pattern_words(wording, cell));
    return marked(wording->printout, changer_within(cell, wording->declaration), words);
}

/* A heading such as `column or block` is a condition to the parser. */
static Html chart_heading_html(WordingContext *wording, const Node *cell)
{
    if (cell->kind != NODE_BINARY || cell->op != OP_OR)
        return cell_html(wording, cell);
    return phrase(wording, "%s or %s", chart_heading_html(wording, cell->subject),
                  pattern_words(wording, cell->value));
}

/* Of its longest word, since a cell may wrap. */
static size_t chart_column_width(WordingContext *wording, NodeList rows, size_t column)
{
    size_t width = 0;
    EACH (const Node, row, rows) {
        for (Html word = chart_heading_html(wording, row->items.items[column]); *word != '\0';
             word += *word == ' ') {
            const size_t length = strcspn(word, " "),
                         shown = shown_length(arena_copy(wording->arena, word, length));
            width = shown > width ? shown : width;
            word += length;
        }
    }
    return width + strlen("| |");
}

/* The columns from `first` up to `end`, after the one that heads the rows. */
static void add_chart_part(Text *out, WordingContext *wording, size_t first, size_t end, bool spans_page)
{
    const Node *const chart = wording->declaration;
    const NodeList rows = chart->body->items;
    const bool has_columns = chart->items.count > 1;
    const Html down = heading_html(wording->arena, chart->items.items[0]->name);
    text_format(out, "<div class=\"scroll%s\"><table class=\"chart\"><thead><tr>", spans_page ? " wide" : "");
    if (has_columns) {
        text_format(out, "<th rowspan=\"2\">%s</th><th colspan=\"%zu\">%s</th></tr><tr>", down, end - first,
                    heading_html(wording->arena, chart->items.items[1]->name));
        for (size_t i = first; i < end; i++)
            text_format(out, "<th>%s</th>", chart_heading_html(wording, rows.items[0]->items.items[i]));
    } else {
        text_format(out, "<th>%s</th><th>Result</th>", down);
    }
    text_add(out, "</tr></thead>\n");
    for (size_t row = has_columns; row < rows.count; row++) {
        const NodeList cells = rows.items[row]->items;
        if (!has_columns && cells.items[0]->kind == NODE_BLANK)
            continue;
        text_format(out, "<tr><th>%s</th>", chart_heading_html(wording, cells.items[0]));
        for (size_t i = first; i < end; i++)
            text_format(out, "<td>%s</td>", cell_html(wording, cells.items[i]));
        text_add(out, "</tr>\n");
    }
    text_add(out, "</table></div>");
}

static Html chart_html(WordingContext *wording, const Node *chart)
{
    Text out = {.arena = wording->arena};
    const NodeList rows = chart->body->items;
    const size_t count = rows.items[0]->items.count, heading_width = chart_column_width(wording, rows, 0) +
                                                                     strlen(chart->items.items[0]->name.text);
    for (size_t first = 1, end = 1; first < count; first = end) {
        size_t width = heading_width;
        do
            width += chart_column_width(wording, rows, end++);
        while (end < count && width + chart_column_width(wording, rows, end) < PAGE_WIDTH * 4 / 5);
        add_chart_part(&out, wording, first, end, width >= COLUMN_WIDTH);
    }
    return text_string(&out);
}

static Html table_html(WordingContext *wording, const Node *table)
{
    declare_local(wording, table->value->name);
    note_locals(wording, table->body);
    const Html needs = needs_html(wording, table->body);
    const Html dice = marked(wording->printout, changer_within(table->value->value, table),
                             value_words(wording, table->value->value));
    const Html modifiers = modifiers_html(wording, table->value);
    return phrase(wording, "%s%s%s", needs,
                  *modifiers == '\0'
                      ? ""
                      : phrase(wording, "<div class=\"roll\"><b>Roll %s</b>%s</div>", dice, modifiers),
                  rows_html(wording, *modifiers == '\0' ? capitalised(wording->arena, dice) : "Score",
                            &table->body->items, NULL));
}

/* What a procedure works out for itself, unless it is told. */
static Html defaults_html(WordingContext *wording, const Node *procedure)
{
    Text out = {.arena = wording->arena};
    EACH (const Node, parameter, procedure->items) {
        const Node *const value = parameter->value;
        if (value == NULL || value->kind == NODE_FLAG)
            continue;
        const Node *const changer = changer_within(parameter, procedure);
        const bool is_distance = value->kind == NODE_CALL && strcmp(value->name.key, "distance") == 0;
        if (!must_be_spelt(wording, parameter) && (procedure->prose != NULL || is_distance))
            continue;
        Html words = value_words(wording, value);
        const char *const verb = skip_prefix(&words, "whether ")  ? "applies if"
                                 : is_plural(parameter->name.key) ? "are"
                                                                  : "is";
        text_format(&out, "<div class=\"step\">%s %s %s%s.</div>\n",
                    marked(wording->printout, changer, heading_html(wording->arena, parameter->name)), verb,
                    words, value->kind == NODE_CALL ? "" : ", unless stated");
    }
    return text_string(&out);
}

static Html formula_html(WordingContext *wording, const Node *node)
{
    const Node *const changer = changer_within(node->value, node);
    const bool is_value = node->kind != NODE_PROCEDURE;
    if (!is_value && node->prose != NULL && !must_be_spelt(wording, node->value))
        return "";
    Html words = value_words(wording, node->value);
    if (starts_with(words, "whether "))
        words = phrase(wording, "this holds if %s", words + strlen("whether "));
    return phrase(wording, !is_value && node->prose != NULL ? "<small>%s.</small>" : "%s.",
                  marked(wording->printout, changer, capitalised(wording->arena, words)));
}

static bool is_term(const Node *node)
{
    return node->kind == NODE_LET || node->kind == NODE_SETTING ||
           (node->kind == NODE_PROCEDURE && node->body == NULL);
}

static Html term_html(WordingContext *wording, const Node *node)
{
    const Html formula = formula_html(wording, node), prose = prose_html(wording->printout, node->prose);
    const Html modifiers = node->kind == NODE_LET ? modifiers_html(wording, node) : "";
    const bool is_value = node->kind != NODE_PROCEDURE;
    return phrase(wording, "<div class=\"term\"><b>%s:</b> %s %s%s</div>\n",
                  title_of(wording->printout, node), is_value ? formula : prose, is_value ? prose : formula,
                  modifiers);
}

static Html topic_html(Printout *printout, const Node *node)
{
    WordingContext wording = wording_in(printout, node, node);
    if (is_term(node))
        return term_html(&wording, node);
    Text out = {.arena = printout->arena};
    add_paragraph(&out, printout, node->prose);
    text_add(&out, defaults_html(&wording, node));
    text_add(&out, node->kind == NODE_CHART   ? chart_html(&wording, node)
                   : node->kind == NODE_TABLE ? table_html(&wording, node)
                                              : body_html(&wording, node->body));
    if (node->kind == NODE_EACH_TURN)
        return text_string(&out);
    text_add(&out, see_also_html(&wording));
    return article(printout, node, text_string(&out));
}

void write_topics(Printout *printout)
{
    for (bool wrote = true; wrote;) {
        wrote = false;
        EACH (Topic, topic, printout->topics) {
            if (topic->is_wanted && topic->html == NULL) {
                topic->html = topic_html(printout, topic->node);
                wrote = true;
            }
        }
    }
}

/* ---- Laying the topics out. Each is taken once, by the first heading that it fits. ---- */

typedef bool TopicTest(const Topic *topic, const Node *phase);

static Html take_topics(Printout *printout, TopicTest *test, const Node *phase)
{
    Text articles = {.arena = printout->arena}, terms = articles;
    EACH (Topic, topic, printout->topics) {
        if (topic->html != NULL && test(topic, phase)) {
            text_add(is_term(topic->node) ? &terms : &articles, topic->html);
            topic->html = NULL;
        }
    }
    return arena_format(printout->arena, "%s%s", text_string(&articles), text_string(&terms));
}

static bool is_the_turn(const Topic *topic, const Node *phase)
{
    (void)phase;
    return topic->node->kind == NODE_EACH_TURN;
}

static bool holds_phases(const Topic *topic, const Node *phase)
{
    (void)phase;
    return topic->phase == topic->node;
}

/* Formulas serve many phases, so they are kept together. */
static bool is_definition(const Topic *topic, const Node *phase)
{
    (void)phase;
    return is_term(topic->node) && topic->node->kind != NODE_SETTING && strstr(topic->html, "<table") == NULL;
}

static bool is_of_phase(const Topic *topic, const Node *phase)
{
    return topic->phase != NULL && topic->phase->kind == NODE_PHASE && !is_definition(topic, phase) &&
           strcmp(topic->phase->name.key, phase->name.key) == 0;
}

static bool is_of_a_rule(const Topic *topic, const Node *phase)
{
    (void)phase;
    return topic->phase != NULL && (topic->phase->kind == NODE_RULE || topic->phase->kind == NODE_SPECIAL);
}

static bool is_no_rule(const Topic *topic, const Node *phase)
{
    return !is_of_a_rule(topic, phase) && !is_definition(topic, phase);
}

static bool is_wide_chart(const Topic *topic, const Node *phase)
{
    (void)phase;
    return is_wide(topic->html);
}

static bool is_of_scenario(const Topic *topic, const Node *phase)
{
    return has_flag(topic->node, FLAG_IN_SCENARIO) && !is_the_turn(topic, phase);
}

Html turn_sequence_html(Printout *printout)
{
    Text contents = {.arena = printout->arena};
    text_add(&contents, take_topics(printout, is_the_turn, NULL));
    text_add(&contents, take_topics(printout, holds_phases, NULL));
    if (contents.length > 0 && printout->rules->last_turn != RR_NONE)
        text_format(&contents, "<p>The game lasts %d turn%s.</p>", printout->rules->last_turn,
                    rr_plural(printout->rules->last_turn));
    EACH (const Member, game, family_of(printout->rules, RR_FAMILY_GAME)->members) {
        const Html values = starting_values_html(printout, game);
        if (*values != '\0')
            text_format(&contents, "<p><b>At the start:</b> %s.</p>", values);
    }
    return text_string(&contents);
}

typedef struct {
    Text *out;
    Printout *printout;
} PhaseWriter;

static bool add_phase(void *context, const Node *node)
{
    const PhaseWriter *const writer = context;
    if (node->kind == NODE_PHASE)
        add_section(writer->out, heading_html(writer->printout->arena, node->name),
                    take_topics(writer->printout, is_of_phase, node));
    return false;
}

Html wide_charts_html(Printout *printout)
{
    return take_topics(printout, is_wide_chart, NULL);
}

void add_procedures(Text *out, Printout *printout, Html special_rules)
{

    const size_t start = out->length;
    EACH (const Topic, topic, printout->topics)
        find_node(topic->node, add_phase, &(PhaseWriter){out, printout});
    add_section(out, out->length > start ? "Other rules" : "Rules of play",
                take_topics(printout, is_no_rule, NULL));
    add_section(
        out, "Special rules",
        arena_format(printout->arena, "%s%s", special_rules, take_topics(printout, is_of_a_rule, NULL)));
    add_section(out, "Terms", take_topics(printout, is_definition, NULL));
}

void add_scenario_rules(Text *out, Printout *printout, Html special_rules)
{
    if (printout->own_rules != NULL)
        return;
    add_section(
        out, "Scenario rules",
        arena_format(printout->arena, "%s%s", special_rules, take_topics(printout, is_of_scenario, NULL)));
}
