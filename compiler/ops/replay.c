/* Tells a recorded game again, under the rules that the record holds. */
#include "ops/recorded_game.h"
#include "play/unit_list.h"
#include "record/record_cursor.h"

static const char *report_of(Operation *op, const RecordedGame *recorded)
{
    Arena *const arena = op->arena;
    RrScreen screen = {.text = {.arena = arena}, .has_colour = op->host->colours_text};
    RrGame *const game = rr_game_in(arena, recorded->module);
    RrNarrator *const narrator = rr_narrator_new(arena, rr_show_report_line, &screen);
    show_heading(&screen, recorded, recorded_players(arena, recorded).items);
    const RrStatus status = replay_to_viewers(arena, recorded, game, rr_narrate, narrator);
    rr_narrator_flush(narrator, game);
    if (status == RR_DONE)
        rr_show_losses(&screen, game);
    else if (status == RR_WAITING)
        rr_show(&screen, RR_PLAIN, "\nThe record stops in turn %d. To play on: ramrod play %s\n",
                rr_turn(game), shell_word(arena, recorded->path));
    return text_string(&screen.text);
}

static RamrodStatus replay(Operation *op, const void *context)
{
    const RamrodReplayRequest *const request = context;
    RecordedGame recorded = {.c = op->c};
    if (request->path == NULL)
        return refuse(op, NULL, "name the record to replay");
    if (request->side != NULL && request->formats[RAMROD_CSV])
        return refuse(op, "leave out --side", "the list of survivors has both sides' secrets");
    if (!open_record(op, &recorded, request->path) || !choose_viewer(op, &recorded, request->side) ||
        !spares_its_rosters(op, &recorded))
        return RAMROD_FAILED;
    recorded.module = load_rules(op->c, recorded.rules, SHORT_JOB);
    if (recorded.module == NULL)
        return fail(op, op->c);
    RrRecordFault fault;
    if (!follows_its_rules(op, &recorded, &fault))
        return RAMROD_FAILED;
    if (request->formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, report_of(op, &recorded));
    give_views(op, &recorded, request->formats);
    return fault.message[0] != '\0' ? refuse_record(op, &recorded, &fault) : RAMROD_DONE;
}

const RamrodResult *ramrod_replay(const RamrodHost *host, const RamrodReplayRequest *request)
{
    return run_operation(host, replay, request);
}
