/* The hooks of rules and specials, each as a sentence. */
#include "print/english/words.h"

#include <string.h>

/* The built-in procedures: their parameters, and how each reads as a deed. */
static const struct {
    const char *key, *noun, *deed;
} movements[] = {{"entering", "entering terrain", "enter terrain"},
                 {"halting", "halting in terrain", "halt in terrain"},
                 {"passing", "passing through another unit", "pass through another unit"},
                 {"stepping", "a step from one cell to the next", "step from one cell to the next"},
                 {"sharing", "sharing a place with another unit", "share a place with another unit"},
                 {"stacking", "stacking with another unit", "stack with another unit"}};

static const Topic *hooked_topic(const Printout *printout, const Node *address)
{
    return table_get(&printout->procedures, step_key(address, 0));
}

WordingContext wording_in_hook(Printout *printout, Hook hook)
{
    const Topic *const hooked = hooked_topic(printout, hook.node->subject);
    const char *const key = step_key(hook.node->subject, 0);
    WordingContext wording = wording_in(printout, hook.rule, hooked == NULL ? NULL : hooked->node);
    if (hooked != NULL)
        note_locals(&wording, hooked->node->body);
    if (hooked == NULL && is_among(key, strlen(key), "passing sharing stacking"))
        table_put(wording.arena, &wording.locals, "other", "the other");
    if (hooked == NULL && strcmp(key, "stacking") == 0)
        table_put(wording.arena, &wording.locals, "there", "the stack");
    return wording;
}

static size_t find_movement(const WordingContext *wording, const Node *address)
{
    size_t i = hooked_topic(wording->printout, address) != NULL ? COUNT_OF(movements) : 0;
    while (i < COUNT_OF(movements) && strcmp(step_key(address, 0), movements[i].key) != 0)
        i++;
    return i;
}

static Html step_html(const WordingContext *wording, const Node *address, size_t place)
{
    return name_html(wording->arena, address->items.items[place]->name);
}

/* What an address starts with, as the sheet heads it. */
static Html place_words(WordingContext *wording, const Node *address)
{
    const size_t movement = find_movement(wording, address);
    if (movement < COUNT_OF(movements))
        return movements[movement].noun;
    const Topic *const topic = hooked_topic(wording->printout, address);
    if (topic != NULL && !is_unused(wording->printout, topic->node))
        mention_procedure(wording, topic->node->name);
    return phrase(wording, "<i>%s</i>", capitalised(wording->arena, step_html(wording, address, 0)));
}

typedef struct {
    const char *key;
    NodeKind kind;
} Naming;

static bool is_naming(void *context, const Node *node)
{
    const Naming *const naming = context;
    return node->kind == naming->kind && strcmp(node->name.key, naming->key) == 0;
}

/* Whether the second name of the address is of that kind. */
static bool names_a(const WordingContext *wording, const Node *address, NodeKind kind)
{
    const Topic *const topic = hooked_topic(wording->printout, address);
    return topic != NULL && find_node(topic->node, is_naming, &(Naming){step_key(address, 1), kind}) != NULL;
}

static bool is_rule_name(const Printout *printout, const char *key)
{
    EACH (const Rule, rule, printout->rules->rules) {
        if (strcmp(rule->name.key, key) == 0)
            return true;
    }
    return false;
}

/* "the fire roll in Volley" */
static Html local_words(WordingContext *wording, const Node *address)
{
    const Html name = step_html(wording, address, 1), place = place_words(wording, address);
    if (strcmp(step_key(address, 1), "roll") == 0)
        return phrase(wording, "the roll on the %s table", place);
    if (names_a(wording, address, NODE_ROLL))
        return phrase(wording, "the %s roll in %s", name, place);
    return phrase(wording, "the %s %s %s", name,
                  find_movement(wording, address) < COUNT_OF(movements) ? "of" : "in", place);
}

/* What a `modify` is on. */
static Html modified_words(WordingContext *wording, const Node *address)
{
    const Html first = step_html(wording, address, 0);
    if (address->items.count == 1) {
        Topic *const value = named_value(wording, address->items.items[0]);
        if (value != NULL)
            value->is_wanted = true;
        return hooked_topic(wording->printout, address) != NULL ? place_words(wording, address)
                                                                : phrase(wording, "the %s", first);
    }
    if (hooked_topic(wording->printout, address) == NULL &&
        find_movement(wording, address) == COUNT_OF(movements) &&
        !is_rule_name(wording->printout, step_key(address, 0))) {
        const Field *const band =
            find_field(family_of(wording->printout->rules, RR_FAMILY_WEAPON), step_key(address, 1));
        const Html owner = strcmp(step_key(address, 0), "weapon") == 0 ? "a weapon" : first;
        if (band == NULL && strcmp(step_key(address, 1), "bands") == 0)
            return phrase(wording, "every range of %s", owner);
        return phrase(wording, "%s%s %s%s", owner, is_plural(owner) ? "'" : "'s",
                      step_html(wording, address, 1), band != NULL && band->is_band ? " range" : "");
    }
    const Html local = local_words(wording, address);
    if (address->items.count == 2)
        return local;
    return phrase(wording, "the %s for %s",
                  strcmp(step_key(address, 2), "dice") == 0 ? "number of dice" : "score needed", local);
}

