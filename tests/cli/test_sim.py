"""sim and merge: balance studies, sweeps and shards."""

import csv
import io
import json
import math
import signal
import subprocess
import time
from typing import Any

from harness import RAMROD, SAMPLES, RamrodTest, environment

MEETING = SAMPLES / "meeting.rules"

# Each turn Blue hits on `needs` or more, and Red wins if it lasts three turns.
RACE = """
    scenario "Race"
    setting needs: 5
    setting reach: 4"
    turns: 3
    unit { hits: 0 }
    side Blue { unit Gun { has "Steady" } }
    side Red { unit Wall }
    table shot(firer: unit) on d6 {
      up to (needs - 1): result misses
      needs to 6: { remove Wall; result hits }
      7+: result bursts
    }
    special "Steady" { modify shot.roll +0 }
    special "Lucky" { modify shot.roll +1 }
    each turn { shot(Gun) }
    victory {
      "Breach": Blue wins if count(Red.units) is 0
      "Held": Red scores 2
    }
"""


def outcomes(report: Any) -> dict[str, Any]:
    return {outcome["result"]: outcome for outcome in report["outcomes"]}


class SimTest(RamrodTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("race.rules", RACE)

    def assert_near(self, share: float, chance: float, games: int) -> None:
        self.assertAlmostEqual(share, chance, delta=4 * math.sqrt(chance * (1 - chance) / games))


class Reports(SimTest):
    def test_meeting_agrees_with_the_game_written_by_hand(self) -> None:
        found = outcomes(self.ramrod_json("sim", MEETING, "--games", "200,000"))
        for result, chance in {"Blue": 0.7542, "Red": 0.1517, "draw": 0.0941}.items():
            self.assert_near(found[result]["p"], chance, 200_000)

    def test_length_points_and_survival(self) -> None:
        report = self.ramrod_json("sim", "race.rules", "--games", 20000, "--seed", 7)
        self.assertEqual((report["games"], report["seed"]), (20000, 7))
        red = outcomes(report)["Red"]
        self.assert_near(red["p"], 8 / 27, 20000)
        self.assertLess(red["low"], red["p"])
        self.assertAlmostEqual(red["high"] - red["low"], 2 * 1.96 * math.sqrt(8 * 19 / 27**2 / 20000), delta=3e-4)
        for ending, chance in zip(report["turns"]["endings"], (1 / 3, 2 / 9, 4 / 9), strict=True):
            self.assert_near(ending["games"] / 20000, chance, 20000)
        self.assertEqual([report["turns"][key] for key in ("shortest", "median", "longest")], [1, 2, 3])
        self.assertEqual([(unit["unit"], unit["side"], unit["games"]) for unit in report["survival"]],
                         [("Gun", "Blue", 20000), ("Wall", "Red", red["games"])])
        self.assertAlmostEqual(report["sides"][1]["points"], 2 * red["p"])

    def test_a_unit_that_leaves_the_table_survives(self) -> None:
        self.write("race.rules", RACE.replace("remove Wall", "leave(Wall)"))
        report = self.ramrod_json("sim", "race.rules")
        self.assertEqual([(unit["games"], unit["left"]) for unit in report["survival"]],
                         [(1000, 0), (1000, outcomes(report)["Blue"]["games"])])
        self.assertEqual(self.ramrod_json("merge", "-", stdin=self.ramrod("sim", "race.rules", "--shard", "1/1").stdout), report)

    def test_what_took_effect_and_what_never_did(self) -> None:
        report = self.ramrod_json("sim", "race.rules")
        effects = {effect["name"]: effect for effect in report["effects"]}
        shots = sum(ending["turn"] * ending["games"] for ending in report["turns"]["endings"])
        self.assertEqual((effects["Steady"]["games"], effects["Steady"]["times"]), (1000, shots))
        self.assertEqual(effects["Breach"]["games"], outcomes(report)["Blue"]["games"])
        rows = [effect["times"] for effect in report["effects"] if effect["kind"] == "row"]
        self.assertEqual(rows, [shots - effects["Breach"]["games"], effects["Breach"]["games"], 0])
        did, never = self.ramrod("sim", "race.rules").stdout.split("Never did")
        self.assertIn("Steady", did)
        self.assertIn("Lucky", never)
        self.assertIn("7+", never)

    def test_any_number_of_jobs_gives_the_same_bytes(self) -> None:
        reports = {self.ramrod("sim", MEETING, "--games", 5001, "--jobs", jobs, "--json").stdout for jobs in (1, 2, 7)}
        self.assertEqual(len(reports), 1)
        self.assertNotIn(self.ramrod("sim", MEETING, "--games", 5001, "--seed", 2, "--json").stdout, reports)

    def test_play_shows_any_game_of_a_run(self) -> None:
        before = 0
        for games in range(1, 9):
            wins = outcomes(self.ramrod_json("sim", "race.rules", "--games", games, "--seed", 3))["Blue"]["games"]
            story = self.ramrod("play", "race.rules", "--seed", 3, "--game", games).stdout
            self.assertEqual("Breach" in story, wins > before)
            before = wins

    def test_csv_keeps_names_as_text(self) -> None:
        self.write("race.rules", RACE.replace("Wall", '"=1+1, ""sic"""'))
        rows = list(csv.DictReader(io.StringIO(self.ramrod("sim", "race.rules", "--csv").stdout)))
        self.assertEqual([row["name"] for row in rows if row["measure"] == "survival"], ["Gun", '\'=1+1, "sic"'])
        self.assertEqual(sum(int(row["games"]) for row in rows if row["measure"] == "outcome"), 1000)

    def test_output_goes_by_the_name_of_the_file(self) -> None:
        self.ramrod("sim", "race.rules", "-o", "out.json")
        self.assertEqual(json.loads((self.folder / "out.json").read_text()), self.ramrod_json("sim", "race.rules"))
        self.assert_refused("will not be written over", "sim", "race.rules", "-o", "race.rules")
        self.assert_refused("folder does not exist", "sim", "race.rules", "--games", 10**12, "-o", "no/out.csv")

    def test_until_plays_just_long_enough(self) -> None:
        report = self.ramrod_json("sim", "race.rules", "--until", "1%")
        for outcome in report["outcomes"]:
            self.assertLessEqual(max(outcome["high"] - outcome["p"], outcome["p"] - outcome["low"]), 0.01)
        self.assertAlmostEqual(report["games"], 1.96**2 * 8 * 19 / 27**2 / 0.01**2, delta=800)
        self.assertEqual(report, self.ramrod_json("sim", "race.rules", "--games", report["games"]))
        self.assertEqual(self.ramrod_json("sim", "race.rules", "--until", "1%", "--games", 250)["games"], 250)

    def test_ctrl_c_gives_the_games_so_far(self) -> None:
        with subprocess.Popen([RAMROD, "sim", "race.rules", "--games", str(10**12), "--json"], cwd=self.folder,
                              env=environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as sim:
            self.addCleanup(sim.kill)
            while sim.poll() is None and not catches_interrupt(sim.pid):
                time.sleep(0.05)
            time.sleep(0.2)
            sim.send_signal(signal.SIGINT)
            report = json.loads(sim.communicate(timeout=30)[0])
        self.assertTrue(report["interrupted"])
        self.assertEqual(report["outcomes"], self.ramrod_json("sim", "race.rules", "--games", report["games"])["outcomes"])

    def test_a_failing_game_says_how_to_see_it(self) -> None:
        self.write("my race.rules", RACE.replace("up to (needs - 1)", "2 to (needs - 1)"))
        said = {self.assert_refused("my race.rules:8:", "sim", "my race.rules", "--jobs", jobs, "--set", "needs=6")
                for jobs in (1, 4)}
        self.assertEqual(len(said), 1)
        command = said.pop().split("to watch it happen: ")[1]
        self.assertIn("my race.rules:8:", self.run_program("sh", "-c", command, status=2).stderr)

    def test_mistaken_options(self) -> None:
        for message, *words in [
            ("whole number from 1", "--games", "0"), ("whole number", "--games", "1e3"), ("whole number", "--jobs=-1"),
            ("whole number from 1", "-j0"),
            ("whole number", "--seed", "9" * 30), ("percentage", "--until", "0.01"), ("percentage", "--until", "nan%"),
            ("I/N", "--shard", "0/2"), ("I/N", "--shard", "3/2"), ("--until", "--shard", "1/2", "--until", "1%"),
            ("one of --json and --csv", "--json", "--csv"), ('no player called "serch"', "--players", "serch"),
            ("Blue, Red", "--players", "random,random,random"), ("ramrod play", "--players", "human,random"),
            ("budget", "--players", "search:0"),
        ]:
            with self.subTest(words):
                self.assert_refused(message, "sim", "race.rules", *words)
        self.assert_refused("it takes a scenario", "sim", SAMPLES / "musketry.rules")


def catches_interrupt(process: int) -> bool:
    with open(f"/proc/{process}/status", encoding="utf-8") as status:
        caught = next(line for line in status if line.startswith("SigCgt"))
    return bool(int(caught.split()[1], 16) >> (signal.SIGINT - 1) & 1)


class Sweeps(SimTest):
    def test_each_value_is_played_on_the_same_seeds_and_the_most_even_is_marked(self) -> None:
        sweep = self.ramrod_json("sim", "race.rules", "--sweep", "needs=2,4..6")["sweep"]
        self.assertEqual([(run["settings"]["needs"], run["most_even"]) for run in sweep],
                         [("2", False), ("4", False), ("5", False), ("6", True)])
        self.assertEqual(sweep[1]["outcomes"], self.ramrod_json("sim", "race.rules", "--set", "needs=4")["outcomes"])
        self.assertRegex(self.ramrod("sim", "race.rules", "--sweep", "needs=4-6").stdout, r"(?m)^6 .*most even")

    def test_the_number_of_turns_can_be_swept(self) -> None:
        for run, turns in zip(self.ramrod_json("sim", "race.rules", "--sweep", "turns=1,5")["sweep"], (1, 5), strict=True):
            self.assert_near(outcomes(run)["Red"]["p"], (2 / 3) ** turns, 1000)

    def test_ranges_and_combinations(self) -> None:
        for text, values in {"1in..2in:0.5in": ["1in", "1.5in", "2in"], '6 to 2" by 2': ['6"', '4"', '2"'],
                             "5-7cm, 1'": ["5cm", "6cm", "7cm", "1'"]}.items():
            sweep = self.ramrod_json("sim", "race.rules", "--games", 1, "--sweep", "NEEDS=3,4", "--sweep", f"reach={text}")
            self.assertEqual([run["settings"] for run in sweep["sweep"]],
                             [{"needs": needs, "reach": reach} for needs in "34" for reach in values])

    def test_mistaken_sweeps(self) -> None:
        for message, *words in [
            ('did you mean "needs"?', "need=1,2"), ("you can sweep needs, reach, turns", "speed=1,2"),
            ("its values", "needs"), ("lacks a value", "needs=1,,2"),
            ("one unit", "reach=1in..5cm"), ("not zero", "needs=1..5:0"), ("combinations", "needs=1..999999999"),
            ("is swept", "needs=1,2", "--set", "needs=3"), ("error", "needs=3,woods", "--games", 10**12),
        ]:
            with self.subTest(words):
                self.assert_refused(message, "sim", "race.rules", "--sweep", *words)


class Shards(SimTest):
    def shard(self, name: str, part: str, *words: object, scenario: str = "race.rules") -> bytes:
        return self.write(name, self.ramrod("sim", scenario, "--shard", part, *words).stdout.encode()).read_bytes()

    def test_gnu_parallel_gives_the_bytes_of_one_run(self) -> None:
        run = "ramrod sim race.rules --games 1003 --seed 5 --sweep needs=4,5"
        self.run_program("sh", "-c", f"parallel '{run} --shard {{}}/4 > part-{{}}' ::: 1 2 3 4",
                         env={"PARALLEL_HOME": str(self.folder)})
        for form in (["--json"], ["--csv"], []):
            self.assertEqual(self.ramrod("merge", "part-3", "part-1", "part-4", "part-2", *form).stdout,
                             self.run_program(*run.split(), *form).stdout)

    def test_more_shards_than_games_down_one_pipe(self) -> None:
        piped = b"".join(self.shard("part", f"{index}/3", "--games", 2) for index in (1, 2, 3))
        self.assertEqual(self.ramrod_json("merge", "-", stdin=piped.decode().replace("\n", "\r\n")),
                         self.ramrod_json("sim", "race.rules", "--games", 2))

    def test_the_place_and_layout_of_the_rules_do_not_matter(self) -> None:
        self.write("other/copy.rules", RACE.replace("turns: 3", "turns:   3  # A comment."))
        self.shard("a", "1/2")
        self.shard("b", "2/2", scenario="other/copy.rules")
        self.assertEqual(self.ramrod_json("merge", "a", "b"), self.ramrod_json("sim", "race.rules"))

    def test_missing_and_repeated_shards(self) -> None:
        self.shard("a", "1/3")
        self.shard("b", "3/3")
        self.assert_refused("shard 2 of 3 is missing", "merge", "a", "b")
        self.assert_refused("shard 1 of 3 is repeated", "merge", "a", "b", "a")
        self.assert_refused("cannot read c", "merge", "a", "b", "c")

    def test_shards_of_other_runs(self) -> None:
        self.shard("a", "1/2")
        self.write("changed.rules", RACE.replace("scores 2", "scores 3"))
        self.shard("b", "2/2", scenario="changed.rules")
        self.assert_refused("other rules", "merge", "a", "b")
        for message, *words in [("other rules or settings", "2/2", "--set", "needs=4"), ("seed", "2/2", "--seed", 2),
                                ("number of games", "2/2", "--games", 999), ("number of shards", "2/3"),
                                ("other players", "2/2", "--players", "search"), ("sweep", "2/2", "--sweep", "needs=5")]:
            self.shard("b", *words)
            self.assert_refused(message, "merge", "a", "b")

    def test_shards_that_are_cut_short_or_damaged(self) -> None:
        whole = self.shard("a", "1/1")
        for length in (0, 5, len(whole) // 2, len(whole) - 2):
            self.write("a", whole[:length])
            self.assert_refused("a is cut short", "merge", "a")
        for message, text in [("is damaged", whole.replace(b'"seed":1', b'"seed":2')),
                              ("is damaged", whole.replace(b"Blue", b"B\xffue")),
                              ("later version", whole.replace(b'"version":1', b'"version":2')),
                              ("is not a shard", self.ramrod("sim", "race.rules", "--json").stdout.encode())]:
            self.write("a", text)
            self.assert_refused(message, "merge", "a")
