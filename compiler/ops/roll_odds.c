/* Asks the odds engine to stop each line of play where a roll is first made. */
#include "ops/roll_odds.h"

#include "lookup/spelling.h"
#include "odds/odds.h"
#include "ops/compile.h"
#include "ops/odds_situation.h"
#include "support/files.h"

#include <string.h>

enum { MOST_SITUATIONS = 8, MOST_STEPS_EACH = 20000, MOST_POLLS = 500, VALUE_SIZE = 256 };

typedef struct {
    Compilation *c;
    const Ruleset *rules;
    ArgumentChecker *checker;
    const RrModule *module;
    const Procedure *procedure;
    Span roll;
    Type type;
    int32_t polls;
} Asking;

static bool is_the_roll(void *context, const RrGame *game, const RrEvent *event)
{
    const Asking *const asking = context;
    const Span site =
        event->kind == RR_EVENT_VALUE ? site_span(asking->rules, game->module, event->site) : (Span){0};
    return site.source != NULL && site.start >= asking->roll.start && site.start < asking->roll.end &&
           strcmp(site.source->path, asking->roll.source->path) == 0;
}

static void observe_roll(void *context, const RrGame *game, RrEnding ending, RrValue value, int32_t *observed)
{
    (void)context, (void)game;
    observed[0] = ending == RR_ENDED_AT_EVENT;
    observed[1] = ending == RR_ENDED_AT_EVENT ? value.whole : 0;
}

/* The engine asks about once a millisecond. */
static bool has_time(void *context, const RrProgress *progress)
{
    (void)progress;
    return ++((Asking *)context)->polls < MOST_POLLS;
}

static const char *some_member(const Family *family, size_t which)
{
    return family->members.count > 0 ? family->members.items[which % family->members.count]->name.text : NULL;
}

static const char *plain_value(const Asking *asking, Type type, size_t attempt)
{
    const char *const by_kind[] = {[RR_TYPE_NUMBER] = "1",
                                   [RR_TYPE_HALVES] = "1",
                                   [RR_TYPE_DECIMAL] = "1",
                                   [RR_TYPE_LENGTH] = asking->rules->is_metric ? "5cm" : "2in",
                                   [RR_TYPE_ANGLE] = "0",
                                   [RR_TYPE_FLAG] = "no",
                                   [RR_TYPE_POINT] = "(10in,10in)",
                                   [RR_TYPE_SIZE] = "1in",
                                   [RR_TYPE_PATTERN] = "4+",
                                   [RR_TYPE_DICE] = "d6",
                                   [RR_TYPE_SET] = NULL};
    if (type.kind != RR_TYPE_MEMBER)
        return by_kind[type.kind];
    const bool is_unit = type.family->index == RR_FAMILY_UNIT;
    const char *const name =
        some_member(is_unit ? family_of(asking->rules, RR_FAMILY_TROOP) : type.family, attempt / 2);
    return name == NULL && is_unit ? "unit" : name;
}

/* Each troop in turn: first off the table, and then with the units facing each other at close range. */
static StringList plain_situation(const Asking *asking, size_t attempt)
{
    Arena *const arena = asking->c->arena;
    const bool is_placed = attempt % 2 == 1;
    StringList words = {0};
    size_t units = 0;
    EACH (const Variable, parameter, asking->procedure->parameters) {
        const char *const name = parameter->name.text, *const value =
                                                           plain_value(asking, parameter->type, attempt);
        if (value == NULL ||
            (parameter->initial != NULL && (is_placed || parameter->type.kind != RR_TYPE_LENGTH)))
            continue;
        PUSH(arena, words, arena_format(arena, "%s=%s", name, value));
        const char *const side = some_member(family_of(asking->rules, RR_FAMILY_SIDE), units);
        if (!is_placed || side == NULL || parameter->type.family != family_of(asking->rules, RR_FAMILY_UNIT))
            continue;
        PUSH(arena, words, arena_format(arena, "%s.side=%s", name, side));
        PUSH(arena, words, arena_format(arena, "%s.at=(10in,%zuin)", name, 10 + 4 * units));
        if (units++ > 0)
            PUSH(arena, words, arena_format(arena, "%s.facing=180", name));
    }
    return words;
}

