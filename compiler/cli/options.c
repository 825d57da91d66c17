/* Reads a command's options and operands, in any order, and prints its help. */
#include "cli/command.h"
#include "cli/output.h"
#include "platform/files.h"
#include "support/compilation.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef LIST(const CommandOption *) OptionList;

static const CommandOption with_option = {"with", "VARIANT", "apply a variant; may be repeated", 0, true};
static const CommandOption set_option = {"set", "NAME=VALUE", "change a setting; may be repeated", 0, true};
static const CommandOption encoding_option = {
    "encoding", "NAME", "read files that are not Unicode as this, such as windows-1250", 0, false};
static const CommandOption help_option = {"help", NULL, "show this help", 'h', true};

static OptionList options_of(Arena *arena, const Command *command)
{
    OptionList options = {0};
    for (const CommandOption *option = command->options; option != NULL && option->name != NULL; option++)
        PUSH(arena, options, option);
    if (command->reads_rules) {
        PUSH(arena, options, &with_option);
        PUSH(arena, options, &set_option);
        PUSH(arena, options, &encoding_option);
    }
    PUSH(arena, options, &help_option);
    return options;
}

static const char *option_form(Arena *arena, const CommandOption *option)
{
    Text form = {.arena = arena};
    if (option->letter != 0)
        text_format(&form, "-%c, ", option->letter);
    text_format(&form, "--%s", option->name);
    if (option->value != NULL)
        text_format(&form, " %s", option->value);
    return text_string(&form);
}

