/* The words of the language, in alphabetical order. Of the senses of one word, the first that fits is taken.
 */
#include "parser.h"

#include <string.h>

#define CHOOSE_USAGE "choose target for troops.side from troops.enemies { shoot(troops, target) }"

/* clang-format off */
const Keyword KEYWORDS[] = {
    {"add", "to", T_AMEND, ALWAYS, NODE_ADD, "add to troop Guards { has \"Steady\" }"},
    {"advance", NULL, T_ADVANCE, ALWAYS, 0, NULL},
    {"after", NULL, T_TRIGGER, BEFORE_WORD, NODE_AFTER, "after volley.fire { ... }"},
    {"allow", NULL, T_PERMISSION, BEFORE_WORD, NODE_ALLOW, "allow volley.\"In range\" if turn is 1"},
    {"and", NULL, T_AND, RESERVED, 0, NULL},
    {"area", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "area { held: no }"},
    {"area", NULL, T_AREA, BEFORE_NAME, NODE_AREA, "area Copse: woods { at: (12\", 8\"), radius: 3\" }"},
    {"army", NULL, T_ARMY, BEFORE_NAME, NODE_ARMY, "army \"British\" { at most 1 Guns }"},
    {"as", NULL, T_AS, ALWAYS, 0, NULL},
    {"ascending", NULL, T_LOWEST_FIRST, ALWAYS, 0, NULL},
    {"ask", NULL, T_ASK, BEFORE_NAME, 0, "ask paces for troops.side from 1 to 6"},
    {"at", "least", T_AT_LEAST, ALWAYS, 0, NULL},
    {"at", "most", T_AT_MOST, ALWAYS, 0, NULL},
    {"attack", NULL, T_ATTACK, ALWAYS, 0, NULL},
    {"before", NULL, T_TRIGGER, BEFORE_WORD, NODE_BEFORE, "before volley { ... }"},
    {"best", "first", T_HIGHEST_FIRST, ALWAYS, 0, NULL},
    {"better", "than", T_MORE_THAN, ALWAYS, 0, NULL},
    {"board", NULL, T_BOARD, BEFORE_COLON, NODE_BOARD, "board: 36\" x 36\""},
    {"break", NULL, T_BREAK, BEFORE_END, 0, NULL},
    {"by", NULL, T_BY, ALWAYS, 0, NULL},
    {"can", NULL, T_CAN, BEFORE_CALL, 0, NULL},
    {"cell", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "cell { smoke: no }"},
    {"change", NULL, T_AMEND, ALWAYS, NODE_CHANGE, "change weapon Musket { long: up to 9\" }, or change volley.fire { \"Moved\": -2 }"},
    {"chart", NULL, T_CHART, BEFORE_NAME, NODE_CHART, "chart losses(score: number) { | up to 6 | 0 |; | 7+ | 1 | }"},
    {"choices", NULL, T_GIVE, BEFORE_VALUE, NODE_GIVE_CHOICES, "choices fire, Guards"},
    {"choose", NULL, T_CHOOSE, RESERVED, 0, CHOOSE_USAGE},
    {"column", NULL, T_COLUMN, ALWAYS, 0, "column Figs is figures, or column Move is pace in cm"},
    {"d", NULL, T_D, BEFORE_BRACKET, 0, NULL},
    {"deck", NULL, T_DECK, BEFORE_NAME, NODE_DECK, "deck fortune { calm x 4, shower x 2, panic }"},
    {"descending", NULL, T_HIGHEST_FIRST, ALWAYS, 0, NULL},
    {"dice", NULL, T_GIVE, BEFORE_VALUE, NODE_GIVE_DICE, "dice 5, 1"},
    {"die", NULL, T_CUSTOM_DIE, BEFORE_NAME, NODE_DIE, "die average: 2, 3, 3, 4, 4, 5"},
    {"each", "turn", T_EACH_TURN, BEFORE_END, NODE_EACH_TURN, "each turn { ... }"},
    {"each", "side", T_EACH_SIDE, ALWAYS, 0, NULL},
    {"each", NULL, T_EACH, RESERVED, 0, NULL},
    {"else", NULL, T_ELSE, RESERVED, 0, NULL},
    {"example", NULL, T_EXAMPLE, BEFORE_NAME, NODE_EXAMPLE, "example \"A hit\" { dice 6; expect shoot(Foot, Horse) is 1 }"},
    {"expect", NULL, T_EXPECT, BEFORE_VALUE, 0, "expect riders.figures is 11"},
    {"explode", NULL, T_EXPLODE, AS_MODIFIER, 0, NULL},
    {"fewer", "than", T_LESS_THAN, ALWAYS, 0, NULL},
    {"follow", NULL, T_FOLLOW, ALWAYS, 0, NULL},
    {"for", NULL, T_FOR, RESERVED, 0, "for troops in player.units { act(troops) }"},
    {"for", "each", T_FOR_EACH, ALWAYS, 0, NULL},
    {"for", "every", T_FOR_EACH, ALWAYS, 0, NULL},
    {"forbid", NULL, T_PERMISSION, BEFORE_WORD, NODE_FORBID, "forbid act.order.charge if dark"},
    {"from", NULL, T_FROM, RESERVED, 0, NULL},
    {"gains", NULL, T_GAINS, ALWAYS, 0, NULL},
    {"game", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "game { rain: no }"},
    {"grid", NULL, T_GRID, BEFORE_BRACE, NODE_GRID, NULL},
    {"group", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "group { broken: no }"},
    {"group", NULL, T_GROUP, BEFORE_NAME, NODE_GROUP, "group \"1st Brigade\" { unit Guards: Infantry }"},
    {"has", NULL, T_HAS, RESERVED, 0, "has \"Steady Volleys\""},
    {"higher", "than", T_MORE_THAN, ALWAYS, 0, NULL},
    {"highest", "first", T_HIGHEST_FIRST, ALWAYS, 0, NULL},
    {"hold", NULL, T_HOLD, ALWAYS, 0, NULL},
    {"if", NULL, T_IF, RESERVED, 0, "if hits > 2 { remove target } else { ... }"},
    {"ignore", NULL, T_PERMISSION, BEFORE_WORD, NODE_IGNORE, "ignore volley.hits.Moved"},
    {"in", "order", T_IN_ORDER, ALWAYS, 0, NULL},
    {"in", NULL, T_IN, RESERVED, 0, NULL},
    {"is", NULL, T_IS, RESERVED, 0, NULL},
    {"kind", NULL, T_KIND, BEFORE_NAME, NODE_KIND, "kind formation: line, column, skirmish"},
    {"less", "than", T_LESS_THAN, ALWAYS, 0, NULL},
    {"let", NULL, T_LET, RESERVED, NODE_LET, "let losses = hits - saved"},
    {"loses", NULL, T_LOSES, ALWAYS, 0, NULL},
    {"lower", "than", T_LESS_THAN, ALWAYS, 0, NULL},
    {"lowest", "first", T_LOWEST_FIRST, ALWAYS, 0, NULL},
    {"may", NULL, T_MAY, BEFORE_WORD, 0, "may " CHOOSE_USAGE},
    {"modify", NULL, T_MODIFY, BEFORE_WORD, NODE_MODIFY, "modify volley.fire +1 if band is close"},
    {"more", "than", T_MORE_THAN, ALWAYS, 0, NULL},
    {"natural", NULL, T_NATURAL, BEFORE_FACES, 0, NULL},
    {"need", NULL, T_NEED, RESERVED, 0, "need \"In range\": band is not none"},
    {"no", NULL, T_NO, RESERVED, 0, NULL},
    {"none", NULL, T_NONE, RESERVED, 0, NULL},
    {"not", NULL, T_NOT, RESERVED, 0, NULL},
    {"odds", NULL, T_ODDS, BEFORE_VALUE, 0, "odds shoot(Foot, Horse) { 0: 2/3, 1: 1/3 }"},
    {"of", NULL, T_OF, ALWAYS, 0, NULL},
    {"on", NULL, T_ON, BEFORE_VALUE, 0, "on 2d6 { up to 6: result miss, 7+: result hit }"},
    {"or", "more", T_OR_MORE, AFTER_AMOUNT, 0, NULL},
    {"or", "less", T_OR_LESS, AFTER_AMOUNT, 0, NULL},
    {"or", "fewer", T_OR_LESS, AFTER_AMOUNT, 0, NULL},
    {"or", NULL, T_OR, RESERVED, 0, NULL},
    {"ordered", "by", T_SORTED_BY, ALWAYS, 0, NULL},
    {"over", NULL, T_OVER, RESERVED, 0, NULL},
    {"overrides", NULL, T_OVERRIDES, ALWAYS, 0, NULL},
    {"part", NULL, T_PART, ALWAYS, 0, NULL},
    {"per", NULL, T_FOR_EACH, BEFORE_VALUE, 0, NULL},
    {"phase", NULL, T_PHASE, BEFORE_NAME, 0, "phase shooting { ... }"},
    {"plan", NULL, T_PLAN, BEFORE_NAME, NODE_PLAN, "plan \"Left hook\" for Blue { Horse: hold until turn is 4 then advance by Ford to Knoll then attack Guns }"},
    {"procedure", NULL, T_PROCEDURE, BEFORE_NAME, NODE_PROCEDURE, "procedure volley(firer: unit, target: unit) { ... }"},
    {"remove", "from", T_REMOVE_FROM, ALWAYS, 0, "remove from volley.fire { \"Long range\" }"},
    {"remove", NULL, T_REMOVE, RESERVED, 0, "remove target, or in a variant: remove special \"Steady\""},
    {"repeat", NULL, T_REPEAT, BEFORE_VALUE, 0, "repeat 3 { ... }"},
    {"replace", NULL, T_AMEND, ALWAYS, NODE_REPLACE, "replace weapon Musket { close: up to 4\" }"},
    {"reroll", NULL, T_REROLL, BEFORE_VALUE, 0, NULL},
    {"restate", NULL, T_AMEND, BEFORE_WORD, NODE_RESTATE, "restate example \"A volley\" { expect target.hits is 3 }"},
    {"result", NULL, T_RESULT, UNLESS_CHANGED, 0, "result losses"},
    {"result", NULL, T_IMPLICIT_NAME, RESERVED, 0, NULL},
    {"roll", NULL, T_ROLL, UNLESS_CHANGED, 0, "roll fire = 2d6 { \"Long range\": -1 if band is long }"},
    {"roll", NULL, T_IMPLICIT_NAME, RESERVED, 0, NULL},
    {"rounded", "up", T_ROUNDED_UP, ALWAYS, 0, NULL},
    {"rounded", "down", T_ROUNDED_DOWN, ALWAYS, 0, NULL},
    {"rule", NULL, T_RULE, BEFORE_NAME, NODE_RULE, "rule \"Rain\" { modify volley.fire -1 if turn is 3+ }"},
    {"rules", NULL, T_RULES, ALWAYS, NODE_RULES, "rules \"Pike and Shot\""},
    {"say", NULL, T_SAY, BEFORE_NAME, 0, "say \"{firer} reloads\""},
    {"scenario", NULL, T_SCENARIO, ALWAYS, NODE_SCENARIO, "scenario \"Meeting\" using \"firing-line\""},
    {"scores", NULL, T_SCORES, ALWAYS, 0, NULL},
    {"screen", NULL, T_SCREEN, ALWAYS, 0, NULL},
    {"secret", NULL, T_SECRET, BEFORE_NAME, 0, "side { secret order: hold }"},
    {"set", "of", T_SET_OF, ALWAYS, 0, NULL},
    {"setting", NULL, T_SETTING, BEFORE_NAME, NODE_SETTING, "setting last_light: 10"},
    {"side", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "side { orders: 0 }"},
    {"side", NULL, T_SIDE, BEFORE_NAME, NODE_SIDE, "side Blue { unit Guards: Infantry { at: (9\", 2\") } }"},
    {"sorted", "by", T_SORTED_BY, ALWAYS, 0, NULL},
    {"special", NULL, T_SPECIAL, BEFORE_NAME, NODE_SPECIAL, "special \"Steady\" { modify volley.fire +1 if band is close }"},
    {"step", "up", T_STEP_UP, ALWAYS, 0, NULL},
    {"step", "down", T_STEP_DOWN, ALWAYS, 0, NULL},
    {"stop", NULL, T_STOP, BEFORE_END, 0, NULL},
    {"table", NULL, T_TABLE, BEFORE_NAME, NODE_TABLE, "table nerve(troops: unit) on 2d6 { up to 6: result routs, 7+: result stands }"},
    {"tactics", NULL, T_TACTICS, BEFORE_NAME, NODE_TACTICS, "tactics \"Finish the weakest\" { act.target: target.hits }"},
    {"terrain", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "terrain { cover: no }"},
    {"terrain", NULL, T_TERRAIN, BEFORE_NAME, NODE_TERRAIN, "terrain woods { cover: yes }"},
    {"then", NULL, T_THEN, RESERVED, 0, NULL},
    {"to", NULL, T_TO, RESERVED, 0, NULL},
    {"together", NULL, T_TOGETHER, BEFORE_BRACE, 0, "together { for player in sides { write_orders(player) } }"},
    {"total", NULL, T_TOTAL, BEFORE_NAME, 0, "total figures: 96"},
    {"troop", NULL, T_TROOP, BEFORE_NAME, NODE_TROOP, "troop Guards: Infantry { figures: 24, has \"Steady\" }"},
    {"try", NULL, T_TRY, BEFORE_WORD, NODE_TRY, "try act.spot: [troops.at]"},
    {"turns", NULL, T_TURNS, BEFORE_COLON, NODE_TURNS, "turns: 15"},
    {"unit", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "unit { figures: 24, moved: no each turn }"},
    {"unit", NULL, T_UNIT, BEFORE_NAME, NODE_UNIT, "unit \"1st Foot\": Infantry { at: (9\", 2\") }"},
    {"units", "from", T_UNITS_FROM, ALWAYS, 0, "units from \"army.csv\""},
    {"until", NULL, T_UNTIL, ALWAYS, 0, NULL},
    {"up", "to", T_UP_TO, ALWAYS, 0, NULL},
    {"use", NULL, T_USE, ALWAYS, 0, "use \"common/movement\""},
    {"using", NULL, T_USING, ALWAYS, 0, NULL},
    {"variant", NULL, T_VARIANT, ALWAYS, NODE_VARIANT, "variant \"Wet Powder\" of \"musketry\""},
    {"victory", NULL, T_VICTORY, BEFORE_BRACE, NODE_VICTORY, "victory { \"Field held\": Blue wins if count(Red.units) is 0 }"},
    {"weapon", NULL, T_FIELDS, BEFORE_BRACE, NODE_FIELDS, "weapon { shots: 1 }"},
    {"weapon", NULL, T_WEAPON, BEFORE_NAME, NODE_WEAPON, "weapon Musket { close: up to 4\", long: up to 12\" }"},
    {"where", NULL, T_WHERE, RESERVED, 0, NULL},
    {"while", NULL, T_WHILE, RESERVED, 0, "while hits > 0 { ... }"},
    {"wins", NULL, T_WINS, ALWAYS, 0, NULL},
    {"withdraw", NULL, T_WITHDRAW, ALWAYS, 0, NULL},
    {"worse", "than", T_LESS_THAN, ALWAYS, 0, NULL},
    {"worst", "first", T_LOWEST_FIRST, ALWAYS, 0, NULL},
    {"x", NULL, '*', BEFORE_VALUE, 0, NULL},
    {"yes", NULL, T_YES, RESERVED, 0, NULL},
    {0},
};
/* clang-format on */

const Keyword *find_keyword(const char *key)
{
    size_t low = 0, high = COUNT_OF(KEYWORDS) - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const char *const word = KEYWORDS[middle].word;
        if (*word == *key ? strcmp(word, key) < 0 : (unsigned char)*word < (unsigned char)*key)
            low = middle + 1;
        else
            high = middle;
    }
    return KEYWORDS[low].word != NULL && same_string(KEYWORDS[low].word, key) ? &KEYWORDS[low] : NULL;
}

const Keyword *next_sense(const Keyword *keyword)
{
    return keyword[1].word != NULL && strcmp(keyword[1].word, keyword->word) == 0 ? keyword + 1 : NULL;
}

bool is_reserved(const char *key)
{
    for (const Keyword *keyword = find_keyword(key); keyword != NULL; keyword = next_sense(keyword))
        if (keyword->cue == RESERVED)
            return true;
    return false;
}
