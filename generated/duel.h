/* Duel. Ramrod made this from duel.rules; change that, and not this. */
#ifndef RAMROD_RULES_DUEL_H
#define RAMROD_RULES_DUEL_H

#include <ramrod.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const RrModule duel_module;

enum { DUEL_SIDE_BLUE, DUEL_SIDE_RED };
enum { DUEL_TERRAIN_WOODS };
enum { DUEL_TROOP_LEADER, DUEL_TROOP_AIDE };
enum { DUEL_WEAPON_PISTOL, DUEL_WEAPON_DAGGER };
enum { DUEL_BAND_SHORT, DUEL_BAND_STANDARD, DUEL_BAND_LONG, DUEL_BAND_CLOSE };
enum { DUEL_OUTCOME_FIRST_SIDE, DUEL_OUTCOME_SECOND_SIDE, DUEL_OUTCOME_TIE, DUEL_OUTCOME_MISS,
        DUEL_OUTCOME_FALLS_SHORT, DUEL_OUTCOME_KILLED, DUEL_OUTCOME_UNHARMED, DUEL_OUTCOME_FLED,
        DUEL_OUTCOME_WOUNDED };
enum { DUEL_ASPECT_FRONT, DUEL_ASPECT_FLANK, DUEL_ASPECT_REAR };
enum { DUEL_ACTIVATE_ORDER_RELOAD_IN_COVER, DUEL_ACTIVATE_ORDER_SHOOT_AND_COVER,
        DUEL_ACTIVATE_ORDER_MOVE_AND_SHOOT, DUEL_ACTIVATE_ORDER_MOVE_AND_COVER,
        DUEL_ACTIVATE_ORDER_MOVE_AND_RUN, DUEL_ACTIVATE_ORDER_MOVE_AND_ATTACK,
        DUEL_ACTIVATE_ORDER_RUN_AND_ATTACK };
enum { DUEL_STEP_HOLD, DUEL_STEP_ADVANCE, DUEL_STEP_WITHDRAW, DUEL_STEP_ATTACK, DUEL_STEP_SCREEN,
        DUEL_STEP_FOLLOW };

/* A parameter that has a default takes RR_DEFAULT. After RR_WAITING, the result comes from rr_result. */

/* Each side throws a D6, and the higher wins. */
RrStatus duel_roll_off(RrGame *game, RrMember *result);

/* At the start of each round, the sides roll off until one of them wins. */
RrStatus duel_initiative(RrGame *game, RrSide *result);

/* Whether a shot from this spot could hit at all. */
RrStatus duel_could_hit_from(RrGame *game, RrUnit firer, RrPoint spot, RrUnit target, RrFlag *result);

RrStatus duel_has_a_shot_from(RrGame *game, RrUnit firer, RrPoint spot, RrFlag *result);

RrStatus duel_closing_point(RrGame *game, RrUnit model, RrUnit enemy, RrLength allowance, RrPoint *result);

/* The enemy leader if he can be got at, and otherwise whoever is nearest. */
RrStatus duel_prey(RrGame *game, RrUnit model, RrUnit *result);

/* An aide flees at his own first wound. A leader dies of his second. */
RrStatus duel_wound(RrGame *game, RrUnit victim, RrMember *result);

/* A model that is hit, by ball or blade, rolls to see what happens. A 1 kills even an unwounded leader. */
RrStatus duel_injury(RrGame *game, RrUnit victim, RrMember *result);

/* A shot hits on 5 or more, and empties the pistol. A 6 is not always enough. */
RrStatus duel_shoot(RrGame *game, RrUnit firer, RrUnit target, RrLength range, RrFlag obstructed, RrMember *result);

/* The firer picks any enemy in range, seen or not. */
RrStatus duel_open_fire(RrGame *game, RrUnit firer);

/* A model moves up to its pace. It may stay where it is, and then has not moved. */
RrStatus duel_move(RrGame *game, RrUnit model, RrLength allowance);

/* A run adds a model's sprint to its pace. */
RrStatus duel_running_pace(RrGame *game, RrUnit model, RrLength *result);

/* A dagger hits on 4 or more. */
RrStatus duel_stab(RrGame *game, RrUnit attacker, RrUnit target, RrLength range, RrFlag charged, RrMember *result);

/* A charge is declared at an enemy that a run would bring within reach, and goes home on 4 or more. Otherwise the model covers half the gap and does not attack. */
RrStatus duel_charge(RrGame *game, RrUnit attacker, RrUnit target, RrMember *result);

/* A model takes one of seven orders. Cover is a stance, which lasts until it next acts. */
RrStatus duel_activate(RrGame *game, RrUnit model);

/* A model acts once a round. A side with nobody left to act loses the activation. */
RrStatus duel_take_turn(RrGame *game, RrSide player, RrNumber models);

/* The winner of the roll-off activates one model, the loser two, the winner two and the loser one. */
RrStatus duel_round(RrGame *game);

#ifdef __cplusplus
}
#endif

#endif
