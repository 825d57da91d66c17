"""play and replay: the battle report, a person at the keyboard, real dice, and records."""

import re
import signal

import pexpect
from harness import DATA, EXAMPLES, RAMROD, RULES, RamrodTest, environment

DUEL = EXAMPLES / "weehawken.rules"

# Blue's gun may fire or move, and the wall falls at 9 hits.
SIEGE = """
    scenario "Siege"
    board: 24" x 12"
    turns: 3
    unit { hits: 0 }
    side Blue { unit Gun { at: (2", 2"), has "Heavy shot" } }
    side Red { unit Wall { at: (12", 2") } }
    special "Heavy shot" { modify bombard.damage +2 }
    procedure bombard(firer: unit, target: unit, range: length = distance(firer, target)) {
      roll damage = d6 {
        "Long range": -1 if range > 8"
        "Rain": -1 if turn > 5
      }
      target.hits += damage
      if target.hits is 9+ { remove target }
      result damage
    }
    procedure act(troops: unit) {
      choose order for troops.side {
        fire: bombard(troops, Wall)
        march: { choose spot for troops.side from moves(troops, 4") { troops.at = spot } }
      }
    }
    each turn { act(Gun) }
    tactics "Pound" { act.order.fire: 1 }
    victory {
      "Breach": Blue wins if Wall.removed
      "Held": Red scores 1
    }
"""


class PlayTest(RamrodTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("siege.rules", SIEGE)

    def play(self, entries, *words, scenario="siege.rules", **options):
        return self.ramrod("play", scenario, *words, stdin="".join(f"{entry}\n" for entry in entries), **options).stdout

    def steps(self, name):
        lines = (self.folder / name).read_text(encoding="utf-8").splitlines()
        return [line[5:] for line in lines[3:] if not line.startswith("|")]

    def assert_in_order(self, text, *pieces):
        self.assertRegex(text, "(?s)" + ".*".join(map(re.escape, pieces)))


class Report(PlayTest):
    def test_a_game_between_computers_repeats_and_leaves_no_file(self) -> None:
        games = [self.play([], "--seed", seed, scenario=DUEL) for seed in (4, 4, 5)]
        self.assertEqual(games[0], games[1])
        self.assertNotEqual(games[0].split("\n")[1:], games[2].split("\n")[1:])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["siege.rules"])

    def test_every_shipped_scenario_replays_as_it_was_played_and_as_sim_plays_it(self) -> None:
        for path in sorted(EXAMPLES.glob("*.rules")):
            if not re.search(r"(?m)^scenario ", path.read_text(encoding="utf-8")):
                continue
            for players in ("tactics", "random"):
                with self.subTest(path.name, players=players):
                    game = self.ramrod_json("play", path, "--players", players, "--record", "game")
                    self.assertEqual(self.ramrod_json("replay", "game"), game)
                    run = self.ramrod_json("sim", path, "--players", players, "--games", 1)
                    self.assertEqual([each["result"] for each in run["outcomes"] if each["games"]], [game["result"]])
                    self.assertEqual([unit["games"] == 0 for unit in run["survival"]],
                                     [unit["presence"] == "removed" for unit in game["units"]])

    def test_an_endless_loop_is_named(self) -> None:
        self.write("siege.rules", SIEGE.replace("{ act(Gun) }", "{ while d6 < 7 { Wall.hits = 1 - Wall.hits } }"))
        for command in ("play", "sim"):
            self.assertRegex(self.assert_refused("never seems to end", command, "siege.rules"), r"siege.rules:23:13:")

    def test_mistaken_options(self) -> None:
        for message, *words in [
            ('"table" or "seeded"', "--dice", "real"), ("whole number from 1", "--game", 0),
            ("must end with .html", "-o", "out.txt"), ("will not be written over", "--record", "siege.rules"),
            ("folder does not exist", "--record", "no/game"), ("a file of its own", "--record", "-"),
            ("cannot play with --json", "--players", "human", "--json"), ("human, random", "--players", "me"),
        ]:
            with self.subTest(words):
                self.assert_refused(message, "play", "siege.rules", *words)