static RollOdds odds_in(Asking *asking, Arena *arena, StringList words)
{
    RollOdds found = {0};
    Compilation *const c = compilation_within(asking->c);
    Situation situation;
    if (!prepare_situation(c, asking->rules, asking->checker, asking->module, asking->procedure->index, words,
                           &situation))
        return found;
    const RrOddsOptions options = {.ends_at_choice = true,
                                   .max_steps = MOST_STEPS_EACH,
                                   .width = 2,
                                   .observe = observe_roll,
                                   .watch = is_the_roll,
                                   .context = asking,
                                   .progress =
                                       &(RrProgress){.label = "", .watch = has_time, .context = asking}};
    const RrOdds odds =
        rr_odds_of_call(c->arena, situation.game, situation.procedure, situation.arguments, &options);
    double reached = 0;
    for (size_t i = 0; odds.status == RR_ODDS_DONE && i < odds.count; i++)
        reached += odds.outcomes[i].values[0] * odds.outcomes[i].p;
    if (reached == 0 || (odds.is_cut && odds.unresolved.p > reached / 1e6))
        return found;
    const RrType type = {.kind = asking->type.kind,
                         .family = asking->type.family != NULL ? asking->type.family->index : 0};
    for (size_t i = 0; i < odds.count; i++) {
        char text[VALUE_SIZE];
        if (odds.outcomes[i].values[0] == 0)
            continue;
        rr_format(situation.game, type, (RrValue){.whole = odds.outcomes[i].values[1]}, text, sizeof text);
        PUSH(arena, found.chances, ((RollChance){arena_text(arena, text), odds.outcomes[i].p / reached}));
    }
    Text text = {.arena = arena};
    text_add(&text, shell_word(arena, asking->procedure->name.text));
    EACH (const char, word, words)
        text_format(&text, " %s", shell_word(arena, word));
    found.situation = text_string(&text);
    return found;
}

/* With no span, the roll is the procedure's first statement. */
static RollOdds odds_in_procedure(Compilation *c, Arena *arena, const char *path, const char *procedure,
                                  Span span, Type type)
{
    Asking asking = {c, .roll = span, .type = type};
    const OddsQuery query = {.procedure = procedure, .checker = &asking.checker};
    asking.rules =
        compile_rules(c, &(RulesRequest){.path = path}, &(CheckOptions){.queries = &query, .query_count = 1});
    asking.procedure = asking.rules != NULL ? find_procedure(asking.rules, name_key(arena, procedure)) : NULL;
    RollOdds found = {0};
    if (asking.procedure == NULL || !is_callable(asking.procedure) ||
        (asking.module = load_rules(c, asking.rules, SHORT_JOB)) == NULL)
        return found;
    if (span.source == NULL)
        asking.roll = asking.procedure->node->span;
    for (size_t i = 0; i < MOST_SITUATIONS && found.chances.count == 0 && asking.polls < MOST_POLLS; i++)
        found = odds_in(&asking, arena, plain_situation(&asking, i));
    return found;
}

RollOdds odds_of_roll(const Compilation *files, const Analysis *analysis, const Address *roll)
{
    Arena *const arena = files->arena;
    RollOdds found = {0};
    if (!is_whole(roll->type) || (roll->stmt != NULL && roll->stmt->variable->has_no_total))
        return found;
    Compilation *c = compilation_within(files);
    const Span head = {roll->node->span.source, roll->node->span.start, roll->node->value->span.end};
    if (is_callable(roll->procedure))
        found = odds_in_procedure(c, arena, analysis->path, roll->procedure->name.text, head, roll->type);
    compilation_free(c);
    if (found.chances.count > 0)
        return found;
    /* Dice that depend on no local name can be thrown by a variant, with none of the roll's modifiers. */
    c = compilation_within(files);
    const char *const path = arena_format(arena, "%s (dice).rules", analysis->path);
    const char *const text = arena_format(
        arena, "variant \"Dice\" of %s\nprocedure \"the bare dice\"() { roll \"as thrown\" = %s }\n",
        quoted_name(arena, analysis->path), written_node(arena, roll->node->value));
    overlay_file(c, path, text, strlen(text));
    found = odds_in_procedure(c, arena, path, "the bare dice", (Span){0}, roll->type);
    found.situation = NULL;
    compilation_free(c);
    return found;
}
