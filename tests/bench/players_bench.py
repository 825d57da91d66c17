"""How strong the computer players are. Each pair plays both sides, and the notes give 95% intervals."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from measure import EXAMPLES, RULES, YARDSTICK_GAMES, Bench, ramrod, yardstick

Z = 1.96
# A match of `search` is looked at after this many games from each side, and ends once the answer is plain. Three
# looks give luck three chances, so its interval is widened to stay at 95% over them all (Pocock, 1977).
LOOKS = [8, 24, 60]
Z_FOR_THREE_LOOKS = 2.33
SEARCH_SHARE, SEARCH_FLOOR = 75, 60


@dataclass
class Match:
    """Every seating uses the same seeds, so a player against itself would win exactly its share."""

    scenario: Path
    player: str
    rival: str
    games: int = 0
    wins: int = 0
    losses: int = 0

    def play(self, bench: Bench, games: int, seed: int = 1) -> None:
        sides = len(bench.json(ramrod("sim", self.scenario, "--games", 1, "--players", "random", "--json"))["sides"])
        for side in range(sides):
            players = ",".join(self.player if seat == side else self.rival for seat in range(sides))
            job = ramrod("sim", self.scenario, "--games", games, "--seed", seed, "--players", players, "--json")
            won = [outcome["games"] for outcome in bench.json(job)["outcomes"][:sides]]
            self.games += games
            self.wins += won[side]
            self.losses += sum(won) - won[side]

    def interval(self, z: float) -> tuple[float, float]:
        """Wilson's, in per cent."""
        decided = self.wins + self.losses
        centre = (self.wins + z * z / 2) / (decided + z * z)
        margin = z * math.sqrt(self.wins * self.losses / max(decided, 1) + z * z / 4) / (decided + z * z)
        return 100 * (centre - margin), 100 * (centre + margin)

    def report(self, bench: Bench, target: float, z: float = Z, label: str = "") -> None:
        decided = self.wins + self.losses
        low, high = self.interval(z)
        bench.report(f"{self.player} beats {self.rival}, {label or self.scenario.stem}",
                     100 * self.wins / max(decided, 1), "% of decided", at_least=target,
                     note=f"{low:.1f}-{high:.1f}%; {decided:,} of {self.games:,} games decided")


def scaled(bench: Bench, games: int) -> int:
    return max(1, round(games * bench.effort))


def contest(bench: Bench, scenario: Path, player: str, rival: str, games: int, target: float, label: str = "") -> None:
    match = Match(scenario, player, rival)
    match.play(bench, scaled(bench, games))
    match.report(bench, target, label=label)


def search_against_tactics(bench: Bench, scenario: Path) -> None:
    match = Match(scenario, "search", "tactics")
    for look, (before, after) in enumerate(zip([0, *LOOKS], LOOKS), 1):
        match.play(bench, scaled(bench, after - before), seed=look)
        low, high = match.interval(Z_FOR_THREE_LOOKS)
        if low > SEARCH_FLOOR or high < SEARCH_SHARE:
            break
    match.report(bench, SEARCH_SHARE, Z_FOR_THREE_LOOKS)
    bench.report(f"  the foot of that interval, {scenario.stem}", low, "%", at_least=SEARCH_FLOOR)


def cost_of_search(bench: Bench, scenario: Path) -> None:
    """One game on one core, with all that search learns first. It is long enough to time just once."""
    standard = bench.seconds(yardstick())[0] / YARDSTICK_GAMES
    for players in ("search,tactics", "tactics,search"):
        seconds = bench.time_once(ramrod("sim", scenario, "--games", 1, "--jobs", 1, "--players", players))
        bench.report(f"one game of {scenario.stem}, {players}", seconds / standard, "yardstick games",
                     at_most=2_000_000)


def duel_without_tactics(bench: Bench) -> Path:
    rules, removed = re.subn(r"(?ms)^(##[^\n]*\n)*tactics .*?^}\n", "", (RULES / "duel.rules").read_text(encoding="utf-8"))
    assert removed > 0
    (bench.folder / "duel.rules").write_text(rules, encoding="utf-8")
    scenario = bench.folder / "weehawken.rules"
    scenario.write_bytes((EXAMPLES / "weehawken.rules").read_bytes())
    return scenario


def shipped_scenarios() -> list[Path]:
    return [path for path in sorted(EXAMPLES.glob("*.rules"))
            if re.search(r"(?m)^scenario ", path.read_text(encoding="utf-8"))]


def run(bench: Bench) -> None:
    for scenario in shipped_scenarios():
        contest(bench, scenario, "tactics", "random", 300, 90)
    for scenario in shipped_scenarios():
        search_against_tactics(bench, scenario)
    cost_of_search(bench, EXAMPLES / "rio-grande.rules")
    contest(bench, EXAMPLES / "weehawken.rules", "unaided", "tactics", 30, 50)
    contest(bench, EXAMPLES / "pitched-battle.rules", "unaided", "tactics", 20, 50)
    contest(bench, duel_without_tactics(bench), "search", "random", 12, 80, "the duel with no tactics")
