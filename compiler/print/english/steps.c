/* Statements in words. */
#include "print/english/words.h"
#include "syntax/kinds.h"

#include <string.h>

enum { LONGEST_RUN_ON = 110, LONGEST_HEADING = 12 };

static Html statement_words(WordingContext *wording, const Node *node);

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

static bool is_named(void *key, const Node *node)
{
    return node->kind == NODE_NAME && strcmp(node->name.key, key) == 0;
}

/* `roll fire = d6` and then `let hits = fire { ... }` are one roll to a player. */
static bool only_names_roll(WordingContext *wording, const Node *let, const Node *roll)
{
    if (let->kind != NODE_LET || roll == NULL || roll->kind != NODE_ROLL || let->value->kind != NODE_NAME ||
        strcmp(let->value->name.key, roll->name.key) != 0 || is_modified(wording, roll) ||
        roll->prose != NULL)
        return false;
    const HookList hooks = hooks_on(wording->printout, wording->declaration->name.key);
    for (size_t i = 0; i < hooks.count; i++) {
        if (!is_unused(wording->printout, hooks.items[i].node) &&
            find_node(hooks.items[i].node, is_named, (void *)roll->name.key) != NULL)
            return false;
    }
    modifiers_html(wording, let);
    return table_get(&wording->mentioned, roll->name.key) == NULL;
}

/* The words for each of the first `count` statements, or NULL for one left out. They are found from the last
 * to the first, so that it is known whether a later step mentions a value. */
static Html *each_statement(WordingContext *wording, const Node *block, size_t count)
{
    Html *const words = NEW_ARRAY(wording->arena, Html, count + 1);
    for (size_t i = count; i-- > 0;) {
        const Node *const node = block->items.items[i], *const before =
                                                            i > 0 ? block->items.items[i - 1] : NULL;
        if (goes_without_saying(wording, block, i))
            continue;
        if (only_names_roll(wording, node, before)) {
            Node joined = *node;
            joined.kind = NODE_ROLL;
            joined.value = before->value;
            words[i--] = statement_words(wording, &joined);
            continue;
        }
        words[i] = statement_words(wording, node);
        if (node->kind == NODE_RESULT && before != NULL && ends_with_result(before))
            words[i] = phrase(wording, "otherwise %s", words[i]);
    }
    return words;
}

static Html sentence(const WordingContext *wording, Html words)
{
    const size_t length = strlen(words);
    const bool is_closed = is_laid_out(words) || length == 0 || strchr(".!?", words[length - 1]) != NULL ||
                           ends_with(words, ".</small>");
    return phrase(wording, "%s%s", capitalised(wording->arena, words), is_closed ? "" : ".");
}

/* A few plain steps run on in one sentence; more become a list. */
static Html some_steps(WordingContext *wording, const Node *block, size_t count)
{
    const Html *const words = each_statement(wording, block, count);
    Text run_on = {.arena = wording->arena}, list = run_on;
    size_t told = 0;
    bool can_run_on = true, follows_compound = false;
    for (size_t i = 0; i < count; i++) {
        if (words[i] == NULL)
            continue;
        can_run_on &= !follows_compound && !is_laid_out(words[i]) && block->items.items[i]->prose == NULL;
        follows_compound = is_compound(block->items.items[i]);
        text_format(&run_on, "%s%s",
                    told++ == 0                           ? ""
                    : is_compound(block->items.items[i])  ? "; "
                    : starts_with(words[i], "the result") ? ", and "
                                                          : ", then ",
                    words[i]);
        text_format(&list, "<li>%s</li>", sentence(wording, words[i]));
    }
    if (told <= 1 || (can_run_on && run_on.length <= LONGEST_RUN_ON))
        return text_string(&run_on);
    return phrase(wording, "<ul>%s</ul>", text_string(&list));
}

static Html block_words(WordingContext *wording, const Node *block)
{
    if (block->kind != NODE_BLOCK)
        return statement_words(wording, block);
    const Html words = some_steps(wording, block, block->items.count);
    return *words != '\0' ? words : "do nothing";
}

static Html introduced(const WordingContext *wording, Html opening, Html steps)
{
    return phrase(wording, "%s%s%s", opening, is_laid_out(steps) ? ": " : ", ", steps);
}

