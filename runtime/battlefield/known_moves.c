/* A move is known by a hash of all that bears on it. The rules may answer by anything in the game, so they
 * are asked the same questions again, and the move is taken as known only if they give the same answers. */
#include "battlefield/known_moves.h"

#include "battlefield/sift.h"

#include <stdlib.h>

enum { KNOWN_MOVE_BITS = 11 };

struct KnownMove {
    uint64_t situation;
    RrPoint end;
    Rulings rulings;
};

static inline uint64_t hashed(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
}

static inline uint64_t hashed_pair(uint64_t hash, int32_t first, int32_t second)
{
    return hashed(hash, bits_of_point((RrPoint){first, second}));
}

/* These are added up, so that none waits for the one before. */
static inline uint64_t hash_of_placing(const RrGame *game, RrUnit unit)
{
    const uint64_t shape =
        hashed_pair(bits_of_point((RrPoint){unit, game->facing[unit]}) * 0xbf58476d1ce4e5b9U,
                    game->base[unit].width, game->base[unit].depth);
    return hashed(shape, bits_of_point(game->at[unit]));
}

static uint64_t hashed_ground(uint64_t hash, Going *going)
{
    const RrGame *game = going->game;
    hash = hashed_pair(hash, game->core->board.width, game->core->board.depth);
    for (int32_t word = 0; word < game->battlefield->area_words; word++)
        hash = hashed(hash, game->areas[word]);
    for (RrWord left = going->asked; left != 0;)
        hash = hashed(hash, (uint32_t)going->costs[take_first(&left, 0)]);
    return hash;
}

/* A point meets nobody. */
static uint64_t hashed_neighbours(uint64_t hash, const RrGame *game, RrUnit unit, double longest_move)
{
    const double reach = base_reach(game->base[unit]);
    if (reach == 0)
        return hash;
    UnitSift sift;
    sift_units(&sift, game, box_around(vector_of(game->at[unit]), longest_move + reach + CONTACT));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord near = units_near(&sift, word, word_without(game->in_play, word, unit)); near != 0;) {
            const RrUnit other = take_first(&near, word);
            hash += takes_up_room(game, other) ? hash_of_placing(game, other) : 0;
        }
    }
    return hash;
}

/* Never 0, which an empty place has. */
static uint64_t situation_of(Going *going, MovePurpose purpose)
{
    /* This asks about every terrain. */
    const double longest_move = (double)purpose.allowance * OPEN_GROUND_COST / rr_cheapest_cost(going);
    const uint64_t hash =
        hashed_pair(hashed(1, bits_of_point(purpose.goal)), purpose.allowance, purpose.manner);
    return hashed_neighbours(hashed_ground(hashed(hash, hash_of_placing(going->game, going->unit)), going),
                             going->game, going->unit, greater(longest_move, 0)) |
           1;
}

/* It stops at the first that differs, and so asks nothing that the finder would not. */
static bool are_upheld(const Going *going, const Rulings *rulings)
{
    for (const Ruling *ruling = rulings->items; ruling < rulings->items + rulings->count; ruling++) {
        if (rr_ruling_on(going, ruling->question, ruling->subject) != ruling->allows)
            return false;
    }
    return true;
}

RrPoint rr_recall_move(RrGame *game, RrUnit unit, MovePurpose purpose, MoveFinder *find)
{
    Rulings rulings = {0};
    Going going;
    start_going(&going, game, unit);
    going.rulings = &rulings;
    const uint64_t situation = situation_of(&going, purpose);
    /* Many a game is made only to be looked at. One with no room for this is only slower. */
    RrBattlefield *field = game->battlefield;
    if (field->known_moves == NULL)
        field->known_moves = calloc(1 << KNOWN_MOVE_BITS, sizeof(KnownMove));
    if (field->known_moves == NULL)
        return find(&going, purpose);
    KnownMove *known = &field->known_moves[situation >> (64 - KNOWN_MOVE_BITS)];
    if (known->situation == situation && are_upheld(&going, &known->rulings))
        return known->end;
    const RrPoint end = find(&going, purpose);
    if (rulings.count < MOST_RULINGS)
        *known = (KnownMove){situation, end, rulings};
    return end;
}
