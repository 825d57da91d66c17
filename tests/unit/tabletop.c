#include "tabletop.h"

#include <string.h>

static const RrTerrainInfo terrains[TERRAIN_COUNT] = {
    [WOODS] = {.blocks_sight = true}, [FORD] = {.cancels = 1U << RIVER}, [RIDE] = {.cancels = 1U << WOODS}};

static RrHalves entering(RrGame *game, RrUnit unit, RrMember terrain)
{
    (void)game, (void)unit;
    if (terrain == RIVER)
        return RR_NONE;
    return terrain == WOODS ? 4 : 2;
}

static bool halting(RrGame *game, RrUnit unit, RrMember terrain)
{
    (void)game, (void)unit;
    return terrain != TOWN;
}

void tabletop_clear(Tabletop *table, RrGrid grid)
{
    rr_battlefield_free(table->game.battlefield);
    memset(table, 0, sizeof *table);
    TabletopState *state = &table->state;
    state->core.board = (RrSize){inches(36), inches(36)};
    for (RrUnit unit = 0; unit < TABLETOP_ROOM; unit++)
        state->at[unit].x = RR_NONE;
    table->module = (RrModule){.layout = {.reserve = offsetof(TabletopState, reserve),
                                          .departed = offsetof(TabletopState, departed)},
                               .set_words = TABLETOP_WORDS,
                               .families = table->families,
                               .grid = grid,
                               .areas = table->areas,
                               .terrains = terrains,
                               .entering = entering,
                               .halting = halting};
    table->game = (RrGame){.module = &table->module,
                           .core = &state->core,
                           .at = state->at,
                           .facing = state->facing,
                           .base = state->base,
                           .side = state->side,
                           .in_play = state->in_play,
                           .areas = state->areas};
}

RrUnit tabletop_unit(Tabletop *table, RrPoint at, RrAngle facing, RrSize base)
{
    RrUnit unit = table->unit_count++;
    table->families[RR_FAMILY_UNIT].count = table->unit_count;
    table->module.has_bases |= base.width > 0;
    table->state.at[unit] = at;
    table->state.facing[unit] = facing;
    table->state.base[unit] = base;
    table->state.side[unit] = unit % 2;
    table->state.in_play[unit / 64] |= (RrWord)1 << unit % 64;
    return unit;
}

RrMember tabletop_area(Tabletop *table, RrMember terrain, RrShape shape, RrLength radius, int32_t count,
                       const RrPoint *points)
{
    RrMember area = table->families[RR_FAMILY_AREA].count++;
    memcpy(table->corners[area], points, (size_t)count * sizeof *points);
    table->areas[area] = (RrAreaInfo){terrain, shape, radius, count, table->corners[area]};
    table->state.areas[area / 64] |= (RrWord)1 << area % 64;
    return area;
}

RrMember tabletop_circle(Tabletop *table, RrMember terrain, RrPoint centre, RrLength radius)
{
    return tabletop_area(table, terrain, RR_SHAPE_CIRCLE, radius, 1, &centre);
}

RrMember tabletop_rectangle(Tabletop *table, RrMember terrain, RrPoint low, RrPoint high)
{
    const RrPoint corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return tabletop_area(table, terrain, RR_SHAPE_POLYGON, 0, 4, corners);
}

RrGame *tabletop_game(Tabletop *table)
{
    rr_battlefield_free(table->game.battlefield);
    table->game.battlefield = rr_battlefield_new(&table->module);
    return &table->game;
}
