/* Builds a call from a procedure's descriptor with libffi. No other file knows of libffi. */
#include "odds/typed_call.h"

#include "core/run.h"

#include <ffi.h>

enum { WIDEST = sizeof(RrValue) / sizeof(int32_t), MOST_IN_ALL = RR_MAX_ARGUMENTS + 2 };

int32_t rr_value_width(RrType type)
{
    switch (type.kind) {
    case RR_TYPE_POINT:
    case RR_TYPE_SIZE:
    case RR_TYPE_PATTERN:
        return 2;
    case RR_TYPE_DICE:
        return WIDEST;
    default:
        return 1;
    }
}

RrStatus rr_call_typed(RrGame *game, int32_t procedure, const RrValue *arguments)
{
    const RrProcedureInfo *info = rr_procedure(game->module, procedure);
    if (info == NULL || info->typed == NULL || info->enter == NULL ||
        info->parameter_count > RR_MAX_ARGUMENTS)
        return rr_call(game, procedure, arguments);

    ffi_type *members[WIDEST + 1] = {&ffi_type_sint32, &ffi_type_sint32, &ffi_type_sint32, &ffi_type_sint32};
    ffi_type pair = {.type = FFI_TYPE_STRUCT, .elements = members + WIDEST - 2};
    ffi_type dice = {.type = FFI_TYPE_STRUCT, .elements = members};
    ffi_type *by_width[WIDEST + 1] = {[1] = &ffi_type_sint32, [2] = &pair, [WIDEST] = &dice};

    ffi_type *types[MOST_IN_ALL] = {&ffi_type_pointer};
    void *values[MOST_IN_ALL] = {(void *)&game};
    unsigned count = 1;
    for (int32_t i = 0; i < info->parameter_count; i++, count++) {
        types[count] = by_width[rr_value_width(info->parameters[i].type)];
        values[count] = (void *)&arguments[i];
    }
    RrValue result;
    RrValue *where = &result;
    if (info->result.kind != RR_TYPE_NOTHING && info->result.kind != RR_TYPE_SET) {
        types[count] = &ffi_type_pointer;
        values[count++] = (void *)&where;
    }

    ffi_cif signature;
    if (ffi_prep_cif(&signature, FFI_DEFAULT_ABI, count, &ffi_type_sint, types) != FFI_OK)
        return rr_call(game, procedure, arguments);
    ffi_sarg status = 0;
    ffi_call(&signature, info->typed, &status, values);
    return (RrStatus)status;
}
