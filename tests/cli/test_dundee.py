"""Major Dundee against its source: every fact, every row of odds, and the battle on the Rio Grande."""

import re
from fractions import Fraction
from math import comb

from harness import EXAMPLES, RULES, RamrodTest
from source_odds import Distribution, Question, SourceOddsTest, distributions

DUNDEE = RULES / "major-dundee.rules"
RIO_GRANDE = EXAMPLES / "rio-grande.rules"
VARIANTS = sorted(RULES.glob("major-dundee-*.rules"))
DICE_CANNON = RULES / "major-dundee-dice-cannon.rules"

WEAPONS = {"long_arm": "Musket", "pistol": "Revolver", "shotgun": "Shotgun"}
RANKS = {"trooper": "Trooper", "character": "Character", "leader_plus2": '"Overall leader"'}
# The far end of each band, in centimetres.
RANGES = {"Musket": {"short": 50, "medium": 110, "long": 150}, "Revolver": {"short": 10, "medium": 25, "long": 40},
          "Shotgun": {"short": 10, "medium": 20, "long": 25}, "Cannon": {"short": 70, "medium": 110, "long": 220}}

GUN = 'unit gun: "Horse artillery" { side: Blue, at: (0cm, 0cm), base: 0cm }'

# The table asks about steps of a procedure, which these rules note as they go by.
SMALL_ARMS = """
game { hits_scored: 0 }
rule "Note the hits" { after shoot.hits { hits_scored = hits } }
"""

TEMPLATE = """
game { inches_scattered: 0, was_hit: no }
rule "Note the shot" {
  after fall_of_shot.drift { inches_scattered = drift / 1" rounded down }
  before take_hits { was_hit = yes }
}

procedure fate_of_figure(gun: unit, target: unit) {
  if touch_off(gun) is not fires { result no_shot }
  blast(fall_of_shot(gun, target, distance(gun, target)))
  if target.removed { result casualty }
  if was_hit { result saved }
  result outside_blast
}

procedure fire_until_lost(gun: unit, shots: number) {
  repeat shots { if touch_off(gun) is explodes { result exploded } }
  result intact
}
"""

BY_DICE = """
procedure fire_until_lost(gun: unit, shots: number) {
  repeat shots { if fire_cannon(gun, gun, range: 1m) is explodes { result exploded } }
  result intact
}

game { casualties_suffered: 0 }
replace procedure suffer_casualty(target: unit) { casualties_suffered += 1 }
remove from tactics "Hollywood" { suffer_casualty.victim }
remove example "DUNDEE-20: a hit causes a die of casualties in the regiment"
"""

SETTINGS = """
variant "Settings" of "{rules}"

procedure shell(gun: unit, target: unit, range: length) {{
  place(gun, (0cm, 0cm), north, 0cm)
  place(target, (0cm, range), south, 0cm)
  blast(fall_of_shot(gun, target, range))
  result target.removed
}}
"""


def target_of(wanted: Distribution) -> str:
    rank = "Character" if wanted.given.get("character_target") == "1" else "Trooper"
    return f"unit target: Infantry {{ rank: {rank} }}"


def ask_small_arms(wanted: Distribution) -> Question:
    given = wanted.given
    if wanted.procedure == "save":
        save = f"saving_throw({given['cover']}, {given['range']})" if "range" in given else "cannon_save"
        return Question(f"take_hits(target, 1, {save})", [target_of(wanted)], {"saved": "0", "wounded": "1"})
    weapon = WEAPONS[given["weapon"]]
    mounted = "yes" if given["mounted"] == "1" else "no"
    firer = (f"unit firer: Cavalry {{ nation: {'American' if given['side'] == 'american' else 'French'}, "
             f"weapon: {weapon}, rank: {RANKS[given['firer']]}, mounted: {mounted} }}")
    shot = f"shoot(firer, target, range: {RANGES[weapon][given['range']]}cm, cover: {given.get('cover', 'open')})"
    return Question(shot + (" of hits_scored" if wanted.procedure == "hits" else ""), [firer, target_of(wanted)])


