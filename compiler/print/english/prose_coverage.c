/* Decides what an author's own words can stand in for. They never stand in for a figure, a roll, a need or
 * what a variant has changed, and nothing is guessed from what they seem to mean. */
#include "print/english/words.h"

#include <string.h>

/* ---- Labels ---- */

/* Whether each word of the first is among the second, or is one that a label does without. */
static bool has_no_other_word(const char *words, const char *among, const char *subject)
{
    for (; *words != '\0'; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        if (!is_among(words, length, among) && !is_among(words, length, "it is are has a an the in") &&
            !is_among(words, length, subject))
            return false;
        words += length;
    }
    return true;
}

static size_t count_words(const char *text)
{
    size_t count = 1;
    for (; *text != '\0'; text++)
        count += *text == ' ';
    return count;
}

/* A label that names no unit is about the first. */
Html condition_beside(WordingContext *wording, const char *label, const Node *condition)
{
    enum { MOST_WORDS = 5 }; /* In any more, their order may matter. */
    Arena *const arena = wording->arena;
    const Html words = condition_words(wording, condition, true);
    const char *const said = spoken_name(arena, name_key(arena, label)), *const meant = name_key(
                                                                             arena, plain_text(arena, words));
    const NodeList parameters = wording->procedure == NULL ? (NodeList){0} : wording->procedure->items;
    const char *const first = parameters.count > 0 && parameters.items[0]->kind == NODE_PARAMETER
                                  ? table_get(&wording->locals, parameters.items[0]->name.key)
                                  : NULL;
    const bool is_simple = !is_connective(condition) && count_words(meant) <= MOST_WORDS &&
                           !(condition->kind == NODE_CALL && condition->items.count > 1);
    const bool repeats = is_simple && has_no_other_word(meant, said, first == NULL ? "" : first) &&
                         has_no_other_word(said, meant, "");
    return repeats && !wording->printout->in_full ? NULL : words;
}

/* ---- Steps ---- */

bool is_figure(const Node *node)
{
    return node->kind == NODE_DICE || (node_class(node) == CLASS_AMOUNT && node->number != 0);
}

static bool is_beyond_prose(void *context, const Node *node)
{
    const WordingContext *const wording = context;
    const NodeKind kind = node->kind;
    const Topic *const called = kind == NODE_CALL ? topic_called(wording->printout, node) : NULL;
    return is_figure(node) || named_value(wording, node) != NULL || kind == NODE_PHASE ||
           kind == NODE_OPTION || kind == NODE_ROLL || kind == NODE_NEED ||
           (kind == NODE_LET && is_modified(wording, node)) ||
           (called != NULL && called->node->kind == NODE_CHART);
}

bool must_be_spelt(WordingContext *wording, const Node *node)
{
    return wording->printout->in_full || find_node(node, is_beyond_prose, wording) != NULL ||
           changer_within(node, wording->declaration) != NULL;
}

static bool has_prose(void *context, const Node *node)
{
    (void)context;
    return node->prose != NULL;
}

bool has_more_to_tell(WordingContext *wording, const Node *block)
{
    EACH (const Node, step, block->items) {
        if (step->kind != NODE_NEED &&
            (must_be_spelt(wording, step) || find_node(step, has_prose, NULL) != NULL))
            return true;
    }
    return wording->printout->in_full;
}

static bool note_local(void *context, const Node *node)
{
    WordingContext *const wording = context;
    if (node->kind == NODE_LET || node->kind == NODE_ROLL || node->kind == NODE_CHOOSE)
        declare_local(wording, node->name);
    else if (node->kind == NODE_ASSIGN && node->subject->kind == NODE_NAME)
        table_put(wording->arena, &wording->assigned, node->subject->name.key, wording);
    wording->has_rolls |= node->kind == NODE_ROLL || node->kind == NODE_DICE;
    return false;
}

void note_locals(WordingContext *wording, const Node *block)
{
    find_node(block, note_local, wording);
}

bool gives_outcome(const WordingContext *wording, const Node *node)
{
    const Node *const value = node->kind == NODE_RESULT ? node->value : NULL;
    return value != NULL &&
           (value->kind == NODE_NAME ? table_get(&wording->locals, value->name.key) == NULL
                                     : value->kind == NODE_DOT && only_qualifies(wording, value));
}

bool goes_without_saying(const WordingContext *wording, const Node *block, size_t place)
{
    const Node *const node = block->items.items[place];
    if (node->kind == NODE_NEED)
        return block == wording->declaration->body && !wording->is_excerpt;
    const Node *const before = place > 0 ? block->items.items[place - 1] : node;
    if (!wording->printout->in_full && block == wording->declaration->body && node->kind == NODE_RESULT &&
        node->value->kind == NODE_NAME && (before->kind == NODE_ROLL || before->kind == NODE_LET))
        return strcmp(before->name.key, node->value->name.key) == 0;
    return !wording->printout->in_full && node->kind == NODE_LET && node->value->kind == NODE_CALL &&
           strcmp(node->value->name.key, "band") == 0 && strcmp(node->name.key, "band") == 0 &&
           find_node(node, is_beyond_prose, (void *)wording) == NULL;
}
