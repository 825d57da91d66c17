/* ramrod play: one game, told as it goes, from a scenario or from where a record stops. */
#include "cli/game_output.h"
#include "cli/keyboard.h"
#include "cli/output.h"
#include "cli/results.h"
#include "cli/terminal.h"

#include <string.h>
#include <strings.h>

static bool read_dice(const Invocation *call, RamrodDice *dice)
{
    const char *const word = option_text(call, "dice");
    if (word == NULL)
        return true;
    *dice = strcasecmp(word, "table") == 0 ? RAMROD_TABLE_DICE : RAMROD_SEEDED_DICE;
    if (*dice == RAMROD_TABLE_DICE || strcasecmp(word, "seeded") == 0)
        return true;
    print_error("--dice is \"table\" or \"seeded\", not \"%s\"", word);
    print_hint("with --dice table, you roll real dice and type what they show");
    return false;
}

static bool read_mode(const Invocation *call, RamrodMode *mode)
{
    const char *const word = option_text(call, "mode");
    if (word == NULL)
        return true;
    *mode = strcasecmp(word, "umpire") == 0     ? RAMROD_MODE_UMPIRE
            : strcasecmp(word, "resolver") == 0 ? RAMROD_MODE_RESOLVER
                                                : RAMROD_MODE_PLAY;
    if (*mode != RAMROD_MODE_PLAY || strcasecmp(word, "play") == 0)
        return true;
    print_error("--mode is \"play\", \"umpire\" or \"resolver\", not \"%s\"", word);
    return false;
}

static bool read_request(Invocation *call, RamrodPlayRequest *request)
{
    const char *const record = option_text(call, "record"), *const page = option_text(call, "output");
    *request = (RamrodPlayRequest){.rules = rules_named(call, call->operands.items[0]),
                                   .players = option_text(call, "players"),
                                   .side = option_text(call, "side"),
                                   .has_seed = has_option(call, "seed"),
                                   .is_unattended = has_option(call, "json"),
                                   .keeps_files = true,
                                   .record_path = record};
    if (!can_write_page(call) || !read_dice(call, &request->dice) || !read_mode(call, &request->mode) ||
        !option_number(call, "seed", 0, INT64_MAX, &request->seed) ||
        !option_number(call, "game", 1, INT64_MAX, &request->number))
        return false;
    if (record == NULL || (strcmp(record, "-") != 0 && (page == NULL || strcmp(record, page) != 0)))
        return true;
    print_error("the record needs a file of its own, such as --record battle.game");
    return false;
}

/* Gives the step that stopped the game, with its messages still to be shown; or NULL if none failed. */
static const RamrodResult *play_out(Invocation *call, RamrodPlay *play)
{
    Keyboard *const keyboard = keyboard_new(call->arena);
    RamrodStepRequest request = {.formats = {[RAMROD_TEXT] = !has_option(call, "json")}};
    for (;;) {
        const RamrodPlayState state = ramrod_play_state(play);
        request.entry = state == RAMROD_PLAY_ASKS ? read_entry(keyboard) : NULL;
        if (state != RAMROD_PLAY_GOES_ON && request.entry == NULL)
            return NULL;
        request.width = terminal_width();
        const RamrodResult *const step = ramrod_play_step(&call->host, play, &request);
        if (step->status == RAMROD_DONE && step->message_count > 0) {
            fflush(stdout);
            fputs(step->report, stderr);
        }
        write_answer(call, NULL, step->answers[RAMROD_TEXT]);
        if (step->status != RAMROD_DONE)
            return step;
        ramrod_result_free(step);
    }
}

static ExitStatus run_play(Invocation *call)
{
    RamrodPlayRequest request;
    RamrodPlay *play = NULL;
    if (!read_request(call, &request))
        return EXIT_ERROR;
    const RamrodResult *const start = take_result(call, ramrod_play(&call->host, &request, &play));
    if (play == NULL)
        return EXIT_ERROR;
    if (!request.is_unattended)
        write_answer(call, NULL, start->answers[RAMROD_TEXT]);
    const RamrodResult *const failure = play_out(call, play);

    const RamrodFormats formats = {
        [RAMROD_JSON] = request.is_unattended, [RAMROD_HTML] = has_option(call, "output")};
    const RamrodResult *const view = take_result(call, ramrod_play_view(&call->host, play, formats));
    const bool is_written = write_game(call, view) && view->status == RAMROD_DONE;
    if (failure != NULL)
        take_result(call, failure);
    const RamrodResult *const end = take_result(call, ramrod_play_close(&call->host, play));
    write_answer(call, NULL, end->answers[RAMROD_TEXT]);
    return is_written && failure == NULL ? exit_status(end) : EXIT_ERROR;
}

const Command play_command = {
    .name = "play",
    .operands = "SCENARIO",
    .summary = "play one game, as a battle report or against you",
    .details = "A game in which a person takes part is saved as it goes. Give its record in place of the\n"
               "scenario to go on with it.",
    .example = "ramrod play examples/weehawken.rules --seed 1804\n"
               "ramrod play battle.rules --players human,search --record tuesday.game\n"
               "ramrod play tuesday.game",
    .options =
        (const CommandOption[]){
            {"players", "A,B",
             "for each side: human, tactics, the name of tactics or a plan, random, search[:N]", 0, false},
            {"seed", "N", "the same seed gives the same game (1, or a fresh one if a person plays)", 0,
             false},
            {"game", "K", "show game K of `ramrod sim` with that seed (1)", 0, false},
            {"dice", "table", "ask for real dice and cards; `seeded` goes back to Ramrod's", 0, false},
            {"mode", "umpire", "umpire a real game; `resolver` runs one procedure at a time, with no map", 0,
             false},
            {"side", "SIDE", "tell only what that side knows, if the rules have secrets", 0, false},
            {"record", "FILE", "keep the game in this file, to replay or to go on with", 0, false},
            {"output", "OUT.html", "also write a page that plays the battle on its map", 'o', false},
            {"json", NULL, "give the report and the last position as JSON", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .reads_rules = true,
    .run = run_play,
};
