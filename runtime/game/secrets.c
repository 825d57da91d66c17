/* Who knows what, and the rules' ways of changing that: reveal, hide and together. */
#include "core/values.h"
#include "game/world.h"
#include "ramrod_battlefield.h"

#include <string.h>

enum { LONGEST_NEWS = 400 };

/* ---- Who knows what ---- */

RrSides rr_unaware_of_unit(const RrGame *game, RrUnit unit)
{
    const RrModule *module = game->module;
    if (unit == RR_NONE || !rr_words_have(rr_state_view(game, module->secrets->hidden), unit))
        return 0;
    const RrPresence presence = rr_presence(game, unit);
    return presence == RR_IN_PLAY || presence == RR_IN_RESERVE ? rr_all_but(game->side[unit]) : 0;
}

RrSides rr_unaware_of_change(const RrGame *game, int32_t family, RrMember member, int32_t field)
{
    if (member != RR_NONE && rr_secret_field(game->module, family, field) != NULL)
        return rr_all_but(rr_owner_of(game, family, member));
    return family == RR_FAMILY_UNIT ? rr_unaware_of_unit(game, member) : 0;
}

RrSides rr_unaware_of_field(const RrGame *game, int32_t family, RrMember member, int32_t field)
{
    if (member == RR_NONE)
        return 0;
    const size_t offset = rr_field_offset(&game->module->families[family].fields[field], member);
    return (rr_mark_of(game, offset) & RR_MARK_REVEALED) != 0
               ? 0
               : rr_unaware_of_change(game, family, member, field);
}

bool rr_is_unknown(const RrGame *view, int32_t family, RrMember member, int32_t field)
{
    return rr_viewers(view) != 0 && rr_secret_field(view->module, family, field) != NULL &&
           (rr_unaware_of_field(view, family, member, field) & rr_viewers(view)) != 0;
}

static const RrDeckInfo *deck_of(const RrGame *game, int32_t family)
{
    const RrDeckInfo *deck = game->module->secrets->decks;
    while (deck->family != family)
        deck++;
    return deck;
}

const int32_t *rr_hand_of(const RrGame *game, const RrDeckInfo *deck, RrSide holder)
{
    return rr_state_view(game, rr_row_offset(game->module, deck, deck->hands, holder));
}

RrSides rr_unaware_of_hand(const RrGame *game, int32_t deck, RrSide holder)
{
    const RrDeckInfo *info = deck_of(game, deck);
    if (holder == RR_NONE || !info->is_secret)
        return 0;
    const int32_t mark = rr_mark_of(game, rr_row_offset(game->module, info, info->hands, holder));
    return (mark & RR_MARK_REVEALED) != 0 ? 0 : rr_all_but(holder);
}

RrSides rr_unaware_of_writing(const RrGame *game, RrSide side)
{
    return rr_secrecy(game)->togethers > 0 ? rr_all_but(side) : 0;
}

/* ---- Revealing and hiding ---- */

static void announce(RrGame *game, int32_t family, RrMember member, const RrLine *news, int32_t site)
{
    rr_log(game, &(RrEvent){.kind = RR_EVENT_SAY,
                            .site = site,
                            .index = RR_SAID_OF_SECRET,
                            .family = family,
                            .member = member,
                            .text = news->text});
}

static void make_known(RrGame *game, const RrWorldCell *cell)
{
    memcpy(rr_state_at(game, game->module->secrets->known + cell->offset), rr_state_view(game, cell->offset),
           cell->size);
    *rr_mark_at(game, cell->offset) |= RR_MARK_HAS_BEEN_KNOWN;
}

/* What is kept from nobody may be about to change in secret. */
static void remember_if_open(RrGame *game, const RrWorldCell *cell, RrSides unused)
{
    (void)unused;
    const int32_t mark = rr_mark_of(game, cell->offset);
    const bool is_kept =
        cell->secret != NULL ? (mark & RR_MARK_REVEALED) == 0 : rr_unaware_of_unit(game, cell->unit) != 0;
    if (!is_kept && (mark & RR_EVERY_SIDE) == 0)
        make_known(game, cell);
}

