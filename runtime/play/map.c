/* Samples the terrain on a grid of characters, and writes the units' tags over it. */
#include "play/map.h"

#include "base/extremes.h"
#include "core/state.h"
#include "ramrod_battlefield.h"
#include "report/phrases.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 24,
    MOST_COLUMNS = 120,
    MARGIN = 8,
    TAG_SIZE = 16,
    MOST_TERRAINS = 64,
    FURTHEST_NUDGE = 4,
    WIDEST_CELL = 5
};

typedef struct {
    char glyph[4];
    RrStyle style;
    bool is_tag;
} Cell;

typedef struct {
    const RrGame *game;
    int64_t west, south; /* Of the corner. */
    int64_t step_x, step_y;
    int32_t columns, rows;
    Cell *cells;
    char glyphs[MOST_TERRAINS]; /* Zero for a terrain that is not on the table. */
    bool shows_cells;
    int32_t hidden; /* Units for whose tags there was no room. */
} Map;

static char side_letter(const RrModule *module, RrSide side)
{
    const char *const *names = module->families[RR_FAMILY_SIDE].members;
    uint32_t used = 0;
    for (RrSide other = 0; other < module->declared_sides; other++) {
        const int letter = toupper((unsigned char)names[other][0]) - 'A';
        if (letter < 0 || letter > 'Z' - 'A' || (used >> letter & 1) != 0)
            return (char)('A' + side);
        used |= 1U << letter;
    }
    return (char)toupper((unsigned char)names[side][0]);
}

const char *rr_unit_tag(const RrGame *game, RrUnit unit, char *text, size_t size)
{
    const RrModule *module = game->module;
    const RrSide side =
        unit < module->declared_units ? rr_starting_member(module, unit, RR_FIELD_SIDE) : RR_NONE;
    int32_t place = 1;
    for (RrUnit other = 0; other < unit; other++)
        place += rr_starting_member(module, other, RR_FIELD_SIDE) == side;
    snprintf(text, size, "%c%" PRId32, side == RR_NONE ? '?' : side_letter(module, side), place);
    return text;
}

/* With no board, the map covers the units and a little more. */
static bool find_extent(Map *map, int64_t *width, int64_t *depth)
{
    const RrGame *game = map->game;
    *width = game->core->board.width;
    *depth = game->core->board.depth;
    if (*width != RR_NONE)
        return *width > 0 && *depth > 0;
    int64_t east = INT32_MIN;
    int64_t north = INT32_MIN;
    map->west = map->south = INT32_MAX;
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        if (!rr_is_on_table(game, unit))
            continue;
        const int64_t border = larger(game->module->grid.cell / 2, 3 * RR_INCH);
        map->west = smaller(map->west, game->at[unit].x - border);
        map->south = smaller(map->south, game->at[unit].y - border);
        east = larger(east, game->at[unit].x + border);
        north = larger(north, game->at[unit].y + border);
    }
    *width = east - map->west;
    *depth = north - map->south;
    return *width > 0;
}

/* Each cell takes a whole number of characters if there is room, and its centre is kept off their edges. */
static void fit_scale_to_grid(Map *map, int64_t width, int64_t depth, int64_t room)
{
    const RrGrid *grid = &map->game->module->grid;
    const int64_t pitch = rr_cell(grid, 2, 1).x - rr_cell(grid, 1, 1).x;
    const int64_t across = smaller(room * pitch / width, WIDEST_CELL);
    const int64_t down = grid->kind == RR_GRID_HEXES || depth <= (int64_t)grid->cell * MOST_ROWS / 2 ? 2 : 1;
    map->shows_cells = across >= 2 && pitch >= across && grid->cell >= down &&
                       depth * down <= (int64_t)grid->cell * 2 * MOST_ROWS;
    if (!map->shows_cells)
        return;
    map->step_x = pitch / across;
    map->step_y = grid->cell / down;
    map->west -= map->step_x / 4;
    map->south -= map->step_y / 4;
}

