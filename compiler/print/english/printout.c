/* Indexes the rules for a sheet, and writes the names, prose and values that all its parts show. */
#include "print/english/printout.h"

#include "model/builtins.h"
#include <ctype.h>
#include <string.h>

static Topic *new_topic(Printout *printout, const Node *node)
{
    Topic *const topic = NEW(printout->arena, Topic);
    topic->node = node;
    PUSH(printout->arena, printout->topics, topic);
    return topic;
}

static void add_hooks(Printout *printout, const Node *rule)
{
    EACH (const Node, hook, rule->items) {
        const char *const key = hook->subject->items.items[0]->name.key;
        HookList *list = table_get(&printout->hooks, key);
        if (list == NULL) {
            list = NEW(printout->arena, HookList);
            table_put(printout->arena, &printout->hooks, key, list);
        }
        PUSH(printout->arena, *list, ((Hook){rule, hook}));
    }
}

static void note_expression(void *context, Expr *expr)
{
    Printout *const printout = context;
    if (expr->node != NULL && expr->node->kind == NODE_CALL &&
        (expr->kind == EXPR_QUERY || is_builtin(expr, expr->node->name.key)))
        table_put_for(printout->arena, &printout->built_in_calls, expr->node, expr);
    const bool is_read =
        expr->kind == EXPR_FIELD || (expr->kind == EXPR_CALL && expr->procedure->kind == PROCEDURE_READER);
    if (expr->node != NULL && (is_read ? expr->node->kind == NODE_DOT
                                       : (expr->kind == EXPR_BINARY || expr->node->kind == NODE_DOT) &&
                                             expr->type.kind == RR_TYPE_SET))
        table_put_for(printout->arena, &printout->types, expr->node, &expr->type);
    if (expr->kind == EXPR_FIELD && expr->field->lapses)
        table_put(printout->arena, &printout->lapsing, expr->field->name.key, expr->field);
}

static void note_statement(void *context, Stmt *stmt)
{
    Printout *const printout = context;
    EACH (const Modifier, modifier, stmt->modifiers)
        table_put_for(printout->arena, &printout->types, modifier->syntax, &stmt->variable->type);
    const bool is_member = (stmt->kind == STMT_FOR || stmt->kind == STMT_CHOOSE) && stmt->variable != NULL &&
                           stmt->variable->type.kind == RR_TYPE_MEMBER;
    if (is_member && stmt->variable->type.family->kind == FAMILY_BUILT_IN)
        table_put_for(printout->arena, &printout->nouns, stmt->node, stmt->variable->type.family->name.key);
}

Topic *topic_called(const Printout *printout, const Node *call)
{
    return table_get_for(&printout->built_in_calls, call) != NULL
               ? NULL
               : table_get(&printout->procedures, call->name.key);
}

const char *noun_of(const Printout *printout, const Node *statement)
{
    return table_get_for(&printout->nouns, statement);
}

Printout *printout_new(Arena *arena, const Ruleset *rules, RrMeasure measure, bool in_full)
{
    Printout *const printout = NEW(arena, Printout);
    *printout = (Printout){.arena = arena, .rules = rules, .measure = measure, .in_full = in_full};
    EACH (const Node, node, rules->resolved->declarations) {
        const NodeKind kind = node->kind;
        if (kind == NODE_EACH_TURN)
            printout->turn = new_topic(printout, node);
        else if (node_class(node) == CLASS_CALLABLE)
            table_put(arena, &printout->procedures, node->name.key, new_topic(printout, node));
        else if (kind == NODE_LET || kind == NODE_SETTING)
            table_put(arena, &printout->values, node->name.key, new_topic(printout, node));
        else if (kind == NODE_RULE || kind == NODE_SPECIAL)
            add_hooks(printout, node);
    }
    EACH (const SyntaxFile, file, rules->resolved->files) {
        const Node *const turn = printout->turn == NULL ? NULL : printout->turn->node;
        if (file->header->kind == NODE_SCENARIO && file->header->value == NULL &&
            (turn == NULL || has_flag(turn, FLAG_IN_SCENARIO)))
            printout->own_rules = file->header;
    }
    visit_rules(&(Visitor){.statement = note_statement, .expression = note_expression, .context = printout},
                rules);
    EACH (const Procedure, procedure, rules->procedures) {
        Topic *const topic = table_get(&printout->procedures, procedure->name.key);
        if (topic == NULL || !is_callable(procedure))
            continue;
        topic->rolls = (procedure->effects & EFFECT_ROLLS) != 0;
        topic->acts = procedure->effects != 0;
        topic->is_test =
            procedure->kind == PROCEDURE_PLAIN && procedure->result.kind == RR_TYPE_FLAG && !topic->acts;
    }
    return printout;
}

HookList hooks_on(const Printout *printout, const char *key)
{
    const HookList *const list = table_get(&printout->hooks, key);
    return list == NULL ? (HookList){0} : *list;
}

bool is_in_scenario(const Printout *printout, const Node *declaration)
{
    return printout->own_rules == NULL && has_flag(declaration, FLAG_IN_SCENARIO);
}

static bool is_kept_from_reader(const Printout *printout, const Member *owner)
{
    return !printout->shows_all_secrets &&
           (printout->reader == NULL || !member_within(owner, printout->reader));
}

