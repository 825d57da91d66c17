/* Throws dice and draws cards, from the game's seed or from faces that the caller gives. */
#include "core/dice.h"
#include "core/fall.h"
#include "core/state.h"

#include <stdlib.h>
#include <string.h>

bool rr_die_has_face(const RrModule *module, int32_t die, int32_t face)
{
    if (die >= 0)
        return face >= 1 && face <= die;
    for (int32_t side = 0; side < rr_die_sides(module, die); side++) {
        if (rr_die_face(module, die, side) == face)
            return true;
    }
    return false;
}

static int64_t largest_face(const RrModule *module, int32_t die)
{
    if (die >= 0)
        return die;
    int64_t largest = 0;
    for (int32_t side = 0; side < rr_die_sides(module, die); side++) {
        const int64_t size = llabs(rr_die_face(module, die, side));
        largest = size > largest ? size : largest;
    }
    return largest;
}

int32_t rr_seeded_face(void *context, const RrThrow *dice, bool is_reroll)
{
    (void)is_reroll;
    RrGame *game = context;
    const uint32_t side =
        rr_random_below(&game->dice_random, (uint32_t)rr_die_sides(game->module, dice->die));
    return rr_die_face(game->module, dice->die, (int32_t)side);
}

/* False, with nothing changed, as soon as the source gives a face that the die does not have. */
static bool throw_from(RrGame *game, RrFaceSource *next_face, void *context)
{
    const RrThrow *dice = &game->request.dice;
    RrFall fall;
    for (rr_begin_fall(&fall, dice); fall.in_hand > 0;) {
        const int32_t face = next_face(context, dice, fall.handful != RR_FIRST_HANDFUL);
        if (!rr_die_has_face(game->module, dice->die, face))
            return false;
        rr_take_face(&fall, face);
    }
    game->thrown = rr_score_fall(&fall);
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_DICE,
                                .site = game->request.site,
                                .count = dice->count,
                                .value = {.whole = game->thrown.total},
                                .dice = dice,
                                .faces = fall.faces,
                                .rerolled = fall.rerolled,
                                .added = fall.added,
                                .added_count = fall.added_count});
    return true;
}

void rr_throw_from_seed(RrGame *game)
{
    const RrThrow *dice = &game->request.dice;
    if (rr_is_logging(game) || rr_throws_again(dice) || dice->keep != RR_KEEP_ALL) {
        throw_from(game, rr_seeded_face, game);
        return;
    }
    RrThrown thrown = {0};
    for (int32_t i = 0; i < dice->count; i++)
        rr_score_face(dice, rr_seeded_face(game, dice, false), &thrown);
    game->thrown = thrown;
}

/* Otherwise two dice might come to one total by different faces, and it would matter which was kept. */
static bool explodes_only_on_highest(const RrThrow *dice)
{
    return dice->die > 1 && (dice->exploding.low == RR_NONE ||
                             (!rr_is_listed(dice->exploding) && dice->exploding.low >= dice->die));
}

static const RrThrowFault *explosion_fault(const RrThrow *dice)
{
    static const RrThrowFault TOO_MANY = {RR_ERROR_LIMIT, "these could explode into more than 10,000 dice",
                                          "give a lower limit, as in: explode 6 at most 2 times"};
    static const RrThrowFault OWN_DIE = {RR_ERROR_LIMIT, "a die of your own must be told which faces explode",
                                         "as in: explode 5"};
    static const RrThrowFault TIED = {RR_ERROR_LIMIT,
                                      "dice that are kept and counted can explode only on their highest face",
                                      "keep them all, or ask only for their total"};
    if (dice->count * (1 + dice->most_explosions) > RR_MAX_DICE)
        return &TOO_MANY;
    if (dice->explodes_highest && dice->die < 0)
        return &OWN_DIE;
    const bool is_counted = dice->counts || dice->tally_count > 0;
    return rr_dice_kept(dice) < dice->count && is_counted && !explodes_only_on_highest(dice) ? &TIED : NULL;
}