/* Steps that follow the author's own account of them are in small type. */
static Html after_prose(const WordingContext *wording, const char *prose, Html steps)
{
    if (prose == NULL || *steps == '\0')
        return phrase(wording, "%s%s", prose_html(wording->printout, prose), steps);
    return phrase(wording, is_laid_out(steps) ? "%s %s" : "%s <small>%s</small>",
                  prose_html(wording->printout, prose), steps);
}

/* A phase, option or row: its own prose, and its first `count` steps unless that can stand in for them. */
static Html described(WordingContext *wording, const Node *node, size_t count)
{
    const bool is_said = node->prose != NULL && !has_more_to_tell(wording, node->body);
    return after_prose(wording, node->prose,
                       is_said ? "" : sentence(wording, some_steps(wording, node->body, count)));
}

static Html marked_if_new(WordingContext *wording, const Node *node, Html words)
{
    const bool is_new = node->changed_by != wording->declaration->changed_by;
    return marked(wording->printout, is_new ? node->changed_by : NULL, words);
}

/* ---- Statements ---- */

static Html outcome_words(WordingContext *wording, const Node *value)
{
    return phrase(wording, "<b>%s</b>", value_words(wording, value));
}

static bool is_condition(const Node *value)
{
    return value->kind == NODE_IS || value->kind == NODE_IS_IN || value->kind == NODE_HAS ||
           (value->kind == NODE_BINARY && !is_arithmetic(value->op)) ||
           (value->kind == NODE_UNARY && value->op == OP_NOT);
}

static Html result_words(WordingContext *wording, const Node *node)
{
    const Node *const value = node->value;
    if (gives_outcome(wording, node) || value->kind == NODE_FLAG)
        return phrase(wording, "the result is “%s”", outcome_words(wording, value));
    const Topic *const called = value->kind == NODE_CALL ? topic_called(wording->printout, value) : NULL;
    if (called != NULL && called->acts)
        return order_words(wording, value);
    if (is_condition(value))
        return phrase(wording, "%s if %s", wording->has_rolls ? "success" : "this holds",
                      condition_words(wording, value, true));
    return phrase(wording, "the result is %s", value_words(wording, value));
}

static Html assignment_words(WordingContext *wording, const Node *node)
{
    const Node *const target = node->subject, *const value = node->value;
    if (target->kind == NODE_DOT && strcmp(target->name.key, "at") == 0) {
        const Html where = value_words(wording, value);
        return phrase(wording, "move %s %s%s", value_words(wording, target->subject),
                      starts_with(where, "as far") ? "" : "to ", where);
    }
    if (target->kind == NODE_DOT && strcmp(target->name.key, "carrier") == 0 &&
        wording->printout->rules->carrier != NULL)
        return value->kind == NODE_NONE
                   ? phrase(wording, "%s gets out", value_words(wording, target->subject))
                   : phrase(wording, "%s boards %s", value_words(wording, target->subject),
                            value_words(wording, value));
    if (target->kind == NODE_DOT && value->kind == NODE_FLAG) {
        Html state = name_html(wording->arena, target->name);
        const bool is_deed = skip_prefix(&state, "has ") || is_deed_name(state);
        return phrase(wording, "%s %s counts as %s%s", value_words(wording, target->subject),
                      value->number ? "now" : "no longer", is_deed ? "having " : "", state);
    }
    if (value->kind == NODE_NONE)
        return phrase(wording, "clear %s", value_words(wording, target));
    if (value->kind == NODE_ROUNDED && node_equal(value->value, target))
        return phrase(wording, "round %s %s", value_words(wording, target),
                      value->rounding == ROUND_UP ? "up" : "down");
    const Type *const type = table_get_for(&wording->printout->types, target);
    if (target->kind == NODE_DOT &&
        (is_condition(value) || (type != NULL && type->kind == RR_TYPE_FLAG && value->kind != NODE_CALL)))
        return phrase(wording, "from now, %s only if %s", condition_words(wording, target, true),
                      condition_words(wording, value, true));
    const Html changed = value_words(wording, target), amount = value_words(wording, value);
    if (node->op == OP_SET)
        return phrase(wording, "set %s to %s", changed, amount);
    return phrase(wording, node->op == OP_ADD ? "add %s to %s" : "take %s off %s", amount, changed);
}

