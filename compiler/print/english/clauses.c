/* Conditions in words. */
#include "print/english/words.h"

#include <string.h>

bool is_deed_name(Html name)
{
    return is_among(name, strcspn(name, " "),
                    "moved fired shot fought acted marched changed crossed forded turned departed arrived");
}

static bool is_participle(Html words)
{
    const size_t length = strcspn(words, " ");
    return is_deed_name(words) ||
           is_among(words, length, "been broken fled hit left lost run seen taken won") ||
           (length > 3 && strncmp(words + length - 2, "ed", 2) == 0 && words[length - 3] != 'e');
}

/* Makes a verb of a flag's name: "in cover" is "is in cover", and "holds ford" fails as "does not hold ford".
 */
static Html predicate(const WordingContext *wording, Html name, bool holds)
{
    const int length = (int)strcspn(name, " ");
    const char *const not = holds ? "" : " not";
    /* "has no leader", but "has not fired". */
    const bool has_thing = starts_with(name, "has ") && !is_participle(name + length + 1);
    if (is_among(name, (size_t)length, "is has was can may must will"))
        return phrase(wording, "%.*s%s%s", length, name, !holds && has_thing ? " no" : not, name + length);
    if (is_deed_name(name))
        return phrase(wording, "has%s %s", not, name);
    if (length < 3 || name[length - 1] != 's' || strchr("su", name[length - 2]) != NULL)
        return phrase(wording, "is%s %s", not, name);
    return holds ? name : phrase(wording, "does not %.*s%s", length - 1, name, name + length);
}

static Html procedure_test_words(WordingContext *wording, const Node *call, bool holds)
{
    WordingContext inner;
    const Node *const formula = open_formula(wording, call, &inner);
    if (formula != NULL)
        return phrase(wording, is_connective(formula) ? "(%s)" : "%s",
                      condition_words(&inner, formula, holds));
    const Html built_in = built_in_test_words(wording, call, holds);
    if (built_in != NULL)
        return built_in;
    const Topic *const topic = topic_called(wording->printout, call);
    if (topic == NULL || topic->rolls || call->items.count == 0)
        return phrase(wording, "%s %s", call_words(wording, call), holds ? "succeeds" : "fails");
    const Html subject = operand_words(wording, argument_value(call->items.items[0]));
    const Html verb = predicate(wording, mention_procedure(wording, call->name), holds);
    if (call->items.count == 1)
        return phrase(wording, "%s <i>%s</i>", subject, verb);
    const bool takes_object =
        call->items.count == 2 && strchr(call->name.key, '_') == NULL && is_plural(call->name.key);
    return phrase(wording, takes_object ? "%s <i>%s</i> %s" : "%s <i>%s</i> (%s)", subject, verb,
                  list_words(wording, &call->items, 1, ", "));
}

static Html ability_words(WordingContext *wording, const Node *call, bool holds)
{
    const Html deed = mention_procedure(wording, call->name);
    if (deed == NULL || call->items.count == 0)
        return phrase(wording, "%s is %sallowed", call_words(wording, call), holds ? "" : "not ");
    const Html subject = operand_words(wording, argument_value(call->items.items[0]));
    const Node *const procedure = topic_called(wording->printout, call)->node;
    const bool has_object = call->items.count > 1 && declares_a_unit(procedure->items.items[1]) &&
                            call->items.items[1]->kind != NODE_ARGUMENT;
    return phrase(wording, "%s %s <i>%s</i>%s%s%s", subject, holds ? "can" : "cannot", deed,
                  has_object ? " " : "", has_object ? operand_words(wording, call->items.items[1]) : "",
                  details_words(wording, procedure, call, has_object ? 2 : 1));
}

static bool is_built_in_call(const WordingContext *wording, const Node *node, const char *name,
                             size_t arguments)
{
    return node->kind == NODE_CALL && strcmp(node->name.key, name) == 0 && node->items.count == arguments &&
           topic_called(wording->printout, node) == NULL;
}

static Html with_verb(const WordingContext *wording, Html subject)
{
    const bool is_several = is_plural(subject) && !starts_with(subject, "the distance ");
    return phrase(wording, "%s %s", subject, is_several ? "are" : "is");
}

static bool is_the_turn(const WordingContext *wording, const Node *node)
{
    return node->kind == NODE_NAME && strcmp(node->name.key, "turn") == 0 &&
           table_get(&wording->locals, "turn") == NULL && named_value(wording, node) == NULL;
}

