/* Compiles rules to C, with a header and a shared library, for someone else's program. */
#include "ops/compile.h"
#include "ops/operation.h"
#include "support/paths.h"

#include <string.h>

static RamrodStatus build(Operation *op, const void *context)
{
    const RamrodBuildRequest *const request = context;
    Compilation *const c = op->c;
    const RulesRequest wanted = rules_request(request->rules);
    const Ruleset *const rules = compile_rules(c, &wanted, NULL);
    const GeneratedModule generated = rules != NULL ? generate_c(c, rules) : (GeneratedModule){0};
    if (rules == NULL || has_errors(c))
        return fail(op, c);

    const char *const start = arena_format(c->arena, "%s/%s", request->folder != NULL ? request->folder : ".",
                                           file_stem(c->arena, wanted.path));
    give_file(
        op, (RamrodFile){arena_format(c->arena, "%s.c", start), generated.source, strlen(generated.source)});
    give_file(
        op, (RamrodFile){arena_format(c->arena, "%s.h", start), generated.header, strlen(generated.header)});
    if (request->leaves_out_library)
        return RAMROD_DONE;
    RamrodFile library = {.path = arena_format(c->arena, "%s.so", start)};
    library.bytes = build_library(c, generated.source, &library.length);
    if (library.bytes == NULL)
        return fail(op, c);
    give_file(op, library);
    return RAMROD_DONE;
}

const RamrodResult *ramrod_build(const RamrodHost *host, const RamrodBuildRequest *request)
{
    return run_operation(host, build, request);
}
