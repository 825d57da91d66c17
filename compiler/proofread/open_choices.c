/* Finds choices that sides make in turn and that are then compared, as in a guessing game. */
#include "model/builtins.h"
#include "proofread/proofreader.h"

typedef struct {
    Proofreader *p;
    const Field *field;
    Table called_together; /* By Procedure. */
    int32_t togethers;
    bool is_compared;
} Search;

static bool is_side_field(const Expr *expr, const Field *field)
{
    return expr->kind == EXPR_FIELD && expr->field == field;
}

static void find_comparison(void *context, Expr *expr)
{
    Search *const search = context;
    const bool compares =
        expr->kind == EXPR_MATCHES || (expr->kind == EXPR_BINARY && is_comparison(expr->op));
    search->is_compared |= compares && is_side_field(expr->operands[0], search->field) &&
                           is_side_field(expr->operands[1], search->field);
}

/* The side's field that a choice does nothing but set, or NULL. */
static const Field *field_chosen(const Stmt *choice)
{
    const Stmt *const only =
        choice->kind == STMT_CHOOSE && choice->body.count == 1 ? choice->body.items[0] : NULL;
    if (only == NULL || only->kind != STMT_ASSIGN || only->target->kind != EXPR_FIELD ||
        only->value->kind != EXPR_VARIABLE || only->value->variable != choice->variable)
        return NULL;
    const Field *const field = only->target->field;
    return field->family->index == RR_FAMILY_SIDE && !is_secret_field(field) ? field : NULL;
}

static const char *on_one_line(Arena *arena, const Node *node)
{
    Text line = {.arena = arena};
    for (const char *at = node_text(arena, node); *at != '\0'; at++) {
        if (*at != ' ' || (at[-1] != ' ' && at[-1] != '\n'))
            text_add_bytes(&line, *at == '\n' ? " " : at, 1);
    }
    return text_string(&line);
}

static void check_loop(void *context, Stmt *loop)
{
    Search *const search = context;
    if (search->togethers > 0 || loop->kind != STMT_FOR || !is_builtin(loop->value, "sides") ||
        loop->body.count != 1 || field_chosen(loop->body.items[0]) == NULL)
        return;
    Proofreader *const p = search->p;
    Search use = {.field = field_chosen(loop->body.items[0])};
    visit_rules(&(Visitor){NULL, find_comparison, &use, false}, p->rules);
    if (!use.is_compared)
        return;
    Node written = *loop->node;
    written.prose = NULL;
    add_hint(p->c,
             report_warning(p->c, "open-choice", loop->body.items[0]->node->name.span,
                            "the side that chooses last can see the other's \"%s\"", use.field->name.text),
             "to choose at the same time, write: together { %s }", on_one_line(p->arena, &written));
}

static void note_call_together(void *context, Expr *expr)
{
    Search *const search = context;
    search->togethers += is_builtin(expr, "begin_together") - is_builtin(expr, "end_together");
    if (search->togethers > 0 && expr->kind == EXPR_CALL)
        table_put_for(search->p->arena, &search->called_together, expr->procedure, search);
}

void check_open_choices(Proofreader *p)
{
    if (family_of(p->rules, RR_FAMILY_SIDE)->fields.count == 0)
        return;
    Search search = {.p = p};
    for (size_t i = p->rules->procedures.count; i-- > 0;) {
        const Procedure *const procedure = p->rules->procedures.items[i];
        search.togethers = table_get_for(&search.called_together, procedure) != NULL;
        visit_procedure(&(Visitor){check_loop, note_call_together, &search, false}, procedure);
    }
}
