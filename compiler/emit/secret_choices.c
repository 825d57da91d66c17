/* Choices in rules with secrets: put as the chooser knows the game, and then tested against the truth. */
#include "emit/secrets.h"

/* The sides from whom some unit that a choice is about is hidden. */
typedef struct {
    Emitter *e;
    const char *unaware;
} Concern;

const char *unaware_of_choice(Emitter *e, const Stmt *stmt, const char *side)
{
    const Choice *const choice = stmt->choice;
    if (e->secrets == NULL)
        return NULL;
    if (is_written_choice(e, stmt))
        line(e, "rr_keep_waiting(g, rr_all_but(%s));", side);
    const char *hidden = unaware_of_unit(e, choice->source);
    if (is_unit_field(choice->side, RR_FIELD_SIDE))
        hidden = either_sides(e, hidden, unaware_of_unit(e, choice->side->owner));
    const DestinationList list = destinations_of(e, stmt->variable);
    for (size_t i = 0; i < list.count; i++) {
        if (is_secret_field(list.items[i].field))
            return declare(e, PLAIN_NUMBER, "unaware", code(e, "rr_all_but(%s)", side));
        hidden = either_sides(e, hidden, unaware_of_unit(e, list.items[i].owner));
    }
    return hidden == NULL ? NULL : declare(e, PLAIN_NUMBER, "unaware", hidden);
}

void note_secret_choice(Emitter *e, const Stmt *stmt, const char *unaware)
{
    if (e->secrets == NULL)
        return;
    emit_recalls(e);
    if (unaware != NULL || is_written_choice(e, stmt))
        add_secret_local(e, stmt->variable, unaware);
}

static void note_unit_asked_about(void *context, Expr *expr)
{
    Concern *const concern = context;
    if (expr->kind == EXPR_VARIABLE)
        concern->unaware = either_sides(concern->e, concern->unaware, unaware_of_unit(concern->e, expr));
}

const char *sees_all_concerned(Emitter *e, const Stmt *stmt, const char *side)
{
    if (e->secrets == NULL || !e->secrets->has_hidden_units)
        return NULL;
    Concern concern = {.e = e};
    const Visitor visitor = {NULL, note_unit_asked_about, &concern, true};
    EACH (Variable, parameter, e->f.procedure->parameters)
        note_unit_asked_about(&concern,
                              &(Expr){.kind = EXPR_VARIABLE, .type = parameter->type, .variable = parameter});
    visit_expression(&visitor, stmt->choice->source);
    visit_expression(&visitor, stmt->choice->condition);
    EACH (Option, option, stmt->choice->options)
        visit_expression(&visitor, option->condition);
    return concern.unaware == NULL ? NULL : code(e, "(%s & 1 << %s) == 0", concern.unaware, side);
}

void emit_veil(Emitter *e, const char *side)
{
    if (e->secrets == NULL)
        return;
    EACH (SecretLocal, local, e->f.secret_locals) {
        if (!is_block_open(e, local->block))
            continue;
        local->real = table_get_for(&e->f.variables, local->variable);
        declare_variable_as(e, local->variable,
                            code(e, "(%s & 1 << %s) == 0 ? %s : %s", unaware_or_waiting(e, local), side,
                                 local->real,
                                 local->known != NULL ? local->known : stand_in_value(e, local->variable)));
    }
    line(e, "rr_veil(g, %s);", side);
    e->f.is_veiled = true;
}

void emit_unveil(Emitter *e)
{
    if (e->secrets == NULL)
        return;
    line(e, "rr_unveil(g);");
    e->f.is_veiled = false;
    EACH (SecretLocal, local, e->f.secret_locals) {
        if (local->real != NULL)
            table_put_for(e->arena, &e->f.variables, local->variable, local->real);
        local->real = NULL;
    }
}

const Expr *as_chooser_sees(Emitter *e, const Expr *written, const Expr *real, const char *side)
{
    if (e->secrets == NULL || written == NULL || (written->kind == EXPR_CONSTANT && is_whole(written->type)))
        return real;
    const Expr *const seen = named_copy(e, expr_effects(written) == 0 ? written : real, "seen");
    if (e->secrets->has_hidden_units && seen->type.kind == RR_TYPE_SET &&
        seen->type.family->index == RR_FAMILY_UNIT)
        line(e, "rr_drop_unseen(g, %s, %s.words);", side, emit_expr(e, seen));
    return seen;
}

static void foil_unless(Emitter *e, const char *applies, const Expr *condition, const char *is_foiled)
{
    if (condition == NULL)
        return;
    open_if(e, applies);
    line(e, "%s = %s;", is_foiled, negated(e, emit_expr(e, condition)));
    close_block(e);
}

/* The options were those that seemed legal. One that is not counts as declined. */
void emit_real_test(Emitter *e, const Stmt *stmt, const Expr *source, const char *side, const char *chosen,
                    const char *unaware)
{
    const Choice *const choice = stmt->choice;
    if (e->secrets == NULL || (choice->kind > CHOICE_RANGE && choice->condition == NULL))
        return;
    const Type type = stmt->variable->type;
    open_if(e, code(e, "%s != RR_NONE", first_part(e, type, chosen)));
    const char *const is_foiled =
        declare(e, PLAIN_NUMBER, "is foiled",
                choice->kind == CHOICE_SET     ? code(e, "!rr_contains(%s, %s)", emit_expr(e, source), chosen)
                : choice->kind == CHOICE_RANGE ? code(e, "!rr_fits(%s, %s)", chosen, emit_expr(e, source))
                                               : "false");
    line(e, "g->quiet++;");
    foil_unless(e, code(e, "!%s", is_foiled), choice->condition, is_foiled);
    EACH (Option, option, choice->options) {
        const char *const member = e->families[type.family->index].members[option->member->index];
        foil_unless(e, code(e, "!%s && %s == %s", is_foiled, chosen, member), option->condition, is_foiled);
    }
    line(e, "g->quiet--;");
    open_if(e, is_foiled);
    const char *const outer = begin_unheard(e, unaware);
    line(e, "rr_note_foiled(g, %s, %d);", side, site_at(e, stmt->node));
    end_unheard(e, outer);
    line(e, "%s = %s;", chosen, nothing_of(e, type));
    close_block(e);
    close_block(e);
}
