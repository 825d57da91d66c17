"""C compilers and the cache: whatever state they are in, the answer is the same or the message is clear."""

import os
import subprocess
from typing import Any

from harness import EXAMPLES, RAMROD, ROOT, SAMPLES, RamrodTest, environment

ODDS = ("odds", SAMPLES / "musketry.rules", "volley", "firer=Regulars", "target=Regulars", "range=3in")


class Cache(RamrodTest):
    def setUp(self) -> None:
        super().setUp()
        self.cache = self.folder / "cache" / "ramrod"
        self.scratch = self.folder / "tmp"
        self.scratch.mkdir()
        self.env = {"XDG_CACHE_HOME": str(self.cache.parent), "TMPDIR": str(self.scratch)}
        self.answer = self.ramrod(*ODDS).stdout

    def assert_answers(self, **changes: str) -> None:
        done = self.ramrod(*ODDS, env={**self.env, **changes})
        self.assertEqual((done.stdout, done.stderr), (self.answer, ""))
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_a_cached_module_needs_no_compiler(self) -> None:
        self.assert_refused("no C compiler was found", *ODDS, env={**self.env, "PATH": str(self.scratch)})
        self.assert_answers()
        self.assert_answers(PATH=str(self.scratch))
        self.assertEqual(self.cache.stat().st_mode & 0o777, 0o700)

    def test_damaged_modules_are_compiled_again(self) -> None:
        self.assert_answers()
        [module] = self.cache.iterdir()
        sound = module.read_bytes()
        middle = len(sound) // 2
        for damaged in (b"", sound[:middle], sound[:middle] + b"\xcc" * 64 + sound[middle + 64:], b"text\n" * 999):
            module.write_bytes(damaged)
            self.assert_answers()
            self.assert_answers(PATH=str(self.scratch))

    def test_one_module_copied_over_another_is_not_run(self) -> None:
        self.assert_answers()
        [module] = self.cache.iterdir()
        self.ramrod("odds", self.write("other.rules", "rules Other\nprocedure p() = d4\n"), "p", env=self.env)
        [other] = set(self.cache.iterdir()) - {module}
        module.write_bytes(other.read_bytes())
        self.assert_answers()

    def test_a_cache_that_cannot_be_made_is_done_without(self) -> None:
        self.write("cache", "a file where the folder should be")
        self.assert_answers()

    def test_a_cache_that_others_can_write_to_is_not_trusted(self) -> None:
        self.assert_answers()
        self.cache.chmod(0o777)
        self.assert_refused("no C compiler", *ODDS, env={**self.env, "PATH": str(self.scratch)})
        self.assert_answers()

    def test_runs_at_once_share_an_empty_cache(self) -> None:
        runs = [subprocess.Popen([RAMROD, *ODDS], env=environment(self.env), stdout=subprocess.PIPE, text=True)
                for _ in range(8)]
        self.assertEqual([run.communicate()[0] for run in runs], [self.answer] * 8)
        self.assertEqual(len(list(self.cache.iterdir())), 1)

    def test_no_room_is_named_and_leaves_nothing_behind(self) -> None:
        said = self.run_program("sh", "-c", 'ulimit -f 2; exec "$@"', "sh", RAMROD, *ODDS, env=self.env, status=2).stderr
        self.assertIn("cannot write the compiled rules", said)
        self.assertEqual([*self.cache.iterdir(), *self.scratch.iterdir()], [])
        self.assert_answers()

    def test_the_chosen_compiler_is_named_and_its_output_is_hidden(self) -> None:
        self.assert_refused('"no-such-cc" was not found', *ODDS, env={**self.env, "RAMROD_CC": "no-such-cc"})
        noisy = self.write("noisy", "#!/bin/sh\necho expected declarator; echo expected declarator >&2; exit 1\n")
        noisy.chmod(0o755)
        said = self.assert_refused("your rules are not at fault", *ODDS, env={**self.env, "RAMROD_CC": str(noisy)})
        self.assertNotIn("declarator", said)
        self.assert_answers(RAMROD_CC="gcc -pipe")

    def test_a_broken_tcc_gives_way_to_cc(self) -> None:
        self.write("bin/tcc", "#!/bin/sh\nexit 1\n").chmod(0o755)
        self.assert_answers(PATH=f"{self.folder}/bin{os.pathsep}{os.environ['PATH']}")

    def test_odd_folder_names_reach_no_shell(self) -> None:
        self.assert_answers(XDG_CACHE_HOME=str(self.folder / "a b; touch $HOME 'é\""))


class SameGames(RamrodTest):
    """The games of a seed don't depend on the C compiler, or on the processor's vector instructions."""

    def assert_same_games(self, scenario: Any, games: int, compilers: list[str]) -> None:
        run = ("sim", scenario, "--games", games, "--json")
        expected = self.ramrod(*run, env={"RAMROD_CC": "tcc"}).stdout
        self.assertEqual(self.ramrod(*run, env={"RAMROD_CC": "tcc", "RAMROD_PORTABLE": "1"}).stdout, expected)
        for compiler in compilers:
            with self.subTest(compiler):
                self.assertEqual(self.ramrod(*run, env={"RAMROD_CC": compiler}).stdout, expected)

    def test_meeting(self) -> None:
        self.assert_same_games(SAMPLES / "meeting.rules", 3000, ["gcc", "gcc -O3 -march=native", "clang -O2"])

    def test_few_and_many_points(self) -> None:
        swarm = (ROOT / "tests" / "data" / "swarm.rules").read_text(encoding="utf-8")
        for size, compiler in ((18, "clang"), (70, "gcc")):
            path = self.write(f"swarm-{size}.rules", swarm.replace("size: 5", f"size: {size}"))
            self.assert_same_games(path, 60, [f"{compiler} -O1 -march=native"])

    def test_duel(self) -> None:
        self.assert_same_games(EXAMPLES / "weehawken.rules", 300, ["gcc -O2", "clang -O2"])

    def test_every_shipped_scenario(self) -> None:
        for path in sorted(EXAMPLES.glob("*.rules")):
            if "\nscenario " in "\n" + path.read_text(encoding="utf-8"):
                with self.subTest(path.name):
                    self.assert_same_games(path, 6, ["gcc", "clang"])
