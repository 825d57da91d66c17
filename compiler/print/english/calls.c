/* Calls in words: the built-ins, the queries, and the rules' own procedures. */
#include "print/english/words.h"

#include <string.h>

/* $1 is the first argument. Arguments past the last that is named are left unsaid. */
static const struct {
    const char *name;
    size_t least_arguments;
    const char *words, *denial;
} built_ins[] = {
    {"band", 2, "the band of $1 at $2", NULL},
    {"reach", 1, "$1 range", NULL},
    {"percent", 2, "$1 as a percentage of $2", NULL},
    {"points", 1, "$1's points", NULL},
    {"leave", 1, "$1 leaves the table", NULL},
    {"end_game", 0, "the game ends", NULL},
    {"distance", 2, "the distance from $1 to $2", NULL},
    {"nearest", 2, "the nearest to $1 of $2", NULL},
    {"bearing", 2, "the direction from $1 to $2", NULL},
    {"angle_between", 2, "the angle between $1 and $2", NULL},
    {"in_arc", 3, "$2 is within $3 of $1's front", "$2 is not within $3 of $1's front"},
    {"aspect", 2, "$1's aspect to $2", NULL},
    {"touching", 2, "$1 touches $2", "$1 does not touch $2"},
    {"toward", 3, "a point $3 from $1 toward $2", NULL},
    {"away", 3, "a point $3 from $1, away from $2", NULL},
    {"along", 3, "a point $3 from $1 on a bearing of $2", NULL},
    {"cell", 2, "column $1, row $2", NULL},
    {"on_board", 1, "$1 is on the table", "$1 is off the table"},
    {"unit_at", 1, "the unit at $1", NULL},
    {"units_at", 1, "the units at $1", NULL},
    {"neighbours", 1, "the cells next to $1", NULL},
    {"cells_between", 2, "the cells between $1 and $2", NULL},
    {"straight_on", 3, "the place $3 straight on from $1 on a bearing of $2", NULL},
    {"straight_back", 3, "as far as $3 straight back from $2", NULL},
    {"centre", 1, "the middle of $1", NULL},
    {"areas_at", 1, "the areas at $1", NULL},
    {"areas_between", 2, "the areas between $1 and $2", NULL},
    {"units_between", 2, "the units between $1 and $2", NULL},
    {"crosses", 3, "the way from $1 to $2 crosses $3", "the way from $1 to $2 avoids $3"},
    {"stays_in", 3, "the way from $1 to $2 keeps to $3", "the way from $1 to $2 leaves $3"},
    {"sees", 2, "$1 can see $2", "$1 cannot see $2"},
    {"can_move", 3, "$1 can reach $2 in a move of $3", "$1 cannot reach $2 in a move of $3"},
    {"fits", 2, "there is room for $1 at $2", "there is no room for $1 at $2"},
    {"path_cost", 2, "the move that $1 needs to reach $2", NULL},
    {"advance", 3, "as far as $3 toward $2", NULL},
    {"retreat", 3, "as far as $3 away from $2", NULL},
    {"route", 3, "as far as $3 on the way to $2", NULL},
    {"contact_point", 2, "where $1 would meet $2", NULL},
    {"free_place", 2, "the nearest room for $1 to $2", NULL},
    {"place", 3, "put $1 at $2, facing $3", NULL},
    {"place", 2, "put $1 at $2", NULL},
    {"face", 2, "turn $1 to face $2", NULL},
    {"pivot", 2, "turn $1 to face $2, nudging friends aside", "there is no room to turn $1 to face $2"},
    {"wheel", 4, "wheel $1 by $2 about $4, no unit going over $3", NULL},
    {"wheel", 3, "wheel $1 by $2, no unit going over $3", NULL},
    {"wheel", 2, "wheel $1 by $2", NULL},
    {"elevation", 1, "the elevation of $1", NULL},
    {"abs", 1, "$1 (ignoring any minus sign)", NULL},
    {"random", 1, "one of $1 at random", NULL},
    {"draw", 2, "a card from $2's $1 deck", NULL},
    {"draw", 1, "a card from the $1 deck", NULL},
    {"shuffle", 1, "shuffle the $1 deck", NULL},
    {"cards_left", 1, "the cards left in the $1 deck", NULL},
    {"natural", 1, "the unmodified $1 roll", NULL},
    {"alike", 1, "the most dice alike in $1", NULL},
    {"beating", 2, "the number of dice in $1 that beat the best in $2", NULL},
    {"pairs_won", 2, "the pairs that $1 wins against $2 (highest against highest, and so on down)", NULL},
    {"pairs_tied", 2, "the pairs that are tied between $1 and $2 (highest against highest, and so on down)",
     NULL},
    {"stepped", 2, "$1 changed by $2 in die size", NULL},
    {"die_size", 1, "the size of $1 die", NULL},
    {"highest", 2, "the highest $1 of $2", NULL},
    {"lowest", 2, "the lowest $1 of $2", NULL},
    {"highest", 1, "the highest die of $1", NULL},
    {"lowest", 1, "the lowest die of $1", NULL},
    {"deal", 2, "deal $2 a card from the $1 deck", NULL},
    {"hand", 2, "$2's hand of $1 cards", NULL},
    {"held", 2, "the number of $1 cards that $2 holds", NULL},
    {"discard", 2, "$2 discards $1", NULL},
    {"reveal", 1, "reveal $1", NULL},
    {"revealed", 1, "$1 has been revealed", "$1 is still secret"},
    {"hide", 1, "hide $1", NULL},
    {"starting", 1, "$1 at the start", NULL},
    {"every", 1, "the kinds of $1", NULL},
    {"first", 1, "the first of $1", NULL},
    {"count", 2, "the number of dice showing $2 in the $1 roll", NULL},
    {"count", 1, "the number of $1", NULL},
    {"moves", 2, "a move of up to $2", NULL},
    {"places", 2, "a place in $2", NULL},
    {"around", 2, "a point within $2 of $1", NULL},
    {"facings", 2, "a turn of up to $2", NULL},
    {"facings", 1, "any facing", NULL},
};

