"""Works out the odds of the five source games from their texts, with no use of Ramrod or its rules files.

Usage: python3 tests/reference/odds_table.py > tests/data/odds.tsv
"""

import sys
from typing import Iterator

import awi
import duel
import dundee
import grid
import lundy

SOURCES = {"DUEL": duel.entries, "LUNDY": lundy.entries, "GRID": grid.entries, "DUNDEE": dundee.entries,
           "AWI": awi.entries}


def rows() -> Iterator[tuple[str, ...]]:
    yield "source", "procedure", "situation", "outcome", "exact fraction"
    for source, entries in SOURCES.items():
        for entry in entries():
            for outcome, chance in sorted(entry.chances.items()):
                yield (source, entry.procedure, f"{entry.situation}; reading={entry.reading}", str(outcome),
                       f"{chance.numerator}/{chance.denominator}")


def main() -> None:
    sys.stdout.buffer.write("".join("\t".join(row) + "\n" for row in rows()).encode())


if __name__ == "__main__":
    main()
