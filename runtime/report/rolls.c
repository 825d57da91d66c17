/* Writes lines such as "fire: 2d6 [3 4], -1 Long range = 6". */
#include "report/rolls.h"

#include <inttypes.h>
#include <string.h>

static const RrSite *site_of(const RrGame *game, const RrPiece *piece)
{
    return &game->module->sites[piece->site];
}

static bool is_modifier(const RrGame *game, const RrPiece *piece)
{
    return site_of(game, piece)->kind == RR_SITE_MODIFIER;
}

/* The modifiers of a pool's size and score belong to its roll. */
static bool belongs_to(const RrGame *game, const RrPiece *piece, const char *address)
{
    const char *own = is_modifier(game, piece) ? site_of(game, piece)->target : site_of(game, piece)->label;
    const size_t length = strlen(address);
    return own != NULL && strncmp(own, address, length) == 0 && (own[length] == '\0' || own[length] == '.');
}

static void remove_piece(RrRolls *rolls, size_t place)
{
    rolls->count--;
    memmove(&rolls->pieces[place], &rolls->pieces[place + 1], (rolls->count - place) * sizeof *rolls->pieces);
}

void rr_rolls_settle(RrRolls *rolls, RrDraft *draft, const RrGame *game)
{
    for (size_t i = 0; i < rolls->count;) {
        const RrPiece *piece = &rolls->pieces[i];
        if (is_modifier(game, piece)) {
            i++;
            continue;
        }
        RrDraftLine *added = rr_draft_add(draft, RR_REPORT_ROLL);
        RrLine text = rr_draft_continue(draft, added);
        rr_put(&text, "%s", piece->text);
        if (!piece->is_one && !piece->has_no_total)
            rr_put(&text, " = %" PRId32, piece->value.whole);
        added->type.kind = RR_TYPE_NUMBER;
        added->value = piece->value;
        added->line.working = (RrWorking){.game = game, .dice = piece->dice};
        remove_piece(rolls, i);
    }
}

static bool is_limit(const RrSite *site)
{
    return site->operation == RR_AT_LEAST || site->operation == RR_AT_MOST;
}

/* A limit that was not reached, or a bonus of nothing, is not worth telling. */
static bool made_a_difference(const RrGame *game, const RrPiece *modifier, const RrEvent *value)
{
    const RrSite *site = site_of(game, modifier);
    const RrSite *whole = &game->module->sites[value->site];
    if (rr_modifies_nothing(site, modifier->value))
        return false;
    if (is_limit(site) && strcmp(site->target, whole->label) == 0 && whole->type.kind == site->type.kind)
        return modifier->value.whole == value->value.whole;
    return true;
}

typedef struct {
    int32_t throws, modifiers;
    int32_t plain_limits; /* Such as "at least 0", which a value may only have happened to equal. */
    int32_t counted;      /* The dice whose successes are counted. */
    bool is_set;          /* The last modifier gives the value outright. */
    bool is_sum;          /* Dice and modifiers are all added. */
    bool is_one_face;     /* Nothing but one die that shows its total. */
    bool has_no_total;
    int64_t sum;
} Working;

static Working add_up(const RrRolls *rolls, const RrGame *game, const RrEvent *value)
{
    const RrSite *whole = &game->module->sites[value->site];
    Working working = {.is_sum = whole->type.kind == RR_TYPE_NUMBER && value->value.whole != RR_NONE};
    for (size_t i = 0; i < rolls->count; i++) {
        const RrPiece *piece = &rolls->pieces[i];
        if (!belongs_to(game, piece, whole->label))
            continue;
        if (!is_modifier(game, piece)) {
            working.is_one_face = working.throws++ == 0 && piece->is_one;
            working.is_sum = working.is_sum && piece->counted == 0;
            working.counted = piece->counted;
            working.has_no_total = piece->has_no_total;
            working.sum += piece->value.whole;
        } else if (made_a_difference(game, piece, value)) {
            const RrOperation operation = site_of(game, piece)->operation;
            working.modifiers++;
            working.is_set = operation == RR_SET_TO;
            working.plain_limits += is_limit(site_of(game, piece)) && site_of(game, piece)->rule == NULL;
            working.is_sum = working.is_sum && (operation == RR_ADD || operation == RR_SUBTRACT);
            working.sum += operation == RR_SUBTRACT ? -(int64_t)piece->value.whole : piece->value.whole;
        }
    }
    return working;
}

