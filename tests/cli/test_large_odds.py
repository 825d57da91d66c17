"""Odds at the size that players ask about, against values from Icepool and from plain Python."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

from harness import ROOT, RamrodTest

CASES = ROOT / "tests" / "data" / "odds-cases"


def binomial(dice: int, p: Fraction) -> list[Fraction]:
    return [comb(dice, hits) * p**hits * (1 - p)**(dice - hits) for hits in range(dice + 1)]


@cache
def shelled(shells: int, whole: int, hurt: int) -> Fraction:
    """The mean losses still to come in a barrage."""
    if shells == 0 or whole + hurt == 0:
        return Fraction(0)
    mean = shelled(shells - 1, whole, hurt) / 3
    if whole:
        mean += Fraction(whole, 3 * (whole + hurt)) * (1 + shelled(shells - 1, whole - 1, hurt)
                                                       + shelled(shells - 1, whole - 1, hurt + 1))
    if hurt:
        mean += Fraction(2 * hurt, 3 * (whole + hurt)) * (1 + shelled(shells - 1, whole, hurt - 1))
    return mean


class LargeOdds(RamrodTest):
    def test_the_cases_have_their_independent_values(self) -> None:
        for case in json.loads((CASES / "expected.json").read_text(encoding="utf-8")):
            for flags in ([], ["--exact"])[:1 + case["icepool_finishes"]]:
                with self.subTest(case["peer_case"], flags=flags):
                    report = self.ramrod_json("odds", CASES / case["file"], *case["args"], *flags)
                    found = {str(outcome["result"]): outcome for outcome in report["outcomes"]}
                    self.assertEqual((set(found), report["unresolved"]), (set(case["outcomes"]), 0))
                    for result, chance in case["outcomes"].items():
                        self.assertAlmostEqual(found[result]["p"], float(Fraction(chance)), places=11)
                        if flags and "/" in chance:
                            self.assertEqual(found[result]["exact"], chance)

    def test_the_words_for_opposed_and_exploding_dice_give_the_same_values(self) -> None:
        cases = [case for case in json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
                 if (CASES / "in-fewer-words" / case["file"]).exists()]
        self.assertEqual(len(cases), 4)
        for case in cases:
            with self.subTest(case["peer_case"]):
                report = self.ramrod_json("odds", CASES / "in-fewer-words" / case["file"], *case["args"], "--exact")
                self.assertEqual({str(each["result"]): each["exact"] for each in report["outcomes"]}, case["outcomes"])

    def test_other_shapes_have_the_means_that_are_worked_out_here(self) -> None:
        blow, guard = binomial(15, Fraction(1, 10)), binomial(12, Fraction(11, 100))
        paces = Counter(a + b + c for a in range(1, 11) for b in range(1, 11) for c in range(1, 21))
        slower = [binomial(16, Fraction(sum(paces[pace] for pace in range(least)), 2000)) for least in range(1, 41)]
        means = {
            "triples": sum(range(1, 13)) * sum(binomial(24, Fraction(1, 12))[3:]),
            "parry": 7 * sum(max(i - j, 0) * p * q for i, p in enumerate(blow) for j, q in enumerate(guard)),
            "stragglers": sum(sum(under[:rank]) for under in slower for rank in (1, 2, 3)),
            # Each of six raids falls in two of the seven gaps that the alarms leave; an alarm costs 22/6.
            "season": 6 * 2 * Fraction(2, 7) + 2 * Fraction(22, 6),
            "barrage": shelled(18, 14, 0),
            "bombard": sum(p * ready * Fraction(2, 3) for ready, p in enumerate(binomial(200, Fraction(5, 6))) if ready >= 10),
        }
        for name, mean in means.items():
            with self.subTest(name):
                report = self.ramrod_json("odds", CASES / "other-shapes.rules", name, "--exact")
                self.assertEqual(Fraction(report["exact_mean"]), mean)

    def test_long_fights_agree_with_a_sample(self) -> None:
        for question in (["melee"], ["straight"], ["firefight", "ours=Levy", "theirs=Levy"], ["open_pool"],
                         ["siege", "besiegers=Levy", "garrison=Levy", "besiegers.men=150", "garrison.men=300"]):
            with self.subTest(question[0]):
                words = ("odds", CASES / "other-shapes.rules", *question)
                sampled = {each["result"]: each["p"] for each in self.ramrod_json(*words, "--sample", "4000")["outcomes"]}
                for outcome in self.ramrod_json(*words)["outcomes"]:
                    self.assertAlmostEqual(outcome["p"], sampled.get(outcome["result"], 0), delta=0.03)
