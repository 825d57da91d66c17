/* The prompt and its commands. */
#include "play/dialogue.h"

#include "game/secrets.h"
#include "play/map.h"
#include "play/menu.h"
#include "play/resolver.h"
#include "play/table_dice.h"
#include "play/typed.h"
#include "play/umpire.h"
#include "play/unit_list.h"

#include <string.h>
#include <strings.h>

static const char HELP[] =
    "Answer with an option's number or name, or with the dice that you rolled. You may also type:\n"
    "  map           the table\n"
    "  units         every unit, where it is and its state\n"
    "  units NAME    all about one unit, by its name or its tag on the map\n"
    "  areas         the terrain and zones\n"
    "  all           the question again, with every option\n"
    "  auto          leave this choice to the tactics, or these dice to Ramrod\n"
    "  undo          take back your last entry\n"
    "  save FILE     keep the game in that file from now on\n"
    "  quit          stop, and keep the game for later\n"
    "Orders last for this turn, and WHO is a unit, a group, a side or the rest:\n"
    "  WHO: hold     stay put; or auto for the tactics, or answers such as: march, 6 north\n"
    "  the rest hold, the rest auto, follow the plan\n"
    "To correct the game:\n"
    "  set WHO FIELD to VALUE, give UNIT SPECIAL, take UNIT SPECIAL, remove UNIT, restore UNIT\n"
    "If an option has the name of one of these, put / before the command.\n";

static const char RESOLVER_PROMPT[] = "Name a procedure and its units, or type next turn";

struct RrDialogue {
    Arena *arena;
    const RrCompany *company;
    bool is_idle;          /* It is a resolver's, with no request. */
    const char *previewed; /* The step that `roll` would take, or NULL. */
    StringList steps;
    RrScreen *screen;
    RrGame *game;
    const RrGame *view; /* All that is shown comes from this. */
    const char *heading;
    RrMenu menu;                  /* Of a choice. */
    RrTypedDice *typed;           /* Of dice or a card; NULL for a choice. */
    char complaint[RR_LINE_SIZE]; /* About the last entry, or "". */
};

RrDialogue *rr_dialogue_new(Arena *arena, RrScreen *screen, RrGame *game, const RrGame *view,
                            const RrCompany *company, const char *heading)
{
    RrDialogue *dialogue = NEW(arena, RrDialogue);
    *dialogue = (RrDialogue){.arena = arena,
                             .company = company,
                             .is_idle = !game->waiting,
                             .screen = screen,
                             .game = game,
                             .view = view,
                             .heading = heading};
    if (dialogue->is_idle)
        return dialogue;
    if (game->request.kind == RR_REQUEST_CHOICE)
        dialogue->menu = rr_menu_new(arena, view, game);
    else
        dialogue->typed = NEW(arena, RrTypedDice);
    return dialogue;
}

static void put_request(RrLine *line, const RrDialogue *dialogue)
{
    const RrGame *game = dialogue->view;
    if (dialogue->typed != NULL) {
        rr_put_chance_request(line, dialogue->game, dialogue->typed);
        rr_put(line, "%s", rr_unaware_of_request(game) != 0 ? ", in secret" : "");
        return;
    }
    rr_put_member(line, game, RR_FAMILY_SIDE, game->request.side);
    rr_put(line, game->request.needs_person ? ", at the table: " : ", choose ");
    rr_put_words(line, rr_last_name(game->module->sites[game->request.site].label));
    if (game->request.unit != RR_NONE) {
        char tag[RR_NAME_SIZE];
        rr_put(line, " for ");
        rr_put_member(line, game, RR_FAMILY_UNIT, game->request.unit);
        if (game->at[game->request.unit].x != RR_NONE)
            rr_put(line, " [%s]", rr_unit_tag(game, game->request.unit, tag, sizeof tag));
    }
}

static void show_request(const RrDialogue *dialogue, bool in_full)
{
    if (dialogue->is_idle) {
        rr_show(dialogue->screen, RR_BOLD, "\n%s", RESOLVER_PROMPT);
        rr_show(dialogue->screen, RR_FAINT, in_full ? "\n" : "  · all lists them\n");
        if (in_full)
            rr_show_procedures(dialogue->screen, dialogue->game->module);
        return;
    }
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    put_request(&line, dialogue);
    if (dialogue->typed == NULL)
        rr_show_own_secrets(dialogue->screen, dialogue->view);
    rr_show(dialogue->screen, RR_BOLD, "\n%s", text);
    if (dialogue->heading[0] != '\0' && (dialogue->typed == NULL || dialogue->typed->count == 0))
        rr_show(dialogue->screen, RR_FAINT, "  · %s", dialogue->heading);
    rr_show(dialogue->screen, RR_PLAIN, "\n");
    if (dialogue->typed == NULL)
        rr_show_menu(dialogue->screen, &dialogue->menu, in_full);
}

