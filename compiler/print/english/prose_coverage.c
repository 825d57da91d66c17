/* Decides what can be left unsaid. Where the author has described a rule in prose, only the steps that a
 * player would still look up are spelt out: its dice and what they decide, its choices, any figure that the
 * prose does not give, and whatever a variant has changed. */
#include "print/english/words.h"

#include <ctype.h>
#include <string.h>

enum { STEM = 4 };

/* ---- Labels and prose ---- */

typedef struct {
    WordingContext *wording;
    const char *text; /* As a key. */
    int64_t least;
    bool has_figures;
    const Node *dice;    /* The last that the text was found to give. */
    const Node *measure; /* The last that only turns a number into a length. */
} FigureSearch;

/* The figure must not be a piece of a longer one. */
static bool has_figure(const char *text, const char *figure)
{
    for (const char *found = text; (found = strstr(found, figure)) != NULL; found++) {
        const bool follows_digit = found > text && (isdigit((unsigned char)found[-1]) || found[-1] == 'd');
        if (!follows_digit && !isdigit((unsigned char)found[strlen(figure)]))
            return true;
    }
    return false;
}

static bool starts_a_word(const char *text, const char *start)
{
    for (const char *found = text; (found = strstr(found, start)) != NULL; found++) {
        if (found == text || !isalpha((unsigned char)found[-1]))
            return true;
    }
    return false;
}

static bool has_number_in_words(const char *text, int64_t number)
{
    static const char *const names[][6] = {{"no"},
                                           {"one"},
                                           {"two", "hal", "doubl", "twice", "second"},
                                           {"three", "third"},
                                           {"four", "quarter"},
                                           {"five"},
                                           {"six"},
                                           {"seven"},
                                           {"eight"},
                                           {"nine"},
                                           {"ten"},
                                           {"eleven"},
                                           {"twelve"}};
    if (number < 0 || (size_t)number >= COUNT_OF(names))
        return false;
    for (const char *const *name = names[number]; *name != NULL; name++) {
        if (starts_a_word(text, *name))
            return true;
    }
    return false;
}

static bool is_one_measure(const Node *node)
{
    return node->kind == NODE_LENGTH && (node->number == RR_INCH || node->number == RR_CENTIMETRE);
}

static bool is_untold_figure(void *context, const Node *node)
{
    FigureSearch *const search = context;
    WordingContext *const wording = search->wording;

    if (node->kind == NODE_BINARY && node->op == OP_MULTIPLY && is_one_measure(node->value))
        search->measure = node->value;
    if (node == search->measure)
        return false;
    if (node->kind == NODE_DICE &&
        strstr(search->text, name_key(wording->arena, value_words(wording, node))) != NULL)
        search->dice = node;
    if (search->dice != NULL && (node == search->dice->subject || node == search->dice->value))
        return false;
    if (node_class(node) != CLASS_AMOUNT || (node->number < search->least && node->number >= 0))
        return false;
    search->has_figures = true;
    if ((node->kind == NODE_NUMBER || node->kind == NODE_CELLS) &&
        has_number_in_words(search->text, node->number))
        return false;
    return !has_figure(search->text, name_key(wording->arena, value_words(wording, node)));
}

Figures figures_told(WordingContext *wording, const char *text, const Node *node, int64_t least)
{
    const char *const shown = measured_text(wording->arena, wording->printout->measure, text);
    FigureSearch search = {wording, name_key(wording->arena, shown), least, false, NULL, NULL};
    if (find_node(node, is_untold_figure, &search) != NULL)
        return FIGURES_UNTOLD;
    return search.has_figures ? FIGURES_TOLD : FIGURES_NONE;
}

/* Each word of the name must start one of the label's, so that "cover" answers for "in_cover". */
static bool label_has(Arena *arena, const char *label, const char *name)
{
    for (name = spoken_name(arena, name); *name != '\0'; name += strspn(name, " ")) {
        const size_t length = strcspn(name, " ");
        if (length > 2 && !starts_a_word(label, arena_copy(arena, name, length < STEM ? length : STEM)))
            return false;
        name += length;
    }
    return true;
}

static bool denies(Arena *arena, const char *label)
{
    static const char *const denials[] = {"not ",     "no ",     "non-",     "never ",
                                          "without ", "out of ", "outside ", "unless "};
    for (size_t i = 0; i < COUNT_OF(denials); i++) {
        if (starts_a_word(arena_format(arena, "%s ", label), denials[i]))
            return true;
    }
    return false;
}

