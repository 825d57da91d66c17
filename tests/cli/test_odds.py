"""The odds command. Expected values come from tests/samples/expected.json, or are counted here."""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction
from typing import Any, Iterable, Sequence

from harness import SAMPLES, RamrodTest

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
        self.assertEqual(first, self.ramrod_json(*question, env={**cache, "RAMROD_CC": "cc -O1"}))
        self.assertAlmostEqual(first["outcomes"][0]["p"], first["outcomes"][1]["p"], places=12)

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


class Loops(OddsTest):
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


class Command(OddsTest):
    def test_a_need_that_fails_is_a_negative_answer(self) -> None:
        self.assertIn("band is not none", self.ramrod(*VOLLEY, "range=13in", status=1).stderr)

    def test_options_that_do_not_go_together(self) -> None:
        self.assert_refused("cannot go together", *VOLLEY, "range=3in", "--exact", "--sample", 5)
        self.assert_refused("only with --sample", *VOLLEY, "range=3in", "--seed", 5)

    def test_a_page(self) -> None:
        self.ramrod(*VOLLEY, "range=3in", "-o", "odds.html")
        self.assertIn("41.7", (self.folder / "odds.html").read_text(encoding="utf-8"))
