/* Conditions in words, and whether a label or an author's prose has said as much already. */
#include "print/words.h"

#include <ctype.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_one_of(const char *word, size_t length, const char *const *words)
{
    for (; *words != NULL; words++) {
        if (strlen(*words) == length && strncmp(word, *words, length) == 0)
            return true;
    }
    return false;
}

/* Makes a verb of a flag's name: "in cover" is "is in cover", and "holds ford" fails as "does not hold ford".
 */
static Html predicate(const Voice *voice, Html name, bool holds)
{
    static const char *const auxiliaries[] = {"is", "has", "was", "can", "may", "must", "will", NULL};
    static const char *const deeds[] = {"moved",    "fired",   "shot",    "fought", "acted",
                                        "marched",  "changed", "crossed", "forded", "turned",
                                        "departed", "arrived", NULL};
    const int length = (int)strcspn(name, " ");
    const char *const not = holds ? "" : " not";
    if (is_one_of(name, (size_t)length, auxiliaries))
        return phrase(voice, "%.*s%s%s", length, name, !holds && starts_with(name, "has ") ? " no" : not,
                      name + length);
    if (is_one_of(name, (size_t)length, deeds))
        return phrase(voice, "has%s %s", not, name);
    if (length < 3 || name[length - 1] != 's' || strchr("su", name[length - 2]) != NULL)
        return phrase(voice, "is%s %s", not, name);
    return holds ? name : phrase(voice, "does not %.*s%s", length - 1, name, name + length);
}

static Html procedure_test_words(Voice *voice, const Node *call, bool holds)
{
    const Html built_in = built_in_test_words(voice, call, holds);
    if (built_in != NULL)
        return built_in;
    const Topic *const topic = table_get(&voice->printout->procedures, call->name.key);
    if (topic == NULL || topic->rolls || call->items.count == 0)
        return phrase(voice, "%s %s", call_words(voice, call), holds ? "succeeds" : "fails");
    const Html subject = operand_words(voice, argument_value(call->items.items[0]));
    const Html verb = predicate(voice, mention_procedure(voice, call->name), holds);
    if (call->items.count == 1)
        return phrase(voice, "%s <i>%s</i>", subject, verb);
    return phrase(voice, "%s <i>%s</i> (%s)", subject, verb, list_words(voice, &call->items, 1, ", "));
}

static Html ability_words(Voice *voice, const Node *call, bool holds)
{
    const Html deed = mention_procedure(voice, call->name);
    if (deed == NULL || call->items.count == 0)
        return phrase(voice, "%s is %sallowed", call_words(voice, call), holds ? "" : "not ");
    const Html subject = operand_words(voice, argument_value(call->items.items[0]));
    return phrase(voice, "%s %s <i>%s</i>%s%s", subject, holds ? "can" : "cannot", deed,
                  call->items.count > 1 ? " " : "", list_words(voice, &call->items, 1, ", "));
}

static bool is_built_in_call(const Voice *voice, const Node *node, const char *name, size_t arguments)
{
    return node->kind == NODE_CALL && strcmp(node->name.key, name) == 0 && node->items.count == arguments &&
           table_get(&voice->printout->procedures, name) == NULL;
}

static Html comparison_words(Voice *voice, const Node *node, bool holds)
{
    static const struct {
        const char *words;
        Operator opposite;
    } comparisons[] = {[OP_EQUAL] = {"", OP_NOT_EQUAL},          [OP_NOT_EQUAL] = {"not ", OP_EQUAL},
                       [OP_LESS] = {"under ", OP_GREATER_EQUAL}, [OP_LESS_EQUAL] = {"at most ", OP_GREATER},
                       [OP_GREATER] = {"over ", OP_LESS_EQUAL},  [OP_GREATER_EQUAL] = {"at least ", OP_LESS}};
    const Operator op = holds ? node->op : comparisons[node->op].opposite;
    const Html amount = value_words(voice, node->value);
    if (is_built_in_call(voice, node->subject, "distance", 2)) {
        const Html from = operand_words(voice, node->subject->items.items[0]);
        const Html to = operand_words(voice, node->subject->items.items[1]);
        return op == OP_LESS_EQUAL
                   ? phrase(voice, "%s is within %s of %s", to, amount, from)
                   : phrase(voice, "%s is %s%s from %s", to, comparisons[op].words, amount, from);
    }
    const Html subject = value_words(voice, node->subject);
    if (op == OP_GREATER_EQUAL && node->value->kind == NODE_NUMBER)
        return phrase(voice, "%s is %s+", subject, amount);
    return phrase(voice, "%s is %s%s", subject, comparisons[op].words, amount);
}

static Html match_words(Voice *voice, const Node *node, bool holds)
{
    const Node *const subject = node->subject;
    if (node->value->kind == NODE_NONE && subject->kind == NODE_DOT && strcmp(subject->name.key, "at") == 0)
        return phrase(voice, "%s is %s the table", operand_words(voice, subject->subject),
                      holds ? "off" : "on");
    if (node->value->kind == NODE_NONE && subject->kind == NODE_DOT)
        return phrase(voice, "%s has %s %s", operand_words(voice, subject->subject), holds ? "no" : "any",
                      name_html(voice->arena, subject->name));
    if (node->value->kind == NODE_NONE && subject->kind == NODE_NAME)
        return phrase(voice, "there is %s %s", holds ? "no" : "any", value_words(voice, subject));
    if (is_built_in_call(voice, subject, "count", 1) && node->value->kind == NODE_NUMBER &&
        node->value->number == 0)
        return phrase(voice, "%s of %s are left", holds ? "none" : "some",
                      value_words(voice, subject->items.items[0]));
    return phrase(voice, "%s is %s%s", value_words(voice, subject), holds ? "" : "not ",
                  pattern_words(voice, node->value));
}

