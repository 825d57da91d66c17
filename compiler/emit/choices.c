/* Choices. The code that offers the options runs again when an answer comes, and so is what checks it. */
#include "emit/emitter.h"

#include <stdlib.h>

/* How many values of a range a computer player considers. */
enum { NUMBERS_SUGGESTED = 24, AMOUNTS_SUGGESTED = 8, ROUND_ANGLE = 15 };

/* A choice, as C. */
typedef struct {
    const Stmt *stmt;
    const Choice *choice;
    const char *side, *ballot, *candidates;
    const char *unaware; /* The sides that are not told what is chosen, or NULL. */
    const char
        *planned; /* The local that holds the unit if it has a line in a plan; NULL if none can apply. */
    const Expr *source, *limit;
    int32_t site;
} Offer;

/* Whether it is of a unit's move or facing. */
static bool has_limit(const Choice *choice)
{
    return choice->kind == CHOICE_MOVES || choice->kind == CHOICE_FACINGS;
}

/* Whether the options come in the order of their declaration, so that a set can stand for a list of them. */
static bool comes_in_order(const Offer *offer)
{
    return offer->choice->kind == CHOICE_SET && offer->planned == NULL && !offer->choice->may_decline &&
           !is_written_list(offer->source);
}

static void make_room(Emitter *e, size_t options)
{
    /* One more for declining, and one that rr_offer writes and does not keep. */
    if ((int32_t)options + 2 > e->max_options)
        e->max_options = (int32_t)options + 2;
}

/* ---- Named options and sets ---- */

static const char *deed_name(RrDeed deed)
{
    static const char *const deeds[] = {SPELT(RR_DEED_IDLE),     SPELT(RR_DEED_PREPARE), SPELT(RR_DEED_FIGHT),
                                        SPELT(RR_DEED_MOVE),     SPELT(RR_DEED_SHIFT),   SPELT(RR_DEED_GO),
                                        SPELT(RR_DEED_CHARGE),   SPELT(RR_DEED_DRIFT),   SPELT(RR_DEED_ABIDE),
                                        SPELT(RR_DEED_ACTIVATE), SPELT(RR_DEED_CARRY)};
    return deeds[deed];
}

/* A plan has a view of some deeds even if the choice is for no unit of its own. */
static void heed_plan(Emitter *e, const Offer *offer)
{
    RrDeed deed = offer->choice->steering.deed.kind;
    if (deed != RR_DEED_ACTIVATE && deed != RR_DEED_CARRY)
        deed = RR_DEED_IDLE;
    EACH (Option, option, offer->choice->options)
        deed = option->deed.kind == RR_DEED_ABIDE ? RR_DEED_ABIDE : deed;
    line(e, "rr_heed_plan(g, &%s, %s, %s);", offer->ballot, offer->planned, deed_name(deed));
}

/* Where a plan may apply, an option is only proposed, and they are all weighed together afterwards. */
static void offer_one(Emitter *e, const Offer *offer, const char *option, const char *score, Deed deed)
{
    if (comes_in_order(offer)) {
        line(e, "rr_offer_member(g, &%s, %s, %s);", offer->ballot, option, score);
        return;
    }
    if (offer->planned == NULL) {
        line(e, "rr_offer(g, &%s, rr_as_option(%s), %s);", offer->ballot, option, score);
        return;
    }
    const char *purpose = deed_name(deed.kind);
    if (deed.destination != NULL) {
        purpose = declare(e, PLAIN_NUMBER, "deed", purpose);
        open_if(e, code(e, "%s != RR_NONE", offer->planned));
        line(e, "%s = rr_deed_of_going(g, %s, %s);", purpose, offer->planned, emit_expr(e, deed.destination));
        close_block(e);
    }
    line(e, "rr_propose(g, &%s, %s, %s, %s);", offer->ballot, option, score, purpose);
}

typedef struct {
    const Option *option;
    int32_t best;
} Ranked;

static int most_promising_first(const void *left, const void *right)
{
    const Ranked *const a = left;
    const Ranked *const b = right;
    return a->best != b->best ? (a->best < b->best) - (a->best > b->best)
                              : a->option->member->index - b->option->member->index;
}

