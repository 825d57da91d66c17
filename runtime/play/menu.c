/* Numbers a choice's options, and describes each with what a player would want to know. */
#include "play/menu.h"

#include "game/secrets.h"
#include "play/map.h"
#include "play/option_odds.h"
#include "play/position.h"
#include "play/typed.h"
#include "ramrod_battlefield.h"
#include "ramrod_inline.h"
#include "record/record_cursor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SUGGESTIONS = 9, MOST_WITH_ODDS = 40, GUESSES = 8 };

static RrValue value_of(RrOption option)
{
    return (RrValue){.point = option.value.point};
}

/* Numbers and lengths are typed as themselves, since "3" could not mean both the third option and three. */
static bool is_numbered(const RrMenu *menu)
{
    return !rr_is_count(menu->type.kind) && menu->type.kind != RR_TYPE_LENGTH;
}

static bool comes_before(const RrMenu *menu, RrOption a, RrOption b)
{
    if (menu->type.kind == RR_TYPE_POINT)
        return a.score > b.score;
    return menu->type.kind != RR_TYPE_MEMBER && a.value.whole < b.value.whole;
}

RrMenu rr_menu_new(Arena *arena, const RrGame *game, const RrGame *real)
{
    const RrRequest *request = &game->request;
    RrMenu menu = {
        .arena = arena, .game = game, .real = real, .type = game->module->sites[request->site].type};
    menu.options = NEW_ARRAY(arena, RrOption, (size_t)request->option_count);
    menu.odds = NEW_ARRAY(arena, const char *, (size_t)request->option_count);
    menu.scratch = rr_game_in(arena, game->module);
    menu.guess = rr_viewers(game) != 0 ? rr_game_in(arena, game->module) : NULL;
    for (int32_t i = 0; i < request->option_count; i++) {
        const RrOption option = request->options[i];
        if (option.value.whole == RR_NONE) {
            menu.may_decline = true;
            continue;
        }
        int32_t place = menu.count++;
        for (; place > 0 && comes_before(&menu, option, menu.options[place - 1]); place--)
            menu.options[place] = menu.options[place - 1];
        menu.options[place] = option;
    }
    return menu;
}

RrValue rr_advice(const RrGame *game)
{
    const RrRequest *request = &game->request;
    RrOption best = request->options[0];
    for (int32_t i = 1; i < request->option_count; i++)
        best = request->options[i].score > best.score ? request->options[i] : best;
    return value_of(best);
}

/* The unit that is choosing, if it stands on the table. */
static RrUnit chooser(const RrGame *game)
{
    const RrUnit unit = game->request.unit;
    return unit != RR_NONE && game->at[unit].x != RR_NONE ? unit : RR_NONE;
}

static void put_nearest_enemy(RrLine *line, const RrGame *game, RrSpot spot)
{
    RrUnit nearest = RR_NONE;
    RrLength least = RR_LARGEST;
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        if (!rr_words_have(game->in_play, unit) || game->at[unit].x == RR_NONE ||
            game->side[unit] == game->request.side)
            continue;
        const RrLength distance = rr_distance(game, spot, (RrSpot){game->at[unit], unit});
        nearest = distance < least ? unit : nearest;
        least = distance < least ? distance : least;
    }
    if (nearest == RR_NONE)
        return;
    rr_put(line, ", ");
    rr_put_length(line, game, least);
    rr_put(line, " from ");
    rr_put_member(line, game, RR_FAMILY_UNIT, nearest);
}

static void put_place(RrLine *line, const RrGame *game, RrPoint point)
{
    const RrUnit unit = chooser(game);
    if (unit != RR_NONE && game->at[unit].x == point.x && game->at[unit].y == point.y) {
        rr_put(line, "stay at ");
    } else if (unit != RR_NONE) {
        rr_put_way(line, game, game->at[unit], point);
        rr_put(line, " to ");
    }
    rr_put_point(line, game, point);
    rr_put_terrain(line, game, point);
    put_nearest_enemy(line, game, (RrSpot){point, unit});
}

