/* ramrod diff: what changed between two versions, and what that does to the game. */
#include "cli/output.h"
#include "cli/results.h"

#include <stdlib.h>
#include <string.h>

/* Git gives a driver the path, then a file, a hash and a mode for each version, and after a rename two more.
 */
enum { DRIVER_OPERANDS = 7, RENAMING_DRIVER_OPERANDS = 9, DRIVER_NEW_FILE = 4 };
/* Each version's hash follows its file, and its mode that. */
enum { OLD_HASH = 2, OLD_MODE = 3, NEW_HASH = 5, NEW_MODE = 6 };

static bool read_format(const Invocation *call, RamrodFormat *format)
{
    static const char *const names[RAMROD_FORMAT_COUNT] = {[RAMROD_TEXT] = "text",
                                                           [RAMROD_MARKDOWN] = "markdown",
                                                           [RAMROD_HTML] = "html",
                                                           [RAMROD_JSON] = "json"};
    const char *name = option_text(call, "format");
    *format = has_option(call, "json") ? RAMROD_JSON : format_of_file(option_text(call, "output"));
    if (name == NULL) {
        *format = names[*format] != NULL ? *format : RAMROD_TEXT;
        return true;
    }
    for (*format = 0; *format < RAMROD_FORMAT_COUNT; ++*format)
        if (names[*format] != NULL && strcasecmp(name, names[*format]) == 0)
            break;
    if (*format == RAMROD_FORMAT_COUNT)
        print_error("--format is text, markdown, html or json, not \"%s\"", name);
    else if (has_option(call, "json") && *format != RAMROD_JSON)
        print_error("--json and --format %s cannot go together", name);
    else
        return true;
    return false;
}

static bool read_options(Invocation *call, RamrodDiffRequest *request)
{
    uint64_t effort = 1, jobs = 0;
    request->games = (RamrodGames){.seed = 1, .players = option_text(call, "players")};
    if (!option_number(call, "effort", 0, RAMROD_MOST_EFFORT, &effort) ||
        !option_number(call, "games", 1, RAMROD_MOST_COMPARED_GAMES, &request->games.count) ||
        !option_number(call, "seed", 0, INT64_MAX, &request->games.seed))
        return false;
    const char *const for_games[] = {"seed", "players", "jobs"};
    for (size_t i = 0; i < COUNT_OF(for_games); i++) {
        if (has_option(call, for_games[i]) && !has_option(call, "games")) {
            print_error("--%s means something only with --games", for_games[i]);
            return false;
        }
    }
    if (!option_number(call, "jobs", 1, RAMROD_MOST_JOBS, &jobs))
        return false;
    request->effort = (int32_t)effort;
    request->games.jobs = (int32_t)jobs;
    request->in_full = has_option(call, "full");
    request->tells_all = has_option(call, "all");
    return true;
}

static bool is_run_by_git(void)
{
    return getenv("GIT_DIFF_PATH_COUNTER") != NULL;
}

static bool is_git_mode(const char *word)
{
    return strcmp(word, ".") == 0 || (strlen(word) == 6 && strspn(word, "01234567") == 6);
}

/* Git puts no -- before what it gives a driver, though a file's name may start with a dash. */
static int count_driver_operands(int count, char *const *words)
{
    const int counts[] = {DRIVER_OPERANDS, RENAMING_DRIVER_OPERANDS};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (count > counts[i] && is_git_mode(words[count - counts[i] + OLD_MODE]) &&
            is_git_mode(words[count - counts[i] + NEW_MODE]))
            return counts[i];
    return count > 1 && is_run_by_git() && ends_with(words[count - 1], ".rules") ? 1 : 0;
}

static bool is_driver(const Invocation *call)
{
    size_t count = call->operands.count;
    return count == DRIVER_OPERANDS || count == RENAMING_DRIVER_OPERANDS || (count == 1 && is_run_by_git());
}

/* The prefix is git's: a/ for the old version and b/ for the new. */
static RamrodVersion copy_of(const Invocation *call, const char *prefix, const char *path, const char *copy)
{
    return (RamrodVersion){.rules = rules_named(call, path),
                           .copy = copy,
                           .name = arena_format(call->arena, "%s%s", prefix, path)};
}

static bool name_versions(const Invocation *call, RamrodDiffRequest *request)
{
    const char *const *operands = call->operands.items;
    size_t count = call->operands.count;
    /* This is where `git difftool --extcmd` says what its copies are of. */
    const char *original = has_option(call, "as") ? option_text(call, "as")
                           : is_run_by_git()      ? getenv("BASE")
                                                  : NULL;
    if (count >= DRIVER_OPERANDS && is_driver(call)) {
        request->old = copy_of(call, "a/", operands[0], operands[1]);
        request->newer = copy_of(call, "b/", operands[count > DRIVER_OPERANDS ? DRIVER_OPERANDS : 0],
                                 operands[DRIVER_NEW_FILE]);
        request->old.blob = operands[OLD_HASH];
        request->newer.blob = operands[NEW_HASH];
    } else if (count == 2 && original != NULL) {
        request->old = copy_of(call, "a/", original, operands[0]);
        request->newer = copy_of(call, "b/", original, operands[1]);
    } else if (count == 2) {
        request->old.rules = rules_named(call, operands[0]);
        request->newer.rules = rules_named(call, operands[1]);
    } else if (count == 1 && (has_option(call, "with") || has_option(call, "set"))) {
        request->old.rules.path = operands[0];
        request->newer.rules = rules_named(call, operands[0]);
    } else {
        print_error("ramrod diff takes two versions, or one file and a --with or --set to try on it");
        print_hint("for example: ramrod diff HEAD:%s %s", operands[0], operands[0]);
        return false;
    }
    return true;
}

/* Git stands /dev/null in for a file that one version lacks. */
static bool tell_if_absent(const RamrodVersion *version, const char *news)
{
    const bool is_absent = version->copy != NULL && strcmp(version->copy, "/dev/null") == 0;
    if (is_absent)
        printf("%s %s.\n", version->rules.path, news);
    return is_absent;
}

static ExitStatus diff_versions(Invocation *call)
{
    const char *const output = option_text(call, "output");
    RamrodDiffRequest request = {0};
    RamrodFormat format;
    if (!read_format(call, &format) || !read_options(call, &request) || !can_write_answer(call, output) ||
        !name_versions(call, &request))
        return EXIT_ERROR;
    if (tell_if_absent(&request.old, "is new") || tell_if_absent(&request.newer, "has been deleted"))
        return EXIT_NEGATIVE;
    request.formats[format] = true;
    call->host.colours_text &= output == NULL || strcmp(output, "-") == 0;
    call->progress.expects_games = request.games.count > 0;
    const RamrodResult *const result = take_result(call, ramrod_diff(&call->host, &request));
    return write_answer(call, output, result->answers[format]) ? exit_status(result) : EXIT_ERROR;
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
    {.name = "full", .help = "for authors: the text and place of each change, and every shift in the odds"},
    {.name = "all", .help = "as --full, with every line, name, example and group of situations"},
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
    .count_plain_operands = count_driver_operands,
    .run = run_diff,
};