def ask_template(wanted: Distribution) -> Question:
    given = wanted.given
    far = "2D6" in wanted.situation
    target = f"unit target: Infantry {{ side: Red, at: (0cm, {220 if far else 110}cm), base: 0cm }}"
    guns = ", ".join(f'unit gun_{n}: "Horse artillery"' for n in range(int(given.get("battery", 0))))
    crowd = [f"unit man_{n}: Infantry {{ side: Red, at: ({n}cm, 0cm), base: 0cm }}"
             for n in range(int(given.get("figures_under_blast", 0)))]
    return {
        "cannon_template_misfire": Question("touch_off(gun)", [GUN]),
        "cannon_battery_guns_lost": Question("touch_off(gun_0) of count(battery.lost)",
                                             [f"group battery {{ side: Blue, {guns} }}"]),
        "cannon_scatter_inches": Question("fall_of_shot(gun, target, 220cm) of inches_scattered", [GUN, target]),
        "cannon_template_aimed_figure": Question("fate_of_figure(gun, target)", [GUN, target]),
        "cannon_blast_casualties": Question("blast((0cm, 0cm)) of count(Red.lost)", crowd),
        "cannon_survival": Question(f"fire_until_lost(gun, {given.get('shots')})", [GUN]),
    }[wanted.procedure]


def ask_by_dice(wanted: Distribution) -> Question:
    if wanted.procedure == "cannon_survival":
        return ask_template(wanted)
    shot = f"fire_cannon(gun, Infantry, range: {RANGES['Cannon'][wanted.given['range']]}cm)"
    return Question(shot + (" of casualties_suffered" if wanted.procedure.endswith("casualties") else ""), [GUN])


def rows(pattern: str) -> list[Distribution]:
    return [wanted for wanted in distributions("DUNDEE") if re.match(pattern, wanted.procedure)]


class SourceTest(SourceOddsTest):
    def test_odds_of_small_arms(self) -> None:
        self.check_odds(DUNDEE, rows("(?!cannon)"), ask_small_arms, SMALL_ARMS)

    def test_odds_of_the_template_cannon(self) -> None:
        self.check_odds(DUNDEE, rows("cannon_(?!dice)"), ask_template, TEMPLATE)

    def test_odds_of_the_cannon_by_dice(self) -> None:
        self.check_odds(DICE_CANNON, rows("cannon_(dice|survival)"), ask_by_dice, BY_DICE)

    def test_every_fact_has_an_example(self) -> None:
        facts: set[int] = set()
        for path in [RULES / "major-dundee" / "examples.rules", RIO_GRANDE, *VARIANTS]:
            for listed in re.findall(r'^example "DUNDEE-([^:]+):', path.read_text(encoding="utf-8"), re.MULTILINE):
                for first, last in re.findall(r"(\d+)(?: to (\d+))?", listed):
                    facts.update(range(int(first), int(last or first) + 1))
        self.assertEqual(facts, set(range(1, 57)))

    def test_the_examples_pass(self) -> None:
        self.ramrod("test", RIO_GRANDE, *VARIANTS)

    def test_the_settings_that_the_source_suggests(self) -> None:
        trial = self.write("trial.rules", SETTINGS.format(rules=DUNDEE))
        cases = [
            # Two faces of six are on target, and otherwise 2D6 is 4 or less in 6 of 36 throws.
            ((), "range=200cm", Fraction(1, 3) + Fraction(2, 3) * Fraction(6, 36)),
            ((), "range=50cm", Fraction(1)),
            (("scatter_dice=3", "scatter_at_all_ranges=yes"), "range=50cm",
             Fraction(1, 3) + Fraction(2, 3) * Fraction(4, 216)),
            (("blast_radius=6in",), "range=200cm", Fraction(1, 3) + Fraction(2, 3) * Fraction(15, 36)),
            (("blast_radius=2in",), "range=200cm", Fraction(1, 3) + Fraction(2, 3) * Fraction(1, 36)),
        ]
        for settings, given, caught in cases:
            with self.subTest(settings):
                words = [word for setting in settings for word in ("--set", setting)]
                chances = self.chances(trial, "shell", "gun=Horse artillery", "target=Infantry", given, *words)
                self.assertEqual(chances["yes"], caught * Fraction(2, 3))

    def test_sampled_shots_agree_with_the_exact_odds(self) -> None:
        shot = (DUNDEE, "shoot", "firer=Cavalry", "firer.weapon=Revolver", "target=Lancers", "range=8cm")
        sampled = self.ramrod_json("odds", *shot, "--sample", 20000)["outcomes"]
        # Each of three shots hits on a 5 or 6, and is saved on a 6.
        wound = Fraction(1, 3) * Fraction(5, 6)
        exact = {n: comb(3, n) * wound ** n * (1 - wound) ** (3 - n) for n in range(4)}
        self.assertEqual(self.chances(*shot), exact)
        for outcome in sampled:
            self.assertAlmostEqual(outcome["p"], float(exact[outcome["result"]]), delta=0.015)

    def chances(self, *words: object) -> dict[object, Fraction]:
        report = self.ramrod_json("odds", *words, "--exact")
        return {outcome["result"]: Fraction(outcome["exact"]) for outcome in report["outcomes"]}

    def test_the_sheet_for_half_distances_shows_them(self) -> None:
        self.ramrod("print", RULES / "major-dundee-half-distances.rules", "-o", "sheet.html")
        sheet = (self.folder / "sheet.html").read_text(encoding="utf-8")
        self.assertIn("37.5cm", sheet)
        self.assertIn("55cm", sheet)
        self.assertNotIn("220cm", sheet)

    def test_there_are_no_warnings_and_nothing_to_format(self) -> None:
        files = [DUNDEE, RIO_GRANDE, *VARIANTS]
        self.ramrod("check", "--strict", *files)
        self.ramrod("fmt", "--check", *files, *(RULES / "major-dundee").glob("*.rules"))


