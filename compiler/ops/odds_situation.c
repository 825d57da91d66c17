/* Arguments are read first, then fields, and last the values that use a let, so that the order of the words
 * does not matter. */
#include "ops/odds_situation.h"

#include "core/state.h"
#include "game/owned_game.h"
#include "ops/odds_values.h"

#include <string.h>

/* NAME=VALUE, where the name is a path such as firer.side.morale. */
typedef struct {
    const char *name, *value;
    StringList path;
} Word;

/* Something that has fields. */
typedef struct {
    int32_t family;
    RrMember member;
} Owner;

/* What a word gives a value to. */
typedef struct {
    enum { TARGET_PARAMETER, TARGET_FIELD, TARGET_TURN } kind;
    const Word *word;
    int32_t index; /* Of the parameter or the field. */
    Owner owner;
} Target;

typedef struct {
    Compilation *c;
    Situation *situation;
    const RrModule *module;
    const RrProcedureInfo *procedure;
    ValueReader values;
    LIST(Target) waiting; /* For their lets. */
} Reader;

static StringList split_path(Arena *arena, const char *name)
{
    StringList path = {0};
    bool is_quoted = false;
    for (const char *start = name, *at = name;; at++) {
        is_quoted ^= *at == '"';
        if (*at == '\0' || (*at == '.' && !is_quoted)) {
            PUSH(arena, path, arena_copy(arena, start, (size_t)(at - start)));
            start = at + 1;
        }
        if (*at == '\0')
            return path;
    }
}

static Word *split_words(Compilation *c, StringList texts)
{
    Word *words = NEW_ARRAY(c->arena, Word, texts.count + 1);
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i];
        const char *equals = strchr(text, '=');
        if (equals == NULL || equals == text) {
            add_hint(c, report_error(c, (Span){0}, "\"%s\" is not of the form NAME=VALUE", text),
                     "leave no spaces round the =, and put quotes round a value that has spaces");
            return NULL;
        }
        const char *name = arena_copy(c->arena, text, (size_t)(equals - text));
        words[i] = (Word){.name = name, .value = equals + 1, .path = split_path(c->arena, name)};
        for (size_t earlier = 0; earlier < i; earlier++)
            if (is_given_name(c, name, words[earlier].name))
                report_error(c, (Span){0}, "%s is given twice", name);
    }
    return words;
}

static int32_t find_parameter(const Reader *reader, const char *name)
{
    for (int32_t i = 0; i < reader->procedure->parameter_count; i++)
        if (is_given_name(reader->c, name, reader->procedure->parameters[i].name))
            return i;
    return RR_NONE;
}

static int32_t find_owned_field(const Reader *reader, int32_t family, const char *name,
                                Suggestion *suggestion)
{
    const RrFamilyInfo *info = &reader->module->families[family];
    for (int32_t i = 0; i < info->field_count; i++)
        if (is_given_name(reader->c, name, info->fields[i].name))
            return i;
    for (int32_t i = 0; i < info->field_count; i++)
        suggestion_consider(suggestion, info->fields[i].name, (Span){0});
    return RR_NONE;
}

static void report_unknown_name(const Reader *reader, const char *name, Suggestion *suggestion)
{
    Compilation *c = reader->c;
    Text names = {.arena = c->arena};
    suggestion_consider(suggestion, "turn", (Span){0});
    for (int32_t i = 0; i < reader->procedure->parameter_count; i++) {
        suggestion_consider(suggestion, reader->procedure->parameters[i].name, (Span){0});
        text_format(&names, "%s, ", reader->procedure->parameters[i].name);
    }
    Diagnostic *error =
        report_error(c, (Span){0}, "\"%s\" has no parameter called \"%s\"", reader->procedure->name, name);
    if (!add_suggestion(c, error, suggestion))
        add_hint(c, error, "you can give %sturn or a field; a setting is changed with --set",
                 text_string(&names));
}

static bool is_unit_type(RrType type)
{
    return type.kind == RR_TYPE_MEMBER && type.family == RR_FAMILY_UNIT;
}