static Html naming_words(WordingContext *wording, const Node *node)
{
    const Html modifiers = modifiers_html(wording, node);
    const Html name = name_html(wording->arena, node->name), value = value_words(wording, node->value);
    const bool changes = table_get(&wording->assigned, node->name.key) != NULL;
    const char *const verb = changes           ? (is_plural(name) ? "start at" : "starts at")
                             : is_plural(name) ? "are"
                                               : "is";
    Html words = phrase(wording, *modifiers != '\0' ? "<b>%s</b> %s %s" : "%s %s %s", name, verb, value);
    if (node->kind == NODE_ROLL)
        words = phrase(wording, "<b>%s: roll %s</b>", name, value);
    else if (starts_with(value, "whether ") && *modifiers == '\0')
        words = phrase(wording, "“%s” means that %s", capitalised(wording->arena, name),
                       value + strlen("whether "));
    else if (node->value->kind == NODE_NONE && *modifiers == '\0')
        words = phrase(wording, "at first there is no %s", name);
    const Html line = marked(wording->printout, changer_within(node->value, wording->declaration), words);
    return *modifiers == '\0' ? line
                              : phrase(wording, "<div class=\"roll\">%s%s</div>",
                                       capitalised(wording->arena, line), modifiers);
}

static Html test_words(WordingContext *wording, const Node *condition)
{
    return marked(wording->printout, changer_within(condition, wording->declaration),
                  condition_words(wording, condition, true));
}

static Html with_otherwise(WordingContext *wording, const Node *node, Html words, const char *joint)
{
    if (node->otherwise == NULL)
        return words;
    const Html otherwise = block_words(wording, node->otherwise);
    if (!is_laid_out(words))
        return introduced(wording, phrase(wording, "%s; %s", words, joint), otherwise);
    return phrase(wording, "%s<div>%s</div>", words,
                  sentence(wording, introduced(wording, joint, otherwise)));
}

static bool is_of_kind(void *kind, const Node *node)
{
    return node->kind == *(const NodeKind *)kind;
}

static bool contains_kind(const Node *node, NodeKind kind)
{
    return find_node(node, is_of_kind, &kind) != NULL;
}

static Html branch_words(WordingContext *wording, const Node *node)
{
    Html steps = block_words(wording, node->body);
    /* It must be plain which "if" an "otherwise" belongs to. */
    if (!is_laid_out(steps) && contains_kind(node->body, NODE_IF))
        steps = phrase(wording, "<ul><li>%s</li></ul>", sentence(wording, steps));
    const Html words =
        introduced(wording, phrase(wording, "if %s", test_words(wording, node->condition)), steps);
    return with_otherwise(wording, node, words, "otherwise");
}

/* The `can volley(u)` of a loop or choice whose one step is that same call. */
static bool only_asks_if_it_can(const Node *node)
{
    return node->condition != NULL && node->condition->kind == NODE_CAN && node->body != NULL &&
           node->body->items.count == 1 && node_equal(node->condition->value, node->body->items.items[0]);
}

static Html order_of_loop(WordingContext *wording, const Node *loop)
{
    Text words = {.arena = wording->arena};
    const Pronoun pronoun = begin_pronoun(wording, loop->name);
    EACH (const Node, key, loop->extra->items)
        text_format(&words, "%s%s, %s first", words.length == 0 ? "" : ", and then of ",
                    value_words(wording, key->value), has_flag(key, FLAG_NEGATED) ? "highest" : "lowest");
    return phrase(wording, " (in order of %s; ties go as listed)",
                  end_pronoun(wording, pronoun, text_string(&words), "it"));
}

