"""What following a plan adds to the cost of a game."""

from measure import SAMPLES, Bench, ramrod

GAMES = 10_000
FORD = SAMPLES / "ford-plans.rules"
PLANS = ["Left hook", "All together", "Stand fast", "Meet them at the water"]


def run(bench: Bench) -> None:
    unplanned = bench.folder / "unplanned.rules"
    unplanned.write_text(f'variant "No plans" of "{FORD}"\n' + "".join(f'remove plan "{name}"\n' for name in PLANS))
    without = ramrod("sim", unplanned, "--games", GAMES, "--jobs", 1)
    for players in ["Left hook,Stand fast", "All together,Meet them at the water"]:
        planned = ramrod("sim", FORD, "--games", GAMES, "--jobs", 1, "--players", players)
        # The second run of a scenario is always optimised, even if the first was too short to be.
        bench.output(planned)
        bench.output(without)
        with_plans, with_none = bench.seconds(planned, without)
        bench.report(f"a game with plans against one without: {players}", with_plans / with_none, "times", at_most=1.3)
