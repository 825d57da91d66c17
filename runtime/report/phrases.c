/* Words single events. */
#include "report/phrases.h"

#include "battlefield/grid.h"
#include "core/dice.h"
#include "core/english.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_FACES_SHOWN = 40 };

void rr_put_words(RrLine *line, const char *name)
{
    for (; *name != '\0'; name++)
        rr_put(line, "%c", *name == '_' ? ' ' : *name);
}

const char *rr_presence_name(RrPresence presence)
{
    static const char *const names[] = {[RR_UNUSED] = "unused",
                                        [RR_IN_RESERVE] = "in reserve",
                                        [RR_IN_PLAY] = "in play",
                                        [RR_REMOVED] = "removed",
                                        [RR_DEPARTED] = "departed"};
    return names[presence];
}

const char *rr_last_name(const char *address)
{
    const char *stop = strrchr(address, '.');
    return stop != NULL ? stop + 1 : address;
}

void rr_put_length(RrLine *line, const RrGame *game, RrLength length)
{
    rr_put_styled(line, game, RR_AS_SPEECH, (RrType){.kind = RR_TYPE_LENGTH}, (RrValue){.whole = length});
}

void rr_put_point(RrLine *line, const RrGame *game, RrPoint point)
{
    const RrGrid *grid = &game->module->grid;
    if (grid->kind != RR_GRID_NONE) {
        const Cell cell = rr_cell_at(grid, vector_of(point));
        const bool is_hex = grid->kind == RR_GRID_HEXES;
        const int64_t skew = is_hex ? rr_divide_rounding(cell.column, 2, false) : 0;
        rr_put(line, "%s (%" PRId64 ", %" PRId64 ")", is_hex ? "hex" : "square", cell.column + 1,
               cell.row + skew + 1);
        return;
    }
    rr_put_styled(line, game, RR_AS_SPEECH, (RrType){.kind = RR_TYPE_POINT}, (RrValue){.point = point});
}

void rr_put_spoken(RrLine *line, const RrGame *game, RrType type, RrValue value)
{
    char text[RR_NAME_SIZE];
    if (type.kind == RR_TYPE_LENGTH && value.whole != RR_NONE)
        rr_put_length(line, game, value.whole);
    else if (type.kind == RR_TYPE_POINT && value.whole != RR_NONE)
        rr_put_point(line, game, value.point);
    else if (type.kind == RR_TYPE_MEMBER && type.family != RR_FAMILY_UNIT)
        rr_put_words(line, rr_format(game, type, value, text, sizeof text));
    else
        rr_put_value(line, game, type, value);
}

void rr_put_facing(RrLine *line, RrAngle facing)
{
    if (facing % 45 == 0)
        rr_put(line, "%s", rr_compass_point(facing));
    else
        rr_put(line, "%" PRId32 "°", facing);
}

void rr_put_way(RrLine *line, const RrGame *game, RrPoint from, RrPoint to)
{
    const RrSpot start = {from, RR_NONE};
    const RrSpot end = {to, RR_NONE};
    const RrLength length = rr_distance(game, start, end);
    const RrNotation speech = rr_notation(game->module, RR_AS_SPEECH);
    if (rr_spoken_length(&speech, length) == 0)
        rr_put(line, "a little");
    else
        rr_put_length(line, game, length);
    rr_put(line, " %s", rr_compass_point(rr_bearing(game, start, end)));
}

void rr_put_terrain(RrLine *line, const RrGame *game, RrPoint point)
{
    const RrType type = {.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_TERRAIN};
    const char *joint = " in ";
    for (RrMember terrain = 0; terrain < game->module->families[RR_FAMILY_TERRAIN].count; terrain++) {
        if (rr_in_terrain(game, (RrSpot){point, RR_NONE}, terrain)) {
            rr_put(line, "%s", joint);
            rr_put_spoken(line, game, type, (RrValue){.whole = terrain});
            joint = " and ";
        }
    }
    const int32_t elevation = rr_elevation(game, (RrSpot){point, RR_NONE});
    if (elevation > 0) {
        rr_put(line, " at elevation ");
        rr_put_height(line, game, elevation);
    }
}

void rr_put_height(RrLine *line, const RrGame *game, int32_t height)
{
    rr_put_spoken(line, game, (RrType){.kind = game->module->heights->kind}, (RrValue){.whole = height});
}

/* A pattern of faces, which are words on some dice. */
static void put_wanted_faces(RrLine *line, const RrGame *game, RrType face, RrPattern faces)
{
    if (face.kind != RR_TYPE_MEMBER || faces.low == RR_NONE) {
        rr_put_value(line, game, (RrType){.kind = RR_TYPE_PATTERN, .of = RR_TYPE_NUMBER},
                     (RrValue){.pattern = faces});
        return;
    }
    const char *joint = "";
    for (RrMember symbol = 0; symbol < game->module->families[face.family].count; symbol++) {
        if (rr_fits(symbol, faces)) {
            rr_put(line, "%s", joint);
            rr_put_spoken(line, game, face, (RrValue){.whole = symbol});
            joint = " or ";
        }
    }
}

