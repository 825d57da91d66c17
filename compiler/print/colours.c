/* Picks the sides' colours, all of them dark enough to carry white lettering. */
#include "print/colours.h"

#include <string.h>

static const struct {
    const char *name, *code;
} palette[] = {{"blue", "#1f4e96"},   {"red", "#b3261e"},    {"green", "#23682f"},
               {"purple", "#6a3496"}, {"orange", "#b45309"}, {"brown", "#6d4526"},
               {"grey", "#555b63"},   {"black", "#1c1c1c"},  {"yellow", "#8a6d00"}};

enum { COLOURS = sizeof palette / sizeof *palette };

static size_t colour_called(Arena *arena, const char *name)
{
    const char *const key = name_key(arena, name);
    size_t colour = 0;
    while (colour < COLOURS && strcmp(key, palette[colour].name) != 0)
        colour++;
    return colour;
}

const char *pick_colour(Arena *arena, const char *const *wishes, RrSide count, RrSide side)
{
    bool is_taken[COLOURS + 1] = {0};
    size_t free_to_skip = 0;
    for (RrSide other = 0; other < count; other++) {
        const size_t wish = colour_called(arena, wishes[other]);
        if (other == side && wish < COLOURS)
            return palette[wish].code;
        is_taken[wish] = true;
        free_to_skip += other < side && wish == COLOURS;
    }
    for (size_t colour = 0; colour < COLOURS; colour++) {
        if (!is_taken[colour] && free_to_skip-- == 0)
            return palette[colour].code;
    }
    return palette[(size_t)side % COLOURS].code;
}

const char *side_colour(Arena *arena, const Ruleset *rules, RrSide side)
{
    const Family *const sides = family_of(rules, RR_FAMILY_SIDE);
    const Field *const field = find_field(sides, "colour");
    const char **const wishes = NEW_ARRAY(arena, const char *, sides->members.count);
    RrSide count = 0;
    EACH (Member, member, sides->members) {
        if (member->is_spare)
            break;
        const Expr *const stated = field == NULL ? NULL : member->values[field->index];
        wishes[count++] =
            stated == NULL || is_none(stated) ? member->name.text : constant_text(arena, rules, stated);
    }
    return pick_colour(arena, wishes, count, side);
}
