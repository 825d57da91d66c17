/* Each procedure as a C function, and as the question of whether its needs hold. */
#include "emit/emitter.h"

static bool is_reported(const Procedure *procedure)
{
    return procedure->effects != 0 && (is_named_by_author(procedure) || procedure->kind == PROCEDURE_QUERY);
}

/* The value may be NULL, for none. */
void emit_return(Emitter *e, const char *value)
{
    const Procedure *const procedure = e->f.procedure;
    const Type type = procedure->result;
    value = value != NULL ? value : e->f.nothing;
    if (is_reported(procedure) && type.kind == RR_TYPE_NOTHING) {
        line(e, "rr_giving(g, %d, RR_NONE);", procedure->index);
    } else if (is_reported(procedure) && is_whole(type)) {
        value = code(e, "rr_giving(g, %d, %s)", procedure->index, value);
    } else if (is_reported(procedure)) {
        value = hold(e, type, "result", value);
        line(e, "if (RR_LOGGING(g)) rr_send(g, RR_EVENT_RESULT, 0, %d, (RrValue)%s);", procedure->index,
             value_initialiser(e, type, value));
    }
    line(e, "return%s%s;", type.kind == RR_TYPE_NOTHING ? "" : " ",
         type.kind == RR_TYPE_NOTHING ? "" : value);
}

/* Gives the parameters, each with a comma before it, and works out any that were left to their defaults. */
static const char *emit_parameters(Emitter *e, const Procedure *procedure)
{
    Text text = {.arena = e->arena};
    hold_line(e);
    EACH (Variable, parameter, procedure->parameters) {
        const char *const name = new_local(e, parameter->name.text, slots_of(e, parameter->type), 0);
        table_put_for(e->arena, &e->f.variables, parameter, name);
        text_format(&text, ", %s %s", c_type(parameter->type), name);
    }
    EACH (Variable, parameter, procedure->parameters) {
        const char *const name = table_get_for(&e->f.variables, parameter);
        if (parameter->initial == NULL || parameter->initial->kind == EXPR_DEFAULT)
            continue;
        open_if(e, code(e, "%s == RR_DEFAULT", first_part(e, parameter->type, name)));
        line(e, "%s = %s;", name, emit_expr(e, parameter->initial));
        close_block(e);
    }
    return text_string(&text);
}

static void report_call(Emitter *e, const Procedure *procedure)
{
    Text values = {.arena = e->arena};
    EACH (Variable, parameter, procedure->parameters)
        text_format(&values, "%s%s", values.length == 0 ? "" : ", ",
                    value_initialiser(e, parameter->type, table_get_for(&e->f.variables, parameter)));
    line(e, "if (RR_LOGGING(g)) rr_send_call(g, %d, %s);", procedure->index,
         values.length == 0 ? "NULL" : code(e, "(RrValue[]){%s}", text_string(&values)));
}

void emit_procedure(Emitter *e, const Procedure *procedure)
{
    Routine *const routine = &e->routines[procedure->index];
    begin_function(e, procedure, procedure->result);
    const char *const parameters = emit_parameters(e, procedure);
    Line *const charge = hold_line(e);
    if (is_reported(procedure))
        report_call(e, procedure);
    note_secret_parameters(e);
    const StmtList *const body = &procedure->body;
    emit_statements(e, body);
    const bool has_returned = body->count > 0 && body->items[body->count - 1]->kind == STMT_RESULT;
    if (!has_returned && (is_reported(procedure) || procedure->result.kind != RR_TYPE_NOTHING))
        emit_return(e, NULL);
    charge_function(e, charge, procedure->node);
    routine->cost = e->f.cost;
    if (procedure->node->prose != NULL && is_named_by_author(procedure))
        text_format(&e->functions, "%s\n", c_comment(e, procedure->node->prose));
    routine->stack =
        end_function(e, code(e, "RR_PRIVATE %s %s(RR_GAME%s%s)", c_type(procedure->result), routine->name,
                             parameters, procedure->needs_end > 0 ? ", RR_CALLER" : ""));
}

void emit_question(Emitter *e, const Procedure *procedure)
{
    begin_function(e, procedure, (Type){0});
    e->f.is_question = true;
    line(e, "g->quiet++;");
    const char *const parameters = emit_parameters(e, procedure);
    Line *const charge = hold_line(e);
    emit_statements(e, &(StmtList){own_body(procedure)->items, procedure->needs_end, 0});
    line(e, "return rr_verdict(g, 0);");
    charge_function(e, charge, procedure->node);
    end_helper(e, code(e, "int32_t %s(RR_GAME%s)", e->routines[procedure->index].question, parameters));
}
