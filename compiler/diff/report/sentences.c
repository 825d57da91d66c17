/* Says of each kind of thing that it is new, gone, or now this and not that. */
#include "diff/report/sentences.h"

#include "diff/changes/affected.h"
#include "diff/changes/excerpts.h"
#include "diff/odds/shifts.h"
#include "resolve/parts.h"

#include <string.h>

enum { MOST_NAMED = 6, LONGEST_BESIDE_PROSE = 140, SHORT_VALUE = 28, MOST_STEPS_TOLD_APART = 2 };

static const char *listed(const Phrasing *phrasing, StringList names)
{
    return join_names(phrasing->arena, names, "and", MOST_NAMED);
}

static const char *now_not(const Phrasing *phrasing, const char *subject, const char *was, const char *now)
{
    if (strlen(was) <= SHORT_VALUE && strlen(now) <= SHORT_VALUE && strcmp(was, now) != 0 &&
        strstr(now, " if ") == NULL)
        return PHRASE(phrasing, "%s is now %s, not %s", subject, now, was);
    return PHRASE(phrasing, "%s is now %s", subject, contrast_words(phrasing, was, now));
}

static const char *both_versions(const Phrasing *phrasing, const Change *change)
{
    return contrast_words(phrasing, own_words(phrasing, change, OLD), own_words(phrasing, change, NEWER));
}

/* "“shoot”", "the morale table", "the turn" */
static const char *place_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const top = change->declaration;
    if (top->kind == NODE_EACH_TURN)
        return change->holder != NULL && change->holder->kind == NODE_PHASE
                   ? PHRASE(phrasing, "the %s phase", name_words(phrasing, change->holder))
                   : "each turn";
    return PHRASE(phrasing, top->kind == NODE_TABLE || top->kind == NODE_CHART ? "the %s table" : "“%s”",
                  name_words(phrasing, top));
}

/* ---- Order ---- */

static const char *trigger_order_words(const Phrasing *phrasing, const Change *change)
{
    size_t place = 0;
    const StringList *const names = change->sequences;
    while (place + 1 < names[OLD].count && change->old_order.items[2 * place + 1] != change->nodes[NEWER] &&
           strcmp(names[OLD].items[place], names[NEWER].items[place]) == 0)
        place++;
    const Change overtaken = {.declaration = change->old_order.items[2 * place]};
    const Node *const address = change->nodes[NEWER]->subject;
    return PHRASE(phrasing, "%s “%s”, “%s” (%s) now comes before “%s” (%s)",
                  change->nodes[NEWER]->kind == NODE_BEFORE ? "before" : "after",
                  name_words(phrasing, address->items.items[address->items.count - 1]),
                  name_words(phrasing, change->declaration),
                  part_words(phrasing, change, NEWER, change->nodes[NEWER]->body),
                  name_words(phrasing, overtaken.declaration),
                  part_words(phrasing, &overtaken, NEWER, change->old_order.items[2 * place + 1]->body));
}

static const char *order_words(const Phrasing *phrasing, const Change *change)
{
    if (is_hook(change->nodes[NEWER]))
        return trigger_order_words(phrasing, change);
    const StringList *const names = change->sequences;
    const bool is_step = is_statement(change->nodes[NEWER]) && change->family == NULL;
    if (is_step && names[NEWER].count < change->old_order.count)
        return PHRASE(
            phrasing, "in %s, the steps now come in this order: %s", place_words(phrasing, change),
            part_words(phrasing, change, NEWER,
                       change->part == IN_OTHERWISE ? change->holder->otherwise : change->holder->body));
    /* Only the stretch that differs is told. */
    size_t start = 0, end = names[OLD].count < names[NEWER].count ? names[OLD].count : names[NEWER].count;
    while (start + 2 < end && strcmp(names[OLD].items[start], names[NEWER].items[start]) == 0)
        start++;
    while (start + 2 < end && strcmp(names[OLD].items[end - 1], names[NEWER].items[end - 1]) == 0)
        end--;
    Text texts[VERSIONS] = {{.arena = phrasing->arena}, {.arena = phrasing->arena}};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        for (size_t i = start; i < end; i++)
            add_joined(&texts[which], ", ", spoken_name(phrasing->arena, names[which].items[i]));
    return PHRASE(phrasing, "%s is now %s (was %s)", change_title(phrasing, change),
                  text_string(&texts[NEWER]), text_string(&texts[OLD]));
}

