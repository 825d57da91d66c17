/* Gives symbols their places in the module, and writes its sections. */
#include "wasm/module.h"

#include "wasm/wasm.h"

typedef enum {
    SECTION_CUSTOM,
    SECTION_TYPES,
    SECTION_IMPORTS,
    SECTION_FUNCTIONS,
    SECTION_GLOBALS = 6,
    SECTION_EXPORTS,
    SECTION_START,
    SECTION_ELEMENTS,
    SECTION_CODE,
    SECTION_DATA
} Section;

typedef enum { EXTERNAL_FUNCTION, EXTERNAL_TABLE, EXTERNAL_MEMORY, EXTERNAL_GLOBAL } External;

enum { FUNCTION_TYPE = 0x60, FUNCTION_REFERENCE = 0x70, DYLINK_SIZES = 1, FUNCTION_NAMES = 1 };

/* ---- Places ---- */

static uint32_t place_object(Assembly *assembly, Symbol *object)
{
    Unit *const unit = assembly->unit;
    if (!object->is_defined)
        c_fail(unit, object->at, "%s is never defined, and only functions can be imported", object->name);
    const uint32_t alignment =
        object->alignment > object->type->alignment ? object->alignment : object->type->alignment;
    const uint32_t start = c_align(assembly->data_size, alignment);
    c_spend(unit, object->at, object->type->size / 16);
    assembly->data_size = start + object->type->size;
    if (assembly->data_size > C_MOST_BYTES)
        c_fail(unit, object->at, "there is too much static data");
    PUSH(unit->arena, assembly->objects, object);
    return start;
}

static uint32_t place_function(Assembly *assembly, Symbol *function)
{
    if (function->is_static && !function->is_defined)
        c_fail(assembly->unit, function->at, "%s is used but never defined", function->name);
    Symbols *const list = function->is_defined ? &assembly->functions : &assembly->imports;
    PUSH(assembly->unit->arena, *list, function);
    wasm_signature(assembly, function->type);
    return (uint32_t)list->count - 1;
}

Placement *wasm_place(Assembly *assembly, Symbol *symbol)
{
    if (symbol->placement == NULL) {
        symbol->placement = NEW(assembly->unit->arena, Placement);
        symbol->placement->place = symbol->kind == SYMBOL_FUNCTION ? place_function(assembly, symbol)
                                                                   : place_object(assembly, symbol);
    }
    return symbol->placement;
}

uint32_t wasm_address(Assembly *assembly, Symbol *symbol)
{
    Placement *const placement = wasm_place(assembly, symbol);
    if (symbol->kind != SYMBOL_FUNCTION)
        return placement->place;
    if (!placement->has_slot) {
        placement->has_slot = true;
        placement->slot = (uint32_t)assembly->table.count;
        PUSH(assembly->unit->arena, assembly->table, symbol);
    }
    return placement->slot;
}

static ValueType passed_type(const Type *type)
{
    return c_passed_as(type) != NULL ? c_value_type(c_passed_as(type)) : VALUE_I32;
}

uint32_t wasm_signature(Assembly *assembly, const Type *function)
{
    /* The key is the type of each parameter, and then of the result or VALUE_NONE. */
    Arena *const arena = assembly->unit->arena;
    Text key = {.arena = arena};
    const bool has_result = c_passed_as(function->target) != NULL;
    if (!has_result && function->target->kind != C_VOID)
        wasm_byte(&key, VALUE_I32);
    for (uint32_t i = 0; i < function->length; i++)
        wasm_byte(&key, passed_type(function->parameters[i]->type));
    wasm_byte(&key, has_result ? passed_type(function->target) : VALUE_NONE);

    uint32_t *number = table_get(&assembly->signature_numbers, key.bytes);
    if (number == NULL) {
        number = NEW(arena, uint32_t);
        *number = (uint32_t)assembly->signature_numbers.count;
        table_put(arena, &assembly->signature_numbers, key.bytes, number);
        Text *const out = &assembly->signatures;
        wasm_byte(out, FUNCTION_TYPE);
        wasm_unsigned(out, key.length - 1);
        text_add_bytes(out, key.bytes, key.length - 1);
        wasm_unsigned(out, has_result);
        text_add_bytes(out, key.bytes + key.length - 1, has_result);
    }
    return *number;
}

static size_t number_of(const Assembly *assembly, const Symbol *function)
{
    return (function->is_defined ? assembly->imports.count : 0) + function->placement->place;
}

/* ---- Sections ---- */

/* Most begin with a count. Gives what wasm_fill_in_length takes. */
static size_t begin_section(Text *out, Section section, size_t first_number)
{
    wasm_byte(out, section);
    const size_t start = wasm_reserve(out);
    wasm_unsigned(out, first_number);
    return start;
}

static void write_custom_section(Text *out, const char *name, unsigned part, const Text *content)
{
    wasm_byte(out, SECTION_CUSTOM);
    const size_t start = wasm_reserve(out);
    wasm_name(out, name);
    wasm_byte(out, part);
    wasm_unsigned(out, content->length);
    text_add_bytes(out, content->bytes, content->length);
    wasm_fill_in_length(out, start);
}

static void write_sizes(const Assembly *assembly, Text *out)
{
    enum { ALIGNMENT_POWER = 4 };
    _Static_assert(1 << ALIGNMENT_POWER == WASM_DATA_ALIGNMENT, "dylink.0 gives alignments as powers of two");
    Text sizes = {.arena = out->arena};
    wasm_unsigned(&sizes, assembly->data_size);
    wasm_unsigned(&sizes, ALIGNMENT_POWER);
    wasm_unsigned(&sizes, assembly->table.count);
    wasm_unsigned(&sizes, 0);
    write_custom_section(out, "dylink.0", DYLINK_SIZES, &sizes);
}

