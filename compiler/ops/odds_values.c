/* Names are looked up in the module, since the shell has usually taken their quotes away. All else goes
 * through the parser and the checker, so that it means what it would in a rules file. */
#include "ops/odds_values.h"

#include "ops/compile.h"

#include <string.h>
#include <strings.h>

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

/* Gives false, with no error, if the text names no unit. */
static bool read_unit(Compilation *c, RrGame *game, const char *name, const char *text, RrValue *value,
                      Suggestion *suggestion)
{
    const RrModule *module = game->module;
    RrMember troop = find_given_member(c, module, RR_FAMILY_TROOP, text, suggestion);
    if (troop != RR_NONE)
        return recruit(c, game, troop, name, value);
    int32_t matches = 0;
    for (RrUnit unit = 0; unit < module->declared_units; unit++) {
        if (names_unit(c, game, unit, text)) {
            value->whole = unit;
            matches++;
        }
    }
    if (matches > 1)
        add_hint(c, report_error(c, (Span){0}, "%d units are called \"%s\"", matches, text),
                 "put its side or group first, as in %s=%s.%s", name,
                 module->families[RR_FAMILY_SIDE].members[game->side[value->whole]], text);
    if (matches > 0)
        return matches == 1;
    if (is_given_name(c, text, "unit"))
        return recruit(c, game, RR_NONE, name, value);
    find_given_member(c, module, RR_FAMILY_UNIT, text, suggestion);
    return false;
}

/* ---- Values of the language ---- */

/* What is wrong with the text is reported to `c`, unless it is only of another type. */
static ValueReading read_expression(const ValueReader *reader, Compilation *c, const char *name,
                                    const char *text, RrType type, RrValue *value)
{
    const Node *node = *text != '\0' ? parse_value(c, name, text) : NULL;
    if (node == NULL)
        return VALUE_WRONG;
    const ProcedureList lets = lets_in_argument(reader->checker, node);
    if (lets.count > 0 && !reader->can_use_lets)
        return VALUE_NEEDS_LETS;
    RrGame *const game = reader->game;
    EACH (const Procedure, let, lets) {
        if (rr_call(game, let->index, NULL) != RR_DONE) {
            report_game_error(reader->c, reader->rules, game->module, rr_error(game));
            return VALUE_WRONG;
        }
        supply_let(reader->checker, let, game->result);
    }
    return check_argument(reader->checker, c, node, type, value) ? VALUE_READ : VALUE_WRONG;
}

static ValueReading read_member(const ValueReader *reader, const char *name, const char *text, RrType type,
                                RrValue *value)
{
    Compilation *const c = reader->c;
    const RrModule *const module = reader->game->module;
    const bool is_unit = type.family == RR_FAMILY_UNIT;
    const size_t errors = c->error_count;
    Suggestion suggestion = {.wanted = text};
    if (is_unit ? read_unit(c, reader->game, name, text, value, &suggestion)
                : (value->whole = find_given_member(c, module, type.family, text, &suggestion)) != RR_NONE)
        return VALUE_READ;
    /* It is most likely a misspelt name, and then the parser's complaints are no help. */
    const ValueReading reading =
        c->error_count > errors ? VALUE_WRONG
                                : read_expression(reader, compilation_within(c), name, text, type, value);
    if (reading == VALUE_WRONG && c->error_count == errors)
        suggest_members(c,
                        report_error(c, (Span){0}, "there is no %s called \"%s\"",
                                     is_unit ? "troop or unit" : module->families[type.family].name, text),
                        module, is_unit ? RR_FAMILY_TROOP : type.family, &suggestion);
    return reading;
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
        [RR_TYPE_DECIMAL] = {"a number, with up to four decimal places", "0.75"},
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

StringList every_value(Arena *arena, const RrModule *module, RrType type)
{
    StringList values = {0};
    if (type.kind == RR_TYPE_FLAG) {
        PUSH(arena, values, "no");
        PUSH(arena, values, "yes");
    }
    if (type.kind != RR_TYPE_MEMBER)
        return values;
    const bool takes_troops = type.family == RR_FAMILY_UNIT && named_count(module, RR_FAMILY_TROOP) > 0;
    const int32_t family = takes_troops ? RR_FAMILY_TROOP : type.family;
    const bool has_own_sides = family == RR_FAMILY_SIDE && module->declared_sides > 0;
    for (RrMember member = 0; member < (has_own_sides ? module->declared_sides : named_count(module, family));
         member++)
        if (module->families[family].members[member] != NULL)
            PUSH(arena, values, module->families[family].members[member]);
    return values;
}

ValueReading read_given_value(const ValueReader *reader, const char *name, const char *text, RrType type,
                              RrValue *value)
{
    Compilation *const c = reader->c;
    *value = (RrValue){.dice = {0}};
    if (type.kind == RR_TYPE_SET) {
        report_error(c, (Span){0}, "%s is a set, which cannot be given here", name);
        return VALUE_WRONG;
    }
    if (type.kind != RR_TYPE_FLAG && strcasecmp(text, "none") == 0) {
        value->whole = RR_NONE;
        return VALUE_READ;
    }
    if (type.kind == RR_TYPE_MEMBER)
        return read_member(reader, name, text, type, value);
    const size_t errors = c->error_count;
    const ValueReading reading = read_expression(reader, c, name, text, type, value);
    if (reading == VALUE_WRONG && c->error_count == errors)
        add_hint(c,
                 report_error(c, (Span){0}, "%s must be %s, not \"%s\"", name, wording_of(type).what, text),
                 "write it like %s=%s", name, wording_of(type).sample);
    return reading;
}
