/* Decides what can be left unsaid. Where the author has described a rule in prose, only the steps that a
 * player would still look up are spelt out: its dice and what they decide, its choices, any figure that the
 * prose does not give, and whatever a variant has changed. */
#include "print/english/words.h"

#include <ctype.h>
#include <string.h>

enum { STEM = 4 };

/* ---- Labels and prose ---- */

typedef struct {
    Voice *voice;
    const char *text; /* As a key. */
    int64_t least;
    bool has_figures;
    const Node *dice;    /* The last that the text was found to give. */
    const Node *measure; /* The last that only turns a number into a length . */
} Telling;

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
    if (number < 0 || (size_t)number >= sizeof names / sizeof *names)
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
    Telling *const telling = context;
    Voice *const voice = telling->voice;

    if (node->kind == NODE_BINARY && node->op == OP_MULTIPLY && is_one_measure(node->value))
        telling->measure = node->value;
    if (node == telling->measure)
        return false;
    if (node->kind == NODE_DICE &&
        strstr(telling->text, name_key(voice->arena, value_words(voice, node))) != NULL)
        telling->dice = node;
    if (telling->dice != NULL && (node == telling->dice->subject || node == telling->dice->value))
        return false;
    if (node->kind < NODE_NUMBER || node->kind > NODE_ANGLE ||
        (node->number < telling->least && node->number >= 0))
        return false;
    telling->has_figures = true;
    if ((node->kind == NODE_NUMBER || node->kind == NODE_CELLS) &&
        has_number_in_words(telling->text, node->number))
        return false;
    return !has_figure(telling->text, name_key(voice->arena, value_words(voice, node)));
}

Figures figures_told(Voice *voice, const char *text, const Node *node, int64_t least)
{
    const char *const shown = measured_text(voice->arena, voice->printout->measure, text);
    Telling telling = {voice, name_key(voice->arena, shown), least, false, NULL, NULL};
    if (any_node(node, is_untold_figure, &telling))
        return FIGURES_UNTOLD;
    return telling.has_figures ? FIGURES_TOLD : FIGURES_NONE;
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
    for (size_t i = 0; i < sizeof denials / sizeof *denials; i++) {
        if (starts_a_word(arena_format(arena, "%s ", label), denials[i]))
            return true;
    }
    return false;
}

/* A label is about the unit that it names or, if it names none, about the first. */
static bool is_about(Voice *voice, const char *label, const Node *subject)
{
    while (subject->kind == NODE_DOT)
        subject = subject->subject;
    if (subject->kind != NODE_NAME || voice->procedure == NULL)
        return false;
    bool is_parameter = false, is_named = false, names_another = false;
    EACH (const Node, parameter, voice->procedure->items) {
        const bool is_it =
            parameter->kind == NODE_PARAMETER && strcmp(parameter->name.key, subject->name.key) == 0;
        if (parameter->kind != NODE_PARAMETER || !declares_a_unit(parameter))
            continue;
        const bool is_mentioned = starts_a_word(label, parameter->name.key);
        is_named |= is_it && (is_mentioned || parameter == voice->procedure->items.items[0]);
        names_another |= !is_it && is_mentioned;
        is_parameter |= is_it;
    }
    return !is_parameter || (is_named && !names_another);
}

/* A wrong guess would print another rule than the one played, so only a single plain test is ever left out.
 */
static bool covers(Voice *voice, const char *label, const Node *node, bool is_denied)
{
    if (node->kind == NODE_UNARY && node->op == OP_NOT)
        return covers(voice, label, node->value, !is_denied);
    const bool is_test = node->kind == NODE_IS || node->kind == NODE_IS_IN;
    const Node *const named = is_test ? node->value : node;
    if ((named->kind != NODE_NAME && named->kind != NODE_DOT && named->kind != NODE_HAS) ||
        (named->kind == NODE_NAME && named_value(voice, named) != NULL))
        return false;
    return (is_denied != ((node->flags & FLAG_NEGATED) != 0)) == denies(voice->arena, label) &&
           label_has(voice->arena, label, named->name.key) &&
           is_about(voice, label, node->subject != NULL ? node->subject : node);
}

bool label_covers(Voice *voice, const char *label, const Node *condition)
{
    return !voice->printout->in_full && covers(voice, name_key(voice->arena, label), condition, false) &&
           figures_told(voice, label, condition, 1) != FIGURES_UNTOLD;
}

typedef struct {
    Arena *arena;
    const char *prose; /* As a key. */
    const char *first; /* The first of the hook's names that it has. */
} Echo;

static bool is_second_echo(void *context, const Node *node)
{
    Echo *const echo = context;
    if (node->name.key == NULL || strlen(node->name.key) < STEM ||
        !label_has(echo->arena, echo->prose, node->name.key))
        return false;
    echo->first = echo->first == NULL ? node->name.key : echo->first;
    return strcmp(echo->first, node->name.key) != 0;
}

