/* Reports what is wrong, and holds back what may only follow from a mistake that the parser or the resolver
 * has already reported. Either way it counts as a fault, which makes its procedure unsound. */
#include "check/checker.h"

bool is_damaged(const Checker *k, const Node *declaration)
{
    return declaration != NULL && table_get_for(&k->damage.is_listed, declaration) != NULL;
}

static void note_damage(Checker *k, Node *node)
{
    PUSH(k->arena, k->damage.declarations, node);
    table_put_for(k->arena, &k->damage.is_listed, node, node);
    k->damage.to_names |= node->kind == NODE_DIE;
    k->damage.to_data |= node_class(node) == CLASS_THING || node_class(node) == CLASS_PARTICULAR;
    k->damage.exists = true;
}

/* The key of the declaration that a variant's statement is about, or NULL. */
static const char *target_key(const Node *statement)
{
    const Node *const target = node_class(statement) == CLASS_AMENDMENT ? statement->subject : NULL;
    if (target == NULL)
        return NULL;
    return target->kind == NODE_ADDRESS ? target->items.items[0]->name.key : target->name.key;
}

void survey_damage(Checker *k)
{
    const ResolvedRules *const resolved = k->rules->resolved;
    k->damage.exists = k->damage.to_names = k->damage.to_data = resolved->is_incomplete;
    /* A damaged amendment is not carried out, so its target is not as the rest of the variant expects. */
    Table unamended = {0};
    EACH (const SyntaxFile, file, resolved->files) {
        bool amends = file->header != NULL && file->header->kind == NODE_VARIANT;
        EACH (Node, node, file->declarations) {
            amends |= node_class(node) == CLASS_AMENDMENT;
            if (!has_flag(node, FLAG_DAMAGED))
                continue;
            note_damage(k, node);
            if (target_key(node) != NULL)
                table_put(k->arena, &unamended, target_key(node), node);
        }
        k->damage.is_anywhere |= amends && file->has_lost_names;
    }
    EACH (Node, node, resolved->declarations) {
        if (has_flag(node, FLAG_DAMAGED) ||
            (node->name.key != NULL && table_get(&unamended, node->name.key) != NULL))
            note_damage(k, node);
    }
}

static bool is_in_damaged_text(const Checker *k, Span span)
{
    if (k->damage.is_anywhere || (k->frame.draft != NULL && is_damaged(k, k->frame.draft->procedure.node)))
        return true;
    EACH (Node, node, k->damage.declarations) {
        if (span.source == node->span.source && span.start >= node->span.start && span.start < node->span.end)
            return true;
    }
    return false;
}

/* One that is held back still gives a diagnostic to add remarks to. */
static Diagnostic *report(Checker *k, bool is_excused, Span span, const char *message)
{
    k->faults++;
    if (!is_excused && !is_in_damaged_text(k, span))
        return report_error(k->c, span, "%s", message);
    k->held_back++;
    return NEW(k->arena, Diagnostic);
}

Diagnostic *report_fault(Checker *k, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = arena_vformat(k->arena, format, arguments);
    va_end(arguments);
    return report(k, false, span, message);
}

/* For a name that is unknown or ambiguous, which text that could not be read may explain. */
Diagnostic *report_missing(Checker *k, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = arena_vformat(k->arena, format, arguments);
    va_end(arguments);
    return report(k, k->damage.to_names, span, message);
}

FaultMark mark_faults(const Checker *k)
{
    return (FaultMark){k->c->diagnostics.count, k->c->error_count, k->c->warning_count, k->faults};
}

const Diagnostic *take_back_faults(Checker *k, FaultMark mark)
{
    Compilation *const c = k->c;
    const Diagnostic *first = NULL;
    while (c->diagnostics.count > mark.diagnostics) {
        const Diagnostic *const last = c->diagnostics.items[--c->diagnostics.count];
        first = last->severity == SEVERITY_ERROR ? last : first;
    }
    c->error_count = mark.errors;
    c->warning_count = mark.warnings;
    c->reported = (Table){0};
    k->faults = mark.faults;
    return first;
}

Expr *error_expr(Checker *k, const Node *node)
{
    k->faults++;
    return new_expr(k, EXPR_ERROR, NO_TYPE, node != NULL ? node : k->rules->resolved->header);
}

Expr *reject(Checker *k, const Node *node, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = arena_vformat(k->arena, format, arguments);
    va_end(arguments);
    Diagnostic *const error = report(k, false, node->span, message);
    if (hint != NULL)
        add_hint(k->c, error, "%s", hint);
    return error_expr(k, node);
}

Expr *reject_without_grid(Checker *k, const Node *node, const char *hint, const char *message)
{
    return k->rules->resolved->is_incomplete ? error_expr(k, node) : reject(k, node, hint, "%s", message);
}
