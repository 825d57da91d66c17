/* The public interface, on a small game that is compiled for the purpose. */
#include "ops/compile.h"
#include "search/search.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const char RULES[] = "scenario \"Toss\"\n"
                            "turns: 3\n"
                            "unit { hits: 0 }\n"
                            "side Blue { unit Gun }\n"
                            "side Red { unit Wall }\n"
                            "procedure shoot(target: unit, dice: number = 2) {\n"
                            "  need \"Some dice\": dice > 0\n"
                            "  roll damage = dice d6 { reroll 1 }\n"
                            "  target.hits += damage\n"
                            "  result damage\n"
                            "}\n"
                            "procedure act() {\n"
                            "  choose order for Blue { fire: shoot(Wall), rest: shoot(Gun, 1) }\n"
                            "}\n"
                            "each turn { act() }\n"
                            "tactics \"As it comes\" { act.order.fire: 0, act.order.rest: 0 }\n"
                            "victory { \"Hits\": each side scores sum(u.hits for u in side.enemies) }\n";
enum { GUN, WALL };

static const RrModule *module;
static RrGame *game, *other;

static Compilation *c;

static const char *read_rules(void *context, Arena *arena, const char *path, size_t *length)
{
    (void)context, (void)arena, (void)path;
    *length = strlen(RULES);
    return RULES;
}

static void set_up(void)
{
    /* With no cache, the user's own is left alone. */
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    c = compilation_new(NULL);
    c->reader.read = read_rules;
    const Ruleset *rules = compile_rules(c, &(RulesRequest){.path = "toss.rules"}, NULL);
    module = rules != NULL ? load_rules(c, rules, SHORT_JOB) : NULL;
    cr_assert_not_null(module);
    game = rr_game_new(module);
    other = rr_game_new(module);
}

static void tear_down(void)
{
    rr_game_free(game);
    rr_game_free(other);
    compilation_free(c);
}

TestSuite(game, .init = set_up, .fini = tear_down);

static int32_t hits(const RrGame *of, RrUnit unit)
{
    return rr_get(of, RR_FAMILY_UNIT, unit, rr_find_field(module, RR_FAMILY_UNIT, "HITS")).whole;
}

static RrStatus shoot(RrUnit target, int32_t dice)
{
    return rr_call(game, rr_find_procedure(module, "shoot"), (RrValue[]){{.whole = target}, {.whole = dice}});
}

static int32_t next_given_face(void *context, const RrThrow *dice, bool is_reroll)
{
    (void)dice, (void)is_reroll;
    return *(*(const int32_t **)context)++;
}

static RrStatus give_faces(const int32_t *faces)
{
    rr_answer_dice(game, next_given_face, (void *)&faces);
    return rr_resume(game);
}

Test(game, a_module_describes_itself)
{
    cr_expect_str_eq(rr_module_title(module), "Toss");
    cr_expect(rr_module_is_scenario(module));
    cr_expect_eq(rr_find_tactics(module, "as it comes"), 0);
    cr_expect_eq(rr_find_tactics(module, "Bold"), RR_NONE);
    cr_expect_eq(rr_find_member(module, RR_FAMILY_UNIT, "wall"), WALL);
}

Test(game, a_numbered_game_is_the_same_whatever_came_before)
{
    for (uint64_t number = 1; number <= 20; number++) {
        rr_game_reset(game, 5, number);
        cr_assert_eq(rr_play(game), RR_DONE);
    }
    rr_game_reset(other, 5, 20);
    cr_assert_eq(rr_play(other), RR_DONE);
    cr_expect(hits(game, GUN) == hits(other, GUN) && hits(game, WALL) == hits(other, WALL));
    cr_expect_eq(rr_points(game, 0), hits(game, WALL));
    cr_expect_eq(rr_turn(game), 3);
}

Test(game, the_caller_may_give_the_dice)
{
    rr_ask_for_dice(game, true);
    cr_assert_eq(shoot(WALL, RR_DEFAULT), RR_WAITING);
    cr_expect_eq(rr_request(game)->dice.count, 2);
    cr_assert_eq(give_faces((const int32_t[]){7, 1}), RR_WAITING);
    cr_expect_not_null(rr_request(game)->refusal);
    cr_assert_eq(give_faces((const int32_t[]){1, 5, 1}), RR_DONE);
    cr_expect(rr_result(game).whole == 6 && hits(game, WALL) == 6);
}

Test(game, a_copy_goes_its_own_way)
{
    rr_set_player(game, 0, RR_PLAYER_CALLER);
    rr_set_player(other, 0, RR_PLAYER_CALLER);
    cr_assert_eq(rr_play(game), RR_WAITING);
    cr_assert_eq(rr_request(game)->option_count, 2);
    rr_game_copy(other, game);
    rr_answer(game, (RrValue){.whole = rr_request(game)->options[0].value.whole});
    rr_answer(other, (RrValue){.whole = rr_request(other)->options[1].value.whole});
    cr_assert(rr_resume(game) == RR_WAITING && rr_resume(other) == RR_WAITING);
    cr_expect(hits(game, WALL) >= 2 && hits(game, GUN) == 0);
    cr_expect(hits(other, WALL) == 0 && hits(other, GUN) >= 1);
}

Test(game, mistakes_are_reported_and_change_nothing)
{
    cr_expect_eq(rr_resume(game), RR_FAILED);
    cr_expect_eq(shoot(999, 1), RR_FAILED);
    cr_expect_eq(rr_error(game)->kind, RR_ERROR_MISUSE);
    cr_expect_eq(shoot(WALL, 0), RR_REFUSED);
    cr_expect_not_null(strstr(rr_error(game)->message, "Some dice"));
    cr_expect_eq(shoot(WALL, RR_MAX_DICE + 1), RR_FAILED);
    cr_expect_eq(rr_error(game)->kind, RR_ERROR_LIMIT);
    cr_expect_not(rr_set(game, RR_FAMILY_UNIT, WALL, RR_FIELD_SIDE, (RrValue){.whole = 99}));
    cr_expect_eq(hits(game, WALL), 0);

    rr_set_player(game, 0, RR_PLAYER_CALLER);
    cr_assert_eq(rr_play(game), RR_WAITING);
    rr_answer(game, (RrValue){.whole = 99});
    cr_expect_eq(rr_resume(game), RR_WAITING);
    cr_expect_not_null(rr_request(game)->refusal);
}

Test(game, search_leaves_the_game_and_its_dice_alone)
{
    rr_set_player(game, 0, RR_PLAYER_CALLER);
    cr_assert_eq(rr_play(game), RR_WAITING);
    const RrRandom dice = game->dice_random;
    RrSearch *search =
        rr_search_new(module, (RrSeat[RR_MAX_SIDES]){{RR_SEAT_SEARCH, .budget = 100}}, 1, NULL);
    RrValue answer;
    cr_assert(rr_search_choose(search, game, 0, 1, NULL, &answer));
    cr_expect_eq(answer.whole, rr_request(game)->options[0].value.whole);
    rr_search_free(search);
    cr_expect(game->dice_random.state == dice.state && hits(game, WALL) == 0 && rr_turn(game) == 1);
}