/* A character is about twice as high as it is wide. */
static bool choose_scale(Map *map, int32_t screen_width)
{
    int64_t width = 0;
    int64_t depth = 0;
    if (!find_extent(map, &width, &depth))
        return false;
    const int64_t room = smaller(MOST_COLUMNS, larger((int64_t)screen_width - MARGIN - 2, 20));
    map->step_x =
        larger(rr_divide_rounding(width, room, true), rr_divide_rounding(depth, 2 * MOST_ROWS, true));
    map->step_y = 2 * map->step_x;
    if (map->game->module->grid.kind != RR_GRID_NONE)
        fit_scale_to_grid(map, width, depth, room);
    map->columns = (int32_t)larger((width + map->step_x / 2) / map->step_x, 4);
    map->rows = (int32_t)larger((depth + map->step_y / 2) / map->step_y, 1);
    return true;
}

static RrLength on_the_scale(int64_t length)
{
    return (RrLength)larger(-RR_LARGEST, smaller(length, RR_LARGEST));
}

static RrPoint middle_of(const Map *map, int32_t column, int32_t row)
{
    return (RrPoint){on_the_scale(map->west + column * map->step_x + map->step_x / 2),
                     on_the_scale(map->south + row * map->step_y + map->step_y / 2)};
}

static bool has_terrain(const RrGame *game, RrMember area)
{
    return rr_words_have(game->areas, area) && game->module->areas[area].terrain != RR_NONE;
}

static void choose_glyphs(Map *map)
{
    const RrModule *module = map->game->module;
    const char *tall = "^#%&@";
    const char *long_and_thin = "~=-/\\";
    const char *flat = ":+*;'\"o!$x";
    for (RrMember area = 0; area < module->families[RR_FAMILY_AREA].count; area++) {
        const RrAreaInfo *info = &module->areas[area];
        if (!has_terrain(map->game, area) || map->glyphs[info->terrain] != '\0')
            continue;
        const char **supply = module->terrains[info->terrain].blocks_sight                    ? &tall
                              : info->shape == RR_SHAPE_PATH || info->shape == RR_SHAPE_SIDES ? &long_and_thin
                                                                                              : &flat;
        if (**supply == '\0')
            supply = &flat;
        map->glyphs[info->terrain] = **supply != '\0' ? *(*supply)++ : '?';
    }
}

/* A later area lies on top unless the earlier cancels it, and a stream shows however narrow it is. */
static RrMember terrain_at(const Map *map, RrPoint point)
{
    const RrGame *game = map->game;
    const RrModule *module = game->module;
    const RrSpot spot = {point, RR_NONE};
    RrMember top = RR_NONE;
    for (RrMember area = 0; area < module->families[RR_FAMILY_AREA].count; area++) {
        const RrAreaInfo *info = &module->areas[area];
        if (!has_terrain(game, area) ||
            (top != RR_NONE && (module->terrains[top].cancels >> info->terrain & 1) != 0))
            continue;
        const int64_t slack = info->shape == RR_SHAPE_PATH ? map->step_y / 2 - info->radius : 0;
        if (slack > 0 ? rr_distance_to_area(game, spot, area) <= slack : rr_in_area(game, spot, area))
            top = info->terrain;
    }
    return top;
}

static Cell *cell_at(const Map *map, int32_t column, int32_t row)
{
    return &map->cells[(size_t)row * (size_t)map->columns + (size_t)column];
}

/* Dots mark the centres of a grid's cells, and elsewhere only help the eye. */
static bool has_dot(const Map *map, int32_t column, int32_t row)
{
    if (!map->shows_cells)
        return column % 4 == 1 && row % 2 == 0;
    const RrPoint centre = rr_snap(&map->game->module->grid, middle_of(map, column, row));
    return rr_on_board(map->game, centre) && (centre.x - map->west) / map->step_x == column &&
           (centre.y - map->south) / map->step_y == row;
}

/* One character, half way between the two centres of each side. */
static void draw_sides(const Map *map, const RrAreaInfo *info)
{
    for (int32_t i = 1; i < info->point_count; i += 2) {
        const RrPoint a = info->points[i - 1], b = info->points[i];
        const int64_t column = (((int64_t)a.x + b.x) / 2 - map->west) / map->step_x;
        const int64_t row = (((int64_t)a.y + b.y) / 2 - map->south) / map->step_y;
        if (column >= 0 && column < map->columns && row >= 0 && row < map->rows)
            *cell_at(map, (int32_t)column, (int32_t)row) =
                (Cell){.glyph = {map->glyphs[info->terrain]}, .style = RR_GREEN};
    }
}

