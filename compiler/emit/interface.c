/* The ways into a module from outside: the runtime's, and the typed header for programs that embed it. */
#include "emit/emitter.h"

bool has_entry(const Procedure *procedure)
{
    EACH (Variable, parameter, procedure->parameters) {
        if (parameter->type.kind == RR_TYPE_SET)
            return false;
    }
    return true;
}

bool is_exported(const Procedure *procedure)
{
    return is_named_by_author(procedure) && has_entry(procedure);
}

static bool gives_a_value(const Procedure *procedure)
{
    return procedure->result.kind != RR_TYPE_NOTHING && procedure->result.kind != RR_TYPE_SET;
}

static void write_entry(Emitter *e, Text *out, const Procedure *procedure)
{
    const Routine *const routine = &e->routines[procedure->index];
    Text call = {.arena = e->arena};
    text_format(&call, "%s(g", routine->name);
    for (size_t i = 0; i < procedure->parameters.count; i++)
        text_format(&call, ", given[%zu].%s", i, value_member(procedure->parameters.items[i]->type));
    text_add(&call, procedure->needs_end > 0 ? ", 0)" : ")");
    const char *const text = text_string(&call);
    text_format(out, "RR_ENTRY(%s) { ", routine->entry);
    if (procedure->result.kind == RR_TYPE_NOTHING)
        text_format(out, "%s; }\n", text);
    else if (is_whole(procedure->result))
        text_format(out, "g->result = rr_whole_value(%s); }\n", text);
    else
        text_format(out, "g->result = (RrValue)%s; }\n", value_initialiser(e, procedure->result, text));
}

/* `arguments` gets the initialisers of the values that it passes on. */
static const char *typed_heading(Emitter *e, const Procedure *procedure, Text *arguments)
{
    Table names = {0};
    claim_name(e, &names, "game");
    claim_name(e, &names, "result");
    claim_name(e, &names, "status");
    Text heading = {.arena = e->arena};
    text_format(&heading, "RrStatus %s(RrGame *game", e->routines[procedure->index].exported);
    EACH (Variable, parameter, procedure->parameters) {
        const char *const name = claim_name(e, &names, c_word(e, parameter->name.text));
        text_format(&heading, ", %s %s", c_type(parameter->type), name);
        text_format(arguments, "%s%s", arguments->length == 0 ? "" : ", ",
                    value_initialiser(e, parameter->type, name));
    }
    if (gives_a_value(procedure))
        text_format(&heading, ", %s *result", c_type(procedure->result));
    text_add(&heading, ")");
    return text_string(&heading);
}

static void write_typed(Emitter *e, Text *out, const Procedure *procedure)
{
    Text arguments = {.arena = e->arena};
    text_format(out, "\n%s\n{\n", typed_heading(e, procedure, &arguments));
    text_format(out, "    const RrStatus status = rr_call(game, %d, %s);\n", procedure->index,
                arguments.length == 0 ? "NULL" : code(e, "(RrValue[]){%s}", text_string(&arguments)));
    if (gives_a_value(procedure))
        text_format(out, "    if (status == RR_DONE && result != NULL)\n        *result = game->result.%s;\n",
                    value_member(procedure->result));
    text_add(out, "    return status;\n}\n");
}

/* A module that only plays whole games is quicker without them, as more of it can be inlined. */
void write_entries(Emitter *e, Text *out)
{
    text_add(out, "#ifndef RR_STRAIGHT\n\n");
    EACH (Procedure, procedure, e->rules->procedures) {
        if (has_entry(procedure))
            write_entry(e, out, procedure);
    }
    EACH (Procedure, procedure, e->rules->procedures) {
        if (is_exported(procedure))
            write_typed(e, out, procedure);
    }
    text_add(out, "\n#endif\n\n");
}

static void write_public_members(Emitter *e, Text *out, const Family *family, Table *taken)
{
    const char *const prefix = c_capitals(e, code(e, "%s_%s", e->name, c_word(e, family->name.text)));
    size_t column = 0;
    text_add(out, "enum { ");
    EACH (Member, member, family->members)
        add_item(out, &column,
                 claim_name(e, taken, code(e, "%s_%s", prefix, c_capitals(e, c_word(e, member->name.text)))));
    text_add(out, " };\n");
}

const char *write_header(Emitter *e, const char *banner)
{
    Text out = {.arena = e->arena};
    const char *const guard = c_capitals(e, code(e, "ramrod_rules_%s_h", e->name));
    text_format(
        &out,
        "%s\n#ifndef %s\n#define %s\n\n#include <ramrod.h>\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
        "extern const RrModule %s_module;\n\n",
        banner, guard, guard, e->name);
    Table taken = {0};
    EACH (Family, family, e->rules->families) {
        if (family->index != RR_FAMILY_GAME && family->members.count > 0)
            write_public_members(e, &out, family, &taken);
    }
    text_add(&out, "\n/* A parameter that has a default takes RR_DEFAULT. After RR_WAITING, the result comes "
                   "from rr_result. */\n");
    EACH (Procedure, procedure, e->rules->procedures) {
        if (!is_exported(procedure))
            continue;
        if (procedure->node->prose != NULL)
            text_format(&out, "\n%s", c_comment(e, procedure->node->prose));
        text_format(&out, "\n%s;\n", typed_heading(e, procedure, &(Text){.arena = e->arena}));
    }
    text_add(&out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    return text_string(&out);
}
