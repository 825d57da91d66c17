/* Goes through the cells of a world, and keeps track of who has changed which inside `together`. */
#include "game/world.h"

#include "game/members.h"

#include <string.h>

const RrSecretField *rr_secret_field(const RrModule *module, int32_t family, int32_t field)
{
    for (int32_t i = 0; module->secrets != NULL && i < module->secrets->field_count; i++) {
        const RrSecretField *secret = &module->secrets->fields[i];
        if (secret->is_secret && secret->family == family && secret->field == field)
            return secret;
    }
    return NULL;
}

bool rr_is_secret_deck(const RrModule *module, int32_t family)
{
    for (int32_t i = 0; module->secrets != NULL && i < module->secrets->deck_count; i++) {
        if (module->secrets->decks[i].family == family)
            return module->secrets->decks[i].is_secret;
    }
    return false;
}

RrSide rr_owner_of(const RrGame *game, int32_t family, RrMember member)
{
    return family == RR_FAMILY_SIDE    ? member
           : family == RR_FAMILY_UNIT  ? game->side[member]
           : family == RR_FAMILY_GROUP ? rr_side_of_group(game, member)
                                       : RR_NONE;
}

int32_t rr_owner_count(const RrModule *module, int32_t family)
{
    const RrFamilyInfo *info = &module->families[family];
    return info->field_count == 0 ? 0 : family == RR_FAMILY_GAME ? 1 : info->count;
}

RrWorldCell rr_world_cell(const RrGame *game, int32_t family, RrMember member, int32_t field)
{
    const RrFieldInfo *info = &game->module->families[family].fields[field];
    return (RrWorldCell){.offset = rr_field_offset(info, member),
                         .size = info->size,
                         .owner = rr_owner_of(game, family, member),
                         .field = info,
                         .secret = rr_secret_field(game->module, family, field),
                         .unit = family == RR_FAMILY_UNIT ? member : RR_NONE};
}

static bool is_side_field(int32_t family, int32_t field)
{
    return family == RR_FAMILY_UNIT ? field == RR_FIELD_SIDE : family == RR_FAMILY_GROUP && field == 0;
}

void rr_visit_fields_of(RrGame *game, int32_t family, RrMember member, RrCellVisitor *visit, RrSides sides)
{
    for (int32_t i = 0; i < game->module->families[family].field_count; i++) {
        const RrWorldCell cell = rr_world_cell(game, family, member, i);
        if (!is_side_field(family, i))
            visit(game, &cell, sides);
    }
}

typedef struct {
    RrGame *game;
    RrCellFilter *filter;
    RrCellVisitor *visit;
    RrSides sides;
} Round;

static bool lets_through(const Round *round, size_t offset, size_t size)
{
    return round->filter == NULL || round->filter(round->game, offset, size, round->sides);
}

/* Mostly the filter turns down a field for all its owners at once. */
static void visit_field(const Round *round, int32_t family, int32_t field)
{
    const RrFieldInfo *info = &round->game->module->families[family].fields[field];
    const int32_t owners = rr_owner_count(round->game->module, family);
    if (is_side_field(family, field) || !lets_through(round, info->offset, (size_t)owners * info->size))
        return;
    for (RrMember member = 0; member < owners; member++) {
        if (!lets_through(round, rr_field_offset(info, member), info->size))
            continue;
        const RrWorldCell cell = rr_world_cell(round->game, family, member, field);
        round->visit(round->game, &cell, round->sides);
    }
}

static void visit_row(const Round *round, const RrDeckInfo *deck, size_t rows, int32_t row, RrSide owner)
{
    const RrModule *module = round->game->module;
    const RrWorldCell cell = {.offset = rr_row_offset(module, deck, rows, row),
                              .size = rr_row_offset(module, deck, 0, 1),
                              .owner = owner,
                              .unit = RR_NONE};
    if (lets_through(round, cell.offset, cell.size))
        round->visit(round->game, &cell, round->sides);
}