static void put_unit(RrLine *line, const RrGame *game, RrUnit unit)
{
    const RrUnit from = chooser(game);
    char tag[RR_NAME_SIZE];
    rr_put_member(line, game, RR_FAMILY_UNIT, unit);
    if (game->at[unit].x == RR_NONE)
        return;
    rr_put(line, " [%s]", rr_unit_tag(game, unit, tag, sizeof tag));
    if (from != RR_NONE && from != unit) {
        rr_put(line, ", ");
        rr_put_length(line, game,
                      rr_distance(game, (RrSpot){game->at[from], from}, (RrSpot){game->at[unit], unit}));
        rr_put(line, " away");
    }
}

/* From -179, to the left, to 180. */
static RrAngle turn_to(const RrGame *game, RrAngle facing)
{
    const RrAngle turn = (facing % 360 - game->facing[chooser(game)] + 720) % 360;
    return turn > 180 ? turn - 360 : turn;
}

static void put_facing(RrLine *line, const RrGame *game, RrAngle facing)
{
    rr_put_facing(line, facing);
    if (chooser(game) == RR_NONE)
        return;
    const RrAngle turn = turn_to(game, facing);
    if (turn == 0)
        rr_put(line, ", as it faces now");
    else
        rr_put(line, ", %d° %s", abs(turn), turn < 0 ? "left" : "right");
}

static void put_option(RrLine *line, const RrMenu *menu, RrValue value)
{
    if (menu->type.kind == RR_TYPE_POINT)
        put_place(line, menu->game, value.point);
    else if (menu->type.kind == RR_TYPE_ANGLE)
        put_facing(line, menu->game, value.whole);
    else if (rr_is_of_family(menu->type, RR_FAMILY_UNIT))
        put_unit(line, menu->game, value.whole);
    else
        rr_put_spoken(line, menu->game, menu->type, value);
}

/* Odds that hang on a secret are left out, since any figure would be a leak or a lie. */
static void put_odds_of_every_guess(RrLine *line, const RrMenu *menu, RrValue value)
{
    char texts[2][RR_LINE_SIZE];
    for (uint64_t luck = 0; luck < GUESSES; luck++) {
        RrLine odds = rr_line(texts[luck > 0], sizeof *texts);
        rr_game_copy(menu->guess, menu->real);
        rr_guess_secrets(menu->guess, menu->real->request.side, luck);
        rr_put_option_odds(&odds, menu->guess, menu->scratch, value);
        if (odds.length == 0 || strcmp(odds.text, texts[0]) != 0)
            return;
    }
    rr_put(line, "%s", texts[0]);
}

/* "" if there are none to give. */
static const char *odds_of(const RrMenu *menu, int32_t place)
{
    if (menu->odds[place] != NULL)
        return menu->odds[place];
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    if (place < MOST_WITH_ODDS && menu->guess != NULL)
        put_odds_of_every_guess(&line, menu, value_of(menu->options[place]));
    else if (place < MOST_WITH_ODDS)
        rr_put_option_odds(&line, menu->game, menu->scratch, value_of(menu->options[place]));
    return menu->odds[place] = arena_text(menu->arena, text);
}

static void show_option(RrScreen *screen, const RrMenu *menu, int32_t place)
{
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    put_option(&line, menu, value_of(menu->options[place]));
    if (is_numbered(menu))
        rr_show(screen, RR_BOLD, "%4" PRId32 "  ", place + 1);
    rr_show(screen, is_numbered(menu) ? RR_PLAIN : RR_BOLD, is_numbered(menu) ? "%s" : "%6s", text);
    if (odds_of(menu, place)[0] != '\0')
        rr_show(screen, RR_YELLOW, "  (%s)", odds_of(menu, place));
    rr_show(screen, RR_PLAIN, "\n");
}

