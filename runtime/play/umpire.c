/* Names may have spaces, so each is the longest run of words that leaves something sensible after it. */
#include "play/umpire.h"

#include "game/owned_game.h"
#include "play/orders.h"
#include "play/typed.h"
#include "ramrod_battlefield.h"
#include "ramrod_plans.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const RrGame *game;
    const RrCompany *company;
    StringList *steps;
    RrLine *complaint;
} Reader;

/* The one unit, group or side that the text fits best; with `has_areas`, it may be an area too. */
static bool find_subject(const RrGame *game, const char *text, bool has_areas, RrOrder *subject)
{
    RrBestMatch best = {0};
    for (int32_t family = RR_FAMILY_UNIT; family <= (has_areas ? RR_FAMILY_AREA : RR_FAMILY_GROUP);
         family++) {
        for (RrMember member = 0; member < rr_named_members(game->module, family); member++)
            rr_consider_match(&best, rr_match_member(game, family, member, text),
                              member * RR_BUILT_IN_FAMILIES + family);
    }
    *subject =
        (RrOrder){.family = best.value % RR_BUILT_IN_FAMILIES, .member = best.value / RR_BUILT_IN_FAMILIES};
    return best.count == 1;
}

static void complain_of_name(const Reader *reader, const char *name)
{
    rr_put(reader->complaint,
           "\"%s\" is not the name of just one unit, group or side. Type units for their tags.", name);
}

/* ---- Orders ---- */

static RrSide side_of(const RrGame *game, RrOrder subject)
{
    if (subject.family == RR_FAMILY_SIDE)
        return subject.member;
    return subject.family == RR_FAMILY_UNIT ? game->side[subject.member]
                                            : rr_side_of_group(game, subject.member);
}

static RrSide side_asked(const Reader *reader)
{
    const RrGame *const game = reader->game;
    if (game->waiting && game->request.kind == RR_REQUEST_CHOICE)
        return game->request.side;
    rr_put(reader->complaint, "No side is choosing now, so name one, as in: %s: hold",
           rr_name_or_null(game, RR_FAMILY_SIDE, 0));
    return RR_NONE;
}

static bool add_subject(const Reader *reader, const char *name, RrOrderList *subjects)
{
    const RrGame *const game = reader->game;
    RrOrder subject = {.family = RR_FAMILY_SIDE};
    if (rr_match_name(name, "the rest") == RR_MATCHES_WHOLE ||
        rr_match_name(name, "rest") == RR_MATCHES_WHOLE)
        subject.member = side_asked(reader);
    else if (!find_subject(game, name, false, &subject))
        complain_of_name(reader, name);
    if (reader->complaint->length > 0)
        return false;
    const RrSide side = side_of(game, subject);
    if (side == RR_NONE || !reader->company->is_human[side]) {
        rr_put_member(reader->complaint, game, subject.family, subject.member);
        rr_put(reader->complaint, " is not yours to order.");
        return false;
    }
    PUSH(reader->arena, *subjects, subject);
    return true;
}

/* "follow the plan", with any name after it; or NULL. */
static const char *plan_named(const char *words)
{
    const char *const name = rr_after_words(words, "follow the plan");
    return name != NULL ? name : rr_after_words(words, "plan");
}

static int32_t find_plan(const Reader *reader, RrSide side, const char *name)
{
    const RrModule *const module = reader->game->module;
    RrBestMatch best = {0};
    for (int32_t i = 0; i < module->plan_count; i++) {
        if (module->plans[i].side == side)
            rr_consider_match(&best, rr_match_name(name, module->plans[i].name), i);
    }
    int32_t plan = best.count == 1 ? best.value : RR_NONE;
    if (name[0] == '\0' && rr_first_plan(module, side) != RR_NONE) {
        plan = ((const RrSidePlan *)rr_state_view(reader->game, module->side_plans))[side].plan;
        plan = plan != RR_NONE ? plan : rr_first_plan(module, side);
    }
    if (plan == RR_NONE)
        rr_put(reader->complaint,
               "There is no %splan for %s. To leave them to the tactics, type: the rest auto",
               name[0] != '\0' ? "such " : "", rr_name_or_null(reader->game, RR_FAMILY_SIDE, side));
    return plan;
}