static Html comparison_words(WordingContext *wording, const Node *node, bool holds)
{
    static const struct {
        const char *words;
        Operator opposite;
    } comparisons[] = {[OP_EQUAL] = {"", OP_NOT_EQUAL},          [OP_NOT_EQUAL] = {"not ", OP_EQUAL},
                       [OP_LESS] = {"under ", OP_GREATER_EQUAL}, [OP_LESS_EQUAL] = {"at most ", OP_GREATER},
                       [OP_GREATER] = {"over ", OP_LESS_EQUAL},  [OP_GREATER_EQUAL] = {"at least ", OP_LESS}};
    const Operator op = holds ? node->op : comparisons[node->op].opposite;
    const Html amount = value_words(wording, node->value);
    if (is_built_in_call(wording, node->subject, "distance", 2) && strstr(amount, " of ") == NULL) {
        const Html from = operand_words(wording, node->subject->items.items[0]);
        const Html to = operand_words(wording, node->subject->items.items[1]);
        return op == OP_LESS_EQUAL
                   ? phrase(wording, "%s is within %s of %s", to, amount, from)
                   : phrase(wording, "%s is %s%s from %s", to, comparisons[op].words, amount, from);
    }
    if (is_built_in_call(wording, node->subject, "count", 2) && node->value->kind == NODE_NUMBER &&
        node->value->number == 0 && (op == OP_GREATER || op == OP_LESS_EQUAL))
        return phrase(wording, "%s die in the %s roll shows %s", op == OP_GREATER ? "any" : "no",
                      value_words(wording, argument_value(node->subject->items.items[0])),
                      value_words(wording, argument_value(node->subject->items.items[1])));
    if (is_the_turn(wording, node->subject) && node->value->kind == NODE_NUMBER && is_ordering(op))
        return phrase(wording,
                      op == OP_LESS         ? "it is before turn %s"
                      : op == OP_GREATER    ? "it is after turn %s"
                      : op == OP_LESS_EQUAL ? "it is turn %s or earlier"
                                            : "it is turn %s or later",
                      amount);
    const Html subject = with_verb(wording, value_words(wording, node->subject));
    if (op == OP_GREATER_EQUAL && node->value->kind == NODE_NUMBER)
        return phrase(wording, "%s %s+", subject, amount);
    return phrase(wording, "%s %s%s", subject, comparisons[op].words, amount);
}

static const char *article_for(Name noun)
{
    return is_plural(noun.key) ? "any" : strchr("aeio", noun.key[0]) != NULL ? "an" : "a";
}

/* "has no leader", "has melee dice", "has a unit attached" */
static Html absence_words(WordingContext *wording, const Node *dot, bool is_absent)
{
    const Type *const type = table_get_for(&wording->printout->types, dot);
    const Html owner = operand_words(wording, dot->subject), name = name_html(wording->arena, dot->name);
    if (type != NULL && type->kind == RR_TYPE_DICE && !ends_with(name, "dice"))
        return phrase(wording, "%s has %s%s dice", owner, is_absent ? "no " : "", name);
    if (type != NULL && type->kind == RR_TYPE_MEMBER && ends_with(name, " by"))
        return phrase(wording, "%s is %s %s %s", owner, name,
                      is_absent ? "no" : article_for(type->family->name),
                      name_html(wording->arena, type->family->name));
    if (type != NULL && type->kind == RR_TYPE_MEMBER && ends_with(name, "ed"))
        return phrase(wording, "%s has %s %s %s", owner, is_absent ? "no" : article_for(type->family->name),
                      name_html(wording->arena, type->family->name), name);
    return phrase(wording, "%s has %s %s", owner, is_absent ? "no" : article_for(dot->name), name);
}

