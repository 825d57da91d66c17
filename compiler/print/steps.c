/* Statements in words. Where the author has described a procedure in prose, only the steps that a player
 * would still look up are spelt out: its dice and what they decide, its choices, any figure that the prose
 * does not give, and whatever a variant has changed. */
#include "print/words.h"

#include <string.h>

enum { LONGEST_RUN_ON = 110 };

static Html statement_words(Voice *voice, const Node *node, bool is_selective);

/* ---- Which steps are told ---- */

static bool is_diced(void *context, const Node *node)
{
    const Voice *const voice = context;
    if (node->kind == NODE_CALL) {
        const Topic *const topic = table_get(&voice->printout->procedures, node->name.key);
        return topic != NULL ? topic->node->kind != NODE_PROCEDURE : strcmp(node->name.key, "draw") == 0;
    }
    return node->kind == NODE_DICE || node->kind == NODE_ROLL ||
           (node->kind == NODE_NAME && table_get(&voice->diced, node->name.key) != NULL);
}

static bool note_local(void *context, const Node *node)
{
    Voice *const voice = context;
    if (node->kind != NODE_LET && node->kind != NODE_ROLL && node->kind != NODE_CHOOSE)
        return false;
    declare_local(voice, node->name);
    if (node->kind == NODE_ROLL || (node->kind == NODE_LET && any_node(node->value, is_diced, voice)))
        table_put(voice->arena, &voice->diced, node->name.key, voice);
    return false;
}

static bool is_looked_up(void *context, const Node *node)
{
    const bool is_named = node->kind == NODE_LET || node->kind == NODE_ROLL;
    return node->kind == NODE_PHASE || node->kind == NODE_OPTION || node->prose != NULL ||
           (is_named && is_modified(context, node)) || is_diced(context, node);
}

static bool is_outcome(const Voice *voice, const Node *node)
{
    return node->kind == NODE_RESULT && node->value->kind == NODE_NAME &&
           table_get(&voice->locals, node->value->name.key) == NULL;
}

static bool leads_to_dice(const Voice *voice, const Node *node)
{
    const Node *const call = node->kind == NODE_RESULT ? node->value : node;
    const Topic *const topic =
        call->kind == NODE_CALL ? table_get(&voice->printout->procedures, call->name.key) : NULL;
    return topic != NULL && topic->rolls;
}

static bool needs_telling(Voice *voice, const Node *node)
{
    return node != NULL &&
           (any_node(node, is_looked_up, voice) || changer_within(node, voice->declaration) != NULL ||
            figures_told(voice, voice->prose, node, 2) == FIGURES_UNTOLD);
}

static bool sets_what_is_mentioned(void *context, const Node *node)
{
    const Voice *const voice = context;
    const Node *const named = node->kind == NODE_ASSIGN ? node->subject : node;
    const bool sets = node->kind == NODE_LET || node->kind == NODE_CHOOSE ||
                      (node->kind == NODE_ASSIGN && named->kind == NODE_NAME);
    return sets && table_get(&voice->mentioned, named->name.key) != NULL;
}

/* `let band = band(...)` and `result losses` tell a player nothing. */
static bool goes_without_saying(const Voice *voice, const Node *node, bool is_last)
{
    if (node->kind == NODE_LET)
        return node->value->kind == NODE_CALL && strcmp(node->value->name.key, "band") == 0 &&
               strcmp(node->name.key, "band") == 0 && !is_modified(voice, node);
    return is_last && node->kind == NODE_RESULT && node->value->kind == NODE_NAME && !is_outcome(voice, node);
}

static bool is_told(Voice *voice, const Node *node, const Node *before)
{
    if (is_outcome(voice, node) && before != NULL && before->kind == NODE_IF)
        return needs_telling(voice, before);
    return needs_telling(voice, node) || leads_to_dice(voice, node) ||
           any_node(node, sets_what_is_mentioned, voice);
}

/* ---- Blocks ---- */

static bool is_laid_out(Html words)
{
    return strstr(words, "<ul") != NULL || strstr(words, "<table") != NULL || strstr(words, "<div") != NULL;
}

static bool is_compound(const Node *node)
{
    return node->body != NULL || node->kind == NODE_ON || node->kind == NODE_CHOOSE;
}

static bool ends_with_result(const Node *node)
{
    const NodeList *const body = node->kind == NODE_IF && node->otherwise == NULL ? &node->body->items : NULL;
    return body != NULL && body->count > 0 && body->items[body->count - 1]->kind == NODE_RESULT;
}