static Html modifying_words(WordingContext *wording, const Node *hook)
{
    const Node *const modifier = hook->value, *const amount = modifier->value;
    const Html target = modified_words(wording, hook->subject), figure = operand_words(wording, amount);
    const char *rounding = modifier_rounding(wording, modifier);
    if (skip_prefix(&rounding, ", round "))
        rounding = phrase(wording, ", rounding %s", rounding);
    const bool is_two = amount->kind == NODE_NUMBER && amount->number == 2,
               divides = modifier->op == OP_DIVIDE;
    if (modifier->op == OP_SET && amount->kind == NODE_FLAG &&
        strcmp(step_key(hook->subject, 0), "unit") == 0)
        return phrase(wording, "unit <b>%s</b> as %s", amount->number ? "counts" : "does not count",
                      step_html(wording, hook->subject, hook->subject->items.count - 1));
    if (modifier->op == OP_SET && amount->kind == NODE_FLAG)
        return phrase(
            wording, "“%s” %s in %s",
            capitalised(wording->arena, step_html(wording, hook->subject, hook->subject->items.count - 1)),
            amount->number ? "<b>holds</b>" : "<b>does not hold</b>",
            hook->subject->items.count > 1 && hooked_topic(wording->printout, hook->subject) != NULL
                ? place_words(wording, hook->subject)
                : "any rule");
    if (modifier->op == OP_SET)
        return phrase(wording, "set %s to <b>%s</b>", target, figure);
    if (modifier->op == OP_AT_LEAST || modifier->op == OP_AT_MOST)
        return phrase(wording, "%s is <b>%s</b>", target, operation_words(wording, modifier));
    if (is_two && (divides || modifier->op == OP_MULTIPLY))
        return phrase(wording, "<b>%s</b> %s%s", divides ? "halve" : "double", target, rounding);
    if (divides || modifier->op == OP_MULTIPLY)
        return phrase(wording, "%s %s by <b>%s</b>%s", divides ? "divide" : "multiply", target, figure,
                      rounding);
    return phrase(wording, "<b>%s</b> %s %s", operation_words(wording, modifier),
                  acts_on_dice(modifier->op) ? "on" : "to", target);
}

static Html moment_words(WordingContext *wording, const Node *hook)
{
    const Node *const address = hook->subject;
    const bool is_before = hook->kind == NODE_BEFORE,
               is_hidden = hooked_topic(wording->printout, address) != NULL;
    const char *const first = step_key(address, 0), *const when = is_before ? "before" : "after";
    const char *const edge = is_before ? "at the start of" : "at the end of";
    if (strcmp(first, "turn") == 0)
        return address->items.count == 1
                   ? phrase(wording, "%s each turn", edge)
                   : phrase(wording, "%s the %s phase", edge, step_html(wording, address, 1));
    if (!is_hidden && strcmp(first, "game") == 0)
        return address->items.count == 1 ? phrase(wording, "%s the game", edge)
                                         : "once the armies are deployed";
    if (!is_hidden && strcmp(first, "removal") == 0)
        return phrase(wording, "%s a unit is removed", when);
    if (address->items.count == 1)
        return phrase(wording, "%s %s", when, place_words(wording, address));
    if (names_a(wording, address, NODE_PHASE))
        return phrase(wording, "%s the %s phase", edge, step_html(wording, address, 1));
    return phrase(wording, "%s %s%s", when,
                  names_a(wording, address, NODE_CHOOSE) ? "choosing "
                  : names_a(wording, address, NODE_LET)  ? "working out "
                                                         : "",
                  local_words(wording, address));
}

/* The unit or side that a procedure is about, or NULL. */
static Html actor_words(const WordingContext *wording, size_t place)
{
    const NodeList parameters = wording->procedure == NULL ? (NodeList){0} : wording->procedure->items;
    return place < parameters.count && declares_a_unit(parameters.items[place])
               ? table_get(&wording->locals, parameters.items[place]->name.key)
               : NULL;
}

static Html permission_words(WordingContext *wording, const Node *hook)
{
    const bool allows = hook->kind == NODE_ALLOW;
    const Node *const address = hook->subject;
    const size_t movement = find_movement(wording, address), count = address->items.count;
    if (movement < COUNT_OF(movements) && (count == 1 || allows))
        return phrase(wording, "a unit %s %s", allows ? "may" : "cannot", movements[movement].deed);
    const Html place = place_words(wording, address), actor = actor_words(wording, 0);
    if (count > 2)
        return phrase(wording, "“%s” %s be chosen in %s",
                      capitalised(wording->arena, step_html(wording, address, 2)), allows ? "may" : "cannot",
                      place);
    if (count == 2 && allows)
        return phrase(wording, "%s does not need “%s”", place, step_html(wording, address, 1));
    if (count == 2)
        return phrase(wording, "in %s, %s cannot be chosen", place, step_html(wording, address, 1));
    if (allows)
        return phrase(wording, "%s is allowed whatever it needs", place);
    if (actor == NULL || wording->procedure->kind != NODE_PROCEDURE)
        return phrase(wording, "%s is not allowed", place);
    /* "Fire on" and "move to" want their object. */
    const Html deed = step_html(wording, address, 0);
    const char *const last = strrchr(deed, ' ');
    const bool wants_object = last != NULL && wording->procedure->items.count > 1 &&
                              is_among(last + 1, strlen(last + 1), "at on to with from into");
    return phrase(
        wording, "%s cannot <i>%s</i>%s%s", actor, deed, wants_object ? " " : "",
        wants_object ? (Html)table_get(&wording->locals, wording->procedure->items.items[1]->name.key) : "");
}

