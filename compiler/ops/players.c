/* Turns the names after --players into a seat for each side. */
#include "ops/players.h"

#include <string.h>

static RrSeat default_seat(const Ruleset *rules)
{
    return (RrSeat){.kind = rules->tactics.count > 0 ? RR_SEAT_TACTICS : RR_SEAT_RANDOM};
}

StringList split_players(Arena *arena, const char *text)
{
    StringList names = {0};
    do {
        Text name = {.arena = arena};
        text += strspn(text, " ");
        for (bool quoted = false; *text != '\0' && (quoted || *text != ','); text++) {
            if (quoted && text[0] == '"' && text[1] == '"')
                text_add_bytes(&name, text++, 1);
            else if (*text == '"')
                quoted = !quoted;
            else
                text_add_bytes(&name, text, 1);
        }
        while (name.length > 0 && name.bytes[name.length - 1] == ' ')
            name.length--;
        PUSH(arena, names, arena_copy(arena, text_string(&name), name.length));
    } while (*text++ == ',');
    return names;
}

static void report_unknown_player(Compilation *c, const Ruleset *rules, const char *name, bool allows_human)
{
    Text known = {.arena = c->arena};
    text_add(&known,
             allows_human ? "human, random, tactics, search, unaided" : "random, tactics, search, unaided");
    EACH (Tactics, tactics, rules->tactics)
        text_format(&known, ", \"%s\"", tactics->name.text);
    EACH (Plan, plan, rules->plans)
        text_format(&known, ", \"%s\"", plan->name.text);
    add_hint(c, report_error(c, (Span){0}, "there is no player called \"%s\"", name), "the players are %s",
             text_string(&known));
}

static bool read_budget(Compilation *c, const char *digits, RrSeat *seat)
{
    uint64_t budget = 0;
    if (!parse_whole_number(digits, &budget) || budget < 1 || budget > RR_LARGEST_BUDGET) {
        add_hint(c,
                 report_error(c, (Span){0}, "the budget of search is a whole number from 1 to %d, not \"%s\"",
                              RR_LARGEST_BUDGET, digits),
                 "search:500 plays about 500 trial games for each choice");
        return false;
    }
    seat->budget = (int32_t)budget;
    return true;
}

/* Whether it is that word, with or without a budget. */
static bool names_searcher(const char *key, const char *word)
{
    return starts_with(key, word) && (key[strlen(word)] == '\0' || key[strlen(word)] == ':');
}

static bool read_player(Compilation *c, const Ruleset *rules, const char *name, bool allows_human,
                        RrSeat *seat)
{
    const char *key = name_key(c->arena, name);
    for (size_t i = 0; i < rules->tactics.count; i++) {
        if (strcmp(rules->tactics.items[i]->name.key, key) == 0) {
            *seat = (RrSeat){.kind = RR_SEAT_TACTICS, .tactics = (int32_t)i};
            return true;
        }
    }
    const bool is_unaided = names_searcher(key, "unaided");
    if (is_unaided || names_searcher(key, "search")) {
        *seat = (RrSeat){.kind = RR_SEAT_SEARCH, .budget = RR_DEFAULT_BUDGET, .is_unaided = is_unaided};
        return strchr(key, ':') == NULL || read_budget(c, strchr(key, ':') + 1, seat);
    }
    if (strcmp(key, "tactics") == 0) {
        *seat = default_seat(rules);
    } else if (strcmp(key, "random") == 0) {
        *seat = (RrSeat){.kind = RR_SEAT_RANDOM};
    } else if (strcmp(key, "human") == 0 && allows_human) {
        *seat = (RrSeat){.kind = RR_SEAT_HUMAN};
    } else if (strcmp(key, "human") == 0) {
        add_hint(c, report_error(c, (Span){0}, "only computer players can play this many games"),
                 "ramrod play takes a human player");
        return false;
    } else {
        report_unknown_player(c, rules, name, allows_human);
        return false;
    }
    return true;
}

/* The first plan of a side, or of a name, or of both; RR_NONE if there is none. */
static int32_t find_plan(const Ruleset *rules, const Member *side, const char *key)
{
    for (size_t i = 0; i < rules->plans.count; i++) {
        const Plan *const plan = rules->plans.items[i];
        if ((side == NULL || plan->side == side) && (key == NULL || strcmp(plan->name.key, key) == 0))
            return (int32_t)i;
    }
    return RR_NONE;
}

static int32_t first_plan(const Ruleset *rules, size_t side)
{
    const MemberList *const sides = &family_of(rules, RR_FAMILY_SIDE)->members;
    return side < sides->count ? find_plan(rules, sides->items[side], NULL) : RR_NONE;
}

/* Where a name such as "search+Left hook" divides: before what is a plan's name or "none". */
static const char *find_plan_part(Arena *arena, const Ruleset *rules, const char *name)
{
    for (const char *part = name; rules->plans.count > 0 && part != NULL;) {
        const char *const key = name_key(arena, part + strspn(part, " "));
        if (find_plan(rules, NULL, key) != RR_NONE || (part != name && strcmp(key, "none") == 0))
            return part;
        part = strchr(part, '+');
        part = part != NULL ? part + 1 : NULL;
    }
    return NULL;
}