static Html match_words(WordingContext *wording, const Node *node, bool holds)
{
    const Node *const subject = node->subject;
    if (node->value->kind == NODE_NONE && subject->kind == NODE_DOT && strcmp(subject->name.key, "at") == 0)
        return phrase(wording, "%s is %s the table", operand_words(wording, subject->subject),
                      holds ? "off" : "on");
    if (node->value->kind == NODE_NONE && subject->kind == NODE_DOT)
        return absence_words(wording, subject, holds);
    /* A field such as `serves`, which holds one unit, is a verb. */
    const Type *const type = table_get_for(&wording->printout->types, subject);
    if (subject->kind == NODE_DOT && type != NULL && type->kind == RR_TYPE_MEMBER &&
        type->family->index == RR_FAMILY_UNIT && is_plural(subject->name.key))
        return phrase(wording, "%s %s %s", operand_words(wording, subject->subject),
                      predicate(wording, name_html(wording->arena, subject->name), holds),
                      value_words(wording, node->value));
    if (is_the_turn(wording, subject) && node->value->kind != NODE_NONE) {
        const Node *const turns = node->value;
        if (turns->kind == NODE_RANGE && turns->value == NULL && turns->subject->kind == NODE_NUMBER &&
            !has_flag(turns, FLAG_EXCLUSIVE))
            return phrase(wording, holds ? "it is turn %s or later" : "it is before turn %s",
                          value_words(wording, turns->subject));
        if (turns->kind == NODE_NUMBER ||
            (turns->kind == NODE_RANGE && turns->subject != NULL && turns->value != NULL))
            return phrase(wording, "it is %s%s %s", holds ? "" : "not ",
                          turns->kind == NODE_RANGE ? "one of turns" : "turn", pattern_words(wording, turns));
    }
    if (node->value->kind == NODE_NONE && subject->kind == NODE_NAME &&
        strcmp(subject->name.key, "band") == 0)
        return holds ? "it is out of range" : "it is in range";
    if (node->value->kind == NODE_NONE && subject->kind == NODE_NAME)
        return phrase(wording, "there is %s %s", holds ? "no" : article_for(subject->name),
                      value_words(wording, subject));
    if (node->value->kind == NODE_NAME && subject->kind == NODE_NAME &&
        strcmp(subject->name.key, "band") == 0)
        return phrase(wording, "range is %s%s", holds ? "" : "not ", value_words(wording, node->value));
    if (node->value->kind == NODE_NONE && is_built_in_call(wording, subject, "band", 2))
        return phrase(wording, "%s is %s range", operand_words(wording, subject->items.items[0]),
                      holds ? "out of" : "in");
    if (is_built_in_call(wording, subject, "count", 1) && node->value->kind == NODE_NUMBER &&
        node->value->number == 0)
        return phrase(wording, "%s of %s are left", holds ? "none" : "some",
                      value_words(wording, subject->items.items[0]));
    return phrase(wording, "%s %s%s", with_verb(wording, value_words(wording, subject)), holds ? "" : "not ",
                  pattern_words(wording, node->value));
}

bool is_connective(const Node *node)
{
    return node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR);
}

/* Whether it is one more value for the `is` before it, as the German of `is British or German`. */
static bool is_alternative(const WordingContext *wording, const Node *either)
{
    return either->op == OP_OR &&
           table_get_for(&wording->printout->rules->alternatives, either->value) != NULL;
}

typedef struct {
    Node *term;
    Operator before;
} Term;

typedef LIST(Term) TermList;

static Node *joined(Arena *arena, Node *left, Operator op, Node *right)
{
    if (left == NULL)
        return right;
    Node *const both = node_new(arena, NODE_BINARY, right->span);
    both->op = op;
    both->subject = left;
    both->value = right;
    return both;
}

/* Lays a run of `and`s and `or`s flat, with each alternative joined to its `is`. False if it has none. */
static bool gather_terms(const WordingContext *wording, const Node *node, Operator before, TermList *terms)
{
    bool has_alternative = false;
    Node *const parts[] = {node->subject, node->value};
    for (size_t i = 0; i < COUNT_OF(parts); before = node->op, i++) {
        if (is_connective(parts[i]) && !has_flag(parts[i], FLAG_PARENTHESISED)) {
            has_alternative |= gather_terms(wording, parts[i], before, terms);
        } else if (terms->count > 0 &&
                   table_get_for(&wording->printout->rules->alternatives, parts[i]) != NULL) {
            Term *const last = &terms->items[terms->count - 1];
            last->term = joined(wording->arena, last->term, OP_OR, parts[i]);
            last->term->flags |= FLAG_PARENTHESISED;
            has_alternative = true;
        } else {
            PUSH(wording->arena, *terms, ((Term){parts[i], before}));
        }
    }
    return has_alternative;
}

/* The parser takes `moved and terrain is woods or marsh` to end in a condition of its own, and only the
 * checker knows better. */
static const Node *as_it_is_checked(const WordingContext *wording, const Node *node)
{
    TermList terms = {0};
    if (!gather_terms(wording, node, OP_OR, &terms) || terms.count == 1)
        return node;
    Node *any = NULL;
    for (size_t i = 0; i < terms.count;) {
        Node *all = terms.items[i++].term;
        while (i < terms.count && terms.items[i].before == OP_AND)
            all = joined(wording->arena, all, OP_AND, terms.items[i++].term);
        any = joined(wording->arena, any, OP_OR, all);
    }
    return any;
}