static Html loop_words(WordingContext *wording, const Node *node)
{
    const Html members = only_asks_if_it_can(node)
                             ? phrase(wording, "%s that can", value_words(wording, node->value))
                             : selection_words(wording, node->name, node->value, node->condition);
    const Html order = node->extra != NULL ? order_of_loop(wording, node) : "";
    const char *const outer = wording->focus;
    table_put(wording->arena, &wording->mentioned, node->name.key, NULL);
    const bool has_noun = declare_as(wording, node->name, noun_of(wording->printout, node));
    const Html name = table_get(&wording->locals, node->name.key);
    wording->focus = node->name.key;
    const Html steps = block_words(wording, node->body);
    wording->focus = outer;
    if (has_noun)
        table_put(wording->arena, &wording->locals, name, NULL);
    Html opening = phrase(wording, "for each of %s", members);
    if (strcmp(members, "the sides") == 0)
        opening = phrase(wording, "for each %s in turn", name);
    else if (table_get(&wording->mentioned, node->name.key) != NULL && !has_noun)
        opening = phrase(wording, "for each %s %s %s", name, node->value->kind == NODE_RANGE ? "in" : "among",
                         members);
    return introduced(wording, phrase(wording, "%s%s", opening, order), steps);
}

/* An option's condition, less the parts that only ask whether what it does can be done. NULL if that is all.
 */
static Html proviso_words(WordingContext *wording, const Node *option, const Node *condition)
{
    if (wording->printout->in_full || !contains_kind(condition, NODE_CAN) ||
        changer_within(condition, option) != NULL)
        return test_words(wording, condition);
    if (condition->op != OP_AND)
        return !must_be_spelt(wording, condition) && condition->op != OP_NOT ? NULL
                                                                             : test_words(wording, condition);
    const Html left = proviso_words(wording, option, condition->subject),
               right = proviso_words(wording, option, condition->value);
    return left == NULL ? right : right == NULL ? left : phrase(wording, "%s and %s", left, right);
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

static Html option_words(WordingContext *wording, const Node *option)
{
    const Html procedure = only_refers(option) ? mention_procedure(wording, option->name) : NULL;
    const Html effect = procedure != NULL
                            ? phrase(wording, "See <i>%s</i>.", capitalised(wording->arena, procedure))
                            : described(wording, option, option->body->items.count);
    const Node *const condition = option->condition;
    const Html proviso = condition == NULL ? NULL : proviso_words(wording, option, condition);
    if (proviso == NULL)
        return *effect == '\0' ? "Do nothing." : effect;
    return phrase(wording, "%s <small>Only if %s.</small>", effect, proviso);
}

static Html options_html(WordingContext *wording, const Node *choice)
{
    Text out = {.arena = wording->arena};
    EACH (const Node, option, choice->items) {
        if (!is_unused(wording->printout, option))
            text_format(&out, "<tr><th>%s</th><td>%s</td></tr>\n",
                        marked_if_new(wording, option, heading_html(wording->arena, option->name)),
                        option_words(wording, option));
    }
    return phrase(wording, "<table class=\"options\">%s</table>", text_string(&out));
}

static bool only_moves_there(const Node *choice)
{
    const Node *const step =
        choice->body != NULL && choice->body->items.count == 1 ? choice->body->items.items[0] : NULL;
    return step != NULL && step->kind == NODE_ASSIGN && step->subject->kind == NODE_DOT &&
           step->value->kind == NODE_NAME && strcmp(step->value->name.key, choice->name.key) == 0 &&
           choice->value->kind == NODE_CALL && choice->value->items.count > 0 &&
           strcmp(choice->value->name.key, "around") != 0 &&
           node_equal(choice->value->items.items[0], step->subject->subject);
}

/* The side goes unnamed when it owns the procedure's first parameter. */
static Html chooser_words(WordingContext *wording, const Node *choice)
{
    const Node *const side = choice->subject;
    const Node *const owner =
        side->kind == NODE_DOT && strcmp(side->name.key, "side") == 0 ? side->subject : side;
    const bool may = has_flag(choice, FLAG_MAY);
    if (owner->kind == NODE_NAME && wording->procedure != NULL && wording->procedure->items.count > 0 &&
        strcmp(owner->name.key, wording->procedure->items.items[0]->name.key) == 0)
        return may ? "you may choose" : "choose";
    return phrase(wording, "%s %s", value_words(wording, side), may ? "may choose" : "chooses");
}

static Html choice_words(WordingContext *wording, const Node *node)
{
    const bool has_noun =
        node->body != NULL && declare_as(wording, node->name, noun_of(wording->printout, node));
    const Html chooses = chooser_words(wording, node), name = table_get(&wording->locals, node->name.key);
    if (node->value == NULL)
        return with_otherwise(wording, node,
                              phrase(wording, "%s one %s:%s", chooses, name, options_html(wording, node)),
                              "failing that");
    const bool is_direct = only_moves_there(node);
    const Html steps = node->body != NULL && !is_direct ? block_words(wording, node->body) : NULL;
    if (has_noun)
        table_put(wording->arena, &wording->locals, name, NULL);
    const Html offer =
        selection_words(wording, node->name, node->value, only_asks_if_it_can(node) ? NULL : node->condition);
    const bool is_single = starts_with(offer, "a ") || starts_with(offer, "any ");
    const Html words = is_single && is_direct ? phrase(wording, "%s %s", chooses, offer)
                                              : phrase(wording, is_single ? "%s %s (%s)" : "%s %s from %s",
                                                       chooses, name, offer);
    return with_otherwise(wording, node, steps != NULL ? phrase(wording, "%s, then %s", words, steps) : words,
                          has_flag(node, FLAG_ASK)   ? "for the computer"
                          : has_flag(node, FLAG_MAY) ? "if none is chosen"
                                                     : "failing that");
}

static bool is_other_result(void *last, const Node *node)
{
    return node->kind == NODE_RESULT && node != last;
}

Html rows_html(WordingContext *wording, Html heading, const NodeList *rows, const Node *otherwise)
{
    Text out = {.arena = wording->arena};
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
        const bool has_outcome =
            last != NULL && gives_outcome(wording, last) &&
            (row->prose != NULL || find_node(row->body, is_other_result, (void *)last) == NULL);
        const Html effect = described(wording, row, steps->count - has_outcome);
        const Html patterns = capitalised(wording->arena, list_words(wording, &row->items, 0, " or "));
        text_format(&out, "<tr><th>%s</th><td>", marked_if_new(wording, row, patterns));
        if (has_outcome)
            text_format(&out, "%s ", sentence(wording, outcome_words(wording, last->value)));
        text_format(&out, "%s</td></tr>\n", *effect == '\0' && !has_outcome ? "No effect." : effect);
    }
    if (otherwise != NULL)
        text_format(&out, "<tr><th>Otherwise</th><td>%s</td></tr>\n",
                    sentence(wording, block_words(wording, otherwise)));
    return phrase(wording, "%s</table>", text_string(&out));
}