/* A name that is `for_all` sides leaves those whose plan it is not to their first. */
static bool read_seat(Compilation *c, const Ruleset *rules, const char *name, size_t side, bool for_all,
                      bool allows_human, RrSeat *seat)
{
    const char *const part = find_plan_part(c->arena, rules, name);
    size_t length = part == NULL ? strlen(name) : part == name ? 0 : (size_t)(part - name) - 1;
    while (length > 0 && name[length - 1] == ' ')
        length--;
    const char *const player = part == name ? "tactics" : arena_copy(c->arena, name, length);
    if (!read_player(c, rules, player, allows_human, seat))
        return false;
    const bool has_own_mind =
        seat->kind == RR_SEAT_HUMAN || seat->is_unaided ||
        (seat->kind == RR_SEAT_RANDOM && strcmp(name_key(c->arena, player), "random") == 0);
    seat->plan = has_own_mind ? RR_NONE : first_plan(rules, side);
    if (part == NULL)
        return true;
    const int32_t wanted = find_plan(rules, NULL, name_key(c->arena, part + strspn(part, " ")));
    const Plan *const plan = wanted == RR_NONE ? NULL : rules->plans.items[wanted];
    if (plan == NULL || (size_t)plan->side->index == side) {
        seat->shuns_plan = plan == NULL && seat->plan != RR_NONE && seat->kind != RR_SEAT_RANDOM;
        seat->plan = seat->kind == RR_SEAT_HUMAN || seat->is_unaided ? RR_NONE : wanted;
        seat->keeps_plan = seat->kind == RR_SEAT_SEARCH;
    } else if (!for_all) {
        add_hint(c,
                 report_error(c, (Span){0}, "\"%s\" is a plan for %s, not for %s", plan->name.text,
                              plan->side->name.text,
                              family_of(rules, RR_FAMILY_SIDE)->members.items[side]->name.text),
                 "name the players in the order of the sides");
        return false;
    }
    return true;
}

static bool has_one_for_each_side(Compilation *c, const Ruleset *rules, size_t players)
{
    Text sides = {.arena = c->arena};
    size_t count = 0;
    EACH (Member, side, family_of(rules, RR_FAMILY_SIDE)->members) {
        if (!side->is_spare)
            text_format(&sides, "%s%s", count++ > 0 ? ", " : "", side->name.text);
    }
    if (players == count)
        return true;
    add_hint(c,
             report_error(c, (Span){0}, "--players names %zu players, and the scenario has %zu side%s",
                          players, count, count == 1 ? "" : "s"),
             "give one for all, or one for each in this order: %s", text_string(&sides));
    return false;
}

bool read_players(Compilation *c, const Ruleset *rules, const char *text, bool allows_human,
                  RrSeat seats[RR_MAX_SIDES])
{
    for (size_t side = 0; side < RR_MAX_SIDES; side++) {
        seats[side] = default_seat(rules);
        seats[side].plan = first_plan(rules, side);
    }
    if (text == NULL)
        return true;
    StringList names = split_players(c->arena, text);
    if (names.count > 1 && !has_one_for_each_side(c, rules, names.count))
        return false;
    for (size_t side = 0; side < RR_MAX_SIDES; side++) {
        const bool for_all = names.count == 1 || side >= names.count;
        if (!read_seat(c, rules, names.items[for_all ? 0 : side], side, for_all, allows_human, &seats[side]))
            return false;
    }
    return true;
}

static const char *player_name(Arena *arena, const Ruleset *rules, RrSeat seat)
{
    if (seat.kind == RR_SEAT_TACTICS)
        return rules->tactics.items[seat.tactics]->name.text;
    const char *const searcher = seat.is_unaided ? "unaided" : "search";
    if (seat.kind == RR_SEAT_SEARCH)
        return seat.budget == RR_DEFAULT_BUDGET ? searcher
                                                : arena_format(arena, "%s:%d", searcher, seat.budget);
    return seat.kind == RR_SEAT_HUMAN ? "human" : "random";
}

const char *seat_name(Arena *arena, const Ruleset *rules, RrSeat seat)
{
    const char *const player = player_name(arena, rules, seat);
    if (seat.plan == RR_NONE || rules->plans.count == 0)
        return seat.shuns_plan ? arena_format(arena, "%s+none", player) : player;
    const Plan *const plan = rules->plans.items[seat.plan];
    if (seat.kind == default_seat(rules).kind && seat.tactics == 0)
        return plan->name.text;
    const bool goes_without_saying =
        seat.kind != RR_SEAT_RANDOM && !seat.keeps_plan && seat.plan == find_plan(rules, plan->side, NULL);
    return goes_without_saying ? player : arena_format(arena, "%s+%s", player, plan->name.text);
}

bool has_seat(const RrSeat seats[RR_MAX_SIDES], RrSeatKind kind)
{
    for (size_t side = 0; side < RR_MAX_SIDES; side++) {
        if (seats[side].kind == kind)
            return true;
    }
    return false;
}
