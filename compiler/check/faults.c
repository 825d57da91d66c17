/* Reports what is wrong, and holds back what may only follow from a mistake that the parser or the resolver
 * has already reported. Either way it counts as a fault, which makes its procedure unsound. */
#include "check/checker.h"

static bool gives_further_names(const Node *node)
{
    return node->kind == NODE_FIELDS || node->kind == NODE_KIND || node->kind == NODE_DECK ||
           node->kind == NODE_WEAPON || node->kind == NODE_SIDE || node->kind == NODE_DIE;
}

static void note_damage(Checker *k, const NodeList *declarations)
{
    EACH (Node, node, *declarations) {
        if (!has_flag(node, FLAG_DAMAGED))
            continue;
        PUSH(k->arena, k->damage.declarations, node);
        k->damage.to_names |= gives_further_names(node);
        k->damage.to_data |= node_class(node) == CLASS_THING || node_class(node) == CLASS_PARTICULAR;
        k->damage.to_anything = true;
    }
}

void survey_damage(Checker *k)
{
    const ResolvedRules *const resolved = k->rules->resolved;
    k->damage.to_anything = k->damage.to_names = k->damage.to_data = resolved->is_incomplete;
    note_damage(k, &resolved->declarations);
    /* What a damaged variant has added to a declaration lies in the variant's own file. */
    EACH (const SyntaxFile, file, resolved->files)
        note_damage(k, &file->declarations);
}

static bool is_in_damaged_text(const Checker *k, Span span)
{
    if (k->frame.draft != NULL && has_flag(k->frame.draft->procedure.node, FLAG_DAMAGED))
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

/* For a name that nothing declares, unless it is in text that could not be read. */
Diagnostic *report_missing(Checker *k, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = arena_vformat(k->arena, format, arguments);
    va_end(arguments);
    return report(k, k->damage.to_names, span, message);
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