static void draw_ground(const Map *map)
{
    for (int32_t row = 0; row < map->rows; row++) {
        for (int32_t column = 0; column < map->columns; column++) {
            const RrPoint point = middle_of(map, column, row);
            const RrMember terrain = terrain_at(map, point);
            const RrUnit unit =
                map->game->module->grid.kind == RR_GRID_NONE ? rr_unit_at(map->game, point) : RR_NONE;
            Cell *cell = cell_at(map, column, row);
            if (unit != RR_NONE)
                *cell = (Cell){.glyph = "░", .style = rr_side_style(map->game->side[unit])};
            else if (terrain != RR_NONE)
                *cell = (Cell){.glyph = {map->glyphs[terrain]}, .style = RR_GREEN};
            else
                *cell = (Cell){.glyph = {has_dot(map, column, row) ? '.' : ' '}, .style = RR_FAINT};
        }
    }
    const RrModule *module = map->game->module;
    for (RrMember area = 0; area < module->families[RR_FAMILY_AREA].count; area++) {
        if (module->areas[area].shape == RR_SHAPE_SIDES && has_terrain(map->game, area))
            draw_sides(map, &module->areas[area]);
    }
}

static bool has_room(const Map *map, int32_t column, int32_t row, int32_t width)
{
    if (row < 0 || row >= map->rows || column < 0 || column + width > map->columns)
        return false;
    for (int32_t i = 0; i < width; i++) {
        if (cell_at(map, column + i, row)->is_tag)
            return false;
    }
    return true;
}

/* Moves a tag as little as it can to keep it clear of the others. */
static Cell *find_room(const Map *map, RrPoint at, int32_t width)
{
    const int32_t column = (int32_t)((at.x - map->west) / map->step_x) - width / 2;
    const int32_t row = (int32_t)((at.y - map->south) / map->step_y);
    for (int32_t nudge = 0; nudge <= FURTHEST_NUDGE; nudge++) {
        for (int32_t up = -nudge / 2; up <= nudge / 2; up++) {
            const int32_t across = nudge - 2 * abs(up);
            if (has_room(map, column + across, row + up, width))
                return cell_at(map, column + across, row + up);
            if (has_room(map, column - across, row + up, width))
                return cell_at(map, column - across, row + up);
        }
    }
    return NULL;
}

static void draw_unit(Map *map, RrUnit unit, bool is_marked)
{
    static const char arrows[][4] = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    const RrGame *game = map->game;
    char tag[TAG_SIZE];
    const int32_t letters = (int32_t)strlen(rr_unit_tag(game, unit, tag, sizeof tag));
    const bool has_front = game->base[unit].width != RR_NONE && game->base[unit].depth > 0;
    Cell *cell = find_room(map, game->at[unit], letters + has_front);
    map->hidden += cell == NULL;
    const RrStyle style = is_marked ? RR_MARKED : rr_side_style(game->side[unit]);
    for (int32_t i = 0; cell != NULL && i < letters + has_front; i++) {
        cell[i] = (Cell){.glyph = {tag[i]}, .style = style, .is_tag = true};
        if (i == letters)
            memcpy(cell[i].glyph, arrows[(game->facing[unit] % 360 + 360 + 22) / 45 % 8], sizeof cell->glyph);
    }
}

static RrLength ruler_unit(const RrModule *module)
{
    return module->grid.kind != RR_GRID_NONE ? module->grid.cell
           : module->is_metric               ? RR_CENTIMETRE
                                             : RR_INCH;
}

