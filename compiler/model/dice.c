#include "model/dice.h"

#include <string.h>

const Member *symbol_called(const Family *faces, const char *key)
{
    for (size_t i = 0; faces != NULL && i < faces->members.count; i++) {
        if (strcmp(faces->members.items[i]->name.key, key) == 0)
            return faces->members.items[i];
    }
    return NULL;
}

bool has_shared_faces(const Family *faces)
{
    for (size_t i = 0; faces != NULL && faces->kind == FAMILY_FACES && i < faces->members.count; i++) {
        if (faces->members.items[i]->symbols.count > 0)
            return true;
    }
    return false;
}

bool has_no_total(const Expr *dice)
{
    return dice->die != NULL && dice->die->type.kind == RR_TYPE_MEMBER && dice->dice.score == NULL &&
           dice->type.kind == RR_TYPE_NUMBER;
}

bool is_one_die(const Expr *value)
{
    return value->kind == EXPR_DICE && value->dice.count->kind == EXPR_CONSTANT &&
           value->dice.count->constant.whole == 1;
}

size_t tally_count(const Variable *roll)
{
    return roll == NULL ? 0 : roll->wants_every_face ? (size_t)roll->most_sides : roll->tallies.count;
}

RrPattern tallied_faces(const Variable *roll, const Die *die, size_t place)
{
    if (roll->wants_every_face)
        return (RrPattern){(int32_t)place + 1, (int32_t)place + 1};
    if (roll->symbols.count == 0)
        return roll->tallies.items[place];
    const Member *const symbol =
        symbol_called(die != NULL ? die->type.family : NULL, roll->symbols.items[place]->name.key);
    return symbol != NULL ? (RrPattern){symbol->index, symbol->index} : (RrPattern){1, 0};
}

bool must_prove_countable(const Expr *dice)
{
    return dice->variable != NULL && dice->variable->most_sides > 0 && dice->die == NULL &&
           (dice->dice.sides == NULL || dice->dice.sides->kind != EXPR_CONSTANT);
}