static void remember_standing_if_open(RrGame *game, RrUnit unit)
{
    int32_t *mark = rr_mark_at(game, rr_standing_offset(game, unit));
    if (rr_unaware_of_unit(game, unit) != 0 || (*mark & RR_EVERY_SIDE) != 0)
        return;
    rr_copy_standing(game->module, rr_state_at(game, game->module->secrets->known), game->core, unit);
    *mark |= RR_MARK_HAS_BEEN_KNOWN;
}

void rr_reveal_field(RrGame *game, int32_t family, RrMember member, int32_t field, int32_t site)
{
    const RrWorldCell cell = rr_world_cell(game, family, member, field);
    if ((rr_mark_of(game, cell.offset) & RR_MARK_REVEALED) != 0)
        return;
    rr_mark_changes(game);
    *rr_mark_at(game, cell.offset) = RR_MARK_REVEALED;
    make_known(game, &cell);
    if (!rr_is_logging(game))
        return;
    char text[LONGEST_NEWS];
    RrLine news = rr_line(text, sizeof text);
    rr_put(&news, "Revealed: ");
    if (family != RR_FAMILY_GAME) {
        rr_put_member(&news, game, family, member);
        rr_put(&news, ", ");
    }
    rr_put(&news, "%s: ", cell.field->name);
    rr_put_styled(&news, game, RR_AS_SPEECH, cell.field->type, rr_get(game, family, member, field));
    announce(game, family, member, &news, site);
}

void rr_put_hand(RrLine *line, const RrGame *game, const RrDeckInfo *deck, RrSide holder)
{
    const int32_t *copies = rr_hand_of(game, deck, holder);
    const size_t start = line->length;
    for (RrMember card = 0; card < game->module->families[deck->family].count; card++) {
        if (copies[card] == 0)
            continue;
        rr_put(line, "%s", line->length > start ? ", " : "");
        rr_put_member(line, game, deck->family, card);
        if (copies[card] > 1)
            rr_put(line, " ×%d", copies[card]);
    }
    rr_put(line, "%s", line->length > start ? "" : "no cards");
}

void rr_reveal_hand(RrGame *game, int32_t deck, RrSide holder, int32_t site)
{
    const RrDeckInfo *info = deck_of(game, deck);
    if (rr_unaware_of_hand(game, deck, holder) == 0)
        return;
    *rr_mark_at(game, rr_row_offset(game->module, info, info->hands, holder)) |= RR_MARK_REVEALED;
    if (!rr_is_logging(game))
        return;
    char text[LONGEST_NEWS];
    RrLine news = rr_line(text, sizeof text);
    rr_put(&news, "Revealed: ");
    rr_put_member(&news, game, RR_FAMILY_SIDE, holder);
    rr_put(&news, ", %s hand: ", game->module->families[deck].name);
    rr_put_hand(&news, game, info, holder);
    announce(game, RR_FAMILY_SIDE, holder, &news, site);
}

void rr_conceal(RrGame *game, const void *place)
{
    *rr_mark_at(game, (size_t)((const char *)place - (const char *)game->core)) &= ~RR_MARK_REVEALED;
}

static void tell_of_unit(RrGame *game, const char *what, RrUnit unit, int32_t site)
{
    if (!rr_is_logging(game))
        return;
    char text[LONGEST_NEWS];
    RrLine news = rr_line(text, sizeof text);
    rr_put(&news, "%s: ", what);
    rr_put_member(&news, game, RR_FAMILY_UNIT, unit);
    const RrPoint at = game->at[unit];
    const RrGridKind grid = game->module->grid.kind;
    if (rr_unaware_of_unit(game, unit) == 0 && at.x != RR_NONE) {
        rr_put(&news, ", at ");
        if (grid == RR_GRID_NONE)
            rr_put_styled(&news, game, RR_AS_SPEECH, (RrType){.kind = RR_TYPE_POINT}, (RrValue){.point = at});
        else
            rr_put(&news, "%s (%d, %d)", grid == RR_GRID_HEXES ? "hex" : "square", rr_column_at(game, at),
                   rr_row_at(game, at));
    }
    announce(game, RR_FAMILY_UNIT, unit, &news, site);
}