const Node *argument_value(const Node *argument)
{
    return argument->kind == NODE_ARGUMENT ? argument->value : argument;
}

static Html fill_in(WordingContext *wording, const char *words, const Node *call)
{
    Text out = {.arena = wording->arena};
    for (const char *sign; (sign = strchr(words, '$')) != NULL; words = sign + 2) {
        text_add_bytes(&out, words, (size_t)(sign - words));
        text_add(&out, operand_words(wording, argument_value(call->items.items[sign[1] - '1'])));
    }
    text_add(&out, words);
    return text_string(&out);
}

static size_t find_built_in(const Node *call)
{
    size_t i = 0;
    while (i < COUNT_OF(built_ins) && (strcmp(built_ins[i].name, call->name.key) != 0 ||
                                       call->items.count < built_ins[i].least_arguments))
        i++;
    return i < COUNT_OF(built_ins) ? i : SIZE_MAX;
}

static bool is_called(const Node *call, const char *name)
{
    return strcmp(call->name.key, name) == 0;
}

static Html quantified_words(WordingContext *wording, const Node *call, bool holds)
{
    const Node *const query = call->items.items[0];
    const char *const quantity = is_called(call, "all") ? (holds ? "each" : "not every one")
                                 : holds                ? "any"
                                                        : "none";
    const Node *const test = query->kind != NODE_QUERY ? NULL
                             : query->extra != NULL    ? query->extra
                                                       : query->condition;
    if (test == NULL)
        return phrase(wording, "%s of %s are left", holds ? "some" : "none", value_words(wording, query));
    const Html members =
        selection_words(wording, query->name, query->value, query->extra != NULL ? query->condition : NULL);
    const Html first = phrase(wording, "%s of %s", quantity, members);
    const Pronoun pronoun = begin_pronoun(wording, query->name);
    const Html clause = condition_words(wording, test, true);
    /* "Any of Blue's units is in woods" needs the pronoun to lead, and to own nothing. */
    const char *const use = strchr(clause, wording->pronouns);
    const bool leads = use == clause && clause[1] == ' ' && (holds || test->kind != NODE_BINARY);
    /* In "ship touches any of its enemies" it ends a clause that is one plain test. */
    const bool ends = use != NULL && use[1] == '\0' && (test->kind == NODE_CALL || test->kind == NODE_CAN);
    const Html words = end_pronoun(wording, pronoun, clause, leads || ends ? first : "it");
    if (leads || ends)
        return words;
    if (is_called(call, "all") && holds)
        return phrase(wording, "for %s, %s", first, words);
    return is_called(call, "all")
               ? phrase(wording, "it is not so for all of %s that %s", members, words)
               : phrase(wording, "%s of %s is such that %s", holds ? "one" : "none", members, words);
}

