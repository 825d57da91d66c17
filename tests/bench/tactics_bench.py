"""The shipped tactics, with their first plans, against the tactics of release 074f5f5."""

from pathlib import Path

from measure import Bench
from players_bench import contest

# Each of these variants adds the release's tactics to its scenario, under the name Old.
OLD_TACTICS = Path(__file__).parent / "old_tactics"
TACTICS = {
    "awi-grid": "Take the village",
    "cowpens": "By the book",
    "frontier": "Make for the settlement",
    "high-ground": "Take the hill",
    "lundys-lane": "Fight for the crest",
    "pitched-battle": "By the book",
    "rio-grande": "Hollywood",
    "river-crossing": "Seize the fords",
    "strait-of-teeth": "Ram and board",
    "weehawken": "Hunt the leader",
}


def run(bench: Bench) -> None:
    for name, tactics in TACTICS.items():
        contest(bench, OLD_TACTICS / f"{name}.rules", tactics, "Old+none", 400, 50)