/* The words for each of the first `count` statements, or NULL for one left out. They are found from the last
 * to the first, so that a value is explained if a later step mentions it. */
static Html *each_statement(Voice *voice, const Node *block, size_t count, bool is_selective)
{
    Html *const words = NEW_ARRAY(voice->arena, Html, count + 1);
    const bool is_body = block == voice->declaration->body;
    for (size_t i = count; i-- > 0;) {
        const Node *const node = block->items.items[i], *const before =
                                                            i > 0 ? block->items.items[i - 1] : NULL;
        const bool is_last = i + 1 == block->items.count;
        if (node->kind == NODE_NEED ||
            (!voice->printout->in_full && goes_without_saying(voice, node, is_body && is_last && i > 0)) ||
            (is_selective && !is_told(voice, node, before)))
            continue;
        words[i] = statement_words(voice, node, is_selective);
        if (is_last && node->kind == NODE_RESULT && before != NULL && ends_with_result(before) &&
            (!is_selective || needs_telling(voice, before)))
            words[i] = phrase(voice, "otherwise %s", words[i]);
    }
    return words;
}

static Html sentence(const Voice *voice, Html words)
{
    const size_t length = strlen(words);
    const bool is_closed = is_laid_out(words) || length == 0 || strchr(".!?", words[length - 1]) != NULL;
    return phrase(voice, "%s%s", capitalised(voice->arena, words), is_closed ? "" : ".");
}

/* A few plain steps run on in one sentence; more become a list. */
static Html some_steps(Voice *voice, const Node *block, size_t count, bool is_selective)
{
    const Html *const words = each_statement(voice, block, count, is_selective);
    Text run_on = {.arena = voice->arena}, list = run_on;
    size_t told = 0;
    bool can_run_on = true, follows_compound = false;
    for (size_t i = 0; i < count; i++) {
        if (words[i] == NULL)
            continue;
        can_run_on &= !follows_compound && !is_laid_out(words[i]);
        follows_compound = is_compound(block->items.items[i]);
        text_format(&run_on, "%s%s", told++ == 0 ? "" : "; ", words[i]);
        text_format(&list, "<li>%s</li>", sentence(voice, words[i]));
    }
    if (told <= 1 || (can_run_on && run_on.length <= LONGEST_RUN_ON))
        return text_string(&run_on);
    return phrase(voice, "<ul>%s</ul>", text_string(&list));
}

static Html block_words(Voice *voice, const Node *block, bool is_selective)
{
    if (block->kind != NODE_BLOCK)
        return statement_words(voice, block, is_selective);
    const Html words = some_steps(voice, block, block->items.count, is_selective);
    return *words != '\0' ? words : is_selective ? "as described" : "nothing";
}

static Html introduced(const Voice *voice, Html opening, Html steps)
{
    return phrase(voice, "%s%s%s", opening, is_laid_out(steps) ? ": " : ", ", steps);
}

/* A phase, option or row: its own prose, and such steps as that leaves to be told. */
static Html described(Voice *voice, const Node *node, size_t count)
{
    const char *const outer = voice->prose;
    voice->prose = voice->printout->in_full ? NULL : node->prose;
    const Html steps = some_steps(voice, node->body, count, voice->prose != NULL);
    voice->prose = outer;
    return phrase(voice, "%s%s%s", prose_html(voice->printout, node->prose), node->prose != NULL ? " " : "",
                  sentence(voice, steps));
}

static Html marked_if_new(Voice *voice, const Node *node, Html words)
{
    const bool is_new = node->changed_by != voice->declaration->changed_by;
    return marked(voice->printout, is_new ? node->changed_by : NULL, words);
}

/* ---- Statements ---- */

static Html outcome_words(Voice *voice, const Node *value)
{
    return phrase(voice, "<b>%s</b>", value_words(voice, value));
}

static bool is_condition(const Node *value)
{
    return value->kind == NODE_IS || value->kind == NODE_IS_IN || value->kind == NODE_HAS ||
           (value->kind == NODE_BINARY && value->op >= OP_EQUAL) ||
           (value->kind == NODE_UNARY && value->op == OP_NOT);
}

static Html result_words(Voice *voice, const Node *node)
{
    const Node *const value = node->value;
    if (is_outcome(voice, node) || value->kind == NODE_FLAG)
        return outcome_words(voice, value);
    if (leads_to_dice(voice, node))
        return order_words(voice, value);
    if (is_condition(value))
        return phrase(voice, "%s if %s", voice->diced.count > 0 ? "success" : "this holds",
                      condition_words(voice, value, true));
    return phrase(voice, "the result is %s", value_words(voice, value));
}

