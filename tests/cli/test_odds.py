"""The odds command. Expected values come from tests/samples/expected.json, or are counted here."""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction
from typing import Any, Iterable, Sequence

from harness import EXAMPLES, SAMPLES, RamrodTest

MUSKETRY = SAMPLES / "musketry.rules"
VOLLEY = ("odds", MUSKETRY, "volley", "firer=Regulars", "target=Redcoats")


def fractions(report: Any) -> dict[Any, Fraction]:
    return {outcome["result"]: Fraction(outcome["exact"]) for outcome in report["outcomes"]}


def shares(results: Iterable[Any]) -> dict[Any, Fraction]:
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


class OddsTest(RamrodTest):
    def rules(self, text: str) -> str:
        self.write("test.rules", 'rules "Test"\n' + text)
        return "test.rules"

    def exact(self, *words: object) -> dict[Any, Fraction]:
        """The doubles are worked out separately, and must agree."""
        found = fractions(self.ramrod_json("odds", *words, "--exact"))
        rough = {outcome["result"]: outcome["p"] for outcome in self.ramrod_json("odds", *words)["outcomes"]}
        self.assertEqual(rough.keys(), found.keys())
        for result, chance in found.items():
            self.assertAlmostEqual(rough[result] / chance, 1, places=11)
        return found


class Samples(OddsTest):
    def test_every_expected_row(self) -> None:
        for row in json.loads((SAMPLES / "expected.json").read_text()):
            with self.subTest(row["odds"]):
                words = [SAMPLES / word if word.endswith(".rules") else word for word in row["odds"].split()]
                report = self.ramrod_json("odds", *words, "--exact")
                self.assertEqual({str(each["result"]): each["exact"] for each in report["outcomes"]}, row["exact"])
                self.assertEqual(report["unresolved"], 0)
                self.exact(*words)

    def test_a_large_chain_is_not_cut(self) -> None:
        report = self.ramrod_json("odds", SAMPLES / "dice.rules", "attack_chain", "attacks=300")
        self.assertEqual((len(report["outcomes"]), report["unresolved"]), (901, 0))
        self.assertAlmostEqual(report["mean"], 300 * (1 / 2) * (2 / 3) * (2 / 3) * 2)

    def test_a_long_calculation_is_the_same_when_asked_again(self) -> None:
        question = ("odds", SAMPLES / "dice.rules", "firefight", "blue=80", "red=80")
        cache = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        first, second = (self.ramrod_json(*question, env=cache) for _ in range(2))
        self.assertEqual(first, second)
        self.assertAlmostEqual(first["outcomes"][0]["p"], first["outcomes"][1]["p"], places=12)
        self.assertEqual(len(list(self.folder.glob("cache/*/*-optimised.so"))), 1)

    def test_sampling_agrees_with_calculation(self) -> None:
        questions = [(SAMPLES / "dice.rules", name)
                     for name in ("hundred_dice", "best_three", "attack_chain", "sustained_fire", "firefight")]
        for question in [*questions, (*VOLLEY[1:], "range=3in")]:
            with self.subTest(question):
                sampled = self.ramrod_json("odds", *question, "--sample", 10000)
                found = {outcome["result"]: outcome["p"] for outcome in sampled["outcomes"]}
                for outcome in self.ramrod_json("odds", *question)["outcomes"]:
                    p = outcome["p"]
                    self.assertAlmostEqual(found.pop(outcome["result"], 0), p, delta=5 * (p / 10000) ** 0.5 + 2e-4)
                self.assertEqual(found, {})


class Pools(OddsTest):
    @staticmethod
    def throws(faces: Sequence[int], count: int, again: Sequence[int]) -> Iterable[tuple[int, ...]]:
        die = [second if first in again else first for first in faces for second in faces]
        return itertools.product(die if again else faces, repeat=count)

    def test_random_pools_against_every_throw(self) -> None:
        chance = random.Random(1804)
        dice = {"d4": [1, 2, 3, 4], "d(skewed)": [5, 0, 2, 2], "d(wide)": [-3, 1, 900]}
        text = "die skewed: 5, 0, 2, 2\ndie wide: -3, 1, 900\n"
        expected = []
        for number in range(24):
            die, count = chance.choice(list(dice)), chance.randint(1, 3)
            keep, kept = chance.choice(["", "highest", "lowest"]), chance.randint(0, 4)
            counts, again = chance.random() < 0.5, chance.choice([[], [1, 2]])
            pool = f"{keep}({kept}, {count} {die})" if keep else f"{count} {die}"
            text += (f"procedure pool_{number}() {{\n"
                     f"  roll r = {pool} {'each 3+' if counts else ''} {{ +1{', reroll 1-2' if again else ''} }}\n"
                     f"  result {'r * 100000 + natural(r) * 10 + count(r, 2)' if number % 2 else 'r'}\n}}\n")
            results = []
            for throw in self.throws(dice[die], count, again):
                faces = sorted(throw, reverse=keep == "highest")[:kept] if keep else list(throw)
                total = sum(face + 1 >= 3 for face in faces) if counts else sum(faces) + 1
                results.append(total * 100000 + sum(faces) * 10 + faces.count(2) if number % 2 else total)
            expected.append(shares(results))
        path = self.rules(text)
        for number, wanted in enumerate(expected):
            with self.subTest(number):
                self.assertEqual(self.exact(path, f"pool_{number}"), wanted)

    def test_cards_are_not_put_back(self) -> None:
        path = self.rules("""
            deck pack { hit x 2, miss x 3 }
            procedure hits() {
              let found = 0
              repeat 2 { if draw(pack) is hit { found += 1 } }
              result found
            }""")
        self.assertEqual(self.exact(path, "hits"), shares(map(sum, itertools.permutations([1, 1, 0, 0, 0], 2))))

    def test_a_denominator_past_64_bits(self) -> None:
        found = self.exact(self.rules("procedure many() { result 25d6 }"), "many")
        self.assertEqual((found[25], found[26]), (Fraction(1, 6**25), Fraction(25, 6**25)))