bool hides_place(const Printout *printout, const Member *unit)
{
    return starts_hidden(unit) && is_kept_from_reader(printout, unit);
}

/* What a troop is like is no secret. */
bool hides_value(const Printout *printout, const Member *member, const Field *field)
{
    return is_secret_field(field) && member->family->index != RR_FAMILY_TROOP &&
           is_kept_from_reader(printout, member);
}

bool is_unused(const Printout *printout, const void *node_or_member)
{
    return table_get_for(&printout->unused, node_or_member) != NULL;
}

const Member *member_held(const Expr *value)
{
    return is_none(value) ? NULL : value->type.family->members.items[value->constant.whole];
}

const char *spoken_name(Arena *arena, const char *name)
{
    char *const spoken = arena_text(arena, name);
    for (char *gap = spoken; (gap = strchr(gap, '_')) != NULL;)
        *gap = ' ';
    return spoken;
}

bool is_among(const char *word, size_t length, const char *words)
{
    for (size_t each; (each = strcspn(words, " ")) > 0; words += each + (words[each] == ' ')) {
        if (each == length && strncmp(word, words, length) == 0)
            return true;
    }
    return false;
}

Html name_html(Arena *arena, Name name)
{
    return escaped(arena, name.quoted ? name.text : spoken_name(arena, name.text));
}

Html capitalised(Arena *arena, Html html)
{
    char *const copy = arena_text(arena, html);
    char *first = copy;
    while (*first == '<')
        first = strchr(first, '>') + 1;
    *first = (char)toupper((unsigned char)*first);
    return copy;
}

Html heading_html(Arena *arena, Name name)
{
    return capitalised(arena, name_html(arena, name));
}

Html prose_html(const Printout *printout, const char *prose)
{
    Arena *const arena = printout->arena;
    Html rest = escaped(arena, measured_text(arena, printout->measure, prose == NULL ? "" : prose));
    Text out = {.arena = arena};
    for (const char *gap; (gap = strstr(rest, "\n\n")) != NULL; rest = gap + strspn(gap, "\n"))
        text_format(&out, "%.*s<br>", (int)(gap - rest), rest);
    text_add(&out, rest);
    return text_string(&out);
}

void add_paragraph(Text *out, const Printout *printout, const char *prose)
{
    if (prose != NULL)
        text_format(out, "<p>%s</p>\n", prose_html(printout, prose));
}

/* The rest are shown as their author would write them, with any lengths converted. */
static bool is_typeset(Type type, RrValue value)
{
    return type.kind == RR_TYPE_LENGTH || (type.kind == RR_TYPE_PATTERN && type.of == RR_TYPE_LENGTH) ||
           (type.kind == RR_TYPE_DICE && value.dice.die >= 0 && value.dice.count != 0) ||
           (type.kind == RR_TYPE_SIZE && value.size.depth != 0);
}

Html constant_html(const Printout *printout, const Expr *constant)
{
    Arena *const arena = printout->arena;
    const Type type = constant->type;
    if (is_none(constant))
        return "–";
    if (type.kind == RR_TYPE_MEMBER)
        return name_html(arena, member_held(constant)->name);
    if (is_typeset(type, constant->constant)) {
        const RrNotation sheet = {.style = RR_AS_SHEET,
                                  .is_metric = printout->rules->is_metric,
                                  .grid = printout->rules->grid,
                                  .measure = printout->measure};
        return arena_text(arena,
                          rr_write_value(RR_VALUE_LINE, &sheet, type.kind, type.of, constant->constant));
    }
    if (type.kind == RR_TYPE_SET) {
        Text out = {.arena = arena};
        EACH (const Expr, item, constant->items) {
            const char *const count = count_before(arena, constant, item, "×");
            if (count != NULL)
                add_joined(&out, ", ", arena_format(arena, "%s%s", count, constant_html(printout, item)));
        }
        return out.length == 0 ? "–" : text_string(&out);
    }
    const Html plain = prose_html(printout, constant_text(arena, printout->rules, constant));
    return *plain == '-' ? arena_format(arena, "−%s", plain + 1) : plain;
}

Html changer_symbol(Printout *printout, const Node *changer)
{
    static const char *const symbols[] = {"†", "‡", "§", "¶"};
    size_t place = 0;
    while (place < printout->changers.count && printout->changers.items[place] != changer)
        place++;
    if (place == printout->changers.count)
        PUSH(printout->arena, printout->changers, changer);
    return place < COUNT_OF(symbols) ? symbols[place] : arena_format(printout->arena, "†%zu", place + 1);
}

static bool is_changed_by_other(void *author, const Node *node)
{
    return node->changed_by != NULL && node->changed_by != author;
}

const Node *changer_within(const Node *node, const Node *whole)
{
    const Node *const changed =
        find_node(node, is_changed_by_other, whole == NULL ? NULL : (void *)whole->changed_by);
    return changed == NULL ? NULL : changed->changed_by;
}

Html marked(Printout *printout, const Node *changer, Html html)
{
    if (changer == NULL || changer == printout->own_rules || printout->hides_changes)
        return html;
    return arena_format(printout->arena, "<mark>%s<sup>%s</sup></mark>", html,
                        changer_symbol(printout, changer));
}