static int32_t open_unless_null(Emitter *e, const Expr *condition)
{
    if (condition != NULL)
        open_if(e, emit_expr(e, condition));
    return condition != NULL;
}

/* An option that cannot beat the best so far need not be checked, so the likeliest winners go first. */
static void offer_options(Emitter *e, const Offer *offer)
{
    const Choice *const choice = offer->choice;
    const size_t count = choice->options.count;
    Ranked *const ranking = NEW_ARRAY(e->arena, Ranked, count + 1);
    for (size_t i = 0; i < count; i++)
        ranking[i] = (Ranked){choice->options.items[i], best_score_of(choice, choice->options.items[i])};
    qsort(ranking, count, sizeof *ranking, most_promising_first);
    for (size_t i = 0; i < count; i++) {
        const Option *const option = ranking[i].option;
        const char *const member = e->families[option->member->family->index].members[option->member->index];
        table_put_for(e->arena, &e->f.variables, offer->stmt->variable, member);
        e->f.origin = option->node->span;
        int32_t blocks = i > 0 && ranking[i].best != RR_LARGEST;
        if (blocks > 0)
            open_if(e, code(e, "rr_could_win(g, &%s, %d)", offer->ballot, ranking[i].best));
        blocks += open_unless_null(e, choice->condition);
        blocks += open_unless_null(e, option->condition);
        offer_one(e, offer, member, emit_score(e, choice, offer->ballot, option, NULL), option->deed);
        while (blocks-- > 0)
            close_block(e);
    }
    make_room(e, count);
}

static void offer_members(Emitter *e, const Offer *offer)
{
    Sweep sweep = {offer->source, offer->choice->condition, offer->stmt->variable, offer->stmt->node, false,
                   NULL};
    const char *const member = open_sweep(e, &sweep);
    offer_one(e, offer, member, emit_score(e, offer->choice, offer->ballot, NULL, NULL),
              offer->choice->steering.deed);
    close_sweep(e, &sweep);
    make_room(e, (size_t)member_count(offer->source->type.family));
}

/* ---- Points, angles and amounts ---- */

/* How a computer player gets its usual candidates, and why one is not allowed. */
typedef struct {
    const char *suggest, *refusal;
} Supply;

static int32_t round_amount(const Emitter *e, RrTypeKind kind)
{
    if (kind != RR_TYPE_LENGTH)
        return kind == RR_TYPE_ANGLE ? ROUND_ANGLE : 1;
    return e->rules->grid.kind != RR_GRID_NONE ? e->rules->grid.cell
           : e->rules->is_metric               ? RR_CENTIMETRE
                                               : RR_INCH;
}

static Supply emit_supply(Emitter *e, const Offer *offer, const char *candidate)
{
    const ChoiceKind kind = offer->choice->kind;
    const char *const source = kind == CHOICE_AROUND ? emit_spot(e, offer->source)
                               : kind == CHOICE_MOVES || kind == CHOICE_FACINGS
                                   ? emit_placed(e, offer->source)
                                   : emit_present(e, offer->source);
    const char *const limit = offer->limit == NULL ? NULL : emit_present(e, offer->limit);
    const char *const list = offer->candidates;
    const RrTypeKind of = offer->source->type.of;
    const bool is_number = of != RR_TYPE_LENGTH && of != RR_TYPE_ANGLE;
    if (kind == CHOICE_RANGE)
        return (Supply){code(e, "rr_spread(&%s, %s, %d, %d)", list, source, round_amount(e, of),
                             is_number ? NUMBERS_SUGGESTED : AMOUNTS_SUGGESTED),
                        code(e, "rr_range_refusal(%s, %s)", candidate, source)};
    if (kind == CHOICE_FACINGS)
        return (Supply){code(e, "rr_spread_facings(g, &%s, %s, %s)", list, source, limit),
                        code(e, "rr_facing_refusal(g, %s, %s, %s)", source, candidate, limit)};
    const char *const suggester = kind == CHOICE_MOVES    ? "moves"
                                  : kind == CHOICE_PLACES ? "places"
                                                          : "around";
    const char *const judge = kind == CHOICE_MOVES ? "move" : kind == CHOICE_PLACES ? "zone" : "around";
    return (Supply){
        code(e, "%s.count = rr_suggest_%s(g, %s, %s, %s.values)", list, suggester, source, limit, list),
        code(e, "rr_%s_refusal(g, %s, %s, %s)", judge, source, candidate, limit)};
}