static void show_unless_secret(RrGame *game, const RrWorldCell *cell, RrSides unused)
{
    *rr_mark_at(game, cell->offset) &= cell->secret == NULL ? ~RR_EVERY_SIDE : ~0;
    remember_if_open(game, cell, unused);
}

static void do_to_passengers(RrGame *game, RrUnit carrier, void (*deed)(RrGame *, RrUnit, int32_t),
                             int32_t site)
{
    for (RrUnit unit = 0; game->carrier != NULL && unit < game->module->families[RR_FAMILY_UNIT].count;
         unit++) {
        if (game->carrier[unit] == carrier)
            deed(game, unit, site);
    }
}

void rr_reveal_unit(RrGame *game, RrUnit unit, int32_t site)
{
    const bool is_news = rr_unaware_of_unit(game, unit) != 0;
    rr_words_remove(rr_state_at(game, game->module->secrets->hidden), unit);
    if (!is_news)
        return;
    rr_mark_changes(game);
    rr_visit_fields_of(game, RR_FAMILY_UNIT, unit, show_unless_secret, 0);
    *rr_mark_at(game, rr_standing_offset(game, unit)) &= ~RR_EVERY_SIDE;
    remember_standing_if_open(game, unit);
    tell_of_unit(game, "Revealed", unit, site);
    do_to_passengers(game, unit, rr_reveal_unit, site);
}

void rr_hide_unit(RrGame *game, RrUnit unit, int32_t site)
{
    if (rr_unaware_of_unit(game, unit) != 0)
        return;
    rr_mark_changes(game);
    rr_visit_fields_of(game, RR_FAMILY_UNIT, unit, remember_if_open, 0);
    remember_standing_if_open(game, unit);
    rr_words_add(rr_state_at(game, game->module->secrets->hidden), unit);
    if (rr_unaware_of_unit(game, unit) != 0)
        tell_of_unit(game, "Hidden", unit, site);
    do_to_passengers(game, unit, rr_hide_unit, site);
}

RrUnit rr_board_unseen(RrGame *game, RrUnit unit, RrUnit carrier, int32_t site)
{
    if (rr_unaware_of_unit(game, carrier) != 0)
        rr_hide_unit(game, unit, site);
    return carrier;
}

void rr_note_foiled(RrGame *game, RrSide side, int32_t site)
{
    if (!rr_is_logging(game))
        return;
    char text[LONGEST_NEWS];
    RrLine news = rr_line(text, sizeof text);
    rr_put(&news, "That choice by ");
    rr_put_member(&news, game, RR_FAMILY_SIDE, side);
    rr_put(&news, " cannot be carried out");
    rr_log(game, &(RrEvent){.kind = RR_EVENT_SAY, .site = site, .text = text});
}

/* ---- Together ---- */

void rr_begin_together(RrGame *game)
{
    if (rr_secrecy_in(game)->togethers++ > 0)
        return;
    rr_visit_cells(game, NULL, remember_if_open, 0);
    for (RrUnit unit = 0; unit < game->module->families[RR_FAMILY_UNIT].count; unit++)
        remember_standing_if_open(game, unit);
    memcpy(rr_state_at(game, game->module->secrets->latest), game->core, rr_world_size(game));
}

RrSides rr_keep_waiting(RrGame *game, RrSides waiting)
{
    RrSecrecy *secrecy = rr_secrecy_in(game);
    const RrSides before = secrecy->waiting;
    rr_mark_changes(game);
    secrecy->waiting = secrecy->togethers > 0 ? waiting : 0;
    secrecy->writers |= secrecy->waiting != 0 ? RR_EVERY_SIDE & ~waiting : 0;
    return before;
}

/* Listeners are told of the end by an RR_EVENT_SITE at no site. */
void rr_end_together(RrGame *game)
{
    RrSecrecy *secrecy = rr_secrecy_in(game);
    if (--secrecy->togethers > 0)
        return;
    secrecy->waiting = secrecy->writers = 0;
    const size_t end = rr_standing_offset(game, game->module->families[RR_FAMILY_UNIT].count);
    for (size_t offset = 0; offset < end; offset += sizeof(int32_t))
        *rr_mark_at(game, offset) &= ~RR_EVERY_SIDE;
    memset(rr_state_at(game, game->module->secrets->latest), 0, rr_world_size(game));
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_SITE});
}
