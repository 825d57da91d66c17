"""Checks shipped rules against tests/data/odds.tsv, which tests/reference works out from the sources without Ramrod.

Each distribution becomes an `example` in one variant of the rules, so that one run checks them all.
"""

import csv
import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Callable, Mapping, Sequence

from harness import DATA, RamrodTest


@dataclass
class Distribution:
    """All the rows of one procedure in one situation."""

    procedure: str
    situation: str
    chances: dict[str, Fraction] = field(default_factory=dict)

    @property
    def given(self) -> dict[str, str]:
        """The situation's NAME=VALUE pairs."""
        return dict(re.findall(r"(\w+)=([^\s;]+)", self.situation))


@dataclass
class Question:
    """How to put a distribution to the rules."""

    odds: str  # What follows the word `odds`: a call, and perhaps `of` and a value.
    setup: Sequence[str] = ()  # Statements that come before it.
    results: Mapping[str, str] = field(default_factory=dict)  # The rules' words, where the table's differ.


def distributions(source: str) -> list[Distribution]:
    found: dict[tuple[str, str], Distribution] = {}
    with open(DATA / "odds.tsv", encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["source"] == source:
                key = (row["procedure"], row["situation"])
                chances = found.setdefault(key, Distribution(*key)).chances
                chances[row["outcome"]] = Fraction(row["exact fraction"])
    return list(found.values())


def example_text(distribution: Distribution, question: Question) -> str:
    chances: dict[str, Fraction] = {}
    for outcome, chance in distribution.chances.items():
        result = question.results.get(outcome, outcome)
        chances[result] = chances.get(result, Fraction(0)) + chance
    listed = ", ".join(f"{result}: {chance}" for result, chance in chances.items() if chance > 0)
    name = f"{distribution.procedure}: {distribution.situation}".replace('"', '""')
    lines = "".join(f"  {line}\n" for line in [*question.setup, f"odds {question.odds} {{ {listed} }}"])
    return f'example "{name}" {{\n{lines}}}\n'


class SourceOddsTest(RamrodTest):
    def check_odds(self, rules: Path, wanted: Sequence[Distribution], ask: Callable[[Distribution], Question],
                   declarations: str = "") -> None:
        """`declarations` are procedures and the like that only the questions need."""
        self.assertTrue(wanted)
        examples = "\n".join(example_text(distribution, ask(distribution)) for distribution in wanted)
        text = f'variant "Source odds" of "{rules}"\n\n{declarations}\n\n{examples}'
        said = self.ramrod("test", self.write("source-odds.rules", text.encode())).stdout
        passed = re.search(r"(\d+) examples? passed", said)
        self.assertGreaterEqual(int(passed[1]) if passed else 0, len(wanted), said)