static size_t tries_of(const Advice *advice)
{
    return advice->tries.count < RR_MAX_SUGGESTIONS ? advice->tries.count : RR_MAX_SUGGESTIONS;
}

/* Each is worked out only when those before it would not do. */
static void emit_tries(Emitter *e, const Offer *offer, const char *place)
{
    for (size_t tactics = 0; tactics < offer->choice->advice_count; tactics++) {
        const Advice *const advice = &offer->choice->advice[tactics];
        for (size_t i = 0; i < tries_of(advice); i++) {
            const Expr *const tried = advice->tries.items[i];
            e->f.origin = tried->node->span;
            open_if(e, code(e, "%s.round == %zu && %s == %zu", offer->candidates, tactics, place, i));
            line(e, is_whole(tried->type) ? "%s.values[%s] = rr_as_option(%s);" : "%s.values[%s] = %s;",
                 offer->candidates, place, emit_expr(e, tried));
            close_block(e);
        }
    }
}

/* Turns a candidate down at the first part of the condition that fails, which is then the reason given. */
static void require_condition(Emitter *e, const Offer *offer, const Expr *condition)
{
    if (condition->kind == EXPR_BINARY && condition->op == OP_AND) {
        require_condition(e, offer, condition->binary.left);
        require_condition(e, offer, condition->binary.right);
        return;
    }
    if (condition->kind == EXPR_CAN) {
        line(e, "if (!rr_meets(g, &%s, %s)) continue;", offer->candidates, emit_unmet_need(e, condition));
        return;
    }
    const Expr *forbid = condition->kind == EXPR_NOT ? condition->operand : NULL;
    const bool has_rule = forbid != NULL && forbid->kind == EXPR_EFFECT;
    const char *const reason = has_rule
                                   ? code(e, "it is forbidden by \"%s\"", forbid->rule->name.text)
                                   : code(e, "the rules need %s", span_text(e->arena, condition->node->span));
    const char *const holds = bracketed(e, emit_expr(e, condition));
    line(e, "if (!rr_meets(g, &%s, %s ? 0 : %d)) continue;", offer->candidates, holds,
         add_site(e, (Site){.node = condition->node, .label = reason}));
}

static void offer_candidate(Emitter *e, const Offer *offer, const char *place, Line *suggestion)
{
    const Variable *const variable = offer->stmt->variable;
    const char *const value = code(e, "%s.values[%s]", offer->candidates, place);
    emit_tries(e, offer, place);
    line(e, "if (%s.x == RR_NONE) continue;", value);
    const char *const candidate =
        declare_variable_as(e, variable, is_whole(variable->type) ? code(e, "%s.x", value) : value);
    const Supply supply = emit_supply(e, offer, candidate);
    suggestion->text = code(e, "if (%s.round == RR_ROUND_USUAL) %s;", offer->candidates, supply.suggest);
    line(e, "if (!rr_passes(&%s, %s)) continue;", offer->candidates, supply.refusal);
    if (offer->choice->condition != NULL)
        require_condition(e, offer, offer->choice->condition);
    const char *const rank =
        code(e, "%s.round == %s.tactics ? -%s : 0", offer->candidates, offer->ballot, place);
    line(e, "rr_offer_candidate(g, &%s, &%s, %s, %s);", offer->ballot, offer->candidates, value,
         emit_score(e, offer->choice, offer->ballot, NULL, rank));
    for (size_t i = 0; i < offer->choice->advice_count; i++) {
        if (offer->choice->advice[i].tries.count > 1 && offer->choice->advice[i].all.variable == NULL)
            line(e, "if (%s.round == %zu && !%s.for_caller) break;", offer->candidates, i, offer->ballot);
    }
}

static bool is_advised(const Choice *choice, size_t tactics)
{
    return choice->advice[tactics].all.variable != NULL || choice->advice[tactics].tries.count > 0;
}

