"""A one-number change in Lundy's Lane, diffed with what matters most."""

import re
import shutil

from measure import EXAMPLES, RULES, Bench, ramrod

# What is changed, and the text that leads up to the number.
EDITS = [("a special's bonus", r'special "Buck and Ball" \{\s*modify volley\.fire \+'),
         ("the musket's range", r"weapon Musket \{.*long: up to "),
         ("a gun's crew", r"let crew = "),
         ("the last turn of twilight", r"let twilight = turn is 3-")]


def run(bench: Bench) -> None:
    old, new = bench.folder / "diff-old", bench.folder / "diff-new"
    for what, lead in EDITS:
        for folder in (old, new):
            for source in (RULES, EXAMPLES):
                shutil.copytree(source, folder, dirs_exist_ok=True)
        for path in new.rglob("*.rules"):
            text = path.read_text(encoding="utf-8")
            text = re.sub(rf"({lead})(\d+)", lambda found: f"{found[1]}{int(found[2]) + 1}", text)
            path.write_text(text, encoding="utf-8")
        job = ramrod("diff", old / "lundys-lane.rules", new / "lundys-lane.rules", status=1)
        bench.report(f"diff of lundys-lane, {what}", bench.yardstick_games(job), "yardstick games", at_most=200_000)