/* The number on the ruler beside the stretch from `start`, or RR_NONE. On a grid, that of a column or row. */
static int32_t ruler_mark(const Map *map, int64_t start, int64_t step, bool is_across)
{
    static const int32_t intervals[] = {1, 2, 3, 6, 12, 24, 48, 120, 1200, 120000};
    static const int32_t metric_intervals[] = {1, 2, 5, 10, 20, 50, 100, 500, 5000, 500000};
    const RrModule *module = map->game->module;
    const bool has_grid = module->grid.kind != RR_GRID_NONE;
    int64_t unit = ruler_unit(module);
    int64_t zero = 0;
    if (has_grid) {
        const RrPoint first = rr_cell(&module->grid, 1, 1);
        unit = is_across ? rr_cell(&module->grid, 2, 1).x - first.x : unit;
        zero = (is_across ? first.x : first.y) - unit;
    }
    const int32_t *interval = has_grid || module->is_metric ? metric_intervals : intervals;
    while (*interval * unit < map->step_x * (has_grid ? 3 : 6))
        interval++;
    const int64_t mark = rr_divide_rounding(start - zero, *interval * unit, true) * *interval;
    return zero + mark * unit < start + step ? (int32_t)mark : RR_NONE;
}

static void show_edge(RrScreen *screen, const Map *map)
{
    rr_show(screen, RR_FAINT, "%*s+", MARGIN - 2, "");
    for (int32_t column = 0; column < map->columns; column++)
        rr_show(screen, RR_FAINT, "-");
    rr_show(screen, RR_FAINT, "+\n");
}

static void show_grid(RrScreen *screen, const Map *map)
{
    show_edge(screen, map);
    for (int32_t row = map->rows; row-- > 0;) {
        const int32_t mark = ruler_mark(map, map->south + row * map->step_y, map->step_y, false);
        if (mark == RR_NONE)
            rr_show(screen, RR_FAINT, "%*s|", MARGIN - 2, "");
        else
            rr_show(screen, RR_FAINT, "%*" PRId32 " |", MARGIN - 3, mark);
        for (int32_t column = 0; column < map->columns; column++)
            rr_show(screen, cell_at(map, column, row)->style, "%s", cell_at(map, column, row)->glyph);
        rr_show(screen, RR_FAINT, "|\n");
    }
    show_edge(screen, map);
    char ruler[MOST_COLUMNS + 2 * TAG_SIZE];
    RrLine line = rr_line(ruler, sizeof ruler);
    for (int32_t column = 0; column < map->columns; column++) {
        const int32_t mark = ruler_mark(map, map->west + column * map->step_x, map->step_x, true);
        if (mark != RR_NONE && (size_t)column >= line.length)
            rr_put(&line, "%*s%" PRId32, column - (int)line.length, "", mark);
    }
    rr_show(screen, RR_FAINT, "%*s%s\n", MARGIN - 1, "", ruler);
}

static void show_key(RrScreen *screen, const Map *map)
{
    const RrModule *module = map->game->module;
    const char *measure = module->grid.kind != RR_GRID_NONE ? "columns and rows"
                          : module->is_metric               ? "cm"
                                                            : "inches";
    rr_show(screen, RR_FAINT, "%*sin %s, north at the top", MARGIN - 1, "", measure);
    for (RrMember terrain = 0; terrain < MOST_TERRAINS; terrain++) {
        if (map->glyphs[terrain] == '\0')
            continue;
        rr_show(screen, RR_GREEN, "   %c", map->glyphs[terrain]);
        rr_show(screen, RR_FAINT, " %s", module->families[RR_FAMILY_TERRAIN].members[terrain]);
    }
    if (map->hidden > 0)
        rr_show(screen, RR_FAINT, "   (%" PRId32 " more in the crowd; type units)", map->hidden);
    rr_show(screen, RR_PLAIN, "\n");
}

void rr_show_map(RrScreen *screen, const RrGame *game, RrUnit marked)
{
    Map map = {.game = game};
    if (!choose_scale(&map, screen->width))
        return;
    map.cells = NEW_ARRAY(screen->text.arena, Cell, (size_t)map.columns * (size_t)map.rows);
    choose_glyphs(&map);
    draw_ground(&map);
    if (marked != RR_NONE && rr_is_on_table(game, marked))
        draw_unit(&map, marked, true);
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        if (unit != marked && rr_is_on_table(game, unit))
            draw_unit(&map, unit, false);
    }
    rr_show(screen, RR_PLAIN, "\n");
    show_grid(screen, &map);
    show_key(screen, &map);
}
