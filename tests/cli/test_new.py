"""ramrod new."""

import re
import shlex

from harness import RULES, SAMPLES, RamrodTest


class New(RamrodTest):
    def start(self, *words):
        """Checks each file that is written, and gives the command that is suggested next."""
        said = self.ramrod("new", *words).stdout
        paths = re.findall(r"^Wrote (.*)$", said, re.MULTILINE)
        self.ramrod("check", "--strict", *paths)
        self.ramrod("fmt", "--check", *paths)
        return shlex.split(re.search(r"Try it with: ramrod (.*)", said)[1])

    def text_of(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def test_each_start_plays_at_once(self):
        for kind in "scenario", "variant", "rules":
            with self.subTest(kind):
                self.assertRegex(self.ramrod(*self.start(kind, f"my-{kind}")).stdout, "Turn 2")
                self.ramrod("test", f"my-{kind}.rules")

    def test_the_commands_in_the_notes_work(self):
        for kind in "scenario", "variant", "rules":
            self.start(kind, kind)
            for command in re.findall(r"(?m)^#.*: +ramrod (.*)", self.text_of(f"{kind}.rules")):
                with self.subTest(command):
                    words = shlex.split(command.replace("SCENARIO", "scenario.rules"))
                    self.ramrod(*words, *(["--games", 20] if words[0] == "sim" else []), status=int(words[0] == "diff"))

    def test_the_notes_name_shipped_rules_as_any_machine_finds_them(self):
        self.ramrod("new", "variant", "club", "--of", RULES / "duel.rules")
        self.assertIn("ramrod diff duel club.rules", self.text_of("club.rules"))

    def test_the_lines_that_a_variant_offers_work(self):
        self.start("variant", "club")
        self.write("club.rules", re.sub(r"(?m)^# (?=change|add to|special)", "", self.text_of("club.rules")))
        self.assertIn('special "Picked men"', self.ramrod("check", "--flat", "club.rules").stdout)

    def test_the_name_is_a_title_and_a_path(self):
        (self.folder / "club").mkdir()
        self.start("rules", "base")
        self.start("scenario", 'club/the_"6"-pounder\'s $(day).rules', "--using", "base.rules")
        self.assertIn('scenario "The ""6"" pounder\'s $(day)"', self.text_of('club/the_"6"-pounder\'s $(day).rules'))

    def test_nothing_is_overwritten(self):
        self.write("mine.rules", "precious")
        self.write("game-trial.rules", "precious")
        (self.folder / "link.rules").symlink_to("nowhere")
        for kind, name in ("scenario", "mine"), ("variant", "mine.rules"), ("rules", "game"), ("rules", "link"):
            self.assert_refused("there is already a file called", "new", kind, name)
        self.assertEqual(self.text_of("mine.rules") + self.text_of("game-trial.rules"), "preciousprecious")
        self.assertEqual(len(list(self.folder.iterdir())), 3)

    def test_mistakes_write_nothing(self):
        self.assert_refused("a scenario, a variant or rules", "new", "battle", "a")
        self.assert_refused('did you mean "duel"', "new", "scenario", "a", "--using", "dule")
        self.assert_refused("--of for a variant", "new", "scenario", "a", "--of", "duel")
        self.assert_refused("already a scenario", "new", "scenario", "a", "--using", SAMPLES / "meeting.rules")
        self.assert_refused("cannot write", "new", "scenario", "nowhere/a")
        self.assert_refused("cannot be a title", "new", "rules", "")
        self.assertEqual(list(self.folder.iterdir()), [])
