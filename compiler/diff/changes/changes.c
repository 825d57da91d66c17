/* Compares the versions, takes what renames explain out of the differences, and compares them again. */
#include "diff/changes/changes.h"

#include "diff/changes/compare.h"
#include "resolve/parts.h"

#include <string.h>

/* Past these, what is left stays as removals and additions. */
enum { MOST_ROUNDS = 8, MOST_RENAMES = 300, MOST_CANDIDATES = 2000 };

typedef struct {
    const Compilation *c;
    Arena *arena;
    Changes *changes;
    Table uses[VERSIONS]; /* How often each name is written. */
    Table swaps;          /* "old\nnew" for each name that gave way to another in a line otherwise kept. */
    ChangeList renamed;
} Renamer;

const char *change_kind_name(ChangeKind kind)
{
    static const char *const names[] = {"added", "removed", "changed", "renamed", "reworded"};
    return names[kind];
}

bool names_correspond(const Changes *changes, const char *old_key, const char *new_key)
{
    EACH (const Rename, rename, changes->renames)
        if (strcmp(rename->names[OLD].key, old_key) == 0 && strcmp(rename->names[NEWER].key, new_key) == 0)
            return true;
    return strcmp(old_key, new_key) == 0;
}

static void count_uses(Arena *arena, Table *uses, const Node *node)
{
    if (node->name.key != NULL) {
        int64_t *count = table_get(uses, node->name.key);
        if (count == NULL)
            table_put(arena, uses, node->name.key, count = NEW(arena, int64_t));
        ++*count;
    }
    for (Child child = {.parent = node}; next_child(&child);)
        count_uses(arena, uses, child.node);
}

static int64_t uses_of(const Renamer *renamer, VersionIndex which, const Node *named)
{
    const int64_t *count = table_get(&renamer->uses[which], named->name.key);
    return count != NULL ? *count : 0;
}

static bool gave_way_everywhere(const Renamer *renamer, const Node *old, const Node *newer)
{
    return uses_of(renamer, NEWER, old) == 0 && uses_of(renamer, OLD, newer) == 0;
}

static size_t size_of(const Node *node)
{
    size_t size = 1;
    for (Child child = {.parent = node}; next_child(&child);)
        size += size_of(child.node);
    return size;
}

static bool are_alike(const Renamer *renamer, const Change *change, const Node *old, const Node *newer)
{
    Comparison comparison = {.c = renamer->c, .known = renamer->changes, .declaration = change->declaration};
    return alike(&comparison, old, newer);
}

static void record(Renamer *renamer, const Change *where, const char *noun, const Node *old,
                   const Node *newer, bool is_local)
{
    const Node names[VERSIONS] = {{.name = old->name}, {.name = newer->name}};
    if (renamer->renamed.count >= MOST_RENAMES || are_alike(renamer, where, &names[OLD], &names[NEWER]))
        return;
    Rename *rename = NEW(renamer->arena, Rename);
    *rename = (Rename){{old->name, newer->name}, is_local ? where->declaration->name.key : NULL};
    PUSH(renamer->arena, renamer->changes->renames, rename);
    Change *change = NEW(renamer->arena, Change);
    *change = (Change){.kind = CHANGE_RENAMED,
                       .path = where->path,
                       .noun = noun,
                       .nodes = {old, newer},
                       .spans = {old->span, newer->span},
                       .texts = {old->name.text, newer->name.text},
                       .holder = where->holder,
                       .declaration = where->declaration,
                       .old_declaration = where->old_declaration};
    PUSH(renamer->arena, renamer->renamed, change);
}

static const char *swap_key(Arena *arena, const Node *old, const Node *newer)
{
    return arena_format(arena, "%s\n%s", old->name.key, newer->name.key);
}

/* Loop variables and outcomes have no declaration to be found removed, so they are caught where they differ.
 */
