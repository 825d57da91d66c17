/* ramrod diff: what changed between two versions, and what that does to the game. */
#include "cli/diff_battle.h"
#include "cli/output.h"
#include "diff/changes/affected.h"
#include "diff/odds/sets.h"
#include "diff/report/errata.h"
#include "ops/compile.h"
#include "resolve/revision.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

/* Git gives a driver the path, then a file, a hash and a mode for each version, and after a rename two more.
 */
enum { DRIVER_OPERANDS = 7, RENAMING_DRIVER_OPERANDS = 9, DRIVER_NEW_FILE = 4 };

enum { MOST_EFFORT = 1000, MOST_GAMES = 1000000000 };

static const int64_t USUAL_EFFORT = 500000000;

typedef enum { FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_HTML, FORMAT_JSON, FORMATS } Format;

typedef struct {
    const Invocation *call;
    Format format;
    uint64_t effort;
    const char *copies[VERSIONS]; /* The files that stand in for the versions' own paths, if any. */
    Versions versions;
    Findings findings;
    Report report;
} Diff;

/* ---- The command line ---- */

static Format old_format_of_file(const char *path)
{
    static const char *const endings[FORMATS] = {".txt", ".md", ".html", ".json"};
    for (Format format = FORMAT_TEXT; path != NULL && format < FORMATS; format++)
        if (has_ending(path, endings[format]))
            return format;
    return path != NULL && is_web_page(path) ? FORMAT_HTML : FORMAT_TEXT;
}

static bool read_format(const Invocation *call, Format *format)
{
    static const char *const names[FORMATS] = {"text", "markdown", "html", "json"};
    const char *name = option_text(call, "format");
    *format = has_option(call, "json") ? FORMAT_JSON : old_format_of_file(option_text(call, "output"));
    if (name == NULL)
        return true;
    for (*format = FORMAT_TEXT; *format < FORMATS && strcasecmp(name, names[*format]) != 0;)
        ++*format;
    if (*format == FORMATS)
        print_error("--format is text, markdown, html or json, not \"%s\"", name);
    else if (has_option(call, "json") && *format != FORMAT_JSON)
        print_error("--json and --format %s cannot go together", name);
    else
        return true;
    return false;
}

static bool read_options(Diff *diff)
{
    const Invocation *call = diff->call;
    diff->effort = 1;
    diff->findings.seed = 1;
    if (!read_format(call, &diff->format) || !option_number(call, "effort", 0, MOST_EFFORT, &diff->effort) ||
        !option_number(call, "games", 1, MOST_GAMES, &diff->findings.games) ||
        !option_number(call, "seed", 0, INT64_MAX, &diff->findings.seed))
        return false;
    const char *const for_games[] = {"seed", "players", "jobs"};
    for (size_t i = 0; i < COUNT_OF(for_games); i++) {
        if (has_option(call, for_games[i]) && !has_option(call, "games")) {
            print_error("--%s means something only with --games", for_games[i]);
            return false;
        }
    }
    return !has_option(call, "output") || can_write_output(call->arena, option_text(call, "output"));
}

static const char *request_text(Arena *arena, const RulesRequest *request)
{
    Text text = {.arena = arena};
    text_add(&text, request->path);
    EACH (const char, variant, request->variants)
        text_format(&text, " --with %s", variant);
    EACH (const char, setting, request->settings)
        text_format(&text, " --set %s", setting);
    return text_string(&text);
}

static void name_version(Diff *diff, VersionIndex which, RulesRequest request, const char *copy)
{
    Arena *arena = diff->call->arena;
    diff->versions.of[which].request = request;
    diff->copies[which] = copy;
    diff->report.can_run[which] = copy == NULL || strcmp(copy, request.path) == 0;
    diff->report.names[which] = request_text(arena, &request);
    if (copy != NULL)
        diff->report.names[which] =
            arena_format(arena, "%s/%s", which == OLD ? "a" : "b", diff->report.names[which]);
}

static bool is_run_by_git(void)
{
    return getenv("GIT_DIFF_PATH_COUNTER") != NULL;
}

static bool is_driver(const Invocation *call)
{
    size_t count = call->operands.count;
    return count == DRIVER_OPERANDS || count == RENAMING_DRIVER_OPERANDS || (count == 1 && is_run_by_git());
}

static bool name_versions(Diff *diff)
{
    const Invocation *call = diff->call;
    const char *const *operands = call->operands.items;
    size_t count = call->operands.count;
    /* This is where `git difftool --extcmd` says what its copies are of. */
    const char *original = has_option(call, "as") ? option_text(call, "as")
                           : is_run_by_git()      ? getenv("BASE")
                                                  : NULL;
    if (count >= DRIVER_OPERANDS && is_driver(call)) {
        name_version(diff, OLD, old_rules_request(call, operands[0]), operands[1]);
        name_version(diff, NEWER,
                     old_rules_request(call, operands[count > DRIVER_OPERANDS ? DRIVER_OPERANDS : 0]),
                     operands[DRIVER_NEW_FILE]);
    } else if (count == 2) {
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            name_version(diff, which, old_rules_request(call, original != NULL ? original : operands[which]),
                         original != NULL ? operands[which] : NULL);
    } else if (count == 1 && (has_option(call, "with") || has_option(call, "set"))) {
        name_version(diff, OLD, (RulesRequest){.path = operands[0]}, NULL);
        name_version(diff, NEWER, old_rules_request(call, operands[0]), NULL);
    } else {
        print_error("ramrod diff takes two versions, or one file and a --with or --set to try on it");
        print_hint("for example: ramrod diff HEAD:%s %s", operands[0], operands[0]);
        return false;
    }
    return true;
}

