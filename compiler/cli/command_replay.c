/* ramrod replay: tells a recorded game again, under the rules that the record holds. */
#include "cli/game_output.h"
#include "cli/results.h"

enum { RECORD_LIMIT = RAMROD_RECORD_MEGABYTES << 20 };

static ExitStatus run_replay(Invocation *call)
{
    const char *const output = option_text(call, "output");
    const bool is_json = has_option(call, "json"), has_roster = format_of_file(output) == RAMROD_CSV;
    const bool has_page = output != NULL && !has_roster;
    if (!(has_roster ? can_write_answer(call, output) : can_write_page(call)) ||
        !offer_standard_input(call, RECORD_LIMIT))
        return EXIT_ERROR;
    const RamrodReplayRequest request = {call->operands.items[0],
                                         {[RAMROD_TEXT] = !is_json && output == NULL,
                                          [RAMROD_CSV] = has_roster,
                                          [RAMROD_JSON] = is_json,
                                          [RAMROD_HTML] = has_page},
                                         option_text(call, "side")};
    const RamrodResult *const result = ramrod_replay(&call->host, &request);
    /* A warning comes before the report, and the error that ended the game after it. */
    if (result->status == RAMROD_DONE)
        take_result(call, result);
    const bool is_written =
        write_game(call, result) && write_answer(call, output, result->answers[RAMROD_CSV]);
    if (result->status != RAMROD_DONE)
        take_result(call, result);
    return is_written ? exit_status(result) : EXIT_ERROR;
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
            {"side", "SIDE", "tell only what that side knows, if the rules have secrets", 0, false},
            {"output", "OUT", "OUT.html plays the battle on its map; OUT.csv lists the survivors", 'o',
             false},
            {"json", NULL, "give the report and the last position as JSON", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = run_replay,
};
