/* Makes the world as some sides know it: for the length of a choice, or for good in a copy of the game. */
#include "game/world.h"
#include "ramrod_battlefield.h"
#include "ramrod_plans.h"

#include <string.h>

/* A secret field that has never been known is taken to be as usual, and any other as it started. */
static const void *last_known(const RrGame *game, const RrWorldCell *cell)
{
    if ((rr_mark_of(game, cell->offset) & RR_MARK_HAS_BEEN_KNOWN) != 0)
        return rr_state_view(game, game->module->secrets->known + cell->offset);
    if (cell->secret == NULL)
        return (const char *)game->module->start + cell->offset;
    if (cell->unit == RR_NONE)
        return cell->secret->usual;
    const RrMember troop = rr_get(game, RR_FAMILY_UNIT, cell->unit, RR_FIELD_TROOP).whole;
    return (const char *)cell->field->by_troop + rr_troop_row(game->module, troop) * cell->size;
}

static void forget(RrGame *game, const RrWorldCell *cell)
{
    memcpy(rr_state_at(game, cell->offset), last_known(game, cell), cell->size);
}

/* What a secret started as is as much a secret as what it is now. */
static void forget_start(RrGame *game, const RrWorldCell *cell)
{
    if (cell->field->starting != 0)
        memcpy(rr_state_at(game, cell->field->starting + (size_t)cell->unit * cell->size),
               rr_state_view(game, cell->offset), cell->size);
}

/* A cell's mark is that of its first word, and its other words have none. */
static bool is_kept_from(const RrGame *game, size_t offset, size_t size, RrSides viewers)
{
    int32_t marks = 0;
    for (size_t end = offset + size; offset < end; offset += sizeof marks)
        marks |= rr_mark_of(game, offset);
    return (marks & viewers) != 0;
}

static void forget_change(RrGame *game, const RrWorldCell *cell, RrSides unused)
{
    (void)unused;
    forget(game, cell);
}

static void forget_unless_secret(RrGame *game, const RrWorldCell *cell, RrSides unused)
{
    (void)unused;
    if (cell->secret == NULL)
        forget(game, cell);
}

static void forget_standing(RrGame *game, RrUnit unit)
{
    const RrModule *module = game->module;
    const bool has_been_known =
        (rr_mark_of(game, rr_standing_offset(game, unit)) & RR_MARK_HAS_BEEN_KNOWN) != 0;
    rr_copy_standing(module, game->core,
                     has_been_known ? rr_state_view(game, module->secrets->known) : module->start, unit);
}

static void forget_unit(RrGame *game, RrUnit unit)
{
    const RrLayout *layout = &game->module->layout;
    rr_visit_fields_of(game, RR_FAMILY_UNIT, unit, forget_unless_secret, 0);
    forget_standing(game, unit);
    rr_words_remove(game->in_play, unit);
    rr_words_remove(rr_state_at(game, layout->removed), unit);
    rr_words_remove(rr_state_at(game, layout->departed), unit);
    rr_words_add(rr_state_at(game, layout->reserve), unit);
    game->at[unit] = (RrPoint){RR_NONE, 0};
    game->facing[unit] = 0;
    if (game->carrier != NULL)
        game->carrier[unit] = RR_NONE;
    for (int32_t field = RR_FIELD_AT; field <= RR_FIELD_FACING; field++) {
        const RrWorldCell cell = rr_world_cell(game, RR_FAMILY_UNIT, unit, field);
        forget_start(game, &cell);
    }
}

static void forget_fields(RrGame *game, const RrSecretField *secret, RrSides viewers)
{
    for (RrMember member = 0; secret->is_secret && member < rr_owner_count(game->module, secret->family);
         member++) {
        if ((rr_unaware_of_field(game, secret->family, member, secret->field) & viewers) == 0)
            continue;
        const RrWorldCell cell = rr_world_cell(game, secret->family, member, secret->field);
        forget(game, &cell);
        forget_start(game, &cell);
    }
}

static void mask_world(RrGame *game, RrSides viewers)
{
    const RrModule *module = game->module;
    const bool is_together = rr_secrecy(game)->togethers > 0;
    if (is_together)
        rr_visit_cells(game, is_kept_from, forget_change, viewers);
    for (RrUnit unit = 0; unit < module->families[RR_FAMILY_UNIT].count; unit++) {
        if (is_together && (rr_mark_of(game, rr_standing_offset(game, unit)) & viewers) != 0)
            forget_standing(game, unit);
        if ((rr_unaware_of_unit(game, unit) & viewers) != 0)
            forget_unit(game, unit);
    }
    for (int32_t i = 0; i < module->secrets->field_count; i++)
        forget_fields(game, &module->secrets->fields[i], viewers);
    rr_redeal(game, viewers, NULL);
    rr_secrecy_in(game)->viewers = viewers;
}

