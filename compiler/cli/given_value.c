/* Names are looked up in the module, since the shell has usually taken their quotes away. All else goes
 * through the parser, so that it can be written in every way that a rules file allows. */
#include "cli/given_value.h"

#include "ramrod_battlefield.h"
#include "syntax/tree.h"

#include <stdlib.h>
#include <string.h>

/* ---- Names ---- */

static const char *unquoted_key(Arena *arena, const char *text)
{
    const char *key = name_key(arena, text);
    size_t length = strlen(key);
    return length > 2 && key[0] == '"' && key[length - 1] == '"' ? arena_copy(arena, key + 1, length - 2)
                                                                 : key;
}

bool is_given_name(Compilation *c, const char *text, const char *name)
{
    return name != NULL && strcmp(unquoted_key(c->arena, text), name_key(c->arena, name)) == 0;
}

static int32_t named_count(const RrModule *module, int32_t family)
{
    if (module->families[family].members == NULL)
        return 0;
    return family == RR_FAMILY_UNIT ? module->declared_units : module->families[family].count;
}

RrMember find_given_member(Compilation *c, const RrModule *module, int32_t family, const char *text,
                           Suggestion *suggestion)
{
    const char *const *names = module->families[family].members;
    for (RrMember member = 0; member < named_count(module, family); member++)
        if (is_given_name(c, text, names[member]))
            return member;
    for (RrMember member = 0; member < named_count(module, family); member++)
        if (names[member] != NULL)
            suggestion_consider(suggestion, names[member], (Span){0});
    return RR_NONE;
}

static void suggest_members(Compilation *c, Diagnostic *error, const RrModule *module, int32_t family,
                            const Suggestion *suggestion)
{
    enum { MOST_LISTED = 12 };
    if (add_suggestion(c, error, suggestion))
        return;
    Text list = {.arena = c->arena};
    int32_t count = named_count(module, family);
    for (RrMember member = 0; member < count && member < MOST_LISTED; member++)
        if (module->families[family].members[member] != NULL)
            text_format(&list, "%s%s", list.length > 0 ? ", " : "", module->families[family].members[member]);
    if (list.length > 0)
        add_hint(c, error, "the choices are %s%s", text_string(&list),
                 count > MOST_LISTED ? " and more" : "");
    else if (family == RR_FAMILY_TROOP)
        add_hint(c, error, "these rules have no troops; the word unit makes a plain one");
}

static bool has_owner(Compilation *c, const RrGame *game, RrUnit unit, const char *name)
{
    const RrModule *module = game->module;
    RrSide side = game->side[unit];
    if (side != RR_NONE && is_given_name(c, name, module->families[RR_FAMILY_SIDE].members[side]))
        return true;
    for (RrMember group = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_GROUP).whole; group >= 0;
         group = module->group_parents != NULL ? module->group_parents[group] : RR_NONE)
        if (is_given_name(c, name, module->families[RR_FAMILY_GROUP].members[group]))
            return true;
    return false;
}

/* The unit's name, after any of its side's and groups', each followed by a dot. */
static bool names_unit(Compilation *c, const RrGame *game, RrUnit unit, const char *text)
{
    const char *name = game->module->families[RR_FAMILY_UNIT].members[unit];
    while (!is_given_name(c, text, name)) {
        const char *dot = strchr(text, '.');
        if (dot == NULL || !has_owner(c, game, unit, arena_copy(c->arena, text, (size_t)(dot - text))))
            return false;
        text = dot + 1;
    }
    return true;
}

static bool recruit(Compilation *c, RrGame *game, RrMember troop, const char *name, RrValue *value)
{
    value->whole = rr_recruit(game, troop);
    if (value->whole == RR_NONE)
        report_error(c, (Span){0}, "there is no room for a fresh unit as %s", name);
    return value->whole != RR_NONE;
}

static bool read_unit(Compilation *c, RrGame *game, const char *name, const char *text, RrValue *value)
{
    const RrModule *module = game->module;
    Suggestion suggestion = {.wanted = text};
    RrMember troop = find_given_member(c, module, RR_FAMILY_TROOP, text, &suggestion);
    if (troop != RR_NONE)
        return recruit(c, game, troop, name, value);
    int32_t matches = 0;
    for (RrUnit unit = 0; unit < module->declared_units; unit++) {
        if (names_unit(c, game, unit, text)) {
            value->whole = unit;
            matches++;
        }
    }
    if (matches == 1)
        return true;
    if (matches > 1) {
        add_hint(c, report_error(c, (Span){0}, "%d units are called \"%s\"", matches, text),
                 "put its side or group first, as in %s=%s.%s", name,
                 module->families[RR_FAMILY_SIDE].members[game->side[value->whole]], text);
        return false;
    }
    if (is_given_name(c, text, "unit"))
        return recruit(c, game, RR_NONE, name, value);
    find_given_member(c, module, RR_FAMILY_UNIT, text, &suggestion);
    suggest_members(c, report_error(c, (Span){0}, "there is no troop or unit called \"%s\"", text), module,
                    RR_FAMILY_TROOP, &suggestion);
    return false;
}

