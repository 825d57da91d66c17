/* Describes a call to libffi. */
#include "libraries/dynamic_call.h"

#include <ffi.h>

bool call_dynamically(void (*function)(void), const DynamicArgument *arguments, size_t count, int *result)
{
    if (count > MOST_DYNAMIC_ARGUMENTS)
        return false;
    ffi_type *members[WIDEST_DYNAMIC_ARGUMENT + 1] = {&ffi_type_sint32, &ffi_type_sint32, &ffi_type_sint32,
                                                      &ffi_type_sint32};
    ffi_type structs[MOST_DYNAMIC_ARGUMENTS], *types[MOST_DYNAMIC_ARGUMENTS];
    void *values[MOST_DYNAMIC_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        const int32_t width = arguments[i].width;
        structs[i] =
            (ffi_type){.type = FFI_TYPE_STRUCT, .elements = members + WIDEST_DYNAMIC_ARGUMENT - width};
        types[i] = width == 0 ? &ffi_type_pointer : width == 1 ? &ffi_type_sint32 : &structs[i];
        values[i] = (void *)arguments[i].value;
    }
    ffi_cif signature;
    if (ffi_prep_cif(&signature, FFI_DEFAULT_ABI, (unsigned)count, &ffi_type_sint, types) != FFI_OK)
        return false;
    ffi_sarg given = 0;
    ffi_call(&signature, function, &given, values);
    *result = (int)given;
    return true;
}
