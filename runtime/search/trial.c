/* Plays one trial game as its guide, for a few turns or to its end.
 *
 * Trials are compared on the same luck. One stream of dice would not do that: as soon as one rolled a die
 * more than another, every later roll would differ. So each choice starts a stream of its own, by the turn,
 * the site and the unit, and a volley in turn 7 goes the same way in every trial that has it. */
#include "search/trial.h"

#include "battlefield/cell_paths.h"
#include "core/guide.h"
#include "core/state.h"
#include "game/secrets.h"

#include <stdlib.h>
#include <string.h>

enum { TURNS_AHEAD = 30, TURNS_AHEAD_TO_A_KNOWN_END = 100, CHOICES_FOR_A_UNIT = 500, MOST_SLOTS = 4096 };

/* What things are taken to cost, in nanoseconds. */
enum {
    WORK_OF_TRIAL = 500,
    WORK_OF_OPTION = 20,
    WORK_OF_PLACE = 600, /* An option that is a point, an angle or an amount. */
    WORK_OF_DIE = 20,
    WORK_OF_CELL = 250,    /* In the search for a path. */
    WORK_OF_A_UNIT = 5,    /* In each choice, with all that follows from it. */
    WORK_OF_VEILING = 100, /* The same, for keeping secrets. */
    WORK_OF_ENDLESS_LOOP = 200000000
};

struct RrTrialTable {
    RrGuide guide;
    RrGame *game;
    const RrOutlook *outlook;
    RrTrial *trial;
    const RrDoctrine *doctrines[RR_MAX_SIDES];

    uint64_t turn_luck, first_die;
    int32_t first_turn;   /* RR_NONE until the side's first choice. */
    int64_t choices_left; /* In this turn, before it is taken to be endless. */
    bool is_forecast;
    const RrHabit *sequel; /* The trial's, until the choice that it is for. */

    RrLeaning leaning; /* Of the choice in hand, as is the next. */
    bool has_limit;
    RrOccasion lead;   /* The last choice among named options that the survey was told of. */
    RrOccasion facing; /* The very last, whose site is 0 unless it was of a facing. */
    RrOption *liked; /* If not NULL, the trial ends at its first choice, and leaves the best options here. */
    int32_t liked_count;

    int64_t work_of_choice;
    uint32_t slot_count;
    uint16_t times[]; /* How often this turn each choice has come up for each unit; some share a slot. */
};

/* ---- Luck ---- */

/* A stream's state goes up by a constant with each die, so multiplying by its inverse counts them. */
static void count_dice(RrTrialTable *table)
{
    const uint64_t dice = (table->game->dice_random.state - table->first_die) * 0xf1de83e19937733dU;
    table->trial->work += WORK_OF_DIE * (int64_t)(dice < RR_MAX_STEPS ? dice : RR_MAX_STEPS);
}

static void seed_dice(RrTrialTable *table, uint64_t occasion)
{
    count_dice(table);
    table->first_die = table->game->dice_random.state = rr_mix(table->turn_luck, occasion);
    table->game->choice_random.state = ~table->first_die;
}

static void seed_turn(RrTrialTable *table, uint64_t luck)
{
    table->turn_luck = rr_mix(luck, (uint64_t)rr_turn(table->game));
    memset(table->times, 0, table->slot_count * sizeof *table->times);
    table->choices_left = CHOICES_FOR_A_UNIT * ((int64_t)table->game->module->declared_units + 1);
    seed_dice(table, 0);
}

/* ---- Guiding ---- */

