"""The workshop in Chromium: its size, and how soon it opens and follows an edit."""

import gzip
import json
import subprocess

from measure import RAMROD, ROOT, YARDSTICK_GAMES, Bench, yardstick

MOST_GAMES = {
    "from opening it to the duel's odds": 1_000_000,
    "from an edit in lundys-lane to its messages": 40_000,
    "from an edit in lundys-lane to its odds": 400_000,
}


def run(bench: Bench) -> None:
    page = RAMROD.parent / "web" / "index.html"
    bench.report("the page, compressed", len(gzip.compress(page.read_bytes(), 6)) / 1e6, "MB", at_most=2)
    waits = json.loads(subprocess.run(["node", ROOT / "tests/bench/workshop_waits.mjs", page.as_uri(), str(bench.rounds)],
                                      check=True, stdout=subprocess.PIPE, text=True).stdout)
    standard, = bench.seconds(yardstick())
    for (work, most), milliseconds in zip(MOST_GAMES.items(), waits, strict=True):
        bench.report(work, milliseconds / 1000 / standard * YARDSTICK_GAMES, "yardstick games", at_most=most,
                     note=f"{milliseconds:.0f} ms")
