/* Walks, matches and names the parts of declarations. */
#include "resolve/parts.h"

#include <string.h>

bool is_hook(const Node *node)
{
    return node_class(node) == CLASS_HOOK;
}

bool is_statement(const Node *node)
{
    return is_expression(node) || (node_class(node) == CLASS_STATEMENT && node->kind != NODE_OPTION);
}

/* Other nodes use their name for something else: a loop's variable, a callee, a line to say. */
static bool is_named(const Node *part)
{
    const NodeKind kind = part->kind;
    return part->name.key != NULL && (!is_statement(part) || kind == NODE_LET || kind == NODE_ROLL ||
                                      kind == NODE_NEED || kind == NODE_CHOOSE || kind == NODE_PHASE);
}

static bool is_addressed(const Node *part)
{
    return is_hook(part) || part->kind == NODE_SCORE || part->kind == NODE_TRY ||
           part->kind == NODE_PLAN_LINE;
}

static bool is_singular(const Node *part)
{
    return part->kind == NODE_VICTORY || part->kind == NODE_GRID || part->kind == NODE_BOARD ||
           part->kind == NODE_TURNS;
}

bool has_key(const Node *part)
{
    return is_named(part) || is_addressed(part) || is_singular(part) || part->kind == NODE_ROW ||
           part->kind == NODE_CHART_ROW;
}

static void each_statement(const Node *node, PartVisitor *visit, void *context)
{
    if (node == NULL)
        return;
    if (node->kind == NODE_BLOCK) {
        EACH (Node, statement, node->items) {
            visit(context, statement);
            if (!has_key(statement))
                each_statement(statement, visit, context);
        }
        return;
    }
    if (node->kind == NODE_ON)
        EACH (const Node, row, node->items)
            each_statement(row->body, visit, context);
    each_statement(node->body, visit, context);
    each_statement(node->otherwise, visit, context);
}

void each_part(const Node *node, PartVisitor *visit, void *context)
{
    if (node->kind != NODE_ROW && node->kind != NODE_CHART_ROW && node->kind != NODE_DIE &&
        node->kind != NODE_PLAN_LINE)
        EACH (Node, item, node->items)
            visit(context, item);
    if (node->kind == NODE_TABLE && node->value != NULL)
        visit(context, node->value);
    each_statement(node->body, visit, context);
    each_statement(node->otherwise, visit, context);
}

typedef struct {
    const Node *key;
    Node *found;
} PartSearch;

static void keep_first(void *context, Node *part)
{
    PartSearch *search = context;
    if (search->found == NULL && stands_for(search->key, part))
        search->found = part;
}

Node *find_part(const Node *node, const Node *key)
{
    PartSearch search = {.key = key};
    each_part(node, keep_first, &search);
    return search.found;
}

NodeKind part_class(const Node *part)
{
    if (node_class(part) == CLASS_CALLABLE)
        return NODE_PROCEDURE;
    if (is_hook(part) && is_named(part))
        return NODE_MODIFY;
    return part->kind == NODE_ROLL ? NODE_LET : part->kind == NODE_SCORES ? NODE_WINS : part->kind;
}

/* Matches the patterns of `key`, whether a row or joined by `or`, from *next on. */
static bool leads_patterns(const Node *key, const NodeList *patterns, size_t *next)
{
    if (key->kind == NODE_BINARY && key->op == OP_OR)
        return leads_patterns(key->subject, patterns, next) && leads_patterns(key->value, patterns, next);
    if (key->kind != NODE_ROW)
        return *next < patterns->count && node_equal(key, patterns->items[(*next)++]);
    EACH (const Node, pattern, key->items)
        if (!leads_patterns(pattern, patterns, next))
            return false;
    return true;
}

static const Node *row_heading(const Node *row)
{
    return row->kind == NODE_CHART_ROW && row->items.count > 0 ? row->items.items[0] : row;
}

bool stands_for(const Node *key, const Node *part)
{
    if (key->kind == NODE_ADDRESS && is_addressed(part) && node_equal(key, part->subject))
        return true;
    if (key->kind == NODE_ADDRESS && key->items.count == 1)
        key = key->items.items[0];
    if (key->kind == NODE_NAME && part->kind == NODE_PLAN_LINE)
        return part->subject->items.count == 1 &&
               strcmp(key->name.key, part->subject->items.items[0]->name.key) == 0;
    if (part->kind == NODE_ROW) {
        size_t matched = 0;
        return leads_patterns(key, &part->items, &matched) && matched == part->items.count;
    }
    if (part->kind == NODE_CHART_ROW)
        return node_equal(row_heading(key), row_heading(part));
    if (key->kind == NODE_NAME && is_named(part))
        return part->kind != NODE_TOTAL && strcmp(key->name.key, part->name.key) == 0;
    if (part_class(key) != part_class(part) || is_named(key) != is_named(part))
        return false;
    if (is_named(part))
        return strcmp(key->name.key, part->name.key) == 0;
    /* A unit may have its usual line in a plan, and another that takes over. */
    if (part->kind == NODE_PLAN_LINE && (key->condition == NULL) != (part->condition == NULL))
        return false;
    return is_addressed(part) ? node_equal(key->subject, part->subject)
                              : is_singular(part) || node_equal(key, part);
}

