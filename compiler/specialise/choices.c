/* Choices, made as the odds make them: at random among the options that the first tactics score best. */
#include "specialise/specialiser.h"

#include <string.h>

/* A computer player considers every number of a range this short. */
enum { WIDEST_RANGE = 24 };

static int32_t site_of_choice(const Specialiser *s, const Stmt *stmt)
{
    const RrModule *const module = s->game->module;
    for (int32_t site = 1; stmt->label != NULL && site < module->site_count; site++)
        if (module->sites[site].kind == RR_SITE_CHOICE && strcmp(module->sites[site].label, stmt->label) == 0)
            return site;
    return 0;
}

/* A score of none is the worst that there is. */
static Register recast_score(Specialiser *s, const Score *score, Register is_offered)
{
    if (score == NULL || score->variable == NULL)
        return REGISTER_NO;
    Aside aside;
    begin_aside(s, &aside);
    recast_statements(s, &score->score);
    Term worth = recast_expr(
        s, &(Expr){.kind = EXPR_VARIABLE, .type = score->variable->type, .variable = score->variable});
    if (score->variable->optional)
        worth.parts[0] = put_two(s, CALC_MAX, worth.parts[0], constant_register(s, -RR_LARGEST));
    return put_either(s, is_offered, (Type){.kind = RR_TYPE_NUMBER},
                      (Code[]){end_aside(s, &aside), {.count = 0}}, (Term[]){worth, whole_term(REGISTER_NO)})
        .parts[0];
}

static const Score *score_of(const Choice *choice, const Option *option)
{
    if (choice->advice_count == 0)
        return NULL;
    const Score *const own = option != NULL ? &choice->advice->by_option[option->member->index] : NULL;
    return own != NULL && own->variable != NULL ? own : &choice->advice->all;
}

static void offer(Specialiser *s, const Stmt *stmt, Candidates *candidates, int32_t value, Register is_there,
                  const Option *option)
{
    const size_t held = s->held.count;
    bind_variable(s, stmt->variable, whole_term(constant_register(s, value)));
    const Register is_offered = recast_and(s, recast_and(s, is_there, stmt->choice->condition),
                                           option != NULL ? option->condition : NULL);
    if (is_offered != REGISTER_NO)
        PUSH(s->arena, *candidates,
             ((Candidate){value, is_offered, recast_score(s, score_of(stmt->choice, option), is_offered)}));
    s->held.count = held;
}

static void offer_declining(Specialiser *s, const Choice *choice, Candidates *candidates)
{
    Register has_any = REGISTER_NO;
    for (size_t i = 0; i < candidates->count; i++)
        has_any = put_two(s, CALC_OR, has_any, candidates->items[i].weight);
    bool has_a_view = choice->advice_count > 0 && choice->advice->all.variable != NULL;
    EACH (const Option, option, choice->options)
        has_a_view |= choice->advice_count > 0 && score_of(choice, option)->variable != NULL;
    const bool is_scored = choice->advice_count > 0 && choice->advice->decline.variable != NULL;
    const Register score = is_scored ? recast_score(s, &choice->advice->decline, has_any)
                                     : constant_register(s, has_a_view ? RR_NONE : 0);
    PUSH(s->arena, *candidates, ((Candidate){RR_NONE, has_any, score}));
}

static bool offer_numbers(Specialiser *s, const Stmt *stmt, Candidates *candidates)
{
    const Choice *const choice = stmt->choice;
    const Term range = recast_present(s, choice->source);
    const int64_t low = fixed_value(s, range.parts[0]), high = fixed_value(s, range.parts[1]);
    bool is_plain = is_fixed(s, range.parts[0]) && is_fixed(s, range.parts[1]) &&
                    high - low <= WIDEST_RANGE && choice->source->type.of == RR_TYPE_NUMBER;
    for (size_t i = 0; i < choice->advice_count; i++)
        is_plain = is_plain && choice->advice[i].tries.count == 0;
    for (int64_t value = low; is_plain && value <= high; value++)
        offer(s, stmt, candidates, (int32_t)value, REGISTER_YES, NULL);
    return is_plain;
}

static Term recast_asking(Specialiser *s, const Stmt *stmt)
{
    const Choice *const choice = stmt->choice;
    const Type type = stmt->variable->type;
    const size_t held = s->held.count;
    Candidates candidates = {0};
    if (choice->steering.applies || s->rules->has_secrets)
        return put_unknown(s, type);
    if (choice->kind == CHOICE_SET) {
        const Term set = recast_expr(s, choice->source);
        for (size_t i = 0; i < width_of(choice->source->type); i++)
            if (set.members[i] != REGISTER_NO)
                offer(s, stmt, &candidates, (int32_t)i, set.members[i], NULL);
    } else if (choice->kind != CHOICE_OPTIONS &&
               !(choice->kind == CHOICE_RANGE && offer_numbers(s, stmt, &candidates))) {
        return put_unknown(s, type);
    }
    EACH (const Option, option, choice->options)
        offer(s, stmt, &candidates, option->member->index, REGISTER_YES, option);
    if (choice->may_decline)
        offer_declining(s, choice, &candidates);
    s->held.count = held;
    return put_pick(s, type, candidates, site_of_choice(s, stmt));
}

void recast_choice(Specialiser *s, const Stmt *stmt)
{
    const Choice *const choice = stmt->choice;
    const size_t held = s->held.count;
    recast_present(s, choice->side);
    /* No person is there to answer an `ask`. */
    if (choice->needs_person)
        put_requirement(s, (choice->has_else || choice->may_decline) &&
                               expr_effects(choice->source) + expr_effects(choice->limit) == 0);
    const Term chosen = choice->needs_person ? absent_term(s, stmt->variable->type) : recast_asking(s, stmt);
    s->held.count = held;
    bind_variable(s, stmt->variable, chosen);
    const Register is_declined = put_is(s, chosen.parts[0], RR_NONE);
    Aside taken, declined;
    begin_aside(s, &taken);
    if (is_declined != REGISTER_YES) {
        const int32_t exits = s->exit->uses;
        recast_statements(s, &stmt->body);
        const Register goes_on = s->exit->uses > exits ? put_not(s, s->exit->is_taken) : REGISTER_YES;
        EACH (const Option, option, choice->options)
            recast_statements_if(
                s, put_two(s, CALC_AND, goes_on, put_is(s, chosen.parts[0], option->member->index)),
                &option->body);
    }
    const Code sequel = end_aside(s, &taken);
    begin_aside(s, &declined);
    recast_statements(s, &stmt->otherwise);
    put_if(s, is_declined, end_aside(s, &declined), sequel);
}