static void print_lines(const char *indent, const char *text)
{
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        printf("%s%.*s\n", indent, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_help(Arena *arena, const Command *command, const OptionList *options)
{
    printf("Usage: ramrod %s %s [OPTION...]\n\n", command->name, command->operands);
    printf("%c%s.\n", toupper((unsigned char)command->summary[0]), command->summary + 1);
    if (command->details != NULL)
        print_lines("", command->details);

    size_t width = 0;
    EACH (const CommandOption, option, *options) {
        size_t length = strlen(option_form(arena, option));
        width = length > width ? length : width;
    }
    puts("\nOptions:");
    EACH (const CommandOption, option, *options)
        printf("  %-*s  %s\n", (int)width, option_form(arena, option), option->help);
    puts("\nExample:");
    print_lines("  ", command->example);
}

static bool refuse_unknown(const Invocation *call, const OptionList *options, const char *name)
{
    Suggestion suggestion = {.wanted = name};
    EACH (const CommandOption, option, *options)
        suggestion_consider(&suggestion, arena_format(call->arena, "--%s", option->name), (Span){0});
    print_error("ramrod %s has no option %s", call->command->name, name);
    if (suggestion.best != NULL)
        print_hint("did you mean %s?", suggestion.best);
    else
        print_hint("ramrod %s --help lists its options", call->command->name);
    return false;
}

/* What getopt_long gives for an operand, for a missing value, and for an option with no letter. */
enum { OPERAND = 1, MISSING_VALUE = ':', UNKNOWN_OPTION = '?', FIRST_LONG_OPTION = 256 };

static int code_of(const OptionList *options, size_t i)
{
    return options->items[i]->letter != 0 ? options->items[i]->letter : FIRST_LONG_OPTION + (int)i;
}

/* `word` is where getopt_long found the option. */
static bool take_option(Invocation *call, const OptionList *options, int code, const char *word)
{
    const bool is_faulty = code == MISSING_VALUE || code == UNKNOWN_OPTION, is_long = word[1] == '-';
    const char *const name =
        arena_copy(call->arena, word, is_long || code == UNKNOWN_OPTION ? strcspn(word, "=") : 2);
    const CommandOption *option = NULL;
    for (size_t i = 0; i < options->count; i++)
        option = code_of(options, i) == (is_faulty ? optopt : code) ? options->items[i] : option;
    /* An abbreviation that worked today would break when an option was added. */
    if (option == NULL || (is_long && strcmp(name + 2, option->name) != 0))
        return refuse_unknown(call, options, name);

    const char *value = optarg != NULL && !is_faulty ? optarg : "";
    value += value == word + 2 && *value == '='; /* As in -o=FILE. */
    const bool is_next_option = strchr(word, '=') == NULL && starts_with(value, "--");
    if (code == UNKNOWN_OPTION)
        print_error("%s takes no value", name);
    else if (option->value != NULL && (*value == '\0' || is_next_option))
        print_error("%s needs a value, as in %s %s", name, name, option->value);
    else if (!option->repeats && option->value != NULL && has_option(call, option->name))
        print_error("%s is given twice", name);
    else {
        PUSH(call->arena, call->options, ((GivenOption){option, value}));
        return true;
    }
    return false;
}

static bool read_words(Invocation *call, const OptionList *options, int count, char *const *words)
{
    struct option *const long_options = NEW_ARRAY(call->arena, struct option, options->count + 1);
    Text letters = {.arena = call->arena};
    text_add(&letters, "-:"); /* Operands come in their turn, and the messages are ours. */
    for (size_t i = 0; i < options->count; i++) {
        const CommandOption *const option = options->items[i];
        long_options[i] = (struct option){
            option->name, option->value != NULL ? required_argument : no_argument, NULL, code_of(options, i)};
        if (option->letter != 0)
            text_format(&letters, "%c%s", option->letter, option->value != NULL ? ":" : "");
    }
    for (int at = optind, code; (code = getopt_long(count, words, letters.bytes, long_options, NULL)) != -1;
         at = optind) {
        if (code == OPERAND)
            PUSH(call->arena, call->operands, optarg);
        else if (!take_option(call, options, code, words[at]))
            return false;
    }
    for (int at = optind; at < count; at++)
        PUSH(call->arena, call->operands, words[at]);
    return true;
}

static bool has_right_operands(const Invocation *call)
{
    const Command *command = call->command;
    if (call->operands.count < (size_t)command->least_operands)
        print_error("ramrod %s needs %s", command->name, command->operands);
    else if (call->operands.count > (size_t)command->most_operands)
        print_error("ramrod %s takes %s, so \"%s\" is one too many", command->name, command->operands,
                    call->operands.items[command->most_operands]);
    else
        return true;
    print_hint("for example: %.*s", (int)strcspn(command->example, "\n"), command->example);
    return false;
}

ExitStatus run_command(Arena *arena, const Command *command, int count, char *const *words)
{
    Invocation call = {.arena = arena, .command = command};
    call.host = (RamrodHost){.watch = show_progress,
                             .context = &call.progress,
                             .colours_text = wants_colour(stdout),
                             .colours_report = wants_colour(stderr)};
    OptionList options = options_of(arena, command);
    const int plain = command->count_plain_operands != NULL ? command->count_plain_operands(count, words) : 0;
    if (!read_words(&call, &options, count - plain, words))
        return EXIT_ERROR;
    for (int at = count - plain; at < count; at++)
        PUSH(arena, call.operands, words[at]);
    if (has_option(&call, "help")) {
        print_help(arena, command, &options);
        return EXIT_OK;
    }
    call.host.encoding = option_text(&call, "encoding");
    return has_right_operands(&call) ? command->run(&call) : EXIT_ERROR;
}

StringList option_list(const Invocation *call, const char *name)
{
    StringList values = {0};
    for (size_t i = 0; i < call->options.count; i++) {
        if (strcmp(call->options.items[i].option->name, name) == 0)
            PUSH(call->arena, values, call->options.items[i].value);
    }
    return values;
}

const char *option_text(const Invocation *call, const char *name)
{
    StringList values = option_list(call, name);
    return values.count > 0 ? values.items[0] : NULL;
}

bool has_option(const Invocation *call, const char *name)
{
    return option_text(call, name) != NULL;
}

bool option_number(const Invocation *call, const char *name, uint64_t least, uint64_t most, uint64_t *number)
{
    const char *text = option_text(call, name);
    if (text == NULL || (parse_whole_number(text, number) && *number >= least && *number <= most))
        return true;
    print_error("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", name, least, most,
                text);
    return false;
}

RamrodWords as_words(StringList list)
{
    return (RamrodWords){list.items, list.count};
}

RamrodRules rules_named(const Invocation *call, const char *path)
{
    return (RamrodRules){path, as_words(option_list(call, "with")), as_words(option_list(call, "set"))};
}

bool offer_standard_input(Invocation *call, size_t limit)
{
    EACH (const char, operand, call->operands) {
        if (strcmp(operand, "-") != 0 || call->host.overlay.count > 0)
            continue;
        RamrodFile *const input = NEW(call->arena, RamrodFile);
        char *const bytes = platform_read_file(NULL, limit, &input->length);
        if (bytes == NULL && errno == EFBIG)
            print_error("standard input is too large: the limit is %zu MB", limit >> 20);
        else if (bytes == NULL)
            print_error("cannot read standard input: %s", strerror(errno));
        if (bytes == NULL)
            return false;
        *input = (RamrodFile){operand, arena_own(call->arena, bytes, free), input->length};
        call->host.overlay = (RamrodFiles){input, 1};
    }
    return true;
}

ExitStatus for_each_file(Invocation *call, ExitStatus (*act)(Invocation *call, const char *path))
{
    ExitStatus worst = EXIT_OK;
    EACH (const char, path, call->operands) {
        const ExitStatus status = act(call, path);
        worst = status == EXIT_OK || worst == EXIT_ERROR ? worst : status;
    }
    return worst;
}
