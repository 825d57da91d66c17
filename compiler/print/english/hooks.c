/* Modifiers and the other hooks of rules and specials, in words. */
#include "print/english/words.h"

#include <string.h>

static const char *step_key(const Node *address, size_t place)
{
    return place < address->items.count ? address->items.items[place]->name.key : "";
}

static bool is_figure(const Node *value)
{
    return value == NULL || is_literal(value) || value->kind == NODE_RANGE ||
           (value->kind == NODE_DICE && value->value->kind == NODE_NUMBER);
}

Html operation_words(WordingContext *wording, const Node *modifier)
{
    static const char *const signs[] = {[OP_ADD] = "+",
                                        [OP_SUBTRACT] = "−",
                                        [OP_MULTIPLY] = "×",
                                        [OP_DIVIDE] = "÷",
                                        [OP_SET] = "becomes ",
                                        [OP_AT_LEAST] = "at least ",
                                        [OP_AT_MOST] = "at most ",
                                        [OP_REROLL] = "re-roll "};
    const Node *const amount = modifier->value;
    const char *const rounding = modifier->rounding == ROUND_UP     ? ", round up"
                                 : modifier->rounding == ROUND_DOWN ? ", round down"
                                                                    : "";
    const bool is_two = amount->kind == NODE_NUMBER && amount->number == 2;
    if (is_two && (modifier->op == OP_DIVIDE || modifier->op == OP_MULTIPLY))
        return phrase(wording, "%s%s", modifier->op == OP_DIVIDE ? "halve" : "double", rounding);
    return phrase(wording, "%s%s%s%s", signs[modifier->op],
                  is_arithmetic(modifier->op) && !is_figure(amount) ? " " : "",
                  operand_words(wording, amount), rounding);
}

static Html overriding_words(const WordingContext *wording, const Node *modifier)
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

