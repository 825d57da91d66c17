/* Modifiers and the other hooks of rules and specials, in words. */
#include "print/english/words.h"

#include <string.h>

static const char *step_key(const Node *address, size_t place)
{
    return place < address->items.count ? address->items.items[place]->name.key : "";
}

static bool is_figure(const Node *value)
{
    return value == NULL || (value->kind >= NODE_NUMBER && value->kind <= NODE_FLAG) ||
           value->kind == NODE_RANGE || (value->kind == NODE_DICE && value->value->kind == NODE_NUMBER);
}

/* "−1", "halve, round up", "re-roll failures" */
static Html operation_words(Voice *voice, const Node *modifier)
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
        return phrase(voice, "%s%s", modifier->op == OP_DIVIDE ? "halve" : "double", rounding);
    return phrase(voice, "%s%s%s%s", signs[modifier->op],
                  modifier->op <= OP_DIVIDE && !is_figure(amount) ? " " : "", operand_words(voice, amount),
                  rounding);
}

static Html overriding_words(const Voice *voice, const Node *modifier)
{
    return modifier->extra == NULL
               ? ""
               : phrase(voice, ", instead of “%s”", name_html(voice->arena, modifier->extra->name));
}

static const Node *holder_of(const Hook *hook)
{
    return hook->node->extra != NULL ? hook->node->extra : hook->rule->extra;
}

/* `hook` is NULL for a modifier that is written on the roll itself. */
static void add_modifier_row(Text *out, Voice *voice, const Node *modifier, const Hook *hook)
{
    Printout *const printout = voice->printout;
    const Name name = hook == NULL                    ? modifier->name
                      : hook->node->name.text != NULL ? hook->node->name
                                                      : hook->rule->name;
    const Node *const condition =
        hook != NULL && hook->node->condition != NULL ? hook->node->condition : modifier->condition;
    Text details = {.arena = voice->arena};
    Html label = name.text == NULL
                     ? NULL
                     : capitalised(voice->arena, prose_html(printout, spoken_name(voice->arena, name.text)));
    if (hook != NULL) {
        label = phrase(voice, "<i>%s</i>", label);
        if (hook->node->name.text != NULL)
            text_format(&details, ", %s", name_html(voice->arena, hook->rule->name));
        if (holder_of(hook) != NULL)
            text_format(&details, ", when %s has it", name_html(voice->arena, holder_of(hook)->name));
    }
    if (label == NULL)
        label = condition == NULL
                    ? (modifier->op == OP_AT_LEAST || modifier->op == OP_AT_MOST ? "Limit" : "Always")
                    : capitalised(voice->arena, condition_words(voice, condition, true));
    else if (condition != NULL && !label_covers(voice, name.text, condition))
        text_format(&details, ", if %s", condition_words(voice, condition, true));
    text_add(&details, overriding_words(voice, modifier));
    if (modifier->prose != NULL)
        text_format(&details, ", %s", prose_html(printout, modifier->prose));

    const char *const part = hook == NULL ? "" : step_key(hook->node->subject, 2);
    text_format(
        out, "<tr><td>%s",
        marked(printout, changer_within(hook != NULL ? hook->node : modifier, voice->declaration), label));
    if (details.length > 0)
        text_format(out, " <small>%s</small>", text_string(&details) + strlen(", "));
    text_format(out, "</td><th%s>%s%s</th></tr>\n", is_figure(modifier->value) ? " class=\"figure\"" : "",
                operation_words(voice, modifier),
                *part == '\0'               ? ""
                : strcmp(part, "dice") == 0 ? " dice"
                                            : " to the score needed");
}

/* A rule that only switches something on or off is better read in its own words. */
static bool is_listed(const Voice *voice, const Node *hook)
{
    return hook->kind == NODE_MODIFY && (voice->printout->in_full || hook->value->value->kind != NODE_FLAG);
}

static bool modifies(const Voice *voice, const Hook *hook, const Node *named)
{
    const Node *const address = hook->node->subject;
    return is_listed(voice, hook->node) &&
           (named == voice->declaration ? address->items.count == 1
                                        : strcmp(step_key(address, 1), named->name.key) == 0);
}

bool is_modified(const Voice *voice, const Node *named)
{
    const HookList hooks = hooks_on(voice->printout, voice->declaration->name.key);
    for (size_t i = 0; i < hooks.count; i++) {
        if (modifies(voice, &hooks.items[i], named))
            return true;
    }
    return named->items.count > 0;
}

Html modifiers_html(Voice *voice, const Node *named)
{
    Text rows = {.arena = voice->arena};
    EACH (const Node, modifier, named->items)
        add_modifier_row(&rows, voice, modifier, NULL);
    const HookList hooks = hooks_on(voice->printout, voice->declaration->name.key);
    for (size_t i = 0; i < hooks.count; i++) {
        if (modifies(voice, &hooks.items[i], named))
            add_modifier_row(&rows, voice, hooks.items[i].node->value, &hooks.items[i]);
    }
    return rows.length == 0 ? "" : phrase(voice, "<table class=\"modifiers\">%s</table>", text_string(&rows));
}

static bool waives_a_need(const Node *hook)
{
    return hook->kind == NODE_ALLOW && hook->subject->items.count == 2;
}

