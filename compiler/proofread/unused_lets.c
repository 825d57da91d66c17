/* A `let` that nothing reads: unused-let. */
#include "model/builtins.h"
#include "proofread/proofreader.h"

typedef struct {
    Proofreader *p;
    StmtList lets;
} Survey;

static void note_let(void *context, Stmt *stmt)
{
    Survey *const survey = context;
    if (stmt->kind == STMT_LET && stmt->node->kind == NODE_LET && stmt->variable->node == stmt->node)
        PUSH(survey->p->arena, survey->lets, stmt);
}

/* A trigger is woven into many places, so readings are counted on its text. */
static void note_reading(void *context, Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE && expr->variable->node != NULL)
        notes_on(((Survey *)context)->p, expr->variable->node)->readings++;
}

static void warn_of(Proofreader *p, const Stmt *let)
{
    const Name name = let->node->name;
    Diagnostic *const warning = report_warning(p->c, "unused-let", name.span,
                                               "nothing uses \"%s\", so this line does nothing", name.text);
    const char *const move = move_written_out(p->arena, let->value);
    if (move != NULL)
        add_hint(p->c, warning, "it only finds a place; to go there, write: %s", move);
    else
        add_hint(p->c, warning, "use it further down, or take it out");
}

void check_unused_lets(Proofreader *p)
{
    Survey survey = {.p = p};
    visit_rules(&(Visitor){note_let, note_reading, &survey, true}, p->rules);
    EACH (const Stmt, let, survey.lets) {
        /* One that rolls or acts does something, and `odds --of` may ask what came of it. */
        if (notes_on(p, let->node)->readings == 0 && expr_effects(let->value) == 0 &&
            !may_be_left_over(p, let->node->name))
            warn_of(p, let);
    }
}
