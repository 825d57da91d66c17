/* Describes units, sides and areas from the module's own list of their fields. */
#include "play/unit_list.h"

#include "core/state.h"
#include "game/secrets.h"
#include "play/map.h"
#include "ramrod_battlefield.h"
#include "report/phrases.h"

#include <string.h>

enum { MOST_NAMED = 4 };

static void put_field(RrLine *line, const RrGame *game, const RrFieldInfo *field, RrValue value)
{
    rr_put(line, ", %s", field->type.kind == RR_TYPE_FLAG && !value.whole ? "not " : "");
    rr_put_words(line, field->name);
    if (field->type.kind != RR_TYPE_FLAG) {
        rr_put(line, " ");
        rr_put_spoken(line, game, field->type, value);
    }
}

void rr_put_field_value(RrLine *line, const RrGame *game, int32_t family, RrMember member, int32_t field)
{
    if (rr_is_unknown(game, family, member, field))
        rr_put(line, "?");
    else
        rr_put_spoken(line, game, game->module->families[family].fields[field].type,
                      rr_get(game, family, member, field));
}

/* A secret is always worth a mention, and whether it is as it started must not show. */
bool rr_is_as_usual(const RrGame *game, int32_t family, RrMember member, const RrFieldInfo *field)
{
    if (rr_secret_field(game->module, family, (int32_t)(field - game->module->families[family].fields)) !=
        NULL)
        return false;
    const size_t place = field->offset + (size_t)member * field->size;
    const char *usual = (const char *)game->module->start + place;
    if (field->by_troop != NULL) {
        const RrMember troop = rr_get(game, family, member, RR_FIELD_TROOP).whole;
        usual = (const char *)field->by_troop + rr_troop_row(game->module, troop) * field->size;
    }
    return memcmp(rr_state_view(game, place), usual, field->size) == 0;
}

static void put_unusual_fields(RrLine *line, const RrGame *game, int32_t family, RrMember member)
{
    const RrFamilyInfo *info = &game->module->families[family];
    for (int32_t i = family == RR_FAMILY_UNIT ? RR_BUILT_IN_FIELDS : 0; i < info->field_count; i++) {
        if (rr_is_unknown(game, family, member, i)) {
            rr_put(line, ", ");
            rr_put_words(line, info->fields[i].name);
            rr_put(line, " ?");
        } else if (!rr_is_as_usual(game, family, member, &info->fields[i])) {
            put_field(line, game, &info->fields[i], rr_get(game, family, member, i));
        }
    }
}

void rr_put_known_hand(RrLine *line, const RrGame *game, const RrDeckInfo *deck, RrSide holder)
{
    int32_t cards = 0;
    for (RrMember card = 0; card < game->module->families[deck->family].count; card++)
        cards += rr_hand_of(game, deck, holder)[card];
    if (cards > 0 && (rr_unaware_of_hand(game, deck->family, holder) & rr_viewers(game)) != 0)
        rr_put(line, "%d unseen", cards);
    else
        rr_put_hand(line, game, deck, holder);
}

static void put_hands(RrLine *line, const RrGame *game, RrSide side)
{
    const RrSecretsInfo *secrets = game->module->secrets;
    for (int32_t i = 0; secrets != NULL && i < secrets->deck_count; i++) {
        if (secrets->decks[i].hands == 0)
            continue;
        rr_put(line, ", ");
        rr_put_words(line, game->module->families[secrets->decks[i].family].name);
        rr_put(line, " hand (");
        rr_put_known_hand(line, game, &secrets->decks[i], side);
        rr_put(line, ")");
    }
}

void rr_show_own_secrets(RrScreen *screen, const RrGame *view)
{
    const RrSide side = view->request.side;
    const RrFamilyInfo *sides = &view->module->families[RR_FAMILY_SIDE];
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    if (rr_viewers(view) != 1 << side)
        return;
    for (int32_t i = 0; i < sides->field_count; i++) {
        if (rr_secret_field(view->module, RR_FAMILY_SIDE, i) != NULL)
            put_field(&line, view, &sides->fields[i], rr_get(view, RR_FAMILY_SIDE, side, i));
    }
    put_hands(&line, view, side);
    if (line.length > 0)
        rr_show(screen, RR_FAINT, "\nYours: %s", text + strlen(", "));
}

static void put_whereabouts(RrLine *line, const RrGame *game, RrUnit unit)
{
    static const char *const words[] = {[RR_UNUSED] = "not in this game",
                                        [RR_IN_RESERVE] = "in reserve",
                                        [RR_IN_PLAY] = "in play",
                                        [RR_REMOVED] = "removed",
                                        [RR_DEPARTED] = "has left"};
    if (rr_is_unseen(game, unit)) {
        rr_put(line, "hidden");
        return;
    }
    rr_put(line, "%s", rr_is_hidden(game, unit) ? "hidden " : "");
    if (rr_presence(game, unit) != RR_IN_PLAY || game->at[unit].x == RR_NONE) {
        rr_put(line, "%s", words[rr_presence(game, unit)]);
        return;
    }
    rr_put(line, "at ");
    rr_put_point(line, game, game->at[unit]);
    rr_put_terrain(line, game, game->at[unit]);
    if (game->base[unit].width != RR_NONE && game->base[unit].depth > 0) {
        rr_put(line, ", facing ");
        rr_put_facing(line, game->facing[unit]);
    }
}