bool prose_tells_hook(Voice *voice, const char *prose, const Node *hook)
{
    const Figures figures =
        figures_told(voice, prose, hook, hook->kind == NODE_MODIFY && prose != hook->prose ? 1 : 2);
    if (figures == FIGURES_UNTOLD || any_node(hook->body, throws_dice, NULL))
        return false;
    /* Prose that shares neither a figure nor two words with the hook is only colour. */
    return figures == FIGURES_TOLD || prose == hook->prose ||
           any_node(hook, is_second_echo, &(Echo){voice->arena, name_key(voice->arena, prose), NULL});
}

/* ---- Steps ---- */

bool throws_dice(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_DICE || node->kind == NODE_ROLL;
}

static bool is_diced(void *context, const Node *node)
{
    const Voice *const voice = context;
    if (node->kind == NODE_CALL) {
        const Topic *const topic = table_get(&voice->printout->procedures, node->name.key);
        return topic != NULL ? topic->node->kind == NODE_CHART : strcmp(node->name.key, "draw") == 0;
    }
    return throws_dice(NULL, node) ||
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

void note_locals(Voice *voice, const Node *block)
{
    any_node(block, note_local, voice);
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

bool must_be_spelt(Voice *voice, const char *prose, const Node *node)
{
    return any_node(node, is_tabulated, voice) || changer_within(node, voice->declaration) != NULL ||
           figures_told(voice, prose, node, 2) == FIGURES_UNTOLD;
}

bool needs_telling(Voice *voice, const Node *node)
{
    if (node == NULL)
        return false;
    const bool is_loop = node->kind == NODE_FOR || node->kind == NODE_REPEAT || node->kind == NODE_WHILE;
    return must_be_spelt(voice, voice->prose, node) || any_node(node, has_prose, NULL) ||
           any_node(node, is_loop ? throws_dice : is_diced, voice);
}

bool gives_outcome(const Voice *voice, const Node *node)
{
    const Node *const value = node->kind == NODE_RESULT ? node->value : NULL;
    return value != NULL &&
           (value->kind == NODE_NAME ? table_get(&voice->locals, value->name.key) == NULL
                                     : value->kind == NODE_DOT && only_qualifies(voice, value));
}

static bool leads_to_dice(const Voice *voice, const Node *node)
{
    const Node *const call = node->kind == NODE_RESULT ? node->value : node;
    const Topic *const topic =
        call->kind == NODE_CALL ? table_get(&voice->printout->procedures, call->name.key) : NULL;
    return topic != NULL && topic->rolls;
}

/* Whether it is the one step that hands on to a procedure with dice. */
static bool hands_on(const Voice *voice, const Node *body, const Node *step)
{
    if (!leads_to_dice(voice, step))
        return false;
    EACH (const Node, other, body->items) {
        if (other != step && leads_to_dice(voice, other))
            return false;
    }
    return true;
}

static bool sets_what_is_mentioned(void *context, const Node *node)
{
    const Voice *const voice = context;
    const Node *const named = node->kind == NODE_ASSIGN ? node->subject : node;
    const bool sets = node->kind == NODE_LET || node->kind == NODE_CHOOSE ||
                      (node->kind == NODE_ASSIGN && named->kind == NODE_NAME);
    return sets && table_get(&voice->mentioned, named->name.key) != NULL;
}

bool goes_without_saying(const Voice *voice, const Node *block, size_t place)
{
    const Node *const node = block->items.items[place];
    if (node->kind == NODE_NEED || voice->printout->in_full)
        return node->kind == NODE_NEED;
    if (node->kind == NODE_LET)
        return node->value->kind == NODE_CALL && strcmp(node->value->name.key, "band") == 0 &&
               strcmp(node->name.key, "band") == 0 && !is_modified(voice, node);
    return block == voice->declaration->body && place > 0 && place + 1 == block->items.count &&
           node->kind == NODE_RESULT && node->value->kind == NODE_NAME && !gives_outcome(voice, node);
}

bool is_told(Voice *voice, const Node *block, size_t place)
{
    const Node *const node = block->items.items[place];
    const bool is_body = block == voice->declaration->body;
    if (gives_outcome(voice, node) && is_body)
        return place > 0 && needs_telling(voice, block->items.items[place - 1]);
    /* Without the way out of a branch, the steps after it would seem to follow in any case. */
    if (!is_body && (node->kind == NODE_RESULT || node->kind == NODE_STOP || node->kind == NODE_BREAK))
        return true;
    return needs_telling(voice, node) || (is_body && hands_on(voice, block, node)) ||
           any_node(node, sets_what_is_mentioned, voice);
}