static Html assignment_words(Voice *voice, const Node *node)
{
    const Node *const target = node->subject, *const value = node->value;
    if (target->kind == NODE_DOT && strcmp(target->name.key, "at") == 0) {
        const Html where = value_words(voice, value);
        return phrase(voice, "move %s %s%s", value_words(voice, target->subject),
                      strncmp(where, "as far", strlen("as far")) == 0 ? "" : "to ", where);
    }
    if (target->kind == NODE_DOT && value->kind == NODE_FLAG)
        return phrase(voice, "%s %s “%s”", value->number ? "mark" : "unmark",
                      value_words(voice, target->subject), name_html(voice->arena, target->name));
    const Html changed = value_words(voice, target), amount = value_words(voice, value);
    if (node->op == OP_SET)
        return phrase(voice, "set %s to %s", changed, amount);
    return phrase(voice, node->op == OP_ADD ? "add %s to %s" : "take %s off %s", amount, changed);
}

static Html naming_words(Voice *voice, const Node *node)
{
    const Html modifiers = modifiers_html(voice, node);
    const Html name = name_html(voice->arena, node->name), value = value_words(voice, node->value);
    const Html words = node->kind == NODE_ROLL ? phrase(voice, "<b>%s: roll %s</b>", name, value)
                       : *modifiers != '\0'    ? phrase(voice, "<b>%s</b> = %s", name, value)
                                               : phrase(voice, "%s = %s", name, value);
    const Html line = marked(voice->printout, changer_within(node->value, voice->declaration), words);
    return *modifiers == '\0'
               ? line
               : phrase(voice, "<div class=\"roll\">%s%s</div>", capitalised(voice->arena, line), modifiers);
}

static Html test_words(Voice *voice, const Node *condition)
{
    return marked(voice->printout, changer_within(condition, voice->declaration),
                  condition_words(voice, condition, true));
}

static Html with_otherwise(Voice *voice, const Node *node, Html words, const char *joint, bool is_selective)
{
    if (node->otherwise == NULL)
        return words;
    const Html otherwise = block_words(voice, node->otherwise, is_selective);
    if (!is_laid_out(words))
        return introduced(voice, phrase(voice, "%s; %s", words, joint), otherwise);
    return phrase(voice, "%s<div>%s</div>", words, sentence(voice, introduced(voice, joint, otherwise)));
}

static Html branch_words(Voice *voice, const Node *node, bool is_selective)
{
    const bool tells_all = !is_selective || needs_telling(voice, node->condition) || node->otherwise != NULL;
    const Html steps = block_words(voice, node->body, !tells_all);
    const Html words = introduced(voice, phrase(voice, "if %s", test_words(voice, node->condition)), steps);
    return with_otherwise(voice, node, words, "otherwise", false);
}

/* The `can volley(u)` of a loop or choice whose one step is that same call. */
static bool only_asks_leave(const Node *node)
{
    return node->condition != NULL && node->condition->kind == NODE_CAN && node->body != NULL &&
           node->body->items.count == 1 && node_equal(node->condition->value, node->body->items.items[0]);
}

static Html loop_words(Voice *voice, const Node *node, bool is_selective)
{
    const Html members = only_asks_leave(node)
                             ? phrase(voice, "%s that can", value_words(voice, node->value))
                             : selection_words(voice, node->name, node->value, node->condition);
    const char *const outer = voice->focus;
    table_put(voice->arena, &voice->mentioned, node->name.key, NULL);
    declare_local(voice, node->name);
    voice->focus = node->name.key;
    const Html steps = block_words(voice, node->body, is_selective && !needs_telling(voice, node->condition));
    voice->focus = outer;
    const bool is_named = table_get(&voice->mentioned, node->name.key) != NULL;
    return introduced(voice,
                      is_named
                          ? phrase(voice, "for each %s of %s", name_html(voice->arena, node->name), members)
                          : phrase(voice, "for each of %s", members),
                      steps);
}

static Html options_html(Voice *voice, const Node *choice)
{
    Text out = {.arena = voice->arena};
    text_add(&out, "<table class=\"options\">");
    EACH (const Node, option, choice->items) {
        text_format(&out, "<tr><th>%s</th><td>%s",
                    marked_if_new(voice, option, heading_html(voice->arena, option->name)),
                    described(voice, option, option->body->items.count));
        if (option->condition != NULL)
            text_format(&out, " <small>Only if %s.</small>", test_words(voice, option->condition));
        text_add(&out, "</td></tr>\n");
    }
    return phrase(voice, "%s</table>", text_string(&out));
}

