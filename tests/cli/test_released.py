"""What each release wrote still opens, and gives what it gave. tests/released/README.md says what is held."""

import json
import os
import sys
from pathlib import Path
from typing import Any, Callable

from harness import RAMROD, ROOT, RamrodTest, environment

RELEASED = ROOT / "tests" / "released"
sys.path.append(str(RELEASED))

from promises import abridged, breaks, read_commands, run, unpack  # noqa: E402

C_FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-I.", f"-I{ROOT}/runtime/include",
           *os.environ.get("SANITIZERS", "").split()]


class Releases(RamrodTest):
    """Has a test for each section of each release's commands, and one for its C programs."""

    def hold_commands(self, release: Path, section: str) -> None:
        unpack(release, self.folder)
        commands = read_commands(release)[section]
        lines = (release / "results" / f"{section}.jsonl").read_text(encoding="utf-8").splitlines()
        results = [json.loads(line) for line in lines]
        self.assertEqual([command.line for command in commands], [result["command"] for result in results])
        for command, old in zip(commands, results):
            with self.subTest(f"ramrod {command.line}"):
                new, said = run(RAMROD, command, self.folder, environment())
                if broken := list(breaks(command.hold, old, new)):
                    self.fail("\n".join([*broken[:10], said[-4000:]]))

    def hold_programs(self, release: Path) -> None:
        folder = release / "stored" / "c"
        [rules], programs = folder.glob("*.rules"), sorted(folder.glob("*.c"))
        self.assertTrue(programs)
        self.ramrod("build", rules, "--no-library")
        self.run_program("cc", *C_FLAGS, "-c", f"{rules.stem}.c")
        for program in programs:
            with self.subTest(program.name):
                self.run_program("cc", *C_FLAGS, program, f"{rules.stem}.o", RAMROD.parent / "libramrod.a", "-lm")
                self.assertEqual(self.run_program("./a.out").stdout, program.with_suffix(".txt").read_text())


def add_test(name: str, hold: Callable[..., None], *arguments: object) -> None:
    setattr(Releases, f"test_{name}", lambda self: hold(self, *arguments))


for listing in RELEASED.glob("*/commands.txt"):
    add_test(f"{listing.parent.name}_programs", Releases.hold_programs, listing.parent)
    for heading in read_commands(listing.parent):
        add_test(f"{listing.parent.name}_{heading}", Releases.hold_commands, listing.parent, heading)


class WhatCountsAsABreak(RamrodTest):
    OLD = {"turn": 3, "p": 0.25, "mean": None, "units": [{"x": 1}, {"x": 2}], "report": [{"text": "Turn 1"}]}

    def broken(self, hold: str, status: int = 0, wrote: Any = ("a.html",), **changes: Any) -> list[str]:
        old = {"status": 0, "wrote": ["a.html"], "gave": abridged(self.OLD, values=hold == "same")}
        gave = {key: value for key, value in {**self.OLD, **changes}.items() if value is not ...}
        return list(breaks(hold, old, {"status": status, "wrote": wrote, "gave": gave}))

    def test_new_keys_and_new_words_are_none(self) -> None:
        for hold in ("same", "keys"):
            self.assertEqual(self.broken(hold, extra=1, p=0.25 + 1e-14, report=[{"text": "One"}, {"text": "Two"}]), [])

    def test_a_value_counts_only_where_it_is_held(self) -> None:
        for change in ({"turn": 4}, {"p": 0.2501}, {"mean": 2}, {"units": [{"x": 1}]}, {"units": [{"x": 2}, {"x": 1}]}):
            self.assertTrue(self.broken("same", **change), change)
            self.assertFalse(self.broken("keys", **change), change)

    def test_a_lost_key_type_file_or_status_always_counts(self) -> None:
        for change in ({"turn": "3"}, {"p": None}, {"mean": ...}, {"units": [{"y": 1}, {"y": 2}]},
                       {"report": [{"words": "Turn 1"}]}, {"status": 2}, {"wrote": []}):
            for hold in ("same", "keys"):
                self.assertTrue(self.broken(hold, **change), (hold, change))
