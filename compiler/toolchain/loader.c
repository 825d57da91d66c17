/* Chooses a C compiler for a job, and loads what it makes or what the cache already has. */
#include "toolchain/loader.h"

#include "libraries/hash.h"
#include "platform/processor.h"
#include "platform/programs.h"
#include "support/assets.h"
#include "support/files.h"
#include "support/folders.h"
#include "toolchain/c_compiler.h"
#include "toolchain/cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Compilation *c;
    const char *source;
    JobKind job;
    const char *cache;  /* NULL if there is none. */
    const char *chosen; /* RAMROD_CC, or NULL. */
    LongHash hash;

    bool wants_bytes; /* The library is to be handed over, and need not load here. */
    const RrModule *module;
    const char *bytes;
    size_t length;

    BuildOutcome failure;
    const char *said; /* By the compiler or the loader, when it failed. */
    const char *unfit_folder;
    int reason;
} Build;

static bool is_long(JobKind job)
{
    return job == LONG_JOB || job == LONG_STRAIGHT_JOB;
}

static bool uses_avx2(JobKind job)
{
    return job == LONG_STRAIGHT_JOB && rr_wants_avx2();
}

static LongHash hash_inputs(const char *source, const char *chosen)
{
    uint64_t seed = chosen != NULL ? hash_bytes(chosen, strlen(chosen), 0) : 0;
    for (const Asset *asset = asset_table; asset->path != NULL; asset++) {
        if (starts_with(asset->path, RUNTIME_HEADERS))
            seed = hash_bytes(asset->text, asset->length, seed);
    }
    return long_hash_bytes(source, strlen(source), seed);
}

static Build start_build(Compilation *c, const char *source, JobKind job)
{
    const char *chosen = getenv("RAMROD_CC");
    if (chosen != NULL && chosen[strspn(chosen, " \t")] == '\0')
        chosen = NULL;
    return (Build){.c = c,
                   .source = source,
                   .job = job,
                   .cache = private_cache_folder(c->arena),
                   .chosen = chosen,
                   .hash = hash_inputs(source, chosen)};
}

static const char *cached_path(const Build *build, JobKind job)
{
    static const char *const endings[] = {[SHORT_JOB] = "quick",
                                          [LONG_JOB] = "optimised",
                                          [SHORT_STRAIGHT_JOB] = "quick-straight",
                                          [LONG_STRAIGHT_JOB] = "optimised-straight"};
    return arena_format(build->c->arena, "%s/ramrod-%016" PRIx64 "%016" PRIx64 "-%s%s.so", build->cache,
                        build->hash.high, build->hash.low, endings[job], uses_avx2(job) ? "-avx2" : "");
}

static const RrModule *open_module(Build *build, const char *path)
{
    const char *reason = NULL;
    void *const library = platform_open_library(path, &reason);
    if (library == NULL) {
        build->said = arena_text(build->c->arena, reason);
        return NULL;
    }
    arena_own(build->c->arena, library, platform_close_library);
    const RrModule *const *const module = platform_find_symbol(library, MODULE_SYMBOL);
    return module != NULL ? *module : NULL;
}

static const RrModule *open_cached(Build *build, JobKind job)
{
    const char *path = cached_path(build, job);
    return cache_holds(path) ? open_module(build, path) : NULL;
}

static const RrModule *find_in_cache(Build *build)
{
    if (build->cache == NULL)
        return NULL;
    const RrModule *optimised = build->job == SHORT_JOB ? open_cached(build, LONG_JOB) : NULL;
    return optimised != NULL ? optimised : open_cached(build, build->job);
}

static BuildOutcome collect_library(Build *build, const char *library)
{
    Arena *arena = build->c->arena;
    build->bytes = own_text(arena, platform_read_file(library, LARGEST_MODULE, &build->length));
    if (build->bytes == NULL)
        return BUILD_FAILED;
    if (build->wants_bytes)
        return BUILD_DONE;
    build->module = open_module(build, library);
    if (build->module == NULL)
        return BUILD_FAILED;
    if (build->cache != NULL)
        cache_store(arena, build->cache, cached_path(build, build->job), build->bytes, build->length);
    return BUILD_DONE;
}

static void remove_fresh_folder(void *path)
{
    platform_remove(path);
    free(path);
}

