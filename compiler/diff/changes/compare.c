/* Walks two versions side by side, and notes each difference at the smallest thing that holds it. */
#include "diff/changes/compare.h"

#include "diff/changes/excerpts.h"
#include "diff/changes/pairing.h"
#include "resolve/parts.h"

#include <string.h>

/* Where a list or a node stands. */
typedef struct {
    const char *path;
    const Node *holder;
    HolderPart part;
} Location;

static void compare_nodes(Comparison *comparison, Location where, const Node *old, const Node *newer);

/* Hooks, tactics and examples name the locals of other declarations. */
static bool is_in_scope(const Comparison *comparison, const Rename *rename, const Node *use)
{
    const Node *declaration = comparison->declaration;
    if (rename->scope == NULL || declaration == NULL || use->kind == NODE_ARGUMENT)
        return true;
    const NodeClass class = node_class(declaration);
    return (class == CLASS_BEHAVIOUR && declaration->kind != NODE_EACH_TURN) || class == CLASS_EXAMPLE ||
           (declaration->name.key != NULL && strcmp(declaration->name.key, rename->scope) == 0);
}

bool names_alike(const Comparison *comparison, const Node *old, const Node *newer)
{
    if (old->name.key == NULL || newer->name.key == NULL)
        return old->name.key == newer->name.key;
    if (strcmp(old->name.key, newer->name.key) == 0)
        return true;
    EACH (const Rename, rename, comparison->known->renames)
        if (strcmp(rename->names[OLD].key, old->name.key) == 0 &&
            strcmp(rename->names[NEWER].key, newer->name.key) == 0 && is_in_scope(comparison, rename, newer))
            return true;
    return false;
}

/* Whether its items are entries with keys of their own, rather than operands. */
static bool has_entries(const Node *node)
{
    const NodeClass class = node_class(node);
    return class == CLASS_THING || class == CLASS_CALLABLE || class == CLASS_BEHAVIOUR ||
           node->kind == NODE_MEMBER || part_class(node) == NODE_LET || node->kind == NODE_SCORE ||
           node->kind == NODE_ON || node->kind == NODE_CHOOSE;
}

Node head_of(const Node *node)
{
    Node head = *node;
    head.body = NULL;
    if (node->kind != NODE_CONDITIONAL)
        head.otherwise = NULL;
    if (has_entries(node))
        head.items = (NodeList){0};
    return head;
}

static bool same_multiset(const Comparison *comparison, const NodeList *old, const NodeList *newer)
{
    Pairing pairing = pair_entries(comparison, old, newer);
    for (size_t i = 0; i < old->count; i++)
        if (pairing.partners[OLD][i] == UNPAIRED ||
            !alike(comparison, old->items[i], newer->items[pairing.partners[OLD][i]]))
            return false;
    return true;
}

bool alike(const Comparison *comparison, const Node *old, const Node *newer)
{
    if (old == NULL || newer == NULL)
        return old == newer;
    if (!node_same_operator(old, newer) || old->items.count != newer->items.count ||
        !names_alike(comparison, old, newer))
        return false;
    for (size_t i = 0; i < NODE_SLOTS; i++)
        if (!alike(comparison, old->slots[i], newer->slots[i]))
            return false;
    for (size_t i = 0; i < old->items.count; i++)
        if (!alike(comparison, old->items.items[i], newer->items.items[i]))
            return old->kind == NODE_ODDS && same_multiset(comparison, &old->items, &newer->items);
    return true;
}

static const char *path_of(Arena *arena, Location where, const Node *node)
{
    if (!has_key(node))
        return where.path;
    if (where.holder == NULL)
        return part_name(arena, node);
    const char *start = where.path;
    if (where.holder->name.key != NULL && start == where.holder->name.text)
        start = part_step(arena, where.holder);
    return arena_format(arena, "%s.%s", start, part_step(arena, node));
}

static Change *note(Comparison *comparison, ChangeKind kind, Location where, const Node *old,
                    const Node *newer)
{
    const Node *node = newer != NULL ? newer : old;
    bool is_card = node->kind == NODE_MEMBER && where.holder->kind == NODE_DECK;
    Change *change = NEW(comparison->c->arena, Change);
    *change = (Change){.kind = kind,
                       .path = path_of(comparison->c->arena, where, node),
                       .noun = is_card ? "card" : part_noun(node),
                       .nodes = {old, newer},
                       .holder = where.holder,
                       .declaration = where.holder != NULL ? comparison->declaration : node,
                       .old_declaration = where.holder != NULL ? comparison->old_declaration : old,
                       .part = where.part};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (change->nodes[which] != NULL)
            change->spans[which] = change->nodes[which]->span;
    PUSH(comparison->c->arena, comparison->found, change);
    return change;
}