static bool names_a_unit_or_troop(const Reader *reader, const char *text)
{
    Suggestion unused = {.wanted = text};
    return find_given_member(reader->c, reader->module, RR_FAMILY_TROOP, text, &unused) != RR_NONE ||
           find_given_member(reader->c, reader->module, RR_FAMILY_UNIT, text, &unused) != RR_NONE;
}

/* Where a unit is wanted, a parameter that has been given one stands for it, unless the rules use that name.
 */
static bool read_value(Reader *reader, Target target, RrType type, bool optional, RrValue *value)
{
    const Word *word = target.word;
    Situation *situation = reader->situation;
    int32_t parameter = is_unit_type(type) && !names_a_unit_or_troop(reader, word->value)
                            ? find_parameter(reader, word->value)
                            : RR_NONE;
    if (parameter != RR_NONE && situation->units[parameter] != RR_NONE) {
        value->whole = situation->units[parameter];
        return true;
    }
    const ValueReading reading = read_given_value(&reader->values, word->name, word->value, type, value);
    if (reading == VALUE_NEEDS_LETS) {
        PUSH(reader->c->arena, reader->waiting, target);
        value->whole = RR_NONE;
    }
    if (reading != VALUE_READ)
        return false;
    if (value->whole == RR_NONE ? optional : rr_is_sound(reader->module, type, *value))
        return true;
    report_error(reader->c, (Span){0}, "%s cannot be %s", word->name, word->value);
    return false;
}

static void set_argument(Reader *reader, Target target)
{
    const int32_t index = target.index;
    const RrParameterInfo *parameter = &reader->procedure->parameters[index];
    RrValue *argument = &reader->situation->arguments[index];
    if (read_value(reader, target, parameter->type, parameter->optional, argument) &&
        is_unit_type(parameter->type))
        reader->situation->units[index] = argument->whole;
}

static void set_turn(Reader *reader, Target target)
{
    RrValue turn;
    if (!read_value(reader, target, (RrType){.kind = RR_TYPE_NUMBER}, false, &turn))
        return;
    if (turn.whole < 1)
        report_error(reader->c, (Span){0}, "turns count from 1");
    rr_set_turn(reader->situation->game, turn.whole);
}

static void set_field(Reader *reader, Target target)
{
    const Owner owner = target.owner;
    const int32_t field = target.index;
    RrGame *game = reader->situation->game;
    const RrFieldInfo *info = &reader->module->families[owner.family].fields[field];
    RrValue value;
    if (!read_value(reader, target, info->type, info->optional, &value))
        return;
    rr_set(game, owner.family, owner.member, field, value);
    bool is_placed = owner.family == RR_FAMILY_UNIT && field == RR_FIELD_AT && value.whole != RR_NONE;
    if (is_placed && rr_presence(game, owner.member) == RR_IN_RESERVE) {
        rr_words_remove(rr_state_at(game, reader->module->layout.reserve), owner.member);
        rr_words_add(game->in_play, owner.member);
    }
}

static void set_target(Reader *reader, Target target)
{
    switch (target.kind) {
    case TARGET_PARAMETER:
        set_argument(reader, target);
        break;
    case TARGET_FIELD:
        set_field(reader, target);
        break;
    case TARGET_TURN:
        set_turn(reader, target);
        break;
    }
}

static void set_plain_name(Reader *reader, const Word *word)
{
    Suggestion suggestion = {.wanted = word->name};
    int32_t parameter = find_parameter(reader, word->name);
    int32_t field = find_owned_field(reader, RR_FAMILY_GAME, word->name, &suggestion);
    if (parameter != RR_NONE)
        set_target(reader, (Target){TARGET_PARAMETER, word, .index = parameter});
    else if (field != RR_NONE)
        set_target(reader, (Target){TARGET_FIELD, word, field, {RR_FAMILY_GAME, 0}});
    else if (is_given_name(reader->c, word->name, "turn"))
        set_target(reader, (Target){TARGET_TURN, .word = word});
    else
        report_unknown_name(reader, word->name, &suggestion);
}