static void write_list(Text *out, Section section, size_t count, const Text *items)
{
    const size_t start = begin_section(out, section, count);
    text_add_bytes(out, items->bytes, items->length);
    wasm_fill_in_length(out, start);
}

static void write_imports(Assembly *assembly, Text *out)
{
    /* The table and the memory may be of any size. The globals are in the order of Global. */
    static const struct {
        const char *name;
        char description[4];
        size_t length;
    } SHARED[] = {
        {"memory", {EXTERNAL_MEMORY, 0, 0}, 3},
        {"__indirect_function_table", {EXTERNAL_TABLE, FUNCTION_REFERENCE, 0, 0}, 4},
        {"__stack_pointer", {EXTERNAL_GLOBAL, VALUE_I32, true}, 3},
        {"__memory_base", {EXTERNAL_GLOBAL, VALUE_I32, false}, 3},
        {"__table_base", {EXTERNAL_GLOBAL, VALUE_I32, false}, 3},
    };
    const size_t start = begin_section(out, SECTION_IMPORTS, COUNT_OF(SHARED) + assembly->imports.count);
    for (size_t i = 0; i < COUNT_OF(SHARED); i++) {
        wasm_name(out, "env");
        wasm_name(out, SHARED[i].name);
        text_add_bytes(out, SHARED[i].description, SHARED[i].length);
    }
    EACH (const Symbol, function, assembly->imports) {
        wasm_name(out, "env");
        wasm_name(out, function->name);
        wasm_byte(out, EXTERNAL_FUNCTION);
        wasm_unsigned(out, wasm_signature(assembly, function->type));
    }
    wasm_fill_in_length(out, start);
}

static void write_exports(const Assembly *assembly, Text *out, Symbols exports)
{
    Text globals = {.arena = out->arena}, names = {.arena = out->arena};
    size_t global_count = 0;
    EACH (const Symbol, symbol, exports) {
        const bool is_function = symbol->kind == SYMBOL_FUNCTION;
        wasm_name(&names, symbol->name);
        wasm_byte(&names, is_function ? EXTERNAL_FUNCTION : EXTERNAL_GLOBAL);
        wasm_unsigned(&names, is_function ? number_of(assembly, symbol) : IMPORTED_GLOBALS + global_count++);
        if (!is_function) {
            text_add_bytes(&globals, (char[]){VALUE_I32, false}, 2);
            wasm_constant(&globals, VALUE_I32, symbol->placement->place);
            wasm_op(&globals, OP_END);
        }
    }
    write_list(out, SECTION_GLOBALS, global_count, &globals);
    write_list(out, SECTION_EXPORTS, exports.count, &names);
}

/* A section of one segment, which is copied in at the base. */
static void write_segment(Text *out, Section section, Global base, size_t count, const Text *items)
{
    const size_t start = begin_section(out, section, 1);
    wasm_unsigned(out, 0);
    wasm_op_with(out, OP_GLOBAL_GET, base);
    wasm_op(out, OP_END);
    wasm_unsigned(out, count);
    text_add_bytes(out, items->bytes, items->length);
    wasm_fill_in_length(out, start);
}

/* For profilers and the traces of faults. */
static void write_names(const Assembly *assembly, Text *out)
{
    Text names = {.arena = out->arena};
    wasm_unsigned(&names, assembly->functions.count);
    EACH (const Symbol, function, assembly->functions) {
        wasm_unsigned(&names, number_of(assembly, function));
        wasm_name(&names, function->name);
    }
    write_custom_section(out, "name", FUNCTION_NAMES, &names);
}

Text wasm_write_module(Assembly *assembly, Symbols exports)
{
    static const char PREAMBLE[] = {0, 'a', 's', 'm', 1, 0, 0, 0};
    static const Type RELOCATOR = {.kind = C_FUNCTION, .target = &c_void};
    Arena *const arena = assembly->unit->arena;
    Text out = {.arena = arena}, functions = {.arena = arena}, slots = {.arena = arena};
    const size_t count = assembly->functions.count;
    EACH (const Symbol, function, assembly->functions)
        wasm_unsigned(&functions, wasm_signature(assembly, function->type));
    wasm_unsigned(&functions, wasm_signature(assembly, &RELOCATOR));
    EACH (const Symbol, function, assembly->table)
        wasm_unsigned(&slots, number_of(assembly, function));
    for (size_t i = 0; i < assembly->calls.count; i++) {
        const CallSite site = assembly->calls.items[i];
        wasm_fill_in(&assembly->code, site.place, number_of(assembly, site.callee));
    }

    text_add_bytes(&out, PREAMBLE, sizeof PREAMBLE);
    write_sizes(assembly, &out);
    write_list(&out, SECTION_TYPES, assembly->signature_numbers.count, &assembly->signatures);
    write_imports(assembly, &out);
    write_list(&out, SECTION_FUNCTIONS, count + 1, &functions);
    write_exports(assembly, &out, exports);
    wasm_fill_in_length(&out, begin_section(&out, SECTION_START, assembly->imports.count + count));
    write_segment(&out, SECTION_ELEMENTS, GLOBAL_TABLE_BASE, assembly->table.count, &slots);
    write_list(&out, SECTION_CODE, count + 1, &assembly->code);
    write_segment(&out, SECTION_DATA, GLOBAL_MEMORY_BASE, assembly->data.length, &assembly->data);
    write_names(assembly, &out);
    return out;
}
