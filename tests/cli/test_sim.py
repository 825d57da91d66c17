"""sim and merge: balance studies, sweeps and shards."""

import csv
import io
import json
import math
import re
import signal
import subprocess
import time
from typing import Any

from harness import RAMROD, ROOT, RamrodTest, SAMPLES, environment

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

    def test_until_takes_a_percentage(self) -> None:
        report = self.ramrod_json("sim", "race.rules", "--until", "1%")
        self.assertAlmostEqual(report["games"], 1.96**2 * 8 * 19 / 27**2 / 0.01**2, delta=800)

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

    def test_the_manuals_recipe_for_other_machines(self) -> None:
        """A stand-in for ssh runs each login in a folder of its own, which has none of the rules.

        Like sshd it sets SHELL, without which parallel runs nothing and says nothing."""
        recipe = re.search(r"```sh\n(ramrod check --flat.*?)```", (ROOT / "docs/playtesting.md").read_text(), re.DOTALL)[1]
        self.write("bin/ssh", f'''#!/bin/sh
            while [ "${{1#-}}" != "$1" ]; do [ "$1" != -l ] || shift; shift; done
            export HOME="{self.folder}/$1" SHELL=/bin/sh; shift; [ "$1" != -- ] || shift
            mkdir -p "$HOME" && cd "$HOME" && echo "$*" >> heard && exec sh -c "$*"
            ''').chmod(0o755)
        self.write("here/house.rules", 'variant House of "one-hour"\nchange troop Infantry { hits: 3 }\n')
        self.write("here/army.csv", "Name,Troop,X (in),Y (in)\n9th,Infantry,18,4\n")
        self.write("here/crossroads.rules", 'scenario Crossroads using "house"\nside Blue { units from "army.csv" }\n'
                                            'side Red { unit Foot: Infantry { at: (18", 30") } }\n')
        here = {"cwd": self.folder / "here", "env": {"PARALLEL_HOME": str(self.folder)}}
        merged = self.run_program("sh", "-ec", f'PATH="{self.folder}/bin:$PATH"\n{recipe}', **here).stdout
        self.assertEqual(merged, self.ramrod("sim", "crossroads.rules", "--games", 2000, **here).stdout)
        for machine in "attic", "cellar":
            self.assertIn("rsync", (self.folder / machine / "heard").read_text())
            self.assertFalse((self.folder / machine / "whole.rules").exists())

    def test_a_unit_that_never_comes_on_is_named(self) -> None:
        self.write("late.rules", """
            scenario "Late"
            board: 24" x 24"
            turns: 2
            side Blue { unit Gun { at: (4", 4") }; unit Relief; unit Forgotten }
            side Red { unit Wall { at: (4", 20") } }
            each turn { if turn is 2 { place(Relief, (8", 4")) } }
            victory { "Held": Red scores 1 }
        """)
        words = ("--games", 4)
        piped = b"".join(self.shard("part", f"{index}/2", *words, scenario="late.rules") for index in (1, 2))
        self.assertEqual(self.ramrod_json("merge", "-", stdin=piped.decode())["always_in_reserve"], ["Forgotten (Blue)"])
        self.assertRegex(self.ramrod("sim", "late.rules", *words).stdout, r"end of every game:\s+Forgotten \(Blue\)\n")

    def test_more_shards_than_games_down_one_pipe(self) -> None:
        piped = b"".join(self.shard("part", f"{index}/3", "--games", 2) for index in (1, 2, 3))
        self.assertEqual(self.ramrod_json("merge", "-", stdin=piped.decode().replace("\n", "\r\n")),
                         self.ramrod_json("sim", "race.rules", "--games", 2))