static void begin_turn(RrGuide *guide, RrGame *game)
{
    RrTrialTable *table = (RrTrialTable *)guide;
    const RrOutlook *outlook = table->outlook;
    RrTrial *trial = table->trial;
    trial->turns++;
    if (table->first_turn != RR_NONE && trial->course != NULL)
        rr_note_position(trial->course, game);
    table->is_forecast = outlook->evaluator != NULL && trial->turns >= outlook->horizon &&
                         rr_evaluator_knows(outlook->evaluator, rr_turn(game));
    if (table->is_forecast) {
        trial->worth = rr_expected_worth(outlook->evaluator, game);
        rr_end_game(game, RR_UNFINISHED);
    }
    if (trial->turns > (game->module->last_turn == RR_NONE ? TURNS_AHEAD : TURNS_AHEAD_TO_A_KNOWN_END)) {
        if (game->module->score != NULL)
            game->module->score(game);
        rr_end_game(game, RR_UNFINISHED);
    }
    seed_turn(table, table->first_turn == RR_NONE ? ~trial->luck : trial->luck);
}

static bool is_surveyed(const RrTrialTable *table, const RrChoice *choice)
{
    return table->trial->survey != NULL && choice->side == table->outlook->judged;
}

static void begin_choice(RrGuide *guide, RrGame *game, RrChoice *choice, int32_t site, RrUnit unit,
                         bool has_limit)
{
    RrTrialTable *table = (RrTrialTable *)guide;
    if (--table->choices_left < 0)
        rr_fail(game, RR_ERROR_ENDLESS, 0, 0);
    const uint64_t key = rr_mix((uint64_t)site, (uint64_t)unit);
    seed_dice(table, key + table->times[key & (table->slot_count - 1)]++);
    table->trial->work += table->work_of_choice;
    if (choice->for_caller)
        return;
    table->has_limit = has_limit;
    choice->is_guided = rr_find_leaning(&table->leaning, table->doctrines[choice->side], game, site, unit) ||
                        (is_surveyed(table, choice) && !has_limit);
    if (table->sequel != NULL && has_limit && choice->side == table->outlook->side &&
        game->module->sites[site].type.kind == RR_TYPE_POINT) {
        table->leaning.habits[0] = table->sequel;
        table->leaning.count = 1;
        choice->is_guided = table->trial->had_sequel = true;
    }
    table->sequel = NULL;
    /* A random player keeps every option anyway, and must not be shown those of the tactics. */
    choice->for_caller = choice->is_guided && !has_limit && choice->tactics != RR_PLAYER_RANDOM;
}

static void suggest(RrGuide *guide, RrGame *game, RrCandidates *candidates, int32_t limit)
{
    (void)game;
    rr_suggest_by_habit(&((RrTrialTable *)guide)->leaning, candidates, limit);
}

static void tell_survey(RrTrialTable *table, RrPoint chosen, RrPoint other)
{
    const RrGame *game = table->game;
    const RrUnit unit = table->leaning.unit;
    const bool follows = table->lead.unit == unit && table->lead.turn == rr_turn(game);
    const RrOccasion occasion = {
        .site = table->leaning.site,
        .turn = rr_turn(game),
        .unit = unit,
        .group = unit == RR_NONE ? RR_NONE : rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_GROUP).whole,
        .troop = unit == RR_NONE ? RR_NONE : rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole,
        .foe_range = rr_range_of_foe(game, unit),
        .has_limit = table->has_limit,
        .chosen = chosen,
        .other = other,
        .lead_site = follows ? table->lead.site : 0,
        .lead_option = table->lead.chosen.x,
        .facing_site = table->facing.unit == unit && table->has_limit ? table->facing.site : 0};
    rr_note_occasion(table->trial->survey, &occasion);
    const RrType type = game->module->sites[occasion.site].type;
    if (type.kind == RR_TYPE_MEMBER && type.family >= RR_BUILT_IN_FAMILIES)
        table->lead = occasion;
    table->facing = occasion;
    table->facing.site = table->has_limit && type.kind != RR_TYPE_POINT ? occasion.site : 0;
}