static bool is_name(void *key, const Node *node)
{
    return node->kind == NODE_NAME && strcmp(node->name.key, key) == 0;
}

bool mentions(const Node *node, const char *key)
{
    return find_node(node, is_name, (void *)key) != NULL;
}

static const char *const nouns[NODE_QUERY + 1] = {[NODE_FIELDS] = "block of fields",
                                                  [NODE_KIND] = "kind",
                                                  [NODE_DECK] = "deck",
                                                  [NODE_WEAPON] = "weapon",
                                                  [NODE_TROOP] = "troop",
                                                  [NODE_TERRAIN] = "terrain",
                                                  [NODE_AREA] = "area",
                                                  [NODE_GRID] = "grid",
                                                  [NODE_SIDE] = "side",
                                                  [NODE_GROUP] = "group",
                                                  [NODE_UNIT] = "unit",
                                                  [NODE_FIELD] = "field",
                                                  [NODE_MEMBER] = "member",
                                                  [NODE_HAS_ENTRY] = "special",
                                                  [NODE_ARMY] = "army",
                                                  [NODE_LIMIT] = "limit",
                                                  [NODE_OFFER] = "option",
                                                  [NODE_TOTAL] = "total",
                                                  [NODE_DIE] = "die",
                                                  [NODE_SETTING] = "setting",
                                                  [NODE_BOARD] = "board",
                                                  [NODE_TURNS] = "turn limit",
                                                  [NODE_PROCEDURE] = "procedure",
                                                  [NODE_TABLE] = "table",
                                                  [NODE_CHART] = "chart",
                                                  [NODE_EACH_TURN] = "turn sequence",
                                                  [NODE_RULE] = "rule",
                                                  [NODE_SPECIAL] = "special",
                                                  [NODE_TACTICS] = "tactics",
                                                  [NODE_PLAN] = "plan",
                                                  [NODE_PLAN_LINE] = "line",
                                                  [NODE_VICTORY] = "victory block",
                                                  [NODE_EXAMPLE] = "example",
                                                  [NODE_PARAMETER] = "parameter",
                                                  [NODE_ROW] = "row",
                                                  [NODE_CHART_ROW] = "row",
                                                  [NODE_MODIFIER] = "modifier",
                                                  [NODE_MODIFY] = "modifier",
                                                  [NODE_BEFORE] = "trigger",
                                                  [NODE_AFTER] = "trigger",
                                                  [NODE_ALLOW] = "permission",
                                                  [NODE_FORBID] = "permission",
                                                  [NODE_IGNORE] = "permission",
                                                  [NODE_SCORE] = "score",
                                                  [NODE_TRY] = "list to try",
                                                  [NODE_WINS] = "victory line",
                                                  [NODE_SCORES] = "victory line",
                                                  [NODE_LET] = "value",
                                                  [NODE_ROLL] = "roll",
                                                  [NODE_NEED] = "need",
                                                  [NODE_CHOOSE] = "choice",
                                                  [NODE_OPTION] = "option",
                                                  [NODE_PHASE] = "phase"};

const char *part_noun(const Node *part)
{
    return nouns[part->kind] != NULL ? nouns[part->kind] : "statement";
}

static const char *const words[NODE_QUERY + 1] = {
    [NODE_MODIFY] = "modify ",  [NODE_BEFORE] = "before ", [NODE_AFTER] = "after ", [NODE_ALLOW] = "allow ",
    [NODE_FORBID] = "forbid ",  [NODE_IGNORE] = "ignore ", [NODE_SCORE] = "",       [NODE_TRY] = "try ",
    [NODE_VICTORY] = "victory", [NODE_GRID] = "grid",      [NODE_BOARD] = "board",  [NODE_TURNS] = "turns"};

const char *part_name(Arena *arena, const Node *part)
{
    if (is_named(part) || part->kind == NODE_NAME)
        return part->kind == NODE_TOTAL ? arena_format(arena, "total %s", part->name.text) : part->name.text;
    if (is_singular(part))
        return words[part->kind];
    if (part->kind == NODE_PLAN_LINE)
        return arena_format(arena, "%s%s", node_text(arena, part->subject),
                            part->condition != NULL ? " if ..." : "");
    if (is_addressed(part))
        return arena_format(arena, "%s%s", words[part->kind], node_text(arena, part->subject));
    if (part->kind == NODE_ROW) {
        Text patterns = {.arena = arena};
        EACH (const Node, pattern, part->items)
            text_format(&patterns, "%s%s", patterns.length > 0 ? " or " : "", node_text(arena, pattern));
        return text_string(&patterns);
    }
    Node bare = *row_heading(part);
    bare.prose = NULL;
    const char *text = bare.kind == NODE_BLANK ? "heading" : node_text(arena, &bare);
    return arena_copy(arena, text, strcspn(text, "\n"));
}

const char *part_step(Arena *arena, const Node *part)
{
    const char *name = part_name(arena, part);
    bool is_quoted =
        (is_named(part) || part->kind == NODE_NAME) && strpbrk(part->name.text, " .\"'-,:()") != NULL;
    return is_quoted ? arena_format(arena, "\"%s\"", name) : name;
}