static bool take_owner(const Reader *reader, const char *name, RrType type, RrValue value, Owner *owner)
{
    *owner = (Owner){type.family, value.whole};
    if (type.kind != RR_TYPE_MEMBER || reader->module->families[type.family].field_count == 0)
        report_error(reader->c, (Span){0}, "%s has no fields that can be given", name);
    else if (value.whole == RR_NONE || value.whole == RR_DEFAULT)
        report_error(reader->c, (Span){0}, "%s must be given too, before its fields can be", name);
    else
        return true;
    return false;
}

/* A path starts with a parameter, or with something in the scenario. */
static bool find_first_owner(const Reader *reader, const char *name, Owner *owner)
{
    int32_t parameter = find_parameter(reader, name);
    if (parameter != RR_NONE)
        return take_owner(reader, name, reader->procedure->parameters[parameter].type,
                          reader->situation->arguments[parameter], owner);
    Suggestion suggestion = {.wanted = name};
    for (int32_t family = RR_FAMILY_UNIT; family <= RR_FAMILY_AREA; family++) {
        *owner = (Owner){family, find_given_member(reader->c, reader->module, family, name, &suggestion)};
        if (owner->member == RR_NONE)
            continue;
        const RrFamilyInfo *info = &reader->module->families[family];
        for (RrMember other = owner->member + 1; other < info->count; other++)
            if (is_given_name(reader->c, name, info->members[other]))
                report_error(reader->c, (Span){0}, "more than one %s is called \"%s\"", info->name, name);
        return true;
    }
    report_unknown_name(reader, name, &suggestion);
    return false;
}

static void set_path(Reader *reader, const Word *word)
{
    Owner owner;
    bool found = find_first_owner(reader, word->path.items[0], &owner);
    for (size_t i = 1; found; i++) {
        const char *name = word->path.items[i];
        const RrFamilyInfo *family = &reader->module->families[owner.family];
        Suggestion suggestion = {.wanted = name};
        int32_t field = find_owned_field(reader, owner.family, name, &suggestion);
        if (field == RR_NONE) {
            add_suggestion(reader->c,
                           report_error(reader->c, (Span){0}, "%s has no field called \"%s\"",
                                        word->path.items[i - 1], name),
                           &suggestion);
            return;
        }
        if (i + 1 == word->path.count) {
            set_target(reader, (Target){TARGET_FIELD, word, field, owner});
            return;
        }
        found = take_owner(reader, name, family->fields[field].type,
                           rr_get(reader->situation->game, owner.family, owner.member, field), &owner);
    }
}

static void require_arguments(const Reader *reader)
{
    Compilation *c = reader->c;
    Text missing = {.arena = c->arena};
    Text samples = {.arena = c->arena};
    for (int32_t i = 0; i < reader->procedure->parameter_count; i++) {
        const RrParameterInfo *parameter = &reader->procedure->parameters[i];
        if (reader->situation->arguments[i].whole != RR_DEFAULT || parameter->has_default)
            continue;
        text_format(&missing, "%s%s", missing.length > 0 ? " and " : "", parameter->name);
        text_format(&samples, " %s=%s", parameter->name,
                    sample_value(c->arena, reader->module, parameter->type));
    }
    if (missing.length > 0)
        add_hint(c, report_error(c, (Span){0}, "\"%s\" needs its %s", reader->procedure->name, missing.bytes),
                 "add something like%s", text_string(&samples));
}

/* Shorter paths go first, and a change of troop, which sets other fields, before its fellows. */
static size_t precedence(Compilation *c, const Word *word)
{
    size_t length = word->path.count;
    return 2 * length - (length > 1 && is_given_name(c, word->path.items[length - 1], "troop"));
}

static void read_words(Reader *reader, StringList texts)
{
    Compilation *c = reader->c;
    size_t errors = c->error_count;
    const Word *words = split_words(c, texts);
    for (size_t i = 0; words != NULL && i < texts.count; i++)
        if (words[i].path.count == 1)
            set_plain_name(reader, &words[i]);
    if (words == NULL || c->error_count > errors)
        return;
    require_arguments(reader);
    for (size_t rank = 3, later = 1; later > 0 && c->error_count == errors; rank++) {
        later = 0;
        for (size_t i = 0; i < texts.count; i++) {
            later += precedence(c, &words[i]) > rank;
            if (precedence(c, &words[i]) == rank)
                set_path(reader, &words[i]);
        }
    }
    reader->values.can_use_lets = true;
    for (size_t i = 0; i < reader->waiting.count && c->error_count == errors; i++)
        set_target(reader, reader->waiting.items[i]);
}