static RrPoint decide(RrGuide *guide, RrGame *game, const RrChoice *choice)
{
    RrTrialTable *table = (RrTrialTable *)guide;
    RrOption *options = game->options;
    int32_t count = choice->kept;
    const bool tells = is_surveyed(table, choice) && (count > 1 || table->has_limit);
    const RrPoint other = options[tells ? rr_one_of(&table->trial->survey->random, count) : 0].value.point;
    const bool is_of_members = game->module->sites[table->leaning.site].type.kind == RR_TYPE_MEMBER;
    table->trial->work += (is_of_members ? WORK_OF_OPTION : WORK_OF_PLACE) * (int64_t)choice->offered;
    if (choice->is_guided)
        count = table->has_limit ? 1 : rr_narrow_by_habit(&table->leaning, options, count);
    if (table->liked != NULL) {
        table->liked_count = count;
        memmove(table->liked, options, (size_t)count * sizeof *options);
        rr_end_game(game, RR_UNFINISHED);
    }
    const RrPoint chosen = options[rr_one_of(&game->choice_random, count)].value.point;
    if (tells)
        tell_survey(table, chosen, other);
    return chosen;
}

/* ---- Setting up ---- */

RrTrialTable *rr_trial_table_new(const RrModule *module)
{
    uint32_t slots = 64;
    while (slots < MOST_SLOTS && slots < 32 * (uint32_t)module->declared_units)
        slots *= 2;
    RrTrialTable *table = calloc(1, sizeof *table + slots * sizeof *table->times);
    RrGame *game = table == NULL ? NULL : rr_game_new(module);
    if (game == NULL) {
        free(table);
        return NULL;
    }
    table->guide = (RrGuide){begin_turn, begin_choice, suggest, decide};
    table->game = game;
    table->slot_count = slots;
    const int64_t work_of_unit = WORK_OF_A_UNIT + (module->secrets != NULL ? WORK_OF_VEILING : 0);
    /* More follows from a choice under long rules. */
    table->work_of_choice = work_of_unit * module->declared_units + 3 * module->site_count / 2;
    game->guide = &table->guide;
    return table;
}

void rr_trial_table_free(RrTrialTable *table)
{
    if (table != NULL)
        rr_game_free(table->game);
    free(table);
}

/* Nothing else in search reads the real game, and every trial starts here, even those of whole games. */
static void imagine(RrGame *copy, const RrGame *real, RrSide side, uint64_t luck)
{
    rr_game_copy(copy, real);
    rr_guess_secrets(copy, side, luck);
}

static void copy_orders(const RrModule *module, RrSide side, RrOrders *to, const RrOrders *from)
{
    for (RrUnit unit = 0; unit < module->declared_units; unit++) {
        if (rr_starting_member(module, unit, RR_FIELD_SIDE) == side)
            to[unit] = from[unit];
    }
}

static void take_up_plans(const RrTrialTable *table)
{
    const RrOutlook *outlook = table->outlook;
    RrGame *game = table->game;
    for (RrSide side = 0; outlook->seats[outlook->side].is_unaided && side < RR_MAX_SIDES; side++)
        rr_switch_plan(game, side, RR_NONE);
    const int32_t plan = table->doctrines[outlook->side]->plan;
    if (plan == rr_current_plan(game, outlook->side) || !rr_switch_plan(game, outlook->side, plan))
        return;
    const RrOwnPlan *own = outlook->own_plan;
    if (plan == RR_NONE || own == NULL || own->state.plan != plan)
        return;
    *rr_side_plan(game, outlook->side) = own->state;
    rr_side_plan(game, outlook->side)->is_due |= own->state.checked != rr_turn(game);
    copy_orders(game->module, outlook->side, rr_state_at(game, game->module->orders), own->orders);
}

/* Plays a new game as far as the side's first choice. */
static RrStatus open_game(RrTrialTable *table)
{
    const RrOutlook *outlook = table->outlook;
    RrGame *game = table->game;
    for (RrSide side = 0; side < game->module->declared_sides; side++)
        rr_set_plan(game, side,
                    outlook->seats[outlook->side].is_unaided ? RR_NONE : outlook->seats[side].plan);
    rr_game_reset(game, 0, 1);
    rr_guess_secrets(game, outlook->side, ~table->trial->luck);
    table->first_die = game->dice_random.state;
    seed_turn(table, ~table->trial->luck);
    rr_set_player(game, outlook->side, RR_PLAYER_CALLER);
    const RrStatus status = rr_play(game);
    rr_set_player(game, outlook->side, table->doctrines[outlook->side]->tactics);
    return status;
}