static bool only_moves_there(const Node *choice)
{
    const Node *const step =
        choice->body != NULL && choice->body->items.count == 1 ? choice->body->items.items[0] : NULL;
    return step != NULL && step->kind == NODE_ASSIGN && step->subject->kind == NODE_DOT &&
           step->value->kind == NODE_NAME && strcmp(step->value->name.key, choice->name.key) == 0 &&
           choice->value->kind == NODE_CALL && choice->value->items.count > 0 &&
           node_equal(choice->value->items.items[0], step->subject->subject);
}

static Html choice_words(Voice *voice, const Node *node, bool is_selective)
{
    const Node *const side = node->subject;
    const bool is_own =
        side->kind == NODE_NAME ||
        (side->kind == NODE_DOT && strcmp(side->name.key, "side") == 0 && side->subject->kind == NODE_NAME);
    const bool is_obvious =
        is_own && (side->kind == NODE_NAME
                       ? false
                       : voice->focus != NULL && strcmp(side->subject->name.key, voice->focus) == 0);
    const bool may = (node->flags & FLAG_MAY) != 0;
    const Html chooses =
        is_obvious ? (may ? "you may choose" : "choose")
                   : phrase(voice, "%s %s", value_words(voice, side), may ? "may choose" : "chooses");
    const Html name = name_html(voice->arena, node->name);
    if (node->value == NULL)
        return with_otherwise(voice, node,
                              phrase(voice, "%s one %s:%s", chooses, name, options_html(voice, node)),
                              "failing that", false);
    const bool has_steps = node->body != NULL && !only_moves_there(node);
    const Html steps = has_steps ? block_words(voice, node->body, is_selective) : NULL;
    const Html offer =
        selection_words(voice, node->name, node->value, only_asks_leave(node) ? NULL : node->condition);
    const bool is_single =
        strncmp(offer, "a ", strlen("a ")) == 0 || strncmp(offer, "any ", strlen("any ")) == 0;
    const Html words = !is_single ? phrase(voice, "%s %s from %s", chooses, name, offer)
                       : has_steps || node->body == NULL ? phrase(voice, "%s %s (%s)", chooses, name, offer)
                                                         : phrase(voice, "%s %s", chooses, offer);
    return with_otherwise(voice, node, has_steps ? phrase(voice, "%s, then %s", words, steps) : words,
                          "failing that", false);
}

Html rows_html(Voice *voice, Html heading, const NodeList *rows, const Node *otherwise)
{
    Text out = {.arena = voice->arena};
    text_format(&out, "<table class=\"rows\"><thead><tr><th>%s</th><th>Result</th></tr></thead>\n", heading);
    EACH (const Node, row, *rows) {
        if (row->kind != NODE_ROW)
            continue;
        const NodeList *const steps = &row->body->items;
        const Node *const last = steps->count == 0 ? NULL : steps->items[steps->count - 1];
        const bool has_outcome = last != NULL && is_outcome(voice, last);
        const Html effect = described(voice, row, steps->count - has_outcome);
        const Html patterns = capitalised(voice->arena, list_words(voice, &row->items, 0, " or "));
        text_format(&out, "<tr><th>%s</th><td>", marked_if_new(voice, row, patterns));
        if (has_outcome)
            text_format(&out, "%s ", sentence(voice, outcome_words(voice, last->value)));
        text_format(&out, "%s</td></tr>\n", *effect == '\0' && !has_outcome ? "No effect." : effect);
    }
    if (otherwise != NULL)
        text_format(&out, "<tr><th>Otherwise</th><td>%s</td></tr>\n",
                    sentence(voice, block_words(voice, otherwise, false)));
    return phrase(voice, "%s</table>", text_string(&out));
}

static Html saying_words(const Voice *voice, const Node *node)
{
    Text out = {.arena = voice->arena};
    for (const char *letter = node->name.text; *letter != '\0'; letter++)
        text_add_bytes(&out, letter, *letter != '{' && *letter != '}');
    return phrase(voice, "“%s”", prose_html(voice->printout, text_string(&out)));
}

