/* Random small procedures must have the very same fractions as programs as they have when the module is given
 * every answer in turn. RAMROD_ODDS_TRIALS says how many to try, and RAMROD_ODDS_SEED where to start. */
#include "game/owned_game.h"
#include "odds/odds.h"
#include "operations.h"
#include "ops/compile.h"
#include "platform/files.h"
#include "specialise/specialise.h"

#include <math.h>
#include <stdlib.h>

TestSuite(odds_properties, OPERATION_FIXTURE);

enum { USUAL_TRIALS = 600, IN_A_MODULE = 100, MOST_WORK = 1500000 };

static const char PREAMBLE[] =
    "rules Random\n"
    "unit { hits: 2, skill: 4+, blow: d2 + 1, jams: 1 or 4, size: d6 }\n"
    "game { score: 0 }\n"
    "troop Foot {}\n"
    "troop Guard: Foot { skill: 3+; jams: 2; has Tough }\n"
    "side Blue { unit Line: Foot x 3; unit Chief: Guard }\n"
    "side Red { unit Horde: Foot x 2 }\n"
    "die odd: 0, 1, 1, 3\n"
    "die blows: [hit, hit], hit, [hit, flag], miss\n"
    "die lone: flag, crit\n"
    "deck pack { worth: 0; blank x 2; dud; low { worth: 1 }; pair { worth: 1 }; high { worth: 3 } }\n"
    "special Tough { modify wound.harm -1; modify unit.size step down if score < 1 }\n"
    "procedure wound(u: unit, by: number = 1) {\n"
    "  need u.in_play\n"
    "  let harm = by { at least 0 }\n"
    "  u.hits -= harm\n"
    "  if u.hits <= 0 { remove u; result 1 }\n"
    "  result 0\n"
    "}\n"
    "procedure weakest(army: side) { choose u for army from army.units { wound(u) } }\n"
    "procedure anyone(army: side) { may choose u for army from army.units where u.hits > 1 { u.hits -= 1 } "
    "}\n"
    "procedure gamble(n: number) {\n"
    "  choose bet for Red { safe: result 1; bold if n > 1: result d2 - 1; wild if n > 0: score += 1 }\n"
    "  result n\n"
    "}\n"
    "table luck(n: number) on d4 { + n; up to 2: result 0; 3 or 4: result d2; 5+: result 2 }\n"
    "tactics Careful { weakest.u: 0 - u.hits; anyone.u.none: 0; gamble.bet.bold: n is 3 }\n";

/* In these, N is a number, F a flag, V a variable, D a die, A a side, B a block and L a block in a loop. A
 * capital that starts a longer word is itself. Those before LEAVES lead to no more of their own kind. */
enum { LEAVES = 6 };

static const char *const NUMBERS[] = {"V",
                                      "V",
                                      "2",
                                      "D",
                                      "1",
                                      "score",
                                      "(N + N)",
                                      "(N - N)",
                                      "min(N, N)",
                                      "max(N, V)",
                                      "abs(N - 2)",
                                      "(N * V)",
                                      "(N / 2 rounded up)",
                                      "(6 / N rounded down)",
                                      "(if F then N else N)",
                                      "(min(N, 3) d(odd))",
                                      "(min(N, 3) d4 each 3+)",
                                      "highest(2, 3d3)",
                                      "lowest(V, 3d2)",
                                      "draw(pack).worth",
                                      "cards_left(pack)",
                                      "count(A.units)",
                                      "count(A.lost)",
                                      "sum(u.hits for u in A.units)",
                                      "count(u in units where u.hits > N)",
                                      "sum(i * V for i in 1 to 3 where F)",
                                      "luck(N)",
                                      "gamble(N)",
                                      "Chief.blow",
                                      "count(u in A.units where d2 is 1)",
                                      "max(u.hits for u in A.roster)",
                                      "(2d6 each Chief.skill)",
                                      "(2d4 each 1, 3 or 4)",
                                      "(2d4 each V or less)",
                                      "(d4 each Chief.skill or 1)",
                                      "(2d4 each first(A.roster).jams)",
                                      "min(2 blows each hit, 3)",
                                      "highest(1, d3 + 2d2)",
                                      "lowest(2, d3 + d2 + odd)",
                                      "min(stepped(Chief.size, V - 2), 5)",
                                      "least(u.hits for u in A.roster).hits"};

