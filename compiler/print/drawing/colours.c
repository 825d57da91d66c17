/* Picks the sides' colours, all of them dark enough to carry white lettering. */
#include "print/drawing/colours.h"

#include "print/english/printout.h"

#include <string.h>

/* With the words in a side's name that ask for each. */
static const struct {
    const char *words, *code;
} palette[] = {{"blue blues", "#1f4e96"},
               {"red reds redcoats", "#b3261e"},
               {"green greens", "#23682f"},
               {"purple", "#6a3496"},
               {"orange", "#b45309"},
               {"brown", "#6d4526"},
               {"grey greys gray grays", "#555b63"},
               {"black", "#1c1c1c"},
               {"yellow gold", "#8a6d00"}};

enum { COLOURS = COUNT_OF(palette) };

static size_t colour_wished(Arena *arena, const char *wish)
{
    for (const char *word = name_key(arena, wish); *word != '\0'; word += strspn(word, " _-")) {
        const size_t length = strcspn(word, " _-");
        for (size_t colour = 0; colour < COLOURS; colour++) {
            if (is_among(word, length, palette[colour].words))
                return colour;
        }
        word += length;
    }
    return COLOURS;
}

/* Wishes are granted in order, and then the other sides take what is left. */
const char *pick_colour(Arena *arena, const char *const *wishes, RrSide count, RrSide side)
{
    bool is_taken[COLOURS + 1] = {[COLOURS] = true};
    size_t free_to_skip = 0;
    for (RrSide other = 0; other < count; other++) {
        const size_t wish = colour_wished(arena, wishes[other]);
        if (other == side && !is_taken[wish])
            return palette[wish].code;
        free_to_skip += other < side && is_taken[wish];
        is_taken[wish] = true;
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
