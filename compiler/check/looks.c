/* What a terrain says of how it is drawn. */
#include "model/looks.h"
#include "check/checker.h"

#include <string.h>

bool check_look(Checker *k, const Member *member, const Node *entry)
{
    if (!is_look_entry(member, entry))
        return false;
    const Node *const word = entry->value;
    const bool is_word = word->kind == NODE_NAME && entry->extra == NULL && !has_flag(entry, FLAG_EACH_TURN);
    if (is_word &&
        (look_called(word->name.key) != LOOK_OTHER || strcmp(word->name.key, look_name(LOOK_OTHER)) == 0))
        return true;
    Text looks = {.arena = k->arena};
    for (Look look = 0; look != LOOK_COUNT; look++)
        text_format(&looks, "%s%s", look == 0 ? "the looks are: " : ", ", look_name(look));
    reject(k, word, text_string(&looks), "a map has no such look for a terrain");
    return true;
}