Html built_in_test_words(WordingContext *wording, const Node *call, bool holds)
{
    if (topic_called(wording->printout, call) != NULL)
        return NULL;
    if (is_called(call, "any") || is_called(call, "all"))
        return quantified_words(wording, call, holds);
    const size_t found = find_built_in(call);
    if (found == SIZE_MAX || built_ins[found].denial == NULL)
        return NULL;
    return fill_in(wording, holds ? built_ins[found].words : built_ins[found].denial, call);
}

/* Whether some face carries the symbol more than once, so that to count it is not to count dice. */
static bool is_repeated_symbol(const Ruleset *rules, const Node *symbol)
{
    if (symbol->kind != NODE_NAME)
        return false;
    EACH (const Family, family, rules->families) {
        for (size_t i = 0; family->kind == FAMILY_FACES && i < family->members.count; i++) {
            int count = 0;
            EACH (const Member, carried, family->members.items[i]->symbols)
                count += strcmp(carried->name.key, symbol->name.key) == 0;
            if (count > 1)
                return true;
        }
    }
    return false;
}

/* sum, max, min, most and least. */
static Html summary_words(WordingContext *wording, const Node *call)
{
    const bool is_high = is_called(call, "max") || is_called(call, "most");
    const Node *const query = call->items.items[0];
    if (query->kind != NODE_QUERY || query->extra == NULL)
        return phrase(wording, "the %s of %s", is_high ? "greater" : "lesser",
                      list_words(wording, &call->items, 0, " and "));
    const Html members = selection_words(wording, query->name, query->value, query->condition);
    const Node *const amount = query->extra;
    const bool is_field = amount->kind == NODE_DOT && amount->subject->kind == NODE_NAME &&
                          strcmp(amount->subject->name.key, query->name.key) == 0;
    const Pronoun pronoun = begin_pronoun(wording, query->name);
    const Html words = end_pronoun(
        wording, pronoun, is_field ? name_html(wording->arena, amount->name) : operand_words(wording, amount),
        "it");
    const char *const extreme = is_called(call, "sum") ? "total" : is_high ? "highest" : "lowest";
    if (is_called(call, "most") || is_called(call, "least"))
        return phrase(wording, "whichever of %s has the %s %s%s", members, extreme,
                      is_field ? "" : "value for ", words);
    return is_field ? phrase(wording, "the %s %s of %s", extreme, words, members)
                    : phrase(wording, "the %s, over %s, of %s", extreme, members, words);
}

static bool is_focus(const WordingContext *wording, const Node *argument)
{
    return wording->focus != NULL && argument->kind == NODE_NAME &&
           strcmp(argument->name.key, wording->focus) == 0;
}

static bool takes(const Node *procedure, size_t place, const char *type)
{
    return strcmp(procedure->items.items[place]->subject->name.key, type) == 0;
}

