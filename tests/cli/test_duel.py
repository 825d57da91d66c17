"""The duel against its source: every fact, every row of odds, and how its tactics play."""

import re

from harness import EXAMPLES, RULES
from source_odds import Distribution, Question, SourceOddsTest, distributions

WEEHAWKEN = EXAMPLES / "weehawken.rules"

DECLARATIONS = """
procedure after_hits(leader: unit, hits: number) {
  repeat hits { if leader.in_play { injury(leader) } }
  if leader.removed { result killed }
  if leader.wounds > 0 { result wounded }
  result unharmed
}
"""

TARGETS = {"aide": "Aide {", "fresh_leader": "Leader {", "wounded_leader": "Leader { wounds: 1,"}
RANGES = {"short": '4"', "standard": '6"', "long": '9"'}


def flag(digit: str) -> str:
    return "yes" if digit == "1" else "no"


def ask(wanted: Distribution) -> Question:
    given = {"target": "fresh_leader", "cover": "0", "stationary": "1", "range": "short", "obstructed": "0",
             "charge_succeeded": "0", "hits": "0", **wanted.given}
    setup = [
        f"""unit ours: Aide {{ at: (10", 10"), moved: not {flag(given["stationary"])} }}""",
        f"""unit theirs: {TARGETS[given["target"]]} at: (10", 15"), in_cover: {flag(given["cover"])} }}""",
    ]
    shoot = f"shoot(ours, theirs, range: {RANGES[given['range']]}, obstructed: {flag(given['obstructed'])})"
    stab = f"""stab(ours, theirs, range: 1", charged: {flag(given["charge_succeeded"])})"""
    missed = {"hit": "no", "miss": "yes"}
    odds, results = {
        "roll_off": ("roll_off()", {"first": "first_side", "second": "second_side"}),
        "wound_roll": ("injury(theirs)", {}),
        "wound_effect": ("injury(theirs)", {}),
        "leader_after_hits": (f"after_hits(theirs, {given['hits']})", {}),
        "shoot_hit": (f"{shoot} of result is miss", missed),
        "shoot_effect": (f"{shoot} of (if result is miss then unharmed else result)", {}),
        "dagger_hit": (f"{stab} of result is miss", missed),
        "dagger_effect": (f"{stab} of (if result is miss then unharmed else result)", {}),
        "charge": ("charge(ours, theirs) of (if result is falls_short then 0 else if result is miss then 1 else 2)",
                   {"charge_fails": "0", "miss": "1", "hit": "2"}),
        "charge_effect": ("charge(ours, theirs) of (if result is miss then unharmed else result)",
                          {"charge_fails": "falls_short"}),
    }[wanted.procedure]
    return Question(odds, setup, results)


class DuelTest(SourceOddsTest):
    def shares(self, players: str) -> dict[str, float]:
        report = self.ramrod_json("sim", WEEHAWKEN, "--games", 4000, "--players", players)
        return {outcome["result"]: outcome["p"] for outcome in report["outcomes"]}

    def test_every_row_of_odds(self) -> None:
        self.check_odds(RULES / "duel.rules", distributions("DUEL"), ask, DECLARATIONS)

    def test_every_fact_has_an_example_that_passes(self) -> None:
        text = (RULES / "duel.rules").read_text(encoding="utf-8") + WEEHAWKEN.read_text(encoding="utf-8")
        facts = {int(number) for number in re.findall(r'^example "DUEL-(\d+):', text, re.MULTILINE)}
        self.assertEqual(facts, set(range(1, 30)))
        self.assertIn("34 examples passed", self.ramrod("test", WEEHAWKEN).stdout)

    def test_it_has_no_warnings(self) -> None:
        self.assertNotIn("warning", self.ramrod("check", "--strict", RULES / "duel.rules", WEEHAWKEN).stderr)

    def test_games_finish_and_the_table_is_fair(self) -> None:
        shares = self.shares("tactics,tactics")
        self.assertLess(shares.get("unfinished", 0), 0.01)
        self.assertAlmostEqual(shares["Burr's party"], 0.5, delta=0.05)

    def test_no_hopeless_shot_is_fired(self) -> None:
        umpire = self.write("umpire.rules", f"""
            variant "Umpire" of "{WEEHAWKEN}"
            rule "Hopeless" {{ after shoot.to_hit if to_hit - natural(to_hit) <= -2 {{}} }}
            rule "Shots" {{ after shoot.to_hit {{}} }}
            """)
        games = {effect["name"]: effect["games"] for effect in self.ramrod_json("sim", umpire, "--games", 200)["effects"]}
        self.assertGreater(games["Shots"], 150)
        self.assertEqual(games["Hopeless"], 0)

    def test_the_tactics_beat_random_play(self) -> None:
        self.assertGreater(self.shares("tactics,random")["Burr's party"], 0.9)
        self.assertGreater(self.shares("random,tactics")["Hamilton's party"], 0.9)