/* ---- Troops, weapons and other things ---- */

/* NULL if there is none. */
static const char *field_value_words(const Phrasing *phrasing, const Change *change, VersionIndex which)
{
    const Node *const entry = change->nodes[which];
    if (entry == NULL) {
        const Member *const member = changed_member(phrasing->versions, which, change);
        const Family *const family = member == NULL ? NULL
                                     : member->family->index == RR_FAMILY_TROOP
                                         ? family_of(phrasing->versions->of[which].rules, RR_FAMILY_UNIT)
                                         : member->family;
        const Field *const field =
            family != NULL ? find_field(family, changed_node(change, which)->name.key) : NULL;
        const Expr *const value = field != NULL ? member->values[field->index] : NULL;
        return value == NULL || is_none(value)
                   ? NULL
                   : plain_text(phrasing->arena, constant_html(phrasing->printouts[which], value));
    }
    const Node *const value = entry->extra != NULL ? entry->extra : entry->value;
    const bool is_reach =
        change->holder->kind == NODE_WEAPON && value->kind == NODE_RANGE && value->subject == NULL;
    const char *const words = part_words(phrasing, change, which, is_reach ? value->value : value);
    return has_flag(entry, FLAG_EACH_TURN) ? PHRASE(phrasing, "%s at the start of each turn", words) : words;
}

static const char *field_words(const Phrasing *phrasing, const Change *change, const char *subject)
{
    const char *const was = field_value_words(phrasing, change, OLD), *const now = field_value_words(
                                                                          phrasing, change, NEWER);
    if (was != NULL && now != NULL)
        return now_not(phrasing, subject, was, now);
    if (now != NULL)
        return PHRASE(phrasing, "%s is now %s", subject, now);
    return was != NULL ? PHRASE(phrasing, "%s is no longer %s", subject, was)
                       : PHRASE(phrasing, "%s is gone", subject);
}

static const char *grant_words(const Phrasing *phrasing, const Change *change, const char *holders)
{
    const Node *const entry = changed_node(change, NEWER);
    const bool has_it = (change->kind == CHANGE_REMOVED) == has_flag(entry, FLAG_NEGATED);
    const VersionIndex which = has_it ? NEWER : OLD;
    const Rule *const special = changed_special(phrasing->versions, which, change);
    const char *const words = PHRASE(phrasing, "“%s” %s applies to %s", name_words(phrasing, entry),
                                     has_it ? "now" : "no longer", holders);
    if (special == NULL || special->node->items.count == 0)
        return words;
    const Change within = {.declaration = special->node, .old_declaration = special->node};
    return PHRASE(phrasing, has_it ? "%s: %s" : "%s. It said: “%s”", words,
                  special->node->prose != NULL ? plain_prose(phrasing->arena, special->node->prose)
                                               : part_words(phrasing, &within, which, special->node));
}

/* The same entry may have changed alike in many units. */
static const char *entry_words(const Phrasing *phrasing, const ChangeList *changes)
{
    const Change *const change = changes->items[0];
    StringList holders = {0};
    EACH (const Change, each, *changes)
        PUSH(phrasing->arena, holders, name_words(phrasing, each->holder));
    const Node *const entry = changed_node(change, NEWER);
    if (entry->kind == NODE_HAS_ENTRY)
        return grant_words(phrasing, change, listed(phrasing, holders));
    const Node *const now = change->nodes[NEWER] != NULL ? entry->value : NULL;
    if (now != NULL && now->kind == NODE_FLAG && change->holder->kind != NODE_FIELDS &&
        change->holder->kind != NODE_KIND && !has_flag(entry, FLAG_EACH_TURN))
        return PHRASE(phrasing, "“%s” %s applies to %s", name_words(phrasing, entry),
                      now->number != 0 ? "now" : "no longer", listed(phrasing, holders));
    return field_words(phrasing, change,
                       changes->count == 1 ? change_title(phrasing, change)
                                           : PHRASE(phrasing, "the %s of %s", name_words(phrasing, entry),
                                                    listed(phrasing, holders)));
}

