/* The modifiers on a roll, and the other rules that have a say in a procedure. */
#include "print/english/words.h"

#include <string.h>

enum { LONGEST_UNBROKEN = 18 };

const char *step_key(const Node *address, size_t place)
{
    return place < address->items.count ? address->items.items[place]->name.key : "";
}

static bool is_short(const Node *value)
{
    if (value != NULL && value->op == OP_FOR_EACH)
        return is_short(value->subject);
    return value == NULL || is_literal(value) || value->kind == NODE_RANGE ||
           (value->kind == NODE_DICE && value->value->kind == NODE_NUMBER);
}

const char *modifier_rounding(const WordingContext *wording, const Node *modifier)
{
    const Type *const type = table_get_for(&wording->printout->types, modifier);
    const bool is_up = modifier->rounding == ROUND_UP;
    if (type != NULL && type->kind == RR_TYPE_DECIMAL)
        return "";
    if (type != NULL && type->kind == RR_TYPE_HALVES &&
        (modifier->op == OP_DIVIDE || modifier->value->kind == NODE_DECIMAL))
        return is_up ? ", keeping halves (a smaller part makes a half)"
                     : ", keeping halves (drop any smaller part)";
    if (modifier->rounding == ROUND_UNSTATED || (type != NULL && type->kind == RR_TYPE_LENGTH))
        return "";
    return is_up ? ", round up" : ", round down";
}

static Html die_size_words(WordingContext *wording, const Node *modifier)
{
    const Node *const steps = modifier->value, *const each =
                                                   steps->op == OP_FOR_EACH ? steps->subject : steps;
    const bool is_one = each->kind == NODE_NUMBER && each->number == 1;
    const Html words = phrase(wording, "%s die %s %s", is_one ? "one" : operand_words(wording, each),
                              is_one ? "size" : "sizes", modifier->op == OP_STEP_UP ? "up" : "down");
    return each == steps ? words : phrase(wording, "%s %s", words, for_each_words(wording, steps));
}

static Html explosion_words(WordingContext *wording, const Node *modifier)
{
    const Node *const times = modifier->subject;
    const int64_t known = times != NULL && times->kind == NODE_NUMBER ? times->number : 0;
    return phrase(wording, "roll again and add for each %s%s",
                  modifier->value->kind == NODE_BLANK ? "top score" : pattern_words(wording, modifier->value),
                  times == NULL ? ""
                  : known == 1  ? " (once)"
                  : known == 2  ? " (twice at most)"
                                : phrase(wording, " (%s times at most)", operand_words(wording, times)));
}

static Html on_dice_words(WordingContext *wording, const Node *modifier)
{
    if (modifier->op == OP_STEP_UP || modifier->op == OP_STEP_DOWN)
        return die_size_words(wording, modifier);
    if (modifier->op == OP_EXPLODE)
        return explosion_words(wording, modifier);
    if (modifier->op == OP_REROLL && modifier->subject != NULL)
        return phrase(wording, "re-roll up to %s %s", operand_words(wording, modifier->subject),
                      modifier->value->name.key);
    const Html faces = pattern_words(wording, modifier->value);
    if (modifier->op == OP_REROLL)
        return phrase(wording, "re-roll %s%s", faces, has_flag(modifier->value, FLAG_PLURAL) ? "s" : "");
    return phrase(wording, "a natural %s always %s", faces, modifier->op == OP_FAIL ? "fails" : "succeeds");
}

Html operation_words(WordingContext *wording, const Node *modifier)
{
    static const char *const signs[] = {
        [OP_ADD] = "+",        [OP_SUBTRACT] = "−",         [OP_MULTIPLY] = "×",      [OP_DIVIDE] = "÷",
        [OP_SET] = "becomes ", [OP_AT_LEAST] = "at least ", [OP_AT_MOST] = "at most "};
    if (acts_on_dice(modifier->op))
        return on_dice_words(wording, modifier);
    const Node *const amount = modifier->value;
    const char *const rounding = modifier_rounding(wording, modifier);
    const bool is_two = amount->kind == NODE_NUMBER && amount->number == 2;
    if (is_two && (modifier->op == OP_DIVIDE || modifier->op == OP_MULTIPLY))
        return phrase(wording, "%s%s", modifier->op == OP_DIVIDE ? "halve" : "double", rounding);
    return phrase(wording, "%s%s%s%s", signs[modifier->op],
                  is_arithmetic(modifier->op) && !is_short(amount) ? " " : "", operand_words(wording, amount),
                  rounding);
}

Html overriding_words(const WordingContext *wording, const Node *modifier)
{
    return modifier->extra == NULL
               ? ""
               : phrase(wording, ", instead of “%s”", name_html(wording->arena, modifier->extra->name));
}

Html modifier_words(WordingContext *wording, const Node *modifier)
{
    const Html words = phrase(wording, "<b>%s</b>%s", operation_words(wording, modifier),
                              overriding_words(wording, modifier));
    return modifier->condition == NULL
               ? words
               : phrase(wording, "%s if %s", words, condition_words(wording, modifier->condition, true));
}

const Node *holder_of(const Hook *hook)
{
    return hook->node->extra != NULL ? hook->node->extra : hook->rule->extra;
}

