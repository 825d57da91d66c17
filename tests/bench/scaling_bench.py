"""Ten times the units on ten times the area, and ten times the rules text."""

from pathlib import Path

from measure import RAMROD, ROOT, SAMPLES, Bench, Job, ramrod

FIELD_INCHES = 48
UNITS_A_SIDE = 10

SIZE_PROBE = """
#include "battle.c"
#include <stdio.h>
int main(void) { printf("%zu\\n", battle_module.state_size); }
"""

CHAPTER = """
weapon Gun{n} {{ close: up to 4", long: up to {reach}" }}
troop Troop{n} {{ weapon: Gun{n}, has "Drill {n}" }}
procedure volley{n}(firer: unit, target: unit, range: length = distance(firer, target)) {{
  let band = band(firer.weapon, range)
  need "In range": band is not none
  roll hits = firer.figures d6 each 4+ {{
    "Long range": -1 if band is long
  }}
  target.figures -= hits
  if hits > 2 {{ nerve{n}(target) }}
  result hits
}}
table nerve{n}(troops: unit) on 2d6 {{
  up to 4: {{ remove troops; result routs }}
  5+: result stands
}}
special "Drill {n}" {{ modify volley{n}.hits reroll 1 if firer is Troop{n} }}
"""


def battle(rules: str, terrain: bool, across: int, deep: int) -> str:
    """The same fight on each of so many fields side by side, so that the density stays the same."""
    corners = [(x * FIELD_INCHES, y * FIELD_INCHES) for x in range(across) for y in range(deep)]
    lines = [f'scenario "Battle" using "{rules}"', f'board: {across * FIELD_INCHES}" x {deep * FIELD_INCHES}"',
             "turns: 6"]
    if terrain:
        lines += [f'area Wood{n}: woods {{ at: ({x + 14}", {y + 24}"), radius: 4" }}' for n, (x, y) in enumerate(corners)]
    for side, facing, depth in (("Blue", "north", 13), ("Red", "south", 35)):
        lines += [f"side {side} {{", f"  facing: {facing}"]
        lines += [f'  unit {side}{n}: Infantry x {UNITS_A_SIDE} {{ at: ({x + 24}", {y + depth}"), spacing: 7", per_rank: 5 }}'
                  for n, (x, y) in enumerate(corners)]
        lines.append("}")
    return "\n".join([*lines, "victory {", '  "Cleared": each side wins if count(side.enemies) is 0',
                      '  "Standing": each side scores count(side.units)', "}", ""])


def state_size(bench: Bench, scenario: Path) -> int:
    folder = scenario.parent
    bench.output(ramrod("build", scenario, "--no-library", "-o", folder))
    (folder / "probe.c").write_text(SIZE_PROBE, encoding="utf-8")
    bench.output(Job(["cc", f"-I{ROOT}/runtime/include", folder / "probe.c", RAMROD.parent / "libramrod.a", "-lm",
                      "-o", folder / "probe"]))
    return int(bench.output(Job([folder / "probe"])))


def compare_battles(bench: Bench, name: str, rules: str, terrain: bool, games: int, target: int) -> None:
    jobs, turns, sizes = [], [], []
    for across, deep, count in ((1, 1, games), (5, 2, games // 20)):
        scenario = bench.folder / f"{name}-{across * deep}" / "battle.rules"
        scenario.parent.mkdir()
        scenario.write_text(battle(rules, terrain, across, deep), encoding="utf-8")
        jobs.append(ramrod("sim", scenario, "--games", count, "--jobs", 1, "--json"))
        turns.append(bench.json(jobs[-1])["turns"]["mean"] * count)
        sizes.append(state_size(bench, scenario))
    small, large = (seconds / played for seconds, played in zip(bench.seconds(*jobs), turns))
    bench.report(f"a turn of 200 {name} against 20", large / small, "times", at_most=target,
                 note=f"{small * 1e6:.2f} and {large * 1e6:.1f} microseconds")
    bench.report(f"the state of 200 {name} against 20", sizes[1] / sizes[0], "times", at_most=12,
                 note=f"{sizes[0]:,} and {sizes[1]:,} bytes")


def compare_texts(bench: Bench) -> None:
    jobs = []
    for chapters in (100, 1_000):
        path = bench.folder / f"tome-{chapters}.rules"
        path.write_text('rules "Tome"\nunit { weapon: Gun0, figures: 6 }\n' +
                        "".join(CHAPTER.format(n=n, reach=8 + n % 9) for n in range(chapters)), encoding="utf-8")
        jobs.append(ramrod("check", path))
    short, long = bench.seconds(*jobs)
    bench.report("time to check 18,000 lines against 1,800", long / short, "times", at_most=12,
                 note=f"{short * 1000:.0f} and {long * 1000:.0f} ms")
    small, large = (bench.megabytes(job) for job in jobs)
    bench.report("memory to check 18,000 lines against 1,800", large / small, "times", at_most=12,
                 note=f"{small:.0f} and {large:.0f} MB")


def compare_tables(bench: Bench, name: str, row: str) -> None:
    jobs = []
    for rows in (100, 1_000):
        path = bench.folder / f"{name}-{rows}.rules"
        path.write_text(f'rules "Fate"\nunit {{ hits: 0 }}\ntable fate(troops: unit) on d{rows} {{\n' +
                        "".join(f"  {face}: {row.format(n=face * 7 % 13)}\n" for face in range(1, rows + 1)) + "}\n",
                        encoding="utf-8")
        jobs.append(ramrod("build", path, "-o", bench.folder / "tables"))
    short, long = bench.seconds(*jobs)
    bench.report(f"time to build 1,000 rows of {name} against 100", long / short, "times", at_most=11,
                 note=f"{short:.2f} and {long:.2f} seconds")


def run(bench: Bench) -> None:
    compare_battles(bench, "points", str(SAMPLES / "firing-line"), False, 100_000, 15)
    compare_battles(bench, "bases", "one-hour", True, 4_000, 12)
    compare_texts(bench)
    compare_tables(bench, "results", "result {n}")
    compare_tables(bench, "actions", "{{ troops.hits += {n}; result {n} }}")
