/* Opens a game record, and gives it as JSON and as a page. */
#include "ops/recorded_game.h"

#include "ops/players.h"
#include "play/position.h"
#include "print/replay/replay.h"
#include "print/sheet/sheet.h"
#include "record/record_cursor.h"
#include "report/phrases.h"
#include "report/witness.h"
#include "support/files.h"
#include "support/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { GLANCE = 256, LAST_ASCII = 127, LINES_BEFORE_RULES = 3 };
_Static_assert((int)RAMROD_RECORD_MEGABYTES == (int)RR_RECORD_LIMIT_MEGABYTES, "front ends know the limit");

bool holds_record(const Compilation *c, const char *path)
{
    if (file_kind(c, path) != FILE_PLAIN)
        return false;
    size_t length = 0;
    const char *const bytes = read_file(c, path, RECORD_LIMIT, &length);
    if (bytes == NULL)
        return errno == EFBIG && has_ending(path, ".game");
    char start[GLANCE];
    size_t kept = 0;
    /* Only ASCII is kept, which sees through a byte-order mark and UTF-16. */
    for (size_t i = 0; i < length && i < GLANCE; i++) {
        if (bytes[i] != '\0' && (unsigned char)bytes[i] <= LAST_ASCII)
            start[kept++] = bytes[i];
    }
    return rr_is_record(start, kept);
}

/* The record's rules are the only file there is. They keep their line numbers, for messages. */
static const char *read_held_rules(void *context, Arena *arena, const char *path, size_t *length)
{
    const RecordedGame *const game = context;
    if (strcmp(path, tidy_path(arena, game->path)) != 0)
        return NULL;
    Text text = {.arena = arena};
    for (int i = 0; i < LINES_BEFORE_RULES; i++)
        text_add(&text, "\n");
    text_add_bytes(&text, game->record->rules.bytes, game->record->rules.length);
    *length = text.length;
    return text_string(&text);
}

/* An editor may have saved the record in another encoding, or with other line ends. */
static const char *as_plain_text(Operation *op, const char *text, size_t *length)
{
    if (rr_is_record(text, *length) && memchr(text, '\n', *length) != NULL)
        return text;
    const Source *const source = source_from_bytes(compilation_within(op->c), "", text, *length);
    *length = source != NULL ? source->length : *length;
    return source != NULL ? source->text : text;
}

static const char *read_record_file(Operation *op, const char *path, size_t *length)
{
    if (!may_read_file(op->c, path)) {
        fail(op, op->c);
        return NULL;
    }
    const char *const text = read_file(op->c, path, RECORD_LIMIT, length);
    if (text == NULL && errno == EFBIG)
        refuse(op, NULL, "%s is too large to be a record: the limit is %d MB", path,
               RR_RECORD_LIMIT_MEGABYTES);
    else if (text == NULL)
        refuse(op, NULL, "cannot read %s: %s", path, strerror(errno));
    return text != NULL ? as_plain_text(op, text, length) : NULL;
}

RamrodStatus refuse_record(Operation *op, const RecordedGame *game, const RrRecordFault *fault)
{
    const bool has_hint = fault->hint != NULL && fault->hint[0] != '\0';
    give_file_message(op, SEVERITY_ERROR, game->path, fault->line, fault->message,
                      has_hint ? fault->hint : NULL);
    return RAMROD_FAILED;
}

bool open_record(Operation *op, RecordedGame *game, const char *path)
{
    game->path = arena_text(game->c->arena, path);
    size_t length = 0;
    const char *const text = read_record_file(op, path, &length);
    if (text == NULL)
        return false;
    RrRecordFault fault;
    game->record = rr_record_read(game->c->arena, text, length, &fault);
    if (game->record == NULL) {
        refuse_record(op, game, &fault);
        return false;
    }
    if (game->record->was_torn)
        give_file_message(op, SEVERITY_WARNING, path, 0, "its last line was cut short, and is left out",
                          NULL);
    game->c->reader = (FileReader){read_held_rules, game};
    game->c->reads_to_the_letter = true;
    game->rules = compile_scenario(game->c, &(RulesRequest){.path = game->path});
    if (game->rules == NULL)
        fail(op, game->c);
    return game->rules != NULL;
}

