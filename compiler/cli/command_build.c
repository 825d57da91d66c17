/* ramrod build: writes a module's C, its header and a shared library. */
#include "cli/output.h"
#include "ops/compile.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>

static ExitStatus build(Compilation *c, const Invocation *call)
{
    RulesRequest request = old_rules_request(call, call->operands.items[0]);
    const Ruleset *rules = compile_rules(c, &request, NULL);
    if (rules == NULL)
        return print_errors(c);
    GeneratedModule generated = generate_c(c, rules);
    if (has_errors(c))
        return print_errors(c);

    const char *folder = has_option(call, "output") ? option_text(call, "output") : ".";
    if (!platform_make_folders(folder, false))
        return print_error("cannot make the folder %s: %s", folder, strerror(errno));
    const char *start = arena_format(c->arena, "%s/%s", folder, file_stem(c->arena, request.path));
    if (!write_output(c->arena, arena_format(c->arena, "%s.c", start), generated.source,
                      strlen(generated.source)) ||
        !write_output(c->arena, arena_format(c->arena, "%s.h", start), generated.header,
                      strlen(generated.header)))
        return EXIT_ERROR;
    if (has_option(call, "no-library"))
        return EXIT_OK;

    size_t length = 0;
    const char *library = build_library(c, generated.source, &length);
    if (library == NULL)
        return print_errors(c);
    return write_output(c->arena, arena_format(c->arena, "%s.so", start), library, length) ? EXIT_OK
                                                                                           : EXIT_ERROR;
}

static ExitStatus run_build(Invocation *call)
{
    Compilation *c = compilation_new(NULL);
    ExitStatus status = build(c, call);
    compilation_free(c);
    return status;
}

const Command build_command = {
    .name = "build",
    .operands = "FILE",
    .summary = "compile rules to C, for a program of your own",
    .details = "It writes NAME.c, NAME.h and NAME.so, where NAME is the file's name without .rules.\n"
               "Link them with libramrod; `pkg-config --cflags --libs ramrod` gives the flags.",
    .example = "ramrod build examples/weehawken.rules -o modules",
    .options =
        (const CommandOption[]){
            {"output", "DIR", "the folder to write them in (this one)", 'o', false},
            {"no-library", NULL, "leave out NAME.so, so that no C compiler is needed", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .reads_rules = true,
    .run = run_build,
};