/* A total that could overflow is refused whatever falls, so that play and the odds fail alike. */
const RrThrowFault *rr_prepare_throw(const RrModule *module, RrThrow *dice)
{
    static const RrThrowFault NO_SIDES = {RR_ERROR_LIMIT, "this die has no sides",
                                          "a die needs at least one"};
    static const RrThrowFault TOO_MANY = {RR_ERROR_LIMIT, "this rolls more than 10,000 dice at once",
                                          "check how the number of dice is worked out"};
    static const RrThrowFault TOO_LARGE = {RR_ERROR_OVERFLOW, NULL, NULL};
    if (dice->die == 0 || dice->die < -module->die_count)
        return &NO_SIDES;
    if (dice->count > RR_MAX_DICE)
        return &TOO_MANY;
    dice->count = rr_max(dice->count, 0);
    dice->die = rr_stepped_die(dice->die, dice->steps);
    dice->steps = 0;
    dice->symbols = dice->die < 0 ? rr_die_info(module, dice->die)->symbols : NULL;
    const bool is_added_up = !dice->counts || dice->wants_natural || dice->most_explosions > 0;
    const int64_t most_faces =
        (int64_t)rr_max(rr_dice_kept(dice), dice->most_explosions > 0) * (1 + dice->most_explosions);
    if (is_added_up && largest_face(module, dice->die) * most_faces > RR_LARGEST)
        return &TOO_LARGE;
    return dice->most_explosions > 0 ? explosion_fault(dice) : NULL;
}

static void check_throw(RrGame *game, RrThrow *dice, int32_t site)
{
    const RrThrowFault *const fault = rr_prepare_throw(game->module, dice);
    if (fault != NULL && fault->message != NULL)
        rr_fail_with(game, fault->kind, site, fault->message, fault->hint);
    if (fault != NULL)
        rr_fail(game, fault->kind, site, 0);
    game->steps_left -= dice->count * (int64_t)(1 + dice->most_explosions);
    if (game->steps_left < 0)
        rr_fail(game, RR_ERROR_ENDLESS, site, 0);
}

static void ask_for(RrGame *game, RrRequestKind kind)
{
    game->request.kind = kind;
    game->request.refusal = NULL;
    game->waiting = true;
}

void rr_throw(RrGame *game, int32_t site)
{
    RrThrow *dice = &game->request.dice;
    check_throw(game, dice, site);
    game->request.site = site;
    if (game->asks_dice && dice->count > 0 && !game->module->is_straight)
        ask_for(game, RR_REQUEST_DICE);
    else
        rr_throw_from_seed(game);
}

void rr_answer_dice(RrGame *game, RrFaceSource *next_face, void *context)
{
    if (!game->waiting || game->request.kind != RR_REQUEST_DICE || game->answered)
        return;
    game->answered = throw_from(game, next_face, context);
    game->request.refusal = game->answered ? NULL : "the die has no such face";
}

static int32_t deck_size(const RrGame *game)
{
    return game->module->families[game->module->sites[game->request.site].type.family].count;
}

static int64_t cards_left(const RrGame *game)
{
    int64_t cards = 0;
    for (int32_t card = 0; card < deck_size(game); card++)
        cards += game->request.copies[card];
    return cards;
}

void rr_log_card(RrGame *game)
{
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_CARD, .site = game->request.site, .value = game->answer});
}

RrMember rr_seeded_card(RrGame *game)
{
    int64_t place = rr_random_below(&game->dice_random, (uint32_t)cards_left(game));
    RrMember card = 0;
    while ((place -= game->request.copies[card]) >= 0)
        card++;
    return card;
}

void rr_draw_from_seed(RrGame *game)
{
    game->answer = (RrValue){.whole = rr_seeded_card(game)};
    rr_log_card(game);
}

void rr_draw(RrGame *game, const int32_t *copies, int32_t site)
{
    game->request.site = site;
    game->request.copies = memcpy(rr_card_room(game), copies, (size_t)deck_size(game) * sizeof *copies);
    const int64_t cards = cards_left(game);
    if (cards < 1)
        rr_fail_with(game, RR_ERROR_LIMIT, site, "this deck has no cards", "give it at least one");
    if (cards > RR_LARGEST)
        rr_fail(game, RR_ERROR_OVERFLOW, site, 0);
    if (game->asks_dice && !game->module->is_straight)
        ask_for(game, RR_REQUEST_CARD);
    else
        rr_draw_from_seed(game);
}