class RioGrandeTest(RamrodTest):
    def wins(self, games: int, *words: object) -> dict[str, int]:
        report = self.ramrod_json("sim", RIO_GRANDE, "--games", games, *words)
        wins = {outcome["result"]: outcome["games"] for outcome in report["outcomes"]}
        self.assertEqual(wins.get("unfinished", 0), 0)
        return {side: wins.get(side, 0) for side in ("Americans", "French army")}

    def test_each_side_wins_some_games_under_each_variant(self) -> None:
        for words in [(), *(("--with", variant) for variant in VARIANTS)]:
            with self.subTest(words):
                self.assertNotIn(0, self.wins(40, *words).values())

    def test_tactics_beat_the_random_player_on_either_side(self) -> None:
        self.assertGreaterEqual(self.wins(20, "--players", "tactics,random")["Americans"], 18)
        self.assertGreaterEqual(self.wins(20, "--players", "random,tactics")["French army"], 18)

    def test_the_french_commander_lives_to_contest_the_flag(self) -> None:
        watch = self.write("watch.rules", f"""
            variant "Watch" of "{RIO_GRANDE}"
            rule "Still alive" {{ after turn if turn is 3 and Commander.in_play {{}} }}
            """)
        games = {effect["name"]: effect["games"] for effect in self.ramrod_json("sim", watch, "--games", 100)["effects"]}
        self.assertGreater(games["Still alive"], 60)
        self.assertGreater(games["Flag captured"], 3)

    def test_a_battle_report_runs_to_the_scores(self) -> None:
        report = self.ramrod("play", RIO_GRANDE, "--seed", 1).stdout
        for words in ("Howitzer", "Tyrene", "Diced reserves", "Got home", "Americans killed"):
            self.assertIn(words, report)

    def test_the_armies_deploy_at_every_strength_that_the_source_allows(self) -> None:
        for settings in [("lancers=12", "carbines=8", "revolvers=4"), ("lancers=15", "characters=4", "carbines=12")]:
            self.ramrod("check", "--strict", RIO_GRANDE, *(word for each in settings for word in ("--set", each)))

    def test_reserves_can_be_held_back_to_the_fourth_turn(self) -> None:
        for first, words in [(3, ()), (4, ("--set", "reserves_from=4"))]:
            report = self.ramrod("play", RIO_GRANDE, "--seed", 1, *words).stdout
            self.assertEqual(re.findall(r"^Turn (\d+)", report.partition("call up")[0], re.MULTILINE)[-1], str(first))
