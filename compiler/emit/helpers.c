/* The built-ins whose C depends on the rules' own fields. Those that don't are in ramrod_state.h. */
#include "emit/emitter.h"

/* Ends a function that may be called from above where it stands. */
void end_helper(Emitter *e, const char *heading)
{
    text_format(&e->prototypes, "RR_PRIVATE %s;\n", heading);
    end_function(e, code(e, "RR_PRIVATE %s", heading));
}

static const char *band_as_read(Emitter *e, const Field *band)
{
    return band->reader == NULL ? field_place(e, band, "weapon")
                                : code(e, "%s(g, weapon%s)", e->routines[band->reader->index].name,
                                       band->asks_bearer ? ", bearer == RR_DEFAULT ? RR_NONE : bearer" : "");
}

static void emit_band_of(Emitter *e)
{
    begin_function(e, NULL, (Type){0});
    line(e, "RrBandSearch search = {RR_NONE, 0, 0};");
    int32_t band = 0;
    EACH (Field, field, family_of(e->rules, RR_FAMILY_WEAPON)->fields) {
        if (field->is_band)
            line(e, "rr_try_band(&search, %s, %s, %s, range);", e->families[RR_FAMILY_BAND].members[band++],
                 field_place(e, field, "weapon"), band_as_read(e, field));
    }
    line(e, "return search.band;");
    end_helper(e, "RrMember band_of(RR_GAME, RR_SPARE RrMember weapon, RR_SPARE RrLength range, RR_SPARE "
                  "RrUnit bearer)");
}

static void emit_reach_of(Emitter *e)
{
    begin_function(e, NULL, (Type){0});
    line(e, "RrLength reach = 0;");
    EACH (Field, field, family_of(e->rules, RR_FAMILY_WEAPON)->fields) {
        if (field->is_band)
            line(e, "reach = rr_further(reach, %s);", band_as_read(e, field));
    }
    line(e, "return reach;");
    end_helper(e, "RrLength reach_of(RR_GAME, RR_SPARE RrMember weapon, RR_SPARE RrUnit bearer)");
}

static void emit_lapse(Emitter *e)
{
    begin_function(e, NULL, (Type){0});
    EACH (Family, family, e->rules->families) {
        const FamilyNames *const names = &e->families[family->index];
        EACH (Field, field, family->fields) {
            const char *const place = code(e, "%s.%s", names->name, names->fields[field->index]);
            const char *const source = family->index == RR_FAMILY_UNIT
                                           ? code(e, "S->starting.%s", names->fields[field->index])
                                           : code(e, "start.%s", place);
            if (field->lapses)
                line(e, "memcpy(&S->%s, &%s, sizeof S->%s);", place, source, place);
        }
    }
    end_helper(e, "void lapse(RR_GAME)");
}

/* An example of the rules sees nothing of the scenario that it is run with. */
static void emit_clear_table(Emitter *e)
{
    begin_function(e, NULL, (Type){0});
    line(e, "rr_dismiss_all(g);");
    EACH (Member, side, family_of(e->rules, RR_FAMILY_SIDE)->members) {
        if (side->is_spare)
            line(e, "S->sides = rr_with(S->sides, %s);", e->families[RR_FAMILY_SIDE].members[side->index]);
    }
    EACH (Member, area, family_of(e->rules, RR_FAMILY_AREA)->members) {
        if (!area->is_spare && (area->node->flags & FLAG_IN_SCENARIO) == 0)
            line(e, "S->areas = rr_with(S->areas, %s);", e->families[RR_FAMILY_AREA].members[area->index]);
    }
    const Expr board = {
        .kind = EXPR_CONSTANT, .type = {.kind = RR_TYPE_SIZE}, .constant.size = e->rules->bare_board};
    line(e, "S->core.board = %s;", constant_code(e, &board));
    end_helper(e, "void clear_table(RR_GAME)");
}

static void emit_form_group(Emitter *e)
{
    begin_function(e, NULL, (Type){0});
    const Family *const groups = family_of(e->rules, RR_FAMILY_GROUP);
    line(e, "if (S->core.spare_groups == %d) return RR_NONE;", groups->spares);
    line(e, "const RrMember group = %zu + S->core.spare_groups++;", groups->members.count);
    line(e, "S->groups = rr_with(S->groups, group);");
    line(e, "return group;");
    end_helper(e, "RrMember form_group(RR_GAME)");
}

/* The runtime asks these as it works out moves, and knows the usual answers to all but `entering`. */
const char *movement_callback(Emitter *e, const Procedure *procedure)
{
    return procedure->rules.count == 0 && procedure != e->rules->entering
               ? NULL
               : code(e, "Ask_%s", procedure->name.key);
}

static void emit_movement(Emitter *e, const Procedure *procedure)
{
    const char *const name = movement_callback(e, procedure);
    if (name == NULL)
        return;
    Routine *const routine = &e->routines[procedure->index];
    const bool gives_cost = procedure->result.kind != RR_TYPE_NOTHING;
    begin_function(e, NULL, (Type){0});
    Text parameters = {.arena = e->arena};
    Text arguments = {.arena = e->arena};
    EACH (Variable, parameter, procedure->parameters) {
        text_format(&parameters, ", RR_SPARE %s %s", c_type(parameter->type), parameter->name.key);
        text_format(&arguments, ", %s", parameter->name.key);
    }
    routine->is_asked |= procedure->needs_end > 0;
    if (procedure->needs_end > 0)
        line(e, "if (%s(g%s) != 0) return %s;", routine->question, text_string(&arguments),
             gives_cost ? "RR_NONE" : "false");
    if (gives_cost) {
        line(e, "g->quiet++;");
        line(e, "return rr_verdict(g, %s(g%s%s));", routine->name, text_string(&arguments),
             procedure->needs_end > 0 ? ", 0" : "");
    } else {
        line(e, "return true;");
    }
    end_function(e, code(e, "RR_PRIVATE %s %s(RR_GAME%s)", gives_cost ? c_type(procedure->result) : "bool",
                         name, text_string(&parameters)));
}

void emit_helpers(Emitter *e)
{
    const Ruleset *const rules = e->rules;
    EACH (Procedure, asked, rules->movement)
        emit_movement(e, asked);
    /* A question can only lead to those of earlier procedures. */
    for (size_t i = rules->procedures.count; i-- > 0;) {
        if (e->routines[i].is_asked)
            emit_question(e, rules->procedures.items[i]);
    }
    static const struct {
        const char *builtin;
        void (*emit)(Emitter *e);
    } helpers[] = {{"band", emit_band_of},
                   {"reach", emit_reach_of},
                   {"lapse", emit_lapse},
                   {"clear_table", emit_clear_table},
                   {"form_group", emit_form_group}};
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        if (uses_builtin(e, helpers[i].builtin))
            helpers[i].emit(e);
    }
}