static const Node *procedure_called(const WordingContext *wording, const Node *call)
{
    const Topic *const topic = topic_called(wording->printout, call);
    return topic == NULL ? NULL : topic->node;
}

/* "casualties 6", or just "range" where that is what it is called here too. */
static Html argument_words(WordingContext *wording, const Node *procedure, const Node *call, size_t place)
{
    const Node *const argument = call->items.items[place], *const value = argument_value(argument);
    const Name name = argument->kind == NODE_ARGUMENT ? argument->name : procedure->items.items[place]->name;
    const Html parameter = name_html(wording->arena, name);
    if (value->kind == NODE_FLAG)
        return phrase(wording, "%s%s", value->number ? "" : "not ", parameter);
    const Html words = value_words(wording, value);
    if (argument->kind != NODE_ARGUMENT && value->kind != NODE_NUMBER)
        return words;
    if (value->kind == NODE_NUMBER && value->number == 1 && is_plural(parameter) &&
        !ends_with(parameter, "es"))
        return phrase(wording, "1 %.*s", (int)strlen(parameter) - 1, parameter);
    if (value->kind == NODE_NUMBER && value->number == 1 && ends_with(parameter, "ties"))
        return phrase(wording, "1 %.*sy", (int)strlen(parameter) - 3, parameter);
    if (value->kind == NODE_NUMBER && value->number > 1 && is_plural(parameter))
        return phrase(wording, "%s %s", words, parameter);
    return strcmp(parameter, words) == 0 ? words : phrase(wording, "%s: %s", parameter, words);
}

Html details_words(WordingContext *wording, const Node *procedure, const Node *call, size_t first)
{
    Text out = {.arena = wording->arena};
    for (size_t i = first; i < call->items.count; i++)
        text_format(&out, "%s%s", i == first ? " (" : ", ", argument_words(wording, procedure, call, i));
    return out.length == 0 ? "" : phrase(wording, "%s)", text_string(&out));
}

static Html reference_words(WordingContext *wording, const Node *procedure)
{
    return phrase(wording, "<i>%s</i>%s", mention_procedure(wording, procedure->name),
                  procedure->kind == NODE_TABLE   ? " table"
                  : procedure->kind == NODE_CHART ? " chart"
                                                  : "");
}

static bool is_positional(const Node *call, size_t place)
{
    return place < call->items.count && call->items.items[place]->kind != NODE_ARGUMENT;
}

/* Whether it passes on the first two parameters of the procedure at hand, as they are. */
static bool keeps_parties(const WordingContext *wording, const Node *call)
{
    for (size_t i = 0; i < 2; i++) {
        const Node *const argument = call->items.items[i];
        if (wording->procedure == NULL || wording->procedure->items.count < 2 ||
            argument->kind != NODE_NAME ||
            strcmp(argument->name.key, wording->procedure->items.items[i]->name.key) != 0)
            return false;
    }
    return true;
}

bool is_order(const WordingContext *wording, const Node *call)
{
    const Topic *const topic = topic_called(wording->printout, call);
    return topic != NULL && topic->acts;
}

/* "Shoot for firer against target". Its name is given as a heading, since it may be a verb or a noun. */
static Html errand_words(WordingContext *wording, const Node *procedure, const Node *call)
{
    const bool has_actor =
        is_positional(call, 0) &&
        (takes(procedure, 0, "unit") || takes(procedure, 0, "side") || takes(procedure, 0, "group"));
    const bool has_target = has_actor && is_positional(call, 1) && takes(procedure, 1, "unit");
    Text out = {.arena = wording->arena};
    text_add(&out, capitalised(wording->arena, reference_words(wording, procedure)));
    const bool is_same_affair = has_target && keeps_parties(wording, call);
    if (has_actor && !is_same_affair && !is_focus(wording, call->items.items[0]))
        text_format(&out, " for %s", operand_words(wording, call->items.items[0]));
    if (has_target && !is_same_affair)
        text_format(&out, " against %s", operand_words(wording, call->items.items[1]));
    text_add(&out, details_words(wording, procedure, call, (size_t)has_actor + has_target));
    return text_string(&out);
}