/* Leaves the game waiting on the side's choice, unless it has ended before there was one. */
static RrStatus set_up(RrTrialTable *table, const RrOutlook *outlook, RrTrial *trial)
{
    RrGame *game = table->game;
    table->outlook = outlook;
    table->trial = trial;
    table->first_turn = table->lead.turn = RR_NONE;
    table->is_forecast = false;
    table->facing.site = 0;
    table->liked = NULL;
    table->sequel = trial->sequel;
    trial->work = WORK_OF_TRIAL + (int64_t)game->module->state_size / 16;
    trial->turns = 0;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        const bool is_replaced = side == outlook->judged && trial->doctrine != NULL;
        table->doctrines[side] = is_replaced ? trial->doctrine : &outlook->doctrines[side];
        rr_set_player(game, side, table->doctrines[side]->tactics);
    }
    const RrStatus status = outlook->position == NULL ? open_game(table) : RR_WAITING;
    if (status != RR_WAITING)
        return status;
    imagine(game, outlook->position == NULL ? game : outlook->position, outlook->side, trial->luck);
    take_up_plans(table);
    table->first_turn = rr_turn(game);
    table->first_die = game->dice_random.state;
    seed_turn(table, trial->luck);
    return RR_WAITING;
}

/* ---- Playing ---- */

void rr_play_trial(RrTrialTable *table, const RrOutlook *outlook, RrTrial *trial)
{
    RrGame *game = table->game;
    const int64_t cells_before = rr_cells_searched(game);
    RrStatus status = set_up(table, outlook, trial);
    if (status == RR_WAITING && trial->answer != NULL)
        rr_answer(game, (RrValue){.point = trial->answer->value.point});
    if (status == RR_WAITING)
        status = rr_resume(game);
    count_dice(table);
    trial->work += WORK_OF_CELL * (rr_cells_searched(game) - cells_before);
    /* With no bases to keep apart, all that costs about half as much. */
    trial->work /= has_only_points(game) ? 2 : 1;
    if (status != RR_DONE) {
        trial->worth = -1;
        trial->work += game->error.kind == RR_ERROR_ENDLESS ? WORK_OF_ENDLESS_LOOP : 0;
    } else if (!table->is_forecast) {
        trial->worth = rr_final_worth(game, outlook->judged);
    }
}

RrQuestion rr_question_in(RrTrialTable *table, const RrOutlook *outlook, RrOption *room)
{
    RrGame *game = table->game;
    imagine(game, outlook->position, outlook->side, 0);
    RrRequest request = game->request;
    request.options = memcpy(room, request.options, (size_t)request.option_count * sizeof *room);
    const bool has_start =
        request.unit != RR_NONE && game->module->sites[request.site].type.kind == RR_TYPE_POINT;
    return (RrQuestion){request, rr_turn(game), has_start ? game->at[request.unit] : rr_as_option(RR_NONE)};
}

int32_t rr_options_by_doctrine(RrTrialTable *table, const RrOutlook *outlook, RrTrial trial,
                               RrOption *options)
{
    set_up(table, outlook, &trial);
    table->liked = options;
    table->liked_count = 0;
    rr_resume(table->game);
    return table->liked_count;
}

void rr_keep_own_plan(RrTrialTable *table, const RrOutlook *outlook, RrPoint answer, RrOwnPlan *own_plan)
{
    RrGame *game = table->game;
    if (rr_options_by_doctrine(table, outlook, (RrTrial){0}, game->options) == 0)
        return;
    const RrType type = game->module->sites[table->leaning.site].type;
    if (type.kind == RR_TYPE_MEMBER && type.family == RR_FAMILY_UNIT)
        rr_note_target(game, table->leaning.unit, answer.x);
    own_plan->state = *rr_side_plan(game, outlook->side);
    copy_orders(game->module, outlook->side, own_plan->orders, rr_state_at(game, game->module->orders));
}
