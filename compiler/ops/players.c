/* Turns the names after --players into a seat for each side. */
#include "ops/players.h"

#include "search/search.h"

#include <string.h>

static const char SEARCH_PREFIX[] = "search:";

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
    text_add(&known, allows_human ? "human, random, tactics, search" : "random, tactics, search");
    EACH (Tactics, tactics, rules->tactics)
        text_format(&known, ", \"%s\"", tactics->name.text);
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
    *seat = (RrSeat){.kind = RR_SEAT_SEARCH, .budget = (int32_t)budget};
    return true;
}

static bool read_seat(Compilation *c, const Ruleset *rules, const char *name, bool allows_human, RrSeat *seat)
{
    const char *key = name_key(c->arena, name);
    for (size_t i = 0; i < rules->tactics.count; i++) {
        if (strcmp(rules->tactics.items[i]->name.key, key) == 0) {
            *seat = (RrSeat){.kind = RR_SEAT_TACTICS, .tactics = (int32_t)i};
            return true;
        }
    }
    if (starts_with(key, SEARCH_PREFIX))
        return read_budget(c, key + strlen(SEARCH_PREFIX), seat);
    if (strcmp(key, "tactics") == 0) {
        *seat = default_seat(rules);
    } else if (strcmp(key, "random") == 0) {
        *seat = (RrSeat){.kind = RR_SEAT_RANDOM};
    } else if (strcmp(key, "search") == 0) {
        *seat = (RrSeat){.kind = RR_SEAT_SEARCH, .budget = RR_DEFAULT_BUDGET};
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
    for (size_t side = 0; side < RR_MAX_SIDES; side++)
        seats[side] = default_seat(rules);
    if (text == NULL)
        return true;
    StringList names = split_players(c->arena, text);
    if (names.count > 1 && !has_one_for_each_side(c, rules, names.count))
        return false;
    for (size_t side = 0; side < RR_MAX_SIDES; side++) {
        if (side >= names.count)
            seats[side] = seats[0];
        else if (!read_seat(c, rules, names.items[side], allows_human, &seats[side]))
            return false;
    }
    return true;
}

const char *seat_name(Arena *arena, const Ruleset *rules, RrSeat seat)
{
    if (seat.kind == RR_SEAT_TACTICS)
        return rules->tactics.items[seat.tactics]->name.text;
    if (seat.kind == RR_SEAT_SEARCH)
        return seat.budget == RR_DEFAULT_BUDGET ? "search" : arena_format(arena, "search:%d", seat.budget);
    return seat.kind == RR_SEAT_HUMAN ? "human" : "random";
}

bool has_seat(const RrSeat seats[RR_MAX_SIDES], RrSeatKind kind)
{
    for (size_t side = 0; side < RR_MAX_SIDES; side++) {
        if (seats[side].kind == kind)
            return true;
    }
    return false;
}
