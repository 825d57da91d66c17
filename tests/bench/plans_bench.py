"""What following a plan adds to the cost of a game."""

import re
from pathlib import Path

from measure import EXAMPLES, SAMPLES, Bench, ramrod


def compare(bench: Bench, scenario: Path, games: int, pairings: list[str]) -> None:
    plans = re.findall(r'(?m)^plan (".*?") for ', scenario.read_text(encoding="utf-8"))
    unplanned = bench.folder / f"unplanned-{scenario.name}"
    unplanned.write_text(f'variant "No plans" of "{scenario}"\n' + "".join(f"remove plan {name}\n" for name in plans))
    without = ramrod("sim", unplanned, "--games", games, "--jobs", 1)
    for players in pairings:
        planned = ramrod("sim", scenario, "--games", games, "--jobs", 1, "--players", players)
        # The second run of a scenario is always optimised, even if the first was too short to be.
        bench.output(planned)
        bench.output(without)
        with_plans, with_none = bench.seconds(planned, without)
        bench.report(f"a game with plans against one without: {players}", with_plans / with_none, "times", at_most=1.3)


def run(bench: Bench) -> None:
    compare(bench, SAMPLES / "ford-plans.rules", 10_000, ["Left hook,Stand fast", "All together,Meet them at the water"])
    compare(bench, EXAMPLES / "weehawken.rules", 50_000, ["Hunt Hamilton,Hunt Burr"])