/* What stands before a thing's entries: "Infantry × 2". */
static const char *head_words(const Phrasing *phrasing, const Change *change, VersionIndex which)
{
    const Node *const node = change->nodes[which];
    const char *const base = node->subject != NULL ? name_words(phrasing, node->subject) : "";
    if (node->value == NULL)
        return *base != '\0' ? base : node->kind == NODE_MEMBER ? "1 of them" : "plain";
    return PHRASE(phrasing, "%s %s", part_words(phrasing, change, which, node->value),
                  *base != '\0' ? base : "of them");
}

static const char *new_thing_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const node = change->nodes[NEWER];
    Text entries = {.arena = phrasing->arena};
    EACH (const Node, entry, node->items)
        add_joined(&entries, ", ",
                   entry->kind == NODE_UNIT || entry->kind == NODE_GROUP
                       ? name_words(phrasing, entry)
                       : part_words(phrasing, change, NEWER, entry));
    const char *const head = node->subject == NULL && node->value == NULL
                                 ? ""
                                 : PHRASE(phrasing, " (%s%s)", node->kind == NODE_TROOP ? "like " : "",
                                          head_words(phrasing, change, NEWER));
    if (node->kind == NODE_FIELDS)
        return PHRASE(phrasing, "each %s now has %s", name_words(phrasing, node), text_string(&entries));
    return PHRASE(phrasing, "new %s%s, %s%s%s%s",
                  node->kind == NODE_TROOP ? "troop type"
                  : node->kind == NODE_MEMBER && change->holder->kind == NODE_KIND
                      ? name_words(phrasing, change->holder)
                      : change->noun,
                  change->holder != NULL && change->holder->kind != NODE_KIND
                      ? PHRASE(phrasing, " in %s", name_words(phrasing, change->holder))
                      : "",
                  name_words(phrasing, node), head, entries.length > 0 ? ": " : "", text_string(&entries));
}

static const char *thing_words(const Phrasing *phrasing, const Change *change)
{
    if (change->kind == CHANGE_ADDED)
        return new_thing_words(phrasing, change);
    const char *const name = name_words(phrasing, changed_node(change, NEWER));
    if (change->kind == CHANGE_REMOVED)
        return PHRASE(
            phrasing, "the %s “%s” is gone%s", change->noun, name,
            change->holder != NULL ? PHRASE(phrasing, " from %s", name_words(phrasing, change->holder)) : "");
    return now_not(phrasing, PHRASE(phrasing, "the %s “%s”", change->noun, name),
                   head_words(phrasing, change, OLD), head_words(phrasing, change, NEWER));
}

/* ---- Rolls, needs and steps ---- */

/* "the fire roll in “volley”" */
static const char *value_title(const Phrasing *phrasing, const Change *change, const Node *value)
{
    if (value == change->declaration || change->holder == NULL)
        return PHRASE(phrasing, "“%s”", with_capital(phrasing->arena, name_words(phrasing, value)));
    if (change->declaration->kind == NODE_TABLE && value == change->declaration->value)
        return PHRASE(phrasing, "the roll on %s", place_words(phrasing, change));
    return PHRASE(phrasing, value->kind == NODE_ROLL ? "the %s roll in %s" : "“%s” in %s",
                  name_words(phrasing, value), place_words(phrasing, change));
}