static bool read_member(Compilation *c, const RrModule *module, int32_t family, const char *text,
                        RrValue *value)
{
    Suggestion suggestion = {.wanted = text};
    value->whole = find_given_member(c, module, family, text, &suggestion);
    if (value->whole == RR_NONE)
        suggest_members(
            c,
            report_error(c, (Span){0}, "there is no %s called \"%s\"", module->families[family].name, text),
            module, family, &suggestion);
    return value->whole != RR_NONE;
}

/* ---- Everything else ---- */

static bool read_compass(const Node *node, int64_t *degrees)
{
    static const char *const points[] = {"north", "east", "south", "west"};
    for (int64_t i = 0; i < 4; i++) {
        *degrees = 90 * i;
        if (strcmp(node->name.key, points[i]) == 0)
            return true;
    }
    return false;
}

static bool read_magnitude(const RrModule *module, const Node *node, RrTypeKind kind, int64_t *number)
{
    *number = node->number;
    switch (node->kind) {
    case NODE_NUMBER:
        *number *= kind == RR_TYPE_HALVES ? 2 : 1;
        return kind == RR_TYPE_NUMBER || kind == RR_TYPE_HALVES || kind == RR_TYPE_ANGLE ||
               (kind == RR_TYPE_LENGTH && *number == 0);
    case NODE_HALVES:
        return kind == RR_TYPE_HALVES;
    case NODE_LENGTH:
        return kind == RR_TYPE_LENGTH;
    case NODE_CELLS:
        *number *= module->grid.cell;
        return kind == RR_TYPE_LENGTH && module->grid.kind != RR_GRID_NONE;
    case NODE_ANGLE:
        return kind == RR_TYPE_ANGLE;
    case NODE_FLAG:
        return kind == RR_TYPE_FLAG;
    case NODE_NAME:
        return kind == RR_TYPE_ANGLE && read_compass(node, number);
    default:
        return false;
    }
}

static bool read_scalar(const RrModule *module, const Node *node, RrTypeKind kind, int32_t *value)
{
    bool has_sign = node->kind == NODE_UNARY && node->op != OP_NOT && kind != RR_TYPE_FLAG;
    int64_t number = 0;
    if (!read_magnitude(module, has_sign ? node->value : node, kind, &number) || llabs(number) >= RR_LARGEST)
        return false;
    *value = (int32_t)(has_sign && node->op == OP_SUBTRACT ? -number : number);
    return true;
}

static bool read_point(const RrModule *module, const Node *node, RrPoint *point)
{
    if (node->kind == NODE_POINT)
        return read_scalar(module, node->subject, RR_TYPE_LENGTH, &point->x) &&
               read_scalar(module, node->value, RR_TYPE_LENGTH, &point->y);
    RrNumber column = 0;
    RrNumber row = 0;
    if (node->kind != NODE_CALL || strcmp(node->name.key, "cell") != 0 || node->items.count != 2 ||
        module->grid.kind == RR_GRID_NONE ||
        !read_scalar(module, node->items.items[0], RR_TYPE_NUMBER, &column) ||
        !read_scalar(module, node->items.items[1], RR_TYPE_NUMBER, &row))
        return false;
    *point = rr_cell(&module->grid, column, row);
    return true;
}

static bool read_size(const RrModule *module, const Node *node, RrSize *size)
{
    if (node->kind != NODE_BINARY || node->op != OP_MULTIPLY)
        return read_scalar(module, node, RR_TYPE_LENGTH, &size->width);
    return read_scalar(module, node->subject, RR_TYPE_LENGTH, &size->width) &&
           read_scalar(module, node->value, RR_TYPE_LENGTH, &size->depth);
}

static bool read_pattern(const RrModule *module, const Node *node, RrTypeKind of, RrPattern *pattern)
{
    if (node->kind != NODE_RANGE)
        return read_scalar(module, node, of, &pattern->low) && read_scalar(module, node, of, &pattern->high);
    *pattern = (RrPattern){-RR_LARGEST, RR_LARGEST};
    if ((node->subject != NULL && !read_scalar(module, node->subject, of, &pattern->low)) ||
        (node->value != NULL && !read_scalar(module, node->value, of, &pattern->high)))
        return false;
    pattern->low += (node->flags & FLAG_EXCLUSIVE) != 0;
    return true;
}

static bool read_die(const RrModule *module, const Node *node, int32_t *die)
{
    if (node->kind != NODE_NAME)
        return read_scalar(module, node, RR_TYPE_NUMBER, die) && *die > 0;
    for (*die = -1; *die >= -module->die_count; --*die)
        if (strcasecmp(module->dice[-*die - 1].name, node->name.text) == 0)
            return module->dice[-*die - 1].type.kind == RR_TYPE_NUMBER;
    return false;
}

