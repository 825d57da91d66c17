/* Opens a game record, and writes it out as a page. */
#include "cli/recorded.h"

#include "cli/output.h"
#include "ops/players.h"
#include "print/replay/replay.h"
#include "record/record_cursor.h"
#include "resolve/search.h"
#include "support/files.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { GLANCE = 256, LINES_BEFORE_RULES = 3 };

bool holds_record(const char *path)
{
    FILE *file = (platform_file_facts(path).kind == FILE_PLAIN) ? fopen(path, "rb") : NULL;
    if (file == NULL)
        return false;
    char start[GLANCE];
    size_t length = 0;
    /* Only ASCII is kept, which sees through a byte-order mark and UTF-16. */
    for (int i = 0, byte = 0; i < GLANCE && (byte = getc(file)) != EOF; i++) {
        if (byte != 0 && isascii(byte))
            start[length++] = (char)byte;
    }
    fclose(file);
    return rr_is_record(start, length);
}

/* The record's rules are the only file there is. They keep their line numbers, for messages. */
static const char *read_held_rules(void *context, Arena *arena, const char *path, size_t *length)
{
    const RecordedGame *game = context;
    if (strcmp(path, tidy_path(arena, game->path)) != 0)
        return NULL;
    Text text = {.arena = arena};
    for (int i = 0; i < LINES_BEFORE_RULES; i++)
        text_add(&text, "\n");
    text_add_bytes(&text, game->record.rules.bytes, game->record.rules.length);
    *length = text.length;
    return text_string(&text);
}

/* An editor may have saved the record in another encoding, or with other line ends. */
static const char *as_plain_text(Arena *arena, const char *text, size_t *length)
{
    if (rr_is_record(text, *length) && memchr(text, '\n', *length) != NULL)
        return text;
    Compilation *c = compilation_new(NULL);
    const Source *source = source_from_bytes(c, "", text, *length);
    if (source != NULL) {
        text = arena_copy(arena, source->text, source->length);
        *length = source->length;
    }
    compilation_free(c);
    return text;
}

static const char *read_record_file(Arena *arena, const char *path, size_t *length)
{
    const char *text = read_file_or_input(arena, path, (size_t)RR_RECORD_LIMIT_MEGABYTES << 20, length);
    if (text == NULL && errno == EFBIG)
        print_error("%s is too large to be a record: the limit is %d MB", path, RR_RECORD_LIMIT_MEGABYTES);
    else if (text == NULL)
        print_error("cannot read %s: %s", path, strerror(errno));
    return text != NULL ? as_plain_text(arena, text, length) : NULL;
}

bool open_record(RecordedGame *game, const char *path)
{
    game->path = path;
    size_t length = 0;
    const char *text = read_record_file(game->c->arena, path, &length);
    if (text == NULL)
        return false;
    RrRecordFault fault;
    if (!rr_record_read(&game->record, text, length, &fault)) {
        print_record_fault(game, &fault);
        return false;
    }
    if (game->record.was_torn)
        fprintf(stderr, "%s: warning: its last line was cut short, and is left out\n", path);
    game->c->reader = (FileReader){read_held_rules, game};
    game->rules = compile_scenario(game->c, &(RulesRequest){.path = path});
    if (game->rules == NULL)
        print_errors(game->c);
    return game->rules != NULL;
}

void recorded_game_free(RecordedGame *game)
{
    rr_record_free(&game->record);
    compilation_free(game->c);
}

ExitStatus print_record_fault(const RecordedGame *game, const RrRecordFault *fault)
{
    fflush(stdout);
    fputs(game->path, stderr);
    if (fault->line > 0)
        fprintf(stderr, ":%" PRId32, fault->line);
    fprintf(stderr, wants_colour(stderr) ? ": \033[1;31merror:\033[0m %s\n" : ": error: %s\n",
            fault->message);
    if (fault->hint != NULL && fault->hint[0] != '\0')
        print_hint("%s", fault->hint);
    return EXIT_ERROR;
}

StringList recorded_players(const RecordedGame *game)
{
    RrBuffer step = {0};
    const char *players = rr_last_company(&game->record, &step, &(RrCompany){0});
    StringList names = split_players(game->c->arena, players != NULL ? players : "");
    while (names.count < RR_MAX_SIDES)
        PUSH(game->c->arena, names, "");
    free(step.bytes);
    return names;
}

void show_heading(const RrTerminal *terminal, const RecordedGame *game, const char *const *players)
{
    const RrModule *module = game->module;
    rr_show(terminal, RR_BOLD, "%s", module->title);
    printf(": seed %" PRIu64 ", game %" PRIu64 "\n", game->record.seed, game->record.number);
    for (RrSide side = 0; side < module->declared_sides; side++) {
        fputs(side == 0 ? "Players: " : ", ", stdout);
        rr_show(terminal, rr_side_style(side), "%s", module->families[RR_FAMILY_SIDE].members[side]);
        printf(" (%s)", players[side]);
    }
    putchar('\n');
}

bool can_write_page(const Invocation *call)
{
    const char *path = option_text(call, "output");
    if (path == NULL)
        return true;
    if (is_web_page(path))
        return can_write_output(call->arena, path);
    print_error("-o writes a web page, so its name must end with .html, unlike \"%s\"", path);
    print_hint("for the report as text, put > before the file's name");
    return false;
}

bool write_page(const Invocation *call, RecordedGame *game)
{
    const char *path = option_text(call, "output");
    if (path == NULL)
        return true;
    RrGame *played = rr_new_game_or_exit(game->module);
    ReplayFrames *frames = replay_frames_new(call->arena, game->rules, played);
    rr_replay(played, &game->record, replay_frames_listen, frames, &(RrRecordFault){0});
    const char *page = replay_page(
        frames, played,
        arena_format(call->arena, "Seed %" PRIu64 ", game %" PRIu64, game->record.seed, game->record.number));
    rr_game_free(played);
    return write_output(call->arena, path, page, strlen(page));
}
