/* Values in words. */
#include "print/english/words.h"
#include "syntax/kinds.h"

#include <inttypes.h>
#include <string.h>

Html phrase(const WordingContext *wording, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Html words = arena_vformat(wording->arena, format, arguments);
    va_end(arguments);
    return words;
}

static void call_local(WordingContext *wording, Name name, Html words)
{
    table_put(wording->arena, &wording->locals, name.key, (void *)words);
}

void declare_local(WordingContext *wording, Name name)
{
    call_local(wording, name, name_html(wording->arena, name));
}

bool declares_a_unit(const Node *parameter)
{
    return strcmp(parameter->subject->name.key, "unit") == 0 && !has_flag(parameter->subject, FLAG_SET_OF);
}

/* "Unit's pace" reads better than "u's pace" or "troops's pace". */
bool declare_as(WordingContext *wording, Name name, const char *noun)
{
    const bool takes_noun = noun != NULL && (strlen(name.key) == 1 || is_plural(name.key)) &&
                            table_get(&wording->locals, noun) == NULL;
    call_local(wording, name, takes_noun ? noun : name_html(wording->arena, name));
    if (takes_noun)
        table_put(wording->arena, &wording->locals, noun, (void *)noun);
    return takes_noun;
}

WordingContext wording_in(Printout *printout, const Node *declaration, const Node *procedure)
{
    WordingContext wording = {
        .printout = printout, .arena = printout->arena, .declaration = declaration, .procedure = procedure};

    if (procedure == NULL)
        return wording;
    size_t units = 0;
    EACH (const Node, parameter, procedure->items)
        units += parameter->kind == NODE_PARAMETER && declares_a_unit(parameter);
    EACH (const Node, parameter, procedure->items) {
        if (parameter->kind != NODE_PARAMETER)
            continue;
        if (declares_a_unit(parameter) &&
            (units == 1 || (parameter == procedure->items.items[0] && strlen(parameter->name.key) > 1)))
            declare_as(&wording, parameter->name, "unit");
        else
            declare_local(&wording, parameter->name);
    }
    if (units < 2 && procedure->items.count > 0 && procedure->items.items[0]->kind == NODE_PARAMETER)
        wording.focus = procedure->items.items[0]->name.key;
    return wording;
}

/* Until it is known which use comes first, a pronoun is a control character, which escaped text never has. */
enum { MOST_PRONOUNS = 8 };

Pronoun begin_pronoun(WordingContext *wording, Name name)
{
    const Pronoun pronoun = {name, table_get(&wording->locals, name.key)};
    if (++wording->pronouns <= MOST_PRONOUNS)
        call_local(wording, name, phrase(wording, "%c", wording->pronouns));
    else
        declare_local(wording, name);
    return pronoun;
}

Html end_pronoun(WordingContext *wording, Pronoun pronoun, Html words, Html first)
{
    static const char possessive[] = "'s";
    const int32_t mark = wording->pronouns--;
    call_local(wording, pronoun.name, pronoun.before);
    Text out = {.arena = wording->arena};
    for (const char *use; mark <= MOST_PRONOUNS && (use = strchr(words, mark)) != NULL; first = "it") {
        text_add_bytes(&out, words, (size_t)(use - words));
        words = use + 1;
        const bool owns = starts_with(words, possessive);
        text_add(&out, owns ? "its" : first);
        words += owns ? strlen(possessive) : 0;
    }
    text_add(&out, words);
    return text_string(&out);
}

Html selection_words(WordingContext *wording, Name name, const Node *set, const Node *condition)
{
    static const struct {
        const char *singular, *plural;
    } openings[] = {
        {"it is ", "that are "}, {"it has ", "that have "}, {"it can", "that can"}, {"its ", "whose "}};
    const Html members = value_words(wording, set);
    if (condition == NULL)
        return members;
    const Pronoun pronoun = begin_pronoun(wording, name);
    const Html clause = end_pronoun(wording, pronoun, condition_words(wording, condition, true), "it");
    const bool is_simple = !is_connective(condition), is_narrowed = strstr(members, " that ") != NULL;
    for (size_t i = 0; is_simple && i < COUNT_OF(openings); i++) {
        if (starts_with(clause, openings[i].singular))
            return phrase(wording, "%s %s%s%s", members, is_narrowed ? "and " : "", openings[i].plural,
                          clause + strlen(openings[i].singular));
    }
    return phrase(wording, "%s (if %s)", members, clause);
}