static void put_pieces(RrLine *text, const RrRolls *rolls, const RrGame *game, const RrEvent *value,
                       Working working)
{
    const char *address = game->module->sites[value->site].label;
    const char *separator = "";
    for (size_t i = 0; i < rolls->count; i++) {
        if (!is_modifier(game, &rolls->pieces[i]) && belongs_to(game, &rolls->pieces[i], address)) {
            rr_put(text, "%s%s", separator, rolls->pieces[i].text);
            separator = ", ";
        }
    }
    /* No event tells of the 2 in `d6 + 2`, or of a value before its modifiers, but the total gives it away.
     */
    const int64_t untold = value->value.whole - working.sum;
    if (working.is_sum && working.throws == 0)
        rr_put(text, "%" PRId64, untold);
    else if (working.is_sum && working.throws == 1 && untold != 0)
        rr_put(text, " %+" PRId64, untold);
    separator = working.is_sum || working.throws > 0 ? ", " : "";
    for (size_t i = 0; i < rolls->count; i++) {
        const RrPiece *piece = &rolls->pieces[i];
        if (is_modifier(game, piece) && belongs_to(game, piece, address) &&
            made_a_difference(game, piece, value)) {
            rr_put(text, "%s", separator);
            rr_put_modifier(text, game, piece->site, piece->value);
            separator = ", ";
        }
    }
}

static RrWorking working_of(const RrRolls *rolls, const RrGame *game, const RrEvent *value)
{
    RrWorking working = {.game = game};
    RrThrownDice **end = &working.dice;
    for (const RrPiece *piece = rolls->pieces; piece < rolls->pieces + rolls->count; piece++) {
        if (!belongs_to(game, piece, game->module->sites[value->site].label))
            continue;
        if (!is_modifier(game, piece)) {
            *end = piece->dice;
            end = &piece->dice->next;
        } else if (made_a_difference(game, piece, value) && working.modifier_count < RR_MOST_MODIFIERS_KEPT) {
            working.modifiers[working.modifier_count].site = piece->site;
            working.modifiers[working.modifier_count++].amount = piece->value;
        }
    }
    return working;
}

/* A value of the whole game, such as how far anyone can see, is read again and again; and so is
 * every band of a weapon, to find the one that fits. */
static bool is_old_news(RrRolls *rolls, const RrGame *game, const RrEvent *event)
{
    const RrSite *site = &game->module->sites[event->site];
    if (strchr(site->label, '.') != NULL)
        return site->type.kind == RR_TYPE_PATTERN && site->type.of == RR_TYPE_LENGTH;
    for (size_t i = 0; i < rolls->told_count; i++) {
        if (rolls->told[i].site == event->site && rolls->told[i].value == event->value.whole)
            return true;
    }
    if (rolls->told_count < RR_MOST_PIECES)
        rolls->told[rolls->told_count++] = (RrTold){event->site, event->value.whole};
    return false;
}

