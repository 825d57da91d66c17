/* A request's key is its kind, and then all that decides the chances of its answers. */
#include "odds/requests.h"

#include <string.h>

enum { LONGEST_DICE_KEY = 34 + 2 * (RR_MAX_REROLLS + RR_MAX_TALLIES) };

static int32_t *put_wide(int32_t *key, int64_t value)
{
    memcpy(key, &value, sizeof value);
    return key + 2;
}

static int32_t *put_patterns(int32_t *key, const RrPattern *patterns, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        *key++ = patterns[i].low;
        *key++ = patterns[i].high;
    }
    return key;
}

static bool changes_nothing(const RrAdjustment *adjustment)
{
    return adjustment->set_by == 0 && adjustment->sum == 0 &&
           adjustment->numerator == adjustment->denominator && adjustment->least == RR_NONE &&
           adjustment->most == RR_NONE;
}

static int32_t *put_adjustment(int32_t *key, const RrAdjustment *adjustment)
{
    if (changes_nothing(adjustment))
        return key;
    key = put_wide(put_wide(put_wide(key, adjustment->sum), adjustment->numerator), adjustment->denominator);
    *key++ = adjustment->set_by != 0 ? adjustment->set : RR_NONE;
    *key++ = adjustment->least;
    *key++ = adjustment->most;
    *key++ = adjustment->rounds_up && !adjustment->rounds_down;
    return key;
}

/* Only the fields that the flags make relevant have been filled in. The count comes last, so that the rest
 * is the key of the pool. */
static int32_t *put_dice(int32_t *key, const RrThrow *dice)
{
    int32_t failures = dice->counts ? dice->reroll_failures | dice->reroll_successes << 1 : 0;
    *key++ = dice->die;
    *key++ = (int32_t)dice->keep | dice->counts << 2 | dice->wants_natural << 3 | failures << 4 |
             dice->has_no_total << 6 | dice->has_naturals << 7 | dice->reroll_count << 8 |
             dice->tally_count << 16;
    if (dice->keep != RR_KEEP_ALL)
        *key++ = dice->kept;
    key = put_patterns(key, dice->rerolls, dice->reroll_count);
    key = put_patterns(key, dice->tallies, dice->tally_count);
    *key++ = dice->most_explosions << 1 | dice->explodes_highest;
    if (dice->most_explosions > 0)
        key = put_patterns(key, &dice->exploding, 1);
    if (dice->has_naturals)
        key = put_patterns(put_patterns(key, &dice->succeeding, 1), &dice->failing, 1);
    /* Neither is over RR_MAX_DICE. */
    *key++ = dice->some_failures << 16 | dice->some_successes;
    if (dice->counts)
        key = put_adjustment(put_patterns(key, &dice->needs, 1), &dice->adjustment);
    *key++ = dice->count;
    return key;
}

int32_t best_options(const RrGame *game, int32_t *values)
{
    const RrRequest *request = &game->request;
    bool are_points = game->module->sites[request->site].type.kind == RR_TYPE_POINT;
    int32_t best = INT32_MIN;
    for (int32_t i = 0; i < request->option_count; i++)
        best = request->options[i].score > best ? request->options[i].score : best;
    int32_t count = 0;
    for (int32_t i = 0; i < request->option_count; i++) {
        if (request->options[i].score != best)
            continue;
        *values++ = request->options[i].value.whole;
        *values++ = are_points ? request->options[i].value.point.y : 0;
        count++;
    }
    return count;
}

static size_t write_key(Requests *requests, const RrGame *game)
{
    const RrRequest *request = &game->request;
    size_t length = 0;
    if (request->kind == RR_REQUEST_DICE) {
        WORK_RESERVE(requests->work, requests->key, requests->key_capacity, LONGEST_DICE_KEY);
        length = (size_t)(put_dice(requests->key + 1, &request->dice) - requests->key);
    } else if (request->kind == RR_REQUEST_CARD) {
        size_t cards = (size_t)game->module->families[game->module->sites[request->site].type.family].count;
        length = 1 + cards;
        WORK_RESERVE(requests->work, requests->key, requests->key_capacity, length);
        memcpy(requests->key + 1, request->copies, cards * sizeof *request->copies);
    } else {
        WORK_RESERVE(requests->work, requests->key, requests->key_capacity,
                     1 + 2 * (size_t)request->option_count);
        length = 1 + 2 * (size_t)best_options(game, requests->key + 1);
    }
    requests->key[0] = (int32_t)request->kind;
    return length;
}

static Pool *find_pool(Requests *requests, const RrModule *module, const RrThrow *dice, size_t key_length)
{
    size_t known = requests->pool_keys.count;
    uint32_t number = tuples_intern(requests->work, &requests->pool_keys, requests->key, key_length - 1);
    if (number == known) {
        if (known == requests->pool_capacity)
            requests->pools = work_grow(requests->work, requests->pools, &requests->pool_capacity, known + 1,
                                        sizeof(Pool *));
        requests->pools[number] = work_alloc(requests->work, 1, sizeof(Pool));
        *requests->pools[number] = (Pool){.module = module, .dice = *dice};
    }
    return requests->pools[number];
}

const Distribution *requests_throw(Requests *requests, const RrModule *module, const RrThrow *dice)
{
    WORK_RESERVE(requests->work, requests->key, requests->key_capacity, LONGEST_DICE_KEY);
    requests->key[0] = RR_REQUEST_DICE;
    const size_t length = (size_t)(put_dice(requests->key + 1, dice) - requests->key);
    return pool_distribution(requests->work, find_pool(requests, module, dice, length), dice->count);
}

uint32_t requests_intern(Requests *requests, const RrGame *game)
{
    size_t length = write_key(requests, game);
    size_t known = requests->keys.count;
    if (known > 0 && tuple_length(&requests->keys, requests->last) == length &&
        same_words(tuple_words(&requests->keys, requests->last), requests->key, length))
        return requests->last;
    requests->last = tuples_intern(requests->work, &requests->keys, requests->key, length);
    if (requests->last == known) {
        Request request = {.kind = game->request.kind};
        if (request.kind == RR_REQUEST_DICE) {
            request.pool = find_pool(requests, game->module, &game->request.dice, length);
            request.count = game->request.dice.count;
        }
        WORK_RESERVE(requests->work, requests->items, requests->capacity, known + 1);
        requests->items[known] = request;
    }
    return requests->last;
}

static const Distribution *cards_or_options(Requests *requests, uint32_t number)
{
    Work *work = requests->work;
    const int32_t *words = tuple_words(&requests->keys, number) + 1;
    size_t length = tuple_length(&requests->keys, number) - 1;
    RowCounts counts = {.width = 2};
    if (requests->items[number].kind == RR_REQUEST_CARD) {
        for (size_t card = 0; card < length; card++)
            if (words[card] > 0)
                mpz_set_si(counts_entry(work, &counts, (int32_t[]){(int32_t)card, 0}), words[card]);
    } else {
        for (size_t i = 0; i < length; i += 2) {
            mpz_ptr ways = counts_entry(work, &counts, words + i);
            mpz_add_ui(ways, ways, 1);
        }
    }
    Distribution *distribution = work_alloc(work, 1, sizeof *distribution);
    *distribution = distribution_from_counts(work, &counts);
    return distribution;
}

Request requests_get(Requests *requests, uint32_t number)
{
    Request *request = &requests->items[number];
    if (request->distribution == NULL)
        request->distribution = request->kind == RR_REQUEST_DICE
                                    ? pool_distribution(requests->work, request->pool, request->count)
                                    : cards_or_options(requests, number);
    return *request;
}
