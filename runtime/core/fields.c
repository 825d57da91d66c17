/* Reads fields by their descriptions. */
#include "core/state.h"

#include <string.h>

RrValue rr_get(const RrGame *game, int32_t family, RrMember member, int32_t field)
{
    const RrFieldInfo *info = rr_field_of(game, family, member, field);
    RrValue value = {.dice = {0}};
    if (info == NULL) {
        value.whole = RR_NONE;
    } else if (info->type.kind == RR_TYPE_SET) {
        const RrWord *words = rr_state_view(game, rr_field_offset(info, member));
        for (int32_t i = 0; i < game->module->set_words; i++)
            value.whole += rr_bit_count(words[i]);
    } else {
        memcpy(&value, rr_state_view(game, rr_field_offset(info, member)), info->size);
    }
    return value;
}

RrPresence rr_presence(const RrGame *game, RrUnit unit)
{
    const RrLayout *layout = &game->module->layout;
    if (!rr_is_member(game->module, RR_FAMILY_UNIT, unit))
        return RR_UNUSED;
    if (rr_words_have(game->in_play, unit))
        return RR_IN_PLAY;
    if (rr_words_have(rr_state_view(game, layout->removed), unit))
        return RR_REMOVED;
    if (rr_words_have(rr_state_view(game, layout->departed), unit))
        return RR_DEPARTED;
    return rr_words_have(rr_state_view(game, layout->reserve), unit) ? RR_IN_RESERVE : RR_UNUSED;
}
