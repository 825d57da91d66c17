/* An order knows nothing of the rules' options, so each is tried on a copy of the game to see what it does.
 */
#include "play/orders.h"

#include "core/run.h"
#include "play/legal_places.h"
#include "play/menu.h"
#include "play/typed.h"
#include "ramrod_battlefield.h"

#include <string.h>

enum { HALVINGS = 8 };

static const char *own_order(const RrOrderList *orders, int32_t family, RrMember member)
{
    for (size_t i = orders->count; i-- > 0;) {
        if (orders->items[i].family == family && orders->items[i].member == member)
            return orders->items[i].words;
    }
    return NULL;
}

const char *rr_order_for(const RrGame *game, const RrOrderList *orders, int32_t family, RrMember member)
{
    const RrMember *const parents = game->module->group_parents;
    const char *words = own_order(orders, family, member);
    if (words != NULL || family == RR_FAMILY_SIDE)
        return words;
    const bool is_unit = family == RR_FAMILY_UNIT;
    for (RrMember group = is_unit ? rr_get(game, family, member, RR_FIELD_GROUP).whole : member;
         words == NULL && group >= 0; group = parents != NULL ? parents[group] : RR_NONE)
        words = own_order(orders, RR_FAMILY_GROUP, group);
    const RrSide side = is_unit ? game->side[member] : rr_side_of_group(game, member);
    return words != NULL ? words : own_order(orders, RR_FAMILY_SIDE, side);
}

static bool says(const char *words, const char *word)
{
    char part[RR_LINE_SIZE];
    while (rr_next_part(&words, part)) {
        if (rr_match_name(part, word) == RR_MATCHES_WHOLE)
            return true;
    }
    return false;
}

static bool is_own_word(const char *part)
{
    return says(part, "hold") || says(part, "auto") || says(part, "ask");
}

static bool read_facing(const RrGame *game, RrUnit unit, const char *part, RrAngle *facing)
{
    int32_t number = 0;
    return !rr_typed_number(part, &number) && (rr_typed_turn(game, unit, part, facing) ||
                                               rr_typed_amount(game->module, RR_TYPE_ANGLE, part, facing));
}

static bool could_answer(const RrGame *game, RrType type, const char *part)
{
    RrUnit unit = game->module->declared_units - 1;
    while (unit >= 0 && !rr_is_on_table(game, unit))
        unit--;
    unit = unit >= 0 ? unit : RR_NONE;
    RrValue value;
    if (type.kind == RR_TYPE_POINT)
        return rr_typed_point(game, unit, part, &value.point);
    if (type.kind == RR_TYPE_ANGLE)
        return read_facing(game, unit, part, &value.whole);
    return rr_typed_value(game, type, part, &value) && value.whole != RR_NONE;
}

bool rr_check_order(const RrGame *game, const char *words, RrLine *complaint)
{
    const RrModule *const module = game->module;
    char part[RR_LINE_SIZE] = "";
    bool is_known = false;
    while (rr_next_part(&words, part)) {
        is_known = is_own_word(part);
        for (int32_t site = 1; !is_known && site < module->site_count; site++)
            is_known = module->sites[site].kind == RR_SITE_CHOICE &&
                       could_answer(game, module->sites[site].type, part);
        if (!is_known)
            break;
    }
    if (!is_known)
        rr_put(
            complaint,
            "\"%s\" answers no choice in these rules. An order is hold, auto or ask, or answers with commas "
            "between.",
            part);
    return is_known;
}

/* What an option leads to before its procedure ends, with the tactics making any further choices. */
typedef struct {
    RrGame *game;
    RrUnit unit;
    int32_t depth, choices;
    bool moves, offers_move, does_something;
} Trial;