static const char *how_to_type(const RrMenu *menu)
{
    const RrModule *module = menu->game->module;
    const bool can_move = chooser(menu->game) != RR_NONE;
    if (menu->type.kind == RR_TYPE_POINT && module->grid.kind != RR_GRID_NONE)
        return can_move ? "a column and a row (3 4), or a move (2 north)" : "a column and a row (3 4)";
    if (menu->type.kind == RR_TYPE_POINT)
        return can_move ? "a point (12 8.5), or a move (3 north, 3 toward NAME)" : "a point (12 8.5)";
    if (menu->type.kind == RR_TYPE_ANGLE)
        return can_move ? "a direction (north-east, 30 degrees), or a turn (left 30, straight)"
                        : "a direction (north-east, 30 degrees)";
    if (menu->type.kind == RR_TYPE_LENGTH)
        return module->is_metric ? "a length (7.5cm)" : "a length (3.5in)";
    return is_numbered(menu) ? "a name" : "a number";
}

void rr_show_menu(RrScreen *screen, const RrMenu *menu, bool in_full)
{
    const bool is_open = menu->game->request.open;
    const bool is_cut =
        !in_full && is_open && menu->type.kind == RR_TYPE_POINT && menu->count > MOST_SUGGESTIONS;
    for (int32_t i = 0; i < (is_cut ? MOST_SUGGESTIONS : menu->count); i++)
        show_option(screen, menu, i);
    if (menu->may_decline) {
        rr_show(screen, RR_BOLD, is_numbered(menu) ? "   0  " : "  none");
        rr_show(screen, RR_PLAIN, is_numbered(menu) ? "none\n" : "\n");
    }
    if (is_open && (is_numbered(menu) || menu->type.kind == RR_TYPE_LENGTH))
        rr_show(screen, RR_FAINT, "      or type %s%s\n", how_to_type(menu),
                is_cut ? "; all lists more" : "");
}

/* An amount is entered to the last digit, since its name is rounded. */
static const char *entry_for(Arena *arena, const RrMenu *menu, int32_t place)
{
    const int32_t amount = menu->options[place].value.whole;
    if (menu->type.kind == RR_TYPE_LENGTH)
        return arena_format(arena, "%.3fmm", (double)amount / RR_MILLIMETRE);
    if (menu->type.kind == RR_TYPE_DECIMAL)
        return arena_text(arena,
                          rr_write_decimal(RR_VALUE_LINE, amount, RR_DECIMAL_PARTS, RR_DECIMAL_PLACES));
    if (menu->type.kind == RR_TYPE_HALVES)
        return arena_format(arena, "%.1f", amount / 2.0);
    return arena_format(arena, "%" PRId32, is_numbered(menu) ? place + 1 : amount);
}

static void describe_value(Json *option, const RrMenu *menu, RrValue value)
{
    const RrValue advice = rr_advice(menu->game);
    const RrTypeKind kind = menu->type.kind;
    json_add_flag(option, "is_advised", value.point.x == advice.point.x && value.point.y == advice.point.y);
    rr_add_whole_or_null(option, "unit", rr_is_of_family(menu->type, RR_FAMILY_UNIT) ? value.whole : RR_NONE);
    rr_add_point(option, "point", kind == RR_TYPE_POINT ? value.point : (RrPoint){RR_NONE, 0});
    if (rr_parts_of(kind) > 1)
        json_add_real(option, "amount", (double)value.whole / rr_parts_of(kind));
    else
        rr_add_whole_or_null(option, "amount",
                             is_numbered(menu) && kind != RR_TYPE_ANGLE ? RR_NONE : value.whole);
}

void rr_describe_menu(Json *question, const RrMenu *menu)
{
    Json *options = json_add_list(question, "options");
    for (int32_t i = 0; i < menu->count; i++) {
        char text[RR_LINE_SIZE];
        RrLine name = rr_line(text, sizeof text);
        put_option(&name, menu, value_of(menu->options[i]));
        Json *option = json_add_object(options, NULL);
        json_add_text(option, "name", text);
        json_add_text(option, "odds", odds_of(menu, i)[0] != '\0' ? odds_of(menu, i) : NULL);
        json_add_text(option, "entry", entry_for(question->arena, menu, i));
        describe_value(option, menu, value_of(menu->options[i]));
    }
    json_add_text(question, "of", rr_kind_name(menu->type));
    json_add_flag(question, "may_decline", menu->may_decline);
    json_add_flag(question, "is_open", menu->game->request.open);
}

