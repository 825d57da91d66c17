/* Cuts the printer's text of a node down to what a reader of the diff needs. */
#include "diff/changes/excerpts.h"

#include "diff/changes/compare.h"
#include "resolve/parts.h"

#include <string.h>

/* The end of a block that opens at `brace` and has one or two plain lines, or NULL. */
static const char *end_of_short_block(const char *brace)
{
    enum { MOST_BYTES = 64 };
    const char *end = brace + 1 + strcspn(brace + 1, "{}|#");
    size_t lines = 0;
    for (const char *at = brace; at < end; at++)
        lines += *at == '\n';
    return brace[1] == '\n' && *end == '}' && lines <= 3 && end - brace <= MOST_BYTES ? end : NULL;
}

/* Puts short blocks on one line, as authors write them. */
static const char *compacted(Arena *arena, const char *text)
{
    Text out = {.arena = arena};
    const char *end = NULL;
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '{')
            end = end_of_short_block(at);
        if (*at != '\n' || end == NULL || at > end) {
            text_add_bytes(&out, at, 1);
            continue;
        }
        bool is_first = at[-1] == '{';
        at += strspn(at + 1, " ");
        text_add(&out, is_first || at + 1 == end ? " " : "; ");
    }
    return text_string(&out);
}

const char *whole_excerpt(Arena *arena, const Node *node)
{
    Node bare = *node;
    bare.prose = NULL;
    return compacted(arena, node_text(arena, &bare));
}

const char *value_excerpt(Arena *arena, const Node *node)
{
    if (node->kind == NODE_SETTING || node->kind == NODE_BOARD || node->kind == NODE_TURNS ||
        node->kind == NODE_TOTAL)
        return node_text(arena, node->value);
    const char *text = whole_excerpt(arena, node);
    if (node->name.key == NULL || node->kind == NODE_PARAMETER)
        return text;
    const char *label = node_text(arena, &(Node){.kind = NODE_NAME, .name = node->name});
    size_t length = strlen(label);
    if (!starts_with(text, label) || text[length] != ':')
        return text;
    return text + length + 1 + strspn(text + length + 1, " ");
}

const char *head_excerpt(Arena *arena, const Node *node)
{
    if (node->kind == NODE_ROLL && strcmp(node->name.key, "roll") == 0)
        return node_text(arena, node->value);
    Node head = head_of(node);
    if (part_class(node) == NODE_PROCEDURE)
        head.items = node->items;
    if (node->body != NULL)
        head.body = node_new(arena, NODE_BLOCK, node->span);
    const char *text = whole_excerpt(arena, &head);
    size_t length = strlen(text);
    while (length > 0 && strchr("{} \n", text[length - 1]) != NULL)
        length--;
    return arena_copy(arena, text, length);
}

const char *plain_prose(Arena *arena, const char *prose)
{
    const char *spaces = " \t\n";
    Text text = {.arena = arena};
    for (const char *at = prose != NULL ? prose : ""; *(at += strspn(at, spaces)) != '\0';
         at += strcspn(at, spaces))
        text_format(&text, "%s%.*s", text.length > 0 ? " " : "", (int)strcspn(at, spaces), at);
    return text_string(&text);
}
