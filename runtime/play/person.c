/* The prompt and its commands. */
#include "play/person.h"

#include "play/map.h"
#include "play/menu.h"
#include "play/table_dice.h"
#include "play/typed.h"
#include "play/unit_list.h"
#include "record/buffer.h"

#include <stdio.h>
#include <stdlib.h>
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
    "If an option has the name of one of these, put / before the command.\n";

typedef struct {
    RrPerson *person;
    RrGame *game;
    RrMenu menu;        /* Of a choice. */
    RrTypedDice *typed; /* Of dice or a card; NULL for a choice. */
} Dialogue;

static void put_choice_request(RrLine *line, const Dialogue *dialogue)
{
    const RrGame *game = dialogue->game;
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

static void show_request(const Dialogue *dialogue, bool in_full)
{
    const RrPerson *person = dialogue->person;
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    if (dialogue->typed != NULL)
        rr_put_chance_request(&line, dialogue->game, dialogue->typed);
    else
        put_choice_request(&line, dialogue);
    rr_show(person->terminal, RR_BOLD, "\n%s", text);
    if (person->heading[0] != '\0' && (dialogue->typed == NULL || dialogue->typed->count == 0))
        rr_show(person->terminal, RR_FAINT, "  · %s", person->heading);
    putchar('\n');
    if (dialogue->typed == NULL)
        rr_show_menu(person->terminal, &dialogue->menu, in_full);
}

static RrUnit unit_asked_about(const Dialogue *dialogue)
{
    return dialogue->typed == NULL ? dialogue->game->request.unit : RR_NONE;
}

static void show_units(const Dialogue *dialogue, const char *name)
{
    const RrUnit unit = rr_typed_member(dialogue->game, RR_FAMILY_UNIT, name);
    if (name[0] == '\0')
        rr_show_units(dialogue->person->terminal, dialogue->game);
    else if (unit != RR_NONE)
        rr_show_unit(dialogue->person->terminal, dialogue->game, unit);
    else
        puts("That is not the name of one unit. Type units for the list.");
}

static void leave_to_ramrod(const Dialogue *dialogue)
{
    if (dialogue->typed != NULL)
        rr_leave_to_chance(dialogue->game, dialogue->typed);
    else
        rr_answer(dialogue->game, rr_menu_advice(&dialogue->menu));
}

/* What follows the command, or NULL if the text is not that command. */
static const char *after_command(const char *text, const char *command)
{
    const size_t length = strlen(command);
    if (strncasecmp(text, command, length) != 0 || (text[length] != '\0' && text[length] != ' '))
        return NULL;
    return text + length + strspn(text + length, " ");
}

static bool is_command(const char *text, const char *command)
{
    return strcasecmp(text, command) == 0;
}

/* Carries out a command that only shows something, and says whether the text was one. */
static bool show_if_asked(const Dialogue *dialogue, const char *text)
{
    if (is_command(text, "help") || is_command(text, "?"))
        fputs(HELP, stdout);
    else if (is_command(text, "map"))
        rr_show_map(dialogue->person->terminal, dialogue->game, unit_asked_about(dialogue));
    else if (after_command(text, "units") != NULL)
        show_units(dialogue, after_command(text, "units"));
    else if (is_command(text, "areas"))
        rr_show_areas(dialogue->person->terminal, dialogue->game);
    else if (is_command(text, "all"))
        show_request(dialogue, true);
    else
        return false;
    return true;
}

static RrWish wish_in(const Dialogue *dialogue, const char *text)
{
    dialogue->person->file = after_command(text, "save");
    if (dialogue->person->file != NULL)
        return RR_WISH_SAVE;
    if (is_command(text, "quit") || is_command(text, "exit"))
        return RR_WISH_QUIT;
    if (is_command(text, "auto")) {
        leave_to_ramrod(dialogue);
        return RR_WISH_ANSWER;
    }
    return is_command(text, "undo") ? RR_WISH_UNDO : RR_WISH_NONE;
}

static RrWish take_answer(const Dialogue *dialogue, const char *text)
{
    char words[RR_LINE_SIZE];
    RrLine complaint = rr_line(words, sizeof words);
    RrValue answer;
    if (dialogue->typed == NULL && rr_menu_read(&dialogue->menu, text, &answer, &complaint))
        rr_answer(dialogue->game, answer);
    else if (dialogue->typed != NULL && rr_take_chance(dialogue->game, dialogue->typed, text, &complaint) &&
             !dialogue->game->answered)
        show_request(dialogue, false);
    if (complaint.length > 0)
        rr_show(dialogue->person->terminal, RR_RED, "%s\n", words);
    return dialogue->game->answered ? RR_WISH_ANSWER : RR_WISH_NONE;
}

static RrWish take_line(const Dialogue *dialogue, const char *text)
{
    if (dialogue->typed == NULL && rr_menu_names(&dialogue->menu, text))
        return take_answer(dialogue, text);
    const char *command = text + (text[0] == '/');
    if (show_if_asked(dialogue, command))
        return RR_WISH_NONE;
    const RrWish wish = wish_in(dialogue, command);
    if (wish == RR_WISH_UNDO && dialogue->typed != NULL && dialogue->typed->count > 0) {
        dialogue->typed->count = 0;
        show_request(dialogue, false);
        return RR_WISH_NONE;
    }
    return wish != RR_WISH_NONE ? wish : take_answer(dialogue, text);
}

RrWish rr_ask_person(RrPerson *person, RrGame *game)
{
    Dialogue dialogue = {.person = person, .game = game};
    if (game->request.kind == RR_REQUEST_CHOICE)
        dialogue.menu = rr_menu_new(game);
    else
        dialogue.typed = rr_allocate(1, sizeof *dialogue.typed);
    if (person->wants_map)
        rr_show_map(person->terminal, game, unit_asked_about(&dialogue));
    if (game->request.refusal != NULL)
        rr_show(person->terminal, RR_RED, "Not allowed: %s.\n", game->request.refusal);
    else if (!person->has_seen_request)
        show_request(&dialogue, false);
    game->request.refusal = NULL;
    RrWish wish = RR_WISH_NONE;
    while (wish == RR_WISH_NONE) {
        const char *text = rr_read_line(person->terminal, "> ");
        wish = text != NULL ? take_line(&dialogue, text) : RR_WISH_QUIT;
    }
    rr_menu_free(&dialogue.menu);
    free(dialogue.typed);
    return wish;
}