/* The call that fills the list with what the plan suggests in that round. */
static const char *planned_suggestions(Emitter *e, const Offer *offer, const char *round)
{
    const Choice *const choice = offer->choice;
    const char *const start = code(e, "g, &%s, %s, %s", offer->candidates, round, offer->planned);
    if (choice->kind == CHOICE_RANGE) {
        const bool is_length = offer->source->type.of == RR_TYPE_LENGTH;
        return code(e, "rr_plan_runs(%s, %s, %d)", start, emit_present(e, offer->source),
                    is_length ? 1 : round_amount(e, RR_TYPE_LENGTH));
    }
    if (choice->kind != CHOICE_FACINGS)
        return code(e, "rr_plan_moves(%s, %s)", start, emit_present(e, offer->limit));
    Text advised = {.arena = e->arena};
    for (size_t i = 0; i < choice->advice_count; i++) {
        if (is_advised(choice, i))
            text_format(&advised, "%s%s.tactics == %zu", advised.length > 0 ? " || " : "", offer->ballot, i);
    }
    return code(e, "rr_plan_facings(%s, %s, %s, %s)", start, emit_present(e, offer->limit),
                choice->steering.leads ? "true" : "false",
                advised.length > 0 ? text_string(&advised) : "false");
}

/* The first of the plan's suggestions that the rules allow outranks all that the tactics have to say. */
static void offer_planned(Emitter *e, const Offer *offer)
{
    const Variable *const variable = offer->stmt->variable;
    const char *const list = offer->candidates;
    const char *const round = declare_raw(e, "int32_t", "round", 1, "0");
    open_loop(e, code(e, "while (%s != RR_NONE && rr_awaits_plan(g, &%s))", offer->planned, offer->ballot));
    line(e, "if (!%s) break;", planned_suggestions(e, offer, code(e, "%s++", round)));
    const char *const place = declare_raw(e, "int32_t", "place", 1, "0");
    open_loop(e,
              code(e, "for (; %s < %s.count && %s.offered == 0; %s++)", place, list, offer->ballot, place));
    const char *const value = code(e, "%s.values[%s]", list, place);
    const char *const candidate =
        declare_variable_as(e, variable, is_whole(variable->type) ? code(e, "%s.x", value) : value);
    /* The best move is found by the very judge that would be asked about it. */
    const char *const unless_judged = offer->choice->kind == CHOICE_MOVES ? code(e, "%s > 1 && ", round) : "";
    line(e, "if (%s%s != NULL) continue;", unless_judged, emit_supply(e, offer, candidate).refusal);
    if (offer->choice->condition != NULL)
        require_condition(e, offer, offer->choice->condition);
    line(e, "rr_offer_planned(g, &%s, &%s, %s);", offer->ballot, list, value);
    close_loop(e, RR_MAX_SUGGESTIONS, code(e, "%s.count", list), offer->stmt->node);
    close_loop(e, 1, "1", offer->stmt->node);
}

static void offer_candidates(Emitter *e, Offer *offer)
{
    const char *const list = offer->candidates = declare_raw(e, "RrCandidates", "candidates", 0, NULL);
    size_t most = RR_MAX_SUGGESTIONS + (offer->planned != NULL);
    line(e, "rr_begin_candidates(&%s);", list);
    if (offer->planned != NULL)
        offer_planned(e, offer);
    const char *const start = code(e, "g, &%s, &%s, %d", offer->ballot, list, offer->site);
    open_loop(e, has_limit(offer->choice)
                     ? code(e, "while (rr_next_round_within(%s, %s))", start, emit_expr(e, offer->limit))
                     : code(e, "while (rr_next_round(%s))", start));
    for (size_t i = 0; i < offer->choice->advice_count; i++) {
        const size_t tries = tries_of(&offer->choice->advice[i]);
        if (tries > 0)
            line(e, "if (%s.round == %zu) %s.count = %zu;", list, i, list, tries);
        most += tries;
    }
    Line *const suggestion = hold_line(e);
    const char *const place = declare_raw(e, "int32_t", "place", 1, "0");
    open_loop(e, code(e, "for (; %s < %s.count; %s++)", place, list, place));
    offer_candidate(e, offer, place, suggestion);
    close_loop(e, RR_MAX_SUGGESTIONS, code(e, "%s.count", list), offer->stmt->node);
    close_loop(e, 1, "1", offer->stmt->node);
    make_room(e, most);
}