static void show(const Comparison *comparison, Change *change, const char *(*excerpt)(Arena *, const Node *))
{
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (change->nodes[which] != NULL)
            change->texts[which] = excerpt(comparison->c->arena, change->nodes[which]);
}

/* ---- Order, where it matters ---- */

static bool literal_end(const Node *end, int64_t *number)
{
    if (end != NULL && end->kind != NODE_NUMBER && end->kind != NODE_LENGTH)
        return false;
    *number = end != NULL ? end->number : *number;
    return true;
}

static bool literal_range(const Node *pattern, int64_t *low, int64_t *high)
{
    bool is_range = pattern->kind == NODE_RANGE;
    *low = INT64_MIN;
    *high = INT64_MAX;
    bool is_literal = literal_end(is_range ? pattern->subject : pattern, low) &&
                      literal_end(is_range ? pattern->value : pattern, high);
    *low += has_flag(pattern, FLAG_EXCLUSIVE) ? 1 : 0;
    return is_literal;
}

/* A member's name, as a troop's or a setting's is not, fits only that member. */
static bool is_single_value(const Comparison *comparison, const Node *pattern)
{
    if (pattern->kind == NODE_NAME || pattern->kind == NODE_DOT)
        return table_get(comparison->open_names, pattern->name.key) == NULL;
    return pattern->kind == NODE_FLAG || pattern->kind == NODE_NONE;
}

static bool may_overlap(const Comparison *comparison, const Node *a, const Node *b)
{
    int64_t low[2];
    int64_t high[2];
    if (literal_range(a, &low[0], &high[0]) && literal_range(b, &low[1], &high[1]))
        return low[0] <= high[1] && low[1] <= high[0];
    if (a->kind == NODE_BLANK || b->kind == NODE_BLANK)
        return false;
    return !is_single_value(comparison, a) || !is_single_value(comparison, b) || node_equal(a, b);
}

static bool rows_overlap(const Comparison *comparison, const Node *a, const Node *b)
{
    if (a->kind == NODE_PLAN_LINE)
        return (a->condition != NULL && b->condition != NULL) ||
               (a->condition == b->condition && node_equal(a->subject, b->subject));
    if (a->kind == NODE_CHART_ROW)
        return may_overlap(comparison, a->items.items[0], b->items.items[0]);
    EACH (const Node, one, a->items)
        EACH (const Node, other, b->items)
            if (may_overlap(comparison, one, other))
                return true;
    return false;
}

/* NODE_BLOCK stands for statements. */
static const struct {
    NodeKind kind;
    const char *plural;
} ORDERED[] = {{NODE_SIDE, "sides"},           {NODE_UNIT, "units"},       {NODE_TACTICS, "tactics"},
               {NODE_PARAMETER, "parameters"}, {NODE_ROW, "rows"},         {NODE_CHART_ROW, "rows"},
               {NODE_PLAN, "plans"},           {NODE_OPTION, "options"},   {NODE_WINS, "victory lines"},
               {NODE_PLAN_LINE, "lines"},      {NODE_TRY, "lists to try"}, {NODE_BLOCK, "steps"}};

/* NODE_BLANK for what may stand anywhere; otherwise one kind for all that keep their order among themselves.
 */
static NodeKind order_class_of(const Node *node, const Node *holder)
{
    if (holder != NULL && holder->kind == NODE_EXAMPLE)
        return NODE_BLOCK;
    const NodeKind kind = node->kind == NODE_GROUP ? NODE_UNIT : node->kind;
    for (size_t i = 0; i < COUNT_OF(ORDERED); i++)
        if (ORDERED[i].kind == kind)
            return kind;
    return holder != NULL && is_statement(node) ? NODE_BLOCK : NODE_BLANK;
}

static bool is_reordered(const Comparison *comparison, const Pairing *pairing, const Node *holder,
                         NodeKind order_class)
{
    const NodeList *old = pairing->lists[OLD];
    size_t furthest = 0;
    for (size_t i = 0; i < old->count; i++) {
        size_t partner = pairing->partners[OLD][i];
        if (partner == UNPAIRED || order_class_of(old->items[i], holder) != order_class)
            continue;
        if (partner < furthest && order_class != NODE_ROW && order_class != NODE_CHART_ROW &&
            order_class != NODE_PLAN_LINE)
            return true;
        for (size_t j = 0; j < i && partner < furthest; j++)
            if (pairing->partners[OLD][j] != UNPAIRED && pairing->partners[OLD][j] > partner &&
                old->items[j]->kind == order_class && rows_overlap(comparison, old->items[i], old->items[j]))
                return true;
        furthest = partner > furthest ? partner : furthest;
    }
    return false;
}

