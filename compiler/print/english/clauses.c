/* Conditions in words. */
#include "print/english/words.h"

#include <string.h>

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
    Voice inner;
    const Node *const formula = open_formula(voice, call, &inner);
    if (formula != NULL)
        return phrase(voice, is_connective(formula) ? "(%s)" : "%s", condition_words(&inner, formula, holds));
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
    const bool takes_object =
        call->items.count == 2 && strchr(call->name.key, '_') == NULL && is_plural(call->name.key);
    return phrase(voice, takes_object ? "%s <i>%s</i> %s" : "%s <i>%s</i> (%s)", subject, verb,
                  list_words(voice, &call->items, 1, ", "));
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

static Html with_verb(const Voice *voice, Html subject)
{
    return phrase(voice, "%s %s", subject, is_plural(subject) ? "are" : "is");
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
    const Html subject = with_verb(voice, value_words(voice, node->subject));
    if (op == OP_GREATER_EQUAL && node->value->kind == NODE_NUMBER)
        return phrase(voice, "%s %s+", subject, amount);
    return phrase(voice, "%s %s%s", subject, comparisons[op].words, amount);
}

static const char *article_for(Name noun)
{
    return is_plural(noun.key) ? "any" : strchr("aeio", noun.key[0]) != NULL ? "an" : "a";
}

static Html match_words(Voice *voice, const Node *node, bool holds)
{
    const Node *const subject = node->subject;
    if (node->value->kind == NODE_NONE && subject->kind == NODE_DOT && strcmp(subject->name.key, "at") == 0)
        return phrase(voice, "%s is %s the table", operand_words(voice, subject->subject),
                      holds ? "off" : "on");
    if (node->value->kind == NODE_NONE && subject->kind == NODE_DOT)
        return phrase(voice, "%s has %s %s", operand_words(voice, subject->subject),
                      holds ? "no" : article_for(subject->name), name_html(voice->arena, subject->name));
    if (node->value->kind == NODE_NONE && subject->kind == NODE_NAME)
        return phrase(voice, "there is %s %s", holds ? "no" : article_for(subject->name),
                      value_words(voice, subject));
    if (node->value->kind == NODE_NAME && subject->kind == NODE_NAME &&
        strcmp(subject->name.key, "band") == 0)
        return phrase(voice, "range is %s%s", holds ? "" : "not ", value_words(voice, node->value));
    if (node->value->kind == NODE_NONE && is_built_in_call(voice, subject, "band", 2))
        return phrase(voice, "%s is %s range", operand_words(voice, subject->items.items[0]),
                      holds ? "out of" : "in");
    if (is_built_in_call(voice, subject, "count", 1) && node->value->kind == NODE_NUMBER &&
        node->value->number == 0)
        return phrase(voice, "%s of %s are left", holds ? "none" : "some",
                      value_words(voice, subject->items.items[0]));
    return phrase(voice, "%s %s%s", with_verb(voice, value_words(voice, subject)), holds ? "" : "not ",
                  pattern_words(voice, node->value));
}

bool is_connective(const Node *node)
{
    return node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR);
}

/* Whether it is one more value for the `is` before it, as the German of `is British or German`. */
static bool is_alternative(const Voice *voice, const Node *either)
{
    return either->op == OP_OR && table_get_for(&voice->printout->rules->alternatives, either->value) != NULL;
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
    const Html right = part_words(voice, node, node->value, holds);
    /* "Unit is mounted and has not moved" names it once. */
    const size_t subject = strcspn(right, " ") + 1;
    const bool repeats = (unsigned char)*right >= ' ' && strncmp(left, right, subject) == 0 &&
                         strstr(left, " and ") == NULL && strstr(left, " or ") == NULL &&
                         right[subject - 1] == ' ' &&
                         has_stem(arena_copy(voice->arena, right + subject, strcspn(right + subject, " ")),
                                  "is has lacks can");
    return phrase(voice, "%s %s %s", left, (node->op == OP_AND) == holds ? "and" : "or",
                  right + (repeats ? subject : 0));
}

static bool names_a_value(void *context, const Node *node)
{
    return named_value(context, node) != NULL;
}

/* A name that only stands for a condition, such as `night`, gives way to it. */
static Html flag_words(Voice *voice, const Node *name, bool holds)
{
    const Topic *const topic = named_value(voice, name);
    if (topic != NULL && topic->node->kind == NODE_LET && topic->node->prose == NULL &&
        topic->node->items.count == 0 && hooks_on(voice->printout, name->name.key).count == 0 &&
        !is_connective(topic->node->value)) {
        Voice outer = voice_in(voice->printout, topic->node, NULL);
        if (!any_node(topic->node->value, names_a_value, &outer))
            return condition_words(&outer, topic->node->value, holds);
    }
    return phrase(voice, "%s%s", holds ? "" : "not ", operand_words(voice, name));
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
    return flag_words(voice, condition, holds);
}