static bool is_connective(const Node *node)
{
    return node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR);
}

/* Whether it is one more value for the `is` before it, as the German of `is British or German`. */
static bool is_alternative(const Voice *voice, const Node *either)
{
    const Node *before = either->subject;
    while (before->kind == NODE_BINARY && before->op == OP_OR)
        before = before->value->kind == NODE_IS ? before->value : before->subject;
    const Node *const value = either->value;
    if (before->kind != NODE_IS || either->op != OP_OR)
        return false;
    if (value->kind != NODE_NAME)
        return value->kind == NODE_RANGE || (value->kind >= NODE_NUMBER && value->kind <= NODE_ANGLE);
    return table_get(&voice->locals, value->name.key) == NULL &&
           table_get(&voice->printout->values, value->name.key) == NULL;
}

static Html part_words(Voice *voice, const Node *whole, const Node *part, bool holds)
{
    const Html words = condition_words(voice, part, holds);
    const bool is_mixed = is_connective(part) && part->op != whole->op && !is_alternative(voice, part);
    return is_mixed ? phrase(voice, "(%s)", words) : words;
}

static Html connective_words(Voice *voice, const Node *node, bool holds)
{
    const Html left = part_words(voice, node, node->subject, holds);
    if (is_alternative(voice, node))
        return phrase(voice, "%s or %s", left, pattern_words(voice, node->value));
    return phrase(voice, "%s %s %s", left, (node->op == OP_AND) == holds ? "and" : "or",
                  part_words(voice, node, node->value, holds));
}

Html condition_words(Voice *voice, const Node *condition, bool holds)
{
    const bool affirms = holds != ((condition->flags & FLAG_NEGATED) != 0);
    switch (condition->kind) {
    case NODE_UNARY:
        return condition_words(voice, condition->value, !holds);
    case NODE_BINARY:
        if (is_connective(condition))
            return connective_words(voice, condition, holds);
        if (condition->op >= OP_EQUAL)
            return comparison_words(voice, condition, holds);
        break;
    case NODE_IS:
        return match_words(voice, condition, affirms);
    case NODE_IS_IN:
        return phrase(voice, "%s is %s%s %s", operand_words(voice, condition->subject), affirms ? "" : "not ",
                      condition->value->kind == NODE_LIST ? "one of" : "in",
                      value_words(voice, condition->value));
    case NODE_HAS:
        return phrase(voice, "%s %s “%s”", operand_words(voice, condition->subject),
                      affirms ? "has" : "lacks", name_html(voice->arena, condition->name));
    case NODE_CAN:
        return ability_words(voice, condition->value, holds);
    case NODE_CALL:
        return procedure_test_words(voice, condition, holds);
    case NODE_DOT:
        return phrase(voice, "%s %s", operand_words(voice, condition->subject),
                      predicate(voice, name_html(voice->arena, condition->name), holds));
    default:
        break;
    }
    return phrase(voice, "%s%s", holds ? "" : "not ", operand_words(voice, condition));
}

/* ---- What has been said already ---- */

typedef struct {
    Voice *voice;
    const char *text; /* As a key. */
    int64_t least;
    bool has_figures;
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
        for (const char *found = text; (found = strstr(found, *name)) != NULL; found++) {
            if (found == text || !isalpha((unsigned char)found[-1]))
                return true;
        }
    }
    return false;
}

static bool is_untold_figure(void *context, const Node *node)
{
    Telling *const telling = context;
    Voice *const voice = telling->voice;
    if (node->kind == NODE_NAME && table_get(&voice->locals, node->name.key) == NULL) {
        const Topic *const topic = table_get(&voice->printout->values, node->name.key);
        return topic != NULL && topic->node->kind == NODE_SETTING && topic->node->value->kind != NODE_NAME &&
               is_untold_figure(context, topic->node->value);
    }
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
    Telling telling = {voice, name_key(voice->arena, shown), least, false};
    if (any_node(node, is_untold_figure, &telling))
        return FIGURES_UNTOLD;
    return telling.has_figures ? FIGURES_TOLD : FIGURES_NONE;
}

/* Each word of the name must start one of the label's, so that "cover" answers for "in_cover". */
static bool label_has(Arena *arena, const char *label, const char *name)
{
    enum { STEM = 4 };
    for (name = spoken_name(arena, name); *name != '\0'; name += strspn(name, " ")) {
        const size_t length = strcspn(name, " ");
        if (length > 2 && strstr(label, arena_copy(arena, name, length < STEM ? length : STEM)) == NULL)
            return false;
        name += length;
    }
    return true;
}

static bool covers(Voice *voice, const char *label, const Node *node)
{
    switch (node->kind) {
    case NODE_UNARY:
        return covers(voice, label, node->value);
    case NODE_BINARY:
        return is_connective(node) && covers(voice, label, node->subject) &&
               covers(voice, label, node->value);
    case NODE_IS:
    case NODE_IS_IN:
        return covers(voice, label, node->value->kind == NODE_NONE ? node->subject : node->value);
    case NODE_CALL:
        /* A procedure may have more to say, which is printed only if something mentions it. */
        return label_has(voice->arena, label, node->name.key) &&
               table_get(&voice->printout->procedures, node->name.key) == NULL;
    case NODE_NAME:
    case NODE_DOT:
    case NODE_HAS:
        return label_has(voice->arena, label, node->name.key);
    default:
        return false;
    }
}

bool label_covers(Voice *voice, const char *label, const Node *condition)
{
    return !voice->printout->in_full && covers(voice, name_key(voice->arena, label), condition) &&
           figures_told(voice, label, condition, 1) != FIGURES_UNTOLD;
}
