/* Goes through the rules until a pass learns nothing new, and keeps that pass's program. */
#include "specialise/specialiser.h"

#include <string.h>

enum { MOST_PASSES = 40 };

static void begin_pass(Specialiser *s)
{
    *s = (Specialiser){arena_new(s->lasting),
                       s->rules,
                       s->game,
                       s->removed_units,
                       .lasting = s->lasting,
                       .traits = s->traits,
                       .stands_apart = s->stands_apart};
    s->program = NEW(s->arena, Program);
    s->program->main = NEW(s->arena, Instruction);
    s->program->main->kind = DO_BLOCK;
    s->code = &s->program->main->body;
    constant_register(s, 0);
    constant_register(s, 1);
    fresh_register(s, HOLDS_TEMPORARY, 0);
    EACH (Trait, trait, s->traits) {
        memset(trait->registers, 0, family_size(trait->family) * sizeof *trait->registers);
        trait->is_dealt = false;
    }
}

static void recast_question(Specialiser *s, const Procedure *procedure, const RrValue *arguments)
{
    Term *const terms = NEW_ARRAY(s->arena, Term, procedure->parameters.count + 1);
    for (size_t i = 0; i < procedure->parameters.count; i++) {
        const Type type = procedure->parameters.items[i]->type;
        terms[i] = constant_term(s, type, arguments[i]);
        if (type.kind == RR_TYPE_MEMBER)
            set_apart(s, type.family, arguments[i].whole);
    }
    Term result = recast_call(s, procedure, terms, false);
    set_all_apart(s, procedure->result);
    for (size_t i = 0; result.members != NULL && i < width_of(procedure->result); i++)
        result.parts[0] = put_two(s, CALC_ADD, result.parts[0], result.members[i]);
    memcpy(s->program->result, result.parts, sizeof result.parts);
}

const Program *specialise_call(Arena *arena, const Ruleset *rules, const Procedure *procedure,
                               const RrGame *game, const RrValue *arguments, RemovedUnits removed_units)
{
    Specialiser s = {.removed_units = removed_units,
                     .rules = rules,
                     .game = game,
                     .lasting = arena,
                     .stands_apart = NEW_ARRAY(arena, bool *, rules->families.count)};
    EACH (const Family, family, rules->families)
        s.stands_apart[family->index] = NEW_ARRAY(arena, bool, family_size(family) + 1);
    for (int32_t pass = 0; pass < MOST_PASSES && !s.is_too_large; pass++) {
        begin_pass(&s);
        recast_question(&s, procedure, arguments);
        if (!s.has_learnt && !s.is_too_large) {
            prepare_program(s.arena, s.program);
            return s.program;
        }
        arena_free(s.arena);
    }
    return NULL;
}