/* A label is about the unit that it names or, if it names none, about the first. */
static bool is_about(WordingContext *wording, const char *label, const Node *subject)
{
    while (subject->kind == NODE_DOT)
        subject = subject->subject;
    if (subject->kind != NODE_NAME || wording->procedure == NULL)
        return false;
    bool is_parameter = false, is_named = false, names_another = false;
    EACH (const Node, parameter, wording->procedure->items) {
        const bool is_it =
            parameter->kind == NODE_PARAMETER && strcmp(parameter->name.key, subject->name.key) == 0;
        if (parameter->kind != NODE_PARAMETER || !declares_a_unit(parameter))
            continue;
        const bool is_mentioned = starts_a_word(label, parameter->name.key);
        is_named |= is_it && (is_mentioned || parameter == wording->procedure->items.items[0]);
        names_another |= !is_it && is_mentioned;
        is_parameter |= is_it;
    }
    return !is_parameter || (is_named && !names_another);
}

/* A wrong guess would print another rule than the one played, so only a single plain test is ever left out.
 */
static bool covers(WordingContext *wording, const char *label, const Node *node, bool is_denied)
{
    if (node->kind == NODE_UNARY && node->op == OP_NOT)
        return covers(wording, label, node->value, !is_denied);
    const bool is_test = node->kind == NODE_IS || node->kind == NODE_IS_IN;
    const Node *const named = is_test ? node->value : node;
    if ((named->kind != NODE_NAME && named->kind != NODE_DOT && named->kind != NODE_HAS) ||
        (named->kind == NODE_NAME && named_value(wording, named) != NULL))
        return false;
    return (is_denied != (has_flag(node, FLAG_NEGATED))) == denies(wording->arena, label) &&
           label_has(wording->arena, label, named->name.key) &&
           is_about(wording, label, node->subject != NULL ? node->subject : node);
}

bool label_covers(WordingContext *wording, const char *label, const Node *condition)
{
    return !wording->printout->in_full &&
           covers(wording, name_key(wording->arena, label), condition, false) &&
           figures_told(wording, label, condition, 1) != FIGURES_UNTOLD;
}

typedef struct {
    Arena *arena;
    const char *prose; /* As a key. */
    const char *first; /* The first of the hook's names that it has. */
} SharedWordSearch;

static bool is_second_shared_word(void *context, const Node *node)
{
    SharedWordSearch *const search = context;
    if (node->name.key == NULL || strlen(node->name.key) < STEM ||
        !label_has(search->arena, search->prose, node->name.key))
        return false;
    search->first = search->first == NULL ? node->name.key : search->first;
    return strcmp(search->first, node->name.key) != 0;
}

bool prose_tells_hook(WordingContext *wording, const char *prose, const Node *hook)
{
    const Figures figures =
        figures_told(wording, prose, hook, hook->kind == NODE_MODIFY && prose != hook->prose ? 1 : 2);
    if (figures == FIGURES_UNTOLD || find_node(hook->body, throws_dice, NULL) != NULL)
        return false;
    /* Prose that shares neither a figure nor two words with the hook is only colour. */
    return figures == FIGURES_TOLD || prose == hook->prose ||
           find_node(hook, is_second_shared_word,
                     &(SharedWordSearch){wording->arena, name_key(wording->arena, prose), NULL}) != NULL;
}

/* ---- Steps ---- */

bool throws_dice(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_DICE || node->kind == NODE_ROLL;
}

static bool depends_on_dice(void *context, const Node *node)
{
    const WordingContext *const wording = context;
    if (node->kind == NODE_CALL) {
        const Topic *const topic = table_get(&wording->printout->procedures, node->name.key);
        return topic != NULL ? topic->node->kind == NODE_CHART : strcmp(node->name.key, "draw") == 0;
    }
    return throws_dice(NULL, node) ||
           (node->kind == NODE_NAME && table_get(&wording->from_dice, node->name.key) != NULL);
}

