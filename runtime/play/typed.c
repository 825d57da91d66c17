/* Reads numbers, lengths, directions, points and names. */
#include "play/typed.h"

#include "play/map.h"
#include "ramrod_battlefield.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static void skip_spaces(const char **text)
{
    *text += strspn(*text, " \t");
}

/* A word must not run on into more letters. */
static bool take(const char **text, const char *word)
{
    const char *start = *text + strspn(*text, " \t");
    const size_t length = strlen(word);
    if (strncasecmp(start, word, length) != 0 ||
        (isalpha((unsigned char)word[0]) && isalpha((unsigned char)start[length])))
        return false;
    *text = start + length;
    return true;
}

static bool is_finished(const char *text)
{
    skip_spaces(&text);
    return *text == '\0';
}

static bool take_decimal(const char **text, double *number)
{
    const double sign = take(text, "-") ? -1 : 1;
    skip_spaces(text);
    const char *start = *text;
    double value = 0;
    for (; isdigit((unsigned char)**text); ++*text)
        value = value * 10 + (**text - '0');
    if (**text == '.' && isdigit((unsigned char)(*text)[1])) {
        double place = 1;
        for (++*text; isdigit((unsigned char)**text); ++*text)
            value += (**text - '0') * (place /= 10);
    } else if (**text != ' ' && take(text, "½")) {
        value += 0.5;
    }
    *number = sign * value;
    return *text != start;
}

static bool to_whole(double value, int32_t *whole)
{
    if (!(fabs(value) < RR_LARGEST))
        return false;
    *whole = (int32_t)lround(value);
    return true;
}

static bool take_whole(const char **text, int32_t parts, int32_t *whole)
{
    double value = 0;
    return take_decimal(text, &value) && value * parts == floor(value * parts) &&
           to_whole(value * parts, whole);
}

bool rr_typed_number(const char *text, int32_t *number)
{
    return take_whole(&text, 1, number) && is_finished(text);
}

typedef struct {
    const char *word;
    int32_t value;
} Word;

static bool take_one_of(const char **text, const Word *words, int32_t *value)
{
    for (; words->word != NULL; words++) {
        if (take(text, words->word)) {
            *value = words->value;
            return true;
        }
    }
    return false;
}

static bool take_length(const char **text, const RrModule *module, RrLength *length)
{
    const bool has_grid = module->grid.kind != RR_GRID_NONE;
    const RrLength cell = module->grid.cell;
    const Word measures[] = {
        {"\"", RR_INCH},       {"”", RR_INCH},        {"in", RR_INCH}, {"inch", RR_INCH}, {"inches", RR_INCH},
        {"cm", RR_CENTIMETRE}, {"mm", RR_MILLIMETRE}, {"'", RR_FOOT},  {"ft", RR_FOOT},   {0}};
    const Word cells[] = {{"square", cell}, {"squares", cell}, {"hex", cell}, {"hexes", cell}, {0}};
    RrLength unit = has_grid ? cell : module->is_metric ? RR_CENTIMETRE : RR_INCH;
    double value = 0;
    if (!take_decimal(text, &value))
        return false;
    if (!take_one_of(text, measures, &unit) && has_grid)
        take_one_of(text, cells, &unit);
    return to_whole(value * unit, length);
}

static bool take_angle(const char **text, RrAngle *angle)
{
    static const Word compass[] = {{"north-east", 45},
                                   {"south-east", 135},
                                   {"south-west", 225},
                                   {"north-west", 315},
                                   {"north east", 45},
                                   {"south east", 135},
                                   {"south west", 225},
                                   {"north west", 315},
                                   {"northeast", 45},
                                   {"southeast", 135},
                                   {"southwest", 225},
                                   {"northwest", 315},
                                   {"ne", 45},
                                   {"se", 135},
                                   {"sw", 225},
                                   {"nw", 315},
                                   {"north", 0},
                                   {"east", 90},
                                   {"south", 180},
                                   {"west", 270},
                                   {"n", 0},
                                   {"e", 90},
                                   {"s", 180},
                                   {"w", 270},
                                   {0}};
    static const Word degrees[] = {{"°", 0}, {"degrees", 0}, {"deg", 0}, {0}};
    if (take_one_of(text, compass, angle))
        return true;
    if (!take_whole(text, 1, angle))
        return false;
    take_one_of(text, degrees, &(int32_t){0});
    *angle = (*angle % 360 + 360) % 360;
    return true;
}

bool rr_typed_amount(const RrModule *module, RrTypeKind kind, const char *text, int32_t *amount)
{
    const bool is_read = kind == RR_TYPE_LENGTH  ? take_length(&text, module, amount)
                         : kind == RR_TYPE_ANGLE ? take_angle(&text, amount)
                                                 : take_whole(&text, kind == RR_TYPE_HALVES ? 2 : 1, amount);
    return is_read && is_finished(text);
}

bool rr_typed_turn(const RrGame *game, RrUnit unit, const char *text, RrAngle *facing)
{
    static const Word hands[] = {{"left", -1}, {"right", 1}, {0}};
    int32_t hand = 0;
    RrAngle angle = 0;
    if (unit == RR_NONE)
        return false;
    const bool is_hand_first = take_one_of(&text, hands, &hand);
    const bool is_read = (!is_hand_first && (take(&text, "straight") || take(&text, "stay"))) ||
                         (take_angle(&text, &angle) && (is_hand_first || take_one_of(&text, hands, &hand)));
    *facing = (game->facing[unit] + hand * angle + 360) % 360;
    return is_read && is_finished(text);
}

