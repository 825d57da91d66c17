/* Throws dice and draws cards, from the game's seed or from faces that the caller gives. */
#include "core/dice.h"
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

static int compare_faces(const void *left, const void *right)
{
    const int32_t a = *(const int32_t *)left;
    const int32_t b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static RrThrown score_throw(const RrThrow *dice, const int32_t *faces, const int32_t *rerolled)
{
    int32_t final[RR_MAX_DICE];
    for (int32_t i = 0; i < dice->count; i++)
        final[i] = rerolled[i] == RR_NONE ? faces[i] : rerolled[i];
    const int32_t kept = rr_dice_kept(dice);
    if (kept < dice->count)
        qsort(final, (size_t)dice->count, sizeof *final, compare_faces);
    const int32_t first = dice->keep == RR_KEEP_HIGHEST ? dice->count - kept : 0;
    RrThrown thrown = {0};
    for (int32_t i = 0; i < dice->count; i++) {
        if (i >= first && i < first + kept)
            rr_score_face(dice, final[i], &thrown);
    }
    return thrown;
}

/* False, with nothing changed, as soon as the source gives a face that the die does not have. */
static bool throw_from(RrGame *game, RrFaceSource *next_face, void *context)
{
    const RrThrow *dice = &game->request.dice;
    const int32_t count = dice->count;
    int32_t faces[RR_MAX_DICE];
    int32_t rerolled[RR_MAX_DICE];
    for (int32_t i = 0; i < count; i++) {
        faces[i] = next_face(context, dice, false);
        if (!rr_die_has_face(game->module, dice->die, faces[i]))
            return false;
    }
    for (int32_t i = 0; i < count; i++) {
        const bool again = rr_face_is_rerolled(dice, faces[i]);
        rerolled[i] = again ? next_face(context, dice, true) : RR_NONE;
        if (again && !rr_die_has_face(game->module, dice->die, rerolled[i]))
            return false;
    }
    game->thrown = count > 0 ? score_throw(dice, faces, rerolled) : (RrThrown){0};
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_DICE,
                                .site = game->request.site,
                                .count = count,
                                .value = {.whole = game->thrown.total},
                                .dice = dice,
                                .faces = faces,
                                .rerolled = rerolled});
    return true;
}

void rr_throw_from_seed(RrGame *game)
{
    const RrThrow *dice = &game->request.dice;
    if (rr_is_logging(game) || rr_has_rerolls(dice) || dice->keep != RR_KEEP_ALL) {
        throw_from(game, rr_seeded_face, game);
        return;
    }
    RrThrown thrown = {0};
    for (int32_t i = 0; i < dice->count; i++)
        rr_score_face(dice, rr_seeded_face(game, dice, false), &thrown);
    game->thrown = thrown;
}

/* A total that could overflow is refused whatever falls, so that play and the odds fail alike. */
static void check_throw(RrGame *game, const RrThrow *dice, int32_t site)
{
    if (dice->die == 0 || dice->die < -game->module->die_count)
        rr_fail_with(game, RR_ERROR_LIMIT, site, "this die has no sides", "a die needs at least one");
    if (dice->count > RR_MAX_DICE)
        rr_fail_with(game, RR_ERROR_LIMIT, site, "this rolls more than 10,000 dice at once",
                     "check how the number of dice is worked out");
    const bool is_added_up = !dice->counts || dice->wants_natural;
    if (is_added_up && largest_face(game->module, dice->die) * rr_dice_kept(dice) > RR_LARGEST)
        rr_fail(game, RR_ERROR_OVERFLOW, site, 0);
    game->steps_left -= dice->count;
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
    if (dice->count < 0)
        dice->count = 0;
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