/* ---- The whole choice ---- */

static const char *acting_unit(Emitter *e)
{
    EACH (Variable, parameter, e->f.procedure->parameters) {
        if (parameter->type.kind == RR_TYPE_MEMBER && parameter->type.family->index == RR_FAMILY_UNIT)
            return table_get_for(&e->f.variables, parameter);
    }
    return "RR_NONE";
}

static const char *declare_planned(Emitter *e, const Offer *offer)
{
    const Choice *const choice = offer->choice;
    if (!choice->steering.applies)
        return NULL;
    const char *const unit = has_limit(choice) ? emit_expr(e, offer->source)
                             : choice->steering.unit != NULL
                                 ? table_get_for(&e->f.variables, choice->steering.unit)
                                 : "RR_NONE";
    return declare_raw(e, "RrUnit", "planned", 0, code(e, "rr_if_planned(g, %s, %s)", offer->side, unit));
}

/* A unit that is to stay where it is declines a move that it may decline. */
static void offer_declining(Emitter *e, const Offer *offer)
{
    open_if(e, code(e, "%s.offered > 0", offer->ballot));
    const char *score = emit_declining_score(e, offer->choice, offer->ballot);
    if (offer->candidates != NULL && offer->choice->steering.moves && offer->planned != NULL)
        score = code(e, "rr_plan_stays(g, %s) ? RR_LARGEST : %s", offer->planned, score);
    if (offer->candidates != NULL)
        line(e, "rr_offer(g, &%s, rr_as_option(RR_NONE), %s);", offer->ballot, score);
    else
        offer_one(e, offer, "RR_NONE", score, (Deed){RR_DEED_IDLE, NULL});
    close_block(e);
}

/* Gives the local that holds what was chosen, which is `chosen` if that is declared already. */
static const char *emit_asking(Emitter *e, Offer *offer, const char *chosen)
{
    const Choice *const choice = offer->choice;
    const Variable *const variable = offer->stmt->variable;
    const int32_t point = next_point(e);
    const char *const outer = begin_unheard(e, offer->unaware);
    open_region(e);
    line(e, "RR_ASK(%d);", point);
    emit_veil(e, offer->side);
    offer->planned = declare_planned(e, offer);
    offer->ballot = declare_raw(e, "RrChoice", "choice", 0,
                                code(e, "rr_begin_choice(g, %s, %s, %d, %s, %s)", offer->side,
                                     choice->needs_person ? "true" : "false", offer->site,
                                     has_limit(choice) ? emit_expr(e, offer->source) : acting_unit(e),
                                     has_limit(choice) ? "true" : "false"));
    offer->source = as_chooser_sees(e, choice->source, offer->source, offer->side);
    offer->limit = as_chooser_sees(e, choice->limit, offer->limit, offer->side);
    const bool may_be_weighed =
        offer->planned != NULL && (choice->kind == CHOICE_OPTIONS || choice->kind == CHOICE_SET);
    if (may_be_weighed)
        heed_plan(e, offer);
    if (choice->kind == CHOICE_OPTIONS)
        offer_options(e, offer);
    else if (choice->kind == CHOICE_SET)
        offer_members(e, offer);
    else
        offer_candidates(e, offer);
    if (choice->may_decline)
        offer_declining(e, offer);
    const bool are_units = choice->kind == CHOICE_SET && variable->type.family->index == RR_FAMILY_UNIT;
    if (may_be_weighed)
        line(e, "if (%s.is_weighed) rr_weigh_options(g, &%s, %s, %s);", offer->ballot, offer->ballot,
             offer->planned, are_units ? "true" : "false");
    emit_unveil(e);
    const char *const decision =
        offer->candidates == NULL
            ? code(e, "rr_decide%s(g, &%s, %s, %d)", comes_in_order(offer) ? "_member" : "", offer->ballot,
                   acting_unit(e), offer->site)
            : code(e, "rr_decide_openly(g, &%s, &%s, %s, %d)%s", offer->ballot, offer->candidates,
                   acting_unit(e), offer->site, is_whole(variable->type) ? ".x" : "");
    if (chosen != NULL)
        line(e, "%s = %s;", chosen, decision);
    else
        chosen = declare(e, variable->type, code(e, "chosen %s", variable->name.text), decision);
    if (offer->planned != NULL && are_units)
        line(e, "if (%s != RR_NONE) rr_note_target(g, %s, %s);", offer->planned, offer->planned, chosen);
    add_pause(e, PAUSE_FOR_CHOICE, point, chosen, NULL);
    close_region(e);
    end_unheard(e, outer);
    return chosen;
}