static void show_summary(RrScreen *screen, const RrGame *game, RrUnit unit, bool with_fields)
{
    char text[RR_LINE_SIZE];
    rr_show(screen, rr_side_style(game->side[unit]), "  %-4s", rr_unit_tag(game, unit, text, sizeof text));
    RrLine line = rr_line(text, sizeof text);
    rr_put_member(&line, game, RR_FAMILY_UNIT, unit);
    rr_put(&line, ": ");
    const RrMember troop = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole;
    if (troop != RR_NONE) {
        rr_put_member(&line, game, RR_FAMILY_TROOP, troop);
        rr_put(&line, ", ");
    }
    put_whereabouts(&line, game, unit);
    if (with_fields && !rr_is_gone(game, unit) && !rr_is_unseen(game, unit))
        put_unusual_fields(&line, game, RR_FAMILY_UNIT, unit);
    rr_show(screen, rr_presence(game, unit) == RR_IN_PLAY ? RR_PLAIN : RR_FAINT, " %s\n", text);
}

void rr_show_units(RrScreen *screen, const RrGame *game)
{
    char text[RR_LINE_SIZE];
    RrLine line = rr_line(text, sizeof text);
    rr_put(&line, "Turn %d", rr_turn(game));
    if (game->module->last_turn != RR_NONE)
        rr_put(&line, " of %d", game->module->last_turn);
    put_unusual_fields(&line, game, RR_FAMILY_GAME, 0);
    rr_show(screen, RR_PLAIN, "%s\n", text);
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        line = rr_line(text, sizeof text);
        rr_put_member(&line, game, RR_FAMILY_SIDE, side);
        put_unusual_fields(&line, game, RR_FAMILY_SIDE, side);
        put_hands(&line, game, side);
        rr_show(screen, rr_side_style(side), "%s\n", text);
        for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
            if (game->side[unit] == side)
                show_summary(screen, game, unit, true);
        }
    }
}

void rr_show_unit(RrScreen *screen, const RrGame *game, RrUnit unit)
{
    const RrModule *module = game->module;
    const RrFamilyInfo *units = &module->families[RR_FAMILY_UNIT];
    show_summary(screen, game, unit, false);
    for (int32_t i = RR_BUILT_IN_FIELDS; i < units->field_count; i++) {
        char text[RR_LINE_SIZE];
        RrLine line = rr_line(text, sizeof text);
        rr_put_words(&line, units->fields[i].name);
        rr_put(&line, ": ");
        rr_put_field_value(&line, game, RR_FAMILY_UNIT, unit, i);
        rr_show(screen, RR_PLAIN, "       %s\n", text);
    }
    for (int32_t i = 0; i < module->special_count; i++) {
        if (rr_has_special(game, unit, i))
            rr_show(screen, RR_PLAIN, "       has %s\n", module->specials[i].name);
    }
}

static void put_heights(RrLine *line, const RrGame *game, RrMember area)
{
    const RrHeights *const heights = game->module->heights;
    if (heights != NULL && heights->areas[area].elevation > 0) {
        rr_put(line, ", elevation ");
        rr_put_height(line, game, heights->areas[area].elevation);
    }
    if (heights != NULL && heights->areas[area].height > 0) {
        rr_put(line, ", height ");
        rr_put_height(line, game, heights->areas[area].height);
    }
}

void rr_show_areas(RrScreen *screen, const RrGame *game)
{
    int32_t shown = 0;
    for (RrMember area = 0; area < game->module->families[RR_FAMILY_AREA].count; area++) {
        if (!rr_words_have(game->areas, area))
            continue;
        char text[RR_LINE_SIZE];
        RrLine line = rr_line(text, sizeof text);
        rr_put_member(&line, game, RR_FAMILY_AREA, area);
        rr_put(&line, ": ");
        if (game->module->areas[area].terrain != RR_NONE) {
            rr_put_member(&line, game, RR_FAMILY_TERRAIN, game->module->areas[area].terrain);
            rr_put(&line, ", ");
        }
        rr_put(&line, "round ");
        rr_put_point(&line, game, rr_area_centre(game, area));
        put_heights(&line, game, area);
        put_unusual_fields(&line, game, RR_FAMILY_AREA, area);
        rr_show(screen, RR_PLAIN, "  %s\n", text);
        shown++;
    }
    if (shown == 0)
        rr_show(screen, RR_PLAIN, "The table is bare.\n");
}

static int32_t count_units(const RrGame *game, RrSide side, RrPresence presence)
{
    int32_t count = 0;
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++)
        count += game->side[unit] == side && rr_presence(game, unit) == presence;
    return count;
}

static void put_fate(RrLine *line, const RrGame *game, RrSide side, RrPresence presence, const char *fate)
{
    const int32_t count = count_units(game, side, presence);
    if (count == 0)
        return;
    rr_put(line, ", %d %s", count, fate);
    const char *joint = " (";
    for (RrUnit unit = 0; count <= MOST_NAMED && unit < game->module->declared_units; unit++) {
        if (game->side[unit] == side && rr_presence(game, unit) == presence) {
            rr_put(line, "%s%s", joint, game->module->families[RR_FAMILY_UNIT].members[unit]);
            joint = ", ";
        }
    }
    rr_put(line, count <= MOST_NAMED ? ")" : "");
}

void rr_show_losses(RrScreen *screen, const RrGame *game)
{
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        char text[RR_LINE_SIZE];
        RrLine line = rr_line(text, sizeof text);
        put_fate(&line, game, side, RR_REMOVED, "lost");
        put_fate(&line, game, side, RR_DEPARTED, "left the table");
        rr_show(screen, rr_side_style(side), "  %s", game->module->families[RR_FAMILY_SIDE].members[side]);
        rr_show(screen, RR_PLAIN, ": %d still in play%s\n", count_units(game, side, RR_IN_PLAY), text);
    }
}