static void note_order(Comparison *comparison, Location where, const Pairing *pairing, NodeKind order_class,
                       const char *plural)
{
    if (!is_reordered(comparison, pairing, where.holder, order_class))
        return;
    const Node *first[VERSIONS] = {NULL};
    NodeList old_order = {0};
    StringList sequences[VERSIONS] = {{0}, {0}};
    Text names[VERSIONS] = {{.arena = comparison->c->arena}, {.arena = comparison->c->arena}};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        for (size_t i = 0; i < pairing->lists[which]->count; i++) {
            const Node *item = pairing->lists[which]->items[i];
            if (pairing->partners[which][i] == UNPAIRED || order_class_of(item, where.holder) != order_class)
                continue;
            const char *separator = order_class == NODE_BLOCK ? "\n" : ", ";
            text_format(&names[which], "%s%s", first[which] != NULL ? separator : "",
                        order_class == NODE_BLOCK ? head_excerpt(comparison->c->arena, item)
                                                  : part_step(comparison->c->arena, item));
            first[which] = first[which] != NULL ? first[which] : item;
            if (has_key(item))
                PUSH(comparison->c->arena, sequences[which], part_name(comparison->c->arena, item));
            if (which == OLD)
                PUSH(comparison->c->arena, old_order,
                     pairing->lists[NEWER]->items[pairing->partners[OLD][i]]);
        }
    }
    Change *change = note(comparison, CHANGE_CHANGED, where, first[OLD], first[NEWER]);
    change->path = where.holder != NULL ? where.path : plural;
    change->noun = arena_format(comparison->c->arena, "order of %s", plural);
    change->is_order = true;
    change->old_order = old_order;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        change->texts[which] = text_string(&names[which]);
        change->sequences[which] = sequences[which];
    }
}

/* ---- Lists and nodes ---- */

