"""Lundy's Lane: the scenario's facts and odds, and whole games."""

import re
from typing import Any

from harness import EXAMPLES, RULES
from source_odds import Distribution, Question, SourceOddsTest, distributions

SCENARIO = EXAMPLES / "lundys-lane.rules"
WAR_OF_1812 = RULES / "war-of-1812.rules"
FACTS = set(range(1, 105))
# These three only remark on how many men a figure stands for.
WITHOUT_EFFECT = {51, 52, 103}

REPEATED_FIRE = """
procedure bombard(battery: unit, target: unit, rolls: number) {
  repeat rolls { if battery.in_play { rockets(battery, target) } }
}

procedure keep_firing(firer: unit, target: unit, volleys: number) {
  repeat volleys {
    shoot(firer, target, range: 3")
    target.losses = 0; target.fresh_losses = 0; target.nerve = steady; target.unformed = no
  }
}
"""


def ask(wanted: Distribution) -> Question:
    if wanted.procedure == "ammunition":
        figures = 4 * int(wanted.given["2D6_rolls_per_volley"])
        return Question(f"keep_firing(rifles, Redcoats, {wanted.given['volleys']}) of rifles.half_ammunition",
                        [f"unit rifles: Riflemen {{ figures: {figures} }}"], {"full": "no", "half": "yes"})
    setup = ['unit battery: "Rocket Section"', "unit target: Regulars"]
    if wanted.procedure == "rocket":
        return Question("rockets(battery, target)", setup,
                        {"battery_destroyed": "explosion", "friendly_hit": "stray", "one_casualty_falter": "hit"})
    rolls = wanted.given["rolls"].rstrip(",")
    if wanted.procedure == "rocket_survival":
        return Question(f"bombard(battery, target, {rolls}) of battery.removed", setup,
                        {"destroyed": "yes", "intact": "no"})
    return Question(f"bombard(battery, target, {rolls}) of 24 - strength(target)", setup)


def facts_in(text: str) -> set[int]:
    return {int(number) for number in re.findall(r"LUNDY-(\d+)", text)}


def wins(report: Any) -> dict[str, int]:
    return {outcome["result"]: outcome["games"] for outcome in report["outcomes"]}


class LundysLaneTest(SourceOddsTest):
    def simulate(self, players: str, games: int) -> Any:
        report = self.ramrod_json("sim", SCENARIO, "--games", games, "--seed", 1, "--players", players)
        results = wins(report)
        self.assertEqual(sum(results.get(result, 0) for result in ("British", "American", "draw")), games)
        return report

    def test_the_odds_are_those_of_the_source(self) -> None:
        self.check_odds(WAR_OF_1812, distributions("LUNDY"), ask, REPEATED_FIRE)

    def test_every_fact_is_there_and_has_an_example(self) -> None:
        files = [SCENARIO, WAR_OF_1812, *(RULES / "war-of-1812").iterdir()]
        text = "\n".join(file.read_text(encoding="utf-8") for file in files)
        self.assertEqual(facts_in(text), FACTS)
        titles = re.findall(r'^example "(.*)" \{$', text, re.MULTILINE)
        self.assertEqual(facts_in(" ".join(titles)), FACTS - WITHOUT_EFFECT)
        passed = re.search(r"(\d+) examples passed", self.ramrod("test", SCENARIO).stdout)
        self.assertGreaterEqual(int(passed[1]) if passed else 0, len(titles))

    def test_the_proofreader_finds_nothing(self) -> None:
        self.ramrod("check", "--strict", RULES / "brigade.rules", WAR_OF_1812, SCENARIO)

    def test_both_sides_win_and_the_special_rules_come_into_play(self) -> None:
        report = self.simulate("tactics,tactics", 1000)
        self.assertGreater(wins(report)["British"], 0)
        self.assertGreater(wins(report)["American"], 0)
        seen = [effect["name"] for effect in report["effects"] if effect["games"] > 0]
        self.assertIn("Buck and Ball", seen)
        self.assertIn("Ammunition Problems", seen)
        self.assertEqual(len([name for name in seen if name.startswith("rockets")]), 5)

    def test_a_battle_report_runs_from_the_first_turn_to_the_score(self) -> None:
        report = self.ramrod("play", SCENARIO, "--seed", 1814).stdout
        self.assertEqual(re.findall(r"^Turn (\d+)$", report, re.MULTILINE), [str(turn) for turn in range(1, 13)])
        self.assertEqual(len(re.findall("Americans on the crest|Crest kept clear", report)), 1)

    def test_too_many_chosen_men_take_the_field_as_ordinary_skirmishers(self) -> None:
        variant = self.write("thirteen.rules", f"""
            variant "Thirteen" of "{SCENARIO}"
            change unit "Jessup's Rifle Company" {{ figures: 13 }}
            """)
        effects = self.ramrod_json("sim", variant, "--games", 3)["effects"]
        self.assertEqual([effect["games"] for effect in effects if effect["name"] == "Chosen Men"], [0])

    def test_the_warriors_and_the_dragoons_take_part(self) -> None:
        names = ["Mohawk Warriors", "Western Warriors", "2nd and New York Dragoons", "19th and Canadian Light Dragoons"]
        watch = self.write("watch.rules", f'variant "Watch" of "{SCENARIO}"\n' + "".join(f"""
            rule "Unit {number}" {{
              after shoot if firer is "{name}" {{}}
              after charge if attacker is "{name}" or target is "{name}" {{}}
            }}""" for number, name in enumerate(names)))
        games = {effect["name"]: effect["games"] for effect in self.ramrod_json("sim", watch, "--games", 100)["effects"]}
        for number, name in enumerate(names):
            with self.subTest(name):
                self.assertGreater(games[f"Unit {number}"], 25)

    def test_a_brigade_that_is_told_to_hold_does(self) -> None:
        scenario = self.write("hold.rules", """
            scenario "Hold" using "war-of-1812"
            board: 36" x 36"
            turns: 3
            side Red { facing: south; group Column { orders: hold; unit A: Infantry { at: (18", 30") } } }
            side Blue { facing: north; group H { orders: hold; unit B: Infantry { at: (18", 10") } } }
            """)
        report = self.ramrod("play", scenario).stdout
        self.assertNotIn("assault", report)
        self.assertNotIn("moves", report)

    def test_a_brigade_stays_on_its_objective(self) -> None:
        scenario = self.write("plain.rules", """
            scenario "The Plain" using "war-of-1812"
            board: 60" x 48"
            turns: 6
            area Plain { from: (22", 18"), to: (54", 30") }
            side British {
              facing: south, objective: Plain
              group Brigade { unit Scots: Redcoats { at: (38", 36") }; unit Hundredth: Redcoats { at: (44", 36") } }
            }
            side American { facing: north; group B { orders: hold; unit Foot: Regulars { at: (38", 1") } } }
            victory { "Both there": British scores 1 if all(u is in Plain for u in British.units) }
            """)
        self.assertEqual(wins(self.ramrod_json("sim", scenario, "--games", 20))["British"], 20)

    def test_random_players_finish_every_game(self) -> None:
        self.simulate("random,random", 1000)

    def test_tactics_beat_the_random_player(self) -> None:
        as_british = wins(self.simulate("tactics,random", 200))
        as_american = wins(self.simulate("random,tactics", 200))
        won = as_british.get("British", 0) + as_american.get("American", 0)
        lost = as_british.get("American", 0) + as_american.get("British", 0)
        self.assertGreaterEqual(won, 0.9 * (won + lost))