bool prepare_situation(Compilation *c, const Ruleset *rules, ArgumentChecker *checker, const RrModule *module,
                       int32_t procedure, StringList words, Situation *situation)
{
    const RrProcedureInfo *info = rr_procedure(module, procedure);
    size_t count = (size_t)info->parameter_count;
    *situation = (Situation){.game = rr_game_in(c->arena, module),
                             .arguments = NEW_ARRAY(c->arena, RrValue, count + 1),
                             .units = NEW_ARRAY(c->arena, RrUnit, count + 1),
                             .procedure = procedure};
    for (size_t i = 0; i < count; i++) {
        situation->arguments[i].whole = RR_DEFAULT;
        situation->units[i] = RR_NONE;
    }
    size_t errors = c->error_count;
    rr_set_turn(situation->game, 1);
    Reader reader = {c, situation, module, info, .values = {c, rules, checker, situation->game, false}};
    read_words(&reader, words);
    return c->error_count == errors;
}

static RrType type_of_field(const Reader *reader, int32_t family, const char *name)
{
    const int32_t field = find_owned_field(reader, family, name, &(Suggestion){.wanted = name});
    return field != RR_NONE ? reader->module->families[family].fields[field].type : (RrType){0};
}

RrType type_of_name(Compilation *c, const RrModule *module, int32_t procedure, const char *name)
{
    const Reader reader = {.c = c, .module = module, .procedure = rr_procedure(module, procedure)};
    const StringList path = split_path(c->arena, name);
    const char *const first = path.items[0];
    const int32_t parameter = find_parameter(&reader, first);
    RrType type = parameter != RR_NONE ? reader.procedure->parameters[parameter].type
                  : path.count == 1    ? type_of_field(&reader, RR_FAMILY_GAME, first)
                                       : (RrType){0};
    if (type.kind == RR_TYPE_NOTHING && is_given_name(c, name, "turn"))
        type.kind = RR_TYPE_NUMBER;
    for (int32_t family = RR_FAMILY_UNIT; path.count > 1 && family <= RR_FAMILY_AREA; family++)
        if (type.kind == RR_TYPE_NOTHING &&
            find_given_member(c, module, family, first, &(Suggestion){.wanted = first}) != RR_NONE)
            type = (RrType){.kind = RR_TYPE_MEMBER, .family = family};
    for (size_t i = 1; i < path.count; i++)
        type = type.kind == RR_TYPE_MEMBER ? type_of_field(&reader, type.family, path.items[i]) : (RrType){0};
    return type;
}

/* A length left to its default is the usual reason for measuring. */
static const char *stated_length(Arena *arena, const Situation *situation, const RrProcedureInfo *info)
{
    for (int32_t i = 0; i < info->parameter_count; i++)
        if (info->parameters[i].type.kind == RR_TYPE_LENGTH && situation->arguments[i].whole == RR_DEFAULT)
            return arena_format(arena, "state the %s, as in %s=3in, or ", info->parameters[i].name,
                                info->parameters[i].name);
    return "";
}

const char *situation_hint(Arena *arena, const Situation *situation, const RrError *error)
{
    const RrModule *module = situation->game->module;
    const RrProcedureInfo *info = rr_procedure(module, situation->procedure);
    for (int32_t i = 0; i < info->parameter_count && error->unit != RR_NONE; i++) {
        const char *name = info->parameters[i].name;
        if (situation->units[i] != error->unit)
            continue;
        if (error->kind == RR_ERROR_NO_SIDE)
            return arena_format(
                arena, "give it a side, as in %s.side=%s", name,
                sample_value(arena, module, (RrType){.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_SIDE}));
        if (error->kind == RR_ERROR_NO_POSITION)
            return arena_format(arena, "%sgive each unit a position, as in %s.at='(10in,4in)'",
                                stated_length(arena, situation, info), name);
    }
    return error->hint;
}
