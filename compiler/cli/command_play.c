/* ramrod play: one game, told as it goes, from a scenario or from where a record stops. */
#include "cli/output.h"
#include "cli/record_file.h"
#include "cli/recorded.h"
#include "ops/players.h"
#include "play/session.h"
#include "play/unit_list.h"
#include "record/record_cursor.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <time.h>

enum { FRESH_SEEDS = 1000000 };

typedef struct {
    const Invocation *call;
    const char *path;
    RecordedGame recorded;
    RrSessionPlan plan;
    RecordFile file;
} Play;

static bool has_person(const RrSessionPlan *plan)
{
    return plan->has_table_dice || has_seat(plan->seats, RR_SEAT_HUMAN);
}

static bool read_dice(const Invocation *call, bool *has_table_dice)
{
    const char *dice = option_text(call, "dice");
    if (dice == NULL)
        return true;
    *has_table_dice = strcasecmp(dice, "table") == 0;
    if (*has_table_dice || strcasecmp(dice, "seeded") == 0)
        return true;
    print_error("--dice is \"table\" or \"seeded\", not \"%s\"", dice);
    print_hint("with --dice table, you roll real dice and type what they show");
    return false;
}

/* The command line overrules `players`, which are those of a record, or NULL. */
static bool seat_players(Play *play, const char *players)
{
    const Invocation *call = play->call;
    RrSessionPlan *plan = &play->plan;
    players = has_option(call, "players") ? option_text(call, "players") : players;
    if (!read_dice(call, &plan->has_table_dice))
        return false;
    if (!read_players(play->recorded.c, play->recorded.rules, players, true, plan->seats))
        return !print_errors(play->recorded.c);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        plan->names[side] = seat_name(call->arena, play->recorded.rules, plan->seats[side]);
    if (!plan->is_silent || !has_person(plan))
        return true;
    print_error("a person cannot play with --json");
    print_hint("play the game first, and then give its record to ramrod replay --json");
    return false;
}

/* A person would soon learn the dice of one seed. This one is short enough to type again. */
static uint64_t fresh_seed(void)
{
    uint64_t bits = (uint64_t)time(NULL);
    return 1 + (getrandom(&bits, sizeof bits, GRND_NONBLOCK) < 0 ? (uint64_t)time(NULL) : bits) % FRESH_SEEDS;
}

static bool start_game(Play *play)
{
    RecordedGame *recorded = &play->recorded;
    RulesRequest request = old_rules_request(play->call, play->path);
    recorded->rules = compile_scenario(recorded->c, &request);
    if (recorded->rules == NULL)
        print_errors(recorded->c);
    if (recorded->rules == NULL || !seat_players(play, NULL))
        return false;
    uint64_t seed = has_person(&play->plan) && !has_option(play->call, "game") ? fresh_seed() : 1;
    uint64_t number = 1;
    if (!option_number(play->call, "seed", 0, INT64_MAX, &seed) ||
        !option_number(play->call, "game", 1, INT64_MAX, &number))
        return false;
    rr_record_begin(&recorded->record, flat_text(recorded->c, recorded->rules->resolved), seed, number);
    return true;
}

static bool resume_game(Play *play)
{
    static const char *const settled[] = {"seed", "game", "with", "set"};
    for (size_t i = 0; i < sizeof settled / sizeof settled[0]; i++) {
        if (has_option(play->call, settled[i])) {
            print_error("%s is a game in progress, so it cannot take --%s", play->path, settled[i]);
            print_hint("a record keeps its rules and its seed; you may change --players and --dice");
            return false;
        }
    }
    if (!open_record(&play->recorded, play->path))
        return false;
    RrBuffer step = {0};
    RrCompany company = {0};
    const char *players = rr_last_company(&play->recorded.record, &step, &company);
    play->plan.has_table_dice = company.has_table_dice;
    bool is_seated = seat_players(play, players);
    free(step.bytes);
    return is_seated;
}

/* What a person has played cannot be had again from a seed. */
static bool would_lose_a_game(const Play *play, const char *path)
{
    size_t length = 0;
    const char *text = holds_record(path) && !platform_is_same_file(path, play->path)
                           ? read_file_or_input(play->call->arena, path, SIZE_MAX, &length)
                           : NULL;
    RrRecord old = {0};
    bool is_precious = text != NULL && (!rr_record_read(&old, text, length, &(RrRecordFault){0}) ||
                                        rr_record_has_person(&old));
    rr_record_free(&old);
    if (is_precious) {
        print_error("%s holds another game, and will not be written over", path);
        print_hint("to go on with that game: ramrod play %s", shell_word(play->call->arena, path));
    }
    return is_precious;
}

