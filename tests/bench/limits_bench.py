"""How soon an endless loop is stopped, whatever it calls."""

from measure import ROOT, YARDSTICK_GAMES, Bench, ramrod, yardstick

TEN_SECONDS = 4_000_000  # In yardstick games.
CALLS = ['route(troops, Mere, 6") is troops.at', 'advance(troops, Guard, 30") is troops.at', "sees(troops, Guard)",
         "nearest(troops, Blue.units) is none", "free_place(troops, Guard.at) is none",
         "count(units_between(troops, Guard)) is 9"]


def run(bench: Bench) -> None:
    march = (ROOT / "tests/data/forced-march.rules").read_text(encoding="utf-8")
    path = bench.folder / "endless.rules"
    standard = bench.seconds(yardstick())[0] / YARDSTICK_GAMES
    for call in CALLS:
        path.write_text(march.replace('troops.at = route(troops, Mere, 6")', f"if {call} {{ troops.hits = 1 }}"), encoding="utf-8")
        seconds = bench.time_once(ramrod("play", path, status=2))
        bench.report(f"an endless loop with {call.replace('count(', '').split('(')[0]}", seconds / standard,
                     "yardstick games", at_most=TEN_SECONDS)
