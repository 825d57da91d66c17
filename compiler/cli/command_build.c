/* ramrod build: writes a module's C, its header and a shared library. */
#include "cli/results.h"
#include "platform/files.h"

static ExitStatus run_build(Invocation *call)
{
    const RamrodBuildRequest request = {.rules = rules_named(call, call->operands.items[0]),
                                        .folder = option_text(call, "output"),
                                        .leaves_out_library = has_option(call, "no-library")};
    const RamrodResult *const result = take_result(call, ramrod_build(&call->host, &request));
    /* The header must not be refused after its C has been replaced. */
    for (size_t i = 0; i < result->files.count; i++) {
        const char *const path = result->files.items[i].path;
        if (platform_name_is_taken(path) && !can_write_answer(call, path))
            return EXIT_ERROR;
    }
    for (size_t i = 0; i < result->files.count; i++) {
        if (!save_file(call, result->files.items[i], RAMROD_SAVE_BUILT))
            return EXIT_ERROR;
    }
    return exit_status(result);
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