Html mention_procedure(WordingContext *wording, Name name)
{
    Topic *const topic = table_get(&wording->printout->procedures, name.key);
    if (topic == NULL)
        return NULL;
    topic->is_wanted = true;
    return name_html(wording->arena, topic->node->name);
}

static bool calls_a_procedure(void *context, const Node *node)
{
    const Printout *const printout = context;
    return node->kind == NODE_CALL && topic_called(printout, node) != NULL;
}

const Node *open_formula(WordingContext *wording, const Node *call, WordingContext *inner)
{
    const Topic *const topic = call->kind == NODE_CALL ? topic_called(wording->printout, call) : NULL;
    if (topic == NULL || wording->declaration->kind != NODE_VICTORY)
        return NULL;
    const Node *const procedure = topic->node;
    if (procedure->kind != NODE_PROCEDURE || procedure->body != NULL || procedure->prose != NULL ||
        procedure->items.count != call->items.count ||
        find_node(procedure->value, calls_a_procedure, wording->printout) != NULL)
        return NULL;
    *inner = wording_in(wording->printout, wording->declaration, NULL);
    inner->pronouns = wording->pronouns;
    for (size_t i = 0; i < call->items.count; i++) {
        const Node *const argument = call->items.items[i];
        call_local(inner, argument->kind == NODE_ARGUMENT ? argument->name : procedure->items.items[i]->name,
                   operand_words(wording, argument_value(argument)));
    }
    return procedure->value;
}

bool is_literal(const Node *node)
{
    return node_class(node) == CLASS_AMOUNT || node->kind == NODE_FLAG;
}

Topic *named_value(const WordingContext *wording, const Node *node)
{
    const bool is_outer = node->kind == NODE_NAME && table_get(&wording->locals, node->name.key) == NULL;
    return is_outer ? table_get(&wording->printout->values, node->name.key) : NULL;
}

static Html name_words(WordingContext *wording, Name name)
{
    static const struct {
        const char *key, *words;
    } built_in[] = {{"units", "the units"}, {"sides", "the sides"},       {"groups", "the groups"},
                    {"areas", "the areas"}, {"reserves", "the reserves"}, {"board", "the table"}};
    const Html local = table_get(&wording->locals, name.key);
    if (local != NULL) {
        table_put(wording->arena, &wording->mentioned, name.key, wording);
        return local;
    }
    Topic *const topic = table_get(&wording->printout->values, name.key);
    if (topic != NULL) {
        const Html words = name_html(wording->arena, topic->node->name);
        const bool is_fixed = is_literal(topic->node->value) && topic->node->items.count == 0 &&
                              hooks_on(wording->printout, name.key).count == 0;
        topic->is_wanted |= !is_fixed;
        return is_fixed ? phrase(wording, "%s (%s)", words, value_words(wording, topic->node->value)) : words;
    }
    EACH (const Die, die, wording->printout->rules->dice) {
        if (strcmp(name.key, die->name.key) == 0)
            return phrase(wording, "the %s die", name_html(wording->arena, name));
    }
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (strcmp(name.key, built_in[i].key) == 0)
            return built_in[i].words;
    }
    return name_html(wording->arena, name);
}

bool only_qualifies(const WordingContext *wording, const Node *dot)
{
    if (dot->subject->kind != NODE_NAME)
        return false;
    EACH (const Family, family, wording->printout->rules->families) {
        const bool may_qualify = family->kind != FAMILY_BUILT_IN || family->index == RR_FAMILY_TROOP;
        if (!may_qualify || strcmp(family->name.key, dot->subject->name.key) != 0)
            continue;
        EACH (const Member, member, family->members) {
            if (strcmp(member->name.key, dot->name.key) == 0)
                return true;
        }
    }
    return false;
}

bool is_plural(Html words)
{
    size_t length = starts_with(words, "the ") && strstr(words, " of ") != NULL ? 0 : strlen(words);
    if (length > 0 && words[length - 1] == '>')
        length = (size_t)(strrchr(words, '<') - words);
    return length > 3 && words[length - 1] == 's' && strchr("sui", words[length - 2]) == NULL;
}

static bool names_a_kind(const Ruleset *rules, const Node *owner)
{
    EACH (const Family, family, rules->families) {
        if (owner->kind == NODE_DOT && (family->kind == FAMILY_KIND || family->index == RR_FAMILY_WEAPON) &&
            strcmp(family->name.key, owner->name.key) == 0)
            return true;
    }
    return false;
}

static bool is_one_word_side(const Ruleset *rules, Html words)
{
    EACH (const Member, side, family_of(rules, RR_FAMILY_SIDE)->members) {
        if (strcmp(side->name.text, words) == 0)
            return strchr(words, ' ') == NULL;
    }
    return false;
}

