/* Starts a scenario, a variant or a set of rules. */
#include "ops/compile.h"
#include "ops/operation.h"
#include "ops/starter.h"
#include "resolve/search.h"
#include "support/files.h"

#include <string.h>

static const char ENDING[] = ".rules", USUAL_RULES[] = "one-hour";

static const char *without_ending(Arena *arena, const char *path)
{
    return arena_copy(arena, path, strlen(path) - (ends_with(path, ENDING) ? strlen(ENDING) : 0));
}

static RamrodStatus add_file(Operation *op, const char *kind, const Starter *starter)
{
    if (file_kind(op->c, starter->path) != FILE_MISSING || platform_name_is_taken(starter->path))
        return refuse(op, "it has been left as it is; choose another name",
                      "there is already a file called \"%s\"", starter->path);
    const char *const text = starter_text(op->c, kind, starter, !op->host->lacks_terminal);
    if (text == NULL)
        return refuse(op, NULL, "\"%s\" cannot be a title", file_name(starter->path));
    give_file(op, (RamrodFile){starter->path, text, strlen(text)});
    overlay_file(op->c, starter->path, text, strlen(text));
    return RAMROD_DONE;
}

/* The simplest name by which the file at `from` would find what `name` has found. */
static const char *simplest_name(Compilation *c, const char *name, const FoundFile *found, const char *from)
{
    Compilation *const quiet = compilation_within(c);
    const char *const spellings[] = {file_name(name), name};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        FileSearch search = {.name = without_ending(c->arena, spellings[i]), .ending = ENDING};
        search_beside(c->arena, &search, from);
        const char *const identity = find_file(quiet, &search).identity;
        if (identity != NULL && strcmp(identity, found->identity) == 0)
            return search.name;
    }
    return without_ending(c->arena, found->identity);
}

/* The new file must be able to find its base, which the request names from the current folder. */
static bool find_base(Compilation *c, const char *name, Starter *starter)
{
    FileSearch search = {.name = name, .ending = ENDING};
    search_beside(c->arena, &search, "");
    const FoundFile found = find_file(c, &search);
    if (found.path == NULL)
        return false;
    starter->base_name = simplest_name(c, name, &found, starter->path);
    starter->base_path = simplest_name(c, name, &found, "");
    starter->base = compile_rules(c, &(RulesRequest){.path = found.path}, NULL);
    return starter->base != NULL;
}

static RamrodStatus start_on_base(Operation *op, bool is_scenario, const char *path, const char *base)
{
    Starter starter = {.path = path};
    if (!find_base(op->c, base != NULL ? base : USUAL_RULES, &starter))
        return fail(op, op->c);
    if (is_scenario && starter.base->is_scenario)
        return refuse(op, "to change it, start a variant with --of", "\"%s\" is already a scenario", base);
    const char *const scenario = base == NULL ? "pitched-battle --with " : "SCENARIO --with ";
    give_answer(op, RAMROD_TEXT,
                arena_format(op->arena, "Try it with: ramrod play %s%s\n",
                             is_scenario || starter.base->is_scenario ? "" : scenario,
                             shell_word(op->arena, path)));
    return add_file(op, is_scenario ? "scenario" : "variant", &starter);
}

static RamrodStatus start(Operation *op, const void *context)
{
    const RamrodNewRequest *const request = context;
    const char *const name = without_ending(op->arena, request->name);
    const char *const path = arena_format(op->arena, "%s%s", name, ENDING);
    if (request->kind != RAMROD_NEW_RULES)
        return start_on_base(op, request->kind == RAMROD_NEW_SCENARIO, path, request->base);
    /* Rules alone cannot be played, so they come with a scenario. */
    if (add_file(op, "rules", &(Starter){.path = path}) != RAMROD_DONE)
        return RAMROD_FAILED;
    return start_on_base(op, true, arena_format(op->arena, "%s-trial%s", name, ENDING), path);
}

const RamrodResult *ramrod_new(const RamrodHost *host, const RamrodNewRequest *request)
{
    return run_operation(host, start, request);
}