bool follows_its_rules(Operation *op, const RecordedGame *game, RrRecordFault *fault)
{
    *fault = (RrRecordFault){0};
    rr_replay(op->arena, rr_game_in(op->arena, game->module), game->record, NULL, NULL, fault);
    if (fault->line > 0)
        refuse_record(op, game, fault);
    return fault->line == 0;
}

bool choose_viewer(Operation *op, RecordedGame *game, const char *side)
{
    if (side == NULL)
        return true;
    Text names = {.arena = op->arena};
    EACH (const Member, member, family_of(game->rules, RR_FAMILY_SIDE)->members) {
        if (member->is_spare)
            continue;
        game->viewers |= strcmp(member->name.key, name_key(op->arena, side)) == 0 ? 1 << member->index : 0;
        text_format(&names, "%s%s", names.length > 0 ? ", " : "", member->name.text);
    }
    if (game->viewers == 0)
        refuse(op, arena_format(op->arena, "the sides are: %s", text_string(&names)),
               "there is no side called \"%s\"", side);
    return game->viewers != 0;
}

RrStatus replay_to_viewers(Arena *arena, const RecordedGame *recorded, RrGame *game, RrListener *listener,
                           void *context)
{
    return rr_replay(arena, game, recorded->record, rr_witness,
                     rr_witness_new(arena, recorded->viewers, listener, context), &(RrRecordFault){0});
}

StringList recorded_players(Arena *arena, const RecordedGame *game)
{
    const char *const players = rr_last_company(game->record, &(Text){.arena = arena}, &(RrCompany){0});
    StringList names = split_players(arena, players != NULL ? players : "");
    while (names.count < RR_MAX_SIDES)
        PUSH(arena, names, "");
    return names;
}

void show_heading(RrScreen *screen, const RecordedGame *game, const char *const *players)
{
    const RrModule *const module = game->module;
    rr_show(screen, RR_BOLD, "%s", module->title);
    rr_show(screen, RR_PLAIN, ": seed %" PRIu64 ", game %" PRIu64 "\n", game->record->seed,
            game->record->number);
    for (RrSide side = 0; side < module->declared_sides; side++) {
        rr_show(screen, RR_PLAIN, side == 0 ? "Players: " : ", ");
        rr_show(screen, rr_side_style(side), "%s", module->families[RR_FAMILY_SIDE].members[side]);
        rr_show(screen, RR_PLAIN, " (%s)", players[side]);
    }
    rr_show(screen, RR_PLAIN, "\n");
}

static void add_unit(Json *entry, const RrGame *game, RrUnit unit)
{
    json_add_text(entry, "unit", rr_name_or_null(game, RR_FAMILY_UNIT, unit));
    json_add_text(entry, "side", rr_name_or_null(game, RR_FAMILY_SIDE, game->side[unit]));
    json_add_text(entry, "presence", rr_known_presence(game, unit));
    if (game->at[unit].x != RR_NONE) {
        json_add_whole(entry, "x", game->at[unit].x);
        json_add_whole(entry, "y", game->at[unit].y);
    } else {
        json_add_null(entry, "x");
        json_add_null(entry, "y");
    }
    json_add_whole(entry, "facing", game->facing[unit]);
}

static const Json *position_json(Arena *arena, const RecordedGame *recorded)
{
    RrGame *const game = rr_game_in(arena, recorded->module);
    Json *const report = json_new(arena, JSON_KIND_LIST), *const json = json_new(arena, JSON_KIND_OBJECT);
    RrNarrator *const narrator = rr_narrator_new(arena, rr_add_report_line, report);
    const RrStatus status = replay_to_viewers(arena, recorded, game, rr_narrate, narrator);
    rr_narrator_flush(narrator, game);
    rr_forget_secrets(game, recorded->viewers);

    json_add_text(json, "scenario", game->module->title);
    json_add_whole(json, "seed", (int64_t)recorded->record->seed);
    json_add_whole(json, "game", (int64_t)recorded->record->number);
    json_add_text(json, "result", status == RR_DONE ? rr_result_name(game) : NULL);
    json_add_whole(json, "turn", rr_turn(game));
    const StringList players = recorded_players(arena, recorded);
    Json *const sides = json_add_list(json, "sides"), *const units = json_add_list(json, "units");
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        Json *const entry = json_add_object(sides, NULL);
        json_add_text(entry, "side", rr_name_or_null(game, RR_FAMILY_SIDE, side));
        json_add_text(entry, "player", players.items[side]);
        const int32_t parts = rr_point_parts(game->module);
        if (parts == 1)
            json_add_whole(entry, "points", rr_points(game, side));
        else
            json_add_real(entry, "points", (double)rr_points(game, side) / parts);
    }
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++)
        add_unit(json_add_object(units, NULL), game, unit);
    json_add_list(json, "report")->members = report->members;
    return json;
}

