/* Reads numbers, lengths, directions, points and names. */
#include "play/typed.h"

#include "core/amounts.h"
#include "core/english.h"
#include "play/map.h"
#include "ramrod_battlefield.h"

#include <ctype.h>
#include <stdio.h>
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

typedef struct {
    bool is_negative;
    RrAmount size;
} SignedAmount;

static bool take_amount(const char **text, SignedAmount *amount)
{
    amount->is_negative = take(text, "-");
    skip_spaces(text);
    return rr_read_amount(text, &amount->size) && amount->size.whole < RR_LARGEST;
}

static bool to_whole(SignedAmount amount, int32_t scale, int32_t *whole)
{
    const int64_t size = rr_amount_times(amount.size, scale);
    if (size >= RR_LARGEST)
        return false;
    *whole = (int32_t)(amount.is_negative ? -size : size);
    return true;
}

static bool take_whole(const char **text, int32_t parts, int32_t *whole)
{
    SignedAmount amount;
    return take_amount(text, &amount) && amount.size.above * parts % amount.size.below == 0 &&
           to_whole(amount, parts, whole);
}

bool rr_typed_number(const char *text, int32_t *number)
{
    return take_whole(&text, 1, number) && is_finished(text);
}

/* The longest spelling that comes next, in letters of either case, or NULL. */
static const RrUnitOfMeasure *take_unit(const char **text, RrDimension dimension)
{
    char word[16];
    snprintf(word, sizeof word, "%s", *text + strspn(*text, " \t"));
    for (char *letter = word; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (size_t length = strlen(word); length > 0; word[--length] = '\0') {
        const RrUnitOfMeasure *unit = rr_find_unit_of_measure(word);
        if (unit != NULL && unit->dimension == dimension && take(text, word))
            return unit;
    }
    return NULL;
}

static bool take_length(const char **text, const RrModule *module, RrLength *length)
{
    SignedAmount amount;
    if (!take_amount(text, &amount))
        return false;
    const RrUnitOfMeasure *unit = take_unit(text, RR_OF_LENGTH);
    if (unit != NULL)
        return to_whole(amount, unit->scale, length);
    if (module->grid.kind == RR_GRID_NONE)
        return to_whole(amount, module->is_metric ? RR_CENTIMETRE : RR_INCH, length);
    take_unit(text, RR_OF_CELLS);
    return to_whole(amount, module->grid.cell, length);
}

/* north-east, north east, northeast or ne. */
static bool take_compass_point(const char **text, const char *name)
{
    const int first = (int)strcspn(name, "-");
    const char *second = name + first + (name[first] == '-');
    char spaced[16], joined[16];
    snprintf(spaced, sizeof spaced, "%.*s %s", first, name, second);
    snprintf(joined, sizeof joined, "%.*s%s", first, name, second);
    return take(text, name) || take(text, spaced) || take(text, joined) ||
           take(text, (char[]){name[0], second[0], '\0'});
}

static bool take_angle(const char **text, RrAngle *angle)
{
    /* "north east" must be tried before "north". */
    static const RrAngle points[] = {45, 135, 225, 315, 0, 90, 180, 270};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        if (take_compass_point(text, rr_compass_point(points[i]))) {
            *angle = points[i];
            return true;
        }
    }
    if (!take_whole(text, 1, angle))
        return false;
    take_unit(text, RR_OF_ANGLE);
    *angle = (*angle % 360 + 360) % 360;
    return true;
}

/* Which way a turn goes, or 0. */
static int32_t take_hand(const char **text)
{
    return take(text, "left") ? -1 : take(text, "right") ? 1 : 0;
}

bool rr_typed_amount(const RrModule *module, RrTypeKind kind, const char *text, int32_t *amount)
{
    const bool is_read = kind == RR_TYPE_LENGTH  ? take_length(&text, module, amount)
                         : kind == RR_TYPE_ANGLE ? take_angle(&text, amount)
                                                 : take_whole(&text, rr_parts_of(kind), amount);
    return is_read && is_finished(text);
}

bool rr_typed_turn(const RrGame *game, RrUnit unit, const char *text, RrAngle *facing)
{
    RrAngle angle = 0;
    if (unit == RR_NONE)
        return false;
    int32_t hand = take_hand(&text);
    bool is_read = hand == 0 && (take(&text, "straight") || take(&text, "stay"));
    if (!is_read && take_angle(&text, &angle)) {
        hand = hand != 0 ? hand : take_hand(&text);
        is_read = hand != 0;
    }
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
    snprintf(name, sizeof name, family == RR_FAMILY_GROUP ? "#g%d" : "#%d", member + 1);
    if ((family == RR_FAMILY_UNIT || family == RR_FAMILY_GROUP) && strcmp(text, name) == 0)
        return RR_MATCHES_WHOLE;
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

const char *rr_after_words(const char *text, const char *words)
{
    const size_t length = strlen(words);
    if (strncasecmp(text, words, length) != 0 || (text[length] != '\0' && text[length] != ' '))
        return NULL;
    return text + length + strspn(text + length, " ");
}

bool rr_typed_value(const RrGame *game, RrType type, const char *text, RrValue *value)
{
    *value = (RrValue){.point = {RR_NONE, 0}};
    if (type.kind == RR_TYPE_MEMBER)
        value->whole = rr_typed_member(game, type.family, text);
    if (rr_match_name(text, "none") == RR_MATCHES_WHOLE) {
        if (value->whole != RR_NONE &&
            rr_match_member(game, type.family, value->whole, text) != RR_MATCHES_WHOLE)
            value->whole = RR_NONE;
        return true;
    }
    if (type.kind == RR_TYPE_MEMBER || !rr_is_typable(type))
        return value->whole != RR_NONE;
    if (type.kind == RR_TYPE_POINT)
        return rr_typed_point(game, RR_NONE, text, &value->point);
    if (type.kind != RR_TYPE_FLAG)
        return rr_typed_amount(game->module, type.kind, text, &value->whole);
    value->whole = rr_match_name(text, "yes") == RR_MATCHES_WHOLE;
    return value->whole || rr_match_name(text, "no") == RR_MATCHES_WHOLE;
}

bool rr_next_part(const char **text, char part[RR_LINE_SIZE])
{
    *text += strspn(*text, ", \t");
    const char *const start = *text;
    bool is_quoted = false, is_bracketed = false;
    for (; **text != '\0' && (**text != ',' || is_quoted || is_bracketed); ++*text) {
        /* After a digit, a quote means inches. */
        if (**text == '"')
            is_quoted = !is_quoted && (*text == start || (*text)[-1] == ' ');
        is_bracketed = **text == '(' || (is_bracketed && **text != ')');
    }
    size_t length = (size_t)(*text - start);
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    if (length > 0)
        snprintf(part, RR_LINE_SIZE, "%.*s", (int)length, start);
    return length > 0;
}

bool rr_next_split(const char *text, char start[RR_LINE_SIZE], const char **rest)
{
    size_t length = *rest == NULL ? strlen(text) : strlen(start);
    if (*rest != NULL) {
        while (length > 0 && text[length - 1] != ' ')
            length--;
    }
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (length == 0 || length >= RR_LINE_SIZE)
        return false;
    snprintf(start, RR_LINE_SIZE, "%.*s", (int)length, text);
    *rest = text + length + strspn(text + length, " ");
    return true;
}
