/* Sets up one game, from a scenario or from where a record stops. */
#include "ops/play.h"
#include "ops/players.h"
#include "ops/save.h"
#include "platform/machine.h"
#include "record/record_cursor.h"
#include "support/paths.h"

/* A person would soon learn the dice of one seed, so theirs is fresh, but short enough to type again. */
enum { FRESH_SEEDS = 1000000 };

typedef struct {
    const RamrodPlayRequest *request;
    Arena *home;
    RamrodPlay **play;
} Start;

static bool has_person(const RrSessionPlan *plan)
{
    return plan->has_table_dice || has_seat(plan->seats, RR_SEAT_HUMAN);
}

static bool is_declared_side(const Ruleset *rules, RrSide side)
{
    const MemberList sides = family_of(rules, RR_FAMILY_SIDE)->members;
    return (size_t)side < sides.count && !sides.items[side]->is_spare;
}

/* The request overrules `players`, which are those of a record, or NULL. */
static RamrodStatus seat_players(Operation *op, RamrodPlay *play, const RamrodPlayRequest *request,
                                 const char *players)
{
    const RecordedGame *const recorded = &play->recorded;
    RrSessionPlan *const plan = &play->plan;
    const bool was_resolver = plan->mode == RR_MODE_RESOLVER, is_new = players == NULL;
    if (request->mode != RAMROD_MODE_AS_RECORDED)
        plan->mode = request->mode == RAMROD_MODE_UMPIRE     ? RR_MODE_UMPIRE
                     : request->mode == RAMROD_MODE_RESOLVER ? RR_MODE_RESOLVER
                                                             : RR_MODE_PLAY;
    if (!is_new && was_resolver != (plan->mode == RR_MODE_RESOLVER))
        return refuse(op, "start a new game from the scenario",
                      "a game cannot change between the resolver and the map");
    if (is_new && plan->mode != RR_MODE_PLAY) {
        plan->has_table_dice = true;
        players = "human";
    }
    if (request->dice != RAMROD_DICE_AS_RECORDED)
        plan->has_table_dice = request->dice == RAMROD_TABLE_DICE;
    if (!read_players(recorded->c, recorded->rules, request->players != NULL ? request->players : players,
                      true, plan->seats))
        return fail(op, recorded->c);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        plan->names[side] = seat_name(play->home, recorded->rules, plan->seats[side]);
    for (RrSide side = 0; plan->mode == RR_MODE_RESOLVER && side < RR_MAX_SIDES; side++) {
        if (is_declared_side(recorded->rules, side) && plan->seats[side].kind != RR_SEAT_HUMAN)
            return refuse(op, "leave out --players", "the resolver has no computer players");
    }
    if (request->is_unattended && has_person(plan))
        return refuse(op, "play the game first, and then give its record to ramrod replay --json",
                      "a person cannot play with --json");
    return RAMROD_DONE;
}

static RamrodStatus begin_record(Operation *op, RamrodPlay *play, const RamrodPlayRequest *request)
{
    RecordedGame *const recorded = &play->recorded;
    if (request->seed > INT64_MAX || request->number > INT64_MAX)
        return refuse(op, NULL, "a seed or a game's number is at most %s", count_text(op->arena, INT64_MAX));
    /* The rules go on pointing to these words, for messages. */
    RulesRequest wanted = {.path = arena_text(play->home, request->rules.path)};
    for (size_t i = 0; i < request->rules.variants.count; i++)
        PUSH(play->home, wanted.variants, arena_text(play->home, request->rules.variants.items[i]));
    for (size_t i = 0; i < request->rules.settings.count; i++)
        PUSH(play->home, wanted.settings, arena_text(play->home, request->rules.settings.items[i]));
    recorded->rules = compile_scenario(recorded->c, &wanted);
    if (recorded->rules == NULL)
        return fail(op, recorded->c);
    if (seat_players(op, play, request, NULL) != RAMROD_DONE)
        return RAMROD_FAILED;
    const uint64_t usual_seed =
        has_person(&play->plan) && request->number == 0 ? 1 + platform_random_bits() % FRESH_SEEDS : 1;
    recorded->record = rr_record_new(play->home, rules_for_record(recorded->c, recorded->rules),
                                     request->has_seed ? request->seed : usual_seed,
                                     request->number > 0 ? request->number : 1);
    return RAMROD_DONE;
}