/* `hook` is NULL for a modifier that is written on the roll itself. */
static void add_modifier_row(Text *out, WordingContext *wording, const Node *modifier, const Hook *hook)
{
    Printout *const printout = wording->printout;
    const Name name = hook == NULL                    ? modifier->name
                      : hook->node->name.text != NULL ? hook->node->name
                                                      : hook->rule->name;
    const Node *const condition =
        hook != NULL && hook->node->condition != NULL ? hook->node->condition : modifier->condition;
    Text details = {.arena = wording->arena};
    const Html when =
        condition == NULL || name.text == NULL ? NULL : condition_beside(wording, name.text, condition);
    Html label =
        name.text == NULL
            ? NULL
            : capitalised(wording->arena, prose_html(printout, spoken_name(wording->arena, name.text)));
    if (hook != NULL) {
        label = phrase(wording, "<i>%s</i>", label);
        if (hook->node->name.text != NULL)
            text_format(&details, ", %s", name_html(wording->arena, hook->rule->name));
        if (holder_of(hook) != NULL)
            text_format(&details, ", when %s has it", name_html(wording->arena, holder_of(hook)->name));
    }
    if (label == NULL)
        label = condition == NULL
                    ? (modifier->op == OP_AT_LEAST || modifier->op == OP_AT_MOST ? "Limit" : "Always")
                    : capitalised(wording->arena, condition_words(wording, condition, true));
    else if (when != NULL)
        text_format(&details, ", if %s", when);
    text_add(&details, overriding_words(wording, modifier));
    if (modifier->prose != NULL)
        text_format(&details, ", %s", prose_html(printout, modifier->prose));

    const char *const part = hook == NULL ? "" : step_key(hook->node->subject, 2);
    text_format(
        out, "<tr><td>%s",
        marked(printout, changer_within(hook != NULL ? hook->node : modifier, wording->declaration), label));
    if (details.length > 0)
        text_format(out, " <small>%s</small>", text_string(&details) + strlen(", "));
    const Html operation = operation_words(wording, modifier);
    text_format(out, "</td><th%s>%s%s</th></tr>\n",
                shown_length(operation) <= LONGEST_UNBROKEN ? " class=\"figure\"" : "", operation,
                *part == '\0'               ? ""
                : strcmp(part, "dice") == 0 ? " dice"
                                            : " to the score needed");
}

/* A rule that only switches something on or off is better read in its own words. */
static bool is_listed(const WordingContext *wording, const Node *hook)
{
    return hook->kind == NODE_MODIFY && (wording->printout->in_full || hook->value->value->kind != NODE_FLAG);
}

static bool modifies(const WordingContext *wording, const Hook *hook, const Node *named)
{
    const Node *const address = hook->node->subject;
    return is_listed(wording, hook->node) && !is_unused(wording->printout, hook->node) &&
           (named == wording->declaration ? address->items.count == 1
                                          : strcmp(step_key(address, 1), named->name.key) == 0);
}

bool is_modified(const WordingContext *wording, const Node *named)
{
    const HookList hooks = hooks_on(wording->printout, wording->declaration->name.key);
    for (size_t i = 0; i < hooks.count; i++) {
        if (modifies(wording, &hooks.items[i], named))
            return true;
    }
    return named->items.count > 0;
}

Html modifiers_html(WordingContext *wording, const Node *named)
{
    Text rows = {.arena = wording->arena};
    EACH (const Node, modifier, named->items)
        add_modifier_row(&rows, wording, modifier, NULL);
    const HookList hooks = hooks_on(wording->printout, wording->declaration->name.key);
    for (size_t i = 0; i < hooks.count; i++) {
        if (modifies(wording, &hooks.items[i], named))
            add_modifier_row(&rows, wording, hooks.items[i].node->value, &hooks.items[i]);
    }
    return rows.length == 0 ? ""
                            : phrase(wording, "<table class=\"modifiers\">%s</table>", text_string(&rows));
}

static bool waives_a_need(const Node *hook)
{
    return hook->kind == NODE_ALLOW && hook->subject->items.count == 2;
}

Html rules_concerned(const WordingContext *wording, const Node *need)
{
    const HookList hooks = hooks_on(wording->printout, wording->declaration->name.key);
    Text names = {.arena = wording->arena};
    const Node *last = NULL;
    for (size_t i = 0; i < hooks.count; i++) {
        const Node *const hook = hooks.items[i].node;
        const bool is_concerned =
            need == NULL ? !is_listed(wording, hook) && !waives_a_need(hook)
                         : waives_a_need(hook) && strcmp(step_key(hook->subject, 1), need->name.key) == 0;
        if (!is_concerned || is_unused(wording->printout, hook) || hooks.items[i].rule == last)
            continue;
        text_format(&names, "%s%s", last == NULL ? "" : ", ",
                    name_html(wording->arena, hooks.items[i].rule->name));
        last = hooks.items[i].rule;
    }
    return text_string(&names);
}

Html see_also_html(const WordingContext *wording)
{
    const Html names = rules_concerned(wording, NULL);
    return *names == '\0' ? "" : phrase(wording, "<p class=\"note\">See also %s.</p>\n", names);
}