static void read_order(const Reader *reader, const char *names, const char *words)
{
    const RrGame *const game = reader->game;
    RrOrderList subjects = {0};
    char name[RR_LINE_SIZE];
    while (rr_next_part(&names, name)) {
        if (!add_subject(reader, name, &subjects))
            return;
    }
    const char *const plan_name = plan_named(words);
    if (subjects.count == 0)
        rr_put(reader->complaint, "Say whom the order is for, as in: the rest: hold");
    if (subjects.count == 0 || (plan_name == NULL && !rr_check_order(game, words, reader->complaint)))
        return;
    Text step = {.arena = reader->arena};
    rr_write_order(&step, game->module, &subjects, plan_name != NULL ? "auto" : words);
    PUSH(reader->arena, *reader->steps, text_string(&step));
    for (size_t i = 0; plan_name != NULL && i < subjects.count; i++) {
        const RrOrder subject = subjects.items[i];
        const RrSide side = side_of(game, subject);
        const int32_t plan = find_plan(reader, side, plan_name);
        if (plan == RR_NONE)
            return;
        step = (Text){.arena = reader->arena};
        rr_write_plan(&step, game->module, side, plan);
        PUSH(reader->arena, *reader->steps, text_string(&step));
    }
}

/* ---- Corrections ---- */

static void add_correction(const Reader *reader, RrCorrection correction)
{
    RrGame *const copy = rr_game_in(reader->arena, reader->game->module);
    rr_game_copy(copy, reader->game);
    const char *refusal = rr_correct(copy, &correction);
    rr_ask_for_dice(copy, true);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(copy, side, RR_PLAYER_CALLER);
    if (refusal == NULL && copy->waiting && rr_resume(copy) == RR_FAILED)
        refusal = copy->error.message;
    if (refusal != NULL) {
        rr_put(reader->complaint, "That cannot be done: %s.", refusal);
        return;
    }
    Text step = {.arena = reader->arena};
    rr_write_correction(&step, copy->module, &correction);
    PUSH(reader->arena, *reader->steps, text_string(&step));
}

/* "to 3" and "3" give the value, and "+1" and "-1" change it. */
static bool read_new_value(const RrGame *game, const char *text, RrCorrection *correction)
{
    const RrType type = game->module->families[correction->family].fields[correction->index].type;
    const char *const stated = rr_after_words(text, "to");
    RrValue *const value = &correction->value;
    if (type.kind == RR_TYPE_POINT && correction->family == RR_FAMILY_UNIT &&
        rr_typed_point(game, correction->member, stated != NULL ? stated : text, &value->point))
        return true;
    if (stated != NULL || !rr_is_amount(type.kind) || (text[0] != '+' && text[0] != '-'))
        return rr_typed_value(game, type, stated != NULL ? stated : text, value);
    const int32_t old = rr_get(game, correction->family, correction->member, correction->index).whole;
    if (old == RR_NONE || !rr_typed_amount(game->module, type.kind, text + (text[0] == '+'), &value->whole))
        return false;
    const int64_t sum = (int64_t)old + value->whole;
    value->whole = (int32_t)sum;
    return sum >= -RR_LARGEST && sum <= RR_LARGEST;
}

/* False if the text starts with no field of that owner. */
static bool read_field(const Reader *reader, RrOrder owner, const char *text)
{
    const RrFamilyInfo *const family = &reader->game->module->families[owner.family];
    char name[RR_LINE_SIZE];
    for (const char *rest = NULL; rr_next_split(text, name, &rest);) {
        for (int32_t i = 0; i < family->field_count; i++) {
            if (rr_match_name(name, family->fields[i].name) != RR_MATCHES_WHOLE)
                continue;
            RrCorrection correction = {RR_CORRECT_FIELD, owner.family, owner.member, i, {.point = {0, 0}}};
            if (!rr_is_typable(family->fields[i].type))
                rr_put(reader->complaint, "A field of that kind cannot be corrected.");
            else if (!read_new_value(reader->game, rest, &correction))
                rr_put(reader->complaint, "\"%s\" is not a value that %s can have.", rest, name);
            else
                add_correction(reader, correction);
            return true;
        }
    }
    return false;
}