/* ---- The comparison ---- */

static bool compile_versions(Diff *diff)
{
    bool are_sound = true;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        Version *version = &diff->versions.of[which];
        version->c = compilation_new(NULL);
        if (diff->copies[which] == NULL ||
            read_copy_as(version->c, diff->copies[which], version->request.path))
            version->rules = diff->findings.games > 0 ? compile_scenario(version->c, &version->request)
                                                      : compile_rules(version->c, &version->request, NULL);
        if (version->rules != NULL && diff->effort > 0)
            version->rules = with_set_queries(version->c, version->rules);
        if (version->rules == NULL)
            print_version_errors(version, which);
        are_sound = are_sound && version->rules != NULL;
    }
    return are_sound;
}

static bool write_report(Diff *diff)
{
    Arena *arena = diff->call->arena;
    const char *path = has_option(diff->call, "output") ? option_text(diff->call, "output") : "-";
    const char *text = NULL;
    Errata errata = write_errata(&diff->report);
    if (diff->format == FORMAT_JSON)
        text = json_text(arena, report_json(&diff->report));
    else if (diff->format == FORMAT_HTML)
        text = errata_page(arena, &errata);
    else if (diff->format == FORMAT_MARKDOWN)
        text = errata_markdown(arena, &errata);
    else
        text = errata_text(arena, &errata, strcmp(path, "-") == 0 && wants_colour(stdout));
    return write_output(arena, path, text, strlen(text));
}

static ExitStatus compare(Diff *diff)
{
    Versions *versions = &diff->versions;
    if (!compile_versions(diff))
        return EXIT_ERROR;
    match_versions(versions);
    find_affected(versions);
    SurveyPlan plan = {USUAL_EFFORT * (int64_t)diff->effort,
                       diff->report.tells_all || diff->format == FORMAT_JSON};
    if (diff->effort > 0 && !survey_odds(versions, plan, &diff->findings)) {
        VersionIndex which = has_errors(versions->of[OLD].c) ? OLD : NEWER;
        return print_version_errors(&versions->of[which], which);
    }
    if ((diff->findings.games > 0 && !compare_battles(diff->call, versions, &diff->findings)) ||
        !write_report(diff))
        return EXIT_ERROR;
    return versions->changes.rules.count + versions->changes.examples.count > 0 ? EXIT_NEGATIVE : EXIT_OK;
}

/* Git stands /dev/null in for a file that one version lacks. */
static bool is_one_sided(const Diff *diff)
{
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        if (diff->copies[which] != NULL && strcmp(diff->copies[which], "/dev/null") == 0) {
            printf("%s %s.\n", diff->versions.of[which].request.path,
                   which == OLD ? "is new" : "has been deleted");
            return true;
        }
    }
    return false;
}

static ExitStatus diff_versions(const Invocation *call)
{
    Diff diff = {.call = call, .versions = {.arena = call->arena}};
    diff.report = (Report){
        .versions = &diff.versions, .findings = &diff.findings, .tells_all = has_option(call, "all")};
    if (!read_options(&diff) || !name_versions(&diff))
        return EXIT_ERROR;
    if (is_one_sided(&diff))
        return EXIT_NEGATIVE;
    ExitStatus status = compare(&diff);
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        compilation_free(diff.versions.of[which].c);
    return status;
}

/* Git stops at a driver that gives anything but 0. */
static ExitStatus run_diff(Invocation *call)
{
    if (!is_driver(call))
        return diff_versions(call);
    if (call->operands.count == 1)
        printf("%s has conflicts that are not yet merged.\n", call->operands.items[0]);
    else if (diff_versions(call) == EXIT_ERROR)
        printf("%s cannot be compared by itself; git diff --no-ext-diff shows its text.\n",
               call->operands.items[0]);
    putchar('\n');
    return EXIT_OK;
}

static const CommandOption OPTIONS[] = {
    {.name = "games",
     .value = "N",
     .help = "play N games of each version of a scenario, and compare the wins"},
    {.name = "seed", .value = "N", .help = "the seed of those games (1)"},
    {.name = "players", .value = "A,B", .help = "who plays them, as for ramrod sim"},
    {.name = "jobs", .letter = 'j', .value = "N", .help = "how many threads play them (one for each core)"},
    {.name = "effort", .value = "N", .help = "try N times as many situations (1); 0 leaves out the odds"},
    {.name = "all", .help = "cut nothing short: every line, name, example and group of situations"},
    {.name = "format", .value = "FORMAT", .help = "text, markdown, html or json"},
    {.name = "json", .help = "print JSON"},
    {.name = "output",
     .letter = 'o',
     .value = "OUT",
     .help = "write to a file, in the format that its name suggests"},
    {.name = "as",
     .value = "PATH",
     .help = "both files are copies of PATH, so look for their imports beside it"},
    {0},
};

const Command diff_command = {
    .name = "diff",
    .operands = "OLD [NEW]",
    .summary = "say what changed between two versions, and what that does to the odds",
    .details =
        "Each version is a file, or REVISION:PATH in git. --with and --set apply to both; given one file,\n"
        "it shows what they do to it. The exit status is 0 for no change, 1 for changes and 2 for\n"
        "trouble, but always 0 when git runs it as a diff driver.",
    .example = "ramrod diff rules/one-hour.rules rules/one-hour-awi.rules\n"
               "ramrod diff HEAD~1:battle.rules battle.rules --games 2000 -o errata.html",
    .options = OPTIONS,
    .least_operands = 1,
    .most_operands = RENAMING_DRIVER_OPERANDS,
    .reads_rules = true,
    .run = run_diff,
};