static void find_swaps(Renamer *renamer, const Change *change, const Node *old, const Node *newer,
                       bool is_result)
{
    if (old == NULL || newer == NULL || old->kind != newer->kind || old->items.count != newer->items.count)
        return;
    if (old->name.key != NULL && newer->name.key != NULL && strcmp(old->name.key, newer->name.key) != 0) {
        table_put(renamer->arena, &renamer->swaps, swap_key(renamer->arena, old, newer), renamer);
        if (old->kind == NODE_FOR || old->kind == NODE_QUERY)
            record(renamer, change, "name in", old, newer, true);
        else if (is_result && old->kind == NODE_NAME && gave_way_everywhere(renamer, old, newer))
            record(renamer, change, "outcome of", old, newer, false);
    }
    for (size_t i = 0; i < NODE_SLOTS; i++)
        find_swaps(renamer, change, old->slots[i], newer->slots[i],
                   old->kind == NODE_RESULT && !has_flag(old->value, FLAG_PARENTHESISED));
    for (size_t i = 0; i < old->items.count; i++)
        find_swaps(renamer, change, old->items.items[i], newer->items.items[i], false);
}

/* A troop's `pace: 6"` only uses a name that is declared elsewhere. */
static bool declares_name(const Change *change, const Node *node)
{
    if (node->name.key == NULL || !has_key(node) || node->kind == NODE_HAS_ENTRY ||
        node->kind == NODE_TOTAL || is_list_line(node) || node->kind == NODE_FIELDS ||
        node->kind == NODE_EACH_TURN)
        return false;
    if (node->kind != NODE_FIELD)
        return true;
    NodeKind holder = change->holder->kind;
    return holder == NODE_FIELDS || holder == NODE_KIND || holder == NODE_DECK ||
           (holder == NODE_WEAPON && node->value->kind == NODE_RANGE);
}

/* Something that was edited as it was renamed is known by its prose, or by uses that all went over to it. */
static bool is_edited_copy(const Renamer *renamer, const Change *addition, const Node *old, const Node *newer)
{
    if (!gave_way_everywhere(renamer, old, newer))
        return false;
    if (old->prose != NULL && newer->prose != NULL && strcmp(old->prose, newer->prose) == 0)
        return true;
    bool has_same_aims = old->kind == NODE_SPECIAL && old->items.count == newer->items.count &&
                         uses_of(renamer, OLD, old) > 1 &&
                         uses_of(renamer, OLD, old) == uses_of(renamer, NEWER, newer);
    for (size_t i = 0; i < old->items.count && has_same_aims; i++) {
        const Node *a = old->items.items[i];
        const Node *b = newer->items.items[i];
        has_same_aims = a->kind == b->kind && are_alike(renamer, addition, a->subject, b->subject) &&
                        are_alike(renamer, addition, (a->kind == NODE_MODIFY ? a->value : a)->condition,
                                  (b->kind == NODE_MODIFY ? b->value : b)->condition);
    }
    return has_same_aims;
}

/* Two flags that both start as `no` are alike by chance, so a small thing needs its uses to agree too. */
static bool is_rename(const Renamer *renamer, const Change *removal, const Change *addition, bool by_content)
{
    enum { TELLING_SIZE = 8 };
    const Node *old = removal->nodes[OLD];
    const Node *newer = addition->nodes[NEWER];
    if (removal->holder != addition->holder || old->kind != newer->kind)
        return false;
    if (removal->holder != NULL && removal->holder->kind == NODE_WEAPON &&
        !gave_way_everywhere(renamer, old, newer))
        return false;
    int64_t lost = uses_of(renamer, OLD, old) - uses_of(renamer, NEWER, old);
    int64_t gained = uses_of(renamer, NEWER, newer) - uses_of(renamer, OLD, newer);
    if (!by_content)
        return lost == gained && table_get(&renamer->swaps, swap_key(renamer->arena, old, newer)) != NULL;
    Node renamed = *old;
    renamed.name = newer->name;
    return ((lost == gained || size_of(old) >= TELLING_SIZE) &&
            are_alike(renamer, addition, &renamed, newer)) ||
           is_edited_copy(renamer, addition, old, newer);
}

static bool is_local(const Change *change)
{
    const NodeClass top = node_class(change->declaration);
    return change->holder != NULL && top != CLASS_THING && top != CLASS_PARTICULAR;
}

