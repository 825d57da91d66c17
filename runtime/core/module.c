/* Looks things up in a module's description of itself. */
#include "core/state.h"
#include "core/values.h"

const char *rr_module_title(const RrModule *module)
{
    return module->title;
}

bool rr_module_is_scenario(const RrModule *module)
{
    return module->is_scenario;
}

const RrFamilyInfo *rr_family(const RrModule *module, int32_t family)
{
    return family >= 0 && family < module->family_count ? &module->families[family] : NULL;
}

int32_t rr_point_parts(const RrModule *module)
{
    for (int32_t i = 0; i < module->site_count; i++) {
        if (module->sites[i].kind == RR_SITE_VICTORY && rr_is_count(module->sites[i].type.kind))
            return rr_parts_of(module->sites[i].type.kind);
    }
    return 1;
}

const RrSite *rr_site(const RrModule *module, int32_t site)
{
    return site >= 0 && site < module->site_count ? &module->sites[site] : NULL;
}

const RrProcedureInfo *rr_procedure(const RrModule *module, int32_t procedure)
{
    return procedure >= 0 && procedure < module->procedure_count ? &module->procedures[procedure] : NULL;
}

/* Not tolower, whose answer depends on the locale of the program that embeds us. */
static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool same_name(const char *a, const char *b)
{
    if (a == NULL || b == NULL)
        return false;
    while (*a != '\0' && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static int32_t find_name(const char *const *names, int32_t count, const char *name)
{
    for (int32_t i = 0; i < count; i++) {
        if (same_name(names[i], name))
            return i;
    }
    return RR_NONE;
}

int32_t rr_find_procedure(const RrModule *module, const char *name)
{
    for (int32_t i = 0; i < module->procedure_count; i++) {
        if (same_name(module->procedures[i].name, name))
            return i;
    }
    return RR_NONE;
}

RrMember rr_find_member(const RrModule *module, int32_t family, const char *name)
{
    const RrFamilyInfo *info = rr_family(module, family);
    if (info == NULL || info->members == NULL)
        return RR_NONE;
    return find_name(info->members, family == RR_FAMILY_UNIT ? module->declared_units : info->count, name);
}

int32_t rr_find_field(const RrModule *module, int32_t family, const char *name)
{
    const RrFamilyInfo *info = rr_family(module, family);
    for (int32_t i = 0; info != NULL && i < info->field_count; i++) {
        if (same_name(info->fields[i].name, name))
            return i;
    }
    return RR_NONE;
}

int32_t rr_find_tactics(const RrModule *module, const char *name)
{
    return find_name(module->tactics, module->tactics_count, name);
}

int32_t rr_find_plan(const RrModule *module, const char *name)
{
    for (int32_t plan = 0; plan < module->plan_count; plan++) {
        if (find_name(&module->plans[plan].name, 1, name) != RR_NONE)
            return plan;
    }
    return RR_NONE;
}

static bool is_number(int32_t number)
{
    return number >= -RR_LARGEST && number <= RR_LARGEST;
}

static bool are_dice(const RrModule *module, RrDice dice)
{
    return is_number(dice.count) && is_number(dice.scale) && is_number(dice.bonus) &&
           dice.die >= -module->die_count && dice.die <= RR_LARGEST && (dice.die != 0 || dice.count == 0);
}

bool rr_is_sound(const RrModule *module, RrType type, RrValue value)
{
    switch (type.kind) {
    case RR_TYPE_NUMBER:
    case RR_TYPE_HALVES:
    case RR_TYPE_DECIMAL:
    case RR_TYPE_LENGTH:
    case RR_TYPE_ANGLE:
        return is_number(value.whole);
    case RR_TYPE_FLAG:
        return value.whole == 0 || value.whole == 1;
    case RR_TYPE_MEMBER:
        return rr_is_member(module, type.family, value.whole);
    case RR_TYPE_POINT:
        return is_number(value.point.x) && is_number(value.point.y);
    case RR_TYPE_SIZE:
        return value.size.width >= 0 && value.size.depth >= 0 && is_number(value.size.width) &&
               is_number(value.size.depth);
    case RR_TYPE_PATTERN:
        return rr_is_listed(value.pattern) ? value.pattern.low > 0
                                           : is_number(value.pattern.low) && is_number(value.pattern.high);
    case RR_TYPE_DICE:
        return are_dice(module, value.dice);
    case RR_TYPE_NOTHING:
    case RR_TYPE_SET:
        break;
    }
    return false;
}