static RrBestMatch match_option(const RrMenu *menu, const char *text)
{
    RrBestMatch best = {0};
    for (int32_t i = 0; menu->type.kind == RR_TYPE_MEMBER && i < menu->count; i++) {
        const RrMember member = menu->options[i].value.whole;
        rr_consider_match(&best, rr_match_member(menu->game, menu->type.family, member, text), member);
    }
    return best;
}

bool rr_menu_names(const RrMenu *menu, const char *text)
{
    return match_option(menu, text).match == RR_MATCHES_WHOLE;
}

bool rr_menu_fits(const RrMenu *menu, const char *text)
{
    return match_option(menu, text).match != RR_NO_MATCH;
}

static bool read_place_in_list(const RrMenu *menu, int32_t number, RrValue *answer, RrLine *complaint)
{
    if (number == 0 && menu->may_decline) {
        *answer = (RrValue){.point = {RR_NONE, 0}};
        return true;
    }
    if (number >= 1 && number <= menu->count) {
        *answer = value_of(menu->options[number - 1]);
        return true;
    }
    rr_put(complaint, "There is no option %" PRId32 "; the last is %" PRId32 ".", number, menu->count);
    if (menu->game->request.open)
        rr_put(complaint, " You may also type %s.", how_to_type(menu));
    return false;
}

/* A member that is not on offer is still an answer, so that the rules can say why not. Its whole name must
 * not be taken for the start of another's, as "move" is of "move and shoot". */
static bool read_name(const RrMenu *menu, const char *text, RrValue *answer, RrLine *complaint)
{
    const RrBestMatch best = match_option(menu, text);
    const RrMember any = rr_typed_member(menu->game, menu->type.family, text);
    const bool is_other =
        any != RR_NONE && rr_match_member(menu->game, menu->type.family, any, text) > best.match;
    if (!is_other && best.count > 1) {
        rr_put(complaint, "That fits %" PRId32 " of the options; type more of the name, or its number.",
               best.count);
        return false;
    }
    *answer = (RrValue){.point = {is_other || best.count == 0 ? any : best.value, 0}};
    return answer->whole != RR_NONE;
}

static bool read_value(const RrMenu *menu, const char *text, RrValue *answer, RrLine *complaint)
{
    *answer = (RrValue){.point = {0, 0}};
    if (menu->type.kind == RR_TYPE_MEMBER)
        return read_name(menu, text, answer, complaint);
    if (menu->type.kind == RR_TYPE_POINT)
        return rr_typed_point(menu->game, menu->game->request.unit, text, &answer->point);
    if (menu->type.kind == RR_TYPE_ANGLE &&
        rr_typed_turn(menu->game, chooser(menu->game), text, &answer->whole))
        return true;
    return rr_typed_amount(menu->game->module, menu->type.kind, text, &answer->whole);
}

bool rr_menu_read(const RrMenu *menu, const char *text, RrValue *answer, RrLine *complaint)
{
    int32_t number = 0;
    if (text[0] == '\0' && menu->count == 1 && !menu->may_decline && !menu->game->request.open)
        return read_place_in_list(menu, 1, answer, complaint);
    if (is_numbered(menu) && rr_typed_number(text, &number))
        return read_place_in_list(menu, number, answer, complaint);
    if (rr_match_name(text, "none") == RR_MATCHES_WHOLE && !rr_menu_names(menu, text)) {
        if (menu->may_decline)
            return read_place_in_list(menu, 0, answer, complaint);
        rr_put(complaint, "This choice cannot be declined.");
        return false;
    }
    if (read_value(menu, text, answer, complaint))
        return true;
    if (complaint->length == 0)
        rr_put(complaint, "Type %s%s. For more, type help.",
               is_numbered(menu) ? "an option's number, or " : "", how_to_type(menu));
    return false;
}