static void read_setting(const Reader *reader, const char *text)
{
    char name[RR_LINE_SIZE];
    RrOrder owner;
    for (const char *rest = NULL; rr_next_split(text, name, &rest);) {
        if (find_subject(reader->game, name, true, &owner) && read_field(reader, owner, rest))
            return;
    }
    if (!read_field(reader, (RrOrder){.family = RR_FAMILY_GAME}, text))
        rr_put(reader->complaint,
               "Type set, a unit, a field and its value. Type units NAME for a unit's fields.");
}

static void read_special(const Reader *reader, const char *text, bool has)
{
    const RrModule *const module = reader->game->module;
    char name[RR_LINE_SIZE];
    for (const char *rest = NULL; rr_next_split(text, name, &rest);) {
        const RrUnit unit = rr_typed_member(reader->game, RR_FAMILY_UNIT, name);
        RrBestMatch best = {0};
        for (int32_t i = 0; unit != RR_NONE && i < module->special_count; i++)
            rr_consider_match(&best, rr_match_name(rest, module->specials[i].name), i);
        if (best.count == 1) {
            add_correction(
                reader, (RrCorrection){RR_CORRECT_SPECIAL, RR_FAMILY_UNIT, unit, best.value, {.whole = has}});
            return;
        }
    }
    rr_put(reader->complaint, "Type %s, a unit, and the name of a special.", has ? "give" : "take");
}

static void read_presence(const Reader *reader, const char *name, RrCorrectionKind kind)
{
    const RrUnit unit = rr_typed_member(reader->game, RR_FAMILY_UNIT, name);
    if (unit == RR_NONE)
        rr_put(reader->complaint, "That is not the name of one unit. Type units for the list.");
    else
        add_correction(reader, (RrCorrection){.kind = kind, .family = RR_FAMILY_UNIT, .member = unit});
}

static bool read_correction(const Reader *reader, const char *text)
{
    if (rr_after_words(text, "set") != NULL)
        read_setting(reader, rr_after_words(text, "set"));
    else if (rr_after_words(text, "give") != NULL)
        read_special(reader, rr_after_words(text, "give"), true);
    else if (rr_after_words(text, "take") != NULL)
        read_special(reader, rr_after_words(text, "take"), false);
    else if (rr_after_words(text, "remove") != NULL)
        read_presence(reader, rr_after_words(text, "remove"), RR_CORRECT_REMOVE);
    else if (rr_after_words(text, "restore") != NULL)
        read_presence(reader, rr_after_words(text, "restore"), RR_CORRECT_RESTORE);
    else
        return false;
    return true;
}

bool rr_read_umpire_entry(Arena *arena, const RrGame *game, const RrCompany *company, const char *text,
                          StringList *steps, RrLine *complaint)
{
    const Reader reader = {arena, game, company, steps, complaint};
    const char *const colon = strrchr(text, ':');
    /* A step is one line of the record. */
    if (strlen(text) >= RR_LINE_SIZE || strpbrk(text, "\n\r") != NULL)
        return false;
    if (colon != NULL)
        read_order(&reader, arena_copy(arena, text, (size_t)(colon - text)),
                   colon + 1 + strspn(colon + 1, " "));
    else if (rr_after_words(text, "the rest") != NULL)
        read_order(&reader, "the rest", rr_after_words(text, "the rest"));
    else if (rr_after_words(text, "follow the plan") != NULL)
        read_order(&reader, "the rest", text);
    else
        return read_correction(&reader, text);
    return true;
}