static bool take_cell(const char **text, const RrGrid *grid, RrPoint *point)
{
    int32_t column = 0;
    int32_t row = 0;
    if (!take_whole(text, 1, &column))
        return false;
    take(text, ",");
    const int32_t most = RR_LARGEST / grid->cell - 1;
    if (!take_whole(text, 1, &row) || column < 0 || row < 0 || column > most || row > most)
        return false;
    *point = rr_cell(grid, column, row);
    return true;
}

static bool take_coordinates(const char **text, const RrModule *module, RrPoint *point)
{
    if (!take_length(text, module, &point->x))
        return false;
    take(text, ",");
    return take_length(text, module, &point->y);
}

static bool read_position(const RrModule *module, const char *text, RrPoint *point)
{
    if (!take(&text, "cell") && !take(&text, "square"))
        take(&text, "hex");
    take(&text, "(");
    const bool is_read = module->grid.kind != RR_GRID_NONE ? take_cell(&text, &module->grid, point)
                                                           : take_coordinates(&text, module, point);
    take(&text, ")");
    return is_read && is_finished(text);
}

static bool read_spot(const RrGame *game, const char *text, RrSpot *spot)
{
    skip_spaces(&text);
    *spot = (RrSpot){.unit = RR_NONE};
    if (read_position(game->module, text, &spot->at))
        return true;
    const RrUnit unit = rr_typed_member(game, RR_FAMILY_UNIT, text);
    const RrMember area = rr_typed_member(game, RR_FAMILY_AREA, text);
    if (unit != RR_NONE && game->at[unit].x != RR_NONE)
        *spot = (RrSpot){game->at[unit], unit};
    else if (area != RR_NONE)
        spot->at = rr_area_centre(game, area);
    else
        return false;
    return true;
}

static bool read_way(const RrGame *game, RrSpot from, const char *text, RrPoint *point)
{
    RrLength length = 0;
    RrAngle bearing = 0;
    RrSpot spot;
    if (!take_length(&text, game->module, &length) || length < 0)
        return false;
    if (take(&text, "toward") || take(&text, "towards") || take(&text, "to")) {
        if (!read_spot(game, text, &spot))
            return false;
        *point = rr_toward(game, from, spot, length);
    } else if (take(&text, "away from") || take(&text, "from")) {
        if (!read_spot(game, text, &spot))
            return false;
        *point = rr_away(game, from, spot, length);
    } else {
        take(&text, "at");
        if (!take_angle(&text, &bearing) || !is_finished(text))
            return false;
        *point = rr_along(game, from, bearing, length);
    }
    return true;
}

bool rr_typed_point(const RrGame *game, RrUnit unit, const char *text, RrPoint *point)
{
    if (read_position(game->module, text, point))
        return true;
    if (unit == RR_NONE || game->at[unit].x == RR_NONE)
        return false;
    *point = game->at[unit];
    return rr_match_name(text, "stay") == RR_MATCHES_WHOLE ||
           read_way(game, (RrSpot){game->at[unit], unit}, text, point);
}

/* The next character that counts in a name, or 0 at its end. */
static int next_letter(const char **text)
{
    *text += strspn(*text, "\"(),");
    if (**text == '\0')
        return 0;
    const unsigned char letter = (unsigned char)*(*text)++;
    return letter == '_' || letter == '-' ? ' ' : letter < 0x80 ? tolower(letter) : letter;
}

RrNameMatch rr_match_name(const char *text, const char *name)
{
    for (bool has_begun = false;; has_begun = true) {
        const int typed = next_letter(&text);
        const int wanted = next_letter(&name);
        if (typed == 0 && has_begun)
            return wanted == 0 ? RR_MATCHES_WHOLE : RR_MATCHES_START;
        if (typed == 0 || typed != wanted)
            return RR_NO_MATCH;
    }
}

RrNameMatch rr_match_member(const RrGame *game, int32_t family, RrMember member, const char *text)
{
    char name[RR_NAME_SIZE];
    if (family == RR_FAMILY_UNIT &&
        rr_match_name(text, rr_unit_tag(game, member, name, sizeof name)) == RR_MATCHES_WHOLE)
        return RR_MATCHES_WHOLE;
    const RrType type = {.kind = RR_TYPE_MEMBER, .family = family};
    return rr_match_name(text, rr_format(game, type, (RrValue){.whole = member}, name, sizeof name));
}

void rr_consider_match(RrBestMatch *best, RrNameMatch match, int32_t value)
{
    if (match > best->match)
        *best = (RrBestMatch){match, 1, value};
    else if (match == best->match && match != RR_NO_MATCH && value != best->value)
        best->count++;
}

RrMember rr_typed_member(const RrGame *game, int32_t family, const char *text)
{
    const RrModule *module = game->module;
    const int32_t count = family == RR_FAMILY_UNIT ? module->declared_units : module->families[family].count;
    RrBestMatch best = {0};
    for (RrMember member = 0; member < count; member++)
        rr_consider_match(&best, rr_match_member(game, family, member, text), member);
    return best.count == 1 ? best.value : RR_NONE;
}