static const char *modifier_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const node = changed_node(change, NEWER);
    const char *const value = value_title(phrasing, change, change->holder);
    const char *const label =
        node->name.text != NULL ? PHRASE(phrasing, "“%s”", name_words(phrasing, node)) : "a modifier";
    if (change->kind == CHANGE_ADDED)
        return PHRASE(phrasing, "%s now applies to %s: %s", label, value, own_words(phrasing, change, NEWER));
    if (change->kind == CHANGE_REMOVED)
        return PHRASE(phrasing, "%s (%s) no longer applies to %s", label, own_words(phrasing, change, OLD),
                      value);
    return now_not(phrasing, PHRASE(phrasing, "%s, on %s,", label, value), own_words(phrasing, change, OLD),
                   own_words(phrasing, change, NEWER));
}

static const char *need_words(const Phrasing *phrasing, const Change *change)
{
    const char *const place = with_capital(phrasing->arena, name_words(phrasing, change->declaration));
    const Node *const need = changed_node(change, NEWER);
    if (change->kind == CHANGE_CHANGED && need->name.text != NULL)
        return PHRASE(phrasing, "in “%s”, “%s” now means that %s", name_words(phrasing, change->declaration),
                      name_words(phrasing, need), both_versions(phrasing, change));
    if (change->kind == CHANGE_CHANGED)
        return PHRASE(phrasing, "“%s” now requires that %s", place, both_versions(phrasing, change));
    return PHRASE(phrasing, "“%s” %s that %s", place,
                  change->kind == CHANGE_ADDED ? "now also requires" : "no longer requires",
                  own_words(phrasing, change, change->kind == CHANGE_ADDED ? NEWER : OLD));
}

/* When a step that lies within another is taken. */
static const char *occasion_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const holder = change->holder;
    if (holder->kind == NODE_IF)
        return PHRASE(
            phrasing, ", if %s",
            plain_text(phrasing->arena, condition_excerpt(phrasing->printouts[NEWER], change->declaration,
                                                          holder->condition, change->part != IN_OTHERWISE)));
    if (holder->kind == NODE_ROW)
        return PHRASE(phrasing, ", on %s", part_words(phrasing, change, NEWER, holder->items.items[0]));
    return holder->kind == NODE_OPTION ? PHRASE(phrasing, ", for “%s”", name_words(phrasing, holder)) : "";
}

static const char *option_words(const Phrasing *phrasing, const Change *change, VersionIndex which)
{
    const Node *const option = change->nodes[which];
    if (option->condition == NULL)
        return "always open";
    return PHRASE(phrasing, "open if %s",
                  plain_text(phrasing->arena,
                             condition_excerpt(phrasing->printouts[which],
                                               which == OLD ? change->old_declaration : change->declaration,
                                               option->condition, true)));
}

static const char *choice_words(const Phrasing *phrasing, const Change *change)
{
    const char *const name = name_words(phrasing, changed_node(change, NEWER)), *const place = place_words(
                                                                                    phrasing, change);
    if (change->kind == CHANGE_ADDED)
        return PHRASE(phrasing, "“%s” is a new choice in %s, %s: %s", name, place,
                      option_words(phrasing, change, NEWER), own_words(phrasing, change, NEWER));
    return now_not(phrasing, PHRASE(phrasing, "the choice “%s” in %s", name, place),
                   option_words(phrasing, change, OLD), option_words(phrasing, change, NEWER));
}

/* A step, a row, a hook or a victory line: anything that reads as a clause of its own. */
static const char *clause_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const node = changed_node(change, NEWER);
    const char *const label = has_key(node) && node->name.text != NULL && !is_statement(node)
                                  ? PHRASE(phrasing, " (“%s”)", name_words(phrasing, node))
                                  : "";
    if (is_hook(node) && change->kind == CHANGE_CHANGED)
        return PHRASE(phrasing, "%s%s now says: %s", place_words(phrasing, change), label,
                      both_versions(phrasing, change));
    const char *const where =
        change->declaration->kind == NODE_VICTORY
            ? PHRASE(phrasing, "for victory%s", label)
            : PHRASE(phrasing, "%s %s%s%s", change->declaration->kind == NODE_TABLE ? "on" : "in",
                     place_words(phrasing, change), label, occasion_words(phrasing, change));
    if (change->kind == CHANGE_CHANGED)
        return PHRASE(phrasing, "%s, now: %s", where, both_versions(phrasing, change));
    if (change->kind == CHANGE_ADDED)
        return PHRASE(phrasing, "%s, now also: %s", where, own_words(phrasing, change, NEWER));
    return PHRASE(phrasing, "%s, this no longer holds: %s", where, own_words(phrasing, change, OLD));
}

