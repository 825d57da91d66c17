/* Statements in words. */
#include "print/english/words.h"

#include <string.h>

enum { LONGEST_RUN_ON = 110, LONGEST_HEADING = 12 };

static Html statement_words(Voice *voice, const Node *node, bool is_selective);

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

/* `roll fire = d6` and then `let hits = fire { ... }` are one roll to a player. */
static bool only_names_roll(Voice *voice, const Node *let, const Node *roll)
{
    if (let->kind != NODE_LET || roll == NULL || roll->kind != NODE_ROLL || let->value->kind != NODE_NAME ||
        strcmp(let->value->name.key, roll->name.key) != 0 || is_modified(voice, roll) || roll->prose != NULL)
        return false;
    modifiers_html(voice, let);
    return table_get(&voice->mentioned, roll->name.key) == NULL;
}

/* The words for each of the first `count` statements, or NULL for one left out. They are found from the last
 * to the first, so that a value is explained if a later step mentions it. */
static Html *each_statement(Voice *voice, const Node *block, size_t count, bool is_selective)
{
    Html *const words = NEW_ARRAY(voice->arena, Html, count + 1);
    for (size_t i = count; i-- > 0;) {
        const Node *const node = block->items.items[i], *const before =
                                                            i > 0 ? block->items.items[i - 1] : NULL;
        if (goes_without_saying(voice, block, i) || (is_selective && !is_told(voice, block, i)))
            continue;
        if (only_names_roll(voice, node, before)) {
            Node joined = *node;
            joined.kind = NODE_ROLL;
            joined.value = before->value;
            words[i--] = statement_words(voice, &joined, is_selective);
            continue;
        }
        words[i] = statement_words(voice, node, is_selective);
        if (node->kind == NODE_RESULT && before != NULL && ends_with_result(before) &&
            (!is_selective || needs_telling(voice, before)))
            words[i] = phrase(voice, "otherwise %s", words[i]);
        else if (node->kind == NODE_CALL && is_selective && block == voice->declaration->body &&
                 node->prose == NULL)
            words[i] = phrase(voice, "%s %s", before == NULL && i + 1 < count ? "first" : "then", words[i]);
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
        can_run_on &= !follows_compound && !is_laid_out(words[i]) && block->items.items[i]->prose == NULL;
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
    return *words != '\0' ? words : is_selective ? "do as above" : "nothing";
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
    const bool is_said = voice->prose != NULL && !must_be_spelt(voice, voice->prose, node->body);
    const Html steps = is_said ? "" : some_steps(voice, node->body, count, voice->prose != NULL);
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
    if (gives_outcome(voice, node) || value->kind == NODE_FLAG)
        return outcome_words(voice, value);
    const Topic *const called =
        value->kind == NODE_CALL ? table_get(&voice->printout->procedures, value->name.key) : NULL;
    if (called != NULL && called->acts)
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
        return phrase(voice, "%s %s counts as %s", value_words(voice, target->subject),
                      value->number ? "now" : "no longer", name_html(voice->arena, target->name));
    if (target->kind == NODE_DOT && is_condition(value))
        return phrase(voice, "%s only if %s", condition_words(voice, target, true),
                      condition_words(voice, value, true));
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

static bool is_branch(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_IF;
}

static Html branch_words(Voice *voice, const Node *node, bool is_selective)
{
    const bool tells_all = !is_selective || needs_telling(voice, node->condition) || node->otherwise != NULL;
    Html steps = block_words(voice, node->body, !tells_all);
    /* It must be plain which "if" an "otherwise" belongs to. */
    if (!is_laid_out(steps) && any_node(node->body, is_branch, NULL))
        steps = phrase(voice, "<ul><li>%s</li></ul>", sentence(voice, steps));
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
    const bool has_noun = declare_as(voice, node->name, noun_of(voice->printout, node));
    const Html name = table_get(&voice->locals, node->name.key);
    voice->focus = node->name.key;
    const Html steps = block_words(voice, node->body, is_selective && !needs_telling(voice, node->condition));
    voice->focus = outer;
    if (has_noun)
        table_put(voice->arena, &voice->locals, name, NULL);
    Html opening = phrase(voice, "for each of %s", members);
    if (strcmp(members, "the sides") == 0)
        opening = phrase(voice, "for each %s in turn", name);
    else if (table_get(&voice->mentioned, node->name.key) != NULL && !has_noun)
        opening = phrase(voice, "for each %s %s %s", name, node->value->kind == NODE_RANGE ? "of" : "among",
                         members);
    return introduced(voice, opening, steps);
}

static bool asks_leave(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_CAN;
}

/* An option's condition, less the parts that only ask whether what it does can be done. NULL if that is all.
 */
static Html proviso_words(Voice *voice, const Node *option, const Node *condition)
{
    if (voice->printout->in_full || !any_node(condition, asks_leave, NULL) ||
        changer_within(condition, option) != NULL)
        return test_words(voice, condition);
    if (condition->op != OP_AND)
        return figures_told(voice, "", condition, 2) == FIGURES_NONE && condition->op != OP_NOT
                   ? NULL
                   : test_words(voice, condition);
    const Html left = proviso_words(voice, option, condition->subject),
               right = proviso_words(voice, option, condition->value);
    return left == NULL ? right : right == NULL ? left : phrase(voice, "%s and %s", left, right);
}

/* Whether all that it does is to call the procedure of its own name, perhaps after picking a target. */
static bool only_refers(const Node *option)
{
    const Node *step = option->body->items.count == 1 ? option->body->items.items[0] : NULL;
    if (step != NULL && step->kind == NODE_CHOOSE && step->body != NULL && step->body->items.count == 1 &&
        step->condition == NULL && step->otherwise == NULL && step->value->kind == NODE_DOT)
        step = step->body->items.items[0];
    if (step == NULL || step->kind != NODE_CALL || strcmp(step->name.key, option->name.key) != 0)
        return false;
    EACH (const Node, argument, step->items) {
        if (argument->kind != NODE_NAME)
            return false;
    }
    return option->prose == NULL;
}

static Html option_words(Voice *voice, const Node *option)
{
    const Html procedure = only_refers(option) ? mention_procedure(voice, option->name) : NULL;
    const Html effect = procedure != NULL
                            ? phrase(voice, "See <i>%s</i>.", capitalised(voice->arena, procedure))
                            : described(voice, option, option->body->items.count);
    const Node *const condition = option->condition;
    const bool is_said =
        condition == NULL || (option->prose != NULL && changer_within(condition, option) == NULL &&
                              label_covers(voice, option->prose, condition));
    const Html proviso = is_said ? NULL : proviso_words(voice, option, condition);
    if (proviso == NULL)
        return *effect == '\0' ? "Do nothing." : effect;
    return phrase(voice, "%s <small>Only if %s.</small>", effect, proviso);
}

static Html options_html(Voice *voice, const Node *choice)
{
    Text out = {.arena = voice->arena};
    EACH (const Node, option, choice->items)
        text_format(&out, "<tr><th>%s</th><td>%s</td></tr>\n",
                    marked_if_new(voice, option, heading_html(voice->arena, option->name)),
                    option_words(voice, option));
    return phrase(voice, "<table class=\"options\">%s</table>", text_string(&out));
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

/* The side goes unnamed when it owns the procedure's first parameter. */
static Html chooser_words(Voice *voice, const Node *choice)
{
    const Node *const side = choice->subject;
    const Node *const owner =
        side->kind == NODE_DOT && strcmp(side->name.key, "side") == 0 ? side->subject : side;
    const bool may = (choice->flags & FLAG_MAY) != 0;
    if (owner->kind == NODE_NAME && voice->procedure != NULL && voice->procedure->items.count > 0 &&
        strcmp(owner->name.key, voice->procedure->items.items[0]->name.key) == 0)
        return may ? "you may choose" : "choose";
    return phrase(voice, "%s %s", value_words(voice, side), may ? "may choose" : "chooses");
}

static Html choice_words(Voice *voice, const Node *node)
{
    const bool has_noun = node->body != NULL && declare_as(voice, node->name, noun_of(voice->printout, node));
    const Html chooses = chooser_words(voice, node), name = table_get(&voice->locals, node->name.key);
    if (node->value == NULL)
        return with_otherwise(voice, node,
                              phrase(voice, "%s one %s:%s", chooses, name, options_html(voice, node)),
                              "failing that", false);
    const bool is_direct = only_moves_there(node);
    const Html steps = node->body != NULL && !is_direct ? block_words(voice, node->body, false) : NULL;
    if (has_noun)
        table_put(voice->arena, &voice->locals, name, NULL);
    const Html offer =
        selection_words(voice, node->name, node->value, only_asks_leave(node) ? NULL : node->condition);
    const bool is_single =
        strncmp(offer, "a ", strlen("a ")) == 0 || strncmp(offer, "any ", strlen("any ")) == 0;
    const Html words = is_single && is_direct
                           ? phrase(voice, "%s %s", chooses, offer)
                           : phrase(voice, is_single ? "%s %s (%s)" : "%s %s from %s", chooses, name, offer);
    return with_otherwise(voice, node, steps != NULL ? phrase(voice, "%s, then %s", words, steps) : words,
                          node->flags & FLAG_ASK   ? "for the computer"
                          : node->flags & FLAG_MAY ? "if none is chosen"
                                                   : "failing that",
                          false);
}

static bool is_other_result(void *last, const Node *node)
{
    return node->kind == NODE_RESULT && node != last;
}

Html rows_html(Voice *voice, Html heading, const NodeList *rows, const Node *otherwise)
{
    Text out = {.arena = voice->arena};
    if (shown_length(heading) > LONGEST_HEADING)
        text_format(&out, "%s:<table class=\"rows\">\n", heading);
    else
        text_format(&out, "<table class=\"rows\"><thead><tr><th>%s</th><th>Result</th></tr></thead>\n",
                    heading);
    EACH (const Node, row, *rows) {
        if (row->kind != NODE_ROW)
            continue;
        const NodeList *const steps = &row->body->items;
        const Node *const last = steps->count == 0 ? NULL : steps->items[steps->count - 1];
        const bool has_outcome = last != NULL && gives_outcome(voice, last) &&
                                 (row->prose != NULL || !any_node(row->body, is_other_result, (void *)last));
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
        return "stop repeating";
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
        return introduced(voice,
                          phrase(voice,
                                 node->value->kind == NODE_NUMBER || node->value->kind == NODE_DICE
                                     ? "%s times over"
                                     : "as many times as %s",
                                 operand_words(voice, node->value)),
                          block_words(voice, node->body, false));
    case NODE_ON:
        return rows_html(voice, capitalised(voice->arena, value_words(voice, node->value)), &node->items,
                         node->otherwise);
    case NODE_CHOOSE:
        return choice_words(voice, node);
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
    if (node->prose == NULL || node->kind == NODE_PHASE)
        return bare_statement_words(voice, node, is_selective);
    const Html prose = prose_html(voice->printout, node->prose);
    if (!voice->printout->in_full && !must_be_spelt(voice, node->prose, node))
        return prose;
    return phrase(voice, "%s %s", prose,
                  capitalised(voice->arena, bare_statement_words(voice, node, is_selective)));
}

/* ---- Whole bodies ---- */

Html body_html(Voice *voice, const Node *body)
{
    note_locals(voice, body);
    Text out = {.arena = voice->arena};
    text_add(&out, needs_html(voice, body));
    const Html *const words = each_statement(voice, body, body->items.count, voice->prose != NULL);
    for (size_t i = 0; i < body->items.count; i++) {
        if (words[i] != NULL)
            text_format(&out, "<div class=\"step\">%s</div>\n", sentence(voice, words[i]));
    }
    return text_string(&out);
}

Html steps_words(Voice *voice, const Node *block)
{
    note_locals(voice, block);
    return block_words(voice, block, false);
}