/* "The American losses" and "firer's weapon shots" need no apostrophe. */
Html owner_words(WordingContext *wording, const Node *owner)
{
    const Html words = operand_words(wording, owner);
    const bool is_side = is_one_word_side(wording->printout->rules, words);
    return phrase(wording, "%s%s%s", is_side ? "the " : "", words,
                  words[strlen(words) - 1] == 's'                            ? "'"
                  : is_side || names_a_kind(wording->printout->rules, owner) ? ""
                                                                             : "'s");
}

static Html field_words(WordingContext *wording, const Node *dot)
{
    static const struct {
        const char *key, *words;
    } built_in[] = {{"at", "position"},
                    {"lost", "lost units"},
                    {"roster", "listed units"},
                    {"troop", "troop type"},
                    {"x", "distance east"},
                    {"y", "distance north"},
                    {"departed", "departed units"}};
    Html field = name_html(wording->arena, dot->name);
    if (only_qualifies(wording, dot))
        return field;
    const bool is_victory = wording->declaration->kind == NODE_VICTORY;
    if (is_victory && strcmp(dot->name.key, "lost") == 0 && dot->subject->kind == NODE_DOT &&
        strcmp(node_text(wording->arena, dot->subject), "side.opponent") == 0)
        return "the enemy units lost";
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (strcmp(dot->name.key, built_in[i].key) == 0)
            field = built_in[i].words;
    }
    /* "One of the units at random's side" would not read. */
    if (dot->subject->kind == NODE_CALL)
        return phrase(wording, "the %s of %s", field, operand_words(wording, dot->subject));
    return phrase(wording, "%s %s", owner_words(wording, dot->subject), field);
}

static Html dice_words(WordingContext *wording, const Node *dice)
{
    const Printout *const printout = wording->printout;
    Html die = value_words(wording, dice->value);
    if (dice->value->kind == NODE_NUMBER)
        die = phrase(wording, "D%s", die);
    else if (dice->value->kind == NODE_CALL && strcmp(dice->value->name.key, "die_size") == 0 &&
             topic_called(printout, dice->value) == NULL)
        die = phrase(wording, "%s %s", operand_words(wording, dice->value->items.items[0]),
                     dice->subject == NULL ? "die" : "dice");
    else if (starts_with(die, "the ") && dice->value->kind == NODE_NAME)
        die = dice->subject == NULL
                  ? die
                  : phrase(wording, "%s dice", name_html(wording->arena, dice->value->name));
    else
        die = phrase(wording, "%s with %s sides", dice->subject == NULL ? "a die" : "dice", die);
    if (dice->subject != NULL && dice->subject->kind == NODE_NUMBER)
        die = phrase(wording, "%s%s%s", value_words(wording, dice->subject),
                     dice->value->kind == NODE_NUMBER ? "" : " ", die);
    else if (dice->subject != NULL)
        die = phrase(wording, "as many %s as %s", die, operand_words(wording, dice->subject));
    if (dice->number == 0)
        return die;
    const Html pip =
        measured_length(wording->arena, printout->measure, dice->number, dice->number % RR_INCH != 0);
    const bool is_one = strcmp(pip, "1\"") == 0 || strcmp(pip, "1cm") == 0;
    if (is_one && dice->subject != NULL && dice->subject->kind != NODE_NUMBER)
        return phrase(wording, "%s, in %s", die, pip[1] == '"' ? "inches" : "centimetres");
    return phrase(wording, "%s%s%s", die, is_one ? "" : " × ", pip + is_one);
}

static const char *rounding_words(Rounding rounding)
{
    return rounding == ROUND_UP ? ", rounded up" : rounding == ROUND_DOWN ? ", rounded down" : "";
}

/* The sum that the parser makes of d66 or d666 has as many digits as dice; any other has none. */
static int digits_in(const Node *node)
{
    int digits = 0;
    int64_t place = 1;
    for (bool has_more = true; has_more; node = node->subject, place *= 10, digits++) {
        has_more = node->kind == NODE_BINARY && node->op == OP_ADD;
        const Node *die = has_more ? node->value : node;
        if (place > 1 && (die->kind != NODE_BINARY || die->op != OP_MULTIPLY ||
                          die->value->kind != NODE_NUMBER || die->value->number != place))
            return 0;
        die = place > 1 ? die->subject : die;
        if (place > 100 || die->kind != NODE_DICE || die->subject != NULL || die->number != 0 ||
            die->value->kind != NODE_NUMBER || die->value->number != 6)
            return 0;
    }
    return digits > 1 ? digits : 0;
}