void rr_put_throw(RrLine *line, const RrGame *game, const RrThrow *dice)
{
    if (rr_dice_kept(dice) < dice->count)
        rr_put(line, "%s %" PRId32 " of ", dice->keep == RR_KEEP_HIGHEST ? "highest" : "lowest",
               rr_dice_kept(dice));
    if (dice->count == 0) {
        rr_put(line, "no dice");
        return;
    }
    rr_put_value(line, game, (RrType){.kind = RR_TYPE_DICE, .of = RR_TYPE_NUMBER},
                 (RrValue){.dice = {dice->count, dice->die, 1, 0}});
    if (dice->counts) {
        rr_put(line, " for ");
        put_wanted_faces(line, game, rr_face_type(game->module, dice->die), dice->needs);
    }
}

void rr_put_faces(RrLine *line, const RrGame *game, const RrEvent *event)
{
    const RrType type = rr_face_type(game->module, event->dice->die);
    rr_put_throw(line, game, event->dice);
    for (int32_t i = 0; i < event->count && i < MOST_FACES_SHOWN; i++) {
        rr_put(line, i == 0 ? " [" : " ");
        rr_put_spoken(line, game, type, (RrValue){.whole = event->faces[i]});
        if (event->rerolled[i] != RR_NONE) {
            rr_put(line, "→");
            rr_put_spoken(line, game, type, (RrValue){.whole = event->rerolled[i]});
        }
        for (const RrAddedFace *added = event->added; added < event->added + event->added_count; added++) {
            if (added->die == i) {
                rr_put(line, event->dice->counts || type.kind == RR_TYPE_MEMBER ? "&" : "+");
                rr_put_spoken(line, game, type, (RrValue){.whole = added->face});
            }
        }
    }
    if (event->count > 0)
        rr_put(line, event->count > MOST_FACES_SHOWN ? " …]" : "]");
}

static void put_count_of_dice(RrLine *line, RrOperation operation, int32_t count)
{
    if (operation == RR_STEP_DIE)
        rr_put(line, count == 1 || count == -1 ? "step %s" : "step %s %" PRId32, count < 0 ? "down" : "up",
               count < 0 ? -count : count);
    else if (operation == RR_REROLL_SOME_FAILURES)
        rr_put(line, "re-roll up to %" PRId32 " failure%s", count, count == 1 ? "" : "s");
    else
        rr_put(line, "re-roll up to %" PRId32 " success%s", count, count == 1 ? "" : "es");
}

/* The site's type is a pattern, or else the die's own type if its faces are words. */
static void put_faces_between(RrLine *line, const RrGame *game, const RrSite *site, const char *before,
                              RrPattern faces, const char *after)
{
    rr_put(line, "%s", before);
    put_wanted_faces(line, game, site->type, faces);
    rr_put(line, "%s", after);
}

static void put_operation(RrLine *line, const RrGame *game, const RrSite *site, RrValue amount)
{
    static const char *const words[] = {
        [RR_SET_TO] = "set to ",  [RR_ADD] = "+",    [RR_SUBTRACT] = "-",
        [RR_MULTIPLY] = "×",      [RR_DIVIDE] = "÷", [RR_AT_LEAST] = "at least ",
        [RR_AT_MOST] = "at most "};
    RrOperation operation = site->operation;
    if ((operation == RR_ADD || operation == RR_SUBTRACT) && amount.whole < 0) {
        operation = operation == RR_ADD ? RR_SUBTRACT : RR_ADD;
        amount.whole = -amount.whole;
    }
    switch (operation) {
    case RR_REROLL:
        put_faces_between(line, game, site, "re-roll ", amount.pattern, "");
        break;
    case RR_REROLL_FAILURES:
    case RR_REROLL_SUCCESSES:
        rr_put(line, operation == RR_REROLL_FAILURES ? "re-roll failures" : "re-roll successes");
        break;
    case RR_REROLL_SOME_FAILURES:
    case RR_REROLL_SOME_SUCCESSES:
    case RR_STEP_DIE:
        put_count_of_dice(line, operation, amount.whole);
        break;
    case RR_NATURAL_SUCCEEDS:
    case RR_NATURAL_FAILS:
        put_faces_between(line, game, site, "natural ", amount.pattern,
                          operation == RR_NATURAL_FAILS ? " fails" : " succeeds");
        break;
    case RR_EXPLODE:
        if (amount.whole == RR_DEFAULT)
            rr_put(line, "explode");
        else
            put_faces_between(line, game, site, "explode on ", amount.pattern, "");
        break;
    case RR_SET_TO:
    case RR_ADD:
    case RR_SUBTRACT:
    case RR_MULTIPLY:
    case RR_DIVIDE:
    case RR_AT_LEAST:
    case RR_AT_MOST:
        rr_put(line, "%s", words[operation]);
        rr_put_spoken(line, game, site->type, amount);
        break;
    }
}

