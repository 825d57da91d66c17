/* Asks the module for the figures that limits look at, and says how each army stands. */
#include "army/audit.h"

#include "game/owned_game.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Ruleset *rules;
    RrGame *game;
    StandingList standings;
    const char *trouble; /* Why the last figure could not be worked out, or NULL. */
} Audit;

const char *limit_text(Arena *arena, const Node *limit)
{
    Node bare = *limit;
    bare.prose = NULL;
    return limit->kind == NODE_NEED && limit->name.text != NULL ? limit->name.text : node_text(arena, &bare);
}

static int32_t ask(Audit *audit, const Tally *tally, const Member *owner, const Member *each)
{
    const RrValue arguments[] = {{.whole = owner->index}, {.whole = each != NULL ? each->index : 0}};
    if (rr_call(audit->game, tally->query->index, arguments) == RR_DONE)
        return rr_result(audit->game).whole;
    audit->trouble = arena_format(audit->arena, "%s", rr_error(audit->game)->message);
    return 0;
}

static const char *amount_text(const Audit *audit, const Tally *tally, int64_t amount)
{
    const Expr constant = {.kind = EXPR_CONSTANT,
                           .type = tally->query->result,
                           .constant.whole = amount > RR_LARGEST ? RR_LARGEST : (int32_t)amount};
    return constant_text(audit->arena, audit->rules, &constant);
}

/* "70 points", "2 Guns", "40 figures of Horse" */
static const char *figure_text(const Audit *audit, const Tally *tally, int64_t amount, const Member *each)
{
    const char *const number = amount_text(audit, tally, amount), *const s =
                                                                      strcmp(number, "1") == 0 ? "" : "s";
    Text names = {.arena = audit->arena};
    text_add(&names, tally->names);
    if (each != NULL)
        text_format(&names, "%s%s", names.length > 0 ? " " : "", each->name.text);
    const char *const noun = tally->field == NULL     ? arena_format(audit->arena, "unit%s", s)
                             : is_price(tally->field) ? arena_format(audit->arena, "point%s", s)
                                                      : tally->field->name.text;
    if (names.length == 0)
        return arena_format(audit->arena, "%s %s", number, noun);
    return tally->field == NULL ? arena_format(audit->arena, "%s %s", number, names.bytes)
                                : arena_format(audit->arena, "%s %s of %s", number, noun, names.bytes);
}

/* An end of a limit, as so many of what it counts. */
static int64_t end_for(const Limit *limit, const Expr *end, int64_t base, bool is_low)
{
    const int64_t stated = end->constant.whole;
    if (limit->parts != 0)
        return (stated * base + (is_low ? limit->parts - 1 : 0)) / limit->parts;
    return limit->per != NULL ? stated * (base / limit->per->constant.whole) : stated;
}

static const char *complaint_about(const Audit *audit, const Standing *standing, int64_t found, int64_t base)
{
    const Limit *const limit = standing->limit;
    const int64_t low = limit->low != NULL ? end_for(limit, limit->low, base, true) : INT64_MIN;
    const int64_t high = limit->high != NULL ? end_for(limit, limit->high, base, false) : INT64_MAX;
    if (found >= low && found <= high)
        return NULL;
    const char *const end = amount_text(audit, &limit->counted, found < low ? low : high);
    const char *const verb = strcmp(end, "1") == 0 ? "is" : "are";
    const bool costs = limit->counted.field != NULL && is_price(limit->counted.field) &&
                       *limit->counted.names == '\0' && limit->each == NULL;
    return arena_format(audit->arena, "%s %s, where %s", costs ? "costs" : "has", standing->figure,
                        found < low ? arena_format(audit->arena, "%s %s needed", end, verb)
                        : high == 0 ? "none are allowed"
                                    : arena_format(audit->arena, "%s %s allowed", end, verb));
}

static Standing *stand(Audit *audit, const Member *owner, const Limit *limit, const Member *each,
                       int32_t *found)
{
    Standing *const standing = NEW(audit->arena, Standing);
    *standing = (Standing){owner, limit, "", NULL};
    audit->trouble = NULL;
    *found = ask(audit, &limit->counted, owner, each);
    const int32_t base = limit->base.query != NULL ? ask(audit, &limit->base, owner, NULL) : 0;
    if (audit->trouble != NULL) {
        standing->complaint =
            arena_format(audit->arena, "cannot be added up before the game: %s", audit->trouble);
    } else if (limit->counted.query->result.kind == RR_TYPE_FLAG) {
        if (!*found)
            standing->complaint =
                arena_format(audit->arena, "does not keep to \"%s\"", limit_text(audit->arena, limit->node));
    } else {
        standing->figure = figure_text(audit, &limit->counted, *found, each);
        if (limit->base.query != NULL)
            standing->figure =
                arena_format(audit->arena, "%s %s %s", standing->figure, limit->parts != 0 ? "in" : "to",
                             figure_text(audit, &limit->base, base, NULL));
        standing->complaint = complaint_about(audit, standing, *found, base);
    }
    return standing;
}

/* Gives those that break the limit, or else the one that there is most of. */
static void stand_for_each(Audit *audit, const Member *owner, const Limit *limit)
{
    const size_t before = audit->standings.count;
    Standing *largest = NULL;
    int32_t most = 0, found = 0;
    EACH (const Member, each, limit->each->members) {
        Standing *const standing = each->is_spare ? NULL : stand(audit, owner, limit, each, &found);
        if (standing != NULL && standing->complaint != NULL)
            PUSH(audit->arena, audit->standings, standing);
        if (standing != NULL && (largest == NULL || found > most)) {
            largest = standing;
            most = found;
        }
    }
    if (largest != NULL && audit->standings.count == before)
        PUSH(audit->arena, audit->standings, largest);
}

StandingList audit_armies(Arena *arena, const Ruleset *rules, const RrModule *module)
{
    if (rules->lists->armies.count == 0)
        return (StandingList){0};
    Audit audit = {.arena = arena, .rules = rules, .game = rr_game_in(arena, module)};
    rr_set_turn(audit.game, 1);
    EACH (const Army, army, rules->lists->armies) {
        EACH (const Limit, limit, army->limits) {
            int32_t found = 0;
            if (limit->each != NULL)
                stand_for_each(&audit, army->owner, limit);
            else
                PUSH(arena, audit.standings, stand(&audit, army->owner, limit, NULL, &found));
        }
    }
    return audit.standings;
}