static void note_moves(RrGame *game)
{
    for (RrUnit unit = 0; unit < game->module->families[RR_FAMILY_UNIT].count; unit++)
        rr_unit_moved(game, unit);
}

static bool differs_from_real(const RrGame *game, const void *part, size_t size)
{
    return memcmp(part, (const char *)part + game->module->secrets->real, size) != 0;
}

/* Most veils hide no unit and no move. */
static bool veil_moves_units(const RrGame *game)
{
    const size_t units = (size_t)game->module->families[RR_FAMILY_UNIT].count;
    return differs_from_real(game, game->in_play, (size_t)game->module->set_words * sizeof *game->in_play) ||
           differs_from_real(game, game->at, units * sizeof *game->at) ||
           differs_from_real(game, game->facing, units * sizeof *game->facing) ||
           differs_from_real(game, game->base, units * sizeof *game->base);
}

/* A view is veiled for good, so that it can be asked what a choice would allow. */
void rr_veil(RrGame *game, RrSide side)
{
    if (game->module->secrets == NULL || rr_secrecy_in(game)->veils++ > 0)
        return;
    rr_mark_changes(game);
    memcpy(rr_state_at(game, game->module->secrets->real), game->core, rr_world_size(game));
    mask_world(game, 1 << side);
    if (veil_moves_units(game))
        note_moves(game);
}

void rr_unveil(RrGame *game)
{
    if (game->module->secrets == NULL || --rr_secrecy_in(game)->veils > 0)
        return;
    const bool moves_units = veil_moves_units(game);
    memcpy(game->core, rr_state_view(game, game->module->secrets->real), rr_world_size(game));
    rr_secrecy_in(game)->viewers = 0;
    if (moves_units)
        note_moves(game);
}

void rr_drop_unseen(const RrGame *game, RrSide side, RrWord *units)
{
    for (RrUnit unit = 0; unit < game->module->families[RR_FAMILY_UNIT].count; unit++) {
        if ((rr_unaware_of_unit(game, unit) & 1 << side) != 0)
            rr_words_remove(units, unit);
    }
}

/* How far a side has come in its plan depends on its secrets, so it is taken to start again. */
static void forget_plans(RrGame *game, RrSides viewers)
{
    const RrModule *module = game->module;
    RrOrders *orders = rr_state_at(game, module->orders);
    for (RrSide side = 0; module->plan_count > 0 && side < module->declared_sides; side++) {
        if (viewers == 1 << side)
            continue;
        RrSidePlan *plan = rr_side_plan(game, side);
        *plan = (RrSidePlan){.plan = plan->plan, .is_new = true, .is_due = true};
        for (RrUnit unit = 0; unit < module->declared_units; unit++) {
            if (rr_starting_member(module, unit, RR_FIELD_SIDE) == side)
                orders[unit] = (RrOrders){0};
        }
    }
}

/* Even the marks would show which cells another side has changed. */
static void forget_marks(RrGame *game, RrSides viewers)
{
    const size_t end = rr_standing_offset(game, game->module->families[RR_FAMILY_UNIT].count);
    for (size_t offset = 0; offset < end; offset += sizeof(int32_t))
        *rr_mark_at(game, offset) &= (rr_mark_of(game, offset) & viewers) != 0 ? ~RR_EVERY_SIDE : ~0;
    memcpy(rr_state_at(game, game->module->secrets->latest), game->core, rr_world_size(game));
}

void rr_forget_secrets(RrGame *copy, RrSides viewers)
{
    if (copy->module->secrets == NULL || viewers == 0)
        return;
    if (rr_secrecy(copy)->veils == 0)
        rr_mark_changes(copy);
    mask_world(copy, viewers);
    note_moves(copy);
    forget_plans(copy, viewers);
    if (rr_secrecy(copy)->togethers > 0)
        forget_marks(copy, viewers);
    rr_secrecy_in(copy)->veils = 1;
}

void rr_copy_view(RrGame *view, const RrGame *game, RrSides viewers)
{
    if (view == game)
        return;
    rr_game_copy(view, game);
    memcpy(view->players, game->players, sizeof view->players);
    view->asks_dice = game->asks_dice;
    rr_forget_secrets(view, viewers);
}
