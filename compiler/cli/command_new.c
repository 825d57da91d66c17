/* ramrod new: writes a commented start for a scenario, a variant or a set of rules. */
#include "cli/output.h"
#include "ops/compile.h"
#include "ops/starter.h"
#include "resolve/search.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const char ENDING[] = ".rules", USUAL_RULES[] = "one-hour";

static const char *without_ending(Arena *arena, const char *path)
{
    size_t length = strlen(path), ending = strlen(ENDING);
    bool has_ending = length >= ending && strcmp(path + length - ending, ENDING) == 0;
    return arena_copy(arena, path, has_ending ? length - ending : length);
}

static bool is_free(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    print_error("there is already a file called \"%s\"", path);
    print_hint("it has been left as it is; choose another name");
    return false;
}

static bool write_start(Compilation *c, const char *kind, const Starter *starter)
{
    const char *text = starter_text(c, kind, starter);
    if (text == NULL) {
        print_error("\"%s\" cannot be a title", file_name(starter->path));
        return false;
    }
    if (!platform_create_file(starter->path, text, strlen(text))) {
        print_error("cannot write \"%s\": %s", starter->path, strerror(errno));
        return false;
    }
    printf("Wrote %s\n", starter->path);
    return true;
}

/* The new file must be able to find its base, which the command line names from this folder. */
static bool find_base(Compilation *c, const char *name, Starter *starter)
{
    FileSearch search = {.name = name, .ending = ENDING};
    search_beside(c->arena, &search, "");
    FoundFile found = find_file(c, &search);
    if (found.path == NULL)
        return false;
    Compilation quiet = {.arena = c->arena};
    const char *const spellings[] = {file_name(name), name, found.identity};
    for (size_t i = 0; starter->base_name == NULL; i++) {
        search = (FileSearch){.name = without_ending(c->arena, spellings[i]), .ending = ENDING};
        search_beside(c->arena, &search, starter->path);
        const char *identity = find_file(&quiet, &search).identity;
        if (spellings[i] == found.identity || (identity != NULL && strcmp(identity, found.identity) == 0))
            starter->base_name = search.name;
    }
    starter->base_path = name;
    starter->base = compile_rules(c, &(RulesRequest){.path = found.path}, NULL);
    return starter->base != NULL;
}

static ExitStatus start_on_base(Compilation *c, const char *kind, const char *path, const char *base)
{
    Starter starter = {.path = path};
    if (!find_base(c, base != NULL ? base : USUAL_RULES, &starter))
        return print_errors(c);
    bool is_scenario = strcmp(kind, "scenario") == 0;
    if (is_scenario && starter.base->is_scenario) {
        print_error("\"%s\" is already a scenario", base);
        print_hint("to change it, start a variant with --of");
        return EXIT_ERROR;
    }
    if (!write_start(c, kind, &starter))
        return EXIT_ERROR;
    bool plays = is_scenario || starter.base->is_scenario;
    printf("Try it with: ramrod play %s%s\n",
           plays          ? ""
           : base == NULL ? "pitched-battle --with "
                          : "SCENARIO --with ",
           shell_word(c->arena, path));
    return EXIT_OK;
}

/* Rules alone cannot be played, so they come with a scenario. */
static ExitStatus start_rules(Compilation *c, const char *path)
{
    const char *trial = arena_format(c->arena, "%s-trial%s", without_ending(c->arena, path), ENDING);
    if (!is_free(trial) || !write_start(c, "rules", &(Starter){.path = path}))
        return EXIT_ERROR;
    return start_on_base(c, "scenario", trial, path);
}

static ExitStatus run_new(Invocation *call)
{
    const char *kind = call->operands.items[0], *name = without_ending(call->arena, call->operands.items[1]);
    const char *using = option_text(call, "using"), *of = option_text(call, "of");
    bool is_rules = strcmp(kind, "rules") == 0;
    if (!is_rules && strcmp(kind, "scenario") != 0 && strcmp(kind, "variant") != 0)
        return print_error("ramrod new starts a scenario, a variant or rules, and not \"%s\"", kind);
    if ((using != NULL && strcmp(kind, "scenario") != 0) || (of != NULL && strcmp(kind, "variant") != 0))
        return print_error("--using is for a scenario, and --of for a variant");
    const char *path = arena_format(call->arena, "%s%s", name, ENDING);
    if (!is_free(path))
        return EXIT_ERROR;

    Compilation *c = compilation_new(NULL);
    ExitStatus status =
        is_rules ? start_rules(c, path) : start_on_base(c, kind, path, of != NULL ? of : using);
    compilation_free(c);
    return status;
}

const Command new_command = {
    .name = "new",
    .operands = "scenario|variant|rules NAME",
    .summary = "write a commented start that plays at once",
    .details = "It writes NAME.rules, and never overwrites a file. New rules come with a scenario,\n"
               "NAME-trial.rules, to play them in.",
    .example = "ramrod new scenario ambush\nramrod new variant club --of duel",
    .options =
        (const CommandOption[]){
            {"using", "FILE", "the rules that a scenario is played under (one-hour)", 0, false},
            {"of", "FILE", "the rules or scenario that a variant changes (one-hour)", 0, false},
            {0},
        },
    .least_operands = 2,
    .most_operands = 2,
    .run = run_new,
};