/* Values joined by `or`, where only a pattern can be meant. */
static bool lists_values(const WordingContext *wording, const Node *node)
{
    const Type *const type = table_get_for(&wording->printout->types, node);
    const Node *first = node;
    while (first->kind == NODE_BINARY && first->op == OP_OR)
        first = first->subject;
    return first != node &&
           (node_class(first) == CLASS_AMOUNT || first->kind == NODE_RANGE ||
            (type != NULL && type->kind == RR_TYPE_PATTERN) ||
            (node->value->kind == NODE_NAME &&
             is_among(node->value->name.key, strlen(node->value->name.key), "less fewer more")));
}

static int precedence(const Node *node)
{
    if (digits_in(node) > 0 || node->op == OP_FOR_EACH)
        return 3;
    if (node->kind == NODE_CONDITIONAL || node->kind == NODE_ROUNDED || node->rounding != ROUND_UNSTATED)
        return 0;
    if (node->kind == NODE_CALL && node->items.count > 1 &&
        is_among(node->name.key, strlen(node->name.key), "max min"))
        return 0;
    if (node->kind != NODE_BINARY)
        return 3;
    return node->op == OP_ADD || node->op == OP_SUBTRACT ? 1 : is_arithmetic(node->op) ? 2 : 0;
}

static Html words_binding(WordingContext *wording, const Node *value, int least)
{
    const Html words = value_words(wording, value);
    return precedence(value) < least ? phrase(wording, "(%s)", words) : words;
}

Html operand_words(WordingContext *wording, const Node *value)
{
    return words_binding(wording, value, 3);
}

static Html arithmetic_words(WordingContext *wording, const Node *node)
{
    static const char *const signs[] = {[OP_ADD] = " + ",
                                        [OP_SUBTRACT] = " − ",
                                        [OP_MULTIPLY] = " × ",
                                        [OP_DIVIDE] = " ÷ ",
                                        [OP_PERCENT_OF] = "% of "};
    const int level = node->op == OP_ADD || node->op == OP_SUBTRACT ? 1 : 2;
    const Html left = words_binding(wording, node->subject, level);
    const Type *const type = table_get_for(&wording->printout->types, node);
    if (type != NULL && type->kind == RR_TYPE_SET)
        return phrase(wording, "%s %s %s", left, node->op == OP_ADD ? "and" : "other than",
                      operand_words(wording, node->value));
    const char *const rounding = rounding_words(node->rounding);
    if (node->op == OP_DIVIDE && node->value->kind == NODE_NUMBER && node->value->number == 2)
        return phrase(wording, "half of %s%s", left, rounding);
    return phrase(wording, "%s%s%s%s", left, signs[node->op], words_binding(wording, node->value, level + 1),
                  rounding);
}

static bool is_set(const WordingContext *wording, const Node *node)
{
    const Type *const type = table_get_for(&wording->printout->types, node);
    return type != NULL && type->kind == RR_TYPE_SET;
}

Html for_each_words(WordingContext *wording, const Node *node)
{
    const Html counted = operand_words(wording, node->value);
    if (node->extra != NULL)
        return phrase(wording, "for each full %s of %s", value_words(wording, node->extra), counted);
    const bool has_members =
        is_plural(counted) || node->value->kind == NODE_QUERY || is_set(wording, node->value);
    return phrase(wording, "for each %s%s", has_members ? "of " : "point of ", counted);
}

static Html alternatives_words(WordingContext *wording, const Node *node, const char *joint)
{
    const Node *const earlier = node->subject;
    const bool has_more = earlier->kind == NODE_BINARY && earlier->op == OP_OR;
    const bool is_plain = node_class(node->value) == CLASS_AMOUNT;
    return phrase(wording, "%s%s%s",
                  has_more ? alternatives_words(wording, earlier, is_plain ? ", " : " or ")
                           : pattern_words(wording, earlier),
                  joint, pattern_words(wording, node->value));
}