static RrUnit unit_asked_about(const RrDialogue *dialogue)
{
    return dialogue->typed == NULL && !dialogue->is_idle ? dialogue->game->request.unit : RR_NONE;
}

static void show_units(const RrDialogue *dialogue, const char *name)
{
    const RrUnit unit = rr_typed_member(dialogue->game, RR_FAMILY_UNIT, name);
    if (name[0] == '\0')
        rr_show_units(dialogue->screen, dialogue->view);
    else if (unit != RR_NONE)
        rr_show_unit(dialogue->screen, dialogue->view, unit);
    else
        rr_show(dialogue->screen, RR_PLAIN, "That is not the name of one unit. Type units for the list.\n");
}

static void leave_to_ramrod(const RrDialogue *dialogue)
{
    if (dialogue->typed != NULL)
        rr_leave_to_chance(dialogue->game, dialogue->typed);
    else
        rr_answer(dialogue->game, rr_advice(dialogue->game));
}

static bool is_command(const char *text, const char *command)
{
    return strcasecmp(text, command) == 0;
}

/* Carries out a command that only shows something, and says whether the text was one. */
static bool show_if_asked(const RrDialogue *dialogue, const char *text)
{
    if (is_command(text, "help") || is_command(text, "?"))
        text_add(&dialogue->screen->text, HELP);
    else if (is_command(text, "map"))
        rr_show_map(dialogue->screen, dialogue->view, unit_asked_about(dialogue));
    else if (rr_after_words(text, "units") != NULL)
        show_units(dialogue, rr_after_words(text, "units"));
    else if (is_command(text, "areas"))
        rr_show_areas(dialogue->screen, dialogue->view);
    else if (is_command(text, "all"))
        show_request(dialogue, true);
    else
        return false;
    return true;
}

static RrWish wish_in(const RrDialogue *dialogue, const char *text, const char **file)
{
    *file = rr_after_words(text, "save");
    if (*file != NULL)
        return RR_WISH_SAVE;
    if (is_command(text, "quit") || is_command(text, "exit"))
        return RR_WISH_QUIT;
    if (is_command(text, "auto") && !dialogue->is_idle) {
        leave_to_ramrod(dialogue);
        return RR_WISH_ANSWER;
    }
    return is_command(text, "undo") ? RR_WISH_UNDO : RR_WISH_NONE;
}

static RrWish take_answer(RrDialogue *dialogue, const char *text)
{
    RrLine complaint = rr_line(dialogue->complaint, sizeof dialogue->complaint);
    RrValue answer;
    if (dialogue->typed == NULL && rr_menu_read(&dialogue->menu, text, &answer, &complaint))
        rr_answer(dialogue->game, answer);
    else if (dialogue->typed != NULL && rr_take_chance(dialogue->game, dialogue->typed, text, &complaint) &&
             !dialogue->game->answered)
        show_request(dialogue, false);
    if (complaint.length > 0)
        rr_show(dialogue->screen, RR_RED, "%s\n", complaint.text);
    return dialogue->game->answered ? RR_WISH_ANSWER : RR_WISH_NONE;
}

static RrWish complain(RrDialogue *dialogue, const char *complaint)
{
    RrLine line = rr_line(dialogue->complaint, sizeof dialogue->complaint);
    rr_put(&line, "%s", complaint);
    rr_show(dialogue->screen, RR_RED, "%s\n", complaint);
    return RR_WISH_NONE;
}

static RrWish take_step(RrDialogue *dialogue, const char *step)
{
    PUSH(dialogue->arena, dialogue->steps, step);
    return RR_WISH_STEPS;
}

/* A call is first only shown, unless it comes after `roll`. */
static RrWish take_call(RrDialogue *dialogue, const char *text)
{
    if (is_command(text, "next turn"))
        return take_step(dialogue, arena_format(dialogue->arena, "turn %d", rr_turn(dialogue->game) + 1));
    if (is_command(text, "roll") && dialogue->previewed != NULL)
        return take_step(dialogue, dialogue->previewed);
    Arena *const scratch = dialogue->screen->text.arena;
    const char *const call = rr_after_words(text, "roll");
    RrPreview preview = rr_preview(scratch, dialogue->game, call != NULL ? call : text);
    /* The procedure's own name may start with that word. */
    const bool runs = call != NULL && preview.complaint == NULL;
    if (call != NULL && !runs) {
        const RrPreview whole = rr_preview(scratch, dialogue->game, text);
        preview = whole.complaint == NULL ? whole : preview;
    }
    dialogue->previewed = arena_text(dialogue->arena, preview.step);
    if (preview.complaint != NULL)
        return complain(dialogue, preview.complaint);
    if (runs)
        return take_step(dialogue, dialogue->previewed);
    rr_show_preview(dialogue->screen, &preview);
    return RR_WISH_NONE;
}