Html order_words(WordingContext *wording, const Node *call)
{
    const Node *const procedure = procedure_called(wording, call);
    if (procedure == NULL)
        return call_words(wording, call);
    return phrase(wording, "%s %s", procedure->kind == NODE_TABLE ? "roll on the" : "carry out",
                  errand_words(wording, procedure, call));
}

static Html procedure_value_words(WordingContext *wording, const Node *procedure, const Node *call)
{
    const Topic *const topic = topic_called(wording->printout, call);
    if (procedure->kind == NODE_CHART)
        return phrase(wording, "the %s for %s", reference_words(wording, procedure),
                      list_words(wording, &call->items, 0, " and "));
    if (topic->is_test && call->items.count > 0)
        return phrase(wording, "whether %s", condition_words(wording, call, true));
    if (topic->acts)
        return phrase(wording, "the result of %s%s", procedure->kind == NODE_TABLE ? "the " : "",
                      errand_words(wording, procedure, call));
    if (!is_positional(call, 0))
        return phrase(wording, "%s%s", reference_words(wording, procedure),
                      details_words(wording, procedure, call, 0));
    const Html name = reference_words(wording, procedure);
    const Html owner = operand_words(wording, call->items.items[0]);
    const Html details = details_words(wording, procedure, call, 1);
    const char *const ending = strstr(name, " of</i>");
    if (ending != NULL)
        return phrase(wording, "%s %.*s</i>%s", owner_words(wording, call->items.items[0]),
                      (int)(ending - name), name, details);
    if (takes(procedure, 0, "unit") || takes(procedure, 0, "side") || takes(procedure, 0, "group"))
        return phrase(wording, "%s %s%s", owner_words(wording, call->items.items[0]), name, details);
    return phrase(wording, "%s for %s%s", name, owner, details);
}

Html call_words(WordingContext *wording, const Node *call)
{
    WordingContext inner;
    const Node *const formula = open_formula(wording, call, &inner);
    if (formula != NULL)
        return operand_words(&inner, formula);
    const Node *const procedure = procedure_called(wording, call);
    if (procedure != NULL)
        return procedure_value_words(wording, procedure, call);
    const Html test = built_in_test_words(wording, call, true);
    if (test != NULL)
        return phrase(wording, "whether %s", test);
    const Node *const last = call->items.count == 2 ? call->items.items[1] : call;
    if (is_called(call, "nearest") && last->kind == NODE_DOT &&
        node_equal(last->subject, call->items.items[0]) &&
        (is_called(last, "enemies") || is_called(last, "friends")))
        return phrase(wording, "%s nearest %s", owner_words(wording, last->subject),
                      is_called(last, "enemies") ? "enemy" : "friend");
    if (is_called(call, "first") && call->items.items[0]->kind == NODE_NAME &&
        is_called(call->items.items[0], "sides"))
        return "the first side";
    if (is_called(call, "count") && call->items.count == 2 &&
        is_repeated_symbol(wording->printout->rules, last))
        return fill_in(wording, "the number of $2 symbols in the $1 roll", call);
    if (is_called(call, "every") && last->kind == NODE_NAME && is_called(last, "cell") &&
        wording->printout->rules->cell_rows > 0)
        return "the cells";
    const size_t found = find_built_in(call);
    if (found != SIZE_MAX)
        return fill_in(wording, built_ins[found].words, call);
    if (is_called(call, "sum") || is_called(call, "max") || is_called(call, "min") ||
        is_called(call, "most") || is_called(call, "least"))
        return summary_words(wording, call);
    return phrase(wording, "%s (%s)", name_html(wording->arena, call->name),
                  list_words(wording, &call->items, 0, ", "));
}