static Html saying_words(const WordingContext *wording, const Node *node)
{
    Text out = {.arena = wording->arena};
    for (const char *letter = node->name.text; *letter != '\0'; letter++)
        text_add_bytes(&out, letter, *letter != '{' && *letter != '}');
    return phrase(wording, "“%s”", prose_html(wording->printout, text_string(&out)));
}

/* For a statement with no block, whose lines would carry marks of their own. */
static Html marked_within(const WordingContext *wording, const Node *node, Html words)
{
    return marked(wording->printout, changer_within(node, wording->declaration), words);
}

static Html bare_statement_words(WordingContext *wording, const Node *node)
{
    switch (node->kind) {
    case NODE_LET:
    case NODE_ROLL:
        return naming_words(wording, node);
    case NODE_IF:
        return branch_words(wording, node);
    case NODE_WHILE:
        return introduced(wording,
                          node->condition->kind == NODE_FLAG
                              ? "until it is settled"
                              : phrase(wording, "while %s", test_words(wording, node->condition)),
                          block_words(wording, node->body));
    case NODE_FOR:
        return loop_words(wording, node);
    case NODE_REPEAT:
        return introduced(wording,
                          phrase(wording,
                                 node->value->kind == NODE_NUMBER || node->value->kind == NODE_DICE
                                     ? "%s times over"
                                     : "as many times as %s",
                                 operand_words(wording, node->value)),
                          block_words(wording, node->body));
    case NODE_ON:
        return rows_html(wording, capitalised(wording->arena, value_words(wording, node->value)),
                         &node->items, node->otherwise);
    case NODE_TOGETHER:
        return introduced(wording, "at the same time, without seeing each other's choices",
                          block_words(wording, node->body));
    case NODE_CHOOSE:
        return choice_words(wording, node);
    case NODE_PHASE:
        return phrase(wording, "<div class=\"phase\"><b>%s.</b> %s</div>",
                      marked_if_new(wording, node, heading_html(wording->arena, node->name)),
                      described(wording, node, node->body->items.count));
    case NODE_ASSIGN:
        return marked_within(wording, node, assignment_words(wording, node));
    case NODE_BREAK:
        return marked_within(wording, node, "stop repeating");
    case NODE_STOP:
        return marked_within(wording, node, "do nothing more");
    case NODE_RESULT:
        return marked_within(wording, node, result_words(wording, node));
    case NODE_REMOVE:
        return marked_within(wording, node, phrase(wording, "remove %s", value_words(wording, node->value)));
    case NODE_GAINS:
        return marked_within(wording, node,
                             phrase(wording, "%s %s “%s”", value_words(wording, node->subject),
                                    has_flag(node, FLAG_NEGATED) ? "loses" : "gains",
                                    name_html(wording->arena, node->name)));
    case NODE_SAY:
        return marked_within(wording, node, saying_words(wording, node));
    case NODE_NEED:
        return marked_within(
            wording, node,
            phrase(wording, "this is allowed only if %s", condition_words(wording, node->condition, true)));
    case NODE_BLOCK:
    case NODE_OPTION:
    case NODE_EXPECT:
    case NODE_GIVE_DICE:
    case NODE_GIVE_CHOICES:
    case NODE_ODDS:
    case NODE_CHANCE:
    case EXPRESSION_KINDS:
    case OUTER_KINDS:
        break;
    }
    return marked_within(wording, node,
                         node->kind == NODE_CALL ? order_words(wording, node) : value_words(wording, node));
}