static void watch(void *context, const RrGame *game, const RrEvent *event)
{
    Trial *const trial = context;
    const RrEventKind kind = event->kind;
    trial->depth += (kind == RR_EVENT_CALL) - (kind == RR_EVENT_RESULT);
    if (trial->depth < 0 || kind == RR_EVENT_TURN || kind == RR_EVENT_END)
        rr_escape(trial->game, RR_ESCAPED_AT_END);
    const bool is_further_choice = kind == RR_EVENT_CHOICE && trial->choices++ > 0;
    trial->does_something |=
        is_further_choice || kind == RR_EVENT_DICE || (kind == RR_EVENT_CHANGE && trial->depth == 0);
    if (trial->unit == RR_NONE)
        return;
    if (is_further_choice && game->module->sites[event->site].type.kind == RR_TYPE_POINT) {
        const RrPoint at = game->at[trial->unit];
        trial->offers_move = true;
        trial->moves |= event->value.point.x == at.x && event->value.point.y == at.y;
    }
    trial->moves |=
        event->member == trial->unit &&
        (kind == RR_EVENT_DEPARTURE ||
         (kind == RR_EVENT_CHANGE && event->family == RR_FAMILY_UNIT && event->index == RR_FIELD_AT));
}

typedef struct {
    const RrGame *game;
    RrGame *scratch;
    const char *words;
    RrUnit unit; /* RR_NONE unless it is on the table. */
    RrType type;
} Obeying;

static Trial try_option(const Obeying *obeying, RrValue option)
{
    RrGame *const scratch = obeying->scratch;
    Trial trial = {.game = scratch, .unit = obeying->unit};
    rr_game_copy(scratch, obeying->game);
    rr_seed_streams(scratch, 0, 0);
    rr_ask_for_dice(scratch, false);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(scratch, side, rr_default_player(scratch->module));
    rr_listen(scratch, watch, &trial);
    rr_answer(scratch, option);
    rr_resume(scratch);
    rr_listen(scratch, NULL, NULL);
    return trial;
}

typedef enum { WANTS_NO_MOVE, WANTS_MOVE, WANTS_NOTHING } Want;

/* The option that the tactics like best among those that do as is wanted. */
static bool find_option(const Obeying *obeying, Want want, RrValue *answer)
{
    const RrRequest *const request = &obeying->game->request;
    const RrOption *best = NULL;
    for (const RrOption *option = request->options; option < request->options + request->option_count;
         option++) {
        if (best != NULL && option->score <= best->score)
            continue;
        const Trial trial = try_option(obeying, (RrValue){.point = option->value.point});
        if (want == WANTS_MOVE      ? trial.offers_move && trial.moves
            : want == WANTS_NO_MOVE ? !trial.moves
                                    : !trial.does_something)
            best = option;
    }
    if (best != NULL)
        *answer = (RrValue){.point = best->value.point};
    return best != NULL;
}

static bool is_legal(const Obeying *obeying, RrValue answer)
{
    return rr_answer_refusal(obeying->game, obeying->scratch, answer) == NULL;
}

static bool find_destination(const Obeying *obeying, RrPoint *point)
{
    char part[RR_LINE_SIZE];
    for (const char *words = obeying->words; rr_next_part(&words, part);) {
        if (obeying->unit != RR_NONE && rr_typed_point(obeying->game, obeying->unit, part, point))
            return true;
    }
    return false;
}

/* As far along the straight way as the rules allow; false if that is nowhere. */
static bool go_toward(const Obeying *obeying, RrPoint goal, RrValue *answer)
{
    const RrPoint from = obeying->game->at[obeying->unit];
    bool has_moved = false;
    double reached = 0;
    for (int32_t i = 0; i <= HALVINGS && reached < 1; i++) {
        const double share = 1.0 / (1 << i);
        const RrPoint near = {(RrLength)(from.x + ((double)goal.x - from.x) * (reached + share)),
                              (RrLength)(from.y + ((double)goal.y - from.y) * (reached + share))};
        const RrValue tried = {.point = rr_snap(&obeying->game->module->grid, near)};
        if (!is_legal(obeying, tried))
            continue;
        reached += share;
        has_moved = i == 0 || tried.point.x != from.x || tried.point.y != from.y;
        *answer = tried;
    }
    return has_moved;
}

typedef enum { ORDER_IS_SILENT, ORDER_ANSWERS, ORDER_IS_BARRED } Saying;