static bool read_dice(const RrModule *module, const Node *node, RrTypeKind of, RrDice *dice)
{
    *dice = (RrDice){.count = 0, .die = 1, .scale = of == RR_TYPE_HALVES ? 2 : 1};
    if (read_scalar(module, node, of, &dice->bonus))
        return true;
    if (node->kind == NODE_BINARY && (node->op == OP_ADD || node->op == OP_SUBTRACT)) {
        if (!read_scalar(module, node->value, of, &dice->bonus))
            return false;
        dice->bonus *= node->op == OP_ADD ? 1 : -1;
        node = node->subject;
    }
    dice->count = 1;
    if (node->kind != NODE_DICE)
        return node->kind == NODE_NAME && of != RR_TYPE_LENGTH && read_die(module, node, &dice->die);
    if (node->number != 0)
        dice->scale = (int32_t)node->number;
    return (node->number != 0) == (of == RR_TYPE_LENGTH) && read_die(module, node->value, &dice->die) &&
           (node->subject == NULL || read_scalar(module, node->subject, RR_TYPE_NUMBER, &dice->count));
}

static bool read_node(const RrModule *module, const Node *node, RrType type, RrValue *value)
{
    switch (type.kind) {
    case RR_TYPE_POINT:
        return read_point(module, node, &value->point);
    case RR_TYPE_SIZE:
        return read_size(module, node, &value->size);
    case RR_TYPE_PATTERN:
        return read_pattern(module, node, type.of, &value->pattern);
    case RR_TYPE_DICE:
        return read_dice(module, node, type.of, &value->dice);
    default:
        return read_scalar(module, node, type.kind, &value->whole);
    }
}

typedef struct {
    const char *what, *sample;
} Wording;

static Wording wording_of(RrType type)
{
    static const Wording wordings[] = {
        [RR_TYPE_NOTHING] = {"nothing", "none"},
        [RR_TYPE_NUMBER] = {"a whole number", "3"},
        [RR_TYPE_HALVES] = {"a number, which may end in a half", "1.5"},
        [RR_TYPE_LENGTH] = {"a length, with its unit", "3in"},
        [RR_TYPE_ANGLE] = {"an angle, in degrees", "90"},
        [RR_TYPE_FLAG] = {"yes or no", "yes"},
        [RR_TYPE_MEMBER] = {"a name", "NAME"},
        [RR_TYPE_POINT] = {"a point", "'(10in,4in)'"},
        [RR_TYPE_SIZE] = {"a size", "'4in x 2in'"},
        [RR_TYPE_PATTERN] = {"a pattern", "4+"},
        [RR_TYPE_DICE] = {"dice", "2d6+1"},
        [RR_TYPE_SET] = {"a set", "..."},
    };
    Wording wording = wordings[type.kind];
    if (type.of == RR_TYPE_LENGTH && (type.kind == RR_TYPE_PATTERN || type.kind == RR_TYPE_DICE))
        wording.sample = type.kind == RR_TYPE_DICE ? "2d6in" : "'up to 4in'";
    return wording;
}

const char *sample_value(Arena *arena, const RrModule *module, RrType type)
{
    if (type.kind != RR_TYPE_MEMBER)
        return wording_of(type).sample;
    int32_t family = type.family == RR_FAMILY_UNIT ? RR_FAMILY_TROOP : type.family;
    if (named_count(module, family) == 0 || module->families[family].members[0] == NULL)
        return family == RR_FAMILY_TROOP ? "unit" : wording_of(type).sample;
    const char *name = module->families[family].members[0];
    return strchr(name, ' ') != NULL ? arena_format(arena, "\"%s\"", name) : name;
}

bool read_given_value(Compilation *c, RrGame *game, const char *name, const char *text, RrType type,
                      RrValue *value)
{
    *value = (RrValue){.dice = {0}};
    if (type.kind == RR_TYPE_SET) {
        report_error(c, (Span){0}, "%s is a set, which cannot be given here", name);
        return false;
    }
    if (type.kind != RR_TYPE_FLAG && strcasecmp(text, "none") == 0) {
        value->whole = RR_NONE;
        return true;
    }
    if (type.kind == RR_TYPE_MEMBER)
        return type.family == RR_FAMILY_UNIT ? read_unit(c, game, name, text, value)
                                             : read_member(c, game->module, type.family, text, value);
    size_t errors = c->error_count;
    const Node *node = *text != '\0' ? parse_value(c, name, text) : NULL;
    if (c->error_count > errors)
        return false;
    if (node != NULL && read_node(game->module, node, type, value))
        return true;
    add_hint(c, report_error(c, (Span){0}, "%s must be %s, not \"%s\"", name, wording_of(type).what, text),
             "write it like %s=%s", name, wording_of(type).sample);
    return false;
}