/* An option such as "take cover" may be typed in part, and is then no correction. */
static bool could_be_answer(const RrDialogue *dialogue, const char *text)
{
    const RrGame *game = dialogue->game;
    if (dialogue->is_idle)
        return rr_preview(dialogue->screen->text.arena, game, text).complaint == NULL;
    if (game->request.kind == RR_REQUEST_CARD)
        return rr_typed_member(game, game->module->sites[game->request.site].type.family, text) != RR_NONE;
    return dialogue->typed == NULL && rr_menu_fits(&dialogue->menu, text);
}

static RrWish take_other(RrDialogue *dialogue, const char *text)
{
    char words[RR_LINE_SIZE];
    RrLine complaint = rr_line(words, sizeof words);
    dialogue->steps = (StringList){0};
    if (rr_read_umpire_entry(dialogue->screen->text.arena, dialogue->game, dialogue->company,
                             text + (text[0] == '/'), &dialogue->steps, &complaint) &&
        !could_be_answer(dialogue, text))
        return complaint.length > 0 ? complain(dialogue, words) : RR_WISH_STEPS;
    dialogue->steps = (StringList){0};
    return dialogue->is_idle ? take_call(dialogue, text) : take_answer(dialogue, text);
}

StringList rr_entered_steps(const RrDialogue *dialogue)
{
    return dialogue->steps;
}

RrWish rr_take_entry(RrDialogue *dialogue, const char *text, const char **file)
{
    dialogue->complaint[0] = '\0';
    if (dialogue->typed == NULL && rr_menu_names(&dialogue->menu, text))
        return take_answer(dialogue, text);
    const char *command = text + (text[0] == '/');
    if (show_if_asked(dialogue, command))
        return RR_WISH_NONE;
    const RrWish wish = wish_in(dialogue, command, file);
    if (wish == RR_WISH_UNDO && dialogue->typed != NULL && dialogue->typed->count > 0) {
        dialogue->typed->count = 0;
        show_request(dialogue, false);
        return RR_WISH_NONE;
    }
    return wish != RR_WISH_NONE ? wish : take_other(dialogue, text);
}

void rr_open_dialogue(RrDialogue *dialogue, bool with_map, bool has_been_seen)
{
    RrGame *game = dialogue->game;
    if (with_map)
        rr_show_map(dialogue->screen, dialogue->view, unit_asked_about(dialogue));
    if (game->request.refusal != NULL && !dialogue->is_idle) {
        RrLine complaint = rr_line(dialogue->complaint, sizeof dialogue->complaint);
        rr_put(&complaint, "Not allowed: %s.", game->request.refusal);
        rr_show(dialogue->screen, RR_RED, "%s\n", complaint.text);
    } else if (!has_been_seen) {
        show_request(dialogue, false);
    }
    game->request.refusal = NULL;
}

void rr_describe_request(Json *question, const RrDialogue *dialogue)
{
    const RrGame *game = dialogue->game;
    const RrRequest *request = &game->request;
    char text[RR_LINE_SIZE];
    RrLine prompt = rr_line(text, sizeof text);
    if (!dialogue->is_idle)
        put_request(&prompt, dialogue);
    json_add_text(question, "kind",
                  dialogue->is_idle                  ? "procedure"
                  : dialogue->typed == NULL          ? "choice"
                  : request->kind == RR_REQUEST_CARD ? "card"
                                                     : "dice");
    json_add_text(question, "prompt", dialogue->is_idle ? RESOLVER_PROMPT : text);
    json_add_text(question, "heading", dialogue->heading);
    json_add_text(question, "address", dialogue->is_idle ? NULL : game->module->sites[request->site].label);
    json_add_text(question, "complaint", dialogue->complaint[0] != '\0' ? dialogue->complaint : NULL);
    if (dialogue->is_idle)
        return;
    if (dialogue->typed != NULL) {
        rr_describe_chance(question, game, dialogue->typed);
        return;
    }
    json_add_text(question, "side", rr_name_or_null(game, RR_FAMILY_SIDE, request->side));
    json_add_text(question, "unit", rr_name_or_null(game, RR_FAMILY_UNIT, request->unit));
    json_add_whole(question, "side_id", request->side);
    rr_add_whole_or_null(question, "unit_id", request->unit);
    rr_describe_menu(question, &dialogue->menu);
}