/* ---- Whole declarations ---- */

static bool is_figure(void *context, const Node *node)
{
    (void)context;
    return node_class(node) == CLASS_AMOUNT;
}

static const char *declaration_words(const Phrasing *phrasing, const Change *change, bool is_explained)
{
    const Node *const node = changed_node(change, NEWER);
    const char *const title = change_title(phrasing, change);
    if (change->kind == CHANGE_CHANGED)
        return node->kind == NODE_CHART ? PHRASE(phrasing, "%s is now as follows", title)
                                        : now_not(phrasing, title, own_words(phrasing, change, OLD),
                                                  own_words(phrasing, change, NEWER));
    const StringList holders = change->troops.count > 0 ? change->troops : change->units;
    const char *const whose = node->kind == NODE_SPECIAL && holders.count > 0
                                  ? PHRASE(phrasing, " %s %s", change->kind == CHANGE_REMOVED ? "to" : "for",
                                           listed(phrasing, holders))
                                  : "";
    if (change->kind == CHANGE_REMOVED) {
        if (node->prose == NULL && node_class(node) != CLASS_BEHAVIOUR)
            return PHRASE(phrasing, "%s is gone", title);
        return PHRASE(phrasing, "%s no longer applies%s. It said: “%s”", title, whose,
                      node->prose != NULL ? plain_prose(phrasing->arena, node->prose)
                                          : own_words(phrasing, change, OLD));
    }
    const char *const words = node->kind == NODE_CHART ? "" : own_words(phrasing, change, NEWER);
    const bool is_told = *words != '\0' && (!is_explained || strlen(words) <= LONGEST_BESIDE_PROSE ||
                                            find_node(node, is_figure, NULL) != NULL);
    return PHRASE(phrasing, "new%s%s, %s%s%s",
                  node->kind == NODE_RULE || node->kind == NODE_SPECIAL ? " rule" : "", whose, title,
                  is_told ? ": " : "", is_told ? words : "");
}

static const char *wording_words(const Phrasing *phrasing, const Change *change)
{
    if (change->kind == CHANGE_RENAMED)
        return PHRASE(phrasing, "“%s” is now called “%s”", spoken_name(phrasing->arena, change->texts[OLD]),
                      spoken_name(phrasing->arena, change->texts[NEWER]));
    const char *const title = node_class(change->nodes[NEWER]) == CLASS_HEADER
                                  ? "the introduction"
                                  : change_title(phrasing, change);
    return *change->texts[NEWER] == '\0' ? PHRASE(phrasing, "%s has lost its description", title)
                                         : PHRASE(phrasing, "%s now reads: %s", title, change->texts[NEWER]);
}

/* Such a procedure is folded in after the change, in its author's words. */
static bool calls_new_procedure(const Phrasing *phrasing, const Node *value)
{
    const Procedure *const procedure =
        value != NULL && value->kind == NODE_CALL
            ? find_procedure(phrasing->versions->of[NEWER].rules, value->name.key)
            : NULL;
    return procedure != NULL && procedure->node != NULL && procedure->node->prose != NULL &&
           other_procedure(phrasing->versions, NEWER, procedure) == NULL;
}

static const char *line_as_written(const Phrasing *phrasing, const Node *line)
{
    Node bare = *line;
    bare.prose = NULL;
    return node_text(phrasing->arena, &bare);
}

