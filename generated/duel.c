/* Duel. Ramrod made this from duel.rules; change that, and not this. */
#define RR_SET_WORDS 1
#define RR_POINTS_ONLY 1
#include "ramrod_generated.h"

enum { Side_blue, Side_red };
enum { Terrain_woods };
enum { Troop_leader, Troop_aide };
enum { Weapon_pistol, Weapon_dagger };
enum { Band_short, Band_standard, Band_long, Band_close };
enum { Outcome_first_side, Outcome_second_side, Outcome_tie, Outcome_miss, Outcome_falls_short,
        Outcome_killed, Outcome_unharmed, Outcome_fled, Outcome_wounded };
enum { Aspect_front, Aspect_flank, Aspect_rear };
enum { Activate_order_reload_in_cover, Activate_order_shoot_and_cover, Activate_order_move_and_shoot,
        Activate_order_move_and_cover, Activate_order_move_and_run, Activate_order_move_and_attack,
        Activate_order_run_and_attack };
enum { Step_hold, Step_advance, Step_withdraw, Step_attack, Step_screen, Step_follow };

typedef struct {
    RrCore core;
    RrSet in_play, reserve, removed, departed;
    RrSet sides, groups, areas;
    RrSet of_side[2], of_group[1], specials[1];
    struct {
        RrPoint at[8];
        RrAngle facing[8];
        RrSize base[8];
        RrSide side[8];
        RrMember group[8];
        RrMember troop[8];
        RrMember firearm[8];
        RrMember blade[8];
        RrLength pace[8];
        RrLength sprint[8];
        RrFlag loaded[8];
        RrNumber wounds[8];
        RrFlag in_cover[8];
        RrFlag moved[8];
        RrFlag activated[8];
    } unit;
    struct {
        RrSide side[1];
    } group;
    struct {
        RrFlag moved[8];
        RrFlag activated[8];
    } starting;
    int32_t stack[25];
} State;

static const State start = {
    .core = {.turn = 1, .board = {RR_NONE, 0}},
    .in_play = {{0}},
    .sides = {{0x3}},
    .groups = {{0}},
    .areas = {{0}},
    .of_side = {{{0}}, {{0}}},
    .unit = {
        .at = {{RR_NONE, 0}, {RR_NONE, 0}, {RR_NONE, 0}, {RR_NONE, 0}},
        .facing = {0, 0, 0, 0},
        .base = {{0, 0}, {0, 0}, {0, 0}, {0, 0}},
        .side = {RR_NONE, RR_NONE, RR_NONE, RR_NONE},
        .group = {RR_NONE, RR_NONE, RR_NONE, RR_NONE},
        .troop = {RR_NONE, RR_NONE, RR_NONE, RR_NONE},
        .firearm = {Weapon_pistol, Weapon_pistol, Weapon_pistol, Weapon_pistol},
        .blade = {Weapon_dagger, Weapon_dagger, Weapon_dagger, Weapon_dagger},
        .pace = {4 * RR_INCH, 4 * RR_INCH, 4 * RR_INCH, 4 * RR_INCH},
        .sprint = {2 * RR_INCH, 2 * RR_INCH, 2 * RR_INCH, 2 * RR_INCH},
        .loaded = {true, true, true, true},
        .wounds = {0, 0, 0, 0},
        .in_cover = {false, false, false, false},
        .moved = {false, false, false, false},
        .activated = {false, false, false, false},
    },
    .group = {
        .side = {RR_NONE},
    },
    .starting = {
        .moved = {false, false, false, false},
        .activated = {false, false, false, false},
    },
};

RR_CONSTANT struct {
    RrPoint at[3];
    RrAngle facing[3];
    RrSize base[3];
    RrSide side[3];
    RrMember group[3];
    RrMember troop[3];
    RrMember firearm[3];
    RrMember blade[3];
    RrLength pace[3];
    RrLength sprint[3];
    RrFlag loaded[3];
    RrNumber wounds[3];
    RrFlag in_cover[3];
    RrFlag moved[3];
    RrFlag activated[3];
} troops_by_field = {
    .at = {{RR_NONE, 0}, {RR_NONE, 0}, {RR_NONE, 0}},
    .facing = {0, 0, 0},
    .base = {{0, 0}, {0, 0}, {0, 0}},
    .side = {RR_NONE, RR_NONE, RR_NONE},
    .group = {RR_NONE, RR_NONE, RR_NONE},
    .troop = {Troop_leader, Troop_aide, RR_NONE},
    .firearm = {Weapon_pistol, Weapon_pistol, Weapon_pistol},
    .blade = {Weapon_dagger, Weapon_dagger, Weapon_dagger},
    .pace = {4 * RR_INCH, 4 * RR_INCH, 4 * RR_INCH},
    .sprint = {2 * RR_INCH, 2 * RR_INCH, 2 * RR_INCH},
    .loaded = {true, true, true},
    .wounds = {0, 0, 0},
    .in_cover = {false, false, false},
    .moved = {false, false, false},
    .activated = {false, false, false},
};

RR_CONSTANT RrMember troop_parents[] = {RR_NONE, RR_NONE, RR_NONE};

RR_CONSTANT struct {
    RrFlag impassable[1];
    RrFlag blocks_sight[1];
    RrHalves cost[1];
    RrSet cancels[1];
} terrain_fields = {
    .impassable = {false},
    .blocks_sight = {true},
    .cost = {2},
    .cancels = {{{0}}},
};

RR_CONSTANT struct {
    RrPattern short_[2];
    RrPattern standard[2];
    RrPattern long_[2];
    RrPattern close[2];
} weapon_fields = {
    .short_ = {{-RR_LARGEST, 4 * RR_INCH}, {RR_NONE, 0}},
    .standard = {{-RR_LARGEST, 6 * RR_INCH}, {RR_NONE, 0}},
    .long_ = {{-RR_LARGEST, 9 * RR_INCH}, {RR_NONE, 0}},
    .close = {{RR_NONE, 0}, {-RR_LARGEST, 1 * RR_INCH}},
};

static const RrAreaInfo areas[] = {
    {0},
};

#include "ramrod_state.h"

RR_PRIVATE RrSet winners(RR_GAME, bool announces);
RR_PRIVATE RrNumber points_of(RR_GAME, RrSide side, bool announces);
RR_PRIVATE int32_t unmet_need_of_charge(RR_GAME, RrUnit attacker, RrUnit target);
RR_PRIVATE int32_t unmet_need_of_stab(RR_GAME, RrUnit attacker, RrUnit target, RrLength range, RrFlag charged);
RR_PRIVATE int32_t unmet_need_of_entering(RR_GAME, RrUnit unit, RrMember terrain);
RR_PRIVATE int32_t unmet_need_of_shoot(RR_GAME, RrUnit firer, RrUnit target, RrLength range, RrFlag obstructed);
RR_PRIVATE RrMember band_of(RR_GAME, RR_SPARE RrMember weapon, RR_SPARE RrLength range, RR_SPARE RrUnit bearer);
RR_PRIVATE RrLength reach_of(RR_GAME, RR_SPARE RrMember weapon, RR_SPARE RrUnit bearer);
RR_PRIVATE void lapse(RR_GAME);

/* Each side throws a D6, and the higher wins. */
#line 66 "rules/duel.rules"
RR_PRIVATE RrMember run_roll_off(RR_GAME)
{
    RR_RESUME(RR_AT(1) RR_AT(2));
    if (RR_LOGGING(g)) rr_send_call(g, 0, NULL);
#line 67
    RrNumber thrown = rr_roll(g, 1, 6, 1);
    RR_AWAIT(1, , RR_NONE, thrown = g->thrown.total);
    RrNumber first_throw = thrown;
    rr_note(g, RR_EVENT_VALUE, 2, first_throw);
#line 68
    RrNumber thrown_2 = rr_roll(g, 1, 6, 3);
    RR_AWAIT(2, RR_KEEP(first_throw), RR_NONE, thrown_2 = g->thrown.total);
    RrNumber second_throw = thrown_2;
    rr_note(g, RR_EVENT_VALUE, 4, second_throw);
#line 69
    if (first_throw > second_throw) {
        return rr_giving(g, 0, Outcome_first_side);
    }
#line 70
    if (second_throw > first_throw) {
        return rr_giving(g, 0, Outcome_second_side);
    }
#line 71
    return rr_giving(g, 0, Outcome_tie);
}

/* At the start of each round, the sides roll off until one of them wins. */
#line 55 "rules/duel.rules"
RR_PRIVATE RrSide run_initiative(RR_GAME)
{
    RR_RESUME(RR_AT(1));
    if (RR_LOGGING(g)) rr_send_call(g, 1, NULL);
#line 56
    for (;;) {
        rr_step(g, 1, 5);
#line 57
        RrMember roll_off_result = run_roll_off(g);
        RR_AWAIT_CALL(1, , RR_NONE, roll_off_result = run_roll_off(g));
        RrMember subject = roll_off_result;
        if (subject == Outcome_first_side) {
#line 58
            return rr_giving(g, 1, rr_first(S->sides));
        } else if (subject == Outcome_second_side) {
#line 59
            return rr_giving(g, 1, rr_first(rr_without(S->sides, rr_some_found(g, rr_first(S->sides), 6))));
        } else if (subject == Outcome_tie) {
#line 60
            if (RR_LOGGING(g)) {
                rr_say(g, 7, NULL, NULL);
            }
        } else {
            rr_fail(g, RR_ERROR_NO_ROW, 8, subject);
        }
    }
    return rr_giving(g, 1, RR_NONE);
}

