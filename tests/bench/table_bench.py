"""The playable Lundy's Lane: its size, and how soon it answers a tap on a slow phone."""

import json
import subprocess

from measure import EXAMPLES, RAMROD, ROOT, Bench


def run(bench: Bench) -> None:
    page = bench.folder / "game.html"
    subprocess.run([RAMROD, "print", EXAMPLES / "lundys-lane.rules", "--playable", "-o", page], check=True)
    bench.report("the playable lundys-lane", page.stat().st_size / 1e6, "MB", at_most=1.5)
    taps = json.loads(subprocess.run(["node", ROOT / "tests/bench/table_taps.mjs", page.as_uri()], check=True,
                                     stdout=subprocess.PIPE, text=True).stdout)
    for what, milliseconds in taps.items():
        bench.report(f"{what}, slowed four times", milliseconds, "ms", at_most=100)
