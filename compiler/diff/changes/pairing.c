/* Pairs the items of two lists in passes, from the surest likeness to the loosest. */
#include "diff/changes/pairing.h"

#include "resolve/parts.h"

enum { ITEMS_BETWEEN_REPORTS = 64 };

typedef bool Likeness(const Comparison *comparison, const Node *old, const Node *newer);

/* Items from `start` up to `end` of each list. */
typedef struct {
    size_t start[VERSIONS], end[VERSIONS];
} Stretch;

static Pairing unpaired(Arena *arena, const NodeList *old, const NodeList *newer)
{
    Pairing pairing = {.lists = {old, newer}};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        pairing.partners[which] = NEW_ARRAY(arena, size_t, pairing.lists[which]->count);
        for (size_t i = 0; i < pairing.lists[which]->count; i++)
            pairing.partners[which][i] = UNPAIRED;
    }
    return pairing;
}

static void join(Pairing *pairing, size_t old, size_t newer)
{
    pairing->partners[OLD][old] = newer;
    pairing->partners[NEWER][newer] = old;
}

static bool fits(const Comparison *comparison, const Pairing *pairing, size_t old, size_t newer,
                 Likeness *likeness)
{
    return pairing->partners[OLD][old] == UNPAIRED && pairing->partners[NEWER][newer] == UNPAIRED &&
           likeness(comparison, pairing->lists[OLD]->items[old], pairing->lists[NEWER]->items[newer]);
}

static void pair_by(const Comparison *comparison, Pairing *pairing, Stretch stretch, Likeness *likeness)
{
    for (size_t i = stretch.start[OLD]; i < stretch.end[OLD]; i++) {
        if (i % ITEMS_BETWEEN_REPORTS == ITEMS_BETWEEN_REPORTS - 1)
            stop_if_cancelled(comparison->c);
        while (stretch.start[NEWER] < stretch.end[NEWER] &&
               pairing->partners[NEWER][stretch.start[NEWER]] != UNPAIRED)
            stretch.start[NEWER]++;
        for (size_t j = stretch.start[NEWER]; j < stretch.end[NEWER] && pairing->partners[OLD][i] == UNPAIRED;
             j++)
            if (fits(comparison, pairing, i, j, likeness))
                join(pairing, i, j);
    }
}

static bool all_alike(const Comparison *comparison, const NodeList *old, const NodeList *newer, size_t from,
                      size_t end)
{
    for (size_t i = from; i < end; i++)
        if (i >= old->count || i >= newer->count || !alike(comparison, old->items[i], newer->items[i]))
            return false;
    return true;
}

static bool same_key(const Comparison *comparison, const Node *old, const Node *newer)
{
    if (part_class(old) != part_class(newer) || !has_key(old) || !has_key(newer))
        return false;
    if (old->kind == NODE_ROW)
        return old->items.count == newer->items.count &&
               all_alike(comparison, &old->items, &newer->items, 0, old->items.count);
    if (old->kind == NODE_CHART_ROW)
        return all_alike(comparison, &old->items, &newer->items, 0, 1);
    if (old->name.key != NULL || newer->name.key != NULL)
        return names_alike(comparison, old, newer);
    return alike(comparison, old->subject, newer->subject);
}

/* A row whose pattern changed, or an unlabelled hook that moved, is known by the rest of it. */
static bool same_content(const Comparison *comparison, const Node *old, const Node *newer)
{
    if (old->kind != newer->kind || old->name.key != NULL || newer->name.key != NULL)
        return false;
    if (old->kind == NODE_CHART_ROW)
        return old->items.count == newer->items.count &&
               all_alike(comparison, &old->items, &newer->items, 1, old->items.count);
    return alike(comparison, old->value, newer->value) && alike(comparison, old->body, newer->body) &&
           alike(comparison, old->condition, newer->condition);
}

static bool same_kind(const Comparison *comparison, const Node *old, const Node *newer)
{
    (void)comparison;
    return old->kind == newer->kind && !has_key(old) && !has_key(newer);
}

static bool same_aim(const Comparison *comparison, const Node *old, const Node *newer)
{
    return same_kind(comparison, old, newer) && names_alike(comparison, old, newer) &&
           alike(comparison, old->subject, newer->subject) &&
           alike(comparison, old->condition, newer->condition);
}

Pairing pair_entries(const Comparison *comparison, const NodeList *old, const NodeList *newer)
{
    Pairing pairing = unpaired(comparison->c->arena, old, newer);
    Likeness *const passes[] = {alike, same_key, same_content, same_aim, same_kind};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        pair_by(comparison, &pairing, (Stretch){.end = {old->count, newer->count}}, passes[i]);
    return pairing;
}

static bool is_anchor(const Comparison *comparison, const Node *old, const Node *newer)
{
    return same_key(comparison, old, newer) || alike(comparison, old, newer);
}

/* Pairs the longest run of statements that both lists have in the same order. */
static void pair_common(const Comparison *comparison, Pairing *pairing)
{
    enum { MOST_CELLS = 1000000 };
    size_t first = 0;
    size_t old = pairing->lists[OLD]->count;
    size_t newer = pairing->lists[NEWER]->count;
    for (; first < old && first < newer && fits(comparison, pairing, first, first, is_anchor); first++)
        join(pairing, first, first);
    while (first < old && first < newer && fits(comparison, pairing, old - 1, newer - 1, is_anchor))
        join(pairing, --old, --newer);
    size_t width = newer - first + 1;
    if ((old - first + 1) * width > MOST_CELLS)
        return;
    uint32_t *longest = NEW_ARRAY(comparison->c->arena, uint32_t, (old - first + 1) * width);
    for (size_t i = old; i-- > first;) {
        for (size_t j = newer; j-- > first;) {
            uint32_t *cell = &longest[(i - first) * width + j - first];
            *cell = cell[1] > cell[width] ? cell[1] : cell[width];
            if (fits(comparison, pairing, i, j, is_anchor))
                *cell = cell[width + 1] + 1;
        }
    }
    for (size_t i = first, j = first; i < old && j < newer;) {
        const uint32_t *cell = &longest[(i - first) * width + j - first];
        if (fits(comparison, pairing, i, j, is_anchor))
            join(pairing, i++, j++);
        else if (cell[width] >= cell[1])
            i++;
        else
            j++;
    }
}

Pairing pair_statements(const Comparison *comparison, const NodeList *old, const NodeList *newer)
{
    Pairing pairing = unpaired(comparison->c->arena, old, newer);
    pair_common(comparison, &pairing);
    LIST(Stretch) gaps = {0};
    Stretch gap = {0};
    for (size_t i = 0; i <= old->count; i++) {
        if (i < old->count && pairing.partners[OLD][i] == UNPAIRED)
            continue;
        gap.end[OLD] = i;
        gap.end[NEWER] = i < old->count ? pairing.partners[OLD][i] : newer->count;
        PUSH(comparison->c->arena, gaps, gap);
        gap = (Stretch){.start = {i + 1, gap.end[NEWER] + 1}};
    }
    /* What has only moved is paired across the gaps, and what was rewritten within its own. */
    pair_by(comparison, &pairing, (Stretch){.end = {old->count, newer->count}}, is_anchor);
    for (size_t i = 0; i < gaps.count; i++) {
        pair_by(comparison, &pairing, gaps.items[i], same_aim);
        pair_by(comparison, &pairing, gaps.items[i], same_kind);
    }
    return pairing;
}
