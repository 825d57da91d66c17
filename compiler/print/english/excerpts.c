/* Finds the names that are in scope at a part of the rules, and words it there. */
#include "print/english/excerpts.h"

#include "print/english/words.h"

Printout *excerpt_printout(Arena *arena, const Ruleset *rules)
{
    Printout *const printout = printout_new(arena, rules, RR_MEASURE_AS_WRITTEN, true);
    printout->hides_changes = true;
    return printout;
}

static bool is_node(void *wanted, const Node *node)
{
    return node == wanted;
}

static WordingContext wording_at(Printout *printout, const Node *declaration, const Node *part)
{
    WordingContext wording =
        wording_in(printout, declaration, node_class(declaration) == CLASS_CALLABLE ? declaration : NULL);
    EACH (const Node, hook, declaration->items) {
        if (node_class(hook) == CLASS_HOOK && find_node(hook, is_node, (void *)part) != NULL)
            wording = wording_in_hook(printout, (Hook){declaration, hook});
    }
    note_locals(&wording, declaration);
    wording.is_excerpt = true;
    return wording;
}

static Html items_words(Printout *printout, const Node *declaration, const Node *holder, const char *joint)
{
    Text out = {.arena = printout->arena};
    EACH (const Node, item, holder->items)
        add_joined(&out, joint, excerpt(printout, declaration, item));
    return text_string(&out);
}

static Html entry_words(WordingContext *wording, const Node *entry)
{
    const Html name = name_html(wording->arena, entry->name);
    if (entry->kind == NODE_HAS_ENTRY)
        return phrase(wording, "%s “%s”", has_flag(entry, FLAG_NEGATED) ? "does not have" : "has", name);
    const Node *const value = entry->extra != NULL ? entry->extra : entry->value;
    if (entry->kind == NODE_MEMBER || value == NULL)
        return entry->items.count == 0
                   ? name
                   : phrase(wording, "%s (%s)", name,
                            items_words(wording->printout, wording->declaration, entry, ", "));
    if (value->kind == NODE_FLAG)
        return phrase(wording, "%s%s", value->number ? "" : "not ", name);
    return phrase(wording, "%s %s", name, value_words(wording, value));
}

/* As the sheets name it: "hit+flag". */
static Html face_words(WordingContext *wording, const Node *face)
{
    Text out = {.arena = wording->arena};
    EACH (const Node, symbol, face->items)
        add_joined(&out, "+", value_words(wording, symbol));
    return text_string(&out);
}

Html excerpt(Printout *printout, const Node *declaration, const Node *part)
{
    WordingContext wording = wording_at(printout, declaration, part);
    const NodeKind kind = part->kind;
    const NodeClass class = node_class(part);
    if (kind == NODE_MODIFIER)
        return modifier_words(&wording, part);
    if (class == CLASS_HOOK)
        return hook_words(&wording, &(Hook){declaration, part});
    if (kind == NODE_NEED)
        return condition_words(&wording, part->condition, true);
    if (kind == NODE_WINS || kind == NODE_SCORES)
        return victory_words(&wording, part);
    if (class == CLASS_ENTRY)
        return entry_words(&wording, part);
    if (kind == NODE_ROW)
        return phrase(&wording, "%s: %s", list_words(&wording, &part->items, 0, " or "),
                      steps_words(&wording, part->body));
    if (kind == NODE_OPTION || kind == NODE_EACH_TURN || (class == CLASS_CALLABLE && part->body != NULL))
        return kind == NODE_TABLE || kind == NODE_CHART ? items_words(printout, declaration, part->body, "; ")
                                                        : steps_words(&wording, part->body);
    if (class == CLASS_STATEMENT || (kind == NODE_CALL && is_order(&wording, part)))
        return step_words(&wording, part);
    if (kind == NODE_LIST && declaration->kind == NODE_DIE)
        return face_words(&wording, part);
    if (is_expression(part))
        return declaration->kind == NODE_CHART ? pattern_words(&wording, part) : value_words(&wording, part);
    if (part->value != NULL && class != CLASS_THING)
        return value_words(&wording, part->value);
    return items_words(printout, declaration, part, class == CLASS_BEHAVIOUR ? "; " : ", ");
}

Html condition_excerpt(Printout *printout, const Node *declaration, const Node *condition, bool holds)
{
    WordingContext wording = wording_at(printout, declaration, condition);
    return condition_words(&wording, condition, holds);
}

Html operation_excerpt(Printout *printout, const Node *declaration, const Node *modifier)
{
    WordingContext wording = wording_at(printout, declaration, modifier);
    return operation_words(&wording, modifier->kind == NODE_MODIFY ? modifier->value : modifier);
}
