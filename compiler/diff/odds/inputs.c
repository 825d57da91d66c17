/* Keeps one list of inputs for both versions of a procedure. */
#include "diff/odds/inputs.h"

#include <stdlib.h>
#include <string.h>

VersionIndex version_of_input(const Input *input)
{
    return input->paths[NEWER] != NULL ? NEWER : OLD;
}

Type type_of_input(const Input *input)
{
    return input->types[version_of_input(input)];
}

size_t depth_of(const Input *input)
{
    return input == NULL ? 0 : 1 + depth_of(input->owner);
}

bool is_single_number(Type type)
{
    return is_amount(type) || type.kind == RR_TYPE_FLAG || type.kind == RR_TYPE_MEMBER;
}

bool has_fields_in_play(const Family *family)
{
    return family->index == RR_FAMILY_GAME || family->index == RR_FAMILY_UNIT ||
           family->index == RR_FAMILY_SIDE || family->index == RR_FAMILY_GROUP ||
           family->index == RR_FAMILY_AREA;
}

bool is_unit_parameter(const Input *input)
{
    return input->kind == INPUT_PARAMETER && is_built_in_family(type_of_input(input), RR_FAMILY_UNIT);
}

bool is_fixed_input(const Input *input)
{
    bool is_fixed = input->kind == INPUT_FIELD;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        is_fixed = is_fixed && (input->fields[which] == NULL || !input->fields[which]->is_written);
    return is_fixed;
}

void insert_number(Arena *arena, Numbers *numbers, int64_t number)
{
    size_t at = 0;
    while (at < numbers->count && numbers->items[at] < number)
        at++;
    if (llabs(number) >= RR_LARGEST - 1 || (at < numbers->count && numbers->items[at] == number))
        return;
    PUSH(arena, *numbers, 0);
    memmove(numbers->items + at + 1, numbers->items + at, (numbers->count - 1 - at) * sizeof *numbers->items);
    numbers->items[at] = (int32_t)number;
}

bool has_number(const Numbers *numbers, int32_t number)
{
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == number)
            return true;
    return false;
}

static Input *find_input(const InputUsage *usage, InputKind kind, VersionIndex which, const Input *owner,
                         int32_t index)
{
    EACH (Input, input, usage->inputs)
        if (input->kind == kind && input->owner == owner && input->paths[which] != NULL &&
            input->indexes[which] == index)
            return input;
    return NULL;
}

static Input *new_input(Arena *arena, InputUsage *usage, InputKind kind, const Input *owner)
{
    Input *input = NEW(arena, Input);
    *input = (Input){.kind = kind, .owner = owner};
    PUSH(arena, usage->inputs, input);
    return input;
}

static void give_name(Arena *arena, Input *input, VersionIndex which, Name name, Type type, int32_t index)
{
    const char *step = strchr(name.text, '.') != NULL ? arena_format(arena, "\"%s\"", name.text) : name.text;
    input->paths[which] =
        input->owner != NULL ? arena_format(arena, "%s.%s", input->owner->paths[which], step) : step;
    input->types[which] = type;
    input->indexes[which] = index;
}

Input *parameter_input(const Versions *versions, InputUsage *usage, VersionIndex which, size_t index)
{
    Input *input = find_input(usage, INPUT_PARAMETER, which, NULL, (int32_t)index);
    if (input != NULL)
        return input;
    const Variable *parameter = usage->procedures[which]->parameters.items[index];
    input = new_input(versions->arena, usage, INPUT_PARAMETER, NULL);
    give_name(versions->arena, input, which, parameter->name, parameter->type, (int32_t)index);
    input->is_follower = usage->procedures[which]->original != NULL &&
                         parameter->name.text[strlen(parameter->name.text) - 1] == '2';
    const VariableList *others = &usage->procedures[other_version(which)]->parameters;
    for (size_t i = 0; i < others->count; i++) {
        const Variable *other = others->items[i];
        if (is_counterpart(versions, which, parameter->name.key, other->name.key) &&
            types_correspond(versions, which, parameter->type, other->type) &&
            find_input(usage, INPUT_PARAMETER, other_version(which), NULL, (int32_t)i) == NULL)
            give_name(versions->arena, input, other_version(which), other->name, other->type, (int32_t)i);
    }
    return input;
}

Input *field_input(const Versions *versions, InputUsage *usage, VersionIndex which, const Input *owner,
                   const Field *field)
{
    Input *input = find_input(usage, INPUT_FIELD, which, owner, field->index);
    if (input != NULL)
        return input;
    input = new_input(versions->arena, usage, INPUT_FIELD, owner);
    input->fields[which] = field;
    if (owner == NULL || owner->paths[other_version(which)] != NULL)
        input->fields[other_version(which)] = other_field(versions, which, field);
    for (VersionIndex each = OLD; each < VERSIONS; each++) {
        const Field *own = input->fields[each];
        if (own != NULL)
            give_name(versions->arena, input, each, own->name, own->type, own->index);
    }
    return input;
}

Input *built_in_input(Arena *arena, InputUsage *usage, InputKind kind)
{
    Input *input = find_input(usage, kind, OLD, NULL, 0);
    if (input != NULL)
        return input;
    input = new_input(arena, usage, kind, NULL);
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        give_name(arena, input, which, (Name){.text = kind == INPUT_TURN ? "turn" : "gap"},
                  (Type){.kind = kind == INPUT_TURN ? RR_TYPE_NUMBER : RR_TYPE_LENGTH}, 0);
    return input;
}

/* The order in which `ramrod odds` reads its words: fields come after parameters, and a unit is placed before
 * the fields of its side are set. */
static int rank_of(const Input *input)
{
    if (input->kind == INPUT_PARAMETER)
        return 0;
    if (input->kind == INPUT_GAP)
        return 3;
    return input->owner == NULL ? 1 : input->owner->owner == NULL ? 2 : 2 + rank_of(input->owner);
}

static const char *least_path(const Input *input)
{
    const char *const *paths = input->paths;
    bool is_old = paths[NEWER] == NULL || (paths[OLD] != NULL && strcasecmp(paths[OLD], paths[NEWER]) < 0);
    return paths[is_old ? OLD : NEWER];
}

static int32_t least_index(const Input *input)
{
    const int32_t *indexes = input->indexes;
    bool is_old = input->paths[NEWER] == NULL || (input->paths[OLD] != NULL && indexes[OLD] < indexes[NEWER]);
    return indexes[is_old ? OLD : NEWER];
}

static int by_rank(const void *first, const void *second)
{
    const Input *a = *(Input *const *)first;
    const Input *b = *(Input *const *)second;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    if (a->is_follower != b->is_follower)
        return a->is_follower ? 1 : -1;
    if (a->kind == INPUT_PARAMETER && least_index(a) != least_index(b))
        return least_index(a) - least_index(b);
    return strcasecmp(least_path(a), least_path(b));
}

InputUsage find_input_usage(const Versions *versions, const Procedure *const procedures[VERSIONS])
{
    InputUsage usage = {.procedures = {procedures[OLD], procedures[NEWER]}};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        trace_procedure(versions, &usage, which);
    if (usage.uses_sides || usage.uses_table)
        built_in_input(versions->arena, &usage, INPUT_GAP)->is_read = true;
    if (usage.inputs.count > 1)
        qsort(usage.inputs.items, usage.inputs.count, sizeof *usage.inputs.items, by_rank);
    for (size_t i = 0; i < usage.inputs.count; i++)
        usage.inputs.items[i]->number = i;
    return usage;
}
