"""The odds that other tests expect are what tests/reference works out, without Ramrod."""

import sys
from pathlib import Path

from harness import DATA, ROOT, SAMPLES, RamrodTest


class ReferenceOdds(RamrodTest):
    def assert_writes(self, script: str, kept: Path) -> None:
        written = self.run_program(sys.executable, "-B", ROOT / "tests" / "reference" / script).stdout
        # Line by line, since a difference between two such long texts takes minutes to show.
        for ours, theirs in zip(written.split("\n"), kept.read_text(encoding="utf-8").split("\n"), strict=True):
            self.assertEqual(ours, theirs)

    def test_the_source_games(self) -> None:
        self.assert_writes("odds_table.py", DATA / "odds.tsv")

    def test_the_samples(self) -> None:
        self.assert_writes("sample_odds.py", SAMPLES / "expected.json")