static const Node *holder_of(const Hook *hook)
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
    else if (condition != NULL && !label_covers(wording, name.text, condition))
        text_format(&details, ", if %s", condition_words(wording, condition, true));
    text_add(&details, overriding_words(wording, modifier));
    if (modifier->prose != NULL)
        text_format(&details, ", %s", prose_html(printout, modifier->prose));

    const char *const part = hook == NULL ? "" : step_key(hook->node->subject, 2);
    text_format(
        out, "<tr><td>%s",
        marked(printout, changer_within(hook != NULL ? hook->node : modifier, wording->declaration), label));
    if (details.length > 0)
        text_format(out, " <small>%s</small>", text_string(&details) + strlen(", "));
    text_format(out, "</td><th%s>%s%s</th></tr>\n", is_figure(modifier->value) ? " class=\"figure\"" : "",
                operation_words(wording, modifier),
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
    return is_listed(wording, hook->node) &&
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
        if (!is_concerned || hooks.items[i].rule == last)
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

/* ---- Rules and specials ---- */

/* What the built-in procedures are about, and how each reads when it is forbidden or allowed. */
static const struct {
    const char *key, *noun, *deed;
} built_in_events[] = {{"entering", "entering terrain", "enter terrain"},
                       {"halting", "halting in terrain", "halt in terrain"},
                       {"passing", "passing through another unit", "pass through another unit"},
                       {"stepping", "a step from one cell to the next", "step from one cell to the next"},
                       {"removal", "a unit is removed", NULL},
                       {"game", "the game", NULL},
                       {"turn", "each turn", NULL}};

static Html address_words(WordingContext *wording, const Node *address)
{
    const NodeList steps = address->items;
    const char *const first = step_key(address, 0);
    const Html last = name_html(wording->arena, steps.items[steps.count - 1]->name);
    if (steps.count > 1 && strcmp(first, "turn") == 0)
        return phrase(wording, "the %s phase", last);
    Html owner = NULL;
    for (size_t i = 0; i < COUNT_OF(built_in_events); i++)
        owner = strcmp(first, built_in_events[i].key) == 0 ? built_in_events[i].noun : owner;
    const Html procedure = owner != NULL ? NULL : mention_procedure(wording, steps.items[0]->name);
    if (procedure != NULL)
        owner = phrase(wording, "<i>%s</i>", procedure);
    if (owner == NULL)
        return steps.count == 1
                   ? last
                   : phrase(wording, "%s's %s", name_html(wording->arena, steps.items[0]->name), last);
    if (steps.count == 1)
        return owner;
    const char *const part = step_key(address, 2);
    if (strcmp(part, "dice") == 0 || strcmp(part, "needs") == 0)
        return phrase(wording, "the %s for %s in %s", *part == 'd' ? "dice" : "score needed",
                      name_html(wording->arena, steps.items[1]->name), owner);
    return phrase(wording, "the “%s” of %s", last, owner);
}

static Html permission_words(WordingContext *wording, const Node *hook)
{
    const bool allows = hook->kind == NODE_ALLOW;
    const Node *const address = hook->subject;
    for (size_t i = 0; address->items.count == 1 && i < COUNT_OF(built_in_events); i++) {
        if (built_in_events[i].deed != NULL && strcmp(step_key(address, 0), built_in_events[i].key) == 0)
            return phrase(wording, "may %s%s", allows ? "" : "not ", built_in_events[i].deed);
    }
    const Html target = address_words(wording, address);
    if (!allows)
        return phrase(wording, "no %s allowed", target);
    return phrase(wording, address->items.count == 2 ? "no need for %s" : "%s is allowed", target);
}

Html hook_words(WordingContext *wording, const Hook *hook)
{
    const Node *const node = hook->node;
    const Node *const condition =
        node->kind == NODE_MODIFY && node->condition == NULL ? node->value->condition : node->condition;
    Html when = condition == NULL ? "" : phrase(wording, " if %s", condition_words(wording, condition, true));
    if (holder_of(hook) != NULL)
        when = phrase(wording, " when %s has this%s%s", name_html(wording->arena, holder_of(hook)->name),
                      condition == NULL ? "" : ",", when);
    if (node->kind == NODE_MODIFY)
        return phrase(wording, "%s: <b>%s</b>%s%s", address_words(wording, node->subject),
                      operation_words(wording, node->value), overriding_words(wording, node->value), when);
    if (node->kind == NODE_BEFORE || node->kind == NODE_AFTER)
        return phrase(wording, "%s %s%s%s: %s", node->kind == NODE_BEFORE ? "before" : "after",
                      address_words(wording, node->subject), condition == NULL ? "" : ",", when,
                      steps_words(wording, node->body));
    if (node->kind == NODE_IGNORE)
        return phrase(wording, "ignore %s%s", address_words(wording, node->subject), when);
    return phrase(wording, "%s%s", permission_words(wording, node), when);
}

WordingContext wording_in_hook(Printout *printout, Hook hook)
{
    const Topic *const hooked = table_get(&printout->procedures, step_key(hook.node->subject, 0));
    return wording_in(printout, hook.rule, hooked == NULL ? NULL : hooked->node);
}

static Html hook_html(Printout *printout, const Node *rule, const Node *node)
{
    const Topic *const hooked = table_get(&printout->procedures, step_key(node->subject, 0));
    WordingContext wording = wording_in_hook(printout, (Hook){rule, node});
    const Node *const changer = changer_within(node, rule);
    const char *const prose = printout->in_full ? NULL : node->prose != NULL ? node->prose : rule->prose;
    const bool is_tabled = node->kind == NODE_MODIFY && hooked != NULL && node->prose != NULL;
    if (changer == NULL && prose != NULL && (is_tabled || prose_tells_hook(&wording, prose, node)))
        return prose_html(printout, node->prose);
    Html words = capitalised(wording.arena, hook_words(&wording, &(Hook){rule, node}));
    if (strstr(words, "<ul") == NULL && strstr(words, "<table") == NULL)
        words = marked(printout, changer, phrase(&wording, "%s.", words));
    if (node->prose != NULL)
        return phrase(&wording, "%s %s", prose_html(printout, node->prose), words);
    return node->name.text == NULL
               ? words
               : phrase(&wording, "<b>%s.</b> %s", heading_html(wording.arena, node->name), words);
}

Html rule_html(Printout *printout, const Node *rule)
{
    Text out = {.arena = printout->arena}, items = out;
    add_paragraph(&out, printout, rule->prose);
    EACH (const Node, node, rule->items) {
        const Html words = hook_html(printout, rule, node);
        if (*words != '\0')
            text_format(&items, "<li>%s</li>\n", words);
    }
    if (items.length > 0)
        text_format(&out, "<ul class=\"hooks\">%s</ul>", text_string(&items));
    return text_string(&out);
}
