/* Runs the passes. */
#include "wasm/wasm.h"

#include "platform/escape.h"
#include "wasm/module.h"
#include "wasm/parser.h"

#include <string.h>

enum { EFFORT_TO_START = 1000000, EFFORT_FOR_EACH_BYTE = 32 };

typedef struct {
    Unit unit;
    const WasmSource *source;
    WasmModule module;
} Job;

static Symbols read_source(Unit *unit, const WasmSource *source)
{
    Text macros = {.arena = unit->arena};
    text_add(&macros, "#define __STDC__ 1\n#define __STDC_VERSION__ 201112L\n#define __GNUC__ 4\n"
                      "#define __wasm__ 1\n#define __wasm32__ 1\n");
    for (const char *const *macro = source->macros; macro != NULL && *macro != NULL; macro++)
        text_format(&macros, "#define %s 1\n", *macro);
    Preprocessor preprocessor = {.unit = unit};
    c_add_keywords(unit);
    c_include(&preprocessor, source->name, source->text, source->length);
    c_include(&preprocessor, "(predefined)", macros.bytes, macros.length);
    return c_parse(&preprocessor);
}

static void simplify(Flow *flow)
{
    ir_propagate(flow);
    ir_prune(flow);
    ir_order(flow);
}

static void compile_function(Assembly *assembly, Symbol *function)
{
    Flow flow = {.unit = assembly->unit, .arena = arena_new(assembly->unit->arena), .function = function};
    ir_lower(&flow);
    ir_order(&flow);
    /* The first round drops loops that never start, so the second finds their counters constant. */
    simplify(&flow);
    simplify(&flow);
    ir_promote(&flow);
    simplify(&flow);
    simplify(&flow);
    ir_assign_locals(&flow);
    wasm_write_function(assembly, &flow);
    arena_free(flow.arena);
}

static void compile(void *context)
{
    Job *const job = context;
    Unit *const unit = &job->unit;
    Arena *const arena = unit->arena;
    const Symbols linked = read_source(unit, job->source);

    Assembly assembly = {.unit = unit, .signatures.arena = arena, .code.arena = arena, .data.arena = arena};
    Symbols exports = {0};
    EACH (Symbol, symbol, linked) {
        if (symbol->is_defined && !symbol->is_static) {
            PUSH(arena, exports, symbol);
            wasm_place(&assembly, symbol);
        }
    }
    /* Writing one thing places those that it names. */
    for (size_t functions = 0, objects = 0;
         functions + objects < assembly.functions.count + assembly.objects.count;) {
        if (objects < assembly.objects.count)
            wasm_write_object(&assembly, assembly.objects.items[objects++]);
        else
            compile_function(&assembly, assembly.functions.items[functions++]);
    }
    wasm_write_relocator(&assembly);

    const Text bytes = wasm_write_module(&assembly, exports);
    job->module = (WasmModule){.bytes = (const uint8_t *)bytes.bytes,
                               .length = bytes.length,
                               .data_size = assembly.data_size,
                               .table_size = (uint32_t)assembly.table.count};
}

WasmModule wasm_compile(Arena *arena, const WasmSource *source)
{
    Arena *const scratch = arena_new(arena);
    const uint64_t effort = EFFORT_TO_START + (uint64_t)source->length * EFFORT_FOR_EACH_BYTE;
    Job job = {.unit = {.arena = scratch, .effort_left = effort, .scratch.arena = scratch}, .source = source};
    if (rr_catch(&job.unit.catcher, compile, &job) != 0)
        job.module.error = arena_text(arena, job.unit.error);
    else
        job.module.bytes = memcpy(arena_alloc(arena, job.module.length), job.module.bytes, job.module.length);
    arena_free(scratch);
    return job.module;
}