static void visit_cards(const Round *round, const RrDeckInfo *deck)
{
    for (int32_t pile = 0; pile < deck->pile_count; pile++) {
        const RrSide owner = pile == 0 ? RR_NONE : pile - 1;
        visit_row(round, deck, deck->piles, pile, owner);
        visit_row(round, deck, deck->face_down, pile, owner);
    }
    for (RrSide side = 0; deck->hands != 0 && side < round->game->module->families[RR_FAMILY_SIDE].count;
         side++)
        visit_row(round, deck, deck->hands, side, side);
}

void rr_visit_cells(RrGame *game, RrCellFilter *filter, RrCellVisitor *visit, RrSides sides)
{
    const RrModule *module = game->module;
    const Round round = {game, filter, visit, sides};
    for (int32_t family = 0; family < module->family_count; family++) {
        for (int32_t field = 0; field < module->families[family].field_count; field++)
            visit_field(&round, family, field);
    }
    for (int32_t i = 0; i < module->secrets->deck_count; i++)
        visit_cards(&round, &module->secrets->decks[i]);
}

/* ---- Standing ---- */

enum { PRESENCE_SETS = 4 };

static int32_t standing_sets(const RrModule *module)
{
    return PRESENCE_SETS + module->families[RR_FAMILY_GROUP].count + module->special_count;
}

static size_t standing_set(const RrModule *module, int32_t index)
{
    const RrLayout *layout = &module->layout;
    const size_t presences[PRESENCE_SETS] = {layout->in_play, layout->reserve, layout->removed,
                                             layout->departed};
    const size_t size = (size_t)module->set_words * sizeof(RrWord);
    const int32_t groups = module->families[RR_FAMILY_GROUP].count;
    if (index < PRESENCE_SETS)
        return presences[index];
    index -= PRESENCE_SETS;
    return index < groups ? layout->of_group + (size_t)index * size
                          : layout->specials + (size_t)(index - groups) * size;
}

static const RrWord *set_in(const void *world, size_t offset)
{
    return (const void *)((const char *)world + offset);
}

void rr_copy_standing(const RrModule *module, void *to, const void *from, RrUnit unit)
{
    for (int32_t i = 0; i < standing_sets(module); i++) {
        RrWord *set = (void *)((char *)to + standing_set(module, i));
        if (rr_words_have(set_in(from, standing_set(module, i)), unit))
            rr_words_add(set, unit);
        else
            rr_words_remove(set, unit);
    }
}

/* ---- Together ---- */

static bool has_changed(const RrGame *game, size_t offset, size_t size, RrSides unused)
{
    (void)unused;
    const void *before = rr_state_view(game, game->module->secrets->latest + offset);
    return memcmp(rr_state_view(game, offset), before, size) != 0;
}

static void mark_change(RrGame *game, const RrWorldCell *cell, RrSides waiting)
{
    *rr_mark_at(game, cell->offset) |= waiting != 0 ? waiting : rr_all_but(cell->owner);
}

static void mark_changes_of_standing(RrGame *game, const void *latest, RrSides waiting)
{
    const RrModule *module = game->module;
    for (int32_t i = 0; i < standing_sets(module); i++) {
        const RrWord *now = set_in(game->core, standing_set(module, i));
        const RrWord *before = set_in(latest, standing_set(module, i));
        for (int32_t word = 0; word < module->set_words; word++) {
            for (RrWord rest = now[word] ^ before[word]; rest != 0; rest &= rest - 1) {
                const RrUnit unit = word * 64 + rr_lowest_bit(rest);
                *rr_mark_at(game, rr_standing_offset(game, unit)) |=
                    waiting != 0 ? waiting : rr_all_but(game->side[unit]);
            }
        }
    }
}

void rr_mark_changes(RrGame *game)
{
    const RrSecrecy *secrecy = rr_secrecy(game);
    void *latest = rr_state_at(game, game->module->secrets->latest);
    if (secrecy->togethers == 0 || !has_changed(game, 0, rr_world_size(game), 0))
        return;
    rr_visit_cells(game, has_changed, mark_change, secrecy->waiting);
    mark_changes_of_standing(game, latest, secrecy->waiting);
    memcpy(latest, game->core, rr_world_size(game));
}