/* Whether a shot from this spot could hit at all. */
#line 220 "rules/duel.rules"
RR_PRIVATE RrFlag run_could_hit_from(RR_GAME, RrUnit firer, RrPoint spot, RrUnit target)
{
#line 221
    RrMember band = band_of(g, S->unit.firearm[firer], rr_distance(g, rr_point_spot(rr_some_point(g, spot, 9)), rr_unit_spot(g, target, 10)), RR_DEFAULT);
#line 222
    RrNumber bonus = 0;
    RrAdjustment modifiers = RR_UNADJUSTED;
#line 223
    /* Short range */
    if (band == Band_short) {
        rr_plus(g, &modifiers, 1, 11);
    }
#line 224
    /* Did not move */
    if (rr_same_point(spot, S->unit.at[rr_placed(g, firer, 12)]) && !S->unit.moved[firer]) {
        rr_plus(g, &modifiers, 1, 13);
    }
#line 225
    /* Long range */
    if (band == Band_long) {
        rr_minus(g, &modifiers, 1, 14);
    }
#line 226
    /* Target in cover */
    if (S->unit.in_cover[target]) {
        rr_minus(g, &modifiers, 1, 15);
    }
    bonus = rr_adjusted(g, &modifiers, bonus, 16);
    rr_note(g, RR_EVENT_VALUE, 16, bonus);
#line 228
    return !(band == RR_NONE) && (bonus >= 0 || (bonus == -1 && rr_sees(g, rr_point_spot(rr_some_point(g, spot, 17)), rr_unit_spot(g, target, 18))));
}

#line 231 "rules/duel.rules"
RR_PRIVATE RrFlag run_has_a_shot_from(RR_GAME, RrUnit firer, RrPoint spot)
{
    RrFlag any = false;
    RrSet rest = rr_enemies_of(g, rr_side_of(g, firer, 19));
    while (rr_any_left(&rest)) {
        RrUnit u = rr_take(&rest);
        if (!run_could_hit_from(g, firer, spot, u)) continue;
        any = true;
        break;
    }
    return any;
}

#line 214 "rules/duel.rules"
RR_PRIVATE RrPoint run_closing_point(RR_GAME, RrUnit model, RrUnit enemy, RrLength allowance)
{
#line 215
    RrLength gap = rr_max(rr_subtract(g, rr_distance(g, rr_unit_spot(g, model, 20), rr_unit_spot(g, rr_some(g, enemy, 21), 21)), 12700, 22), 0);
#line 216
    return rr_step_toward(g, rr_unit_spot(g, model, 23), rr_unit_spot(g, rr_some(g, enemy, 24), 24), rr_min(allowance, gap));
}

/* The enemy leader if he can be got at, and otherwise whoever is nearest. */
#line 209 "rules/duel.rules"
RR_PRIVATE RrUnit run_prey(RR_GAME, RrUnit model)
{
#line 210
    RrSet rest = rr_enemies_of(g, rr_side_of(g, model, 25));
    while (rr_any_left(&rest)) {
        RrUnit enemy = rr_take(&rest);
        if (!(S->unit.troop[enemy] == Troop_leader && rr_reaches(g, rr_unit_spot(g, model, 26), rr_unit_spot(g, enemy, 27), 8 * RR_INCH))) continue;
        return enemy;
    }
#line 211
    return rr_nearest_of(g, rr_unit_spot(g, model, 28), rr_enemies_of(g, rr_side_of(g, model, 29)));
}

#line 31 "(built in)"
RR_PRIVATE void run_removal(RR_GAME, RrUnit unit)
{
    rr_destroy(g, unit, 30);
}

/* An aide flees at his own first wound. A leader dies of his second. */
#line 199 "rules/duel.rules"
RR_PRIVATE RrMember run_wound(RR_GAME, RrUnit victim)
{
    if (RR_LOGGING(g)) rr_send_call(g, 7, (RrValue[]){{.whole = victim}});
#line 200
    rr_store(g, &S->unit.wounds[victim], rr_add(g, S->unit.wounds[victim], 1, 31), RR_FAMILY_UNIT, victim, 11, 31);
#line 201
    if (S->unit.troop[victim] == Troop_aide) {
        rr_depart(g, victim, 32); if (S->core.playing) rr_end_if_won(g, winners(g, true));
        return rr_giving(g, 7, Outcome_fled);
    }
#line 202
    if (rr_fits(S->unit.wounds[victim], (RrPattern){2, RR_LARGEST})) {
        if (!rr_contains(S->removed, victim)) {
            run_removal(g, victim);
            if (S->core.playing) rr_end_if_won(g, winners(g, true));
        }
        return rr_giving(g, 7, Outcome_killed);
    }
#line 203
    return rr_giving(g, 7, Outcome_wounded);
}

/* A model that is hit, by ball or blade, rolls to see what happens. A 1 kills even an unwounded leader. */
#line 192 "rules/duel.rules"
RR_PRIVATE RrMember run_injury(RR_GAME, RrUnit victim)
{
    RR_RESUME(RR_AT(1));
    if (RR_LOGGING(g)) rr_send_call(g, 8, (RrValue[]){{.whole = victim}});
    RrNumber thrown = rr_roll(g, 1, 6, 33);
    RR_AWAIT(1, RR_KEEP(victim), RR_NONE, thrown = g->thrown.total);
    RrNumber roll = thrown;
    rr_note(g, RR_EVENT_VALUE, 34, roll);
    if (roll == 1) {
        RR_TOOK_EFFECT(0);
        rr_note(g, RR_EVENT_SITE, 35, 0);
#line 193
        if (!rr_contains(S->removed, victim)) {
            run_removal(g, victim);
            if (S->core.playing) rr_end_if_won(g, winners(g, true));
        }
        return rr_giving(g, 8, Outcome_killed);
    } else if (rr_fits(roll, (RrPattern){2, 4})) {
        RR_TOOK_EFFECT(1);
        rr_note(g, RR_EVENT_SITE, 36, 0);
#line 194
        RrMember wound_result = run_wound(g, victim);
        return rr_giving(g, 8, wound_result);
    } else if (rr_fits(roll, (RrPattern){5, 6})) {
        RR_TOOK_EFFECT(2);
        rr_note(g, RR_EVENT_SITE, 37, 0);
#line 195
        return rr_giving(g, 8, Outcome_unharmed);
    } else {
        rr_fail(g, RR_ERROR_NO_ROW, 38, roll);
    }
    return rr_giving(g, 8, RR_NONE);
}

/* A shot hits on 5 or more, and empties the pistol. A 6 is not always enough. */
#line 145 "rules/duel.rules"
RR_PRIVATE RrMember run_shoot(RR_GAME, RrUnit firer, RrUnit target, RrLength range, RrFlag obstructed, RR_CALLER)
{
    RR_RESUME(RR_AT(1) RR_AT(2));
    if (range == RR_DEFAULT) {
        range = rr_distance(g, rr_unit_spot(g, firer, 39), rr_unit_spot(g, target, 40));
    }
    if (obstructed == RR_DEFAULT) {
        obstructed = !rr_sees(g, rr_unit_spot(g, firer, 41), rr_unit_spot(g, target, 42));
    }
    if (RR_LOGGING(g)) rr_send_call(g, 9, (RrValue[]){{.whole = firer}, {.whole = target}, {.whole = range}, {.whole = obstructed}});
#line 147
    RrMember band = band_of(g, S->unit.firearm[firer], range, RR_DEFAULT);
#line 148
    if (!S->unit.loaded[firer]) rr_unmet(g, 43, caller);
#line 149
    if (band == RR_NONE) rr_unmet(g, 44, caller);
#line 150
    RrNumber thrown = rr_roll(g, 1, 6, 45);
    RR_AWAIT(1, RR_KEEP(firer) RR_KEEP(target) RR_KEEP(obstructed) RR_KEEP(band), RR_NONE, thrown = g->thrown.total);
    RrNumber to_hit = thrown;
    RrAdjustment modifiers = RR_UNADJUSTED;
#line 151
    /* Short range */
    if (band == Band_short) {
        rr_plus(g, &modifiers, 1, 46);
    }
#line 152
    /* Did not move */
    if (!S->unit.moved[firer]) {
        rr_plus(g, &modifiers, 1, 47);
    }
#line 153
    /* Long range */
    if (band == Band_long) {
        rr_minus(g, &modifiers, 1, 48);
    }
#line 154
    /* Target in cover */
    if (S->unit.in_cover[target]) {
        rr_minus(g, &modifiers, 1, 49);
    }
#line 155
    /* No clear sight */
    if (obstructed) {
        rr_minus(g, &modifiers, 1, 50);
    }
    to_hit = rr_adjusted(g, &modifiers, to_hit, 51);
    rr_note(g, RR_EVENT_VALUE, 51, to_hit);
#line 157
    rr_store(g, &S->unit.loaded[firer], false, RR_FAMILY_UNIT, firer, 10, 52);
#line 158
    if (rr_fits(to_hit, (RrPattern){5, RR_LARGEST})) {
        RrMember injury_result = run_injury(g, target);
        RR_AWAIT_CALL(2, , RR_NONE, injury_result = run_injury(g, 0));
        return rr_giving(g, 9, injury_result);
    }
#line 159
    return rr_giving(g, 9, Outcome_miss);
}

/* The firer picks any enemy in range, seen or not. */
#line 140 "rules/duel.rules"
RR_PRIVATE void run_open_fire(RR_GAME, RrUnit firer)
{
    RR_RESUME(RR_AT(1) RR_AT(2));
    if (RR_LOGGING(g)) rr_send_call(g, 10, (RrValue[]){{.whole = firer}});
#line 141
    RrSide chooser = rr_side_of(g, firer, 54);
    RrSet source = rr_enemies_of(g, rr_side_of(g, firer, 55));
    RR_ASK(1);
    RrChoice choice = rr_begin_choice(g, chooser, false, 53, firer, false);
    RrSet rest = source;
    while (rr_any_left(&rest)) {
        RrUnit target = rr_take(&rest);
        if (!(unmet_need_of_shoot(g, firer, target, RR_DEFAULT, RR_DEFAULT) == 0)) continue;
        RrNumber score = 0;
        /* Hunt the leader */
        if (choice.tactics == 0) {
#line 247
            RrNumber worth = 0;
            RrAdjustment modifiers = RR_UNADJUSTED;
#line 248
            /* Could hit */
            if (run_could_hit_from(g, firer, S->unit.at[rr_placed(g, firer, 56)], target)) {
                rr_plus(g, &modifiers, 2, 57);
            }
#line 249
            /* Leader */
            if (S->unit.troop[target] == Troop_leader) {
                rr_plus(g, &modifiers, 1, 58);
            }
            worth = rr_adjusted(g, &modifiers, worth, 59);
            score = worth;
        }
        rr_offer_member(g, &choice, target, score);
    }
    RrUnit chosen_target = rr_decide_member(g, &choice, firer, 53);
    RR_AWAIT_CHOICE(1, RR_KEEP(firer) RR_KEEP(chooser) RR_KEEP_ALL_OF(source), );
    if (chosen_target != RR_NONE) {
#line 141
        RrMember shoot_result = run_shoot(g, firer, chosen_target, RR_DEFAULT, RR_DEFAULT, 60); (void)shoot_result;
        RR_AWAIT_CALL(2, , , shoot_result = run_shoot(g, 0, 0, 0, 0, 0));
    }
    rr_giving(g, 10, RR_NONE);
    return;
}

