#include "model/looks.h"

#include <string.h>

enum { MOST_WORDS = 12 };

static const char *const WORDS[LOOK_COUNT][MOST_WORDS] = {
    [LOOK_LAND] = {"land", "island", "coast", "shore", "grass", "plain", "meadow"},
    [LOOK_HILL] = {"hill", "ridge", "slope", "knoll", "height", "mountain", "high ground", "high_ground"},
    [LOOK_FIELD] = {"field", "crop", "cornfield", "farmland", "vineyard"},
    [LOOK_SAND] = {"sand", "dune", "desert", "beach", "shoal"},
    [LOOK_SCRUB] = {"scrub", "brush", "bush", "heath", "rough", "thicket"},
    [LOOK_MARSH] = {"marsh", "swamp", "bog", "fen", "mud"},
    [LOOK_ROCKS] = {"rocks", "rock", "boulder", "crag", "cliff", "reef", "rubble"},
    [LOOK_WOODS] = {"woods", "wood", "woodland", "forest", "tree", "jungle", "orchard", "copse"},
    [LOOK_OTHER] = {"other"},
    [LOOK_WATER] = {"water", "river", "stream", "lake", "sea", "ocean", "creek", "pond", "canal", "brook"},
    [LOOK_ROAD] = {"road", "track", "lane", "path", "street", "trail"},
    [LOOK_TOWN] = {"town", "village", "building", "house", "farm", "church", "fort", "city", "ruin"},
    [LOOK_WALL] = {"wall", "hedge", "fence", "trench", "earthwork", "redoubt", "palisade", "barricade",
                   "fortification"},
    [LOOK_FORD] = {"ford", "shallow"},
    [LOOK_BRIDGE] = {"bridge"}};

const char *look_name(Look look)
{
    return WORDS[look][0];
}

Look look_called(const char *key)
{
    for (Look look = 0; look != LOOK_COUNT; look++) {
        for (const char *const *word = WORDS[look]; *word != NULL; word++) {
            const char *rest = key;
            if (skip_prefix(&rest, *word) &&
                (*rest == '\0' || strcmp(rest, "s") == 0 || strcmp(rest, "es") == 0))
                return look;
        }
    }
    return LOOK_OTHER;
}

bool is_look_entry(const Member *member, const Node *entry)
{
    return member->family->index == RR_FAMILY_TERRAIN && entry->kind == NODE_FIELD &&
           strcmp(entry->name.key, "look") == 0 && find_field(member->family, "look") == NULL;
}

Look look_of(const Member *terrain)
{
    const char *key = terrain->name.key;
    EACH (const Node, entry, terrain->node->items) {
        if (is_look_entry(terrain, entry) && entry->value->kind == NODE_NAME)
            key = entry->value->name.key;
    }
    return look_called(key);
}
