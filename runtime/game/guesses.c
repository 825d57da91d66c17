/* Fills what a side does not know with plausible values. Each is drawn after the secrets have been forgotten,
 * so that none can depend on them. */
#include "core/values.h"
#include "game/members.h"
#include "game/world.h"
#include "ramrod_battlefield.h"

#include <string.h>

enum { PLACES_TRIED = 24, PLACES_COMPARED = 3 };

static int32_t random_within(RrRandom *random, RrPattern range)
{
    const int64_t width = (int64_t)range.high - range.low + 1;
    return (int32_t)(range.low + (int64_t)rr_random_below(random, (uint32_t)width));
}

/* False, with the value as it was, if nothing suggests what it might be. */
static bool guess_value(const RrGame *game, RrRandom *random, RrType type, RrPattern range, RrPoint *value)
{
    const RrSize board = game->core->board;
    if (type.kind == RR_TYPE_POINT && board.width != RR_NONE) {
        const RrLength x = random_within(random, (RrPattern){0, board.width - 1});
        *value = rr_snap(&game->module->grid,
                         (RrPoint){x, random_within(random, (RrPattern){0, board.depth - 1})});
        return true;
    }
    if (type.kind == RR_TYPE_FLAG)
        range = (RrPattern){0, 1};
    else if (type.kind == RR_TYPE_MEMBER)
        range = (RrPattern){0, rr_named_members(game->module, type.family) - 1};
    if (range.low == RR_NONE || range.high < range.low)
        return false;
    value->x = random_within(random, range);
    return true;
}

/* An amount that the rules never pick is taken to lie round what it last was. */
static RrPattern plausible_range(const RrGame *game, const RrSecretField *secret, const RrWorldCell *cell)
{
    if (secret->range.low != RR_NONE || !secret->is_secret || !rr_is_amount(cell->field->type.kind))
        return secret->range;
    const int32_t last = *(const int32_t *)rr_state_view(game, cell->offset);
    if (last < 0 || last > RR_LARGEST / 2)
        return secret->range;
    return last < 2 ? (RrPattern){last, last + 1} : (RrPattern){last - last / 2, last + last / 2};
}

static void guess_fields(RrGame *game, const RrSecretField *secret, RrSides viewers, RrRandom *random)
{
    const RrSides other_writers = rr_secrecy(game)->writers & (viewers == RR_EVERY_SIDE ? viewers : ~viewers);
    for (RrMember member = 0; member < rr_owner_count(game->module, secret->family); member++) {
        const RrWorldCell cell = rr_world_cell(game, secret->family, member, secret->field);
        const RrSides owners = cell.owner == RR_NONE ? RR_EVERY_SIDE : 1 << cell.owner;
        const bool is_own_writing = (rr_mark_of(game, cell.offset) & RR_EVERY_SIDE) != 0;
        const bool is_unknown =
            secret->is_secret
                ? (rr_unaware_of_field(game, secret->family, member, secret->field) & viewers) != 0
                : (owners & other_writers) != 0 && !is_own_writing;
        RrPoint value = {0, 0};
        if (is_unknown &&
            guess_value(game, random, cell.field->type, plausible_range(game, secret, &cell), &value))
            memcpy(rr_state_at(game, cell.offset), &value, cell.size);
    }
}

/* ---- Cards ---- */

static int32_t take_all(int32_t *pool, int32_t *cards, int32_t kinds)
{
    int32_t count = 0;
    for (RrMember card = 0; card < kinds; card++) {
        count += cards[card];
        pool[card] += cards[card];
        cards[card] = 0;
    }
    return count;
}

static void deal_out(int32_t *pool, int32_t *cards, int32_t kinds, int32_t count, RrRandom *random)
{
    int64_t left = 0;
    for (RrMember card = 0; card < kinds; card++)
        left += pool[card];
    for (; count > 0; count--, left--) {
        int64_t place = random != NULL ? rr_random_below(random, (uint32_t)left) : 0;
        RrMember card = 0;
        while ((place -= pool[card]) >= 0)
            card++;
        pool[card]--;
        cards[card]++;
    }
}

static void redeal_pile(RrGame *game, const RrDeckInfo *deck, int32_t pile, RrSides viewers, RrRandom *random)
{
    const RrModule *module = game->module;
    const int32_t kinds = module->families[deck->family].count;
    int32_t *pool = rr_state_at(game, rr_row_offset(module, deck, deck->piles, pile));
    int32_t *places[RR_MAX_SIDES + 1] = {
        rr_state_at(game, rr_row_offset(module, deck, deck->face_down, pile))};
    int32_t counts[RR_MAX_SIDES + 1];
    int32_t place_count = 1;
    for (RrSide side = 0; pile == 0 && deck->hands != 0 && side < module->families[RR_FAMILY_SIDE].count;
         side++) {
        if ((rr_unaware_of_hand(game, deck->family, side) & viewers) != 0)
            places[place_count++] = rr_state_at(game, rr_row_offset(module, deck, deck->hands, side));
    }
    for (int32_t i = 0; i < place_count; i++)
        counts[i] = take_all(pool, places[i], kinds);
    for (int32_t i = 0; i < place_count; i++)
        deal_out(pool, places[i], kinds, counts[i], random);
}