#line 5 "(built in)"
RR_PRIVATE RrHalves run_entering(RR_GAME, RrUnit unit, RrMember terrain, RR_CALLER)
{
    (void)unit;
#line 6
    if (terrain_fields.impassable[terrain]) rr_unmet(g, 61, caller);
#line 7
    RrHalves cost = terrain_fields.cost[terrain];
#line 8
    return cost;
}

#line 11 "(built in)"
RR_PRIVATE void run_halting(RR_GAME, RrUnit unit, RrMember terrain)
{
    (void)unit; (void)terrain;
}

#line 13 "(built in)"
RR_PRIVATE void run_passing(RR_GAME, RrUnit unit, RrUnit other, RR_CALLER)
{
    (void)unit; (void)other;
#line 14
    if (!false) rr_unmet(g, 62, caller);
}

#line 17 "(built in)"
RR_PRIVATE RrLength run_stepping(RR_GAME, RrUnit unit, RrPoint here, RrPoint there, RrLength usual)
{
    (void)unit; (void)here; (void)there;
#line 18
    RrLength cost = usual;
#line 19
    return cost;
}

#line 22 "(built in)"
RR_PRIVATE void run_sharing(RR_GAME, RrUnit unit, RrUnit other, RR_CALLER)
{
    (void)unit; (void)other;
#line 23
    if (!false) rr_unmet(g, 63, caller);
}

/* A model moves up to its pace. It may stay where it is, and then has not moved. */
#line 130 "rules/duel.rules"
RR_PRIVATE void run_move(RR_GAME, RrUnit model, RrLength allowance)
{
    RR_RESUME(RR_AT(1));
    if (RR_LOGGING(g)) rr_send_call(g, 16, (RrValue[]){{.whole = model}, {.whole = allowance}});
#line 131
    RrSide chooser = rr_side_of(g, model, 65);
    RR_ASK(1);
    RrChoice choice = rr_begin_choice(g, chooser, false, 64, model, true);
    RrCandidates candidates;
    rr_begin_candidates(&candidates);
    while (rr_next_round_within(g, &choice, &candidates, 64, allowance)) {
        if (candidates.round == 0) candidates.count = 1;
        if (candidates.round == RR_ROUND_USUAL) candidates.count = rr_suggest_moves(g, rr_placed(g, model, 66), allowance, candidates.values);
        int32_t place = 0;
        rr_step(g, (int64_t)candidates.count * 45 / 32, 67);
        for (; place < candidates.count; place++) {
#line 254
            if (candidates.round == 0 && place == 0) {
                candidates.values[place] = run_closing_point(g, model, run_prey(g, model), allowance);
            }
            if (candidates.values[place].x == RR_NONE) continue;
            RrPoint spot = candidates.values[place];
            if (!rr_passes(&candidates, rr_move_refusal(g, rr_placed(g, model, 66), spot, allowance))) continue;
            RrNumber score = 0;
            /* Hunt the leader */
            if (choice.tactics == 0) {
                score = candidates.round == choice.tactics ? -place : 0;
            }
            rr_offer_candidate(g, &choice, &candidates, candidates.values[place], score);
        }
    }
    RrPoint chosen_spot = rr_decide_openly(g, &choice, &candidates, model, 64);
    RR_AWAIT_CHOICE(1, RR_KEEP(model) RR_KEEP(allowance) RR_KEEP(chooser), );
    if (chosen_spot.x != RR_NONE) {
#line 132
        rr_store(g, &S->unit.moved[model], !rr_same_point(chosen_spot, S->unit.at[rr_placed(g, model, 68)]), RR_FAMILY_UNIT, model, 13, 69);
#line 133
        rr_move_to(g, model, chosen_spot, 70);
    }
    rr_giving(g, 16, RR_NONE);
    return;
}

/* A run adds a model's sprint to its pace. */
#line 127 "rules/duel.rules"
RR_PRIVATE RrLength run_running_pace(RR_GAME, RrUnit model)
{
    return rr_add(g, S->unit.pace[model], S->unit.sprint[model], 71);
}

/* A dagger hits on 4 or more. */
#line 165 "rules/duel.rules"
RR_PRIVATE RrMember run_stab(RR_GAME, RrUnit attacker, RrUnit target, RrLength range, RrFlag charged, RR_CALLER)
{
    RR_RESUME(RR_AT(1) RR_AT(2));
    if (range == RR_DEFAULT) {
        range = rr_distance(g, rr_unit_spot(g, attacker, 72), rr_unit_spot(g, target, 73));
    }
    if (charged == RR_DEFAULT) {
        charged = false;
    }
    if (RR_LOGGING(g)) rr_send_call(g, 18, (RrValue[]){{.whole = attacker}, {.whole = target}, {.whole = range}, {.whole = charged}});
#line 166
    if (!(range <= reach_of(g, S->unit.blade[attacker], RR_DEFAULT))) rr_unmet(g, 74, caller);
#line 167
    RrNumber thrown = rr_roll(g, 1, 6, 75);
    RR_AWAIT(1, RR_KEEP(target) RR_KEEP(charged), RR_NONE, thrown = g->thrown.total);
    RrNumber to_hit = thrown;
    RrAdjustment modifiers = RR_UNADJUSTED;
#line 168
    /* Charged */
    if (charged) {
        rr_plus(g, &modifiers, 1, 76);
    }
    to_hit = rr_adjusted(g, &modifiers, to_hit, 77);
    rr_note(g, RR_EVENT_VALUE, 77, to_hit);
#line 170
    if (rr_fits(to_hit, (RrPattern){4, RR_LARGEST})) {
        RrMember injury_result = run_injury(g, target);
        RR_AWAIT_CALL(2, , RR_NONE, injury_result = run_injury(g, 0));
        return rr_giving(g, 18, injury_result);
    }
#line 171
    return rr_giving(g, 18, Outcome_miss);
}

/* A charge is declared at an enemy that a run would bring within reach, and goes home on 4 or more. Otherwise the model covers half the gap and does not attack. */
#line 176 "rules/duel.rules"
RR_PRIVATE RrMember run_charge(RR_GAME, RrUnit attacker, RrUnit target, RR_CALLER)
{
    RR_RESUME(RR_AT(1) RR_AT(2));
    if (RR_LOGGING(g)) rr_send_call(g, 19, (RrValue[]){{.whole = attacker}, {.whole = target}});
#line 177
    RrLength gap = rr_distance(g, rr_unit_spot(g, attacker, 78), rr_unit_spot(g, target, 79));
#line 178
    if (!(gap <= rr_add(g, run_running_pace(g, attacker), reach_of(g, S->unit.blade[attacker], RR_DEFAULT), 80))) rr_unmet(g, 81, caller);
#line 179
    RrNumber thrown = rr_roll(g, 1, 6, 82);
    RR_AWAIT(1, RR_KEEP(attacker) RR_KEEP(target) RR_KEEP(gap), RR_NONE, thrown = g->thrown.total);
    RrNumber nerve = thrown;
    rr_note(g, RR_EVENT_VALUE, 83, nerve);
#line 180
    rr_store(g, &S->unit.moved[attacker], true, RR_FAMILY_UNIT, attacker, 13, 84);
#line 181
    if (rr_fits(nerve, (RrPattern){-RR_LARGEST, 3})) {
#line 182
        rr_move_to(g, attacker, rr_step_toward(g, rr_unit_spot(g, attacker, 85), rr_unit_spot(g, target, 86), rr_scale(g, gap, 1, 2, RR_DOWN, 87)), 88);
#line 183
        return rr_giving(g, 19, Outcome_falls_short);
    }
#line 185
    rr_move_to(g, attacker, rr_step_toward(g, rr_unit_spot(g, attacker, 89), rr_unit_spot(g, target, 90), rr_max(rr_subtract(g, gap, reach_of(g, S->unit.blade[attacker], RR_DEFAULT), 91), 0)), 92);
#line 186
    RrMember stab_result = run_stab(g, attacker, target, reach_of(g, S->unit.blade[attacker], RR_DEFAULT), true, 93);
    RR_AWAIT_CALL(2, , RR_NONE, stab_result = run_stab(g, 0, 0, 0, 0, 0));
    return rr_giving(g, 19, stab_result);
}