static void emit_asking_a_person(Emitter *e, Offer *offer, const char *chosen)
{
    open_if(e, code(e, "rr_person_present(g, %s)", offer->side));
    emit_asking(e, offer, chosen);
    if (!offer->choice->has_else && !offer->choice->may_decline) {
        open_else(e, NULL);
        line(e, "rr_fail(g, RR_ERROR_NO_PERSON, %d, 0);", offer->site);
    }
    close_block(e);
}

/* `condition` says whether the choice is put at all, and may be NULL. */
static const char *emit_asking_if(Emitter *e, Offer *offer, const char *condition)
{
    const Variable *const variable = offer->stmt->variable;
    if (condition == NULL && !offer->choice->needs_person)
        return emit_asking(e, offer, NULL);
    const char *const chosen =
        declare(e, variable->type, code(e, "chosen %s", variable->name.text), nothing_of(e, variable->type));
    if (condition != NULL)
        open_if(e, condition);
    if (offer->choice->needs_person)
        emit_asking_a_person(e, offer, chosen);
    else
        emit_asking(e, offer, chosen);
    if (condition != NULL)
        close_block(e);
    return chosen;
}

static void emit_sequel(Emitter *e, const Stmt *stmt, const char *chosen)
{
    if (stmt->body.count + stmt->choice->options.count + stmt->otherwise.count == 0)
        return;
    open_if(e, code(e, "%s != RR_NONE", first_part(e, stmt->variable->type, chosen)));
    emit_statements(e, &stmt->body);
    EACH (Option, option, stmt->choice->options) {
        const char *const test = code(
            e, "%s == %s", chosen, e->families[option->member->family->index].members[option->member->index]);
        if (option->member->index == 0)
            open_if(e, test);
        else
            open_else(e, test);
        emit_statements(e, &option->body);
    }
    if (stmt->choice->options.count > 0)
        close_block(e);
    if (stmt->otherwise.count > 0) {
        open_else(e, NULL);
        emit_statements(e, &stmt->otherwise);
    }
    close_block(e);
}

/* What is chosen from may take dice, which must not be thrown again with each asking. */
static const Expr *fixed(Emitter *e, const Expr *expr, const char *name)
{
    return expr == NULL || expr->kind == EXPR_VARIABLE ||
                   (expr->kind == EXPR_CONSTANT && is_whole(expr->type))
               ? expr
               : named_copy(e, expr, name);
}

void emit_choice(Emitter *e, const Stmt *stmt)
{
    const Choice *const choice = stmt->choice;
    Offer offer = {.stmt = stmt, .choice = choice};
    offer.site = add_site(e, (Site){.kind = RR_SITE_CHOICE,
                                    .node = stmt->node,
                                    .label = stmt->label,
                                    .type = stmt->variable->type});
    offer.side = hold(e, choice->side->type, "chooser", emit_present(e, choice->side));
    offer.source = fixed(e, choice->source, "source");
    offer.limit = fixed(e, choice->limit, "limit");
    const Expr *const source = offer.source;
    offer.unaware = unaware_of_choice(e, stmt, offer.side);
    const char *const chosen = emit_asking_if(e, &offer, sees_all_concerned(e, stmt, offer.side));
    table_put_for(e->arena, &e->f.variables, stmt->variable, chosen);
    emit_real_test(e, stmt, source, offer.side, chosen, offer.unaware);
    note_secret_choice(e, stmt, offer.unaware);
    emit_sequel(e, stmt, chosen);
}
