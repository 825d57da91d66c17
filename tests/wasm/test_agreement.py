"""The engine in WebAssembly, with its own compiler, gives byte for byte what the native program does.

As it stands this tries a sample. With EVERYTHING=1 in the environment it tries every case and many more programs.
"""

import os
import re
import shlex
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / folder) for folder in ("cli", "fuzz")]
from generator import Program
from harness import EXAMPLES, RAMROD, ROOT, RamrodTest

EVERYTHING = os.environ.get("EVERYTHING") == "1"


class Agreement(RamrodTest):
    def agree(self, *words):
        with self.subTest(" ".join(map(str, words))):
            native = self.ramrod(*words, status=None, cwd=ROOT)
            web = self.run_program("node", RAMROD.parent / "web" / "ramrod.mjs", *words, status=native.returncode, cwd=ROOT)
            self.assertNotEqual(native.stdout, "", native.stderr)
            self.assertEqual(web.stdout, native.stdout)

    def agree_on_games(self, path):
        self.agree("play", path, "--seed", 7)
        self.agree("sim", path, "--seed", 7, "--games", 20, "--json")

    def test_language_cases(self):
        cases = [path for path in sorted((ROOT / "tests/language").rglob("*.rules"))
                 if re.search(r"^example", path.read_text(errors="replace"), re.MULTILINE) and path.parent.name != "errors"]
        self.agree("test", *cases[::1 if EVERYTHING else 5])

    def test_shipped_examples(self):
        self.agree("test", *sorted(EXAMPLES.glob("*.rules")))

    def test_shipped_scenarios(self):
        for path in sorted(EXAMPLES.glob("*.rules")):
            self.agree_on_games(path)

    def test_random_programs(self):
        for seed in range(25 if EVERYTHING else 2):
            program = Program(seed)
            path = self.write(f"random{seed}.rules", program.text.encode())
            self.agree_on_games(path)
            for question in program.questions[:2]:
                self.agree("odds", path, *question.words, "--exact", "--json")

    def test_odds_of_the_sources(self):
        """These tests hold the native program to the same exact fractions."""
        program = self.write("ramrod", f'#!/bin/sh\nexec node {shlex.quote(str(RAMROD.parent / "web/ramrod.mjs"))} "$@"\n')
        program.chmod(0o755)
        others = ["test_dundee.SourceTest", "test_lundy.LundysLaneTest", "test_one_hour.AwiOdds", "test_one_hour.GridOdds"]
        self.run_program(sys.executable, "-B", ROOT / "tests/run.py", "test_duel.DuelTest", *(others if EVERYTHING else []),
                         env={"RAMROD": str(program)}, cwd=ROOT, timeout=600)
