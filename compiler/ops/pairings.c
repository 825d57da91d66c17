/* Lists what each side is to try, and seats one combination of them. */
#include "ops/pairings.h"

#include "ops/players.h"

#include <string.h>

static StringList plans_of(Arena *arena, const Ruleset *rules, const Member *side)
{
    StringList names = {0};
    EACH (const Plan, plan, rules->plans) {
        if (plan->side == side)
            PUSH(arena, names, arena_text(arena, plan->name.text));
    }
    if (names.count == 0)
        PUSH(arena, names, "none");
    return names;
}

static StringList skills(Arena *arena, const char *search)
{
    StringList names = {0};
    PUSH(arena, names, "random");
    PUSH(arena, names, "tactics");
    PUSH(arena, names, search != NULL ? split_players(arena, search).items[0] : "search");
    return names;
}

static bool names_one_search(Compilation *c, const Ruleset *rules, const char *players)
{
    RrSeat seats[RR_MAX_SIDES];
    if (!read_players(c, rules, players, false, seats))
        return false;
    if (split_players(c->arena, players).count == 1 && seats[0].kind == RR_SEAT_SEARCH)
        return true;
    add_hint(c, report_error(c, (Span){0}, "--skill picks the players itself"),
             "--players may only say how hard it searches, as in: --players search:50");
    return false;
}

bool list_pairings(Compilation *c, const Ruleset *rules, StudyKind kind, const char *players, Sweep *sweep)
{
    if (kind == STUDY_OF_SKILL && players != NULL && !names_one_search(c, rules, players))
        return false;
    EACH (const Member, side, family_of(rules, RR_FAMILY_SIDE)->members) {
        if (!side->is_spare && !add_to_sweep(c, sweep, arena_text(c->arena, side->name.text),
                                             kind == STUDY_OF_PLANS ? plans_of(c->arena, rules, side)
                                                                    : skills(c->arena, players)))
            return false;
    }
    if (sweep->combinations > 1)
        return true;
    add_hint(c, report_error(c, (Span){0}, "there is nothing to compare, since no side has two plans"),
             "write them as in: plan \"Charge\" for SIDE { all: attack ENEMY }");
    return false;
}

/* As split_players reads them. */
static const char *players_text(Arena *arena, StringList names)
{
    Text text = {.arena = arena};
    EACH (const char, name, names) {
        const char *const quote = strpbrk(name, ",\"") != NULL ? "\"" : "";
        text_format(&text, "%s%s", text.length > 0 ? "," : "", quote);
        for (const char *letter = name; *letter != '\0'; letter++)
            text_format(&text, "%c%s", *letter, *letter == '"' ? "\"" : "");
        text_add(&text, quote);
    }
    return text_string(&text);
}

bool seat_pairing(Compilation *c, const Ruleset *rules, StudyKind kind, StringList values,
                  const char **players, RrSeat seats[RR_MAX_SIDES])
{
    if (kind == STUDY_OF_SKILL)
        *players = players_text(c->arena, values);
    if (!read_players(c, rules, *players, false, seats))
        return false;
    if (kind != STUDY_OF_PLANS)
        return true;
    for (size_t i = 0; i < rules->plans.count; i++) {
        const Plan *const plan = rules->plans.items[i];
        RrSeat *const seat = &seats[plan->side->index];
        if (strcmp(plan->name.text, values.items[plan->side->index]) != 0 || seat->is_unaided)
            continue;
        seat->plan = (int32_t)i;
        seat->keeps_plan = seat->kind == RR_SEAT_SEARCH;
    }
    StringList names = {0};
    for (size_t side = 0; side < values.count; side++)
        PUSH(c->arena, names, seat_name(c->arena, rules, seats[side]));
    *players = players_text(c->arena, names);
    return true;
}