/* A line of an army list is in a book's words already. */
static const char *list_line_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const holder = change->holder;
    const char *const list =
        PHRASE(phrasing, "the list for %s%s", holder->kind == NODE_FIELDS ? "every " : "",
               name_words(phrasing, holder));
    if (change->kind == CHANGE_CHANGED)
        return PHRASE(phrasing, "%s now says “%s”, not “%s”", list,
                      line_as_written(phrasing, change->nodes[NEWER]),
                      line_as_written(phrasing, change->nodes[OLD]));
    return PHRASE(phrasing, "%s %s says “%s”", list, change->kind == CHANGE_ADDED ? "now" : "no longer",
                  line_as_written(phrasing, changed_node(change, NEWER)));
}

static const char *change_words(const Phrasing *phrasing, const Change *change, bool is_explained);

static bool changes_secrecy(const Change *change)
{
    const Node *const old = change->nodes[OLD], *const now = change->nodes[NEWER];
    return old != NULL && now != NULL && has_flag(old, FLAG_SECRET) != has_flag(now, FLAG_SECRET);
}

/* Whatever else has changed in it is told as if its secrecy had not. */
static const char *secrecy_words(const Phrasing *phrasing, const Change *change, bool is_explained)
{
    const Node *const now = change->nodes[NEWER];
    const char *const name = name_words(phrasing, now);
    const char *const when = has_flag(now, FLAG_SECRET) ? "now" : "no longer";
    const char *const words =
        now->kind == NODE_DECK    ? PHRASE(phrasing, "hands of “%s” cards are %s secret", name, when)
        : now->kind == NODE_FIELD ? PHRASE(phrasing, "“%s” is %s secret", name, when)
                                  : PHRASE(phrasing, "“%s” %s starts hidden", name, when);
    Node was = *change->nodes[OLD];
    was.flags ^= FLAG_SECRET;
    was.items = now->items;
    Change rest = *change;
    rest.nodes[OLD] = &was;
    return node_equal(&was, now)
               ? words
               : PHRASE(phrasing, "%s, and %s", words, change_words(phrasing, &rest, is_explained));
}

static const char *change_words(const Phrasing *phrasing, const Change *change, bool is_explained)
{
    const Node *const node = changed_node(change, NEWER);
    const NodeKind kind = node->kind;
    if (is_only_wording(change))
        return wording_words(phrasing, change);
    if (change->is_order)
        return order_words(phrasing, change);
    if (changes_secrecy(change))
        return secrecy_words(phrasing, change, is_explained);
    if (is_field_or_has(node))
        return entry_words(phrasing, &(ChangeList){(Change **)&change, 1, 1});
    if (kind == NODE_OFFER || kind == NODE_LIMIT || (kind == NODE_ARMY && change->holder != NULL) ||
        (is_limit(node) && node_class(change->holder) == CLASS_THING &&
         (!is_exact_total(node) || change->holder->kind == NODE_ARMY)))
        return list_line_words(phrasing, change);
    if (kind == NODE_TOTAL)
        return PHRASE(phrasing, "the stated total of %s in %s has changed", name_words(phrasing, node),
                      name_words(phrasing, change->holder));
    if (node_class(node) == CLASS_THING || kind == NODE_MEMBER)
        return thing_words(phrasing, change);
    if (kind == NODE_TURNS && change->kind == CHANGE_CHANGED)
        return PHRASE(phrasing, "the game now lasts %s turns, not %s", own_words(phrasing, change, NEWER),
                      own_words(phrasing, change, OLD));
    if (change->holder == NULL)
        return declaration_words(phrasing, change, is_explained);
    if (kind == NODE_MODIFIER)
        return modifier_words(phrasing, change);
    if (kind == NODE_NEED)
        return need_words(phrasing, change);
    if (kind == NODE_OPTION)
        return choice_words(phrasing, change);
    const bool names_value = part_class(node) == NODE_LET || kind == NODE_PARAMETER;
    if (names_value && change->kind == CHANGE_CHANGED && change->nodes[OLD]->value != NULL &&
        calls_new_procedure(phrasing, node->value))
        return PHRASE(phrasing, "%s no longer goes by %s", place_words(phrasing, change),
                      part_words(phrasing, change, OLD, change->nodes[OLD]->value));
    if (names_value && change->kind == CHANGE_CHANGED && node->value != NULL &&
        change->nodes[OLD]->value != NULL)
        return now_not(phrasing, value_title(phrasing, change, node),
                       part_words(phrasing, change, OLD, change->nodes[OLD]->value),
                       part_words(phrasing, change, NEWER, node->value));
    if (kind == NODE_PARAMETER)
        return PHRASE(phrasing, "%s %s account of “%s”", place_words(phrasing, change),
                      change->kind == CHANGE_ADDED     ? "now takes"
                      : change->kind == CHANGE_REMOVED ? "no longer takes"
                                                       : "takes other",
                      name_words(phrasing, node));
    return clause_words(phrasing, change);
}

