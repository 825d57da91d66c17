"""No command costs the user a file, or a letter in one."""

import shutil
import subprocess
import unittest

from harness import EXAMPLES, RAMROD, RULES, SAMPLES, RamrodTest

ROSTER = b"Side,Name,Troop,X (in),Y (in),Notes\nBlue,9th,Infantry,18,4,painted\nRed,8th,Infantry,18,30,borrowed\n"
BATTLE = 'scenario S using "one-hour"\nside Blue {{ units from "{0}" }}\nside Red {{ units from "{0}" }}\n'
DUEL = EXAMPLES / "weehawken.rules"


class Overwriting(RamrodTest):
    def assert_spared(self, path, message, *words):
        before = path.read_bytes()
        with self.subTest(words):
            self.assert_refused(message, *words)
            self.assertEqual(path.read_bytes(), before)

    def test_no_command_writes_over_what_it_reads(self):
        for name in "army.csv", "army.html":
            roster = self.write(name, ROSTER)
            self.write("battle.rules", BATTLE.format(name))
            (self.folder / f"link-{name}").symlink_to(name)
            commands = [["sim", "battle.rules", "--games", 10**9, "-o"], ["print", "battle.rules", "-o"],
                        ["diff", "battle.rules", "--set", "turns=3", "-o"], ["play", "battle.rules", "--record"]]
            if name.endswith("html"):
                commands += [["play", "battle.rules", "-o"], ["odds", "battle.rules", "shoot", "-o"]]
            for words in commands:
                for output in name, f"./link-{name}":
                    self.assert_spared(roster, "is read by this command", *words, output)

    def test_nor_over_rules_shards_or_records_by_any_name(self):
        rules = self.write("battle.txt", DUEL.read_bytes())
        self.assert_spared(rules, "is read by this command", "sim", rules, "-o", rules)
        self.ramrod("sim", DUEL, "--games", 4, "--shard", "1/1", "-o", "part")
        self.assert_spared(self.folder / "part", "is read by this command", "merge", "part", "-o", "part")
        self.ramrod("play", DUEL, "--record", "game.html")
        self.assert_spared(self.folder / "game.html", "is read by this command", "replay", "game.html", "-o", "game.html")
        (self.folder / "sheet.html").symlink_to(self.write("other.rules", "precious"))
        self.assert_spared(self.folder / "other.rules", "holds rules", "print", DUEL, "-o", "sheet.html")

    def test_a_persons_game_is_spared_and_a_computers_is_not(self):
        self.ramrod("play", DUEL, "--players", "human", "--record", "ours.html", stdin="auto\nquit\n")
        for words in (["sim", DUEL, "--shard", "1/2"], ["diff", DUEL, "--set", "turns=3"], ["print", DUEL], ["play", DUEL]):
            self.assert_spared(self.folder / "ours.html", "holds another game", *words, "-o", "ours.html")
        self.ramrod("play", "ours.html", "--record", "./ours.html", stdin="auto\nquit\n")
        self.ramrod("play", DUEL, "--record", "theirs.game")
        self.ramrod("play", DUEL, "--record", "theirs.game", "--seed", 2)

    def test_only_code_that_ramrod_made_is_replaced(self):
        build = ["build", SAMPLES / "dice.rules"]
        for name in "dice.c", "dice.h", "dice.so":
            own = self.write(name, "int main(void) { return 0; }\n/* Ramrod made this from nothing */\n")
            self.assert_spared(own, "Ramrod did not make", *build, *([] if name == "dice.so" else ["--no-library"]))
            self.assertEqual(list(self.folder.iterdir()), [own])
            own.unlink()
        for _ in range(2):
            self.ramrod(*build, env={"RAMROD_CC": "tcc"})
        self.assert_spared(self.write("main.c", "int x;"), "Ramrod did not make", "sim", DUEL, "-o", "main.c")


UNTIDY = 'rules "{0}"\r\ntroop "{0}"{{}}\r\n'
TIDY = 'rules "{0}"\ntroop "{0}" {{}}\n'