/* A model takes one of seven orders. Cover is a stance, which lasts until it next acts. */
#line 82 "rules/duel.rules"
RR_PRIVATE void run_activate(RR_GAME, RrUnit model)
{
    RR_RESUME(RR_AT(1) RR_AT(2) RR_AT(3) RR_AT(4) RR_AT(5) RR_AT(6) RR_AT(7) RR_AT(8) RR_AT(9) RR_AT(10) RR_AT(11));
    if (RR_LOGGING(g)) rr_send_call(g, 20, (RrValue[]){{.whole = model}});
#line 83
    rr_store(g, &S->unit.activated[model], true, RR_FAMILY_UNIT, model, 14, 94);
#line 84
    rr_store(g, &S->unit.in_cover[model], false, RR_FAMILY_UNIT, model, 12, 95);
#line 85
    if (!rr_any(rr_enemies_of(g, rr_side_of(g, model, 96)))) {
        rr_giving(g, 20, RR_NONE);
        return;
    }
#line 86
    RrLength gap = rr_distance(g, rr_unit_spot(g, model, 97), rr_unit_spot(g, rr_some_found(g, rr_nearest_of(g, rr_unit_spot(g, model, 98), rr_enemies_of(g, rr_side_of(g, model, 99))), 100), 100));
#line 87
    RrSide chooser = rr_side_of(g, model, 102);
    RR_ASK(1);
    RrChoice choice = rr_begin_choice(g, chooser, false, 101, model, false);
#line 94
    if (S->unit.loaded[model] && gap <= reach_of(g, S->unit.firearm[model], RR_DEFAULT)) {
        RrNumber score = 0;
        /* Hunt the leader */
        if (choice.tactics == 0) {
#line 237
            RrNumber worth = !run_has_a_shot_from(g, model, S->unit.at[rr_placed(g, model, 103)]) ? -1 : ((gap <= (6 * RR_INCH)) ? 9 : 2);
            score = worth;
        }
        rr_offer(g, &choice, rr_as_option(Activate_order_shoot_and_cover), score);
    }
#line 113
    if (rr_could_win(g, &choice, 8)) {
        if (gap <= rr_add(g, S->unit.pace[model], reach_of(g, S->unit.blade[model], RR_DEFAULT), 104)) {
            RrNumber score_2 = 0;
            /* Hunt the leader */
            if (choice.tactics == 0) {
#line 238
                RrNumber worth_2 = 8;
                score_2 = worth_2;
            }
            rr_offer(g, &choice, rr_as_option(Activate_order_move_and_attack), score_2);
        }
    }
#line 99
    if (rr_could_win(g, &choice, 7)) {
        if (S->unit.loaded[model] && gap <= rr_add(g, S->unit.pace[model], reach_of(g, S->unit.firearm[model], RR_DEFAULT), 105)) {
            RrNumber score_3 = 0;
            /* Hunt the leader */
            if (choice.tactics == 0) {
#line 240
                RrNumber worth_3 = (gap <= (8 * RR_INCH) && rr_plan_step(g, model) == RR_NONE && run_has_a_shot_from(g, model, run_closing_point(g, model, run_prey(g, model), S->unit.pace[model]))) ? 7 : -1;
                score_3 = worth_3;
            }
            rr_offer(g, &choice, rr_as_option(Activate_order_move_and_shoot), score_3);
        }
    }
#line 118
    if (rr_could_win(g, &choice, 6)) {
        if (gap <= rr_add(g, run_running_pace(g, model), reach_of(g, S->unit.blade[model], RR_DEFAULT), 106)) {
            RrNumber score_4 = 0;
            /* Hunt the leader */
            if (choice.tactics == 0) {
#line 242
                RrNumber worth_4 = 6;
                score_4 = worth_4;
            }
            rr_offer(g, &choice, rr_as_option(Activate_order_run_and_attack), score_4);
        }
    }
#line 89
    if (rr_could_win(g, &choice, 5)) {
        if (!S->unit.loaded[model]) {
            RrNumber score_5 = 0;
            /* Hunt the leader */
            if (choice.tactics == 0) {
#line 243
                RrNumber worth_5 = 5;
                score_5 = worth_5;
            }
            rr_offer(g, &choice, rr_as_option(Activate_order_reload_in_cover), score_5);
        }
    }
#line 109
    if (rr_could_win(g, &choice, 4)) {
        RrNumber score_6 = 0;
        /* Hunt the leader */
        if (choice.tactics == 0) {
#line 244
            RrNumber worth_6 = (S->unit.troop[model] == Troop_aide && gap > (15 * RR_INCH)) ? 4 : 0;
            score_6 = worth_6;
        }
        rr_offer(g, &choice, rr_as_option(Activate_order_move_and_run), score_6);
    }
#line 104
    if (rr_could_win(g, &choice, 3)) {
        RrNumber score_7 = 0;
        /* Hunt the leader */
        if (choice.tactics == 0) {
#line 245
            RrNumber worth_7 = 3;
            score_7 = worth_7;
        }
        rr_offer(g, &choice, rr_as_option(Activate_order_move_and_cover), score_7);
    }
    RrMember chosen_order = rr_decide(g, &choice, model, 101);
    RR_AWAIT_CHOICE(1, RR_KEEP(model) RR_KEEP(gap) RR_KEEP(chooser), );
    if (chosen_order != RR_NONE) {
        if (chosen_order == Activate_order_reload_in_cover) {
#line 90
            rr_store(g, &S->unit.loaded[model], true, RR_FAMILY_UNIT, model, 10, 107);
#line 91
            rr_store(g, &S->unit.in_cover[model], true, RR_FAMILY_UNIT, model, 12, 108);
        } else if (chosen_order == Activate_order_shoot_and_cover) {
#line 95
            run_open_fire(g, model);
            RR_AWAIT_CALL(2, RR_KEEP(model), , run_open_fire(g, 0));
#line 96
            rr_store(g, &S->unit.in_cover[model], true, RR_FAMILY_UNIT, model, 12, 109);
        } else if (chosen_order == Activate_order_move_and_shoot) {
#line 100
            run_move(g, model, S->unit.pace[model]);
            RR_AWAIT_CALL(3, RR_KEEP(model), , run_move(g, 0, 0));
#line 101
            run_open_fire(g, model);
            RR_AWAIT_CALL(4, , , run_open_fire(g, 0));
        } else if (chosen_order == Activate_order_move_and_cover) {
#line 105
            run_move(g, model, S->unit.pace[model]);
            RR_AWAIT_CALL(5, RR_KEEP(model), , run_move(g, 0, 0));
#line 106
            rr_store(g, &S->unit.in_cover[model], true, RR_FAMILY_UNIT, model, 12, 110);
        } else if (chosen_order == Activate_order_move_and_run) {
#line 110
            run_move(g, model, run_running_pace(g, model));
            RR_AWAIT_CALL(6, , , run_move(g, 0, 0));
        } else if (chosen_order == Activate_order_move_and_attack) {
#line 114
            run_move(g, model, S->unit.pace[model]);
            RR_AWAIT_CALL(7, RR_KEEP(model), , run_move(g, 0, 0));
#line 115
            RrSide chooser_2 = rr_side_of(g, model, 112);
            RrSet source = rr_enemies_of(g, rr_side_of(g, model, 113));
            RR_ASK(8);
            RrChoice choice_2 = rr_begin_choice(g, chooser_2, false, 111, model, false);
            RrSet rest = source;
            while (rr_any_left(&rest)) {
                RrUnit victim = rr_take(&rest);
                if (!(unmet_need_of_stab(g, model, victim, RR_DEFAULT, RR_DEFAULT) == 0)) continue;
                RrNumber score_8 = 0;
                /* Hunt the leader */
                if (choice_2.tactics == 0) {
#line 251
                    RrFlag worth_8 = S->unit.troop[victim] == Troop_leader;
                    score_8 = worth_8;
                }
                rr_offer_member(g, &choice_2, victim, score_8);
            }
            RrUnit chosen_victim = rr_decide_member(g, &choice_2, model, 111);
            RR_AWAIT_CHOICE(8, RR_KEEP(model) RR_KEEP(chooser_2) RR_KEEP_ALL_OF(source), );
            if (chosen_victim != RR_NONE) {
#line 115
                RrMember stab_result = run_stab(g, model, chosen_victim, RR_DEFAULT, RR_DEFAULT, 114); (void)stab_result;
                RR_AWAIT_CALL(9, , , stab_result = run_stab(g, 0, 0, 0, 0, 0));
            }
        } else if (chosen_order == Activate_order_run_and_attack) {
#line 119
            RrSide chooser_3 = rr_side_of(g, model, 116);
            RrSet source_2 = rr_enemies_of(g, rr_side_of(g, model, 117));
            RR_ASK(10);
            RrChoice choice_3 = rr_begin_choice(g, chooser_3, false, 115, model, false);
            RrSet rest_2 = source_2;
            while (rr_any_left(&rest_2)) {
                RrUnit quarry = rr_take(&rest_2);
                if (!(unmet_need_of_charge(g, model, quarry) == 0)) continue;
                RrNumber score_9 = 0;
                /* Hunt the leader */
                if (choice_3.tactics == 0) {
#line 252
                    RrFlag worth_9 = S->unit.troop[quarry] == Troop_leader;
                    score_9 = worth_9;
                }
                rr_offer_member(g, &choice_3, quarry, score_9);
            }
            RrUnit chosen_quarry = rr_decide_member(g, &choice_3, model, 115);
            RR_AWAIT_CHOICE(10, RR_KEEP(model) RR_KEEP(chooser_3) RR_KEEP_ALL_OF(source_2), );
            if (chosen_quarry != RR_NONE) {
#line 119
                RrMember charge_result = run_charge(g, model, chosen_quarry, 118); (void)charge_result;
                RR_AWAIT_CALL(11, , , charge_result = run_charge(g, 0, 0, 0));
            }
        }
    }
    rr_giving(g, 20, RR_NONE);
    return;
}

/* A model acts once a round. A side with nobody left to act loses the activation. */
#line 75 "rules/duel.rules"
RR_PRIVATE void run_take_turn(RR_GAME, RrSide player, RrNumber models)
{
    RR_RESUME(RR_AT(1) RR_AT(2));
    if (RR_LOGGING(g)) rr_send_call(g, 21, (RrValue[]){{.whole = player}, {.whole = models}});
#line 76
    RrNumber round = 1;
    RrNumber last = models;
    for (; round <= last; round++) {
        rr_step(g, 85, 122);
        RrNumber time = round; (void)time;
#line 77
        RrSide chooser = rr_some(g, player, 120);
        RrSet source = rr_both(S->of_side[rr_some(g, player, 121)], S->in_play);
        RR_ASK(1);
        RrChoice choice = rr_begin_choice(g, chooser, false, 119, RR_NONE, false);
        RrSet rest = source;
        while (rr_any_left(&rest)) {
            RrUnit model = rr_take(&rest);
            if (S->unit.activated[model]) continue;
            RrNumber score = 0;
            /* Hunt the leader */
            if (choice.tactics == 0) {
#line 235
                RrFlag worth = S->unit.troop[model] == Troop_aide;
                score = worth;
            }
            rr_offer_member(g, &choice, model, score);
        }
        RrUnit chosen_model = rr_decide_member(g, &choice, RR_NONE, 119);
        RR_AWAIT_CHOICE(1, RR_KEEP(player) RR_KEEP(round) RR_KEEP(last) RR_KEEP(chooser) RR_KEEP_ALL_OF(source), );
        if (chosen_model != RR_NONE) {
#line 77
            run_activate(g, chosen_model);
            RR_AWAIT_CALL(2, RR_KEEP(player) RR_KEEP(round) RR_KEEP(last), , run_activate(g, 0));
        }
    }
    rr_giving(g, 21, RR_NONE);
    return;
}

