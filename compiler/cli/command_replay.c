/* ramrod replay: tells a recorded game again, under the rules that the record holds. */
#include "cli/output.h"
#include "cli/recorded.h"
#include "play/unit_list.h"
#include "record/record_cursor.h"

static RrStatus tell_game(RecordedGame *recorded, RrGame *game, RrRecordFault *fault)
{
    RrTerminal *terminal = rr_terminal_new(wants_colour(stdout));
    RrNarrator *narrator = rr_narrator_new(rr_show_report_line, terminal);
    show_heading(terminal, recorded, recorded_players(recorded).items);
    RrStatus status = rr_replay(game, &recorded->record, rr_narrate, narrator, fault);
    rr_narrator_flush(narrator, game);
    if (status == RR_DONE)
        rr_show_losses(terminal, game);
    else if (status == RR_WAITING)
        printf("\nThe record stops in turn %d. To play on: ramrod play %s\n", rr_turn(game),
               shell_word(recorded->c->arena, recorded->path));
    rr_narrator_free(narrator);
    rr_terminal_free(terminal);
    return status;
}

/* A silent run comes first, so that a record that goes astray is refused before any of it is believed. */
static ExitStatus replay(const Invocation *call, RecordedGame *recorded)
{
    if (!can_write_page(call) || !open_record(recorded, call->operands.items[0]))
        return EXIT_ERROR;
    recorded->module = load_rules(recorded->c, recorded->rules, SHORT_JOB);
    if (recorded->module == NULL)
        return print_errors(recorded->c);
    RrGame *game = rr_new_game_or_exit(recorded->module);
    RrRecordFault fault = {0};
    RrStatus status = rr_replay(game, &recorded->record, NULL, NULL, &fault);
    bool is_sound = status != RR_FAILED || fault.line == 0;
    if (is_sound && has_option(call, "json"))
        print_game_json(recorded);
    else if (is_sound && !has_option(call, "output"))
        status = tell_game(recorded, game, &fault);
    bool is_written = is_sound && write_page(call, recorded);
    if (status == RR_FAILED)
        print_record_fault(recorded, &fault);
    rr_game_free(game);
    return is_written && status != RR_FAILED ? EXIT_OK : EXIT_ERROR;
}

static ExitStatus run_replay(Invocation *call)
{
    RecordedGame recorded = {.c = compilation_new(NULL)};
    ExitStatus status = replay(call, &recorded);
    recorded_game_free(&recorded);
    return status;
}

const Command replay_command = {
    .name = "replay",
    .operands = "RECORD",
    .summary = "tell a recorded game again, or show it on its map",
    .details =
        "A record comes from `ramrod play --record FILE`. It holds the rules that it was played under,\n"
        "so it needs no other file.",
    .example = "ramrod replay duel.game -o duel.html",
    .options =
        (const CommandOption[]){
            {"output", "OUT.html", "write a page that plays the battle on its map", 'o', false},
            {"json", NULL, "give the report and the last position as JSON", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = run_replay,
};