class Encodings(RamrodTest):
    def test_fmt_keeps_the_bytes_of_a_file_that_is_not_unicode(self):
        for name, encoding in ("Pułk Ułanów", "cp1250"), ("Гусары", "cp1251"), ("Jäger", "cp1252"), ("Ιππικό", "cp1253"):
            with self.subTest(encoding):
                path = self.write("a.rules", UNTIDY.format(name).encode(encoding))
                self.ramrod("fmt", path)
                self.assertEqual(path.read_bytes(), TIDY.format(name).encode(encoding))
                self.ramrod("fmt", "--check", path)

    def test_fmt_asks_before_it_takes_a_letter_for_a_space(self):
        path = self.write("a.rules", UNTIDY.format("Húsares de Cádiz").encode("cp850"))
        self.assert_refused("--encoding", "fmt", path)
        self.assertEqual(path.read_bytes(), UNTIDY.format("Húsares de Cádiz").encode("cp850"))
        self.ramrod("fmt", path, "--encoding", "cp850")
        self.assertEqual(path.read_bytes(), TIDY.format("Húsares de Cádiz").encode("cp850"))

    def test_a_named_encoding_is_for_rules_and_rosters_that_are_not_unicode(self):
        for name, encoding in ("Źrebięta", "windows-1250"), ("Гусары", "koi8-r"), ("足軽", "shift_jis"):
            with self.subTest(encoding):
                self.write("base.rules", 'rules "Jäger"\nuse "one-hour"\n')
                self.write("army.csv", f"Name,Troop\n{name} 2,Infantry\n".encode(encoding))
                self.write("a.rules", f'scenario "{name}" using "base"\nside "{name}" {{ units from "army.csv" }}\n'.encode(encoding))
                flat = self.ramrod("check", "--flat", "a.rules", "--encoding", encoding).stdout
                for part in f'side "{name}"', f'unit "{name} 2"', "Jäger":
                    self.assertIn(part, flat)

    def test_a_wrong_encoding_is_named(self):
        self.write("a.rules", UNTIDY.format("Źrebięta").encode("cp1250"))
        self.assert_refused("--encoding windows-1250", "check", "a.rules")
        self.assert_refused('there is no encoding called "polish"', "check", "a.rules", "--encoding", "polish")


def can_mount():
    return subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", "/tmp"], capture_output=True).returncode == 0


@unittest.skipUnless(shutil.which("unshare") and can_mount(), "this user cannot have disks of their own")
class Disks(RamrodTest):
    def on_disk(self, options, script, **more):
        """Runs the script with a small disk of its own at $DISK."""
        (self.folder / "disk").mkdir(exist_ok=True)
        return self.run_program("unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o {options} none disk && {script}', "-",
                                RAMROD, RULES / "duel.rules", env={"DISK": str(self.folder / "disk")}, **more)

    def test_a_cache_that_may_not_be_run_is_done_without_or_named(self):
        self.assertIn("examples passed", self.on_disk("noexec", 'XDG_CACHE_HOME=$DISK "$1" test "$2"').stdout)
        said = self.on_disk("noexec", 'XDG_CACHE_HOME=$DISK TMPDIR=$DISK "$1" test "$2"', status=2).stderr
        self.assertIn("mounted noexec", said)
        self.assertNotIn("C compiler", said)

    def test_a_full_disk_is_called_one_wherever_it_fills(self):
        for compiler in "tcc", "cc":
            for size in "16k", "230k", "300k":
                with self.subTest(compiler=compiler, size=size):
                    script = f'RAMROD_CC={compiler} XDG_CACHE_HOME=$DISK TMPDIR=$DISK "$1" test "$2"'
                    self.assertIn("the disk is full", self.on_disk(f"size={size}", script, status=2).stderr)
        self.assertIn("the disk is full", self.on_disk("size=4k", '"$1" print "$2" -o disk/a.html', status=2).stderr)