/* The winner of the roll-off activates one model, the loser two, the winner two and the loser one. */
#line 46 "rules/duel.rules"
RR_PRIVATE void run_round(RR_GAME)
{
    RR_RESUME(RR_AT(1) RR_AT(2) RR_AT(3) RR_AT(4) RR_AT(5));
    if (RR_LOGGING(g)) rr_send_call(g, 22, NULL);
#line 47
    RrSide initiative_result = run_initiative(g);
    RR_AWAIT_CALL(1, , , initiative_result = run_initiative(g));
    RrSide leading = initiative_result;
#line 48
    run_take_turn(g, leading, 1);
    RR_AWAIT_CALL(2, RR_KEEP(leading), , run_take_turn(g, 0, 0));
#line 49
    run_take_turn(g, rr_first(rr_without(S->sides, rr_some(g, leading, 123))), 2);
    RR_AWAIT_CALL(3, RR_KEEP(leading), , run_take_turn(g, 0, 0));
#line 50
    run_take_turn(g, leading, 2);
    RR_AWAIT_CALL(4, RR_KEEP(leading), , run_take_turn(g, 0, 0));
#line 51
    run_take_turn(g, rr_first(rr_without(S->sides, rr_some(g, leading, 124))), 1);
    RR_AWAIT_CALL(5, , , run_take_turn(g, 0, 0));
    rr_giving(g, 22, RR_NONE);
    return;
}

#line 43 "rules/duel.rules"
RR_PRIVATE void run_turn(RR_GAME)
{
    RR_RESUME(RR_AT(1));
    lapse(g);
    run_round(g);
    RR_AWAIT_CALL(1, , , run_round(g));
}

#line 33 "(built in)"
RR_PRIVATE void run_game(RR_GAME)
{
    RR_RESUME(RR_AT(1));
    RrNumber round = 1;
    for (; round <= 1000; round++) {
        rr_step(g, 2, 125);
        RrNumber turn = round;
        rr_begin_turn(g, turn);
        run_turn(g);
        RR_AWAIT_CALL(1, RR_KEEP(round), , run_turn(g));
        if (S->core.playing) rr_end_if_won(g, winners(g, true));
    }
}

RR_PRIVATE RrSet winners(RR_GAME, bool announces)
{
    g->quiet++; (void)announces;
    RrSet found = RR_EMPTY;
#line 38 "rules/duel.rules"
    /* Enemy leader killed */
    RrSet rest = S->sides;
    while (rr_any_left(&rest)) {
        RrSide side = rr_take(&rest);
        RrFlag any = false;
        RrSet rest_2 = rr_both(S->of_side[rr_some(g, rr_first(rr_without(S->sides, side)), 126)], S->removed);
        while (rr_any_left(&rest_2)) {
            RrUnit model = rr_take(&rest_2);
            if (!(S->unit.troop[model] == Troop_leader)) continue;
            any = true;
            break;
        }
        if (!any) continue;
        found = rr_with(found, side);
        if (announces) rr_announce(g, side, RR_NONE, 3, 127);
    }
    g->quiet--;
    return found;
}

RR_PRIVATE RrNumber points_of(RR_GAME, RrSide side, bool announces)
{
    g->quiet++; (void)announces; (void)side;
    RrNumber total = 0;
    g->quiet--;
    return total;
}

RR_PRIVATE void Score(RR_GAME)
{
    rr_add_up_points(g, points_of, false);
}

RR_PRIVATE void Play(RR_GAME, const RrValue *unused)
{
    (void)unused;
    S->core.playing = true;
    run_game(g);
    if (g->waiting)
        return;
    rr_end_game(g, RR_UNFINISHED);
}

RR_PRIVATE RrHalves Ask_entering(RR_GAME, RR_SPARE RrUnit unit, RR_SPARE RrMember terrain)
{
    if (unmet_need_of_entering(g, unit, terrain) != 0) return RR_NONE;
    g->quiet++;
    return rr_verdict(g, run_entering(g, unit, terrain, 0));
}

#line 176 "rules/duel.rules"
RR_PRIVATE int32_t unmet_need_of_charge(RR_GAME, RrUnit attacker, RrUnit target)
{
    g->quiet++;
#line 177
    RrLength gap = rr_distance(g, rr_unit_spot(g, attacker, 78), rr_unit_spot(g, target, 79));
#line 178
    if (!(gap <= rr_add(g, run_running_pace(g, attacker), reach_of(g, S->unit.blade[attacker], RR_DEFAULT), 80))) return rr_verdict(g, 81);
    return rr_verdict(g, 0);
}

#line 165 "rules/duel.rules"
RR_PRIVATE int32_t unmet_need_of_stab(RR_GAME, RrUnit attacker, RrUnit target, RrLength range, RrFlag charged)
{
    g->quiet++;
    if (range == RR_DEFAULT) {
        range = rr_distance(g, rr_unit_spot(g, attacker, 72), rr_unit_spot(g, target, 73));
    }
    if (charged == RR_DEFAULT) {
        charged = false;
    }
#line 166
    if (!(range <= reach_of(g, S->unit.blade[attacker], RR_DEFAULT))) return rr_verdict(g, 74);
    return rr_verdict(g, 0);
}

#line 5 "(built in)"
RR_PRIVATE int32_t unmet_need_of_entering(RR_GAME, RrUnit unit, RrMember terrain)
{
    g->quiet++; (void)unit;
#line 6
    if (terrain_fields.impassable[terrain]) return rr_verdict(g, 61);
    return rr_verdict(g, 0);
}

#line 145 "rules/duel.rules"
RR_PRIVATE int32_t unmet_need_of_shoot(RR_GAME, RrUnit firer, RrUnit target, RrLength range, RrFlag obstructed)
{
    g->quiet++;
    if (range == RR_DEFAULT) {
        range = rr_distance(g, rr_unit_spot(g, firer, 39), rr_unit_spot(g, target, 40));
    }
    if (obstructed == RR_DEFAULT) {
        obstructed = !rr_sees(g, rr_unit_spot(g, firer, 41), rr_unit_spot(g, target, 42));
    }
#line 147
    RrMember band = band_of(g, S->unit.firearm[firer], range, RR_DEFAULT);
#line 148
    if (!S->unit.loaded[firer]) return rr_verdict(g, 43);
#line 149
    if (band == RR_NONE) return rr_verdict(g, 44);
    return rr_verdict(g, 0);
}

RR_PRIVATE RrMember band_of(RR_GAME, RR_SPARE RrMember weapon, RR_SPARE RrLength range, RR_SPARE RrUnit bearer)
{
    RrBandSearch search = {RR_NONE, 0, 0};
    rr_try_band(&search, Band_short, weapon_fields.short_[weapon], weapon_fields.short_[weapon], range);
    rr_try_band(&search, Band_standard, weapon_fields.standard[weapon], weapon_fields.standard[weapon], range);
    rr_try_band(&search, Band_long, weapon_fields.long_[weapon], weapon_fields.long_[weapon], range);
    rr_try_band(&search, Band_close, weapon_fields.close[weapon], weapon_fields.close[weapon], range);
    return search.band;
}

RR_PRIVATE RrLength reach_of(RR_GAME, RR_SPARE RrMember weapon, RR_SPARE RrUnit bearer)
{
    RrLength reach = 0;
    reach = rr_further(reach, weapon_fields.short_[weapon]);
    reach = rr_further(reach, weapon_fields.standard[weapon]);
    reach = rr_further(reach, weapon_fields.long_[weapon]);
    reach = rr_further(reach, weapon_fields.close[weapon]);
    return reach;
}

RR_PRIVATE void lapse(RR_GAME)
{
    memcpy(&S->unit.moved, &S->starting.moved, sizeof S->unit.moved);
    memcpy(&S->unit.activated, &S->starting.activated, sizeof S->unit.activated);
}

#line 1057 "duel.c"
#ifndef RR_STRAIGHT

RR_ENTRY(enter_roll_off) { g->result = rr_whole_value(run_roll_off(g)); }
RR_ENTRY(enter_initiative) { g->result = rr_whole_value(run_initiative(g)); }
RR_ENTRY(enter_could_hit_from) { g->result = rr_whole_value(run_could_hit_from(g, given[0].whole, given[1].point, given[2].whole)); }
RR_ENTRY(enter_has_a_shot_from) { g->result = rr_whole_value(run_has_a_shot_from(g, given[0].whole, given[1].point)); }
RR_ENTRY(enter_closing_point) { g->result = (RrValue){.point = run_closing_point(g, given[0].whole, given[1].whole, given[2].whole)}; }
RR_ENTRY(enter_prey) { g->result = rr_whole_value(run_prey(g, given[0].whole)); }
RR_ENTRY(enter_removal) { run_removal(g, given[0].whole); }
RR_ENTRY(enter_wound) { g->result = rr_whole_value(run_wound(g, given[0].whole)); }
RR_ENTRY(enter_injury) { g->result = rr_whole_value(run_injury(g, given[0].whole)); }
RR_ENTRY(enter_shoot) { g->result = rr_whole_value(run_shoot(g, given[0].whole, given[1].whole, given[2].whole, given[3].whole, 0)); }
RR_ENTRY(enter_open_fire) { run_open_fire(g, given[0].whole); }
RR_ENTRY(enter_entering) { g->result = rr_whole_value(run_entering(g, given[0].whole, given[1].whole, 0)); }
RR_ENTRY(enter_halting) { run_halting(g, given[0].whole, given[1].whole); }
RR_ENTRY(enter_passing) { run_passing(g, given[0].whole, given[1].whole, 0); }
RR_ENTRY(enter_stepping) { g->result = rr_whole_value(run_stepping(g, given[0].whole, given[1].point, given[2].point, given[3].whole)); }
RR_ENTRY(enter_sharing) { run_sharing(g, given[0].whole, given[1].whole, 0); }
RR_ENTRY(enter_move) { run_move(g, given[0].whole, given[1].whole); }
RR_ENTRY(enter_running_pace) { g->result = rr_whole_value(run_running_pace(g, given[0].whole)); }
RR_ENTRY(enter_stab) { g->result = rr_whole_value(run_stab(g, given[0].whole, given[1].whole, given[2].whole, given[3].whole, 0)); }
RR_ENTRY(enter_charge) { g->result = rr_whole_value(run_charge(g, given[0].whole, given[1].whole, 0)); }
RR_ENTRY(enter_activate) { run_activate(g, given[0].whole); }
RR_ENTRY(enter_take_turn) { run_take_turn(g, given[0].whole, given[1].whole); }
RR_ENTRY(enter_round) { run_round(g); }
RR_ENTRY(enter_turn) { run_turn(g); }
RR_ENTRY(enter_game) { run_game(g); }

