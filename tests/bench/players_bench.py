"""How strong the computer players are. Each pair plays both sides, and the notes give 95% intervals."""

import math
import re
from pathlib import Path

from measure import EXAMPLES, RULES, Bench, ramrod

Z = 1.96


def wilson(wins: int, games: int) -> tuple[float, float]:
    centre = (wins + Z * Z / 2) / (games + Z * Z)
    margin = Z * math.sqrt(wins * (games - wins) / max(games, 1) + Z * Z / 4) / (games + Z * Z)
    return 100 * (centre - margin), 100 * (centre + margin)


def contest(bench: Bench, scenario: Path, player: str, rival: str, games: int, target: float, label: str = "") -> None:
    """Both seatings use the same seeds, so a player against itself would win exactly half."""
    games = max(1, round(games * bench.effort))
    wins = losses = 0
    for side, players in enumerate((f"{player},{rival}", f"{rival},{player}")):
        outcomes = bench.json(ramrod("sim", scenario, "--games", games, "--players", players, "--json"))["outcomes"]
        wins += outcomes[side]["games"]
        losses += outcomes[1 - side]["games"]
    low, high = wilson(wins, wins + losses)
    bench.report(f"{player} beats {rival}, {label or scenario.stem}", 100 * wins / max(wins + losses, 1), "% of decided",
                 at_least=target, note=f"{low:.1f}-{high:.1f}%; {wins + losses:,} of {2 * games:,} games decided")


def duel_without_tactics(bench: Bench) -> Path:
    rules, removed = re.subn(r"(?ms)^(##[^\n]*\n)*tactics .*?^}\n", "", (RULES / "duel.rules").read_text(encoding="utf-8"))
    assert removed > 0
    (bench.folder / "duel.rules").write_text(rules, encoding="utf-8")
    scenario = bench.folder / "weehawken.rules"
    scenario.write_bytes((EXAMPLES / "weehawken.rules").read_bytes())
    return scenario


def run(bench: Bench) -> None:
    for scenario in sorted(EXAMPLES.glob("*.rules")):
        if re.search(r"(?m)^scenario ", scenario.read_text(encoding="utf-8")):
            contest(bench, scenario, "tactics", "random", 300, 90)
    contest(bench, EXAMPLES / "weehawken.rules", "search", "tactics", 250, 65)
    contest(bench, EXAMPLES / "pitched-battle.rules", "search", "tactics", 20, 65)
    contest(bench, EXAMPLES / "lundys-lane.rules", "search", "tactics", 14, 50.1)
    contest(bench, duel_without_tactics(bench), "search", "random", 40, 80, "the duel with no tactics")
