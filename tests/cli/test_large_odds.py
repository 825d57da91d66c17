"""Odds at the size that players ask about, against values from Icepool and from plain Python."""

import json
from fractions import Fraction

from harness import ROOT, RamrodTest

CASES = ROOT / "tests" / "data" / "odds-cases"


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