class Person(PlayTest):
    def test_options_show_their_odds_and_the_map_shows_the_units(self) -> None:
        shown = self.play(["fire", 3], "--players", "human", "--dice", "table")
        self.assertRegex(shown, r"1  fire  \(2: 17%, .*7: 17%\)\n +2  march\n")
        self.assertRegex(shown, r"1  fire  \(.*Wall lost 50%; Blue wins 50%\)")
        self.assertRegex(self.play([], "--players", "human"), r"\|[ .]+B1[ .]+R1[ .]+\|")

    def test_end_of_input_saves_and_never_writes_over_another_game(self) -> None:
        self.assertIn("ramrod play siege.game\n", self.play(["fire"], "--players", "human"))
        self.assertIn("ramrod play siege-2.game\n", self.play([], "--players", "human"))
        before = self.steps("siege.game")
        self.assert_refused("holds another game", "play", "siege.rules", "--record", "siege.game")
        self.assertIn("already a file", self.ramrod("play", "siege-2.game", stdin="save siege.game\n").stderr)
        self.assertEqual(self.steps("siege.game"), before)

    def test_a_resumed_game_goes_on_as_it_would_have(self) -> None:
        self.play(["march", "auto", "fire", "fire"], "--players", "human", "--seed", 2, "--record", "straight")
        self.play(["march", "save resumed"], "--players", "human", "--seed", 2)
        (self.folder / "siege.rules").unlink()
        for entry in ("auto", "fire", "fire"):
            self.play([entry], scenario="resumed")
        self.assertEqual(self.steps("resumed"), self.steps("straight"))
        self.assert_refused("cannot take --seed", "play", "resumed", "--seed", 3)

    def test_a_full_disk_is_reported_and_the_record_stays_sound(self) -> None:
        self.play([], "--players", "human", "--record", "game")
        limit = (self.folder / "game").stat().st_size + 10
        self.play([], scenario="game")
        done = self.run_program("prlimit", f"--fsize={limit}", RAMROD, "play", "game", stdin="fire\n", status=2)
        self.assert_in_order(done.stderr, "cannot keep the game in game", "could not be saved in full")
        self.assertIn("The record stops in turn 1", self.ramrod("replay", "game").stdout)


class Terminal(PlayTest):
    def start(self, *words):
        game = pexpect.spawn(str(RAMROD), ["play", *map(str, words)], cwd=self.folder, encoding="utf-8", timeout=60,
                             env=environment({"TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C.UTF-8"}))
        self.addCleanup(game.close, force=True)
        game.expect_exact("\n> ")
        return game

    def enter(self, game, entry):
        game.sendline(entry)
        game.expect_exact("\n> ")
        return game.before

    def test_a_duel_with_wrong_entries_undo_a_kill_and_a_resume(self) -> None:
        game = self.start(DUEL, "--players", "human,tactics", "--seed", 3, "--record", "duel.game")
        self.assertIn("choose model", game.before)
        self.assertIn("There is no option 9", self.enter(game, "9"))
        self.assertIn("type help", self.enter(game, "charge!"))
        self.assertIn("Not allowed", self.enter(game, "Hamilton"))
        self.assertIn("choose order for Burr", self.enter(game, "burr"))
        self.assertIn("choose spot", self.enter(game, "move and run"))
        self.assertIn("choose order for Burr", self.enter(game, "undo"))
        self.enter(game, "move and cover")
        self.assertIn("Not allowed", self.enter(game, "5 north"))
        self.assertIn('to (18", 4.5")', self.enter(game, "18 4.5"))
        self.assert_refused("being played in another window", "play", "duel.game")
        game.kill(signal.SIGKILL)
        game.wait()

        steps = self.steps("duel.game")
        self.assertIn("choose move.spot: 457.200mm 114.300mm", steps)
        game = self.start("duel.game")
        self.assertRegex(self.enter(game, "units"), r'Burr: Leader, at \(18", 4.5"\).*in cover')
        game.sendeof()
        game.expect_exact("To go on with it: ramrod play duel.game")
        self.assertEqual(game.wait(), 0)
        self.assertEqual(self.steps("duel.game"), steps)

        game = self.start("duel.game")
        game.delaybeforesend = None
        game.sendline("auto")
        while game.expect([r"\n> ", r"wins in turn \d+"]) == 0:
            game.sendline("auto")
        ending = game.after
        game.expect(pexpect.EOF)
        self.assertEqual(game.wait(), 0)
        self.assertIn(ending, self.ramrod("replay", "duel.game").stdout)


