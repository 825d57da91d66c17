/* Builds a call from a procedure's descriptor. */
#include "odds/typed_call.h"

#include "core/run.h"
#include "libraries/dynamic_call.h"

int32_t rr_value_width(RrType type)
{
    if (type.kind == RR_TYPE_DICE)
        return sizeof(RrDice) / sizeof(int32_t);
    return type.kind == RR_TYPE_POINT || type.kind == RR_TYPE_SIZE || type.kind == RR_TYPE_PATTERN ? 2 : 1;
}

RrStatus rr_call_typed(RrGame *game, int32_t procedure, const RrValue *arguments)
{
    const RrProcedureInfo *info = rr_procedure(game->module, procedure);
    if (info == NULL || info->typed == NULL || info->enter == NULL ||
        info->parameter_count > RR_MAX_ARGUMENTS)
        return rr_call(game, procedure, arguments);

    DynamicArgument passed[RR_MAX_ARGUMENTS + 2] = {{.value = (const void *)&game}};
    size_t count = 1;
    for (int32_t i = 0; i < info->parameter_count; i++)
        passed[count++] = (DynamicArgument){&arguments[i], rr_value_width(info->parameters[i].type)};
    RrValue result, *where = &result;
    if (info->result.kind != RR_TYPE_NOTHING && info->result.kind != RR_TYPE_SET)
        passed[count++] = (DynamicArgument){.value = (const void *)&where};
    int status = 0;
    return call_dynamically(info->typed, passed, count, &status) ? (RrStatus)status
                                                                 : rr_call(game, procedure, arguments);
}
