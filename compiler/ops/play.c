/* Steps a game in progress, shows how it stands, and closes it. */
#include "ops/play.h"

#include <ctype.h>
#include <string.h>

enum { USUAL_WIDTH = 80 };

static const struct {
    RamrodPlayState state;
    const char *name;
} STATES[] = {[RR_SESSION_GOES_ON] = {RAMROD_PLAY_GOES_ON, "goes on"},
              [RR_SESSION_ASKS] = {RAMROD_PLAY_ASKS, "asks"},
              [RR_SESSION_ENDED] = {RAMROD_PLAY_ENDED, "ended"},
              [RR_SESSION_LEFT] = {RAMROD_PLAY_LEFT, "left"},
              [RR_SESSION_FAILED] = {RAMROD_PLAY_FAILED, "failed"}};

typedef struct {
    RamrodPlay *play;
    const void *request;
} Call;

RamrodPlayState ramrod_play_state(const RamrodPlay *play)
{
    return STATES[rr_session_state(play->session)].state;
}

/* The person has typed `save`, with a file's name or with "". */
static void save_as(RamrodPlay *play, const char *path)
{
    RecordFile *const file = play->file;
    const bool stays = path[0] == '\0' || (file->path != NULL && strcmp(path, file->path) == 0);
    if (!play->keeps_files && (!stays || file->path == NULL)) {
        rr_show(&play->screen, RR_PLAIN, "This game cannot be saved to a file from the prompt.\n");
    } else if (stays && file->path == NULL) {
        rr_show(&play->screen, RR_PLAIN, "Give the file a name, as in: save battle.game\n");
    } else {
        file->is_behind = file->is_behind && !stays;
        if (stays ? update_record_file(play->op, file)
                  : keep_record_in(play->op, file, path, RECORD_MUST_BE_NEW))
            rr_show(&play->screen, RR_PLAIN, "The game is saved in %s, and will be after each entry.\n",
                    file->path);
    }
}

void save_play(void *context, const char *path)
{
    RamrodPlay *const play = context;
    if (path != NULL)
        save_as(play, path);
    else
        update_record_file(play->op, play->file);
}

static const char *trimmed(Arena *arena, const char *entry)
{
    entry += strspn(entry, " \t");
    size_t length = strlen(entry);
    while (length > 0 && isspace((unsigned char)entry[length - 1]))
        length--;
    return arena_copy(arena, entry, length);
}

static const Json *step_json(Arena *arena, const RamrodPlay *play)
{
    const RrSessionState state = rr_session_state(play->session);
    Json *const json = json_new(arena, JSON_KIND_OBJECT);
    json_add_text(json, "state", STATES[state].name);
    json_add_list(json, "report")->members = play->screen.report->members;
    if (state == RR_SESSION_ASKS)
        rr_session_describe_request(json_add_object(json, "question"), play->session);
    else
        json_add_null(json, "question");
    add_game_position(json, play);
    return json;
}

static RamrodStatus step(Operation *op, const void *context)
{
    const Call *const call = context;
    const RamrodStepRequest *const request = call->request;
    RamrodPlay *const play = call->play;
    const RrSessionState state = rr_session_state(play->session);
    const bool reopens = (state == RR_SESSION_ENDED || state == RR_SESSION_FAILED) &&
                         request->entry != NULL && strcmp(request->entry, "undo") == 0;
    if (state != RR_SESSION_ASKS && state != RR_SESSION_GOES_ON && !reopens)
        return refuse(op, NULL, "this game has stopped");
    if (state == RR_SESSION_GOES_ON && request->entry != NULL)
        return refuse(op, NULL, "this game is not waiting for an entry");
    play->op = op;
    play->screen =
        (RrScreen){.text = {.arena = op->arena},
                   .has_colour = op->host->colours_text,
                   .width = request->width > 0 ? request->width : USUAL_WIDTH,
                   .report = request->formats[RAMROD_JSON] ? json_new(op->arena, JSON_KIND_LIST) : NULL,
                   .has_reported = play->screen.has_reported};
    if (reopens)
        rr_session_undo(play->session);
    else if (request->entry != NULL)
        rr_session_enter(play->session, trimmed(op->arena, request->entry));
    else if (state == RR_SESSION_GOES_ON && !rr_session_go_on(play->session, &op->progress))
        return RAMROD_CANCELLED;

    if (request->formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, text_string(&play->screen.text));
    if (request->formats[RAMROD_JSON])
        give_json(op, step_json(op->arena, play));
    if (rr_session_state(play->session) != RR_SESSION_FAILED)
        return RAMROD_DONE;
    report_game_error(op->c, play->recorded.rules, play->recorded.module, rr_session_error(play->session));
    return fail(op, op->c);
}

const RamrodResult *ramrod_play_step(const RamrodHost *host, RamrodPlay *play,
                                     const RamrodStepRequest *request)
{
    return run_operation_in(play->home, host, step, &(Call){play, request});
}

static RamrodStatus view(Operation *op, const void *context)
{
    const Call *const call = context;
    const bool *const formats = call->request;
    if (formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, call->play->recorded.record->text.bytes);
    RecordedGame told = call->play->recorded;
    if (told.viewers == 0 && rr_session_state(call->play->session) != RR_SESSION_ENDED)
        told.viewers = rr_session_viewers(call->play->session);
    give_views(op, &told, formats);
    return RAMROD_DONE;
}

const RamrodResult *ramrod_play_view(const RamrodHost *host, RamrodPlay *play, const RamrodFormats formats)
{
    return run_operation_in(play->home, host, view, &(Call){play, formats});
}

static RamrodStatus take_leave(Operation *op, const void *context)
{
    const RamrodPlay *const play = context;
    const char *const path = play->file->path;
    /* A step that was abandoned may have left the file behind. */
    if (play->file->is_behind || !update_record_file(op, play->file) || (path == NULL && play->needs_file))
        return refuse(op, NULL, "the game could not be saved in full");
    const RrSessionState state = rr_session_state(play->session);
    if (path != NULL && state != RR_SESSION_ENDED && state != RR_SESSION_FAILED)
        give_answer(op, RAMROD_TEXT,
                    arena_format(op->arena, "The game is saved. To go on with it: ramrod play %s\n",
                                 shell_word(op->arena, path)));
    return RAMROD_DONE;
}

const RamrodResult *ramrod_play_close(const RamrodHost *host, RamrodPlay *play)
{
    const RamrodResult *const result = run_operation_in(play->home, host, take_leave, play);
    arena_free(play->home);
    return result;
}