static Html ignoring_words(WordingContext *wording, const Node *address)
{
    const size_t count = address->items.count;
    if (count == 1)
        return phrase(wording, "%s does not apply", place_words(wording, address));
    return phrase(wording, "the “%s” modifier does not apply to %s", step_html(wording, address, count - 1),
                  count == 2 ? place_words(wording, address) : local_words(wording, address));
}

Html hook_words(WordingContext *wording, const Hook *hook)
{
    const Node *const node = hook->node;
    const Node *const condition =
        node->kind == NODE_MODIFY && node->condition == NULL ? node->value->condition : node->condition;
    Html when = condition == NULL ? "" : phrase(wording, " if %s", condition_words(wording, condition, true));
    if (holder_of(hook) != NULL)
        when = phrase(wording, " when %s has this special%s%s",
                      name_html(wording->arena, holder_of(hook)->name), condition == NULL ? "" : ",", when);
    if (node->kind == NODE_MODIFY) {
        const bool needs_comma =
            *when != '\0' && (node->value->extra != NULL || *modifier_rounding(wording, node->value) != '\0');
        return phrase(wording, "%s%s%s%s", modifying_words(wording, node),
                      overriding_words(wording, node->value), needs_comma ? "," : "", when);
    }
    if (node->kind == NODE_BEFORE || node->kind == NODE_AFTER)
        return phrase(wording, "%s%s%s: %s", moment_words(wording, node), *when == '\0' ? "" : ",", when,
                      steps_words(wording, node->body));
    return phrase(wording, "%s%s",
                  node->kind == NODE_IGNORE ? ignoring_words(wording, node->subject)
                                            : permission_words(wording, node),
                  when);
}

/* Only a trigger's own prose can stand in for it. */
static Html hook_html(Printout *printout, const Node *rule, const Node *node)
{
    WordingContext wording = wording_in_hook(printout, (Hook){rule, node});
    const Html prose = prose_html(printout, node->prose);
    note_locals(&wording, node->body);
    if (node->prose != NULL && node->body != NULL && !must_be_spelt(&wording, node))
        return prose;
    Html words = capitalised(wording.arena, hook_words(&wording, &(Hook){rule, node}));
    const bool is_one_line =
        strstr(words, "<ul") == NULL && strstr(words, "<table") == NULL && strstr(words, "<div") == NULL;
    if (is_one_line)
        words = marked(printout, changer_within(node, rule),
                       phrase(&wording, "%s%s", words,
                              ends_with(words, ".") || ends_with(words, ".</small>") ? "" : "."));
    if (node->prose != NULL)
        return phrase(&wording, is_one_line ? "%s <small>%s</small>" : "%s %s", prose, words);
    return node->name.text == NULL
               ? words
               : phrase(&wording, "<b>%s.</b> %s", heading_html(wording.arena, node->name), words);
}

Html rule_html(Printout *printout, const Node *rule)
{
    Text out = {.arena = printout->arena}, items = out;
    add_paragraph(&out, printout, rule->prose);
    EACH (const Node, node, rule->items) {
        if (!is_unused(printout, node))
            text_format(&items, "<li>%s</li>\n", hook_html(printout, rule, node));
    }
    if (items.length > 0)
        text_format(&out, "<ul class=\"hooks\">%s</ul>", text_string(&items));
    return text_string(&out);
}

Html special_in_brief(Printout *printout, const Node *special)
{
    Arena *const arena = printout->arena;
    Text out = {.arena = arena};
    text_add(&out, prose_html(printout, special->prose));
    EACH (const Node, node, special->items) {
        WordingContext wording = wording_in_hook(printout, (Hook){special, node});
        const bool is_told = special->prose != NULL || node->prose != NULL;
        if (is_unused(printout, node))
            continue;
        if (node->prose != NULL)
            add_joined(&out, " ", prose_html(printout, node->prose));
        if (!is_told || must_be_spelt(&wording, node))
            add_joined(
                &out, " ",
                phrase(&wording, is_told ? "<small>%s.</small>" : "%s.",
                       escaped(arena,
                               plain_text(arena, capitalised(
                                                     arena, hook_words(&wording, &(Hook){special, node}))))));
    }
    return text_string(&out);
}