Html pattern_words(WordingContext *wording, const Node *pattern)
{
    if (pattern->kind == NODE_BINARY && pattern->op == OP_OR)
        return alternatives_words(wording, pattern, " or ");
    if (pattern->kind != NODE_RANGE)
        return value_words(wording, pattern);
    const Html low = pattern->subject == NULL ? NULL : operand_words(wording, pattern->subject);
    const Html high = pattern->value == NULL ? NULL : operand_words(wording, pattern->value);
    if (low == NULL)
        return phrase(wording, "up to %s", high);
    if (high != NULL) {
        const bool is_short = is_literal(pattern->subject) && is_literal(pattern->value);
        return phrase(wording, "%s%s%s", low, is_short ? "–" : " to ", high);
    }
    if (has_flag(pattern, FLAG_EXCLUSIVE))
        return phrase(wording, "over %s", low);
    return phrase(wording, "%s%s", low, pattern->subject->kind == NODE_NUMBER ? "+" : " or more");
}

Html list_words(WordingContext *wording, const NodeList *items, size_t first, const char *last_joint)
{
    Text out = {.arena = wording->arena};
    for (size_t i = first; i < items->count; i++) {
        text_add(&out, rr_list_joint(i - first, items->count - first, last_joint));
        text_add(&out, operand_words(wording, argument_value(items->items[i])));
    }
    return text_string(&out);
}

static Html literal_words(WordingContext *wording, const Node *node)
{
    if (node->kind == NODE_LENGTH)
        return measured_length(wording->arena, wording->printout->measure, node->number,
                               has_flag(node, FLAG_METRIC));
    if (node->kind == NODE_CELLS)
        return phrase(
            wording, node->number % 2 != 0 ? "%.0" PRId64 "½ %s" : "%" PRId64 " %s", node->number / 2,
            rr_cell_noun(wording->printout->rules->grid.kind, node->number == 1 || node->number == 2));
    const RrTypeKind kind = node->kind == NODE_FLAG      ? RR_TYPE_FLAG
                            : node->kind == NODE_HALVES  ? RR_TYPE_HALVES
                            : node->kind == NODE_DECIMAL ? RR_TYPE_DECIMAL
                            : node->kind == NODE_ANGLE   ? RR_TYPE_ANGLE
                                                         : RR_TYPE_NUMBER;
    return arena_text(wording->arena, rr_write_amount(RR_VALUE_LINE, &(RrNotation){.style = RR_AS_SHEET},
                                                      kind, (int32_t)node->number));
}

Html value_words(WordingContext *wording, const Node *value)
{
    if (is_literal(value))
        return literal_words(wording, value);
    switch (value->kind) {
    case NODE_NONE:
        return "none";
    case NODE_BLANK:
        return "";
    case NODE_NAME:
        return name_words(wording, value->name);
    case NODE_DOT:
        return field_words(wording, value);
    case NODE_CALL:
        return call_words(wording, value);
    case NODE_POINT:
        return phrase(wording, "(%s, %s)", value_words(wording, value->subject),
                      value_words(wording, value->value));
    case NODE_LIST:
        return value->items.count == 0 ? "none" : list_words(wording, &value->items, 0, " and ");
    case NODE_DICE:
        return dice_words(wording, value);
    case NODE_EACH:
        return phrase(wording, "%s, each needing %s", value_words(wording, value->subject),
                      pattern_words(wording, value->value));
    case NODE_ROUNDED:
        return phrase(wording, "%s%s", value_words(wording, value->value), rounding_words(value->rounding));
    case NODE_RANGE:
        return pattern_words(wording, value);
    case NODE_CONDITIONAL:
        return phrase(wording, "%s if %s, otherwise %s", value_words(wording, value->value),
                      condition_words(wording, value->condition, true),
                      value_words(wording, value->otherwise));
    case NODE_QUERY:
        return selection_words(wording, value->name, value->value, value->condition);
    case NODE_UNARY:
        if (value->op != OP_NOT)
            return phrase(wording, "%s%s", value->op == OP_ADD ? "+" : "−",
                          operand_words(wording, value->value));
        break;
    case NODE_BINARY:
        if (digits_in(value) > 0)
            return digits_in(value) == 2 ? "D66" : "D666";
        if (value->op == OP_FOR_EACH)
            return phrase(wording, "%s %s", operand_words(wording, value->subject),
                          for_each_words(wording, value));
        if (lists_values(wording, value))
            return pattern_words(wording, value);
        if (is_arithmetic(value->op))
            return arithmetic_words(wording, value);
        break;
    case NODE_IS:
    case NODE_IS_IN:
    case NODE_HAS:
    case NODE_CAN:
        break;
    case NODE_FLAG:
    case NODE_ARGUMENT:
    case AMOUNT_KINDS:
    case STATEMENT_KINDS:
    case OUTER_KINDS:
        return escaped(wording->arena, node_text(wording->arena, value));
    }
    return phrase(wording, "whether %s", condition_words(wording, value, true));
}