static void pair_declared_names(Renamer *renamer, const ChangeList *found)
{
    ChangeList lists[VERSIONS] = {{0}, {0}};
    EACH (Change, change, *found) {
        VersionIndex which = change->kind == CHANGE_REMOVED ? OLD : NEWER;
        if (is_added_or_removed(change) && declares_name(change, change->nodes[which]) &&
            lists[which].count < MOST_CANDIDATES)
            PUSH(renamer->arena, lists[which], change);
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < lists[OLD].count; i++) {
            for (size_t j = 0; j < lists[NEWER].count && lists[OLD].items[i] != NULL; j++) {
                const Change *removal = lists[OLD].items[i];
                const Change *addition = lists[NEWER].items[j];
                if (addition == NULL || !is_rename(renamer, removal, addition, pass == 1))
                    continue;
                record(renamer, removal, removal->noun, removal->nodes[OLD], addition->nodes[NEWER],
                       is_local(removal));
                lists[OLD].items[i] = lists[NEWER].items[j] = NULL;
            }
        }
    }
}

/* True if it found any. */
static bool find_renames(Renamer *renamer, const ChangeList *found)
{
    size_t known = renamer->renamed.count;
    EACH (const Change, change, *found)
        if (change->kind == CHANGE_CHANGED && !change->is_order)
            find_swaps(renamer, change, change->nodes[OLD], change->nodes[NEWER], false);
    /* `result hits` may name a local, so what is declared has the first claim. */
    size_t undeclared = renamer->renamed.count;
    renamer->renamed.count = renamer->changes->renames.count = known;
    pair_declared_names(renamer, found);
    if (renamer->renamed.count == known)
        renamer->renamed.count = renamer->changes->renames.count = undeclared;
    return renamer->renamed.count > known;
}

/* That a troop has a new special, or has lost a removed one, is told with the special. NULL for all else. */
static Change *special_behind(const Change *change, const ChangeList *all)
{
    VersionIndex which = change->kind == CHANGE_REMOVED ? OLD : NEWER;
    if (!is_added_or_removed(change) || change->nodes[which]->kind != NODE_HAS_ENTRY)
        return NULL;
    EACH (Change, other, *all)
        if (other->kind == change->kind && other->nodes[which]->kind == NODE_SPECIAL &&
            strcmp(other->nodes[which]->name.key, change->nodes[which]->name.key) == 0)
            return other;
    return NULL;
}

static void file_changes(Arena *arena, Changes *changes, const ChangeList *found)
{
    EACH (Change, change, *found) {
        Change *const special = special_behind(change, found);
        if (change->declaration->kind == NODE_EXAMPLE)
            PUSH(arena, changes->examples, change);
        else if (special != NULL)
            PUSH(arena, special->followers, change);
        else
            PUSH(arena, changes->rules, change);
    }
}

static void note_open_names(Arena *arena, Table *names, const Node *node)
{
    const NodeKind kind = part_class(node);
    if (node->name.key != NULL &&
        (kind == NODE_TROOP || kind == NODE_SETTING || kind == NODE_LET || kind == NODE_FIELD ||
         kind == NODE_PARAMETER || kind == NODE_FOR || kind == NODE_CHOOSE))
        table_put(arena, names, node->name.key, names);
    for (Child child = {.parent = node}; next_child(&child);)
        note_open_names(arena, names, child.node);
}

Changes find_changes(const Compilation *c, const ResolvedRules *const versions[VERSIONS])
{
    Arena *const arena = c->arena;
    Changes changes = {0};
    Renamer renamer = {.c = c, .arena = arena, .changes = &changes};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        EACH (const Node, declaration, versions[which]->declarations)
            count_uses(arena, &renamer.uses[which], declaration);
    Table open_names = {0};
    EACH (const Node, declaration, versions[OLD]->declarations)
        note_open_names(arena, &open_names, declaration);
    Comparison comparison;
    int round = 0;
    do {
        comparison = (Comparison){.c = c, .known = &changes, .open_names = &open_names};
        compare_declarations(&comparison, versions);
    } while (++round < MOST_ROUNDS && find_renames(&renamer, &comparison.found));
    file_changes(arena, &changes, &renamer.renamed);
    file_changes(arena, &changes, &comparison.found);
    changes.hooks = comparison.hooks;
    return changes;
}