static Html statement_words(WordingContext *wording, const Node *node)
{
    if (node->prose == NULL || node->kind == NODE_PHASE)
        return bare_statement_words(wording, node);
    return after_prose(wording, node->prose,
                       must_be_spelt(wording, node) ? sentence(wording, bare_statement_words(wording, node))
                                                    : "");
}

/* ---- Whole bodies ---- */

static bool add_reference(void *context, const Node *node)
{
    void *const *const both = context;
    WordingContext *const wording = both[0];
    const Topic *const topic = node->kind == NODE_CALL ? topic_called(wording->printout, node) : NULL;
    if (topic == NULL || !topic->rolls || is_unused(wording->printout, topic->node))
        return false;
    const Html name =
        phrase(wording, "<i>%s</i>", capitalised(wording->arena, mention_procedure(wording, node->name)));
    if (strstr(text_string(both[1]), name) == NULL)
        add_joined(both[1], ", ", name);
    return false;
}

/* Where prose stands for the steps, a player still needs the values that the needs speak of, and the way to
 * the dice. */
static Html beside_prose(WordingContext *wording, const Node *body)
{
    Html values = "";
    for (size_t i = body->items.count; i-- > 0;) {
        const Node *const node = body->items.items[i];
        if (node->kind == NODE_LET && table_get(&wording->mentioned, node->name.key) != NULL &&
            !goes_without_saying(wording, body, i))
            values = phrase(wording, "<div class=\"step\">%s</div>\n%s",
                            sentence(wording, statement_words(wording, node)), values);
    }
    Text names = {.arena = wording->arena};
    find_node(body, add_reference, (void *[]){wording, &names});
    return names.length == 0
               ? values
               : phrase(wording, "%s<p class=\"note\">This leads to %s.</p>\n", values, text_string(&names));
}

Html body_html(WordingContext *wording, const Node *body)
{
    note_locals(wording, body);
    Text out = {.arena = wording->arena};
    text_add(&out, needs_html(wording, body));
    if (wording->declaration->prose != NULL && !has_more_to_tell(wording, body))
        return phrase(wording, "%s%s", text_string(&out), beside_prose(wording, body));
    const Html *const words = each_statement(wording, body, body->items.count);
    for (size_t i = 0; i < body->items.count; i++) {
        if (words[i] != NULL)
            text_format(&out, "<div class=\"step\">%s</div>\n", sentence(wording, words[i]));
    }
    return text_string(&out);
}

Html step_words(WordingContext *wording, const Node *statement)
{
    return statement->kind == NODE_BLOCK ? block_words(wording, statement)
                                         : bare_statement_words(wording, statement);
}

Html steps_words(WordingContext *wording, const Node *block)
{
    note_locals(wording, block);
    return block_words(wording, block);
}