/* The rules that waive that need or, with none, that have any other say that no table shows. */
static Html rules_concerned(const Voice *voice, const Node *need)
{
    const HookList hooks = hooks_on(voice->printout, voice->declaration->name.key);
    Text names = {.arena = voice->arena};
    const Node *last = NULL;
    for (size_t i = 0; i < hooks.count; i++) {
        const Node *const hook = hooks.items[i].node;
        const bool is_concerned =
            need == NULL ? !is_listed(voice, hook) && !waives_a_need(hook)
                         : waives_a_need(hook) && strcmp(step_key(hook->subject, 1), need->name.key) == 0;
        if (!is_concerned || hooks.items[i].rule == last)
            continue;
        text_format(&names, "%s%s", last == NULL ? "" : ", ",
                    name_html(voice->arena, hooks.items[i].rule->name));
        last = hooks.items[i].rule;
    }
    return text_string(&names);
}

Html exceptions_words(const Voice *voice, const Node *need)
{
    return rules_concerned(voice, need);
}

Html see_also_html(const Voice *voice)
{
    const Html names = rules_concerned(voice, NULL);
    return *names == '\0' ? "" : phrase(voice, "<p class=\"note\">See also %s.</p>\n", names);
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

static Html address_words(Voice *voice, const Node *address)
{
    const NodeList steps = address->items;
    const char *const first = step_key(address, 0);
    const Html last = name_html(voice->arena, steps.items[steps.count - 1]->name);
    if (steps.count > 1 && strcmp(first, "turn") == 0)
        return phrase(voice, "the %s phase", last);
    Html owner = NULL;
    for (size_t i = 0; i < sizeof built_in_events / sizeof *built_in_events; i++)
        owner = strcmp(first, built_in_events[i].key) == 0 ? built_in_events[i].noun : owner;
    const Html procedure = owner != NULL ? NULL : mention_procedure(voice, steps.items[0]->name);
    if (procedure != NULL)
        owner = phrase(voice, "<i>%s</i>", procedure);
    if (owner == NULL)
        return steps.count == 1
                   ? last
                   : phrase(voice, "%s's %s", name_html(voice->arena, steps.items[0]->name), last);
    if (steps.count == 1)
        return owner;
    const char *const part = step_key(address, 2);
    if (strcmp(part, "dice") == 0 || strcmp(part, "needs") == 0)
        return phrase(voice, "the %s for %s in %s", *part == 'd' ? "dice" : "score needed",
                      name_html(voice->arena, steps.items[1]->name), owner);
    return phrase(voice, "the “%s” of %s", last, owner);
}

static Html permission_words(Voice *voice, const Node *hook)
{
    const bool allows = hook->kind == NODE_ALLOW;
    const Node *const address = hook->subject;
    for (size_t i = 0; address->items.count == 1 && i < sizeof built_in_events / sizeof *built_in_events;
         i++) {
        if (built_in_events[i].deed != NULL && strcmp(step_key(address, 0), built_in_events[i].key) == 0)
            return phrase(voice, "may %s%s", allows ? "" : "not ", built_in_events[i].deed);
    }
    const Html target = address_words(voice, address);
    if (!allows)
        return phrase(voice, "no %s allowed", target);
    return phrase(voice, address->items.count == 2 ? "no need for %s" : "%s is allowed", target);
}

static Html hook_words(Voice *voice, const Hook *hook)
{
    const Node *const node = hook->node;
    const Node *const condition =
        node->kind == NODE_MODIFY && node->condition == NULL ? node->value->condition : node->condition;
    Html when = condition == NULL ? "" : phrase(voice, " if %s", condition_words(voice, condition, true));
    if (holder_of(hook) != NULL)
        when = phrase(voice, " when %s has this%s%s", name_html(voice->arena, holder_of(hook)->name),
                      condition == NULL ? "" : ",", when);
    switch (node->kind) {
    case NODE_MODIFY:
        return phrase(voice, "%s: <b>%s</b>%s%s", address_words(voice, node->subject),
                      operation_words(voice, node->value), overriding_words(voice, node->value), when);
    case NODE_BEFORE:
    case NODE_AFTER:
        return phrase(voice, "%s %s%s%s: %s", node->kind == NODE_BEFORE ? "before" : "after",
                      address_words(voice, node->subject), condition == NULL ? "" : ",", when,
                      steps_words(voice, node->body));
    case NODE_IGNORE:
        return phrase(voice, "ignore %s%s", address_words(voice, node->subject), when);
    default:
        return phrase(voice, "%s%s", permission_words(voice, node), when);
    }
}

static Html hook_html(Printout *printout, const Node *rule, const Node *node)
{
    const Topic *const hooked = table_get(&printout->procedures, step_key(node->subject, 0));
    Voice voice = voice_in(printout, rule, hooked == NULL ? NULL : hooked->node);
    const Node *const changer = changer_within(node, rule);
    const char *const prose = printout->in_full ? NULL : node->prose != NULL ? node->prose : rule->prose;
    const bool is_tabled = node->kind == NODE_MODIFY && hooked != NULL && node->prose != NULL;
    if (changer == NULL && prose != NULL && (is_tabled || prose_tells_hook(&voice, prose, node)))
        return prose_html(printout, node->prose);
    Html words = capitalised(voice.arena, hook_words(&voice, &(Hook){rule, node}));
    if (strstr(words, "<ul") == NULL && strstr(words, "<table") == NULL)
        words = marked(printout, changer, phrase(&voice, "%s.", words));
    if (node->prose != NULL)
        return phrase(&voice, "%s %s", prose_html(printout, node->prose), words);
    return node->name.text == NULL
               ? words
               : phrase(&voice, "<b>%s.</b> %s", heading_html(voice.arena, node->name), words);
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