/* A modifier with no label goes by its own text, which starts with its operation. */
static bool is_own_text(const RrSite *modifier)
{
    static const char *const openings[] = {[RR_NATURAL_SUCCEEDS] = "natural ",
                                           [RR_NATURAL_FAILS] = "natural ",
                                           [RR_EXPLODE] = "explode",
                                           [RR_STEP_DIE] = "step "};
    const char *const label = modifier->label, *const opening = openings[modifier->operation];
    if (opening != NULL)
        return strncmp(label, opening, strlen(opening)) == 0;
    return strchr("+-*/=", label[0]) != NULL || strncmp(label, "reroll ", 7) == 0 ||
           strncmp(label, "at least ", 9) == 0 || strncmp(label, "at most ", 8) == 0;
}

bool rr_modifies_nothing(const RrSite *modifier, RrValue amount)
{
    const RrOperation operation = modifier->operation;
    if (operation == RR_MULTIPLY || operation == RR_DIVIDE)
        return amount.whole == rr_parts_of(modifier->type.kind);
    return amount.whole == 0 &&
           (operation == RR_ADD || operation == RR_SUBTRACT || operation == RR_STEP_DIE ||
            operation == RR_REROLL_SOME_FAILURES || operation == RR_REROLL_SOME_SUCCESSES);
}

void rr_put_modifier(RrLine *line, const RrGame *game, int32_t site, RrValue amount)
{
    const RrSite *modifier = &game->module->sites[site];
    put_operation(line, game, modifier, amount);
    const char *part = modifier->target != NULL ? rr_last_name(modifier->target) : "";
    if (strcmp(part, "dice") == 0)
        rr_put(line, amount.whole == 1 ? " die" : " dice");
    else if (strcmp(part, "needs") == 0)
        rr_put(line, " on the score");
    const char *reason = modifier->label;
    if (is_own_text(modifier)) {
        const char *condition = strstr(reason, " if ");
        const char *operand = reason + strspn(reason, "+-*/= ");
        reason = condition != NULL                                      ? condition + 1
                 : operand > reason && isalpha((unsigned char)*operand) ? operand
                                                                        : "";
    }
    if (reason[0] != '\0')
        rr_put(line, " %s", reason);
    if (modifier->rule != NULL && strcmp(modifier->rule, reason) != 0)
        rr_put(line, " (%s)", modifier->rule);
}

void rr_put_change(RrLine *line, const RrGame *game, const RrEvent *event)
{
    const RrFieldInfo *field = &game->module->families[event->family].fields[event->index];
    if (event->family == RR_FAMILY_UNIT && event->index == RR_FIELD_TROOP) {
        rr_put(line, "becomes ");
        rr_put_spoken(line, game, field->type, event->value);
        return;
    }
    if (event->family == RR_FAMILY_UNIT && game->carrier != NULL &&
        event->index == game->module->carrier_field) {
        const bool boards = event->value.whole != RR_NONE;
        rr_put(line, boards ? "boards " : "gets out of ");
        rr_put_spoken(line, game, field->type, boards ? event->value : event->old);
        return;
    }
    if (field->type.kind == RR_TYPE_FLAG)
        rr_put(line, event->value.whole ? "now " : "no longer ");
    rr_put_words(line, field->name);
    if (field->type.kind == RR_TYPE_FLAG)
        return;
    rr_put(line, field->type.kind == RR_TYPE_SET ? ": " : " ");
    if (field->type.kind == RR_TYPE_SET) {
        rr_put(line, "now ");
    } else if (event->old.whole != RR_NONE) {
        rr_put_spoken(line, game, field->type, event->old);
        rr_put(line, " → ");
    } else {
        rr_put(line, "is ");
    }
    rr_put_spoken(line, game, field->type, event->value);
}

void rr_put_move(RrLine *line, const RrGame *game, const RrEvent *event)
{
    if (event->index == RR_FIELD_FACING) {
        rr_put(line, "turns to face ");
        rr_put_facing(line, event->value.whole);
    } else if (event->value.point.x == RR_NONE) {
        rr_put(line, "is taken off the table");
    } else if (event->old.point.x == RR_NONE) {
        rr_put(line, "arrives at ");
        rr_put_point(line, game, event->value.point);
    } else {
        rr_put(line, line->length > 0 && strstr(line->text, " moves ") != NULL ? "then " : "moves ");
        rr_put_way(line, game, event->old.point, event->value.point);
        rr_put(line, " to ");
        rr_put_point(line, game, event->value.point);
    }
}

