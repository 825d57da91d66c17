/* The pieces that the sentences of errata are made of. */
#include "diff/report/sentences.h"

#include "resolve/parts.h"

#include <string.h>

/* Old words that are longer than this break the thread of the new ones. */
enum { LONGEST_ASIDE = 36 };

const char *part_words(const Phrasing *phrasing, const Change *change, VersionIndex which, const Node *part)
{
    const Node *const declaration = which == OLD ? change->old_declaration : change->declaration;
    const char *const words =
        plain_text(phrasing->arena, excerpt(phrasing->printouts[which], declaration, part));
    size_t length = strlen(words);
    while (length > 0 && strchr(" .;", words[length - 1]) != NULL)
        length--;
    /* A list of steps that stands alone needs no brackets. */
    const bool is_bracketed =
        length > 2 && words[0] == '(' && words[length - 1] == ')' && !is_expression(part);
    return arena_copy(phrasing->arena, words + is_bracketed, is_bracketed ? length - 2 : length);
}

const char *own_words(const Phrasing *phrasing, const Change *change, VersionIndex which)
{
    const Node *const node = change->nodes[which];
    /* The sentence has named such a value already. */
    const bool is_named_value =
        node->kind == NODE_LET && change->holder == NULL && (change->is_head || node->items.count == 0);
    return part_words(phrasing, change, which, is_named_value ? node->value : node);
}

const char *name_words(const Phrasing *phrasing, const Node *named)
{
    return named->name.text != NULL ? spoken_name(phrasing->arena, named->name.text) : part_noun(named);
}

const char *with_capital(Arena *arena, const char *words)
{
    const char *const quote = skip_prefix(&words, "“") ? "“" : "";
    return arena_format(arena, "%s%s", quote, plain_text(arena, capitalised(arena, escaped(arena, words))));
}

const char *as_sentence(Arena *arena, const char *words)
{
    const bool is_closed =
        *words == '\0' || strchr(".!?", words[strlen(words) - 1]) != NULL || ends_with(words, ".”");
    return arena_format(arena, "%s%s", with_capital(arena, words), is_closed ? "" : ".");
}

static bool parts_words(const char *at)
{
    return *at == '\0' || strchr(" ,;:)", *at) != NULL;
}

const char *contrast_words(const Phrasing *phrasing, const char *was, const char *now)
{
    if (strcmp(was, now) == 0)
        return PHRASE(phrasing, "%s (changed in a detail)", now);
    size_t start = 0, old_end = strlen(was), new_end = strlen(now);
    while (was[start] == now[start])
        start++;
    while (start > 0 && now[start - 1] != ' ')
        start--;
    while (old_end > start && new_end > start && was[old_end - 1] == now[new_end - 1])
        old_end--, new_end--;
    const bool is_whole_words =
        (old_end == start && now[new_end - 1] == ' ') || (new_end == start && was[old_end - 1] == ' ');
    while (!is_whole_words && (!parts_words(was + old_end) || !parts_words(now + new_end)))
        old_end++, new_end++;
    if (old_end == start || new_end == start || old_end - start > LONGEST_ASIDE ||
        new_end - start > LONGEST_ASIDE)
        return PHRASE(phrasing, "%s. Before: %s", now, was);
    return PHRASE(phrasing, "%.*s (was %.*s)%s", (int)new_end, now, (int)(old_end - start), was + start,
                  now + new_end);
}

static const char *field_title(const Phrasing *phrasing, const Change *change, const Node *field)
{
    const Node *const holder = change->holder;
    const char *const name = name_words(phrasing, field), *const owner = name_words(phrasing, holder);
    if (holder->kind == NODE_FIELDS && strcmp(holder->name.key, "game") == 0)
        return PHRASE(phrasing, "the game's starting %s", name);
    if (holder->kind == NODE_FIELDS || holder->kind == NODE_KIND || holder->kind == NODE_DECK)
        return PHRASE(phrasing, "the usual %s of each %s", name, owner);
    if (holder->kind == NODE_WEAPON && field->value->kind == NODE_RANGE)
        return PHRASE(phrasing, "%s %s%s", owner, name, ends_with(name, "range") ? "" : " range");
    if (strcmp(field->name.key, "at") == 0)
        return PHRASE(phrasing, "the position of %s", owner);
    if (holder->kind == NODE_AREA &&
        (strcmp(field->name.key, "from") == 0 || strcmp(field->name.key, "to") == 0))
        return PHRASE(phrasing, "a corner of %s", owner);
    return PHRASE(phrasing, "the %s of %s", strcmp(field->name.key, "along") == 0 ? "course" : name, owner);
}

const char *change_title(const Phrasing *phrasing, const Change *change)
{
    const Node *const node = changed_node(change, NEWER), *const top = change->declaration;
    if (change->is_order)
        return is_hook(node) ? PHRASE(phrasing, "the timing of “%s”", name_words(phrasing, top))
                             : PHRASE(phrasing, "the %s%s", change->noun,
                                      change->holder != NULL && change->holder->name.text != NULL
                                          ? PHRASE(phrasing, " in “%s”", name_words(phrasing, change->holder))
                                          : "");
    if (node->kind == NODE_FIELD)
        return field_title(phrasing, change, node);
    if (node->kind == NODE_HAS_ENTRY)
        return PHRASE(phrasing, "“%s” for %s", name_words(phrasing, node),
                      name_words(phrasing, change->holder));
    if (top->kind == NODE_DIE)
        return PHRASE(phrasing, "the %s die", name_words(phrasing, top));
    if (node->kind == NODE_TURNS || node->kind == NODE_BOARD)
        return node->kind == NODE_TURNS ? "the length of the game" : "the size of the table";
    if (top->kind == NODE_CHART || (top->kind == NODE_TABLE && node->kind != NODE_MODIFIER))
        return PHRASE(phrasing, "the %s table", name_words(phrasing, top));
    if (top->kind == NODE_RULE || top->kind == NODE_SPECIAL)
        return PHRASE(phrasing, "“%s”", name_words(phrasing, top));
    const Node *const named = has_key(node) && node->name.text != NULL ? node : top;
    if (named->name.text == NULL || named->kind == NODE_EACH_TURN)
        return named->kind == NODE_EACH_TURN ? "the turn" : PHRASE(phrasing, "the %s", part_noun(named));
    return PHRASE(phrasing, "“%s”", with_capital(phrasing->arena, name_words(phrasing, named)));
}