static const char *const FLAGS[] = {"V > 1",
                                    "V is V",
                                    "d2 is 1",
                                    "V <= D",
                                    "Chief.in_play",
                                    "can wound(Chief)",
                                    "N < N",
                                    "(F and F)",
                                    "(F or F)",
                                    "not (F)",
                                    "N is first(A.roster).jams",
                                    "blows is hit",
                                    "N is 2-3",
                                    "draw(pack) is low",
                                    "draw(pack) is draw(pack)",
                                    "any(u.hits is 1 for u in A.units)",
                                    "all(u is Guard or u.hits > V for u in A.units)",
                                    "random(A.roster) is Chief",
                                    "random(Red.roster) is random(Red.roster)",
                                    "N >= 50% of N",
                                    "first(Blue.roster).hits is 2"};

static const char *const STATEMENTS[] = {
    "V += N",
    "V = N",
    "V -= N",
    "score += N",
    "weakest(A)",
    "anyone(A)",
    "if F B",
    "if F B else B",
    "if F { result (N) }",
    "repeat 2 L",
    "repeat min(N, 3) L",
    "for i in V to 2 { V += i; S }",
    "while V < 3 { a += 1; b += d2; c += 1 }",
    "while a > 0 and b > 0 { if min(a, 2) d2 > min(b, 2) d2 { b -= 1 } else { a -= d2 - 1 } }",
    "while d3 is 1 { V = min(N, 3) }",
    "while count(Red.units) > 0 and c > 0 { c -= d2 - 1; repeat d2 { weakest(Red) } }",
    "for u in A.units { if d6 is u.skill { V += 1 } }",
    "for u in A.units where F { wound(u, d2) }",
    "for u in A.units { a = min(a * 2 + u.hits, 9) }",
    "for u in A.units { if u.hits is 1 { break }; V += 1 }",
    "for u in Red.units { weakest(A); V += u.hits }",
    "for u in Red.units { anyone(Red); u.hits += 1 }",
    "if yes { let u = random(A.units); if u is not none { S; u.hits -= 1; V += u.hits } }",
    "if yes { let hurt = (u in units where u.hits < 2); S; V += count(u in hurt where u.hits < 1) }",
    "if yes { let u = random(A.roster); u gains Tough; leave(random(A.roster)) }",
    ("if yes { roll r = N { +1 if V > 1; * 2 if V is 2; / 3 rounded up if V > 1; at most 4; = 1 if V is 3 }; "
     "V = r }"),
    ("if yes { roll r = 2d4 each 3+ { reroll failures if V > 1; reroll 1; -1 if V is 2 }; V += r + count(r, "
     "4) }"),
    "if yes { roll r = min(N, 3) d4; V += alike(r); if highest(r) > V { b = natural(r) } }",
    ("if yes { roll r = highest(2, 3d4); roll q = 2d4 { reroll 1 }; for f in 1 to 4 { if count(r, f+) > "
     "count(q, f+) { V += f } } }"),
    "if yes { roll r = 2d4 + d4; for f in 1 to 4 { if count(r, f) > 1 { result f + V } }; c = r }",
    "if yes { roll r = 3d4; while count(r, a+) > 1 { a += 1 }; repeat count(r, b) { c += lowest(r) } }",
    ("if yes { roll r = 3d4 each 3+ { reroll up to V failures; reroll 1 success if V > 1; reroll 1s if V is "
     "2 }; "
     "V += r + 2 * count(r, 1) }"),
    ("if yes { roll r = 2d4 each 3+ { -1 for each V; natural 4 succeeds if V > 1; natural 1 or 3 fails; "
     "explode on 4 once if V > 1 }; V += r }"),
    "if yes { roll r = highest(2, 3d2) { explode twice if V > 1; reroll 1s }; V += r + count(r, 2) }",
    "if yes { roll r = 2d4 { step down (V - 1); explode once }; V += count(r, 2 to V) + highest(r) }",
    "if yes { roll r = (d2 + min(N, 2) d4) each 2+ { -1 if V > 1; reroll failures }; V += r }",
    "if yes { roll r = min(N, 2) d(blows) + 1 lone; V += count(r, hit) - count(r, flag or crit) }",
    ("if yes { roll r = 2 blows each flag { reroll 1 failure; explode on flag once }; "
     "V += r + count(r, hit) }"),
    "if yes { roll r = 3d4; roll q = min(N, 2) d3; V += pairs_won(r, q) - 2 * pairs_tied(q, r) }",
    ("if yes { roll r = 2d4 each V or less { +1 if V > 1; natural 4 succeeds }; roll q = (d4 + d2) each 2+; "
     "V += beating(r, q) - pairs_won(q, r) }"),
    "repeat 3 { let x = D; b = max(b, min(a, x)); a = max(a, x) }",
    "repeat 3 { let x = D; b = min(a, x); a = max(b, c) }",
    "on N { up to 1: B; 3: B } else B",
    ("if yes { repeat 3 { let x = luck(1) + D; c = max(c, min(b, x)); b = max(b, min(a, x)); a = max(a, x) "
     "}; "
     "score = a + 2 * b + 4 * c }"),
    ("if yes { repeat d3 { let x = D; if x > a { c = b; b = a; a = x } else if x > b { c = b; b = x } else { "
     "V = max(V, x) } }; score = a + 2 * b + 4 * c }"),
    "repeat 3 { let u = random(A.units); if u is not none { wound(u, d2) } }",
    "shuffle(pack)"};