static bool is_given(RrValue value)
{
    return value.whole != RR_NONE && value.whole != RR_DEFAULT;
}

int32_t rr_unit_parameter(const RrProcedureInfo *procedure, const RrValue *arguments, int32_t after)
{
    for (int32_t i = after + 1; i < procedure->parameter_count; i++) {
        if (rr_is_of_family(procedure->parameters[i].type, RR_FAMILY_UNIT) && is_given(arguments[i]))
            return i;
    }
    return RR_NONE;
}

static void put_details(RrLine *line, const RrGame *game, const RrEvent *event, int32_t actor, int32_t target)
{
    const RrProcedureInfo *procedure = &game->module->procedures[event->index];
    bool is_open = false;
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        const RrParameterInfo *parameter = &procedure->parameters[i];
        const bool is_flag = parameter->type.kind == RR_TYPE_FLAG;
        if (i == actor || i == target || !is_given(event->values[i]) || (is_flag && !event->values[i].whole))
            continue;
        rr_put(line, is_open ? ", " : " (");
        is_open = true;
        rr_put_words(line, parameter->name);
        if (!is_flag) {
            rr_put(line, " ");
            rr_put_spoken(line, game, parameter->type, event->values[i]);
        }
    }
    if (is_open)
        rr_put(line, ")");
}

int32_t rr_actor_parameter(const RrProcedureInfo *procedure, const RrValue *arguments)
{
    const int32_t unit = rr_unit_parameter(procedure, arguments, -1);
    if (unit != RR_NONE && procedure->parameters[0].type.kind == RR_TYPE_SET)
        return RR_NONE;
    if (unit != RR_NONE || procedure->parameter_count == 0 || !is_given(arguments[0]))
        return unit;
    const RrType type = procedure->parameters[0].type;
    return rr_is_of_family(type, RR_FAMILY_SIDE) || rr_is_of_family(type, RR_FAMILY_GROUP) ? 0 : RR_NONE;
}

int32_t rr_target_parameter(const RrProcedureInfo *procedure, const RrValue *arguments)
{
    const int32_t actor = rr_actor_parameter(procedure, arguments);
    return rr_unit_parameter(procedure, arguments, actor == RR_NONE ? -1 : actor);
}

void rr_put_call(RrLine *line, const RrGame *game, const RrEvent *event)
{
    const RrProcedureInfo *procedure = &game->module->procedures[event->index];
    const int32_t actor = rr_actor_parameter(procedure, event->values);
    const int32_t target = rr_target_parameter(procedure, event->values);
    rr_put_words(line, procedure->name);
    if (target != RR_NONE) {
        rr_put(line, " → ");
        rr_put_member(line, game, RR_FAMILY_UNIT, event->values[target].whole);
    }
    put_details(line, game, event, actor, target);
}

void rr_put_side_and_verb(RrLine *line, const RrGame *game, RrSide side, const char *verb)
{
    rr_put_member(line, game, RR_FAMILY_SIDE, side);
    const bool is_plural = line->length > 0 && line->text[line->length - 1] == 's';
    rr_put(line, " %s%s", verb, is_plural ? "" : "s");
}

void rr_put_victory(RrLine *line, const RrGame *game, const RrEvent *event)
{
    rr_put_side_and_verb(line, game, event->member, event->value.whole == RR_NONE ? "meet" : "score");
    if (event->value.whole == RR_NONE)
        rr_put(line, " a victory condition");
    else
        rr_put(line, " %s",
               rr_write_decimal(RR_VALUE_LINE, event->value.whole, rr_point_parts(game->module),
                                RR_DECIMAL_PLACES));
    if (event->site != 0)
        rr_put(line, ": %s", game->module->sites[event->site].label);
}

void rr_put_ending(RrLine *line, const RrGame *game)
{
    if (game->winner == RR_UNFINISHED) {
        rr_put(line, "The game is still unfinished");
    } else if (game->winner == RR_DRAW) {
        rr_put(line, "The game is drawn");
    } else {
        rr_put_side_and_verb(line, game, game->winner, "win");
    }
    rr_put(line, " in turn %" PRId32, rr_turn(game));
    bool has_points = false;
    for (RrSide side = 0; side < game->module->declared_sides; side++)
        has_points = has_points || game->points[side] != 0;
    for (RrSide side = 0; has_points && side < game->module->declared_sides; side++) {
        rr_put(line, side == 0 ? " (" : ", ");
        rr_put_member(line, game, RR_FAMILY_SIDE, side);
        rr_put(line, " ");
        rr_write_decimal(line, game->points[side], rr_point_parts(game->module), RR_DECIMAL_PLACES);
    }
    rr_put(line, has_points ? ")." : ".");
}