typedef struct {
    ReplayFrames *frames;
    RrGame *view;
    RrSides viewers;
} Filming;

static void film_view(void *context, const RrGame *game, const RrEvent *event)
{
    const Filming *const filming = context;
    rr_copy_view(filming->view, game, filming->viewers);
    replay_frames_listen(filming->frames, filming->view, event);
}

static const char *page_of(Arena *arena, const RecordedGame *recorded)
{
    RrRecord *const record = recorded->record;
    RrGame *const game = rr_game_in(arena, recorded->module);
    const bool has_secrets = recorded->viewers != 0 && recorded->module->secrets != NULL;
    Filming filming = {.view = has_secrets ? rr_game_in(arena, recorded->module) : game,
                       .viewers = recorded->viewers};
    rr_copy_view(filming.view, game, filming.viewers);
    filming.frames = replay_frames_new(arena, recorded->rules, filming.view);
    replay_to_viewers(arena, recorded, game, film_view, &filming);
    return replay_page(filming.frames, game,
                       arena_format(arena, "Seed %" PRIu64 ", game %" PRIu64 "%s", record->seed,
                                    record->number, has_secrets ? ", without the other side's secrets" : ""));
}

static const char *roster_comment(Arena *arena, const char *path)
{
    char *const name = arena_format(arena, "%s", file_name(path));
    for (char *at = name; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ')
            *at = ' ';
    }
    return arena_format(arena, "\n# Units were read from %s\n", name);
}

const char *rules_for_record(Compilation *c, const Ruleset *rules)
{
    Text text = {.arena = c->arena};
    text_add(&text, flat_text(c, rules->resolved));
    EACH (const Source, roster, rules->resolved->rosters) {
        if (strstr(text.bytes, roster_comment(c->arena, roster->path)) == NULL)
            text_add(&text, roster_comment(c->arena, roster->path));
    }
    return text_string(&text);
}

bool spares_its_rosters(Operation *op, const RecordedGame *game)
{
    const char *const rules = arena_copy(op->arena, game->record->rules.bytes, game->record->rules.length);
    EACH (const char, output, op->c->outputs) {
        if (file_kind(op->c, output) == FILE_PLAIN &&
            strstr(rules, roster_comment(op->arena, output)) != NULL) {
            refuse(op, "give the survivors a name of their own",
                   "this game's units were read from %s, and it will not be written over", output);
            return false;
        }
    }
    return true;
}

static void give_survivors(Operation *op, const RecordedGame *recorded)
{
    RrGame *const game = rr_game_in(op->arena, recorded->module);
    if (rr_replay(op->arena, game, recorded->record, NULL, NULL, &(RrRecordFault){0}) == RR_WAITING)
        give_file_message(op, SEVERITY_WARNING, recorded->path != NULL ? recorded->path : "", 0,
                          arena_format(op->arena,
                                       "the game is not over, so these are the survivors in turn %d",
                                       rr_turn(game)),
                          NULL);
    give_answer(op, RAMROD_CSV, survivors_csv(op->arena, recorded->rules, game));
}

void give_views(Operation *op, const RecordedGame *game, const RamrodFormats formats)
{
    if (formats[RAMROD_JSON])
        give_json(op, position_json(op->arena, game));
    if (formats[RAMROD_CSV])
        give_survivors(op, game);
    if (formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, page_of(op->arena, game));
}