class Records(PlayTest):
    def record(self):
        told = self.play([], "--seed", 2, "--record", "game")
        return told, (self.folder / "game").read_text(encoding="utf-8")

    def test_it_replays_after_the_rules_have_changed(self) -> None:
        rules = self.write("duel.rules", (RULES / "duel.rules").read_bytes())
        self.write("club.rules", 'variant "Club" of "duel"\nrule "Steady" { modify shoot.to_hit +1 }\n')
        self.write("field.rules", DUEL.read_bytes())
        told = self.play([], "--with", "club.rules", "--record", "game", scenario="field.rules")
        self.assertIn("+1 Steady", told)
        rules.write_text("nonsense")
        self.assertEqual(self.ramrod("replay", "game").stdout, told)

    def test_a_record_of_the_first_format_still_replays(self) -> None:
        game = self.ramrod_json("replay", DATA / "siege.game")
        self.assertEqual((game["result"], game["turn"]), ("Blue", 3))
        self.assertEqual([(unit["x"], unit["presence"]) for unit in game["units"]][0], (5 * 25400, "in play"))

    def test_odd_names_and_namesakes_are_kept_apart(self) -> None:
        self.write("odd.rules", """
            scenario "Odd"
            turns: 4
            unit { hits: 0 }
            side "A & B's ""Own"", 100%s" { unit "none"; unit "#2 <b>" }
            side Red { unit "none"; unit "Jäger ""human"", none" }
            procedure act(player: side) { may choose victim for player from units { victim.hits += d6 } }
            each turn { for player in sides { act(player) } }
            tactics "Slow, ""steady"" work" { act.victim: 0 - victim.hits }
        """)
        self.play([0, 3, 1], "--players", "human,tactics", "--seed", 1, scenario="odd.rules")
        told = self.play([2], scenario="odd.game")
        self.assertIn('Players: A & B\'s "Own", 100%s (human), Red (Slow, "steady" work)', told)
        self.assertIn('choose act.victim: "none"#2', self.steps("odd.game"))
        self.assertEqual(self.ramrod_json("replay", "odd.game")["result"], "draw")

    def test_mail_and_editors_do_it_no_harm(self) -> None:
        told, text = self.record()
        for saved in (text.replace("\n", "\r\n").encode(), text.replace("\n", "\r").encode(), text.encode("utf-8-sig"),
                      text.encode("utf-16"), text.replace("\n", " \n\n").encode(), text.rstrip().encode()):
            self.write("copy", saved)
            self.assertEqual(self.ramrod("replay", "copy").stdout, told)
            self.assertIn(told.splitlines()[-1], self.play([], scenario="copy"))

    def test_damage_is_named_and_the_file_is_left_alone(self) -> None:
        _, text = self.record()
        lines = text.splitlines(keepends=True)
        roll = next(number for number, line in enumerate(lines) if " roll 1d6: " in line)
        for message, damaged in [
            (f"copy:{roll + 1}: error: this record is damaged", text.replace("roll 1d6: ", "roll 1d6: 1", 1)),
            (f"copy:{roll + 1}: error: this record is damaged", "".join(lines[:roll] + lines[roll + 1:])),
            ("its rules have been changed", text.replace("9+", "8+")), ("cut short", text[:200]),
            ("newer release", text.replace("record 1", "record 2")),
        ]:
            path = self.write("copy", damaged.encode())
            for command in ("replay", "play"):
                self.assert_refused(message, command, "copy")
            self.assertEqual(path.read_text(encoding="utf-8"), damaged)
        for other in ("siege.rules", self.write("empty", b""), RAMROD):
            self.assert_refused("not a game record", "replay", other)
        self.assert_refused("cannot read", "replay", "missing")