static void compare_paired(Comparison *comparison, Location where, const Pairing *pairing)
{
    const NodeList *old = pairing->lists[OLD];
    const NodeList *newer = pairing->lists[NEWER];
    for (size_t i = 0, j = 0; i < old->count || j < newer->count;) {
        if (i < old->count && pairing->partners[OLD][i] == UNPAIRED) {
            Change *const removal = note(comparison, CHANGE_REMOVED, where, old->items[i++], NULL);
            removal->position = j;
            show(comparison, removal, whole_excerpt);
        } else if (j < newer->count && pairing->partners[NEWER][j] == UNPAIRED) {
            show(comparison, note(comparison, CHANGE_ADDED, where, NULL, newer->items[j++]), whole_excerpt);
        } else {
            if (where.holder == NULL) {
                comparison->declaration = newer->items[j];
                comparison->old_declaration = old->items[pairing->partners[NEWER][j]];
            }
            compare_nodes(comparison, where, old->items[pairing->partners[NEWER][j]], newer->items[j]);
            i++;
            j++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(ORDERED); i++)
        note_order(comparison, where, pairing, ORDERED[i].kind, ORDERED[i].plural);
}

NodeList statements_of(Node *const *block)
{
    if (*block == NULL)
        return (NodeList){0};
    return (*block)->kind == NODE_BLOCK ? (*block)->items : (NodeList){.items = (Node **)block, .count = 1};
}

static void compare_blocks(Comparison *comparison, Location where, Node *const *old, Node *const *newer)
{
    NodeList lists[VERSIONS] = {statements_of(old), statements_of(newer)};
    Pairing pairing = where.holder->kind == NODE_TABLE || where.holder->kind == NODE_CHART
                          ? pair_entries(comparison, &lists[OLD], &lists[NEWER])
                          : pair_statements(comparison, &lists[OLD], &lists[NEWER]);
    compare_paired(comparison, where, &pairing);
}

/* A short row reads best as a whole. */
static bool is_short_row(const Node *node)
{
    enum { MOST_STATEMENTS = 3 };
    if (node->kind != NODE_ROW || node->body->items.count > MOST_STATEMENTS)
        return false;
    EACH (const Node, statement, node->body->items)
        if (statement->body != NULL || has_entries(statement))
            return false;
    return true;
}

static void compare_prose(Comparison *comparison, Location where, const Node *old, const Node *newer)
{
    if (old->prose == NULL && newer->prose == NULL)
        return;
    const char *before = plain_prose(comparison->c->arena, old->prose);
    const char *after = plain_prose(comparison->c->arena, newer->prose);
    if (strcmp(before, after) == 0)
        return;
    Change *change = note(comparison, CHANGE_REWORDED, where, old, newer);
    change->texts[OLD] = before;
    change->texts[NEWER] = after;
}

/* Points a change at its first difference, which a variant may have put in another file than the rest. */
static void pinpoint(const Comparison *comparison, Change *change, const Node *old, const Node *newer)
{
    if (old->span.source != NULL && newer->span.source != NULL) {
        change->spans[OLD] = old->span;
        change->spans[NEWER] = newer->span;
    }
    if (!node_same_operator(old, newer) || !names_alike(comparison, old, newer) ||
        old->items.count != newer->items.count)
        return;
    for (size_t i = 0; i < old->items.count + NODE_SLOTS; i++) {
        const Node *a = i < NODE_SLOTS ? old->slots[i] : old->items.items[i - NODE_SLOTS];
        const Node *b = i < NODE_SLOTS ? newer->slots[i] : newer->items.items[i - NODE_SLOTS];
        if (alike(comparison, a, b))
            continue;
        if (a != NULL && b != NULL)
            pinpoint(comparison, change, a, b);
        else
            change->spans[a != NULL ? OLD : NEWER] = (a != NULL ? a : b)->span;
        return;
    }
}

/* With other columns, each row would be a change of its own. */
static bool is_reshaped(const Node *old, const Node *newer)
{
    return old->kind == NODE_CHART &&
           old->body->items.items[0]->items.count != newer->body->items.items[0]->items.count;
}

static bool holds_nothing(const Node *node)
{
    return node->body == NULL && !has_entries(node);
}

static void compare_nodes(Comparison *comparison, Location where, const Node *old, const Node *newer)
{
    compare_prose(comparison, where, old, newer);
    if (is_hook(old))
        table_put_for(comparison->c->arena, &comparison->hooks, old, newer);
    bool is_whole = (holds_nothing(old) && holds_nothing(newer)) ||
                    (is_short_row(old) && is_short_row(newer)) ||
                    (old->kind != newer->kind && part_class(old) != NODE_LET) || is_reshaped(old, newer) ||
                    (old->kind == NODE_PROCEDURE && (old->body == NULL) != (newer->body == NULL));
    if (is_whole && !alike(comparison, old, newer)) {
        Change *change = note(comparison, CHANGE_CHANGED, where, old, newer);
        show(comparison, change, value_excerpt);
        pinpoint(comparison, change, old, newer);
        return;
    }
    Location inside = {path_of(comparison->c->arena, where, newer), newer, AMONG_ITEMS};
    Node heads[VERSIONS] = {head_of(old), head_of(newer)};
    if (old->kind == NODE_TABLE) {
        compare_nodes(comparison, inside, old->value, newer->value);
    } else if (!alike(comparison, &heads[OLD], &heads[NEWER])) {
        Change *change = note(comparison, CHANGE_CHANGED, where, old, newer);
        change->is_head = true;
        show(comparison, change, head_excerpt);
        pinpoint(comparison, change, &heads[OLD], &heads[NEWER]);
    }
    if (has_entries(old)) {
        Pairing pairing = pair_entries(comparison, &old->items, &newer->items);
        compare_paired(comparison, inside, &pairing);
    }
    inside.part = IN_BODY;
    compare_blocks(comparison, inside, &old->body, &newer->body);
    inside.part = IN_OTHERWISE;
    compare_blocks(comparison, inside, &old->otherwise, &newer->otherwise);
}

void compare_declarations(Comparison *comparison, const ResolvedRules *const versions[VERSIONS])
{
    const Node *old = versions[OLD]->header;
    const Node *newer = versions[NEWER]->header;
    comparison->declaration = NULL;
    if (strcmp(old->name.key, newer->name.key) == 0)
        compare_prose(comparison, (Location){0}, old, newer);
    EACH (Change, preface, comparison->found)
        preface->noun = "introduction to";
    Pairing pairing = pair_entries(comparison, &versions[OLD]->declarations, &versions[NEWER]->declarations);
    compare_paired(comparison, (Location){0}, &pairing);
}