void rr_redeal(RrGame *game, RrSides viewers, RrRandom *random)
{
    const RrSecretsInfo *secrets = game->module->secrets;
    for (const RrDeckInfo *deck = secrets->decks; deck < secrets->decks + secrets->deck_count; deck++) {
        for (int32_t pile = 0; pile < deck->pile_count; pile++)
            redeal_pile(game, deck, pile, viewers, random);
    }
}

/* ---- Hidden units ---- */

/* How far the place is from the nearest enemy, or -1 if the unit could not stand there. */
static RrLength seclusion(const RrGame *game, RrUnit unit, RrPoint at)
{
    if (!rr_base_on_board(game->core->board, at, 0, game->base[unit]) || rr_unit_at(game, at) != RR_NONE)
        return -1;
    RrLength least = RR_LARGEST;
    for (RrUnit other = 0; other < game->module->declared_units; other++) {
        if (!rr_words_have(game->in_play, other) || game->at[other].x == RR_NONE)
            continue;
        if (rr_bases_overlap(at, 0, game->base[unit], game->at[other], game->facing[other],
                             game->base[other]))
            return -1;
        if (game->side[other] != game->side[unit])
            least = rr_min(least, rr_distance(game, (RrSpot){at, RR_NONE}, (RrSpot){game->at[other], other}));
    }
    return least;
}

/* Half the time it is where it was last seen. Otherwise it is more likely far from the enemy than near. */
static RrPoint guess_place(RrGame *game, RrUnit unit, RrRandom *random)
{
    const RrWorldCell cell = rr_world_cell(game, RR_FAMILY_UNIT, unit, RR_FIELD_AT);
    RrPoint best = *(const RrPoint *)rr_state_view(game, game->module->secrets->known + cell.offset);
    const bool was_seen = (rr_mark_of(game, cell.offset) & RR_MARK_HAS_BEEN_KNOWN) != 0 && best.x != RR_NONE;
    if (was_seen && rr_random_below(random, 2) == 0 && seclusion(game, unit, best) >= 0)
        return best;
    RrLength furthest = -2;
    for (int32_t tried = 0, found = 0; tried < PLACES_TRIED && found < PLACES_COMPARED; tried++) {
        RrPoint at = {RR_NONE, 0};
        if (!guess_value(game, random, cell.field->type, (RrPattern){RR_NONE, 0}, &at))
            return at;
        const RrLength distance = seclusion(game, unit, at);
        found += distance >= 0;
        best = distance > furthest ? at : best;
        furthest = rr_max(furthest, distance);
    }
    return best;
}

/* That a hidden unit has come into play is no secret. */
static void guess_units(RrGame *game, const RrWord *in_play, RrRandom *random)
{
    for (RrUnit unit = 0; unit < game->module->families[RR_FAMILY_UNIT].count; unit++) {
        if (!rr_is_unseen(game, unit) || !rr_words_have(in_play, unit))
            continue;
        game->at[unit] = guess_place(game, unit, random);
        rr_words_remove(rr_state_at(game, game->module->layout.reserve), unit);
        rr_words_add(game->in_play, unit);
        rr_unit_moved(game, unit);
    }
}

/* ---- The whole game ---- */

void rr_guess_secrets(RrGame *copy, RrSide side, uint64_t luck)
{
    const RrSecretsInfo *secrets = copy->module->secrets;
    if (secrets == NULL)
        return;
    const RrSides viewers = side == RR_NONE ? RR_EVERY_SIDE : 1 << side;
    RrWord *in_play = rr_state_at(copy, secrets->real);
    memcpy(in_play, copy->in_play, (size_t)copy->module->set_words * sizeof *in_play);
    rr_forget_secrets(copy, viewers);

    RrRandom random = {luck};
    guess_units(copy, in_play, &random);
    for (int32_t i = 0; i < secrets->field_count; i++)
        guess_fields(copy, &secrets->fields[i], viewers, &random);
    rr_redeal(copy, viewers, &random);

    RrSecrecy *secrecy = rr_secrecy_in(copy);
    const RrSides waiting = secrecy->waiting;
    secrecy->viewers = secrecy->veils = secrecy->waiting = 0;
    rr_mark_changes(copy);
    secrecy->waiting = waiting;
    secrecy->guesses++;
    secrecy->guessers = viewers;
    random.state = rr_random_bits(&random);
    memcpy(secrecy->luck, &random, sizeof random);
}

bool rr_must_guess(const RrGame *game, int32_t *guesses, RrSides unaware)
{
    const RrSecrecy *secrecy = rr_secrecy(game);
    const bool is_stale = *guesses != secrecy->guesses;
    *guesses = secrecy->guesses;
    return is_stale && (unaware & secrecy->guessers) != 0;
}

RrPoint rr_guess_local(RrGame *game, RrPoint usual, RrType type, RrPattern range)
{
    RrSecrecy *secrecy = rr_secrecy_in(game);
    RrRandom random;
    memcpy(&random, secrecy->luck, sizeof random);
    guess_value(game, &random, type, range, &usual);
    memcpy(secrecy->luck, &random, sizeof random);
    return usual;
}