class Loops(OddsTest):
    def test_gamblers_ruin(self) -> None:
        path = self.rules("""
            procedure ruin(stake: number = 7) {
              while stake is 1-29 { stake += if d6 is 5+ then 1 else -1 }
              result stake
            }""")
        wins = Fraction(2**7 - 1, 2**30 - 1)
        self.assertEqual(self.exact(path, "ruin"), {0: 1 - wins, 30: wins})

    def test_exploding_dice_are_cut_and_say_so(self) -> None:
        path = self.rules("""
            procedure explode() {
              let total = 0
              while yes {
                roll pips = d6
                total += pips
                if pips < 6 { result total }
              }
            }""")
        report = self.ramrod_json("odds", path, "explode", "--exact")
        found = fractions(report)
        self.assertEqual(found, {total: Fraction(1, 6 ** (total // 6 + 1)) for total in found if total % 6})
        self.assertEqual(sum(found.values()) + Fraction(report["exact_unresolved"]), 1)
        self.assertTrue(0 < report["unresolved"] < 1e-12)
        self.assertLess(len(found), 200)
        self.assertAlmostEqual(report["mean"], 4.2)
        self.assertIn("left unresolved", self.ramrod("odds", path, "explode").stdout)

    def test_a_long_run_of_luck_that_must_end_is_not_cut(self) -> None:
        path = self.rules("""
            procedure streak() {
              let sixes = 0
              while sixes < 100 and d6 is 6 { sixes += 1 }
              result sixes
            }""")
        self.assertEqual(self.exact(path, "streak")[100], Fraction(1, 6**100))

    def test_endless_loops_are_named(self) -> None:
        path = self.rules("""procedure repeats() { while d6 < 7 { }; result 0 }
            procedure counts() { let n = 0; while d6 < 7 { n += 1 }; result n }
            procedure sometimes() { if d6 is 1 { while d6 < 7 { } }; result 0 }
            procedure calls() { while throw() < 7 { }; result 0 }
            procedure throw() { result d6 }""")
        for line, name in enumerate(["repeats", "counts", "sometimes", "calls"], start=2):
            for options in ([], ["--exact"], ["--sample", 100]):
                with self.subTest(name, options=options):
                    said = self.assert_refused("this loop", "odds", path, name, *options)
                    self.assertIn(f"test.rules:{line}:", said)

    def test_too_large_offers_a_sample(self) -> None:
        path = self.rules("procedure huge() { result 100d1000000 / 50000050 rounded down }")
        self.assert_refused("--sample", "odds", path, "huge")
        self.assertIn("Sampled, not exact: 5,000 trials", self.ramrod("odds", path, "huge", "--sample", 5000).stdout)
        report = self.ramrod_json("odds", path, "huge", "--sample", 5000)
        self.assertEqual(report["samples"], 5000)
        for outcome in report["outcomes"]:
            self.assertTrue(outcome["low"] < outcome["p"] < outcome["high"] < outcome["low"] + 0.03)
            self.assertAlmostEqual(outcome["p"], 0.5, delta=0.03)


class Situations(OddsTest):
    RULES = """
        kind grade: Raw, "Old Guard"
        unit { grade: Raw, save: 4+, melee: d6, hits: 0, friend: unit }
        side { resolve: 1 }
        game { rain: no }
        troop "Light Foot" {}
        procedure look(troops: unit) { troops.hits += 1 }
        procedure pick(player: side) {
          choose pips for player from 1 to 4
          result pips
        }
        procedure scatter() { result d2 * 3" }
        tactics Bold { pick.pips: pips is 3+ }
        """

    def test_every_type_can_be_given(self) -> None:
        for words, expression, wanted in [
            (["troops.grade=old guard"], "troops.grade", {"Old Guard": 1}),
            (["troops.save=2-3"], "d3 is troops.save", {"no": Fraction(1, 3), "yes": Fraction(2, 3)}),
            (["troops.melee=2d2-1"], "troops.melee", shares([1, 2, 2, 3])),
            (["troops.at=(3in,4in)"], 'distance(troops, (0", 0"))', {5: 1}),
            (["troops.side.resolve=-4", "troops.side=Red"], "troops.side.resolve", {-4: 1}),
            (["troops.friend=Light Foot", "troops.friend.hits=3"], "troops.friend.hits + troops.hits", {4: 1}),
            (["rain=yes", "turn=4"], "if rain then turn else 0", {4: 1}),
        ]:
            with self.subTest(words):
                question = (self.rules(self.RULES), "look", "troops=Light Foot", *words, "--of", expression)
                self.assertEqual(self.exact(*question), wanted)

    def test_a_scenario_lends_its_units(self) -> None:
        found = self.exact(EXAMPLES / "weehawken.rules", "shoot", "firer=Burr", "target=hamilton",
                           "target.at=(18in,4in)")
        self.assertEqual(found["miss"], Fraction(1, 3))

    def test_choices_fall_evenly_on_the_best_options(self) -> None:
        question = (self.rules(self.RULES), "pick", "player=Blue")
        self.assertEqual(self.exact(*question), shares([3, 4]))
        self.assertIn("first tactics score best", self.ramrod("odds", *question).stdout)

    def test_lengths_have_a_unit(self) -> None:
        report = self.ramrod_json("odds", self.rules(self.RULES), "scatter")
        self.assertEqual((report["unit"], report["mean"]), ("in", 4.5))

    def test_mistakes_say_what_to_do(self) -> None:
        for words, message in [
            (["range=3"], "range=3in"),
            (["rang=3in"], 'did you mean "range"'),
            (["range=3in", "target.in_covr=yes"], 'did you mean "in_cover"'),
            (["range=3in", "target.in_cover=2"], "yes or no"),
            (["range=3in", "firer.formation=colum"], 'did you mean "column"'),
            (["range=3in", "firer.figures=none"], "cannot be none"),
            (["range=3in", "range=4in"], "given twice"),
            (["range=3in", "turn=0"], "count from 1"),
            (["3in"], "NAME=VALUE"),
            ([], "range=3in"),
            (["range=3in", "--exact", "--sample", 5], "cannot go together"),
            (["range=3in", "--of", "count(firer.side.units)"], "firer.side=Blue"),
        ]:
            with self.subTest(words):
                self.assert_refused(message, *VOLLEY, *words)
        self.assert_refused('did you mean "volley"', "odds", MUSKETRY, "voley")
        self.assert_refused('did you mean "Regulars"', "odds", MUSKETRY, "volley", "firer=Reglars")
        self.assert_refused("target=Redcoats", "odds", MUSKETRY, "volley", "firer=Regulars")
        self.assert_refused("--of", "odds", self.rules(self.RULES), "look", "troops=unit")

    def test_a_whole_game_is_for_sim(self) -> None:
        self.assert_refused("ramrod sim", "odds", SAMPLES / "meeting.rules", "game", "--of", "winner")

    def test_a_need_that_fails_is_a_negative_answer(self) -> None:
        self.assertIn("band is not none", self.ramrod(*VOLLEY, "range=13in", status=1).stderr)


class Output(OddsTest):
    def test_the_table(self) -> None:
        said = self.ramrod(*VOLLEY, "range=3in").stdout
        self.assertRegex(said, r"\n +1 +33\.33% +91\.67% +█{24}\n +2 +41\.67% +58\.33% +█{30}\n")
        self.assertIn("Mean 1.667", said)

    def test_explain_lists_only_what_applied(self) -> None:
        said = self.ramrod(*VOLLEY, "range=3in", "target.in_cover=yes", "--explain").stdout
        self.assertRegex(said, r"volley\.fire +-2 Target in cover, at musketry\.rules:43\n")
        self.assertRegex(said, r"volley\.fire +\+1 Buck and Ball, at musketry\.rules:63\n")
        self.assertNotIn("Long range", said)

    def test_explain_says_how_often(self) -> None:
        path = self.rules('procedure luck() { roll a = d4; roll b = d6 { "Lucky": +1 if a is 4 }; result b }')
        self.assertIn("+1 Lucky, 25.00% of the time", self.ramrod("odds", path, "luck", "--explain").stdout)

    def test_a_page(self) -> None:
        self.ramrod(*VOLLEY, "range=3in", "-o", "odds.html")
        self.assertIn("41.7", (self.folder / "odds.html").read_text(encoding="utf-8"))
