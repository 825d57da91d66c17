"""The native program and the browser's engine, which node runs, must answer alike, byte for byte."""

import importlib
import re
import subprocess
import sys

from harness import DATA, EXAMPLES, RAMROD, ROOT, RULES, RamrodTest, environment
from source_odds import SourceOddsTest

sys.path.append(str(ROOT / "tests" / "fuzz"))
from generator import Program

BUILD = RAMROD.parent
CASES = ROOT / "tests" / "language"
RANDOM_PROGRAMS = 5


class BothEngines(RamrodTest):
    def compare(self, native, other, cwd=None, stdin=""):
        first, second = (subprocess.run([str(word) for word in words], input=stdin.encode(), capture_output=True,
                                        cwd=cwd or self.folder, env=environment(), timeout=120, check=False)
                         for words in (native, ["node", *other]))
        for ours, theirs in ((first.stderr, second.stderr), (first.stdout, second.stdout)):
            different = [pair for pair in zip(ours.split(b"\n"), theirs.split(b"\n")) if pair[0] != pair[1]]
            self.assertTrue(ours == theirs, f"{native}: {len(different)} lines differ\n" +
                            "\n".join(f"native {one}\nengine {two}" for one, two in different[:8]))
        self.assertEqual(first.returncode, second.returncode, native)
        return subprocess.CompletedProcess(native, first.returncode, first.stdout.decode(errors="replace"),
                                           first.stderr.decode(errors="replace"))

    def ramrod(self, *words, status=0, **options):
        done = self.compare([RAMROD, *words], [BUILD / "web" / "ramrod.mjs", *words], **options)
        self.assertIn(done.returncode, (0, 1, 2) if status is None else (status,), done.stderr)
        return done


class Agreement(BothEngines):
    def test_libraries(self):
        done = self.compare([BUILD / "try_libraries"], [BUILD / "wasm32" / "try_libraries.mjs"])
        self.assertEqual((done.returncode, done.stdout.count("\n")), (0, 18000))

    def test_language_cases(self):
        cases = [case for case in sorted(CASES.rglob("*.rules")) if "parts" not in case.parts]
        self.assertGreater(len(self.ramrod_json("check", *cases, status=2)), 0)
        self.assertIn("error:", self.ramrod("check", *cases, status=2).stderr)
        for case in cases:
            text = case.read_bytes()
            if re.search(rb"(?im)^\s*example\b", text) and b"# error: " not in text:
                with self.subTest(case.name):
                    self.assertIn("passed", self.ramrod("test", case).stdout)

    def test_a_game_of_every_shipped_scenario(self):
        scenarios = [path for path in sorted(EXAMPLES.glob("*.rules")) if re.search(r"(?m)^scenario ", path.read_text())]
        self.assertGreaterEqual(len(scenarios), 9)
        for scenario in scenarios:
            with self.subTest(scenario.name):
                self.assertIn("Turn 1", self.ramrod("play", scenario, "--seed", 2**63 - 1).stdout)
                self.ramrod("sim", scenario, "--seed", 7, "--games", 10, "--json")
        self.assertIn("passed", self.ramrod("test", *scenarios).stdout)

    def test_random_programs(self):
        for seed in range(1, RANDOM_PROGRAMS + 1):
            with self.subTest(seed):
                program = Program(seed)
                path = self.write("random.rules", program.text.encode())
                self.ramrod("sim", path, "--games", 40, "--players", "tactics,random", "--json")
                self.ramrod("odds", path, *program.questions[0].words, "--json")
                self.ramrod("odds", path, *program.questions[-1].words, "--exact")

    def test_pages_and_rosters(self):
        self.ramrod("print", EXAMPLES / "lundys-lane.rules")
        self.ramrod("print", DATA / "awkward-names.rules")
        self.ramrod("check", DATA / "rosters" / "army.rules", "--flat")

    def test_errata(self):
        changed = self.write("duel.rules", (RULES / "duel.rules").read_text().replace("on d6", "on d6 + 1").encode())
        self.ramrod("diff", RULES / "duel.rules", changed, "--json", status=1)

    def test_search_and_shards(self):
        sim = ["sim", EXAMPLES / "weehawken.rules", "--games", 4, "--players", "search:20,tactics", "--seed", 2**63 - 1]
        shards = "".join(self.ramrod(*sim, "--shard", f"{index}/2").stdout for index in (1, 2))
        self.ramrod("merge", self.write("shards", shards.encode()), "--json")


def add_tests_of_the_odds_data():
    """Each test that checks tests/data/odds.tsv runs again, with every command on both engines."""
    for path in sorted((ROOT / "tests" / "cli").glob("test_*.py")):
        if "SourceOddsTest" not in path.read_text():
            continue
        for name, kind in vars(importlib.import_module(path.stem)).items():
            if isinstance(kind, type) and issubclass(kind, SourceOddsTest) and kind is not SourceOddsTest:
                others = {method: None for method in dir(kind)
                          if method.startswith("test") and "check_odds" not in getattr(kind, method).__code__.co_names}
                title = f"OddsData_{path.stem}_{name}"
                globals()[title] = type(title, (BothEngines, kind), others)


add_tests_of_the_odds_data()