static const char *const DICE[] = {"d2", "d3", "d2", "odd"};
static const char *const VARIABLES[] = {"a", "b", "c"};
static const char *const SIDES[] = {"Blue", "Red"};
static const char *const BLOCKS[] = {"{ S }", "{ S }", "{ S; S }"};
static const char *const LOOP_BLOCKS[] = {"{ S }", "{ S; if F { break } }"};

static bool is_letter(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static void expand(Text *out, RrRandom *random, const char *pattern, int32_t depth)
{
    static const struct {
        char mark;
        const char *const *forms;
        uint32_t count;
    } kinds[] = {{'N', NUMBERS, COUNT_OF(NUMBERS)},       {'F', FLAGS, COUNT_OF(FLAGS)},
                 {'S', STATEMENTS, COUNT_OF(STATEMENTS)}, {'D', DICE, COUNT_OF(DICE)},
                 {'V', VARIABLES, COUNT_OF(VARIABLES)},   {'A', SIDES, COUNT_OF(SIDES)},
                 {'B', BLOCKS, COUNT_OF(BLOCKS)},         {'L', LOOP_BLOCKS, COUNT_OF(LOOP_BLOCKS)}};
    for (; *pattern != '\0'; pattern++) {
        size_t kind = 0;
        while (kind < COUNT_OF(kinds) && kinds[kind].mark != *pattern)
            kind++;
        if (kind == COUNT_OF(kinds) || is_letter(pattern[1])) {
            text_add_bytes(out, pattern, 1);
            continue;
        }
        const bool is_deep = kinds[kind].count > LEAVES && depth >= 1 + (int32_t)rr_random_below(random, 3);
        expand(out, random, kinds[kind].forms[rr_random_below(random, is_deep ? LEAVES : kinds[kind].count)],
               depth + 1);
    }
}

static const char *described(Arena *arena, const RrOdds *odds)
{
    Text text = {.arena = arena};
    for (size_t i = 0; odds->status == RR_ODDS_DONE && i < odds->count; i++)
        text_format(&text, "%d: %s, ", odds->outcomes[i].values[0], odds->outcomes[i].exact);
    text_add(&text, odds->status != RR_ODDS_DONE ? "no answer"
                    : odds->choice_site != 0     ? "with a choice"
                                                 : "");
    return text_string(&text);
}

typedef struct {
    int64_t equal, failing, too_large, left_to_the_module;
} Tally;

static void compare(const Ruleset *rules, const RrGame *game, const Procedure *procedure, const char *text,
                    Tally *tally)
{
    Arena *const arena = arena_new(test_arena());
    const RrValue nothing = {0};
    const RrOdds plain = rr_odds_of_call(arena, game, procedure->index, &nothing,
                                         &(RrOddsOptions){.exact = true, .max_work = MOST_WORK});
    if (plain.status == RR_ODDS_TOO_LARGE || plain.is_cut) {
        tally->too_large++;
        arena_free(arena);
        return;
    }
    const Program *program = specialise_call(arena, rules, procedure, game, &nothing, FORGET_THE_REMOVED);
    RrOdds exact = rr_odds_of_program(arena, game, program, &(RrOddsOptions){.exact = true});
    if (exact.status == RR_ODDS_FAILED && program->forgets) {
        program = specialise_call(arena, rules, procedure, game, &nothing, REMEMBER_THE_REMOVED);
        exact = rr_odds_of_program(arena, game, program, &(RrOddsOptions){.exact = true});
    }
    const RrOdds rough = rr_odds_of_program(arena, game, program, &(RrOddsOptions){0});
    bool agrees = exact.status == rough.status && exact.count == rough.count;
    for (size_t i = 0; agrees && i < exact.count; i++)
        agrees = fabs(rough.outcomes[i].p / exact.outcomes[i].p - 1) < 1e-10;
    if (plain.status == RR_ODDS_DONE && exact.status != RR_ODDS_DONE)
        tally->left_to_the_module++;
    else if (!agrees || strcmp(described(arena, &plain), described(arena, &exact)) != 0)
        cr_expect_fail("%s\nthe module gives %s\nthe program gives %s", text, described(arena, &plain),
                       described(arena, &exact));
    else
        ++*(plain.status == RR_ODDS_DONE ? &tally->equal : &tally->failing);
    arena_free(arena);
}

static void try_module(uint64_t seed, Tally *tally)
{
    Arena *const arena = arena_new(test_arena());
    RrRandom random = {seed};
    random.state = rr_random_bits(&random);
    Text all = {.arena = arena};
    const char *texts[IN_A_MODULE];
    text_add(&all, PREAMBLE);
    for (int32_t i = 0; i < IN_A_MODULE; i++) {
        Text text = {.arena = arena};
        text_format(&text, "procedure p%d() {\n", i);
        expand(&text, &random, "  let a = 2; let b = D; let c = 1\n  S\n  S\n", 0);
        expand(&text, &random,
               i % 2 == 0 ? "  result (N)\n}\n"
                          : "  result a + 5 * V + 20 * sum(u.hits * u.hits for u in A.units)\n}\n",
               0);
        text_add(&all, texts[i] = text_string(&text));
    }
    Compilation *const c = compilation_new(arena);
    const RulesRequest request = {.path = arena_format(arena, "%srandom.rules", test_folder())};
    cr_assert(platform_replace_file(request.path, all.bytes, all.length));
    const Ruleset *const rules = compile_rules(c, &request, NULL);
    if (rules == NULL)
        cr_assert_fail(
            "%s", ramrod_check(&(RamrodHost){0}, &(RamrodCheckRequest){.paths = {&request.path, 1}})->report);
    const RrGame *const game = rr_game_in(arena, load_rules(c, rules, SHORT_JOB));
    for (int32_t i = 0; i < IN_A_MODULE; i++)
        compare(rules, game, find_procedure(rules, arena_format(arena, "p%d", i)), texts[i], tally);
    arena_free(arena);
}

static int64_t number_from(const char *variable, int64_t usual)
{
    return getenv(variable) != NULL ? strtoll(getenv(variable), NULL, 10) : usual;
}

Test(odds_properties, a_program_has_the_odds_of_its_module)
{
    const int64_t trials = number_from("RAMROD_ODDS_TRIALS", USUAL_TRIALS),
                  seed = number_from("RAMROD_ODDS_SEED", 1);
    Tally tally = {0};
    for (int64_t module = 0; module < trials / IN_A_MODULE; module++)
        try_module((uint64_t)(seed + module), &tally);
    cr_log_info("%jd equal, %jd fail in both, %jd too large to enumerate, %jd left to the module",
                (intmax_t)tally.equal, (intmax_t)tally.failing, (intmax_t)tally.too_large,
                (intmax_t)tally.left_to_the_module);
    cr_expect_gt(tally.equal, trials * 8 / 10);
    cr_expect_lt(tally.left_to_the_module, trials / 100);
}