static BuildOutcome compile_under(Build *build, const char *command, const char *folder)
{
    if (!build->wants_bytes && !platform_may_run_from(folder)) {
        build->unfit_folder = folder;
        return BUILD_MAY_NOT_RUN;
    }
    Arena *const scratch = arena_new(build->c->arena);
    char *const fresh = platform_make_fresh_folder(arena_format(scratch, "%s/ramrod-", folder));
    BuildOutcome outcome = BUILD_NO_ROOM;
    const char *library = NULL;
    if (fresh != NULL || errno == ENOMEM) {
        arena_own(scratch, fresh, remove_fresh_folder);
        Recipe recipe = {command, is_long(build->job),
                         build->job == SHORT_STRAIGHT_JOB || build->job == LONG_STRAIGHT_JOB,
                         uses_avx2(build->job)};
        library = arena_format(scratch, "%s/module.so", fresh);
        outcome = run_c_compiler(build->c, &recipe, build->source, library, &build->said);
    }
    if (outcome == BUILD_NO_ROOM) {
        build->reason = errno;
        build->unfit_folder = folder;
    }
    if (outcome == BUILD_DONE)
        outcome = collect_library(build, library);
    arena_free(scratch);
    return outcome;
}

static bool blames_folder(BuildOutcome outcome)
{
    return outcome == BUILD_NO_ROOM || outcome == BUILD_MAY_NOT_RUN;
}

/* The cache is the first choice of folder, since a temporary one may forbid running what is in it. */
static bool compile_with(Build *build, const char *command)
{
    BuildOutcome outcome = build->cache != NULL ? compile_under(build, command, build->cache) : BUILD_NO_ROOM;
    if (blames_folder(outcome)) {
        const char *temporary = getenv("TMPDIR");
        outcome =
            compile_under(build, command, temporary != NULL && temporary[0] == '/' ? temporary : "/tmp");
    }
    /* A missing compiler explains a failure least, and a folder most. */
    if (build->failure == BUILD_DONE || build->failure == BUILD_NO_COMPILER || blames_folder(outcome))
        build->failure = outcome;
    return outcome == BUILD_DONE;
}

static void report_failure(const Build *build)
{
    Compilation *c = build->c;
    Span nowhere = {0};
    if (build->failure == BUILD_NO_ROOM) {
        add_hint(c,
                 report_error(c, nowhere, "cannot write the compiled rules in %s: %s", build->unfit_folder,
                              writing_trouble(c->arena, build->reason)),
                 "make room there, or set TMPDIR to another folder");
    } else if (build->failure == BUILD_MAY_NOT_RUN) {
        add_hint(c,
                 report_error(c, nowhere,
                              "the compiled rules cannot be run from %s, whose disk is mounted noexec",
                              build->unfit_folder),
                 "set TMPDIR or XDG_CACHE_HOME to a folder on another disk");
    } else if (build->failure == BUILD_FAILED) {
        Diagnostic *error = report_error(c, nowhere, "the C compiler could not build these rules");
        add_hint(c, error, "your rules are not at fault; check that \"%s\" can compile a C program",
                 build->chosen != NULL ? build->chosen : "cc");
        add_hint(c, error, "if it can, please report this, with what RAMROD_SHOW_CC=1 prints");
        if (getenv("RAMROD_SHOW_CC") != NULL && build->said != NULL)
            add_hint(c, error, "it said: %s", build->said);
    } else if (build->chosen != NULL) {
        add_hint(c, report_error(c, nowhere, "the C compiler \"%s\" was not found", build->chosen),
                 "RAMROD_CC names it; correct that, or unset it");
    } else {
        add_hint(c, report_error(c, nowhere, "no C compiler was found, and Ramrod needs one to run rules"),
                 "on Debian or Ubuntu: sudo apt install gcc tcc");
    }
}

static bool compile(Build *build)
{
    static const char *const quickest_first[] = {"tcc", "cc", "gcc", "clang", NULL};
    static const char *const best_first[] = {"cc", "gcc", "clang", "tcc", NULL};
    begin_activity(build->c, is_long(build->job) ? RR_OPTIMISING : RR_COMPILING, "", 0);
    const char *const chosen[] = {build->chosen, NULL};
    const char *const *usual = is_long(build->job) ? best_first : quickest_first;
    for (const char *const *command = build->chosen != NULL ? chosen : usual; *command != NULL; command++) {
        if (compile_with(build, *command))
            return true;
    }
    report_failure(build);
    return false;
}

const RrModule *load_cached_module(Compilation *c, const char *source, JobKind job)
{
    Build build = start_build(c, source, job);
    return find_in_cache(&build);
}

const RrModule *load_module(Compilation *c, const char *source, JobKind job)
{
    Build build = start_build(c, source, job);
    const RrModule *cached = find_in_cache(&build);
    if (cached != NULL)
        return cached;
    return compile(&build) ? build.module : NULL;
}

const char *build_library(Compilation *c, const char *source, size_t *length)
{
    Build build = start_build(c, source, LONG_JOB);
    build.wants_bytes = true;
    if (!compile(&build))
        return NULL;
    *length = build.length;
    return build.bytes;
}
