"""The command line as a whole, and the commands check and build."""

import os
import pty
import re
import subprocess

from harness import RAMROD, ROOT, SAMPLES, RamrodTest, environment

COMMANDS = "new check show odds test play sim merge diff print replay fmt build lsp".split()
MISSPELT = """
    variant "Club" of "musketry"
    rule "Close" {
      modify volley.fier +1
    }
"""


class CommandLine(RamrodTest):
    def test_every_command_is_listed_and_has_help_with_an_example(self) -> None:
        self.assertEqual(re.findall(r"(?m)^  (\w+) ", self.ramrod("--help").stdout), COMMANDS)
        for command in COMMANDS:
            text = self.ramrod(command, "--help").stdout
            self.assertRegex(text, rf"Example:\n(.*\n)*  .*ramrod {command}\b")
            self.assertEqual(self.ramrod("help", command).stdout, text)
        self.assertRegex(self.ramrod("--version").stdout, r"^ramrod \d+\.\d+\.\d+\n$")

    def test_mistakes_get_a_hint(self) -> None:
        self.assert_refused("Usage: ramrod")
        self.assert_refused('did you mean "check"?', "chek")
        self.assert_refused("did you mean --games?", "sim", "x", "--game", 5)
        self.assert_refused("--games needs a value", "sim", "x", "--games", "--json")
        self.assert_refused("--games is given twice", "sim", "x", "--games=1", "--games=2")
        self.assert_refused("--json takes no value", "sim", "x", "--json=no")
        self.assert_refused("needs SCENARIO", "sim")
        self.assert_refused('"500" is one too many', "sim", "x", "500")

    def test_two_dashes_end_the_options(self) -> None:
        self.write("-odd.rules", 'rules "Odd"\n')
        self.assertEqual(self.ramrod_json("check", "./-odd.rules")["errors"], 0)
        self.assertEqual(self.ramrod("check", "--", "-odd.rules").stderr, "")

    def test_output_that_cannot_be_written_is_an_error(self) -> None:
        said = self.run_program("sh", "-c", "ramrod --help > /dev/full", status=2).stderr
        self.assertIn("No space left", said)

    def test_a_pipe_is_written_to_and_never_replaced(self) -> None:
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        for command, option, start in (("sim", "-o", b"Meeting: 1,000 games"), ("play", "--record", b"ramrod record 1")):
            with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE) as reader:
                self.addCleanup(reader.kill)
                self.ramrod(command, SAMPLES / "meeting.rules", option, pipe)
                self.assertTrue(reader.communicate(timeout=30)[0].startswith(start))
            self.assertTrue(pipe.is_fifo())

    def test_no_command_writes_over_rules(self) -> None:
        text = (SAMPLES / "musketry.rules").read_bytes()
        rules, meeting = self.write("own.rules", text), SAMPLES / "meeting.rules"
        for words in (("odds", rules, "volley", "firer=Regulars", "target=Regulars", "range=3in"), ("sim", meeting),
                      ("sim", meeting, "--shard", "1/2"), ("play", meeting), ("print", rules), ("diff", rules, meeting)):
            self.ramrod(*words, "-o", rules, status=2)
            self.assertEqual(rules.read_bytes(), text)

    def test_colour_is_only_for_a_terminal_that_wants_it(self) -> None:
        def on_terminal(**changes: str) -> bytes:
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            subprocess.run([RAMROD, "chek"], stderr=theirs, env=environment({"TERM": "xterm", **changes}), check=False)
            return os.read(ours, 4096)

        self.assertIn(b"\033[", on_terminal(NO_COLOR=""))
        self.assertNotIn(b"\033[", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\033[", self.ramrod("chek", status=2).stderr)


class Check(RamrodTest):
    def test_the_samples_and_shipped_rules_draw_no_message(self) -> None:
        files = [path for folder in (SAMPLES, ROOT / "rules", ROOT / "examples") for path in folder.glob("*.rules")]
        self.assertEqual(self.ramrod("check", "--strict", *files).stderr, "")

    def test_an_error_shows_its_line_and_a_hint(self) -> None:
        self.write("club.rules", MISSPELT)
        options = {"env": {"RAMROD_PATH": str(SAMPLES)}, "status": 2}
        self.assertRegex(self.ramrod("check", "club.rules", **options).stderr,
                         r'^club.rules:3:17: error: .*"fier"\n +3 \|   modify volley.fier \+1\n +\| {17}\^~~~\n'
                         r' += did you mean "fire"\? \(musketry.rules:\d+\)\n')
        [message] = self.ramrod_json("check", "club.rules", **options)["messages"]
        self.assertEqual([message[key] for key in ("severity", "file", "line", "column")], ["error", "club.rules", 3, 17])

    def test_every_file_is_checked(self) -> None:
        said = self.assert_refused("first", "check", "first.rules", SAMPLES / "dice.rules", "second.rules")
        self.assertIn("second", said)

    def test_strict_makes_warnings_count(self) -> None:
        self.write("gap.rules", 'rules "Gap"\ntable luck() on d6 {\n 1-2: result bad\n 4-6: result good\n}\n')
        self.assertIn("warning", self.ramrod("check", "gap.rules").stderr)
        self.ramrod("check", "gap.rules", "--strict", status=1)
        self.write("club.rules", 'variant "Club" of "gap"\n')
        self.assertEqual(self.ramrod_json("check", "gap.rules", "club.rules"), self.ramrod_json("check", "gap.rules"))

    def test_flat_rules_stand_alone(self) -> None:
        self.write("flat.rules", self.ramrod("check", SAMPLES / "meeting.rules", "--flat").stdout.encode())
        self.assertEqual(self.ramrod_json("sim", "flat.rules"), self.ramrod_json("sim", SAMPLES / "meeting.rules"))


class Build(RamrodTest):
    def test_it_writes_c_that_compiles_without_a_warning(self) -> None:
        self.ramrod("build", SAMPLES / "wet-powder.rules", "-o", "out/modules")
        made = self.folder / "out/modules"
        self.assertEqual(sorted(path.name for path in made.iterdir()), ["wet-powder.c", "wet-powder.h", "wet-powder.so"])
        self.assertEqual((made / "wet-powder.so").read_bytes()[:4], b"\x7fELF")
        for compiler in ("gcc", "clang"):
            self.run_program(compiler, "-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/runtime/include", "-c",
                             "-include", made / "wet-powder.h", made / "wet-powder.c")

    def test_a_failed_write_keeps_the_old_file(self) -> None:
        old = self.write("dice.c", "Ramrod made this from old rules")
        said = self.run_program("sh", "-c", 'ulimit -f 1; exec "$@"', "sh", RAMROD, "build", SAMPLES / "dice.rules", status=2)
        self.assertIn("cannot write ./dice.c", said.stderr)
        self.assertEqual((old.read_text(), list(self.folder.iterdir())), ("Ramrod made this from old rules", [old]))

    def test_faulty_rules_write_nothing(self) -> None:
        source = self.write("bad.rules", 'rules "Bad"\nprocedure p() = nothing_here\n')
        self.assert_refused("bad.rules:2:", "build", source.name, "-o", "out")
        self.assertEqual(list(self.folder.iterdir()), [source])