/* A target that is not on offer bars nothing, since the choice may be of some other unit altogether. */
static Saying find_stated(const Obeying *obeying, RrValue *answer)
{
    const RrType type = obeying->type;
    Saying saying = ORDER_IS_SILENT;
    char part[RR_LINE_SIZE];
    for (const char *words = obeying->words; type.kind != RR_TYPE_POINT && rr_next_part(&words, part);) {
        *answer = (RrValue){.point = {0, 0}};
        if (type.kind == RR_TYPE_ANGLE ? !read_facing(obeying->game, obeying->unit, part, &answer->whole)
                                       : !rr_typed_value(obeying->game, type, part, answer))
            continue;
        if (is_own_word(part) &&
            rr_match_member(obeying->game, type.family, answer->whole, part) != RR_MATCHES_WHOLE)
            continue;
        if (is_legal(obeying, *answer))
            return ORDER_ANSWERS;
        if (!rr_is_of_family(type, RR_FAMILY_UNIT) && !is_own_word(part))
            saying = ORDER_IS_BARRED;
    }
    return saying;
}

static bool hold(const Obeying *obeying, RrValue *answer)
{
    const RrGame *const game = obeying->game;
    const RrTypeKind kind = obeying->type.kind;
    if (kind == RR_TYPE_POINT || kind == RR_TYPE_ANGLE) {
        *answer = (RrValue){.point = kind == RR_TYPE_POINT ? game->at[obeying->unit]
                                                           : (RrPoint){game->facing[obeying->unit], 0}};
        const bool is_move = kind == RR_TYPE_ANGLE || try_option(obeying, rr_advice(game)).moves;
        if (is_move && is_legal(obeying, *answer))
            return true;
    }
    /* Where every option is a move, the move may still be to where it stands. */
    return find_option(obeying, WANTS_NO_MOVE, answer) || find_option(obeying, WANTS_MOVE, answer);
}

static bool head_for(const Obeying *obeying, RrPoint goal, RrValue *answer)
{
    const RrGame *const game = obeying->game;
    const RrPoint from = game->at[obeying->unit];
    if (obeying->type.kind == RR_TYPE_POINT)
        return go_toward(obeying, goal, answer);
    if (from.x == goal.x && from.y == goal.y)
        return hold(obeying, answer);
    if (obeying->type.kind == RR_TYPE_ANGLE) {
        *answer = (RrValue){.point = {rr_bearing(game, (RrSpot){from, RR_NONE}, (RrSpot){goal, RR_NONE}), 0}};
        return is_legal(obeying, *answer);
    }
    return obeying->type.kind == RR_TYPE_MEMBER &&
           (find_option(obeying, WANTS_MOVE, answer) || hold(obeying, answer));
}

bool rr_answer_by_order(const RrGame *game, RrGame *scratch, const RrOrderList *orders, RrMember group,
                        RrValue *answer)
{
    const RrRequest *const request = &game->request;
    const RrUnit unit =
        request->unit != RR_NONE && game->side[request->unit] == request->side ? request->unit : RR_NONE;
    const bool is_for_group =
        unit == RR_NONE && group != RR_NONE && rr_side_of_group(game, group) == request->side;
    const char *const words = unit != RR_NONE ? rr_order_for(game, orders, RR_FAMILY_UNIT, unit)
                              : is_for_group  ? rr_order_for(game, orders, RR_FAMILY_GROUP, group)
                                              : rr_order_for(game, orders, RR_FAMILY_SIDE, request->side);
    if (words == NULL || request->needs_person)
        return false;
    const Obeying obeying = {game, scratch, words,
                             unit != RR_NONE && rr_is_on_table(game, unit) ? unit : RR_NONE,
                             game->module->sites[request->site].type};
    const Saying saying = find_stated(&obeying, answer);
    if (saying != ORDER_IS_SILENT)
        return saying == ORDER_ANSWERS;
    RrPoint goal;
    if (find_destination(&obeying, &goal))
        return head_for(&obeying, goal, answer);
    if (says(words, "ask"))
        return false;
    if (says(words, "hold") && obeying.unit != RR_NONE)
        return hold(&obeying, answer);
    if (!is_for_group || says(words, "auto") || !find_option(&obeying, WANTS_NOTHING, answer))
        *answer = rr_advice(game);
    return true;
}