static bool can_keep_record(const Play *play)
{
    const char *path = option_text(play->call, "record");
    const char *page = option_text(play->call, "output");
    if (path == NULL)
        return true;
    if (strcmp(path, "-") == 0 || (page != NULL && strcmp(path, page) == 0)) {
        print_error("the record needs a file of its own, such as --record battle.game");
        return false;
    }
    return can_write_output(play->call->arena, path) && !would_lose_a_game(play, path);
}

/* A person's game is always kept somewhere. If even that fails they can still play, and `save` elsewhere. */
static bool open_file(Play *play)
{
    const char *path =
        has_option(play->call, "record") ? option_text(play->call, "record") : play->recorded.path;
    const RrRecord *record = &play->recorded.record;
    if (path != NULL)
        return keep_record_in(&play->file, record, path, RECORD_MAY_REPLACE);
    if (has_person(&play->plan))
        keep_record_as_new(&play->file, record, file_stem(play->call->arena, play->path));
    return true;
}

static ExitStatus report_failure(Play *play, const RrGame *game)
{
    RecordedGame *recorded = &play->recorded;
    report_game_error(recorded->c, recorded->rules, recorded->module, rr_error(game));
    return print_errors(recorded->c);
}

static ExitStatus take_leave(Play *play, RrSessionEnd end)
{
    const char *path = play->file.path;
    if (play->file.is_behind || (path == NULL && has_person(&play->plan)))
        return print_error("the game could not be saved in full");
    if (end == RR_SESSION_LEFT)
        printf("The game is saved. To go on with it: ramrod play %s\n", shell_word(play->call->arena, path));
    return EXIT_OK;
}

/* A record that goes astray is refused before its file is touched. */
static bool follows_its_rules(RecordedGame *recorded, RrGame *game)
{
    RrRecordFault fault = {0};
    if (recorded->path == NULL || rr_replay(game, &recorded->record, NULL, NULL, &fault) != RR_FAILED ||
        fault.line == 0)
        return true;
    print_record_fault(recorded, &fault);
    return false;
}

static ExitStatus play_game(Play *play, RrGame *game)
{
    RrSessionPlan *plan = &play->plan;
    if (!follows_its_rules(&play->recorded, game) || !open_file(play))
        return EXIT_ERROR;
    if (!plan->is_silent)
        show_heading(plan->terminal, &play->recorded, plan->names);
    if (has_person(plan) && play->file.path != NULL)
        printf("The game is kept in %s as it goes. At any prompt you may type help.\n", play->file.path);

    RrSessionEnd end = rr_play_session(game, plan);
    if (plan->is_silent)
        print_game_json(&play->recorded);
    else if (end == RR_SESSION_ENDED)
        rr_show_losses(plan->terminal, game);
    bool has_page = write_page(play->call, &play->recorded);
    ExitStatus status = take_leave(play, end);
    if (end == RR_SESSION_FAILED)
        return report_failure(play, game);
    return has_page ? status : EXIT_ERROR;
}

static ExitStatus set_up_and_play(Play *play)
{
    RecordedGame *recorded = &play->recorded;
    if (!can_write_page(play->call) || !(holds_record(play->path) ? resume_game(play) : start_game(play)) ||
        !can_keep_record(play))
        return EXIT_ERROR;
    JobKind job = has_seat(play->plan.seats, RR_SEAT_SEARCH) ? LONG_JOB : SHORT_JOB;
    recorded->module = load_rules(recorded->c, recorded->rules, job);
    if (recorded->module == NULL)
        return print_errors(recorded->c);
    RrGame *game = rr_new_game_or_exit(recorded->module);
    ExitStatus status = play_game(play, game);
    rr_game_free(game);
    return status;
}

static ExitStatus run_play(Invocation *call)
{
    RrTerminal *terminal = rr_terminal_new(wants_colour(stdout));
    Play play = {call, call->operands.items[0], {.c = compilation_new(NULL)}, .file = {.arena = call->arena}};
    play.plan = (RrSessionPlan){.record = &play.recorded.record,
                                .is_silent = has_option(call, "json"),
                                .terminal = terminal,
                                .save = save_record,
                                .save_context = &play.file};
    ExitStatus status = set_up_and_play(&play);
    close_record_file(&play.file);
    recorded_game_free(&play.recorded);
    rr_terminal_free(terminal);
    return status;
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
            {"players", "A,B", "for each side: human, tactics, a tactics' name, random, search or search:N",
             0, false},
            {"seed", "N", "the same seed gives the same game (1, or a fresh one if a person plays)", 0,
             false},
            {"game", "K", "show game K of `ramrod sim` with that seed (1)", 0, false},
            {"dice", "table", "ask for real dice and cards; `seeded` goes back to Ramrod's", 0, false},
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