static bool is_node(void *wanted, const Node *node)
{
    return node == wanted;
}

/* A step whose first line changed is told whole, with all that changed within it. */
static bool is_told_with_another(const ChangeGroup *group, const Change *change)
{
    const VersionIndex which = change->nodes[NEWER] != NULL ? NEWER : OLD;
    EACH (const Change, other, group->changes)
        if (other != change && other->is_head && is_statement(other->nodes[NEWER]) &&
            other->nodes[NEWER]->body != NULL &&
            find_node(other->nodes[which], is_node, (void *)change->nodes[which]) != NULL)
            return true;
    return false;
}

static bool is_rewritten_part(const Change *change, const Node *declaration)
{
    const Node *const node = changed_node(change, NEWER);
    return change->declaration == declaration && change->holder != NULL &&
           declaration->kind == NODE_PROCEDURE && (node->kind == NODE_PARAMETER || is_statement(node));
}

bool is_rewrite(const ChangeGroup *group)
{
    size_t steps = 0;
    EACH (const Change, change, group->changes)
        steps += is_rewritten_part(change, group->changes.items[0]->declaration);
    return steps > MOST_STEPS_TOLD_APART;
}

const char *group_sentences(const Phrasing *phrasing, const ChangeGroup *group, bool is_explained)
{
    const Change *const first = group->changes.items[0];
    if (group->is_tactics)
        return "The computer's tactics have changed. The rules that people play by are not affected by that.";
    if (group->changes.count > 1 && first->holder != NULL && first->holder->kind == NODE_UNIT)
        return as_sentence(phrasing->arena, entry_words(phrasing, &group->changes));
    Text sentences = {.arena = phrasing->arena}, cells = sentences;
    StringList lost_choices = {0};
    const bool is_told_whole = is_rewrite(group);
    if (is_told_whole)
        text_add(&sentences,
                 as_sentence(phrasing->arena,
                             PHRASE(phrasing, "%s now goes like this: %s", place_words(phrasing, first),
                                    part_words(phrasing, first, NEWER, first->declaration))));
    EACH (const Change, change, group->changes) {
        if (is_told_whole && is_rewritten_part(change, first->declaration))
            continue;
        if (change->kind == CHANGE_REMOVED && change->nodes[OLD]->kind == NODE_OPTION)
            PUSH(phrasing->arena, lost_choices,
                 PHRASE(phrasing, "“%s”", name_words(phrasing, change->nodes[OLD])));
        else if (changed_node(change, NEWER)->kind == NODE_CHART_ROW && !change->is_order &&
                 !is_only_wording(change))
            add_joined(&cells, "; ", chart_row_words(phrasing, change));
        else if (!is_told_with_another(group, change))
            add_joined(&sentences, " ",
                       as_sentence(phrasing->arena, change_words(phrasing, change, is_explained)));
    }
    if (lost_choices.count > 0)
        add_joined(&sentences, " ",
                   PHRASE(phrasing, "You can no longer choose %s.",
                          join_names(phrasing->arena, lost_choices, "or", SIZE_MAX - 1)));
    if (cells.length > 0)
        add_joined(&sentences, " ",
                   PHRASE(phrasing, "On %s, %s.", place_words(phrasing, first), text_string(&cells)));
    return text_string(&sentences);
}