static bool note_local(void *context, const Node *node)
{
    WordingContext *const wording = context;
    if (node->kind != NODE_LET && node->kind != NODE_ROLL && node->kind != NODE_CHOOSE)
        return false;
    declare_local(wording, node->name);
    if (node->kind == NODE_ROLL ||
        (node->kind == NODE_LET && find_node(node->value, depends_on_dice, wording) != NULL))
        table_put(wording->arena, &wording->from_dice, node->name.key, wording);
    return false;
}

void note_locals(WordingContext *wording, const Node *block)
{
    find_node(block, note_local, wording);
}

/* What no prose can stand in for. */
static bool is_tabulated(void *context, const Node *node)
{
    return node->kind == NODE_PHASE || node->kind == NODE_OPTION || node->kind == NODE_ROLL ||
           (node->kind == NODE_LET && is_modified(context, node));
}

static bool has_prose(void *context, const Node *node)
{
    (void)context;
    return node->prose != NULL;
}

bool must_be_spelt(WordingContext *wording, const char *prose, const Node *node)
{
    return find_node(node, is_tabulated, wording) != NULL ||
           changer_within(node, wording->declaration) != NULL ||
           figures_told(wording, prose, node, 2) == FIGURES_UNTOLD;
}

bool needs_spelling_out(WordingContext *wording, const Node *node)
{
    if (node == NULL)
        return false;
    const bool is_loop = node->kind == NODE_FOR || node->kind == NODE_REPEAT || node->kind == NODE_WHILE;
    return must_be_spelt(wording, wording->prose, node) || find_node(node, has_prose, NULL) != NULL ||
           find_node(node, is_loop ? throws_dice : depends_on_dice, wording) != NULL;
}

bool gives_outcome(const WordingContext *wording, const Node *node)
{
    const Node *const value = node->kind == NODE_RESULT ? node->value : NULL;
    return value != NULL &&
           (value->kind == NODE_NAME ? table_get(&wording->locals, value->name.key) == NULL
                                     : value->kind == NODE_DOT && only_qualifies(wording, value));
}

static bool leads_to_dice(const WordingContext *wording, const Node *node)
{
    const Node *const call = node->kind == NODE_RESULT ? node->value : node;
    const Topic *const topic =
        call->kind == NODE_CALL ? table_get(&wording->printout->procedures, call->name.key) : NULL;
    return topic != NULL && topic->rolls;
}

/* Whether it is the one step that hands on to a procedure with dice. */
static bool hands_on(const WordingContext *wording, const Node *body, const Node *step)
{
    if (!leads_to_dice(wording, step))
        return false;
    EACH (const Node, other, body->items) {
        if (other != step && leads_to_dice(wording, other))
            return false;
    }
    return true;
}

static bool sets_what_is_mentioned(void *context, const Node *node)
{
    const WordingContext *const wording = context;
    const Node *const named = node->kind == NODE_ASSIGN ? node->subject : node;
    const bool sets = node->kind == NODE_LET || node->kind == NODE_CHOOSE ||
                      (node->kind == NODE_ASSIGN && named->kind == NODE_NAME);
    return sets && table_get(&wording->mentioned, named->name.key) != NULL;
}

bool goes_without_saying(const WordingContext *wording, const Node *block, size_t place)
{
    const Node *const node = block->items.items[place];
    if (node->kind == NODE_NEED || wording->printout->in_full)
        return node->kind == NODE_NEED;
    if (node->kind == NODE_LET)
        return node->value->kind == NODE_CALL && strcmp(node->value->name.key, "band") == 0 &&
               strcmp(node->name.key, "band") == 0 && !is_modified(wording, node);
    return block == wording->declaration->body && place > 0 && place + 1 == block->items.count &&
           node->kind == NODE_RESULT && node->value->kind == NODE_NAME && !gives_outcome(wording, node);
}

bool is_told(WordingContext *wording, const Node *block, size_t place)
{
    const Node *const node = block->items.items[place];
    const bool is_body = block == wording->declaration->body;
    if (gives_outcome(wording, node) && is_body)
        return place > 0 && needs_spelling_out(wording, block->items.items[place - 1]);
    /* Without the way out of a branch, the steps after it would seem to follow in any case. */
    if (!is_body && (node->kind == NODE_RESULT || node->kind == NODE_STOP || node->kind == NODE_BREAK))
        return true;
    return needs_spelling_out(wording, node) || (is_body && hands_on(wording, block, node)) ||
           find_node(node, sets_what_is_mentioned, wording) != NULL;
}
