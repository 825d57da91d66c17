/* Compiles generated C with compiler/wasm, has the host link it to the engine, and keeps the latest modules.
 */
#include "toolchain/loader.h"

#include "libraries/hash.h"
#include "wasm/wasm.h"
#include "web/engine/system/host.h"

#include <stdlib.h>
#include <string.h>

/* A sweep comes back to each of its modules for every shard, so many are kept if they are small. */
enum { MOST_IDLE_MODULES = 64, MOST_IDLE_CODE = 8 << 20 };

typedef struct Loaded {
    struct Loaded *older;
    LongHash hash;
    const RrModule *module;
    size_t code_size, users;
    _Alignas(WASM_DATA_ALIGNMENT) char data[];
} Loaded;

/* Gives where the module's `ramrod_module` is, or NULL if there was no memory for it. */
FROM_HOST(linkModule)
const RrModule *const *host_link_module(const uint8_t *bytes, size_t length, char *data, uint32_t table_size);
FROM_HOST(unlinkModule) void host_unlink_module(const char *data);

/* This outlasts operations, as the native program's cache does. */
static Loaded *latest;

static bool is_straight(JobKind job)
{
    return job == SHORT_STRAIGHT_JOB || job == LONG_STRAIGHT_JOB;
}

static void stop_using(void *loaded)
{
    ((Loaded *)loaded)->users--;
}

static const RrModule *use(Compilation *c, Loaded *loaded)
{
    loaded->older = latest;
    latest = loaded;
    loaded->users++;
    arena_own(c->arena, loaded, stop_using);
    return loaded->module;
}

static void drop_old_modules(void)
{
    size_t count = 0, code = 0;
    for (Loaded **link = &latest, *loaded; (loaded = *link) != NULL;) {
        if (loaded->users > 0 ||
            (++count <= MOST_IDLE_MODULES && (code += loaded->code_size) <= MOST_IDLE_CODE)) {
            link = &loaded->older;
            continue;
        }
        *link = loaded->older;
        host_unlink_module(loaded->data);
        free(loaded);
    }
}

static LongHash hash_of(const char *source, JobKind job)
{
    return long_hash_bytes(source, strlen(source), is_straight(job));
}

const RrModule *load_cached_module(Compilation *c, const char *source, JobKind job)
{
    const LongHash hash = hash_of(source, job);
    for (Loaded **link = &latest, *loaded; (loaded = *link) != NULL; link = &loaded->older) {
        if (loaded->hash.high == hash.high && loaded->hash.low == hash.low) {
            *link = loaded->older;
            return use(c, loaded);
        }
    }
    return NULL;
}

static Loaded *link_module(Arena *arena, const WasmModule *compiled, LongHash hash)
{
    drop_old_modules();
    Loaded *const loaded = malloc(sizeof *loaded + compiled->data_size);
    const RrModule *const *const module =
        loaded != NULL
            ? host_link_module(compiled->bytes, compiled->length, loaded->data, compiled->table_size)
            : NULL;
    if (module == NULL) {
        free(loaded);
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    }
    *loaded = (Loaded){.hash = hash, .module = *module, .code_size = compiled->length};
    return loaded;
}

/* The browser optimises whatever runs for long, so long jobs need no build of their own. */
const RrModule *load_module(Compilation *c, const char *source, JobKind job)
{
    const RrModule *module = load_cached_module(c, source, job);
    if (module != NULL)
        return module;
    begin_activity(c, RR_COMPILING, "", 0);
    Arena *const scratch = arena_new(c->arena);
    const char *const macros[] = {"RR_LOADABLE", is_straight(job) ? "RR_STRAIGHT" : NULL, NULL};
    const WasmModule compiled =
        wasm_compile(scratch, &(WasmSource){"module.c", source, strlen(source), macros});
    if (compiled.error == NULL)
        module = use(c, link_module(scratch, &compiled, hash_of(source, job)));
    else
        add_hint(c, report_error(c, (Span){0}, "these rules could not be compiled for the browser"),
                 "your rules are not at fault; please report this: %s", compiled.error);
    arena_free(scratch);
    return module;
}

const char *build_library(Compilation *c, const char *source, size_t *length)
{
    (void)source;
    *length = 0;
    add_hint(c, report_error(c, (Span){0}, "a shared library cannot be built in a browser"),
             "leave out the library, or use the ramrod program");
    return NULL;
}