static Html plain_statement_words(Voice *voice, const Node *node)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        return assignment_words(voice, node);
    case NODE_BREAK:
        return "go no further with this";
    case NODE_STOP:
        return "do nothing more";
    case NODE_RESULT:
        return result_words(voice, node);
    case NODE_REMOVE:
        return phrase(voice, "remove %s", value_words(voice, node->value));
    case NODE_GAINS:
        return phrase(voice, "%s %s “%s”", value_words(voice, node->subject),
                      node->flags & FLAG_NEGATED ? "loses" : "gains", name_html(voice->arena, node->name));
    case NODE_SAY:
        return saying_words(voice, node);
    case NODE_CALL:
        return order_words(voice, node);
    default:
        return value_words(voice, node);
    }
}

static Html bare_statement_words(Voice *voice, const Node *node, bool is_selective)
{
    switch (node->kind) {
    case NODE_LET:
    case NODE_ROLL:
        return naming_words(voice, node);
    case NODE_IF:
        return branch_words(voice, node, is_selective);
    case NODE_WHILE:
        return introduced(voice,
                          node->condition->kind == NODE_FLAG
                              ? "until it is settled"
                              : phrase(voice, "while %s", test_words(voice, node->condition)),
                          block_words(voice, node->body, false));
    case NODE_FOR:
        return loop_words(voice, node, is_selective);
    case NODE_REPEAT:
        return introduced(voice, phrase(voice, "%s times over", operand_words(voice, node->value)),
                          block_words(voice, node->body, false));
    case NODE_ON:
        return rows_html(voice, capitalised(voice->arena, value_words(voice, node->value)), &node->items,
                         node->otherwise);
    case NODE_CHOOSE:
        return choice_words(voice, node, is_selective);
    case NODE_PHASE:
        return phrase(voice, "<div class=\"phase\"><b>%s.</b> %s</div>",
                      marked_if_new(voice, node, heading_html(voice->arena, node->name)),
                      described(voice, node, node->body->items.count));
    default:
        return marked(voice->printout, changer_within(node, voice->declaration),
                      plain_statement_words(voice, node));
    }
}

static Html statement_words(Voice *voice, const Node *node, bool is_selective)
{
    const Html words = bare_statement_words(voice, node, is_selective);
    if (node->prose == NULL || node->kind == NODE_PHASE)
        return words;
    return phrase(voice, "%s %s", prose_html(voice->printout, node->prose), capitalised(voice->arena, words));
}

/* ---- Whole bodies ---- */

static Html need_words(Voice *voice, const Node *need)
{
    const char *const label = need->name.text;
    const Node *const changer = changer_within(need, voice->declaration);
    if (label == NULL) {
        const Node *const test = need->condition;
        const bool is_range = test->kind == NODE_IS && test->value->kind == NODE_NONE &&
                              (test->flags & FLAG_NEGATED) && test->subject->kind == NODE_NAME &&
                              strcmp(test->subject->name.key, "band") == 0;
        return marked(voice->printout, changer, is_range ? "in range" : condition_words(voice, test, true));
    }
    const Html words =
        marked(voice->printout, changer, prose_html(voice->printout, spoken_name(voice->arena, label)));
    if (need->prose != NULL)
        return phrase(voice, "%s <small>(%s)</small>", words, prose_html(voice->printout, need->prose));
    const bool is_clear =
        voice->prose != NULL && changer == NULL &&
        figures_told(voice, phrase(voice, "%s %s", label, voice->prose), need, 2) != FIGURES_UNTOLD;
    if (is_clear || label_covers(voice, label, need->condition))
        return words;
    return phrase(voice, "%s <small>(%s)</small>", words, condition_words(voice, need->condition, true));
}

Html body_html(Voice *voice, const Node *body)
{
    any_node(body, note_local, voice);
    Text out = {.arena = voice->arena};
    EACH (const Node, node, body->items) {
        if (node->kind == NODE_NEED)
            text_format(&out, "%s%s", out.length == 0 ? "<p class=\"needs\"><b>Needs:</b> " : " · ",
                        need_words(voice, node));
    }
    if (out.length > 0)
        text_add(&out, "</p>\n");
    if (voice->declaration->kind == NODE_TABLE)
        return text_string(&out);
    const Html *const words = each_statement(voice, body, body->items.count, voice->prose != NULL);
    for (size_t i = 0; i < body->items.count; i++) {
        if (words[i] != NULL)
            text_format(&out, "<div class=\"step\">%s</div>\n", sentence(voice, words[i]));
    }
    return text_string(&out);
}

Html steps_words(Voice *voice, const Node *block)
{
    any_node(block, note_local, voice);
    return block_words(voice, block, false);
}