static void write_value(RrRolls *rolls, RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const RrSite *site = &game->module->sites[event->site];
    const Working working = add_up(rolls, game, event);
    if (working.throws == 0 &&
        (working.modifiers == working.plain_limits || draft->depth == 0 || is_old_news(rolls, game, event)))
        return;
    RrDraftLine *added = rr_draft_add(draft, working.throws > 0 ? RR_REPORT_ROLL : RR_REPORT_VALUE);
    added->type = site->type;
    added->value = event->value;
    added->line.working = working_of(rolls, game, event);
    RrLine text = rr_draft_continue(draft, added);
    if (strcmp(rr_last_name(site->label), "roll") != 0) {
        rr_put_words(&text, rr_last_name(site->label));
        rr_put(&text, ": ");
    }
    added->working = text.length;
    put_pieces(&text, rolls, game, event, working);
    added->working_end = text.length;
    const bool is_shown = working.throws == 0 ? working.modifiers == 1 && working.is_set
                                              : working.is_one_face && working.modifiers == 0 &&
                                                    working.sum == event->value.whole;
    if (!is_shown && !working.has_no_total) {
        rr_put(&text, " = ");
        rr_put_spoken(&text, game, site->type, event->value);
        if (working.counted > 0 && working.throws == 1 && event->value.whole <= working.counted)
            rr_put(&text, " of %" PRId32, working.counted);
    }
    if (working.throws == 0 && rr_draft_repeats(draft))
        draft->count--;
}

static bool is_part_of_a_pool(const char *address)
{
    const char *part = rr_last_name(address);
    return (strcmp(part, "dice") == 0 || strcmp(part, "needs") == 0) && strchr(address, '.') < part - 1;
}

static void hear_value(RrRolls *rolls, RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    const char *address = game->module->sites[event->site].label;
    if (strchr(address, '.') != NULL && is_part_of_a_pool(address))
        return;
    write_value(rolls, draft, game, event);
    for (size_t i = rolls->count; i-- > 0;) {
        if (belongs_to(game, &rolls->pieces[i], address))
            remove_piece(rolls, i);
    }
}

static RrThrownDice *keep_dice(Arena *arena, const RrGame *game, const RrEvent *event)
{
    enum { MOST_FACES_KEPT = 100 };
    char text[RR_NAME_SIZE];
    RrLine name = rr_line(text, sizeof text);
    rr_put_throw(&name, game, event->dice);
    const int32_t count = rr_min(event->count + event->added_count, MOST_FACES_KEPT);
    int32_t *const faces = NEW_ARRAY(arena, int32_t, 2 * (size_t)count + 1);
    RrThrownDice *const dice = NEW(arena, RrThrownDice);
    *dice = (RrThrownDice){
        NULL, arena_text(arena, text), event->dice->die, count, event->value.whole, faces, faces + count};
    for (int32_t i = 0; i < count; i++) {
        dice->faces[i] = i < event->count ? event->faces[i] : event->added[i - event->count].face;
        dice->rerolled[i] = i < event->count ? event->rerolled[i] : RR_NONE;
    }
    return dice;
}

/* A modifier acts on each kind of die in a mixed pool, but is told once. */
static bool has_been_heard(const RrRolls *rolls, const RrEvent *event)
{
    for (size_t i = 0; event->kind == RR_EVENT_MODIFIER && i < rolls->count; i++) {
        if (rolls->pieces[i].site == event->site && rolls->pieces[i].value.whole == event->value.whole)
            return true;
    }
    return false;
}

void rr_rolls_hear(RrRolls *rolls, RrDraft *draft, const RrGame *game, const RrEvent *event)
{
    if (event->kind == RR_EVENT_VALUE) {
        hear_value(rolls, draft, game, event);
        return;
    }
    if (has_been_heard(rolls, event))
        return;
    if (rolls->count == RR_MOST_PIECES)
        rr_rolls_settle(rolls, draft, game);
    if (rolls->count == RR_MOST_PIECES)
        remove_piece(rolls, 0);
    RrPiece *piece = &rolls->pieces[rolls->count++];
    piece->site = event->site;
    piece->value = event->value;
    if (event->kind == RR_EVENT_DICE) {
        RrLine text = rr_line(piece->text, sizeof piece->text);
        rr_put_faces(&text, game, event);
        piece->dice = keep_dice(draft->arena, game, event);
        piece->counted = event->dice->counts ? event->count + event->added_count : 0;
        piece->is_one = event->count + event->added_count == 1 && piece->counted == 0;
        piece->has_no_total = event->dice->has_no_total;
    }
}