static Html part_words(WordingContext *wording, const Node *whole, const Node *part, bool holds)
{
    part = is_connective(part) ? as_it_is_checked(wording, part) : part;
    const Html words = condition_words(wording, part, holds);
    const bool is_mixed = is_connective(part) && part->op != whole->op && !is_alternative(wording, part);
    return is_mixed ? phrase(wording, "(%s)", words) : words;
}

static Html connective_words(WordingContext *wording, const Node *node, bool holds)
{
    node = as_it_is_checked(wording, node);
    const Html left = part_words(wording, node, node->subject, holds);
    if (is_alternative(wording, node))
        return phrase(wording, "%s or %s", left, pattern_words(wording, node->value));
    const Html right = part_words(wording, node, node->value, holds);
    /* "Unit is mounted and has not moved" names it once. */
    const size_t subject = strcspn(right, " ") + 1;
    const bool repeats = (unsigned char)*right >= ' ' && strncmp(left, right, subject) == 0 &&
                         strstr(left, " and ") == NULL && strstr(left, " or ") == NULL &&
                         right[subject - 1] == ' ' &&
                         is_among(right + subject, strcspn(right + subject, " "), "is has lacks can cannot");
    return phrase(wording, "%s %s %s", left, (node->op == OP_AND) == holds ? "and" : "or",
                  right + (repeats ? subject : 0));
}

static bool names_a_value(void *context, const Node *node)
{
    return named_value(context, node) != NULL;
}

/* A name that only stands for a condition, such as `night`, gives way to it. */
static Html flag_words(WordingContext *wording, const Node *name, bool holds)
{
    const Topic *const topic = named_value(wording, name);
    if (topic != NULL && topic->node->kind == NODE_LET && topic->node->prose == NULL &&
        topic->node->items.count == 0 && hooks_on(wording->printout, name->name.key).count == 0 &&
        !is_connective(topic->node->value)) {
        WordingContext outer = wording_in(wording->printout, topic->node, NULL);
        if (find_node(topic->node->value, names_a_value, &outer) == NULL)
            return condition_words(&outer, topic->node->value, holds);
    }
    if (topic != NULL && topic->node->kind == NODE_SETTING && topic->node->value->kind == NODE_FLAG)
        return phrase(wording, "the option “%s” is %s (it is now %s)",
                      name_html(wording->arena, topic->node->name), holds ? "on" : "off",
                      topic->node->value->number ? "on" : "off");
    const Html words = operand_words(wording, name);
    if (name->kind == NODE_NAME && is_plural(words))
        return phrase(wording, "“%s” %s", words, holds ? "holds" : "does not hold");
    return phrase(wording, "%s%s", holds ? "" : "not ", words);
}

/* A flag such as `charged` that lasts only the turn says what happened in it, and not how the unit stands. */
static Html field_test_words(WordingContext *wording, const Node *dot, bool holds)
{
    const Html owner = operand_words(wording, dot->subject), name = name_html(wording->arena, dot->name);

    if (is_among(name, strlen(name), "charged attacked advanced retreated evaded rallied") &&
        table_get(&wording->printout->lapsing, dot->name.key) != NULL)
        return phrase(wording, "%s %s%s this turn", owner, holds ? "" : "has not ", name);
    return phrase(wording, "%s %s", owner, predicate(wording, name, holds));
}

Html condition_words(WordingContext *wording, const Node *condition, bool holds)
{
    const bool affirms = holds != (has_flag(condition, FLAG_NEGATED));
    const NodeKind kind = condition->kind;
    if (kind == NODE_UNARY)
        return condition_words(wording, condition->value, !holds);
    if (is_connective(condition))
        return connective_words(wording, condition, holds);
    if (kind == NODE_BINARY && is_comparison(condition->op))
        return comparison_words(wording, condition, holds);
    if (kind == NODE_IS)
        return match_words(wording, condition, affirms);
    if (kind == NODE_IS_IN)
        return phrase(wording, "%s is %s%s %s", operand_words(wording, condition->subject),
                      affirms ? "" : "not ", condition->value->kind == NODE_LIST ? "one of" : "in",
                      value_words(wording, condition->value));
    if (kind == NODE_HAS)
        return phrase(wording, "%s %s “%s”", operand_words(wording, condition->subject),
                      affirms ? "has" : "lacks", name_html(wording->arena, condition->name));
    if (kind == NODE_CAN)
        return ability_words(wording, condition->value, holds);
    if (kind == NODE_CALL)
        return procedure_test_words(wording, condition, holds);
    if (kind == NODE_DOT)
        return field_test_words(wording, condition, holds);
    return flag_words(wording, condition, holds);
}