static RamrodStatus resume_record(Operation *op, RamrodPlay *play, const RamrodPlayRequest *request)
{
    const char *const settled = request->has_seed                   ? "seed"
                                : request->number > 0               ? "game"
                                : request->rules.variants.count > 0 ? "with"
                                : request->rules.settings.count > 0 ? "set"
                                                                    : NULL;
    if (settled != NULL)
        return refuse(op, "a record keeps its rules and its seed; you may change --players and --dice",
                      "%s is a game in progress, so it cannot take --%s", request->rules.path, settled);
    if (!open_record(op, &play->recorded, request->rules.path))
        return RAMROD_FAILED;
    RrCompany company = {0};
    const char *const players = rr_last_company(play->recorded.record, &(Text){.arena = op->arena}, &company);
    play->plan.has_table_dice = company.has_table_dice;
    play->plan.mode = company.mode;
    return seat_players(op, play, request, players);
}

/* A person's game is always kept somewhere. If even that fails they can still play, and `save` elsewhere. */
static bool open_file(Operation *op, RamrodPlay *play, const RamrodPlayRequest *request)
{
    play->file = record_file_new(play->home, play->recorded.record);
    play->keeps_files = request->keeps_files;
    play->needs_file = request->keeps_files && has_person(&play->plan);
    if (request->record_path != NULL)
        return keep_record_in(op, play->file, request->record_path, RECORD_MAY_REPLACE);
    if (request->keeps_files && play->recorded.path != NULL)
        return keep_record_in(op, play->file, play->recorded.path, RECORD_MAY_REPLACE);
    if (play->needs_file)
        keep_record_as_new(op, play->file, file_stem(op->arena, request->rules.path));
    return true;
}

static void give_heading(Operation *op, const RamrodPlay *play)
{
    RrScreen screen = {.text = {.arena = op->arena}, .has_colour = op->host->colours_text};
    show_heading(&screen, &play->recorded, play->plan.names);
    if (has_person(&play->plan) && play->file->path != NULL)
        rr_show(&screen, RR_PLAIN, "The game is kept in %s as it goes. At any prompt you may type help.\n",
                play->file->path);
    give_answer(op, RAMROD_TEXT, text_string(&screen.text));
}

static RamrodStatus start_game(Operation *op, const void *context)
{
    const Start *const start = context;
    const RamrodPlayRequest *const request = start->request;
    const char *const path = request->rules.path;
    if (path == NULL)
        return refuse(op, NULL, "name the scenario to play");
    RamrodPlay *const play = *start->play = NEW(start->home, RamrodPlay);
    RecordedGame *const recorded = &play->recorded;
    play->home = start->home;
    /* It outlasts this operation, whose overlay and watcher it only borrows. */
    recorded->c = compilation_new(play->home);
    share_surroundings(recorded->c, op->c);

    const bool is_resumed = holds_record(op->c, path);
    const char *const kept_in = request->record_path;
    const bool is_new_file = kept_in != NULL && !(is_resumed && platform_is_same_file(kept_in, path));
    if (is_new_file)
        PUSH(play->home, recorded->c->outputs, kept_in);
    if ((is_resumed ? resume_record : begin_record)(op, play, request) != RAMROD_DONE ||
        !choose_viewer(op, recorded, request->side) || (is_new_file && !may_save_result(op, kept_in)))
        return RAMROD_FAILED;
    const JobKind job = has_seat(play->plan.seats, RR_SEAT_SEARCH) ? LONG_JOB : SHORT_JOB;
    recorded->module = load_rules(recorded->c, recorded->rules, job);
    if (recorded->module == NULL)
        return fail(op, recorded->c);
    /* A record that goes astray is refused before its file is touched. */
    if (is_resumed && !follows_its_rules(op, recorded, &(RrRecordFault){0}))
        return RAMROD_FAILED;

    play->plan.module = recorded->module;
    play->plan.viewers = recorded->viewers;
    play->plan.record = recorded->record;
    play->plan.screen = &play->screen;
    play->plan.save = save_play;
    play->plan.save_context = play;
    play->session = rr_session_new(play->home, &play->plan);
    if (!open_file(op, play, request))
        return RAMROD_FAILED;
    give_heading(op, play);
    recorded->c->overlay = NULL;
    recorded->c->progress = NULL;
    return RAMROD_DONE;
}

const RamrodResult *ramrod_play(const RamrodHost *host, const RamrodPlayRequest *request, RamrodPlay **play)
{
    const Start start = {request, arena_new(NULL), play};
    const RamrodResult *const result = run_operation_in(start.home, host, start_game, &start);
    if (result->status != RAMROD_DONE) {
        arena_free(start.home);
        *play = NULL;
    }
    return result;
}