RrStatus duel_roll_off(RrGame *game, RrMember *result)
{
    const RrStatus status = rr_call(game, 0, NULL);
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_initiative(RrGame *game, RrSide *result)
{
    const RrStatus status = rr_call(game, 1, NULL);
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_could_hit_from(RrGame *game, RrUnit firer, RrPoint spot, RrUnit target, RrFlag *result)
{
    const RrStatus status = rr_call(game, 2, (RrValue[]){{.whole = firer}, {.point = spot}, {.whole = target}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_has_a_shot_from(RrGame *game, RrUnit firer, RrPoint spot, RrFlag *result)
{
    const RrStatus status = rr_call(game, 3, (RrValue[]){{.whole = firer}, {.point = spot}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_closing_point(RrGame *game, RrUnit model, RrUnit enemy, RrLength allowance, RrPoint *result)
{
    const RrStatus status = rr_call(game, 4, (RrValue[]){{.whole = model}, {.whole = enemy}, {.whole = allowance}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.point;
    return status;
}

RrStatus duel_prey(RrGame *game, RrUnit model, RrUnit *result)
{
    const RrStatus status = rr_call(game, 5, (RrValue[]){{.whole = model}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_wound(RrGame *game, RrUnit victim, RrMember *result)
{
    const RrStatus status = rr_call(game, 7, (RrValue[]){{.whole = victim}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_injury(RrGame *game, RrUnit victim, RrMember *result)
{
    const RrStatus status = rr_call(game, 8, (RrValue[]){{.whole = victim}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_shoot(RrGame *game, RrUnit firer, RrUnit target, RrLength range, RrFlag obstructed, RrMember *result)
{
    const RrStatus status = rr_call(game, 9, (RrValue[]){{.whole = firer}, {.whole = target}, {.whole = range}, {.whole = obstructed}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_open_fire(RrGame *game, RrUnit firer)
{
    const RrStatus status = rr_call(game, 10, (RrValue[]){{.whole = firer}});
    return status;
}

RrStatus duel_move(RrGame *game, RrUnit model, RrLength allowance)
{
    const RrStatus status = rr_call(game, 16, (RrValue[]){{.whole = model}, {.whole = allowance}});
    return status;
}

RrStatus duel_running_pace(RrGame *game, RrUnit model, RrLength *result)
{
    const RrStatus status = rr_call(game, 17, (RrValue[]){{.whole = model}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_stab(RrGame *game, RrUnit attacker, RrUnit target, RrLength range, RrFlag charged, RrMember *result)
{
    const RrStatus status = rr_call(game, 18, (RrValue[]){{.whole = attacker}, {.whole = target}, {.whole = range}, {.whole = charged}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_charge(RrGame *game, RrUnit attacker, RrUnit target, RrMember *result)
{
    const RrStatus status = rr_call(game, 19, (RrValue[]){{.whole = attacker}, {.whole = target}});
    if (status == RR_DONE && result != NULL)
        *result = game->result.whole;
    return status;
}

RrStatus duel_activate(RrGame *game, RrUnit model)
{
    const RrStatus status = rr_call(game, 20, (RrValue[]){{.whole = model}});
    return status;
}

RrStatus duel_take_turn(RrGame *game, RrSide player, RrNumber models)
{
    const RrStatus status = rr_call(game, 21, (RrValue[]){{.whole = player}, {.whole = models}});
    return status;
}

RrStatus duel_round(RrGame *game)
{
    const RrStatus status = rr_call(game, 22, NULL);
    return status;
}

#endif

static const char *const Names0[] = {"the game"};
static const char *const Names1[] = {"new unit 1", "new unit 2", "new unit 3", "new unit 4"};
static const RrFieldInfo Fields1[] = {
    {"at", {RR_TYPE_POINT, 0, 0}, true, offsetof(State, unit.at), 0, sizeof(RrPoint), troops_by_field.at, false},
    {"facing", {RR_TYPE_ANGLE, 0, 0}, false, offsetof(State, unit.facing), 0, sizeof(RrAngle), troops_by_field.facing, false},
    {"base", {RR_TYPE_SIZE, 0, 0}, false, offsetof(State, unit.base), 0, sizeof(RrSize), troops_by_field.base, false},
    {"side", {RR_TYPE_MEMBER, 0, 2}, true, offsetof(State, unit.side), 0, sizeof(RrSide), troops_by_field.side, false},
    {"group", {RR_TYPE_MEMBER, 0, 3}, true, offsetof(State, unit.group), 0, sizeof(RrMember), troops_by_field.group, false},
    {"troop", {RR_TYPE_MEMBER, 0, 6}, true, offsetof(State, unit.troop), 0, sizeof(RrMember), troops_by_field.troop, false},
    {"firearm", {RR_TYPE_MEMBER, 0, 7}, false, offsetof(State, unit.firearm), 0, sizeof(RrMember), troops_by_field.firearm, false},
    {"blade", {RR_TYPE_MEMBER, 0, 7}, false, offsetof(State, unit.blade), 0, sizeof(RrMember), troops_by_field.blade, false},
    {"pace", {RR_TYPE_LENGTH, 0, 0}, false, offsetof(State, unit.pace), 0, sizeof(RrLength), troops_by_field.pace, false},
    {"sprint", {RR_TYPE_LENGTH, 0, 0}, false, offsetof(State, unit.sprint), 0, sizeof(RrLength), troops_by_field.sprint, false},
    {"loaded", {RR_TYPE_FLAG, 0, 0}, false, offsetof(State, unit.loaded), 0, sizeof(RrFlag), troops_by_field.loaded, false},
    {"wounds", {RR_TYPE_NUMBER, 0, 0}, false, offsetof(State, unit.wounds), 0, sizeof(RrNumber), troops_by_field.wounds, false},
    {"in_cover", {RR_TYPE_FLAG, 0, 0}, false, offsetof(State, unit.in_cover), 0, sizeof(RrFlag), troops_by_field.in_cover, false},
    {"moved", {RR_TYPE_FLAG, 0, 0}, false, offsetof(State, unit.moved), offsetof(State, starting.moved), sizeof(RrFlag), troops_by_field.moved, true},
    {"activated", {RR_TYPE_FLAG, 0, 0}, false, offsetof(State, unit.activated), offsetof(State, starting.activated), sizeof(RrFlag), troops_by_field.activated, true},
};

static const char *const Names2[] = {"Blue", "Red"};
static const RrFieldInfo Fields3[] = {
    {"side", {RR_TYPE_MEMBER, 0, 2}, true, offsetof(State, group.side), 0, sizeof(RrSide), NULL, false},
};

static const char *const Names5[] = {"woods"};
static const char *const Names6[] = {"Leader", "Aide"};
static const char *const Names7[] = {"Pistol", "Dagger"};
static const char *const Names8[] = {"short", "standard", "long", "close"};
static const char *const Names9[] = {"first_side", "second_side", "tie", "miss", "falls_short", "killed", "unharmed", "fled", "wounded"};
static const char *const Names10[] = {"front", "flank", "rear"};
static const char *const Names11[] = {"reload_in_cover", "shoot_and_cover", "move_and_shoot", "move_and_cover", "move_and_run",
        "move_and_attack", "run_and_attack"};
static const char *const Names12[] = {"hold", "advance", "withdraw", "attack", "screen", "follow"};

static const RrFamilyInfo Families[] = {
    {"game", 1, Names0, 0, NULL},
    {"unit", 4, Names1, 15, Fields1},
    {"side", 2, Names2, 0, NULL},
    {"group", 0, NULL, 1, Fields3},
    {"area", 0, NULL, 0, NULL},
    {"terrain", 1, Names5, 0, NULL},
    {"troop", 2, Names6, 0, NULL},
    {"weapon", 2, Names7, 0, NULL},
    {"band", 4, Names8, 0, NULL},
    {"outcome", 9, Names9, 0, NULL},
    {"aspect", 3, Names10, 0, NULL},
    {"activate.order", 7, Names11, 0, NULL},
    {"step", 6, Names12, 0, NULL},
};

static const RrParameterInfo Parameters2[] = {
    {"firer", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"spot", {RR_TYPE_POINT, 0, 0}, false, true},
    {"target", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters3[] = {
    {"firer", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"spot", {RR_TYPE_POINT, 0, 0}, false, true},
};

static const RrParameterInfo Parameters4[] = {
    {"model", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"enemy", {RR_TYPE_MEMBER, 0, 1}, false, true},
    {"allowance", {RR_TYPE_LENGTH, 0, 0}, false, false},
};

static const RrParameterInfo Parameters5[] = {
    {"model", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters6[] = {
    {"unit", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters7[] = {
    {"victim", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters8[] = {
    {"victim", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters9[] = {
    {"firer", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"target", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"range", {RR_TYPE_LENGTH, 0, 0}, true, false},
    {"obstructed", {RR_TYPE_FLAG, 0, 0}, true, false},
};

static const RrParameterInfo Parameters10[] = {
    {"firer", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters11[] = {
    {"unit", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"terrain", {RR_TYPE_MEMBER, 0, 5}, false, false},
};

static const RrParameterInfo Parameters12[] = {
    {"unit", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"terrain", {RR_TYPE_MEMBER, 0, 5}, false, false},
};

static const RrParameterInfo Parameters13[] = {
    {"unit", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"other", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters14[] = {
    {"unit", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"here", {RR_TYPE_POINT, 0, 0}, false, false},
    {"there", {RR_TYPE_POINT, 0, 0}, false, false},
    {"usual", {RR_TYPE_LENGTH, 0, 0}, false, false},
};

static const RrParameterInfo Parameters15[] = {
    {"unit", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"other", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters16[] = {
    {"model", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"allowance", {RR_TYPE_LENGTH, 0, 0}, false, false},
};

static const RrParameterInfo Parameters17[] = {
    {"model", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters18[] = {
    {"attacker", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"target", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"range", {RR_TYPE_LENGTH, 0, 0}, true, false},
    {"charged", {RR_TYPE_FLAG, 0, 0}, true, false},
};

static const RrParameterInfo Parameters19[] = {
    {"attacker", {RR_TYPE_MEMBER, 0, 1}, false, false},
    {"target", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters20[] = {
    {"model", {RR_TYPE_MEMBER, 0, 1}, false, false},
};

static const RrParameterInfo Parameters21[] = {
    {"player", {RR_TYPE_MEMBER, 0, 2}, false, true},
    {"models", {RR_TYPE_NUMBER, 0, 0}, false, false},
};

static const RrProcedureInfo Procedures[] = {
    {"roll_off", 0, NULL, {RR_TYPE_MEMBER, 0, 9}, false, RR_CALLABLE(enter_roll_off), RR_CALLABLE((void (*)(void))duel_roll_off)},
    {"initiative", 0, NULL, {RR_TYPE_MEMBER, 0, 2}, false, RR_CALLABLE(enter_initiative), RR_CALLABLE((void (*)(void))duel_initiative)},
    {"could_hit_from", 3, Parameters2, {RR_TYPE_FLAG, 0, 0}, false, RR_CALLABLE(enter_could_hit_from), RR_CALLABLE((void (*)(void))duel_could_hit_from)},
    {"has_a_shot_from", 2, Parameters3, {RR_TYPE_FLAG, 0, 0}, false, RR_CALLABLE(enter_has_a_shot_from), RR_CALLABLE((void (*)(void))duel_has_a_shot_from)},
    {"closing_point", 3, Parameters4, {RR_TYPE_POINT, 0, 0}, false, RR_CALLABLE(enter_closing_point), RR_CALLABLE((void (*)(void))duel_closing_point)},
    {"prey", 1, Parameters5, {RR_TYPE_MEMBER, 0, 1}, false, RR_CALLABLE(enter_prey), RR_CALLABLE((void (*)(void))duel_prey)},
    {"removal", 1, Parameters6, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_removal), NULL},
    {"wound", 1, Parameters7, {RR_TYPE_MEMBER, 0, 9}, true, RR_CALLABLE(enter_wound), RR_CALLABLE((void (*)(void))duel_wound)},
    {"injury", 1, Parameters8, {RR_TYPE_MEMBER, 0, 9}, true, RR_CALLABLE(enter_injury), RR_CALLABLE((void (*)(void))duel_injury)},
    {"shoot", 4, Parameters9, {RR_TYPE_MEMBER, 0, 9}, true, RR_CALLABLE(enter_shoot), RR_CALLABLE((void (*)(void))duel_shoot)},
    {"open_fire", 1, Parameters10, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_open_fire), RR_CALLABLE((void (*)(void))duel_open_fire)},
    {"entering", 2, Parameters11, {RR_TYPE_HALVES, 0, 0}, false, RR_CALLABLE(enter_entering), NULL},
    {"halting", 2, Parameters12, {RR_TYPE_NOTHING, 0, 0}, false, RR_CALLABLE(enter_halting), NULL},
    {"passing", 2, Parameters13, {RR_TYPE_NOTHING, 0, 0}, false, RR_CALLABLE(enter_passing), NULL},
    {"stepping", 4, Parameters14, {RR_TYPE_LENGTH, 0, 0}, false, RR_CALLABLE(enter_stepping), NULL},
    {"sharing", 2, Parameters15, {RR_TYPE_NOTHING, 0, 0}, false, RR_CALLABLE(enter_sharing), NULL},
    {"move", 2, Parameters16, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_move), RR_CALLABLE((void (*)(void))duel_move)},
    {"running_pace", 1, Parameters17, {RR_TYPE_LENGTH, 0, 0}, false, RR_CALLABLE(enter_running_pace), RR_CALLABLE((void (*)(void))duel_running_pace)},
    {"stab", 4, Parameters18, {RR_TYPE_MEMBER, 0, 9}, true, RR_CALLABLE(enter_stab), RR_CALLABLE((void (*)(void))duel_stab)},
    {"charge", 2, Parameters19, {RR_TYPE_MEMBER, 0, 9}, true, RR_CALLABLE(enter_charge), RR_CALLABLE((void (*)(void))duel_charge)},
    {"activate", 1, Parameters20, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_activate), RR_CALLABLE((void (*)(void))duel_activate)},
    {"take_turn", 2, Parameters21, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_take_turn), RR_CALLABLE((void (*)(void))duel_take_turn)},
    {"round", 0, NULL, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_round), RR_CALLABLE((void (*)(void))duel_round)},
    {"turn", 0, NULL, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_turn), NULL},
    {"game", 0, NULL, {RR_TYPE_NOTHING, 0, 0}, true, RR_CALLABLE(enter_game), NULL},
};

static const RrTerrainInfo Terrains[] = {
    {true, 0},
};

static const char *const Tactics[] = {
    "Hunt the leader",
};

static const RrEffectInfo Effects[] = {
    {RR_EFFECT_ROW, "injury: 1"},
    {RR_EFFECT_ROW, "injury: 2-4"},
    {RR_EFFECT_ROW, "injury: 5-6"},
    {RR_EFFECT_VICTORY, "Enemy leader killed"},
};

static const char File1[] = "rules/duel.rules";
static const char File2[] = "(built in)";

static const RrSite Sites[] = {
    [0] = {.kind = RR_SITE_PLAIN},
    [1] = {RR_AT_TEXT(File1, 67, 22, 2), .kind = RR_SITE_DICE, .label = "roll_off.first_throw", .type = {RR_TYPE_NUMBER, 0, 0}},
    [2] = {RR_AT_TEXT(File1, 67, 3, 21), .kind = RR_SITE_VALUE, .label = "roll_off.first_throw", .type = {RR_TYPE_NUMBER, 0, 0}},
    [3] = {RR_AT_TEXT(File1, 68, 23, 2), .kind = RR_SITE_DICE, .label = "roll_off.second_throw", .type = {RR_TYPE_NUMBER, 0, 0}},
    [4] = {RR_AT_TEXT(File1, 68, 3, 22), .kind = RR_SITE_VALUE, .label = "roll_off.second_throw", .type = {RR_TYPE_NUMBER, 0, 0}},
    [5] = {RR_AT_TEXT(File1, 56, 3, 11), .kind = RR_SITE_LOOP},
    [6] = {RR_AT_TEXT(File1, 59, 27, 12), .loop = 5},
    [7] = {RR_AT_TEXT(File1, 60, 20, 21), .kind = RR_SITE_SAY, .label = "They roll again", .loop = 5},
    [8] = {RR_AT_TEXT(File1, 57, 5, 15), .loop = 5, .type = {RR_TYPE_MEMBER, 0, 9}},
    [9] = {RR_AT_TEXT(File1, 221, 43, 4)},
    [10] = {RR_AT_TEXT(File1, 221, 49, 6)},
    [11] = {RR_AT_TEXT(File1, 223, 5, 38), .kind = RR_SITE_MODIFIER, .label = "Short range", .target = "could_hit_from.bonus", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [12] = {RR_AT_TEXT(File1, 224, 38, 8)},
    [13] = {RR_AT_TEXT(File1, 224, 5, 61), .kind = RR_SITE_MODIFIER, .label = "Did not move", .target = "could_hit_from.bonus", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [14] = {RR_AT_TEXT(File1, 225, 5, 37), .kind = RR_SITE_MODIFIER, .label = "Long range", .target = "could_hit_from.bonus", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_SUBTRACT},
    [15] = {RR_AT_TEXT(File1, 226, 5, 40), .kind = RR_SITE_MODIFIER, .label = "Target in cover", .target = "could_hit_from.bonus", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_SUBTRACT},
    [16] = {RR_AT_TEXT(File1, 222, 3, 15), .kind = RR_SITE_VALUE, .label = "could_hit_from.bonus", .type = {RR_TYPE_NUMBER, 0, 0}},
    [17] = {RR_AT_TEXT(File1, 228, 68, 4)},
    [18] = {RR_AT_TEXT(File1, 228, 74, 6)},
    [19] = {RR_AT_TEXT(File1, 231, 99, 13)},
    [20] = {RR_AT_TEXT(File1, 215, 26, 5)},
    [21] = {RR_AT_TEXT(File1, 215, 33, 5)},
    [22] = {RR_AT_TEXT(File1, 215, 17, 27)},
    [23] = {RR_AT_TEXT(File1, 216, 17, 5)},
    [24] = {RR_AT_TEXT(File1, 216, 24, 5)},
    [25] = {RR_AT_TEXT(File1, 210, 16, 13)},
    [26] = {RR_AT_TEXT(File1, 210, 65, 5)},
    [27] = {RR_AT_TEXT(File1, 210, 72, 5)},
    [28] = {RR_AT_TEXT(File1, 211, 18, 5)},
    [29] = {RR_AT_TEXT(File1, 211, 25, 13)},
    [30] = {RR_AT_TEXT(File2, 31, 1, 32)},
    [31] = {RR_AT_TEXT(File1, 200, 3, 18)},
    [32] = {RR_AT_TEXT(File1, 201, 23, 13)},
    [33] = {RR_AT_TEXT(File1, 192, 31, 2), .kind = RR_SITE_DICE, .label = "injury.roll", .type = {RR_TYPE_NUMBER, 0, 0}},
    [34] = {RR_AT_TEXT(File1, 192, 31, 2), .kind = RR_SITE_VALUE, .label = "injury.roll", .type = {RR_TYPE_NUMBER, 0, 0}},
    [35] = {RR_AT_TEXT(File1, 193, 3, 37), .kind = RR_SITE_ROW, .label = "injury: 1"},
    [36] = {RR_AT_TEXT(File1, 194, 3, 25), .kind = RR_SITE_ROW, .label = "injury: 2-4"},
    [37] = {RR_AT_TEXT(File1, 195, 3, 20), .kind = RR_SITE_ROW, .label = "injury: 5-6"},
    [38] = {RR_AT_TEXT(File1, 192, 1, 34), .type = {RR_TYPE_NUMBER, 0, 0}},
    [39] = {RR_AT_TEXT(File1, 145, 69, 5)},
    [40] = {RR_AT_TEXT(File1, 145, 76, 6)},
    [41] = {RR_AT_TEXT(File1, 146, 45, 5)},
    [42] = {RR_AT_TEXT(File1, 146, 52, 6)},
    [43] = {RR_AT_TEXT(File1, 148, 3, 29), .kind = RR_SITE_NEED, .label = "Loaded"},
    [44] = {RR_AT_TEXT(File1, 149, 3, 33), .kind = RR_SITE_NEED, .label = "In range"},
    [45] = {RR_AT_TEXT(File1, 150, 17, 2), .kind = RR_SITE_DICE, .label = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}},
    [46] = {RR_AT_TEXT(File1, 151, 5, 38), .kind = RR_SITE_MODIFIER, .label = "Short range", .target = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [47] = {RR_AT_TEXT(File1, 152, 5, 40), .kind = RR_SITE_MODIFIER, .label = "Did not move", .target = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [48] = {RR_AT_TEXT(File1, 153, 5, 37), .kind = RR_SITE_MODIFIER, .label = "Long range", .target = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_SUBTRACT},
    [49] = {RR_AT_TEXT(File1, 154, 5, 40), .kind = RR_SITE_MODIFIER, .label = "Target in cover", .target = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_SUBTRACT},
    [50] = {RR_AT_TEXT(File1, 155, 5, 35), .kind = RR_SITE_MODIFIER, .label = "No clear sight", .target = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_SUBTRACT},
    [51] = {RR_AT_TEXT(File1, 150, 3, 44), .kind = RR_SITE_VALUE, .label = "shoot.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}},
    [52] = {RR_AT_TEXT(File1, 157, 3, 17)},
    [53] = {RR_AT_TEXT(File1, 141, 3, 72), .kind = RR_SITE_CHOICE, .label = "open_fire.target", .type = {RR_TYPE_MEMBER, 0, 1}},
    [54] = {RR_AT_TEXT(File1, 141, 21, 10)},
    [55] = {RR_AT_TEXT(File1, 141, 37, 13)},
    [56] = {RR_AT_TEXT(File1, 248, 46, 8)},
    [57] = {RR_AT_TEXT(File1, 248, 5, 58), .kind = RR_SITE_MODIFIER, .label = "Could hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [58] = {RR_AT_TEXT(File1, 249, 5, 35), .kind = RR_SITE_MODIFIER, .label = "Leader", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [59] = {RR_AT_TEXT(File1, 247, 3, 21)},
    [60] = {RR_AT_TEXT(File1, 141, 53, 20)},
    [61] = {RR_AT_TEXT(File2, 6, 3, 39), .kind = RR_SITE_NEED, .label = "Impassable"},
    [62] = {RR_AT_TEXT(File2, 14, 3, 17), .kind = RR_SITE_NEED, .label = "Occupied"},
    [63] = {RR_AT_TEXT(File2, 23, 3, 17), .kind = RR_SITE_NEED, .label = "Occupied"},
    [64] = {RR_AT_TEXT(File1, 131, 3, 57), .kind = RR_SITE_CHOICE, .label = "move.spot", .type = {RR_TYPE_POINT, 0, 0}},
    [65] = {RR_AT_TEXT(File1, 131, 19, 10)},
    [66] = {RR_AT_TEXT(File1, 131, 41, 5)},
    [67] = {RR_AT_TEXT(File1, 131, 3, 57)},
    [68] = {RR_AT_TEXT(File1, 132, 31, 8)},
    [69] = {RR_AT_TEXT(File1, 132, 5, 34)},
    [70] = {RR_AT_TEXT(File1, 133, 5, 15)},
    [71] = {RR_AT_TEXT(File1, 127, 39, 25)},
    [72] = {RR_AT_TEXT(File1, 165, 71, 8)},
    [73] = {RR_AT_TEXT(File1, 165, 81, 6)},
    [74] = {RR_AT_TEXT(File1, 166, 3, 51), .kind = RR_SITE_NEED, .label = "Within reach"},
    [75] = {RR_AT_TEXT(File1, 167, 17, 2), .kind = RR_SITE_DICE, .label = "stab.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}},
    [76] = {RR_AT_TEXT(File1, 168, 5, 24), .kind = RR_SITE_MODIFIER, .label = "Charged", .target = "stab.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}, .operation = RR_ADD},
    [77] = {RR_AT_TEXT(File1, 167, 3, 18), .kind = RR_SITE_VALUE, .label = "stab.to_hit", .type = {RR_TYPE_NUMBER, 0, 0}},
    [78] = {RR_AT_TEXT(File1, 177, 22, 8)},
    [79] = {RR_AT_TEXT(File1, 177, 32, 6)},
    [80] = {RR_AT_TEXT(File1, 178, 31, 46)},
    [81] = {RR_AT_TEXT(File1, 178, 3, 74), .kind = RR_SITE_NEED, .label = "Within a run"},
    [82] = {RR_AT_TEXT(File1, 179, 16, 2), .kind = RR_SITE_DICE, .label = "charge.nerve", .type = {RR_TYPE_NUMBER, 0, 0}},
    [83] = {RR_AT_TEXT(File1, 179, 3, 15), .kind = RR_SITE_VALUE, .label = "charge.nerve", .type = {RR_TYPE_NUMBER, 0, 0}},
    [84] = {RR_AT_TEXT(File1, 180, 3, 20)},
    [85] = {RR_AT_TEXT(File1, 182, 26, 8)},
    [86] = {RR_AT_TEXT(File1, 182, 36, 6)},
    [87] = {RR_AT_TEXT(File1, 182, 44, 7)},
    [88] = {RR_AT_TEXT(File1, 182, 5, 47)},
    [89] = {RR_AT_TEXT(File1, 185, 24, 8)},
    [90] = {RR_AT_TEXT(File1, 185, 34, 6)},
    [91] = {RR_AT_TEXT(File1, 185, 46, 27)},
    [92] = {RR_AT_TEXT(File1, 185, 3, 76)},
    [93] = {RR_AT_TEXT(File1, 186, 10, 66)},
    [94] = {RR_AT_TEXT(File1, 83, 3, 21)},
    [95] = {RR_AT_TEXT(File1, 84, 3, 19)},
    [96] = {RR_AT_TEXT(File1, 85, 14, 13)},
    [97] = {RR_AT_TEXT(File1, 86, 22, 5)},
    [98] = {RR_AT_TEXT(File1, 86, 37, 5)},
    [99] = {RR_AT_TEXT(File1, 86, 44, 13)},
    [100] = {RR_AT_TEXT(File1, 86, 29, 29)},
    [101] = {RR_AT_TEXT(File1, 87, 3, 29), .kind = RR_SITE_CHOICE, .label = "activate.order", .type = {RR_TYPE_MEMBER, 0, 11}},
    [102] = {RR_AT_TEXT(File1, 87, 20, 10)},
    [103] = {RR_AT_TEXT(File1, 237, 65, 8)},
    [104] = {RR_AT_TEXT(File1, 113, 31, 31)},
    [105] = {RR_AT_TEXT(File1, 99, 47, 33)},
    [106] = {RR_AT_TEXT(File1, 118, 30, 40)},
    [107] = {RR_AT_TEXT(File1, 90, 7, 18)},
    [108] = {RR_AT_TEXT(File1, 91, 7, 20)},
    [109] = {RR_AT_TEXT(File1, 96, 7, 20)},
    [110] = {RR_AT_TEXT(File1, 106, 7, 20)},
    [111] = {RR_AT_TEXT(File1, 115, 7, 71), .kind = RR_SITE_CHOICE, .label = "activate.victim", .type = {RR_TYPE_MEMBER, 0, 1}},
    [112] = {RR_AT_TEXT(File1, 115, 25, 10)},
    [113] = {RR_AT_TEXT(File1, 115, 41, 13)},
    [114] = {RR_AT_TEXT(File1, 115, 57, 19)},
    [115] = {RR_AT_TEXT(File1, 119, 7, 73), .kind = RR_SITE_CHOICE, .label = "activate.quarry", .type = {RR_TYPE_MEMBER, 0, 1}},
    [116] = {RR_AT_TEXT(File1, 119, 25, 10)},
    [117] = {RR_AT_TEXT(File1, 119, 41, 13)},
    [118] = {RR_AT_TEXT(File1, 119, 57, 21)},
    [119] = {RR_AT_TEXT(File1, 77, 5, 87), .kind = RR_SITE_CHOICE, .label = "take_turn.model", .type = {RR_TYPE_MEMBER, 0, 1}},
    [120] = {RR_AT_TEXT(File1, 77, 22, 6)},
    [121] = {RR_AT_TEXT(File1, 77, 34, 6)},
    [122] = {RR_AT_TEXT(File1, 76, 3, 15), .kind = RR_SITE_LOOP},
    [123] = {RR_AT_TEXT(File1, 49, 13, 7)},
    [124] = {RR_AT_TEXT(File1, 51, 13, 7)},
    [125] = {RR_AT_TEXT(File2, 33, 1, 19), .kind = RR_SITE_LOOP},
    [126] = {RR_AT_TEXT(File1, 38, 57, 13)},
    [127] = {RR_AT_TEXT(File1, 38, 3, 95), .kind = RR_SITE_VICTORY, .label = "Enemy leader killed"},
};

const RrModule duel_module = {
    RR_COMMON_TO_ALL_MODULES,
    .title = "Duel",
    .is_scenario = false,
    .is_metric = false,
    .has_bases = false,
    .last_turn = RR_NONE,
    .grid = {RR_GRID_NONE, 0, 0, 0},
    .families = Families,
    .procedures = Procedures,
    .specials = NULL,
    .dice = NULL,
    .terrains = Terrains,
    .tactics = Tactics,
    .examples = NULL,
    .group_parents = NULL,
    .effects = Effects,
    .sites = Sites,
    .declared_units = 0,
    .declared_sides = 0,
    .max_options = 131,
    .family_count = 13,
    .procedure_count = 25,
    .site_count = 128,
    .effect_count = 4,
    .tactics_count = 1,
    .special_count = 0,
    .die_count = 0,
    .example_count = 0,
    .entering = Ask_entering,
};

#ifdef RR_LOADABLE
const RrModule *const ramrod_module = &duel_module;
#endif
