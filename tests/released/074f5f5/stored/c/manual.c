#include "weehawken.h"

#include <stdio.h>

static int32_t next_face(void *context, const RrThrow *dice, bool is_reroll)
{
    const int32_t **faces = context;
    (void)dice, (void)is_reroll;
    return *(*faces)++;
}

int main(void)
{
    RrGame *game = rr_game_new(&weehawken_module);
    RrUnit firer = rr_recruit(game, WEEHAWKEN_TROOP_AIDE), target = rr_recruit(game, WEEHAWKEN_TROOP_LEADER);
    int32_t wounds = rr_find_field(&weehawken_module, RR_FAMILY_UNIT, "wounds");
    rr_set(game, RR_FAMILY_UNIT, target, wounds, (RrValue){.whole = 1});

    const int32_t *faces = (const int32_t[]){6, 3};
    rr_ask_for_dice(game, true);
    RrStatus status = weehawken_shoot(game, firer, target, 3 * RR_INCH, false, NULL);
    for (; status == RR_WAITING; status = rr_resume(game))
        rr_answer_dice(game, next_face, &faces);
    puts(rr_family(&weehawken_module, RR_FAMILY_OUTCOME)->members[rr_result(game).whole]);

    if (weehawken_shoot(game, firer, WEEHAWKEN_UNIT_BURR, 3 * RR_INCH, false, NULL) == RR_REFUSED)
        puts(rr_error(game)->message);
    rr_game_free(game);
    return 0;
}
